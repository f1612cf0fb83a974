//! A sum of calls as one list of words, which is its key in every table.
//!
//! A call is a header and then its arguments. The header has the callee, the number of arguments
//! and of words, and whether all the arguments are integers, which then are one word each.
//! Otherwise each value has a word before it that says what it is. A foreign call ends
//! with the bytes of its board as it now stands.

use smallvec::SmallVec;
use upstar_solve::AnyBoard;
use upstar_values::{Budget, Result};

use super::{Callee, damaged};
use crate::datum::{Atom, Datum, List, Unfit};

pub(crate) type Words = SmallVec<[i64; 6]>;

/// The most words in an option.
pub(super) const MOST: usize = 4 * List::MOST;

/// The fields of a header, above the callee's number.
const FOREIGN: i64 = 1 << 20;
const TAGGED: i64 = 1 << 21;
const COUNT_SHIFT: u32 = 22;
const LENGTH_SHIFT: u32 = 38;

/// The lowest two bits of the word before a value. The rest is a truth value, or a list's length.
const INTEGER: i64 = 0;
const BOOL: i64 = 1;
const LIST: i64 = 2;
/// A list of integers, which have no words before them.
const INTEGERS: i64 = 3;
/// In place of a truth value: a fraction, whose two terms follow; or from here up, a string and its length.
const FRACTION: i64 = 2;
const TEXT: i64 = 3;

/// Eight to a word, with zeros at the end.
fn push_bytes(out: &mut Words, bytes: &[u8]) {
    out.extend(
        bytes.chunks(8).map(|it| it.iter().rfold(0, |word, &byte| word << 8 | i64::from(byte))),
    );
}

/// How many words follow this one, which stands before a value that is no list of other things.
fn length(tag: i64) -> Option<usize> {
    match (tag & 3, tag >> 2) {
        (INTEGER, _) => Some(1),
        (BOOL, FRACTION) => Some(2),
        (BOOL, more) => Some(usize::try_from(more - TEXT).map_or(0, |bytes| bytes.div_ceil(8))),
        (INTEGERS, count) => usize::try_from(count).ok(),
        _ => None,
    }
}

fn push_value(out: &mut Words, value: &Datum) {
    match value {
        Datum::Integer(number) => out.extend_from_slice(&[INTEGER, *number]),
        Datum::Bool(truth) => out.push(i64::from(*truth) << 2 | BOOL),
        Datum::Atom(atom) => match &**atom {
            &Atom::Fraction(a, b) => out.extend_from_slice(&[FRACTION << 2 | BOOL, a, b]),
            Atom::Text(text) => {
                out.push((TEXT + text.len() as i64) << 2 | BOOL);
                push_bytes(out, text.as_bytes());
            }
        },
        Datum::List(list) if list.items.iter().all(|it| it.as_integer().is_some()) => {
            out.push((list.items.len() as i64) << 2 | INTEGERS);
            out.extend(list.items.iter().filter_map(Datum::as_integer));
        }
        Datum::List(list) => {
            out.push((list.items.len() as i64) << 2 | LIST);
            list.items.iter().for_each(|item| push_value(out, item));
        }
    }
}

fn take_value(words: &mut &[i64], depth: usize, budget: &Budget) -> Result<Datum> {
    let mut take = |count: Option<usize>| {
        let count = count.filter(|_| depth <= List::MOST_DEPTH);
        count.and_then(|count| words.split_off(..count)).ok_or_else(|| damaged(budget))
    };
    let tag = take(Some(1))?[0];
    let own = if tag & 3 == LIST { &[] } else { take(length(tag))? };
    let items = match tag & 3 {
        INTEGER => return Ok(Datum::Integer(own[0])),
        BOOL if tag >> 2 == FRACTION => return Ok(Atom::Fraction(own[0], own[1]).into()),
        BOOL if tag >> 2 >= TEXT => {
            let bytes =
                own.iter().flat_map(|word| word.to_le_bytes()).take(((tag >> 2) - TEXT) as usize);
            return String::from_utf8(bytes.collect())
                .map(|it| Atom::Text(it).into())
                .map_err(|_| damaged(budget));
        }
        BOOL => return Ok(Datum::Bool(tag >> 2 == 1)),
        INTEGERS => own.iter().copied().map(Datum::Integer).collect(),
        _ => (0..tag >> 2).map(|_| take_value(words, depth + 1, budget)).collect::<Result<_>>()?,
    };
    List::new(items, budget).map(Datum::List).map_err(|unfit| match unfit {
        Unfit::Limit(limit) => limit,
        Unfit::Wrong(_) => damaged(budget),
    })
}

#[inline]
pub(super) fn push_call(out: &mut Words, callee: Callee, arguments: &[Datum]) {
    let start = out.len();
    let mut header = match callee {
        Callee::Own(game) => game as i64,
        Callee::Foreign(place) => place as i64 | FOREIGN,
    };
    out.push(0);
    if arguments.iter().all(|it| it.as_integer().is_some()) {
        arguments.iter().filter_map(Datum::as_integer).for_each(|number| out.push(number));
    } else {
        header |= TAGGED;
        arguments.iter().for_each(|argument| push_value(out, argument));
    }
    let length = (out.len() - start) as i64;
    out[start] = header | (arguments.len() as i64) << COUNT_SHIFT | length << LENGTH_SHIFT;
}

/// Ends the call that starts at `start`, and is the last, with the bytes of `board` and their count.
pub(super) fn end_with_board(out: &mut Words, start: usize, board: &AnyBoard) {
    let mut bytes = Vec::new();
    board.pack(&mut bytes);
    push_bytes(out, &bytes);
    out.push(bytes.len().div_ceil(8) as i64);
    let length = (out.len() - start) as i64;
    out[start] = out[start] & ((1 << LENGTH_SHIFT) - 1) | length << LENGTH_SHIFT;
}

/// Appends the foreign call `like`, with its board replaced by `board`.
pub(super) fn push_board(out: &mut Words, like: Call, board: &AnyBoard) {
    let start = out.len();
    out.extend_from_slice(like.split_board().0);
    end_with_board(out, start, board);
}

/// The words of one call, of which there is at least one.
#[derive(Clone, Copy)]
pub(super) struct Call<'w>(&'w [i64]);

#[inline]
pub(super) fn calls(mut words: &[i64]) -> impl Iterator<Item = Call<'_>> {
    std::iter::from_fn(move || {
        let length = (*words.first()? >> LENGTH_SHIFT) as usize;
        words.split_off(..length.clamp(1, words.len())).map(Call)
    })
}

#[inline]
pub(super) fn only_call(words: &[i64]) -> Option<Call<'_>> {
    calls(words).next().filter(|call| call.0.len() == words.len())
}

impl<'w> Call<'w> {
    #[inline]
    pub(super) fn words(self) -> &'w [i64] {
        self.0
    }

    #[inline]
    pub(super) fn callee(self) -> Callee {
        let number = (self.0[0] & (FOREIGN - 1)) as usize;
        if self.0[0] & FOREIGN == 0 { Callee::Own(number) } else { Callee::Foreign(number) }
    }

    /// How many arguments it has.
    #[inline]
    pub(super) fn count(self) -> usize {
        (self.0[0] >> COUNT_SHIFT) as usize & ((1 << (LENGTH_SHIFT - COUNT_SHIFT)) - 1)
    }

    /// The arguments, if they are all integers.
    #[inline]
    pub(super) fn integers(self) -> Option<&'w [i64]> {
        self.0.get(1..=self.count()).filter(|_| self.0[0] & TAGGED == 0)
    }

    #[inline]
    pub(super) fn arguments(self, budget: &Budget) -> impl Iterator<Item = Result<Datum>> {
        let (integers, mut rest) = (self.integers(), &self.0[1..]);
        (0..self.count()).map(move |place| match integers {
            Some(integers) => Ok(Datum::Integer(integers[place])),
            None => take_value(&mut rest, 0, budget),
        })
    }

    /// The integers that each argument is or lists, unless one has lists within it.
    pub(super) fn numbers(self) -> Option<Vec<&'w [i64]>> {
        if let Some(integers) = self.integers() {
            return Some(integers.chunks(1).collect());
        }
        let mut rest = &self.0[1..];
        let numbers = |_| {
            let tag = *rest.split_off_first()?;
            rest.split_off(..length(tag)?).map(|own| if tag & 3 == BOOL { &[] } else { own })
        };
        (0..self.count()).map(numbers).collect()
    }

    /// In a foreign call: the words up to the end of its arguments, and those of its board.
    pub(super) fn split_board(self) -> (&'w [i64], &'w [i64]) {
        let (&count, rest) =
            self.0.split_last().filter(|it| !it.1.is_empty()).unwrap_or((&0, self.0));
        rest.split_at(rest.len().saturating_sub(count as usize).max(1))
    }
}
