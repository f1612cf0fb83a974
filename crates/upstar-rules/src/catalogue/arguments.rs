//! What a game's call takes: plain data, and the types that are read from it.

use std::borrow::Cow;

use upstar_values::{Limit, UBig};

use crate::Fault;
use crate::graph::Graph;

/// An argument of a game's call.
#[derive(Clone)]
pub enum Argument<'a> {
    /// An integer from 0 up.
    Natural(UBig),
    /// An integer below 0, which only rule files take.
    Negative(i64),
    /// A truth value, which only rule files take.
    Bool(bool),
    /// A numerator and a denominator above 1, in lowest terms, which only [`Kind::Fraction`] takes.
    Fraction(i64, i64),
    /// A string.
    Text(Cow<'a, str>),
    /// A graph.
    Graph(&'a Graph),
    /// A list, a pair, or all the arguments of [`Kind::Many`].
    List(Vec<Argument<'a>>),
}

/// Which [`Argument`] a parameter takes.
#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// An integer from 0 up.
    Natural,
    /// A string.
    Text,
    /// A graph.
    Graph,
    /// A list of these.
    List(&'static Kind),
    /// A list of two integers from 0 up. The text is the error for anything else.
    Pair(&'static str),
    /// One or more of these, as the last arguments.
    Many(&'static Kind),
    /// Any integer, truth value or list of those.
    Data,
    /// The same, or a string.
    DataOrText,
    /// Any integer or fraction.
    Fraction,
}

impl Kind {
    /// Whether `argument` is of this kind, as far as its outermost part shows.
    pub fn admits(self, argument: &Argument) -> bool {
        let is_data = matches!(self, Kind::Data | Kind::DataOrText);
        match argument {
            Argument::Natural(_) => is_data || matches!(self, Kind::Natural | Kind::Fraction),
            Argument::Negative(_) => is_data || matches!(self, Kind::Fraction),
            Argument::Bool(_) => is_data,
            Argument::Fraction(..) => matches!(self, Kind::Fraction),
            Argument::Text(_) => matches!(self, Kind::Text | Kind::DataOrText),
            Argument::Graph(_) => matches!(self, Kind::Graph),
            Argument::List(_) => {
                is_data || matches!(self, Kind::List(_) | Kind::Pair(_) | Kind::Many(_))
            }
        }
    }
}

/// Why a call describes no position.
#[derive(Debug)]
pub struct Refusal {
    /// The argument that is to blame, if one is.
    pub argument: Option<usize>,
    /// What is wrong. Its span counts only if that argument is a string.
    pub fault: Fault,
}

impl Refusal {
    /// A refusal that points at no place within the argument.
    pub fn new(argument: Option<usize>, message: impl Into<String>) -> Refusal {
        Refusal { argument, fault: Fault::Input(message.into(), 0..0) }
    }

    /// The refusal of arguments that fit no signature.
    pub fn mismatch() -> Refusal {
        Refusal { argument: None, fault: mismatch() }
    }
}

impl From<Limit> for Refusal {
    fn from(limit: Limit) -> Refusal {
        Refusal { argument: None, fault: limit.into() }
    }
}

/// Lays a fault on an argument.
pub fn blame(argument: usize) -> impl Fn(Fault) -> Refusal {
    move |fault| Refusal { argument: Some(argument), fault }
}

fn mismatch() -> Fault {
    Fault::Input("the game does not take such arguments".into(), 0..0)
}

impl From<usize> for Argument<'_> {
    fn from(number: usize) -> Self {
        Argument::Natural(number.into())
    }
}

impl From<i64> for Argument<'_> {
    fn from(number: i64) -> Self {
        UBig::try_from(number).map_or(Argument::Negative(number), Argument::Natural)
    }
}

impl From<String> for Argument<'_> {
    fn from(text: String) -> Self {
        Argument::Text(text.into())
    }
}

impl<T: Into<Self>> From<Vec<T>> for Argument<'_> {
    fn from(items: Vec<T>) -> Self {
        Argument::List(items.into_iter().map(T::into).collect())
    }
}

/// The type of a parameter.
pub(crate) trait FromArgument<'a>: Sized {
    const KIND: Kind;

    fn read(argument: &'a Argument) -> Result<Self, Fault>;

    fn nth(arguments: &'a [Argument], place: usize) -> Result<Self, Refusal> {
        arguments.get(place).ok_or_else(mismatch).and_then(Self::read).map_err(blame(place))
    }
}

impl FromArgument<'_> for UBig {
    const KIND: Kind = Kind::Natural;

    fn read(argument: &Argument) -> Result<Self, Fault> {
        if let Argument::Natural(number) = argument { Ok(number.clone()) } else { Err(mismatch()) }
    }
}

/// A count of things that must each be held in memory.
impl FromArgument<'_> for usize {
    const KIND: Kind = Kind::Natural;

    fn read(argument: &Argument) -> Result<Self, Fault> {
        UBig::read(argument)?.try_into().map_err(|_| Limit::Memory.into())
    }
}

impl FromArgument<'_> for u32 {
    const KIND: Kind = Kind::Natural;

    fn read(argument: &Argument) -> Result<Self, Fault> {
        UBig::read(argument)?.try_into().map_err(|_| Limit::Memory.into())
    }
}

/// A count from 1 up.
pub(crate) struct Positive(pub(crate) usize);

impl FromArgument<'_> for Positive {
    const KIND: Kind = Kind::Natural;

    fn read(argument: &Argument) -> Result<Self, Fault> {
        match usize::read(argument)? {
            0 => Err(Fault::Input("expected an integer from 1 up, but this has 0".into(), 0..0)),
            count => Ok(Positive(count)),
        }
    }
}

impl<'a> FromArgument<'a> for &'a str {
    const KIND: Kind = Kind::Text;

    fn read(argument: &'a Argument) -> Result<Self, Fault> {
        if let Argument::Text(text) = argument { Ok(text) } else { Err(mismatch()) }
    }
}

impl<'a> FromArgument<'a> for &'a Graph {
    const KIND: Kind = Kind::Graph;

    fn read(argument: &'a Argument) -> Result<Self, Fault> {
        if let Argument::Graph(graph) = argument { Ok(graph) } else { Err(mismatch()) }
    }
}

impl<'a, T: FromArgument<'a>> FromArgument<'a> for Vec<T> {
    const KIND: Kind = Kind::List(&T::KIND);

    fn read(argument: &'a Argument) -> Result<Self, Fault> {
        let Argument::List(items) = argument else { return Err(mismatch()) };
        items.iter().map(T::read).collect()
    }
}

/// One or more arguments, which come last.
pub(crate) struct Many<T>(pub(crate) Vec<T>);

impl<'a, T: FromArgument<'a>> FromArgument<'a> for Many<T> {
    const KIND: Kind = Kind::Many(&T::KIND);

    fn read(argument: &'a Argument) -> Result<Self, Fault> {
        Vec::read(argument).map(Many)
    }
}
