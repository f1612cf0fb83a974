//! Labelling by a ruleset's index, against labelling the graph that its moves make.

use fastrand::Rng;
use upstar_rules::games::{ConnectFour, Quixo};
use upstar_rules::grid::{self, GridGame, Picture};
use upstar_solve::{Engine, Erase, Labelled, Scope, Storage};
use upstar_values::{Limit, Player};

/// Gives the most states that a start reached.
fn check<G: GridGame>(board: &str, random: &mut Rng) -> u64 {
    let engine = Engine::new(1 << 30, random.usize(1..4));
    let algebra = &mut engine.store().untimed();
    let start = grid::set_up::<G, _>(&Picture::Typed(board), algebra.budget(), Erase);
    let Some(start) =
        start.ok().filter(|start| start.ending(Player::Left, algebra.budget()) == Ok(None))
    else {
        return 0;
    };
    let states = [true, false].map(|symmetry| {
        let (first, misere) = (Player::BOTH[random.usize(..2)], random.u8(..3) == 0);
        let scope = Scope { first, both_starts: true, symmetry, misere };
        let slow = start.explore(&engine, algebra, scope).unwrap();
        let fast =
            start.indexed(&engine, algebra, scope, &mut Storage::default(), None).unwrap().unwrap();
        let (Labelled::Explored(explored), Labelled::Indexed(indexed, _)) = (&slow, &fast) else {
            panic!("each is of its kind")
        };
        let mut rounds = Vec::new();
        for label in (0..explored.reached).map(|state| explored.labels.get(state)) {
            if let Some(round) = label.plies().map(|plies| plies as usize) {
                rounds.resize(rounds.len().max(round + 1), [0; 2]);
                rounds[round][label.verdict as usize] += 1;
            }
        }
        assert_eq!(
            (indexed.states, &indexed.rounds),
            (explored.reached.into(), &rounds),
            "{board}"
        );
        assert_eq!(Player::BOTH.map(|it| fast.start(it)), Player::BOTH.map(|it| slow.start(it)));
        let mut here = (start.clone(), first);
        for _ in 0..300 {
            let [a, b] = [&fast, &slow].map(|it| it.find(algebra, &here.0, here.1).unwrap().1);
            assert_eq!(a, b, "{board}");
            let mut options = Vec::new();
            let push = |_: &mut _, option| {
                options.push((option, !here.1));
                Ok::<_, Limit>(())
            };
            here.0.options(algebra, here.1, push).unwrap();
            here = random.choice(options).unwrap_or((start.clone(), first));
        }
        indexed.states
    });
    states[1]
}

/// A board whose cells come from `cell`. Every third is its own mirror image.
fn board(
    (rows, columns): (usize, usize),
    random: &mut Rng,
    cell: impl Fn(&mut Rng, usize, usize) -> char,
) -> String {
    let is_symmetric = random.u8(..3) == 0;
    let row = |row| {
        let cells = Vec::from_iter((0..columns).map(|column| cell(random, row, column)));
        let source = |at: usize| if is_symmetric { at.min(columns - 1 - at) } else { at };
        String::from_iter((0..columns).map(|at| cells[source(at)]))
    };
    Vec::from_iter((0..rows).map(row)).join("|")
}

#[test]
fn connect_four() {
    let random = &mut Rng::with_seed(1);
    assert_eq!(check::<ConnectFour>("....|....|....|....", random), 161_029);
    let sizes = [(1, 8), (8, 3), (2, 5), (3, 4), (4, 4), (5, 4), (4, 5), (4, 6), (6, 7), (8, 8)];
    let mut large = 0;
    for size in sizes.repeat(12) {
        let rooms = Vec::from_iter((0..size.1).map(|_| random.usize(..=20 / size.1)));
        // Pairs of like stones make few lines.
        let cell = |random: &mut Rng, row: usize, column: usize| match row < rooms[column] {
            true => '.',
            false => ['x', 'o'][(row + column / 2 + usize::from(random.u8(..12) == 0)) % 2],
        };
        large += u32::from(check::<ConnectFour>(&board(size, random, cell), random) > 1000);
    }
    assert!(large > 20, "too easy: {large}");
}

#[test]
fn quixo() {
    let random = &mut Rng::with_seed(2);
    assert!(check::<Quixo>("...|...|...", random) > 10_000);
    let mut large = 0;
    for (side, symbols) in
        [[(2, ".xo...")].repeat(8), [(3, "..xo")].repeat(20), [(4, "xxxoooxo.")].repeat(6)].concat()
    {
        let cell = |random: &mut Rng, _, _| char::from(*random.choice(symbols.as_bytes()).unwrap());
        let board = board((side, side), random, cell);
        if side < 4 || board.matches('.').count() < 2 {
            large += u32::from(check::<Quixo>(&board, random) > 1000);
        }
    }
    assert!(large > 8, "too easy: {large}");
}
