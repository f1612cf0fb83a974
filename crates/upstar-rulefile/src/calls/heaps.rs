//! A game of one number, as a heap game.

use smallvec::SmallVec;
use upstar_rules::{Code, Fault, Step, Termination};
use upstar_solve::Position;
use upstar_values::{Budget, Player, Result};

use super::subtraction::{LARGE, eventual_moves};
use super::table::Tables;
use super::words::{self, Call, Words};
use super::{Callee, Calls};
use crate::RuleGame;
use crate::datum::Datum;
use crate::ends::Clauses;
use crate::syntax::Sort;

/// The heaps of an impartial game whose call takes one number.
pub struct Heaps {
    game: RuleGame,
    rules: Calls,
    tables: Tables,
}

impl Heaps {
    /// The heaps of `game`, unless it is of another kind.
    pub fn of(game: &RuleGame) -> Option<Heaps> {
        let declared = game.declared();
        let (first, others) = declared.parameters.split_first()?;
        let is_one_number = declared.board().is_none()
            && first.sort == Sort::Plain
            && others.iter().all(|it| it.default.is_some());
        let rules = Calls::new(&game.file, game.index);
        (is_one_number
            && declared.facts.is_impartial
            && declared.facts.termination == Termination::Short)
            .then(|| Heaps { game: game.clone(), tables: Tables::new(rules.clone()), rules })
    }

    fn arguments(&self, heap: usize, budget: &Budget) -> Result<Vec<Datum>> {
        self.game.parameters(&[heap.into()], 0, |_| true, budget).map_err(|refusal| {
            match refusal.fault {
                Fault::Limit(limit) => limit,
                Fault::Input(message, _) => budget.fail(message),
            }
        })
    }

    fn call(&self, arguments: &[Datum]) -> Words {
        let mut call = Words::new();
        words::push_call(&mut call, Callee::Own(self.game.index), arguments);
        call
    }

    /// The position that is one heap.
    pub fn position(&self, heap: usize, budget: &Budget) -> Result<Position> {
        Ok(super::position(&self.game.file, self.game.index, &self.arguments(heap, budget)?))
    }

    /// The Grundy value of a heap, unless that needs a search. One that is `known` is taken on trust.
    pub fn nimber(
        &mut self,
        heap: usize,
        known: Option<u32>,
        budget: &Budget,
    ) -> Result<Option<u32>> {
        self.tables.entry(&self.call(&self.arguments(heap, budget)?), known, budget)
    }

    /// The options of a heap, as [`Code::listed`] takes them.
    fn options(&self, heap: usize, budget: &Budget) -> Result<Vec<u32>> {
        let (arguments, mut options, mut charge) =
            (self.arguments(heap, budget)?, Vec::new(), budget.memory().open());
        let size = |call: Call| {
            let size = usize::try_from(call.arguments(budget).next()?.ok()?.as_integer()?)
                .ok()
                .filter(|&it| it < heap)?;
            u32::try_from(size).ok().filter(|_| {
                self.arguments(size, budget).is_ok_and(|it| *self.call(&it) == *call.words())
            })
        };
        self.rules.written_steps(
            &self.call(&arguments),
            Player::Left,
            budget,
            &mut |Step { to, .. }| {
                let sizes = words::calls(&to).map(size).collect::<Option<SmallVec<[_; 4]>>>();
                let Some(mut sizes) = sizes.filter(|_| heap > 0) else {
                    let name = self.rules.name(self.game.index, &arguments);
                    let rule =
                        "for a quotient, each move must leave only smaller heaps of the same game";
                    return Err(budget.fail(format!("{rule}, but one from `{name}` does not")));
                };
                sizes.retain(|size| *size > 0);
                sizes.sort_unstable();
                charge.push(&mut options, sizes)
            },
        )?;
        options.sort_unstable();
        options.dedup();
        Ok(options.into_iter().flat_map(|sizes| sizes.into_iter().chain([0])).collect())
    }

    /// Its code, if it is proved to be a finite subtraction game.
    pub fn as_subtraction(&self, budget: &Budget) -> Option<Code> {
        let mut arguments = self.arguments(0, budget).ok()?;
        arguments[0] = Datum::Integer(LARGE);
        let (call, place) = (self.call(&arguments), self.game.index);
        let found =
            self.rules.evaluate((place, words::calls(&call).next()?), budget, |game, evaluator| {
                Ok(eventual_moves(game, place, evaluator))
            });
        let (moves, threshold) = found.ok()??;
        let agrees = |heap: usize| {
            let left = moves.iter().rev().filter_map(|taken| heap.checked_sub(*taken));
            let expected =
                left.flat_map(|left| Some(left as u32).filter(|&it| it > 0).into_iter().chain([0]));
            self.options(heap, budget).is_ok_and(|options| options.into_iter().eq(expected))
        };
        (0..=threshold.max(*moves.last()?))
            .all(agrees)
            .then(|| Code::subtraction(&Vec::from_iter(moves)))
    }

    /// The code that lists the options of each heap to `last`.
    pub fn code(&self, last: usize, budget: &Budget) -> Result<Code> {
        let (mut heaps, mut charge) = (Vec::new(), budget.memory().open());
        for heap in 0..=last {
            budget.poll()?;
            let options = self.options(heap, budget)?;
            charge.grow(size_of_val(&options[..]))?;
            charge.push(&mut heaps, options)?;
        }
        Ok(Code::listed(heaps.split_off(1)).expect("each option is of smaller heaps"))
    }
}
