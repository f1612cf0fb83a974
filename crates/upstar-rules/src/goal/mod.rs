//! What the search for a goal asks of a game, and the tactics of two families of games.

mod claiming;
mod gravity;
mod pairing;

use std::hash::Hash;

pub use claiming::Claiming;
pub use gravity::falling;
use upstar_values::{Budget, Limit, Result};

use crate::{Pack, Step};

/// The score of a mover who has won. Each ply before the end brings a score one nearer to zero, so
/// that the winner hurries and the loser delays. A win whose length is not known counts as at least 1.
pub const WIN: i64 = 1 << 22;

/// The least and the greatest of some scores.
pub type Window = [i64; 2];

/// Whether a search within `window` must tell a quick win or loss from a slow one.
pub fn asks_how_soon([least, most]: Window) -> bool {
    least < -1 || most > 1
}

/// A score, one ply earlier and for the other player.
#[inline]
pub fn before(score: i64) -> i64 {
    -score + if score.abs() > 1 { score.signum() } else { 0 }
}

/// A game for a goal, in a form that suits its search. Equal tactics share a table.
pub trait Tactics: Clone + Eq + Hash + Send + Sync + 'static {
    /// A position as its mover sees it.
    type State: Pack + Clone + Eq + Hash + Send + Sync + 'static;

    /// What checkpoints call the states. The name must change if their meaning does.
    fn name(&self) -> &'static str;

    /// Bounds on the score. Unless they tell whether it reaches `target`, this also adds moves to
    /// `moves`, best first. A move that is left out is no better than one of those, or than the lower bound.
    fn expand(
        &self,
        state: &Self::State,
        target: i64,
        budget: &Budget,
        moves: &mut Vec<Step<Self::State>>,
    ) -> Result<Window>;

    /// The heap memory that `state` owns.
    fn bytes(&self, state: &Self::State) -> usize;
}

/// The search, as [`Structure::goal_score`](crate::Structure::goal_score) sees it.
pub trait GoalSearch {
    /// Why it stopped.
    type Error: From<Limit>;

    /// What it may spend.
    fn budget(&self) -> &Budget;

    /// The score of `state`; or, if it is at or beyond an end of `window`, a bound on it that is too.
    fn score<T: Tactics>(
        &mut self,
        tactics: &T,
        state: T::State,
        window: Window,
    ) -> Result<i64, Self::Error>;
}
