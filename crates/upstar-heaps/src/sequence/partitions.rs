//! Grundy values for the longer codes, from the nim-sums of all the partitions of each number of counters.
//!
//! As in the knapsack problem, each new heap is added as a part to all the partitions that are known.

use upstar_base::budget::Charge;
use upstar_rules::{Digit, Long, Sizes};
use upstar_values::{Budget, Limit, Result};

use super::general::{mex, permuted};
use super::values::Values;

/// The kinds of partition that have tables. Equal parts need none.
const KINDS: [Sizes; 3] = [Sizes::Any, Sizes::Different, Sizes::NotAllEqual];

pub(super) struct Partitions {
    /// For each kind that the code uses, each total and each number of parts: a set of nim-sums, as bits.
    tables: [Vec<u64>; 3],
    /// The totals are below this.
    horizon: usize,
    /// The greatest number of parts in the tables, and whether it stands for any more too.
    top: usize,
    is_open: bool,
    /// The length of a set.
    words: usize,
    /// The parts are below this.
    parts: usize,
    _charge: Charge,
}

impl Partitions {
    /// Tables with room for some more heaps than `values` has.
    pub(super) fn new(code: &Long, values: &Values, budget: &Budget) -> Result<Partitions> {
        let counts = || code.digits().flat_map(|digit| KINDS.map(|kind| digit.counts(kind)));
        // From here on, each digit treats all numbers of parts alike.
        let alike = counts().map(|it| 64 - it.leading_zeros().max(it.leading_ones()) as usize);
        let is_open = counts().any(|it| it >> Digit::MANY == 1);
        let top = alike.max().unwrap_or(0).saturating_sub(usize::from(!is_open)).max(2);
        let (horizon, words) = (values.len() * 3 / 2 + 64, values.ceiling().div_ceil(64));
        let uses = |kind| code.digits().any(|digit| digit.counts(kind) != 0);
        let (mut tables, mut charge) = (KINDS.map(|_| Vec::new()), budget.memory().open());
        for (table, kind) in tables.iter_mut().zip(KINDS) {
            if uses(kind) || (kind == Sizes::Any && uses(Sizes::NotAllEqual)) {
                *table = charge.filled(horizon.saturating_mul((top + 1) * words), 0)?;
                table[0] = u64::from(kind != Sizes::NotAllEqual);
            }
        }
        Ok(Partitions { tables, horizon, top, is_open, words, parts: 1, _charge: charge })
    }

    /// Whether the tables have room for the next heap.
    pub(super) fn fits(&self, values: &Values) -> bool {
        values.len() < self.horizon && values.ceiling() <= 64 * self.words
    }

    fn place(&self, total: usize, count: usize) -> usize {
        (total * (self.top + 1) + count) * self.words
    }

    /// Adds `part` to the partitions of `total` that are in one table and have at least `least` parts. They go to another.
    fn extend(
        &mut self,
        [from, to]: [Sizes; 2],
        least: usize,
        total: usize,
        (part, value): (usize, usize),
    ) {
        for count in least..self.top + usize::from(self.is_open) {
            let (source, target) =
                (self.place(total, count), self.place(total + part, self.top.min(count + 1)));
            for word in 0..self.words {
                if let sums @ 1.. = self.tables[from as usize][source + word] {
                    self.tables[to as usize][target + (word ^ (value / 64))] |=
                        permuted(sums, value);
                }
            }
        }
    }

    fn add_part(&mut self, part: (usize, usize), budget: &Budget) -> Result<()> {
        let [any, different, unequal] = KINDS;
        let totals = 0..self.horizon - part.0;
        // Rising totals use the part again and again, and falling ones at most once. The
        // table of any sizes comes last, since until then all its parts are smaller.
        for (tables, least) in
            [([different; 2], 0), ([any, unequal], 1), ([unequal; 2], 0), ([any; 2], 0)]
        {
            if self.tables[tables[1] as usize].is_empty() {
                continue;
            }
            for step in totals.clone() {
                budget.poll_at(step + 1)?;
                let total = if tables[1] == different { totals.end - 1 - step } else { step };
                self.extend(tables, least, total, part);
            }
        }
        budget.poll()
    }

    /// Finds the value of the next heap.
    pub(super) fn step(&mut self, code: &Long, values: &mut Values, budget: &Budget) -> Result<()> {
        while self.parts < values.len() {
            self.add_part((self.parts, values.get(self.parts) as usize), budget)?;
            self.parts += 1;
        }
        let mut options = vec![0; self.words];
        for (left, digit) in code.leaves(values.len()) {
            for kind in KINDS {
                for count in (0..=self.top).filter(|count| digit.counts(kind) >> count & 1 == 1) {
                    let sums = &self.tables[kind as usize][self.place(left, count)..];
                    options.iter_mut().zip(sums).for_each(|(word, sums)| *word |= sums);
                }
            }
            for count in digit.equal_counts(left) {
                let sum = if count % 2 == 1 { values.get(left / count) as usize } else { 0 };
                options[sum / 64] |= 1 << (sum % 64);
            }
        }
        values.push(mex(&options).try_into().or(Err(Limit::Capacity))?)
    }
}
