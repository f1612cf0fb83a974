//! A report as text and as JSON.

use std::fmt;

use serde::Serialize;
use upstar_values::{Outcome, Player, Verdict, verdict_for};

use super::design::Design;
use super::moves::Choices;
use super::{Part, Report};
use crate::error::plies;
use crate::json;

#[derive(Serialize)]
struct View<'r> {
    position: &'r str,
    board: Vec<&'r str>,
    value: Option<&'r str>,
    shortened: bool,
    #[serde(serialize_with = "json::shown_if_any")]
    outcome: Option<Outcome>,
    results: [Option<&'static str>; 2],
    left_stop: Option<&'r str>,
    right_stop: Option<&'r str>,
    mean: Option<&'r str>,
    temperature: Option<&'r str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<[i64; 2]>,
    parts: &'r [Part],
    left: &'r Choices,
    right: &'r Choices,
    #[serde(flatten)]
    turn: Option<Turn>,
    #[serde(skip_serializing_if = "Option::is_none")]
    design: Option<&'r Design>,
}

/// The result in a state that says who is to move.
#[derive(Serialize)]
struct Turn {
    mover: &'static str,
    result: String,
}

fn indented<'l>(
    f: &mut fmt::Formatter<'_>,
    lines: impl IntoIterator<Item = &'l str>,
    by: usize,
) -> fmt::Result {
    let mut lines = lines.into_iter().peekable();
    if lines.peek().is_some() {
        writeln!(f)?;
    }
    lines.try_for_each(|line| writeln!(f, "{:by$}{line}", ""))
}

impl Report {
    /// The report as one JSON object, with the keys that the manual lists.
    pub fn to_json(&self) -> String {
        let heat = self.heat.as_ref();
        let winner = |first: Player| {
            let winner = self.results[first as usize].map_or("draw", Player::letter);
            (self.mover != Some(!first)).then_some(winner)
        };
        json::text(&View {
            position: &self.position,
            board: self.diagram.lines().collect(),
            value: self.value.as_deref(),
            shortened: is_shortened(self),
            outcome: Outcome::of(self.results).filter(|_| self.mover.is_none()),
            results: Player::BOTH.map(winner),
            left_stop: heat.map(|heat| &*heat.stops[0]),
            right_stop: heat.map(|heat| &*heat.stops[1]),
            mean: heat.map(|heat| &*heat.mean),
            temperature: heat.map(|heat| &*heat.temperature),
            scores: self.scores,
            parts: &self.parts,
            left: &self.choices[0],
            right: &self.choices[1],
            design: self.design.as_ref(),
            turn: self.mover.map(|mover| Turn {
                mover: mover.letter(),
                result: self.verdict(mover).to_string(),
            }),
        })
    }

    fn verdict(&self, mover: Player) -> Verdict {
        verdict_for(self.results[mover as usize], mover)
    }

    fn write_design(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.design.iter().try_for_each(|design| write!(f, "\n\n{design}"))
    }

    fn write_choices(&self, f: &mut fmt::Formatter<'_>, player: Player) -> fmt::Result {
        let choices = &self.choices[player as usize];
        let Some(first) = choices.moves.first() else {
            return write!(f, "\n{player} has no move.");
        };
        // Moves that lose are of no interest beside one that does not, and otherwise the best will do.
        let saving = choices.moves.iter().take_while(|it| it.verdict != Verdict::Loss).count();
        let shown = &choices.moves[..saving.max(1)];
        match &choices.reason {
            Some(reason) => write!(f, "\n{player} should move in part {}.\n{reason}", first.part)?,
            None if shown.len() == 1 => write!(f, "\n{player}'s best move:")?,
            None => write!(f, "\n{player}'s best moves:")?,
        }
        for choice in shown {
            write!(f, "\n  ")?;
            match &choice.value {
                Some(value) if !self.parts.is_empty() => {
                    write!(f, "part {} to {}, which leaves {value}", choice.part, choice.to)?;
                }
                Some(value) if !choice.to.starts_with(value.trim_end_matches('…')) => {
                    write!(f, "to {} = {value}", choice.to)?;
                }
                _ => write!(f, "to {}", choice.to)?,
            }
            write!(f, "  ({}", ["wins", "loses", "draws", "unknown"][choice.verdict as usize])?;
            if let Some(count) = choice.plies {
                write!(f, " in {}", plies(count))?;
            }
            if choice.count > 1 {
                write!(f, "; one of {} equal moves", choice.count)?;
            }
            write!(f, ")")?;
        }
        if shown.len() < choices.moves.len() {
            write!(
                f,
                "\n  {}",
                if saving == 0 {
                    "Every other move loses too."
                } else {
                    "The moves that lose are not listed."
                }
            )?;
        } else if choices.unlisted > 0 {
            write!(f, "\n  and {} more", choices.unlisted)?;
        }
        if choices.may_stall {
            write!(
                f,
                "\n  A move may keep the win and get no nearer to it; `upstar solve` finds the quickest."
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.position)?;
        indented(f, self.diagram.lines(), 2)?;
        let mut fresh_line = true;
        for (index, part) in self.parts.iter().enumerate() {
            write!(
                f,
                "{}  part {}: {}",
                if fresh_line { "\n" } else { "" },
                index + 1,
                part.position
            )?;
            if !part.position.starts_with(part.value.trim_end_matches('…')) {
                write!(f, " = {}", part.value)?;
            }
            match &part.temperature {
                Some(temperature) => writeln!(f, ", temperature {temperature}")?,
                None => writeln!(f)?,
            }
            indented(f, part.diagram.lines(), 4)?;
            fresh_line = !part.diagram.is_empty();
        }
        writeln!(f)?;
        if let Some(value) = &self.value {
            writeln!(f, "value        {value}")?;
        }
        if self.is_kept {
            writeln!(f, "             a side is equal to no stopper, so the graph is kept")?;
        }
        if let Some([left, right]) = self.scores {
            writeln!(
                f,
                "score        {left} if Left starts, {right} if Right starts (Left's points less Right's)"
            )?;
        }
        if let Some(mover) = self.mover {
            writeln!(f, "result       {} for {mover}, who is to move", self.verdict(mover))?;
            self.write_choices(f, mover)?;
            return self.write_design(f);
        }
        if let Some(outcome) = Outcome::of(self.results) {
            let verdict = match outcome {
                Outcome::Left => "Left wins, whoever starts",
                Outcome::Right => "Right wins, whoever starts",
                Outcome::Next => "whoever starts wins",
                Outcome::Previous => "whoever starts loses",
                _ => "neither can force a win, whoever starts",
            };
            writeln!(f, "outcome      {outcome}: {verdict}")?;
        } else {
            let [left, right] = self
                .results
                .map(|winner| winner.map_or("a draw".into(), |it| format!("{it} wins")));
            writeln!(f, "outcome      {left} if Left starts; {right} if Right starts")?;
        }
        if let Some(heat) = &self.heat {
            writeln!(f, "stops        Left {}, Right {}", heat.stops[0], heat.stops[1])?;
            writeln!(f, "mean         {}", heat.mean)?;
            writeln!(f, "temperature  {}", heat.temperature)?;
            indented(f, heat.chart.iter().map(String::as_str), 2)?;
        }
        self.write_choices(f, Player::Left)?;
        writeln!(f)?;
        self.write_choices(f, Player::Right)?;
        self.write_design(f)
    }
}

/// Whether the value was too long to give in full.
pub fn is_shortened(report: &Report) -> bool {
    report.value.as_ref().is_some_and(|value| value.ends_with('…'))
}
