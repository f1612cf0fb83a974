//! The index of Connect Four.
//!
//! A *block* holds all the boards whose columns have given heights. A stone is *new* if it was not on
//! the board at the start. Reading the new stones up each column in turn gives a board's *pattern*, with
//! a 1 for each stone of the first player. A block lists its boards in rising order of pattern.

use upstar_base::budget::Charge;
use upstar_values::{Budget, Result, Verdict};

use super::{Extent, Index, WORD, binomials, choices, saturated};

/// A set of cells is a `u64` with a bit for each cell, column by column and from the bottom up.
pub(crate) struct Columns {
    rows: usize,
    /// The first player's stones at the start. `floors` has the height of each column at the start.
    start: u64,
    floors: Vec<usize>,
    /// Blocks are numbered in a mixed radix, with a digit for each column. These are the digits' place values.
    steps: Vec<usize>,
    /// For each direction of a line: the distance in bits between neighbouring cells, and the cells at
    /// which a line of four can begin.
    directions: [(usize, u64); 4],
    blocks: Vec<Block>,
    /// The first word and the number of each block that has entries, sorted by first word.
    order: Vec<(usize, usize)>,
    tiers: Vec<usize>,
    ranks: Ranks,
    _charge: Charge,
}

#[derive(Clone, Copy, Default)]
struct Block {
    first: usize,
    filled: u64,
    /// How many stones are new.
    stones: usize,
    /// The block that holds the mirror images of these boards, if symmetry is in use and that block's
    /// number is not greater than this one's.
    mirror: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    block: usize,
    pattern: u64,
    /// The first player's stones.
    board: u64,
}

/// Tables for the rank of a pattern: its place among all the patterns of its length. The players alternate,
/// so half of a pattern's bits, rounded up, are ones. A rank is the sum of a lookup of the pattern's high
/// bits and one of its low bits.
struct Ranks {
    low_bits: usize,
    /// For each length, how many patterns come before those with each high part.
    high: Vec<Vec<usize>>,
    /// How many low parts with as many ones come before each.
    low: Vec<u32>,
}

/// The next greater number with the same count of one bits, by Gosper's method.
#[inline]
fn successor(pattern: u64) -> u64 {
    let carried = pattern + (pattern & pattern.wrapping_neg());
    carried | ((pattern ^ carried) >> 2) >> (pattern.trailing_zeros() & 63)
}

impl Ranks {
    fn new(longest: usize, charge: &mut Charge) -> Result<Ranks> {
        let low_bits = longest.div_ceil(2);
        let (mut low, mut counts) = (charge.filled(1 << low_bits, 0)?, [0; 64]);
        for (part, rank) in low.iter_mut().enumerate() {
            *rank = counts[part.count_ones() as usize];
            counts[part.count_ones() as usize] += 1;
        }
        let high = (0..=longest).map(|length| {
            let ways = binomials(length.min(low_bits));
            let mut before = charge.filled((1 << length.saturating_sub(low_bits)) + 1, 0)?;
            for part in 0..before.len() - 1 {
                let ones = length.div_ceil(2).checked_sub(part.count_ones() as usize);
                let count = ones.and_then(|ones| ways.get(ones)).unwrap_or(&0);
                before[part + 1] = before[part] + *count as usize;
            }
            Ok(before)
        });
        Ok(Ranks { low_bits, high: high.collect::<Result<_>>()?, low })
    }

    fn count(&self, length: usize) -> usize {
        self.high[length].last().copied().unwrap_or(0)
    }

    #[inline]
    fn rank(&self, length: usize, pattern: u64) -> usize {
        let low = self.low[pattern as usize & (self.low.len() - 1)];
        self.high[length][(pattern >> self.low_bits) as usize] + low as usize
    }

    fn pattern(&self, length: usize, rank: usize) -> u64 {
        let high = self.high[length].partition_point(|&before| before <= rank) - 1;
        let (mut pattern, mut rest) =
            ((high as u64) << self.low_bits, rank - self.high[length][high]);
        // The low parts that have `ones` ones, all below `bit`, come just before the least one that has
        // `bit` as its highest. So the rank of that one is their number.
        let mut ones = length.div_ceil(2) - high.count_ones() as usize;
        for bit in (0..self.low_bits).rev() {
            if ones > 0 {
                let without = self.low[1 << bit | ((1 << (ones - 1)) - 1)] as usize;
                if rest >= without {
                    (pattern, rest, ones) = (pattern | 1 << bit, rest - without, ones - 1);
                }
            }
        }
        pattern
    }
}

impl Columns {
    /// The extent of the index when the columns have room for these numbers of stones.
    ///
    /// `folds` says that symmetry is in use and the start is its own mirror image, so that only one of each
    /// pair of mirror blocks is needed.
    pub(crate) fn extent(rooms: &[usize], folds: bool) -> Extent {
        let empty: usize = rooms.iter().sum();
        if empty > 2 * WORD {
            return Extent::endless();
        }
        let all = choices(rooms.iter().map(|&room| (1, room)), empty);
        let (half, middle) =
            (&rooms[..rooms.len() / 2], &rooms[rooms.len() / 2..][..rooms.len() % 2]);
        let pairs = half.iter().map(|&room| (2, room)).chain(middle.iter().map(|&room| (1, room)));
        let symmetric = if folds { choices(pairs, empty) } else { all.clone() };
        let tiers = (0..=empty).rev().map(|stones| {
            let blocks = (u128::from(all[stones]) + u128::from(symmetric[stones])) / 2;
            let entries = u128::from(binomials(stones)[stones / 2]).next_multiple_of(WORD as u128);
            saturated(blocks.saturating_mul(entries))
        });
        let blocks = all.iter().copied().map(u128::from).sum::<u128>();
        let ranks = (24 << empty.div_ceil(2)) + 16 * empty as u128;
        let bytes = blocks * size_of::<(Block, usize, usize)>() as u128 + ranks;
        Extent::new(tiers.collect(), saturated(bytes)).or_endless()
    }

    /// The index for a board of at most 64 cells. At the start, `start` has the first player's stones,
    /// and `filled` those of both players.
    pub(crate) fn new(
        (rows, columns): (usize, usize),
        [start, filled]: [u64; 2],
        symmetry: bool,
        budget: &Budget,
    ) -> Result<Columns> {
        let mut charge = budget.memory().open();
        let height =
            |column: usize| (filled >> (column * rows) & below(rows)).count_ones() as usize;
        let floors = Vec::from_iter((0..columns).map(height));
        let mut steps = vec![1usize];
        floors
            .iter()
            .for_each(|floor| steps.push(steps[steps.len() - 1].saturating_mul(rows - floor + 1)));
        let directions = [(0, 1), (1, 0), (1, 1), (1, -1)].map(|(across, up): (usize, isize)| {
            let fits = |cell: &usize| {
                cell / rows + 3 * across < columns
                    && (cell % rows).checked_add_signed(3 * up).is_some_and(|row| row < rows)
            };
            let cells = (0..rows * columns).filter(fits).fold(0, |set, cell| set | 1 << cell);
            (if cells == 0 { 0 } else { (across * rows).wrapping_add_signed(up) }, cells)
        });
        let empty = rows * columns - filled.count_ones() as usize;
        let mut index = Columns {
            rows,
            start,
            directions,
            blocks: charge.filled(steps[columns], Block::default())?,
            order: charge.filled(steps[columns], (0, 0))?,
            tiers: vec![0; empty + 1],
            ranks: Ranks::new(empty, &mut charge)?,
            floors,
            steps,
            _charge: charge,
        };
        for number in 0..index.blocks.len() {
            budget.poll_at(number)?;
            let cells = (0..columns).fold(0, |cells, column| {
                let new = number % index.steps[column + 1] / index.steps[column];
                cells | below(index.floors[column] + new) << (column * rows)
            });
            let image = index.mirrored(cells);
            let mirror = (symmetry && image & filled == filled).then(|| index.block_of(image));
            let (mirror, stones) =
                (mirror.filter(|&other| other <= number), (cells ^ filled).count_ones());
            index.blocks[number] =
                Block { first: 0, filled: cells, stones: stones as usize, mirror };
            index.order[number] = (empty - stones as usize, number);
        }
        // From a symmetric start, the later of two mirror blocks is never used.
        let folds = [start, filled].iter().all(|&cells| index.mirrored(cells) == cells);
        let blocks = &mut index.blocks;
        index.order.retain(|&(_, number)| {
            !folds || blocks[number].mirror.is_none_or(|other| other == number)
        });
        index.order.sort_unstable();
        let mut end = 0;
        for (place, number) in &mut index.order {
            let (tier, block) = (std::mem::replace(place, end), &mut blocks[*number]);
            block.first = end * WORD;
            end += index.ranks.count(block.stones).div_ceil(WORD);
            index.tiers[tier] = end;
        }
        Ok(index)
    }

    fn block_of(&self, filled: u64) -> usize {
        let new = |column| self.height(filled, column) - self.floors[column];
        (0..self.floors.len()).map(|column| new(column) * self.steps[column]).sum()
    }

    #[inline]
    fn height(&self, filled: u64, column: usize) -> usize {
        ((filled >> (column * self.rows)).trailing_ones() as usize).min(self.rows)
    }

    #[inline]
    fn mirrored(&self, mut board: u64) -> u64 {
        self.floors.iter().fold(0, |image, _| {
            let column = board & below(self.rows);
            board >>= self.rows;
            image << self.rows | column
        })
    }

    /// For each column, its first new cell and how many are new.
    #[inline]
    fn runs(&self, block: usize) -> impl Iterator<Item = (usize, usize)> {
        let filled = self.blocks[block].filled;
        self.floors.iter().enumerate().map(move |(column, floor)| {
            (column * self.rows + floor, self.height(filled, column) - floor)
        })
    }

    #[inline]
    fn state(&self, block: usize, board: u64) -> State {
        let (pattern, _) = self.runs(block).fold((0, 0), |(pattern, length), (cell, new)| {
            (pattern | (board >> (cell & 63) & below(new)) << length, length + new)
        });
        State { block, pattern, board }
    }

    #[inline]
    fn place(&self, state: State) -> usize {
        let block = &self.blocks[state.block];
        block.first + self.ranks.rank(block.stones, state.pattern)
    }

    #[inline]
    fn entry(&self, state: State) -> usize {
        let Some(mirror) = self.blocks[state.block].mirror else { return self.place(state) };
        let image = self.state(mirror, self.mirrored(state.board));
        match image.board & self.blocks[0].filled == self.start {
            true if mirror < state.block || image.pattern < state.pattern => self.place(image),
            _ => self.place(state),
        }
    }

    /// The entry of the board on which `mine` has the mover's stones, and `filled` those of both players.
    /// There is one if the players have added stones to the start in turn.
    pub(crate) fn entry_of(&self, [mine, filled]: [u64; 2]) -> Option<usize> {
        let old = self.blocks[0].filled;
        let block = (filled & old == old).then(|| self.block_of(filled))?;
        let stones = self.blocks[block].stones;
        let board = if stones.is_multiple_of(2) { mine } else { filled ^ mine };
        let fits = self.blocks[block].filled == filled
            && board & old == self.start
            && (board & !old).count_ones() as usize == stones.div_ceil(2);
        fits.then(|| self.entry(self.state(block, board)))
    }
}

#[inline]
fn below(count: usize) -> u64 {
    (1 << count) - 1
}

impl Index for Columns {
    type State = State;

    fn tiers(&self) -> &[usize] {
        &self.tiers
    }

    #[inline]
    fn states(&self, word: usize, mut set: u64, mut visit: impl FnMut(usize, State)) {
        let (first, block) =
            self.order[self.order.partition_point(|&(first, _)| first <= word) - 1];
        let (mut runs, mut count) = ([(0, 0, 0); WORD], 0);
        self.runs(block).filter(|run| run.1 > 0).fold(0, |length, (cell, new)| {
            runs[count] = (length as u8, cell as u8, below(new));
            count += 1;
            length + new
        });
        let mut place = set.trailing_zeros() as usize;
        let mut pattern =
            self.ranks.pattern(self.blocks[block].stones, (word - first) * WORD + place);
        set >>= place;
        while set != 0 {
            if set & 1 == 1 {
                let board = (runs[..count].iter()).fold(self.start, |board, (from, to, mask)| {
                    board | (pattern >> from & mask) << to
                });
                visit(place, State { block, pattern, board });
            }
            (place, set, pattern) = (place + 1, set >> 1, successor(pattern));
        }
    }

    #[inline]
    fn ending(&self, state: State) -> Option<Verdict> {
        let Block { filled, stones, .. } = self.blocks[state.block];
        let last = if stones % 2 == 1 { state.board } else { filled ^ state.board };
        let lines = self.directions.iter().fold(0, |lines, (step, cells)| {
            let pairs = last & last >> step;
            lines | pairs & pairs >> (2 * step) & cells
        });
        match lines {
            0 => (stones + 1 == self.tiers.len()).then_some(Verdict::Draw),
            _ => Some(Verdict::Loss),
        }
    }

    #[inline]
    fn exits(&self, state: State, mut visit: impl FnMut(usize)) {
        let (stone, mut length) = (u64::from(self.blocks[state.block].stones.is_multiple_of(2)), 0);
        for (column, (cell, new)) in self.runs(state.block).enumerate() {
            length += new;
            if self.floors[column] + new < self.rows {
                let lower = state.pattern & below(length);
                visit(self.entry(State {
                    block: state.block + self.steps[column],
                    pattern: (state.pattern ^ lower) << 1 | stone << length | lower,
                    board: state.board | stone << (cell + new),
                }));
            }
        }
    }
}
