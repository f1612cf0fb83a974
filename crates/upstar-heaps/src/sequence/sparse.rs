//! Grundy values for a finite code that splits in two, without looking at most splits.
//!
//! A heap's value is the least that none of its options has. The *probes* are a short list of heaps,
//! chosen in `probes.rs`. First the value of every split with a probe as one part is marked. Then each
//! unmarked value, from the least up, is searched for among the other splits with vector compares. The
//! first that is not found is the answer. No search is needed if the sparse space rules the value out.
//!
//! Heaps are computed in blocks. A split is *far* if both parts are larger than the block's length. Both
//! are then smaller than the block's first heap, so their values are known, and threads can share the far
//! splits of a whole block. The other options are *near*, and are added one heap at a time.

use rayon::prelude::*;
use upstar_base::budget::Charge;
use upstar_base::threads::{Pool, pool};
use upstar_rules::Code;
use upstar_values::{Budget, Result};

use super::kernels::{self, Kernel, LANES, Marks};
use super::probes::{Probes, Space};
use super::rows::BLOCK;
use super::sliced::{Halt, Sliced};
use super::values::Values;

/// Work is measured in pairs of values compared. These are roughly the work allowed for one step,
/// the cost of marking one split, and the cost of starting one search.
const STEP: usize = 1 << 26;
const MARK: usize = 16;
const SEARCH: usize = 1 << 10;

/// One more thread is used for each `LEAST_WORK` that a heap takes. A thread does at most `SHARE` heaps of a block.
const LEAST_WORK: usize = 1 << 14;
const SHARE: usize = 64;

/// When many heaps are computed at once, one more thread is used for each `LEAST_LOADS` of a block.
const LEAST_LOADS: usize = 1 << 14;

/// One thread's memory.
struct Worker {
    marks: Box<[Marks; LANES]>,
    /// For each heap of its share, `rows` has the marks of the far splits, and `absent` the least value that
    /// no far split has.
    rows: Vec<u8>,
    absent: [usize; SHARE],
    effort: Effort,
}

/// What a thread has done in this step.
#[derive(Default)]
struct Effort {
    work: usize,
    /// The parts of each split that a search found, and the work that it took.
    finds: Vec<([usize; 2], usize)>,
}

/// Everything that is needed to compute the next heaps, apart from the values so far.
struct Splitter {
    code: Code,
    /// The numbers of counters that a move may take if it leaves one heap. `splits` has those if it leaves two.
    shrinks: Vec<usize>,
    splits: Vec<usize>,
    /// The values in reverse order, at the end of the buffer, so that a search reads both parts of a split forwards.
    reversed: Vec<u16>,
    mirrored: usize,
    charge: Charge,
    probes: Probes,
    kernel: Kernel,
}

pub(super) struct Sparse {
    splitter: Splitter,
    /// It takes over while no new heap is rare.
    sliced: Option<Sliced>,
    workers: Vec<Worker>,
    pool: Option<Pool>,
    /// How many values there were when the probes were last reviewed, and will be at the next time.
    reviewed: usize,
    review: usize,
    work_per_heap: usize,
    charge: Charge,
}

impl Worker {
    fn new() -> Worker {
        let marks = vec![[0; size_of::<Marks>()]; LANES].try_into().expect("one for each lane");
        Worker { marks, rows: Vec::new(), absent: [0; SHARE], effort: Effort::default() }
    }
}

/// Runs `work` in the pool if it is to use several `threads`, and otherwise on this thread.
fn in_pool<T: Send>(
    pool: Option<&Pool>,
    threads: usize,
    work: impl FnOnce() -> Result<T> + Send,
) -> Result<T> {
    match pool.filter(|_| threads > 1) {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

impl Sparse {
    pub(super) fn suits(code: &Code, values: &Values) -> bool {
        code.is_finite() && code.most_parts() == 2 && values.ceiling() < 1 << 15
    }

    pub(super) fn new(code: &Code, budget: &Budget) -> Result<Sparse> {
        let with = |bit| {
            Vec::from_iter(
                code.takes(usize::MAX).filter(|take| take.1 & bit != 0).map(|take| take.0),
            )
        };
        let splitter = Splitter {
            code: code.clone(),
            shrinks: with(2),
            splits: with(4),
            reversed: Vec::new(),
            mirrored: 0,
            charge: budget.memory().open(),
            probes: Probes::new(budget),
            kernel: Kernel::fastest(),
        };
        let (workers, charge) = (vec![Worker::new()], budget.memory().open());
        Ok(Sparse {
            splitter,
            sliced: None,
            workers,
            pool: None,
            review: 0,
            reviewed: 0,
            work_per_heap: 0,
            charge,
        })
    }

    pub(super) fn step(
        &mut self,
        values: &mut Values,
        end: usize,
        threads: usize,
        budget: &Budget,
    ) -> Result<()> {
        if values.len() >= self.review && self.sliced.is_none() {
            let Splitter { splits, probes, .. } = &mut self.splitter;
            // A heap becomes a probe if it would save more than this. The price is only a third of a probe's cost,
            // because a search credits just the first split that it finds, and so understates the savings.
            let price = MARK * splits.len() * (values.len() - self.reviewed) / 3;
            probes.review(values, splits, price, budget)?;
            (self.reviewed, self.review) = (values.len(), values.len() + values.len() / 8 + 16);
        }
        let Splitter { code, probes, .. } = &self.splitter;
        if probes.space != Space::default() && Sliced::suits(code, values, probes.rare) {
            return self.step_sliced(values, end, threads, budget);
        }
        values.widen()?;
        let threads = self.useful_threads(values, threads)?;
        let (start, heaps) = (values.len(), STEP / self.work_per_heap.max(values.len() / 64 + 1));
        let (end, ceiling) =
            (end.min(start + heaps.max(threads * LANES)).min(self.review), values.ceiling());
        let Sparse { splitter, workers, pool, .. } = self;
        in_pool(pool.as_ref(), threads, || {
            while values.len() < end && values.ceiling() == ceiling {
                splitter.mirror(values.low())?;
                match &mut workers[..threads] {
                    [worker] => splitter.alone(values, end, worker)?,
                    workers => splitter.together(values, end, workers)?,
                }
            }
            Ok(())
        })?;
        let mut work = 0;
        for Worker { effort, .. } in workers {
            work += std::mem::take(&mut effort.work);
            for (parts, saving) in effort.finds.drain(..) {
                parts.into_iter().for_each(|part| splitter.probes.credit(part, saving));
            }
        }
        self.work_per_heap = work / (values.len() - start);
        Ok(())
    }

    /// Computes whole blocks, and so may go a little past `end`.
    fn step_sliced(
        &mut self,
        values: &mut Values,
        end: usize,
        threads: usize,
        budget: &Budget,
    ) -> Result<()> {
        let mut sliced =
            self.sliced.take().map_or_else(|| self.splitter.sliced(values, budget), Ok)?;
        let loads = sliced.loads();
        let threads = self.make_pool(threads.min(1 + loads / LEAST_LOADS));
        let end = end.min(values.len() + BLOCK * (1 + STEP / (16 * loads + 256 * BLOCK)));
        let halt = in_pool(self.pool.as_ref(), threads, || {
            let mut halt = None;
            while values.len() < end && halt.is_none() {
                halt = sliced.block(values, threads)?;
            }
            Ok(halt)
        })?;
        let last = values.len() - 1;
        match halt {
            None => self.sliced = Some(sliced),
            Some(Halt::Rare) => self.splitter.probes.note(last, values.get(last) as u16)?,
            // The probes are still right, and a review would take long.
            Some(Halt::NewValue) => self.review = self.review.max(values.len() + 1),
        }
        Ok(())
    }

    /// Makes a pool of so many threads unless that is one, and gives how many there are.
    fn make_pool(&mut self, threads: usize) -> usize {
        if threads > 1
            && self.pool.as_ref().is_none_or(|pool| pool.current_num_threads() != threads)
        {
            self.pool = pool(threads).ok();
        }
        if self.pool.is_some() { threads } else { 1 }
    }

    /// Makes ready as many threads as the work can keep busy.
    fn useful_threads(&mut self, values: &Values, allowed: usize) -> Result<usize> {
        let threads = self.make_pool(allowed.min(1 + self.work_per_heap / LEAST_WORK));
        self.charge.cover(threads * (LANES * size_of::<Marks>() + SHARE * values.ceiling()))?;
        self.workers.resize_with(threads.max(self.workers.len()), Worker::new);
        Ok(threads)
    }
}

impl Splitter {
    /// Hands over to the method for many heaps at once, and frees what that does not need.
    fn sliced(&mut self, values: &mut Values, budget: &Budget) -> Result<Sliced> {
        self.reversed = Vec::new();
        self.charge.release();
        values.narrow()?;
        let (space, probes) = (self.probes.space, self.probes.list.iter());
        let rare = probes.map(|it| (it.heap(), it.value())).filter(|it| space.is_rare(it.1, it.0));
        Sliced::new(
            &self.code,
            [&self.shrinks, &self.splits],
            (space, rare.collect()),
            values,
            budget,
        )
    }

    /// Computes a block of `LANES` heaps on this thread.
    fn alone(&mut self, values: &mut Values, end: usize, worker: &mut Worker) -> Result<()> {
        let ceiling = values.ceiling();
        self.mark_far(values.low(), values.len(), LANES, ceiling, worker);
        for marks in worker.marks.iter_mut().take(end - values.len()) {
            self.finish(values, LANES, None, marks, &mut worker.effort)?;
            if values.ceiling() > ceiling {
                break;
            }
        }
        Ok(())
    }

    /// Computes a longer block. Each worker does the far splits of its share, and this thread then finishes each heap.
    fn together(&mut self, values: &mut Values, end: usize, workers: &mut [Worker]) -> Result<()> {
        let share = SHARE.min((end - values.len()).div_ceil(workers.len()).next_multiple_of(LANES));
        let (start, near, ceiling) = (values.len(), share * workers.len(), values.ceiling());
        workers.par_iter_mut().enumerate().for_each(|(index, worker)| {
            worker.rows.clear();
            for place in (0..share).step_by(LANES) {
                let first = start + index * share + place;
                self.mark_far(values.low(), first, near, ceiling, worker);
                for (lane, marks) in worker.marks.iter_mut().enumerate() {
                    worker.absent[place + lane] =
                        self.mex(values.low(), first + lane, near, None, marks, &mut worker.effort);
                    worker.rows.extend_from_slice(&marks[..ceiling]);
                }
            }
        });
        let (own, others) = workers.split_first_mut().expect("there are several");
        let shares = others.iter().map(|worker| (&worker.rows, &worker.absent));
        let rows = [(&own.rows, &own.absent)].into_iter().chain(shares);
        for (row, &absent) in
            rows.flat_map(|(rows, absent)| rows.chunks(ceiling).zip(absent)).take(end - start)
        {
            own.marks[0][..ceiling].copy_from_slice(row);
            self.finish(values, near, Some(absent), &mut own.marks[0], &mut own.effort)?;
            if values.ceiling() > ceiling {
                break;
            }
        }
        Ok(())
    }

    /// Brings the reversed copy up to date.
    fn mirror(&mut self, values: &[u16]) -> Result<()> {
        if values.len() > self.reversed.len() {
            self.reversed = Vec::new();
            self.charge.release();
            (self.reversed, self.mirrored) = (self.charge.filled(values.len() * 3 / 2, 0)?, 0);
        }
        let last = self.reversed.len() - 1;
        (self.mirrored..values.len()).for_each(|heap| self.reversed[last - heap] = values[heap]);
        self.mirrored = values.len();
        Ok(())
    }

    /// How many counters are left to split, for each number that a splitting move may take from `heap`.
    #[inline]
    fn lefts(&self, heap: usize) -> impl Iterator<Item = usize> {
        self.splits.iter().filter_map(move |&taken| heap.checked_sub(taken))
    }

    /// For each of the `LANES` heaps from `first`, clears its marks and then marks the values of its far splits
    /// that have a probe as a part.
    fn mark_far(
        &self,
        values: &[u16],
        first: usize,
        near: usize,
        ceiling: usize,
        worker: &mut Worker,
    ) {
        worker.marks.iter_mut().for_each(|marks| marks[..=ceiling].fill(0));
        let probes =
            &self.probes.list[self.probes.list.partition_point(|probe| probe.heap() <= near)..];
        for left in self.lefts(first) {
            let mut probes = &probes[..probes.partition_point(|probe| probe.heap() < left)];
            worker.effort.work += MARK * LANES * probes.len();
            if self.code.is_unequal() {
                let [from, to] = [left, left + LANES]
                    .map(|end| probes.partition_point(|probe| 2 * probe.heap() < end));
                for probe in &probes[from..to] {
                    for lane in (0..LANES).filter(|lane| 2 * probe.heap() != left + lane) {
                        let sum = probe.value() ^ values[left + lane - probe.heap()];
                        worker.marks[lane][usize::from(sum)] = 1;
                    }
                }
                kernels::mark(&probes[..from], values, left, &mut worker.marks);
                probes = &probes[to..];
            }
            kernels::mark(probes, values, left, &mut worker.marks);
        }
    }

    /// Marks the near options of the next heap, and appends its value.
    #[inline]
    fn finish(
        &mut self,
        values: &mut Values,
        near: usize,
        absent: Option<usize>,
        marks: &mut Marks,
        effort: &mut Effort,
    ) -> Result<()> {
        let (heap, known) = (values.len(), values.low());
        marks[0] |= self.code.digit(heap) & 1;
        for &taken in self.shrinks.iter().take_while(|&&taken| taken < heap) {
            marks[usize::from(known[heap - taken])] = 1;
        }
        for left in self.lefts(heap) {
            kernels::mark_ends(&known[..left], self.code.last_split(left).min(near), marks);
        }
        let value = self.mex(known, heap, near, absent, marks, effort) as u16;
        values.push(value.into())?;
        self.probes.note(heap, value)
    }

    /// The least value that is neither marked nor that of a far split.
    ///
    /// `absent`, if given, is the answer from before the near options were marked. The search resumes there.
    #[inline]
    fn mex(
        &self,
        values: &[u16],
        heap: usize,
        near: usize,
        absent: Option<usize>,
        marks: &Marks,
        effort: &mut Effort,
    ) -> usize {
        let mut value = absent.unwrap_or(0);
        loop {
            value += kernels::unmarked(&marks[value..]);
            let has_value = |left: usize| {
                let count = self.code.last_split(left).saturating_sub(near);
                count > 0 && !self.probes.space.rules_out(value as u16, left) && {
                    let large = &self.reversed[self.reversed.len() - (left - near)..];
                    let found = self.kernel.find(&values[near + 1..][..count], large, value as u16);
                    let work = SEARCH + found.unwrap_or(count);
                    effort.work += work;
                    let small = found.map(|tried| near + 1 + tried);
                    effort.finds.extend(small.map(|small| ([small, left - small], work)));
                    found.is_some()
                }
            };
            if Some(value) == absent || !self.lefts(heap).any(has_value) {
                return value;
            }
            value += 1;
        }
    }
}
