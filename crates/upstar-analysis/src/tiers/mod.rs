//! A folder with the finished tiers of a dense labelling: the user's, or else a temporary one.

mod file;
mod finished;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use file::{TierFile, Writer};
pub(crate) use finished::Finished;
use parking_lot::Mutex;
use serde_json::{Value, json};
use upstar_base::files::{Scratch, free_space};
use upstar_check::Unreadable;
use upstar_check::envelope::add_rules;
use upstar_solve::Position;
use upstar_solve::dense::{PageFile, PageWriter, Share, TierStore};
use upstar_values::{Budget, Limit};

use crate::error::{Error, Result, counted, size};
use crate::json::Progress;

const EXTENSION: &str = "tier";

/// What a checkpoint says that it is of.
pub(crate) fn subject(position: &Position, name: &str, symmetry: bool, misere: bool) -> Value {
    let mut subject = json!({ "game": name, "symmetry": symmetry, "misere": misere });
    add_rules(&mut subject, &position.sources());
    subject
}

/// The error for a file in a checkpoint that is of some other `subject`.
pub(crate) fn foreign(path: &Path, subject: &Value) -> Error {
    let mut subject = subject.clone();
    if let Some(rules) = subject.get_mut("rules") {
        *rules = "as they were then".into();
    }
    let (path, subject) = (path.display(), upstar_formats::printable(&subject.to_string()));
    Error::input(format!("{path} is of {subject}; give each labelling a folder of its own"))
}

/// The files of tiers in a folder, in order of name.
fn files_in(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths = Vec::from_iter(paths.filter(|it| it.extension() == Some(EXTENSION.as_ref())));
    paths.sort_unstable();
    paths
}

/// Which folder is used.
pub(crate) enum Place<'p> {
    /// The user's checkpoint, which is to be made or gone on with.
    Checkpoint(&'p Path),
    /// One that is only read. A page is checked only when it is wanted.
    Finished(&'p Path),
    /// A temporary one, in this folder or else the system's.
    Temporary(Option<&'p Path>),
}

#[derive(Default)]
struct State {
    scratch: Option<Arc<Scratch>>,
    /// How many steps were found, and how many were saved.
    steps: [usize; 2],
    notes: Vec<String>,
    failure: Option<Error>,
    is_unwritable: bool,
}

/// The folder is not touched until room in it is asked for.
pub(crate) struct TierFolder<'f> {
    place: Place<'f>,
    /// What is labelled.
    subject: Value,
    budget: Budget,
    state: Mutex<State>,
}

impl<'f> TierFolder<'f> {
    pub(crate) fn new(place: Place<'f>, subject: Value, budget: &Budget) -> TierFolder<'f> {
        TierFolder { place, subject, budget: budget.clone(), state: Mutex::default() }
    }

    fn path(&self) -> Result<PathBuf> {
        let parent = match self.place {
            Place::Checkpoint(path) | Place::Finished(path) => return Ok(path.into()),
            Place::Temporary(parent) => parent,
        };
        let scratch = &mut self.state.lock().scratch;
        let made = scratch.take().map_or_else(|| upstar_formats::scratch(parent).map(Arc::new), Ok);
        Ok(scratch.insert(made?).path().into())
    }

    fn stop(&self, error: Error) -> Limit {
        error.limit().unwrap_or_else(|| {
            self.state.lock().failure.get_or_insert(error);
            Limit::Interrupted
        })
    }

    fn unwritten(&self, path: &Path, error: &std::io::Error) -> Limit {
        self.state.lock().is_unwritable = true;
        self.stop(Error::input(format!("cannot write {}: {}", path.display(), error.kind())))
    }

    /// The file of a share of a step, and its header.
    fn file(&self, step: &str, share: Share, pages: usize) -> Result<(PathBuf, Value)> {
        let Share { process, processes } = share;
        let part =
            if processes == 1 { String::new() } else { format!(".{process}-of-{processes}") };
        let header = json!({
            "of": self.subject, "step": step, "process": process, "processes": processes, "pages": pages,
        });
        Ok((self.path()?.join(format!("{step}{part}.{EXTENSION}")), header))
    }

    fn check_room(&self, bytes: u64) -> Result<()> {
        let folder = self.path()?;
        upstar_formats::make_folder(&folder)?;
        let files = files_in(&folder);
        let whole = files.iter().find_map(|path| TierFile::open(path, &self.budget).ok());
        if let Some(other) = whole.filter(|file| file.header["of"] != self.subject) {
            return Err(foreign(&other.path, &other.header["of"]));
        }
        let held: u64 = files.iter().flat_map(|path| path.metadata()).map(|it| it.len()).sum();
        let Some(free) = free_space(&folder).filter(|&free| free.saturating_add(held) < bytes)
        else {
            return Ok(());
        };
        let (folder, advice) = match self.place {
            Place::Temporary(None) => {
                (folder.parent().unwrap_or(&folder), "; a checkpoint can be on another disk")
            }
            Place::Temporary(Some(parent)) => (parent, ""),
            _ => (&*folder, ""),
        };
        let (need, free, folder) = (size(bytes - held), size(free), folder.display());
        Err(Error::input(format!(
            "this needs about {need} of disk, but {folder} has {free} free{advice}"
        )))
    }

    /// One file of a step, if it is there and whole.
    fn share(&self, step: &str, share: Share, pages: usize) -> Result<Option<TierFile>> {
        let (path, expected) = self.file(step, share, pages)?;
        if !path.exists() {
            return Ok(None);
        }
        let is_read_only = matches!(self.place, Place::Finished(_));
        let found = TierFile::open(&path, &self.budget).and_then(|file| {
            let checked = if is_read_only { 0 } else { file.len() };
            file.read(0..checked, |_| Ok(self.budget.poll()?)).map(|()| file)
        });
        match found {
            Ok(file) if file.header == expected && file.len() == share.of(pages).len() => {
                Ok(Some(file))
            }
            Ok(file) if file.header["of"] != self.subject => {
                Err(foreign(&path, &file.header["of"]))
            }
            Err(Unreadable::Limit(limit)) => Err(limit.into()),
            Err(Unreadable::Version(version)) => Err(upstar_formats::too_new(&path, &version)),
            _ if is_read_only => Err(Error::input(damaged(&path))),
            _ => {
                let note = format!("{} is damaged, so that step is done again", path.display());
                self.state.lock().notes.push(note);
                Ok(None)
            }
        }
    }

    /// The files that hold a share of a step, each with its first page. One process can read those of a cluster.
    fn shares(&self, step: &str, share: Share, pages: usize) -> Result<Vec<(usize, TierFile)>> {
        if let Some(file) = self.share(step, share, pages)? {
            return Ok(vec![(share.of(pages).start, file)]);
        }
        let prefix = format!("{step}.0-of-");
        let count =
            |path: &PathBuf| path.file_stem()?.to_str()?.strip_prefix(&prefix)?.parse().ok();
        let files = if share == Share::WHOLE { files_in(&self.path()?) } else { Vec::new() };
        for processes in files.iter().filter_map(count).filter(|&count: &usize| count > 1) {
            let shares = (0..processes).map(|process| Share { process, processes });
            let found = shares
                .map(|it| Ok(self.share(step, it, pages)?.map(|file| (it.of(pages).start, file))));
            if let Some(all) = found.collect::<Result<Option<Vec<_>>>>()? {
                return Ok(all);
            }
        }
        Ok(Vec::new())
    }

    fn step(&self, files: Vec<(usize, TierFile)>) -> Arc<dyn PageFile> {
        let mut counts = Vec::<u64>::new();
        for (_, file) in &files {
            counts.resize(counts.len().max(file.counts.len()), 0);
            counts
                .iter_mut()
                .zip(&file.counts)
                .for_each(|(sum, more)| *sum = sum.saturating_add(*more));
        }
        Arc::new(Step { files, counts, _scratch: self.state.lock().scratch.clone() })
    }

    /// Adds to the result of the work why the folder stopped it, if it did.
    pub(crate) fn explain<T>(&self, result: Result<T>) -> Result<T> {
        self.state.lock().failure.take().map_or(result, Err)
    }

    /// As [`TierFolder::explain`], and says what use the folder was. So many steps were `converted` from earlier formats.
    /// It gives whether the folder was used at all.
    pub(crate) fn close<T>(
        self,
        result: Result<T>,
        converted: usize,
        notes: &mut Vec<String>,
    ) -> (Result<T>, bool) {
        let result = self.explain(result);
        let State { scratch, steps: [found, saved], notes: own, is_unwritable, .. } =
            self.state.into_inner();
        notes.extend(own);
        let (all, found) = (found + saved, found + converted);
        let steps = counted(all as u64, "step");
        let result = match (self.place, scratch, result) {
            (Place::Checkpoint(folder), _, result) if all > 0 => {
                let folder = folder.display();
                notes.extend(
                    (found > 0).then(|| format!("{found} of {all} steps came from {folder}")),
                );
                let kept = format!("{folder} has {steps}, from which the same command goes on");
                result.map_err(|error| match is_unwritable {
                    true => Error::input(format!("{error}; {kept}")),
                    false => error.having(kept, crate::json::text(&Progress::Steps(all))),
                })
            }
            (_, Some(scratch), Err(error)) if all > 0 && is_unwritable => {
                let Ok(folder) = scratch.keep("upstar-steps-") else { return (Err(error), true) };
                let advice =
                    "move it to a larger disk and name it as the checkpoint, or else remove it";
                Err(Error::input(format!("{error}; {} has {steps}: {advice}", folder.display())))
            }
            (_, _, result) => result,
        };
        (result, all > 0)
    }
}

fn damaged(path: &Path) -> String {
    format!("{} is damaged; to mend it, solve the game again with that folder", path.display())
}

impl TierStore for TierFolder<'_> {
    fn is_wanted(&self) -> bool {
        !matches!(self.place, Place::Temporary(_))
    }

    fn reserve(&self, bytes: u64) -> Result<(), Limit> {
        self.check_room(bytes).map_err(|error| self.stop(error))
    }

    fn find(
        &self,
        step: &str,
        share: Share,
        pages: usize,
    ) -> Result<Option<Arc<dyn PageFile>>, Limit> {
        let files = self.shares(step, share, pages).map_err(|error| self.stop(error))?;
        self.state.lock().steps[0] += usize::from(!files.is_empty());
        Ok((!files.is_empty()).then(|| self.step(files)))
    }

    fn create(
        &self,
        step: &str,
        share: Share,
        pages: usize,
    ) -> Result<Box<dyn PageWriter + '_>, Limit> {
        let (path, header) = self.file(step, share, pages).map_err(|error| self.stop(error))?;
        let writer = Writer::new(&path, &header).map_err(|error| self.unwritten(&path, &error))?;
        Ok(Box::new(Unfinished { folder: self, path, first: share.of(pages).start, writer }))
    }
}

struct Unfinished<'u> {
    folder: &'u TierFolder<'u>,
    path: PathBuf,
    first: usize,
    writer: Writer,
}

impl PageWriter for Unfinished<'_> {
    fn push(&mut self, packed: &[u8]) -> Result<(), Limit> {
        self.writer.push(packed).map_err(|error| self.folder.unwritten(&self.path, &error))
    }

    fn finish(self: Box<Self>, counts: Vec<u64>) -> Result<Arc<dyn PageFile>, Limit> {
        let Unfinished { folder, path, first, writer } = *self;
        writer.finish(&counts).map_err(|error| folder.unwritten(&path, &error))?;
        folder.state.lock().steps[1] += 1;
        let file =
            TierFile::open(&path, &folder.budget).map_err(|unreadable| match unreadable {
                Unreadable::Limit(limit) => limit,
                _ => folder.stop(Error::input(format!("{} cannot be read back", path.display()))),
            })?;
        Ok(folder.step(vec![(first, file)]))
    }
}

struct Step {
    /// Each with its first page, in order.
    files: Vec<(usize, TierFile)>,
    counts: Vec<u64>,
    /// A temporary folder lasts as long as anything may read it.
    _scratch: Option<Arc<Scratch>>,
}

impl PageFile for Step {
    fn read(&self, page: usize, budget: &Budget) -> Result<Vec<u8>, Limit> {
        let (first, file) = &self.files[self.files.partition_point(|it| it.0 <= page).max(1) - 1];
        let (place, mut packed) = (page.wrapping_sub(*first).min(file.len()), Vec::new());
        let read = file.read(place..place + 1, |bytes| {
            packed = bytes;
            Ok(())
        });
        read.map(|()| packed).map_err(|_| budget.fail(damaged(&file.path)))
    }

    fn counts(&self) -> &[u64] {
        &self.counts
    }
}
