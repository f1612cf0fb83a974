//! Hands pieces of a family to the threads, and takes their results back in order.

use std::collections::BTreeMap;
use std::sync::mpsc;
use std::time::Duration;

use parking_lot::Mutex;
use upstar_analysis::{Error, Result, Solver, Work};
use upstar_base::clock::Instant;
use upstar_base::threads;
use upstar_calculator::question::Question;
use upstar_solve::Network;
use upstar_values::Budget;

use crate::Job;
use crate::family::{Family, Line, Members};
use crate::journal::Journal;
use crate::sources::{self, Next, Source};
use crate::worker::{Done, Piece, SharedSolver, Worker};

/// How long a piece should take, and how often the checkpoint is saved and the other processes are heard.
const PIECE: Duration = Duration::from_millis(20);
const SAVING: Duration = Duration::from_secs(1);
const HEARTBEAT: Duration = Duration::from_millis(250);

/// Where the pieces come from.
struct Supply {
    next: u64,
    /// No member has this number or a greater one. In a stream, it is 0 once the last has been handed out.
    count: Option<u64>,
    stream: Option<(Box<dyn Source>, crc32fast::Hasher)>,
    /// What the threads have handed back, because it was slower than thought.
    returned: BTreeMap<u64, Piece>,
    length: u64,
}

impl Supply {
    fn new(
        work: &mut Work,
        (members, question): (&Members, &Question),
        journal: &mut Journal,
    ) -> Result<Supply> {
        let (next, returned) = (journal.part.next, BTreeMap::new());
        let stream = sources::open(work, members, question.allows_symmetry())?
            .map(|it| (it, crc32fast::Hasher::new()));
        let mut supply = Supply { next, count: members.count(), stream, returned, length: 1 };
        if supply.stream.is_some() {
            let mut digest = Some(0);
            for _ in 0..next {
                let line = supply.line(work)?.inspect(|line| journal.recall(&line.text));
                digest = line.map(|line| line.digest);
            }
            if digest != Some(journal.part.digest) {
                let lines = members
                    .family
                    .file()
                    .map_or("the family".into(), |it| upstar_formats::display(it).to_string());
                return Err(Error::input(format!(
                    "{lines} does not start with the lines that {} has read; remove that shard's two files to do it again",
                    journal.part.path.display()
                )));
            }
        }
        Ok(supply)
    }

    /// The next line, if there is one for now.
    fn line(&mut self, work: &mut Work) -> Result<Option<Line>> {
        let Some((source, checksum)) = &mut self.stream else { return Ok(None) };
        let next = source.next(work)?;
        self.count = matches!(next, Next::End).then_some(0);
        let Next::Line(number, text) = next else { return Ok(None) };
        [&text, "\n"].iter().for_each(|piece| checksum.update(piece.as_bytes()));
        Ok(Some(Line { number, text, digest: checksum.clone().finalize() }))
    }

    fn piece(&mut self, work: &mut Work, may_be_new: bool) -> Result<Option<Piece>> {
        if let Some((start, mut piece)) = self.returned.pop_first() {
            self.returned.extend(
                piece.split_off(start.saturating_add(self.length)).map(|it| (it.range.start, it)),
            );
            return Ok(Some(piece));
        }
        if !may_be_new || self.count.is_some_and(|count| count <= self.next) {
            return Ok(None);
        }
        let (start, mut lines, mut bytes) = (self.next, Vec::new(), 0);
        while (lines.len() as u64) < self.length
            && bytes < 1 << 18
            && let Some(line) = self.line(work)?
        {
            bytes += line.text.len() + 64;
            lines.push(line);
        }
        self.next = match self.stream {
            Some(_) => start + lines.len() as u64,
            None => start.saturating_add(self.length).min(self.count.unwrap_or(0)),
        };
        Ok((self.next > start).then_some(Piece { range: start..self.next, lines }))
    }
}

/// Says whether this process is `busy`, and gives whether any is.
fn is_any_busy(network: &mut dyn Network, busy: bool, budget: &Budget) -> Result<bool> {
    let messages = vec![vec![u8::from(busy)]; network.place().1];
    Ok(network.exchange(messages, budget)?.iter().any(|message| message != &[0]))
}

/// Does the rest of the journal's shard. With a `network`, it returns once every process has.
pub(crate) fn run(
    solver: &Solver,
    work: &mut Work,
    job: &Job,
    (members, question): (&Members, &Question),
    journal: &mut Journal,
    mut network: Option<&mut (dyn Network + '_)>,
) -> Result<()> {
    let budget = &work.algebra.budget().clone();
    // Results that wait for an earlier piece have part of the memory, and the tables have the rest.
    let (threads, limit) = (solver.engine().threads(), budget.memory().limit());
    let room = (limit / 16).min(64 << 20);
    let shared = SharedSolver::new(solver, limit - 3 * room, job.item_timeout);
    let mut supply = Supply::new(work, (members, question), journal)?;
    // A local search has few members under way at a time, and all threads should have some.
    let longest = if matches!(job.family, Family::Climb { .. }) { 4 } else { 1 << 24 };
    let is_found = |journal: &Journal| job.stops_at_first && journal.part.tally.measured > 0;
    let ((orders, queue), (reply, replies)) = (mpsc::channel::<Piece>(), mpsc::channel::<Done>());
    let queue = Mutex::new(queue);
    journal.part.is_done = false;
    threads::scope(|scope| {
        let (_cancel, orders) = (shared.cancel_on_drop(), orders);
        for _ in 0..threads {
            let (reply, queue, mut worker) =
                (reply.clone(), &queue, Worker::new(&shared, members, question, job));
            let serve = move || {
                let take = || queue.lock().recv();
                while let Ok(piece) = take() {
                    drop(reply.send(worker.run(piece)));
                }
            };
            threads::spawn_in(scope, serve)?;
        }
        let (mut waiting, mut bytes, mut out) = (BTreeMap::<u64, Done>::new(), 0, 0);
        let (mut due, mut heard) = (Instant::now() + SAVING / 10, Instant::now());
        loop {
            while out < 2 * threads
                && !is_found(journal)
                && let Some(piece) = supply.piece(work, bytes < room)?
            {
                drop(orders.send(piece));
                out += 1;
            }
            if out == 0 || is_found(journal) {
                return Ok(());
            }
            if let Ok(mut done) = replies.recv_timeout(PIECE) {
                let length = (done.range.end - done.range.start).max(1);
                let wanted =
                    length as f64 * PIECE.as_secs_f64() / done.elapsed.as_secs_f64().max(1e-6);
                supply.length = (wanted as u64).clamp(1, 8 * length).min(longest);
                supply.returned.extend(done.rest.take().map(|rest| (rest.range.start, rest)));
                (out, bytes) = (out - 1, bytes + done.bytes());
                budget.advance(done.tally.positions);
                waiting.insert(done.range.start, done);
            }
            while !is_found(journal)
                && let Some(mut done) = waiting.remove(&journal.part.next)
            {
                bytes -= done.bytes();
                let failure = done.failure.take();
                if let Some((source, _)) = &mut supply.stream {
                    source.learn(done.range.end, std::mem::take(&mut done.measures));
                }
                if !done.range.is_empty() {
                    journal.append(done)?;
                }
                failure.map_or(Ok(()), Err)?;
            }
            budget.poll()?;
            if Instant::now() > due && job.checkpoint.is_some() {
                journal.save()?;
                due = Instant::now() + SAVING;
            }
            if let Some(network) = network.as_deref_mut().filter(|_| heard.elapsed() > HEARTBEAT) {
                is_any_busy(network, true, budget)?;
                heard = Instant::now();
            }
        }
    })
    .map(|()| journal.part.is_done = true)
    .and_then(|()| journal.save())?;
    while let Some(network) = network.as_deref_mut()
        && is_any_busy(network, false, budget)?
    {}
    Ok(())
}
