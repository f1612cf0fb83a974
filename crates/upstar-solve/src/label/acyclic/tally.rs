//! A state's label and its routes, as they are added up from its options and as one word of a table.

use std::num::NonZeroU64;

use upstar_base::budget::Charge;
use upstar_values::{UBig, Verdict};

use super::super::{Label, Routes};

/// A label is a score for the mover: this less the plies for a win, the negative of that for a loss, and 0 for a draw.
const MATE: i32 = 1 << 30;

/// A word has a verdict in its low two bits, then so many of plies, and then the routes. With no verdict,
/// the rest is a place among the [`Overflow`].
const PLIES_BITS: u32 = 8;
const ROUTES_SHIFT: u32 = 2 + PLIES_BITS;

/// The scores and routes that do not fit a word. Routes that are too many to count are `None`.
pub(super) type Overflow = boxcar::Vec<(i32, Option<UBig>)>;

pub(super) fn label_of(score: i32) -> Label {
    let verdict = [Verdict::Loss, Verdict::Draw, Verdict::Win][(score.signum() + 1) as usize];
    let round = (score != 0).then(|| (MATE - score.abs()) as u32);
    Label { verdict, round, may_be_sooner: false }
}

/// What the options of a state that have been labelled add up to.
pub(super) struct Tally {
    pub(super) score: i32,
    routes: u128,
    /// The routes of the options that overflow, if there are any.
    more: Option<Box<Option<UBig>>>,
}

impl Tally {
    pub(super) const EMPTY: Tally = Tally { score: i32::MIN, routes: 0, more: None };

    pub(super) fn ended(verdict: Verdict) -> Tally {
        let sign = i32::from(verdict == Verdict::Win) - i32::from(verdict == Verdict::Loss);
        Tally { score: sign * MATE, routes: 1, more: None }
    }

    /// The tally of the state that has this word.
    #[inline(always)]
    pub(super) fn of(word: NonZeroU64, overflow: &Overflow) -> Tally {
        let word = word.get();
        if word & 3 == 0 {
            return Tally::overflowed(&overflow[(word >> 2) as usize - 1]);
        }
        let plies = (word >> 2) as i32 & ((1 << PLIES_BITS) - 1);
        let score = ((word & 3) as i32 - 2) * (MATE - plies);
        Tally { score, routes: (word >> ROUTES_SHIFT).into(), more: None }
    }

    #[cold]
    fn overflowed((score, routes): &(i32, Option<UBig>)) -> Tally {
        Tally { score: *score, routes: 0, more: Some(Box::new(routes.clone())) }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, option: Tally) {
        self.score = self.score.max(option.score.signum() - option.score);
        self.routes += option.routes;
        if let Some(more) = option.more {
            self.add_more(*more);
        }
    }

    #[cold]
    fn add_more(&mut self, routes: Option<UBig>) {
        let sum = self.more.take().map_or(Some(UBig::ZERO), |sum| *sum);
        self.more = Some(Box::new(sum.zip(routes).map(|(sum, routes)| sum + routes)));
    }

    /// All the routes, unless they are too many to count in any graph.
    pub(super) fn total(&self) -> Option<UBig> {
        let more = self.more.as_deref().map_or(Some(UBig::ZERO), Clone::clone);
        more.map(|more| more + self.routes).filter(|all| *all < UBig::ONE << Routes::MOST_BITS)
    }

    #[inline]
    pub(super) fn word(
        &self,
        overflow: &Overflow,
        charge: &mut Charge,
    ) -> upstar_values::Result<NonZeroU64> {
        let plies = if self.score == 0 { 0 } else { (MATE - self.score.abs()) as u64 };
        let fits = self.more.is_none() && self.routes >> (64 - ROUTES_SHIFT) == 0;
        let word = match fits && plies >> PLIES_BITS == 0 {
            true => {
                (self.routes as u64) << ROUTES_SHIFT | plies << 2 | (self.score.signum() + 2) as u64
            }
            false => self.spill(overflow, charge)?,
        };
        Ok(NonZeroU64::new(word).unwrap_or(NonZeroU64::MIN))
    }

    #[cold]
    fn spill(&self, overflow: &Overflow, charge: &mut Charge) -> upstar_values::Result<u64> {
        let routes = self.total();
        let digits = routes.as_ref().map_or(0, |routes| size_of_val(routes.as_words()));
        // The list doubles as it grows, and two digits need no memory of their own.
        charge.grow(2 * size_of::<(i32, Option<UBig>, bool)>() + digits.saturating_sub(16) * 2)?;
        Ok((overflow.push((self.score, routes)) as u64 + 1) << 2)
    }
}
