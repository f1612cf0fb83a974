//! The index that is derived from a rule file, and the labelling with no moves stored, against the stored graph.

use fastrand::Rng;
use upstar_rules::catalogue::random_word;
use upstar_solve::{Engine, Failure, Labelled, Position, Routes, Scope, Storage};
use upstar_values::{Algebra, Player};

use crate::boards::{files, pick};
use crate::plain;

/// Gives how many states there are, if the position has an index that fits.
pub fn check<'a>(
    engine: &'a Engine,
    algebra: &mut Algebra<'a>,
    start: &Position,
    random: &mut Rng,
) -> u64 {
    let (first, symmetry, misere) =
        (Player::BOTH[random.usize(..2)], random.u8(..4) > 0, random.u8(..4) == 0);
    let scope = Scope { first, both_starts: true, symmetry, misere };
    let slow = start.explore(engine, algebra, scope).unwrap();
    let Labelled::Explored(explored) = &slow else { panic!("the graph is stored") };
    let (routes, mut rounds) =
        (Routes::from(algebra.budget(), explored.labels.graph(), 0).unwrap(), Vec::new());
    for label in (0..explored.reached).map(|state| explored.labels.get(state)) {
        if let Some(round) = label.plies().map(|plies| plies as usize) {
            rounds.resize(rounds.len().max(round + 1), [0; 2]);
            rounds[round][label.verdict as usize] += 1;
        }
    }
    let indexed = start.indexed(engine, algebra, scope, &mut Storage::default(), None);
    let mut states = 0;
    for fast in [indexed, start.acyclic(engine, algebra, scope, u64::MAX)] {
        let fast = match fast {
            Ok(Some(fast)) => fast,
            Ok(None) | Err(Failure::Needs(_)) => continue,
            Err(Failure::Cycle) => {
                let is_endless = |start| {
                    Routes::from(algebra.budget(), explored.labels.graph(), start)
                        == Ok(Routes::Endless)
                };
                let other =
                    slow.find(&mut engine.store().untimed(), start, !first).map(|it| it.0 as u32);
                assert!(routes == Routes::Endless || other.map_or(!symmetry, is_endless));
                continue;
            }
            Err(failure) => panic!("{failure:?} {:?}", algebra.budget().failure()),
        };
        let counts = match &fast {
            Labelled::Indexed(indexed, _) => {
                (states = indexed.states, (indexed.states, &indexed.rounds)).1
            }
            Labelled::Acyclic(acyclic, _) => {
                (assert_eq!(acyclic.routes, routes), (acyclic.states, &acyclic.rounds)).1
            }
            _ => panic!("each is of its kind"),
        };
        assert_eq!(counts, (explored.reached.into(), &rounds));
        assert_eq!(Player::BOTH.map(|it| fast.start(it)), Player::BOTH.map(|it| slow.start(it)));
        let mut here = (start.clone(), first);
        for _ in 0..40 {
            let [a, b] = [&fast, &slow].map(|it| it.find(algebra, &here.0, here.1).unwrap().1);
            assert_eq!(a, b);
            let option = random.choice(plain::options(algebra, &here.0, here.1));
            here = option.map_or((start.clone(), first), |option| (option, !here.1));
        }
    }
    states
}

#[test]
fn random_games_that_can_loop_are_labelled_alike() {
    let moves = [
        "\"x.\" -> \".x\" turned",
        "\"x.\" -> \".x\"",
        "\"xo\" -> \".x\" turned",
        "\"xo\" -> \"ox\" flipped",
        "\"x(.)*.\" -> \".(.)*x\" turned",
        "\"xo.\" -> \"..x\" turned",
        "\"x?|?.\" -> \".?|?x\" turned",
        "\".\" -> \"x\" if len(cells(\"x\")) < 2",
        "\"x.\" -> \".x\" if any(near(cells(\"x\"), \"o\")) turned",
        "\"o\" -> \"x\"",
        "\"x.\" -> \"#x\" turned",
        "a -> \".\", b -> \"x\" for a in cells(\"x\") for b in near(a, \".\", diagonal)",
        "a -> \".\", b -> \"x\" for a in cells(\"x\") for b in slide(a, \".\") + near(a, \"o\")",
    ];
    let goals = [
        "",
        "",
        "each wins if line(cells(\"x\"), 3)",
        "left wins if any(side(north) & cells(\"x\"))",
    ];
    let mut large = 0;
    for seed in 0..files() / 2 {
        let random = &mut Rng::with_seed(seed);
        let engine = Engine::new(1 << 28, random.usize(1..3));
        let algebra = &mut engine.store().untimed();
        let clauses = (0..random.usize(1..4)).map(|_| {
            format!(
                "{} {}\n",
                pick(random, &["each", "each", "each", "move", "left"]),
                pick(random, &moves)
            )
        });
        let clauses = String::from_iter(clauses);
        let text = format!("game g on grid\n{clauses}{}\ndraw if endless", pick(random, &goals));
        let (rows, columns) = [(3, 3), (2, 4), (4, 2), (1, 9)][random.usize(..4)];
        let symbols = pick(random, &["...xo", "..xo", "....xxoo#"]);
        let board =
            Vec::from_iter((0..rows).map(|_| random_word(random, symbols, columns))).join("|");
        println!("{text}\n{board}");
        let start = plain::game(&text, algebra).set_up(&[board.into()], algebra.budget()).unwrap();
        large += u64::from(check(&engine, algebra, &start, random) > 100);
    }
    assert!(12 * large > files(), "too easy: {large}");
}

#[test]
fn games_of_the_catalogue_have_an_index() {
    let engine = Engine::new(1 << 30, 2);
    let (algebra, random) = (&mut engine.store().untimed(), &mut Rng::with_seed(1));
    for (text, board) in [
        (include_str!("../games/hex.game"), "...|...|..."),
        (include_str!("../games/hex.game"), "....|x..."),
        (include_str!("../games/three_mens_morris.game"), "...|...|..."),
        (include_str!("../games/breakthrough.game"), "xxx|...|...|ooo"),
        (include_str!("../games/anti_clobber.game"), "xo..|....|..ox"),
    ] {
        let start = plain::game(text, algebra)
            .set_up(&[board.to_string().into()], algebra.budget())
            .unwrap();
        for _ in 0..4 {
            assert!(check(&engine, algebra, &start, random) > 100, "{text}");
        }
    }
}

#[test]
fn a_board_with_no_cell_left_is_one_state_whoever_is_to_move() {
    let engine = Engine::new(1 << 30, 1);
    let (algebra, random) = (&mut engine.store().untimed(), &mut Rng::with_seed(1));
    let game =
        plain::game("game g on grid\n each \".\" -> \"#\"\n each \".|.\" -> \"x|#\"", algebra);
    for board in ["..", "..."] {
        let start = game.set_up(&[board.to_string().into()], algebra.budget()).unwrap();
        assert!((0..8).all(|_| check(&engine, algebra, &start, random) > 2));
    }
}
