//! What a report needs of a finished labelling: its counts, its routes, and the line of best play.

use foldhash::{HashMap, HashSet};
use upstar_rules::Pack;
use upstar_values::{Algebra, Player, UBig};

use super::super::retrograde::label_of;
use super::super::{Label, Routes, Scope};
use super::Spread;
use super::rounds::{BATCH, BUSY, Result, Run, owner};
use super::share::{List, hash};
use crate::{Failure, Position};

/// Gives the number and the label of each of some positions, with this player to move.
type LookUp<'l> = &'l mut dyn FnMut(&[Position], Player) -> Result<Vec<(u64, Label)>>;

/// Has `look_up` find the options of each state of best play, from a start with this number and label.
pub(in super::super) fn best_play(
    algebra: &mut Algebra,
    (start, first): (&Position, Player),
    found: (u64, Label),
    look_up: LookUp,
) -> Result<()> {
    let (mut next, mut seen) = (Some((start.clone(), first, found)), HashSet::default());
    while let Some((position, mover, (state, label))) = next.take() {
        let (mut options, mut charge) = (Vec::new(), algebra.memory().open());
        position.options(algebra, mover, |_, option| charge.push(&mut options, option))?;
        let found = look_up(&options, !mover)?;
        let best = options.into_iter().zip(found).find(|(_, found)| label.is_kept_by(found.1));
        next = best.filter(|_| seen.insert(state)).map(|(option, found)| (option, !mover, found));
    }
    Ok(())
}

impl Run<'_> {
    pub(super) fn summary(
        mut self,
        algebra: &mut Algebra,
        start: &Position,
        scope: Scope,
        starts: &[Vec<u8>],
        resumed: u64,
    ) -> Result<Spread> {
        let (place, mut charge) = (self.share.place, self.budget.memory().open());
        let (mut own, mut rounds) = (Vec::<[u64; 2]>::new(), Vec::<[u64; 2]>::new());
        for (state, &word) in self.share.words.items[..place.reached as usize].iter().enumerate() {
            self.budget.poll_at(state)?;
            if let Label { verdict, round: Some(round), .. } = label_of(word) {
                (own.len()..=round as usize).try_for_each(|_| charge.push(&mut own, [0; 2]))?;
                own[round as usize][verdict as usize] += 1;
            }
        }
        let mut totals = [0; 3];
        for (counts, theirs) in
            self.gather(&([place.reached, place.moves, self.share.keys.count().into()], own))?
        {
            totals = [0, 1, 2].map(|at| totals[at] + counts[at]);
            rounds.resize(rounds.len().max(theirs.len()), [0; 2]);
            rounds
                .iter_mut()
                .flatten()
                .zip(theirs.as_flattened())
                .for_each(|(sum, more)| *sum += more);
        }
        let [states, moves, both] = totals;
        let extent = start.large_extent(scope);
        let is_indexed = extent.is_some_and(|it| states.max(both - states) > it.few as u64);
        let routes = (!is_indexed)
            .then(|| self.routes(&starts[0], (states + moves) as usize))
            .transpose()?;

        let found = self.look_up(starts)?;
        let mut labels = [found[0].1; 2];
        labels[!scope.first as usize] = found[found.len() - 1].1;
        let mut known = HashMap::from_iter(starts.iter().cloned().zip(found.iter().copied()));
        best_play(algebra, (start, scope.first), found[0], &mut |options, mover| {
            let mut keys = vec![Vec::new(); options.len()];
            for (option, key) in options.iter().zip(&mut keys) {
                self.codec.key(&self.budget, option, mover, key)?;
                charge.grow(128 + key.len())?;
            }
            let found = self.look_up(&keys)?;
            known.extend(keys.into_iter().zip(found.iter().copied()));
            Ok(found)
        })?;
        let (held, codec) = (place.reached, self.codec);
        Ok(Spread {
            states,
            held,
            rounds,
            routes,
            resumed,
            starts: labels,
            codec,
            known,
            _charge: charge,
        })
    }

    /// The number and label of each state. Every process asks the same.
    fn look_up(&mut self, keys: &[Vec<u8>]) -> Result<Vec<(u64, Label)>> {
        const NONE: u32 = u32::MAX;
        let own = |key: &Vec<u8>| {
            let number = self.share.keys.find(hash(key), key);
            number.map_or([NONE; 2], |number| [number, self.share.words.items[number as usize]])
        };
        let answers = self.gather(&Vec::from_iter(keys.iter().map(own)))?;
        let found = |(place, key): (usize, &Vec<u8>)| {
            let process = owner(hash(key), answers.len());
            let &[number, word] = answers[process].get(place).filter(|it| it[0] != NONE)?;
            Some(((process as u64) << 32 | u64::from(number), label_of(word)))
        };
        keys.iter().enumerate().map(found).collect::<Option<_>>().ok_or(Failure::Misfit)
    }

    /// As [`Routes::from`]. A state's count is passed back once all its options' have come.
    fn routes(&mut self, start: &[u8], steps: usize) -> Result<Routes> {
        let (bits, memory) = (64 * Routes::words(steps), self.budget.memory().clone());
        let (most, count) = (UBig::ONE << bits, self.share.keys.count() as usize);
        let (mut waiting, mut ready) = (List::filled(&memory, count, 0u32)?, List::new(&memory));
        let mut charge = memory.open();
        let mut counts = charge.filled(count, UBig::ZERO)?;
        // The words no longer say how many options a state has, so first each option says that it is one.
        self.pass_back(
            |states: &mut std::ops::Range<u32>| states.next().map(|state| (state, UBig::ZERO)),
            |_, state, _| {
                *waiting.items.get_mut(state as usize).ok_or(Failure::Misfit)? += 1;
                Ok(())
            },
            &mut (0..count as u32),
        )?;
        for state in (0..count).filter(|&state| waiting.items[state] == 0) {
            counts[state] = UBig::ONE;
            ready.extend(&[state as u32])?;
        }
        let mut work = (ready, counts);
        self.pass_back(
            |(ready, counts): &mut (List<u32>, Vec<UBig>)| {
                ready.items.pop().map(|state| (state, counts[state as usize].clone()))
            },
            |(ready, counts), state, more| {
                let (sum, left) = (&mut counts[state as usize], &mut waiting.items[state as usize]);
                (*sum, *left) = ((&*sum + more).min(most.clone()), *left - 1);
                if *left == 0 {
                    charge.grow(size_of_val(sum.as_words()).saturating_sub(16))?;
                    ready.extend(&[state])?;
                }
                Ok(())
            },
            &mut work,
        )?;
        let own =
            self.share.keys.find(hash(start), start).filter(|&it| waiting.items[it as usize] == 0);
        let counts =
            self.gather(&own.map_or(UBig::ZERO, |state| work.1[state as usize].clone()))?;
        Ok(match counts.into_iter().max().unwrap_or_default() {
            count if count.is_zero() => Routes::Endless,
            count if count == most => Routes::AtLeastBits(bits),
            count => Routes::Exactly(count),
        })
    }

    /// Sends each state's number that `next` gives to the states before it, until no process has any.
    fn pass_back<W>(
        &mut self,
        mut next: impl FnMut(&mut W) -> Option<(u32, UBig)>,
        mut take: impl FnMut(&mut W, u32, UBig) -> Result<()>,
        work: &mut W,
    ) -> Result<()> {
        loop {
            let (mut messages, mut flags, mut bytes) = (self.blank(), 0, Vec::new());
            for (state, number) in std::iter::from_fn(|| next(work)).take(BATCH) {
                flags = BUSY;
                bytes.clear();
                number.pack(&mut bytes);
                for (owner, source) in self.share.before(state) {
                    source.pack(&mut messages[owner]);
                    messages[owner].extend_from_slice(&bytes);
                }
            }
            let (flags, messages) = self.exchange(messages, flags)?;
            for mut bytes in messages.iter().map(|message| &message[1..]) {
                while !bytes.is_empty() {
                    let (state, number) = Pack::unpack(&mut bytes).ok_or(Failure::Misfit)?;
                    take(work, state, number)?;
                }
            }
            if flags & BUSY == 0 {
                return Ok(());
            }
        }
    }
}
