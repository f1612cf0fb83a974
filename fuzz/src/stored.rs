//! What upstar stores. Checksums would stop nearly every input, so each is also tried with correct ones.

use std::io::{Cursor, Write};
use std::path::Path;
use std::time::Duration;

use flate2::Compression;
use flate2::write::DeflateEncoder;
use serde_json::Value;
use upstar_analysis::solution::Problem;
use upstar_calculator::Calculator;
use upstar_check::envelope::Format;
use upstar_chess::file::{BLOCK, MAGIC, Reader};
use upstar_solve::Network;
use upstar_sweep::RowFormat;
use upstar_values::{Budget, Limit};

use crate::{may_load, saved, solver};

/// The first line is the header, and the rest is the body before compression.
fn split(data: &[u8]) -> Option<(Value, &[u8])> {
    let end = data.iter().position(|&byte| byte == b'\n')?;
    Some((serde_json::from_slice(&data[..end]).ok()?, &data[end + 1..]))
}

fn sealed(kind: &'static str, header: &Value, body: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    Format(kind, 1).write(&mut bytes, header, |out| out.write_all(body)).unwrap();
    bytes
}

fn check(path: &Path) {
    drop(
        solver()
            .check(path, None, upstar_calculator::position)
            .map(|check| (check.to_string(), check.to_json())),
    );
}

pub fn certificate(data: &[u8]) {
    if !may_load(data) {
        let file = split(data).map(|(header, body)| sealed("upstar certificate ", &header, body));
        let (_folder, path) = saved("cert", file.as_deref().unwrap_or(data));
        check(&path);
    }
}

/// Unless the data is a whole file, each three bytes change one entry of a sample.
pub fn table(data: &[u8]) {
    if data.starts_with(MAGIC.as_bytes()) {
        return check(&saved("table", data).1);
    }
    let sample = include_bytes!("../../crates/upstar/tests/samples/tables.1/KRvK.utb");
    let mut reader = Reader::open(Cursor::new(sample)).unwrap();
    let (mut plies, count) =
        (Vec::new(), upstar_chess::Layout::new(reader.material()).words() * 64);
    (0..count.div_ceil(BLOCK)).for_each(|block| plies.extend(reader.block(block).unwrap()));
    for &[low, high, byte] in data.as_chunks().0 {
        plies[usize::from(u16::from_le_bytes([low, high])) % count] = byte;
    }
    let (mut file, mut blocks) = (format!("{MAGIC}1\nKRvK\n").into_bytes(), Vec::new());
    for block in plies.chunks(BLOCK) {
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(block).unwrap();
        let packed = packer.finish().unwrap();
        file.extend([packed.len() as u32, crc32fast::hash(&packed)].map(u32::to_le_bytes).concat());
        blocks.extend(packed);
    }
    file.extend(crc32fast::hash(&file).to_le_bytes());
    let (folder, path) = saved("KRvK.utb", &[file, blocks].concat());
    check(&path);
    let mut tablebase = solver().tablebase(Some(folder.path())).unwrap();
    drop(tablebase.stats("KRvK").map(|stats| stats.to_string()));
    drop(tablebase.probe("8/8/8/8/8/2k5/1R6/K7 w").map(|probe| probe.to_pgn()));
}

pub fn grundy_checkpoint(data: &[u8]) {
    let Some((header, body)) = split(data) else { return };
    let (folder, _) = saved("grundy.checkpoint", &sealed("upstar grundy ", &header, body));
    let code = header["game"].as_str().unwrap_or("0.6");
    drop(solver().sequence(code, 3100, Some(folder.path())).and_then(|it| it.report(true)));
}

/// The header says which of the samples' searches the body is for.
pub fn search_checkpoint(data: &[u8]) {
    let Some((header, body)) = split(data) else { return };
    let (name, question) = match header["search"].as_str() {
        Some("winner") => ("winner-b7639ef8", "winner(domineering(4,12),L)"),
        Some("nimber") => ("nimber-1d80feaa", "grundy(cram(5,6))"),
        Some("gravity") => ("gravity-0f595e5b", "winner(connect_four(4,6),L)"),
        Some("score") => ("score-512d04b4", "left_score(dots_and_boxes(2,3))"),
        _ => ("claiming-left-88cea4a0", "winner(mnk(5,5,4),L)"),
    };
    let (folder, _) =
        saved(&format!("{name}.checkpoint"), &sealed("upstar search ", &header, body));
    drop(
        Calculator::new(solver().with_checkpoint(folder.path(), upstar_calculator::position))
            .evaluate(question),
    );
}

fn resume(data: &[u8], network: Option<&mut dyn Network>) {
    let Some((header, body)) = split(data).filter(|_| !may_load(data)) else { return };
    let is_name =
        |step: &&str| step.len() < 40 && step.chars().all(|c| c.is_alphanumeric() || c == '-');
    let Some(step) = header["step"].as_str().filter(is_name) else { return };
    let (folder, _) =
        saved(&format!("{step}.checkpoint"), &sealed("upstar labelling ", &header, body));
    let solver = solver().with_timeout(Duration::from_millis(150));
    let Ok(position) =
        upstar_calculator::position(&solver, header["of"]["game"].as_str().unwrap_or_default())
    else {
        return;
    };
    let problem =
        Problem::position(position, upstar_calculator::position).checkpoint(folder.path());
    if network.is_none() || problem.can_spread() {
        drop(solver.solve_with(&problem, network).and_then(|solution| solution.report(false)));
    }
}

pub fn labelling_checkpoint(data: &[u8]) {
    resume(data, None);
}

/// A cluster of one process.
struct Alone;

impl Network for Alone {
    fn place(&self) -> (usize, usize) {
        (0, 1)
    }

    fn exchange(&mut self, messages: Vec<Vec<u8>>, _: &Budget) -> Result<Vec<Vec<u8>>, Limit> {
        Ok(messages)
    }
}

pub fn cluster_checkpoint(data: &[u8]) {
    resume(data, Some(&mut Alone));
}

/// After the header comes a line for the tally, and then the rows.
pub fn shard(data: &[u8]) {
    let Some((mut header, rest)) = split(data).filter(|it| it.0.is_object() && !may_load(data))
    else {
        return;
    };
    let end = rest.iter().position(|&byte| byte == b'\n').map_or(rest.len(), |end| end + 1);
    let (tally, rows) = rest.split_at(end);
    header["rows"] = serde_json::json!([rows.len(), crc32fast::hash(rows)]);
    let (_folder, path) = saved("shard.sweep", &sealed("upstar sweep ", &header, tally));
    std::fs::write(path.with_extension("rows"), rows).unwrap();
    let Ok(swept) = upstar_sweep::merge(&solver(), &[path]) else { return };
    drop((swept.to_string(), swept.to_json()));
    for name in ["rows.csv", "rows.jsonl", "rows.tex"] {
        drop(swept.write_rows(RowFormat::of(Path::new(name)).unwrap(), &mut Vec::new()));
    }
}

/// The data is the first page of a step of a sample, before compression. The next step then has to read it.
pub fn tier(data: &[u8]) {
    let samples =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../crates/upstar/tests/samples/tiers.1");
    let whole = std::fs::read(samples.join("L-label-16.tier")).unwrap();
    let lines = Vec::from_iter(whole.split_inclusive(|&byte| byte == b'\n').take(2)).concat();
    let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(data).unwrap();
    let page = packer.finish().unwrap();
    let numbers = [page.len() as u32, crc32fast::hash(&page), data.len() as u32, 0, 1, 1];
    let list = numbers.map(u32::to_le_bytes).concat();
    let checksum = crc32fast::hash(&[&lines[..], &list].concat()).to_le_bytes();
    let (folder, _) = saved("L-label-16.tier", &[&lines[..], &page, &list, &checksum].concat());
    for name in (0..16).map(|tier| format!("L-label-{tier}.tier")) {
        std::fs::copy(samples.join(&name), folder.path().join(name)).unwrap();
    }
    let solver = solver().with_timeout(Duration::from_secs(2));
    let position = upstar_calculator::position(&solver, "connect_four(3,6)").unwrap();
    let problem =
        Problem::position(position, upstar_calculator::position).checkpoint(folder.path());
    drop(solver.solve(&problem).and_then(|solution| solution.report(false)));
}
