//! What a search for the winner can tell about a position without playing it out.

use std::ops::{Add, Neg, Range};

use upstar_values::Game;

/// A value, with its mean and temperature to within one unit.
#[derive(Clone, Copy, Debug)]
pub struct Appraisal {
    /// The exact value.
    pub value: Game,
    /// The mean in units, rounded down.
    pub mean: i32,
    /// Whether that rounding changed it.
    pub is_rounded: bool,
    /// The temperature in units, but not below zero.
    pub temperature: i32,
}

impl Appraisal {
    /// A unit is one move divided by two to this power.
    pub const BITS: usize = 8;

    /// That of the game with no moves.
    pub const ZERO: Appraisal =
        Appraisal { value: Game::ZERO, mean: 0, is_rounded: false, temperature: 0 };
}

impl Neg for Appraisal {
    type Output = Appraisal;

    #[inline]
    fn neg(self) -> Appraisal {
        Appraisal { value: -self.value, mean: -self.mean - i32::from(self.is_rounded), ..self }
    }
}

/// What counting each player's moves says about a position.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mobility {
    /// A guess at Left's advantage, in the units of an [`Appraisal`]. It only orders moves.
    pub lead: i64,
    /// An integer that is at most the value: Left's safe moves, less the most that Right can make.
    pub least: i64,
    /// An integer that is at least the value.
    pub most: i64,
}

impl Mobility {
    /// One move, in the units of [`Mobility::lead`].
    pub const MOVE: i64 = 1 << Appraisal::BITS;

    /// A bound so far from zero that it counts as none, even in a sum.
    pub const UNBOUNDED: i64 = 1 << 40;

    /// A guess, with no bounds.
    #[inline]
    pub fn guess(lead: i64) -> Mobility {
        Mobility { lead, least: -Mobility::UNBOUNDED, most: Mobility::UNBOUNDED }
    }

    /// A guess from how many moves Left and Right have just now.
    #[inline]
    pub fn of_moves([left, right]: [usize; 2]) -> Mobility {
        Mobility::guess((left as i64 - right as i64) * Mobility::MOVE / 2)
    }

    /// Each player can make so many `safe` moves whatever the other does, and never more than `real` ones.
    #[inline]
    pub fn counted(safe: [usize; 2], real: [usize; 2]) -> Mobility {
        let [safe, real] = [safe, real].map(|counts| counts.map(|count| count as i64));
        let (least, most) = (safe[0] - real[1], real[0] - safe[1]);
        Mobility { lead: (least + most) * Mobility::MOVE / 2, least, most }
    }
}

impl Neg for Mobility {
    type Output = Mobility;

    #[inline]
    fn neg(self) -> Mobility {
        Mobility { lead: -self.lead, least: -self.most, most: -self.least }
    }
}

impl Add for Mobility {
    type Output = Mobility;

    #[inline]
    fn add(self, other: Mobility) -> Mobility {
        Mobility {
            lead: self.lead.saturating_add(other.lead),
            least: self.least.saturating_add(other.least),
            most: self.most.saturating_add(other.most),
        }
    }
}

/// The ways to cut a part into bands of whole lines. The sum of the bands is no better for one player than the part.
pub trait Cuts<P> {
    /// How many lines there are.
    fn lines(&self) -> usize;
    /// How hard it is to find the values of the band of these `lines`, and of what play leaves of it, where zero is
    /// next to nothing. It is `None` if the last line adds nothing to the others. A thicker band is harder.
    fn difficulty(&self, lines: Range<usize>) -> Option<usize>;
    /// A band that has a difficulty, from the part or from one of its options.
    fn band(&self, position: &P, lines: Range<usize>) -> P;
    /// Some lines, and at least one, outside which the part and its option agree.
    fn changed(&self, part: &P, option: &P) -> Range<usize>;
}

/// The cuts of a game that has none.
impl<P> Cuts<P> for std::convert::Infallible {
    fn lines(&self) -> usize {
        match *self {}
    }

    fn difficulty(&self, _: Range<usize>) -> Option<usize> {
        match *self {}
    }

    fn band(&self, _: &P, _: Range<usize>) -> P {
        match *self {}
    }

    fn changed(&self, _: &P, _: &P) -> Range<usize> {
        match *self {}
    }
}
