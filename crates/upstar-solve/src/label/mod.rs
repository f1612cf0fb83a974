//! Zermelo's labelling of a position graph, which may have cycles.

mod explore;
mod retrograde;
mod routes;
mod spaces;
mod spread;

use std::sync::Arc;

pub(crate) use explore::{StateNumbers, States};
pub use retrograde::{Label, Labels};
pub use routes::Routes;
use spaces::Sum;
pub(crate) use spaces::{Lone, state_of};
pub use spread::{Network, Spread};
use upstar_rules::digraph::StateGraph;
use upstar_rules::{Objective, Termination};
use upstar_values::{Algebra, Budget, Limit, Loopy, Player, Result, Verdict};

use crate::cycle::has_drawn_cycle;
use crate::dense::{CheckpointStore, DenseLabels, Indexed};
use crate::position::Part;
use crate::{Engine, Failure, Position};

/// A game with an index is still explored if it has no more states than this: it may reach little of the index.
const FEW: usize = 1 << 18;

/// What to label.
#[derive(Clone, Copy)]
pub struct Scope {
    /// Who starts.
    pub first: Player,
    /// Whether the other player's start is labelled too.
    pub both_starts: bool,
    /// Whether symmetric states count once.
    pub symmetry: bool,
    /// Whether wins and losses at the ends are exchanged.
    pub misere: bool,
}

/// The labels of all that alternating play can reach from a position.
pub enum Labelled {
    /// With every state and move stored.
    Explored(Explored),
    /// By the ruleset's index, from the first player's start; and the labels of Left's start and Right's.
    Indexed(Indexed, [Label; 2]),
    /// By several processes. Only the states of best play and their options can be found.
    Spread(Box<Spread>),
}

/// A labelled graph of states.
pub struct Explored {
    /// The labels. State 0 is the start.
    pub labels: Labels,
    /// How many states the first player's start reaches. They come first.
    pub reached: u32,
    starts: [u32; 2],
    numbers: Box<dyn StateNumbers>,
}

impl Labelled {
    /// The label of the start, with `mover` to move. Without `both_starts`, it is always the first player's.
    pub fn start(&self, mover: Player) -> Label {
        match self {
            Labelled::Explored(explored) => explored.labels.get(explored.starts[mover as usize]),
            Labelled::Indexed(_, starts) => starts[mover as usize],
            Labelled::Spread(spread) => spread.starts[mover as usize],
        }
    }

    /// The number and the label of a state that the first player's start reaches.
    pub fn find(
        &self,
        algebra: &mut Algebra,
        position: &Position,
        mover: Player,
    ) -> Result<(u64, Label)> {
        match self {
            Labelled::Indexed(indexed, _) => Ok(indexed.find(position, mover)),
            Labelled::Spread(spread) => spread.find(algebra.budget(), position, mover),
            Labelled::Explored(Explored { labels, numbers, .. }) => {
                let state = numbers.find(algebra, position, mover)?;
                let state = state.ok_or_else(|| {
                    algebra
                        .budget()
                        .fail("the rules declare a symmetry that play does not have".into())
                })?;
                Ok((state.into(), labels.get(state)))
            }
        }
    }
}

impl Position {
    /// Labels the graph of this position, by its ruleset's index if it has one and is large.
    /// That kind of labelling keeps each finished step in `steps`.
    pub fn label<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
        steps: Option<&mut dyn CheckpointStore>,
    ) -> Result<Labelled, Failure> {
        self.check_sum()?;
        if self.objective() == Some(Objective::Points) {
            return Err(Failure::Points);
        }
        engine.make_room();
        if let Some((size, trial)) = self.index_trial(scope)
            && self.ending(scope.first, algebra.budget())?.is_none()
        {
            let room = Failure::unless_room(DenseLabels::need(size), algebra.budget());
            match self.explored(engine, algebra, scope, trial) {
                Ok(Some(explored)) => return Ok(Labelled::Explored(explored)),
                Ok(None) | Err(Limit::Memory) => room?,
                Err(limit) => return Err(limit.into()),
            }
            if let Some(labelled) = self.indexed(engine, algebra, scope, steps)? {
                return Ok(labelled);
            }
        }
        let labelled = self.explore(engine, algebra, scope)?;
        if let Labelled::Explored(Explored { labels, .. }) = &labelled
            && self.is_said_to_end()
            && has_drawn_cycle(labels, algebra.budget())?
        {
            return Err(Failure::Cycle);
        }
        Ok(labelled)
    }

    /// If the game has a large index: its size, and how many states a start must reach for it to be used.
    fn index_trial(&self, scope: Scope) -> Option<(u64, usize)> {
        let size = self.lone_board()?.0.index_size(scope.symmetry)?;
        let trial = if size == u64::MAX { FEW >> 8 } else { FEW };
        (size > FEW as u64).then_some((size, trial))
    }

    /// Labels the graph of this position, and stores all its states and moves.
    pub fn explore<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
    ) -> Result<Labelled> {
        self.explored(engine, algebra, scope, usize::MAX)?
            .map(Labelled::Explored)
            .ok_or(Limit::Capacity)
    }

    /// Gives up if a start reaches more than `most` new states.
    fn explored<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
        most: usize,
    ) -> Result<Option<Explored>> {
        let mut numbers = match self.lone_board() {
            Some((board, _)) => board.state_numbers(algebra.budget(), scope.symmetry),
            None => Box::new(States::new(
                Sum(self.is_impartial(algebra)),
                algebra.budget(),
                scope.symmetry,
            )),
        };
        let mut graph = StateGraph::new(algebra.budget());
        let Some(start) =
            numbers.explore(engine, algebra, (self, scope.first), most, &mut graph)?
        else {
            return Ok(None);
        };
        let (mut starts, reached) = ([start; 2], graph.moves().states());
        if scope.both_starts && !numbers.is_even_handed(algebra, self)? {
            let most = most.saturating_add(reached as usize);
            match numbers.explore(engine, algebra, (self, !scope.first), most, &mut graph)? {
                Some(start) => starts[!scope.first as usize] = start,
                None => return Ok(None),
            }
        }
        let labels =
            Labels::new(algebra.budget(), engine.threads(), Arc::new(graph), scope.misere)?;
        Ok(Some(Explored { labels, reached, starts, numbers }))
    }

    /// Labels the graph of this position by its ruleset's index, if it has one. The game must not be over.
    pub fn indexed<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
        mut steps: Option<&mut dyn CheckpointStore>,
    ) -> Result<Option<Labelled>, Failure> {
        let Some((board, Player::Left)) = self.lone_board() else { return Ok(None) };
        let budget = &algebra.budget().clone();
        let mut from = |first| match board.index(Scope { first, ..scope }, budget)? {
            Some(index) => {
                Indexed::new(index, (self, first), engine.threads(), budget, steps.as_deref_mut())
                    .map(Some)
            }
            None => Ok(None),
        };
        // The other start comes first, so that its memory is free again.
        let other = match scope.both_starts
            && !board.state_numbers(budget, true).is_even_handed(algebra, self)?
        {
            true => from(!scope.first)?.map(|indexed| indexed.find(self, !scope.first).1),
            false => None,
        };
        Ok(from(scope.first)?.map(|indexed| {
            let mut starts = [indexed.find(self, scope.first).1; 2];
            starts[!scope.first as usize] = other.unwrap_or(starts[0]);
            Labelled::Indexed(indexed, starts)
        }))
    }

    /// The labelling that says who wins.
    pub(crate) fn labelled_for<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        first: Player,
        both_starts: bool,
        misere: bool,
    ) -> Result<Labelled, Failure> {
        self.label(engine, algebra, Scope { first, both_starts, symmetry: true, misere }, None)
    }

    /// How play can go, at worst.
    pub fn termination(&self) -> Termination {
        let termination = |part: &Part| {
            if let Part::Board(board, _) = part { board.termination() } else { Termination::Short }
        };
        let constant =
            if self.constant.short().is_some() { Termination::Short } else { Termination::Loopy };
        self.parts.iter().map(termination).fold(constant, Termination::max)
    }

    /// Fails unless play always ends, with a player who cannot move.
    pub fn check_short(&self) -> Result<(), Failure> {
        match self.termination() {
            Termination::Short => Ok(()),
            Termination::Loopy => Err(Failure::Loopy),
            Termination::Declared => Err(Failure::Declared),
        }
    }

    /// Fails if a game whose rules declare its result is negated, or is in a sum. Games for points add only to each other.
    pub fn check_sum(&self) -> Result<(), Failure> {
        match (self.termination(), self.lone_board()) {
            _ if self.objective() == Some(Objective::Points) => Ok(()),
            (Termination::Declared, None | Some((_, Player::Right))) => Err(Failure::Declared),
            _ => Ok(()),
        }
    }

    /// The result that the rules declare for `mover`, if they do.
    pub fn ending(&self, mover: Player, budget: &Budget) -> Result<Option<Verdict>> {
        let Some((board, owner)) = self.lone_board() else { return Ok(None) };
        board.ending(if owner == Player::Left { mover } else { !mover }, budget)
    }

    /// Whether it is plain from the parts that the mover never matters.
    pub fn is_impartial(&self, algebra: &Algebra) -> bool {
        let is_impartial = |part: &Part| match part {
            Part::Board(board, _) => board.is_impartial(),
            Part::Form(_) => false,
        };
        self.constant.short().is_some_and(|value| algebra.is_nimber(value))
            && self.parts.iter().all(is_impartial)
    }

    /// Whether some part is a value, which normal play has already reduced.
    pub fn has_value_part(&self) -> bool {
        self.has_values || self.parts.is_empty() || self.constant != Loopy::ZERO
    }
}
