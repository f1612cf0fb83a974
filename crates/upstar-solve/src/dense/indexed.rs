//! The dense labelling of all that play reaches from a position of a ruleset with an index.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use parking_lot::Mutex;
use upstar_values::{Budget, Player};

use super::page::{Counts, PAGE, Page, words_of};
use super::run::{Resources, Run};
use super::settled::{Address, SettledTier};
use super::share::Peers;
use super::{CheckpointStore, Locator, PageFile, Result, Score, Share, TierStore, WORD, spans};
use crate::{Failure, Label, Network, Position};

/// The most pages that are kept from one lookup to the next.
const KEPT: usize = 1 << 10;

/// The labels of all that play reaches from one start.
pub struct Indexed {
    locator: Box<dyn Locator>,
    tiers: Vec<SettledTier>,
    share: Share,
    /// Pages that have been read from the disk, and labels that other processes have told of.
    read: Mutex<HashMap<Address, Page>>,
    told: HashMap<usize, Score>,
    /// How many states there are.
    pub states: u64,
    /// How many of them this process labelled, if it did not work alone.
    pub held: Option<u64>,
    /// How many wins and losses each round settled.
    pub rounds: Vec<[u64; 2]>,
}

fn step(first: Player, pass: &str, tier: usize) -> String {
    format!("{}-{pass}-{tier}", first.letter())
}

impl Run<'_> {
    /// What an earlier run kept of a step, if every process has its share of that.
    fn kept(&mut self, step: &str, words: &Range<usize>) -> Result<Option<Arc<dyn PageFile>>> {
        let Some(store) = self.store else { return Ok(None) };
        let file = store.find(step, self.peers.share, words.len().div_ceil(PAGE))?;
        Ok(if self.peers.any(file.is_none())? { None } else { file })
    }

    /// Labels every tier that is not kept. Steps of earlier formats are in `old`.
    fn label_reached(
        &mut self,
        locator: &dyn Locator,
        (start, first): (usize, Player),
        mut old: Option<&mut (dyn CheckpointStore + '_)>,
    ) -> Result<()> {
        let (tiers, mut labelled) = (Vec::from_iter(spans(locator.tiers())), Vec::new());
        for (number, words) in tiers.iter().enumerate() {
            let step = step(first, "label", number);
            labelled.push(match (self.kept(&step, words)?, old.as_deref_mut()) {
                (Some(file), _) => {
                    self.counts.get_or_insert_default().add(&Counts::of_numbers(file.counts())?);
                    Some(SettledTier::new(words.clone(), Vec::new(), Some(file), self.budget)?)
                }
                (None, Some(old)) => self.old_labels(old, &step, words.clone())?,
                (None, None) => None,
            });
        }
        let mut reached = Vec::new();
        if labelled.iter().any(Option::is_none) {
            let (step, mut kept) = (|number| step(first, "reach", number), Vec::new());
            for (number, words) in tiers.iter().enumerate() {
                let before = number.checked_sub(1).map_or(0, |it| tiers[it].len());
                kept.push(match (self.kept(&step(number), words)?, old.as_deref_mut()) {
                    (None, Some(old)) => {
                        self.old_reach(old, &step(number), (before, words.clone()))?
                    }
                    (file, _) => file,
                });
            }
            reached = self.reach(locator, start, kept, &step)?;
        }
        for (number, (tier, words)) in labelled.into_iter().zip(&tiers).enumerate() {
            let budget = self.budget;
            match tier {
                Some(tier) => self.settled.tiers.push(tier),
                None => self.label_tier(&step(first, "label", number), &mut |page| {
                    reached[number].take(page, words_of(words, page).len(), budget)
                })?,
            }
        }
        self.settled.focus(0..0)
    }
}

impl Indexed {
    pub(crate) fn new(
        locator: Box<dyn Locator>,
        (position, first): (&Position, Player),
        Resources { threads, budget, network, store }: Resources,
        mut old: Option<&mut (dyn CheckpointStore + '_)>,
    ) -> Result<Indexed> {
        let start = locator.entry(position, first).ok_or(Failure::Misfit)?;
        let (game, network) = (&*locator, network.map(|it| it as &mut dyn Network));
        let resources = Resources { threads, budget, network, store };
        let (tiers, share, held, all) = Run::start(game, resources, &mut |mut run| {
            run.counts = Some(Counts::default());
            run.label_reached(game, (start, first), old.as_deref_mut())?;
            let (own, mut all) = (run.counts.take().unwrap_or_default(), Counts::default());
            for numbers in run.peers.gather(&own.to_numbers())? {
                all.add(&Counts::of_numbers(&numbers)?);
            }
            Ok((run.settled.tiers, run.peers.share, own.states, all))
        })?;
        let held = Some(held).filter(|_| share != Share::WHOLE);
        Ok(Indexed { share, held, ..Indexed::of(locator, tiers, all) })
    }

    fn of(locator: Box<dyn Locator>, tiers: Vec<SettledTier>, counts: Counts) -> Indexed {
        let (Counts { states, rounds }, (read, told)) = (counts, Default::default());
        Indexed { locator, tiers, share: Share::WHOLE, read, told, states, held: None, rounds }
    }

    /// The labelling from the start of `first` that `store` has, if it is finished.
    pub(crate) fn open(
        locator: Box<dyn Locator>,
        first: Player,
        store: &dyn TierStore,
        budget: &Budget,
    ) -> Result<Option<Indexed>> {
        let (mut tiers, mut counts) = (Vec::new(), Counts::default());
        for (number, words) in spans(locator.tiers()).enumerate() {
            let (step, pages) = (step(first, "label", number), words.len().div_ceil(PAGE));
            let Some(file) = store.find(&step, Share::WHOLE, pages)? else { return Ok(None) };
            counts.add(&Counts::of_numbers(file.counts())?);
            tiers.push(SettledTier::new(words, Vec::new(), Some(file), budget)?);
        }
        Ok(Some(Indexed::of(locator, tiers, counts)))
    }

    /// Whether some state is a draw although play can go round a cycle in its tier.
    pub(crate) fn may_have_drawn_cycle(&self) -> bool {
        self.locator.can_stay() && self.rounds.as_flattened().iter().sum::<u64>() < self.states
    }

    /// The label of an entry, if it is a state and this process knows it.
    fn score(&self, entry: usize, budget: &Budget) -> Result<Option<Score>> {
        let number = self.tiers.partition_point(|tier| tier.words.end <= entry / WORD);
        let Some(tier) = self.tiers.get(number) else { return Ok(None) };
        let offset = entry - tier.words.start * WORD;
        let (page, place) = (offset / (PAGE * WORD), offset % (PAGE * WORD));
        if let Some(page) = tier.page(page) {
            return Ok(page.score(place));
        } else if !self.share.of(tier.pages()).contains(&page) {
            return Ok(self.told.get(&entry).copied());
        }
        let (mut read, memory) = (self.read.lock(), budget.memory());
        if !read.contains_key(&(number, page)) {
            if read.len() >= KEPT || memory.used() > memory.limit() / 2 {
                read.clear();
            }
            read.insert((number, page), tier.load(page, budget)?);
        }
        Ok(read[&(number, page)].score(place))
    }

    /// The entry and the label of a state of the same game on the same board, if play reaches it.
    pub fn find(
        &self,
        position: &Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<(u64, Label)>> {
        let Some(entry) = self.locator.entry(position, mover) else { return Ok(None) };
        Ok(self.score(entry, budget)?.map(|score| (entry as u64, score.into())))
    }

    /// As [`Indexed::find`], for states that play reaches, which can be found from then on. Every process asks the same.
    pub(crate) fn look_up(
        &mut self,
        (positions, mover): (&[Position], Player),
        network: Option<&mut (dyn Network + '_)>,
        budget: &Budget,
    ) -> Result<Vec<(u64, Label)>> {
        let entries = positions.iter().map(|position| self.locator.entry(position, mover));
        let entries = entries.collect::<Option<Vec<_>>>().ok_or(Failure::Misfit)?;
        let mut known = Vec::new();
        for &entry in &entries {
            known.extend(self.score(entry, budget)?.map(|score| (entry, score.to_bits())));
        }
        let all = Peers::new(network.map(|it| it as &mut dyn Network), budget).gather(&known)?;
        self.told.extend(all.concat().into_iter().map(|(at, bits)| (at, Score::of_bits(bits))));
        self.read.get_mut().clear();
        let found = |entry| Some((entry as u64, (*self.told.get(&entry)?).into()));
        entries.into_iter().map(found).collect::<Option<_>>().ok_or(Failure::Misfit)
    }
}
