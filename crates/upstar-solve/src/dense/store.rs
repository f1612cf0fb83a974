//! Where a labelling keeps its finished steps. The files themselves are another crate's business.

use std::io::{self, Read, Write};
use std::sync::Arc;

use upstar_values::{Budget, Result};

use super::Share;

/// Keeps steps that are written and read whole, so that another run can go on from them.
/// To stop the work for a reason of its own, it fails with any limit.
pub trait CheckpointStore: Send {
    /// Has `read` take what was kept of a step, if there is any. Gives whether there was.
    fn load(
        &mut self,
        step: &str,
        read: &mut dyn FnMut(&mut dyn Read) -> io::Result<()>,
    ) -> Result<bool>;

    /// Keeps what `write` writes of a step.
    fn save(&mut self, step: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<()>;
}

/// Keeps the pages of finished tiers. A file that cannot be used ends the call through [`Budget::fail`].
pub trait TierStore: Sync {
    /// Whether the user asked for it. If not, it is used only when memory will not do.
    fn is_wanted(&self) -> bool;

    /// Refuses the work unless there is room for about so many `bytes`, with those that it has already.
    fn reserve(&self, bytes: u64) -> Result<()>;

    /// What an earlier run kept of this share of a step, which has so many `pages` in all.
    fn find(&self, step: &str, share: Share, pages: usize) -> Result<Option<Arc<dyn PageFile>>>;

    /// Starts to keep this share of a step. Nothing is found of it until it is finished.
    fn create(&self, step: &str, share: Share, pages: usize) -> Result<Box<dyn PageWriter + '_>>;
}

/// Takes the pages of a share, in order.
pub trait PageWriter: Send {
    /// Takes the next page.
    fn push(&mut self, packed: &[u8]) -> Result<()>;

    /// Ends the step, with some numbers that describe it.
    fn finish(self: Box<Self>, counts: Vec<u64>) -> Result<Arc<dyn PageFile>>;
}

/// A finished step.
pub trait PageFile: Send + Sync {
    /// One of the share's pages, by its number in the tier.
    fn read(&self, page: usize, budget: &Budget) -> Result<Vec<u8>>;

    /// The numbers that came with it.
    fn counts(&self) -> &[u64];
}
