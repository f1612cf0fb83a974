//! What `upstar solve` and `upstar check` do.

mod certificate;
mod checkpoint;
mod export;
mod induction;
mod labelling;
mod picture;
mod states;
mod storage;
mod summary;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use certificate::Plain;
pub use export::check_extension;
pub use induction::Induction;
pub use labelling::Labelling;
pub(crate) use labelling::check_labelled;
pub use picture::position_graph;
pub use states::{Name, State, states};
use upstar_base::clock::Instant;
use upstar_formats::{Content, Format};
use upstar_solve::Network;
use upstar_values::Player;
use upstar_values::notation::Text;

use crate::error::{Error, Result};
use crate::position::Position;
use crate::solver::{Reader, Solver};
use crate::work::Work;

const NO_CHECKPOINT: &str = "no checkpoint was kept: only a large game that has an index has one";

/// A game to be solved whole, and how it is played.
#[derive(Clone, Debug)]
pub struct Problem {
    subject: Subject,
    misere: bool,
    no_symmetry: bool,
    first: Option<Player>,
    start: Option<String>,
    max_starts: Option<bool>,
    checkpoint: Option<PathBuf>,
}

#[derive(Clone, Debug)]
enum Subject {
    Position(Position, Reader),
    File(PathBuf),
    /// Its name, and its text.
    Json(String, Arc<str>),
}

/// A game solved whole.
#[derive(Debug)]
#[non_exhaustive]
pub enum Solution {
    /// Of a position or a graph.
    Labelling(Labelling),
    /// Of a tree with payoffs.
    Induction(Induction),
}

impl Problem {
    fn new(subject: Subject) -> Problem {
        Problem {
            subject,
            misere: false,
            no_symmetry: false,
            first: None,
            start: None,
            max_starts: None,
            checkpoint: None,
        }
    }

    /// All that alternating play can reach from a position.
    pub fn position(position: Position, read: Reader) -> Problem {
        Problem::new(Subject::Position(position, read))
    }

    /// The graph or tree in a file, or on standard input for `-`.
    pub fn file(path: impl AsRef<Path>) -> Problem {
        Problem::new(Subject::File(path.as_ref().into()))
    }

    /// A node-link graph or a nested list, as JSON on one line.
    pub fn json(name: &str, text: &str) -> Problem {
        Problem::new(Subject::Json(name.into(), text.into()))
    }

    /// Whether `path` is `-`, or has the extension of a graph or a tree.
    pub fn is_file(path: impl AsRef<Path>) -> bool {
        path.as_ref() == Path::new("-") || Format::of(path.as_ref()).is_some()
    }

    /// Exchanges wins and losses at the ends, so that the player who cannot move wins.
    pub fn misere(self) -> Problem {
        Problem { misere: true, ..self }
    }

    /// Counts symmetric states apart.
    pub fn without_symmetry(self) -> Problem {
        Problem { no_symmetry: true, ..self }
    }

    /// Who starts in a position or a graph. The default is Left.
    pub fn first(self, player: Player) -> Problem {
        Problem { first: Some(player), ..self }
    }

    /// Where play starts in a graph. The default is the first position named.
    pub fn start(self, name: &str) -> Problem {
        Problem { start: Some(name.into()), ..self }
    }

    /// Whether the player at the root of a nested list maximises, as by default, or minimises.
    pub fn max_starts(self, max_starts: bool) -> Problem {
        Problem { max_starts: Some(max_starts), ..self }
    }

    /// Keeps each finished step in `folder`, and goes on from those that are there.
    ///
    /// Only a game that is labelled by an index has steps. For any other, a note says that nothing was kept.
    pub fn checkpoint(self, folder: impl AsRef<Path>) -> Problem {
        Problem { checkpoint: Some(folder.as_ref().into()), ..self }
    }

    /// Whether several processes can share it. A file is read whole, and some states mean something only in one process.
    pub fn can_spread(&self) -> bool {
        matches!(&self.subject, Subject::Position(position, _) if position.sum.can_spread())
    }

    /// Refuses a setting that would have no effect on this `kind` of game.
    fn check_settings(&self, kind: &str) -> Result<()> {
        let settings: [(bool, &str, &[&str]); 4] = [
            (self.misere, "misère play", &["a position", "a graph"]),
            (self.first.is_some(), "a first player", &["a position", "a graph"]),
            (self.start.is_some(), "a named start", &["a graph"]),
            (self.max_starts.is_some(), "a choice of max or min", &["a nested list"]),
        ];
        match settings.into_iter().find(|(is_set, _, kinds)| *is_set && !kinds.contains(&kind)) {
            Some((_, setting, kinds)) => Err(Error::input(format!(
                "{setting} is for {}, but this is {kind}",
                kinds.join(" or ")
            ))),
            None => Ok(()),
        }
    }
}

impl Solver {
    /// Labels every state of a position or a graph, or solves a tree by backward induction.
    pub fn solve(&self, problem: &Problem) -> Result<Solution> {
        self.solve_with(problem, None)
    }

    /// As [`Solver::solve`], in step with the processes of any `network`, if the problem [can spread](Problem::can_spread).
    pub fn solve_with(
        &self,
        problem: &Problem,
        network: Option<&mut dyn Network>,
    ) -> Result<Solution> {
        let network = network.filter(|_| problem.can_spread());
        let began = Instant::now();
        let read = if let Subject::Position(_, read) = problem.subject { Some(read) } else { None };
        let context = |game, notes| Context {
            solver: self.clone(),
            read,
            spent: began.elapsed(),
            game,
            notes,
        };
        self.run(|work| {
            let mut notes = Vec::new();
            let max_starts = problem.max_starts != Some(false);
            let (game, content) = match &problem.subject {
                Subject::File(path) => {
                    (upstar_formats::display(path), work.read(path, max_starts, &mut notes)?)
                }
                Subject::Json(name, text) => (
                    name.clone(),
                    upstar_formats::read_json(work.algebra.budget(), text, max_starts, &mut notes)?,
                ),
                Subject::Position(position, _) => {
                    problem.check_settings("a position")?;
                    let position = position.import(work)?;
                    let game = work.position_text(&position, None)?;
                    let source = labelling::Source::of_position(
                        work,
                        network,
                        (position, &game),
                        problem,
                        &mut notes,
                    )?;
                    let labelling = Labelling::new(source, problem, context(game, notes));
                    return Ok(Solution::Labelling(labelling));
                }
            };
            notes.extend(problem.checkpoint.as_ref().map(|_| NO_CHECKPOINT.into()));
            let (tree, kind) = match content {
                Content::Graph(digraph) => {
                    problem.check_settings("a graph")?;
                    let source = labelling::Source::of_graph(work, Arc::new(digraph), problem)?;
                    let labelling = Labelling::new(source, problem, context(game, notes));
                    return Ok(Solution::Labelling(labelling));
                }
                Content::Tree(tree) => (tree, "a Gambit tree"),
                Content::List(tree) => (tree, "a nested list"),
            };
            problem.check_settings(kind)?;
            Induction::new(work, tree, || context(game, notes)).map(Solution::Induction)
        })
    }
}

impl Solution {
    fn context(&self) -> &Context {
        match self {
            Solution::Labelling(labelling) => &labelling.context,
            Solution::Induction(induction) => &induction.context,
        }
    }

    /// What was skipped in the file or may not mean what was intended, and what use a checkpoint was.
    pub fn notes(&self) -> &[String] {
        &self.context().notes
    }

    /// A report for a person. With `all`, it has a row for every state or node.
    pub fn report(&self, all: bool) -> Result<String> {
        self.context().text(|work, out| match self {
            Solution::Labelling(labelling) => labelling.write_report(work, all, out),
            Solution::Induction(induction) => induction.write_report(work, all, out),
        })
    }

    /// The report as one JSON object, with the keys that the manual lists.
    pub fn to_json(&self, all: bool) -> Result<String> {
        self.context().text(|work, out| match self {
            Solution::Labelling(labelling) => labelling.write_json(work, all, out),
            Solution::Induction(induction) => induction.write_json(work, all, out),
        })
    }
}

/// Where a solution came from. Reporting on it shares the time limit of solving it.
#[derive(Debug)]
struct Context {
    solver: Solver,
    /// For a position, how its name is read back.
    read: Option<Reader>,
    spent: Duration,
    game: String,
    notes: Vec<String>,
}

impl Context {
    fn run<T>(&self, call: impl FnOnce(&mut Work) -> Result<T>) -> Result<T> {
        self.solver.run_after(self.spent, call)
    }

    /// A report is many answers, so the default limit on output does not hold it.
    fn text(&self, write: impl FnOnce(&mut Work, &mut Text) -> Result<()>) -> Result<String> {
        self.run(|work| {
            let mut out = Text::new(&work.algebra, self.solver.max_listing());
            write(work, &mut out).map(|()| out.finish())
        })
    }
}
