//! Temporary files and folders, which must go however the process ends.
//!
//! At a signal, `exit` removes them. After a kill, the next process to write in their folder does:
//! their owner holds a lock on each, so one that can be locked has been left behind.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use parking_lot::Mutex;

const PREFIX: &str = ".upstar-";
const SUFFIX: &str = ".tmp";

/// Some shared file systems hide one machine's locks from another, whose files are left alone for this long.
const FOREIGN_AGE: Duration = Duration::from_secs(7 * 24 * 3600);

/// How the names made on this machine start.
static OWN_PREFIX: LazyLock<String> = LazyLock::new(|| {
    let host = sysinfo::System::host_name().unwrap_or_default();
    format!("{PREFIX}{:08x}-", crc32fast::hash(host.as_bytes()))
});

static LISTED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Keeps a path locked and on the list until it is dropped.
pub(super) struct Listed {
    path: PathBuf,
    _lock: Option<File>,
}

impl Listed {
    /// Lists what `make` makes in `folder`, with no moment at which that exists unlisted.
    pub(super) fn new<T: AsRef<Path>>(
        folder: &Path,
        make: impl Fn(&mut tempfile::Builder) -> io::Result<T>,
    ) -> io::Result<(T, Listed)> {
        let mut listed = LISTED.lock();
        remove_leftovers(folder, &listed);
        loop {
            let made = make(tempfile::Builder::new().prefix(&*OWN_PREFIX).suffix(SUFFIX))?;
            let path = made.as_ref().to_path_buf();
            // A file system without locks is no reason to stop.
            let lock = File::open(&path).ok().filter(|file| cfg!(unix) && file.lock().is_ok());
            // Another process may have removed it before it was locked.
            if path.exists() {
                listed.push(path.clone());
                return Ok((made, Listed { path, _lock: lock }));
            }
        }
    }
}

impl Drop for Listed {
    fn drop(&mut self) {
        LISTED.lock().retain(|path| *path != self.path);
    }
}

fn remove(path: &Path) {
    drop(std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path)));
}

/// A process looks through each folder only once, since a checkpoint is saved every second.
fn remove_leftovers(folder: &Path, in_use: &[PathBuf]) {
    static SEEN: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !SEEN.lock().insert(folder.into()) {
        return;
    }
    for entry in folder.read_dir().into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_temporary = name.starts_with(PREFIX) && name.ends_with(SUFFIX);
        let Some(Ok(metadata)) = is_temporary.then(|| entry.metadata()) else { continue };
        let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
        let is_old = age.is_some_and(|age| age > FOREIGN_AGE);
        // Windows would hide a locked file's contents from its own writer, so nothing is locked there.
        let is_lock_seen = cfg!(unix) && name.starts_with(&*OWN_PREFIX);
        let path = entry.path();
        if (metadata.is_file() || metadata.is_dir())
            && (is_lock_seen || is_old)
            && !in_use.contains(&path)
        {
            let file = File::open(&path);
            if cfg!(not(unix)) || file.as_ref().is_ok_and(|file| file.try_lock().is_ok()) {
                remove(&path);
            }
        }
    }
}

/// Removes every temporary file and folder, for a process that leaves without dropping their owners.
pub fn remove_temporaries() {
    LISTED.lock().iter().for_each(|path| remove(path));
}

/// Removes every temporary file and folder, and ends the process.
pub fn exit(status: i32) -> ! {
    let listed = LISTED.lock();
    listed.iter().for_each(|path| remove(path));
    std::process::exit(status)
}
