//! Zermelo's labelling of a position graph, which may have cycles.

mod acyclic;
mod by_index;
mod explore;
mod retrograde;
mod routes;
mod spaces;
mod spread;

use std::sync::Arc;

pub use acyclic::Acyclic;
use by_index::Trial;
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
use crate::dense::{CheckpointStore, Indexed, TierStore};
use crate::position::Part;
use crate::{Engine, Failure, Position};

/// A game that cannot loop still has its moves stored if it has no more states than this, since a list of them needs those.
const SMALL: usize = 1 << 16;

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

/// Where a labelling may keep its work.
#[derive(Default)]
pub struct Storage<'s> {
    /// The checkpoints of a cluster that has no index, and those of an index in earlier formats.
    pub steps: Option<&'s mut dyn CheckpointStore>,
    /// The finished tiers of an index.
    pub tiers: Option<&'s dyn TierStore>,
}

/// The labels of all that alternating play can reach from a position.
pub enum Labelled {
    /// With every state and move stored.
    Explored(Explored),
    /// By the ruleset's index, from the first player's start; and the labels of Left's start and Right's.
    /// On a cluster, only the states of best play and their options are sure to be found.
    Indexed(Box<Indexed>, [Label; 2]),
    /// The same for a game that cannot loop, with its states stored but not its moves.
    Acyclic(Box<Acyclic>, [Label; 2]),
    /// By several processes, with no index. Only the states of best play and their options can be found.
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
            Labelled::Indexed(_, starts) | Labelled::Acyclic(_, starts) => starts[mover as usize],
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
        let found = match self {
            Labelled::Indexed(indexed, _) => indexed.find(position, mover, algebra.budget()),
            Labelled::Acyclic(acyclic, _) => acyclic.find(position, mover, algebra.budget()),
            Labelled::Spread(spread) => Ok(spread.find(algebra.budget(), position, mover)?),
            Labelled::Explored(Explored { labels, numbers, .. }) => {
                let state = numbers.find(algebra, position, mover)?;
                Ok(state.map(|state| (state.into(), labels.get(state))))
            }
        };
        let message = match found {
            Ok(Some(found)) => return Ok(found),
            Err(Failure::Limit(limit)) => return Err(limit),
            Ok(None) => "the rules declare a symmetry that play does not have",
            Err(_) => "a checkpoint does not fit this game; remove it, and start again",
        };
        Err(algebra.budget().fail(message.into()))
    }
}

impl Position {
    /// Labels the graph of this position, by its ruleset's index if it has one and is large.
    pub fn label<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
        mut storage: Storage,
    ) -> Result<Labelled, Failure> {
        self.check_sum()?;
        if self.objective() == Some(Objective::Points) {
            return Err(Failure::Points);
        }
        engine.make_room();
        let mut labelled = match self.try_without_index(engine, algebra, scope)? {
            Trial::Few(labelled) => Some(labelled),
            Trial::Many => self.indexed(engine, algebra, scope, &mut storage, None)?,
            Trial::Unsure => match self.indexed(engine, algebra, scope, &mut storage, None) {
                Err(Failure::Needs(_)) => return Err(Limit::Memory.into()),
                labelled => labelled?,
            },
            Trial::Skipped => None,
        };
        if labelled.is_none() {
            labelled = self.without_index(engine, algebra, scope, usize::MAX)?;
        }
        if let Some(Labelled::Explored(Explored { labels, .. })) = &labelled
            && self.is_said_to_end()
            && has_drawn_cycle(labels, algebra.budget())?
        {
            return Err(Failure::Cycle);
        }
        Ok(labelled.ok_or(Limit::Capacity)?)
    }

    /// Gives up if a start reaches more than `most` states.
    fn without_index<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
        most: usize,
    ) -> Result<Option<Labelled>, Failure> {
        let may_loop = match self.lone_board() {
            Some((board, _)) if board.objective().is_some() => board.allows_cycles(),
            _ => self.termination() != Termination::Short,
        };
        if !may_loop {
            match self.explored(engine, algebra, scope, SMALL.min(most)) {
                Ok(None) | Err(Failure::Limit(Limit::Memory)) => {}
                small => return small,
            }
            // Rules may be wrong about that. What then follows depends on whether the cycle is drawn.
            match self.acyclic(engine, algebra, scope, most as u64) {
                Err(Failure::Cycle) => {}
                labelled => return labelled,
            }
        }
        self.explored(engine, algebra, scope, most)
    }

    /// Labels a game that cannot loop, with no moves stored. It gives up if a start reaches more than `most` states.
    pub fn acyclic<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
        most: u64,
    ) -> Result<Option<Labelled>, Failure> {
        let is_even =
            !scope.both_starts || self.numbers(algebra, true).is_even_handed(algebra, self)?;
        let mut from = |scope: Scope| {
            self.numbers(algebra, scope.symmetry).label_acyclic(
                engine,
                algebra,
                (self, scope),
                most,
            )
        };
        // The other start comes first, so that its memory is free again. Only its label is wanted,
        // which symmetry does not change.
        let other = match is_even {
            true => None,
            false => match from(Scope { first: !scope.first, symmetry: true, ..scope })? {
                Some(other) => Some(other.start),
                None => return Ok(None),
            },
        };
        Ok(from(scope)?.map(|acyclic| {
            let mut starts = [acyclic.start; 2];
            starts[!scope.first as usize] = other.unwrap_or(acyclic.start);
            Labelled::Acyclic(Box::new(acyclic), starts)
        }))
    }

    /// Labels the graph of this position, and stores all its states and moves.
    pub fn explore<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
    ) -> Result<Labelled> {
        match self.explored(engine, algebra, scope, usize::MAX) {
            Ok(Some(labelled)) => Ok(labelled),
            Err(Failure::Limit(limit)) => Err(limit),
            _ => Err(Limit::Capacity),
        }
    }

    /// An empty numbering of its states.
    fn numbers(&self, algebra: &Algebra, symmetry: bool) -> Box<dyn StateNumbers> {
        match self.lone_board() {
            Some((board, _)) => board.state_numbers(algebra.budget(), symmetry),
            None => {
                Box::new(States::new(Sum(self.is_impartial(algebra)), algebra.budget(), symmetry))
            }
        }
    }

    /// Gives up if a start reaches more than `most` new states.
    fn explored<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
        most: usize,
    ) -> Result<Option<Labelled>, Failure> {
        let mut numbers = self.numbers(algebra, scope.symmetry);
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
        Ok(Some(Labelled::Explored(Explored { labels, reached, starts, numbers })))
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
        let scope = Scope { first, both_starts, symmetry: true, misere };
        self.label(engine, algebra, scope, Storage::default())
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
