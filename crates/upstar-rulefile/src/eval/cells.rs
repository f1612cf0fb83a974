//! Sets of cells, and the questions about a board.

use upstar_rules::bits::Bits;
use upstar_values::{Limit, Result};

use super::{Evaluator, Value};
use crate::boards::{Layout, OPEN, select};
use crate::expr::{Expr, Op, Query, Question};
use crate::source::At;
use crate::syntax::Operator;

impl<'e, B: Bits> Evaluator<'e, B> {
    /// The commonest expression costs no call.
    #[inline(always)]
    pub(crate) fn cells(&mut self, expr: &Expr) -> Result<B> {
        match expr.op {
            Op::Variable(index) => match &self.variables[index] {
                Value::Cells(cells) => Ok(cells.clone()),
                _ => self.compound_cells(expr),
            },
            _ => self.compound_cells(expr),
        }
    }

    fn compound_cells(&mut self, expr: &Expr) -> Result<B> {
        match (&expr.op, &expr.operands[..]) {
            (Op::Operator(Operator::Add), [a, b]) => Ok(self.cells(a)?.or(&self.cells(b)?)),
            (Op::Operator(Operator::Subtract), [a, b]) => Ok(self.cells(a)?.minus(&self.cells(b)?)),
            (Op::Operator(Operator::Intersect), [a, b]) => Ok(self.cells(a)?.and(&self.cells(b)?)),
            _ => {
                let value = self.value(expr)?;
                self.expect_cells(value, expr.at)
            }
        }
    }

    /// The empty list is the empty set too.
    #[inline]
    pub(super) fn expect_cells(&mut self, value: Value<B>, at: At) -> Result<B> {
        match value {
            Value::Cells(cells) => Ok(cells),
            Value::List(list) if list.items.is_empty() => Ok(B::default()),
            other => Err(self.mismatch(at, "cells", &other)),
        }
    }

    /// The cells that hold a symbol with one of these codes.
    #[inline]
    pub(crate) fn holding(&self, layout: &Layout<B>, codes: u16) -> B {
        match &self.planes {
            planes if layout.is_deep => select(planes, codes),
            [first, second, ..] => select(&[first.clone(), second.clone()], codes),
        }
    }

    pub(super) fn query(&mut self, query: &Query, call: &Expr) -> Result<Value<B>> {
        // While the file is being read, there is no board.
        let layout = self.layout.ok_or(Limit::Time)?;
        let (codes, directions) = query.compiled;
        let (held, budget) = (self.holding(layout, codes), self.budget);
        let mut operand = |index: usize| self.cells(&call.operands[index]);
        Ok(Value::Cells(match query.question {
            Question::Cells => held,
            Question::Near => layout.near(&operand(0)?, directions).and(&held),
            Question::Slide if call.operands.len() == 1 => {
                layout.slide(&operand(0)?, &held, directions, budget)?
            }
            Question::Slide | Question::Beyond => {
                let cells = operand(0)?;
                let most = call.operands.get(1).map_or(Ok(i64::MAX), |it| self.integer(it))?;
                let reached = layout.reach(&cells, &held, (directions, most), budget)?;
                match query.question {
                    Question::Slide => reached.and(&held),
                    _ => reached.minus(&held).and(&self.holding(layout, OPEN)),
                }
            }
            Question::Group => layout.group(&operand(0)?, &held, directions, budget)?,
            Question::Between => {
                layout.between([operand(0)?, operand(1)?], &held, directions, budget)?
            }
            Question::Side => layout.side(directions).and(&held),
            Question::Joins => {
                let group = layout.group(&operand(0)?, &held, directions, budget)?;
                return Ok(Value::Bool(group.meets(&operand(1)?)));
            }
            Question::Line => {
                let (cells, length) = (operand(0)?, self.integer(&call.operands[1])?);
                return layout.has_line(&cells, length, directions, budget).map(Value::Bool);
            }
            Question::Edges => {
                let cells = operand(0)?;
                self.tick(layout.edges().len())?;
                let within = layout.edges().iter().filter(|edge| edge.minus(&cells).is_empty());
                return Ok(Value::Integer(within.count() as i64));
            }
            Question::Cell => {
                let numbers = call.operands.iter().map(|operand| self.integer(operand));
                let numbers = numbers.collect::<Result<smallvec::SmallVec<[_; 2]>>>()?;
                layout.cell(&numbers).map_or_else(B::default, |cell| B::single(cell).and(&held))
            }
            Question::Row | Question::Column => {
                let cells = operand(0)?;
                let Some(cell) = cells.first().filter(|_| cells.len() == 1) else {
                    let message = format!("expected one cell, but this has {}", cells.len());
                    return Err(self.fail(call.operands[0].at, message));
                };
                let (row, column) = layout.coordinates(cell);
                return Ok(Value::Integer(
                    if query.question == Question::Row { row } else { column } as i64,
                ));
            }
            Question::Rows => return Ok(Value::Integer(layout.size().0 as i64)),
            Question::Columns => return Ok(Value::Integer(layout.size().1 as i64)),
        }))
    }
}
