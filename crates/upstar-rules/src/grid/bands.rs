//! Cutting a board into bands.
//!
//! If each of one player's moves lies within a row, a cut between two rows takes moves from the other
//! player alone. So the sum of the bands is no better for that player than the board is.

use std::ops::Range;

use super::Grid;
use crate::Cuts;
use crate::bits::Bits;

/// Which lines a band is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lines {
    /// The cuts run across the board.
    Rows,
    /// The cuts run down the board.
    Columns,
}

/// The bands of one board.
pub struct Bands<B> {
    open: B,
    /// The first line, and the difference in index from one line to the next.
    line: B,
    step: usize,
    count: usize,
    length: usize,
    /// The line that each cell is in.
    stride: usize,
    lines: Lines,
    /// The first cell of each row of the first line.
    firsts: B,
}

impl<B: Bits> Grid<B> {
    /// The bands of a board with these `open` cells.
    #[inline]
    pub fn bands(&self, open: B, lines: Lines) -> Bands<B> {
        let (rows, columns) = (open.end().div_ceil(self.stride), self.columns(open.clone()).end());
        let (step, line, count, length) = match lines {
            Lines::Rows => (self.stride, self.row(0), rows, columns),
            Lines::Columns => (1, self.column(0), columns, rows),
        };
        let firsts = if lines == Lines::Rows { B::single(0) } else { line.clone() };
        Bands { open, line, step, count, length, stride: self.stride, lines, firsts }
    }
}

impl<B: Bits> Bands<B> {
    #[inline]
    fn cut(&self, cells: &B, lines: &Range<usize>) -> B {
        cells
            .lowered(lines.start * self.step)
            .and(&self.firsts.widened((lines.end - lines.start) * self.step))
    }

    #[inline]
    fn difficulty_of(&self, lines: Range<usize>) -> Option<usize> {
        let thickness = lines.len();
        let cells = self.cut(&self.open, &lines);
        if thickness > 1 {
            let last = cells.lowered((thickness - 2) * self.step);
            if !last.lowered(self.step).and(&self.line).meets(&last) {
                return None;
            }
        }
        if thickness * self.length <= 8 {
            return Some(0);
        }
        Some(match thickness.min(self.length) {
            ..=2 if thickness * self.length <= 20 => 0,
            ..=2 => (cells.len() / 2).saturating_sub(10),
            _ => ((cells.len() + thickness * self.length) / 2).saturating_sub(8),
        })
    }

    #[inline]
    fn holding(&self, cells: &B) -> Range<usize> {
        let (first, last) = (cells.first().unwrap_or(0), cells.end().saturating_sub(1));
        // Dividing small numbers is faster.
        let row = |cell: usize| match u32::try_from(cell | self.stride) {
            Ok(_) => (cell as u32 / self.stride as u32) as usize,
            Err(_) => cell / self.stride,
        };
        let top = row(first);
        match self.lines {
            Lines::Rows => top..row(last) + 1,
            Lines::Columns => {
                let mut columns = B::default();
                let mut rest = cells.lowered(top * self.stride);
                while !rest.is_empty() {
                    (columns, rest) = (columns.or(&rest), rest.lowered(self.stride));
                }
                let columns = columns.and(&B::below(self.stride));
                columns.first().unwrap_or(0)..columns.end().max(1)
            }
        }
    }
}

impl<B: Bits> Cuts<B> for Bands<B> {
    #[inline]
    fn lines(&self) -> usize {
        self.count
    }

    #[inline]
    fn difficulty(&self, lines: Range<usize>) -> Option<usize> {
        self.difficulty_of(lines)
    }

    #[inline]
    fn band(&self, cells: &B, lines: Range<usize>) -> B {
        self.cut(cells, &lines)
    }

    #[inline]
    fn changed(&self, part: &B, option: &B) -> Range<usize> {
        self.holding(&part.xor(option))
    }
}

impl<B: Bits, const N: usize> Cuts<[B; N]> for Bands<B> {
    #[inline]
    fn lines(&self) -> usize {
        self.count
    }

    #[inline]
    fn difficulty(&self, lines: Range<usize>) -> Option<usize> {
        self.difficulty_of(lines)
    }

    #[inline]
    fn band(&self, planes: &[B; N], lines: Range<usize>) -> [B; N] {
        planes.each_ref().map(|plane| self.cut(plane, &lines))
    }

    #[inline]
    fn changed(&self, part: &[B; N], option: &[B; N]) -> Range<usize> {
        let changes = part.iter().zip(option).map(|(before, after)| before.xor(after));
        self.holding(&changes.fold(B::default(), |all, cells| all.or(&cells)))
    }
}
