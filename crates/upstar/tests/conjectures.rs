//! Definitions, tables, periods, graphs as data, explanations, and what is reported of a game for a goal.

use std::time::Duration;

use fastrand::Rng;
use serde_json::Value;
use upstar::{Calculator, Solver};
use upstar_values::{Dyadic, Player};

fn eval(line: &str) -> String {
    Calculator::default()
        .evaluate(line)
        .map_or_else(|error| format!("error: {error}"), |answer| answer.text().into())
}

#[test]
fn lines_give_their_answers() {
    for (line, expected) in [
        ("def f(n) = n if n < 2 else f(n-1) + f(n-2); f(90)", "2880067194370816120"),
        ("def f(n) = 0 if n == 0 else 1 + f(n-1); f(20000)", "20000"),
        ("def even(n) = n == 0 or odd(n-1); def odd(n) = n > 0 and even(n-1); even(7)", "false"),
        ("k = 1; def f() = k; a = f(); k = 2; [a, f()]", "[1,2]"),
        ("def f() = n; n = 0; [f() for n in 1..2]", "[0,0]"),
        ("def mean(g) = 7; mean(1)", "7"),
        ("def = 3; else = 4; def + else if else > def else def", "7"),
        ("[1/0 if false else -1v, {1 if true else 2|}]", "[-1v,2]"),
        ("[n if n > 2 else 0 for n in 1..4 if n != 3]", "[0,0,4]"),
        ("first([n for n in 1..pow(10,30) if times(n,n) > 50])", "8"),
        ("table([1,[2,3]])", "   0  1\n0  1\n1  2  3"),
        (
            "table([[a+b for b in 0..1] for a in 1..2]) == table([a+b for a in [2,1] for b in 0..1])",
            "true",
        ),
        ("to_b_file([10 + a - b for a in 0..1 for b in 0..2])", "0 10\n1 11\n2 9"),
        ("to_b_file([b for a in 0..1 for b in 0..a])", "0 0\n1 0\n2 1"),
        ("to_csv(table([[\"=1\", {1,*2|0}]],[\"a,b\",2],[0]))", ",\"a,b\",2\n0,'=1,{1|0}"),
        ("to_b_file([a + b for a in [3] for b in 1..3])", "1 4\n2 5\n3 6"),
        (
            "find_period(table([mod(n,4) for n in 1..20 if mod(n,2) == 0]))",
            "mod(n,4): conjecture: period 2 items from n = 2, seen in 10 items",
        ),
        ("degrees(digraph(\"0-1 1-0 1-2\"))", "[1,2,1]"),
        ("find_period(0..39)", "conjecture: period 1 with saltus 1 from index 0, seen in 40 items"),
        (
            "find_period([*3] + [ups(n) for n in 1..9])",
            "conjecture: period 1 with saltus ^ from index 1, seen in 9 items",
        ),
        ("find_period([divide(n,3) for n in 1..4] + [*])", "no period seen in 5 items"),
        ("[len(trees(n)) for n in 0..12]", "[0,1,1,1,2,3,6,11,23,47,106,235,551]"),
        ("edges(graph6(\"&DI?AO?\"))", "[[0,2],[0,4],[3,1],[3,4]]"),
        ("complement(union(complete(2),complete(3))) == complete(2,3)", "true"),
        ("graph(domineering(2,3) + col(path(2))) == union(grid(2,3),path(2))", "true"),
        (
            "graph(digraph_placement(digraph(\"0-1 1-0 1-2 2-3\"),\"lrl#\"))",
            "digraph(\"0-1 1-0 1-2\")",
        ),
        (
            "digraph_placement(digraph(\"0-1 2-1\"),\"lrl\") == digraph_placement(\"lrl\",[[0,1],[2,1]])",
            "true",
        ),
        ("[len(pair[1]) for pair in reachable_parts(kayles(4))]", "[2,1,1]"),
    ] {
        assert_eq!(eval(line), expected, "{line}");
    }
    for (line, cause) in [
        ("def f(n) = f(n); f(1)", "f(1) needs its own result"),
        ("def f(n) = mean(\"\") if n == 0 else f(n-1); f(3)", "for f(0), in `mean"),
        ("def f(a,a) = a", "two parameters"),
        ("def f(L) = 1", "is a constant"),
        ("def total(n) = n; totl(1)", "did you mean `total`"),
        ("def f(n) = n; f()", "the call is `f(n)`"),
        ("1 if true", "expected `else`"),
        ("first([n for n in 1..3 if n > 3])", "no first item"),
        ("to_b_file([*])", "in a b-file"),
        ("to_b_file([n for n in [3,1]])", "consecutive"),
        ("col(digraph(\"0-1\"))", "undirected"),
        ("union(path(1),digraph(\"0-1\"))", "is a digraph"),
        ("degrees(nim(1))", "drawn as a graph"),
        ("picture(domineering(1,1),\"blank\")", "to leave blank"),
    ] {
        assert!(
            eval(line).starts_with("error: ") && eval(line).contains(cause),
            "{line}: {}",
            eval(line)
        );
    }
    assert!(eval("latex(table([[\"\\input{x}%\"]]))").contains(r"\textbackslash{}input\{x\}\%"));
}

#[test]
fn a_planted_period_and_saltus_are_found() {
    let mut random = Rng::with_seed(1);
    for _ in 0..50 {
        let (period, start, saltus) = (random.usize(1..6), random.usize(..8), random.i64(1..4));
        let item = |n: usize| {
            if n < start {
                -1000
            } else {
                50 * ((n - start) % period) as i64 + saltus * ((n - start) / period) as i64
            }
        };
        let expected = format!(
            "conjecture: period {period} with saltus {saltus} from index {start}, seen in {} items",
            40 - start
        );
        assert_eq!(
            eval(&format!("find_period({:?})", Vec::from_iter((0..40).map(item)))),
            expected
        );
    }
}

#[test]
fn a_limit_keeps_the_finished_items_and_the_place() {
    let mut calculator = Calculator::new(Solver::new().with_timeout(Duration::from_secs(1)));
    let slow = "def f(a,b) = a + b if a < 2 else value(domineering(9,9))";
    for (list, so_far) in [
        (
            "[[f(a,b) for b in 5..6] for a in 0..3]",
            "before a = 2, b = 5, the list is [[5,6],[6,7]]",
        ),
        ("table([f(a,b) for a in 1..3 for b in 5..6])", "before a = 2, b = 5, the list is [6,7]"),
    ] {
        assert_eq!(
            calculator.evaluate(&format!("{slow}; {list}")).unwrap_err().so_far(),
            Some(so_far)
        );
    }
}

#[test]
fn an_explanation_of_a_comparison_ends_as_the_comparison_does() {
    let games = ["0", "*", "^", "{1|0}", "-1/2", "domineering(2,3)", "nim(1) + 1"];
    for (g, h) in games.into_iter().flat_map(|g| games.map(|h| (g, h))) {
        let text = eval(&format!("explain({g} >= {h})"));
        for (relation, words) in [
            (">", "Left wins whoever"),
            ("<", "Right wins whoever"),
            ("==", "starts loses"),
            ("<>", "is confused"),
        ] {
            assert_eq!(
                text.lines().last().unwrap().contains(words),
                eval(&format!("{g} {relation} {h}")) == "true",
                "{text}"
            );
        }
    }
    assert!(eval("explain(nim(3,5,7))").contains("nim-sum      1     001"));
    assert!(eval("explain(nim(pow(10,30),1))").ends_with("nim(1,1)"));
}

#[test]
fn the_walls_below_zero_are_the_stops_of_the_cooled_game() {
    let store = upstar_analysis::Solver::new();
    for game in ["3/8", "2", "*2", "^*", "{2|-1/2}", "{4||0|-2}", "{3/4|{1/8|-1}}", "{1/4|1/4}"] {
        let position = upstar_calculator::position(&store, game).unwrap();
        let walls = store.run(|work| {
            let value = position.import(work).and_then(|it| work.value(&it))?;
            Ok(work.algebra.whole_walls(value)?)
        });
        for (wall, player) in walls.unwrap().iter().zip(Player::BOTH) {
            assert_eq!(wall[0][0], Dyadic::integer(-1), "{game}");
            let middles =
                wall.windows(2).map(|pair| [0, 1].map(|it| (&pair[0][it] + &pair[1][it]).half()));
            for [t, x] in middles.chain(wall[1..].iter().cloned()) {
                let stop = format!("{}_stop(cool({game}, {t}))", player.to_string().to_lowercase());
                // Below its temperature, a number cools to a game whose stops are its walls.
                assert_eq!(eval(&stop), x.to_string(), "{stop}");
            }
        }
    }
}

#[test]
fn a_subtraction_game_in_a_rule_file_has_its_period_proved_and_no_other_does() {
    let folder = tempfile::tempdir().unwrap();
    for (clause, code) in [
        ("s(n - k) for k in [2,5,7] if k <= n", Some("sub:2,5,7")),
        ("s(n - k) for k in 1..min(n, 3)", Some("sub:1..3")),
        ("s(m) for m in n-3..n-2 if m >= 0", Some("sub:2,3")),
        ("s(m) for k in [1,4] where m = n - k if not m < 0", Some("sub:1,4")),
        ("s(n - k) for k in 1..n if k in [1,3,4]", Some("sub:1,3,4")),
        ("s(m) for m in 0..n - 1 if n - m <= 3", Some("sub:1..3")),
        ("s(m) for m in [n - 1, n - 2] if m >= 0", Some("sub:1,2")),
        ("s(n - k) for k in 1..n if k == 1 or k == n", None),
        ("s(n - k) for k in 1..n if k == 1 or k > 900", None),
        ("s(n - k) for k in 1..n if k == 1 or k + k == n + 900", None),
        ("s(n - k) for k in [2,5] if k < n", None),
        ("s(n - k) for k in 1..2 if k <= n and (k == 1 or n != 3000)", None),
        ("s(n - k) for k in 1..2 if k <= n and (k == 1 or n < 1000000)", None),
        ("s(n - k) for k in 1..2 if k <= n and (k == 1 or n % 1000 != 999)", None),
        ("s(n - k) for k in 1..n if k * k == k", None),
    ] {
        let path = folder.path().join("s.game");
        std::fs::write(&path, format!("game s(n)\n move {clause}")).unwrap();
        let found = eval(&format!("use(\"{}\"); period(\"s\",200)", path.display()));
        assert_eq!(
            found,
            code.map_or("none is proved".into(), |code| eval(&format!("period(\"{code}\")"))),
            "{clause}"
        );
    }
}

#[test]
fn a_designer_gets_each_opening_and_estimates_that_are_near_the_truth() {
    let design = |game| {
        serde_json::from_str::<Value>(&Calculator::default().show(game).unwrap().to_json()).unwrap()
            ["design"]
            .take()
    };
    // Of random games of tic-tac-toe, 737 in 1,260 go to the first player and 363 to the second.
    for found in ["tic_tac_toe()", "mnk(3,3,3)"].map(design) {
        let count = |key: &str| found["estimates"][key].as_i64().unwrap();
        assert!((count("wins") - 585).abs() < 50 && (count("losses") - 288).abs() < 50, "{found}");
        assert_eq!(found["with_swap"], "draw");
    }
    let hex = design("hex(3,3)");
    assert_eq!(
        (&hex["openings"][0]["to"], &hex["openings"][0]["plies"]),
        (&"hex(\"...|.x.|...\")".into(), &5.into())
    );
    assert_eq!(hex["with_swap"], "loss");
    assert_eq!(design("dots_and_boxes(2,2)")["openings"][0]["lead"], 2);
    assert_eq!(design("domineering(2,2)"), Value::Null);
}
