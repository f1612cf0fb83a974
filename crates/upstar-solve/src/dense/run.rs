//! Labels tier after tier. A process takes its share of a tier in batches of pages, and labels each state
//! by its exits. If moves can stay in the tier, the rounds follow.

use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::{AtomicU16, Ordering::Relaxed};

use upstar_base::budget::Charge;
use upstar_base::threads::{install, pool};
use upstar_values::{Budget, Limit};

use super::exits::LAST_CODE;
use super::need::{Need, batch, extent_of};
use super::page::{Counts, Group, PAGE, Page, words_of};
use super::settled::{SettledTier, SettledTiers};
use super::share::Peers;
use super::{Dense, Exits, Marks, PageWriter, Plies, Result, TierStore, WORD, each, map, rounds};
use crate::{Failure, Network};

/// To find out which pages a batch needs, one word in so many is tried first.
const SAMPLE: usize = 32;

/// What a dense labelling may use.
pub struct Resources<'r> {
    /// How many threads.
    pub threads: usize,
    /// Its limits.
    pub budget: &'r Budget,
    /// The other processes, if there are any. There must then be a store.
    pub network: Option<&'r mut dyn Network>,
    /// Where finished tiers go. With none, they stay in memory.
    pub store: Option<&'r dyn TierStore>,
}

pub(super) struct Run<'r> {
    pub(super) game: &'r dyn Dense,
    pub(super) peers: Peers<'r>,
    pub(super) store: Option<&'r dyn TierStore>,
    pub(super) budget: &'r Budget,
    pub(super) settled: SettledTiers,
    /// The counts of this process's share, if they are wanted.
    pub(super) counts: Option<Counts>,
    threads: usize,
    need: Need,
}

/// A page whose exits are being found.
struct Started {
    first: usize,
    page: Page,
    /// For each word, the states that are still to do.
    pending: Vec<u64>,
    is_new: bool,
    _charge: Charge,
}

/// Where the pages of a tier go as they are finished.
pub(super) struct Output<'o> {
    writer: Option<Box<dyn PageWriter + 'o>>,
    pages: Vec<Page>,
    counts: Counts,
}

/// For a page of a tier, the set of each word's entries that may be states; or nothing if there is none.
pub(super) type Candidates<'c> = &'c mut dyn FnMut(usize) -> Result<Vec<u64>>;

impl<'r> Run<'r> {
    /// Runs `work` on the threads of a new run.
    pub(super) fn start<T: Send>(
        game: &'r dyn Dense,
        Resources { threads, budget, network, store }: Resources<'r>,
        work: &mut (dyn FnMut(Run<'r>) -> Result<T> + Send),
    ) -> Result<T> {
        let peers = Peers::new(network, budget);
        let need = Need::of(&extent_of(game), peers.share.processes, threads);
        store.map(|store| store.reserve(need.disk)).transpose()?;
        let threads = threads.min(game.tiers().last().map_or(0, |words| words / (4 * WORD))).max(1);
        let settled = SettledTiers::default();
        let run = Run { game, peers, store, budget, settled, counts: None, threads, need };
        install(&pool(threads)?, budget, || work(run))
    }

    /// The words of the tier that comes next.
    fn words(&self) -> Range<usize> {
        let start = self.settled.tiers.last().map_or(0, |tier| tier.words.end);
        start..self.game.tiers()[self.settled.tiers.len()]
    }

    /// Labels the next tier, and keeps it as `step`.
    pub(super) fn label_tier(&mut self, step: &str, candidates: Candidates) -> Result<()> {
        let (number, words) = (self.settled.tiers.len(), self.words());
        self.settled.focus(number.saturating_sub(self.game.longest_drop())..number)?;
        let mut output = self.output(step, &words)?;
        let marks = self.game.can_stay().then(|| Marks::new(words.clone(), self.budget));
        let (marks, last) = (marks.transpose()?, AtomicU16::new(0));
        let mut share = self.peers.share.of(words.len().div_ceil(PAGE));
        let batch = batch(share.len(), self.threads);
        let (mut started, mut unfinished) = (VecDeque::new(), Vec::new());
        loop {
            for page in share.by_ref().take(batch.min(2 * batch - started.len())) {
                started.push_back(self.begin(words_of(&words, page).start, candidates(page)?)?);
            }
            let mut is_any_busy = !started.is_empty();
            if self.store.is_some() {
                self.settled.tick();
                self.find_exits(&mut started, SAMPLE, marks.as_ref(), &last)?;
                is_any_busy = self.settled.fetch(self.need.cached, &mut self.peers, is_any_busy)?;
            }
            if !is_any_busy {
                break;
            }
            self.find_exits(&mut started, 1, marks.as_ref(), &last)?;
            let done = started.iter().take_while(|it| it.pending.iter().all(|&set| set == 0));
            unfinished.extend(started.drain(..done.count()).map(|it| it.page));
            if marks.is_none() {
                self.put(&mut output, std::mem::take(&mut unfinished))?;
            }
        }
        if let Some(marks) = marks {
            self.settled.focus(0..0)?;
            rounds::settle(self.game, marks, &mut unfinished, last.into_inner(), &mut self.peers)?;
            let mut pages = unfinished.into_iter();
            while pages.len() > 0 {
                self.put(&mut output, pages.by_ref().take(batch).collect())?;
            }
        }
        let tier = self.finish(output, words)?;
        self.settled.tiers.push(tier);
        Ok(())
    }

    fn begin(&self, first: usize, pending: Vec<u64>) -> Result<Started> {
        let _charge = self.budget.memory().charge(size_of_val(&pending[..]))?;
        let page = Page::new(pending.len(), self.budget.memory())?;
        Ok(Started { first, page, pending, is_new: true, _charge })
    }

    /// Labels the pending words by their exits; of a new page, one word in every `stride`.
    /// `last` rises to the greatest code.
    fn find_exits(
        &self,
        started: &mut VecDeque<Started>,
        stride: usize,
        marks: Option<&Marks>,
        last: &AtomicU16,
    ) -> Result<()> {
        let mut groups = Vec::new();
        for Started { first, page, pending, is_new, .. } in started {
            let stride = if std::mem::take(is_new) { stride } else { 1 };
            let pairs = page.groups.iter_mut().zip(pending.chunks_mut(WORD));
            groups.extend(pairs.zip((*first..).step_by(WORD)).map(|group| (group, stride)));
        }
        let (game, settled, budget) = (self.game, &self.settled, self.budget);
        let work = |(((group, pending), first), stride): &mut (
            ((&mut Group, &mut [u64]), usize),
            usize,
        )| {
            let (mut greatest, mut count) = (0, 0);
            for (at, set) in pending.iter_mut().enumerate().step_by(*stride).filter(|it| *it.1 != 0)
            {
                let (has_missed, mut exits) = (Cell::new(false), Exits::new());
                let states = game.start(*first + at, *set, settled.view(&has_missed), &mut exits);
                if has_missed.get() {
                    continue;
                }
                *set = 0;
                if states != 0 {
                    let ([wins, safe], code) = exits.write(group, at);
                    group.not_won[at] = states & !wins;
                    marks.inspect(|marks| marks.pair(*first + at).set(states, states & !safe));
                    (greatest, count) = (greatest.max(code), count + states.count_ones());
                }
            }
            last.fetch_max(greatest, Relaxed);
            budget.advance(count.into());
            if greatest > LAST_CODE { Err(Limit::Capacity.into()) } else { Ok(()) }
        };
        each(&mut groups, 2, budget, &work)?;
        Ok(game.check()?)
    }

    pub(super) fn output(&self, step: &str, words: &Range<usize>) -> Result<Output<'r>> {
        let pages = words.len().div_ceil(PAGE);
        let writer = self.store.map(|store| store.create(step, self.peers.share, pages));
        Ok(Output { writer: writer.transpose()?, pages: Vec::new(), counts: Counts::default() })
    }

    /// Takes the next finished pages.
    pub(super) fn put(&self, output: &mut Output, mut pages: Vec<Page>) -> Result<()> {
        pages.iter_mut().try_for_each(Page::pay)?;
        let (is_counted, is_packed) = (self.counts.is_some(), output.writer.is_some());
        let made = map(&pages, self.budget, &|page| {
            Ok((is_counted.then(|| page.counts()), is_packed.then(|| page.pack()).transpose()?))
        })?;
        for (counts, packed) in made {
            counts.inspect(|counts| output.counts.add(counts));
            output.writer.as_mut().zip(packed).map(|(to, packed)| to.push(&packed)).transpose()?;
        }
        output.pages.extend(pages.into_iter().filter(|_| !is_packed));
        Ok(())
    }

    pub(super) fn finish(&mut self, output: Output, words: Range<usize>) -> Result<SettledTier> {
        let Output { writer, pages, counts } = output;
        let file = writer.map(|writer| writer.finish(counts.to_numbers())).transpose()?;
        self.counts.iter_mut().for_each(|all| all.add(&counts));
        SettledTier::new(words, pages, file, self.budget)
    }
}

/// Takes the codes of some words in a row: their low bytes and, unless all are zero, their high bytes.
pub type Reader<'r> = &'r mut (dyn FnMut(&[Plies], Option<&[Plies]>) -> Result<(), Limit> + Send);

/// Labels every state of `game`, and then hands all the words to `read`, in order and in every process.
pub fn label<'r>(
    game: &'r dyn Dense,
    resources: Resources<'r>,
    read: Reader,
) -> Result<(), Failure> {
    Run::start(game, resources, &mut |mut run| {
        for number in 0..game.tiers().len() {
            let words = run.words();
            let all = &mut |page| Ok(vec![u64::MAX; words_of(&words, page).len()]);
            run.label_tier(&format!("label-{number}"), all)?;
        }
        run.settled.focus(0..0)?;
        for tier in 0..game.tiers().len() {
            let (words, pages) =
                (run.settled.tiers[tier].words.clone(), run.settled.tiers[tier].pages());
            // The processes may differ in their threads, and must not in their batches.
            let batch = batch(pages / run.peers.share.processes, 1);
            for first in (0..pages).step_by(batch) {
                let taken =
                    run.settled.take(tier, first..pages.min(first + batch), &mut run.peers)?;
                for (page, number) in taken.iter().zip(first..) {
                    let length = words_of(&words, number).len();
                    for (place, done) in (0..length).step_by(WORD).enumerate() {
                        let (group, count) = (page.groups.get(place), WORD.min(length - done));
                        let low = group.map_or(&[[0; WORD]; WORD], |group| &group.low);
                        let high = group.and_then(|group| Some(&group.high.as_ref()?[..count]));
                        let is_used =
                            |high: &&[Plies]| high.as_flattened().iter().any(|&it| it > 0);
                        read(&low[..count], high.filter(is_used))?;
                    }
                }
            }
        }
        Ok(())
    })
}
