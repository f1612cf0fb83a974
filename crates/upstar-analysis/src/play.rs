//! A game in play, with the perfect player at hand.

use std::fmt;

use upstar_rules::{Diagram, Objective, Termination};
use upstar_solve::{Failure, Labelled, Position, Scope, Storage};
use upstar_values::{Player, Verdict, verdict_for};

use crate::error::{Error, Result, failed};
use crate::solver::Solver;
use crate::work::{Work, check_misere};

/// The moves made so far from a position, and the means to find the best next one.
pub struct Play {
    solver: Solver,
    misere: bool,
    /// Each state so far, with the present one last.
    line: Vec<(Position, Player)>,
    /// In a game for points: Left's points less Right's after each move so far.
    leads: Vec<i64>,
    /// In a game that can be drawn: the labels of all that play reaches from the state at this place in the line.
    labelled: Option<(usize, Labelled)>,
}

/// A move that can be made. It prints as the cells that it changes, or else as what its part becomes.
#[derive(Clone, Debug)]
pub struct Move {
    to: crate::position::Position,
    name: String,
    /// The part of the sum, and the spots there.
    pub spots: (usize, Vec<usize>),
    /// Whether each of those spots alone makes the move.
    pub is_any_spot: bool,
}

impl Move {
    /// The position that it leads to.
    pub fn position(&self) -> &crate::position::Position {
        &self.to
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// The places of a player's `options` in a game for a goal, where the length of best play is not known.
/// A move that wins at once comes first, and one that lets the opponent do so comes last.
/// The others go from the middle of the list outwards, since on most boards those are the best.
fn likeliest_first(
    work: &mut Work,
    options: &[Position],
    player: Player,
) -> Result<Vec<usize>, Failure> {
    let mut ranks = Vec::new();
    for (index, option) in options.iter().enumerate() {
        let mut rank =
            u8::from(option.ending(!player, work.algebra.budget())? != Some(Verdict::Loss));
        option.options(&mut work.algebra, !player, |algebra, reply| {
            if reply.ending(player, algebra.budget())? == Some(Verdict::Loss) {
                rank = 2;
            }
            Ok::<_, Failure>(())
        })?;
        ranks.push((rank, (2 * index + 1).abs_diff(options.len()), index));
    }
    ranks.sort_unstable();
    Ok(ranks.into_iter().map(|it| it.2).collect())
}

impl Solver {
    /// Starts a game from `position`, under misère play or normal play.
    pub fn play(
        &self,
        position: crate::position::Position,
        first: Player,
        misere: bool,
    ) -> Result<Play> {
        let position = self.run(|work| position.import(work))?;
        position.check_sum().map_err(failed)?;
        misere.then(|| check_misere(&position)).transpose()?;
        if misere && position.objective() == Some(Objective::Points) {
            return Err(failed(Failure::Points));
        }
        Ok(Play {
            solver: self.clone(),
            misere,
            line: vec![(position, first)],
            leads: Vec::new(),
            labelled: None,
        })
    }
}

impl Play {
    /// The position now, and whose turn it is.
    pub fn state(&self) -> &(Position, Player) {
        self.line.last().expect("the start is never taken back")
    }

    /// Goes on within the limits of `solver`, which is another handle on the same memory.
    pub fn continue_on(&mut self, solver: &Solver) {
        self.solver = solver.clone();
    }

    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        self.state().1
    }

    /// The position now.
    pub fn position(&self) -> crate::position::Position {
        crate::position::Position::new(self.solver.engine().store(), self.state().0.clone())
    }

    /// Whether this position has come before, with the same player to move.
    pub fn is_repeat(&self) -> bool {
        self.line.iter().rev().skip(1).any(|earlier| earlier == self.state())
    }

    /// The position for a person: each board, with its columns and rows named.
    pub fn board(&self) -> Result<String> {
        self.solver.run(|work| {
            let (mut text, parts) = (String::new(), Vec::from_iter(self.state().0.summands()));
            for (index, part) in parts.iter().enumerate() {
                text.extend((parts.len() > 1).then(|| format!("part {}: ", index + 1)));
                text += &(work.position_text(part, Some(200))? + "\n");
                let picture = work.text(Some(1 << 12), |_, _, out| Ok(part.write_diagram(out)?))?;
                let diagram = part
                    .diagram()
                    .filter(|it| matches!(it, Diagram::Grid { .. } | Diagram::Chomp(_)));
                let is_named = diagram.is_some_and(|it| it.spot_name(0).is_some());
                let letters =
                    ('a'..='z').take(picture.lines().next().map_or(0, |it| it.len().div_ceil(2)));
                text.extend(is_named.then(|| {
                    format!("    {}\n", String::from_iter(letters.flat_map(|it| [' ', it])))
                }));
                for (row, line) in picture.lines().enumerate() {
                    text += &format!(
                        "{:>4} {line}\n",
                        if is_named { (row + 1).to_string() } else { String::new() }
                    );
                }
            }
            if let Some(lead) = self.lead(work)? {
                text += &format!("score so far: {lead} (Left's points less Right's)\n");
            }
            Ok(text)
        })
    }

    fn is_for_points(&self) -> bool {
        self.state().0.objective() == Some(Objective::Points)
    }

    /// In a game for points: Left's points less Right's so far, with those at the end once it is over.
    pub fn lead(&self, work: &mut Work) -> Result<Option<i64>> {
        if !self.is_for_points() {
            return Ok(None);
        }
        let is_over = self.options(work)?.is_empty();
        let last = if is_over { self.state().0.final_points(work.algebra.budget())? } else { 0 };
        Ok(Some(self.leads.last().unwrap_or(&0) + last))
    }

    /// In a game for points: Left's lead once the mover's turn has ended in `option`.
    fn lead_after(&self, work: &mut Work, option: &Position) -> Result<i64> {
        let (position, mover) = self.state();
        let turns =
            position.turns(&mut work.algebra, *mover).map_err(|it| work.failed(position, it))?;
        let points = turns.iter().find(|turn| turn.0 == *option).map_or(0, |turn| turn.1);
        Ok(self.leads.last().unwrap_or(&0) + if *mover == Player::Left { points } else { -points })
    }

    /// The position after each move, in the order of [`Play::moves`].
    pub fn options(&self, work: &mut Work) -> Result<Vec<Position>> {
        let ((position, mover), mut options) = (self.state(), Vec::new());
        let mut charge = work.algebra.memory().open();
        if self.is_for_points() {
            let turns = position
                .turns(&mut work.algebra, *mover)
                .map_err(|it| work.failed(position, it))?;
            return Ok(turns.into_iter().map(|turn| turn.0).collect());
        }
        position.options(&mut work.algebra, *mover, |_, option| {
            charge.grow(3 * option.bytes())?;
            charge.push(&mut options, option)
        })?;
        Ok(options)
    }

    /// Every move, in the order that the other methods count them from 0. There is none once the game is over.
    pub fn moves(&self) -> Result<Vec<Move>> {
        self.solver.run(|work| {
            let (parts, mut moves) = (Vec::from_iter(self.state().0.summands()), Vec::new());
            let diagrams = Vec::from_iter(parts.iter().map(Position::diagram));
            for option in self.options(work)? {
                work.algebra.budget().poll()?;
                let later = Vec::from_iter(option.summands());
                // A pass changes nothing, and is a move in the value at the end.
                let part = (0..parts.len())
                    .find(|&at| later.get(at) != Some(&parts[at]))
                    .unwrap_or(parts.len() - 1);
                let after =
                    later.get(part).cloned().unwrap_or_else(|| upstar_values::Game::ZERO.into());
                let both = diagrams[part].as_ref().zip(after.diagram());
                let side = if parts[part].starts_negated() { !self.mover() } else { self.mover() };
                let vertices =
                    both.as_ref().and_then(|(before, after)| before.vertices_to(after, side));
                let is_any_spot = vertices.is_some();
                let spots = vertices
                    .or_else(|| both.as_ref().map(|(before, after)| before.spots(after)))
                    .unwrap_or_default();
                let names = both.and_then(|it| {
                    spots.iter().map(|&spot| it.0.spot_name(spot)).collect::<Option<Vec<_>>>()
                });
                let prefix =
                    if parts.len() > 1 { format!("part {} ", part + 1) } else { String::new() };
                let text = format!("to {}", work.position_text(&after, Some(200))?);
                let name = names.filter(|it| !it.is_empty()).map(|names| names.join(" "));
                let to = crate::position::Position::new(self.solver.engine().store(), option);
                moves.push((
                    Move {
                        to,
                        name: prefix + name.as_ref().unwrap_or(&text),
                        spots: (part, spots),
                        is_any_spot,
                    },
                    name.and(Some(text)),
                ));
            }
            let mut uses = foldhash::HashMap::<String, usize>::default();
            moves.iter().for_each(|(it, _)| *uses.entry(it.name.clone()).or_default() += 1);
            let told_apart = |(mut it, text): (Move, Option<String>)| {
                if let Some(text) = text.filter(|_| uses[&it.name] > 1) {
                    it.name += &format!(" {text}");
                }
                it
            };
            Ok(moves.into_iter().map(told_apart).collect())
        })
    }

    /// Makes the move at this place among [`Play::moves`].
    pub fn make(&mut self, index: usize) -> Result<()> {
        let option = self.solver.run(|work| self.options(work))?.into_iter().nth(index);
        let option = option.ok_or_else(|| Error::input("there is no such move"))?;
        if self.is_for_points() {
            self.leads.push(self.solver.run(|work| self.lead_after(work, &option))?);
        }
        self.line.push((option, !self.mover()));
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> bool {
        let has_moved = self.line.len() > 1 && self.line.pop().is_some();
        self.leads.truncate(self.line.len() - 1);
        self.labelled.take_if(|(place, _)| *place >= self.line.len());
        has_moved
    }

    /// The result of a state for its mover, which is the present one or comes next.
    fn judge(
        &mut self,
        work: &mut Work,
        position: &Position,
        mover: Player,
    ) -> Result<(Verdict, Option<u64>)> {
        if self.is_for_points() {
            let so_far = match mover == self.mover() {
                true => *self.leads.last().unwrap_or(&0),
                false => self.lead_after(work, position)?,
            };
            let lead = so_far + work.score(position, mover)?;
            let winner = (lead != 0).then_some(if lead > 0 { Player::Left } else { Player::Right });
            return Ok((verdict_for(winner, mover), None));
        }
        if let Some(label) = work.stored_label(position, mover, self.misere)? {
            return Ok((label.verdict, label.round.map(u64::from)));
        }
        if !self.misere && self.labelled.is_none() {
            let with_length = self.state().0.has_lengths();
            let label = position.searched_label(work.engine, &mut work.algebra, mover, with_length);
            if let Some(label) = label.map_err(|it| work.failed(position, it))? {
                return Ok((label.verdict, label.round.map(u64::from)));
            }
        }
        if self.state().0.termination() == Termination::Short {
            let winner = match self.misere {
                true => position.misere_results(work.engine, &mut work.algebra).map_err(failed)?
                    [mover as usize],
                false => work.winner(position, mover)?,
            };
            return Ok((verdict_for(winner, mover), None));
        }
        // On a cycle a won position is not enough: only the labelling says which move gets nearer the end.
        let labelled = match self.labelled.take() {
            Some(labelled) => labelled,
            None => {
                let scope = Scope {
                    first: self.mover(),
                    both_starts: false,
                    symmetry: true,
                    misere: self.misere,
                };
                (
                    self.line.len() - 1,
                    self.state()
                        .0
                        .label(work.engine, &mut work.algebra, scope, Storage::default())
                        .map_err(failed)?,
                )
            }
        };
        let label = self.labelled.insert(labelled).1.find(&mut work.algebra, position, mover)?.1;
        match label.verdict {
            Verdict::Unknown if (position, mover) == (&self.state().0, self.mover()) => {
                Err(failed(Failure::Unexplored))
            }
            verdict => Ok((position.verdict(verdict, mover), label.round.map(u64::from))),
        }
    }

    /// The result for the mover with best play; and in a game that can be drawn, how many plies that takes.
    pub fn prospect(&mut self) -> Result<(Verdict, Option<u64>)> {
        let (position, mover) = self.state().clone();
        self.solver.clone().run(|work| self.judge(work, &position, mover))
    }

    /// As [`Play::prospect`], after each move, and still for the player who makes it.
    pub fn prospects(&mut self) -> Result<Vec<(Verdict, Option<u64>)>> {
        self.solver.clone().run(|work| {
            let (mover, options) = (self.mover(), self.options(work)?);
            let judged = |option| {
                self.judge(work, option, !mover).map(|(it, plies)| (!it, plies.map(|it| it + 1)))
            };
            options.iter().map(judged).collect()
        })
    }

    /// The place of a best move, unless the game is over. Where lengths are known, the winner hurries and the loser delays.
    pub fn best(&mut self) -> Result<Option<usize>> {
        if self.is_for_points() {
            return self.solver.run(|work| {
                let best = work.best_moves(&self.state().0, self.mover())?;
                Ok(self.options(work)?.iter().position(|option| best.contains(option)))
            });
        }
        let (verdict, plies) = self.prospect()?;
        self.solver.clone().run(|work| {
            let (mover, options) = (self.mover(), self.options(work)?);
            let mut order = Vec::from_iter(0..options.len());
            let position = &self.state().0;
            if position.objective().is_some() && !position.has_lengths() && !self.misere {
                order = likeliest_first(work, &options, mover)
                    .map_err(|it| work.failed(position, it))?;
            }
            for (index, option) in order.into_iter().map(|index| (index, &options[index])) {
                let is_lost = (verdict, plies) == (Verdict::Loss, None);
                if is_lost || {
                    let after = self.judge(work, option, !mover)?;
                    after.0 == !verdict
                        && plies.is_none_or(|plies| after.1.is_none_or(|it| it + 1 == plies))
                } {
                    return Ok(Some(index));
                }
            }
            Ok(None)
        })
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Play")
            .field("position", &self.position())
            .field("mover", &self.mover())
            .finish_non_exhaustive()
    }
}
