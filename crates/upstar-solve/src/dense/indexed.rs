//! The dense labelling of all that play reaches from a position of a ruleset with an index.

use std::io::{self, Read, Write};
use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;

use upstar_rules::bits::Bits;
use upstar_rules::index::{Index, IndexReceiver};
use upstar_values::{Budget, Player, Result, Verdict};

use super::{Back, Dense, DenseLabels, Exits, Marks, Score, Settled, WORD, spans};
use crate::erased::Key;
use crate::label::state_of;
use crate::{Failure, Label, Position};

/// Keeps the steps of a labelling, so that another run can go on from them.
/// To stop the work for a reason of its own, it fails with any limit.
pub trait CheckpointStore {
    /// Has `read` take what was kept of a step, if there is any. Gives whether there was.
    fn load(
        &mut self,
        step: &str,
        read: &mut dyn FnMut(&mut dyn Read) -> io::Result<()>,
    ) -> Result<bool>;

    /// Keeps what `write` writes of a step.
    fn save(&mut self, step: &str, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<()>;
}

/// An index with its type erased.
pub(crate) trait Locator: Dense + Send {
    fn entry(&self, position: &Position, mover: Player) -> usize;

    /// Marks the options of `set` as reached.
    fn expand(&self, word: usize, set: u64, marks: &Marks);
}

/// Makes a [`Locator`] of a ruleset's index.
pub(crate) struct Request {
    pub(crate) misere: bool,
}

/// Treats the states of a word one by one.
struct Singly<K: Key, I> {
    index: I,
    entry: fn(&I, &K, Player) -> usize,
    misere: bool,
}

impl<K: Key> IndexReceiver<K> for Request {
    type Output = Box<dyn Locator>;

    fn receive<I: Index>(self, index: I, entry: fn(&I, &K, Player) -> usize) -> Self::Output {
        Box::new(Singly { index, entry, misere: self.misere })
    }
}

impl<K: Key, I: Index> Locator for Singly<K, I> {
    fn entry(&self, position: &Position, mover: Player) -> usize {
        let (position, mover) = state_of(position, mover);
        (self.entry)(&self.index, &position, mover)
    }

    fn expand(&self, word: usize, set: u64, marks: &Marks) {
        let reach = |entry: usize, stays: bool| {
            let (pair, bit) = (&marks.pairs[entry / WORD], 1 << (entry % WORD));
            if pair.open.load(Relaxed) & bit == 0 {
                pair.open.fetch_or(bit, Relaxed);
                if stays {
                    pair.flag.fetch_or(bit, Relaxed);
                }
            }
        };
        self.index.states(word, set, |_, state| {
            if self.index.ending(state).is_none() {
                self.index.exits(state, |entry| reach(entry, false));
                self.index.stays(state, |entry| (reach(entry, true), false).1);
            }
        });
    }
}

impl<K: Key, I: Index> Dense for Singly<K, I> {
    fn tiers(&self) -> &[usize] {
        self.index.tiers()
    }

    fn can_stay(&self) -> bool {
        I::CAN_STAY
    }

    fn start(&self, word: usize, earlier: Settled, exits: &mut Exits) -> u64 {
        let reached = earlier.marks.pairs[word].get().0;
        if reached == 0 {
            return 0;
        }
        self.index.states(word, reached, |place, state| match self.index.ending(state) {
            Some(verdict) => {
                exits.offer(place, Score::ended(if self.misere { !verdict } else { verdict }))
            }
            None => {
                self.index.exits(state, |entry| exits.offer(place, earlier.score(entry).before()))
            }
        });
        reached
    }

    fn escapes(&self, word: usize, set: u64, marks: &Marks) -> u64 {
        let mut found = 0;
        self.index.states(word, set, |place, state| {
            let escapes = self.index.stays(state, |entry| !marks.is_won(entry));
            found |= u64::from(escapes) << place;
        });
        found
    }

    fn unmoves(&self, word: usize, set: u64, back: Back) {
        self.index.states(word, set, |_, state| {
            self.index.unmoves(state, |entry| back.visit(entry / WORD, 1 << (entry % WORD)));
        });
    }
}

/// The labels of all that play reaches from one start.
pub struct Indexed {
    locator: Box<dyn Locator>,
    sheet: DenseLabels,
    /// How many states there are.
    pub states: u64,
    /// How many wins and losses each round settled.
    pub rounds: Vec<[u64; 2]>,
}

impl Indexed {
    pub(crate) fn new(
        locator: Box<dyn Locator>,
        (position, first): (&Position, Player),
        threads: usize,
        budget: &Budget,
        mut steps: Option<&mut (dyn CheckpointStore + '_)>,
    ) -> Result<Indexed, Failure> {
        let tiers = Vec::from_iter(spans(locator.tiers()));
        let words = tiers.last().map_or(0, |tier| tier.end);
        Failure::unless_room(DenseLabels::need((words * WORD) as u64), budget)?;
        let (mut sheet, start) =
            (DenseLabels::new(words, threads, budget)?, locator.entry(position, first));
        sheet.marks.pairs[start / WORD].set(1 << (start % WORD), 0);
        // A step changes the marks of some words, and once they are labelled their plies too.
        let mut step = |sheet: &mut DenseLabels,
                        name: &str,
                        words: Range<usize>,
                        has_plies,
                        work: &dyn Fn(&mut DenseLabels) -> Result<()>| {
            let Some(steps) = &mut steps else { return work(sheet) };
            let name = format!("{}-{name}", first.letter());
            if steps
                .load(&name, &mut |input| sheet.read(words.clone(), has_plies, input, budget))?
            {
                return Ok(());
            }
            work(sheet)?;
            steps.save(&name, &|out| sheet.write(words.clone(), has_plies, out, budget))
        };
        for (number, tier) in tiers.iter().enumerate().rev() {
            let changed = tiers[number.saturating_sub(1)].start..tier.end;
            let work = |sheet: &mut DenseLabels| sheet.reach(&*locator, tier.clone(), budget);
            step(&mut sheet, &format!("reach-{number}"), changed, false, &work)?;
        }
        let count = |words: Range<usize>| {
            words.map(|word| u64::from(sheet.marks.pairs[word].get().0.count_ones())).sum()
        };
        let states = sheet.gather(0..words, budget, &count, &|a: u64, b| a + b)?.unwrap_or(0);
        for (number, tier) in tiers.iter().enumerate() {
            let work = |sheet: &mut DenseLabels| sheet.label_tier(&*locator, tier.clone(), budget);
            step(&mut sheet, &format!("label-{number}"), tier.clone(), true, &work)?;
        }
        Ok(Indexed { rounds: sheet.rounds(budget)?, locator, sheet, states })
    }

    /// The entry of a state that play reaches, and its label.
    pub fn find(&self, position: &Position, mover: Player) -> (u64, Label) {
        let entry = self.locator.entry(position, mover);
        (entry as u64, self.sheet.settled().score(entry).into())
    }
}

impl DenseLabels {
    fn write(
        &self,
        words: Range<usize>,
        has_plies: bool,
        out: &mut dyn Write,
        budget: &Budget,
    ) -> io::Result<()> {
        for word in words {
            budget.poll_at(word).or(Err(io::ErrorKind::TimedOut))?;
            out.write_all(&self.marks.not_won(word).to_le_bytes())?;
            out.write_all(if has_plies { &self.plies[word] } else { &[] })?;
        }
        Ok(())
    }

    fn read(
        &mut self,
        words: Range<usize>,
        has_plies: bool,
        input: &mut dyn Read,
        budget: &Budget,
    ) -> io::Result<()> {
        for word in words {
            budget.poll_at(word).or(Err(io::ErrorKind::TimedOut))?;
            let mut open = [0; 8];
            input.read_exact(&mut open)?;
            self.marks.pairs[word].set(u64::from_le_bytes(open), 0);
            input.read_exact(if has_plies { &mut self.plies[word] } else { &mut [] })?;
        }
        Ok(())
    }

    /// Follows every move from the states of a tier that are marked as reached, and from those they lead to.
    fn reach(&self, locator: &dyn Locator, tier: Range<usize>, budget: &Budget) -> Result<()> {
        let pairs = &self.marks.pairs;
        let sweep = |take: &(dyn Fn(usize) -> u64 + Sync)| {
            let expand = |words: Range<usize>| {
                let sets = words.map(|word| (word, take(word))).filter(|&(_, set)| set != 0);
                sets.map(|(word, set)| locator.expand(word, set, &self.marks)).count()
            };
            self.gather(tier.clone(), budget, &expand, &|a, b| a + b)
        };
        if !locator.can_stay() {
            return sweep(&|word| pairs[word].get().0).map(drop);
        }
        pairs[tier.clone()].iter().for_each(|pair| pair.set(pair.get().0, pair.get().0));
        while sweep(&|word| pairs[word].flag.swap(0, Relaxed))? > Some(0) {}
        Ok(())
    }

    fn rounds(&self, budget: &Budget) -> Result<Vec<[u64; 2]>> {
        let count = |words: Range<usize>| {
            let mut counts = vec![[0; 2]; 256];
            for (word, plies) in words.clone().zip(&self.plies[words]) {
                let lost = self.marks.not_won(word);
                for place in (!super::rounds::equal(plies, 0)).members() {
                    let verdict = if lost >> place & 1 == 1 { Verdict::Loss } else { Verdict::Win };
                    counts[usize::from(plies[place])][verdict as usize] += 1;
                }
            }
            counts
        };
        let add = |a: Vec<[u64; 2]>, b: Vec<[u64; 2]>| {
            Vec::from_iter(a.into_iter().zip(b).map(|(a, b)| [a[0] + b[0], a[1] + b[1]]))
        };
        let mut counts =
            self.gather(0..self.plies.len(), budget, &count, &add)?.unwrap_or_default();
        counts.truncate(counts.iter().rposition(|&both| both != [0; 2]).map_or(0, |last| last + 1));
        Ok(counts.into_iter().skip(1).collect())
    }
}
