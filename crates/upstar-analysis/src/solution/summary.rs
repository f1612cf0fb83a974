//! The report on a labelling, as text and as JSON.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;
use upstar_formats::printable;
use upstar_solve::{Label, Labelled, Labels, Routes, Scope};
use upstar_values::notation::Text;
use upstar_values::{Outcome, Player, Verdict};

use super::labelling::{Labelling, Row, Source};
use crate::error::{Result, counted};
use crate::json;
use crate::work::Work;

/// The text lists this many rounds, and this many moves of best play.
const LISTED: usize = 24;

/// The outcome class, from the results for Left and for Right as the mover. One with no letter is a pair of winners.
pub(super) fn class(verdicts: [Verdict; 2]) -> String {
    let winners = Player::BOTH.map(|mover| verdicts[mover as usize].winner(mover));
    let word = |index: usize| {
        winners[index].map_or(verdicts[index].to_string(), |winner| winner.letter().into())
    };
    match Outcome::of(winners).filter(|_| !verdicts.contains(&Verdict::Unknown)) {
        Some(outcome) => outcome.to_string(),
        None => format!("[{},{}]", word(0), word(1)),
    }
}

fn in_words(label: Label) -> String {
    let bound = if label.may_be_sooner { "at most " } else { "" };
    label
        .round
        .map_or(label.verdict.to_string(), |round| format!("{} in {bound}{round}", label.verdict))
}

#[derive(Serialize)]
struct Summary<'l> {
    game: &'l str,
    misere: bool,
    symmetry: bool,
    states: u64,
    win: u64,
    loss: u64,
    draw: u64,
    unknown: u64,
    rounds: usize,
    start: Option<State>,
    outcome: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    classes: Option<serde_json::Map<String, Value>>,
    routes: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    routes_at_least: Option<String>,
}

#[derive(Serialize)]
struct State {
    position: String,
    #[serde(serialize_with = "json::letter_if_any")]
    mover: Option<Player>,
    #[serde(serialize_with = "json::shown")]
    result: Verdict,
    plies: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plies_at_most: Option<Option<u32>>,
    /// Only a list of all the states has it, and there it may be null.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Option<String>>,
}

impl Row<'_> {
    fn into_state(self, with_best: bool) -> State {
        State {
            position: self.position.into_owned(),
            mover: self.mover,
            result: self.label.verdict,
            plies: self.label.plies(),
            plies_at_most: self.label.may_be_sooner.then_some(self.label.round),
            best: with_best.then(|| self.best.map(String::from)),
        }
    }

    fn text(&self) -> String {
        let mover = self.mover.map(|mover| format!("{}  ", mover.letter())).unwrap_or_default();
        format!("{mover}{:11} {}", in_words(self.label), printable(&self.position))
    }
}

impl Labelling {
    fn class(&self) -> String {
        class(Player::BOTH.map(|mover| self.start(mover).verdict))
    }

    /// Who is to move at the start, if its state says so. It then has no outcome class.
    fn own_mover(&self) -> Result<Option<Player>> {
        let Source::Position { position, .. } = &self.source else { return Ok(None) };
        Ok(crate::hosted::own_mover(position)?)
    }

    /// For a partizan graph, how many positions are in each outcome class.
    fn classes(&self) -> Option<Vec<(String, u32)>> {
        let Source::Graph { digraph, labels, .. } = &self.source else { return None };
        let mut counts = BTreeMap::new();
        for position in (0..digraph.names.count()).take_while(|_| digraph.is_partizan) {
            *counts
                .entry(
                    Player::BOTH
                        .map(|mover| labels.get(digraph.state(position, mover)).verdict as usize),
                )
                .or_default() += 1;
        }
        let named = counts
            .into_iter()
            .map(|(pair, count)| (class(pair.map(|index| Verdict::ALL[index])), count));
        digraph.is_partizan.then(|| named.collect())
    }

    /// An index keeps no moves to count routes by.
    fn routes(&self, work: &mut Work) -> Result<Option<Routes>> {
        match &self.source {
            Source::Position { labelled: Labelled::Spread(it), .. } => {
                return Ok(it.routes.clone());
            }
            Source::Position { labelled: Labelled::Acyclic(it, _), .. } => {
                return Ok(Some(it.routes.clone()));
            }
            _ => {}
        }
        let start = self.source.start(work, self.first)?.state as u32;
        let count = |labels: &Labels| Routes::from(work.algebra.budget(), labels.graph(), start);
        Ok(self.source.labels().map(count).transpose()?)
    }

    fn has_symmetry(&self) -> bool {
        matches!(self.source, Source::Position { scope: Scope { symmetry: true, .. }, .. })
    }

    pub(super) fn write_json(&self, work: &mut Work, all: bool, out: &mut Text) -> Result<()> {
        let mut start = None;
        self.line(work, |row, _| {
            start = Some(row.into_state(false));
            Ok(false)
        })?;
        let outcome = self.own_mover()?.is_none().then(|| self.class());
        let (routes, routes_at_least) = match self.routes(work)? {
            Some(Routes::Exactly(count)) => (Some(count.to_string()), None),
            Some(Routes::Endless) => (Some("infinite".into()), None),
            Some(Routes::AtLeastBits(bits)) => (None, Some(format!("2^{bits}"))),
            Some(Routes::Unknown) | None => (None, None),
        };
        let [win, loss, draw, unknown] = self.counts;
        let entry = |(class, count): (String, u32)| (class, count.into());
        let summary = Summary {
            game: &self.context.game,
            misere: self.misere,
            symmetry: self.has_symmetry(),
            states: self.states(),
            win,
            loss,
            draw,
            unknown,
            rounds: self.rounds,
            start,
            outcome,
            classes: self.classes().map(|classes| classes.into_iter().map(entry).collect()),
            routes,
            routes_at_least,
        };
        let mut object = json::Object::open(out, &summary)?;
        let mut charge = work.algebra.memory().open();
        let settled = self.settled(0..self.rounds, &mut charge)?;
        object.list("settled", |list| {
            settled.iter().try_for_each(|[wins, losses]| list.push(&(wins + losses)))
        })?;
        object.list("line", |list| {
            self.line(work, |row, _| list.push(&row.position).map(|()| true))
        })?;
        if all {
            object
                .list("labels", |list| self.rows(work, |row| list.push(&row.into_state(true))))?;
        }
        object.close()
    }

    pub(super) fn write_report(&self, work: &mut Work, all: bool, out: &mut Text) -> Result<()> {
        let mut line = |text: String| Ok(out.push(&(text + "\n"))?);
        if all {
            self.rows(work, |row| {
                line(
                    row.text()
                        + &row
                            .best
                            .map(|best| format!("  ->  {}", printable(&best)))
                            .unwrap_or_default(),
                )
            })?;
            line(String::new())?;
        }
        let play = if self.misere { ", under misère play" } else { "" };
        line(format!("{}{play}\n", printable(&self.context.game)))?;
        if let Some(mover) = self.own_mover()? {
            line(format!("{mover} to move: {}\n", in_words(self.start(mover))))?;
        } else {
            for mover in [self.first, !self.first]
                .into_iter()
                .take(1 + usize::from(self.source.is_partizan()))
            {
                let who = if self.source.is_partizan() {
                    format!("{mover} first")
                } else {
                    "first player".into()
                };
                line(format!("{who:13}{}", in_words(self.start(mover))))?;
            }
            line(format!("outcome      {}\n", self.class()))?;
        }
        let symmetric = if self.has_symmetry() { "  (symmetric ones count once)" } else { "" };
        let width = self.states().to_string().len().max(4);
        line(format!("states       {:width$}{symmetric}", self.states()))?;
        for verdict in Verdict::ALL
            .into_iter()
            .filter(|&verdict| verdict != Verdict::Unknown || self.count(verdict) > 0)
        {
            line(format!("  {verdict:11}{:width$}", self.count(verdict)))?;
        }
        if let Some(classes) = self.classes() {
            let classes =
                Vec::from_iter(classes.iter().map(|(class, count)| format!("{count} {class}")));
            line(format!("positions    {}", classes.join(", ")))?;
        }
        let routes = self.routes(work)?.map(|routes| match routes {
            Routes::Exactly(count) => {
                format!("routes       {count:>width$}  (ways to play from the start to an end)")
            }
            Routes::AtLeastBits(bits) => format!("routes       at least 2^{bits}"),
            Routes::Endless => "routes       infinite: play can go round a cycle".into(),
            Routes::Unknown => "routes       unknown: play can reach an unexplored position".into(),
        });
        routes.into_iter().try_for_each(&mut line)?;
        if self.rounds > 0 {
            line(format!("\nround  {:>width$}  {:>width$}", "win", "loss"))?;
        }
        let (first, mut charge) = (self.rounds.min(LISTED), work.algebra.memory().open());
        for rounds in [0..first, first.max(self.rounds.saturating_sub(1))..self.rounds] {
            if rounds.start > first {
                line("    …".into())?;
            }
            for (round, [wins, losses]) in rounds.clone().zip(self.settled(rounds, &mut charge)?) {
                line(format!("{round:5}  {wins:width$}  {losses:width$}"))?;
            }
        }
        let (mut rows, mut ending) = (Vec::new(), String::new());
        self.line(work, |row, is_repeat| {
            rows.push(format!("\n  {}", row.text()));
            ending = match (is_repeat, row.label.round) {
                (true, _) => "\n  and so on for ever".into(),
                _ if row.best.is_none() => String::new(),
                (_, Some(round)) => format!("\n  and {} more", counted(round.into(), "move")),
                (_, None) => "\n  and so on".into(),
            };
            Ok(rows.len() < LISTED)
        })?;
        Ok(out.push(&format!(
            "\nBest play, with the result for the mover:{}{ending}",
            rows.concat()
        ))?)
    }
}
