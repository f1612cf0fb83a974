//! Seeded random games of the kinds that get tactics or bounds, against plain search.

use fastrand::Rng;
use upstar_rules::catalogue::{Argument, random_word};
use upstar_rules::graph::Graph;
use upstar_solve::Engine;

use crate::boards::{files, pick};
use crate::plain;

/// A goal for the player with this symbol. Most can be read as winning sets, and some cannot.
fn goal(random: &mut Rng, surface: &str, [own, other]: [char; 2]) -> String {
    let anywhere = [
        format!("any(cells(\"{own}\") - near(cells(\".{other}\")))"),
        format!("any(near(cells(\"{own}\"), \"{own}\"))"),
        format!("len(near(cells(\"a\"), \"{own}\") & near(cells(\"{own}\"))) >= 1"),
        format!("any(cells(\"a\") - near(cells(\".{other}\")))"),
        format!("any(cells(\"{other}\") - near(cells(\".{other}\")))"),
        format!("len(cells(\"{own}\")) > 3"),
    ];
    let particular = match surface {
        "graph" => {
            vec![format!("edges(cells(\"{own}\")) > 0"), format!("edges(cells(\"{own}a\")) >= 1")]
        }
        _ => vec![
            format!("line(cells(\"{own}\"), 3)"),
            format!("line(cells(\"{own}a\"), 3, orthogonal)"),
            format!("line(cells(\"{own}\"), 2, [[1,2],[2,0]])"),
            format!("joins(side(north), \"{own}\", side(south))"),
            format!("joins(side(west), \"{own}a\", side(east), east + diagonal)"),
            format!("any(near(cells(\"{own}\"), \"{own}\", north) & side(west))"),
        ],
    };
    let all = [&anywhere[..], &particular, &particular].concat();
    let [a, b] = [(); 2].map(|()| random.choice(&all).unwrap());
    [a.clone(), a.clone(), format!("{a} or {b}"), format!("{a} and {b}")][random.usize(..4)].clone()
}

#[test]
fn claiming_games_have_the_winners_of_plain_search() {
    let mut sizes = Vec::new();
    for seed in 0..files() {
        let (engine, random) = (Engine::new(1 << 30, 1), &mut Rng::with_seed(seed));
        let algebra = &mut engine.store().untimed();
        let surface = pick(random, &["grid", "grid", "hexagons", "graph"]);
        let claim = pick(random, &["\".\" -> \"x\"", "c -> \"x\" for c in cells(\".\")"]);
        let mut text =
            format!("game g on {surface}\nrequire len(cells(\"a\")) < 99\neach {claim}\n");
        for (player, symbols) in [("left", ['x', 'o']), ("right", ['o', 'x'])] {
            if text.lines().count() == 3 || random.u8(..4) > 0 {
                text += &format!("{player} wins if {}\n", goal(random, surface, symbols));
            }
        }
        text += pick(
            random,
            &[
                "",
                "draw otherwise",
                "draw otherwise",
                "left wins otherwise",
                "right wins otherwise",
                "mover wins if stuck",
            ],
        );
        let game = plain::game(&text, algebra);
        for _ in 0..3 {
            let (rows, columns) = [(3, 3), (2, 4), (3, 4)][random.usize(..3)];
            let cells =
                Vec::from_iter((0..rows).map(|_| random_word(random, ".......xoa#", columns)));
            let order = rows * columns;
            let edges = Vec::from_iter(
                (1..order + 2)
                    .map(|it| [1 + it % (order - 1), random.usize(..1 + it % (order - 1))]),
            );
            let graph =
                Graph::new("g".into(), order, edges.iter().copied(), algebra.budget()).unwrap();
            let arguments = match surface {
                "graph" => vec![Argument::Graph(&graph), cells.concat().into()],
                _ => vec![cells.join("|").into()],
            };
            println!("{text}\n{cells:?} {edges:?}");
            let position = game.set_up(&arguments, algebra.budget()).unwrap();
            sizes.push(plain::check(&engine, algebra, &position));
        }
    }
    assert!(3 * sizes.iter().filter(|&&size| size > 50).count() > sizes.len());
}

#[test]
fn falling_stones_have_the_winners_of_plain_search() {
    let (engine, random) = (Engine::new(1 << 30, 1), &mut Rng::with_seed(1));
    let algebra = &mut engine.store().untimed();
    let text = "game g(k) on grid\neach c -> \"x\" for c in cells(\".\") - near(cells(\".\"), north)\n\
                each wins if line(cells(\"x\"), k)\ndraw otherwise";
    let (game, mut sizes) = (plain::game(text, algebra), Vec::new());
    for _ in 0..files() {
        let (rows, columns) = [(3, 3), (2, 5), (4, 3), (3, 5), (5, 2)][random.usize(..5)];
        // A typed stone may have an empty cell below it.
        let row = |random: &mut Rng, row| {
            random_word(random, if row + 1 < rows { "......xo#" } else { "..xo" }, columns)
        };
        let board = Vec::from_iter((0..rows).map(|index| row(random, index))).join("|");
        let length = random.usize(2..=5);
        println!("{board} {length}");
        let position = game.set_up(&[board.into(), length.into()], algebra.budget()).unwrap();
        sizes.push(plain::check(&engine, algebra, &position));
    }
    assert!(3 * sizes.iter().filter(|&&size| size > 50).count() > sizes.len());
}

#[test]
fn placement_games_have_the_values_and_winners_of_plain_search() {
    let pieces =
        [".", "..", "..", "...", ".?.", ".|.", ".|.", ".|.|.", "..|.?", "?.|..", ".?|?.", "..|.."];
    let mut sizes = Vec::new();
    for seed in 0..files() {
        let (engine, random) = (Engine::new(1 << 30, 1), &mut Rng::with_seed(seed));
        let algebra = &mut engine.store().untimed();
        let mut text = "game g on grid\n".to_string();
        for player in ["left", "right", "left", "right"].into_iter().take(2 + random.usize(..5) / 2)
        {
            let (piece, symbol) = (pick(random, &pieces), pick(random, &["#", "#", "x"]));
            text += &format!("{player} \"{piece}\" -> \"{}\"\n", piece.replace('.', symbol));
        }
        let (rows, columns) = [(4, 4), (3, 6), (6, 3), (2, 9), (4, 5)][random.usize(..5)];
        let padding = "#".repeat([0, 0, 9, 130][random.usize(..4)]);
        let board = Vec::from_iter(
            (0..rows).map(|_| padding.clone() + &random_word(random, ".......#", columns)),
        );
        println!("{text}{board:?}");
        let position =
            plain::game(&text, algebra).set_up(&[board.join("|").into()], algebra.budget());
        sizes.push(plain::check(&engine, algebra, &position.unwrap()));
    }
    assert!(4 * sizes.iter().filter(|&&size| size > 100).count() > sizes.len());
}
