//! `upstar draw`.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use upstar_analysis::picture::Picture;
use upstar_analysis::solution::Problem;
use upstar_calculator::Calculator;

use crate::infinite::ConstructionArgs;
use crate::json::Line;
use crate::outputs;
use crate::parse::{count, path, unguarded};
use crate::session::{Session, Stop};
use crate::solve::ProblemArgs;

#[derive(Args)]
#[command(mut_arg("input", |input| input.help(
    "A position, a value or a picture; a graph or a tree, as for `solve`; or a game of infinite chess (.icn)"
)))]
pub struct DrawArgs {
    #[command(flatten)]
    game: ProblemArgs,
    /// Write .svg, .png, .tex for TikZ, .html, or for a graph .dot [default: SVG on standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, value_parser = path)]
    out: Option<PathBuf>,
    /// Draw the graph of a position's states, as --misere, --first and --no-symmetry also do
    #[arg(long)]
    graph: bool,
    /// In a tree or a graph of states: leave blanks for the answers
    #[arg(long)]
    blank: bool,
    /// In infinite chess: only the squares between two corners
    #[arg(long, value_name = "X0,Y0,X1,Y1", value_parser = unguarded)]
    window: Option<String>,
    /// In a game of infinite chess: the position after so many plies [default: all]
    #[arg(long, value_name = "N", value_parser = count::<usize>)]
    ply: Option<usize>,
    #[command(flatten)]
    construction: ConstructionArgs,
}

impl DrawArgs {
    fn is_icn(&self) -> bool {
        Path::new(&self.game.input).extension().is_some_and(|it| it.eq_ignore_ascii_case("icn"))
    }

    fn is_graph(&self) -> bool {
        self.graph || self.game.has_settings() || Problem::is_file(&self.game.input)
    }

    /// Refuses flags that would have no effect.
    fn check(&self) -> Result<(), String> {
        let is_compiled = !self.construction.is_default();
        if self.is_graph() && (self.is_icn() || is_compiled || self.window.is_some()) {
            return Err(
                "the flags for infinite chess do not go with graphs, trees or their flags".into()
            );
        }
        match (self.is_icn(), self.ply) {
            (true, _) if is_compiled => {
                Err("--construction and --layout are for an open game, not a file".into())
            }
            (false, Some(_)) => {
                Err("--ply is for a game in an .icn file; `infinite play` writes one".into())
            }
            _ => Ok(()),
        }
    }

    fn picture(
        &self,
        calculator: &mut Calculator,
        notes: &mut Vec<String>,
    ) -> upstar_analysis::Result<Picture> {
        let (input, window) = (&self.game.input, self.window.as_deref());
        if self.is_icn() {
            return calculator.solver().load_chess_game(input)?.picture(window, self.ply);
        }
        if self.is_graph() {
            let problem = self.game.problem(calculator)?;
            let solution = calculator.solver().solve(&problem)?;
            notes.extend_from_slice(solution.notes());
            return solution.picture();
        }
        if window.is_none() && self.construction.is_default() {
            return calculator.picture(input);
        }
        let game = calculator.open_game(input)?;
        calculator
            .solver()
            .compile(&game, &self.construction.construction(), window)?
            .picture(window, None)
    }
}

pub fn run(session: &mut Session, args: &DrawArgs) -> Result<(), Stop> {
    let out = args.out.as_deref().filter(|&path| path != Path::new("-"));
    out.map(upstar_analysis::picture::check_extension).transpose()?;
    args.check().map_err(Stop::Unusable)?;
    outputs::check(session, &args.game.input, out)?;
    let (json, mut notes) = (session.json, Vec::new());
    let report = session.calculate(|calculator| {
        let mut picture = args.picture(calculator, &mut notes)?;
        if args.blank {
            picture = upstar_analysis::picture::blank(&picture)?;
        }
        let Some(path) = out else {
            let svg = String::from_utf8_lossy(&picture.to_bytes("svg")?).into_owned();
            return Ok(if json { Line::Svg { svg }.to_string() } else { svg });
        };
        picture.save(path)?;
        let file = path.display().to_string();
        Ok(if json { Line::PictureFile { file }.to_string() } else { format!("wrote {file}") })
    });
    notes.iter().for_each(|note| session.note(note));
    session.conclude(&args.game.input, report)
}
