//! Tables in memory, and the label of a position.

use std::convert::Infallible;

use upstar_base::budget::Charge;
use upstar_solve::dense::{Need, Plies, Score, Settled, WORD, extent_of};
use upstar_values::{Result, Verdict};

use crate::{Ending, Layout, Material, Position};

/// The label of every position of one material.
pub struct Table {
    pub(crate) layout: Layout,
    /// Only the mated side loses at once, so an odd number of plies is a win.
    pub(crate) plies: Vec<Plies>,
    pub(crate) _charge: Charge,
}

/// The label that a byte of a table stands for.
#[inline]
pub(crate) fn decode(byte: u8) -> Score {
    Score::new(byte.into(), byte.is_multiple_of(2))
}

/// The bytes of a table: all of them, or the tiers that are labelled so far.
#[derive(Clone, Copy)]
pub(crate) enum Bytes<'b> {
    Whole(&'b [Plies]),
    Settled(Settled<'b>),
}

impl<'b> Bytes<'b> {
    #[inline]
    pub(crate) fn word(self, word: usize) -> &'b Plies {
        match self {
            Bytes::Whole(words) => &words[word],
            Bytes::Settled(earlier) => earlier.plies(word),
        }
    }

    #[inline]
    pub(crate) fn entry(self, entry: usize) -> u8 {
        self.word(entry / WORD)[entry % WORD]
    }
}

impl Table {
    /// The memory that generating a table takes, with its successors loaded, in one process or in each of so many.
    pub fn need(material: Material, processes: Option<usize>, threads: usize) -> u64 {
        let entries = |material| (Layout::new(material).words() * WORD) as u64;
        let (layout, none) = (Layout::new(material), Tables::default());
        let extent = extent_of(&Ending::new(&layout, &none));
        let need = Need::of(&extent, processes.unwrap_or(1), threads);
        let own = if processes.is_some() { need.paged } else { need.whole };
        let others = material.successors().into_iter().map(entries).sum::<u64>();
        own + others + crate::file::packers(entries(material) as usize, threads).1 as u64
    }

    /// Its material.
    pub fn material(&self) -> Material {
        self.layout.material
    }

    /// Its bytes, to be changed by tests of the checker.
    #[doc(hidden)]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        self.plies.as_flattened_mut()
    }
}

/// Tables that moves may lead to.
#[derive(Default)]
pub struct Tables(pub Vec<Table>);

impl Tables {
    /// The layout and the bytes of a material or its flip. Bare kings have none.
    #[inline]
    pub(crate) fn of(&self, material: Material) -> Option<(&Layout, Bytes<'_>)> {
        let table =
            self.0.iter().find(|table| [material, material.flipped()].contains(&table.material()));
        assert!(
            table.is_some() || material == Material::KINGS,
            "the table of {material} is loaded"
        );
        table.map(|table| (&table.layout, Bytes::Whole(&table.plies)))
    }

    /// The label of a legal position whose table is here or is `own`, as are those of its options.
    #[inline]
    pub(crate) fn score(&self, own: (&Layout, Bytes), position: &Position) -> Score {
        let Ok(score) = score(position, &mut |position| {
            let material = position.material();
            let table = if material == own.0.material { Some(own) } else { self.of(material) };
            Ok::<_, Infallible>(
                table.map_or(0, |(layout, bytes)| bytes.entry(layout.entry(position))),
            )
        });
        score
    }
}

impl Position {
    /// The label by the definition, from the label of each option.
    #[inline]
    pub fn best<E>(
        &self,
        mut label: impl FnMut(&Position) -> Result<Score, E>,
    ) -> Result<Score, E> {
        let mut best = None;
        self.moves(|_, next| label(next).map(|score| best = best.max(Some(score.before()))))?;
        let ended = || {
            Score::ended(if self.is_in_check(self.mover) { Verdict::Loss } else { Verdict::Draw })
        };
        Ok(best.unwrap_or_else(ended))
    }
}

/// The label of a legal position, where `stored` gives the byte of a position in its table.
/// One with a right to take en passant has no entry, and is labelled from its options.
pub fn score<E>(
    position: &Position,
    stored: &mut impl FnMut(&Position) -> Result<u8, E>,
) -> Result<Score, E> {
    match position.en_passant {
        Some(_) => position.best(|next| score(next, stored)),
        None if position.count == 2 => Ok(Score::DRAW),
        None => stored(position).map(decode),
    }
}
