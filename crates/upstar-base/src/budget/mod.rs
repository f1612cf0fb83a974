//! Limits on time and memory, cancellation and progress.

mod mailbox;
mod memo;
mod memory;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, mpsc};
use std::time::Duration;

pub use mailbox::{Letter, Mailbox};
pub use memo::Memo;
pub use memory::{Charge, Memory};

use crate::clock::Instant;
use crate::threads;

/// Why a calculation stopped without an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// The time allowed ran out.
    Time,
    /// The next step needs more memory than is allowed.
    Memory,
    /// The answer is longer in print than is allowed.
    Output,
    /// The solver holds as many values as it can number.
    Capacity,
    /// The calculation was cancelled.
    Interrupted,
}

impl Limit {
    /// What JSON calls it.
    #[doc(hidden)]
    pub fn name(self) -> &'static str {
        ["timeout", "memory", "max-output", "capacity", "interrupted"][self as usize]
    }
}

/// The result of work that only a limit can stop.
pub type Result<T, E = Limit> = std::result::Result<T, E>;

/// Lets another thread watch a calculation and cancel it.
#[derive(Debug, Default)]
pub struct Monitor {
    cancelled: AtomicBool,
    positions: AtomicU64,
    watcher: Option<Watcher>,
}

/// Is told the count of positions at every poll, and cancels the work by giving `true`.
pub type Watcher = fn(u64) -> bool;

impl Monitor {
    /// A monitor for a host that can only notice an interruption on the thread that does the work.
    pub fn watched_by(watcher: Watcher) -> Monitor {
        Monitor { watcher: Some(watcher), ..Monitor::default() }
    }

    /// Stops the work under way, and any later work until [`Monitor::reset`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Withdraws a cancellation and sets the count of positions to zero.
    pub fn reset(&self) {
        self.cancelled.store(false, Relaxed);
        self.positions.store(0, Relaxed);
    }

    /// How many positions have been solved since the last reset.
    pub fn positions(&self) -> u64 {
        self.positions.load(Relaxed)
    }
}

/// Where long searches keep what they have proved, so that they can go on after a stop.
///
/// A file that cannot be read or written ends the call through [`Budget::fail`].
pub trait Checkpoints: std::fmt::Debug + Send + Sync {
    /// Hands `read` what was last saved for `topic`, if anything was. It gives whether that fits the game.
    fn load(
        &self,
        topic: &Topic,
        budget: &Budget,
        read: &mut dyn FnMut(&[u8]) -> Result<bool>,
    ) -> Result<()>;
    /// Replaces what is saved for `topic`.
    fn save(&self, topic: &Topic, bytes: &[u8], budget: &Budget) -> Result<()>;
}

/// What a checkpoint is of.
#[derive(Debug)]
pub struct Topic {
    /// Which search made it.
    pub search: &'static str,
    /// The call that makes the position.
    pub position: String,
    /// The text of the position's rule file, if it has one.
    pub rules: Option<Arc<str>>,
}

/// What one call may spend.
#[derive(Clone, Debug)]
pub struct Budget {
    memory: Arc<Memory>,
    deadline: Option<Instant>,
    monitor: Arc<Monitor>,
    halt: Option<Arc<AtomicBool>>,
    failure: Arc<OnceLock<String>>,
    checkpoints: Option<Arc<dyn Checkpoints>>,
    mailbox: Option<Arc<Mailbox>>,
}

/// Big-number work on fewer bytes than this ends well within a polling interval.
const BRIEF_BYTES: usize = 32 << 10;

impl Budget {
    /// A budget whose clock starts now.
    pub fn new(memory: Arc<Memory>, timeout: Option<Duration>, monitor: Arc<Monitor>) -> Budget {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Budget {
            memory,
            deadline,
            monitor,
            halt: None,
            failure: Arc::default(),
            checkpoints: None,
            mailbox: None,
        }
    }

    /// The same budget, for a call whose searches keep `checkpoints`.
    pub fn with_checkpoints(self, checkpoints: Option<Arc<dyn Checkpoints>>) -> Budget {
        Budget { checkpoints, ..self }
    }

    /// Where searches keep their checkpoints, if they keep any.
    pub fn checkpoints(&self) -> Option<&dyn Checkpoints> {
        self.checkpoints.as_deref()
    }

    /// The same budget, for a call whose searches are shared with a cluster. It stops when the `mailbox` is closed.
    pub fn with_mailbox(self, mailbox: Option<Arc<Mailbox>>) -> Budget {
        Budget { halt: mailbox.as_ref().map(|it| Arc::clone(&it.is_closed)), mailbox, ..self }
    }

    /// How searches reach the rest of the cluster, if there is one.
    pub fn mailbox(&self) -> Option<&Arc<Mailbox>> {
        self.mailbox.as_ref()
    }

    /// The same budget, but with at most so much more time.
    pub fn for_at_most(&self, time: Duration) -> Budget {
        let deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
        Budget { deadline, ..self.clone() }
    }

    /// The same memory, for work that must be finished even if the call is out of time or cancelled.
    pub fn unlimited(&self) -> Budget {
        Budget { deadline: None, monitor: Arc::default(), halt: None, ..self.clone() }
    }

    /// The same budget, for a helper thread that also stops when `halt` is set.
    pub fn until(&self, halt: Arc<AtomicBool>) -> Budget {
        Budget { halt: Some(halt), ..self.apart() }
    }

    /// The same budget, for work whose [`Budget::failure`] is not that of the call.
    pub fn apart(&self) -> Budget {
        Budget { failure: Arc::default(), ..self.clone() }
    }

    /// Ends the call because a user's rules went wrong, deep in a search that passes on only limits.
    /// Whoever made the budget reports [`Budget::failure`] in place of the interruption.
    #[cold]
    pub fn fail(&self, message: String) -> Limit {
        self.failure.get_or_init(|| message);
        Limit::Interrupted
    }

    /// The first message given to [`Budget::fail`].
    pub fn failure(&self) -> Option<&str> {
        self.failure.get().map(String::as_str)
    }

    /// The memory account.
    pub fn memory(&self) -> &Arc<Memory> {
        &self.memory
    }

    /// Fails once time is up or the work is cancelled.
    pub fn poll(&self) -> Result<()> {
        if self.monitor.watcher.is_some_and(|watcher| watcher(self.monitor.positions())) {
            self.monitor.cancel();
        }
        let halted = self.halt.as_ref().is_some_and(|halt| halt.load(Relaxed));
        if halted || self.monitor.cancelled.load(Relaxed) {
            Err(Limit::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Polls at one step in every thousand or so, for a loop whose steps are brief.
    #[inline]
    pub fn poll_at(&self, step: usize) -> Result<()> {
        if step.is_multiple_of(1 << 10) { self.poll() } else { Ok(()) }
    }

    /// Reports newly solved positions.
    pub fn advance(&self, positions: u64) {
        self.monitor.positions.fetch_add(positions, Relaxed);
    }

    /// Runs one step of a recursion, on a new piece of stack if this one is nearly full.
    #[cfg(not(target_family = "wasm"))]
    #[inline]
    pub fn with_stack<T, E: From<Limit>>(
        memory: &Arc<Memory>,
        step: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        const RED_ZONE: usize = 128 << 10;
        const PIECE: usize = 2 << 20;
        if stacker::remaining_stack().is_some_and(|left| left >= RED_ZONE) {
            return step();
        }
        let _stack = memory.charge(PIECE)?;
        stacker::grow(PIECE, step)
    }

    /// Runs one step of a recursion. The browser owns the stack, and ends the call if that fills.
    #[cfg(target_family = "wasm")]
    #[inline]
    pub fn with_stack<T, E: From<Limit>>(
        _: &Arc<Memory>,
        step: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        step()
    }

    /// Runs big-number work that cannot poll, on numbers of about `bytes` bytes.
    ///
    /// Long work goes to a thread of its own, which is abandoned at a limit
    /// and keeps its memory charged until it ends.
    pub fn big<T: Send + 'static>(
        &self,
        bytes: usize,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T> {
        if bytes < BRIEF_BYTES {
            return Ok(work());
        }
        // Fast multiplication and division need several times their operands as scratch.
        let charge = self.memory.charge(bytes.saturating_mul(8))?;
        if !threads::EXIST {
            return Ok(work());
        }
        let (sender, receiver) = mpsc::channel();
        let run = move || {
            let result = work();
            drop(charge);
            drop(sender.send(result));
        };
        threads::spawn(run)?;
        loop {
            self.poll()?;
            match receiver.recv_timeout(Duration::from_millis(10)) {
                Ok(result) => return Ok(result),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(mpsc::RecvTimeoutError::Disconnected) => return Err(Limit::Memory),
            }
        }
    }
}
