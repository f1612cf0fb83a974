//! `upstar sweep`.

use std::io::{self, BufWriter};
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Args, ValueHint};
use upstar_sweep::{Family, Ground, Job, RowFormat, Swept};

use upstar_games::Library;

use crate::cluster::ClusterArgs;
use crate::outputs;
use crate::parse::{count, path, seconds, unguarded};
use crate::session::{Session, Stop};

#[derive(Args)]
#[command(group(ArgGroup::new("family").required(true).args(["size", "regions", "graphs", "vertices", "clauses", "octal", "file", "merge"])))]
#[command(group(ArgGroup::new("played").args(["size", "regions", "graphs", "vertices", "clauses"])))]
#[command(group(ArgGroup::new("random").args(["sample", "climb"])))]
pub struct SweepArgs {
    /// A game on a grid, a strip or graphs; with --for, an expression
    #[arg(requires = "played", value_parser = unguarded)]
    game: Option<String>,
    /// Every board of this size, such as 4x5, or 12 for a strip
    #[arg(long, value_name = "RxC", requires = "game", value_parser = size)]
    size: Option<(usize, usize)>,
    /// Every board of up to so many cells that are joined by their sides, from the smallest
    #[arg(long, value_name = "CELLS", requires = "game", value_parser = count::<usize>)]
    regions: Option<usize>,
    /// What a cell or a vertex may hold [default: the game's symbols, with # only if no piece is among them; on graphs, nothing]
    #[arg(long, value_name = "TEXT", conflicts_with_all = &OTHERS[2..], value_parser = unguarded)]
    symbols: Option<String>,
    /// Compute mirror images apart
    #[arg(long, conflicts_with_all = &OTHERS[1..], conflicts_with = "climb")]
    no_symmetry: bool,
    /// Only so many boards, with each cell chosen at random
    #[arg(long, value_name = "N", conflicts_with_all = OTHERS, value_parser = count::<u64>)]
    sample: Option<u64>,
    /// Only the N boards or graphs that a local search for the greatest measure meets
    #[arg(long, value_name = "N", conflicts_with_all = ["regions", "graphs", "clauses", "octal", "file", "merge"], value_parser = count::<u64>)]
    climb: Option<u64>,
    /// With --climb: the graphs with so many vertices
    #[arg(long, value_name = "N", requires_all = ["game", "climb"], value_parser = count::<usize>)]
    vertices: Option<usize>,
    /// The seed of the sample or the local search [default: 0]
    #[arg(long, value_name = "S", requires = "random", value_parser = count::<u64>)]
    seed: Option<u64>,
    /// Every graph in a file of graph6, sparse6 or digraph6, or on standard input for `-`
    #[arg(long, value_name = "FILE", requires = "game", value_hint = ValueHint::FilePath, value_parser = path)]
    graphs: Option<PathBuf>,
    /// Every value of a variable, as in 'a in 0..40'; give it again for more variables
    #[arg(long = "for", value_name = "CLAUSE", value_parser = unguarded)]
    clauses: Vec<String>,
    /// Every octal code with at most so many digits after the point
    #[arg(long, value_name = "DIGITS", value_parser = count::<u32>)]
    octal: Option<u32>,
    /// Every expression in a file, or on standard input for `-`
    #[arg(short, long, value_hint = ValueHint::FilePath, value_parser = path)]
    file: Option<PathBuf>,
    /// Join the shards in these folders
    #[arg(long, value_name = "DIR", num_args = 1.., value_hint = ValueHint::DirPath, value_parser = path,
        conflicts_with_all = ["measure", "filter", "item_timeout", "shard", "checkpoint", "keep_rows", "hosts", "first", "witnesses"])]
    merge: Vec<PathBuf>,
    /// A function, or an expression in the member `g` [default: value; for codes, period; with --climb, temperature]
    #[arg(long, value_name = "EXPR", value_parser = unguarded)]
    measure: Option<String>,
    /// Measure only the members of which this is true
    #[arg(long = "where", value_name = "EXPR", value_parser = unguarded)]
    filter: Option<String>,
    /// Stop at the first member of which --where is true
    #[arg(long, requires = "filter", conflicts_with = "witnesses")]
    first: bool,
    /// Give the first member with each measure, and rows for those alone
    #[arg(long)]
    witnesses: bool,
    /// The time for each member; one that needs more is listed as unfinished
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    item_timeout: Duration,
    /// Write a row for each member, as .csv, .jsonl, or a table with pictures in .tex
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = path)]
    out: Option<PathBuf>,
    /// Print only the rows, as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Keep the work in this folder as it goes, and resume from there
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, value_parser = path)]
    checkpoint: Option<PathBuf>,
    /// Do only part I of N, from 0, for --merge to join
    #[arg(long, value_name = "I/N", requires = "checkpoint", conflicts_with = "hosts", value_parser = shard)]
    shard: Option<(usize, usize)>,
    /// Keep the rows in the checkpoint, for a merge to write
    #[arg(long, requires = "checkpoint")]
    keep_rows: bool,
    #[command(flatten)]
    cluster: ClusterArgs,
}

/// The families but --size. The first also takes --no-symmetry, and the first two take --symbols.
const OTHERS: [&str; 7] = ["regions", "graphs", "vertices", "clauses", "octal", "file", "merge"];

fn size(text: &str) -> Result<(usize, usize), String> {
    let (rows, columns) = text.split_once(['x', 'X', '×', ',']).unwrap_or(("1", text));
    count(rows)
        .and_then(|rows| Ok((rows, count(columns)?)))
        .or(Err("expected rows and columns, such as 4x5".into()))
}

fn shard(text: &str) -> Result<(usize, usize), String> {
    let both =
        text.split_once('/').and_then(|(shard, shards)| count(shard).ok().zip(count(shards).ok()));
    both.filter(|both| both.0 < both.1 && both.1 <= 100_000)
        .ok_or_else(|| "expected I/N, with I from 0 to N-1, and N at most 100000".into())
}

impl SweepArgs {
    fn job(&self) -> Option<Job> {
        let game = self.game.clone().unwrap_or_default();
        let (symbols, symmetry, seed) =
            (self.symbols.clone(), !self.no_symmetry, self.seed.unwrap_or(0));
        let family = match self {
            &SweepArgs { climb: Some(count), size: Some(size), .. } => {
                Family::Climb { game, ground: Ground::Board(size, symbols), count, seed }
            }
            &SweepArgs { climb: Some(count), vertices: Some(order), .. } => {
                Family::Climb { game, ground: Ground::Graph(order), count, seed }
            }
            &SweepArgs { size: Some(size), .. } => Family::Boards {
                game,
                size,
                symbols,
                symmetry,
                sample: self.sample.map(|count| (count, seed)),
            },
            &SweepArgs { regions: Some(cells), .. } => {
                Family::Regions { game, cells, symbols, symmetry }
            }
            SweepArgs { graphs: Some(file), .. } => {
                Family::Graphs { game, file: file.clone(), symbols }
            }
            SweepArgs { clauses, .. } if !clauses.is_empty() => {
                Family::Parameters { expression: self.game.clone(), clauses: clauses.clone() }
            }
            &SweepArgs { octal: Some(digits), .. } => Family::Octal { digits },
            _ => Family::Expressions { file: self.file.clone()? },
        };
        let beside_out = self
            .out
            .as_deref()
            .and_then(|out| Some(outputs::full_path(out).ok()?.parent()?.into()));
        Some(Job {
            family,
            measure: self.measure.clone(),
            filter: self.filter.clone(),
            item_timeout: self.item_timeout,
            keeps_rows: self.keep_rows || self.csv || self.out.is_some(),
            finds_witnesses: self.witnesses,
            stops_at_first: self.first,
            shard: self.shard.unwrap_or((0, 1)),
            checkpoint: self.checkpoint.clone(),
            scratch: self.checkpoint.clone().filter(|it| it.is_dir()).or(beside_out),
        })
    }

    fn print(&self, session: &mut Session, swept: &Swept) -> Result<(), Stop> {
        let written = session.calculate(|_| {
            self.out.iter().try_for_each(|path| swept.save(path))?;
            self.csv.then(|| swept.print_rows(&mut BufWriter::new(io::stdout().lock()))).transpose()
        });
        match written {
            Err(error) => Err(error.into()),
            Ok(Some(written)) => written.map_err(Stop::unwritten),
            Ok(None) if session.json => session.print(swept.to_json()),
            Ok(None) => session.print(swept),
        }
    }
}

pub fn run(session: &mut Session, args: &SweepArgs) -> Result<(), Stop> {
    let out = args.out.as_deref().filter(|_| args.cluster.prints());
    out.map(RowFormat::of).transpose()?;
    outputs::check(session, "", out)?;
    let swept = match args.job() {
        None => {
            session.calculate(|calculator| upstar_sweep::merge(calculator.solver(), &args.merge))
        }
        Some(job) => {
            let identity = format!(
                "sweep {}, {:?} each",
                job.identity(&session.calculator.solver().with_library(Library::default())),
                job.item_timeout
            );
            args.cluster.calculate(session, &identity, |calculator, network| {
                upstar_sweep::sweep(calculator.solver(), &job, network)
            })?
        }
    };
    let swept = swept?;
    swept.notes.iter().for_each(|note| session.note(note));
    if args.cluster.prints() { args.print(session, &swept) } else { Ok(()) }
}
