//! Zermelo's labelling with no stored moves: about a byte and a quarter for each entry of an index.
//!
//! Entries are handled 64 at a time, as the bits of a word, so a game may make a move in all of
//! them at once. They lie in tiers, and no move leads to a later tier. A tier is cut into pages,
//! which are what goes to disk, and what the processes of a cluster share out and send.

mod exits;
mod format1;
mod indexed;
mod locator;
mod marks;
mod need;
mod page;
mod reach;
mod replica;
mod rounds;
mod run;
mod settled;
mod share;
mod store;

use std::ops::Range;

pub use exits::{Exits, Score};
pub use indexed::Indexed;
pub(crate) use locator::{Locator, Request};
pub use marks::{Back, Marks};
pub use need::{Need, extent_of};
use rayon::prelude::*;
pub use run::{Resources, label};
pub use settled::Settled;
pub use share::Share;
pub use store::{CheckpointStore, PageFile, PageWriter, TierStore};
pub use upstar_rules::index::WORD;
use upstar_values::Budget;

use crate::Failure;

type Result<T, E = Failure> = std::result::Result<T, E>;

/// For each entry of a word: its plies plus one, or zero for a draw or no state.
pub type Plies = [u8; WORD];

/// A game as this labelling sees it. A set is some of the entries of one word.
pub trait Dense: Sync {
    /// The word at which each tier ends.
    fn tiers(&self) -> &[usize];

    /// Whether a move can stay in its tier. If not, only [`Dense::start`] is called.
    fn can_stay(&self) -> bool;

    /// How many tiers back [`Dense::start`] may look.
    fn longest_drop(&self) -> usize {
        self.tiers().len()
    }

    /// Notes the states among `set` where the game is over, and the moves that leave the tier.
    /// Gives those of `set` that are states. It is called again if it read a page that was not in memory.
    fn start(&self, word: usize, set: u64, earlier: Settled, exits: &mut Exits) -> u64;

    /// Those of `set` that have a move within the tier to a state that is not won.
    fn escapes(&self, word: usize, set: u64, marks: &Marks) -> u64;

    /// Tells `back` each state of the tier that has a move to one of `set`. Entries that are no states do no harm.
    fn unmoves(&self, word: usize, set: u64, back: Back);

    /// Those of `set`, which have no move, that are draws and not losses.
    fn stalemates(&self, _word: usize, _set: u64) -> u64 {
        0
    }

    /// Fails if any call so far could not follow the rules, so that what it gave is not to be kept.
    fn check(&self) -> upstar_values::Result<()> {
        Ok(())
    }
}

/// The words of each tier.
fn spans(ends: &[usize]) -> impl DoubleEndedIterator<Item = Range<usize>> {
    (0..ends.len()).map(|tier| tier.checked_sub(1).map_or(0, |before| ends[before])..ends[tier])
}

/// Runs `work` on every item, in parallel. A thread takes `together` of them at a time.
fn each<T: Send>(
    items: &mut [T],
    together: usize,
    budget: &Budget,
    work: &(dyn Fn(&mut T) -> Result<()> + Sync),
) -> Result<()> {
    items.par_chunks_mut(together).with_max_len(together * together).try_for_each(|items| {
        items.iter_mut().try_for_each(work)?;
        Ok(budget.poll()?)
    })
}

/// What `work` makes of each of `items`, in parallel.
fn map<T: Sync, U: Send>(
    items: &[T],
    budget: &Budget,
    work: &(dyn Fn(&T) -> Result<U> + Sync),
) -> Result<Vec<U>> {
    let mut pairs = Vec::from_iter(items.iter().map(|item| (item, None)));
    each(&mut pairs, 1, budget, &|(item, made)| work(item).map(|it| *made = Some(it)))?;
    Ok(pairs.into_iter().filter_map(|pair| pair.1).collect())
}
