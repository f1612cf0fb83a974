//! Makes the moves of compiled clauses.

use smallvec::SmallVec;
use upstar_rules::bits::Bits;
use upstar_values::{Budget, Result};

use super::alphabet::{Alphabet, PLANES, open, put, select};
use super::layout::{Layout, Shift};
use super::pattern::Cell;
use super::program::{MOST_COUNTERS, counter};
use super::{Pattern, Step};
use crate::eval::Evaluator;

/// A pattern as shifts and masks. It is placed by its first cell that is neither `#` nor `?`.
pub(super) struct Replacement<B> {
    /// The bit of the first cell's code, and those of the other cells with their places.
    first: u16,
    others: Vec<(Shift<B>, u16)>,
    blocked: Vec<Shift<B>>,
    /// The bits that change in each plane, when the first cell is cell 0.
    changes: [B; PLANES],
    /// The cells that get a code whatever they hold, unless they are blocked.
    overwritten: Vec<(Shift<B>, u8)>,
}

impl<B: Bits> Replacement<B> {
    /// One for each number of repeats that fits on the grid.
    pub(super) fn all(
        pattern: &Pattern,
        alphabet: &Alphabet,
        layout: &mut Layout<B>,
        budget: &Budget,
    ) -> Result<Vec<Self>> {
        let longest =
            layout.grid().map_or(0, |grid| grid.stride().max(grid.all().end() / grid.stride()));
        let mut all = Vec::new();
        for repeats in 0..=if pattern.repeats() { longest } else { 0 } {
            let cells = pattern.cells(repeats);
            layout.pay(cells.len() + PLANES, budget)?;
            let Some(replacement) = Self::new(&cells, alphabet, layout) else { break };
            all.push(replacement);
        }
        Ok(all)
    }

    pub(super) fn new(cells: &[Cell], alphabet: &Alphabet, layout: &Layout<B>) -> Option<Self> {
        let first = cells.iter().find(|cell| cell.is_open())?;
        let mut replacement = Replacement {
            first: 1 << alphabet.code(first.from),
            others: Vec::new(),
            blocked: Vec::new(),
            changes: <[B; PLANES]>::default(),
            overwritten: Vec::new(),
        };
        let mut places = layout.grid().map_or(&layout.frame, |grid| grid.all()).clone();
        for cell in cells {
            let [from, to] = [cell.from, cell.to].map(|symbol| alphabet.code(symbol));
            let mut index = 0;
            if cell != first {
                let shift = Shift::new(
                    layout.grid()?,
                    (cell.offset.0 - first.offset.0, cell.offset.1 - first.offset.1),
                );
                match cell.from {
                    b'#' => replacement.blocked.push(shift),
                    b'?' => replacement.overwritten.push((shift, to)),
                    _ => {
                        (places, index) = (places.and(&shift.domain), shift.rise());
                        replacement.others.push((shift, 1 << from));
                    }
                }
            }
            for bit in (0..PLANES).filter(|bit| cell.is_open() && (from ^ to) >> bit & 1 == 1) {
                replacement.changes[bit].insert(index);
            }
        }
        (!places.is_empty()).then_some(replacement)
    }

    /// The places at which it matches.
    #[inline]
    pub(super) fn matches<const N: usize>(&self, key: &[B; N]) -> B {
        let mut places = select(key, self.first);
        for (shift, code) in &self.others {
            places = places.and(&shift.undo(&select(key, *code)));
            if places.is_empty() {
                break;
            }
        }
        self.blocked.iter().fold(places, |places, shift| places.minus(&shift.undo(&open(key))))
    }

    /// The board that it leaves, when it matches at `place`.
    #[inline]
    pub(super) fn apply<const N: usize>(&self, key: &[B; N], place: usize) -> [B; N] {
        let mut after = std::array::from_fn(|plane| match self.changes.get(plane) {
            Some(changes) => key[plane].xor(&changes.raised(place)),
            None => key[plane].clone(),
        });
        for (shift, code) in &self.overwritten {
            put(&mut after, &shift.apply(&B::single(place)).and(&open(key)), *code);
        }
        after
    }
}

/// Is run with the board and the counters that a move leaves.
pub(super) type Finish<'f, 'e, B> = &'f mut dyn FnMut(&mut Evaluator<'e, B>) -> Result<()>;

/// Runs `finish` after each way of taking `steps`. The evaluator is left as it was.
pub(super) fn take_steps<'e, B: Bits>(
    steps: &[Step<Vec<Replacement<B>>>],
    evaluator: &mut Evaluator<'e, B>,
    finish: Finish<'_, 'e, B>,
) -> Result<()> {
    let Some((step, rest)) = steps.split_first() else { return finish(evaluator) };
    let before = evaluator.planes.clone();
    let unblocked = open(&before);
    let mut go_on = |evaluator: &mut Evaluator<'e, B>, mut after: [B; PLANES]| {
        for (cells, code) in &step.puts {
            put(&mut after, &evaluator.cells(cells)?.and(&unblocked), *code);
        }
        let mut counts = SmallVec::<[_; MOST_COUNTERS]>::new();
        for (parameter, expr) in &step.assignments {
            let count = evaluator.integer(expr)?;
            counts.push((*parameter, counter(evaluator, count, expr.at)?));
        }
        let mut exchange = |evaluator: &mut Evaluator<B>| {
            counts
                .iter_mut()
                .for_each(|it| std::mem::swap(&mut evaluator.variables[it.0], &mut it.1));
        };
        exchange(evaluator);
        evaluator.planes = after;
        if rest.is_empty() {
            finish(evaluator)?
        } else {
            take_steps(rest, evaluator, finish)?
        }
        evaluator.planes = before.clone();
        exchange(evaluator);
        before[0].pace(evaluator.budget)
    };
    let mut each = |evaluator: &mut Evaluator<'e, B>| {
        let Some(replacements) = &step.pattern else {
            return go_on(evaluator, before.clone()).map(|()| true);
        };
        for replacement in replacements {
            for place in replacement.matches(&before).members() {
                evaluator.tick(1)?;
                go_on(evaluator, replacement.apply(&before, place))?;
            }
        }
        Ok(true)
    };
    evaluator.each(&step.qualifiers, &mut each).map(drop)
}
