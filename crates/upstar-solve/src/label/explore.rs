//! Numbers the states that play can reach, breadth first, and records their moves.
//!
//! Threads make and look up the options of a batch of states; one then numbers
//! the new ones in order, so the numbers do not depend on how many threads there are.

use std::hash::Hash;
use std::ops::Range;

use foldhash::HashMap;
use upstar_base::budget::Charge;
use upstar_base::tables::{Index, hash_of, prefetch};
use upstar_base::threads::share;
use upstar_rules::Sign;
use upstar_rules::digraph::StateGraph;
use upstar_values::{Algebra, Budget, Player, Result, Verdict};

use super::{Acyclic, Scope, acyclic};
use crate::{Engine, Failure, Position};

/// The most states that one thread expands at a time, and the fewest that are worth a thread.
const BATCH: usize = 1 << 12;
const GRAIN: usize = 1 << 8;
/// How many lookups are under way at once.
const AHEAD: usize = 16;
const NEW: u32 = u32::MAX;

/// A game as the labelling sees it: moves, ends and whole-board symmetry, and nothing else.
pub(crate) trait Space: Send + Sync + 'static {
    type Position: Clone + Eq + Hash + Send + Sync + 'static;

    fn is_impartial(&self) -> bool;
    /// The same state, in this space's terms.
    fn import(&self, position: &Position, mover: Player) -> (Self::Position, Player);
    fn ending(
        &self,
        position: &Self::Position,
        mover: Player,
        budget: &Budget,
    ) -> Result<Option<Verdict>>;
    fn moves(
        &self,
        algebra: &mut Algebra,
        state: &(Self::Position, Player),
        visit: impl FnMut(Self::Position) -> Result<()>,
    ) -> Result<()>;
    fn standardise(&self, position: &mut Self::Position, budget: &Budget) -> Result<Sign>;
    fn bytes(&self, position: &Self::Position) -> usize;
}

/// The numbers of a game's states, with its type erased.
pub(crate) trait StateNumbers: Send + Sync {
    /// Adds to `graph` every new state that a state reaches, and gives its number;
    /// or gives up once there are more than `most`.
    fn explore<'a>(
        &mut self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        state: (&Position, Player),
        most: usize,
        graph: &mut StateGraph,
    ) -> Result<Option<u32>>;
    fn find(
        &self,
        algebra: &mut Algebra,
        position: &Position,
        mover: Player,
    ) -> Result<Option<u32>>;
    /// Whether a symmetry shows that it makes no difference who starts.
    fn is_even_handed(&self, algebra: &mut Algebra, position: &Position) -> Result<bool>;
    /// Labels a game that cannot loop without numbering its states, unless it has more than `most`.
    fn label_acyclic<'a>(
        self: Box<Self>,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        start: (&Position, Scope),
        most: u64,
    ) -> Result<Option<Acyclic>, Failure>;
}

pub(super) type State<S> = (<S as Space>::Position, Player);

/// The state that stands for this one and, with `symmetry`, for its images.
#[inline]
pub(super) fn standard<S: Space>(
    space: &S,
    (mut position, mover): State<S>,
    symmetry: bool,
    budget: &Budget,
) -> Result<State<S>> {
    let sign = if symmetry { space.standardise(&mut position, budget)? } else { Sign::Plus };
    Ok((position, if space.is_impartial() { Player::Left } else { sign.apply(mover) }))
}

pub(crate) struct States<S: Space> {
    space: S,
    symmetry: bool,
    keys: Vec<State<S>>,
    index: Index,
    charge: Charge,
}

/// The options of some states, end to end.
struct Expansion<K> {
    /// Each state's mark, and where its options end.
    states: Vec<(Option<Verdict>, usize)>,
    targets: Vec<u32>,
    /// For each target that is `NEW`, its hash and key.
    new: Vec<(u64, K)>,
    charge: Charge,
}

impl<S: Space> States<S> {
    pub(crate) fn new(space: S, budget: &Budget, symmetry: bool) -> Self {
        let memory = budget.memory();
        States {
            space,
            symmetry,
            keys: Vec::new(),
            index: Index::new(memory),
            charge: memory.open(),
        }
    }

    #[inline]
    fn key(&self, state: State<S>, symmetry: bool, budget: &Budget) -> Result<(u64, State<S>)> {
        let key = standard(&self.space, state, symmetry, budget)?;
        Ok((hash_of(&key), key))
    }

    #[inline]
    fn number_of(&self, (hash, key): &(u64, State<S>)) -> Option<u32> {
        self.index.find(*hash, |number| self.keys[number as usize] == *key)
    }

    #[inline]
    fn number(&mut self, hashed: (u64, State<S>)) -> Result<u32> {
        if let Some(number) = self.number_of(&hashed) {
            return Ok(number);
        }
        if let bytes @ 1.. = self.space.bytes(&hashed.1.0) {
            self.charge.grow(bytes)?;
        }
        self.charge.push(&mut self.keys, hashed.1)?;
        self.index.push(hashed.0)
    }

    fn expand(&self, algebra: &mut Algebra, states: Range<usize>) -> Result<Expansion<State<S>>> {
        let budget = algebra.budget().clone();
        let (mut charge, mut heap) = (budget.memory().open(), budget.memory().open());
        let (mut ends, mut targets, mut new) =
            (Vec::with_capacity(states.len()), Vec::new(), Vec::new());
        let (mut options, mut keys, mut seen) = (Vec::new(), Vec::new(), HashMap::default());
        for (at, state) in states.clone().zip(&self.keys[states.clone()]) {
            algebra.tick()?;
            self.space.moves(algebra, state, |option| {
                // A move that is listed twice is one route, but two symmetric moves are two.
                let earlier = *seen.entry(hash_of(&option)).or_insert(options.len());
                if options.get(earlier) == Some(&option) {
                    return Ok(());
                }
                if let bytes @ 1.. = self.space.bytes(&option) {
                    heap.grow(bytes)?;
                }
                budget.poll_at(options.len() + 1)?;
                charge.push(&mut options, option)
            })?;
            seen.clear();
            for option in options.drain(..) {
                let hashed = self.key((option, !state.1), self.symmetry, &budget)?;
                self.index.prefetch(hashed.0);
                charge.push(&mut keys, hashed)?;
            }
            ends.push((self.space.ending(&state.0, state.1, &budget)?, targets.len() + keys.len()));
            if keys.len() >= 4 * AHEAD || at + 1 == states.end {
                let likely = keys.iter().filter_map(|hashed| self.index.find(hashed.0, |_| true));
                likely.for_each(|number| prefetch(&self.keys, number as usize));
                for hashed in keys.drain(..) {
                    let number = self.number_of(&hashed);
                    charge.push(&mut targets, number.unwrap_or(NEW))?;
                    if number.is_none() {
                        if let bytes @ 1.. = self.space.bytes(&hashed.1.0) {
                            charge.grow(bytes)?;
                        }
                        charge.push(&mut new, hashed)?;
                    }
                }
                heap.release();
            }
        }
        Ok(Expansion { states: ends, targets, new, charge })
    }

    fn record(&mut self, expansion: Expansion<State<S>>, graph: &mut StateGraph) -> Result<()> {
        let Expansion { states, mut targets, new, charge: _charge } = expansion;
        let mut new = new.into_iter();
        for target in targets.iter_mut().filter(|target| **target == NEW) {
            new.as_slice().get(AHEAD).inspect(|later| self.index.prefetch(later.0));
            *target = self.number(new.next().expect("each new target has a key"))?;
        }
        states
            .into_iter()
            .try_fold(0, |start, (mark, end)| graph.push(mark, &targets[start..end]).map(|()| end))
            .map(drop)
    }
}

impl<S: Space> StateNumbers for States<S> {
    fn explore<'a>(
        &mut self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        (position, mover): (&Position, Player),
        most: usize,
        graph: &mut StateGraph,
    ) -> Result<Option<u32>> {
        let budget = algebra.budget().clone();
        let start =
            self.number(self.key(self.space.import(position, mover), self.symmetry, &budget)?)?;
        loop {
            let done = graph.moves().states() as usize;
            let count = (self.keys.len() - done).min(BATCH * engine.threads().min(16));
            let expansions = match engine.threads().min(count / GRAIN) {
                _ if self.keys.len() > most => return Ok(None),
                _ if count == 0 => return Ok(Some(start)),
                0 | 1 => vec![self.expand(algebra, done..done + count)?],
                threads => share(threads, count, &|range| {
                    self.expand(
                        &mut engine.store().algebra(budget.clone()),
                        done + range.start..done + range.end,
                    )
                })?,
            };
            expansions.into_iter().try_for_each(|expansion| self.record(expansion, graph))?;
            budget.advance(count as u64);
        }
    }

    fn find(
        &self,
        algebra: &mut Algebra,
        position: &Position,
        mover: Player,
    ) -> Result<Option<u32>> {
        Ok(self.number_of(&self.key(
            self.space.import(position, mover),
            self.symmetry,
            algebra.budget(),
        )?))
    }

    fn is_even_handed(&self, algebra: &mut Algebra, position: &Position) -> Result<bool> {
        let (left, budget) = (self.space.import(position, Player::Left), algebra.budget());
        let right = self.space.import(position, Player::Right);
        Ok(self.key(left, true, budget)? == self.key(right, true, budget)?)
    }

    fn label_acyclic<'a>(
        self: Box<Self>,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        start: (&Position, Scope),
        most: u64,
    ) -> Result<Option<Acyclic>, Failure> {
        acyclic::label(self.space, engine, algebra, start, most)
    }
}
