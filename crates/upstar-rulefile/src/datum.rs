//! The values that a game's parameters hold.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use upstar_base::budget::Charge;
use upstar_rules::catalogue::Argument;
use upstar_values::{Budget, Limit};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Datum {
    Integer(i64),
    Bool(bool),
    List(Arc<List>),
    Atom(Arc<Atom>),
}

/// A value that rules pass on and compare, but do no arithmetic with.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Atom {
    Text(String),
    /// In lowest terms, and no integer.
    Fraction(i64, i64),
}

impl From<Atom> for Datum {
    fn from(atom: Atom) -> Datum {
        Datum::Atom(atom.into())
    }
}

impl Atom {
    /// The most bytes in a string.
    const LONGEST: usize = 256;

    pub(crate) fn terms(&self) -> Option<[i64; 2]> {
        if let Atom::Fraction(numerator, denominator) = *self {
            Some([numerator, denominator])
        } else {
            None
        }
    }
}

#[derive(Debug)]
pub(crate) struct List {
    pub(crate) items: Vec<Datum>,
    /// How many values it holds at every depth.
    pub(crate) weight: usize,
    depth: usize,
    _charge: Option<Charge>,
}

/// Why something is not a [`Datum`].
pub(crate) enum Unfit {
    Wrong(String),
    Limit(Limit),
}

impl List {
    /// The most values that a list holds, counting those of the lists in it.
    pub(crate) const MOST: usize = 1 << 20;
    pub(crate) const MOST_DEPTH: usize = 16;

    pub(crate) fn too_long() -> Unfit {
        Unfit::Wrong(format!("a list may hold at most {} values in all", List::MOST))
    }

    pub(crate) fn new(items: Vec<Datum>, budget: &Budget) -> Result<Arc<List>, Unfit> {
        let (mut weight, mut depth) = (items.len(), 1);
        for item in &items {
            if let Datum::List(inner) = item {
                weight = weight.saturating_add(inner.weight + 2);
                depth = depth.max(inner.depth + 1);
            }
        }
        if weight > List::MOST {
            return Err(List::too_long());
        }
        if depth > List::MOST_DEPTH {
            return Err(Unfit::Wrong(format!("lists may nest {} deep", List::MOST_DEPTH)));
        }
        // Paying is slow, and only a bounded number of short lists are held at once.
        let charge =
            (weight > 256).then(|| budget.memory().charge(2 * weight * size_of::<Datum>()));
        Ok(Arc::new(List {
            items,
            weight,
            depth,
            _charge: charge.transpose().map_err(Unfit::Limit)?,
        }))
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        self.items == other.items
    }
}

impl Eq for List {}

impl PartialOrd for List {
    fn partial_cmp(&self, other: &List) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for List {
    fn cmp(&self, other: &List) -> Ordering {
        self.items.cmp(&other.items)
    }
}

impl Hash for List {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.items.hash(state);
    }
}

impl Datum {
    pub(crate) fn read(argument: &Argument, budget: &Budget) -> Result<Datum, Unfit> {
        Ok(match argument {
            Argument::Natural(number) => Datum::Integer(
                number
                    .try_into()
                    .map_err(|_| Unfit::Wrong("this does not fit in 64 bits".into()))?,
            ),
            Argument::Negative(number) => Datum::Integer(*number),
            Argument::Bool(truth) => Datum::Bool(*truth),
            Argument::List(items) => {
                let item = |item| Budget::with_stack(budget.memory(), || Datum::read(item, budget));
                Datum::List(List::new(items.iter().map(item).collect::<Result<_, _>>()?, budget)?)
            }
            &Argument::Fraction(numerator, denominator) => {
                Atom::Fraction(numerator, denominator).into()
            }
            Argument::Text(text) => return Datum::text(text),
            Argument::Graph(_) => {
                return Err(Unfit::Wrong("expected an integer, a list, `true` or `false`".into()));
            }
        })
    }

    /// A string must print so that it reads back.
    pub(crate) fn text(text: &str) -> Result<Datum, Unfit> {
        if text.len() > Atom::LONGEST || text.contains(|it: char| it == '"' || it.is_control()) {
            let most = Atom::LONGEST;
            return Err(Unfit::Wrong(format!(
                "a string has at most {most} bytes, and no quote or line break"
            )));
        }
        Ok(Atom::Text(text.into()).into())
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        let Datum::Atom(atom) = self else { return None };
        if let Atom::Text(text) = &**atom { Some(text) } else { None }
    }

    pub(crate) fn to_argument(&self) -> Argument<'static> {
        match self {
            Datum::Integer(number) => (*number).into(),
            Datum::Bool(truth) => Argument::Bool(*truth),
            Datum::Atom(atom) => match **atom {
                Atom::Text(ref text) => text.clone().into(),
                Atom::Fraction(numerator, denominator) => {
                    Argument::Fraction(numerator, denominator)
                }
            },
            Datum::List(list) => {
                Argument::List(list.items.iter().map(Datum::to_argument).collect())
            }
        }
    }

    pub(crate) fn as_integer(&self) -> Option<i64> {
        if let Datum::Integer(number) = *self { Some(number) } else { None }
    }

    pub(crate) fn as_list(&self) -> Option<&[Datum]> {
        if let Datum::List(list) = self { Some(&list.items) } else { None }
    }

    /// The same items in rising order, which stands for every order of them.
    pub(crate) fn into_bag(self, budget: &Budget) -> Result<Datum, Unfit> {
        let Some(items) = self.as_list() else {
            return Err(Unfit::Wrong(format!("a bag is a list, but this is {self}")));
        };
        if items.is_sorted() {
            return Ok(self);
        }
        let mut items = items.to_vec();
        items.sort_unstable();
        List::new(items, budget).map(Datum::List)
    }
}

impl From<Limit> for Unfit {
    fn from(limit: Limit) -> Unfit {
        Unfit::Limit(limit)
    }
}

/// Items with commas between them.
pub(crate) fn joined(items: impl IntoIterator<Item: fmt::Display>) -> String {
    Vec::from_iter(items.into_iter().map(|item| item.to_string())).join(",")
}

impl fmt::Display for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Datum::Integer(number) => write!(f, "{number}"),
            Datum::Bool(truth) => write!(f, "{truth}"),
            Datum::Atom(atom) => match &**atom {
                Atom::Text(text) => write!(f, "\"{text}\""),
                Atom::Fraction(numerator, denominator) => write!(f, "{numerator}/{denominator}"),
            },
            Datum::List(list) => write!(f, "[{}]", joined(&list.items)),
        }
    }
}
