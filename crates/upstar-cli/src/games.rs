//! `upstar games` and `upstar rules`.

use std::path::{Path, PathBuf};

use upstar_calculator::{Calculator, Function};
use upstar_games::NamedGame;

use crate::eval;
use crate::json::{Evaluated, Game, Line};
use crate::session::{Session, Stop};

/// The longest line of the list.
const WIDTH: usize = 110;

const BOARDS: &str = "\
A board is a string of rows joined by `|`, with `.` empty, `#` blocked, `x` Left's and `o` Right's.
G is a graph: path(n), cycle(n), complete(n), star(n), grid(r,c), product(G,H), graph(..) or graph6(..).
Unless its rules say how a game ends, the player who cannot move loses.";

#[derive(clap::Subcommand)]
pub enum Rules {
    /// Say what kind each game of a file is, and try its parts and symmetries on many random boards
    Check {
        /// A rule file
        #[arg(value_hint = clap::ValueHint::FilePath, value_parser = crate::parse::path)]
        file: PathBuf,
    },
}

pub fn check(session: &mut Session, file: &Path) -> Result<(), Stop> {
    let check = session.calculate(|calculator| {
        let (name, text) = calculator.solver().run(|work| work.rules_text(file))?;
        calculator.solver().check_rules(&name, &text)
    })?;
    check.notes.iter().for_each(|note| session.note(note));
    if check.flaw.is_some() {
        session.fail_check();
    }
    if session.json { session.print(check.to_json()) } else { session.print(check) }
}

fn print_source(session: &mut Session, game: Option<&NamedGame>, name: &str) -> Result<(), Stop> {
    let Some(NamedGame::Stated(game)) = game else {
        return Err(Stop::Unusable(format!("{name} is written in Rust, so it has no rule file")));
    };
    let file = game.file();
    match session.json {
        true => session.print(Line::Source { name, source: file.text() }),
        false => session.print(file.text().trim_end()),
    }
}

/// Whether the name, the rules or the heading of a game has `word`, in any spelling.
fn mentions(game: &Function, word: &str) -> bool {
    let plain = |text: &str| text.to_lowercase().replace(['_', '-'], " ").replace(['\'', '’'], "");
    [game.name(), game.help(), game.subject()].iter().any(|text| plain(text).contains(&plain(word)))
}

/// A line for each game, under the headings.
fn print_list(session: &mut Session, games: &[&Function]) -> Result<(), Stop> {
    let width = games.iter().map(|game| game.name().len()).max().unwrap_or(0);
    for group in games.chunk_by(|a, b| a.subject() == b.subject()) {
        session.print(group[0].subject())?;
        for game in group {
            let mut line = format!("  {:width$}  {}", game.name(), game.summary());
            if line.chars().count() > WIDTH {
                let start = String::from_iter(line.chars().take(WIDTH));
                line = format!("{}…", start.rsplit_once(' ').map_or("", |it| it.0));
            }
            session.print(line)?;
        }
        session.print("")?;
    }
    session.print("`upstar games NAME` gives the calls, the rules and an example, and `upstar games WORD` searches them.")
}

/// With a `word` that is the name of a game, it gives only that game.
pub fn run(session: &mut Session, word: Option<&str>, source: bool) -> Result<(), Stop> {
    let own = session.calculator.own_functions();
    let is_listed =
        |it: &&Function| it.is_in_catalogue() && own.iter().all(|own| own.name() != it.name());
    let mut games = Vec::from_iter(
        Calculator::functions().map(|it| -> &Function { it }).filter(is_listed).chain(&own),
    );
    let is_name = games.iter().any(|game| word == Some(game.name()));
    let mut related = Vec::new();
    if let Some(word) = word {
        games.retain(|game| mentions(game, word) && (is_name || !source));
        related.extend(games.extract_if(.., |it| is_name && it.name() != word).map(Function::name));
        related.retain(|name| name.contains(word));
    }
    let Some(first) = games.first() else {
        let word = word.unwrap_or_default();
        return Err(Stop::Unusable(format!(
            "there is no game {word:?}; `upstar games` lists them"
        )));
    };
    if source {
        return print_source(session, first.game(), first.name());
    }
    if session.json {
        let games = games.iter().map(|game| Game {
            name: game.name(),
            kind: game.subject(),
            calls: game.signatures().collect(),
            rules: game.help(),
            examples: game.examples().map(|(input, result)| Evaluated { input, result }).collect(),
        });
        return session.print(Line::Games { games: games.collect() });
    }
    if games.len() > 1 {
        return print_list(session, &games);
    }
    eval::line(session, &format!("help({})", first.name()), "", None)?;
    if !related.is_empty() {
        session.print(format!("\nSee also {}.", related.join(", ")))?;
    }
    session.print(format!("\n{BOARDS}"))
}
