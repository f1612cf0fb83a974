//! Proves that a game of one number is a finite subtraction game, whose period a theorem then gives.
//!
//! The clauses are evaluated at one very large heap, with each integer marked by how it grows with the heap.
//! If only sums, comparisons, `min` and `max` see the heap, every choice is the same for all heaps past some
//! threshold, and so are the numbers that a move may take. A loop that runs up to the heap is taken in three
//! stretches: its first values, its last, and one that stands for all those far from both ends.
//! The heaps up to there are then listed and compared.

use std::collections::BTreeSet;

use super::{CallGame, Callee};
use crate::eval::{Evaluator, Value};
use crate::expr::{Binder, Expr, Function, Op, Qualifier, Target};
use crate::syntax::Operator;

/// The heap at which the clauses are evaluated, and the greatest threshold or move that is accepted.
pub(super) const LARGE: i64 = 1 << 40;
const MOST: i64 = 1 << 12;

/// How much an integer grows with each of two large numbers, whose sum is the heap. They are the distances of a
/// loop's variable from its ends, and each is evaluated as half of [`LARGE`].
type Slope = [i64; 2];

const CONSTANT: Slope = [0, 0];
const HEAP: Slope = [1, 1];

struct Analysis<'a, 'e> {
    evaluator: &'a mut Evaluator<'e, u64>,
    /// That of each variable.
    slopes: Vec<Slope>,
    threshold: i64,
    /// Whether a loop up to the heap is under way. Only one can be.
    is_in_long_loop: bool,
}

type Body<'b, A> = &'b mut dyn FnMut(&mut A) -> Option<()>;

fn combined(a: Slope, sign: i64, b: Slope) -> Option<Slope> {
    Some([a[0] + sign * b[0], a[1] + sign * b[1]])
        .filter(|slope| slope.iter().all(|it| it.abs() <= MOST))
}

impl Analysis<'_, '_> {
    fn is_constant(&self, expr: &Expr) -> bool {
        !expr.any(&mut |op| matches!(op, Op::Variable(it) if self.slopes[*it] != CONSTANT))
    }

    /// Notes from where on an integer has the sign that it has here, if it keeps one.
    fn settle(&mut self, integer: i64, slope: Slope) -> Option<()> {
        if slope != CONSTANT {
            let offset = integer.checked_sub((slope[0] + slope[1]) * (LARGE / 2))?.checked_abs()?;
            (offset <= MOST && slope[0] * slope[1] >= 0).then_some(())?;
            self.threshold = self.threshold.max(offset);
        }
        Some(())
    }

    /// The slopes of two integers that end up in one order, the lesser first.
    fn compare(&mut self, a: &Expr, b: &Expr) -> Option<[Slope; 2]> {
        let (first, second) = (self.slope(a)?, self.slope(b)?);
        let gap = self.evaluator.integer(a).ok()?.checked_sub(self.evaluator.integer(b).ok()?)?;
        self.settle(gap, combined(first, -1, second)?)?;
        Some(if gap < 0 { [first, second] } else { [second, first] })
    }

    /// That of a truth value is 0, if it ends up constant.
    fn slope(&mut self, expr: &Expr) -> Option<Slope> {
        use Operator::{
            Add, And, AtLeast, AtMost, Equal, Greater, If, In, Less, Negate, Not, Or, Subtract,
            Unequal,
        };
        match (&expr.op, &expr.operands[..]) {
            _ if self.is_constant(expr) => Some(CONSTANT),
            (&Op::Variable(variable), _) => Some(self.slopes[variable]),
            (Op::Operator(Add), [a, b]) => combined(self.slope(a)?, 1, self.slope(b)?),
            (Op::Operator(Subtract), [a, b]) => combined(self.slope(a)?, -1, self.slope(b)?),
            (Op::Operator(Negate | Not), [a]) => combined(CONSTANT, -1, self.slope(a)?),
            (Op::Operator(And | Or), [a, b]) => self.slope(a).and(self.slope(b)),
            (Op::Operator(Less | AtMost | Greater | AtLeast | Equal | Unequal), [a, b]) => {
                self.compare(a, b).map(|_| CONSTANT)
            }
            (Op::Operator(In), [a, list]) if self.is_constant(list) => {
                let (slope, integer) = (self.slope(a)?, self.evaluator.integer(a).ok()?);
                let list = self.evaluator.datum(list).ok()?;
                list.as_list()?.iter().try_for_each(|item| {
                    self.settle(integer.checked_sub(item.as_integer()?)?, slope)
                })?;
                Some(CONSTANT)
            }
            (Op::Function(Function::Min), [a, b]) => Some(self.compare(a, b)?[0]),
            (Op::Function(Function::Max), [a, b]) => Some(self.compare(a, b)?[1]),
            (Op::Operator(If), [test, a, b]) => {
                self.slope(test)?;
                let is_true = self.evaluator.truth(test).ok()?;
                self.slope(if is_true { a } else { b })
            }
            (&Op::Let(variable), [value, body]) => {
                self.slopes[variable] = self.slope(value)?;
                self.evaluator.variables[variable] = self.evaluator.value(value).ok()?;
                self.slope(body)
            }
            _ => None,
        }
    }

    /// Runs `body` for each binding.
    fn each(&mut self, qualifiers: &[Qualifier], body: Body<Self>) -> Option<()> {
        let Some((first @ Qualifier { binder, expr }, rest)) = qualifiers.split_first() else {
            return body(self);
        };
        let slope = match (binder, &expr.operands[..]) {
            (&Binder::For(Target::One(variable)), [from, to]) if expr.is(Operator::Range) => {
                match [self.slope(from)?, self.slope(to)?] {
                    [CONSTANT, HEAP] => {
                        let ends =
                            [self.evaluator.integer(from).ok()?, self.evaluator.integer(to).ok()?];
                        return self.long_loop(variable, ends, rest, body);
                    }
                    [from, to] => (from == to).then_some(from)?,
                }
            }
            (&Binder::For(Target::One(variable)), items)
                if expr.is(Operator::List) && !self.is_constant(expr) =>
            {
                return items.iter().try_for_each(|item| {
                    let value = (self.slope(item)?, self.evaluator.integer(item).ok()?);
                    self.with(variable, value, rest, body)
                });
            }
            (Binder::For(_) | Binder::Where(Target::Each { .. }), _) => {
                self.is_constant(expr).then_some(CONSTANT)?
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

    fn with(
        &mut self,
        variable: usize,
        (slope, integer): (Slope, i64),
        rest: &[Qualifier],
        body: Body<Self>,
    ) -> Option<()> {
        self.evaluator.tick(1).ok()?;
        (self.slopes[variable], self.evaluator.variables[variable]) =
            (slope, Value::Integer(integer));
        self.each(rest, body)
    }

    fn long_loop(
        &mut self,
        variable: usize,
        [from, to]: [i64; 2],
        rest: &[Qualifier],
        body: Body<Self>,
    ) -> Option<()> {
        let reach = from.checked_abs()?.max(to.checked_sub(LARGE)?.checked_abs()?);
        (!std::mem::replace(&mut self.is_in_long_loop, true) && reach <= MOST).then_some(())?;
        self.with(variable, ([1, 0], LARGE / 2), rest, body)?;
        // The middle holds for the values that are further than this from 0 and from the heap.
        let near = self.threshold.max(reach);
        (from..=near)
            .try_for_each(|integer| self.with(variable, (CONSTANT, integer), rest, body))?;
        (LARGE - near..=to)
            .try_for_each(|integer| self.with(variable, (HEAP, integer), rest, body))?;
        self.threshold = self.threshold.max(2 * near + 2);
        self.is_in_long_loop = false;
        (self.threshold <= 4 * MOST).then_some(())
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
    let mut analysis = Analysis {
        slopes: vec![CONSTANT; evaluator.variables.len()],
        evaluator,
        threshold: 0,
        is_in_long_loop: false,
    };
    let mut moves = BTreeSet::new();
    for clause in &game.moves[0] {
        analysis.slopes.fill(CONSTANT);
        analysis.slopes[0] = HEAP;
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
                analysis.slope(heap).filter(|&slope| slope == HEAP)?;
                let taken = LARGE.checked_sub(analysis.evaluator.integer(heap).ok()?)?;
                moves.insert((1..=MOST).contains(&taken).then_some(taken as usize)?);
                Some(())
            })
        })?;
    }
    Some((moves, analysis.threshold as usize))
}
