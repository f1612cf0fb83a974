//! Steps that are saved whole, a file for each: those of a cluster with no index, which docs/clusters.md describes,
//! and those that the first release kept of an index.

use std::collections::BTreeSet;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use upstar_check::Unreadable;
use upstar_check::envelope::Format;
use upstar_solve::dense::CheckpointStore;
use upstar_values::{Budget, Limit};

use crate::error::{Error, Result};
use crate::tiers::foreign;

const FORMAT: Format = Format("upstar labelling ", 2);

pub(super) struct Checkpoint<'c> {
    folder: &'c Path,
    /// What is labelled. A file's header has this and its step.
    subject: Value,
    budget: Budget,
    notes: &'c mut Vec<String>,
    is_open: bool,
    /// How many steps were found.
    found: usize,
    failure: Option<Error>,
}

impl<'c> Checkpoint<'c> {
    /// The folder is not touched until a step is asked for.
    pub(super) fn new(
        folder: &'c Path,
        subject: Value,
        budget: &Budget,
        notes: &'c mut Vec<String>,
    ) -> Checkpoint<'c> {
        Checkpoint {
            folder,
            subject,
            budget: budget.clone(),
            notes,
            is_open: false,
            found: 0,
            failure: None,
        }
    }

    /// Why it stopped the work, if it did, and how many steps it found.
    pub(super) fn close(self) -> (Option<Error>, usize) {
        (self.failure, self.found)
    }

    /// Makes the folder, or refuses it if its smallest whole step is of something else.
    fn open(&self) -> Result<()> {
        upstar_formats::make_folder(self.folder)?;
        let entries = self.folder.read_dir().into_iter().flatten().flatten();
        let sized = entries.filter_map(|entry| Some((entry.metadata().ok()?.len(), entry.path())));
        let is_step = |path: &Path| path.extension().is_some_and(|it| it == "checkpoint");
        for (_, path) in BTreeSet::from_iter(sized.filter(|(_, path)| is_step(path))) {
            let mut subject = None;
            drop(FORMAT.read(&upstar_formats::bytes(&path, &self.budget)?.0, |header, _| {
                subject = Some(header["of"].clone());
                Ok(())
            }));
            match subject {
                Some(subject) if subject == self.subject => break,
                Some(other) => return Err(foreign(&path, &other)),
                None => {}
            }
        }
        Ok(())
    }

    fn file(&self, step: &str) -> (PathBuf, Value) {
        (
            self.folder.join(format!("{step}.checkpoint")),
            json!({ "of": self.subject, "step": step }),
        )
    }

    fn stop(&mut self, error: Error) -> Limit {
        self.failure = Some(error);
        Limit::Interrupted
    }

    fn read(
        &mut self,
        step: &str,
        read: &mut dyn FnMut(&mut dyn Read) -> io::Result<()>,
    ) -> Result<bool> {
        if !std::mem::replace(&mut self.is_open, true) {
            self.open()?;
        }
        let (path, expected) = self.file(step);
        if !path.exists() {
            return Ok(false);
        }
        let ((bytes, _charge), mut is_begun) = (upstar_formats::bytes(&path, &self.budget)?, false);
        let mut other = None;
        let found = FORMAT.read(&bytes, |header, body| {
            other = Some(header["of"].clone()).filter(|subject| *subject != self.subject);
            is_begun = *header == expected;
            if is_begun { Ok(read(body)?) } else { Err(Unreadable::Damaged) }
        });
        self.budget.poll()?;
        match (found, other) {
            (Ok(()), _) => Ok(true),
            (_, Some(other)) => Err(foreign(&path, &other)),
            (Err(Unreadable::Version(version)), _) => Err(upstar_formats::too_new(&path, &version)),
            _ if is_begun => Err(Error::input(format!(
                "{} does not fit its game; remove it to go on",
                path.display()
            ))),
            _ => {
                self.notes
                    .push(format!("{} is damaged, so that step is done again", path.display()));
                Ok(false)
            }
        }
    }
}

impl CheckpointStore for Checkpoint<'_> {
    fn load(
        &mut self,
        step: &str,
        read: &mut dyn FnMut(&mut dyn Read) -> io::Result<()>,
    ) -> Result<bool, Limit> {
        let is_found = self.read(step, read).map_err(|error| self.stop(error))?;
        self.found += usize::from(is_found);
        Ok(is_found)
    }

    fn save(
        &mut self,
        step: &str,
        write: &dyn Fn(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Limit> {
        let (path, header) = self.file(step);
        let saved = upstar_formats::save(&path, |out| {
            // Writing also fails at a limit, which is then the reason.
            match FORMAT.holding(&self.subject).write(out, &header, |body| write(body)) {
                Err(error) => Ok(self.budget.poll().map(|()| Err(error))?),
                done => Ok(done),
            }
        });
        saved.map_err(|error| self.stop(error))
    }
}
