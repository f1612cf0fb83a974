//! Numbers the boards that have given counts of each code.
//!
//! The codes take their cells in turn, from those that are left. Each choice is a digit: its rank in
//! colexicographic order, which is the sum of `C(place, k)` for its `k`th cell. The commonest code takes the rest.

use std::sync::LazyLock;

use smallvec::SmallVec;
use upstar_base::budget::Charge;
use upstar_rules::bits::Bits;
use upstar_values::Result;

use super::effects::Counts;

/// `C(n, k)`, which for `n` up to 64 is less than `2^61`.
static BINOMIALS: LazyLock<Vec<[u64; 72]>> = LazyLock::new(|| {
    let first = std::array::from_fn(|k| u64::from(k == 0));
    let next = |row: &[u64; 72]| {
        Some(std::array::from_fn(|k| if k == 0 { 1 } else { row[k - 1] + row[k] }))
    };
    std::iter::successors(Some(first), next).take(65).collect()
});

/// How many boards have these counts. It saturates.
pub(super) fn arrangements(counts: &Counts) -> u64 {
    let mut cells = 0;
    counts.iter().fold(1, |product, &count| {
        cells += usize::from(count);
        product.saturating_mul(BINOMIALS[cells][usize::from(count)])
    })
}

/// The order in which the codes of one class take their cells.
pub(super) struct Digits {
    /// Each code, with its count and its number of choices.
    chosen: SmallVec<[(u8, u8, u64); 3]>,
    rest: u8,
}

impl Digits {
    pub(super) fn of(counts: &Counts) -> Digits {
        let rest = (0..counts.len()).max_by_key(|&code| counts[code]).unwrap_or(0);
        let mut left = counts.iter().copied().map(usize::from).sum::<usize>();
        let chosen =
            (0..counts.len()).filter(|&code| code != rest && counts[code] > 0).map(|code| {
                let count = usize::from(counts[code]);
                left -= count;
                (code as u8, counts[code], BINOMIALS[left + count][count])
            });
        Digits { chosen: chosen.collect(), rest: rest as u8 }
    }

    /// Visits each code of the board with this rank on `cells`, with the cells that hold it.
    #[inline]
    pub(super) fn unrank(&self, mut rank: u64, mut cells: u64, mut visit: impl FnMut(u8, u64)) {
        let (binomials, mut left) = (&**BINOMIALS, cells.count_ones() as usize);
        for &(code, count, choices) in &self.chosen {
            let (mut digit, mut count, mut unseen, mut set) =
                (rank % choices, usize::from(count), cells, 0);
            for row in binomials[..left].iter().rev() {
                // Branches here would be taken at random.
                let (cell, fewer) = (1 << (unseen | 1).ilog2(), row[count]);
                let is_taken = digit >= fewer;
                digit -= if is_taken { fewer } else { 0 };
                set |= if is_taken { cell } else { 0 };
                (count, unseen) = (count - usize::from(is_taken), unseen ^ cell);
            }
            visit(code, set);
            (rank, cells) = (rank / choices, cells ^ set);
            left = cells.count_ones() as usize;
        }
        visit(self.rest, cells);
    }
}

/// Tables that rank a set a byte at a time.
pub(super) struct Ranks {
    /// For a byte of the cells and the same byte of a set: the set's bits, with the other cells squeezed out.
    squeezed: Vec<[u8; 256]>,
    ones: [u8; 256],
    /// For so many cells before a byte, and so many members among those: what each squeezed byte adds to the rank.
    terms: Vec<[u64; 256]>,
    width: usize,
}

impl Ranks {
    /// The memory of the tables for so many cells.
    pub(super) fn bytes(cells: usize) -> usize {
        (1 << 16) + (cells + 1) * (cells / 2 + 1) * size_of::<[u64; 256]>()
    }

    pub(super) fn new(cells: usize, charge: &mut Charge) -> Result<Ranks> {
        // A code that is not the commonest has at most half of the cells.
        let width = cells / 2 + 1;
        let mut squeezed = charge.filled(256, [0; 256])?;
        for (mask, table) in squeezed.iter_mut().enumerate() {
            for (set, bits) in table.iter_mut().enumerate() {
                let places = (mask as u64).members().enumerate();
                *bits =
                    places.fold(0, |bits, (place, cell)| bits | (set as u8 >> cell & 1) << place);
            }
        }
        let mut terms = charge.filled((cells + 1) * width, [0; 256])?;
        for (at, table) in terms.iter_mut().enumerate() {
            for (bits, sum) in table.iter_mut().enumerate() {
                let members = (bits as u64).members().zip(at % width + 1..);
                let term = |(place, k): (usize, usize)| Some(BINOMIALS.get(at / width + place)?[k]);
                *sum = members.filter_map(term).fold(0, u64::wrapping_add);
            }
        }
        Ok(Ranks {
            squeezed,
            ones: std::array::from_fn(|byte| byte.count_ones() as u8),
            terms,
            width,
        })
    }

    /// The rank of the board on `cells` on which `holding` gives the cells of each code.
    #[inline]
    pub(super) fn rank(&self, digits: &Digits, mut cells: u64, holding: impl Fn(u8) -> u64) -> u64 {
        let (mut rank, mut place) = (0, 1);
        for &(code, _, choices) in &digits.chosen {
            let (mut set, mut free, mut row, mut digit) = (holding(code), cells, 0, 0);
            cells ^= set;
            while set != 0 {
                let (mask, members) = (usize::from(free as u8), usize::from(set as u8));
                digit += self.terms[row][usize::from(self.squeezed[mask][members])];
                row += usize::from(self.ones[mask]) * self.width + usize::from(self.ones[members]);
                (set, free) = (set >> 8, free >> 8);
            }
            (rank, place) = (rank + digit * place, place * choices);
        }
        rank
    }
}
