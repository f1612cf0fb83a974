//! Labels as numbers that can be compared, and the best exit of each state.
//!
//! An *exit* is a result that is known before the state's tier is labelled: that of a move to an
//! earlier tier, or that of the game's being over.

use upstar_values::Verdict;

use super::WORD;
use super::page::{Group, gather};
use crate::Label;

/// A label as a number: the greater, the better for the mover.
///
/// A draw is 0, a win in `n` plies is `MATE - n`, and a loss in `n` plies is the negative of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Score(i16);

/// The score of a win in no plies.
const MATE: i16 = i16::MAX - 1;

/// The greatest code that a state may have: its plies, plus one. A score has room for a few more.
pub(super) const LAST_CODE: u16 = 32_001;

impl Score {
    /// A draw.
    pub const DRAW: Score = Score(0);

    /// The label of a state whose `code` is its plies plus one, or zero for a draw.
    #[inline]
    pub fn new(code: u16, is_won: bool) -> Score {
        let size = if code == 0 { 0 } else { MATE + 1 - code as i16 };
        Score(if is_won { size } else { -size })
    }

    /// As a number for another process.
    pub(super) fn to_bits(self) -> u32 {
        self.0.cast_unsigned().into()
    }

    pub(super) fn of_bits(bits: u32) -> Score {
        Score((bits as i16).clamp(-MATE, MATE))
    }

    /// The label where the game is over.
    #[inline]
    pub fn ended(verdict: Verdict) -> Score {
        Score::new(matches!(verdict, Verdict::Win | Verdict::Loss).into(), verdict == Verdict::Win)
    }

    /// What a move to a state with this label is worth to the player who makes it.
    #[inline]
    pub fn before(self) -> Score {
        Score(self.0.signum() - self.0)
    }

    /// The result for the mover.
    #[inline]
    pub fn verdict(self) -> Verdict {
        [Verdict::Loss, Verdict::Draw, Verdict::Win][(self.0.signum() + 1) as usize]
    }

    /// How many moves the game lasts, unless it is a draw.
    #[inline]
    pub fn plies(self) -> Option<u32> {
        (self.0 != 0).then(|| (MATE - self.0.abs()) as u32)
    }
}

impl From<Score> for Label {
    fn from(score: Score) -> Label {
        Label { verdict: score.verdict(), round: score.plies(), may_be_sooner: false }
    }
}

/// For each of the 64 states of a word, the score of its best exit so far.
pub struct Exits([i16; WORD]);

const NONE: i16 = i16::MIN;

impl Exits {
    pub(super) fn new() -> Exits {
        Exits([NONE; WORD])
    }

    /// Records an exit with this `score` for the state at `place` in the word, if it is the best so far.
    #[inline]
    pub fn offer(&mut self, place: usize, score: Score) {
        let best = &mut self.0[place % WORD];
        *best = score.0.max(*best);
    }

    /// Gives each state of a word of `group` the code of its best exit, and returns the greatest code after two sets.
    ///
    /// In the first, the best exit wins. In the second, it wins or draws, so the state cannot be lost.
    #[inline]
    pub(super) fn write(&self, group: &mut Group, at: usize) -> ([u64; 2], u16) {
        let code = |best: i16| if best == NONE || best == 0 { 0 } else { MATE + 1 - best.abs() };
        let (mut kinds, mut greatest) = ([0; WORD], 0);
        for ((byte, kind), &best) in group.low[at].iter_mut().zip(&mut kinds).zip(&self.0) {
            (*byte, greatest) = (code(best) as u8, greatest.max(code(best)));
            *kind = u8::from(best > 0) | u8::from(best >= 0) << 1;
        }
        if greatest > u8::MAX.into() {
            (0..WORD).for_each(|place| group.set(at, place, code(self.0[place]) as u16));
        }
        ([0, 1].map(|bit| gather(&kinds, |bytes| bytes >> bit)), greatest as u16)
    }
}
