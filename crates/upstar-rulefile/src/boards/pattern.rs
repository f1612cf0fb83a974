//! Patterns: the symbols that some cells must hold, and those that replace them.

use crate::expr::{Offset, Symbols};
use crate::source::{At, Checked};
use crate::syntax::Word;

/// The most cells in a row or a column of a pattern.
const MOST_SIDE: usize = 64;

/// A cell of a pattern. It holds `from`, which may be `#` or `?`, and is left with `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub(crate) offset: Offset,
    pub(crate) from: u8,
    pub(crate) to: u8,
}

impl Cell {
    /// Whether it matches only a cell that is not blocked.
    pub(crate) fn is_open(&self) -> bool {
        !b"#?".contains(&self.from)
    }
}

/// Equal patterns match alike, wherever their cells were written.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pattern {
    /// The cells before any repetition, those that are repeated, and those after, as if there were no repeats.
    pieces: [Vec<Cell>; 3],
    /// The distance from one repeat to the next.
    period: Offset,
}

/// The rows of one side of a pattern, in three pieces as in [`Pattern`].
fn pieces(word: Word<'_>) -> Checked<[Vec<&str>; 3]> {
    let rows = |text| Vec::from_iter(str::split(text, ['|', '/']));
    let Some((before, rest)) = word.text.split_once('(') else {
        if word.text.contains([')', '*']) {
            return word.at.refuse("a repetition is written `(..)*`");
        }
        return Ok([rows(word.text), vec![""], vec![""]]);
    };
    match rest.split_once(")*") {
        Some((repeated, after))
            if !repeated.is_empty()
                && ![before, repeated, after].concat().contains(['(', ')', '*', '|', '/']) =>
        {
            Ok([before, repeated, after].map(rows))
        }
        _ => word.at.refuse("a pattern may have one repetition `(..)*`, and then only one row"),
    }
}

impl Pattern {
    /// Reads a pattern whose symbols have been checked.
    pub(crate) fn read(from: Word, to: Word) -> Checked<Pattern> {
        let (old, new) = (pieces(from)?, pieces(to)?);
        let lengths = |rows: &Vec<&str>| Vec::from_iter(rows.iter().map(|row| row.len()));
        if old[0].iter().any(|row| row.len() != old[0][0].len()) {
            return from
                .at
                .refuse("the rows of a pattern have the same length; fill them out with `?`");
        }
        if old.each_ref().map(lengths) != new.each_ref().map(lengths) {
            return to.at.refuse("the two sides of `->` must have the same shape");
        }
        if old[0].len().max(old.iter().map(|rows| rows[0].len()).sum()) > MOST_SIDE {
            return from.at.refuse(format!("a pattern has at most {MOST_SIDE} rows and columns"));
        }
        let mut pattern =
            Pattern { pieces: Default::default(), period: (0, old[1][0].len() as isize) };
        for (piece, cells) in pattern.pieces.iter_mut().enumerate() {
            let start = if piece == 0 { 0 } else { old[0][0].len() };
            for (row, (olds, news)) in old[piece].iter().zip(&new[piece]).enumerate() {
                for (column, (old, new)) in olds.bytes().zip(news.bytes()).enumerate() {
                    if old == b'#' && !b"#?".contains(&new) {
                        let place = news.as_ptr() as usize - to.text.as_ptr() as usize + column;
                        return At(to.at.0 + 1 + place)
                            .refuse("a `#` never changes; use a letter for a cell that can");
                    }
                    let [from, to] = [old, if new == b'?' { old } else { new }];
                    let offset = (row as isize, (start + column) as isize);
                    cells.extend((to != b'?').then_some(Cell { offset, from, to }));
                }
            }
        }
        if !pattern.cells(0).iter().any(Cell::is_open) {
            return from.at.refuse(
                "a pattern needs a cell that is neither `?` nor `#`, outside any repetition",
            );
        }
        Ok(pattern.image(|offset| offset))
    }

    pub(crate) fn repeats(&self) -> bool {
        self.period != (0, 0)
    }

    /// Its cells with so many repeats, in rising order.
    pub(crate) fn cells(&self, repeats: usize) -> Vec<Cell> {
        let moved = |piece: usize, count: usize| {
            let (down, across) = (self.period.0 * count as isize, self.period.1 * count as isize);
            let cells = self.pieces[piece].iter();
            cells.map(move |cell| Cell {
                offset: (cell.offset.0 + down, cell.offset.1 + across),
                ..*cell
            })
        };
        let repeated = (0..repeats).flat_map(|count| moved(1, count));
        let mut cells = Vec::from_iter(moved(0, 0).chain(repeated).chain(moved(2, repeats)));
        cells.sort_unstable();
        cells
    }

    /// The symbols that it must find, other than `#`.
    pub(crate) fn needs(&self) -> impl Iterator<Item = Symbols> {
        self.cells(0).into_iter().filter(Cell::is_open).map(|cell| Symbols::of(cell.from))
    }

    /// The pattern that a linear map makes of it.
    pub(crate) fn image(&self, map: impl Fn(Offset) -> Offset) -> Pattern {
        let offsets = self.pieces.iter().flatten().map(|cell| map(cell.offset));
        let (top, left) = offsets.min().unwrap_or_default();
        let mut image = Pattern { pieces: self.pieces.clone(), period: map(self.period) };
        for cells in &mut image.pieces {
            for cell in cells.iter_mut() {
                let (row, column) = map(cell.offset);
                cell.offset = (row - top, column - left);
            }
            cells.sort_unstable();
        }
        image
    }

    pub(crate) fn rename(&mut self, rename: impl Fn(u8) -> u8) {
        for cell in self.pieces.iter_mut().flatten() {
            (cell.from, cell.to) = (rename(cell.from), rename(cell.to));
        }
    }
}
