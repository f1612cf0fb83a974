//! Seeded random games on boards. A wrong split or symmetry would be a silent wrong answer.

use std::collections::BTreeSet;

use fastrand::Rng;
use upstar_rules::Objective;
use upstar_rules::catalogue::{Argument, random_word};
use upstar_rules::graph::Graph;
use upstar_solve::{Engine, Position};
use upstar_values::{Algebra, Player};

use crate::{indices, plain};

/// `RULE_FILES=20000` tries more.
pub fn files() -> u64 {
    std::env::var("RULE_FILES").map_or(400, |count| count.parse().unwrap())
}

pub fn pick<'s>(random: &mut Rng, choices: &[&'s str]) -> &'s str {
    choices[random.usize(..choices.len())]
}

type Rows = Vec<Vec<u8>>;

fn spelled(rows: &Rows) -> String {
    String::from_utf8(rows.join(&b'|')).unwrap()
}

/// A pattern that blocks or fills a cell more often than it frees one, so that most games end.
fn pattern(random: &mut Rng) -> [Rows; 2] {
    let (height, width) = [(1, 1), (1, 2), (1, 2), (2, 1), (1, 3), (2, 2)][random.usize(..6)];
    let symbols = pick(random, &["..xo", "..xo?", "..xo?a", "..xo?#", "...?"]);
    let mut from = Rows::from_iter((0..height).map(|_| random_word(random, symbols, width).into()));
    from[random.usize(..height)][random.usize(..width)] = b"..xo"[random.usize(..4)];
    let mut later = |symbol: &u8| {
        let choices: &[u8] = match symbol {
            b'.' => b"#xo.",
            b'x' | b'o' => b"#a?xo.",
            b'?' => b"???#a",
            b'a' => b"#a",
            _ => b"#",
        };
        let count = random.usize(1..=choices.len());
        choices[random.usize(..count)]
    };
    let to = from.iter().map(|row| row.iter().map(&mut later).collect()).collect();
    [from, to]
}

/// The boards that a pattern makes of `board`, one cell at a time.
fn replaced(board: &Rows, [from, to]: &[Rows; 2], results: &mut BTreeSet<String>) {
    let cells =
        || (0..from.len()).flat_map(|row| (0..from[0].len()).map(move |column| (row, column)));
    // The corner may be up to 3 cells beyond the edge.
    for (top, left) in
        (0..board.len() + 3).flat_map(|top| (0..board[0].len() + 3).map(move |left| (top, left)))
    {
        let place = |(row, column): (usize, usize)| {
            ((top + row).wrapping_sub(3), (left + column).wrapping_sub(3))
        };
        let at = |(row, column): (usize, usize)| {
            *board.get(row).and_then(|it| it.get(column)).unwrap_or(&b'#')
        };
        if cells().all(|cell| [b'?', at(place(cell))].contains(&from[cell.0][cell.1])) {
            let mut after = board.clone();
            for cell in cells().filter(|&it| to[it.0][it.1] != b'?' && at(place(it)) != b'#') {
                after[place(cell).0][place(cell).1] = to[cell.0][cell.1];
            }
            results.insert(format!("g(\"{}\")", spelled(&after)));
        }
    }
}

fn board(random: &mut Rng, symbols: &str) -> Rows {
    let (height, width) = [(1, 7), (2, 4), (3, 3), (4, 2), (6, 1), (3, 4)][random.usize(..6)];
    let padding = "#".repeat([0, 0, 0, 9, 120 / height - width, 130][random.usize(..6)]);
    (0..height).map(|_| (padding.clone() + &random_word(random, symbols, width)).into()).collect()
}

/// Checks the labellings of a position, if the last of `sizes` shows that it has some states but not too many.
fn has_index<'a>(
    engine: &'a Engine,
    algebra: &mut Algebra<'a>,
    position: &Position,
    (seed, sizes): (u64, &[usize]),
) -> bool {
    seed % 2 == 0
        && sizes.last() > Some(&3)
        && position.objective() != Some(Objective::Points)
        && indices::check(engine, algebra, position, &mut Rng::with_seed(seed + sizes.len() as u64))
            > 0
}

#[test]
fn random_patterns_move_as_written_and_split_soundly() {
    let (mut sizes, mut indexed) = (Vec::new(), 0);
    for seed in 0..files() {
        let (engine, random) = (Engine::new(1 << 30, 1), &mut Rng::with_seed(seed));
        let algebra = &mut engine.store().untimed();
        let (mut text, mut patterns) = ("game g on grid\n".to_string(), [Vec::new(), Vec::new()]);
        for _ in 0..random.usize(1..4) {
            let (subject, written) =
                (pick(random, &["each", "each", "move", "left", "right"]), pattern(random));
            let images = pick(random, &["", "turned", "turned", "flipped", "turned flipped"]);
            text += &format!(
                "{subject} \"{}\" -> \"{}\" {images}\n",
                spelled(&written[0]),
                spelled(&written[1])
            );
            let flipped =
                |rows: &Rows| rows.iter().map(|row| row.iter().rev().copied().collect()).collect();
            let turned = |rows: &Rows| {
                (0..rows[0].len())
                    .map(|at| rows.iter().rev().map(|row| row[at]).collect())
                    .collect()
            };
            let mut all = vec![written.clone()];
            all.extend(images.contains("flipped").then(|| written.each_ref().map(flipped)));
            for earlier in 0..if images.contains("turned") { 3 * all.len() } else { 0 } {
                all.push(all[earlier].each_ref().map(turned));
            }
            patterns[0].extend(all.iter().filter(|_| subject != "right").cloned());
            for symbol in all
                .iter_mut()
                .flatten()
                .flatten()
                .flatten()
                .filter(|it| subject == "each" && b"xo".contains(it))
            {
                *symbol ^= b'x' ^ b'o';
            }
            patterns[1].extend(all.into_iter().filter(|_| subject != "left"));
        }
        let game = plain::game(&text, algebra);
        assert!(game.check(algebra.budget(), 2).is_ok(), "{text}");
        for _ in 0..3 {
            let rows = board(random, if text.contains('x') { "...xxoo#" } else { "....#x" });
            println!("{text}{}", spelled(&rows));
            let position = game.set_up(&[spelled(&rows).into()], algebra.budget()).unwrap();
            for player in Player::BOTH {
                let mut expected = BTreeSet::new();
                patterns[player as usize].iter().for_each(|it| replaced(&rows, it, &mut expected));
                let options = plain::options(algebra, &position, player);
                assert_eq!(
                    BTreeSet::from_iter(options.iter().map(|it| plain::printed(algebra, it))),
                    expected
                );
            }
            sizes.push(plain::check(&engine, algebra, &position));
            indexed += u64::from(has_index(&engine, algebra, &position, (seed, &sizes)));
        }
    }
    assert!(20 * indexed > files(), "{indexed}");
    assert!(4 * sizes.iter().filter(|&&size| size > 5).count() > sizes.len());
}

/// Writes random clauses.
struct Writer<'w> {
    random: &'w mut Rng,
    surface: &'w str,
    /// The variables that hold cells.
    names: Vec<&'static str>,
}

impl Writer<'_> {
    fn symbols(&mut self) -> &'static str {
        pick(self.random, &[".", ".", "x", "o", ".x", "xo", ".o", "a"])
    }

    fn directions(&mut self) -> &'static str {
        match self.surface {
            "grid" | "hexagons" => pick(
                self.random,
                &["", "", ", north", ", east + west", ", diagonal", ", [[1,2],[0,-2]]"],
            ),
            "digraph" => pick(self.random, &["", ", backward", ", forward + backward"]),
            _ => "",
        }
    }

    fn set(&mut self, depth: usize) -> String {
        let has_rows = ["grid", "hexagons"].contains(&self.surface);
        let (symbols, directions) = (self.symbols(), self.directions());
        let kind = self.random.usize(..if depth == 0 { 4 } else { 16 });
        let [a, b] = [(); 2].map(|()| if kind < 4 { String::new() } else { self.set(depth - 1) });
        match kind {
            0..=2 if !self.names.is_empty() => pick(self.random, &self.names).into(),
            4 => format!("({a} + {b})"),
            5 => format!("({a} - {b})"),
            6 => format!("({a} & {b})"),
            7 => format!("group({a}, \"{symbols}\"{directions})"),
            8 if has_rows => format!("slide({a}, \"{symbols}\"{directions})"),
            9 if has_rows => format!("between({a}, \"{symbols}\", {b}{directions})"),
            10 if has_rows => {
                format!("({a} - side({}))", pick(self.random, &["north", "orthogonal"]))
            }
            11 => format!(
                "[near(q, \"{symbols}\") for q in {a} if any(near(q, \"{}\"))]",
                self.symbols()
            ),
            8.. => format!("near({a}, \"{symbols}\"{directions})"),
            _ => format!("cells(\"{symbols}\")"),
        }
    }

    fn condition(&mut self) -> String {
        let [a, b] = [2, 1].map(|depth| self.set(depth));
        match self.random.usize(..6) {
            0 => format!("any({a})"),
            1 => format!("len({a}) % 2 == 0"),
            2 => format!("{b} in {a}"),
            3 => format!("not joins({b}, \"{}\", {a})", self.symbols()),
            _ => format!("not any({a})"),
        }
    }

    /// A move that uses up an empty cell, so that play ends.
    fn a_move(&mut self) -> String {
        self.names.clear();
        let first =
            if self.random.u8(..4) == 0 { format!(" & {}", self.set(2)) } else { String::new() };
        self.names.push("v");
        let mut qualifiers = format!("for v in cells(\".\"){first}");
        if self.random.u8(..3) == 0 {
            qualifiers += &format!(" for w in {}", self.set(1));
            self.names.push("w");
        }
        if self.random.bool() {
            qualifiers += &format!(" if {}", self.condition());
        }
        let change = |this: &mut Self| {
            format!("{} -> \"{}\"", this.set(2), pick(this.random, &["#", "x", "o", "a"]))
        };
        let also = if self.random.bool() { change(self) + ", " } else { String::new() };
        let later = match self.random.u8(..5) {
            0 => format!(" then {}", change(self)),
            1 => format!(" then if {}", self.condition()),
            _ => String::new(),
        };
        let subject = pick(self.random, &["each", "each", "each", "move", "left", "right"]);
        let images = if ["grid", "hexagons"].contains(&self.surface) {
            pick(self.random, &["", "", " turned", " flipped"])
        } else {
            ""
        };
        format!(
            "{subject} {also}v -> \"{}\" {qualifiers}{images}{later}",
            pick(self.random, &["#", "x", "x"])
        )
    }

    fn file(&mut self) -> String {
        let mut lines = vec![format!("game g on {}", self.surface), self.a_move()];
        let kind = self.random.u8(..8);
        if kind == 0 {
            lines[1] +=
                &format!(" scores len({}){}", self.set(1), pick(self.random, &["", " again"]));
        }
        lines.extend(self.random.bool().then(|| self.a_move()));
        self.names.clear();
        let subject = pick(self.random, &["each", "each", "left"]);
        match kind {
            1 => lines.push(format!("{subject} scores len({})\npass if stuck", self.set(2))),
            2 => lines.push(format!("{subject} wins if len({}) > 2\ndraw otherwise", self.set(2))),
            _ => {}
        }
        // The symbol is named, so that a board may have it.
        lines.join("\n") + "\nrequire len(cells(\"axo\")) >= 0\n"
    }
}

#[test]
fn random_clauses_split_soundly_and_are_scored_as_plain_search_does() {
    let (mut sizes, mut split, mut indexed) = (Vec::new(), 0, 0);
    for seed in 0..files() {
        let (engine, random) = (Engine::new(1 << 30, 1), &mut Rng::with_seed(seed));
        let algebra = &mut engine.store().untimed();
        let budget = &algebra.budget().clone();
        let surface = pick(random, &["grid", "grid", "hexagons", "graph", "digraph", "hypergraph"]);
        let text = Writer { random, surface, names: Vec::new() }.file();
        let game = plain::game(&text, algebra);
        split += u64::from(
            game.check(budget, 2).unwrap_or_else(|it| panic!("{it:?}\n{text}")).unwrap().has_parts,
        );
        for _ in 0..3 {
            let symbols = pick(random, &["....xo#a", "..xxoo"]);
            let graph =
                [Graph::cycle(8, budget), Graph::grid(2, 4, budget), Graph::star(7, budget)];
            let graph = random.choice(graph).unwrap().unwrap();
            let size = if surface == "digraph" { 2 } else { 3 };
            let sets = (0..8).map(|it| {
                Vec::from_iter((0..size).map(|at| if at == 0 { it } else { random.usize(..8) }))
            });
            let sets = Vec::from_iter(sets);
            let marks = random_word(random, symbols, 8).into();
            let arguments = match surface {
                "graph" => vec![Argument::Graph(&graph), marks],
                "digraph" | "hypergraph" => vec![sets.into(), marks],
                _ => vec![spelled(&board(random, symbols)).into()],
            };
            let position = game.set_up(&arguments, budget).unwrap();
            println!("{text}{}", plain::printed(algebra, &position));
            sizes.push(plain::check(&engine, algebra, &position));
            indexed += u64::from(has_index(&engine, algebra, &position, (seed, &sizes)));
        }
    }
    assert!(20 * indexed > files(), "{indexed}");
    assert!(
        3 * sizes.iter().filter(|&&size| size > 5).count() > sizes.len() && 5 * split > files()
    );
}

#[test]
fn repetitions_split_soundly() {
    let engine = Engine::new(1 << 30, 1);
    let (algebra, random) = (&mut engine.store().untimed(), &mut Rng::with_seed(1));
    for [from, to] in [["?", "?"], ["?.", "?."], [".", "."], ["o", "#"], ["?", "#"], ["#", "#"]] {
        let game = plain::game(
            &format!("game g on grid\n each \"x({from})*o\" -> \".({to})*x\" turned"),
            algebra,
        );
        for _ in 0..20 {
            let position =
                game.set_up(&[random_word(random, "xo....#", 9).into()], algebra.budget());
            assert!(plain::check(&engine, algebra, &position.unwrap()) > 0);
        }
    }
}

#[test]
fn a_declaration_is_tried_with_the_size_and_the_arguments_of_a_call() {
    let engine = Engine::new(1 << 30, 1);
    let algebra = &mut engine.store().untimed();
    for (clauses, sound, unsound) in [
        ("each \"x?????.\" -> \"#?????x\"\n parts connected", "x#.", "x#####."),
        ("left \"x......\" -> \"#.....x\"\n symmetric flipped", "x..", "#x......"),
        (
            "start \"...\"\n move c -> \"#\" for c in cells() if column(c) % 2 == 0\n symmetric flipped",
            ".....",
            "....",
        ),
    ] {
        let game = plain::game(&format!("game g on grid\n {clauses}"), algebra);
        let is_allowed =
            |board: &str| game.set_up(&[board.to_string().into()], algebra.budget()).is_ok();
        assert!(is_allowed(sound) && !is_allowed(unsound), "{clauses}");
    }
}

#[test]
fn pieces_in_hand_are_part_of_the_state_and_change_sides_with_the_stones() {
    let engine = Engine::new(1 << 30, 1);
    let algebra = &mut engine.store().untimed();
    let text = "game g(a, b) on grid\n opposite a b\n each \".\" -> \"x\", a = a - 1 if a > 0\n each \"xo\" -> \"x#\" turned";
    let game = plain::game(text, algebra);
    assert_eq!(game.check(algebra.budget(), 5).unwrap().unwrap().symmetries, [8, 8]);
    for (board, a, b) in
        [("...|.x.", 1usize, 2usize), ("o...", 2, 0), (&("#".repeat(70) + "..o."), 2, 1)]
    {
        let position =
            game.set_up(&[board.to_string().into(), a.into(), b.into()], algebra.budget()).unwrap();
        assert!(plain::check(&engine, algebra, &position) > 5);
    }
    let position = game
        .set_up(&[1usize.into(), 1usize.into(), 3usize.into(), 5usize.into()], algebra.budget())
        .unwrap();
    let option = plain::options(algebra, &position, Player::Right).remove(0);
    assert_eq!(
        [position, option].map(|it| plain::printed(algebra, &it)),
        ["g(1,1,3,5)", "g(\"o\",3,4)"]
    );
}
