//! The connected boards of a game, by their numbers of cells, up to translation and the game's symmetries.

use upstar_analysis::{Error, Result, Work};
use upstar_games::NamedGame;

use super::{Fillings, Next, Source};
use crate::boards;

const MOST_CELLS: usize = 64;

/// The polyominoes of one size, by Redelmeier's method. The first cell is in the middle of the top row.
struct Polyominoes {
    size: usize,
    /// The cells that touch the region, or did. Those before `next` may not be added any more.
    untried: Vec<usize>,
    next: usize,
    is_seen: Vec<bool>,
    /// For each cell of the region: its place in `untried`, and how long that was before its neighbours came.
    chosen: Vec<(usize, usize)>,
}

impl Polyominoes {
    fn new(size: usize) -> Polyominoes {
        let is_seen = (0..(2 * size + 1) * (size + 1)).map(|cell| cell <= size).collect();
        Polyominoes { size, untried: vec![size], next: 0, is_seen, chosen: Vec::new() }
    }

    fn advance(&mut self) -> bool {
        let width = 2 * self.size + 1;
        loop {
            if let Some(&cell) =
                self.untried.get(self.next).filter(|_| self.chosen.len() < self.size)
            {
                self.chosen.push((self.next, self.untried.len()));
                self.next += 1;
                for near in [cell + 1, cell + width, cell - 1, cell.saturating_sub(width)] {
                    self.untried.extend(
                        (!std::mem::replace(&mut self.is_seen[near], true)).then_some(near),
                    );
                }
                if self.chosen.len() == self.size {
                    return true;
                }
            } else if let Some((place, length)) = self.chosen.pop() {
                self.untried.drain(length..).for_each(|cell| self.is_seen[cell] = false);
                self.next = place + 1;
            } else {
                return false;
            }
        }
    }

    /// The rows and columns of the least box round the region, and the region's cells in that.
    fn boxed(&self) -> ([usize; 2], Vec<[usize; 2]>) {
        let width = 2 * self.size + 1;
        let cells = self.chosen.iter().map(|it| self.untried[it.0]);
        let left = cells.clone().map(|cell| cell % width).min().unwrap_or(0);
        let mut cells = Vec::from_iter(cells.map(|cell| [cell / width, cell % width - left]));
        cells.sort_unstable();
        ([0, 1].map(|axis| cells.iter().map(|cell| cell[axis] + 1).max().unwrap_or(0)), cells)
    }
}

pub(super) struct Regions {
    most: usize,
    polyominoes: Polyominoes,
    fillings: Fillings,
    /// Each symmetry, as bits: whether it reverses the columns, reverses the rows, and then transposes.
    symmetries: Vec<u8>,
}

impl Regions {
    pub(super) fn new(
        work: &Work,
        game: &NamedGame,
        most: usize,
        symbols: Option<&str>,
        symmetry: bool,
    ) -> Result<Regions> {
        let (allowed, mirrors, _) = boards::describe(work, game, 2, 2)?;
        let Some(open) = allowed.strip_prefix('#') else {
            return Err(Error::input(format!(
                "{} has no blocked cells, and so no regions",
                game.name()
            )));
        };
        if !(1..=MOST_CELLS).contains(&most) {
            return Err(Error::input(format!("a region has from 1 to {MOST_CELLS} cells")));
        }
        let keeps = |flips: &u8| (0..3).all(|it| flips >> it & 1 == 0 || symmetry && mirrors[it]);
        Ok(Regions {
            most,
            polyominoes: Polyominoes::new(1),
            fillings: Fillings {
                symbols: boards::symbols(game.name(), open, symbols)?,
                next: None,
            },
            symmetries: (1..8).filter(keeps).collect(),
        })
    }
}

/// The rows of a board, its columns and its cells, after a symmetry.
fn image(
    ([rows, columns], cells): &([usize; 2], Vec<[usize; 2]>),
    filling: &[u8],
    flips: u8,
) -> (usize, usize, Vec<u8>) {
    let mut board = vec![b'#'; rows * columns];
    for (&[row, column], &symbol) in cells.iter().zip(filling) {
        let column = if flips & 1 > 0 { columns - 1 - column } else { column };
        let row = if flips & 2 > 0 { rows - 1 - row } else { row };
        board[if flips & 4 > 0 { column * rows + row } else { row * columns + column }] = symbol;
    }
    if flips & 4 > 0 { (*columns, *rows, board) } else { (*rows, *columns, board) }
}

impl Source for Regions {
    fn next(&mut self, work: &mut Work) -> Result<Next> {
        loop {
            work.algebra.tick()?;
            if let Some(filling) = self.fillings.next() {
                let region = self.polyominoes.boxed();
                let own = image(&region, &filling, 0);
                if self.symmetries.iter().all(|&flips| own <= image(&region, &filling, flips)) {
                    return Ok(Next::Line(0, boards::typed(&own.2, own.1)));
                }
            } else if self.polyominoes.advance() {
                self.fillings.restart(self.polyominoes.size);
            } else if self.polyominoes.size < self.most {
                self.polyominoes = Polyominoes::new(self.polyominoes.size + 1);
            } else {
                return Ok(Next::End);
            }
        }
    }
}
