//! A table as a file, in blocks that are compressed and checked one by one. docs/endgames.md describes the format.

use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};

use flate2::{Compress, Compression, Decompress, FlushCompress, FlushDecompress, Status};
use rayon::prelude::*;
use upstar_base::budget::Charge;
use upstar_check::Unreadable;
use upstar_solve::Failure;
use upstar_solve::dense::{self, Resources, WORD};
use upstar_values::{Budget, Limit, Result};

use crate::{Ending, Layout, Material, Position, Table, Tables};

/// How every such file starts, before its version.
pub const MAGIC: &str = "upstar endgame ";
const VERSION: &str = "1";
/// The bytes of a table that are compressed together.
pub const BLOCK: usize = 1 << 15;

fn heading(material: Material) -> String {
    format!("{MAGIC}{VERSION}\n{material}\n")
}

/// How many blocks are compressed at a time in a table of so many bytes, and the memory that that takes.
pub(crate) fn packers(bytes: usize, threads: usize) -> (usize, usize) {
    let threads = threads.min(bytes / BLOCK / 16).max(1);
    (16 * threads, threads << 20)
}

fn pack(deflater: &mut Compress, block: &[u8]) -> Result<Vec<u8>> {
    let mut packed = Vec::with_capacity(2 * BLOCK);
    deflater.reset();
    deflater.compress_vec(block, &mut packed, FlushCompress::Finish).or(Err(Limit::Memory))?;
    Ok(packed.as_slice().into())
}

/// A table that has just been labelled, as the compressed blocks of its file.
pub struct Generated {
    material: Material,
    blocks: Vec<Vec<u8>>,
    charge: Charge,
}

impl Generated {
    /// Labels a material, given the tables of its successors. On a cluster, every process gets the whole file.
    pub fn new(
        material: Material,
        successors: &Tables,
        Resources { threads, budget, network, store }: Resources,
    ) -> Result<Generated, Failure> {
        let layout = Layout::new(material);
        let (mut left, mut bytes) = (layout.words(), Vec::new());
        let (batch, need) = packers(left * WORD, threads);
        let mut table = Generated {
            material: layout.material,
            blocks: Vec::new(),
            charge: budget.memory().charge(need)?,
        };
        let network = network.map(|it| it as &mut dyn upstar_solve::Network);
        let resources = Resources { threads, budget, network, store };
        dense::label(&Ending::new(&layout, successors), resources, &mut |low, high| {
            if high.is_some() {
                return Err(Limit::Capacity);
            }
            bytes.extend_from_slice(low.as_flattened());
            left -= low.len();
            if left == 0 || bytes.len() >= batch * BLOCK {
                let whole = if left == 0 { bytes.len() } else { batch * BLOCK };
                table.append(&bytes[..whole], budget)?;
                bytes.drain(..whole);
            }
            Ok(())
        })?;
        Ok(table)
    }

    fn append(&mut self, bytes: &[u8], budget: &Budget) -> Result<()> {
        let blocks = bytes.par_chunks(BLOCK).with_min_len(4).map_init(
            || Compress::new(Compression::new(3), false),
            |deflater, block| budget.poll().and_then(|()| pack(deflater, block)),
        );
        let blocks: Vec<_> = blocks.collect::<Result<_>>()?;
        self.charge.grow(blocks.iter().map(Vec::len).sum())?;
        self.blocks.extend(blocks);
        Ok(())
    }

    /// Writes the file.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut header = heading(self.material).into_bytes();
        for block in &self.blocks {
            header.extend(
                [block.len() as u32, crc32fast::hash(block)].map(u32::to_le_bytes).as_flattened(),
            );
        }
        header.extend(crc32fast::hash(&header).to_le_bytes());
        out.write_all(&header)?;
        self.blocks.iter().try_for_each(|block| out.write_all(block))
    }
}

/// An open file, of which only the header has been read.
pub struct Reader<F> {
    file: F,
    layout: Layout,
    /// Where each block starts, its length and its checksum.
    blocks: Vec<(u64, usize, u32)>,
}

impl<F: Read + Seek> Reader<F> {
    /// Reads and checks the header, and the length of the file.
    pub fn open(mut file: F) -> Result<Reader<F>, Unreadable> {
        let mut start = Vec::new();
        file.by_ref().take(64).read_to_end(&mut start)?;
        let mut lines = start
            .strip_prefix(MAGIC.as_bytes())
            .ok_or(Unreadable::Foreign)?
            .lines()
            .map_while(Result::ok);
        let (version, name) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
        match (Reader::with_header(file, &name), version.parse::<u32>()) {
            (Ok(reader), _) if start.starts_with(heading(reader.material()).as_bytes()) => {
                Ok(reader)
            }
            // If the checksum fits this version, the version is what was damaged.
            (Err(_), Ok(2..)) => Err(Unreadable::Version(version)),
            _ => Err(Unreadable::Damaged),
        }
    }

    fn with_header(mut file: F, name: &str) -> Result<Reader<F>, Unreadable> {
        let layout = Layout::new(name.parse().or(Err(Unreadable::Damaged))?);
        let (mut header, count) =
            (heading(layout.material).into_bytes(), (layout.words() * WORD).div_ceil(BLOCK));
        let list = header.len();
        header.resize(list + 8 * count + 4, 0);
        file.seek(SeekFrom::Start(list as u64))?;
        file.read_exact(&mut header[list..])?;
        let numbers = Vec::from_iter(
            header[list..].as_chunks().0.iter().map(|bytes| u32::from_le_bytes(*bytes)),
        );
        let mut end = header.len() as u64;
        let blocks = Vec::from_iter(numbers.as_chunks().0.iter().map(|&[length, checksum]| {
            end += u64::from(length);
            (end - u64::from(length), length as usize, checksum)
        }));
        let is_whole = crc32fast::hash(&header[..header.len() - 4]) == numbers[2 * count]
            && file.seek(SeekFrom::End(0))? == end
            && blocks.iter().all(|block| block.1 <= 2 * BLOCK);
        if is_whole { Ok(Reader { file, layout, blocks }) } else { Err(Unreadable::Damaged) }
    }

    /// What table it is.
    pub fn material(&self) -> Material {
        self.layout.material
    }

    /// The number of the block that holds a legal position of this material or its flip, and its place in that.
    pub fn locate(&self, position: &Position) -> (usize, usize) {
        let entry = self.layout.entry(position);
        (entry / BLOCK, entry % BLOCK)
    }

    fn packed(&mut self, number: usize) -> Result<Vec<u8>, Unreadable> {
        let (start, length, checksum) = self.blocks[number];
        let mut packed = vec![0; length];
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_exact(&mut packed)?;
        if crc32fast::hash(&packed) == checksum { Ok(packed) } else { Err(Unreadable::Damaged) }
    }

    /// Checks every block against its checksum.
    pub fn check_sums(&mut self, budget: &Budget) -> Result<(), Unreadable> {
        (0..self.blocks.len())
            .try_for_each(|number| Ok(self.packed(number).map(|_| budget.poll())??))
    }

    /// The bytes of a block.
    pub fn block(&mut self, number: usize) -> Result<Vec<u8>, Unreadable> {
        let (packed, mut bytes) = (self.packed(number)?, Vec::with_capacity(BLOCK + 1));
        let status =
            Decompress::new(false).decompress_vec(&packed, &mut bytes, FlushDecompress::Finish);
        match status {
            Ok(Status::StreamEnd)
                if bytes.len() == BLOCK.min(self.layout.words() * WORD - number * BLOCK) =>
            {
                Ok(bytes)
            }
            _ => Err(Unreadable::Damaged),
        }
    }

    /// The whole table.
    pub fn load(mut self, budget: &Budget) -> Result<Table, Unreadable> {
        let mut charge = budget.memory().open();
        let mut plies = charge.reserved(self.layout.words())?;
        for number in 0..self.blocks.len() {
            budget.poll()?;
            plies.extend_from_slice(self.block(number)?.as_chunks().0);
        }
        Ok(Table { layout: self.layout, plies, _charge: charge })
    }
}
