//! Checkpoints of a search: the costliest facts in its table. docs/search.md describes the format.
//!
//! A search that keeps one runs for a while, is stopped and saved, and starts again from the root.
//! That loses little, since the table has all that was finished.

use std::num::NonZeroU64;
use std::sync::Arc;
use std::time::Duration;

use upstar_base::budget::{Charge, Checkpoints, Memo, Topic};
use upstar_base::tables::hash_of;
use upstar_rules::{Pack, Packing};
use upstar_values::{Algebra, Budget, Dyadic, Game, IBig, Limit, Nus, Player, Result, UBig};

use crate::erased::Key;
use crate::transposition::Facts;
use crate::{Engine, Failure};

/// The most facts in a checkpoint.
const MOST_FACTS: usize = 1 << 20;

/// The time to the first save. Each later one waits twice as long, up to the second of these.
const INTERVALS: [Duration; 2] = [Duration::from_secs(1), Duration::from_secs(120)];

/// The first byte of each record.
const LEAF: u8 = 0;
const FORM: u8 = 1;
const FACT: u8 = 2;

/// The position that a search starts from, which names its checkpoint.
pub(crate) struct Origin<K> {
    pub(crate) position: String,
    pub(crate) rules: Option<Arc<str>>,
    pub(crate) packing: Packing<K>,
}

impl<K> Origin<K> {
    pub(crate) fn topic(&self, search: &'static str) -> Topic {
        Topic { search, position: self.position.clone(), rules: self.rules.clone() }
    }
}

/// Appends the bytes of a key, and gives any value that is part of it, or else zero.
type Packer<'c, S> = &'c dyn Fn(&S, &mut Vec<u8>) -> Game;
/// Takes a key from the start of some bytes, given that value.
type Unpacker<'c, S> = &'c dyn Fn(&mut &[u8], Game) -> Option<S>;

/// How the keys of one search are saved.
pub(crate) struct Checkpoint<'c, S> {
    pub(crate) topic: Topic,
    pub(crate) pack: Packer<'c, S>,
    pub(crate) unpack: Unpacker<'c, S>,
}

/// A table with its checkpoint, and its type of key erased.
trait Saved {
    fn topic(&self) -> &Topic;
    fn write(&self, algebra: &mut Algebra, writer: &mut Writer) -> Result<()>;
    /// Takes a key and its word from the start of `bytes`, and gives whether they were there.
    fn read(&self, bytes: &mut &[u8], value: Game) -> Result<bool>;
}

impl<S: Key> Saved for (&Facts<'_, S>, &Checkpoint<'_, S>) {
    fn topic(&self) -> &Topic {
        &self.1.topic
    }

    fn write(&self, algebra: &mut Algebra, writer: &mut Writer) -> Result<()> {
        let (facts, checkpoint, mut key) = (self.0, self.1, Vec::new());
        let count = MOST_FACTS.min(algebra.memory().limit() >> 11);
        facts.known.table.costliest(facts, count, &mut |state, word| {
            key.clear();
            let value = (checkpoint.pack)(state, &mut key);
            word.get().rotate_left(6).pack(&mut key);
            writer.fact(algebra, value, &key)
        })
    }

    fn read(&self, bytes: &mut &[u8], value: Game) -> Result<bool> {
        let key = (self.1.unpack)(bytes, value);
        let word = u64::unpack(bytes).and_then(|word| NonZeroU64::new(word.rotate_right(6)));
        let Some((key, word)) = key.zip(word) else { return Ok(false) };
        let view = &mut self.0.known.table.view();
        self.0.record(view, (hash_of(&key), key), word, |old, _| old).map(|()| true)
    }
}

struct Writer {
    bytes: Vec<u8>,
    /// The place of each value among those written.
    places: Memo<Game, usize>,
    charge: Charge,
}

fn pack_integer(number: &IBig, out: &mut Vec<u8>) {
    let is_negative = *number < IBig::ZERO;
    let size = UBig::try_from(if is_negative { -number } else { number.clone() });
    (u8::from(is_negative), size.unwrap_or_default()).pack(out);
}

fn unpack_integer(bytes: &mut &[u8]) -> Option<IBig> {
    let (is_negative, size) = <(u8, UBig)>::unpack(bytes)?;
    Some(if is_negative == 1 { -IBig::from(size) } else { size.into() })
}

impl Writer {
    fn fact(&mut self, algebra: &mut Algebra, value: Game, rest: &[u8]) -> Result<()> {
        let place = self.value(algebra, value)?;
        // The buffer doubles as it grows.
        self.charge.cover(2 * (self.bytes.len() + rest.len()) + 64)?;
        (FACT, place).pack(&mut self.bytes);
        self.bytes.extend(rest);
        Ok(())
    }

    /// Writes `value` after its options, unless it is written already, and gives its place.
    fn value(&mut self, algebra: &mut Algebra, value: Game) -> Result<usize> {
        if let Some(&place) = self.places.get(&value) {
            return Ok(place);
        }
        if let Some(Nus { number, ups, nimber }) = algebra.nus(value) {
            self.bytes.push(LEAF);
            pack_integer(number.numerator(), &mut self.bytes);
            number.exponent().pack(&mut self.bytes);
            pack_integer(&ups, &mut self.bytes);
            nimber.pack(&mut self.bytes);
        } else {
            let mut sides = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                for option in algebra.options_of(value, player)? {
                    sides[player as usize].push(algebra.deep(|it| self.value(it, option))?);
                }
            }
            (FORM, sides).pack(&mut self.bytes);
        }
        let place = self.places.len();
        self.places.insert(value, place).map(|()| place)
    }
}

fn read_leaf(bytes: &mut &[u8]) -> Option<Nus> {
    let number = Dyadic::new(unpack_integer(bytes)?, u32::unpack(bytes)? as usize);
    Some(Nus { number, ups: unpack_integer(bytes)?, nimber: UBig::unpack(bytes)? })
}

/// Puts the facts in the table. Gives whether the bytes are whole records.
fn read(saved: &dyn Saved, algebra: &mut Algebra, mut bytes: &[u8]) -> Result<bool> {
    let (mut values, mut charge, bytes) = (Vec::new(), algebra.memory().open(), &mut bytes);
    while let Some(kind) = bytes.split_off_first() {
        algebra.tick()?;
        let earlier = |place: usize| values.get(place).copied();
        let value = match *kind {
            LEAF => read_leaf(bytes).map(|nus| algebra.leaf(nus)),
            FORM => {
                let mut side =
                    || Vec::unpack(bytes)?.into_iter().map(earlier).collect::<Option<Vec<_>>>();
                side().zip(side()).map(|(left, right)| algebra.game(&left, &right))
            }
            FACT => match usize::unpack(bytes).and_then(earlier) {
                Some(value) if saved.read(bytes, value)? => continue,
                _ => None,
            },
            _ => None,
        };
        let Some(value) = value else { return Ok(false) };
        charge.push(&mut values, value?)?;
    }
    Ok(true)
}

type Search<'s, 'a> = &'s dyn Fn(&mut Algebra<'a>) -> Result<i64, Failure>;

impl Engine {
    /// Runs a `search` whose table is `facts`, with any `checkpoint`.
    pub(crate) fn prove<'a, S: Key>(
        &'a self,
        algebra: &mut Algebra<'a>,
        facts: &Facts<S>,
        checkpoint: Option<Checkpoint<S>>,
        search: Search<'_, 'a>,
    ) -> Result<i64, Failure> {
        let search = |algebra: &mut Algebra<'a>| facts.yielding(algebra, search);
        let Some(checkpoint) = checkpoint else { return search(algebra) };
        let budget = algebra.budget().clone();
        match budget.checkpoints() {
            Some(folder) => self.in_stages(&budget, folder, &(facts, &checkpoint), &search),
            None => search(algebra),
        }
    }

    fn in_stages<'a>(
        &'a self,
        budget: &Budget,
        folder: &dyn Checkpoints,
        saved: &dyn Saved,
        search: Search<'_, 'a>,
    ) -> Result<i64, Failure> {
        let within = |budget: Budget| self.store().algebra(budget);
        folder.load(saved.topic(), budget, &mut |bytes| {
            read(saved, &mut within(budget.clone()), bytes)
        })?;
        let save = || {
            // What is proved is worth keeping even when the time is up.
            let algebra = &mut within(budget.unlimited());
            let (places, charge) = (Memo::new(algebra.memory()), algebra.memory().open());
            let mut writer = Writer { bytes: Vec::new(), places, charge };
            saved.write(algebra, &mut writer)?;
            folder.save(saved.topic(), &writer.bytes, algebra.budget())
        };
        let mut interval = INTERVALS[0];
        loop {
            let result = search(&mut within(budget.for_at_most(interval)));
            match result {
                Err(Failure::Limit(Limit::Time | Limit::Interrupted)) => save()?,
                Ok(_) if interval > INTERVALS[0] => save()?,
                _ => {}
            }
            if result != Err(Failure::Limit(Limit::Time)) {
                return result;
            }
            budget.poll()?;
            interval = INTERVALS[1].min(2 * interval);
        }
    }
}
