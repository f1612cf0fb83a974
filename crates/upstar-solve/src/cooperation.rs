//! One search by the processes of a cluster. It is the method of [`team`](crate::team), with letters for shared memory.
//!
//! Every process searches from the root. A few hundred times a second, each thread posts its current line of play and
//! the costly facts that it has proved. A thread puts off the options that fall to others, and leaves a state as soon
//! as another process has settled it. Only proved facts pass between them, so the answer is that of one process.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use foldhash::HashMap;
use upstar_base::budget::{Letter, Mailbox};
use upstar_base::tables::hash_of;
use upstar_base::threads;
use upstar_rules::Pack;
use upstar_values::{Algebra, Budget, Limit, Result};

use crate::checkpoint::Checkpoint;
use crate::erased::Key;
use crate::records::{self, Writer};
use crate::transposition::{FACT_BITS, Facts, word};
use crate::{Failure, Network};

/// The pause between two exchanges of letters.
const PAUSE: Duration = Duration::from_millis(3);

/// A fact is sent if it took a search of about so many states. A cheaper one is found again sooner than it is sent.
const COSTLY: u64 = 12;

/// No more of a line than this is sent.
const LONGEST_LINE: usize = 1 << 8;

/// Carries the letters of `mailbox` until process 0 `is_done`, or any process stops. It then closes the mailbox.
pub fn carry_letters(
    mailbox: &Mailbox,
    network: &mut dyn Network,
    is_done: &AtomicBool,
    budget: &Budget,
) -> Result<(), Failure> {
    let (process, processes) = network.place();
    let mut carry = || loop {
        let mut message = vec![u8::from(is_done.load(Relaxed))];
        for Letter { topic, sender, line, facts } in mailbox.collect() {
            sender.1.pack(&mut message);
            for bytes in [topic.as_bytes(), &line, &facts] {
                bytes.len().pack(&mut message);
                message.extend_from_slice(bytes);
            }
        }
        let mut messages = vec![message; processes];
        messages[process].truncate(1);
        let messages = network.exchange(messages, budget)?;
        if messages[0].first() == Some(&1) {
            return Ok(());
        }
        let letters =
            messages.iter().enumerate().map(|(sender, it)| letters_in(sender, it.get(1..)?));
        mailbox.deliver(letters.collect::<Option<Vec<_>>>().ok_or(Failure::Misfit)?.concat());
        threads::sleep(PAUSE);
    };
    let result = carry();
    mailbox.close();
    result
}

fn letters_in(process: usize, mut message: &[u8]) -> Option<Vec<Letter>> {
    let mut letters = Vec::new();
    while !message.is_empty() {
        let sender = (process, usize::unpack(&mut message)?);
        let mut field =
            || usize::unpack(&mut message).and_then(|length| message.split_off(..length));
        let topic = str::from_utf8(field()?).ok()?.into();
        letters.push(Letter { topic, sender, line: field()?.into(), facts: field()?.into() });
    }
    Some(letters)
}

/// Joins an old fact about a state and a new one.
type Merge = fn(u64, u64) -> u64;

/// The other processes, as one thread of a search sees them. Without a cluster it does nothing.
pub(crate) struct Cooperation<'c, S>(Option<Box<Correspondent<'c, S>>>);

struct Correspondent<'c, S> {
    mailbox: Arc<Mailbox>,
    topic: Arc<str>,
    sender: (usize, usize),
    facts: &'c Facts<'c, S>,
    codec: &'c Checkpoint<'c, S>,
    merge: Merge,
    /// The states that this thread is at work on, from the root, each with its hash.
    line: Vec<(S, u64)>,
    /// The least cost of a fact that is sent, and those that are still to be.
    least_cost: u64,
    learnt: Vec<(S, NonZeroU64)>,
    deliveries: u64,
    /// The hash of each state on the others' lines, with how many threads have it, and how many of those come before this one.
    claims: HashMap<u64, [u64; 2]>,
    /// The place in the line of the first state that another process has proved something about.
    superseded: Option<usize>,
}

impl<'c, S: Key> Cooperation<'c, S> {
    /// For the thread of this `rank`.
    pub(crate) fn new(
        (facts, merge): (&'c Facts<'c, S>, Merge),
        codec: Option<&'c Checkpoint<'c, S>>,
        rank: usize,
        budget: &Budget,
    ) -> Self {
        Cooperation(budget.mailbox().zip(codec).map(|(mailbox, codec)| {
            let (topic, rules) = (&codec.topic, codec.topic.rules.as_deref().map_or(0, hash_of));
            Box::new(Correspondent {
                mailbox: Arc::clone(mailbox),
                topic: format!("{} {rules:x} {}", topic.search, topic.position).into(),
                sender: (mailbox.process(), rank),
                facts,
                codec,
                merge,
                line: Vec::new(),
                least_cost: word(0, COSTLY).get() >> FACT_BITS,
                learnt: Vec::new(),
                deliveries: mailbox.deliveries(),
                claims: HashMap::default(),
                superseded: None,
            })
        }))
    }

    /// Starts work on a state. It fails with [`Failure::Superseded`] if the work on some state above is to be left.
    #[inline]
    pub(crate) fn enter(
        &mut self,
        algebra: &mut Algebra,
        state: &S,
        hash: u64,
    ) -> Result<(), Failure> {
        self.0.as_mut().map_or(Ok(()), |it| it.enter(algebra, state, hash))
    }

    /// Ends the work on a state, which had this `result`. Gives nothing if the state is to be looked up again.
    #[inline]
    pub(crate) fn leave<T>(&mut self, result: Result<T, Failure>) -> Result<Option<T>, Failure> {
        let is_again = self.0.as_mut().is_some_and(|it| it.leave());
        match result {
            Err(Failure::Superseded) if is_again => Ok(None),
            result => result.map(Some),
        }
    }

    /// Takes note of a word that is about to go in the table.
    #[inline]
    pub(crate) fn learn(&mut self, state: &S, word: NonZeroU64) {
        if let Some(it) = self.0.as_mut().filter(|it| word.get() >> FACT_BITS >= it.least_cost) {
            it.learnt.push((state.clone(), word));
        }
    }

    /// Whether the next option, whose state has this hash, is better left to another process for now.
    #[inline]
    pub(crate) fn puts_off(&self, hash: u64) -> bool {
        self.0.as_ref().is_some_and(|it| it.puts_off(hash))
    }

    /// Posts what is left to post, at the end of a search.
    pub(crate) fn finish(&mut self, algebra: &mut Algebra) -> Result<()> {
        let is_heard_of = |it: &&mut Box<Correspondent<S>>| !it.learnt.is_empty();
        self.0.as_mut().filter(is_heard_of).map_or(Ok(()), |it| it.post(algebra))
    }
}

impl<S: Key> Correspondent<'_, S> {
    #[inline(never)]
    fn enter(&mut self, algebra: &mut Algebra, state: &S, hash: u64) -> Result<(), Failure> {
        if self.mailbox.deliveries() != self.deliveries {
            self.deliveries = self.mailbox.deliveries();
            self.post(algebra)?;
            self.read(algebra)?;
        }
        if self.superseded.is_some() {
            return Err(Failure::Superseded);
        }
        self.line.push((state.clone(), hash));
        Ok(())
    }

    /// Gives whether it is the state that was superseded.
    #[inline(never)]
    fn leave(&mut self) -> bool {
        self.line.pop();
        self.superseded.take_if(|place| *place == self.line.len()).is_some()
    }

    #[inline(never)]
    fn puts_off(&self, hash: u64) -> bool {
        // Most options take less time than a letter does. So threads that are at work on the same state
        // do not wait to hear of each other's choices: they divide its options by their hashes.
        let sharers = self.line.last().and_then(|(_, own)| self.claims.get(own));
        sharers.is_some_and(|[others, earlier]| (hash >> 32) % (others + 1) != *earlier)
            || self.claims.contains_key(&hash)
    }

    fn written<'s>(
        &self,
        algebra: &mut Algebra,
        records: impl Iterator<Item = (&'s S, NonZeroU64)>,
    ) -> Result<Vec<u8>> {
        let mut writer = Writer::new(algebra);
        for (state, word) in records {
            writer.fact(algebra, word, &|out| (self.codec.pack)(state, out))?;
        }
        Ok(writer.into_bytes())
    }

    fn post(&mut self, algebra: &mut Algebra) -> Result<()> {
        let line = self.line.iter().take(LONGEST_LINE).map(|(state, _)| (state, NonZeroU64::MIN));
        let line = self.written(algebra, line)?.into();
        let facts =
            self.written(algebra, self.learnt.iter().map(|(state, word)| (state, *word)))?;
        self.mailbox.post(Letter {
            topic: Arc::clone(&self.topic),
            sender: self.sender,
            line,
            facts,
        });
        self.learnt.clear();
        Ok(())
    }

    fn read(&mut self, algebra: &mut Algebra) -> Result<(), Failure> {
        let (mut view, mut states) = (self.facts.known.table.view(), Vec::new());
        let unpack = self.codec.unpack;
        let mut read = |bytes: &[u8], states: &mut Vec<_>| {
            let is_whole = records::read(algebra, bytes, &mut |bytes, value| {
                let record = unpack(bytes, value).zip(records::word(bytes));
                let Some((state, word)) = record else { return Ok::<_, Limit>(false) };
                states.push((hash_of(&state), state, word));
                Ok(true)
            })?;
            if is_whole { Ok(()) } else { Err(Failure::Misfit) }
        };
        self.claims.clear();
        for letter in self.mailbox.lines(&self.topic) {
            read(&letter.line, &mut states)?;
            for (hash, ..) in states.drain(..) {
                let [others, earlier] = self.claims.entry(hash).or_default();
                (*others, *earlier) =
                    (*others + 1, *earlier + u64::from(letter.sender < self.sender));
            }
        }
        let places = HashMap::from_iter(self.line.iter().enumerate().map(|(at, it)| (it.1, at)));
        for facts in self.mailbox.take_facts(&self.topic) {
            read(&facts, &mut states)?;
            states.iter().for_each(|it| view.prefetch(it.0));
            for (hash, state, word) in states.drain(..) {
                self.superseded =
                    self.superseded.into_iter().chain(places.get(&hash).copied()).min();
                self.facts.record(&mut view, (hash, state), word, self.merge)?;
            }
        }
        Ok(())
    }
}
