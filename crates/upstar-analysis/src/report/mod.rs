//! What `upstar show` says about a position.

mod chart;
mod design;
mod draws;
mod layout;
mod moves;
mod objective;

use design::{Design, Estimates};
pub use layout::is_shortened;
use moves::Choices;
use serde::Serialize;
use upstar_rules::{Objective, Termination};
use upstar_solve::Position;
use upstar_values::{Dyadic, Game, Loopy, Player};

use crate::error::{Result, failed};
use crate::hosted::own_mover;
use crate::work::Work;

/// The longest text for the value, and for anything in a table.
const LONG: usize = 400;
const SHORT: usize = 60;
/// The longest text for a position, and for its picture.
const BOARD: usize = 200;
const DIAGRAM: usize = 4096;

/// A position's board, value, outcome, temperature and best moves. It prints for a person.
///
/// Text that is too long to read is cut short and ends in `…`.
#[derive(Clone, Debug)]
pub struct Report {
    position: String,
    diagram: String,
    /// A game that ends by a line has none.
    value: Option<String>,
    /// Whether the value is a graph that has no pair of stoppers for its sides.
    is_kept: bool,
    results: [Option<Player>; 2],
    /// Who is to move, if the state says so. Only that player's result and moves are then found.
    mover: Option<Player>,
    /// In a game for points: Left's points less Right's, when each starts.
    scores: Option<[i64; 2]>,
    /// Only a short value has this.
    heat: Option<Heat>,
    /// Empty unless the position is a sum.
    parts: Vec<Part>,
    choices: [Choices; 2],
    /// Only a game for a goal or for points has this.
    design: Option<Design>,
}

#[derive(Clone, Debug)]
struct Heat {
    stops: [String; 2],
    mean: String,
    temperature: String,
    chart: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
struct Part {
    position: String,
    #[serde(skip)]
    diagram: String,
    value: String,
    temperature: Option<String>,
}

/// A part of the sum, solved.
struct Summand<'p> {
    position: &'p Position,
    value: Game,
    temperature: Dyadic,
}

fn value_text(work: &mut Work, value: impl Into<Position>, length: usize) -> Result<String> {
    work.position_text(&value.into(), Some(length))
}

fn number_text(work: &mut Work, number: Dyadic) -> Result<String> {
    let number = work.algebra.number(number)?;
    value_text(work, number, SHORT)
}

/// The picture, or nothing if there is none or it is too large to take in.
fn diagram(work: &mut Work, position: &Position) -> Result<String> {
    let text = work.text(Some(DIAGRAM), |_, _, out| Ok(position.write_diagram(out)?))?;
    Ok(if text.ends_with('…') || text.lines().any(|line| line.len() > 120) {
        String::new()
    } else {
        text
    })
}

fn heat(work: &mut Work, value: Game) -> Result<Heat> {
    let thermograph = work.algebra.thermograph(value)?;
    let stop =
        |work: &mut Work, player| number_text(work, thermograph.stop_at(player, &Dyadic::ZERO));
    Ok(Heat {
        stops: [stop(work, Player::Left)?, stop(work, Player::Right)?],
        mean: number_text(work, thermograph.mean())?,
        temperature: number_text(work, thermograph.temperature().clone())?,
        chart: chart::draw(work, &thermograph)?,
    })
}

fn sum_text(work: &mut Work, positions: &[Position]) -> Result<String> {
    work.text(Some(LONG), |work, printer, out| {
        positions.iter().enumerate().try_for_each(|(index, position)| {
            let minus = index > 0 && position.starts_negated();
            out.push(match index {
                0 => "",
                _ if minus => " - ",
                _ => " + ",
            })?;
            let position = if minus { -position } else { position.clone() };
            Ok(position.write(&mut work.algebra, printer, out)?)
        })
    })
}

/// Reports on the sum of `positions`, of which there is at least one.
/// Also gives its value, or the position itself if it has none.
pub fn of_sum(work: &mut Work, positions: &[Position]) -> Result<(Report, Position)> {
    let _texts = work.algebra.memory().charge(positions.len() * 1024)?;
    let termination =
        positions.iter().map(Position::termination).max().unwrap_or(Termination::Short);
    let (mut values, mut summands, mut parts) = (Vec::new(), Vec::new(), Vec::new());
    let mut whole = positions[0].clone();
    if termination == Termination::Declared {
        positions[1..].iter().try_for_each(|part| whole.add(&mut work.algebra, part))?;
        whole.check_sum().map_err(failed)?;
    }
    for position in positions.iter().filter(|_| termination != Termination::Declared) {
        let value = work.loopy_value(position)?;
        let temperature = value.short().map(|it| work.algebra.temperature(it)).transpose()?;
        if positions.len() > 1 {
            parts.push(Part {
                position: work.position_text(position, Some(BOARD))?,
                diagram: diagram(work, position)?,
                value: value_text(work, value, SHORT)?,
                temperature: temperature.clone().map(|it| number_text(work, it)).transpose()?,
            });
        }
        let solved = value.short().zip(temperature);
        summands.extend(solved.map(|(value, temperature)| Summand {
            position,
            value,
            temperature,
        }));
        values.push(value);
    }
    let total = values.iter().try_fold(Loopy::ZERO, |sum, &it| work.algebra.add_loopy(sum, it))?;
    let value = (termination != Termination::Declared).then_some(total);
    let mover = own_mover(&positions[0])?;
    let first = mover.unwrap_or(Player::Left);
    let estimates = (termination == Termination::Declared)
        .then(|| Estimates::of(work, &whole, first))
        .transpose()?;
    let is_small_goal = whole.objective() == Some(Objective::Goal)
        && estimates.as_ref().is_some_and(Estimates::is_small);
    let (results, mut choices) = if termination == Termination::Short {
        let [left, right] = Player::BOTH.map(|first| work.algebra.loopy_winner(total, first));
        ([left?, right?], moves::choices(work, &summands)?)
    } else {
        let values = value.map(|_| &values[..]);
        let mut of = |player: Player| match mover == Some(!player) {
            true => Ok(Default::default()),
            false
                if whole.objective().is_some()
                    && !whole.has_lengths()
                    && !is_small_goal
                    && work.stored_label(&whole, player, false)?.is_none() =>
            {
                objective::choices(work, &whole, player, player == first)
            }
            false => draws::choices(work, positions, values, player),
        };
        let left = of(Player::Left)?;
        let right = of(Player::Right)?;
        ([left.0, right.0], [left.1, right.1])
    };
    let scores = match whole.objective() {
        Some(Objective::Points) => {
            Some([work.score(&whole, Player::Left)?, work.score(&whole, Player::Right)?])
        }
        _ => None,
    };
    let report = Report {
        position: sum_text(work, positions)?,
        diagram: if let [only] = positions { diagram(work, only)? } else { String::new() },
        value: value.map(|value| value_text(work, value, LONG)).transpose()?,
        is_kept: work.algebra.is_kept(total),
        results,
        mover,
        scores,
        heat: value.and_then(Loopy::short).map(|value| heat(work, value)).transpose()?,
        parts,
        design: estimates.and_then(|it| {
            Design::new(first, std::mem::take(&mut choices[first as usize].openings), it)
        }),
        choices,
    };
    Ok((report, value.map_or(whole, Position::from)))
}
