//! Wythoff's game: a move takes any number from one of two heaps, or nearly the same number from both.

use std::ops::Range;

use upstar_values::notation::Text;
use upstar_values::{Budget, Player, Result};

use super::write_list;
use crate::catalogue::{About, Entry, Positive, Trials, signature};
use crate::{
    Diagram, NormalPlay, Numbering, Partizan, Receiver, Ruleset, Sign, Structure, Tally, Visit,
};

/// The rules, with the most by which the numbers that are taken from both heaps may differ. A position is the two heaps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wythoff(usize);

impl Wythoff {
    /// The options that take from both heaps lie on diagonals. Each is given by its first option and its length.
    #[inline]
    fn diagonals(&self, [a, b]: [usize; 2]) -> impl Iterator<Item = ([usize; 2], usize)> {
        let more_of_first = (0..a.min(self.0.saturating_add(1))).map(move |more| [a - more, b]);
        let more_of_second = (1..b.min(self.0.saturating_add(1))).map(move |more| [a, b - more]);
        let corners = more_of_first.chain(more_of_second).filter(move |_| a > 0 && b > 0);
        corners.map(|[a, b]| ([a - 1, b - 1], a.min(b)))
    }
}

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
        let both = self
            .diagonals([a, b])
            .flat_map(|([a, b], count)| (0..count).map(move |more| [a - more, b - more]));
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
        let width = small.saturating_add(small / 8 + 1);
        let crossing = width.saturating_mul(self.0.saturating_add(1)).saturating_mul(2);
        let height = Tally::MOST.saturating_sub(crossing);
        (height > width).then(|| Box::new(Strip { rules: self.clone(), width, height }) as _)
    }
}

/// The positions whose first heap is below the width, by the second heap and then the first.
struct Strip {
    rules: Wythoff,
    width: usize,
    /// From a second heap of this size on, there may be too many options.
    height: usize,
}

impl Numbering<[usize; 2]> for Strip {
    fn rank(&self, &[a, b]: &[usize; 2]) -> Option<usize> {
        (a < self.width && b < self.height).then(|| b * self.width + a)
    }

    fn sweep(&mut self, mut ranks: Range<usize>, tally: &mut Tally) -> Result<()> {
        let width = self.width;
        ranks.try_for_each(|rank| {
            let (a, b) = (rank % width, rank / width);
            for (count, step) in [(a, 1), (b, width)] {
                tally.options((1..count + 1).map(|taken| rank - taken * step));
            }
            for ([a, b], count) in self.rules.diagonals([a, b]) {
                tally.options((0..count).map(|more| b * width + a - more * (width + 1)));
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
        let r = (self.0 > 0).then(|| self.0 + 1);
        write_list(out, "wythoff(", heaps.iter().chain(&r), ")")
    }
}

pub(super) fn wythoff<T: Receiver>() -> Entry<T> {
    let about = About {
        name: "wythoff",
        help: "A move takes any number from one of two heaps, or the same number from both. With \
               `r`, the numbers from both may differ by less than that. It is impartial.",
        examples: &[("outcome(wythoff(3,5))", "P"), ("outcome(wythoff(3,10,2))", "N")],
        sample: "wythoff(3,6)",
        trials: Trials::Calls(|random| {
            vec![
                random.usize(..6).into(),
                random.usize(..40).into(),
                random.usize(..5).max(1).into(),
            ]
        }),
    };
    let signatures = vec![
        signature!(|to, a: usize, b: usize| to.position(Wythoff(0), [a, b])),
        signature!(|to, a: usize, b: usize, r: Positive| to.position(Wythoff(r.0 - 1), [a, b])),
    ];
    Entry::new(about, signatures)
}
