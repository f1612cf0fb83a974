//! The calculator's language, from text to a tree.

mod lexer;
pub(super) mod literal;
pub(super) mod ordinal;
mod parser;

use std::ops::{Deref, Range};
use std::sync::Arc;

pub(super) use lexer::relation;
pub(super) use parser::parse;
use upstar_base::budget::Charge;

/// The option that leaves a game as it is.
pub(super) const PASS: &str = "pass";

pub(super) type Span = Range<usize>;

/// The index of a [`Node`]. The tree is flat so that dropping it needs no recursion.
pub(super) type Id = usize;

pub(super) struct Program<'s> {
    pub(super) source: &'s str,
    /// The functions that the program defines share it.
    pub(super) tree: Arc<Tree>,
}

impl Deref for Program<'_> {
    type Target = Tree;

    fn deref(&self) -> &Tree {
        &self.tree
    }
}

pub(super) struct Tree {
    pub(super) nodes: Vec<Node>,
    /// Each statement, with the name that it assigns to.
    pub(super) statements: Vec<(Option<Span>, Id)>,
    /// Whether it has a label or a `pass` anywhere.
    pub(super) has_cycles: bool,
    charge: Charge,
}

pub(super) struct Node {
    pub(super) expr: Expr,
    pub(super) span: Span,
}

pub(super) enum Expr {
    /// The text of the span, for [`ordinal::scan`] or else [`literal::scan`].
    Literal,
    /// A string, whose span includes its quotes.
    Text,
    Name,
    /// A literal that ends in `Tiny` or `Miny`, and its argument.
    Tiny(Span, Id),
    Call(Span, Box<[Id]>),
    Index(Id, Id),
    Negative(Id),
    /// `+-` and Left's options.
    Switch(Box<[Id]>),
    Not(Id),
    Binary(Operator, Id, Id),
    /// Left's options and Right's.
    Braces([Box<[Id]>; 2]),
    /// A name, and the braces that it touches.
    Labelled(Span, Id),
    List(Box<[Id]>),
    Comprehension(Id, Box<[Clause]>),
    /// The condition, and what it gives if that is true, and if not.
    Conditional([Id; 3]),
    /// A function's parameters and its body.
    Definition(Box<[Span]>, Id),
}

#[derive(Clone)]
pub(super) enum Clause {
    For(Span, Id),
    If(Id),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    OrdinalSum,
    Sided,
    Plus,
    Minus,
    PlusMinus,
    Range,
    Compare(Relation),
    And,
    Or,
}

/// Which of the four ways that two games can compare make a comparison true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Relation {
    pub(super) less: bool,
    pub(super) equal: bool,
    pub(super) greater: bool,
    pub(super) confused: bool,
}

impl<'s> Program<'s> {
    pub(super) fn span(&self, id: Id) -> Span {
        self.nodes[id].span.clone()
    }

    pub(super) fn text(&self, id: Id) -> &'s str {
        &self.source[self.span(id)]
    }

    /// If a node is a comprehension in `N` variables: its item, its clauses and their names.
    pub(super) fn comprehension<const N: usize>(
        &self,
        id: Id,
    ) -> Option<(Id, &[Clause], [&'s str; N])> {
        let Expr::Comprehension(item, clauses) = &self.nodes[id].expr else { return None };
        let names = clauses.iter().filter_map(|clause| match clause {
            Clause::For(name, _) => Some(&self.source[name.clone()]),
            Clause::If(_) => None,
        });
        Some((*item, clauses, Vec::from_iter(names).try_into().ok()?))
    }

    /// The span of a string's contents.
    pub(super) fn inside_quotes(&self, id: Id) -> Span {
        let span = self.span(id);
        let mut quotes = self.source[span.clone()].chars().map(char::len_utf8);
        span.start + quotes.next().unwrap_or(0)..span.end - quotes.next_back().unwrap_or(0)
    }
}
