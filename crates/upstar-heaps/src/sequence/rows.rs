//! For each value, a *row* of bits that says which of the recent heaps have it; and the loads that are made from each row.

use std::ops::Range;

use upstar_base::budget::Charge;
use upstar_values::Result;

use super::kernels::{Kernel, Loads, Run, WORDS};

/// The heaps of a block, which one load covers.
pub(super) const BLOCK: usize = 64 * WORDS;

/// A load, as the value that it finds and its distance back from the first heap of the block.
pub(super) type Load = (u16, usize);

pub(super) struct Rows {
    /// The rows, end to end. They slide back when they are full.
    words: Vec<u64>,
    /// The row of each value, if it has one.
    places: Vec<Option<u32>>,
    loads: Vec<Loads>,
    /// Whether each row has ever had a bit set.
    is_used: Vec<bool>,
    /// The words of a row, how many words back a load may start, and the word of the block's first heap.
    length: usize,
    reach: usize,
    now: usize,
}

/// One thread's memory.
#[derive(Clone)]
pub(super) struct Scratch {
    shifted: Vec<u8>,
    /// For each value, the heaps of the block that some load has found it in.
    pub(super) found: Vec<Run>,
}

impl Rows {
    /// Empty rows for some `values` below the `ceiling`, from which no load starts more than `farthest` heaps back.
    pub(super) fn new(
        values: &[u16],
        ceiling: usize,
        farthest: usize,
        charge: &mut Charge,
    ) -> Result<Rows> {
        let (reach, mut places) = (farthest.div_ceil(64), vec![None; ceiling]);
        values.iter().zip(0..).for_each(|(&value, row)| places[usize::from(value)] = Some(row));
        let length = 2 * reach + 32 * WORDS;
        let words = charge.filled(values.len() * length, 0)?;
        Ok(Rows {
            words,
            places,
            loads: Vec::new(),
            is_used: vec![false; values.len()],
            length,
            reach,
            now: reach,
        })
    }

    /// How many heaps before the block the rows hold.
    pub(super) fn history(&self) -> usize {
        64 * self.reach
    }

    /// Sets the bit of the heap at `place`, counted from the first that is held. Gives whether `value` has a row.
    #[inline]
    pub(super) fn insert(&mut self, place: usize, value: u16) -> bool {
        let Some(&Some(row)) = self.places.get(usize::from(value)) else { return false };
        self.words[row as usize * self.length + self.now - self.reach + place / 64] |=
            1 << (place % 64);
        self.is_used[row as usize] = true;
        true
    }

    /// Goes on to the next block.
    pub(super) fn advance(&mut self) {
        self.now += WORDS;
        if self.now + WORDS + 2 > self.length {
            for row in self.words.chunks_mut(self.length) {
                row.copy_within(self.now - self.reach..self.now, 0);
                row[self.reach..].fill(0);
            }
            self.now = self.reach;
        }
    }

    /// Sets the loads of the next row.
    ///
    /// A load can start only at a whole byte. So the stretches of the row that are needed are first copied, each shifted by
    /// the odd bits of its loads. The copies are small enough to stay in the nearest cache.
    pub(super) fn plan(&mut self, mut loads: Vec<Load>, charge: &mut Charge) -> Result<()> {
        let start = |load: &Load| self.history() - load.1;
        loads.sort_unstable_by_key(|load| (start(load) % 8, start(load)));
        let (mut copies, mut placed) = (Vec::<(Range<usize>, u32)>::new(), Vec::new());
        let mut before = 0;
        for load in &loads {
            let (words, shift) =
                (start(load) / 64..start(load) / 64 + WORDS + 1, start(load) as u32 % 8);
            match copies.last_mut() {
                Some((last, own)) if *own == shift && last.end >= words.start => {
                    last.end = words.end
                }
                last => {
                    before += last.map_or(0, |last| last.0.len());
                    copies.push((words, shift));
                }
            }
            let first = copies.last().map_or(0, |copy| copy.0.start);
            placed.push((load.0, (8 * before + start(load) / 8 - 8 * first) as u32));
        }
        placed.sort_unstable();
        let groups =
            placed.chunk_by(|a, b| a.0 == b.0).map(|group| (group[0].0, group.len() as u32));
        let (groups, offsets) =
            (Vec::from_iter(groups), Vec::from_iter(placed.iter().map(|it| it.1)));
        charge.grow(
            size_of_val(&copies[..]) + size_of_val(&groups[..]) + size_of_val(&offsets[..]),
        )?;
        self.loads.push(Loads { copies, groups, offsets });
        Ok(())
    }

    /// How many loads a block takes.
    pub(super) fn count(&self) -> usize {
        self.loads.iter().map(|loads| loads.offsets.len()).sum()
    }

    /// The memory for a thread, where the loads find so many `values`.
    pub(super) fn scratch(&self, values: usize, charge: &mut Charge) -> Result<Scratch> {
        let words = |loads: &Loads| loads.copies.iter().map(|copy| copy.0.len()).sum::<usize>();
        let shifted = charge.filled(8 * self.loads.iter().map(words).max().unwrap_or(0), 0)?;
        Ok(Scratch { shifted, found: charge.filled(values, [0; WORDS])? })
    }

    /// Makes the loads of every `step`th row from the `first`.
    pub(super) fn load(
        &self,
        (first, step): (usize, usize),
        kernel: Kernel,
        scratch: &mut Scratch,
    ) {
        scratch.found.fill([0; WORDS]);
        let rows = self.words.chunks(self.length).zip(&self.loads).zip(&self.is_used);
        for ((row, loads), _) in rows.filter(|row| *row.1).skip(first).step_by(step) {
            kernel.unite(
                &row[self.now - self.reach..],
                loads,
                &mut scratch.shifted,
                &mut scratch.found,
            );
        }
    }
}
