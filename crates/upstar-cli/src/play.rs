//! `upstar play`: a game against the perfect player, one line of input for each move.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use clap::Args;
use upstar_analysis::play::{Move, Play};
use upstar_values::{Player, Verdict};

use crate::parse::{path, player, unguarded};
use crate::session::{Session, Stop};

#[derive(Args)]
pub struct PlayArgs {
    /// A position, a value, or a sum of them
    #[arg(value_name = "EXPR", value_parser = unguarded)]
    position: String,
    /// Your side
    #[arg(long = "as", value_name = "L|R", default_value = "L", value_parser = player)]
    side: Player,
    /// Who starts
    #[arg(long, value_name = "L|R", default_value = "L", value_parser = player)]
    first: Player,
    /// The player who cannot move wins
    #[arg(long)]
    misere: bool,
    /// Take the best moves from the labelling that `solve` has finished in this folder
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath, value_parser = path)]
    pub checkpoint: Option<std::path::PathBuf>,
}

const HELP: &str = "Type a move's number, or enough of its words to tell it from the others. \
                    Or: hint, undo, moves, quit.";

/// So many moves are listed unasked.
const LISTED: usize = 24;

fn listing(moves: &[Move], most: usize) -> String {
    let entries = Vec::from_iter(
        moves.iter().zip(1..).take(most).map(|(it, number)| format!("{number:>4}  {it}")),
    );
    let width = entries.iter().map(|entry| entry.chars().count()).max().unwrap_or(0) + 2;
    let line = |entries: &[String]| {
        String::from_iter(entries.iter().map(|it| format!("{it:width$}"))).trim_end().to_owned()
    };
    let more = (moves.len() > most)
        .then(|| format!("  and {} more; `moves` lists them", moves.len() - most));
    Vec::from_iter(entries.chunks((80 / width).max(1)).map(line).chain(more)).join("\n")
}

/// The place of the move that `line` names, or why there is none.
fn chosen(moves: &[Move], line: &str) -> Result<usize, String> {
    if let Ok(number) = line.parse::<usize>() {
        let place = number.checked_sub(1).filter(|&place| place < moves.len());
        return place.ok_or_else(|| format!("The moves are numbered from 1 to {}.", moves.len()));
    }
    let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_lowercase));
    let (typed, names) =
        (words(line), Vec::from_iter(moves.iter().map(|it| words(&it.to_string()))));
    let fitting = Vec::from_iter(
        (0..moves.len()).filter(|&at| typed.iter().all(|word| names[at].contains(word))),
    );
    let exact =
        Vec::from_iter(fitting.iter().copied().filter(|&at| names[at].len() == typed.len()));
    if let Some(only) = names.iter().position(|name| *name == typed) {
        return Ok(only);
    }
    match (&fitting[..], &exact[..]) {
        (&[only], _) | (_, &[only]) => Ok(only),
        ([], _) => Err(format!("That is no move. {HELP}")),
        _ => {
            let numbers =
                fitting.iter().take(LISTED).map(|&at| format!("\n{:>4}  {}", at + 1, moves[at]));
            Err(format!("That fits {} moves:{}", fitting.len(), String::from_iter(numbers)))
        }
    }
}

fn hint(play: &mut Play, moves: &[Move]) -> upstar_analysis::Result<String> {
    let ((verdict, plies), best) = (play.prospect()?, play.best()?.unwrap_or(0));
    let length = plies.map(|it| format!(" in {it} {}", if it == 1 { "ply" } else { "plies" }));
    let best = format!("move {}: {}", best + 1, moves[best]);
    Ok(match (verdict, length) {
        (Verdict::Win, length) => format!("You win{} with {best}", length.unwrap_or_default()),
        (Verdict::Loss, None) => "Every move loses against best play.".into(),
        (Verdict::Loss, Some(length)) => {
            format!("You lose{length} against best play, holding out longest with {best}")
        }
        _ => format!("You cannot force a win, but you draw with {best}"),
    })
}

/// The next line, or nothing at the end of the input.
fn read(prompt: &str) -> Result<Option<String>, Stop> {
    if io::stdin().is_terminal() {
        print!("{prompt}> ");
        drop(io::stdout().flush());
    }
    let mut line = Vec::new();
    let length = io::stdin().lock().take(1 << 16).read_until(b'\n', &mut line);
    let length =
        length.map_err(|error| Stop::Unusable(format!("cannot read the moves: {error}")))?;
    Ok((length > 0)
        .then(|| upstar_values::notation::typed::trimmed(&String::from_utf8_lossy(&line)).into()))
}

struct Match<'m> {
    session: &'m mut Session,
    args: &'m PlayArgs,
    play: Play,
    /// How many moves have been made.
    length: usize,
}

impl Match<'_> {
    /// Runs a calculation. If it fails, that is reported, and nothing is given.
    fn attempt<T>(
        &mut self,
        call: impl FnOnce(&mut Play) -> upstar_analysis::Result<T>,
    ) -> Result<Option<T>, Stop> {
        match self.session.calculate(|_| call(&mut self.play)) {
            Ok(found) => Ok(Some(found)),
            Err(error) => self.session.report(&self.args.position, "", &error).map(|()| None),
        }
    }

    fn must<T>(
        &mut self,
        call: impl FnOnce(&mut Play) -> upstar_analysis::Result<T>,
    ) -> Result<T, Stop> {
        self.attempt(call)?.ok_or(Stop::Quietly)
    }

    /// Goes back to the user's last turn, if there was one.
    fn undo(&mut self) -> bool {
        let steps = if self.play.mover() == self.args.side { 2 } else { 1 };
        let can = self.length >= steps;
        for _ in (0..steps).filter(|_| can) {
            self.length -= usize::from(self.play.undo());
        }
        can
    }

    /// Reads lines until one changes the position. A limit on a hint does not end the game.
    fn turn(&mut self, moves: &[Move]) -> Result<Option<usize>, Stop> {
        loop {
            let prompt =
                if moves.is_empty() { "undo or quit".into() } else { self.args.side.to_string() };
            let line = read(&prompt)?.ok_or(Stop::Quietly)?;
            let reply = match &*line.to_lowercase() {
                "" => continue,
                "quit" | "exit" | "q" => return Err(Stop::Quietly),
                "undo" | "u" if self.undo() => return Ok(None),
                "undo" | "u" => "You have made no move.".into(),
                _ if moves.is_empty() => "The game is over. Type undo or quit.".into(),
                "help" | "?" => HELP.into(),
                "moves" | "m" => listing(moves, usize::MAX),
                "hint" | "h" => {
                    let status = self.session.status();
                    let hint = self.attempt(|play| hint(play, moves))?;
                    self.session.resume(status);
                    hint.unwrap_or_else(|| "There is no hint.".into())
                }
                _ => match chosen(moves, &line) {
                    Ok(place) => return Ok(Some(place)),
                    Err(advice) => advice,
                },
            };
            self.session.print(reply)?;
        }
    }

    fn run(&mut self) -> Result<(), Stop> {
        loop {
            let (mover, moves) = (self.play.mover(), self.must(|play| play.moves())?);
            let place = if mover != self.args.side && !moves.is_empty() {
                let place = self.must(Play::best)?.unwrap_or(0);
                self.session.print(format!("{mover} plays {}", moves[place]))?;
                Some(place)
            } else {
                let board = self.must(|play| play.board())?;
                let state = match moves.is_empty() {
                    true => match self.must(Play::prospect)?.0.winner(mover) {
                        Some(winner) if winner == self.args.side => {
                            format!("The game is over: you win, as {winner}.")
                        }
                        Some(winner) => format!("The game is over: {winner} wins, and you lose."),
                        None => "The game is over: it is a draw.".into(),
                    },
                    false if self.play.is_repeat() => {
                        let winner = self.play.state().0.endless_winner();
                        format!(
                            "This has come before, and going round for ever is {}.\n{}",
                            winner.map_or("a draw".into(), |winner| format!("a win for {winner}")),
                            listing(&moves, LISTED)
                        )
                    }
                    false => listing(&moves, LISTED),
                };
                self.session.print(format!("\n{board}\n{state}"))?;
                self.turn(&moves)?
            };
            if let Some(place) = place {
                self.must(|play| play.make(place))?;
                self.length += 1;
            }
        }
    }
}

pub fn run(session: &mut Session, args: &PlayArgs) -> Result<(), Stop> {
    if session.json {
        return Err(Stop::Unusable(
            "`play` is for a person; `show --json` gives the best moves".into(),
        ));
    }
    let started = session.calculate(|calculator| {
        let position = calculator.position(&args.position)?;
        calculator.solver().play(position, args.first, args.misere)
    });
    match started {
        Ok(play) => {
            let rule = if args.misere { ", under misère play" } else { "" };
            session.print(format!("You are {}{rule}.\n{HELP}", args.side))?;
            Match { session, args, play, length: 0 }.run()
        }
        Err(error) => session.report(&args.position, "", &error),
    }
}
