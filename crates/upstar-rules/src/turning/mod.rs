//! Which sets of coins a move may turn over, as a code says.

mod read;
mod values;

use std::sync::Arc;

use upstar_values::{Budget, Result};
pub(crate) use values::{Acrostic, Row};

/// Any one of its clauses may allow a set.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct TurningCode(Arc<[Clause]>);

#[derive(Debug, Default, PartialEq, Eq, Hash)]
struct Clause {
    /// The least number of coins, from 1, and the greatest.
    counts: [usize; 2],
    is_consecutive: bool,
    is_equally_spaced: bool,
    /// Whether the gaps read the same backwards.
    is_symmetric: bool,
    /// Whether the first coin of the row is among them.
    has_first: bool,
    /// They lie within so many consecutive coins.
    within: Option<usize>,
}

/// Takes the coins of a set other than its last.
type Visitor<'v> = &'v mut dyn FnMut(&[usize]) -> Result<()>;

/// Visits each way to choose `count` of the coins from `first` to just before `end`.
fn choices(first: usize, end: usize, count: usize, visit: Visitor) -> Result<()> {
    let Some(last_start) = end.checked_sub(count).filter(|&it| it >= first) else { return Ok(()) };
    let mut coins = Vec::from_iter(first..first + count);
    loop {
        visit(&coins)?;
        let Some(place) = (0..count).rfind(|&it| coins[it] < last_start + it) else {
            return Ok(());
        };
        let start = coins[place] + 1;
        coins[place..].iter_mut().zip(start..).for_each(|(coin, next)| *coin = next);
    }
}

impl Clause {
    /// Whether it asks only for a number of coins.
    fn is_count(&self) -> bool {
        *self == Clause { counts: self.counts, ..Clause::default() }
    }

    /// Visits the sets whose last coin is `last`.
    fn sets(&self, last: usize, budget: &Budget, visit: Visitor) -> Result<()> {
        let ([least, most], mut coins, mut steps) = (self.counts, Vec::new(), 0);
        if least == 1 && (last == 0 || !self.has_first) {
            visit(&[])?;
        }
        let nearest = self.within.map_or(0, |within| (last + 1).saturating_sub(within));
        for first in nearest..if self.has_first { last.min(1) } else { last } {
            let span = last - first;
            let mut offer = |others: &mut dyn Iterator<Item = usize>| {
                coins.clear();
                coins.extend([first].into_iter().chain(others));
                steps += 1;
                budget.poll_at(steps).and_then(|()| visit(&coins))
            };
            budget.poll_at(span)?;
            let fewest = least.max(if self.is_consecutive { span + 1 } else { 2 });
            for count in fewest..=most.min(span + 1) {
                if self.is_consecutive || self.is_equally_spaced {
                    if span.is_multiple_of(count - 1) {
                        offer(&mut (first..last).step_by(span / (count - 1)).skip(1))?;
                    }
                } else if !self.is_symmetric {
                    choices(first + 1, last, count - 2, &mut |inner| {
                        offer(&mut inner.iter().copied())
                    })?;
                } else if count % 2 == 0 || span.is_multiple_of(2) {
                    let centre = (count % 2 == 1).then_some(first + span / 2);
                    choices(first + 1, first + span.div_ceil(2), count / 2 - 1, &mut |half| {
                        offer(
                            &mut half.iter().flat_map(|&it| [it, first + last - it]).chain(centre),
                        )
                    })?;
                }
            }
        }
        Ok(())
    }
}

impl TurningCode {
    /// The code that turns just one coin.
    pub(crate) fn single() -> TurningCode {
        TurningCode([Clause { counts: [1; 2], ..Clause::default() }].into())
    }

    /// Visits the sets whose last coin is `last`, without that coin. Two clauses may give the same.
    pub(crate) fn sets(&self, last: usize, budget: &Budget, visit: Visitor) -> Result<()> {
        self.0.iter().try_for_each(|clause| clause.sets(last, budget, visit))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use upstar_base::budget::Memory;

    use super::*;

    #[test]
    fn the_sets_are_those_that_meet_every_condition() {
        let budget = Budget::new(Memory::new(1 << 20), None, Arc::default());
        let counts = [("1", 1, 1), ("2-4", 2, 4), ("5", 5, 5), ("1+", 1, 9), ("3+", 3, 9)];
        for ((count, least, most), conditions) in
            counts.into_iter().flat_map(|it| (0..32).map(move |all| (it, all)))
        {
            let has = |place: usize| conditions >> place & 1 == 1;
            let letters = ["C", "E", "S", "F", "C(5)"].into_iter().zip(0..).filter(|it| has(it.1));
            let text = count.to_owned() + &String::from_iter(letters.map(|it| it.0));
            for last in 0..9 {
                let mut found = BTreeSet::new();
                let mut note = |coins: &[usize]| {
                    assert!(found.insert(coins.iter().map(|coin| 1 << coin).sum::<usize>()));
                    Ok(())
                };
                TurningCode::read(&text).unwrap().sets(last, &budget, &mut note).unwrap();
                let is_allowed = |set: &usize| {
                    let coins =
                        Vec::from_iter((0..=last).filter(|&it| it == last || set >> it & 1 == 1));
                    let gaps = Vec::from_iter(coins.windows(2).map(|pair| pair[1] - pair[0]));
                    let holds = [
                        gaps.iter().all(|&gap| gap == 1),
                        gaps.iter().all(|&gap| gap == gaps[0]),
                        gaps.iter().eq(gaps.iter().rev()),
                        coins[0] == 0,
                        last - coins[0] < 5,
                    ];
                    (least..=most).contains(&coins.len()) && (0..5).all(|it| holds[it] || !has(it))
                };
                assert_eq!(
                    found,
                    BTreeSet::from_iter((0..1 << last).filter(is_allowed)),
                    "{text} {last}"
                );
            }
        }
    }
}
