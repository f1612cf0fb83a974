//! A true quotient: finding it, having it checked, and putting it in print.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;
use upstar_base::clock::Instant;
use upstar_check::QuotientClaim;
use upstar_heaps::{History, Ladder, Quotient, Word};
use upstar_values::notation::Text;
use upstar_values::{Budget, Limit};

use super::{HeapGame, Scope, by_heap, row};
use crate::error::{Error, Result, counted};
use crate::json;
use crate::work::Work;

/// After a limit, how long each try at checking the work so far may take.
const GRACE: Duration = Duration::from_secs(1);

/// The largest multiplication table that a report shows unasked.
const SMALL: usize = 12;

pub(super) struct Exact {
    pub(super) game: HeapGame,
    pub(super) quotient: Quotient,
    /// `None` for the whole game.
    pub(super) max_heap: Option<usize>,
}

/// The size and the range of a quotient that has been checked.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Summary {
    pub(crate) game: String,
    pub(crate) misere: bool,
    scope: Scope,
    pub(crate) max_heap: Option<usize>,
    pub(crate) order: usize,
    p_size: usize,
    pub(crate) period: Option<usize>,
    pub(crate) preperiod: Option<usize>,
}

impl Summary {
    pub(crate) fn new(game: &HeapGame, claim: &QuotientClaim, max_heap: Option<usize>) -> Summary {
        Summary {
            game: game.name.clone(),
            misere: claim.misere,
            scope: if max_heap.is_some() { Scope::Partial } else { Scope::Whole },
            max_heap,
            order: claim.is_p.len(),
            p_size: claim.is_p.iter().filter(|&&is_p| is_p).count(),
            period: claim.period.map(|both| both[1]),
            preperiod: claim.period.map(|both| both[0]),
        }
    }
}

#[derive(Serialize)]
struct View<'q> {
    #[serde(flatten)]
    summary: Summary,
    presentation: Presentation,
    p_portion: Vec<&'q String>,
    elements: &'q [String],
}

#[derive(Serialize)]
struct Presentation {
    generators: Vec<Generator>,
    relations: Vec<[String; 2]>,
}

#[derive(Serialize)]
struct Generator {
    name: String,
    heap: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    state: Option<String>,
}

/// The quotient as `ladder` has it, which nobody sees unless the checker accepts it.
pub(super) fn checked(ladder: &Ladder, last: usize, budget: &Budget) -> Result<Quotient> {
    ladder.checked(last, budget)?.map_err(|flaw| {
        Error::input(format!(
            "the checker refused the quotient that was found, which is a bug in upstar: {flaw}"
        ))
    })
}

fn letter(generator: usize) -> String {
    let suffix = if generator < 26 { String::new() } else { (generator / 26).to_string() };
    format!("{}{suffix}", char::from(b'a' + (generator % 26) as u8))
}

fn spelled(word: &Word) -> String {
    let power = |(generator, &exponent): (usize, &u32)| match exponent {
        0 => String::new(),
        1 => letter(generator),
        _ => format!("{}^{exponent}", letter(generator)),
    };
    Some(String::from_iter(word.iter().enumerate().map(power)))
        .filter(|text| !text.is_empty())
        .unwrap_or("1".into())
}

pub(super) fn name(quotient: &Quotient, element: u32) -> String {
    spelled(&quotient.words.word(element))
}

impl HeapGame {
    /// How many elements its misère quotient has, for heaps to `max_heap` or of every size.
    pub fn quotient_order(&self, work: &Work, max_heap: Option<usize>) -> Result<usize> {
        let (budget, last) = (work.algebra.budget(), max_heap.unwrap_or(usize::MAX));
        let mut ladder = Ladder::new(self.listed_to(max_heap, budget)?.code, true, budget)?;
        ladder.climb(last, budget)?;
        ladder.rest(budget);
        Ok(checked(&ladder, last, budget)?.monoid().order())
    }

    /// The generators, the relations and the P-portion of that quotient.
    pub fn presentation(
        &self,
        work: &mut Work,
        max_heap: Option<usize>,
    ) -> Result<[Vec<String>; 3]> {
        let exact = Exact::find(work, self, true, max_heap)?;
        let names = exact.names();
        Ok([
            (0..exact.quotient.claim.generators.len()).map(letter).collect(),
            exact.relations(work, &names)?.into_iter().map(|sides| sides.join("=")).collect(),
            exact.p_portion(&names).into_iter().cloned().collect(),
        ])
    }
}

impl Exact {
    /// At a limit, the error holds what had been verified by then.
    pub(super) fn find(
        work: &mut Work,
        game: &HeapGame,
        misere: bool,
        max_heap: Option<usize>,
    ) -> Result<Exact> {
        let (budget, last) = (work.algebra.budget().clone(), max_heap.unwrap_or(usize::MAX));
        let mut ladder = Ladder::new(game.listed_to(max_heap, &budget)?.code, misere, &budget)?
            .with_threads(work.engine.threads());
        let climbed = ladder.climb(last, &budget).map_err(Error::from);
        ladder.rest(&budget);
        let error = match climbed.and_then(|()| checked(&ladder, last, &budget)) {
            Ok(quotient) => return Ok(Exact { game: game.clone(), quotient, max_heap }),
            Err(error) if error.limit().is_none() => return Err(error),
            Err(error) => error,
        };
        let so_far = Exact::so_far(work, game, &ladder.into_history(), last);
        Err(so_far.into_iter().fold(error, |error, (text, json)| error.having(text, json)))
    }

    /// The largest partial quotient that can be checked soon, as text and as JSON.
    fn so_far(
        work: &Work,
        game: &HeapGame,
        history: &History,
        last: usize,
    ) -> Option<(String, String)> {
        let check = |max_heap: usize, time: Duration| {
            let grace = Budget::new(Arc::clone(work.algebra.memory()), Some(time), Arc::default());
            let quotient = history.checked(max_heap, &grace).ok()?.ok()?;
            let exact = Exact { game: game.clone(), quotient, max_heap: Some(max_heap) };
            let work = &mut Work { algebra: work.engine.store().algebra(grace), ..work.beside() };
            let text = work.text(None, |work, _, out| exact.report(work, false, out)).ok()?;
            Some((text, work.text(None, |work, _, out| exact.json(work, false, out)).ok()?))
        };
        let reached = history.reached().min(last);
        check(reached, GRACE).or_else(|| {
            // The cost rises steeply with the heap, so going up from the smallest wastes little.
            let end = Instant::now() + GRACE;
            let heaps = std::iter::successors(Some(0), |heap| Some(heap + 1 + heap / 16));
            let heaps = heaps.take_while(|&heap| heap < reached);
            heaps.map_while(|heap| check(heap, end.checked_duration_since(Instant::now())?)).last()
        })
    }

    pub(super) fn names(&self) -> Vec<String> {
        (0..self.quotient.monoid().order() as u32)
            .map(|element| name(&self.quotient, element))
            .collect()
    }

    fn relations(&self, work: &Work, names: &[String]) -> Result<Vec<[String; 2]>> {
        let (relations, mut charge) = self.quotient.words.relations(work.algebra.budget())?;
        charge.grow(256 * relations.len())?;
        Ok(relations
            .iter()
            .map(|(word, equal)| [spelled(word), names[*equal as usize].clone()])
            .collect())
    }

    fn p_portion<'n>(&self, names: &'n [String]) -> Vec<&'n String> {
        names
            .iter()
            .zip(&self.quotient.claim.is_p)
            .filter(|pair| *pair.1)
            .map(|pair| pair.0)
            .collect()
    }

    /// The name of the state that `heap` stands for, if it stands for one.
    fn state(&self, heap: usize) -> Option<String> {
        self.game.states.as_ref()?.get(heap.checked_sub(1)?).cloned()
    }

    /// How many heaps it takes to list the pretending function, to the end of its first period if it has one.
    fn listed(&self) -> usize {
        let claim = &self.quotient.claim;
        claim.period.map_or(claim.pretending.len(), |[preperiod, period]| preperiod + period)
    }

    pub(super) fn report(&self, work: &mut Work, all: bool, out: &mut Text) -> Result<()> {
        let (claim, monoid, names) = (&self.quotient.claim, self.quotient.monoid(), self.names());
        let play = if claim.misere { "Misère" } else { "Normal-play" };
        let scope = match (&self.game.states, self.max_heap) {
            (Some(_), Some(count)) => {
                format!("any sum of the {} below", counted(count as u64, "state"))
            }
            (_, Some(heap)) => format!("any number of heaps of at most {heap}"),
            (_, None) => "any number of heaps of every size".into(),
        };
        out.push(&format!("{play} quotient of {}, for {scope} (checked)\n", self.game.name))?;
        out.push(&row("order", [names.len().to_string()], ""))?;
        let or_none =
            |items: Vec<String>| if items.is_empty() { vec!["none".into()] } else { items };
        let generators = claim.generators.iter().enumerate().map(|(index, &heap)| {
            format!(
                "{} = {}",
                letter(index),
                self.state(heap).unwrap_or_else(|| format!("heap {heap}"))
            )
        });
        out.push(&row("generators", or_none(generators.collect()), ", "))?;
        let relations = self.relations(work, &names)?.into_iter().map(|sides| sides.join("="));
        out.push(&row("relations", or_none(relations.collect()), ", "))?;
        out.push(&row(
            "P-portion",
            or_none(self.p_portion(&names).into_iter().cloned().collect()),
            ", ",
        ))?;
        if let Some([preperiod, period]) = claim.period {
            out.push(&row("period", [format!("{period}, from heap {preperiod} (proved)")], ""))?;
        }
        out.push("\n\nPretending function")?;
        let cell = |heap: usize| names[claim.pretending[heap] as usize].clone();
        if self.game.states.is_some() {
            let width = (1..self.listed()).map(|heap| cell(heap).len()).max().unwrap_or(0);
            for heap in 1..self.listed() {
                out.push(&format!(
                    "\n  {:width$}  {}",
                    cell(heap),
                    self.state(heap).unwrap_or_default()
                ))?;
            }
        } else {
            by_heap(self.listed(), claim.period.map(|both| both[1]), cell, |line| {
                Ok(out.push(line)?)
            })?;
        }
        if names.len() > SMALL && !all {
            return Ok(());
        }
        out.push("\n\nMultiplication table")?;
        let width = names.iter().map(String::len).max().unwrap_or(0);
        for x in 0..names.len() as u32 {
            work.algebra.budget().poll()?;
            let cells = (0..names.len() as u32)
                .map(|y| format!("  {:width$}", names[monoid.times(x, y) as usize]));
            out.push(format!("\n{}", String::from_iter(cells)).trim_end())?;
        }
        Ok(())
    }

    pub(super) fn json(&self, work: &mut Work, with_table: bool, out: &mut Text) -> Result<()> {
        let (claim, monoid, names) = (&self.quotient.claim, self.quotient.monoid(), self.names());
        let generators = claim.generators.iter().enumerate();
        let generators = generators
            .map(|(index, &heap)| Generator { name: letter(index), heap, state: self.state(heap) })
            .collect();
        let view = View {
            summary: Summary::new(&self.game, claim, self.max_heap),
            presentation: Presentation { generators, relations: self.relations(work, &names)? },
            p_portion: self.p_portion(&names),
            elements: &names,
        };
        let mut object = json::Object::open(out, &view)?;
        let count = self.max_heap.map_or(self.listed(), |heap| heap.saturating_add(1));
        if count > object.room() / 4 {
            return Err(Limit::Output.into());
        }
        object.list("pretending", |list| {
            list.push(&"1")?;
            (1..count).filter_map(|heap| self.quotient.element(&heap.into())).try_for_each(
                |element| {
                    work.algebra.tick()?;
                    list.push(&names[element as usize])
                },
            )
        })?;
        if with_table {
            let elements = 0..names.len() as u32;
            object.list("table", |list| {
                elements.clone().try_for_each(|x| {
                    work.algebra.budget().poll()?;
                    list.push(&Vec::from_iter(elements.clone().map(|y| monoid.times(x, y))))
                })
            })?;
        }
        object.close()
    }
}
