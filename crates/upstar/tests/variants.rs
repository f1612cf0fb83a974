//! The games that generalise or restate others, held against those, and against their theorems.

use upstar::Calculator;

fn holds(claims: &[&str]) {
    let mut calculator = Calculator::default();
    for claim in claims {
        assert_eq!(
            calculator.evaluate(&format!("all([{claim}])")).unwrap().text(),
            "true",
            "{claim}"
        );
    }
}

#[test]
fn a_general_game_is_the_usual_one_at_its_defaults() {
    holds(&[
        r#"gen_clobber(2,c) == clobber(2,c) for c in 1..4"#,
        r#"gen_clobber(b,[[0,1],[0,-1],[1,0],[-1,0]]) == clobber(b) for b in ["xxo|o.x","xo#|oxo"]"#,
        r#"gen_toads_and_frogs(b,1,1,1,false) == toads_and_frogs(b) for b in ["tt..ff","t.tf.f","ttt..ff"]"#,
        r#"gen_toads_and_frogs(b,1,1,0,false) == elephants_and_rhinos(b) for b in ["tt..ff","t.t..f"]"#,
        r#"gen_toads_and_frogs(b,-1,1,1,false) == backsliding_toads_and_frogs(b) for b in ["tt..ff","t.tf"]"#,
        r#"cake("4.0","4.0",r,c) == cutcake(r,c) for r in 1..5 for c in 1..5"#,
        r#"cake("{2+}=.0","{2+}=.0",r,c) == maundy_cake(r,c) for r in 1..6 for c in 1..6"#,
        r#"cake("0.7","0.7",r,c) == eatcake(r,c) for r in 1..3 for c in 1..4"#,
        r#"take_away(2,n,last) == fibonacci_nim(n,last) for n in 0..12 for last in 1..3"#,
        r#"moore_nim(1,[a,b,3]) == nim(a,b,3) for a in 0..3 for b in 0..3"#,
        r#"wythoff(a,b,1) == wythoff(a,b) for a in 0..5 for b in 0..5"#,
        r#"heap("4!.0",n) == heap("grundys-game",n) for n in 1..30"#,
        r#"partizan_arc_kayles("0-0:e 0-1:e 1-2:e 2-3:e") == arc_kayles(graph("0-0 0-1 1-2 2-3"))"#,
        r#"childish_hackenbush("0-1:e 1-2:e 1-3:e") == hackenbush("0-1:e 1-2:e 1-3:e")"#,
        r#"grundy(impartial(g)) == grundy(kayles(5)) for g in [kayles(5), impartial(kayles(5))]"#,
    ]);
}

#[test]
fn known_theorems_hold() {
    holds(&[
        // Whinihan, Moore and Fraenkel.
        "(outcome(fibonacci_nim(n)) == P) == any([n == f for f in [1,2,3,5,8,13,21]]) for n in 1..25",
        "(outcome(moore_nim(2,[a,b,c])) == P) == all([a == b, b == c]) for a in 0..4 for b in 0..4 for c in 0..4",
        "outcome(wythoff(p[0],p[1],2)) == P for p in [[1,3],[2,6],[4,10],[5,13],[7,17]]",
        // Turning Turtles is Nim, and a head of Mock Turtles is worth an odious number.
        r#"turning("turning-turtles","hthth") == nim(1,3,5)"#,
        r#"grundy(turning("mock-turtles",times(n,"t") + "h")) == [1,2,4,7,8,11,13][n] for n in 0..6"#,
        "grundy(sprouts(n)) == [0,0,0,1,1,1,0,0][n] for n in 0..7",
        "misere_outcome(sprouts(n)) == [N,N,P,P,P,N,N][n] for n in 0..6",
    ]);
}

/// The search replaces the small parts of a board, but knows no size for the parts of a canonical form.
#[test]
fn replacing_small_parts_keeps_the_misere_outcome() {
    let games =
        "[sprouts(2), sprouts(3), sprouts(4), cram(3,4), cram(2,7), node_kayles(grid(3,5))]";
    holds(&[&format!(
        "misere_outcome(g + h) == misere_outcome(misere_value(g) + h) \
         for g in {games} for h in [nim(0), nim(1), nim(2), nim(3), nim(2,2), sprouts(2)]"
    )]);
}
