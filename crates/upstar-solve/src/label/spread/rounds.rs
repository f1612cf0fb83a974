//! Exploring forwards and settling backwards, an exchange at a time.

use std::io;
use std::time::Duration;

use upstar_base::clock::Instant;
use upstar_base::threads::share;
use upstar_rules::Pack;
use upstar_values::{Budget, Limit, Verdict};

use super::super::retrograde::{ROUND_BITS, SETTLED, after_option, label_of, settled};
use super::Network;
use super::codec::Codec;
use super::share::{Share, hash};
use crate::dense::CheckpointStore;
use crate::{Engine, Failure};

pub(super) type Result<T> = std::result::Result<T, Failure>;

/// The most states that a process deals with between two exchanges, which bounds its messages.
pub(super) const BATCH: usize = 1 << 15;
const GRAIN: usize = 1 << 8;
const AHEAD: usize = 16;

/// The least time between checkpoints. Saving takes at most about a tenth of the run.
const INTERVAL: Duration = Duration::from_secs(1);

/// The first byte of a message says whether its sender has more to do, and whether all are to save.
pub(super) const BUSY: u8 = 1;
const SAVE: u8 = 2;

pub(super) struct Run<'r> {
    pub(super) network: &'r mut dyn Network,
    pub(super) engine: &'r Engine,
    pub(super) budget: Budget,
    pub(super) share: Share,
    pub(super) codec: Codec,
    pub(super) misere: bool,
}

/// The index takes the high bits of the hash, and this the low.
pub(super) fn owner(hash: u64, processes: usize) -> usize {
    ((u64::from(hash as u32) * processes as u64) >> 32) as usize
}

/// The names of a process's checkpoints. Two take turns, so that one always holds an epoch that every process has.
pub(super) fn slots((process, processes): (usize, usize)) -> [String; 2] {
    ['a', 'b'].map(|slot| format!("process-{process}-of-{processes}-{slot}"))
}

impl Run<'_> {
    /// An empty message for each process.
    pub(super) fn blank(&self) -> Vec<Vec<u8>> {
        vec![vec![0]; self.network.place().1]
    }

    /// Exchanges `messages` under `flags`. Gives all the processes' flags together, and their messages.
    pub(super) fn exchange(
        &mut self,
        mut messages: Vec<Vec<u8>>,
        flags: u8,
    ) -> Result<(u8, Vec<Vec<u8>>)> {
        let _messages =
            self.budget.memory().charge(4 * messages.iter().map(Vec::len).sum::<usize>())?;
        messages.iter_mut().for_each(|message| message[0] = flags);
        let messages = self.network.exchange(messages, &self.budget)?;
        Ok((messages.iter().fold(0, |all, message| all | message[0]), messages))
    }

    /// What each process says.
    pub(super) fn gather<T: Pack>(&mut self, own: &T) -> Result<Vec<T>> {
        let mut messages = self.blank();
        messages.iter_mut().for_each(|message| own.pack(message));
        let messages = self.exchange(messages, 0)?.1;
        messages
            .iter()
            .map(|message| T::unpack(&mut &message[1..]).ok_or(Failure::Misfit))
            .collect()
    }

    /// Labels all that `starts` reach, and gives the epoch that it went on from.
    pub(super) fn label(
        &mut self,
        starts: &[Vec<u8>],
        mut steps: Option<&mut dyn CheckpointStore>,
    ) -> Result<u64> {
        let (process, slots) = (self.network.place().0, slots(self.network.place()));
        let mut slot =
            steps.as_mut().map(|steps| self.resume(&mut **steps, &slots)).transpose()?.unwrap_or(0);
        if !self.share.fits(starts.len() as u64) {
            return Err(Failure::Misfit);
        }
        // The first comes early, so that a full disk is found out at once.
        let (resumed, mut due) = (self.share.place.epoch, Instant::now() + INTERVAL / 10);
        loop {
            let wish = if process == 0 && Instant::now() >= due { SAVE } else { 0 };
            let flags = match starts.get(self.share.place.starts as usize) {
                Some(start) => self.explore(start, starts.len(), wish)?,
                None => match self.settle(wish)? {
                    Some(flags) => flags,
                    None => return Ok(resumed),
                },
            };
            self.share.place.epoch += 1;
            if let Some(steps) = steps.as_mut().filter(|_| flags & SAVE != 0) {
                let began = Instant::now();
                steps.save(&slots[slot], &|out| self.share.write(out, &self.budget))?;
                (slot, due) = (1 - slot, Instant::now() + INTERVAL.max(10 * began.elapsed()));
            }
        }
    }

    /// Loads the last epoch that every process has, and gives the slot that may be written next.
    fn resume(&mut self, steps: &mut dyn CheckpointStore, slots: &[String; 2]) -> Result<usize> {
        let mut epochs = [[0; 8]; 2];
        for (slot, epoch) in slots.iter().zip(&mut epochs) {
            let mut peek = |input: &mut dyn io::Read| {
                input.read_exact(epoch)?;
                io::copy(input, &mut io::sink()).map(drop)
            };
            if !steps.load(slot, &mut peek)? {
                *epoch = [0; 8];
            }
        }
        let own = epochs.map(u64::from_le_bytes);
        let all = self.gather(&own)?;
        let is_common =
            |&slot: &usize| own[slot] > 0 && all.iter().all(|theirs| theirs.contains(&own[slot]));
        let Some(slot) = (0..2).filter(is_common).max_by_key(|&slot| own[slot]) else {
            return Ok(0);
        };
        let mut read = Err(Limit::Interrupted);
        steps.load(&slots[slot], &mut |input| {
            self.share.read(input, &self.budget).map(|it| read = it)
        })?;
        Ok(read.map(|()| 1 - slot)?)
    }

    /// Expands some states, and numbers those that the others send.
    fn explore(&mut self, start: &[u8], starts: usize, wish: u8) -> Result<u8> {
        let (process, processes) = self.network.place();
        if owner(hash(start), processes) == process {
            self.share.keys.number(hash(start), start)?;
        }
        let done = self.share.words.items.len();
        let count = (self.share.keys.count() as usize - done).min(BATCH);
        let (keys, codec, engine, budget, misere) =
            (&self.share.keys, &self.codec, self.engine, &self.budget, self.misere);
        let expansions = share(engine.threads().min(count / GRAIN).max(1), count, &|range| {
            let (mut algebra, mut charge) =
                (engine.store().algebra(budget.clone()), budget.memory().open());
            let (mut words, mut messages, mut scratch) =
                (Vec::new(), vec![Vec::new(); processes], Vec::new());
            let mut bytes = 0;
            for state in range.map(|offset| (done + offset) as u32) {
                algebra.tick()?;
                let mut options = 0;
                let ending = codec.expand(&mut algebra, keys.get(state), &mut scratch, |key| {
                    let message = &mut messages[owner(hash(key), processes)];
                    (state, key.len()).pack(message);
                    message.extend_from_slice(key);
                    (options, bytes) = (options + 1, bytes + 2 * (key.len() + 6));
                    charge.cover(bytes)
                })?;
                let ending = ending.or((options == 0).then_some(Verdict::Loss));
                words.push(ending.map_or(options, |it| settled(if misere { !it } else { it }, 0)));
            }
            Result::Ok((words, messages, charge))
        })?;
        let mut messages = self.blank();
        for (words, pieces, _charge) in expansions {
            for word in words {
                if label_of(word).round.is_some() {
                    self.share.settled.extend(&[self.share.words.items.len() as u32])?;
                }
                self.share.words.extend(&[word])?;
            }
            messages.iter_mut().zip(pieces).for_each(|(message, piece)| message.extend(piece));
        }
        self.budget.advance(count as u64);
        let (flags, messages) = self.exchange(messages, wish | if count > 0 { BUSY } else { 0 })?;
        messages
            .iter()
            .enumerate()
            .try_for_each(|(sender, message)| self.receive(sender, &message[1..]))?;
        if flags & BUSY == 0 {
            let (moves, place) = (self.share.moves(), &mut self.share.place);
            if place.starts == 0 {
                (place.reached, place.moves) = (self.share.keys.count().into(), moves as u64);
            }
            place.starts += 1;
            if place.starts == starts as u64 {
                self.share.reverse(&self.budget)?;
            }
        }
        Ok(flags)
    }

    fn receive(&mut self, sender: usize, mut bytes: &[u8]) -> Result<()> {
        let Share { keys, arrivals, .. } = &mut self.share;
        let mut waiting = Vec::with_capacity(AHEAD);
        while !bytes.is_empty() {
            self.budget.poll_at(arrivals[sender].items.len() / AHEAD)?;
            while waiting.len() < AHEAD && !bytes.is_empty() {
                let (source, length) = <(u32, usize)>::unpack(&mut bytes).ok_or(Failure::Misfit)?;
                let key = bytes.split_off(..length).ok_or(Failure::Misfit)?;
                keys.index.prefetch(hash(key));
                waiting.push((source, key));
            }
            for (source, key) in waiting.drain(..) {
                arrivals[sender].extend(&[keys.number(hash(key), key)?, source])?;
            }
        }
        Ok(())
    }

    /// Passes on some of the results of the last round. Gives nothing once a round has settled no state.
    fn settle(&mut self, wish: u8) -> Result<Option<u8>> {
        let mut messages = self.blank();
        let place = self.share.place;
        let end = place.due.min(place.passed + BATCH as u64);
        for &state in &self.share.settled.items[place.passed as usize..end as usize] {
            let is_loss = label_of(self.share.words.items[state as usize]).verdict == Verdict::Loss;
            for (owner, source) in self.share.before(state) {
                messages[owner].extend((source << 1 | u32::from(is_loss)).to_le_bytes());
            }
        }
        let (flags, messages) =
            self.exchange(messages, wish | if end < place.due { BUSY } else { 0 })?;
        for message in messages {
            for entry in message[1..].as_chunks().0.iter().copied().map(u32::from_le_bytes) {
                let word = self.share.words.items.get_mut(entry as usize >> 1);
                let word = word.filter(|word| **word > 0).ok_or(Failure::Misfit)?;
                if let Some(new) = after_option(*word, entry & 1 == 1, place.round as u32) {
                    *word = new;
                    if new >= SETTLED {
                        self.share.settled.extend(&[entry >> 1])?;
                    }
                }
            }
        }
        self.share.place.passed = end;
        if flags & BUSY == 0 {
            let due = self.share.settled.items.len() as u64;
            if self.gather(&(due - end))?.into_iter().all(|new| new == 0) {
                return Ok(None);
            } else if (place.round + 1) >> ROUND_BITS > 0 {
                return Err(Limit::Capacity.into());
            }
            (self.share.place.round, self.share.place.due) = (place.round + 1, due);
        }
        Ok(Some(flags))
    }
}
