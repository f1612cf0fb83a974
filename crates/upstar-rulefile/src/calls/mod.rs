//! Games with no board. A position is a sum of calls, and so is each option of a call.

mod foreign;
mod heaps;
mod picture;
mod subtraction;
mod table;
mod words;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use foreign::Boards;
pub(crate) use foreign::{Foreign, GRAPHS, Shape};
pub use heaps::Heaps;
use smallvec::SmallVec;
use table::Tables;
use upstar_rules::{
    Diagram, NimberTable, NormalPlay, Pack, Packing, Partizan, Receiver, Ruleset, Sign, Step,
    Structure, Termination, Visit,
};
use upstar_solve::{Erase, Position};
use upstar_values::notation::Text;
use upstar_values::{Budget, Limit, Player, Result, Verdict};
use words::{Call, Words};

use crate::datum::{Datum, joined};
use crate::ends::{Clauses, Ends, Visitor, by_clauses, is_any};
use crate::eval::{Evaluator, Value};
use crate::expr::{Expr, Qualifier};
use crate::game::{Body, Facts, File};
use crate::source::At;
use crate::syntax::{Picture, Sort};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Callee {
    /// A game of the file that has no board.
    Own(usize),
    /// One of the file's [`Foreign`] games.
    Foreign(usize),
}

/// One call for each binding of the qualifiers.
#[derive(PartialEq)]
pub(crate) struct Summand {
    pub(crate) qualifiers: Vec<Qualifier>,
    pub(crate) callee: Callee,
    pub(crate) arguments: Vec<Expr>,
    pub(crate) at: At,
}

/// One option for each binding of the qualifiers.
#[derive(PartialEq)]
pub(crate) struct CallMove {
    pub(crate) qualifiers: Vec<Qualifier>,
    pub(crate) terms: Vec<Summand>,
    pub(crate) points: Option<Expr>,
    pub(crate) again: bool,
}

pub(crate) struct CallGame {
    /// Left's and Right's.
    pub(crate) moves: [Vec<CallMove>; 2],
    pub(crate) picture: Option<(Picture, Expr)>,
}

impl CallMove {
    /// The call that its option is, unless that may be a sum or nothing.
    pub(crate) fn only_call(&self) -> Option<&Summand> {
        let is_loop = |it: &Qualifier| !matches!(it.binder, crate::expr::Binder::Where(_));
        self.terms
            .first()
            .filter(|only| self.terms.len() == 1 && !only.qualifiers.iter().any(is_loop))
    }
}

impl CallGame {
    pub(crate) fn all_moves(&self) -> impl Iterator<Item = &CallMove> {
        self.moves.iter().flatten()
    }
}

/// The rules of all the games of a file that have these facts.
#[derive(Clone)]
pub(crate) struct Calls {
    file: Arc<File>,
    facts: Facts,
    /// Whether some option in the file may be a sum, or nothing.
    has_sums: bool,
    boards: Arc<Boards>,
}

impl PartialEq for Calls {
    fn eq(&self, other: &Calls) -> bool {
        (&self.file, self.facts) == (&other.file, other.facts)
    }
}

impl Eq for Calls {}

impl Hash for Calls {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.file.source.text.len().hash(state);
    }
}

fn damaged(budget: &Budget) -> Limit {
    budget.fail("a checkpoint or another process gave a state that does not fit these rules".into())
}

/// The position that is one call of a game with no board.
pub(crate) fn position(file: &Arc<File>, game: usize, arguments: &[Datum]) -> Position {
    let mut words = Words::new();
    words::push_call(&mut words, Callee::Own(game), arguments);
    Erase.receive(Calls::new(file, game), (), words)
}

impl Calls {
    pub(crate) fn new(file: &Arc<File>, game: usize) -> Calls {
        let has_sums = file.games.iter().any(|game| match &game.body {
            Body::Calls(calls) => calls.all_moves().any(|it| it.only_call().is_none()),
            Body::Board(_) => false,
        });
        Calls {
            file: Arc::clone(file),
            facts: file.games[game].facts,
            has_sums,
            boards: Arc::default(),
        }
    }

    fn facts(&self) -> &Facts {
        &self.facts
    }

    /// The call in print, for a message.
    fn name(&self, game: usize, arguments: &[Datum]) -> String {
        format!("{}({})", self.file.games[game].name, joined(arguments))
    }

    /// Runs `work` with the parameters of `game` set to the arguments of `call`.
    fn evaluate<T>(
        &self,
        (game, call): (usize, Call),
        budget: &Budget,
        work: impl FnOnce(&CallGame, &mut Evaluator<u64>) -> Result<T>,
    ) -> Result<T> {
        let declared = self.file.games.get(game).filter(|it| it.parameters.len() == call.count());
        let Some((declared, Body::Calls(calls))) = declared.map(|it| (it, &it.body)) else {
            return Err(damaged(budget));
        };
        let mut evaluator = Evaluator::new(&self.file.defs, declared.variables, budget);
        for (variable, argument) in evaluator.variables.iter_mut().zip(call.arguments(budget)) {
            *variable = argument?.into();
        }
        work(calls, &mut evaluator).map_err(|limit| {
            let name = || self.name(game, &Vec::from_iter(call.arguments(budget).flatten()));
            self.file.report(limit, evaluator.mistake, name, budget)
        })
    }

    /// Appends the calls of one option.
    fn push_option(
        &self,
        clause: &CallMove,
        evaluator: &mut Evaluator<u64>,
        out: &mut Words,
    ) -> Result<()> {
        for term in &clause.terms {
            evaluator.each(&term.qualifiers, &mut |evaluator| {
                let mut arguments = SmallVec::<[Datum; 4]>::new();
                for (place, expr) in term.arguments.iter().enumerate() {
                    let argument = evaluator.datum(expr)?;
                    arguments.push(match term.callee {
                        Callee::Own(game)
                            if self.file.games[game].parameters[place].sort == Sort::Bag =>
                        {
                            argument
                                .into_bag(evaluator.budget)
                                .map_err(|it| evaluator.unfit(expr.at, it))?
                        }
                        _ => argument,
                    });
                }
                match term.callee {
                    Callee::Own(_) => words::push_call(out, term.callee, &arguments),
                    Callee::Foreign(place) => {
                        self.push_foreign(place, &arguments, evaluator, out)?
                    }
                }
                if out.len() > words::MOST {
                    return Err(
                        evaluator.fail(term.at, "this option has too many calls and values")
                    );
                }
                Ok(true)
            })?;
        }
        Ok(())
    }

    /// Visits the options of one call, each between the words `before` and `after` it.
    fn call_steps(
        &self,
        (before, call, after): (&[i64], Call, &[i64]),
        player: Player,
        budget: &Budget,
        visit: Visitor<Words>,
    ) -> Result<()> {
        let Callee::Own(game) = call.callee() else {
            return self.board(call, budget)?.moves(player, budget, |option| {
                let mut to = Words::from_slice(before);
                words::push_board(&mut to, call, &option);
                to.extend_from_slice(after);
                visit(Step { to, points: 0, again: false })
            });
        };
        self.evaluate((game, call), budget, |calls, evaluator| {
            calls.moves[player as usize].iter().try_for_each(|clause| {
                let mut step = |evaluator: &mut Evaluator<u64>| {
                    let mut to = Words::from_slice(before);
                    self.push_option(clause, evaluator, &mut to)?;
                    to.extend_from_slice(after);
                    evaluator.tick(to.len() / 16)?;
                    let points =
                        clause.points.as_ref().map_or(Ok(0), |it| evaluator.integer(it))?;
                    visit(Step { to, points, again: clause.again }).map(|()| true)
                };
                evaluator.each(&clause.qualifiers, &mut step).map(drop)
            })
        })
    }

    /// The calls of a sum, without those that have no move and score nothing at the end.
    fn live_calls<'w>(&self, sum: &'w Words, budget: &Budget) -> Result<SmallVec<[Call<'w>; 4]>> {
        let mut live = SmallVec::new();
        for (count, call) in words::calls(sum).enumerate() {
            if count % 16 == 15 {
                budget.poll()?;
            }
            let can_move =
                |player| is_any(|visit| self.call_steps((&[], call, &[]), player, budget, visit));
            if !self.ends_of(call).scores.is_empty()
                || can_move(Player::Left)?
                || can_move(Player::Right)?
            {
                live.push(call);
            }
        }
        Ok(live)
    }

    fn ends_of(&self, call: Call) -> &Ends {
        match call.callee() {
            Callee::Own(game) => self.file.games.get(game).map_or(&NO_ENDS, |game| &game.ends),
            Callee::Foreign(_) => &NO_ENDS,
        }
    }
}

static NO_ENDS: Ends =
    Ends { goals: Vec::new(), scores: Vec::new(), stuck: None, passes: false, endless: None };

impl Clauses<Words> for Calls {
    /// A game with goals has no sums.
    fn ends(&self, sum: &Words) -> &Ends {
        words::calls(sum).next().map_or(&NO_ENDS, |call| self.ends_of(call))
    }

    fn written_steps(
        &self,
        sum: &Words,
        player: Player,
        budget: &Budget,
        visit: Visitor<Words>,
    ) -> Result<()> {
        if let Some(call) = words::only_call(sum) {
            return self.call_steps((&[], call, &[]), player, budget, visit);
        }
        // Finished calls would otherwise pile up as play goes on.
        let live = self.live_calls(sum, budget)?;
        let words = Words::from_iter(live.iter().flat_map(|call| call.words()).copied());
        let mut start = 0;
        live.into_iter().try_for_each(|call| {
            let before = &words[..start];
            if words.len() > 64 {
                budget.poll()?;
            }
            start += call.words().len();
            self.call_steps((before, call, &words[start..]), player, budget, visit)
        })
    }

    fn goal(&self, sum: &Words, mover: Player, budget: &Budget) -> Result<Option<Verdict>> {
        let Some((Callee::Own(game), call)) = words::only_call(sum).map(|it| (it.callee(), it))
        else {
            return Ok(None);
        };
        self.evaluate((game, call), budget, |_, evaluator| {
            self.ends_of(call).goal(evaluator, mover)
        })
    }
}

impl Partizan for Calls {
    type Position = Words;

    by_clauses!();

    fn moves(
        &self,
        sum: &Words,
        player: Player,
        budget: &Budget,
        mut visit: impl Visit<Words>,
    ) -> Result<()> {
        if self.facts.moves_again {
            return self.turns(sum, player, budget, &mut visit);
        }
        self.legal_steps(sum, player, budget, &mut |step| visit(step.to))
    }

    fn final_points(&self, sum: &Words, budget: &Budget) -> Result<i64> {
        words::calls(sum).try_fold(0i64, |total, call| {
            let Callee::Own(game) = call.callee() else { return Ok(total) };
            let points =
                self.evaluate((game, call), budget, |_, it| self.ends_of(call).points(it))?;
            Ok(total.saturating_add(points))
        })
    }

    #[inline]
    fn bytes(&self, sum: &Words) -> usize {
        if sum.spilled() { 8 * sum.capacity() + 16 } else { 0 }
    }
}

impl Structure for Calls {
    #[inline]
    fn parts(&self, sum: Words, budget: &Budget, mut visit: impl Visit<Words>) -> Result<()> {
        if words::only_call(&sum).is_some_and(|call| matches!(call.callee(), Callee::Own(_))) {
            return visit(sum);
        }
        words::calls(&sum).try_for_each(|call| match call.callee() {
            Callee::Own(_) => visit(Words::from_slice(call.words())),
            Callee::Foreign(_) => self.board(call, budget)?.parts(budget, |part| {
                let mut words = Words::new();
                words::push_board(&mut words, call, &part);
                visit(words)
            }),
        })
    }

    #[inline]
    fn normalise(&self, part: &mut Words, budget: &Budget) -> Result<Sign> {
        let Some(call) =
            words::only_call(part).filter(|it| matches!(it.callee(), Callee::Foreign(_)))
        else {
            return Ok(Sign::Plus);
        };
        let (board, sign) = self.board(call, budget)?.standardised(budget)?;
        let mut words = Words::new();
        words::push_board(&mut words, call, &board);
        *part = words;
        Ok(sign)
    }

    fn standardise(&self, sum: &mut Words, budget: &Budget) -> Result<Sign> {
        // A finished call may still say who has won.
        if self.facts.termination == Termination::Declared && words::only_call(sum).is_some() {
            return Ok(Sign::Plus);
        }
        if self.has_sums {
            let mut live = self.live_calls(sum, budget)?;
            live.sort_unstable_by_key(|call| call.words());
            let words = live.into_iter().flat_map(Call::words).copied().collect();
            *sum = words;
        }
        Ok(Sign::Plus)
    }
}

impl NormalPlay for Calls {
    /// Its numbers, added up. Where calls split, their values are far fewer than their sums, so each counts as small.
    #[inline]
    fn size(&self, part: &Words) -> usize {
        if self.has_sums && !self.facts.is_impartial && self.file.foreign.is_empty() {
            return 0;
        }
        let sum =
            part.iter().skip(1).fold(1u64, |sum, word| sum.saturating_add(word.unsigned_abs()));
        sum.min(1 << 30) as usize
    }

    fn nimber_table(&self, _: &Budget) -> Option<Box<dyn NimberTable<Words>>> {
        Some(Box::new(Tables::new(self.clone())))
    }
}

impl Ruleset for Calls {
    type Frame = ();

    const PACKING: Option<Packing<Words>> = Some((Words::pack, Words::unpack));

    fn write_call(&self, _: &(), sum: &Words, out: &mut Text) -> Result<()> {
        let budget = &out.budget().clone();
        if sum.is_empty() {
            return out.push("form(\"0\")");
        }
        for (index, call) in words::calls(sum).enumerate() {
            out.push(if index > 0 { " + " } else { "" })?;
            match call.callee() {
                Callee::Own(game) if game < self.file.games.len() => {
                    out.push(
                        &self.name(game, &call.arguments(budget).collect::<Result<Vec<_>>>()?),
                    )?;
                }
                _ => self.board(call, budget)?.write_call(out)?,
            }
        }
        Ok(())
    }

    fn prints_as_sum(&self, sum: &Words) -> bool {
        words::calls(sum).nth(1).is_some()
    }

    fn source(&self) -> Option<&Arc<str>> {
        Some(&self.file.source.text)
    }

    fn diagram(&self, _: &(), sum: &Words) -> Option<Diagram> {
        self.picture(sum)
    }

    fn write_diagram(&self, _: &(), sum: &Words, out: &mut Text) -> Result<()> {
        self.picture(sum).map_or(Ok(()), |diagram| picture::write(&diagram, out))
    }
}

impl From<i64> for Value<u64> {
    fn from(number: i64) -> Self {
        Value::Integer(number)
    }
}
