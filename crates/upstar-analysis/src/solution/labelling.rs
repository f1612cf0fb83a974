//! A labelled graph, with the names of its states.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use upstar_base::budget::{Charge, Memo};
use upstar_rules::Objective;
use upstar_rules::digraph::Digraph;
use upstar_solve::{Failure, Label, Labelled, Labels, Network, Position, Scope};
use upstar_values::{Limit, Player, Verdict};

use super::storage::labelled;
use super::{Context, Problem};
use crate::error::{Error, Result, failed};
use crate::work::Work;

/// Every state of a game, labelled with its result and how many moves that takes.
pub struct Labelling {
    pub(super) context: Context,
    pub(super) source: Source,
    pub(super) first: Player,
    pub(super) misere: bool,
    /// How many states have each verdict.
    pub(super) counts: [u64; 4],
    pub(super) rounds: usize,
}

pub(super) enum Source {
    Position { position: Position, labelled: Labelled, is_partizan: bool, scope: Scope },
    Graph { digraph: Arc<Digraph>, labels: Labels, start: u32 },
}

/// A state, and for a ruleset the real position and mover that it stands for.
#[derive(Clone)]
pub(super) struct Place {
    pub(super) state: u64,
    pub(super) label: Label,
    pub(super) real: Option<(Position, Player)>,
}

/// All that is reported of one state.
pub(super) struct Row<'r> {
    pub(super) state: u64,
    pub(super) position: Cow<'r, str>,
    pub(super) mover: Option<Player>,
    pub(super) label: Label,
    /// The position after a best move.
    pub(super) best: Option<Cow<'r, str>>,
    /// For a ruleset, the positions that `position` and `best` name.
    pub(super) real: [Option<Position>; 2],
}

/// Refuses a position whose labels would not be its results.
pub(crate) fn check_labelled(position: &Position) -> Result<()> {
    position.check_sum().map_err(failed)?;
    match (position.objective(), position.endless_winner()) {
        (Some(Objective::Points), _) => Err(failed(Failure::Points)),
        (_, Some(winner)) => Err(Error::input(format!(
            "a labelling takes endless play as a draw, but in this game {winner} wins it; `results`, `show` and `play` solve it"
        ))),
        _ => Ok(()),
    }
}

impl Place {
    pub(super) fn of(labels: &Labels, state: u32) -> Place {
        Place { state: state.into(), label: labels.get(state), real: None }
    }
}

impl Source {
    pub(super) fn of_position(
        work: &mut Work,
        network: Option<&mut dyn Network>,
        (position, name): (Position, &str),
        problem: &Problem,
        notes: &mut Vec<String>,
    ) -> Result<Source> {
        if problem.misere {
            crate::work::check_misere(&position)?;
        }
        let (first, symmetry) = (problem.first.unwrap_or(Player::Left), !problem.no_symmetry);
        let scope = Scope { first, both_starts: true, symmetry, misere: problem.misere };
        check_labelled(&position)?;
        let labelled = labelled(work, network, (&position, name), scope, problem, notes)?;
        Ok(Source::Position {
            is_partizan: !position.is_impartial(&work.algebra),
            position,
            labelled,
            scope,
        })
    }

    pub(super) fn of_graph(
        work: &mut Work,
        digraph: Arc<Digraph>,
        problem: &Problem,
    ) -> Result<Source> {
        let start = problem
            .start
            .as_ref()
            .map_or(Ok(0), |name| upstar_formats::position(&digraph, name))?;
        let labels = Labels::new(
            work.algebra.budget(),
            work.engine.threads(),
            Arc::clone(&digraph.graph),
            problem.misere,
        )?;
        Ok(Source::Graph { digraph, labels, start })
    }

    /// The wins and losses of each round, where no label is stored by its state's number.
    fn counted_rounds(&self) -> Option<&[[u64; 2]]> {
        match self {
            Source::Position { labelled: Labelled::Indexed(indexed, _), .. } => {
                Some(&indexed.rounds)
            }
            Source::Position { labelled: Labelled::Acyclic(acyclic, _), .. } => {
                Some(&acyclic.rounds)
            }
            Source::Position { labelled: Labelled::Spread(spread), .. } => Some(&spread.rounds),
            _ => None,
        }
    }

    fn stored_labels(&self) -> impl Iterator<Item = Label> {
        let stored = self.labels().into_iter();
        stored.flat_map(|labels| (0..self.states() as u32).map(|state| labels.get(state)))
    }

    /// The graph with its labels, if its moves are stored.
    pub(super) fn labels(&self) -> Option<&Labels> {
        match self {
            Source::Position { labelled: Labelled::Explored(explored), .. } => {
                Some(&explored.labels)
            }
            Source::Position { .. } => None,
            Source::Graph { labels, .. } => Some(labels),
        }
    }

    /// Runs `call` on a source with a stored graph: this one, or else one made for the purpose.
    pub(super) fn with_graph<T>(
        &self,
        work: &mut Work,
        call: impl FnOnce(&mut Work, &Source, &Labels) -> Result<T>,
    ) -> Result<T> {
        let mut made = None;
        if let &Source::Position {
            ref position,
            labelled: Labelled::Indexed(..) | Labelled::Acyclic(..) | Labelled::Spread(_),
            is_partizan,
            scope,
        } = self
        {
            let scope = Scope { both_starts: false, ..scope };
            let stored = position.explore(work.engine, &mut work.algebra, scope);
            let labelled = stored.map_err(|limit| match limit {
                Limit::Memory => Error::from(limit).saying(&format!(
                    "the game is solved, but to list its {} states they must be stored, and they do not fit",
                    self.states()
                )),
                _ => limit.into(),
            })?;
            made =
                Some(Source::Position { position: position.clone(), labelled, is_partizan, scope });
        }
        let source = made.as_ref().unwrap_or(self);
        call(work, source, source.labels().expect("its graph is stored"))
    }

    /// How many states count. In a stored graph they are the first so many.
    pub(super) fn states(&self) -> u64 {
        match self {
            Source::Position { labelled: Labelled::Explored(explored), .. } => {
                explored.reached.into()
            }
            Source::Position { labelled: Labelled::Indexed(indexed, _), .. } => indexed.states,
            Source::Position { labelled: Labelled::Acyclic(acyclic, _), .. } => acyclic.states,
            Source::Position { labelled: Labelled::Spread(spread), .. } => spread.states,
            Source::Graph { labels, .. } => labels.graph().moves().states().into(),
        }
    }

    pub(super) fn is_partizan(&self) -> bool {
        match self {
            Source::Position { is_partizan, .. } => *is_partizan,
            Source::Graph { digraph, .. } => digraph.is_partizan,
        }
    }

    /// The label of the start, with `mover` to move.
    fn start_label(&self, mover: Player) -> Label {
        match self {
            Source::Position { labelled, .. } => labelled.start(mover),
            Source::Graph { digraph, labels, start } => labels.get(digraph.state(*start, mover)),
        }
    }

    /// The start, with the first player to move.
    pub(super) fn start(&self, work: &mut Work, first: Player) -> Result<Place> {
        Ok(match self {
            Source::Position { position, labelled, .. } => {
                let (state, label) = labelled.find(&mut work.algebra, position, first)?;
                Place { state, label, real: Some((position.clone(), first)) }
            }
            Source::Graph { digraph, labels, start } => {
                Place::of(labels, digraph.state(*start, first))
            }
        })
    }

    pub(super) fn options(
        &self,
        work: &mut Work,
        place: &Place,
        mut visit: impl FnMut(Place) -> Result<()>,
    ) -> Result<()> {
        match (self, &place.real) {
            (Source::Position { labelled, .. }, Some((position, mover))) => {
                position.options(&mut work.algebra, *mover, |algebra, option| {
                    let (state, label) = labelled.find(algebra, &option, !*mover)?;
                    visit(Place { state, label, real: Some((option, !*mover)) })
                })
            }
            (Source::Graph { labels, .. }, _) => {
                let options = labels.graph().options(place.state as u32);
                options.iter().try_for_each(|&state| visit(Place::of(labels, state)))
            }
            _ => unreachable!("a ruleset's places are real"),
        }
    }

    pub(super) fn name(&self, work: &mut Work, place: &Place) -> Result<Cow<'_, str>> {
        match (self, &place.real) {
            (_, Some((position, _))) => work.position_text(position, None).map(Cow::Owned),
            (Source::Graph { digraph, .. }, _) => {
                Ok(digraph.names.get(digraph.position(place.state as u32)).into())
            }
            _ => unreachable!("a ruleset's places are real"),
        }
    }

    pub(super) fn mover(&self, place: &Place) -> Option<Player> {
        match self {
            Source::Position { is_partizan, .. } => {
                place.real.as_ref().map(|real| real.1).filter(|_| *is_partizan)
            }
            Source::Graph { digraph, .. } => digraph.mover(place.state as u32),
        }
    }

    /// The row of a place, and where its best move goes. Each option is also shown to `visit`.
    fn row(
        &self,
        work: &mut Work,
        place: &Place,
        mut visit: impl FnMut(&Place) -> Result<()>,
    ) -> Result<(Row<'_>, Option<Place>)> {
        work.algebra.tick()?;
        let (state, mut best) = (place.state, None);
        self.options(work, place, |option| {
            visit(&option)?;
            if best.is_none() && place.label.is_kept_by(option.label) {
                best = Some(option);
            }
            Ok(())
        })?;
        let (position, mover, label) = (self.name(work, place)?, self.mover(place), place.label);
        Ok((
            Row {
                state,
                position,
                mover,
                label,
                real: [Some(place), best.as_ref()]
                    .map(|place| Some(place?.real.as_ref()?.0.clone())),
                best: best.as_ref().map(|best| self.name(work, best)).transpose()?,
            },
            best,
        ))
    }

    /// Visits every state of a stored graph in order. A symmetric one is named by the first real position that play meets.
    pub(super) fn rows(
        &self,
        work: &mut Work,
        first: Player,
        mut visit: impl FnMut(Row) -> Result<()>,
    ) -> Result<()> {
        let mut charge = work.algebra.memory().open();
        if let Source::Graph { labels, .. } = self {
            return (0..self.states() as u32).try_for_each(|state| {
                visit(self.row(work, &Place::of(labels, state), |_| Ok(()))?.0)
            });
        }
        let mut places = charge.filled(self.states() as usize, None)?;
        places[0] = Some(self.start(work, first)?);
        let (mut held, base) = (0, size_of_val(&places[..]));
        let bytes = |place: &Place| place.real.as_ref().map_or(0, |real| real.0.bytes());
        for state in 0..self.states() {
            let place = places[state as usize].take().expect("an earlier state leads to it");
            let keep = |option: &Place| {
                if option.state > state && places[option.state as usize].is_none() {
                    held += bytes(option);
                    places[option.state as usize] = Some(option.clone());
                }
                Ok(charge.cover(base + held)?)
            };
            visit(self.row(work, &place, keep)?.0)?;
            held = held.saturating_sub(bytes(&place));
        }
        Ok(())
    }
}

impl Labelling {
    pub(super) fn new(source: Source, problem: &Problem, context: Context) -> Labelling {
        let (mut counts, mut rounds) = ([0; 4], 0);
        if let Some(counted) = source.counted_rounds() {
            let [wins, losses] =
                [0, 1].map(|verdict| counted.iter().map(|round| round[verdict]).sum());
            (counts, rounds) = ([wins, losses, source.states() - wins - losses, 0], counted.len());
        }
        for label in source.stored_labels() {
            counts[label.verdict as usize] += 1;
            rounds = rounds.max(label.round.map_or(0, |round| round as usize + 1));
        }
        let (first, misere) = (problem.first.unwrap_or(Player::Left), problem.misere);
        Labelling { context, source, first, misere, counts, rounds }
    }

    /// How many wins and losses each of these rounds settled. They are not kept, since a long game has one for each state.
    pub(super) fn settled(
        &self,
        rounds: Range<usize>,
        charge: &mut Charge,
    ) -> Result<Vec<[u64; 2]>> {
        if let Some(counted) = self.source.counted_rounds() {
            return Ok(counted[rounds].into());
        }
        let mut settled = charge.filled(rounds.len(), [0; 2])?;
        for label in self.source.stored_labels() {
            let round = label.round.map(|round| round as usize).filter(|it| rounds.contains(it));
            if let Some(round) = round {
                settled[round - rounds.start][label.verdict as usize] += 1;
            }
        }
        Ok(settled)
    }

    /// How many states there are.
    pub fn states(&self) -> u64 {
        self.source.states()
    }

    /// How many states have this result for their mover.
    pub fn count(&self, verdict: Verdict) -> u64 {
        self.counts[verdict as usize]
    }

    /// The result for the player who starts.
    pub fn verdict(&self) -> Verdict {
        self.start(self.first).verdict
    }

    /// How many moves the game lasts when the winner hurries and the loser delays.
    /// There is none for a draw, or if it depends on a position that has not been explored.
    pub fn plies(&self) -> Option<u64> {
        self.start(self.first).plies().map(u64::from)
    }

    pub(super) fn start(&self, mover: Player) -> Label {
        self.source.start_label(mover)
    }

    /// Visits every state in order.
    pub(super) fn rows(&self, work: &mut Work, visit: impl FnMut(Row) -> Result<()>) -> Result<()> {
        self.source.with_graph(work, |work, source, _| source.rows(work, self.first, visit))
    }

    /// Visits the states of best play, until it ends or comes back to one, or `visit` gives `false`.
    pub(super) fn line(
        &self,
        work: &mut Work,
        mut visit: impl FnMut(Row, bool) -> Result<bool>,
    ) -> Result<()> {
        let (mut next, mut seen) =
            (Some(self.source.start(work, self.first)?), Memo::new(work.algebra.memory()));
        while let Some(place) = next {
            let ((row, best), is_repeat) =
                (self.source.row(work, &place, |_| Ok(()))?, seen.get(&place.state).is_some());
            if row.label.verdict == Verdict::Draw {
                seen.insert(place.state, ())?;
            }
            next = if visit(row, is_repeat)? && !is_repeat { best } else { None };
        }
        Ok(())
    }
}

impl fmt::Debug for Labelling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Labelling")
            .field("game", &self.context.game)
            .field("states", &self.states())
            .finish_non_exhaustive()
    }
}
