//! Reading from anything that a path can name, and writing a file whole or not at all.

mod pipe;
mod temporary;

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use pipe::Pipe;
use temporary::Listed;
pub use temporary::{exit, remove_temporaries};

use crate::budget::{Budget, Limit};

/// What is inside the error of a read that was waiting when the budget ran out.
#[derive(Debug)]
pub struct Stopped(pub Limit);

impl std::fmt::Display for Stopped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0.name())
    }
}

impl std::error::Error for Stopped {}

/// Opens `path`, or standard input for `-`. A pipe or a terminal is waited for only within `budget`.
pub fn open(path: &Path, budget: &Budget) -> io::Result<Box<dyn Read>> {
    let path = path.to_path_buf();
    Ok(match path == Path::new("-") {
        true => Box::new(Pipe::new(|| Ok(io::stdin()), budget)?),
        false if path.metadata()?.is_file() => Box::new(File::open(path)?),
        false => Box::new(Pipe::new(|| File::open(path), budget)?),
    })
}

/// A temporary file, which takes the place of another only once it is complete.
pub struct Replacement {
    file: BufWriter<tempfile::NamedTempFile>,
    target: PathBuf,
    _listed: Listed,
}

impl Replacement {
    /// An empty file beside `target`.
    pub fn new(target: PathBuf) -> io::Result<Replacement> {
        let folder =
            target.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let make = |builder: &mut tempfile::Builder| {
            #[cfg(unix)]
            builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
            builder.tempfile_in(folder)
        };
        let (file, _listed) = Listed::new(folder, make)?;
        Ok(Replacement { file: BufWriter::with_capacity(1 << 16, file), target, _listed })
    }

    /// Where its contents go.
    pub fn writer(&mut self) -> &mut dyn Write {
        &mut self.file
    }

    /// Puts it in the place of the target.
    pub fn finish(self) -> io::Result<()> {
        let file = self.file.into_inner().map_err(io::IntoInnerError::into_error)?;
        file.as_file().sync_all()?;
        file.persist(&self.target).map(drop).map_err(|error| error.error)
    }
}

/// A folder that goes when it is dropped.
pub struct Scratch {
    folder: tempfile::TempDir,
    _listed: Listed,
}

impl Scratch {
    /// Makes one inside `folder`.
    pub fn new(folder: &Path) -> io::Result<Scratch> {
        let (folder, _listed) = Listed::new(folder, |builder| builder.tempdir_in(folder))?;
        Ok(Scratch { folder, _listed })
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// Gives it a name under which it stays, starting with `prefix`.
    pub fn keep(&self, prefix: &str) -> io::Result<PathBuf> {
        let parent = self.path().parent().unwrap_or(Path::new("."));
        let kept = tempfile::Builder::new().prefix(prefix).tempdir_in(parent)?.path().to_path_buf();
        std::fs::rename(self.path(), &kept).map(|()| kept)
    }
}

/// Makes a folder if need be, and finds out now whether it can be written.
pub fn make_folder(folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)).map(drop)
}

/// How many more bytes can be written in `folder`, if the system says.
pub fn free_space(folder: &Path) -> Option<u64> {
    #[cfg(unix)]
    let free = rustix::fs::statvfs(folder).ok().map(|it| it.f_bavail.saturating_mul(it.f_frsize));
    #[cfg(not(unix))]
    let free = Some(folder).and(None);
    free
}

/// The user's folder for files that can be made again, if there is one.
pub fn cache_folder() -> Option<PathBuf> {
    etcetera::choose_base_strategy().ok().map(|places| places.cache_dir())
}
