//! Finds the entries that play reaches, from the start's tier down.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use upstar_base::budget::{Charge, Memory};
use upstar_values::{Budget, Limit};

use super::page::{PAGE, pack_bits, unpack_bits, words_of};
use super::run::Run;
use super::share::{Peers, pages_in, put_page};
use super::{Locator, PageFile, Result, WORD, each, map, spans};
use crate::Failure;

/// The words that a thread takes at a time, and the pages that are compressed or sent at a time.
const PIECE: usize = PAGE / 4;
const BATCH: usize = 1 << 7;

struct Bits {
    sets: Vec<AtomicU64>,
    _charge: Charge,
}

/// A set of the entries of a tier. A page takes no memory until it has a member.
pub(super) struct Bitmap {
    words: Range<usize>,
    pages: Vec<OnceLock<Option<Bits>>>,
    memory: Arc<Memory>,
    /// Whether a member has been lost for want of memory.
    is_full: AtomicBool,
    charge: Charge,
}

impl Bitmap {
    /// It takes no members until it is opened.
    fn new(words: Range<usize>, budget: &Budget) -> Bitmap {
        let (memory, charge) = (Arc::clone(budget.memory()), budget.memory().open());
        Bitmap { words, pages: Vec::new(), memory, is_full: false.into(), charge }
    }

    fn open(&mut self) -> Result<()> {
        if self.pages.is_empty() {
            self.pages = self.charge.reserved(self.words.len().div_ceil(PAGE))?;
            self.pages.resize_with(self.words.len().div_ceil(PAGE), OnceLock::new);
        }
        Ok(())
    }

    #[inline]
    fn sets(&self, page: usize) -> &[AtomicU64] {
        self.pages[page].get().and_then(Option::as_ref).map_or(&[], |bits| &bits.sets)
    }

    #[cold]
    fn make(&self, page: usize) -> Option<Bits> {
        let (mut charge, words) = (self.memory.open(), words_of(&self.words, page).len());
        let sets = charge.reserved(words).inspect_err(|_| self.is_full.store(true, Relaxed));
        let mut sets = sets.ok()?;
        sets.resize_with(words, AtomicU64::default);
        Some(Bits { sets, _charge: charge })
    }

    /// Whether it plainly has `entry`, which may be of another tier.
    #[inline(always)]
    fn has(&self, entry: usize) -> bool {
        let offset = (entry / WORD).wrapping_sub(self.words.start);
        let bits = self.pages.get(offset / PAGE).and_then(OnceLock::get).and_then(Option::as_ref);
        let set = bits.and_then(|bits| bits.sets.get(offset % PAGE));
        set.is_some_and(|set| set.load(Relaxed) >> (entry % WORD) & 1 == 1)
    }

    /// Adds some entries of a word, and gives those that are new.
    #[inline]
    fn insert(&self, word: usize, set: u64) -> u64 {
        let (page, at) = ((word - self.words.start) / PAGE, (word - self.words.start) % PAGE);
        let Some(bits) = self.pages[page].get_or_init(|| self.make(page)) else { return 0 };
        let new = set & !bits.sets[at].load(Relaxed);
        if new != 0 {
            bits.sets[at].fetch_or(new, Relaxed);
        }
        new
    }

    fn packed(&self, page: usize) -> Result<Vec<u8>> {
        pack_bits(self.sets(page).iter().map(|set| set.load(Relaxed)))
    }

    /// Visits each word of a compressed page that has members.
    fn unpack(&self, page: usize, packed: &[u8], visit: impl Fn(usize, u64)) -> Result<()> {
        let words = (page < self.pages.len()).then(|| words_of(&self.words, page));
        let words = words.ok_or(Failure::Misfit)?;
        let sets = unpack_bits(packed, words.len())?.into_iter().zip(words);
        sets.filter(|it| it.0 != 0).for_each(|(set, word)| visit(word, set));
        Ok(())
    }

    /// Sends the pages of the other shares to their owners and drops them. Gives what came for this share.
    fn hand_over(&mut self, peers: &mut Peers) -> Result<Vec<Vec<u8>>> {
        let (count, mut received, mut is_any_busy) =
            (self.pages.len(), Vec::new(), !peers.is_alone());
        let own = peers.share.of(count);
        let others = (0..own.start).chain(own.end..count);
        let others = Vec::from_iter(others.filter(|&page| !self.sets(page).is_empty()));
        let mut batches = others.chunks(BATCH);
        while is_any_busy {
            let (batch, mut messages) = (batches.next().unwrap_or_default(), peers.blank());
            for (&page, packed) in
                batch.iter().zip(map(batch, peers.budget, &|&it| self.packed(it))?)
            {
                put_page(&mut messages[peers.share.owner(page, count)], page, &packed);
                self.pages[page].take();
            }
            (messages, is_any_busy) = peers.exchange(messages, batches.len() > 0)?;
            self.charge.grow(messages.iter().map(Vec::len).sum())?;
            received.extend(messages);
        }
        self.charge.lower(size_of_val(&self.pages[..]));
        Ok(received)
    }
}

/// Receives the options of the states of one tier.
pub(crate) struct Reach<'r> {
    /// What is reached in the earlier tiers, in the last of those if there is one, and in the tier itself.
    earlier: &'r [Bitmap],
    below: &'r Bitmap,
    own: &'r Bitmap,
    /// The states of the tier whose moves have still to be followed.
    pending: &'r Bitmap,
}

impl<'r> Reach<'r> {
    /// For the last of `seen`.
    fn new(seen: &'r [Bitmap], pending: &'r Bitmap) -> Reach<'r> {
        let (own, earlier) = seen.split_last().unwrap_or((pending, seen));
        Reach { earlier, below: earlier.last().unwrap_or(own), own, pending }
    }

    /// Receives an option in an earlier tier.
    #[inline(always)]
    pub(crate) fn exit(&self, entry: usize) {
        if !self.below.has(entry) {
            self.new_exit(entry);
        }
    }

    fn new_exit(&self, entry: usize) {
        if let Some(tier) = self.earlier.iter().rfind(|tier| tier.words.start <= entry / WORD) {
            tier.insert(entry / WORD, 1 << (entry % WORD));
        }
    }

    /// Receives an option in the same tier.
    #[inline(always)]
    pub(crate) fn stay(&self, entry: usize) {
        if !self.own.has(entry) {
            self.stay_all(entry / WORD, 1 << (entry % WORD));
        }
    }

    fn stay_all(&self, word: usize, set: u64) {
        if let new @ 1.. = self.own.insert(word, set) {
            self.pending.insert(word, new);
        }
    }
}

/// The states of one tier, or of this process's share of it.
pub(super) enum Reached {
    InMemory(Bitmap),
    OnDisk(Arc<dyn PageFile>),
}

impl Reached {
    /// Takes the set of each word of a page; or nothing if it has no state.
    pub(super) fn take(&mut self, page: usize, words: usize, budget: &Budget) -> Result<Vec<u64>> {
        match self {
            Reached::OnDisk(file) => unpack_bits(&file.read(page, budget)?, words),
            Reached::InMemory(bitmap) => {
                let sets = bitmap.pages[page].take().flatten().into_iter().flat_map(|it| it.sets);
                Ok(sets.map(AtomicU64::into_inner).collect())
            }
        }
    }
}

impl Run<'_> {
    /// What is reached from `start` in each tier. An earlier run has `kept` some, which `step` names.
    pub(super) fn reach(
        &mut self,
        locator: &dyn Locator,
        start: usize,
        kept: Vec<Option<Arc<dyn PageFile>>>,
        step: &dyn Fn(usize) -> String,
    ) -> Result<Vec<Reached>> {
        let mut seen =
            Vec::from_iter(spans(locator.tiers()).map(|it| Bitmap::new(it, self.budget)));
        let mut reached = Vec::new();
        for (number, file) in kept.iter().enumerate().rev() {
            let lowest = number.saturating_sub(locator.longest_drop());
            if kept[lowest..=number].iter().any(Option::is_none) {
                seen[lowest..].iter_mut().try_for_each(Bitmap::open)?;
                let tier = &seen[number];
                if tier.words.contains(&(start / WORD)) {
                    tier.insert(start / WORD, 1 << (start % WORD));
                }
                for page in self.peers.share.of(tier.pages.len()) {
                    let Some(file) = file else { break };
                    let insert = |word, set| _ = tier.insert(word, set);
                    tier.unpack(page, &file.read(page, self.budget)?, insert)?;
                }
                self.expand(locator, &mut seen)?;
            }
            let tier = seen.pop().expect("there is one for each tier");
            reached.push(match (file, self.store) {
                (Some(file), _) => Reached::OnDisk(Arc::clone(file)),
                (_, Some(store)) => {
                    let mut writer =
                        store.create(&step(number), self.peers.share, tier.pages.len())?;
                    for batch in Vec::from_iter(self.peers.share.of(tier.pages.len())).chunks(BATCH)
                    {
                        let packed = map(batch, self.budget, &|&page| tier.packed(page))?;
                        packed.iter().try_for_each(|packed| writer.push(packed))?;
                    }
                    Reached::OnDisk(writer.finish(Vec::new())?)
                }
                _ => Reached::InMemory(tier),
            });
        }
        reached.reverse();
        Ok(reached)
    }

    /// Follows every move from the states of the last of `seen`, and from those in it that they lead to.
    fn expand(&mut self, locator: &dyn Locator, seen: &mut [Bitmap]) -> Result<()> {
        let last = seen.len() - 1;
        let received = seen[last].hand_over(&mut self.peers)?;
        let (seen, tier) = (&*seen, &seen[last]);
        map(&pages_in(&received)?, self.budget, &|&(page, packed)| {
            tier.unpack(page, packed, |word, set| _ = tier.insert(word, set))
        })?;
        let own = self.peers.share.of(tier.pages.len());
        let mut pieces = Vec::from_iter((own.start * PAGE..own.end * PAGE).step_by(PIECE));
        let mut pending = Bitmap::new(tier.words.clone(), self.budget);
        let can_stay = locator.can_stay();
        if can_stay {
            pending.open()?;
            for page in own {
                let sets = tier.sets(page).iter().map(|set| set.load(Relaxed));
                sets.zip(words_of(&tier.words, page))
                    .for_each(|(set, word)| _ = pending.insert(word, set));
            }
        }
        loop {
            let (reach, is_busy) = (Reach::new(seen, &pending), AtomicBool::new(false));
            each(&mut pieces, 1, self.budget, &|&mut first| {
                let sets = if can_stay { &pending } else { tier }.sets(first / PAGE).iter();
                let words = sets.skip(first % PAGE).take(PIECE).zip(tier.words.start + first..);
                for (set, word) in words.filter(|it| it.0.load(Relaxed) != 0) {
                    let set = if can_stay { set.swap(0, Relaxed) } else { set.load(Relaxed) };
                    locator.expand(word, set, &reach);
                    if !is_busy.load(Relaxed) {
                        is_busy.store(true, Relaxed);
                    }
                }
                Ok(())
            })?;
            if !can_stay {
                break;
            }
            let received = pending.hand_over(&mut self.peers)?;
            let reach = Reach::new(seen, &pending);
            for (page, packed) in pages_in(&received)? {
                tier.unpack(page, packed, |word, set| reach.stay_all(word, set))?;
            }
            if !self.peers.any(is_busy.into_inner())? {
                break;
            }
        }
        if seen.iter().chain([&pending]).any(|it| it.is_full.load(Relaxed)) {
            return Err(Limit::Memory.into());
        }
        Ok(locator.check()?)
    }
}
