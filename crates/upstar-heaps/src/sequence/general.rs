//! Grundy values for any code with digits up to `F`, from sets of values held as bits.

use upstar_base::budget::Charge;
use upstar_rules::Code;
use upstar_values::{Budget, Limit, Result};

use super::values::Values;

/// About how many words one step may touch.
const STEP: usize = 1 << 20;

#[derive(Clone, Default)]
struct Set(Vec<u64>);

impl Set {
    fn with_room(words: usize) -> Set {
        Set(vec![0; words])
    }

    #[inline]
    fn insert(&mut self, value: u32) {
        self.0[value as usize / 64] |= 1 << (value % 64);
    }

    fn add(&mut self, other: &Set) {
        self.0.iter_mut().zip(&other.0).for_each(|(word, other)| *word |= other);
    }
}

/// The least value that is not in a set of bits.
pub(super) fn mex(set: &[u64]) -> usize {
    let full = set.iter().take_while(|&&word| word == u64::MAX).count();
    64 * full + set.get(full).map_or(0, |word| word.trailing_ones() as usize)
}

/// The word with each bit `i` moved to `i ^ by`. On a set of values, that is an xor of each member with `by`.
pub(super) fn permuted(mut word: u64, by: usize) -> u64 {
    for width in (0..6).map(|bit| 1 << bit).filter(|width| by & width != 0) {
        let lower = u64::MAX / ((1 << width) + 1);
        word = (word & lower) << width | (word >> width & lower);
    }
    word
}

pub(super) struct General {
    code: Code,
    /// For each number of counters, the values of its splits in two, and in three.
    /// They are made when first needed, and dropped once no move can leave so few.
    splits: [Vec<Option<Set>>; 2],
    /// In a repeating code, a move that takes more counters than the code's reach follows the cycle of digits.
    /// For each size of heap modulo the cycle's length, this has the values that such moves lead to.
    distant: Vec<Set>,
    /// `distant` includes the moves that leave fewer counters than this.
    gathered: usize,
    words: usize,
    work: usize,
    charge: Charge,
}

impl General {
    pub(super) fn new(code: &Code, budget: &Budget) -> Result<General> {
        let places = if code.is_finite() { 0 } else { code.cycle().len() };
        Ok(General {
            code: code.clone(),
            splits: Default::default(),
            distant: vec![Set::default(); places],
            gathered: 0,
            words: 0,
            work: 0,
            charge: budget.memory().open(),
        })
    }

    pub(super) fn step(&mut self, values: &mut Values, end: usize, budget: &Budget) -> Result<()> {
        let (mut options, reach) = (Set::default(), self.code.reach());
        self.work = 0;
        while values.len() < end && self.work < STEP {
            let heap = values.len();
            self.make_room(values)?;
            let out_of_reach = heap.saturating_sub(reach);
            if !self.distant.is_empty() {
                self.gather(values, out_of_reach, budget)?;
            }
            options.0.clear();
            options.0.resize(self.words, 0);
            if let Some(distant) = self.distant.get(heap % self.code.cycle().len()) {
                options.add(distant);
            }
            if heap <= reach && self.code.digit(heap) & 1 != 0 {
                options.insert(0);
            }
            let code = self.code.clone();
            for (taken, digit) in code.takes(heap.min(reach)) {
                self.leave(values, heap - taken, digit, &mut options, budget)?;
            }
            self.forget(out_of_reach);
            self.work += self.words + 8;
            values.push(mex(&options.0).try_into().or(Err(Limit::Capacity))?)?;
        }
        Ok(())
    }

    fn make_room(&mut self, values: &Values) -> Result<()> {
        self.words = values.ceiling().div_ceil(64);
        let (parts, count) = (self.code.most_parts(), values.len() + 1);
        let recent = count.min(self.code.reach().saturating_add(2));
        let kept = [0, recent, count + recent][parts - 1] + self.distant.len() + 66;
        let lists = 2 * (parts - 1) * count * size_of::<Option<Set>>();
        self.charge.cover(lists.saturating_add(kept.saturating_mul(8 * self.words)))?;
        self.splits[..parts - 1].iter_mut().for_each(|sets| sets.resize(count, None));
        self.distant.iter_mut().for_each(|set| set.0.resize(self.words, 0));
        Ok(())
    }

    /// Frees the splits of `left - 1` counters, which no later move can leave. Splits in three are built from
    /// splits in two, so a code that has the former keeps all of the latter.
    fn forget(&mut self, left: usize) {
        if let (Some(kind), Some(left)) =
            (self.code.most_parts().checked_sub(2), left.checked_sub(1))
        {
            self.splits[kind][left] = None;
        }
    }

    /// Adds to `distant` the values of all moves that leave fewer than `end` counters.
    fn gather(&mut self, values: &Values, end: usize, budget: &Budget) -> Result<()> {
        let places = self.distant.len();
        for left in self.gathered..end {
            budget.poll_at(left + 1)?;
            for taken in 0..places {
                let (place, digit) = ((left + taken) % places, self.code.cycle()[taken]);
                let mut set = std::mem::take(&mut self.distant[place]);
                if left == 0 && digit & 1 != 0 {
                    set.insert(0);
                }
                self.leave(values, left, digit, &mut set, budget)?;
                self.distant[place] = set;
            }
            self.forget(left + 1);
        }
        self.gathered = end;
        Ok(())
    }

    /// Adds to `set` the values of the ways that `digit` allows to leave `left` counters in heaps.
    #[inline]
    fn leave(
        &mut self,
        values: &Values,
        left: usize,
        digit: u8,
        set: &mut Set,
        budget: &Budget,
    ) -> Result<()> {
        self.work += 1;
        if digit & 2 != 0 && left > 0 {
            set.insert(values.get(left));
        }
        if digit & 4 != 0 {
            set.add(self.in_two(values, left, budget)?);
        }
        if digit & 8 != 0 {
            set.add(self.in_three(values, left, budget)?);
        }
        Ok(())
    }

    fn in_two(&mut self, values: &Values, left: usize, budget: &Budget) -> Result<&Set> {
        self.work += self.words;
        if self.splits[0][left].is_none() {
            budget.poll()?;
            self.work += left;
        }
        Ok(self.splits[0][left].get_or_insert_with(|| {
            let mut set = Set::with_room(self.words);
            (1..=self.code.last_split(left))
                .for_each(|part| set.insert(values.get(part) ^ values.get(left - part)));
            set
        }))
    }

    fn in_three(&mut self, values: &Values, left: usize, budget: &Budget) -> Result<&Set> {
        let words = self.words;
        let set = match self.splits[1][left].take() {
            Some(set) => set,
            None => {
                // An xor of a set with a value moves whole words by `value / 64`, and bits within words by
                // `value % 64`. The second is slow, so the sets are first united in one row for each remainder.
                let mut unmoved = vec![0; 64 * words];
                for smallest in 1..=left / 3 {
                    let value = values.get(smallest) as usize;
                    let row = &mut unmoved[value % 64 * words..][..words];
                    let rest = self.in_two(values, left - smallest, budget)?;
                    rest.0.iter().enumerate().for_each(|(at, word)| row[at ^ (value / 64)] |= word);
                }
                let mut set = Set::with_room(words);
                for (by, row) in unmoved.chunks(words).enumerate() {
                    set.0.iter_mut().zip(row).for_each(|(word, row)| *word |= permuted(*row, by));
                }
                set
            }
        };
        Ok(self.splits[1][left].insert(set))
    }
}
