//! The labels of a run of entries, in memory and compressed. docs/large-games.md describes the compressed form.
//!
//! An entry's *code* is its plies plus one, or zero for a draw or no state.

use std::io::{Read, Write};
use std::ops::Range;
use std::sync::Arc;

use flate2::Compression;
use flate2::bufread::DeflateDecoder;
use flate2::write::DeflateEncoder;
use upstar_base::budget::{Charge, Memory};
use upstar_rules::Pack;
use upstar_rules::bits::Bits;
use upstar_values::{Limit, Verdict};

use super::exits::LAST_CODE;
use super::{Plies, Result, Score, WORD};
use crate::Failure;

/// The words of a page. The last page of a tier may have fewer.
pub(super) const PAGE: usize = 16 * WORD;

/// The words of one page of a tier.
pub(super) fn words_of(tier: &Range<usize>, page: usize) -> Range<usize> {
    tier.start + page * PAGE..tier.end.min(tier.start + (page + 1) * PAGE)
}

pub(super) fn deflate(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut out = DeflateEncoder::new(Vec::new(), Compression::fast());
    Ok(out.write_all(bytes).and_then(|()| out.finish()).or(Err(Limit::Memory))?)
}

/// The bytes that were compressed, of which there may be at most `most`.
pub(super) fn inflate(packed: &[u8], most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most.min(8 * packed.len()));
    let read = DeflateDecoder::new(packed).take(most as u64 + 1).read_to_end(&mut bytes);
    read.ok().filter(|&length| length <= most).map(|_| bytes).ok_or(Failure::Misfit)
}

/// A page of one bit for each entry, compressed. With no bit set, it takes no bytes.
pub(super) fn pack_bits(sets: impl Iterator<Item = u64>) -> Result<Vec<u8>> {
    let bytes = Vec::from_iter(sets.flat_map(u64::to_le_bytes));
    if bytes.iter().all(|&byte| byte == 0) { Ok(Vec::new()) } else { deflate(&bytes) }
}

/// What [`pack_bits`] was given, for a page of so many `words`; or nothing if no bit is set.
pub(super) fn unpack_bits(packed: &[u8], words: usize) -> Result<Vec<u64>> {
    if packed.is_empty() {
        return Ok(Vec::new());
    }
    let bytes = inflate(packed, 8 * words)?;
    let sets = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes));
    if sets.len() == words { Ok(sets) } else { Err(Failure::Misfit) }
}

const LOWEST: u64 = u64::MAX / 0xFF;

/// Collects the lowest bit of each of 64 bytes into one word, after `change` has been applied to them
/// eight at a time. The multiplication moves the lowest bits of eight bytes into the top byte.
#[inline]
pub(super) fn gather(bytes: &Plies, change: impl Fn(u64) -> u64) -> u64 {
    bytes.as_chunks().0.iter().rev().fold(0, |set, eight| {
        set << 8
            | (change(u64::from_le_bytes(*eight)) & LOWEST).wrapping_mul(0x0102_0408_1020_4080)
                >> 56
    })
}

/// The set of the bytes that equal `value`.
#[inline]
pub(super) fn equal(bytes: &Plies, value: u8) -> u64 {
    gather(&bytes.map(|byte| u8::from(byte == value)), |eight| eight)
}

/// The labels of 64 words.
pub(super) struct Group {
    /// The low byte of each code. The high bytes are made only if a game lasts so long.
    pub(super) low: [Plies; WORD],
    pub(super) high: Option<Box<[Plies; WORD]>>,
    /// The states that are lost or drawn.
    pub(super) not_won: [u64; WORD],
}

impl Group {
    #[inline]
    pub(super) fn code(&self, at: usize, place: usize) -> u16 {
        let high = self.high.as_ref().map_or(0, |high| high[at][place]);
        u16::from_le_bytes([self.low[at][place], high])
    }

    #[inline]
    pub(super) fn set(&mut self, at: usize, place: usize, code: u16) {
        let [low, high] = code.to_le_bytes();
        self.low[at][place] = low;
        if high > 0 || self.high.is_some() {
            self.set_high(at, place, high);
        }
    }

    #[cold]
    fn set_high(&mut self, at: usize, place: usize, byte: u8) {
        self.high.get_or_insert_with(|| Box::new([[0; WORD]; WORD]))[at][place] = byte;
    }

    /// The entries of a word that have this code.
    #[inline]
    pub(super) fn with_code(&self, at: usize, code: u16) -> u64 {
        let [low, high] = code.to_le_bytes();
        match &self.high {
            Some(highs) => equal(&self.low[at], low) & equal(&highs[at], high),
            None if high == 0 => equal(&self.low[at], low),
            None => 0,
        }
    }

    /// The least code in a word that is greater than `code`, or zero if there is none.
    #[inline]
    pub(super) fn next_after(&self, at: usize, code: u16) -> u16 {
        let (None, Ok(byte)) = (&self.high, u8::try_from(code)) else {
            let codes = (0..WORD).map(|place| self.code(at, place));
            return codes.filter(|&other| other > code).min().unwrap_or(0);
        };
        let gaps = self.low[at].iter().map(|other| other.saturating_sub(byte).wrapping_sub(1));
        let gap = gaps.fold(u8::MAX, u8::min);
        if gap == u8::MAX { 0 } else { code + u16::from(gap) + 1 }
    }

    #[inline]
    pub(super) fn is_won(&self, at: usize, place: usize) -> bool {
        self.not_won[at] >> place & 1 == 0
    }

    #[inline]
    fn states(&self, at: usize) -> u64 {
        self.not_won[at] | !self.with_code(at, 0)
    }
}

/// How many states there are, and how many wins and losses each round settled.
#[derive(Clone, Default)]
pub(super) struct Counts {
    pub(super) states: u64,
    pub(super) rounds: Vec<[u64; 2]>,
}

impl Counts {
    pub(super) fn add(&mut self, other: &Counts) {
        self.states = self.states.saturating_add(other.states);
        self.rounds.resize(self.rounds.len().max(other.rounds.len()), [0; 2]);
        for (sum, more) in
            self.rounds.as_flattened_mut().iter_mut().zip(other.rounds.as_flattened())
        {
            *sum = sum.saturating_add(*more);
        }
    }

    pub(super) fn to_numbers(&self) -> Vec<u64> {
        [&[self.states], self.rounds.as_flattened()].concat()
    }

    pub(super) fn of_numbers(numbers: &[u64]) -> Result<Counts> {
        let (&states, rest) = numbers.split_first().ok_or(Failure::Misfit)?;
        let decided = rest.iter().try_fold(0u64, |sum, &count| sum.checked_add(count));
        let fits = states >> 56 == 0 && decided.is_some_and(|decided| decided <= states);
        let counts = Counts { states, rounds: rest.as_chunks().0.into() };
        if fits { Ok(counts) } else { Err(Failure::Misfit) }
    }
}

/// The labels of one page. If it has no state, it has no groups.
pub(super) struct Page {
    pub(super) groups: Vec<Group>,
    charge: Charge,
}

impl Page {
    /// The memory of a whole page.
    pub(super) const BYTES: usize = PAGE / WORD * size_of::<Group>();

    /// A page of so many words, in which no entry is a state yet.
    pub(super) fn new(words: usize, memory: &Arc<Memory>) -> Result<Page> {
        let mut charge = memory.open();
        let mut groups = charge.reserved(words.div_ceil(WORD))?;
        let blank = || Group { low: [[0; WORD]; WORD], high: None, not_won: [0; WORD] };
        groups.resize_with(words.div_ceil(WORD), blank);
        Ok(Page { groups, charge })
    }

    /// Pays for the high bytes that its groups have made.
    pub(super) fn pay(&mut self) -> Result<()> {
        let wide = self.groups.iter().filter(|group| group.high.is_some()).count();
        Ok(self.charge.cover(size_of_val(&self.groups[..]) + wide * WORD * WORD)?)
    }

    /// The label of an entry, counted from the start of the page, if it is a state.
    pub(super) fn score(&self, entry: usize) -> Option<Score> {
        let group = self.groups.get(entry / WORD / WORD)?;
        let (at, place) = (entry / WORD % WORD, entry % WORD);
        let (code, is_won) = (group.code(at, place), group.is_won(at, place));
        (code != 0 || !is_won).then(|| Score::new(code, is_won))
    }

    /// Visits each state's code, and whether it is won.
    #[inline]
    fn each_state(&self, mut visit: impl FnMut(u16, bool)) {
        for (group, at) in self.groups.iter().flat_map(|it| (0..WORD).map(move |at| (it, at))) {
            for place in group.states(at).members() {
                visit(group.code(at, place), group.is_won(at, place));
            }
        }
    }

    pub(super) fn counts(&self) -> Counts {
        let mut by_code = vec![[0; 2]];
        self.each_state(|code, is_won| {
            if by_code.len() <= code.into() {
                by_code.resize(usize::from(code) + 1, [0; 2]);
            }
            let verdict = if is_won { Verdict::Win } else { Verdict::Loss };
            by_code[usize::from(code)][verdict as usize] += 1;
        });
        Counts { states: by_code.as_flattened().iter().sum(), rounds: by_code.split_off(1) }
    }

    /// Its compressed form, which is empty if it has no state.
    pub(super) fn pack(&self) -> Result<Vec<u8>> {
        let sets = self.groups.iter().flat_map(|group| (0..WORD).map(|at| group.states(at)));
        let mut bytes = Vec::from_iter(sets.flat_map(u64::to_le_bytes));
        let length = bytes.len();
        self.each_state(|code, is_won| (2 * u32::from(code) + u32::from(is_won)).pack(&mut bytes));
        if bytes.len() == length { Ok(Vec::new()) } else { deflate(&bytes) }
    }

    /// The page of so many `words` that was compressed.
    pub(super) fn unpack(packed: &[u8], words: usize, memory: &Arc<Memory>) -> Result<Page> {
        if packed.is_empty() {
            return Page::new(0, memory);
        }
        let mut page = Page::new(words, memory)?;
        let bytes = inflate(packed, PAGE * (8 + 3 * WORD))?;
        let split = bytes.split_at_checked(8 * WORD * page.groups.len());
        let (sets, mut labels) = split.ok_or(Failure::Misfit)?;
        for (word, set) in sets.as_chunks().0.iter().copied().map(u64::from_le_bytes).enumerate() {
            let (group, at) = (&mut page.groups[word / WORD], word % WORD);
            let mut won = 0;
            for place in set.members() {
                let label = match labels.split_first() {
                    Some((&byte @ ..0x80, rest)) => (labels = rest, byte.into()).1,
                    _ => u32::unpack(&mut labels).unwrap_or(u32::MAX),
                };
                if label / 2 > LAST_CODE.into() {
                    return Err(Failure::Misfit);
                }
                group.set(at, place, (label / 2) as u16);
                won |= u64::from(label & 1) << place;
            }
            group.not_won[at] = set ^ won;
        }
        page.pay().map(|()| page)
    }
}
