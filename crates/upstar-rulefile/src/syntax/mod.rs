//! A rule file as it is written.

mod declarations;
mod lexer;
mod terms;

pub(crate) use declarations::parse;
use upstar_values::Player;

use crate::source::At;

/// How deep an expression may be, once its `def`s are written out.
pub(crate) const MOST_DEPTH: usize = 100;

/// A word or a string, with its place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Word<'s> {
    pub(crate) text: &'s str,
    pub(crate) at: At,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Operator {
    Negate,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Intersect,
    Range,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Not,
    And,
    Or,
    /// The condition, and then the two branches.
    If,
    Index,
    List,
}

#[derive(Clone, Debug)]
pub(crate) enum Form<'s> {
    Integer(i64),
    Text(&'s str),
    Name(&'s str),
    Call(&'s str),
    Operator(Operator),
    /// Its one operand is the item.
    Comprehension(Vec<Qualifier<'s>>),
}

/// An expression.
#[derive(Clone, Debug)]
pub(crate) struct Term<'s> {
    pub(crate) form: Form<'s>,
    pub(crate) operands: Vec<Term<'s>>,
    pub(crate) at: At,
    depth: usize,
}

/// What a `for` or a `where` names: one value, or each item of a list.
#[derive(Clone, Debug)]
pub(crate) enum Names<'s> {
    One(Word<'s>),
    Each(Vec<Word<'s>>),
}

#[derive(Clone, Debug)]
pub(crate) enum Qualifier<'s> {
    For(Names<'s>, Term<'s>),
    Where(Names<'s>, Term<'s>),
    If(Term<'s>),
}

/// Whom a clause is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subject {
    Player(Player),
    /// Left, and Right with the sides exchanged.
    Each,
    /// Whoever is to move.
    Mover,
}

pub(crate) enum Change<'s> {
    Pattern(Word<'s>, Word<'s>),
    /// Puts a symbol on some cells.
    Put(Term<'s>, Word<'s>),
    Assign(Word<'s>, Term<'s>),
    /// In a game with no board: the position that is moved to.
    Option(Term<'s>),
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Images {
    pub(crate) turned: bool,
    pub(crate) flipped: bool,
}

pub(crate) struct Step<'s> {
    pub(crate) changes: Vec<Change<'s>>,
    pub(crate) qualifiers: Vec<Qualifier<'s>>,
}

pub(crate) struct Move<'s> {
    pub(crate) steps: Vec<Step<'s>>,
    pub(crate) images: Images,
    pub(crate) points: Option<Term<'s>>,
    pub(crate) again: bool,
}

pub(crate) enum Clause<'s> {
    Move(Subject, Move<'s>),
    Wins(Subject, Term<'s>),
    Loses(Subject, Term<'s>),
    Draw(Term<'s>),
    /// Who wins, or nobody, if play ends and no goal is reached.
    Otherwise(Option<Player>),
    Pass(Term<'s>),
    Scores(Subject, Term<'s>),
    Require(Term<'s>),
    /// The board that a call with no size stands for.
    Usual(Word<'s>),
    Start(Move<'s>),
    Size(Term<'s>, Term<'s>),
    OppositeSymbols(Word<'s>, Word<'s>),
    OppositeParameters(Word<'s>, Word<'s>),
    Parts(Option<Term<'s>>),
    Symmetric(Images),
    CapitalsDiffer,
    Picture(Picture, Term<'s>),
}

/// What a game is played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Surface {
    Grid,
    Hexagons,
    Graph,
    Digraph,
    Hypergraph,
    /// The cells are the edges of a graph.
    Edges,
    /// The same, but vertex 0 is the ground, and edges do not touch there.
    Ground,
}

/// How the value of an expression is drawn, in a game with no board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Picture {
    Heaps,
    Rectangle,
    Grid,
    Hexagons,
}

/// The word before a parameter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sort {
    Plain,
    /// A list whose order does not matter.
    Bag,
    Text,
    Fraction,
    /// A constant, with which the game's clauses are read afresh.
    Fixed,
}

impl Surface {
    pub(crate) fn has_rows(self) -> bool {
        matches!(self, Surface::Grid | Surface::Hexagons)
    }

    pub(crate) fn is_of_edges(self) -> bool {
        matches!(self, Surface::Edges | Surface::Ground)
    }
}

pub(crate) struct Parameter<'s> {
    pub(crate) name: Word<'s>,
    pub(crate) sort: Sort,
    pub(crate) default: Option<Term<'s>>,
}

pub(crate) struct Game<'s> {
    pub(crate) name: Word<'s>,
    /// The comments above its first line, or else the one at the end of that.
    pub(crate) comments: Vec<&'s str>,
    pub(crate) parameters: Vec<Parameter<'s>>,
    pub(crate) surface: Option<Surface>,
    pub(crate) clauses: Vec<(At, Clause<'s>)>,
}

pub(crate) struct Def<'s> {
    pub(crate) name: Word<'s>,
    pub(crate) parameters: Vec<Word<'s>>,
    pub(crate) body: Term<'s>,
}

#[derive(Default)]
pub(crate) struct File<'s> {
    pub(crate) games: Vec<Game<'s>>,
    pub(crate) defs: Vec<Def<'s>>,
}

impl<'s> Qualifier<'s> {
    pub(crate) fn term(&self) -> &Term<'s> {
        match self {
            Qualifier::For(_, term) | Qualifier::Where(_, term) | Qualifier::If(term) => term,
        }
    }
}
