//! Made-up sizes, graphs and arguments, on which a game is tried before any call of it.

use fastrand::Rng;
use upstar_rules::grid::{Size, measure};
use upstar_values::{Budget, Result};

use super::alphabet::Alphabet;
use super::edges::Edges;
use super::set_up::Plan;
use super::trial::Trial;
use super::{BoardGame, Start};
use crate::RuleGame;
use crate::datum::Datum;
use crate::source::Remark;
use crate::syntax::{Sort, Surface};

/// How many shapes of board are tried, how many boards of each, and the longest side of a grid.
#[derive(Clone, Copy)]
pub(crate) struct Effort {
    pub(crate) shapes: usize,
    pub(crate) boards: usize,
    pub(crate) side: usize,
}

/// Small numbers, and now and then a list. Parameters with defaults keep them half of the time.
fn arguments(game: &RuleGame, random: &mut Rng, budget: &Budget) -> Option<Vec<Datum>> {
    let all = &game.declared().parameters;
    let count = if random.bool() {
        all.iter().filter(|it| it.default.is_none()).count()
    } else {
        all.len()
    };
    let arguments = all[..count].iter().map(|parameter| {
        match parameter.sort == Sort::Bag || random.u8(..4) == 0 {
            true => vec![random.usize(..3), random.usize(1..4)].into(),
            false => random.usize(1..4).into(),
        }
    });
    game.parameters(&Vec::from_iter(arguments), 0, |_| true, budget).ok()
}

fn size(
    game: &RuleGame,
    board: &BoardGame,
    arguments: &[Datum],
    side: usize,
    random: &mut Rng,
    budget: &Budget,
) -> Option<Size> {
    let size = match &board.start {
        Start::Usual(text) => measure(text, &BoardGame::spelled(board.symbols)).ok()?,
        Start::Sized(size) => {
            let side = |expr| {
                usize::try_from(game.evaluate(arguments, budget, |it| it.integer(expr)).ok()?).ok()
            };
            (side(&size[0])?, side(&size[1])?)
        }
        Start::Given => {
            let rows = random.usize(1..=side);
            (rows, if random.bool() { rows } else { random.usize(1..=side) })
        }
    };
    matches!(size, (1..=8, 1..=8)).then_some(size)
}

fn edges(order: usize, surface: Surface, random: &mut Rng) -> Edges<'static> {
    let pairs =
        (0..random.usize(..=2 * order)).map(|_| vec![random.usize(..order), random.usize(..order)]);
    let edges = Vec::from_iter(pairs.filter(|pair| pair[0] != pair[1]));
    if surface.is_of_edges() {
        let ends = (0..order)
            .map(|_| [0; 2].map(|_| random.u32(..order as u32)))
            .map(|[a, b]| [a.min(b), a.max(b)]);
        return Edges::touching(ends.collect(), surface);
    }
    let named = Vec::from_iter((0..order).map(|vertex| vec![vertex]).chain(edges.iter().cloned()));
    let call = match surface {
        Surface::Graph => format!("graph({named:?})"),
        _ => format!("{edges:?}"),
    };
    Edges {
        call: call.replace(' ', ""),
        numbers: (0..).take(order).collect(),
        edges,
        ..Edges::default()
    }
}

/// How many boards bore out the game's parts and symmetries, or what one showed to be false.
pub(crate) fn try_out(
    game: &RuleGame,
    board: &BoardGame,
    effort: Effort,
    budget: &Budget,
) -> Result<Result<usize, Remark>> {
    let (random, mut tried) = (&mut Rng::with_seed(1), 0);
    for _ in 0..effort.shapes {
        // The rules may fail on made-up arguments, which says nothing against them.
        let own = &budget.apart();
        let Some(arguments) = arguments(game, random, own) else { continue };
        let Ok(game) = &game.fixed_at(&arguments) else { continue };
        let board = game.declared().board().unwrap_or(board);
        let edges =
            (!board.surface.has_rows()).then(|| edges(2 * effort.side, board.surface, random));
        let size = match &edges {
            Some(edges) => Some((1, edges.numbers.len())),
            None => size(game, board, &arguments, effort.side, random, own),
        };
        let Some(size) = size else { continue };
        let plan =
            Plan { size, edges, alphabet: Alphabet::new(board.symbols, &board.sides), arguments };
        let trial =
            Trial { rules: &plan.rules::<u64, 5>(game, board, budget)?, budget: budget.clone() };
        match trial.run(None, effort.boards, random)? {
            Ok(boards) => tried += boards,
            flaw => return Ok(flaw),
        }
    }
    budget.poll().map(|()| Ok(tried))
}
