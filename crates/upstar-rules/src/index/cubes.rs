//! The index of Quixo.
//!
//! A tier holds the boards with a given number of marked cubes, and a *block* those on which the same
//! cells are marked. A board's place in its block is a binary number with a bit for each marked cell,
//! which is set if the cube there is the mover's.

use upstar_base::budget::Charge;
use upstar_values::{Budget, Player, Result, Verdict};

use super::{Extent, Index, WORD, choices, saturated};
use crate::bits::Bits;

/// A set of cells is a number of `BYTES` bytes, row by row.
pub(crate) struct Cubes<const BYTES: usize> {
    side: usize,
    symmetry: bool,
    border: u32,
    lines: Vec<u32>,
    /// The slides that start from each cell, and those that end on it.
    slides: [[Vec<Slide>; 32]; 2],
    /// For each symmetry, each byte of a set of cells and each value of that byte, the image of those cells.
    images: Box<[[[u32; 256]; BYTES]; 8]>,
    /// Indexed by one byte of the marked cells and the same byte of the mover's cells. It gives the mover's
    /// bits with the unmarked cells squeezed out. `counts` gives the number of marked cells in a byte.
    packed: Box<[[u8; 256]; 256]>,
    counts: [u8; 256],
    /// Indexed by a set of marked cells. The low byte has a bit for each symmetry that takes the set to its
    /// least image, and the higher bits hold the first word of that image's block.
    blocks: Vec<u64>,
    /// Each block's first word and marked cells, in order.
    order: Vec<(usize, u32)>,
    tiers: Vec<usize>,
    _charge: Charge,
}

/// A move. It takes out the cube at `from`, moves the cells of `shifted` one step by rotating their
/// bits left by `turn`, and puts the cube back at `to`.
#[derive(Clone, Copy)]
struct Slide {
    from: u32,
    to: u32,
    shifted: u32,
    turn: u32,
}

impl Slide {
    /// Where `cells` are after the slide, leaving out the cube that was taken out and put back.
    #[inline]
    fn apply(self, cells: u32) -> u32 {
        cells & !(self.shifted | self.from) | (cells & self.shifted).rotate_left(self.turn)
    }

    fn reversed(self) -> Slide {
        let shifted = self.shifted.rotate_left(self.turn);
        Slide { from: self.to, to: self.from, shifted, turn: 32 - self.turn }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    marked: u32,
    mine: u32,
    /// When symmetry is in use, the players are interchangeable, and the mover does not affect the entry.
    mover: Player,
}

/// How many words a block takes for each mover, if it has this many marked cells.
#[inline]
fn words(marked: u32) -> usize {
    (1usize << marked).div_ceil(WORD)
}

/// Where one of the eight symmetries takes a cell.
fn image(side: usize, symmetry: usize, cell: usize) -> usize {
    let flip = |at, bit| if symmetry & bit == 0 { at } else { side - 1 - at };
    let (row, column) = (flip(cell / side, 1), flip(cell % side, 2));
    if symmetry & 4 == 0 { row * side + column } else { column * side + row }
}

/// The cells of `marked` that the bits of `pattern` stand for.
#[inline]
fn spread(pattern: usize, marked: u32) -> u32 {
    let cells = u64::from(marked).members().enumerate();
    cells.fold(0, |set, (bit, cell)| set | (pattern as u32 >> bit & 1) << cell)
}

impl<const BYTES: usize> Cubes<BYTES> {
    /// The extent of the index from a start with `marked` cells marked.
    pub(crate) fn extent(side: usize, marked: usize, symmetry: bool) -> Extent {
        let (cells, (symmetries, movers)) = (side * side, if symmetry { (8, 1) } else { (1, 2) });
        if cells >= WORD {
            return Extent::endless();
        }
        // By Burnside's lemma, the number of blocks is the mean number of sets that each symmetry fixes.
        // A set is fixed if it is a union of the symmetry's cycles.
        let fixed = Vec::from_iter((0..symmetries).map(|symmetry| {
            let cycles = (0..cells).filter_map(|first| {
                let next =
                    |&cell: &usize| Some(image(side, symmetry, cell)).filter(|&it| it != first);
                let mut cycle = std::iter::successors(Some(first), next);
                let length = cycle.clone().count();
                cycle.all(|cell| cell >= first).then_some((length, 1))
            });
            choices(cycles, cells)
        }));
        let blocks = |count: usize| {
            fixed.iter().map(|sets| u128::from(sets[count])).sum::<u128>() / symmetries as u128
        };
        let entries = |count: usize| blocks(count) * movers * (words(count as u32) * WORD) as u128;
        let tiers = (marked..=cells).rev().map(entries).map(saturated).collect();
        let bytes = 48 * (marked..=cells).map(blocks).sum::<u128>() + (8 << cells);
        Extent { can_stay: true, ..Extent::new(tiers, saturated(bytes)) }.or_endless()
    }

    pub(crate) fn new(side: usize, marked: usize, symmetry: bool, budget: &Budget) -> Result<Self> {
        let (cells, last, mut charge) = (side * side, side - 1, budget.memory().open());
        let set = |test: &dyn Fn(usize, usize) -> bool| {
            (0..cells)
                .filter(|cell| test(cell / side, cell % side))
                .fold(0u32, |set, cell| set | 1 << cell)
        };
        let mut lines =
            vec![set(&|row, column| row == column), set(&|row, column| row + column == last)];
        lines.extend(
            (0..side).flat_map(|n| [set(&|row, _| row == n), set(&|_, column| column == n)]),
        );
        let border = set(&|row, column| row % last == 0 || column % last == 0);
        let mut slides: [[Vec<Slide>; 32]; 2] = Default::default();
        for from in u64::from(border).members() {
            let (row, column) = (from / side, from % side);
            let ends = [
                (row * side, 1),
                (row * side + last, 1),
                (column, side),
                (last * side + column, side),
            ];
            for (to, step) in ends.into_iter().filter(|end| end.0 != from) {
                let line = (from.min(to)..=from.max(to))
                    .step_by(step)
                    .fold(0, |set, cell| set | 1 << cell);
                let turn = if to < from { step } else { 32 - step } as u32;
                let slide = Slide { from: 1 << from, to: 1 << to, shifted: line ^ 1 << from, turn };
                slides[0][from].push(slide);
                slides[1][to].push(slide.reversed());
            }
        }
        let (mut images, mut packed) =
            (Box::new([[[0; 256]; BYTES]; 8]), Box::new([[0; 256]; 256]));
        for byte in 0..256 {
            for (symmetry, at) in
                (0..8).flat_map(|symmetry| (0..BYTES).map(move |at| (symmetry, at)))
            {
                let members = ((byte as u64) << (8 * at)).members().filter(|&cell| cell < cells);
                images[symmetry][at][byte] =
                    members.fold(0, |set, cell| set | 1 << image(side, symmetry, cell));
            }
            for pattern in 0..1 << byte.count_ones() {
                packed[byte][spread(pattern, byte as u32) as usize] = pattern as u8;
            }
        }
        let mut index = Cubes {
            side,
            symmetry,
            border,
            lines,
            slides,
            images,
            packed,
            counts: std::array::from_fn(|byte| byte.count_ones() as u8),
            blocks: charge.filled(1 << cells, 0)?,
            order: Vec::new(),
            tiers: vec![0; cells + 1 - marked],
            _charge: budget.memory().open(),
        };
        index.lay_out(marked, &mut charge, budget)?;
        Ok(Cubes { _charge: charge, ..index })
    }

    /// Gives each tier its blocks. Of symmetric sets of marked cells, only the least has one.
    fn lay_out(&mut self, fewest: usize, charge: &mut Charge, budget: &Budget) -> Result<()> {
        let (cells, movers) = (self.side * self.side, if self.symmetry { 1 } else { 2 });
        let sets = (0..1u32 << cells).filter(|marked| marked.count_ones() as usize >= fewest);
        for (step, marked) in sets.enumerate() {
            budget.poll_at(step)?;
            let images = (0..if self.symmetry { 8 } else { 1 }).map(|s| self.image(s, marked));
            let least = images.clone().fold(marked, u32::min);
            let ways = images
                .enumerate()
                .fold(0, |ways, (s, image)| ways | u64::from(image == least) << s);
            self.blocks[marked as usize] = ways;
            if least == marked {
                charge.push(&mut self.order, (cells - marked.count_ones() as usize, marked))?;
            }
        }
        self.order.sort_unstable();
        let mut end = 0;
        for at in 0..self.order.len() {
            budget.poll_at(at)?;
            let (tier, marked) = self.order[at];
            for symmetry in 0..if self.symmetry { 8 } else { 1 } {
                let image = self.image(symmetry, marked);
                self.blocks[image as usize] |= (end as u64) << 8;
            }
            self.order[at].0 = end;
            end += movers * words(marked.count_ones());
            self.tiers[tier] = end;
        }
        Ok(())
    }

    pub(crate) fn side(&self) -> usize {
        self.side
    }

    #[inline]
    fn image(&self, symmetry: usize, cells: u32) -> u32 {
        let bytes = self.images[symmetry & 7].iter().zip(cells.to_le_bytes());
        bytes.fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }

    /// Whether boards on which these cells are marked have entries.
    pub(crate) fn has(&self, marked: u32) -> bool {
        self.side * self.side - (marked.count_ones() as usize) < self.tiers.len()
    }

    /// The entry of the board on which `mine` has the mover's cubes, and `marked` those of both players.
    #[inline]
    pub(crate) fn entry(&self, mine: u32, marked: u32, mover: Player) -> usize {
        let block = self.blocks[marked as usize];
        let (first, ways) = (block.trailing_zeros() as usize, block & 0xFF);
        let others = (ways & (ways - 1)).members().map(|symmetry| self.image(symmetry, mine));
        let (mine, marked) =
            (others.fold(self.image(first, mine), u32::min), self.image(first, marked));
        let (mut pattern, mut length) = (0, 0);
        for (mine, marked) in mine.to_le_bytes().into_iter().zip(marked.to_le_bytes()).take(BYTES) {
            pattern |= usize::from(self.packed[usize::from(marked)][usize::from(mine)]) << length;
            length += u32::from(self.counts[usize::from(marked)]);
        }
        let half = if self.symmetry { 0 } else { mover as usize * words(length) };
        ((block >> 8) as usize + half) * WORD + pattern
    }

    #[inline]
    fn has_line(&self, cubes: u32) -> bool {
        self.lines.iter().fold(false, |found, line| found | (cubes & line == *line))
    }

    /// Whether `test` holds for the entry after some move that takes a cube from `cells`.
    #[inline]
    fn any_move(&self, state: State, cells: u32, mut test: impl FnMut(usize) -> bool) -> bool {
        let theirs = state.marked ^ state.mine;
        u64::from(cells & self.border).members().any(|cell| {
            self.slides[0][cell & 31].iter().any(|slide| {
                test(self.entry(
                    slide.apply(theirs),
                    slide.apply(state.marked) | slide.to,
                    !state.mover,
                ))
            })
        })
    }
}

impl<const BYTES: usize> Index for Cubes<BYTES> {
    type State = State;

    fn can_stay(&self) -> bool {
        true
    }

    fn tiers(&self) -> &[usize] {
        &self.tiers
    }

    #[inline]
    fn states(&self, word: usize, set: u64, mut visit: impl FnMut(usize, State)) {
        let (first, marked) =
            self.order[self.order.partition_point(|&(first, _)| first <= word) - 1];
        let half = words(marked.count_ones());
        let (mover, high) =
            (Player::BOTH[(word - first) / half], spread((word - first) % half * WORD, marked));
        // A place in a word has six bits. These tables give the cells that its low three bits stand for,
        // and those that its next three do.
        let [lows, middles]: [[u32; 8]; 2] = [0o07, 0o70].map(|bits| {
            let (cells, mut subset) = (spread(bits, marked), u32::MAX);
            std::array::from_fn(|_| {
                subset = (subset | !cells).wrapping_add(1) & cells;
                subset
            })
        });
        for place in set.members() {
            visit(
                place,
                State { marked, mine: high | middles[place / 8 % 8] | lows[place % 8], mover },
            );
        }
    }

    #[inline]
    fn ending(&self, state: State) -> Option<Verdict> {
        match self.has_line(state.mine) {
            true => Some(Verdict::Win),
            false => self.has_line(state.marked ^ state.mine).then_some(Verdict::Loss),
        }
    }

    #[inline]
    fn exits(&self, state: State, mut visit: impl FnMut(usize)) {
        self.any_move(state, !state.marked, |entry| {
            visit(entry);
            false
        });
    }

    #[inline]
    fn stays(&self, state: State, test: impl FnMut(usize) -> bool) -> bool {
        self.any_move(state, state.mine, test)
    }

    #[inline]
    fn unmoves(&self, state: State, _: impl Fn(usize) -> bool, mut visit: impl FnMut(usize)) {
        let theirs = state.marked ^ state.mine;
        for slide in
            u64::from(theirs & self.border).members().flat_map(|cell| &self.slides[1][cell & 31])
        {
            let (mine, marked) =
                (slide.apply(theirs) | slide.to, slide.apply(state.marked) | slide.to);
            if !self.has_line(mine) && !self.has_line(marked ^ mine) {
                visit(self.entry(mine, marked, !state.mover));
            }
        }
    }
}
