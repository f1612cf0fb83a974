//! What changes places when the players do.

use super::Clause;
use super::symmetry::{Element, image, map_directions};
use crate::expr::{Expr, Op, Symbols};

pub(crate) struct Sides {
    /// No symbol or parameter is in two pairs.
    pub(crate) symbols: Vec<[u8; 2]>,
    pub(crate) parameters: Vec<[usize; 2]>,
    /// The reflection that `each` applies for Right, as an [`Element`].
    pub(crate) mirrors: u8,
}

impl Default for Sides {
    fn default() -> Sides {
        Sides { symbols: vec![*b"xo"], parameters: Vec::new(), mirrors: 0 }
    }
}

fn opposite<T: Copy + PartialEq>(pairs: &[[T; 2]], item: T) -> T {
    let other = |&[a, b]: &[T; 2]| (a == item).then_some(b).or((b == item).then_some(a));
    pairs.iter().find_map(other).unwrap_or(item)
}

impl Sides {
    /// The reflection that exchanges two directions, if there is one.
    pub(crate) fn mirror(a: &str, b: &str) -> Option<u8> {
        match [a.min(b), a.max(b)] {
            ["east", "west"] => Some(Element::MIRRORS),
            ["north", "south"] => Some(Element::FLIPS),
            _ => None,
        }
    }

    /// Makes what `each` says for Right of what it says for Left.
    pub(crate) fn turn_to_right(&self, expr: &mut Expr) {
        self.exchange(expr);
        map_directions(expr, |it| Element(self.mirrors).apply(it));
    }

    /// The same for a clause.
    pub(crate) fn for_right(&self, clause: Clause) -> Clause {
        image(&self.exchanged(clause), |it| Element(self.mirrors).apply(it))
    }

    pub(crate) fn symbol(&self, symbol: u8) -> u8 {
        opposite(&self.symbols, symbol)
    }

    pub(crate) fn parameter(&self, parameter: usize) -> usize {
        opposite(&self.parameters, parameter)
    }

    pub(crate) fn set(&self, symbols: Symbols) -> Symbols {
        symbols.members().map(|symbol| self.symbol(symbol)).collect()
    }

    pub(crate) fn exchange(&self, expr: &mut Expr) {
        expr.rewrite(&mut |expr| match &mut expr.op {
            Op::Query(query) => query.symbols = self.set(query.symbols),
            Op::Variable(variable) => *variable = self.parameter(*variable),
            _ => {}
        });
    }

    pub(crate) fn exchanged(&self, mut clause: Clause) -> Clause {
        clause.exprs_mut().for_each(|expr| self.exchange(expr));
        for step in &mut clause.steps {
            step.pattern.iter_mut().for_each(|pattern| pattern.rename(|it| self.symbol(it)));
            step.puts.iter_mut().for_each(|put| put.1 = self.symbol(put.1));
            step.assignments.iter_mut().for_each(|it| it.0 = self.parameter(it.0));
        }
        clause
    }
}
