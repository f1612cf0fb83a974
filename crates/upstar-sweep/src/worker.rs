//! One thread of a sweep. All of them share one solver, which is emptied whenever it fills.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use dashu_ratio::RBig;
use foldhash::{HashMap, HashSet};
use parking_lot::{Mutex, RwLock};
use upstar_analysis::error::failed;
use upstar_analysis::{Error, Monitor, Result, Solver, Work};
use upstar_base::budget::Memo;
use upstar_base::clock::Instant;
use upstar_calculator::question::{Measured, Question};
use upstar_formats::{Inputs, quoted};
use upstar_solve::Position;
use upstar_values::{Game, Limit};

use crate::Job;
use crate::boards::{self, Boards, Cursor};
use crate::family::{Family, Kind, Line, Members, Reading};
use crate::graphs;
use crate::part::merge_inputs;
use crate::rows::Row;
use crate::tally::{EXAMPLES, Tally};

/// A piece that takes longer than this, or makes more rows, is handed back unfinished.
const PATIENCE: Duration = Duration::from_millis(200);
const ROW_BYTES: usize = 1 << 20;

/// A long sweep may have a remark on every line, so only the first few are kept.
pub(crate) const NOTES: usize = 10;

pub(crate) fn changed(name: &str) -> Error {
    Error::input(format!("{} changed during the sweep", quoted(name)))
}

/// Some members by number, and in a stream their lines.
pub(crate) struct Piece {
    pub(crate) range: Range<u64>,
    pub(crate) lines: Vec<Line>,
}

impl Piece {
    pub(crate) fn split_off(&mut self, at: u64) -> Option<Piece> {
        (at < self.range.end).then(|| {
            let lines =
                self.lines.split_off(self.lines.len().min((at - self.range.start) as usize));
            Piece { range: at..std::mem::replace(&mut self.range.end, at), lines }
        })
    }
}

/// The results for the start of a piece.
#[derive(Default)]
pub(crate) struct Done {
    pub(crate) range: Range<u64>,
    pub(crate) digest: u32,
    pub(crate) tally: Tally,
    pub(crate) rows: Vec<u8>,
    /// The measures that have a row, if only the first member with each gets one.
    witnessed: HashSet<String>,
    /// In a local search: the measure of each member that has one.
    pub(crate) measures: Vec<(u64, RBig)>,
    /// The files that these members loaded.
    pub(crate) inputs: Inputs,
    pub(crate) notes: Vec<String>,
    pub(crate) elapsed: Duration,
    pub(crate) rest: Option<Piece>,
    /// Why the sweep cannot go past the end of `range`.
    pub(crate) failure: Option<Error>,
}

impl Done {
    pub(crate) fn bytes(&self) -> usize {
        self.tally.bytes() + self.rows.capacity()
    }

    fn add_row(&mut self, job: &Job, measure: Option<&str>, row: impl FnOnce() -> Row) {
        let is_new = |measure: &str| {
            !self.witnessed.contains(measure) && self.witnessed.insert(measure.into())
        };
        let is_kept = if job.has_witnesses() { measure.is_none_or(is_new) } else { job.keeps_rows };
        if is_kept {
            row().append(&mut self.rows);
        }
    }

    fn take_in(&mut self, loaded: &Inputs, notes: Vec<String>) -> Result<()> {
        for note in notes {
            if self.notes.len() < NOTES && !self.notes.contains(&note) {
                self.notes.push(note);
            }
        }
        merge_inputs(&mut self.inputs, loaded).map_or(Ok(()), |name| Err(changed(&name)))
    }
}

pub(crate) struct SharedSolver {
    /// With how often it has been emptied.
    solver: RwLock<(Solver, u64)>,
    empty: Box<dyn Fn() -> Solver + Sync>,
    monitor: Monitor,
    /// The time for boards in bulk. It is short, since a board's value may be far harder than its measure.
    trial: Duration,
}

/// Stops the threads when it is dropped.
pub(crate) struct CancelOnDrop(Monitor);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl SharedSolver {
    pub(crate) fn new(like: &Solver, memory: usize, timeout: Duration) -> SharedSolver {
        let (monitor, threads) = (Monitor::new(), like.engine().threads());
        let like = like.with_monitor(&monitor);
        let empty = Box::new(move || like.for_many_callers(memory, threads).with_timeout(timeout));
        SharedSolver {
            solver: RwLock::new((empty(), 0)),
            empty,
            monitor,
            trial: (timeout / 8).min(5 * PATIENCE),
        }
    }

    pub(crate) fn cancel_on_drop(&self) -> CancelOnDrop {
        CancelOnDrop(self.monitor.clone())
    }

    /// Runs `call` with the others. It is out of memory only if it also is alone on an empty solver.
    fn run<T>(
        &self,
        loaded: &Arc<Mutex<Inputs>>,
        mut call: impl FnMut(&mut Work) -> Result<T>,
    ) -> Result<T> {
        let is_full = |result: &Result<T>| {
            result
                .as_ref()
                .is_err_and(|it| matches!(it.limit(), Some(Limit::Memory | Limit::Capacity)))
        };
        let mut attempt = || {
            let (solver, age) = &*self.solver.read();
            (solver.recording(loaded).run(&mut call), *age)
        };
        let (mut result, age) = attempt();
        if is_full(&result) && age != self.solver.read().1 {
            result = attempt().0;
        }
        if is_full(&result) {
            let mut solver = self.solver.write();
            *solver = ((self.empty)(), solver.1 + 1);
            result = solver.0.recording(loaded).run(&mut call);
            if is_full(&result) {
                solver.0 = (self.empty)();
            }
        }
        result
    }
}

/// The answer for each value that this thread has met, when the question asks about nothing else.
struct Answers {
    age: u64,
    by_value: Memo<Game, Option<u32>>,
    by_text: Memo<String, u32>,
    list: Vec<Measured>,
}

pub(crate) struct Worker<'w> {
    shared: &'w SharedSolver,
    members: &'w Members<'w>,
    question: &'w Question<'w>,
    job: &'w Job,
    cursor: Cursor,
    recent: graphs::Recent,
    answers: Option<Answers>,
    /// The files that the present member has loaded.
    loaded: Arc<Mutex<Inputs>>,
}

impl<'w> Worker<'w> {
    pub(crate) fn new(
        shared: &'w SharedSolver,
        members: &'w Members,
        question: &'w Question,
        job: &'w Job,
    ) -> Self {
        Worker {
            shared,
            members,
            question,
            job,
            recent: None,
            cursor: Cursor::default(),
            answers: None,
            loaded: Arc::default(),
        }
    }

    pub(crate) fn run(&mut self, mut piece: Piece) -> Done {
        let (began, Range { start, end }) = (Instant::now(), piece.range.clone());
        let mut done = Done { range: start..start, ..Done::default() };
        while done.range.is_empty() || (began.elapsed() < PATIENCE && done.rows.len() < ROW_BYTES) {
            if let Kind::Boards(boards) = &self.members.kind
                && self.in_bulk(boards, end, began, &mut done)
            {
                break;
            }
            done.range.end = self.members.next_own(done.range.end, end);
            if done.range.end == end {
                break;
            }
            let line = piece.lines.get((done.range.end - start) as usize);
            done.failure = self.one(done.range.end, line, &mut done).err();
            if done.failure.is_some() {
                break;
            }
            done.range.end += 1;
            if self.job.stops_at_first && done.tally.measured > 0 {
                break;
            }
        }
        done.rest = piece.split_off(done.range.end).filter(|_| done.failure.is_none());
        (done.digest, done.elapsed) =
            (piece.lines.last().map_or(0, |line| line.digest), began.elapsed());
        done
    }

    /// Measures one member by itself.
    fn one(&mut self, index: u64, line: Option<&Line>, done: &mut Done) -> Result<()> {
        let placed = |error: Error| match self.members.family.file().zip(line) {
            Some((path, line)) => {
                error.within(&format!("{}:{}", upstar_formats::display(path), line.number))
            }
            None => error,
        };
        let text = line.map_or("", |line| &line.text);

        let graph = |game| graphs::Member::read(game, text, self.members.family.has_marks());
        let (position, count) = match &self.members.kind {
            Kind::Boards(boards) => match boards.visit(index, &mut self.cursor) {
                0 => return Ok(()),
                count => (boards.call(&self.cursor.cells), count),
            },
            &Kind::Octal(digits) => (Members::code(digits, index), 1),
            Kind::Stream(Reading::Graphs(game)) => (graph(game).map_err(placed)?.call(), 1),
            Kind::Stream(Reading::Boards(game)) => (boards::call(game, text), 1),
            Kind::Stream(Reading::Expressions) => (text.into(), 1),
        };
        let position = position.as_str();
        let mut notes = Vec::new();
        let found = self.shared.run(&self.loaded, |work| {
            let if_legal = |board: Result<Position>| match board {
                Err(error) if error.limit().is_none() => Ok(None),
                board => board.map(Some),
            };
            let mut of_board = |work: &mut Work, board: Option<Position>| {
                board.map(|board| self.question.of_position(work, board, &mut notes)).transpose()
            };
            let found = match &self.members.kind {
                Kind::Boards(boards) => {
                    let board = if_legal(boards.position(work, &self.cursor.cells))?;
                    of_board(work, board)?
                }
                Kind::Stream(Reading::Boards(game)) => {
                    let board = if_legal(boards::set_up(work, game, text.into()))?;
                    of_board(work, board)?
                }
                Kind::Stream(Reading::Graphs(game)) => {
                    let board = graph(game)?.position(work, &mut self.recent)?;
                    of_board(work, board)?
                }
                Kind::Octal(_) => Some(self.question.of_text(work, position, &mut notes)?),
                Kind::Stream(Reading::Expressions) => {
                    Some(self.question.of_line(work, text, &mut notes)?)
                }
            };
            let found =
                found.transpose().map_err(|it| it.within(&format!("for {}", quoted(position))))?;
            // On its way to a file, a row is copied several times.
            let length = found.iter().flatten().map(|found| found.text.len()).sum::<usize>();
            drop(work.algebra.memory().charge(length.saturating_mul(8))?);
            Ok(found)
        });
        // A member that stops the sweep is done again, so its files may be mended.
        let loaded = std::mem::take(&mut *self.loaded.lock());
        if found
            .as_ref()
            .err()
            .is_none_or(|it| it.limit().is_some_and(|it| it != Limit::Interrupted))
        {
            done.take_in(&loaded, notes)?;
        }
        let mut result = None;
        match found {
            Ok(None) => {
                done.tally.illegal += count;
                return Ok(());
            }
            Ok(Some(None)) => {}
            Ok(Some(Some(found))) => {
                done.tally.add(&found, count, || [(index, format!("{position:.1000}"))].into());
                if matches!(self.members.family, Family::Climb { .. }) {
                    let refusal = || {
                        Error::input(format!(
                            "a local search needs a measure that is a number, and that of {} is {}",
                            quoted(position),
                            quoted(&found.text)
                        ))
                    };
                    done.measures.push((index, found.number.clone().ok_or_else(refusal)?));
                }
                result = Some(Ok(found.text));
            }
            Err(error) => {
                let limit = error
                    .limit()
                    .filter(|&limit| limit != Limit::Interrupted)
                    .ok_or_else(|| placed(error))?;
                done.tally.give_up(index, count, position, limit.name());
                result = Some(Err(limit.name().into()));
            }
        }
        (done.tally.positions, done.tally.computed) =
            (done.tally.positions + count, done.tally.computed + 1);
        let measure = result.as_ref().and_then(|it| it.as_deref().ok());
        done.add_row(self.job, measure, || Row {
            index,
            position: position.into(),
            count,
            result: result.clone(),
        });
        Ok(())
    }

    /// Measures boards by their values, if that will do. Gives `false` at one that must be done by itself.
    fn in_bulk(&mut self, boards: &Boards, end: u64, began: Instant, done: &mut Done) -> bool {
        let Some(model) = &boards.model else { return false };
        let (solver, age) = &*self.shared.solver.read();
        let finished = solver.recording(&self.loaded).with_timeout(self.shared.trial).run(|work| {
            let memory = work.algebra.memory();
            let answers =
                self.answers.take().filter(|answers| answers.age == *age).unwrap_or_else(|| {
                    Answers {
                        age: *age,
                        by_value: Memo::new(memory),
                        by_text: Memo::new(memory),
                        list: Vec::new(),
                    }
                });
            let mut bulk = Bulk {
                worker: self,
                work: work.beside(),
                boards,
                answers,
                end,
                began,
                done,
                count: 0,
                hits: HashMap::default(),
            };
            let finished = model.values(work.engine, &mut work.algebra, &mut bulk).map_err(failed);
            let Bulk { answers, hits, .. } = bulk;
            for (answer, (count, examples)) in hits {
                let example = |&index: &u64| {
                    let mut cursor = Cursor::default();
                    boards.visit(index, &mut cursor);
                    (index, boards.call(&cursor.cells))
                };
                done.tally.add(&answers.list[answer as usize], count, || {
                    examples.iter().map(example).collect()
                });
            }
            // What it holds would be charged to a solver that is about to be emptied.
            self.answers = finished.is_ok().then_some(answers);
            finished
        });
        finished.is_ok()
    }
}

/// A run of boards on their way through one search.
struct Bulk<'b, 'w, 'a> {
    worker: &'b mut Worker<'w>,
    work: Work<'a>,
    boards: &'b Boards,
    answers: Answers,
    end: u64,
    began: Instant,
    done: &'b mut Done,
    /// How many boards the present one stands for.
    count: u64,
    /// For each answer, how many boards have it, and the first of them.
    hits: HashMap<u32, (u64, Vec<u64>)>,
}

impl Bulk<'_, '_, '_> {
    #[cold]
    fn answer(&mut self, value: Game) -> Result<Option<u32>> {
        let Answers { by_value, by_text, list, .. } = &mut self.answers;
        let mut number = None;
        let mut notes = Vec::new();
        let found = self.worker.question.of_value(&mut self.work, value, &mut notes);
        let loaded = std::mem::take(&mut *self.worker.loaded.lock());
        let found = found?;
        self.done.take_in(&loaded, notes)?;
        if let Some(found) = found {
            number = by_text.get(&found.text).copied().or(Some(list.len() as u32));
            if number == Some(list.len() as u32) {
                by_text.insert_owning(
                    found.text.clone(),
                    list.len() as u32,
                    200 + 3 * found.text.len(),
                )?;
                list.push(found);
            }
        }
        by_value.insert(value, number)?;
        Ok(number)
    }
}

impl upstar_solve::Boards for Bulk<'_, '_, '_> {
    fn next(&mut self) -> Option<&[u8]> {
        let (done, worker) = (&mut *self.done, &mut *self.worker);
        let is_due = done.tally.computed % 16 == 15;
        if is_due && (self.began.elapsed() > PATIENCE || done.rows.len() > ROW_BYTES) {
            return None;
        }
        loop {
            let first = self.boards.skip(done.range.end, &mut worker.cursor);
            done.range.end = worker.members.next_own(first, self.end);
            if done.range.end == self.end {
                return None;
            }
            self.count = self.boards.visit(done.range.end, &mut worker.cursor);
            if self.count > 0 {
                return Some(&worker.cursor.cells);
            }
            done.range.end += 1;
        }
    }

    fn take(&mut self, value: Option<Game>) -> upstar_values::Result<()> {
        let (index, count) = (self.done.range.end, self.count);
        let answer = value.map(|value| match self.answers.by_value.get(&value) {
            Some(&answer) => Ok(answer),
            // The board is then done by itself, which says what is wrong.
            None => self.answer(value).or(Err(Limit::Interrupted)),
        });
        let (answer, tally) = (answer.transpose()?, &mut self.done.tally);
        match answer {
            None => tally.illegal += count,
            Some(_) => {
                (tally.positions, tally.computed) = (tally.positions + count, tally.computed + 1)
            }
        }
        if let Some(Some(answer)) = answer {
            let (total, examples) = self.hits.entry(answer).or_default();
            *total += count;
            examples.extend((examples.len() < EXAMPLES).then_some(index));
            if self.worker.job.keeps_rows || self.worker.job.has_witnesses() && *total == count {
                let text = &self.answers.list[answer as usize].text;
                self.done.add_row(self.worker.job, Some(text), || Row {
                    index,
                    position: self.boards.call(&self.worker.cursor.cells),
                    count,
                    result: Some(Ok(text.clone())),
                });
            }
        }
        self.done.range.end += 1;
        Ok(())
    }
}
