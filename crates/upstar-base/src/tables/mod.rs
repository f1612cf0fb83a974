//! Hash tables whose memory is charged to a budget.

mod block;
mod forgetting;
mod index;
mod names;
mod sync;
mod table;

pub(crate) use block::advise_huge_pages;
pub use block::{Block, Zeroed, prefetch};
pub use forgetting::{COSTS, Replacement};
pub use index::Index;
pub use names::{NameList, Names};
pub use table::{Table, View, hash_of};
