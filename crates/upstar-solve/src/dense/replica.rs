//! The rounds of a tier on a cluster.
//!
//! Each process has the codes of its own share, and a copy of the marks of the whole tier, in which a state of
//! another share is open until it is won. A round takes two exchanges: the owners tell everyone of their
//! new wins, and everyone tells the owners of the predecessors that it has visited.

use std::ops::Range;

use upstar_rules::Pack;
use upstar_rules::bits::Bits;

use super::marks::Flags;
use super::page::{PAGE, deflate, inflate, pack_bits, unpack_bits, words_of};
use super::share::{Peers, Share, pages_in, put_page};
use super::{Back, Marks, Result, WORD, map};
use crate::Failure;

/// How many pages of states are sent at a time.
const BATCH: usize = 1 << 8;

pub(super) struct Replica<'r, 'p> {
    marks: &'r Marks,
    peers: &'r mut Peers<'p>,
}

/// Rising numbers, as the gaps between them, compressed.
fn pack_numbers(numbers: impl Iterator<Item = usize>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    numbers.fold(0, |last, number| ((number - last).pack(&mut bytes), number).1);
    if bytes.is_empty() { Ok(bytes) } else { deflate(&bytes) }
}

/// Visits what [`pack_numbers`] was given, all of which must lie in `range`.
fn each_number(packed: &[u8], range: Range<usize>, mut visit: impl FnMut(usize)) -> Result<()> {
    let bytes = if packed.is_empty() { Vec::new() } else { inflate(packed, range.len() + 16)? };
    let (mut bytes, mut number) = (&bytes[..], 0usize);
    while !bytes.is_empty() {
        let next = usize::unpack(&mut bytes).and_then(|gap| number.checked_add(gap));
        number = next.filter(|next| range.contains(next)).ok_or(Failure::Misfit)?;
        visit(number);
    }
    Ok(())
}

impl<'r, 'p> Replica<'r, 'p> {
    /// Finds out which entries of the other shares are states.
    pub(super) fn new(marks: &'r Marks, peers: &'r mut Peers<'p>) -> Result<Self> {
        let (pages, mut is_any_busy) = (marks.words.len().div_ceil(PAGE), true);
        let mut own = peers.share.of(pages);
        while is_any_busy {
            let (batch, mut message) = (Vec::from_iter(own.by_ref().take(BATCH)), Vec::new());
            let packed = map(&batch, peers.budget, &|&page| {
                pack_bits(words_of(&marks.words, page).map(|word| marks.not_won(word)))
            })?;
            batch.iter().zip(&packed).for_each(|(&page, it)| put_page(&mut message, page, it));
            let messages;
            (messages, is_any_busy) =
                peers.exchange(to_others(message, peers.share), !own.is_empty())?;
            for (page, packed) in pages_in(&messages)? {
                let words = (page < pages).then(|| words_of(&marks.words, page));
                let words = words.ok_or(Failure::Misfit)?;
                for (states, word) in unpack_bits(packed, words.len())?.into_iter().zip(words) {
                    marks.pair(word).set(states, states);
                }
            }
        }
        Ok(Replica { marks, peers })
    }

    /// The words of a process's share, counted from the start of the tier.
    fn share_of(&self, process: usize) -> Range<usize> {
        let words = self.marks.words.len();
        let pages = Share { process, ..self.peers.share }.of(words.div_ceil(PAGE));
        words.min(pages.start * PAGE)..words.min(pages.end * PAGE)
    }

    /// The entries of a process's share, counted in the same way.
    fn entries_of(&self, process: usize) -> Range<usize> {
        self.share_of(process).start * WORD..self.share_of(process).end * WORD
    }

    /// The words of a share that are in the sets that `flagged` gives for their groups.
    fn words(&self, process: usize, flagged: impl Fn(usize) -> u64) -> impl Iterator<Item = usize> {
        let groups = self.share_of(process).step_by(WORD);
        groups.flat_map(move |first| flagged(first / WORD).members().map(move |at| first + at))
    }

    /// The entries of `words` that are won, but not yet visibly.
    fn new_wins(&self, words: impl Iterator<Item = usize>) -> Result<Vec<u8>> {
        pack_numbers(words.flat_map(|word| {
            let (open, flag) = self.marks.pair(self.marks.words.start + word).get();
            (flag & !open).members().map(move |place| word * WORD + place)
        }))
    }

    /// Tells the others of the wins that are about to be made visible, and makes theirs visible here.
    pub(super) fn share_wins(&mut self, winning: &Flags) -> Result<()> {
        let own = self.new_wins(self.words(self.peers.share.process, |it| winning.get(it)))?;
        let messages = self.peers.exchange(to_others(own, self.peers.share), false)?.0;
        messages.iter().enumerate().try_for_each(|(sender, message)| {
            each_number(message, self.entries_of(sender), |entry| {
                let pair = self.marks.pair(self.marks.words.start + entry / WORD);
                let ((open, flag), others) = (pair.get(), !(1 << (entry % WORD)));
                pair.set(open & others, flag & others);
            })
        })
    }

    /// Hands what `doubtful` and `winning` have received to its owners. Gives whether any process `is_busy`.
    pub(super) fn send_back(
        &mut self,
        [doubtful, winning]: [Back; 2],
        is_busy: bool,
    ) -> Result<bool> {
        let (own, mut messages) = (self.peers.share.process, self.peers.blank());
        for (owner, message) in messages.iter_mut().enumerate().filter(|it| it.0 != own) {
            put_page(message, 0, &pack_numbers(self.words(owner, |it| doubtful.flags.take(it)))?);
            put_page(message, 1, &self.new_wins(self.words(owner, |it| winning.flags.take(it)))?);
        }
        let (messages, is_any_busy) = self.peers.exchange(messages, is_busy)?;
        for (kind, packed) in pages_in(&messages)? {
            match kind {
                0 => each_number(packed, self.share_of(own), |word| doubtful.flags.raise(word))?,
                _ => each_number(packed, self.entries_of(own), |entry| {
                    winning.visit(self.marks.words.start + entry / WORD, 1 << (entry % WORD));
                })?,
            }
        }
        Ok(is_any_busy)
    }
}

fn to_others(message: Vec<u8>, share: Share) -> Vec<Vec<u8>> {
    let mut messages = vec![message; share.processes];
    messages[share.process].clear();
    messages
}
