//! The curves that can be drawn in one land.

use upstar_values::{Budget, Result};

use super::canonical::Canoniser;
use super::{END_OF_BOUNDARY, END_OF_REGION, FIRST_LETTER, pieces};

/// The letters for the two ends of the curve, if they need one, and for the spot on it.
const NEW: [u8; 3] = [END_OF_BOUNDARY - 3, END_OF_BOUNDARY - 2, END_OF_BOUNDARY - 1];

/// What a spot becomes when it gets so many more curves; nothing if that kills it.
fn after(spot: u8, curves: u8, letter: u8) -> Option<u8> {
    [Some(1), Some(letter)].get(usize::from(spot + curves - 1)).copied().flatten()
}

/// A walk round `boundary`, from just after the spot at `place` to just before it.
fn round(boundary: &[u8], place: usize) -> impl Iterator<Item = u8> {
    boundary[place + 1..].iter().chain(&boundary[..place]).copied()
}

/// The walk from the spot at `place` back to it, once that has become `now`. A bare spot is met only once.
fn circuit(boundary: &[u8], place: usize, now: Option<u8>) -> impl Iterator<Item = u8> {
    now.into_iter().chain(round(boundary, place)).chain(now.filter(|_| boundary[place] != 0))
}

struct Mover<'m> {
    /// The other regions, and then those that the move makes.
    tokens: Vec<u8>,
    canoniser: Canoniser,
    budget: &'m Budget,
    count: usize,
    visit: &'m mut dyn FnMut(&[u8]) -> Result<()>,
}

impl Mover<'_> {
    fn push(&mut self, boundary: impl IntoIterator<Item = u8>) {
        self.tokens.extend(boundary);
        self.tokens.push(END_OF_BOUNDARY);
    }

    /// Visits the lands that are left when the spots at the `ends` of the curve have had their lives taken.
    fn finish(&mut self, start: usize, ends: [u8; 2]) -> Result<()> {
        self.count += 1;
        self.budget.poll_at(self.count)?;
        let is_live = |token: &u8| *token < FIRST_LETTER || !ends.contains(token);
        let lands = self.canoniser.lands(self.tokens.iter().copied().filter(is_live));
        self.tokens.truncate(start);
        (self.visit)(lands)
    }

    /// A curve between two boundaries makes them one.
    fn join(&mut self, all: &[&[u8]], [first, second]: [usize; 2]) -> Result<()> {
        let (start, a, b) = (self.tokens.len(), all[first], all[second]);
        for (i, j) in (0..a.len()).flat_map(|i| (0..b.len()).map(move |j| (i, j))) {
            let there = circuit(a, i, after(a[i], 1, NEW[0])).chain([NEW[2]]);
            self.push(there.chain(circuit(b, j, after(b[j], 1, NEW[1]))).chain([NEW[2]]));
            for other in (0..all.len()).filter(|&it| it != first && it != second) {
                self.push(all[other].iter().copied());
            }
            self.tokens.push(END_OF_REGION);
            self.finish(start, [a[i], b[j]])?;
        }
        Ok(())
    }

    /// A curve from a boundary to itself cuts the region in two. Each other boundary may lie on either side.
    fn cut(&mut self, all: &[&[u8]], own: usize) -> Result<()> {
        let (start, a) = (self.tokens.len(), all[own]);
        let others = [&all[..own], &all[own + 1..]].concat();
        let groups = Vec::from_iter(others.chunk_by(|a, b| a == b));
        for (i, j) in (0..a.len()).flat_map(|j| (0..=j).map(move |i| (i, j))) {
            let mut sides = [vec![NEW[2]], vec![NEW[2]]];
            if i == j && a[i] < 2 {
                let now = after(a[i], 2, NEW[0]);
                sides[0].extend(now);
                sides[1].extend(circuit(a, i, now));
            } else if i < j && (a[i] != a[j] || a[i] < FIRST_LETTER) {
                let (x, y) = (after(a[i], 1, NEW[0]), after(a[j], 1, NEW[1]));
                sides[0].extend(x.iter().chain(&a[i + 1..j]).chain(&y));
                sides[1].extend(y.iter().chain(&a[j + 1..]).chain(&a[..i]).chain(&x));
            } else {
                continue;
            }
            // How many of each group of equal boundaries lie on the first side.
            let mut counts = vec![0; groups.len()];
            loop {
                for (side, own) in sides.iter().enumerate() {
                    self.push(own.iter().copied());
                    for (group, &count) in groups.iter().zip(&counts) {
                        let share = if side == 0 { &group[..count] } else { &group[count..] };
                        share.iter().for_each(|other| self.push(other.iter().copied()));
                    }
                    self.tokens.push(END_OF_REGION);
                }
                self.finish(start, [a[i], a[j]])?;
                let Some(next) = (0..groups.len()).find(|&it| counts[it] < groups[it].len()) else {
                    break;
                };
                counts[..next].fill(0);
                counts[next] += 1;
            }
        }
        Ok(())
    }
}

/// Visits the lands that each move makes of `land`.
pub(crate) fn options(
    land: &[u8],
    budget: &Budget,
    visit: &mut dyn FnMut(&[u8]) -> Result<()>,
) -> Result<()> {
    let mut mover =
        Mover { tokens: Vec::new(), canoniser: Canoniser::new(), budget, count: 0, visit };
    let mut start = 0;
    for region in pieces(land, END_OF_REGION) {
        let end = start + region.len() + 1;
        mover.tokens = [&land[..start], &land[end..]].concat();
        start = end;
        let all = Vec::from_iter(pieces(region, END_OF_BOUNDARY));
        // Of equal boundaries side by side, the first stands for all.
        let is_first = |place: usize| place == 0 || all[place - 1] != all[place];
        for first in (0..all.len()).filter(|&it| is_first(it)) {
            for second in (first + 1..all.len()).filter(|&it| it == first + 1 || is_first(it)) {
                mover.join(&all, [first, second])?;
            }
            mover.cut(&all, first)?;
        }
    }
    Ok(())
}
