//! The arguments of a call that a user types, and the parameters that they set.

use upstar_rules::catalogue::{Argument, Kind, Refusal};
use upstar_values::{Budget, Result};

use crate::datum::{Datum, Unfit, joined};
use crate::eval::Evaluator;
use crate::syntax::Sort;
use crate::{RuleGame, resolve};

/// One way to call a game: the name and the kind of each argument.
pub type Signature = Vec<(String, Kind)>;

fn refusal(argument: Option<usize>) -> impl Fn(Unfit) -> Refusal {
    move |unfit| match unfit {
        Unfit::Wrong(message) => Refusal::new(argument, message),
        Unfit::Limit(limit) => limit.into(),
    }
}

/// The argument at `place`, as a rule file holds it.
pub(crate) fn data(argument: &Argument, place: usize, budget: &Budget) -> Result<Datum, Refusal> {
    Datum::read(argument, budget).map_err(refusal(Some(place)))
}

impl RuleGame {
    /// The signatures that have `first`, and then the parameters that the call `has`, with or without each default.
    pub(crate) fn signatures_after(
        &self,
        mut first: Signature,
        has: impl Fn(usize) -> bool,
    ) -> Vec<Signature> {
        let mut all = Vec::new();
        for (_, parameter) in self.declared().parameters.iter().enumerate().filter(|it| has(it.0)) {
            all.extend(parameter.default.as_ref().map(|_| first.clone()));
            first.push((
                parameter.name.clone(),
                match parameter.sort {
                    Sort::Plain => Kind::Data,
                    Sort::Bag => Kind::List(&Kind::Data),
                    Sort::Text => Kind::Text,
                    Sort::Fraction => Kind::Fraction,
                    Sort::Fixed => Kind::DataOrText,
                },
            ));
        }
        all.push(first);
        all
    }

    /// Runs `work` with the first parameters set to `values`, and no board.
    pub(crate) fn evaluate<T>(
        &self,
        values: &[Datum],
        budget: &Budget,
        work: impl FnOnce(&mut Evaluator<u64>) -> Result<T>,
    ) -> Result<T> {
        let mut evaluator = Evaluator::new(&self.file.defs, self.declared().variables, budget);
        evaluator
            .variables
            .iter_mut()
            .zip(values)
            .for_each(|(it, value)| *it = value.clone().into());
        let call = || format!("{}({})", self.name(), joined(values));
        work(&mut evaluator)
            .map_err(|limit| self.file.report(limit, evaluator.mistake, call, budget))
    }

    /// The value of each parameter, from the arguments after the first so many. One that the call does not have is zero.
    pub(crate) fn parameters(
        &self,
        arguments: &[Argument],
        skipped: usize,
        has: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Vec<Datum>, Refusal> {
        let (mut values, mut given) = (Vec::new(), arguments.iter().enumerate().skip(skipped));
        for (index, parameter) in self.declared().parameters.iter().enumerate() {
            if !has(index) {
                values.push(Datum::Integer(0));
                continue;
            }
            let (place, value) = match (given.next(), &parameter.default) {
                (Some((place, argument)), _) => (Some(place), data(argument, place, budget)?),
                (None, Some(default)) => {
                    (None, self.evaluate(&values, budget, |it| it.datum(default))?)
                }
                (None, None) => {
                    return Err(Refusal::new(None, format!("`{}` is missing", parameter.name)));
                }
            };
            values.push(if parameter.sort == Sort::Bag {
                value.into_bag(budget).map_err(refusal(place))?
            } else {
                value
            });
        }
        Ok(values)
    }

    /// The game as it reads with these values for its `fixed` parameters.
    pub(crate) fn fixed_at(&self, values: &[Datum]) -> Result<RuleGame, Refusal> {
        if !self.declared().has_fixed() {
            return Ok(self.clone());
        }
        let file = resolve::read(
            self.file.source.clone(),
            self.file.catalogue,
            Some((self.index, values)),
        );
        Ok(RuleGame {
            file: file.map_err(|message| Refusal::new(None, message))?.into(),
            index: self.index,
        })
    }

    /// The refusal of a call that breaks the `require` at this place.
    pub(crate) fn unmet(&self, place: usize) -> Refusal {
        Refusal::new(None, resolve::unmet(self.name(), &self.declared().requirements[place].1))
    }
}
