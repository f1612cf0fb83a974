//! The winning sets of a goal, in a game where players only claim empty cells.
//!
//! The goal is evaluated with formulas in place of truth values. A formula is a list of sets, and holds if
//! the player owns all of one. That works for a goal that can only turn true as the player claims more,
//! whatever the opponent has.

use upstar_rules::bits::Bits;
use upstar_rules::goal::Claiming;
use upstar_values::Limit;

use super::alphabet::{open, select};
use super::layout::Layout;
use crate::eval::Evaluator;
use crate::expr::{Expr, Function, Op, Query, Question};
use crate::syntax::Operator;

type Formula<B> = Vec<B>;

/// A set of cells that depends on what the player owns.
#[derive(Clone)]
struct Cells<B> {
    /// Whether a cell is in it unless its formula holds, and not if it does.
    is_negated: bool,
    formulas: Vec<Formula<B>>,
}

/// Why there are no winning sets.
pub(super) enum Unfit {
    /// The goal is of another kind, or has too many.
    Goal,
    Limit(Limit),
}

impl From<Limit> for Unfit {
    fn from(limit: Limit) -> Unfit {
        Unfit::Limit(limit)
    }
}

type Found<T> = Result<T, Unfit>;

/// Reads the goals of one player, on the board of an evaluator.
pub(super) struct Reader<'r, 'e, B: Bits> {
    pub(super) evaluator: &'r mut Evaluator<'e, B>,
    pub(super) layout: &'r Layout<B>,
    /// The bits of the codes of the player's symbol, the opponent's, and an empty cell.
    pub(super) codes: [u16; 3],
    /// How many more sets may be made.
    pub(super) effort: usize,
}

impl<B: Bits> Cells<B> {
    /// The cells that are in it, unless that depends on the player.
    fn fixed(&self) -> Option<B> {
        let mut cells = B::default();
        for (cell, formula) in self.formulas.iter().enumerate() {
            let holds = formula.iter().any(B::is_empty);
            if !holds && !formula.is_empty() {
                return None;
            }
            if holds != self.is_negated {
                cells.insert(cell);
            }
        }
        Some(cells)
    }

    fn constant(cells: &B, count: usize, is_negated: bool) -> Cells<B> {
        let formula = |cell| Vec::from_iter((cells.contains(cell) != is_negated).then(B::default));
        Cells { is_negated, formulas: (0..count).map(formula).collect() }
    }

    /// The same set, written with this sign.
    fn with_sign(self, is_negated: bool) -> Found<Cells<B>> {
        match self.is_negated == is_negated {
            true => Ok(self),
            false => Ok(Cells::constant(
                &self.fixed().ok_or(Unfit::Goal)?,
                self.formulas.len(),
                is_negated,
            )),
        }
    }

    fn complement(self) -> Cells<B> {
        Cells { is_negated: !self.is_negated, ..self }
    }
}

impl<B: Bits> Reader<'_, '_, B> {
    fn spend(&mut self, sets: usize) -> Found<()> {
        self.effort = self.effort.checked_sub(sets).ok_or(Unfit::Goal)?;
        Ok(self.evaluator.tick(sets)?)
    }

    fn both(&mut self, a: &[B], b: &[B]) -> Found<Formula<B>> {
        self.spend(1 + a.len().saturating_mul(b.len()))?;
        Ok(a.iter().flat_map(|a| b.iter().map(|b| a.or(b))).collect())
    }

    fn either(&mut self, mut a: Formula<B>, b: &[B]) -> Found<Formula<B>> {
        self.spend(b.len())?;
        a.extend_from_slice(b);
        Ok(a)
    }

    /// Whether a cell is in one of two sets with this sign.
    fn in_union(&mut self, is_negated: bool, a: Formula<B>, b: &[B]) -> Found<Formula<B>> {
        if is_negated { self.both(&a, b) } else { self.either(a, b) }
    }

    fn union(&mut self, a: Cells<B>, b: Cells<B>) -> Found<Cells<B>> {
        let is_negated = if a.fixed().is_some() { b.is_negated } else { a.is_negated };
        let (a, b) = (a.with_sign(is_negated)?, b.with_sign(is_negated)?);
        let formulas =
            a.formulas.into_iter().zip(b.formulas).map(|(a, b)| self.in_union(is_negated, a, &b));
        Ok(Cells { is_negated, formulas: formulas.collect::<Found<_>>()? })
    }

    fn intersection(&mut self, a: Cells<B>, b: Cells<B>) -> Found<Cells<B>> {
        Ok(self.union(a.complement(), b.complement())?.complement())
    }

    /// The cells that hold a symbol with one of these `codes`.
    fn holding(&mut self, codes: u16) -> Found<Cells<B>> {
        let [has_own, has_other, has_empty] = self.codes.map(|code| codes & code != 0);
        if has_other != has_empty {
            return Err(Unfit::Goal);
        }
        let (planes, count) = (&self.evaluator.planes, self.layout.frame.end());
        let mut cells = Cells::constant(&select(planes, codes), count, has_empty);
        if has_own != has_empty {
            for cell in select(planes, self.codes.iter().sum()).members() {
                cells.formulas[cell] = vec![B::single(cell)];
            }
        }
        self.spend(count).map(|()| cells)
    }

    fn cells(&mut self, expr: &Expr) -> Found<Cells<B>> {
        let query = match (&expr.op, &expr.operands[..]) {
            (
                Op::Operator(operator @ (Operator::Add | Operator::Subtract | Operator::Intersect)),
                [a, b],
            ) => {
                let (a, b) = (self.cells(a)?, self.cells(b)?);
                return match operator {
                    Operator::Add => self.union(a, b),
                    Operator::Subtract => self.intersection(a, b.complement()),
                    _ => self.intersection(a, b),
                };
            }
            (Op::Query(query), _) => query,
            _ => return Err(Unfit::Goal),
        };
        let ((codes, directions), count) = (query.compiled, self.layout.frame.end());
        let within = match query.question {
            Question::Cells => return self.holding(codes),
            Question::Side => Cells::constant(self.layout.side(directions), count, false),
            Question::Near => {
                let Cells { is_negated, formulas } = self.cells(&expr.operands[0])?;
                let mut near = Cells::constant(&B::default(), count, is_negated);
                for (cell, formula) in formulas.iter().enumerate() {
                    for other in self
                        .layout
                        .near(&B::single(cell), directions)
                        .members()
                        .filter(|&it| it < count)
                    {
                        let so_far = std::mem::take(&mut near.formulas[other]);
                        near.formulas[other] = self.in_union(is_negated, so_far, formula)?;
                    }
                }
                near
            }
            _ => return Err(Unfit::Goal),
        };
        let held = self.holding(codes)?;
        self.intersection(within, held)
    }

    fn rising(&mut self, expr: &Expr) -> Found<Vec<Formula<B>>> {
        Ok(self.cells(expr)?.with_sign(false)?.formulas)
    }

    /// Whether all the cells of one of `sets` are among those with these `formulas`.
    fn covers_one(
        &mut self,
        formulas: &[Formula<B>],
        sets: impl IntoIterator<Item = B>,
    ) -> Found<Formula<B>> {
        sets.into_iter().try_fold(Vec::new(), |any, set| {
            let all = set
                .members()
                .try_fold(vec![B::default()], |all, cell| self.both(&all, &formulas[cell]))?;
            self.either(any, &all)
        })
    }

    /// The paths with no short cut that lead from one set of cells to another, within a third.
    fn paths(&mut self, [from, to, within]: [B; 3], directions: usize) -> Found<Vec<B>> {
        let start = |cell| (cell, B::single(cell), within.minus(&from));
        let (mut paths, mut pending) =
            (Vec::new(), Vec::from_iter(from.and(&within).members().map(start)));
        while let Some((cell, path, free)) = pending.pop() {
            self.spend(1)?;
            if to.contains(cell) {
                paths.push(path);
                continue;
            }
            let next = self.layout.near(&B::single(cell), directions).and(&free);
            let free = free.minus(&next);
            pending.extend(next.members().map(|it| (it, path.or(&B::single(it)), free.clone())));
        }
        Ok(paths)
    }

    /// The value of an expression that does not look at the board.
    pub(super) fn constant(&mut self, expr: &Expr) -> Found<i64> {
        if expr.any(&mut |op| matches!(op, Op::Query(_))) {
            return Err(Unfit::Goal);
        }
        Ok(self.evaluator.integer(expr)?)
    }

    fn asked(&mut self, query: &Query, operands: &[Expr]) -> Found<Formula<B>> {
        let (codes, directions) = query.compiled;
        match (query.question, operands) {
            (Question::Line, [cells, length]) => {
                let length = usize::try_from(self.constant(length)?).ok().filter(|&it| it > 0);
                let (formulas, cells) = (self.rising(cells)?, open(&self.evaluator.planes));
                let lines = self.layout.lines(&cells, length.ok_or(Unfit::Goal)?, directions);
                self.covers_one(&formulas, lines)
            }
            (Question::Joins, [from, to]) => {
                let from = self.cells(from)?.fixed().ok_or(Unfit::Goal)?;
                let to = self.cells(to)?.fixed().ok_or(Unfit::Goal)?;
                let (formulas, mut within) =
                    (self.holding(codes)?.with_sign(false)?.formulas, B::default());
                (0..formulas.len())
                    .filter(|&it| !formulas[it].is_empty())
                    .for_each(|it| within.insert(it));
                let paths = self.paths([from, to, within], directions)?;
                self.covers_one(&formulas, paths)
            }
            _ => Err(Unfit::Goal),
        }
    }

    /// The sets of which the player must own one for `goal` to hold.
    pub(super) fn formula(&mut self, goal: &Expr) -> Found<Formula<B>> {
        let formula = match (&goal.op, &goal.operands[..]) {
            (Op::Operator(operator @ (Operator::And | Operator::Or)), [a, b]) => {
                let (a, b) = (self.formula(a)?, self.formula(b)?);
                self.in_union(*operator == Operator::And, a, &b)?
            }
            (Op::Function(Function::Any), [cells]) => self.rising(cells)?.concat(),
            (Op::Query(query), operands) => self.asked(query, operands)?,
            (Op::Operator(operator @ (Operator::Greater | Operator::AtLeast)), [count, least])
                if self.constant(least)? == i64::from(*operator == Operator::AtLeast) =>
            {
                match (&count.op, &count.operands[..]) {
                    (Op::Function(Function::Len), [cells]) => self.rising(cells)?.concat(),
                    (Op::Query(query), [cells]) if query.question == Question::Edges => {
                        let formulas = self.rising(cells)?;
                        self.covers_one(&formulas, self.layout.edges().iter().cloned())?
                    }
                    _ => return Err(Unfit::Goal),
                }
            }
            _ => return Err(Unfit::Goal),
        };
        if formula.len() > Claiming::<B>::MOST_SETS { Err(Unfit::Goal) } else { Ok(formula) }
    }
}
