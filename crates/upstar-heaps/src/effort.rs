//! An allowance of work, by which two methods take turns. It never depends on the clock.

use upstar_values::{Budget, Limit};

/// Why work ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stop {
    /// The allowance is spent. What was found is remembered, so a later turn goes further.
    Spent,
    Limit(Limit),
}

impl From<Limit> for Stop {
    fn from(limit: Limit) -> Stop {
        Stop::Limit(limit)
    }
}

/// The result of a turn: `None` if its allowance ran out.
pub(crate) fn finished<T>(turn: Result<T, Stop>) -> Result<Option<T>, Limit> {
    match turn {
        Ok(result) => Ok(Some(result)),
        Err(Stop::Spent) => Ok(None),
        Err(Stop::Limit(limit)) => Err(limit),
    }
}

/// A unit is about one new entry in a table.
pub(crate) struct Effort<'b> {
    pub(crate) budget: &'b Budget,
    left: usize,
}

impl<'b> Effort<'b> {
    pub(crate) fn new(budget: &'b Budget, units: usize) -> Effort<'b> {
        Effort { budget, left: units }
    }

    /// Whether it began as an allowance that no work can spend.
    pub(crate) fn is_boundless(&self) -> bool {
        self.left > usize::MAX / 2
    }

    #[inline]
    pub(crate) fn tick(&mut self) -> Result<(), Stop> {
        self.left = self.left.checked_sub(1).ok_or(Stop::Spent)?;
        Ok(self.budget.poll_at(self.left)?)
    }

    pub(crate) fn spend(&mut self, units: usize) -> Result<(), Stop> {
        self.left = self.left.checked_sub(units).ok_or(Stop::Spent)?;
        Ok(self.budget.poll()?)
    }

    /// Runs `work` on at most `units` of this allowance; `None` if it needs more than that.
    pub(crate) fn turn<T>(
        &mut self,
        units: usize,
        work: impl FnOnce(&mut Effort) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let lent = units.min(self.left);
        let mut part = Effort::new(self.budget, lent);
        let result = finished(work(&mut part))?;
        self.left -= lent - part.left;
        if result.is_none() && lent < units { Err(Stop::Spent) } else { Ok(result) }
    }

    /// One step of a recursion that may be deep.
    #[inline]
    pub(crate) fn deep<T>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<T, Stop>,
    ) -> Result<T, Stop> {
        self.tick()?;
        Budget::with_stack(self.budget.memory(), || step(self))
    }
}
