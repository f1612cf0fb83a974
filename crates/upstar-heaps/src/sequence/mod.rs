//! The Grundy values of the heaps of one game, computed in order until a period is proved.

mod general;
mod kernels;
mod partitions;
mod probes;
mod rows;
mod sliced;
mod sparse;
mod values;

use general::General;
use partitions::Partitions;
use sparse::Sparse;
use upstar_base::clock::Instant;
use upstar_rules::Code;
use upstar_values::{Budget, Limit, Result, UBig};
use values::Values;

use crate::Period;
use crate::period::Terms;

enum Method {
    Sparse(Box<Sparse>),
    General(General),
    Partitions(Partitions),
}

/// The values so far. After a limit they are still right, and the work can go on.
pub struct Sequence {
    code: Code,
    values: Values,
    period: Option<Period>,
    /// How many values there were at the last search for a period.
    searched: usize,
    method: Option<Method>,
}

impl Sequence {
    /// The sequence with just the empty heap.
    pub fn new(code: Code, budget: &Budget) -> Result<Sequence> {
        Sequence::resume(code, budget, [Ok(0)])
    }

    /// The sequence that starts with these values, which are trusted, and are at least one.
    pub fn resume<E: From<Limit>>(
        code: Code,
        budget: &Budget,
        known: impl IntoIterator<Item = Result<u32, E>>,
    ) -> Result<Sequence, E> {
        let mut values = Values::new(budget);
        for (heap, value) in known.into_iter().enumerate() {
            budget.poll_at(heap + 1)?;
            values.push(value?)?;
        }
        Ok(Sequence { code, values, period: None, searched: 0, method: None })
    }

    /// Takes the value of the next heap on trust.
    pub fn push(&mut self, value: u32) -> Result<()> {
        self.values.push(value)
    }

    /// The values that have been computed, from heap 0.
    pub fn computed(&self) -> impl ExactSizeIterator<Item = u32> + '_ {
        (0..self.values.len()).map(|heap| self.values.get(heap))
    }

    /// Computes until heap `last` is known, and gives `true`; or until soon after `pause`.
    pub fn extend(
        &mut self,
        last: usize,
        threads: usize,
        budget: &Budget,
        pause: Option<Instant>,
    ) -> Result<bool> {
        let is_paused = || pause.is_some_and(|pause| Instant::now() >= pause);
        while self.period.is_none() && self.values.len() <= last {
            // Searching whenever the length has grown by an eighth costs a constant a heap.
            let due = self.searched + self.searched / 8 + 16;
            if self.values.len() >= due {
                self.period = self.proved_by(usize::MAX, budget)?;
                self.searched = self.values.len();
                continue;
            }
            let before = self.values.len();
            let stepped = self.step(due.min(last.saturating_add(1)), threads, budget);
            budget.advance((self.values.len() - before) as u64);
            stepped?;
            budget.poll()?;
            if is_paused() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Computes a few milliseconds' worth of the heaps below `end`.
    fn step(&mut self, end: usize, threads: usize, budget: &Budget) -> Result<()> {
        // A split in two is too quick to gain from tables of partitions.
        if self.code.is_listed() || (self.code.long().is_some() && self.code.most_parts() == 2) {
            return self.step_by_options(budget);
        }
        // A method that met a limit may be half updated, so it is then made again.
        let suits = Sparse::suits(&self.code, &self.values);
        let mut method = match (self.method.take(), self.code.long()) {
            (Some(Method::Partitions(it)), _) if it.fits(&self.values) => Method::Partitions(it),
            (old, Some(long)) => {
                drop(old);
                Method::Partitions(Partitions::new(long, &self.values, budget)?)
            }
            (Some(method), _) if matches!(method, Method::Sparse(_)) == suits => method,
            _ if suits => Method::Sparse(Sparse::new(&self.code, budget)?.into()),
            _ => Method::General(General::new(&self.code, budget)?),
        };
        match &mut method {
            Method::Sparse(sparse) => sparse.step(&mut self.values, end, threads, budget)?,
            Method::General(general) => general.step(&mut self.values, end, budget)?,
            Method::Partitions(tables) => {
                self.code.long().map_or(Ok(()), |it| tables.step(it, &mut self.values, budget))?
            }
        }
        self.method = Some(method);
        Ok(())
    }

    fn step_by_options(&mut self, budget: &Budget) -> Result<()> {
        let (mut charge, mut count) = (budget.memory().open(), 0);
        let mut seen = charge.filled(self.values.ceiling().div_ceil(64), 0u64)?;
        self.code.options(self.values.len(), |left| {
            let sum = left.iter().fold(0, |sum, &heap| sum ^ self.values.get(heap));
            seen[sum as usize / 64] |= 1 << (sum % 64);
            count += 1;
            budget.poll_at(count)
        })?;
        self.values.push(general::mex(&seen).try_into().or(Err(Limit::Capacity))?)
    }

    fn terms<'s>(&'s self, last: usize, budget: &'s Budget) -> Terms<'s, impl Fn(usize) -> u32> {
        let len = self.values.len().min(last.saturating_add(1));
        Terms { len, at: |heap| self.values.get(heap), budget }
    }

    /// The period that the heaps to `last` prove, however many more are known.
    pub fn proved_by(&self, last: usize, budget: &Budget) -> Result<Option<Period>> {
        let terms = self.terms(last, budget);
        // The longest sequences are of bytes, and spend much of their time here.
        match self.values.bytes().get(..terms.len) {
            Some(bytes) => {
                Terms { len: bytes.len(), at: |heap: usize| u32::from(bytes[heap]), budget }
                    .proved(&self.code)
            }
            None => terms.proved(&self.code),
        }
    }

    /// A pattern that the heaps to `last` follow. It proves nothing.
    pub fn observed_by(&self, last: usize, budget: &Budget) -> Result<Option<Period>> {
        self.terms(last, budget).observed()
    }

    /// The value of a heap that [`Sequence::extend`] has reached.
    #[inline]
    pub fn value(&self, heap: usize) -> u64 {
        match self.period {
            Some(Period { preperiod, period, saltus }) if heap >= self.values.len() => {
                let (repeats, place) = ((heap - preperiod) / period, (heap - preperiod) % period);
                u64::from(self.values.get(preperiod + place)) + repeats as u64 * u64::from(saltus)
            }
            _ => self.values.get(heap).into(),
        }
    }

    /// The value of a heap of any size, computing as far as need be.
    pub fn nimber(&mut self, heap: &UBig, threads: usize, budget: &Budget) -> Result<UBig> {
        let small = usize::try_from(heap).ok();
        self.extend(small.unwrap_or(usize::MAX), threads, budget, None)?;
        if let Some(heap) = small {
            return Ok(self.value(heap).into());
        }
        let Period { preperiod, period, saltus } = self.period.ok_or(Limit::Memory)?;
        let past = heap - preperiod;
        Ok(self.value(preperiod + &past % period) + past / period * saltus)
    }
}
