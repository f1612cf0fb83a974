//! A ruleset's index, with its type erased, as a game for the dense labelling.

use upstar_rules::index::{Entry, Index, IndexReceiver};
use upstar_values::{Player, Result};

use super::reach::Reach;
use super::{Back, Dense, Exits, Marks, Score, Settled, WORD};
use crate::Position;
use crate::erased::Key;
use crate::label::state_of;

pub(crate) trait Locator: Dense + Send {
    /// The entry of a state of the same game, if it has one.
    fn entry(&self, position: &Position, mover: Player) -> Option<usize>;

    /// Hands `reach` the options of `set`.
    fn expand(&self, word: usize, set: u64, reach: &Reach);
}

/// Makes a [`Locator`] of a ruleset's index.
pub(crate) struct Request {
    pub(crate) misere: bool,
}

/// Treats the states of a word one by one.
struct Singly<K, I> {
    index: I,
    entry: Entry<I, K>,
    misere: bool,
}

impl<K: Key> IndexReceiver<K> for Request {
    type Output = Box<dyn Locator>;

    fn receive<I: Index>(self, index: I, entry: Entry<I, K>) -> Self::Output {
        Box::new(Singly { index, entry, misere: self.misere })
    }
}

impl<K: Key, I: Index> Locator for Singly<K, I> {
    fn entry(&self, position: &Position, mover: Player) -> Option<usize> {
        let (position, mover) = state_of(position, mover);
        (self.entry)(&self.index, &position, mover)
    }

    fn expand(&self, word: usize, set: u64, reach: &Reach) {
        self.index.states(word, set, |_, state| {
            if self.index.ending(state).is_none() {
                self.index.exits(state, |entry| reach.exit(entry));
                self.index.stays(state, |entry| (reach.stay(entry), false).1);
            }
        });
    }
}

impl<K: Key, I: Index> Dense for Singly<K, I> {
    fn tiers(&self) -> &[usize] {
        self.index.tiers()
    }

    fn can_stay(&self) -> bool {
        self.index.can_stay()
    }

    fn longest_drop(&self) -> usize {
        self.index.longest_drop()
    }

    fn start(&self, word: usize, set: u64, earlier: Settled, exits: &mut Exits) -> u64 {
        self.index.states(word, set, |place, state| match self.index.ending(state) {
            Some(verdict) => {
                exits.offer(place, Score::ended(if self.misere { !verdict } else { verdict }))
            }
            None => {
                self.index.exits(state, |entry| exits.offer(place, earlier.score(entry).before()))
            }
        });
        set
    }

    fn escapes(&self, word: usize, set: u64, marks: &Marks) -> u64 {
        let mut found = 0;
        self.index.states(word, set, |place, state| {
            let escapes = self.index.stays(state, |entry| !marks.is_won(entry));
            found |= u64::from(escapes) << place;
        });
        found
    }

    fn unmoves(&self, word: usize, set: u64, back: Back) {
        self.index.states(word, set, |_, state| {
            self.index.unmoves(
                state,
                |entry| back.is_open(entry),
                |entry| back.visit(entry / WORD, 1 << (entry % WORD)),
            );
        });
    }

    fn check(&self) -> Result<()> {
        self.index.check()
    }
}
