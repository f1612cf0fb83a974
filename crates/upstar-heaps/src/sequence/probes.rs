//! The *probes*: the heaps for which every split that has one as a part is always evaluated. They are
//! the rare heaps, the first heap with each value, and the heaps that searches keep finding as parts.
//!
//! The sparse space method sorts heaps into *common* and *rare*, by the parity of the bits of their value
//! under a mask. The nim-sum of two common heaps then has a known parity, so a split whose value has the
//! other parity must have a rare part. The results are right with any mask and any choice of the other
//! probes, which affect only the speed.

use upstar_base::budget::Charge;
use upstar_values::{Budget, Result};

use super::values::Values;

/// A sparse space is used only if fewer than one heap in this many is rare.
const GAIN: usize = 40;

/// A heap that is not rare can become a probe only if it is below this.
const CANDIDATES: usize = 1 << 20;

/// A heap and its value, in one word, so that the list stays in the nearest cache.
#[derive(Clone, Copy)]
pub(super) struct Probe(u64);

impl Probe {
    #[inline]
    pub(super) fn heap(self) -> usize {
        (self.0 >> 16) as usize
    }

    #[inline]
    pub(super) fn value(self) -> u16 {
        self.0 as u16
    }
}

/// Which heaps are rare. By default none is, and nothing is ruled out.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Space {
    mask: u16,
    /// 1 if common odd heaps and common even heaps have opposite parities under the mask, and otherwise 0.
    flip: usize,
    /// The parity of a common even heap.
    common: usize,
}

impl Space {
    /// Chooses the space with the fewest rare heaps. Only spaces in which a split into two common parts cannot
    /// give the value of a common heap are considered, since those let the last, failing search be skipped.
    ///
    /// `takes` are the numbers of counters that a splitting move may take.
    fn choose(values: &Values, takes: &[usize], budget: &Budget) -> Result<Space> {
        let ceiling = values.ceiling();
        let mut counts = [vec![0i64; ceiling], vec![0; ceiling]];
        for (heap, value) in values.halves().enumerate().skip(1) {
            budget.poll_at(heap)?;
            counts[heap % 2][usize::from(value)] += 1;
        }
        counts.iter_mut().for_each(|counts| hadamard(counts));
        let shared = takes.first().map(|taken| taken % 2);
        let shared = shared.filter(|&parity| takes.iter().all(|taken| taken % 2 == parity));
        let kinds = [(0, 1)].into_iter().chain(shared.map(|parity| (1, 1 - parity)));
        let spaces = kinds.flat_map(|(flip, common)| {
            (1..ceiling as u16).map(move |mask| Space { mask, flip, common })
        });
        let rare = |space: &Space| {
            let [even, odd] = counts.each_ref().map(|counts| counts[usize::from(space.mask)]);
            let sign = |bit: usize| 1 - 2 * bit as i64;
            let lead = sign(space.common) * (even + sign(space.flip) * odd);
            (values.len() as i64 - 1 - lead) as usize / 2
        };
        let best = spaces.min_by_key(rare).filter(|space| rare(space) * GAIN < values.len());
        Ok(best.unwrap_or_default())
    }

    #[inline]
    fn parity(self, value: u16, counters: usize) -> usize {
        ((value & self.mask).count_ones() as usize ^ (self.flip & counters)) & 1
    }

    #[inline]
    pub(super) fn is_rare(self, value: u16, heap: usize) -> bool {
        self.parity(value, heap) != self.common
    }

    /// Whether a split of `left` counters needs a rare part to have this value.
    #[inline]
    pub(super) fn rules_out(self, value: u16, left: usize) -> bool {
        self.parity(value, left) == 1
    }
}

/// The Walsh-Hadamard transform. Given the number of heaps with each value, it gives for each mask the number
/// of heaps with even parity under that mask, less the number with odd parity.
fn hadamard(counts: &mut [i64]) {
    for half in (0..counts.len().ilog2()).map(|bit| 1 << bit) {
        for block in counts.chunks_exact_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            low.iter_mut().zip(high).for_each(|(a, b)| (*a, *b) = (*a + *b, *a - *b));
        }
    }
}

pub(super) struct Probes {
    pub(super) space: Space,
    /// The probes, in rising order of heap.
    pub(super) list: Vec<Probe>,
    /// How many heaps are rare, and the last of them.
    pub(super) rare: (usize, usize),
    /// For each candidate, the searching that it would have saved since the last review.
    savings: Vec<usize>,
    /// For each candidate, whether it has been chosen as a probe.
    is_chosen: Vec<bool>,
    charge: Charge,
    candidates: Charge,
}

impl Probes {
    pub(super) fn new(budget: &Budget) -> Probes {
        let (charge, candidates) = (budget.memory().open(), budget.memory().open());
        let (list, savings, is_chosen) = Default::default();
        Probes {
            space: Space::default(),
            list,
            rare: (0, 0),
            savings,
            is_chosen,
            charge,
            candidates,
        }
    }

    /// Records that a search found a split with this part.
    #[inline]
    pub(super) fn credit(&mut self, heap: usize, saving: usize) {
        if let Some(total) = self.savings.get_mut(heap) {
            *total = total.saturating_add(saving);
        }
    }

    /// Chooses the space again, and admits the heaps that would have saved more than `price`.
    pub(super) fn review(
        &mut self,
        values: &Values,
        takes: &[usize],
        price: usize,
        budget: &Budget,
    ) -> Result<()> {
        self.space = Space::choose(values, takes, budget)?;
        let count = values.len().min(CANDIDATES);
        self.candidates.cover(2 * count * (size_of::<usize>() + 1))?;
        self.savings.resize(count, 0);
        self.is_chosen.resize(count, false);
        self.list.clear();
        self.rare = (0, 0);
        let mut is_new = vec![true; values.ceiling()];
        for (heap, value) in values.halves().enumerate().skip(1) {
            budget.poll_at(heap)?;
            if let Some(is_chosen) = self.is_chosen.get_mut(heap) {
                // Searches never find a probe, so its savings are not measured. About one in eight is therefore
                // dropped at each review, and comes back only if it proves useful again.
                *is_chosen &= !(heap + values.len()).is_multiple_of(8);
                *is_chosen |= std::mem::take(&mut self.savings[heap]) > price;
                *is_chosen |= std::mem::take(&mut is_new[usize::from(value)]);
            }
            self.note(heap, value)?;
        }
        Ok(())
    }

    /// Adds the next heap to the list, if it is rare or has been chosen.
    #[inline]
    pub(super) fn note(&mut self, heap: usize, value: u16) -> Result<()> {
        if self.space.is_rare(value, heap) {
            self.rare = (self.rare.0 + 1, heap);
        } else if self.is_chosen.get(heap) != Some(&true) {
            return Ok(());
        }
        self.charge.push(&mut self.list, Probe((heap as u64) << 16 | u64::from(value)))
    }
}
