//! One game of random turns, in a game for a goal or for points.

use upstar_rules::Objective;
use upstar_values::{Algebra, Player, Verdict};

use crate::{Failure, Position};

/// How a game went.
#[derive(Default)]
pub struct Playout {
    /// The result for the player who started, unless the game was cut short.
    pub verdict: Option<Verdict>,
    /// How many ways there were to play each turn.
    pub choices: Vec<usize>,
}

impl Position {
    /// Plays at most so many turns. `choose` picks one of so many ways to play each.
    pub fn playout(
        &self,
        algebra: &mut Algebra,
        first: Player,
        most_turns: usize,
        mut choose: impl FnMut(usize) -> usize,
    ) -> Result<Playout, Failure> {
        let is_for_points = self.objective() == Some(Objective::Points);
        let (mut position, mut mover, mut choices) = (self.clone(), first, Vec::new());
        let mut left_lead = 0i64;
        let verdict = loop {
            if let Some((board, owner)) = position.lone_board().filter(|_| !is_for_points) {
                let own = if owner == Player::Left { mover } else { !mover };
                if let Some(verdict) = board.ending(own, algebra.budget())? {
                    break verdict;
                }
            }
            let mut turns = position.turns(algebra, mover)?;
            let sign = if mover == Player::Left { 1 } else { -1 };
            if turns.is_empty() && is_for_points {
                let lead = sign
                    * left_lead.saturating_add(position.final_points(algebra.budget())?).signum();
                break [Verdict::Loss, Verdict::Draw, Verdict::Win][(1 + lead) as usize];
            } else if turns.is_empty() {
                break Verdict::Loss;
            } else if choices.len() == most_turns {
                return Ok(Playout { verdict: None, choices });
            }
            choices.push(turns.len());
            let (next, points) = turns.swap_remove(choose(turns.len()));
            (position, mover, left_lead) = (next, !mover, left_lead.saturating_add(sign * points));
        };
        Ok(Playout { verdict: Some(if mover == first { verdict } else { !verdict }), choices })
    }
}
