//! Games on boards: what their clauses say, what follows from that, and the rules compiled for one board.

mod alphabet;
mod edges;
mod index;
mod layout;
mod links;
mod moves;
mod normal_play;
mod normalise;
mod notation;
mod pattern;
mod placement;
mod program;
mod rules;
mod set_up;
mod shapes;
mod sides;
mod split;
mod symmetry;
mod tactics;
mod trial;
mod winning_sets;

use std::collections::BTreeSet;
use std::sync::Mutex;

pub(crate) use alphabet::{MOST_SYMBOLS, OPEN, select};
pub(crate) use layout::Layout;
pub(crate) use links::Links;
pub(crate) use pattern::Pattern;
pub(crate) use program::MOST_COUNTERS;
pub(crate) use set_up::{position, signatures};
pub(crate) use shapes::{Effort, try_out};
pub(crate) use sides::Sides;
use symmetry::Element;
pub(crate) use symmetry::{Group, images};
use upstar_rules::catalogue::Board;
use upstar_rules::grid::Size;

use crate::datum::Datum;
use crate::expr::{Expr, Qualifier, Symbols};
use crate::game::Game;
use crate::source::At;
use crate::syntax::Surface;

/// Changes that are all worked out on one board, once for each binding of the qualifiers.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Step<P = Pattern> {
    pub(crate) qualifiers: Vec<Qualifier>,
    pub(crate) pattern: Option<P>,
    /// Sets of cells, each with the symbol that goes on them; or its code, once it is compiled.
    pub(crate) puts: Vec<(Expr, u8)>,
    /// Parameters, each with its new value.
    pub(crate) assignments: Vec<(usize, Expr)>,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Clause<P = Pattern> {
    pub(crate) steps: Vec<Step<P>>,
    pub(crate) points: Option<Expr>,
    pub(crate) again: bool,
}

/// How a call with no board gets one.
pub(crate) enum Start {
    /// It gives the size, or the graph.
    Given,
    Usual(String),
    Sized([Expr; 2]),
}

pub(crate) struct BoardGame {
    pub(crate) surface: Surface,
    pub(crate) sides: Sides,
    /// What a cell can hold, apart from `#` and any `x` or `o` that no clause names.
    pub(crate) symbols: Symbols,
    /// Left's and Right's, with all their images, in rising order.
    pub(crate) moves: [Vec<Clause>; 2],
    pub(crate) start: Start,
    /// What is done to the starting board.
    pub(crate) openings: Vec<Clause>,
    /// The parameters that are part of the state.
    pub(crate) counters: Vec<usize>,
    /// For each parameter, whether it matters once the starting board is made.
    pub(crate) is_live: Vec<bool>,
    /// Whether a move or an end depends on where on the board a cell is.
    pub(crate) is_framed: bool,
    /// Which cells a move can tie together, if the board falls into parts.
    pub(crate) links: Option<Links>,
    pub(crate) group: Group,
    /// The places of `parts` and of `symmetric`, if the file declares those.
    pub(crate) declared: [Option<At>; 2],
    /// The sizes and arguments of the calls for which those have been tried.
    pub(crate) tried: Mutex<BTreeSet<(Size, Vec<Datum>)>>,
}

impl<P> Clause<P> {
    pub(crate) fn exprs_mut(&mut self) -> impl Iterator<Item = &mut Expr> {
        let of_steps =
            self.steps.iter_mut().flat_map(|Step { qualifiers, puts, assignments, .. }| {
                let changes = puts.iter_mut().map(|it| &mut it.0);
                let changes = changes.chain(assignments.iter_mut().map(|it| &mut it.1));
                qualifiers.iter_mut().map(|it| &mut it.expr).chain(changes)
            });
        of_steps.chain(&mut self.points)
    }
}

impl BoardGame {
    pub(crate) fn clauses(&self) -> impl Iterator<Item = &Clause> {
        self.moves.iter().flatten()
    }

    pub(crate) fn is_impartial(&self) -> bool {
        self.moves[0] == self.moves[1]
    }

    /// How many symmetries keep the game, and how many negate it.
    pub(crate) fn symmetries(&self, is_impartial: bool) -> [u32; 2] {
        let has_sides = self.symbols.members().any(|it| self.sides.symbol(it) != it)
            || !self.sides.parameters.is_empty();
        let Group([keeping, negating]) =
            if has_sides { self.group } else { self.group.without(Element::EXCHANGES) };
        [keeping, if is_impartial { 0 } else { negating }].map(u16::count_ones)
    }

    pub(crate) fn listing(&self, game: &Game) -> Board {
        let requirements = &game.requirements;
        let mirrors = [Element::MIRRORS, Element::FLIPS, Element::TRANSPOSES].map(|it| {
            self.group.0[0] >> it & 1 == 1
                && requirements.iter().all(|test| Element(it).keeps(&test.0))
        });
        match self.surface {
            Surface::Grid | Surface::Hexagons => Board::Grid {
                symbols: BoardGame::spelled(self.symbols),
                // A sweep needs its mirrors to make a group.
                mirrors: [mirrors[0], mirrors[1], mirrors[2] && mirrors[0] == mirrors[1]],
                needs_pieces: !requirements.is_empty(),
                is_square: false,
            },
            Surface::Graph | Surface::Digraph => Board::Graph,
            Surface::Hypergraph | Surface::Edges | Surface::Ground => Board::Other,
        }
    }

    /// What a cell can hold, with `#` first.
    pub(crate) fn spelled(symbols: Symbols) -> String {
        std::iter::once(b'#').chain(symbols.members()).map(char::from).collect()
    }
}
