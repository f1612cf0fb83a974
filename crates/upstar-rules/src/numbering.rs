//! Positions numbered so that every move leads to a lower number.

use std::ops::Range;

use upstar_values::{Budget, Result};

/// Lets Grundy values be tabulated in order, with no hashing and no recursion.
pub trait Numbering<P>: Send {
    /// The number of `position`, if it is included.
    fn rank(&self, position: &P) -> Option<usize>;

    /// For each of `ranks` in turn, tells `tally` the options, which are fewer than [`Tally::MOST`].
    /// The ranks start at 0, and go on from the last that was tallied.
    fn sweep(&mut self, ranks: Range<usize>, tally: &mut Tally) -> Result<()>;
}

/// Finds Grundy values by the ruleset's own method, and remembers them.
pub trait NimberTable<P>: Send {
    /// The Grundy value of `part`, unless the method does not suit it.
    fn nimber(&mut self, part: &P, budget: &Budget) -> Result<Option<u32>>;
    /// Whether the method did not suit the last part because play can go round.
    fn met_cycle(&self) -> bool;
}

/// Appends to a table of Grundy values, by the mex rule.
pub struct Tally<'t> {
    nimbers: &'t mut Vec<u16>,
    /// Which nimbers the options so far have.
    seen: Box<[bool; 1 << 16]>,
    /// No nimber so far is this large.
    ceiling: usize,
    work: usize,
    budget: &'t Budget,
}

impl<'t> Tally<'t> {
    /// A position must have fewer options than this.
    pub const MOST: usize = u16::MAX as usize;

    /// Goes on from the end of `nimbers`, none of which is as large as `ceiling`.
    pub fn new(nimbers: &'t mut Vec<u16>, ceiling: usize, budget: &'t Budget) -> Tally<'t> {
        Tally { nimbers, seen: Box::new([false; 1 << 16]), ceiling, work: 0, budget }
    }

    /// A number that no nimber so far reaches.
    pub fn ceiling(&self) -> usize {
        self.ceiling
    }

    /// Notes some options of the next position.
    #[inline]
    pub fn options(&mut self, ranks: impl ExactSizeIterator<Item = usize>) {
        let (nimbers, seen) = (&self.nimbers[..], &mut *self.seen);
        self.work += ranks.len();
        ranks.for_each(|rank| seen[usize::from(nimbers[rank])] = true);
    }

    /// Records the next position, whose options have all been noted.
    #[inline]
    pub fn finish(&mut self) -> Result<()> {
        let mex = self.seen.iter().take_while(|&&seen| seen).count();
        self.seen[..self.ceiling].fill(false);
        self.record(mex, 16)
    }

    /// The Grundy values so far.
    #[inline]
    pub fn nimbers(&self) -> &[u16] {
        self.nimbers
    }

    /// What the work may spend.
    pub fn budget(&self) -> &Budget {
        self.budget
    }

    /// Records the Grundy value of the next position, which the numbering found in so many `steps`.
    #[inline]
    pub fn record(&mut self, nimber: usize, steps: usize) -> Result<()> {
        self.ceiling = self.ceiling.max(nimber + 1);
        self.nimbers.push(nimber as u16);
        self.work += steps;
        if self.work > 1 << 18 {
            self.work = 0;
            return self.budget.poll();
        }
        Ok(())
    }
}
