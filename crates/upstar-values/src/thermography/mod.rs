//! Temperature theory: thermographs, cooling and heating.

mod below_zero;
mod cooling;
mod thermograph;
mod trajectory;
mod walls;

pub use thermograph::Thermograph;
use thermograph::Wall;
pub use walls::{Profile, Replies};
pub(crate) use walls::{WallCaches, Walls};
