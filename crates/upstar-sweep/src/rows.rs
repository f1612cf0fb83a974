//! A row for each member: as a shard keeps it, and as users get it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::io::{self, BufRead, BufReader, Seek, Write};
use std::path::Path;

use serde::Serialize;
use upstar_analysis::{Error, Result, Work, json, picture};
use upstar_base::budget::Memo;
use upstar_calculator::question;
use upstar_draw::{Label, formats};
use upstar_formats::{field, quoted};

use crate::part::{Part, open_rows, unusable};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Row {
    pub(crate) index: u64,
    pub(crate) position: String,
    /// How many members it stands for.
    pub(crate) count: u64,
    /// The measure, or the limit that it met; none if the filter left it out.
    pub(crate) result: Option<Result<String, String>>,
}

impl Row {
    pub(crate) fn append(&self, out: &mut Vec<u8>) {
        if let Some(result) = &self.result {
            let row = (
                self.index,
                &self.position,
                self.count,
                result.as_ref().ok(),
                result.as_ref().err(),
            );
            drop(serde_json::to_writer(&mut *out, &row));
            out.push(b'\n');
        }
    }

    fn read(line: &str) -> Option<Row> {
        let (index, position, count, measure, limit): (_, _, _, Option<String>, Option<String>) =
            serde_json::from_str(line).ok()?;
        Some(Row { index, position, count, result: Some(measure.ok_or(limit.unwrap_or_default())) })
    }
}

#[derive(Serialize)]
struct JsonLine<'r> {
    position: &'r str,
    count: u64,
    measure: Option<&'r str>,
    unfinished: Option<&'r str>,
}

/// How rows are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RowFormat {
    /// With a header.
    Csv,
    /// An object to a line.
    JsonLines,
    /// A `longtable`, with pictures.
    Latex,
}

impl RowFormat {
    /// The one that the extension of `path` names.
    pub fn of(path: &Path) -> Result<RowFormat> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "csv" => Ok(RowFormat::Csv),
            "jsonl" | "ndjson" => Ok(RowFormat::JsonLines),
            "tex" => Ok(RowFormat::Latex),
            _ => Err(Error::input(format!(
                "rows are written as .csv, .jsonl or .tex, and {} is none of them",
                quoted(&path.to_string_lossy())
            ))),
        }
    }
}

/// A shard's rows, a few at a time. Its file is closed in between, since there may be thousands of shards.
struct Reader<'p> {
    part: &'p Part,
    offset: u64,
    /// The next is last.
    rows: Vec<Row>,
}

impl Reader<'_> {
    fn next(&mut self, bytes: u64) -> Result<Option<Row>> {
        if self.rows.is_empty() && self.offset < self.part.rows.0 {
            let (path, end) = (self.part.rows_path(), self.part.rows.0.min(self.offset + bytes));
            let mut file = open_rows(&path)?;
            let read = || {
                file.seek(io::SeekFrom::Start(self.offset))?;
                let (mut file, mut line) = (BufReader::new(file), String::new());
                while self.offset < end {
                    line.clear();
                    self.offset += file.read_line(&mut line)? as u64;
                    self.rows.push(Row::read(&line).ok_or(io::ErrorKind::InvalidData)?);
                }
                Ok(())
            };
            read().map_err(unusable(&path))?;
            self.rows.reverse();
        }
        Ok(self.rows.pop())
    }
}

/// The rows of all shards, in the family's order.
pub(crate) struct Rows<'p> {
    readers: Vec<Reader<'p>>,
    firsts: BinaryHeap<Reverse<(Row, usize)>>,
    /// The measures so far, if only the first row with each is wanted.
    seen: Option<Memo<String, ()>>,
}

impl<'p> Rows<'p> {
    pub(crate) fn new(work: &Work, parts: &'p [Part]) -> Result<Rows<'p>> {
        let readers =
            parts.iter().map(|part| Reader { part, offset: 0, rows: Vec::new() }).collect();
        let seen = (parts[0].job["witnesses"] == true).then(|| Memo::new(work.algebra.memory()));
        let mut rows = Rows { readers, firsts: BinaryHeap::new(), seen };
        (0..parts.len()).try_for_each(|place| rows.refill(place)).map(|()| rows)
    }

    fn refill(&mut self, place: usize) -> Result<()> {
        let bytes = (1 << 20) / self.readers.len() as u64 + 1024;
        self.firsts.extend(self.readers[place].next(bytes)?.map(|row| Reverse((row, place))));
        Ok(())
    }

    pub(crate) fn next(&mut self, work: &mut Work) -> Result<Option<Row>> {
        while let Some(Reverse((row, place))) = self.firsts.pop() {
            work.algebra.tick()?;
            self.refill(place)?;
            match (&mut self.seen, &row.result) {
                (Some(seen), Some(Ok(measure))) if seen.get(measure).is_some() => continue,
                (Some(seen), Some(Ok(measure))) => {
                    seen.insert_owning(measure.clone(), (), measure.len())?
                }
                _ => {}
            }
            return Ok(Some(row));
        }
        Ok(None)
    }
}

/// A board in small; or else its text.
fn latex_position(work: &mut Work, text: &str) -> Result<String> {
    let position = match question::position(work, text) {
        Err(error) if error.limit().is_some() => return Err(error),
        position => position.ok().filter(|it| it.summands().any(|part| part.diagram().is_some())),
    };
    let Some(position) = position else {
        return Ok(formats::tex_text(&Label::shortened(text, 60).latex));
    };
    let scene = picture::position(work, &position)?;
    let scale = (260.0 / scene.size()[0]).min(0.4);
    let tikz = work.text(None, |work, _, out| {
        Ok(formats::tikz(&scene.scaled(scale), work.algebra.budget(), out)?)
    })?;
    // Without the kerns, boards in neighbouring rows touch.
    // A member of a family of parameters starts with their values.
    let assigned =
        text.rsplit_once("; ").filter(|it| it.0.contains(" = ")).map(|it| format!("{}: ", it.0));
    let assigned = formats::tex_text(&Label::shortened(&assigned.unwrap_or_default(), 60).latex);
    Ok(format!("{assigned}$\\vcenter{{\\kern3pt\\hbox{{%\n{}}}\\kern3pt}}$", tikz.trim_end()))
}

/// Writes the rows of `parts` in the family's order. The inner result is the file's.
pub(crate) fn write(
    work: &mut Work,
    parts: &[Part],
    format: RowFormat,
    out: &mut dyn Write,
) -> Result<io::Result<()>> {
    let measure = Label::plain(parts[0].job["measure"].as_str().unwrap_or_default());
    let measure = formats::tex_text(&measure.latex);
    let [head, foot] = match format {
        RowFormat::Csv => ["position,count,measure,unfinished\n".into(), String::new()],
        RowFormat::JsonLines => [String::new(), String::new()],
        RowFormat::Latex => [
            format!(
                "% Made by upstar. It needs \\usepackage{{longtable,tikz}}.\n\\begin{{longtable}}{{lrl}}\n\
                 position & count & {measure} \\\\\n\\hline\n\\endhead\n"
            ),
            "\\end{longtable}\n".into(),
        ],
    };
    let mut rows = Rows::new(work, parts)?;
    let mut written = out.write_all(head.as_bytes());
    while written.is_ok()
        && let Some(Row { position, count, result, .. }) = rows.next(work)?
    {
        let result =
            result.as_ref().map_or(Err(""), |result| result.as_deref().map_err(String::as_str));
        let (measure, limit) = (result.ok(), result.err());
        written = match format {
            RowFormat::Csv => {
                let [position, measure] =
                    [&position, measure.unwrap_or_default()].map(|it| field(it, ','));
                writeln!(out, "{position},{count},{measure},{}", limit.unwrap_or_default())
            }
            RowFormat::JsonLines => {
                writeln!(
                    out,
                    "{}",
                    json::text(&JsonLine {
                        position: &position,
                        count,
                        measure,
                        unfinished: limit
                    })
                )
            }
            RowFormat::Latex => {
                let measure = result
                    .map_or_else(|it| Label::plain(&format!("unfinished: {it}")), Label::notation);
                writeln!(
                    out,
                    "{{}}{} & {count} & {} \\\\",
                    latex_position(work, &position)?,
                    formats::tex_text(&measure.latex)
                )
            }
        };
    }
    Ok(written.and_then(|()| out.write_all(foot.as_bytes())).and_then(|()| out.flush()))
}
