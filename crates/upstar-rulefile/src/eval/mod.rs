//! Evaluates expressions. Where an integer, a truth value or a set is wanted, nothing is allocated.

mod cells;
mod lists;

use std::sync::Arc;

use foldhash::HashMap;
use smallvec::SmallVec;
use upstar_rules::bits::Bits;
use upstar_values::{Budget, Limit, Result};

use crate::boards::Layout;
use crate::datum::{Atom, Datum, List, Unfit};
use crate::expr::{Binder, Expr, Function, Op, Qualifier, Recursive, Target};
use crate::source::{At, Remark};
use crate::syntax::Operator;

/// How deep a `def` may call itself.
const MOST_RECURSION: usize = 1000;

#[derive(Clone, Debug)]
pub(crate) enum Value<B> {
    Integer(i64),
    Bool(bool),
    List(Arc<List>),
    Atom(Arc<Atom>),
    /// A set of cells. One cell is a set too.
    Cells(B),
}

impl<B> From<Datum> for Value<B> {
    fn from(datum: Datum) -> Value<B> {
        match datum {
            Datum::Integer(number) => Value::Integer(number),
            Datum::Bool(truth) => Value::Bool(truth),
            Datum::List(list) => Value::List(list),
            Datum::Atom(atom) => Value::Atom(atom),
        }
    }
}

/// Is run for each binding of some qualifiers, and gives whether to go on.
pub(crate) type Body<'b, E> = &'b mut dyn FnMut(&mut E) -> Result<bool>;

/// What each `def` that calls itself has given, by its place and its arguments.
type Results = HashMap<(usize, Vec<Datum>), Datum>;

/// The variables of one clause. A mistake in the rules stops it with [`Limit::Interrupted`].
pub(crate) struct Evaluator<'e, B: Bits> {
    pub(crate) variables: SmallVec<[Value<B>; 8]>,
    pub(crate) budget: &'e Budget,
    pub(crate) layout: Option<&'e Layout<B>>,
    /// The board, as the moves so far leave it.
    pub(crate) planes: [B; 4],
    pub(crate) mistake: Option<Remark>,
    /// How many more steps of loops it may take.
    pub(crate) fuel: usize,
    defs: &'e [Recursive],
    recursion: usize,
    results: Option<Box<Results>>,
}

impl<'e, B: Bits> Evaluator<'e, B> {
    #[inline]
    pub(crate) fn new(defs: &'e [Recursive], variables: usize, budget: &'e Budget) -> Self {
        Evaluator {
            variables: std::iter::repeat_with(|| Value::Integer(0)).take(variables).collect(),
            budget,
            layout: None,
            planes: Default::default(),
            mistake: None,
            fuel: usize::MAX,
            defs,
            recursion: 0,
            results: None,
        }
    }

    #[cold]
    pub(crate) fn fail(&mut self, at: At, message: impl Into<String>) -> Limit {
        self.mistake.get_or_insert_with(|| at.remark(message));
        Limit::Interrupted
    }

    #[cold]
    pub(crate) fn unfit(&mut self, at: At, unfit: Unfit) -> Limit {
        match unfit {
            Unfit::Wrong(message) => self.fail(at, message),
            Unfit::Limit(limit) => limit,
        }
    }

    #[cold]
    fn mismatch(&mut self, at: At, wanted: &str, found: &Value<B>) -> Limit {
        let found = match found {
            Value::Integer(number) => format!("the integer {number}"),
            Value::Bool(truth) => format!("`{truth}`"),
            Value::List(_) => "a list".into(),
            Value::Atom(atom) => format!("`{}`", Datum::Atom(Arc::clone(atom))),
            Value::Cells(_) => "a set of cells".into(),
        };
        self.fail(at, format!("expected {wanted}, but this is {found}"))
    }

    #[cold]
    fn overflow(&mut self, at: At) -> Limit {
        self.fail(at, "the result does not fit in 64 bits")
    }

    /// Counts so many steps of a loop.
    #[inline]
    pub(crate) fn tick(&mut self, steps: usize) -> Result<()> {
        let before = self.fuel;
        self.fuel = before.checked_sub(steps).ok_or(Limit::Time)?;
        if before >> 10 != self.fuel >> 10 { self.budget.poll() } else { Ok(()) }
    }

    /// The commonest expressions cost no call.
    #[inline(always)]
    pub(crate) fn integer(&mut self, expr: &Expr) -> Result<i64> {
        match expr.op {
            Op::Integer(number) => Ok(number),
            Op::Variable(index) => match self.variables[index] {
                Value::Integer(number) => Ok(number),
                _ => self.compound_integer(expr),
            },
            _ => self.compound_integer(expr),
        }
    }

    fn compound_integer(&mut self, expr: &Expr) -> Result<i64> {
        use Operator::{Add, Divide, Modulo, Multiply, Negate, Subtract};
        match (&expr.op, &expr.operands[..]) {
            (&Op::Operator(operator @ (Add | Subtract | Multiply | Divide | Modulo)), [a, b]) => {
                let (a, b) = (self.integer(a)?, self.integer(b)?);
                self.arithmetic(operator, a, b, expr.at)
            }
            (Op::Operator(Negate), [a]) => {
                self.integer(a)?.checked_neg().ok_or_else(|| self.overflow(expr.at))
            }
            (Op::Function(Function::Min), [a, b]) => Ok(self.integer(a)?.min(self.integer(b)?)),
            (Op::Function(Function::Max), [a, b]) => Ok(self.integer(a)?.max(self.integer(b)?)),
            _ => match self.value(expr)? {
                Value::Integer(number) => Ok(number),
                other => Err(self.mismatch(expr.at, "an integer", &other)),
            },
        }
    }

    #[inline]
    fn arithmetic(&mut self, operator: Operator, a: i64, b: i64, at: At) -> Result<i64> {
        // Rust's division rounds towards zero.
        let is_rounded_up = |rest: i64| rest != 0 && (rest < 0) != (b < 0);
        let result = match operator {
            Operator::Add => a.checked_add(b),
            Operator::Subtract => a.checked_sub(b),
            Operator::Multiply => a.checked_mul(b),
            _ if b == 0 => return Err(self.fail(at, "this divides by zero")),
            Operator::Divide => a.checked_div(b).map(|it| it - i64::from(is_rounded_up(a % b))),
            _ => Some(a.wrapping_rem(b)).map(|it| if is_rounded_up(it) { it + b } else { it }),
        };
        result.ok_or_else(|| self.overflow(at))
    }

    pub(crate) fn truth(&mut self, expr: &Expr) -> Result<bool> {
        let Op::Operator(operator) = expr.op else { return self.other_truth(expr) };
        Ok(match (operator, &expr.operands[..]) {
            (Operator::Not, [a]) => !self.truth(a)?,
            (Operator::And, [a, b]) => self.truth(a)? && self.truth(b)?,
            (Operator::Or, [a, b]) => self.truth(a)? || self.truth(b)?,
            (Operator::Less, [a, b]) => self.integer(a)? < self.integer(b)?,
            (Operator::AtMost, [a, b]) => self.integer(a)? <= self.integer(b)?,
            (Operator::Greater, [a, b]) => self.integer(a)? > self.integer(b)?,
            (Operator::AtLeast, [a, b]) => self.integer(a)? >= self.integer(b)?,
            (Operator::Equal, [a, b]) => self.are_equal(a, b)?,
            (Operator::Unequal, [a, b]) => !self.are_equal(a, b)?,
            (Operator::In, [a, b]) => self.is_in(a, b)?,
            _ => self.other_truth(expr)?,
        })
    }

    fn other_truth(&mut self, expr: &Expr) -> Result<bool> {
        match self.value(expr)? {
            Value::Bool(truth) => Ok(truth),
            other => Err(self.mismatch(expr.at, "`true` or `false`", &other)),
        }
    }

    fn are_equal(&mut self, a: &Expr, b: &Expr) -> Result<bool> {
        match &b.op {
            Op::Integer(number) => return Ok(self.integer(a)? == *number),
            Op::Constant(atom @ Datum::Atom(_)) => return Ok(self.datum(a)? == *atom),
            _ => {}
        }
        Ok(match self.value(a)? {
            Value::Integer(number) => number == self.integer(b)?,
            Value::Bool(truth) => truth == self.truth(b)?,
            Value::Atom(atom) => Datum::Atom(atom) == self.datum(b)?,
            Value::Cells(cells) => cells == self.cells(b)?,
            Value::List(list) => match self.value(b)? {
                Value::List(other) => self.tick(list.weight).map(|()| list == other)?,
                Value::Cells(cells) if list.items.is_empty() => cells.is_empty(),
                other => return Err(self.mismatch(b.at, "a list", &other)),
            },
        })
    }

    fn is_in(&mut self, item: &Expr, whole: &Expr) -> Result<bool> {
        if let (true, [first, last]) = (whole.is(Operator::Range), &whole.operands[..]) {
            let item = self.integer(item)?;
            return Ok((self.integer(first)?..=self.integer(last)?).contains(&item));
        }
        match self.value(item)? {
            Value::Cells(cells) => Ok(cells.minus(&self.cells(whole)?).is_empty()),
            other => {
                let (item, list) = (self.expect_datum(other, item.at)?, self.list(whole)?);
                self.tick(list.weight).map(|()| list.items.contains(&item))
            }
        }
    }

    fn expect_datum(&mut self, value: Value<B>, at: At) -> Result<Datum> {
        match value {
            Value::Integer(number) => Ok(Datum::Integer(number)),
            Value::Bool(truth) => Ok(Datum::Bool(truth)),
            Value::List(list) => Ok(Datum::List(list)),
            Value::Atom(atom) => Ok(Datum::Atom(atom)),
            Value::Cells(_) => Err(self.mismatch(at, "an integer or a list", &value)),
        }
    }

    pub(crate) fn datum(&mut self, expr: &Expr) -> Result<Datum> {
        let value = self.value(expr)?;
        self.expect_datum(value, expr.at)
    }

    pub(crate) fn value(&mut self, expr: &Expr) -> Result<Value<B>> {
        use Operator::*;
        Ok(match (&expr.op, &expr.operands[..]) {
            (Op::Integer(number), _) => Value::Integer(*number),
            (Op::Constant(datum), _) => datum.clone().into(),
            (Op::Variable(index), _) => self.variables[*index].clone(),
            (&Op::Operator(operator @ (Add | Subtract)), [a, b]) => match self.value(a)? {
                Value::Integer(a) => {
                    let b = self.integer(b)?;
                    Value::Integer(self.arithmetic(operator, a, b, expr.at)?)
                }
                first => self.combined(operator, first, expr)?,
            },
            (Op::Operator(Negate | Multiply | Divide | Modulo), _)
            | (Op::Function(Function::Min | Function::Max), [_, _]) => {
                Value::Integer(self.compound_integer(expr)?)
            }
            (Op::Operator(Intersect), _) => Value::Cells(self.cells(expr)?),
            (Op::Operator(If), [condition, a, b]) => {
                let branch = if self.truth(condition)? { a } else { b };
                self.value(branch)?
            }
            (Op::Operator(Index), [whole, index]) => self.index(whole, index)?,
            (Op::Operator(List | Range) | Op::Comprehension(_), _) => self.collect(expr)?,
            (Op::Operator(_), _) => Value::Bool(self.truth(expr)?),
            (Op::Function(function), _) => self.function(*function, expr)?,
            (Op::Query(query), _) => self.query(query, expr)?,
            (Op::Let(index), operands) => {
                self.variables[*index] = self.value(&operands[0])?;
                self.value(&operands[1])?
            }
            (Op::Recursive(def), _) => self.call(*def, expr)?.into(),
        })
    }

    /// Calls a `def` that calls itself. Its results are remembered until the evaluator is dropped.
    fn call(&mut self, def: usize, call: &Expr) -> Result<Datum> {
        let arguments = call.operands.iter().map(|operand| self.datum(operand));
        let key = (def, arguments.collect::<Result<Vec<_>>>()?);
        let weight = |datum: &Datum| if let Datum::List(list) = datum { list.weight } else { 1 };
        let size = key.1.iter().map(weight).sum::<usize>();
        self.tick(1 + size)?;
        if let Some(result) = self.results.as_ref().and_then(|results| results.get(&key)) {
            return Ok(result.clone());
        }
        if self.recursion == MOST_RECURSION {
            let message = format!("a `def` may call itself at most {MOST_RECURSION} deep");
            return Err(self.fail(call.at, message));
        }
        // While the file is being read, a `def` may not be ready.
        let Recursive { body, variables } = self.defs.get(def).ok_or(Limit::Time)?;
        let mut frame = SmallVec::from_iter(key.1.iter().cloned().map(Value::from));
        frame.resize(*variables, Value::Integer(0));
        let outer = std::mem::replace(&mut self.variables, frame);
        self.recursion += 1;
        let result = Budget::with_stack(self.budget.memory(), || self.datum(body))?;
        self.recursion -= 1;
        self.variables = outer;
        let results = self.results.get_or_insert_default();
        if results.len() < 1 << 16 && size + weight(&result) <= 64 {
            results.insert(key, result.clone());
        }
        Ok(result)
    }

    fn bind(&mut self, target: Target, value: Value<B>, at: At) -> Result<()> {
        match (target, value) {
            (Target::One(index), value) => self.variables[index] = value,
            (Target::Each { first, count }, Value::List(list)) if list.items.len() == count => {
                for (variable, item) in self.variables[first..].iter_mut().zip(&list.items) {
                    *variable = item.clone().into();
                }
            }
            (Target::Each { count, .. }, Value::List(list)) => {
                let found = Datum::List(list).to_string();
                let message = format!("expected a list of {count}, but this gives {found:.60}");
                return Err(self.fail(at, message));
            }
            (_, other) => return Err(self.mismatch(at, "a list, to take apart", &other)),
        }
        Ok(())
    }

    /// Runs `body` for each binding of `qualifiers`. Gives whether it went through them all.
    #[inline]
    pub(crate) fn each(&mut self, qualifiers: &[Qualifier], body: Body<Self>) -> Result<bool> {
        match qualifiers.split_first() {
            None => body(self),
            Some((first, rest)) => self.each_from(first, rest, body),
        }
    }

    fn each_from(
        &mut self,
        first: &Qualifier,
        rest: &[Qualifier],
        body: Body<Self>,
    ) -> Result<bool> {
        let Qualifier { binder, expr } = first;
        let target = match *binder {
            Binder::If => return if self.truth(expr)? { self.each(rest, body) } else { Ok(true) },
            Binder::Where(target) => {
                let value = self.value(expr)?;
                self.bind(target, value, expr.at)?;
                return self.each(rest, body);
            }
            Binder::For(target) => target,
        };
        let mut step = |this: &mut Self, value: Value<B>| {
            this.tick(1)?;
            match target {
                Target::One(index) => this.variables[index] = value,
                _ => this.bind(target, value, expr.at)?,
            }
            this.each(rest, body)
        };
        macro_rules! for_each {
            ($values:expr) => {
                for value in $values {
                    if !step(self, value)? {
                        return Ok(false);
                    }
                }
            };
        }
        // A range is walked, not stored.
        if let (true, [first, last]) = (expr.is(Operator::Range), &expr.operands[..]) {
            for_each!((self.integer(first)?..=self.integer(last)?).map(Value::Integer));
            return Ok(true);
        }
        match self.value(expr)? {
            Value::Cells(cells) => for_each!(cells.members().map(B::single).map(Value::Cells)),
            Value::List(list) => for_each!(list.items.iter().cloned().map(Value::from)),
            other => return Err(self.mismatch(expr.at, "a range, a list or cells", &other)),
        }
        Ok(true)
    }
}
