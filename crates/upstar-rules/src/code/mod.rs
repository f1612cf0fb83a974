//! The rules of a take-and-break game, as Guy and Smith's code gives them.

mod listed;
mod long;
mod read;

use std::sync::Arc;

use listed::Listed;
pub use long::{Digit, Long, Sizes};
use upstar_base::budget::Charge;
use upstar_values::{Budget, Limit};

/// For each number of counters, a digit: its bit `j` says that a move may take
/// that many from a heap and leave `j` heaps, none of them empty.
///
/// Codes are equal exactly when they have the same digits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    /// The digits that differ from the cycle's, by rising count.
    exceptions: Arc<[(usize, u8)]>,
    /// Every other digit, by its count modulo the length. A finite code has `[0]`.
    cycle: Arc<[u8]>,
    /// Whether the two heaps of a split must differ.
    unequal: bool,
    /// Rules that no digits describe. The digits are then all 0.
    listed: Option<Arc<Listed>>,
    /// Digits that are past `F`, or have marks. Those above are then all 0.
    long: Option<Arc<Long>>,
}

impl Code {
    fn new(mut digits: Vec<(usize, u8)>, cycle: &[u8]) -> Code {
        let repeats = |&length: &usize| cycle.chunks(length).all(|run| *run == cycle[..length]);
        let cycle = &cycle[..(1..cycle.len()).find(repeats).unwrap_or(cycle.len())];
        digits.sort_unstable();
        digits.dedup();
        digits.retain(|&(taken, digit)| digit != cycle[taken % cycle.len()]);
        Code {
            exceptions: digits.into(),
            cycle: cycle.into(),
            unequal: false,
            listed: None,
            long: None,
        }
    }

    /// Take any number of counters.
    pub fn nim() -> Code {
        Code::all_but(&[])
    }

    /// Take a number that is in `set`, which lacks zero.
    pub fn subtraction(set: &[usize]) -> Code {
        Code::new(set.iter().map(|&taken| (taken, 3)).collect(), &[0])
    }

    /// A game that is known only as far as `heaps` goes, and so has no period. Each entry, from heap 1,
    /// holds the options of that heap: smaller heaps in rising order, and then a 0. `None` if one does not.
    pub fn listed(heaps: Vec<Vec<u32>>) -> Option<Code> {
        Some(Code { listed: Some(Listed::new(heaps)?.into()), ..Code::new(Vec::new(), &[0]) })
    }

    /// Whether it was made by [`Code::listed`].
    pub fn is_listed(&self) -> bool {
        self.listed.is_some()
    }

    /// Its digits, if some digit allows more than three heaps or has a mark, and it is not Grundy's game.
    pub fn long(&self) -> Option<&Long> {
        self.long.as_deref()
    }

    fn all_but(set: &[usize]) -> Code {
        Code::new(set.iter().chain(&[0]).map(|&taken| (taken, 0)).collect(), &[3])
    }

    /// The digit for taking `taken` counters.
    pub fn digit(&self, taken: usize) -> u8 {
        match self.exceptions.binary_search_by_key(&taken, |exception| exception.0) {
            Ok(index) => self.exceptions[index].1,
            Err(_) => self.cycle[taken % self.cycle.len()],
        }
    }

    /// The count past which the digits follow [`Code::cycle`]. In a finite code, the most that a move takes.
    pub fn reach(&self) -> usize {
        let last = || self.exceptions.last().map_or(0, |exception| exception.0);
        self.long().map_or_else(last, |long| long.first.len().saturating_sub(1))
    }

    /// The digits past [`Code::reach`], by count modulo their number.
    pub fn cycle(&self) -> &[u8] {
        &self.cycle
    }

    /// Whether the digits end, and there is a bound on the heaps that a move leaves.
    pub fn is_finite(&self) -> bool {
        *self.cycle == [0]
            && !self.is_listed()
            && self.long().is_none_or(|long| long.ends() && self.most_parts() < usize::MAX)
    }

    /// Whether a move depends on how the sizes of its heaps compare, as in Grundy's game.
    pub fn is_unequal(&self) -> bool {
        self.unequal || self.long().is_some_and(|long| long.digits().any(Digit::is_marked))
    }

    /// Whether a move just takes a number from some finite set.
    pub fn is_subtraction(&self) -> bool {
        self.is_finite()
            && self.long.is_none()
            && self.exceptions.iter().all(|exception| exception.1 == 3)
    }

    /// The most heaps that the digits let a move leave, but at least one. It is the greatest `usize` if there is no bound.
    pub fn most_parts(&self) -> usize {
        if let Some(long) = self.long() {
            return long::most(long.digits().fold(2, |all, digit| all | digit.all_counts()));
        }
        let digits = self.exceptions.iter().map(|exception| &exception.1).chain(&*self.cycle);
        digits.fold(2, |all, digit| all | digit).ilog2() as usize
    }

    /// Pays for the largest option of `heap`, which in some codes has a heap for each counter.
    pub fn room_for_option(&self, heap: usize, budget: &Budget) -> Result<Charge, Limit> {
        budget.memory().charge(self.most_parts().min(heap).saturating_mul(64))
    }

    /// Each count up to `most` that can be taken with something left, rising, with its digit.
    pub fn takes(&self, most: usize) -> impl Iterator<Item = (usize, u8)> + '_ {
        let is_endless = self.cycle.iter().any(|&digit| digit > 1);
        let listed = if is_endless { &[] } else { &self.exceptions[..] };
        let listed = listed.iter().copied().take_while(move |take| take.0 <= most);
        let endless = (0..=most).take_while(move |_| is_endless);
        listed.chain(endless.map(|taken| (taken, self.digit(taken)))).filter(|take| take.1 > 1)
    }

    /// The largest that the smaller heap can be when `left` counters are split in two.
    #[inline]
    pub fn last_split(&self, left: usize) -> usize {
        left.saturating_sub(usize::from(self.unequal)) / 2
    }

    /// Visits each option of a heap once, as the heaps that are left, smallest first.
    #[inline]
    pub fn options<E>(
        &self,
        heap: usize,
        mut visit: impl FnMut(&[usize]) -> Result<(), E>,
    ) -> Result<(), E> {
        if let Some(listed) = &self.listed {
            return listed.options(heap, &mut visit);
        }
        if let Some(long) = &self.long {
            return long.options(heap, &mut visit);
        }
        for (taken, digit) in self.takes(heap) {
            let left = heap - taken;
            if digit & 2 != 0 && left > 0 {
                visit(&[left])?;
            }
            if digit & 4 != 0 {
                (1..=self.last_split(left)).try_for_each(|a| visit(&[a, left - a]))?;
            }
            if digit & 8 != 0 {
                for a in 1..=left / 3 {
                    (a..=(left - a) / 2).try_for_each(|b| visit(&[a, b, left - a - b]))?;
                }
            }
        }
        if self.digit(heap) & 1 != 0 { visit(&[]) } else { Ok(()) }
    }

    /// Whether the heap has a move.
    pub fn is_live(&self, heap: usize) -> bool {
        self.options(heap, |_| Err(())).is_err()
    }

    /// The heap memory that the code owns.
    pub fn bytes(&self) -> usize {
        size_of_val(&*self.exceptions)
            + self.cycle.len()
            + self.long().map_or(0, |long| long.digits().count() * size_of::<Digit>())
            + self.listed.as_ref().map_or(0, |listed| listed.bytes())
    }
}
