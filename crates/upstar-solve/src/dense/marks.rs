//! What is known of each entry while a tier is labelled, in two bits that threads can update at once.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use upstar_base::budget::Charge;
use upstar_values::{Budget, Result};

use super::WORD;

/// Two bits for each of the 64 entries of a word. While a tier is labelled, they mean:
///
/// | `open` | `flag` | The entry |
/// |---|---|---|
/// | 1 | 1 | is not settled, and may turn out to be lost |
/// | 1 | 0 | is known to be lost, or is known not to be lost but is not yet won |
/// | 0 | 1 | has just been found to be won, which the current search for losses must not yet see |
/// | 0 | 0 | is won, or is not a state |
#[derive(Default)]
pub(super) struct Pair {
    open: AtomicU64,
    flag: AtomicU64,
}

impl Pair {
    #[inline]
    pub(super) fn get(&self) -> (u64, u64) {
        (self.open.load(Acquire), self.flag.load(Relaxed))
    }

    /// `flag` is stored first and loaded last. So when an entry changes from `open` to `flag`, another
    /// thread never sees both bits clear, which would make it look won a round too soon.
    #[inline]
    pub(super) fn set(&self, open: u64, flag: u64) {
        self.flag.store(flag, Relaxed);
        self.open.store(open, Release);
    }
}

/// The two bits of every entry of a tier, which tell among other things which states are won.
pub struct Marks {
    pub(super) words: Range<usize>,
    pairs: Vec<Pair>,
    _charge: Charge,
}

impl Marks {
    pub(super) fn new(words: Range<usize>, budget: &Budget) -> Result<Marks> {
        let mut charge = budget.memory().open();
        let mut pairs = charge.reserved(words.len())?;
        while pairs.len() < words.len() {
            budget.poll()?;
            pairs.resize_with(words.len().min(pairs.len() + (1 << 20)), Pair::default);
        }
        Ok(Marks { words, pairs, _charge: charge })
    }

    #[inline]
    pub(super) fn pair(&self, word: usize) -> &Pair {
        &self.pairs[word - self.words.start]
    }

    /// The states of `word` that are not known to be won.
    #[inline]
    pub fn not_won(&self, word: usize) -> u64 {
        let (open, flag) = self.pair(word).get();
        open | flag
    }

    #[inline]
    pub(super) fn is_won(&self, entry: usize) -> bool {
        self.not_won(entry / WORD) >> (entry % WORD) & 1 == 0
    }
}

/// A set of the words of a tier, as one bit for each, so that a pass can skip the words with nothing to do.
pub(super) struct Flags(Vec<AtomicU64>);

impl Flags {
    pub(super) fn new(words: usize, charge: &mut Charge) -> Result<Flags> {
        let mut flags = charge.reserved(words.div_ceil(WORD))?;
        flags.resize_with(words.div_ceil(WORD), AtomicU64::default);
        Ok(Flags(flags))
    }

    #[inline]
    pub(super) fn raise(&self, word: usize) {
        let (group, bit) = (&self.0[word / WORD], 1 << (word % WORD));
        if group.load(Relaxed) & bit == 0 {
            group.fetch_or(bit, Relaxed);
        }
    }

    /// The flags of a group of 64 words.
    pub(super) fn get(&self, group: usize) -> u64 {
        self.0[group].load(Relaxed)
    }

    /// Clears the flags of a group of 64 words, and returns what they were.
    /// No other thread may be raising flags of this group meanwhile.
    #[inline]
    pub(super) fn take(&self, group: usize) -> u64 {
        let flags = self.0[group].load(Relaxed);
        if flags != 0 {
            self.0[group].store(0, Relaxed);
        }
        flags
    }
}

/// Receives the predecessors of the states that have just been settled.
///
/// A predecessor of a loss is marked as won. A predecessor of a win is queued to be tested for a loss.
#[derive(Clone, Copy)]
pub struct Back<'b> {
    /// Whether the states that have just been settled are losses, rather than wins.
    pub(super) are_lost: bool,
    pub(super) marks: &'b Marks,
    /// The words that the next round must look at.
    pub(super) flags: &'b Flags,
}

impl Back<'_> {
    /// Whether it could matter that this entry is a predecessor.
    #[inline]
    pub(super) fn is_open(&self, entry: usize) -> bool {
        self.marks.pair(entry / WORD).get().0 >> (entry % WORD) & 1 == 1
    }

    /// Receives the predecessors that are in `word`, as the bits of `set`.
    #[inline]
    pub fn visit(&self, word: usize, set: u64) {
        let pair = self.marks.pair(word);
        let (open, flag) = pair.get();
        if self.are_lost && set & open != 0 {
            pair.flag.fetch_or(set & open, Relaxed);
            pair.open.fetch_and(!set, Relaxed);
        } else if set & open & flag == 0 {
            return;
        }
        self.flags.raise(word - self.marks.words.start);
    }
}
