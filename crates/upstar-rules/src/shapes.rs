//! The Young diagrams within one, numbered in the order of a dictionary, with the moves of Chomp among them.
//!
//! The bites in a row are that of its last square, and the bites in the same row of the shape which that
//! leaves. So a shape hands on the set of their nimbers, and each row costs one step and not one for each square.

use std::ops::Range;

use smallvec::SmallVec;
use upstar_base::budget::Charge;
use upstar_values::Result;

use crate::{Numbering, Tally};

/// The lengths of the rows: at least one, none zero, and none longer than the one before.
pub(crate) type Rows = SmallVec<[u32; 12]>;

/// The most memory for the sets that are handed on. Those of the first rows are the most numerous.
const MOST_BYTES: usize = 256 << 20;

/// The lengths of the columns.
pub(crate) fn transposed(rows: &Rows) -> Rows {
    (0..rows[0]).map(|column| rows.partition_point(|&length| length > column) as u32).collect()
}

pub(crate) struct Shapes {
    /// Whether rows and columns are exchanged, so that there are few rows.
    is_transposed: bool,
    /// For a row and a length, the number of ways to fill that row with less and the later rows at all.
    before: Vec<Vec<usize>>,
    /// The words in a set of nimbers.
    words: usize,
    /// For each of the last few rows and each filling of the rows after it: the nimbers of its bites,
    /// in the latest shape with that filling.
    bites: Option<(Vec<Vec<u64>>, Charge)>,
}

impl Shapes {
    /// Gives nothing if they are too many to count.
    pub(crate) fn within(bar: &Rows) -> Option<Shapes> {
        let is_transposed = bar.len() > bar[0] as usize;
        let bar = if is_transposed { transposed(bar) } else { bar.clone() };
        let mut before: Vec<Vec<usize>> = Vec::new();
        for (row, &length) in bar.iter().enumerate().rev() {
            let mut counts = vec![0usize];
            for shorter in 0..=length as usize {
                let below =
                    before.last().map_or(1, |below| below[(shorter + 1).min(below.len() - 1)]);
                let ways = if row == 0 && shorter == 0 { 0 } else { below };
                counts.push(counts[shorter].checked_add(ways)?);
            }
            before.push(counts);
        }
        before.reverse();
        let words = bar.iter().sum::<u32>() as usize / 64 + 1;
        Some(Shapes { is_transposed, before, words, bites: None })
    }

    /// Empty sets for as many of the last rows as there is room for.
    fn empty_bites(&self, tally: &Tally) -> Result<(Vec<Vec<u64>>, Charge)> {
        let memory = tally.budget().memory();
        let room = MOST_BYTES.min(memory.limit().saturating_sub(memory.used()) / 4);
        let (mut bites, mut charge) = (Vec::new(), memory.open());
        let fillings = self.before[1..].iter().rev().map(|counts| counts[counts.len() - 1]);
        for words in
            std::iter::once(1).chain(fillings).map(|count| count.saturating_mul(self.words))
        {
            if words > room.saturating_sub(charge.bytes()) / 8 {
                break;
            }
            bites.insert(0, charge.filled(words, 0)?);
        }
        Ok((bites, charge))
    }

    /// Adds to `seen` the nimbers of the bites in the last rows of the shape with this `rank`, and hands them on.
    /// `WORDS` is the size of a set, if that is small.
    #[inline]
    fn hand_on<const WORDS: usize>(
        &self,
        (rows, rank): (&[usize], usize),
        bites: &mut [Vec<u64>],
        nimbers: &[u16],
        seen: &mut [u64],
    ) {
        let words = if WORDS > 0 { WORDS } else { self.words };
        // The rank of the later rows among their fillings, now and after the row's last square is bitten.
        let (mut later, mut bitten, mut below, seen) = (0, 0, 0, &mut seen[..words]);
        let last_rows = rows.iter().zip(&self.before).enumerate().rev();
        for ((row, (&length, counts)), sets) in last_rows.zip(bites.iter_mut().rev()) {
            // The poisoned square is not bitten.
            let shortest = usize::from(row == 0);
            if length <= shortest {
                continue;
            }
            bitten = if length > std::mem::replace(&mut below, length) { later } else { bitten };
            let (own, shorter) = (counts[length], counts[length - 1]);
            let nimber = usize::from(nimbers[rank - (own - shorter) - (later - bitten)]);
            let kept = if length > shortest + 1 { u64::MAX } else { 0 };
            for (word, seen) in seen.iter_mut().enumerate() {
                let new = u64::from(word == nimber / 64) << (nimber % 64);
                sets[later * words + word] = sets[bitten * words + word] & kept | new;
                *seen |= sets[later * words + word];
            }
            (later, bitten) = (later + own, bitten + shorter);
        }
    }

    /// Adds to `seen` the nimbers of the bites in the `first` rows, one at a time. `ranks` is room for a row's bites.
    fn look_up(
        &self,
        (rows, rank): (&[usize], usize),
        first: usize,
        ranks: &mut [usize],
        nimbers: &[u16],
        seen: &mut [u64],
    ) {
        let mut below = 0;
        for (row, (&length, counts)) in rows.iter().zip(&self.before).enumerate().rev() {
            ranks[below..length].fill(rank);
            let (skip, own) = (usize::from(row == 0), counts[length]);
            let bites = &mut ranks[skip..length];
            bites.iter_mut().zip(&counts[skip..]).for_each(|(bite, count)| *bite -= own - count);
            for &bite in bites.iter().filter(|_| row < first) {
                seen[usize::from(nimbers[bite]) / 64] |= 1 << (nimbers[bite] % 64);
            }
            below = length;
        }
    }
}

impl Numbering<Rows> for Shapes {
    fn rank(&self, rows: &Rows) -> Option<usize> {
        let term = |(row, &length): (usize, &u32)| {
            let counts =
                self.before.get(row).filter(|counts| (length as usize) < counts.len() - 1)?;
            Some(counts[length as usize])
        };
        let fits = rows[0] as usize <= self.before.len();
        match self.is_transposed {
            true => fits.then(|| transposed(rows))?.iter().enumerate().map(term).sum(),
            false => rows.iter().enumerate().map(term).sum(),
        }
    }

    fn sweep(&mut self, ranks: Range<usize>, tally: &mut Tally) -> Result<()> {
        let mut rest = ranks.start;
        let unrank = |counts: &Vec<usize>| {
            let length = counts.partition_point(|&count| count <= rest) - 1;
            rest -= counts[length];
            length
        };
        let mut rows: Vec<usize> = self.before.iter().map(unrank).collect();
        let mut bites = self.bites.take().map_or_else(|| self.empty_bites(tally), Ok)?;
        let (mut seen, mut scratch) = (vec![0; self.words], vec![0; self.before[0].len()]);
        let first = rows.len() - bites.0.len();
        let hand_on =
            [Self::hand_on::<1>, Self::hand_on::<2>, Self::hand_on::<3>, Self::hand_on::<4>];
        let hand_on = hand_on.get(self.words - 1).copied().unwrap_or(Self::hand_on::<0>);
        let swept = ranks.into_iter().try_for_each(|rank| {
            hand_on(self, (&rows, rank), &mut bites.0, tally.nimbers(), &mut seen);
            if first > 0 {
                self.look_up((&rows, rank), first, &mut scratch, tally.nimbers(), &mut seen);
            }
            let full = seen.iter().take_while(|&&word| word == u64::MAX).count();
            let mex = 64 * full + seen[full].trailing_ones() as usize;
            seen.iter_mut().for_each(|word| *word = 0);
            let can_grow = |row: usize| {
                rows[row] + 2 < self.before[row].len() && (row == 0 || rows[row] < rows[row - 1])
            };
            if let Some(row) = (0..rows.len()).rfind(|&row| can_grow(row)) {
                rows[row] += 1;
                rows[row + 1..].fill(0);
            }
            tally.record(mex, rows.len() * self.words + first * rows[0])
        });
        self.bites = Some(bites);
        swept
    }
}
