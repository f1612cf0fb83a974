//! Finds the clauses that can plainly never apply.

use std::collections::BTreeMap;

use super::terms::Resolver;
use crate::expr::{Binder, Expr, Op, Qualifier, Target};
use crate::syntax::Operator;

/// The least and the greatest value that each variable can still have.
#[derive(Default)]
struct Intervals(BTreeMap<usize, [i64; 2]>);

impl Intervals {
    /// Gives whether the variable can still have a value.
    fn narrow(&mut self, variable: usize, [least, most]: [i64; 2]) -> bool {
        let known = self.0.entry(variable).or_insert([i64::MIN, i64::MAX]);
        *known = [known[0].max(least), known[1].min(most)];
        known[0] <= known[1]
    }

    /// Takes `condition` to hold, and gives whether it can.
    fn assume(&mut self, condition: &Expr) -> bool {
        let (Op::Operator(operator), [a, b]) = (&condition.op, &condition.operands[..]) else {
            return !condition.is_truth(false);
        };
        let (variable, number, is_reversed) = match (&a.op, &b.op) {
            _ if *operator == Operator::And => return self.assume(a) && self.assume(b),
            (&Op::Variable(variable), &Op::Integer(number)) => (variable, number, false),
            (&Op::Integer(number), &Op::Variable(variable)) => (variable, number, true),
            _ => {
                return !(a == b
                    && matches!(operator, Operator::Less | Operator::Greater | Operator::Unequal));
            }
        };
        let (is_below, gap) = match operator {
            Operator::Equal => return self.narrow(variable, [number; 2]),
            Operator::Less => (!is_reversed, 1),
            Operator::AtMost => (!is_reversed, 0),
            Operator::Greater => (is_reversed, 1),
            Operator::AtLeast => (is_reversed, 0),
            _ => return true,
        };
        match is_below {
            true => self.narrow(variable, [i64::MIN, number.saturating_sub(gap)]),
            false => self.narrow(variable, [number.saturating_add(gap), i64::MAX]),
        }
    }

    /// Gives whether the loop can run at all.
    fn enter(&mut self, target: Target, source: &Expr) -> bool {
        let bound = |index: usize, otherwise| match source.operands[index].op {
            Op::Integer(number) => number,
            _ => otherwise,
        };
        match target {
            Target::One(variable) if source.is(Operator::Range) => {
                self.narrow(variable, [bound(0, i64::MIN), bound(1, i64::MAX)])
            }
            _ => source.as_constant().is_none_or(|it| it.as_list() != Some(&[])),
        }
    }
}

impl Resolver<'_, '_> {
    /// Notes the first of `qualifiers` that nothing gets past.
    pub(super) fn note_if_unused(&mut self, qualifiers: &[Qualifier]) {
        // With other values, the clause may well apply.
        if self.has_fixed {
            return;
        }
        let mut intervals = Intervals::default();
        for Qualifier { binder, expr } in qualifiers {
            let reason = match *binder {
                Binder::If if !intervals.assume(expr) => "this condition never holds",
                Binder::For(target) if !intervals.enter(target, expr) => "this is empty",
                _ => continue,
            };
            let note = expr.at.remark(format!("the clause can never apply, because {reason}"));
            if self.notes.iter().all(|other| other.at.0 != note.at.0) {
                self.notes.push(note);
            }
            return;
        }
    }
}
