//! A folder with a checkpoint for each long search. docs/search.md describes the format.

use std::io::{Read, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde_json::{Value, json};
use upstar_base::budget::{Checkpoints, Topic};
use upstar_check::Unreadable;
use upstar_check::envelope::{Format, add_rules};
use upstar_values::{Budget, Limit};

use crate::error::{Error, Result};

const FORMAT: Format = Format("upstar search ", 1);

/// How much of a file is unpacked at a time.
const PIECE: u64 = 1 << 20;

#[derive(Debug)]
pub(crate) struct Folder {
    path: PathBuf,
    /// Whether the call has saved anything.
    is_used: AtomicBool,
}

impl Folder {
    pub(crate) fn new(path: PathBuf) -> Folder {
        Folder { path, is_used: AtomicBool::new(false) }
    }

    /// What a call that has met a limit should say of it.
    pub(crate) fn remark(&self) -> String {
        match self.is_used.load(Relaxed) {
            true => format!("{} has what is proved, from which the same search goes on", self.path.display()),
            false => "nothing is saved, since only a search for a winner, a Grundy value or a score has a checkpoint".into(),
        }
    }

    /// The file of a topic, and its header.
    fn file(&self, topic: &Topic) -> (PathBuf, Value) {
        let mut header = json!({ "search": topic.search, "position": topic.position });
        add_rules(&mut header, topic.rules.as_slice());
        let text = [&topic.position, topic.rules.as_deref().unwrap_or_default()].join("\n");
        let name = format!("{}-{:08x}.checkpoint", topic.search, crc32fast::hash(text.as_bytes()));
        (self.path.join(name), header)
    }

    fn read(
        &self,
        topic: &Topic,
        budget: &Budget,
        read: &mut dyn FnMut(&[u8]) -> Result<bool, Limit>,
    ) -> Result<()> {
        upstar_formats::make_folder(&self.path)?;
        let (path, expected) = self.file(topic);
        if !path.exists() {
            return Ok(());
        }
        let (bytes, mut charge) = upstar_formats::bytes(&path, budget)?;
        let found = FORMAT.read(&bytes, |header, body| {
            let mut contents = Vec::new();
            while body.take(PIECE).read_to_end(&mut contents)? > 0 {
                charge.cover(bytes.len() + contents.capacity())?;
                budget.poll()?;
            }
            let is_same = *header == expected;
            if is_same && !read(&contents)? { Err(Unreadable::Damaged) } else { Ok(is_same) }
        });
        let problem = match found {
            Ok(true) => return Ok(()),
            Ok(false) => "is of another search; give this one a folder of its own",
            Err(Unreadable::Limit(limit)) => return Err(limit.into()),
            Err(Unreadable::Version(version)) => {
                return Err(upstar_formats::too_new(&path, &version));
            }
            Err(_) => "is damaged; remove it to start again",
        };
        Err(Error::input(format!("{} {problem}", path.display())))
    }
}

/// Passes an error through a search, which knows only limits.
fn passed(error: Error, budget: &Budget) -> Limit {
    error.limit().unwrap_or_else(|| budget.fail(error.to_string()))
}

impl Checkpoints for Folder {
    fn load(
        &self,
        topic: &Topic,
        budget: &Budget,
        read: &mut dyn FnMut(&[u8]) -> Result<bool, Limit>,
    ) -> Result<(), Limit> {
        self.read(topic, budget, read).map_err(|error| passed(error, budget))
    }

    fn save(&self, topic: &Topic, bytes: &[u8], budget: &Budget) -> Result<(), Limit> {
        let (path, header) = self.file(topic);
        upstar_formats::save(&path, |out| {
            Ok(FORMAT.write(out, &header, |body| body.write_all(bytes)))
        })
        .map_err(|error| passed(error, budget))?;
        self.is_used.store(true, Relaxed);
        Ok(())
    }
}
