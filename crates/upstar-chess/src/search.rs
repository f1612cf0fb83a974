//! The label of a position that is near to mate, found without a table.

use upstar_solve::dense::Score;
use upstar_values::{Budget, Result, Verdict};

use crate::Position;

impl Position {
    /// The label that a table would give, if the game is over or best play mates within so many plies.
    pub fn searched(&self, most: u8, budget: &Budget) -> Result<Option<Score>> {
        if !self.has_move() && !self.is_in_check(self.mover) {
            return Ok(Some(Score::ended(Verdict::Draw)));
        }
        for plies in 0..=most {
            budget.poll()?;
            if self.is_mate_within(plies) {
                return Ok(Some(Score::new(u16::from(plies) + 1, plies % 2 == 1)));
            }
        }
        Ok(None)
    }

    /// Whether the mover mates within an odd number of plies, or is mated within an even one.
    fn is_mate_within(&self, plies: u8) -> bool {
        // An error is the only way to end a visit early.
        let has_option = |is_mate: bool| {
            let fits = |next: &Position| next.is_mate_within(plies - 1) == is_mate;
            self.moves(|_, next| if fits(next) { Err(()) } else { Ok(()) }).is_err()
        };
        match plies {
            0 => self.is_in_check(self.mover) && !self.has_move(),
            _ if plies % 2 == 1 => has_option(true),
            _ => !has_option(false) && (self.is_in_check(self.mover) || self.has_move()),
        }
    }
}
