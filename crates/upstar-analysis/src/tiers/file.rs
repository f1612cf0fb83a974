//! One share of one step of a dense labelling, as a file. docs/large-games.md describes the format.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde_json::Value;
use upstar_base::budget::Charge;
use upstar_base::files::Replacement;
use upstar_check::Unreadable;
use upstar_values::Budget;

const MAGIC: &str = "upstar tier ";
const VERSION: &str = "1";

/// The longest header, which holds the text of any rule files, and the longest page.
const LONGEST_HEADER: u64 = 1 << 26;
const LONGEST_PAGE: u32 = 1 << 19;

/// A file that is being written. It gets its name only when it is finished.
pub(super) struct Writer {
    file: Replacement,
    /// The two lines, and then the length and the checksum of each page so far.
    summed: Vec<u8>,
    lines: usize,
}

impl Writer {
    pub(super) fn new(path: &Path, header: &Value) -> io::Result<Writer> {
        let summed = format!("{MAGIC}{VERSION}\n{header}\n").into_bytes();
        let mut file = Replacement::new(path.into())?;
        file.writer().write_all(&summed)?;
        Ok(Writer { file, lines: summed.len(), summed })
    }

    pub(super) fn push(&mut self, packed: &[u8]) -> io::Result<()> {
        let numbers = [packed.len() as u32, crc32fast::hash(packed)];
        self.summed.extend(numbers.map(u32::to_le_bytes).as_flattened());
        self.file.writer().write_all(packed)
    }

    pub(super) fn finish(mut self, counts: &[u64]) -> io::Result<()> {
        let pages = (self.summed.len() - self.lines) / 8;
        self.summed.extend(counts.iter().copied().flat_map(u64::to_le_bytes));
        self.summed
            .extend([pages as u32, counts.len() as u32].map(u32::to_le_bytes).as_flattened());
        self.summed.extend(crc32fast::hash(&self.summed).to_le_bytes());
        self.file.writer().write_all(&self.summed[self.lines..])?;
        self.file.finish()
    }
}

/// A finished file, of which all but the pages has been read and checked.
pub(super) struct TierFile {
    pub(super) path: PathBuf,
    pub(super) header: Value,
    pub(super) counts: Vec<u64>,
    /// Where each page starts, its length and its checksum.
    pages: Vec<(u64, u32, u32)>,
    _charge: Charge,
}

fn numbers(bytes: &[u8]) -> impl Iterator<Item = [u32; 2]> {
    let halves = |number: u64| [number as u32, (number >> 32) as u32];
    bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).map(halves)
}

impl TierFile {
    pub(super) fn open(path: &Path, budget: &Budget) -> Result<TierFile, Unreadable> {
        let (mut file, mut summed) = (BufReader::new(File::open(path)?), Vec::new());
        file.by_ref().take(32).read_until(b'\n', &mut summed)?;
        let version = summed.strip_prefix(MAGIC.as_bytes()).ok_or(Unreadable::Foreign)?;
        match String::from_utf8_lossy(version).trim_end() {
            VERSION => {}
            later if later.parse::<u32>().is_ok() => return Err(Unreadable::Version(later.into())),
            _ => return Err(Unreadable::Damaged),
        }
        let first = summed.len();
        file.by_ref().take(LONGEST_HEADER).read_until(b'\n', &mut summed)?;
        let (lines, mut last) = (summed.len(), [0; 12]);
        let end = file.seek(SeekFrom::End(-12))?;
        file.read_exact(&mut last)?;
        let [pages, counts] = numbers(&last).next().unwrap_or_default().map(u64::from);
        let list = end.checked_sub(8 * (pages + counts)).filter(|&list| list >= lines as u64);
        let list = list.ok_or(Unreadable::Damaged)?;
        let _charge = budget.memory().charge(3 * (end - list) as usize)?;
        file.seek(SeekFrom::Start(list))?;
        file.take(end + 8 - list).read_to_end(&mut summed)?;
        if crc32fast::hash(&summed).to_le_bytes() != last[8..] {
            return Err(Unreadable::Damaged);
        }
        let header = serde_json::from_slice(&summed[first..lines]).or(Err(Unreadable::Damaged))?;
        let (places, rest) = summed[lines..summed.len() - 8].split_at(8 * pages as usize);
        let counts = rest.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        let mut next = lines as u64;
        let pages = Vec::from_iter(numbers(places).map(|[length, checksum]| {
            next += u64::from(length);
            (next - u64::from(length), length, checksum)
        }));
        let is_whole = next == list && pages.iter().all(|page| page.1 <= LONGEST_PAGE);
        let file = TierFile { path: path.into(), header, counts, pages, _charge };
        if is_whole { Ok(file) } else { Err(Unreadable::Damaged) }
    }

    /// How many pages it has.
    pub(super) fn len(&self) -> usize {
        self.pages.len()
    }

    /// Visits some pages, by their places in the file, each once it is checked.
    pub(super) fn read(
        &self,
        places: Range<usize>,
        mut visit: impl FnMut(Vec<u8>) -> Result<(), Unreadable>,
    ) -> Result<(), Unreadable> {
        // A labelling has many files, so none is kept open.
        let mut file = File::open(&self.path)?;
        for &(start, length, checksum) in self.pages.get(places).ok_or(Unreadable::Damaged)? {
            let mut packed = vec![0; length as usize];
            file.seek(SeekFrom::Start(start))?;
            file.read_exact(&mut packed)?;
            if crc32fast::hash(&packed) != checksum {
                return Err(Unreadable::Damaged);
            }
            visit(packed)?;
        }
        Ok(())
    }
}
