//! Pairings: disjoint pairs of points, with one pair inside each set.
//!
//! Whoever answers each point of a pair with the other keeps the opponent from owning a whole set.

use crate::bits::Bits;

/// The search gives up after trying so many more pairs than there are sets, since it is only a short cut.
const EFFORT: usize = 24;

/// Whether it finds a pairing of `sets`.
pub(super) fn has_pairing<B: Bits>(sets: &[B], points: &B) -> bool {
    if sets.len() > 64 {
        return false;
    }
    let mut through = vec![0u64; points.end()];
    for (index, set) in sets.iter().enumerate() {
        set.clone().members().for_each(|point| through[point].insert(index));
    }
    let effort = EFFORT + sets.len();
    Search { sets, through, effort }.pairs(u64::below(sets.len()), points)
}

struct Search<'s, B> {
    sets: &'s [B],
    /// For each point, the places of the sets that hold it.
    through: Vec<u64>,
    effort: usize,
}

impl<B: Bits> Search<'_, B> {
    /// Whether it finds pairs among the `free` points for the sets at the `open` places.
    fn pairs(&mut self, open: u64, free: &B) -> bool {
        let choices = open.members().map(|place| self.sets[place].and(free));
        let Some(tightest) = choices.min_by_key(B::len) else { return true };
        // A good pair serves many sets, and takes a point from few others.
        let mut pairs = smallvec::SmallVec::<[_; 16]>::new();
        for second in tightest.clone().members() {
            for first in tightest.clone().members().take_while(|&first| first < second) {
                let (a, b) = (self.through[first] & open, self.through[second] & open);
                pairs.push(((a ^ b).len() as isize - 2 * (a & b).len() as isize, [first, second]));
            }
        }
        pairs.sort_unstable();
        pairs.into_iter().any(|(_, [first, second])| {
            let Some(effort) = self.effort.checked_sub(1) else { return false };
            self.effort = effort;
            let free = free.minus(&B::single(first)).minus(&B::single(second));
            self.pairs(open & !(self.through[first] & self.through[second]), &free)
        })
    }
}
