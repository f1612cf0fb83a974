//! The searches for a winner, a nimber and a goal, on boards that are large enough for their bounds,
//! their tactics and their forgetting to matter.

use std::collections::HashMap;

use fastrand::Rng;
use upstar_rules::catalogue::{Argument, random_word};
use upstar_rules::games::catalogue;
use upstar_rules::graph::{Coloured, Graph};
use upstar_solve::{Engine, Erase, Position, Scope};
use upstar_values::{Algebra, Outcome, Player, Verdict};

fn position(algebra: &Algebra, name: &str, arguments: &[Argument]) -> Option<Position> {
    let entry = catalogue().into_iter().find(|entry| entry.about.name == name).unwrap();
    entry.set_up(arguments, algebra.budget(), Erase).ok()
}

fn random_board(random: &mut Rng, symbols: &str, (rows, columns): (usize, usize)) -> String {
    Vec::from_iter((0..rows).map(|_| random_word(random, symbols, columns))).join("|")
}

/// A board is added to its own value's negative and to something small, so that the result is close.
#[test]
fn close_sums_have_the_winners_that_their_values_give() {
    let games: [(_, _, &[_]); 5] = [
        ("domineering", ".......#", &[(5, 5), (3, 9), (9, 3), (2, 15), (4, 6), (1, 70)]),
        ("clobber", "xo", &[(1, 17), (2, 6), (1, 20)]),
        ("nogo", "..........xo", &[(1, 13), (2, 6), (3, 4)]),
        ("amazons", ".....#xo", &[(3, 3), (2, 5)]),
        ("toads_and_frogs", "ttff.", &[(1, 16)]),
    ];
    let (exact, random) = (Engine::new(1 << 30, 1), &mut Rng::with_seed(1));
    let algebra = &mut exact.store().untimed();
    for (name, symbols, sizes) in games {
        let mut outcomes = Vec::new();
        for round in 0..18 {
            let boards =
                [(); 2].map(|()| random_board(random, symbols, sizes[round % sizes.len()]));
            let [a, b] = boards.each_ref().map(|it| position(algebra, name, &[it.clone().into()]));
            let (Some(mut sum), Some(other)) = (a, b) else { continue };
            if round % 3 == 0 {
                sum.add(algebra, &-&other).unwrap();
            }
            let value = sum.value(&exact, algebra).unwrap();
            let mean = algebra.thermograph(value).unwrap().mean();
            let shift = algebra.number(-&mean).unwrap();
            sum.add(algebra, &shift.into()).unwrap();
            let value = algebra.add(value, shift).unwrap();
            let fresh = Engine::on(exact.store().clone(), 1 + round % 2);
            let winners = sum.results(&fresh, &mut fresh.store().untimed()).unwrap();
            assert_eq!(
                Outcome::of(winners),
                algebra.outcome(value).ok(),
                "{name} {boards:?} {round}"
            );
            outcomes.push(winners);
        }
        assert!(outcomes.iter().any(|it| *it != outcomes[0]), "{name} is too easy");
    }
}

#[test]
fn answers_do_not_depend_on_memory_or_threads() {
    let questions = [
        ("nogo", 3usize, 5usize),
        ("domineering", 4, 12),
        ("clobber", 3, 7),
        ("cram", 4, 7),
        ("connect_four", 4, 6),
    ];
    for (name, rows, columns) in questions {
        let answer = |memory: usize, threads| {
            let engine = Engine::new(memory, threads);
            let algebra = &mut engine.store().untimed();
            let board = position(algebra, name, &[rows.into(), columns.into()]).unwrap();
            let winner = board.winner(&engine, algebra, Player::Left).unwrap();
            let nimber = (name == "cram").then(|| {
                let value = board.value(&engine, algebra).unwrap();
                algebra.nus(value)
            });
            ((winner, nimber), algebra.memory().used())
        };
        let (expected, used) = answer(1 << 30, 1);
        for threads in [1, 2] {
            assert_eq!(answer(used.max(3 << 20) * 2 / 3, threads).0, expected, "{name}");
        }
    }
}

#[test]
fn a_search_goes_on_in_a_fraction_of_the_memory_that_its_table_would_take() {
    let used = [1 << 30, 1 << 20].map(|memory| {
        let engine = Engine::new(memory, 1);
        let algebra = &mut engine.store().untimed();
        let board = position(algebra, "connect_four", &[5usize.into(), 6usize.into()]).unwrap();
        assert_eq!(board.winner(&engine, algebra, Player::Left), Ok(None));
        algebra.memory().used()
    });
    assert!(used[0] > 3 * used[1], "{used:?}");
}

/// Plays some random moves, and then holds the search against the labelling in every state of another such line.
fn check_goal(random: &mut Rng, name: &str, board: String, moves: usize) -> Vec<Verdict> {
    let engine = Engine::new(1 << 30, 1 + moves % 2);
    let algebra = &mut engine.store().untimed();
    let (mut state, mut mover) =
        (position(algebra, name, &[board.clone().into()]).unwrap(), Player::Left);
    let (mut labelled, mut verdicts) = (None, Vec::new());
    for ply in 0.. {
        if ply >= moves {
            let scope = Scope { first: mover, both_starts: false, symmetry: true, misere: false };
            let labels =
                labelled.get_or_insert_with(|| state.explore(&engine, algebra, scope).unwrap());
            let label = labels.find(algebra, &state, mover).unwrap().1;
            assert_eq!(
                state.winner(&engine, algebra, mover),
                Ok(label.verdict.winner(mover)),
                "{board} {ply}"
            );
            assert_eq!(
                state.searched_label(&engine, algebra, mover, true),
                Ok(Some(label)),
                "{board} {ply}"
            );
            verdicts.push(label.verdict);
        }
        let mut options = Vec::new();
        let keep = |algebra: &mut Algebra, option: Position| {
            let goes_on = option.ending(!mover, algebra.budget())?.is_none();
            options.extend((goes_on || ply >= moves).then_some(option));
            Ok::<_, upstar_values::Limit>(())
        };
        state.options(algebra, mover, keep).unwrap();
        let Some(option) = random.choice(options) else { break };
        (state, mover) = (option, !mover);
    }
    verdicts
}

#[test]
fn goals_have_the_results_and_lengths_of_the_labelling() {
    let (random, mut seen) = (&mut Rng::with_seed(2), HashMap::<_, usize>::new());
    let sizes = [(4, 4), (5, 4), (4, 5), (6, 5), (5, 6), (6, 7), (7, 4), (3, 8), (8, 9), (2, 70)];
    for round in 0..300 {
        let size @ (rows, columns) = sizes[round % sizes.len()];
        let board = random_board(random, if round % 3 == 0 { ".........#" } else { "." }, size);
        let moves = board.matches('.').count().saturating_sub(random.usize(8..13));
        let moves = if rows * columns > 64 { moves + 2 } else { moves };
        for verdict in check_goal(random, "connect_four", board, moves) {
            *seen.entry(verdict as u8).or_default() += 1;
        }
        let board = random_board(random, ".....#", [(3, 3), (3, 4), (2, 6), (1, 9)][round % 4]);
        check_goal(random, "tic_tac_toe", board, 2 + round % 3);
    }
    assert!(seen.len() == 3 && seen.values().all(|&count| count > 100), "{seen:?}");
}

fn form(algebra: &Algebra, colours: &[u8], edges: &[[usize; 2]]) -> Vec<u8> {
    let (mut graph, mut bytes) = (Coloured::default(), Vec::new());
    for (vertex, &colour) in colours.iter().enumerate() {
        let is_joined =
            |other: &usize| edges.contains(&[vertex, *other]) || edges.contains(&[*other, vertex]);
        graph.add(colour, (0..colours.len()).filter(is_joined).map(|it| it as u32));
    }
    graph.write_form(algebra.budget(), &mut bytes).unwrap();
    bytes
}

#[test]
fn connected_graphs_have_as_many_forms_as_there_are_graphs() {
    let engine = Engine::new(1 << 30, 1);
    let algebra = &engine.store().untimed();
    for (order, count) in [(1, 1), (2, 1), (3, 2), (4, 6), (5, 21), (6, 112)] {
        let pairs = Vec::from_iter((0..order).flat_map(|b| (0..b).map(move |a| [a, b])));
        let mut forms = std::collections::HashSet::new();
        for mask in 0..1u32 << pairs.len() {
            let edges = Vec::from_iter(
                (0..pairs.len()).filter(|it| mask >> it & 1 == 1).map(|it| pairs[it]),
            );
            let grow = |set: u32, _| {
                edges
                    .iter()
                    .map(|[a, b]| 1 << a | 1 << b)
                    .fold(set, |set, it| if set & it != 0 { set | it } else { set })
            };
            if (0..order).fold(1, grow) == (1 << order) - 1 {
                forms.insert(form(algebra, &vec![0; order], &edges));
            }
        }
        assert_eq!(forms.len(), count);
    }
}

#[test]
fn a_form_does_not_depend_on_how_the_vertices_are_numbered() {
    let (engine, random) = (Engine::new(1 << 30, 1), &mut Rng::with_seed(3));
    let algebra = &engine.store().untimed();
    let budget = algebra.budget();
    let cube = Graph::cycle(4, budget).unwrap().product(&Graph::cycle(4, budget).unwrap(), budget);
    let named = [
        cube,
        Graph::grid(5, 6, budget),
        Graph::complete(9, budget),
        Graph::read("0-1-2-3-4-0 0-5 1-6 2-7 3-8 4-9 5-7-9-6-8-5", budget)
            .map_err(|_| unreachable!()),
    ];
    let mut graphs =
        Vec::from_iter(named.map(|it| it.map(|it| (it.order(), it.edges().to_vec())).unwrap()));
    for _ in 0..200 {
        let order = random.usize(2..40);
        let mut edges =
            Vec::from_iter((1..order).map(|it| [random.usize(..it.min(1 + order / 3)), it]));
        edges.extend(
            (0..random.usize(..5))
                .map(|_| [(); 2].map(|()| random.usize(..order)))
                .filter(|[a, b]| a != b),
        );
        graphs.push((order, edges));
    }
    for (order, edges) in graphs {
        for kinds in [1, 2] {
            let colours =
                Vec::from_iter((0..order).map(|_| u8::from(random.u8(..8) + 1 < kinds * kinds)));
            let (mut places, mut moved) = (Vec::from_iter(0..order), colours.clone());
            random.shuffle(&mut places);
            (0..order).for_each(|vertex| moved[places[vertex]] = colours[vertex]);
            let images = Vec::from_iter(edges.iter().map(|edge| edge.map(|end| places[end])));
            assert_eq!(
                form(algebra, &colours, &edges),
                form(algebra, &moved, &images),
                "{edges:?}"
            );
        }
    }
}
