//! What the searches of one process post to the other processes of a cluster, and get from them.
//!
//! No search ever waits for a letter or depends on one, so letters may be late, and old ones may be dropped.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use parking_lot::Mutex;

/// The most bytes of facts that wait to be sent, and the most that wait to be read.
const MOST_WAITING: usize = 16 << 20;

/// What one thread says about one search.
#[derive(Clone, Debug)]
pub struct Letter {
    /// Says exactly which search it is.
    pub topic: Arc<str>,
    /// The numbers of the process and of its thread.
    pub sender: (usize, usize),
    /// The states that it is at work on. This replaces what it said before.
    pub line: Arc<[u8]>,
    /// What it has proved since its last letter.
    pub facts: Vec<u8>,
}

#[derive(Debug, Default)]
struct Queue {
    letters: VecDeque<Letter>,
    bytes: usize,
}

impl Queue {
    fn push(&mut self, letter: Letter) {
        self.bytes += size(&letter);
        self.letters.push_back(letter);
        while self.bytes > MOST_WAITING {
            self.bytes -= self.letters.pop_front().as_ref().map_or(self.bytes, size);
        }
    }
}

fn size(letter: &Letter) -> usize {
    size_of::<Letter>() + letter.topic.len() + letter.line.len() + letter.facts.len()
}

/// Searches use it from one side, and a thread that has the network from the other.
#[derive(Debug, Default)]
pub struct Mailbox {
    process: usize,
    outward: Mutex<Queue>,
    inward: Mutex<Queue>,
    /// The latest letter of each sender, without its facts.
    lines: Mutex<BTreeMap<(usize, usize), Letter>>,
    deliveries: AtomicU64,
    pub(super) is_closed: Arc<AtomicBool>,
}

impl Mailbox {
    /// That of the process with this number.
    pub fn new(process: usize) -> Mailbox {
        Mailbox { process, ..Mailbox::default() }
    }

    /// The number of its process.
    pub fn process(&self) -> usize {
        self.process
    }

    /// Posts a letter to all the other processes.
    pub fn post(&self, letter: Letter) {
        self.outward.lock().push(letter);
    }

    /// How many times letters have been collected and delivered.
    #[inline]
    pub fn deliveries(&self) -> u64 {
        self.deliveries.load(Relaxed)
    }

    /// Takes the facts about `topic` that no thread has taken yet.
    pub fn take_facts(&self, topic: &str) -> Vec<Vec<u8>> {
        let (mut inward, mut facts) = (self.inward.lock(), Vec::new());
        for letter in std::mem::take(&mut *inward).letters {
            if *letter.topic == *topic { facts.push(letter.facts) } else { inward.push(letter) }
        }
        facts
    }

    /// The latest letter of each thread that is at work on `topic`.
    pub fn lines(&self, topic: &str) -> Vec<Letter> {
        self.lines.lock().values().filter(|letter| *letter.topic == *topic).cloned().collect()
    }

    /// Takes all that has been posted.
    pub fn collect(&self) -> VecDeque<Letter> {
        std::mem::take(&mut *self.outward.lock()).letters
    }

    /// Puts in what the others have posted.
    pub fn deliver(&self, letters: Vec<Letter>) {
        for mut letter in letters {
            let facts = std::mem::take(&mut letter.facts);
            if !facts.is_empty() {
                self.inward.lock().push(Letter { facts, ..letter.clone() });
            }
            self.lines.lock().insert(letter.sender, letter);
        }
        self.deliveries.fetch_add(1, Relaxed);
    }

    /// Ends the work of the cluster. Every call that has this mailbox is interrupted.
    pub fn close(&self) {
        self.is_closed.store(true, Relaxed);
    }

    /// Whether it has been closed.
    pub fn is_closed(&self) -> bool {
        self.is_closed.load(Relaxed)
    }
}
