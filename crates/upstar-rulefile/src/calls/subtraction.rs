//! Proves that a game of one number is a finite subtraction game, whose period a theorem then gives.
//!
//! The clauses are evaluated at one very large heap, with each integer marked by how it grows with the heap.
//! If only sums, comparisons, `min` and `max` see the heap, every choice is the same for all heaps past some
//! threshold, and so are the numbers that a move may take. The heaps up to there are then listed and compared.

use std::collections::BTreeSet;

use super::{CallGame, Callee};
use crate::eval::{Evaluator, Value};
use crate::expr::{Binder, Expr, Function, Op, Qualifier, Target};
use crate::syntax::Operator;

/// The heap at which the clauses are evaluated, and the greatest threshold or move that is accepted.
pub(super) const LARGE: i64 = 1 << 40;
const MOST: i64 = 1 << 12;

struct Analysis<'a, 'e> {
    evaluator: &'a mut Evaluator<'e, u64>,
    /// How much each variable grows with the heap.
    slopes: Vec<i64>,
    threshold: i64,
}

impl Analysis<'_, '_> {
    fn is_constant(&self, expr: &Expr) -> bool {
        !expr.any(&mut |op| matches!(op, Op::Variable(it) if self.slopes[*it] != 0))
    }

    /// Notes from which heap on two integers compare as they do here.
    fn compare(&mut self, a: &Expr, b: &Expr) -> Option<[i64; 2]> {
        let slopes = [self.slope(a)?, self.slope(b)?];
        if slopes[0] != slopes[1] {
            let gap =
                self.evaluator.integer(a).ok()?.checked_sub(self.evaluator.integer(b).ok()?)?;
            let offset = gap.checked_sub((slopes[0] - slopes[1]).checked_mul(LARGE)?)?;
            self.threshold = self.threshold.max(offset.checked_abs().filter(|&it| it <= MOST)?);
        }
        Some(slopes)
    }

    /// That of a truth value is 0, if it ends up constant.
    fn slope(&mut self, expr: &Expr) -> Option<i64> {
        use Operator::{
            Add, And, AtLeast, AtMost, Equal, Greater, If, Less, Negate, Not, Or, Subtract, Unequal,
        };
        Some(match (&expr.op, &expr.operands[..]) {
            _ if self.is_constant(expr) => 0,
            (&Op::Variable(variable), _) => self.slopes[variable],
            (Op::Operator(Add), [a, b]) => self.slope(a)?.checked_add(self.slope(b)?)?,
            (Op::Operator(Subtract), [a, b]) => self.slope(a)?.checked_sub(self.slope(b)?)?,
            (Op::Operator(Negate | Not), [a]) => self.slope(a)?.checked_neg()?,
            (Op::Operator(And | Or), [a, b]) => self.slope(a).and(self.slope(b))?,
            (Op::Operator(Less | AtMost | Greater | AtLeast | Equal | Unequal), [a, b]) => {
                self.compare(a, b).map(|_| 0)?
            }
            (Op::Function(Function::Min), [a, b]) => self.compare(a, b)?.into_iter().min()?,
            (Op::Function(Function::Max), [a, b]) => self.compare(a, b)?.into_iter().max()?,
            (Op::Operator(If), [test, a, b]) => {
                self.slope(test)?;
                let is_true = self.evaluator.truth(test).ok()?;
                self.slope(if is_true { a } else { b })?
            }
            (&Op::Let(variable), [value, body]) => {
                self.slopes[variable] = self.slope(value)?;
                self.evaluator.variables[variable] = self.evaluator.value(value).ok()?;
                self.slope(body)?
            }
            _ => return None,
        })
        .filter(|slope| slope.abs() <= MOST)
    }

    /// Runs `body` for each binding.
    fn each(
        &mut self,
        qualifiers: &[Qualifier],
        body: &mut dyn FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        let Some((first @ Qualifier { binder, expr }, rest)) = qualifiers.split_first() else {
            return body(self);
        };
        let slope = match (binder, &expr.operands[..]) {
            (Binder::For(_), [from, to]) if expr.is(Operator::Range) => {
                self.slope(from).filter(|&it| self.slope(to) == Some(it))?
            }
            (Binder::For(_) | Binder::Where(Target::Each { .. }), _) => {
                self.is_constant(expr).then_some(0)?
            }
            _ => self.slope(expr)?,
        };
        let mut bindings = Vec::<Vec<Value<u64>>>::new();
        let mut keep = |it: &mut Evaluator<u64>| {
            bindings.push(it.variables.to_vec());
            Ok(bindings.len() < MOST as usize)
        };
        self.evaluator
            .each(std::slice::from_ref(first), &mut keep)
            .ok()
            .filter(|&is_whole| is_whole)?;
        bindings.into_iter().try_for_each(|variables| {
            self.evaluator.variables = variables.into();
            if let Binder::For(target) | Binder::Where(target) = binder {
                self.slopes[target.variables()].fill(slope);
            }
            self.each(rest, body)
        })
    }
}

/// The numbers that a move of the game at this `place` takes from every heap past a threshold, and that threshold.
/// The evaluator's variables start with the arguments of the heap [`LARGE`].
pub(super) fn eventual_moves(
    game: &CallGame,
    place: usize,
    evaluator: &mut Evaluator<u64>,
) -> Option<(BTreeSet<usize>, usize)> {
    evaluator.fuel = 1 << 20;
    let mut analysis =
        Analysis { slopes: vec![0; evaluator.variables.len()], evaluator, threshold: 0 };
    let mut moves = BTreeSet::new();
    for clause in &game.moves[0] {
        analysis.slopes.fill(0);
        analysis.slopes[0] = 1;
        analysis.each(&clause.qualifiers, &mut |analysis| {
            let call = clause.only_call().filter(|call| call.callee == Callee::Own(place))?;
            analysis.each(&call.qualifiers, &mut |analysis| {
                let (heap, others) = call.arguments.split_first()?;
                for (other, parameter) in others.iter().zip(1..) {
                    let own =
                        Expr { op: Op::Variable(parameter), operands: Vec::new(), at: other.at };
                    let is_kept = analysis.evaluator.datum(other).ok()?
                        == analysis.evaluator.datum(&own).ok()?;
                    (is_kept && analysis.is_constant(other)).then_some(())?;
                }
                analysis.slope(heap).filter(|&slope| slope == 1)?;
                let taken = LARGE.checked_sub(analysis.evaluator.integer(heap).ok()?)?;
                moves.insert((1..=MOST).contains(&taken).then_some(taken as usize)?);
                Some(())
            })
        })?;
    }
    Some((moves, analysis.threshold as usize))
}
