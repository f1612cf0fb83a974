//! Periods of a sequence with one term for each heap: proved ones, and observed ones.

use std::collections::BTreeSet;
use std::ops::Range;

use upstar_rules::Code;
use upstar_values::{Budget, Result};

/// From heap `preperiod` on, the heap that is `period` larger has a value that is `saltus` larger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    /// The first heap of the repeating part.
    pub preperiod: usize,
    /// The length of one repeat.
    pub period: usize,
    /// The rise in each repeat.
    pub saltus: u32,
}

/// The terms for heaps 0 to `len - 1`.
pub(crate) struct Terms<'b, F> {
    pub(crate) len: usize,
    pub(crate) at: F,
    pub(crate) budget: &'b Budget,
}

impl<F: Fn(usize) -> u32> Terms<'_, F> {
    /// The least period and preperiod, if a theorem proves them from these Grundy values.
    pub(crate) fn proved(&self, code: &Code) -> Result<Option<Period>> {
        match (code.is_finite(), code.most_parts()) {
            _ if code.is_listed() => Ok(None),
            (true, _) => self.by_guy_and_smith(code),
            (false, 1) => self.by_recurrence(code),
            (false, _) => Ok(None),
        }
    }

    /// Guy and Smith's theorem. Let a move take at most `t` counters and leave at most `m` heaps. If a period
    /// `p` from heap `n ≥ 1` holds among the heaps below `m(n + p) + t`, it holds for ever.
    ///
    /// That is because each option of a later heap has a part of at least `n + p`, which can be made `p` smaller
    /// without changing its value. The argument works for the elements of a misère quotient too.
    pub(crate) fn by_guy_and_smith(&self, code: &Code) -> Result<Option<Period>> {
        let Some(room) = self.len.checked_sub(code.reach()) else { return Ok(None) };
        if !code.is_finite() || code.is_unequal() {
            return Ok(None);
        }
        // The period may start at heap 0 only in a subtraction game. In other codes, taking a whole heap
        // has a rule of its own.
        let (least, start) = (usize::from(!code.is_subtraction()), room / code.most_parts());
        let Some(earlier) = self.recurrence(least, start, self.len, &self.at)? else {
            return Ok(None);
        };
        self.traced_back(earlier, start - earlier, 0).map(Some)
    }

    /// Proves a period of a repeating code that has no splits.
    ///
    /// Later values depend only on the last few values and, for each place in the cycle of digits, on the set
    /// of older values that a move can reach. Suppose that all of these recur one period later, raised by the
    /// saltus, and that each set has also gained every value below the saltus. Then each later mex rises by
    /// the saltus too.
    fn by_recurrence(&self, code: &Code) -> Result<Option<Period>> {
        let (Some(seen), cycle) = (self.repeating(self.len / 2)?, code.cycle()) else {
            return Ok(None);
        };
        let repeats = (1..).find(|times| times * seen.period % cycle.len() == 0).unwrap_or(1);
        let (period, saltus) = (repeats * seen.period, repeats as u64 * u64::from(seen.saltus));
        let old = self.len.saturating_sub(code.reach());
        if old <= seen.preperiod + period {
            return Ok(None);
        }
        let _sets = self.budget.memory().charge(64 * old)?;
        for place in 0..cycle.len() {
            self.budget.poll()?;
            let digit =
                |heap: usize| cycle[(place + cycle.len() - heap % cycle.len()) % cycle.len()];
            let in_reach = |end: usize| {
                let heaps =
                    (0..end).filter(move |&heap| digit(heap) & (1 + u8::from(heap > 0)) != 0);
                heaps.map(|heap| u64::from((self.at)(heap)))
            };
            let raised = (0..saltus).chain(in_reach(old - period).map(|value| value + saltus));
            if BTreeSet::from_iter(raised) != BTreeSet::from_iter(in_reach(old)) {
                return Ok(None);
            }
        }
        Ok(Some(seen))
    }

    /// A pattern that the last third of the terms follow, with at least three repeats. It proves nothing.
    pub(crate) fn observed(&self) -> Result<Option<Period>> {
        let seen = self.repeating(self.len - self.len.div_ceil(3).max(8).min(self.len))?;
        Ok(seen.filter(|seen| self.len - seen.preperiod >= 3 * seen.period))
    }

    /// The least period, with its saltus, by which the terms from `start` on repeat earlier ones.
    fn repeating(&self, start: usize) -> Result<Option<Period>> {
        if start + 2 > self.len {
            return Ok(None);
        }
        let step = |heap| (self.at)(heap + 1).wrapping_sub((self.at)(heap));
        let Some(earlier) = self.recurrence(0, start, self.len - 1, step)? else { return Ok(None) };
        let saltus = (self.at)(start).checked_sub((self.at)(earlier));
        saltus.map(|saltus| self.traced_back(earlier, start - earlier, saltus)).transpose()
    }

    /// Extends a period that is known to hold from `start` back to the earliest heap from which it holds.
    fn traced_back(&self, mut start: usize, period: usize, saltus: u32) -> Result<Period> {
        let holds = |heap| (self.at)(heap + period).checked_sub((self.at)(heap)) == Some(saltus);
        while start > 0 && holds(start - 1) {
            self.budget.poll_at(start)?;
            start -= 1;
        }
        Ok(Period { preperiod: start, period, saltus })
    }

    /// The last place in `least..start` at which a copy of the terms `start..end` begins.
    ///
    /// A rolling hash of the first few terms finds candidates, and each is then compared in full. It takes in
    /// more terms whenever false candidates have cost as much as one whole comparison.
    fn recurrence(
        &self,
        least: usize,
        start: usize,
        end: usize,
        at: impl Fn(usize) -> u32,
    ) -> Result<Option<usize>> {
        const BASE: u64 = 0x9E37_79B9_7F4A_7C15;
        let hash_of = |terms: Range<usize>| {
            terms.rev().try_fold((0u64, 1u64), |(hash, power), index| {
                self.budget.poll_at(index)?;
                Result::<_>::Ok((
                    hash.wrapping_mul(BASE).wrapping_add(at(index).into()),
                    power.wrapping_mul(BASE),
                ))
            })
        };
        let (length, mut window, mut top) = (end - start, 64, start);
        'windows: loop {
            window = length.min(4 * window);
            let ((wanted, power), mut wasted) = (hash_of(start..start + window)?, 0);
            let mut hash = hash_of(top..top + window)?.0;
            while top > least {
                self.budget.poll()?;
                let is_candidate = |&place: &usize| {
                    let leaving = power.wrapping_mul(at(place + window).into());
                    hash = hash
                        .wrapping_mul(BASE)
                        .wrapping_add(u64::from(at(place)).wrapping_sub(leaving));
                    hash == wanted
                };
                let places = top.saturating_sub(1 << 16).max(least)..top;
                let candidate = places.clone().rfind(is_candidate);
                top = candidate.unwrap_or(places.start);
                if candidate.is_some() {
                    let mut same = 0;
                    while same < length && at(top + same) == at(start + same) {
                        self.budget.poll_at(same)?;
                        same += 1;
                    }
                    if same == length {
                        return Ok(candidate);
                    }
                    wasted += same + 64;
                    if wasted > length && window < length {
                        window = window.max(same);
                        continue 'windows;
                    }
                }
            }
            return Ok(None);
        }
    }
}
