//! Positions of Sprouts, as the strings of Lemoine and Viennot (arXiv:1008.2320).
//!
//! The curves cut the plane into *regions*. Each region has some *boundaries*, and a boundary lists the
//! spots that a walk along it meets. Regions that share no live spot fall into separate *lands*.
//! A position is a list of tokens: spots, and the ends of those three things.

mod canonical;
mod moves;
mod notation;

pub(crate) use moves::options;
pub(crate) use notation::{lands, read, write};
use smallvec::SmallVec;

pub(crate) type Tokens = SmallVec<[u8; 36]>;

/// The tokens 0, 1 and 2 are spots that are met once, with so many curves at them. Each token from
/// this one on names a spot that has one life, and is met twice in its land.
const FIRST_LETTER: u8 = 3;

/// The most lives in a land. A move makes three letters more, and all must come before the ends.
pub(crate) const MOST_LIVES: usize = 240;

pub(crate) const END_OF_BOUNDARY: u8 = 253;
pub(crate) const END_OF_REGION: u8 = 254;
pub(crate) const END_OF_LAND: u8 = 255;

/// The pieces of `tokens` that come before each `end`.
#[inline]
pub(crate) fn pieces(tokens: &[u8], end: u8) -> impl Iterator<Item = &[u8]> + Clone {
    tokens.split_inclusive(move |&token| token == end).map(|piece| &piece[..piece.len() - 1])
}

/// Twice the lives that a token stands for, since a letter comes twice.
#[inline]
pub(crate) fn half_lives(token: u8) -> usize {
    match token {
        ..FIRST_LETTER => 6 - 2 * usize::from(token),
        END_OF_BOUNDARY.. => 0,
        _ => 1,
    }
}
