//! Tables on disk: finding them, building what is missing, and replacing what is damaged.
//!
//! A file gets its name only once it is whole, and always has the same bytes, so processes need no lock.

use std::fs::File;
use std::io::{Cursor, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;
use serde::Serialize;
use upstar_base::budget::{Charge, Memory};
use upstar_check::Unreadable;
use upstar_chess::file::{BLOCK, Generated, Reader};
use upstar_chess::{Material, Position, Table, Tables};
use upstar_solve::dense::{Resources, TierStore};
use upstar_solve::{Failure, Network};

use crate::error::{Error, Result, failed, size};
use crate::tiers::{Place, TierFolder};
use crate::work::Work;

/// Larger tables are built only on request.
const QUICK_MEN: usize = 4;
/// How many blocks are kept for probing.
const KEPT: usize = 1 << 11;

pub(super) struct Folder {
    pub(super) path: PathBuf,
    /// A folder that is read for tables which this one lacks.
    source: Option<PathBuf>,
    readers: HashMap<Material, Reader<File>>,
    blocks: HashMap<(Material, usize), Vec<u8>>,
    charge: Charge,
    damaged: Vec<PathBuf>,
    built: Vec<String>,
}

/// `wanted` and all that they lead to, each after its successors.
fn closure(wanted: &[Material]) -> Vec<Material> {
    fn add(material: Material, order: &mut Vec<Material>) {
        if !order.contains(&material) {
            material.successors().into_iter().for_each(|next| add(next, order));
            order.push(material);
        }
    }
    let mut order = Vec::new();
    wanted.iter().for_each(|&material| add(material, &mut order));
    order
}

/// What was read, or `None` if the file is damaged.
fn unless_damaged<T>(path: &Path, read: Result<T, Unreadable>) -> Result<Option<T>> {
    match read {
        Ok(found) => Ok(Some(found)),
        Err(Unreadable::Limit(limit)) => Err(limit.into()),
        Err(Unreadable::Version(version)) => Err(upstar_formats::too_new(path, &version)),
        Err(Unreadable::Damaged | Unreadable::Foreign) => Ok(None),
    }
}

impl Folder {
    pub(super) fn new(path: PathBuf, source: Option<PathBuf>, memory: &Arc<Memory>) -> Folder {
        let (readers, blocks, damaged, built) = Default::default();
        Folder { path, source, readers, blocks, charge: memory.open(), damaged, built }
    }

    pub(super) fn file(&self, material: Material) -> PathBuf {
        let name = format!("{material}.utb");
        let elsewhere = self.source.as_ref().filter(|_| !self.path.join(&name).exists());
        elsewhere.unwrap_or(&self.path).join(name)
    }

    pub(super) fn take_notes(&mut self) -> Vec<String> {
        let note =
            |path: PathBuf| format!("{} is damaged, and is to be built again", path.display());
        let mut notes = Vec::from_iter(self.damaged.drain(..).map(note));
        if !self.built.is_empty() {
            notes.push(format!("built {}", std::mem::take(&mut self.built).join(", ")));
        }
        notes
    }

    /// What `read` makes of a table's file; `None` if that is missing, or is damaged, which is noted.
    fn read<T>(
        &mut self,
        material: Material,
        read: impl FnOnce(Reader<File>) -> Result<T, Unreadable>,
    ) -> Result<Option<T>> {
        let path = self.file(material);
        let file = match File::open(&path) {
            Ok(file) => file,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => {
                return Err(Error::input(format!(
                    "cannot read {}: {}",
                    path.display(),
                    error.kind()
                )));
            }
        };
        let named = |reader: Reader<File>| {
            if reader.material() == material { read(reader) } else { Err(Unreadable::Damaged) }
        };
        let found = unless_damaged(&path, Reader::open(file).and_then(named))?;
        if found.is_none() && !self.damaged.contains(&path) {
            self.damaged.push(path);
        }
        Ok(found)
    }

    /// Whether a table was never built, and is too large to build unasked.
    pub(super) fn lacks(&self, material: Material) -> bool {
        material.men() > QUICK_MEN && !self.file(material).exists()
    }

    /// Refuses a table that it [lacks](Folder::lacks).
    pub(super) fn refuse_if_long(&self, material: Material) -> Result<()> {
        if !self.lacks(material) {
            return Ok(());
        }
        let need =
            closure(&[material]).into_iter().map(|it| Table::need(it, None, 1)).max().unwrap_or(0);
        Err(Error::input(format!(
            "{} has no table of {material}; `upstar endgame build {material}` makes it, in about {} of memory",
            self.path.display(),
            size(need)
        )))
    }

    /// Builds those of `wanted` and of all that they lead to that are missing or damaged, and any that is `spoilt`.
    /// With a `network`, the processes share the building of each table that any of them lacks.
    pub(super) fn build(
        &mut self,
        work: &Work,
        (wanted, spoilt): (&[Material], Option<Material>),
        mut network: Option<&mut (dyn Network + '_)>,
    ) -> Result<()> {
        let (budget, threads, all) =
            (work.algebra.budget(), work.engine.threads(), closure(wanted));
        let mut lacks = Vec::new();
        for &material in &all {
            let is_missing = spoilt == Some(material)
                || self.read(material, |mut reader| reader.check_sums(budget))?.is_none();
            lacks.push(u8::from(is_missing));
        }
        let processes = network.as_ref().map(|network| network.place().1);
        let lacks = match network.as_mut().zip(processes) {
            Some((network, processes)) => network.exchange(vec![lacks; processes], budget)?,
            None => vec![lacks],
        };
        let is_lacked = |place: usize| lacks.iter().any(|said| said.get(place) == Some(&1));
        let missing = Vec::from_iter((0..all.len()).filter(|&it| is_lacked(it)).map(|it| all[it]));
        let Some(need) = missing.iter().map(|&it| Table::need(it, processes, threads)).max() else {
            return Ok(());
        };
        self.forget_blocks();
        Failure::unless_room(need, budget).map_err(failed)?;
        upstar_formats::make_folder(&self.path)?;
        for material in missing {
            let successors = self.successors(work, material)?;
            let place = Place::Temporary(Some(&self.path));
            let tiers = TierFolder::new(place, material.to_string().into(), budget);
            let store = processes.map(|_| &tiers as &dyn TierStore);
            let network = network.as_deref_mut().map(|it| it as &mut dyn Network);
            let table = Generated::new(
                material,
                &successors,
                Resources { threads, budget, network, store },
            );
            let table = tiers.explain(table.map_err(failed))?;
            upstar_formats::save(&self.path.join(format!("{material}.utb")), |out| {
                Ok(table.write(out))
            })?;
            self.readers.remove(&material);
            self.built.push(material.to_string());
        }
        Ok(())
    }

    /// As [`Folder::read`], but a table that cannot be read is first built.
    fn obtain<T>(
        &mut self,
        work: &Work,
        material: Material,
        read: impl Fn(Reader<File>) -> Result<T, Unreadable>,
    ) -> Result<T> {
        if let Some(found) = self.read(material, &read)? {
            return Ok(found);
        }
        self.build(work, (&[material], Some(material)), None)?;
        let lost = Error::input(format!(
            "{} was built, but cannot be read back",
            self.file(material).display()
        ));
        self.read(material, read)?.ok_or(lost)
    }

    pub(super) fn load(&mut self, work: &Work, material: Material) -> Result<Table> {
        self.obtain(work, material, |reader| reader.load(work.algebra.budget()))
    }

    fn successors(&mut self, work: &Work, material: Material) -> Result<Tables> {
        material
            .successors()
            .into_iter()
            .map(|next| self.load(work, next))
            .collect::<Result<_>>()
            .map(Tables)
    }

    fn forget_blocks(&mut self) {
        self.blocks.clear();
        self.charge.release();
    }

    /// The byte of a position in its table. Only its block is read.
    pub(super) fn byte(&mut self, work: &Work, position: &Position) -> Result<u8> {
        work.algebra.budget().poll()?;
        let material = position.material().standard();
        if let Some(reader) = self.readers.get_mut(&material) {
            let (number, place) = reader.locate(position);
            if let Some(block) = self.blocks.get(&(material, number)) {
                return Ok(block[place]);
            } else if let Ok(block) = reader.block(number) {
                let byte = block[place];
                if self.blocks.len() < KEPT && self.charge.grow(BLOCK).is_ok() {
                    self.blocks.insert((material, number), block);
                } else {
                    self.forget_blocks();
                }
                return Ok(byte);
            }
        }
        self.refuse_if_long(material)?;
        let (byte, reader) = self.obtain(work, material, |mut reader| {
            let (number, place) = reader.locate(position);
            Ok((reader.block(number)?[place], reader))
        })?;
        self.readers.insert(material, reader);
        Ok(byte)
    }
}

/// A table that was found right: its name, how many smaller ones it rests on, and the legal entries of all.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Verified {
    pub(crate) material: String,
    pub(crate) smaller_tables: usize,
    pub(crate) positions: u64,
    /// The damaged files of smaller tables, in whose stead new ones were checked.
    pub(crate) damaged: Vec<String>,
}

/// Verifies the table in `bytes`, which came from `path`, and every table that it rests on.
/// Those are read from beside it, or else built in a temporary folder.
pub(crate) fn check(work: &Work, path: &Path, bytes: &[u8]) -> Result<Result<Verified, String>> {
    let (budget, threads) = (work.algebra.budget(), work.engine.threads());
    let read = Reader::open(Cursor::new(bytes)).and_then(|reader| reader.load(budget));
    let Some(table) = unless_damaged(path, read)? else {
        return Ok(Err("the file is damaged or cut short".into()));
    };
    let scratch = upstar_formats::scratch(None)?;
    let mut folder =
        Folder::new(scratch.path().into(), path.parent().map(Into::into), budget.memory());
    let (top, mut given, mut positions) = (table.material(), Some(table), 0);
    let all = closure(&[top]);
    // The table itself comes first, so that a flaw in it is found soon.
    for &material in all.iter().rev() {
        let table = given.take().map_or_else(|| folder.load(work, material), Ok)?;
        match upstar_chess::verify(&table, &folder.successors(work, material)?, threads, budget)? {
            Ok(count) => positions += count,
            Err(flaw) if material == top => return Ok(Err(flaw)),
            Err(flaw) => {
                return Ok(Err(format!(
                    "it rests on {}, in which {flaw}",
                    folder.file(material).display()
                )));
            }
        }
    }
    let damaged = folder.damaged.iter().map(|path| path.display().to_string()).collect();
    Ok(Ok(Verified {
        material: top.to_string(),
        smaller_tables: all.len() - 1,
        positions,
        damaged,
    }))
}
