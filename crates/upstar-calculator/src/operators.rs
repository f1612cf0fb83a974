//! What the operators do.

use std::cmp::Ordering;

use upstar_analysis::{Error, Result, Work};
use upstar_rules::Termination;
use upstar_values::{Game, IBig, Limit, Loopy, Ordinal, Player};

use crate::object::Object;
use crate::syntax::Relation;
use crate::{number, ordinals};

pub(crate) fn negative(work: &mut Work, item: &Object) -> Result<Object> {
    match item {
        Object::Number(number) => Ok(Object::Number(-number)),
        Object::Game(game) => Ok(Object::Game(-*game)),
        Object::Loopy(value) => Ok(Object::Loopy(-*value)),
        Object::Position(position) => Object::position(work, -&**position),
        other => Err(other.is_not("a game")),
    }
}

pub(crate) fn add(work: &mut Work, a: &Object, b: &Object) -> Result<Object> {
    if let Some(pair) = ordinals::pair(work, a, b)? {
        return ordinals::combine(work, pair, Ordinal::plus);
    }
    match (a, b) {
        (Object::Number(a), Object::Number(b)) => {
            number::combine(work, a.clone(), b.clone(), |a, b| Object::Number(a + b))
        }
        (Object::Text(a), Object::Text(b)) => {
            Object::hold_text(work, a.len() + b.len(), || [a.as_str(), b].concat())
                .map(Object::Text)
        }
        (Object::List(_), Object::List(_)) => {
            Object::list(work, a.as_list()?.iter().chain(b.as_list()?), |_, item| Ok(item.clone()))
        }
        _ if a.is_game() && b.is_game() => add_games(work, [a, b]),
        _ => Err(Error::input(format!("cannot add {} and {}", a.noun(), b.noun()))),
    }
}

/// The same for a running total. A sum of positions grows in place, so that a long chain takes linear time.
pub(crate) fn add_to(work: &mut Work, mut total: Object, term: &Object) -> Result<Object> {
    // Short totals and games with declared results go to `add`, which refuses the sums that have no meaning.
    if let Object::Position(held) = &mut total
        && term.is_game()
        && held.summands().nth(2).is_some()
        && let Some((sum, charge)) = held.unshared()
        && let term = term.to_position(work)?
        && term.termination() != Termination::Declared
    {
        charge.grow(2 * term.bytes())?;
        sum.add(&mut work.algebra, &term)?;
        return Ok(total);
    }
    add(work, &total, term)
}

/// The disjunctive sum. Positions in it stay unevaluated.
pub(crate) fn add_games<'i>(
    work: &mut Work,
    items: impl IntoIterator<Item = &'i Object>,
) -> Result<Object> {
    let (mut sum, mut charge) =
        (upstar_solve::Position::from(Game::ZERO), work.algebra.memory().open());
    for item in items {
        work.algebra.tick()?;
        if let Object::Position(position) = item {
            charge.grow(position.bytes())?;
        }
        let position = item.to_position(work)?;
        sum.add(&mut work.algebra, &position)?;
    }
    drop(charge);
    Object::position(work, sum)
}

/// How the values of two games compare; `None` if they are confused.
pub(crate) fn order(work: &mut Work, a: &Object, b: &Object) -> Result<Option<Ordering>> {
    if let (Object::Number(a), Object::Number(b)) = (a, b) {
        return number::combine(work, a.clone(), b.clone(), |a, b| Some(a.cmp(&b)));
    }
    if let Some([a, b]) = ordinals::pair(work, a, b)? {
        return Ok(Some(a.cmp(&b)));
    }
    let (a, b) = (a.to_loopy(work)?, b.to_loopy(work)?);
    Ok(work.algebra.compare_loopy(a, b)?)
}

pub(crate) fn sided(work: &mut Work, onside: Loopy, offside: Loopy) -> Result<Object> {
    let algebra = &mut work.algebra;
    let are_stoppers =
        algebra.side(onside, Player::Left).and(algebra.side(offside, Player::Right)).is_some();
    match algebra.sided(onside, offside)? {
        Some(value) => Object::loopy(work, value),
        None if are_stoppers => {
            Err(Error::input("the onside, before `&`, must be at least the offside after it"))
        }
        None => Err(Error::input(
            "a side that is no stopper can only be joined to its own game's other side",
        )),
    }
}

fn is_misere_form(item: &Object) -> bool {
    matches!(item, Object::Position(position) if position.as_misere_form().is_some())
}

fn equal(a: &Object, b: &Object, work: &mut Work) -> Result<bool> {
    if let Some([a, b]) = ordinals::pair(work, a, b)? {
        return Ok(a == b);
    }
    match (a, b) {
        (Object::Position(position), other) | (other, Object::Position(position))
            if other.is_game() && [a, b].into_iter().any(is_misere_form) =>
        {
            let other = other.to_position(work)?;
            Ok(work.misere_form(position)? == work.misere_form(&other)?)
        }
        (Object::Position(position), other) | (other, Object::Position(position))
            if other.is_game() =>
        {
            let value = work.loopy_value(position)?;
            equal(&Object::loopy(work, value)?, other, work)
        }
        (Object::Smith(_), Object::Number(_)) | (Object::Number(_), Object::Smith(_)) => Ok(false),
        (Object::List(_), Object::List(_)) => a.all_pairs(b, work, equal),
        _ if (a.is_game() && b.is_game()) || a.kind() == b.kind() => a.is(b, work),
        _ => Err(Error::input(format!("cannot compare {} with {}", a.noun(), b.noun()))),
    }
}

pub(crate) fn compare(work: &mut Work, relation: Relation, a: &Object, b: &Object) -> Result<bool> {
    if relation.less == relation.greater && relation.less == relation.confused {
        return Ok(equal(a, b, work)? == relation.equal);
    }
    if [a, b].iter().any(|item| !item.is_game() && !matches!(item, Object::Ordinal(_))) {
        return Err(Error::input(format!(
            "only games and ordinals have an order, not {} and {}",
            a.noun(),
            b.noun()
        )));
    }
    Ok(match order(work, a, b)? {
        Some(Ordering::Less) => relation.less,
        Some(Ordering::Equal) => relation.equal,
        Some(Ordering::Greater) => relation.greater,
        None => relation.confused,
    })
}

/// The values of each player's options in the item's own form.
pub(crate) fn option_values(work: &mut Work, item: &Object) -> Result<[Vec<Game>; 2]> {
    let (position, mut sides) = (item.to_position(work)?, [Vec::new(), Vec::new()]);
    let mut charge = work.algebra.memory().open();
    for (side, player) in sides.iter_mut().zip(Player::BOTH) {
        work.options(&position, player, |_, _, value| Ok(charge.push(side, value)?))?;
    }
    Ok(sides)
}

pub(crate) fn ordinal_sum(work: &mut Work, base: &Object, branch: &Object) -> Result<Object> {
    let ([left, right], branch) = (option_values(work, base)?, branch.to_value(work)?);
    let sum = work.algebra.ordinal_sum([&left, &right], branch)?;
    Object::game(work, sum)
}

/// The integers from `first` to `last`, both included.
pub(crate) fn integers(first: IBig, last: IBig) -> impl Iterator<Item = Object> {
    std::iter::successors(Some(first), |n| Some(n + 1))
        .take_while(move |n| *n <= last)
        .map(Object::integer)
}

pub(crate) fn range(work: &mut Work, first: IBig, last: IBig) -> Result<Object> {
    // Fails at once, rather than slowly, for a range that cannot fit.
    let count = usize::try_from((&last - &first).max(IBig::ZERO)).map_err(|_| Limit::Memory)?;
    drop(work.algebra.memory().charge(count.saturating_mul(size_of::<Object>()))?);
    Object::list(work, integers(first, last), |_, item| Ok(item))
}

/// An item of a list or a character of a string. A list of indices gives a list.
pub(crate) fn index(work: &mut Work, whole: &Object, index: &Object) -> Result<Object> {
    if let Object::List(_) = index {
        return Object::list(work, index.as_list()?, |work, index| self::index(work, whole, index));
    }
    let at = usize::try_from(index.to_integer(work)?).unwrap_or(usize::MAX);
    let found = match whole {
        Object::Text(text) => match text.chars().nth(at) {
            Some(character) => Some(Object::Text(Object::hold_text(work, 4, || character.into())?)),
            None => None,
        },
        _ => whole.as_list()?.get(at).cloned(),
    };
    found.ok_or_else(|| match length(whole) {
        Ok(length @ 1..) => Error::input(format!("the index must be from 0 to {}", length - 1)),
        _ => Error::input("there is nothing to index: it is empty"),
    })
}

pub(crate) fn length(item: &Object) -> Result<usize> {
    match item {
        Object::Text(text) => Ok(text.chars().count()),
        Object::List(_) | Object::Table(_) => Ok(item.as_list()?.len()),
        other => Err(other.is_not("a list or a string")),
    }
}
