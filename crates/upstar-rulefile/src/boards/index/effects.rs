//! What the moves of a clause can do to the counts of the symbols, as far as its text shows.

use upstar_rules::bits::Bits;

use super::super::alphabet::{Alphabet, OPEN};
use super::super::pattern::Cell;
use super::super::{Clause, Step};
use crate::datum::Datum;
use crate::expr::{Binder, Expr, Op, Question, Target};
use crate::syntax::Operator;

/// How many cells hold each code.
pub(super) type Counts = [u8; 16];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Amount {
    One,
    AtMostOne,
    Any,
}

/// Some cells, each with one of the codes in the set `from`, get the code `to`.
#[derive(Clone, Copy)]
pub(super) struct Write {
    pub(super) from: u16,
    pub(super) to: u8,
    pub(super) amount: Amount,
}

/// One step of a move. It finds the codes that it `needs`, and leaves others; then come its `writes`.
#[derive(Clone, Default)]
struct Change {
    needs: Counts,
    leaves: Counts,
    writes: Vec<Write>,
}

/// For each step of a clause, a change for each number of repeats of its pattern.
pub(super) struct Effect(Vec<Vec<Change>>);

/// What is known of a value that is a set of cells: the codes that they may hold, and whether it is one cell.
type Known = Option<(u16, bool)>;

struct Reader<'r> {
    alphabet: &'r Alphabet,
    /// The variables that have been bound. The latest binding of each counts.
    bound: Vec<(usize, Known)>,
}

impl Reader<'_> {
    fn cells(&mut self, expr: &Expr) -> Known {
        let mut codes = |operand: usize| self.cells(&expr.operands[operand]).map(|it| it.0);
        let codes = match &expr.op {
            Op::Operator(Operator::Subtract) => codes(0)?,
            Op::Operator(Operator::Add) => codes(0)? | codes(1)?,
            Op::Operator(Operator::Intersect) => {
                codes(0).unwrap_or(OPEN) & codes(1).unwrap_or(OPEN)
            }
            Op::Operator(Operator::If) => codes(1)? | codes(2)?,
            Op::Operator(Operator::List) if expr.operands.is_empty() => 0,
            Op::Constant(Datum::List(list)) if list.items.is_empty() => 0,
            Op::Variable(variable) => return self.bound.iter().rfind(|it| it.0 == *variable)?.1,
            Op::Let(variable) => {
                let known = self.cells(&expr.operands[0]);
                self.bound.push((*variable, known));
                let known = self.cells(&expr.operands[1]);
                self.bound.pop();
                return known;
            }
            Op::Query(query) => match query.question {
                Question::Cells
                | Question::Near
                | Question::Slide
                | Question::Side
                | Question::Cell => self.alphabet.codes(query.symbols) & OPEN,
                Question::Group | Question::Between | Question::Beyond => OPEN,
                _ => return None,
            },
            _ => return None,
        };
        Some((codes, false))
    }

    fn step(&mut self, step: &Step, longest: usize) -> Vec<Change> {
        // An earlier step may have changed any cell, or blocked it.
        self.bound.iter_mut().for_each(|it| it.1 = it.1.map(|(_, is_one)| (u16::MAX, is_one)));
        for qualifier in &step.qualifiers {
            let known = self.cells(&qualifier.expr);
            match qualifier.binder {
                Binder::For(Target::One(each)) => {
                    self.bound.push((each, known.map(|it| (it.0, true))))
                }
                Binder::Where(Target::One(name)) => self.bound.push((name, known)),
                Binder::For(target) | Binder::Where(target) => {
                    self.bound.extend(target.variables().map(|variable| (variable, None)));
                }
                Binder::If => {}
            }
        }
        let puts = Vec::from_iter(step.puts.iter().map(|(cells, symbol)| {
            let (from, is_one) = self.cells(cells).unwrap_or((OPEN, false));
            let amount = match is_one {
                true if from & 1 == 0 => Amount::One,
                true => Amount::AtMostOne,
                false => Amount::Any,
            };
            Write { from: from & OPEN, to: self.alphabet.code(*symbol), amount }
        }));
        let repeats = step.pattern.as_ref().map_or(0, |it| if it.repeats() { longest } else { 0 });
        let cells = |repeats| step.pattern.as_ref().map_or_else(Vec::new, |it| it.cells(repeats));
        (0..=repeats).map(|repeats| self.change(&cells(repeats), &puts)).collect()
    }

    fn change(&self, pattern: &[Cell], puts: &[Write]) -> Change {
        let (mut change, mut earlier) = (Change::default(), Vec::new());
        for cell in pattern.iter().filter(|cell| cell.from != b'#') {
            let [from, to] = [cell.from, cell.to].map(|symbol| self.alphabet.code(symbol));
            if cell.is_open() {
                let (needs, leaves) =
                    (&mut change.needs[usize::from(from)], &mut change.leaves[usize::from(to)]);
                (*needs, *leaves) = (needs.saturating_add(1), leaves.saturating_add(1));
                earlier.push(Write { from: 1 << from, to, amount: Amount::One });
            } else {
                change.writes.push(Write { from: OPEN, to, amount: Amount::AtMostOne });
            }
        }
        earlier.extend(&change.writes);
        for put in puts {
            // The cells are chosen on the board as it was, and this step may have written on them since.
            let overlapping = earlier.iter().filter(|it| it.from & put.from != 0);
            let from = overlapping.fold(put.from, |from, it| from | 1 << it.to);
            change.writes.push(Write { from, ..*put });
            earlier.push(*put);
        }
        change
    }
}

impl Effect {
    /// A pattern is repeated at most `longest` times.
    pub(super) fn of(clause: &Clause, alphabet: &Alphabet, longest: usize) -> Effect {
        let mut reader = Reader { alphabet, bound: Vec::new() };
        Effect(clause.steps.iter().map(|step| reader.step(step, longest)).collect())
    }

    /// If all that it does is write on a few single cells that cannot be the same: those writes.
    pub(super) fn single_writes(&self) -> Option<&[Write]> {
        let [changes] = &self.0[..] else { return None };
        let [Change { needs, writes, .. }] = &changes[..] else { return None };
        let is_apart = |(at, write): (usize, &Write)| {
            write.amount == Amount::One && writes[..at].iter().all(|it| it.from & write.from == 0)
        };
        let fits = *needs == Counts::default() && writes.len() <= 3;
        (fits && writes.iter().enumerate().all(is_apart)).then_some(writes)
    }

    /// All the counts that it may leave, and perhaps others. It gives up once it has spent all its `effort`.
    pub(super) fn after(&self, counts: Counts, effort: &mut usize) -> Option<Vec<Counts>> {
        let mut all = vec![counts];
        for changes in &self.0 {
            let mut next = Vec::new();
            for change in changes {
                let matched = |counts: &Counts| {
                    let fits = counts.iter().zip(&change.needs).all(|(has, needs)| has >= needs);
                    let left =
                        |code: usize| counts[code] - change.needs[code] + change.leaves[code];
                    fits.then(|| std::array::from_fn(left))
                };
                let mut written = Vec::from_iter(all.iter().filter_map(matched));
                for write in &change.writes {
                    written = write.after(written, effort)?;
                }
                *effort = effort.checked_sub(1 + written.len())?;
                next.extend(written);
            }
            all = distinct(next);
        }
        Some(all)
    }
}

fn distinct(mut all: Vec<Counts>) -> Vec<Counts> {
    all.sort_unstable();
    all.dedup();
    all
}

impl Write {
    fn after(self, mut all: Vec<Counts>, effort: &mut usize) -> Option<Vec<Counts>> {
        let before = all.len();
        for from in u64::from(self.from).members() {
            // Any number of cells may come from each code, but a single cell from only one.
            let sources = if self.amount == Amount::Any { all.len() } else { before };
            for at in 0..sources {
                let most = if self.amount == Amount::Any { u8::MAX } else { 1 };
                for taken in 1..=all[at][from].min(most) {
                    let mut counts = all[at];
                    counts[from] -= taken;
                    counts[usize::from(self.to)] += taken;
                    all.push(counts);
                    *effort = effort.checked_sub(1)?;
                }
            }
        }
        all.drain(..if self.amount == Amount::One { before } else { 0 });
        Some(distinct(all))
    }
}
