//! The tiers that are labelled, as a cache of pages over the disk and the other processes.
//!
//! The cache does not change while threads read it. A lookup in a page that is absent gives a dummy and
//! is noted; the page is then fetched, and the word that wanted it is done again. So a game need not say
//! beforehand where its moves lead.

use std::cell::Cell;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use parking_lot::Mutex;
use upstar_base::budget::Charge;
use upstar_rules::Pack;
use upstar_values::Budget;

use super::page::{Group, PAGE, Page, words_of};
use super::share::{Peers, pages_in, put_page};
use super::{PageFile, Plies, Result, Score, WORD, map};
use crate::Failure;

/// A page, by its tier and its number there.
pub(super) type Address = (usize, usize);

#[derive(Default)]
pub(super) struct Slot {
    page: Option<Page>,
    /// The time at which it was last wanted.
    used: AtomicU32,
}

pub(super) struct SettledTier {
    pub(super) words: Range<usize>,
    /// One for each page, until no later tier can need them.
    slots: Vec<Slot>,
    /// This process's share, unless the whole tier stays in memory.
    file: Option<Arc<dyn PageFile>>,
    charge: Charge,
}

impl SettledTier {
    /// A tier that has either its `pages` or a `file`.
    pub(super) fn new(
        words: Range<usize>,
        pages: Vec<Page>,
        file: Option<Arc<dyn PageFile>>,
        budget: &Budget,
    ) -> Result<SettledTier> {
        let mut charge = budget.memory().open();
        let mut slots = charge.reserved(pages.len())?;
        slots.extend(pages.into_iter().map(|page| Slot { page: Some(page), ..Slot::default() }));
        Ok(SettledTier { words, slots, file, charge })
    }

    pub(super) fn pages(&self) -> usize {
        self.words.len().div_ceil(PAGE)
    }

    /// A page that is in memory.
    pub(super) fn page(&self, page: usize) -> Option<&Page> {
        self.slots.get(page)?.page.as_ref()
    }

    fn packed(&self, page: usize, budget: &Budget) -> Result<Vec<u8>> {
        Ok(self.file.as_ref().ok_or(Failure::Misfit)?.read(page, budget)?)
    }

    fn unpack(&self, page: usize, packed: &[u8], budget: &Budget) -> Result<Page> {
        Page::unpack(packed, words_of(&self.words, page).len(), budget.memory())
    }

    /// A page of this process's share, from its file.
    pub(super) fn load(&self, page: usize, budget: &Budget) -> Result<Page> {
        self.unpack(page, &self.packed(page, budget)?, budget)
    }
}

#[derive(Default)]
pub(super) struct SettledTiers {
    pub(super) tiers: Vec<SettledTier>,
    clock: u32,
    /// The pages that have been fetched, and those that are wanted and absent.
    fetched: Vec<Address>,
    missing: Mutex<Vec<Address>>,
}

/// The tiers that are labelled so far.
#[derive(Clone, Copy)]
pub struct Settled<'s> {
    all: &'s SettledTiers,
    /// The first word and the slots of the last tier, where most moves lead, and the time.
    last: (usize, &'s [Slot]),
    clock: u32,
    has_missed: &'s Cell<bool>,
}

impl<'s> Settled<'s> {
    /// The first word that is not settled.
    pub fn end(&self) -> usize {
        self.all.tiers.last().map_or(0, |tier| tier.words.end)
    }

    /// The group that holds `word`, and the word's place in it.
    #[inline(always)]
    fn group(&self, word: usize) -> Option<(&'s Group, usize)> {
        let mut offset = word.wrapping_sub(self.last.0);
        let page = match self.last.1.get(offset / PAGE) {
            Some(Slot { page: Some(page), used }) if used.load(Relaxed) == self.clock => page,
            _ => {
                let page;
                (page, offset) = self.all.page(word, self.has_missed)?;
                page
            }
        };
        Some((page.groups.get(offset % PAGE / WORD)?, offset % WORD))
    }

    /// The label of a state.
    #[inline(always)]
    pub fn score(&self, entry: usize) -> Score {
        let Some((group, at)) = self.group(entry / WORD) else { return Score::DRAW };
        Score::new(group.code(at, entry % WORD), group.is_won(at, entry % WORD))
    }

    /// The plies of a word, in a game that is too short to need more than a byte for them.
    #[inline]
    pub fn plies(&self, word: usize) -> &'s Plies {
        self.group(word).map_or(&[0; WORD], |(group, at)| &group.low[at])
    }
}

impl SettledTiers {
    /// A reader for one thread. It sets `has_missed` if it meets a page that is absent.
    pub(super) fn view<'s>(&'s self, has_missed: &'s Cell<bool>) -> Settled<'s> {
        let last = self.tiers.last().map_or((0, &[][..]), |tier| (tier.words.start, &tier.slots));
        Settled { all: self, last, clock: self.clock, has_missed }
    }

    /// The page that holds `word`, and the word's place in its tier. It notes that the page is wanted.
    fn page(&self, word: usize, has_missed: &Cell<bool>) -> Option<(&Page, usize)> {
        let number = self.tiers.iter().rposition(|tier| tier.words.start <= word)?;
        let offset = word - self.tiers[number].words.start;
        let Slot { page, used } = &self.tiers[number].slots[offset / PAGE];
        let is_first =
            used.load(Relaxed) != self.clock && used.swap(self.clock, Relaxed) != self.clock;
        if page.is_none() {
            has_missed.set(true);
            if is_first {
                self.missing.lock().push((number, offset / PAGE));
            }
        }
        Some((page.as_ref()?, offset))
    }

    /// Makes ready to fetch from these `tiers`, and frees what was fetched from earlier ones.
    pub(super) fn focus(&mut self, tiers: Range<usize>) -> Result<()> {
        self.fetched.retain(|address| tiers.contains(&address.0));
        for (number, tier) in self.tiers.iter_mut().enumerate().filter(|it| it.1.file.is_some()) {
            if !tiers.contains(&number) {
                tier.slots = Vec::new();
                tier.charge.release();
            } else if tier.slots.is_empty() {
                let pages = tier.pages();
                tier.slots = tier.charge.reserved(pages)?;
                tier.slots.resize_with(pages, Slot::default);
            }
        }
        Ok(())
    }

    /// Forgets which pages have been wanted.
    pub(super) fn tick(&mut self) {
        self.clock += 1;
        self.missing.get_mut().clear();
    }

    /// Fetches the pages that have been missed since the last tick, and gives whether any process `is_busy`.
    /// To keep within `most` pages, it drops those that have gone longest without being wanted.
    pub(super) fn fetch(&mut self, most: usize, peers: &mut Peers, is_busy: bool) -> Result<bool> {
        let wanted = std::mem::take(self.missing.get_mut());
        let memory = peers.budget.memory();
        // Messages and the next batch need room too.
        let free = memory.limit().saturating_sub(memory.used()) / 4 * 3;
        let most = most.min(self.fetched.len() + free / Page::BYTES);
        let used = |tiers: &[SettledTier], (tier, page): Address| {
            tiers[tier].slots[page].used.load(Relaxed)
        };
        if let excess @ 1.. = (self.fetched.len() + wanted.len()).saturating_sub(most) {
            self.fetched.sort_unstable_by_key(|&address| used(&self.tiers, address));
            let idle = self.fetched.partition_point(|&it| used(&self.tiers, it) < self.clock);
            for (tier, page) in self.fetched.drain(..excess.min(idle)) {
                self.tiers[tier].slots[page].page = None;
            }
        }
        let (pages, is_any_busy) = self.obtain(&wanted, peers, is_busy)?;
        for (&(tier, number), page) in wanted.iter().zip(pages) {
            self.tiers[tier].slots[number].page = Some(page);
        }
        self.fetched.extend(wanted);
        Ok(is_any_busy)
    }

    /// The `wanted` pages, from the files of their owners, and whether any process `is_busy`.
    pub(super) fn obtain(
        &self,
        wanted: &[Address],
        peers: &mut Peers,
        is_busy: bool,
    ) -> Result<(Vec<Page>, bool)> {
        let (share, budget, mut requests) = (peers.share, peers.budget, peers.blank());
        for (place, &(tier, page)) in wanted.iter().enumerate() {
            let owner = share.owner(page, self.tiers[tier].pages());
            if owner != share.process {
                (place, (tier, page)).pack(&mut requests[owner]);
            }
        }
        let (requests, is_any_busy) = peers.exchange(requests, is_busy)?;
        let mut replies = peers.blank();
        for (mut request, reply) in requests.iter().map(Vec::as_slice).zip(&mut replies) {
            while !request.is_empty() {
                let (place, (tier, page)) =
                    <(usize, Address)>::unpack(&mut request).ok_or(Failure::Misfit)?;
                let tier = self.tiers.get(tier).ok_or(Failure::Misfit)?;
                put_page(reply, place, &tier.packed(page, budget)?);
            }
        }
        let replies = peers.exchange(replies, false)?.0;
        let mut sources = Vec::from_iter(wanted.iter().map(|&address| (address, None)));
        for (place, packed) in pages_in(&replies)? {
            sources.get_mut(place).ok_or(Failure::Misfit)?.1 = Some(packed);
        }
        let pages = map(&sources, budget, &|&((tier, page), packed)| match packed {
            Some(packed) => self.tiers[tier].unpack(page, packed, budget),
            None => self.tiers[tier].load(page, budget),
        })?;
        Ok((pages, is_any_busy))
    }

    /// Takes some pages of a tier out of memory, or else from their owners. Every process asks the same.
    pub(super) fn take(
        &mut self,
        tier: usize,
        pages: Range<usize>,
        peers: &mut Peers,
    ) -> Result<Vec<Page>> {
        if self.tiers[tier].file.is_none() {
            let slots = &mut self.tiers[tier].slots[pages];
            return Ok(slots.iter_mut().filter_map(|slot| slot.page.take()).collect());
        }
        Ok(self.obtain(&Vec::from_iter(pages.map(|page| (tier, page))), peers, false)?.0)
    }
}
