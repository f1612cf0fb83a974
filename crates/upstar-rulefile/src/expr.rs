//! Expressions with their names resolved. Variables are numbered by depth, so equal meaning
//! does not depend on what they are called.

use crate::datum::Datum;
use crate::source::At;
use crate::syntax::Operator;

/// Rows down, and columns to the right. On a graph, `(0, 1)` follows an edge.
pub(crate) type Offset = (isize, isize);

/// A set of the symbols that a cell may hold, other than `#`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbols(u64);

impl Symbols {
    const ORDER: &[u8] = b".xoabcdefghijklmnpqrstuvwyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";
    pub(crate) const NONE: Symbols = Symbols(0);
    pub(crate) const ALL: Symbols = Symbols((1 << Symbols::ORDER.len()) - 1);

    /// The set of just `symbol`, which is empty if that is `#` or no symbol.
    pub(crate) fn of(symbol: u8) -> Symbols {
        Symbols(Symbols::ORDER.iter().position(|&it| it == symbol).map_or(0, |place| 1 << place))
    }

    pub(crate) fn has(self, symbol: u8) -> bool {
        self.meets(Symbols::of(symbol))
    }

    pub(crate) fn meets(self, other: Symbols) -> bool {
        self.0 & other.0 != 0
    }

    pub(crate) fn and(self, other: Symbols) -> Symbols {
        Symbols(self.0 & other.0)
    }

    pub(crate) fn or(self, other: Symbols) -> Symbols {
        Symbols(self.0 | other.0)
    }

    pub(crate) fn members(self) -> impl Iterator<Item = u8> {
        let places = 0..Symbols::ORDER.len();
        places.filter(move |place| self.0 >> place & 1 == 1).map(|place| Symbols::ORDER[place])
    }
}

impl FromIterator<u8> for Symbols {
    fn from_iter<I: IntoIterator<Item = u8>>(symbols: I) -> Symbols {
        symbols.into_iter().map(Symbols::of).fold(Symbols::default(), Symbols::or)
    }
}

/// A function of integers and lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Function {
    Min,
    Max,
    Abs,
    Pow,
    Gcd,
    Xor,
    Len,
    Sum,
    Any,
    All,
    Mex,
    Sorted,
    Distinct,
    Replace,
    Choose,
    Product,
    Breaks,
    Numerator,
    Denominator,
}

/// A question about the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Question {
    Cells,
    Near,
    Slide,
    Group,
    Between,
    Joins,
    Side,
    Line,
    Edges,
    Cell,
    Row,
    Column,
    Rows,
    Columns,
    Beyond,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Query {
    pub(crate) question: Question,
    pub(crate) symbols: Symbols,
    /// In rising order.
    pub(crate) directions: Vec<Offset>,
    /// Once it is compiled for a board: its symbols as codes, and the place of its directions in the layout.
    pub(crate) compiled: (u16, usize),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Op {
    Integer(i64),
    Constant(Datum),
    Variable(usize),
    Operator(Operator),
    Function(Function),
    Query(Box<Query>),
    /// Its one operand is the item.
    Comprehension(Vec<Qualifier>),
    /// Sets a variable to its first operand, and gives the second.
    Let(usize),
    /// A call of a `def` that calls itself, by its place among those.
    Recursive(usize),
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Expr {
    pub(crate) op: Op,
    pub(crate) operands: Vec<Expr>,
    pub(crate) at: At,
}

/// The variables that a qualifier sets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Target {
    One(usize),
    /// The items of a list go to so many variables, from the first.
    Each {
        first: usize,
        count: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Binder {
    For(Target),
    Where(Target),
    If,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Qualifier {
    pub(crate) binder: Binder,
    pub(crate) expr: Expr,
}

/// A `def` that calls itself, and so cannot be written out where it is used.
pub(crate) struct Recursive {
    pub(crate) body: Expr,
    pub(crate) variables: usize,
}

impl Question {
    /// Those whose answers depend on how the cells are numbered.
    pub(crate) const NAMING_CELLS: [Question; 5] =
        [Question::Cell, Question::Row, Question::Column, Question::Rows, Question::Columns];
}

impl Target {
    pub(crate) fn variables(self) -> std::ops::Range<usize> {
        match self {
            Target::One(variable) => variable..variable + 1,
            Target::Each { first, count } => first..first + count,
        }
    }
}

impl Qualifier {
    /// Notes whether the variable that it sets holds cells.
    pub(crate) fn note_cells(&self, variables: &mut [bool]) {
        if let Binder::For(target) | Binder::Where(target) = self.binder {
            let gives_cells = self.expr.gives_cells(variables);
            variables[target.variables()].fill(gives_cells);
        }
    }
}

impl Expr {
    /// Whether its value is a set of cells, given which `variables` hold one.
    pub(crate) fn gives_cells(&self, variables: &mut [bool]) -> bool {
        use Operator::{Add, If, Intersect, List, Subtract};
        use Question::{Between, Beyond, Cell, Cells, Group, Near, Side, Slide};
        match &self.op {
            Op::Query(it) => {
                return [Cells, Near, Slide, Beyond, Group, Between, Side, Cell]
                    .contains(&it.question);
            }
            Op::Variable(variable) => return variables[*variable],
            Op::Let(variable) => {
                variables[*variable] = self.operands[0].gives_cells(variables);
                return self.operands[1].gives_cells(variables);
            }
            Op::Comprehension(all) => all.iter().for_each(|it| it.note_cells(variables)),
            Op::Operator(Add | Subtract | Intersect | If | List) => {}
            _ => return false,
        }
        self.operands.iter().any(|operand| operand.gives_cells(variables))
    }

    pub(crate) fn constant(datum: Datum, at: At) -> Expr {
        let op = datum.as_integer().map_or(Op::Constant(datum), Op::Integer);
        Expr { op, operands: Vec::new(), at }
    }

    pub(crate) fn as_constant(&self) -> Option<Datum> {
        match &self.op {
            Op::Integer(number) => Some(Datum::Integer(*number)),
            Op::Constant(datum) => Some(datum.clone()),
            _ => None,
        }
    }

    /// Whether it is this constant.
    pub(crate) fn is_truth(&self, truth: bool) -> bool {
        self.op == Op::Constant(Datum::Bool(truth))
    }

    pub(crate) fn is(&self, operator: Operator) -> bool {
        self.op == Op::Operator(operator)
    }

    /// Whether it or any expression within it passes `test`.
    pub(crate) fn any(&self, test: &mut impl FnMut(&Op) -> bool) -> bool {
        let qualifiers = if let Op::Comprehension(all) = &self.op { &all[..] } else { &[] };
        test(&self.op)
            || qualifiers.iter().map(|it| &it.expr).chain(&self.operands).any(|it| it.any(test))
    }

    pub(crate) fn asks(&self, questions: &[Question]) -> bool {
        self.any(&mut |op| matches!(op, Op::Query(query) if questions.contains(&query.question)))
    }

    pub(crate) fn reads(&self, variable: usize) -> bool {
        self.any(&mut |op| *op == Op::Variable(variable))
    }

    /// Applies `change` to every expression within it, and then to it.
    pub(crate) fn rewrite(&mut self, change: &mut impl FnMut(&mut Expr)) {
        if let Op::Comprehension(qualifiers) = &mut self.op {
            qualifiers.iter_mut().for_each(|qualifier| qualifier.expr.rewrite(change));
        }
        self.operands.iter_mut().for_each(|operand| operand.rewrite(change));
        change(self);
    }
}
