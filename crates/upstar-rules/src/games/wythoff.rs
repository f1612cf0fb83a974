//! Wythoff's game: a move takes any number from one of two heaps, or the same number from both.

use std::ops::Range;

use upstar_values::notation::Text;
use upstar_values::{Budget, Player, Result};

use super::write_list;
use crate::catalogue::{About, Entry, Trials, signature};
use crate::{
    Diagram, NormalPlay, Numbering, Partizan, Receiver, Ruleset, Sign, Structure, Tally, Visit,
};

/// The rules. A position is the two heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wythoff;

impl Partizan for Wythoff {
    type Position = [usize; 2];

    const IMPARTIAL: bool = true;

    fn moves(
        &self,
        &[a, b]: &[usize; 2],
        _: Player,
        _: &Budget,
        visit: impl Visit<[usize; 2]>,
    ) -> Result<()> {
        let both = (1..=a.min(b)).map(|taken| [a - taken, b - taken]);
        (0..a).map(|a| [a, b]).chain((0..b).map(|b| [a, b])).chain(both).try_for_each(visit)
    }
}

impl Structure for Wythoff {
    fn normalise(&self, heaps: &mut [usize; 2], _: &Budget) -> Result<Sign> {
        heaps.sort_unstable();
        Ok(Sign::Plus)
    }
}

impl NormalPlay for Wythoff {
    fn size(&self, [a, b]: &[usize; 2]) -> usize {
        a.saturating_add(*b)
    }

    fn numbering(&self, &[small, _]: &[usize; 2]) -> Option<Box<dyn Numbering<[usize; 2]>>> {
        // Some room to spare, so that a series of growing positions does not start afresh each time.
        (small < Tally::MOST / 4).then(|| Box::new(Strip(small + small / 8 + 1)) as _)
    }
}

/// The positions whose first heap is below this width, by the second heap and then the first.
struct Strip(usize);

impl Numbering<[usize; 2]> for Strip {
    fn rank(&self, &[a, b]: &[usize; 2]) -> Option<usize> {
        (a < self.0 && b < Tally::MOST - 2 * self.0).then(|| b * self.0 + a)
    }

    fn sweep(&mut self, mut ranks: Range<usize>, tally: &mut Tally) -> Result<()> {
        ranks.try_for_each(|rank| {
            let (a, b) = (rank % self.0, rank / self.0);
            for (count, step) in [(a, 1), (b, self.0), (a.min(b), self.0 + 1)] {
                tally.options((1..count + 1).map(|taken| rank - taken * step));
            }
            tally.finish()
        })
    }
}

impl Ruleset for Wythoff {
    type Frame = ();

    crate::pack::packed!();

    fn diagram(&self, _: &(), heaps: &[usize; 2]) -> Option<Diagram> {
        Some(Diagram::Heaps(heaps.map(Into::into).into()))
    }

    fn write_call(&self, _: &(), heaps: &[usize; 2], out: &mut Text) -> Result<()> {
        write_list(out, "wythoff(", heaps, ")")
    }
}

pub(super) fn wythoff<T: Receiver>() -> Entry<T> {
    let about = About {
        name: "wythoff",
        help: "A move takes any number from one of two heaps, or the same number from both. It is \
               impartial.",
        examples: &[("outcome(wythoff(3,5))", "P")],
        sample: "wythoff(3,6)",
        trials: Trials::Calls(|random| vec![random.usize(..6).into(), random.usize(..40).into()]),
    };
    let signatures = vec![signature!(|to, a: usize, b: usize| to.position(Wythoff, [a, b]))];
    Entry::new(about, signatures)
}
