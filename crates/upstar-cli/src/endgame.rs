//! `upstar endgame`.

use std::path::{Path, PathBuf};

use clap::{Subcommand, ValueHint};
use upstar_analysis::endgame::{Tablebase, build_with};
use upstar_formats::Lines;

use crate::cluster::ClusterArgs;
use crate::json::Line;
use crate::parse::{path, unguarded};
use crate::session::{Session, Stop};

#[derive(clap::Args)]
pub struct EndgameArgs {
    #[command(subcommand)]
    command: Command,
    /// The folder of the tables [default: upstar/endgames in your cache folder]
    #[arg(long, global = true, value_name = "DIR", value_hint = ValueHint::DirPath, value_parser = path)]
    dir: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Command {
    /// Build tables, and the smaller ones that they lead to
    Build {
        /// White's men and Black's, as KQvKR or KQKR; or 3, 4 or 5 for every table with so many
        #[arg(value_name = "MATERIAL", required = true, value_parser = unguarded)]
        materials: Vec<String>,
        #[command(flatten)]
        cluster: ClusterArgs,
    },
    /// Give the result of a position, its best moves and a line to mate
    Probe {
        /// Positions of up to five men; tables of up to four are built as needed
        #[arg(value_name = "FEN", required_unless_present = "file", conflicts_with = "file", value_parser = unguarded)]
        fen: Vec<String>,
        /// Read a FEN from each line of a file, or of standard input for `-`
        #[arg(short, long, value_hint = ValueHint::FilePath, value_parser = path)]
        file: Option<PathBuf>,
        /// Print only the line, as PGN
        #[arg(long, conflicts_with = "json")]
        pgn: bool,
    },
    /// Count the wins, draws and losses of a table, and find its longest mates
    Stats {
        /// White's men and Black's, as KQvKR or KQKR
        #[arg(value_parser = unguarded)]
        material: String,
    },
}

/// Prints what `ask` makes of the tables, or why it could not. `place` says which line of a file `input` is.
fn answer(
    session: &mut Session,
    tablebase: &mut Tablebase,
    (input, place): (&str, &str),
    ask: impl FnOnce(&mut Tablebase) -> upstar_analysis::Result<String>,
) -> Result<(), Stop> {
    let report = session.calculate(|_| ask(tablebase));
    conclude(session, tablebase, (input, place), report)
}

fn conclude(
    session: &mut Session,
    tablebase: &mut Tablebase,
    (input, place): (&str, &str),
    report: upstar_analysis::Result<String>,
) -> Result<(), Stop> {
    tablebase.take_notes().iter().for_each(|note| session.note(note));
    match report {
        Ok(report) => session.print(report),
        Err(error) => {
            session.report(input, place, &error)?;
            if error.limit().is_some() { Err(Stop::Quietly) } else { Ok(()) }
        }
    }
}

pub fn run(session: &mut Session, args: &EndgameArgs) -> Result<(), Stop> {
    let opened = session.calculator.solver().tablebase(args.dir.as_deref());
    let (tablebase, json) = (&mut opened?, session.json);
    match &args.command {
        Command::Build { materials, cluster } => {
            let input = materials.join(" ");
            let built =
                cluster.calculate(session, &format!("endgame build {input}"), |_, network| {
                    build_with(tablebase, materials, network)
                })?;
            if !cluster.prints() && built.is_ok() {
                return Ok(());
            }
            let report = built.map(|files| {
                let files = Vec::from_iter(files.iter().map(|file| file.display().to_string()));
                if json { Line::Tables { files }.to_string() } else { files.join("\n") }
            });
            conclude(session, tablebase, (&input, ""), report)
        }
        Command::Stats { material } => answer(session, tablebase, (material, ""), |tablebase| {
            tablebase
                .stats(material)
                .map(|stats| if json { stats.to_json() } else { stats.to_string() })
        }),
        Command::Probe { fen, file, pgn } => {
            // A FEN that was typed without quotes arrives as several words.
            let fens =
                Vec::from_iter(fen.chunk_by(|_, next| !next.contains('/')).map(|it| it.join(" ")));
            let gap = if fens.len() == 1 { "" } else { "\n" };
            let mut probe = |session: &mut Session, fen: &str, place: &str| {
                answer(session, tablebase, (fen, place), |tablebase| {
                    tablebase.probe(fen).map(|probe| match (json, pgn) {
                        (true, _) => probe.to_json(),
                        (_, true) => probe.to_pgn() + gap,
                        _ => probe.to_string() + gap,
                    })
                })
            };
            if let Some(name) = fens.iter().find(|fen| Path::new(fen).is_file()) {
                return Err(Stop::Unusable(format!(
                    "{name} is a file; `--file` reads the positions in one"
                )));
            }
            let Some(file) = file else {
                return fens.iter().try_for_each(|fen| probe(session, fen, ""));
            };
            let mut lines = Lines::open(file, &session.calculator.solver().between_calls())?;
            while let Some((_, fen)) = lines.read()? {
                probe(session, &fen, &lines.place())?;
            }
            Ok(())
        }
    }
}
