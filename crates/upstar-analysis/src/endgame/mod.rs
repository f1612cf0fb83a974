//! What `upstar endgame` does.

mod folder;
mod probe;
mod stats;

use std::path::{Path, PathBuf};

use folder::Folder;
pub(crate) use folder::{Verified, check};
pub use probe::Probe;
pub use stats::EndgameStats;
use upstar_chess::Material;
use upstar_solve::Network;

use crate::error::{Error, Result};
use crate::solver::Solver;

/// A folder of chess endgame tables, which give the distance to mate with up to five men.
///
/// ```
/// use upstar::{Solver, Verdict};
///
/// # let folder = tempfile::tempdir().unwrap();
/// let mut tablebase = Solver::new().tablebase(Some(folder.path()))?;
/// let probe = tablebase.probe("8/k1P5/2K5/8/8/8/8/8 w - - 0 1")?;
/// assert_eq!((probe.verdict(), probe.plies()), (Verdict::Win, Some(3)));
/// assert_eq!(probe.best_moves(), ["c7c8r"]);
/// # Ok::<(), upstar::Error>(())
/// ```
pub struct Tablebase {
    solver: Solver,
    folder: Folder,
}

impl Solver {
    /// The endgame tables in `folder`, or by default in the user's cache. Nothing is read or written yet.
    pub fn tablebase(&self, folder: Option<&Path>) -> Result<Tablebase> {
        let path = match (folder, upstar_base::files::cache_folder()) {
            (Some(folder), _) => folder.into(),
            (_, Some(cache)) => cache.join("upstar").join("endgames"),
            _ => {
                return Err(Error::input(
                    "there is no home folder to keep tables in; name one with --dir",
                ));
            }
        };
        Ok(Tablebase {
            solver: self.clone(),
            folder: Folder::new(path, None, self.engine().store().memory()),
        })
    }
}

fn material(text: &str) -> Result<Material> {
    text.parse().map_err(|flaw| Error::input(format!("{}: {flaw}", upstar_formats::quoted(text))))
}

/// As [`Tablebase::build`], in step with the processes of any `network`. Each gets all the files.
pub fn build_with(
    tablebase: &mut Tablebase,
    materials: &[impl AsRef<str>],
    network: Option<&mut dyn Network>,
) -> Result<Vec<PathBuf>> {
    let mut wanted = Vec::new();
    for text in materials.iter().map(AsRef::as_ref) {
        let named = match text.parse() {
            Ok(men @ 3..=5) => Material::all(men),
            Ok(_) => {
                return Err(Error::input(format!("tables have 3, 4 or 5 men, and not {text}")));
            }
            Err(_) => vec![material(text)?.standard()],
        };
        named
            .into_iter()
            .for_each(|material| wanted.extend((!wanted.contains(&material)).then_some(material)));
    }
    tablebase.solver.run(|work| tablebase.folder.build(work, (&wanted, None), network))?;
    Ok(wanted.into_iter().map(|material| tablebase.folder.file(material)).collect())
}

impl Tablebase {
    /// Makes sure that some tables, and all that they lead to, are there and whole. Each is named
    /// by its material, such as `KQvKR`; `3`, `4` or `5` names every table with so many men.
    ///
    /// It gives the files of the tables named.
    pub fn build(&mut self, materials: &[impl AsRef<str>]) -> Result<Vec<PathBuf>> {
        build_with(self, materials, None)
    }

    /// The result of the position in a FEN. Missing tables of up to four men are built.
    /// One of five is not needed for a mate within five plies.
    pub fn probe(&mut self, fen: &str) -> Result<Probe> {
        let read = upstar_chess::Position::from_fen(fen);
        let (position, number) = read.map_err(|(message, span)| Error::input(message).at(span))?;
        self.solver.run(|work| {
            let mut is_lacking = false;
            let read = Probe::from_tables(position, number, &mut |position| {
                let byte = self.folder.byte(work, position);
                byte.inspect_err(|_| is_lacking = self.folder.lacks(position.material().standard()))
            });
            match read {
                Err(refusal) if is_lacking => {
                    Probe::searched(position, number, work.algebra.budget())?.ok_or(refusal)
                }
                read => read,
            }
        })
    }

    /// How many positions of a material have each result. Missing tables of up to four men are built.
    pub fn stats(&mut self, material: &str) -> Result<EndgameStats> {
        let material = self::material(material)?;
        self.solver.run(|work| {
            self.folder.refuse_if_long(material.standard())?;
            let table = self.folder.load(work, material.standard())?;
            Ok(EndgameStats::new(material, table.counts(work.algebra.budget())?))
        })
    }

    /// Remarks since the last call of this: which files were damaged, and which tables were built.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.folder.take_notes()
    }
}

impl std::fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Tablebase").field("folder", &self.folder.path).finish_non_exhaustive()
    }
}
