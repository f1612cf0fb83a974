//! Grundy values in an array, for an impartial game that calls only itself and changes only integers.
//!
//! The array is indexed by the parameters, and filled only where play reaches. When the arguments
//! of an option are linear in the variable of its last loop, the options lie at equal steps in
//! the array, and are read without evaluating anything.

use foldhash::HashMap;
use smallvec::SmallVec;
use upstar_base::budget::Charge;
use upstar_rules::{NimberTable, Partizan};
use upstar_values::{Budget, Limit, Player, Result};

use super::words::{self, Words};
use super::{CallMove, Callee, Calls, Summand};
use crate::datum::Datum;
use crate::eval::Evaluator;
use crate::expr::{Binder, Expr, Op, Qualifier, Target};
use crate::game::{Body, File};
use crate::syntax::Operator;

/// The most entries in an array. A game that needs more may well reach few of them.
const MOST: usize = 1 << 26;

/// An entry is one of these, or else its nimber plus [`KNOWN`].
const UNKNOWN: u32 = 0;
/// Its options are being solved.
const OPEN: u32 = 1;
const KNOWN: u32 = 2;

/// For each parameter of a game, whether every call of the game by itself passes it on unchanged.
pub(super) fn fixed_parameters(file: &File, game: usize) -> Option<Vec<bool>> {
    let declared = file.games.get(game)?;
    let Body::Calls(calls) = &declared.body else { return None };
    let own =
        || calls.all_moves().flat_map(|it| &it.terms).filter(|it| it.callee == Callee::Own(game));
    let is_fixed = |place: usize| {
        own().next().is_some() && own().all(|it| it.arguments[place].op == Op::Variable(place))
    };
    Some((0..declared.parameters.len()).map(is_fixed).collect())
}

fn is_linear(expr: &Expr, variable: usize) -> bool {
    match (&expr.op, &expr.operands[..]) {
        (Op::Operator(Operator::Add | Operator::Subtract | Operator::Negate), operands) => {
            operands.iter().all(|it| is_linear(it, variable))
        }
        (Op::Operator(Operator::Multiply), [a, b]) if a.reads(variable) != b.reads(variable) => {
            is_linear(a, variable) && is_linear(b, variable)
        }
        (Op::Variable(_), _) => true,
        _ => !expr.reads(variable),
    }
}

/// The variable of a clause's last loop, if that is over a range and its option is linear in it.
fn linear_loop(clause: &CallMove) -> Option<usize> {
    let Qualifier { binder: Binder::For(Target::One(variable)), expr } =
        clause.qualifiers.last()?
    else {
        return None;
    };
    let is_linear = |term: &Summand| {
        term.qualifiers.is_empty() && term.arguments.iter().all(|it| is_linear(it, *variable))
    };
    (expr.is(Operator::Range) && !clause.terms.is_empty() && clause.terms.iter().all(is_linear))
        .then_some(*variable)
}

/// A parameter that changes.
#[derive(Clone, Copy)]
struct Axis {
    parameter: usize,
    /// Its values are below this.
    size: usize,
    stride: usize,
}

/// Why the filling of an array stopped.
enum Halt {
    /// An axis must reach this value.
    Outgrown(usize, usize),
    /// An argument is negative, or a range is long. The search takes over.
    Unsuited,
    Cycle,
}

/// The array for one game and one value of each fixed parameter.
struct Table {
    axes: Vec<Axis>,
    entries: Vec<u32>,
    /// For each nimber, the last visit in which an option had it. Its length is a power of two above them all.
    seen: Vec<u32>,
    visit: u32,
    /// The options of the position in hand that are not known.
    missing: Vec<u32>,
    halt: Option<Halt>,
    charges: [Charge; 2],
}

/// The arrays so far, with none where the method does not suit.
pub(super) struct Tables {
    rules: Calls,
    tables: HashMap<(usize, Vec<Datum>), Option<Table>>,
    met_cycle: bool,
    /// Whether the options of a part outside the arrays are being solved.
    is_outside: bool,
}

impl Tables {
    pub(super) fn new(rules: Calls) -> Tables {
        Tables { rules, tables: HashMap::default(), met_cycle: false, is_outside: false }
    }
}

impl NimberTable<Words> for Tables {
    fn nimber(&mut self, part: &Words, budget: &Budget) -> Result<Option<u32>> {
        self.met_cycle = false;
        self.entry(part, None, budget)
    }

    fn met_cycle(&self) -> bool {
        self.met_cycle
    }
}

impl Tables {
    /// The Grundy value of a part that is outside the arrays, if its options are in them. That is so where a
    /// negative number stands for a first move that has its own rule.
    fn by_options(&mut self, part: &Words, budget: &Budget) -> Result<Option<u32>> {
        if std::mem::replace(&mut self.is_outside, true) {
            return Ok(None);
        }
        let (rules, mut nimbers, mut charge) =
            (self.rules.clone(), Vec::new(), budget.memory().open());
        let mut is_known = true;
        let listed = rules.moves(part, Player::Left, budget, |option: Words| {
            let mut sum = 0;
            for call in words::calls(&option) {
                let nimber =
                    if is_known { self.entry(&call.words().into(), None, budget)? } else { None };
                is_known &= nimber.is_some();
                sum ^= nimber.unwrap_or(0);
            }
            budget.poll().and_then(|()| {
                if is_known { charge.push(&mut nimbers, sum) } else { Err(Limit::Interrupted) }
            })
        });
        self.is_outside = false;
        nimbers.sort_unstable();
        let mex = nimbers.into_iter().fold(0, |least, nimber| least + u32::from(nimber == least));
        if is_known { listed.map(|()| Some(mex)) } else { Ok(None) }
    }

    /// The Grundy value of `part`, which is taken on trust if it is `known`.
    pub(super) fn entry(
        &mut self,
        part: &Words,
        known: Option<u32>,
        budget: &Budget,
    ) -> Result<Option<u32>> {
        let Some((Callee::Own(game), call)) = words::only_call(part).map(|it| (it.callee(), it))
        else {
            return Ok(None);
        };
        let file = &self.rules.file;
        let Some(fixed) = fixed_parameters(file, game) else { return Ok(None) };
        let arguments = call.arguments(budget).collect::<Result<Vec<_>>>()?;
        if arguments
            .iter()
            .zip(&fixed)
            .any(|(it, is_fixed)| !is_fixed && matches!(it, Datum::Integer(..0)))
        {
            return self.by_options(part, budget);
        }
        let key = arguments.iter().zip(&fixed).filter(|it| *it.1).map(|it| it.0.clone());
        let place = self
            .tables
            .entry((game, key.collect()))
            .or_insert_with(|| Table::new(file, game, &fixed, budget));
        let Some(table) = place else { return Ok(None) };
        let result = self.rules.evaluate((game, call), budget, |calls, evaluator| {
            let clauses = Vec::from_iter(calls.moves[0].iter().map(|it| (it, linear_loop(it))));
            let result = table.nimber(&clauses, known, evaluator);
            // A mistake in the rules is left for the search, which names the position that has it.
            if evaluator.mistake.take().is_some() { Ok(None) } else { result }
        });
        self.met_cycle = matches!(table.halt.take(), Some(Halt::Cycle));
        match result {
            _ if self.met_cycle => table.forget_open(),
            Ok(None) | Err(Limit::Memory) => *place = None,
            Err(_) => table.forget_open(),
            Ok(Some(_)) => {}
        }
        if result == Err(Limit::Memory) { Ok(None) } else { result }
    }
}

impl Table {
    fn new(file: &File, game: usize, fixed: &[bool], budget: &Budget) -> Option<Table> {
        let Body::Calls(calls) = &file.games[game].body else { return None };
        let changing = (0..fixed.len()).filter(|&parameter| !fixed[parameter]);
        let terms = || calls.all_moves().flat_map(|clause| &clause.terms);
        let is_suited = terms().all(|term| term.callee == Callee::Own(game))
            && !file.games[game].facts.moves_again;
        is_suited.then(|| Table {
            axes: changing.map(|parameter| Axis { parameter, size: 1, stride: 1 }).collect(),
            entries: vec![UNKNOWN],
            seen: vec![0; 2],
            visit: 0,
            missing: Vec::new(),
            halt: None,
            charges: [(); 2].map(|()| budget.memory().open()),
        })
    }

    fn forget_open(&mut self) {
        self.entries.iter_mut().filter(|entry| **entry == OPEN).for_each(|entry| *entry = UNKNOWN);
    }

    #[cold]
    fn stop(&mut self, halt: Halt) -> Limit {
        self.halt = Some(halt);
        Limit::Interrupted
    }

    /// The Grundy value of the position that the evaluator's parameters make.
    fn nimber(
        &mut self,
        clauses: &[(&CallMove, Option<usize>)],
        known: Option<u32>,
        evaluator: &mut Evaluator<u64>,
    ) -> Result<Option<u32>> {
        let variable = |axis: &Axis| Expr {
            op: Op::Variable(axis.parameter),
            operands: Vec::new(),
            at: Default::default(),
        };
        let start = self
            .axes
            .iter()
            .map(|axis| evaluator.integer(&variable(axis)))
            .collect::<Result<Vec<_>>>()?;
        loop {
            let root = (0..start.len())
                .try_fold(0, |index, axis| Ok(index + self.offset(axis, start[axis])?));
            let result = root.and_then(|root| match known {
                Some(nimber) => self.store(root, nimber as usize).map(|()| nimber),
                None => self.fill(root, clauses, evaluator),
            });
            match self.halt.take() {
                None => return result.map(Some),
                Some(Halt::Outgrown(axis, value))
                    if self.grow(axis, value, evaluator.budget)? => {}
                halt => {
                    self.halt = halt;
                    return Ok(None);
                }
            }
        }
    }

    /// Lengthens an axis, and gives whether the array may be so large.
    fn grow(&mut self, axis: usize, value: usize, budget: &Budget) -> Result<bool> {
        let mut axes = self.axes.clone();
        axes[axis].size = value.saturating_add(1).max(axes[axis].size * 3 / 2);
        let mut count = 1usize;
        for axis in axes.iter_mut().rev() {
            axis.stride = count;
            count = count.saturating_mul(axis.size);
        }
        if count > MOST.min(budget.memory().limit() / 32) {
            return Ok(false);
        }
        let charge = budget.memory().charge(count * size_of::<u32>())?;
        let mut entries = vec![UNKNOWN; count];
        for (index, &entry) in self.entries.iter().enumerate().filter(|it| *it.1 >= KNOWN) {
            budget.poll_at(index)?;
            let moved = self
                .axes
                .iter()
                .zip(&axes)
                .map(|(old, new)| index / old.stride % old.size * new.stride);
            entries[moved.sum::<usize>()] = entry;
        }
        (self.axes, self.entries, self.charges[0]) = (axes, entries, charge);
        Ok(true)
    }

    #[inline]
    fn offset(&mut self, axis: usize, value: i64) -> Result<usize> {
        let Axis { size, stride, .. } = self.axes[axis];
        match usize::try_from(value) {
            Ok(value) if value < size => Ok(value * stride),
            Ok(value) => Err(self.stop(Halt::Outgrown(axis, value))),
            Err(_) => Err(self.stop(Halt::Unsuited)),
        }
    }

    #[inline]
    fn index(&mut self, term: &Summand, evaluator: &mut Evaluator<u64>) -> Result<usize> {
        let mut index = 0;
        for axis in 0..self.axes.len() {
            let value = evaluator.integer(&term.arguments[self.axes[axis].parameter])?;
            index += self.offset(axis, value)?;
        }
        Ok(index)
    }

    fn coordinates(&self, index: usize) -> impl Iterator<Item = usize> {
        self.axes.iter().map(move |axis| index / axis.stride % axis.size)
    }

    /// Solves `root`. A position with unknown options is visited a second time, after those.
    fn fill(
        &mut self,
        root: usize,
        clauses: &[(&CallMove, Option<usize>)],
        evaluator: &mut Evaluator<u64>,
    ) -> Result<u32> {
        let (mut pending, mut charge) = (vec![root as u32], evaluator.budget.memory().open());
        while let Some(&index) = pending.last() {
            let index = index as usize;
            if self.entries[index] >= KNOWN {
                pending.pop();
                continue;
            }
            for (axis, value) in self.axes.iter().zip(self.coordinates(index)) {
                evaluator.variables[axis.parameter] = (value as i64).into();
            }
            self.entries[index] = OPEN;
            self.missing.clear();
            self.visit = self.visit.checked_add(1).ok_or(Limit::Capacity)?;
            evaluator.tick(4)?;
            clauses.iter().try_for_each(|&(clause, variable)| {
                self.mark_options(clause, variable, evaluator)
            })?;
            if self.missing.is_empty() {
                self.settle(index, evaluator.budget)?;
                continue;
            }
            // In most games the numbers fall, so the smallest position has all its options known.
            let mut missing = std::mem::take(&mut self.missing);
            missing.sort_unstable();
            missing.dedup();
            missing.sort_by_cached_key(|&index| {
                std::cmp::Reverse(self.coordinates(index as usize).sum::<usize>())
            });
            missing.iter().try_for_each(|&index| charge.push(&mut pending, index))?;
            self.missing = missing;
        }
        Ok(self.entries[root] - KNOWN)
    }

    /// Stores the least nimber that no option has.
    fn settle(&mut self, index: usize, budget: &Budget) -> Result<()> {
        let nimber = self.seen.iter().take_while(|&&visit| visit == self.visit).count();
        budget.advance(1);
        self.store(index, nimber)
    }

    fn store(&mut self, index: usize, nimber: usize) -> Result<()> {
        while nimber >= self.seen.len() {
            self.charges[1].grow(self.seen.len() * size_of::<u32>())?;
            self.seen.resize(2 * self.seen.len(), 0);
        }
        self.entries[index] = nimber as u32 + KNOWN;
        Ok(())
    }

    /// The nimber at `index`, unless it is unknown; it is then listed as missing.
    #[inline]
    fn read(&mut self, index: usize) -> Result<Option<u32>> {
        match self.entries[index] {
            UNKNOWN => self.charges[1].push(&mut self.missing, index as u32).map(|()| None),
            OPEN => Err(self.stop(Halt::Cycle)),
            entry => Ok(Some(entry - KNOWN)),
        }
    }

    #[inline]
    fn mark(&mut self, nimber: Option<u32>) {
        if let Some(nimber) = nimber {
            self.seen[nimber as usize] = self.visit;
        }
    }

    fn mark_options(
        &mut self,
        clause: &CallMove,
        variable: Option<usize>,
        evaluator: &mut Evaluator<u64>,
    ) -> Result<()> {
        if let (Some(variable), Some((last, outer))) = (variable, clause.qualifiers.split_last()) {
            let mut run = |evaluator: &mut Evaluator<u64>| {
                self.mark_run(clause, (variable, &last.expr), evaluator).map(|()| true)
            };
            return evaluator.each(outer, &mut run).map(drop);
        }
        let mut option = |evaluator: &mut Evaluator<u64>| {
            let mut sum = Some(0);
            for term in &clause.terms {
                evaluator.each(&term.qualifiers, &mut |evaluator| {
                    let index = self.index(term, evaluator)?;
                    sum = self.read(index)?.zip(sum).map(|(a, b)| a ^ b);
                    Ok(true)
                })?;
            }
            self.mark(sum);
            Ok(true)
        };
        evaluator.each(&clause.qualifiers, &mut option).map(drop)
    }

    /// Marks the options that `variable` gives as it runs over `range`. What holds at both
    /// ends of the range, that nothing overflows or leaves the array, holds between them.
    fn mark_run(
        &mut self,
        clause: &CallMove,
        (variable, range): (usize, &Expr),
        evaluator: &mut Evaluator<u64>,
    ) -> Result<()> {
        let (first, last) =
            (evaluator.integer(&range.operands[0])?, evaluator.integer(&range.operands[1])?);
        if first > last {
            return Ok(());
        }
        let steps = last
            .checked_sub(first)
            .filter(|&it| it < MOST as i64)
            .ok_or_else(|| self.stop(Halt::Unsuited))?;
        evaluator.tick(steps as usize / 16)?;
        // Each term's index, and what is added to that at each step, modulo the size of a word.
        let mut runs = SmallVec::<[(usize, usize); 4]>::new();
        for term in &clause.terms {
            evaluator.variables[variable] = first.into();
            let start = self.index(term, evaluator)?;
            evaluator.variables[variable] = last.into();
            let span = self.index(term, evaluator)? as i32 - start as i32;
            runs.push((start, (span / steps.max(1) as i32) as usize));
        }
        let (entries, seen, visit) = (&self.entries[..], &mut self.seen[..], self.visit);
        let nimber = |(start, step): (usize, usize), count: usize| {
            entries[start.wrapping_add(step.wrapping_mul(count))].checked_sub(KNOWN)
        };
        let mut mark = |sum: Option<u32>| sum.map(|sum| seen[sum as usize] = visit).is_none();
        let mut counts = 0..steps as usize + 1;
        let unknown = match runs[..] {
            // An entry that is not known gives no place in `seen`, so one test does for both.
            [(start, step)] => counts.find(|&count| {
                let nimber =
                    entries[start.wrapping_add(step.wrapping_mul(count))].wrapping_sub(KNOWN);
                seen.get_mut(nimber as usize).map(|place| *place = visit).is_none()
            }),
            [a, b] => counts
                .find(|&count| mark(nimber(a, count).zip(nimber(b, count)).map(|(a, b)| a ^ b))),
            _ => counts.find(|&count| {
                mark(runs.iter().try_fold(0, |sum, &run| Some(sum ^ nimber(run, count)?)))
            }),
        };
        for count in unknown.into_iter().chain(counts) {
            for &(start, step) in &runs {
                self.read(start.wrapping_add(step.wrapping_mul(count)))?;
            }
        }
        Ok(())
    }
}
