//! The entries of games on grids and on graphs, whose calls follow from their traits.

use super::{About, Board, Entry, Made, Refusal, SetUp, blame, signature};
use crate::Receiver;
use crate::graph::{self, Graph, GraphGame};
use crate::grid::{self, GridGame, Picture, Size};

fn on_grid<G: GridGame, T: Receiver>(to: SetUp<T>, picture: Picture) -> Made<T> {
    grid::set_up::<G, T>(&picture, to.budget, to.receiver).map_err(blame(0))
}

fn by_size<G: GridGame, T: Receiver>(to: SetUp<T>, size: Size) -> Made<T> {
    on_grid::<G, T>(to, Picture::Sized(size, G::BY_SIZE.ok_or_else(Refusal::mismatch)?))
}

fn on_graph<G: GraphGame, T: Receiver>(to: SetUp<T>, on: &Graph, marks: Option<&str>) -> Made<T> {
    on.refuse_arcs().map_err(blame(0))?;
    if !G::TAKES_LOOPS {
        on.refuse_loops().map_err(blame(0))?;
    }
    graph::set_up::<G, T>(on, marks, to.budget, to.receiver).map_err(blame(1))
}

impl<T: Receiver> Entry<T> {
    pub(crate) fn grid<G: GridGame>(about: About) -> Self {
        let usual = G::USUAL.map(|_| {
            signature!(|to| on_grid::<G, T>(to, Picture::Typed(G::USUAL.unwrap_or_default())))
        });
        let sized = G::BY_SIZE.map(|_| match G::SQUARE {
            true => signature!(|to, side: usize| by_size::<G, T>(to, (side, side))),
            false => {
                signature!(|to, rows: usize, columns: usize| by_size::<G, T>(to, (rows, columns)))
            }
        });
        let typed = signature!(|to, board: &str| on_grid::<G, T>(to, Picture::Typed(board)));
        let board = Board::Grid {
            symbols: G::SYMBOLS.into(),
            mirrors: G::MIRRORS,
            needs_pieces: G::USUAL.is_some(),
            is_square: G::SQUARE,
        };
        Entry {
            board,
            ..Entry::new(about, usual.into_iter().chain(sized).chain([typed]).collect())
        }
    }

    pub(crate) fn graph<R: GraphGame>(about: About) -> Self {
        let signatures = vec![
            signature!(|to, G: &Graph| on_graph::<R, T>(to, G, None)),
            signature!(|to, G: &Graph, marks: &str| on_graph::<R, T>(to, G, Some(marks))),
        ];
        Entry { board: Board::Graph, ..Entry::new(about, signatures) }
    }
}
