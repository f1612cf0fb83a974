//! Each player's best moves in a sum, and which to choose.

use std::cmp::Reverse;

use serde::Serialize;
use upstar_base::budget::Memo;
use upstar_solve::Position;
use upstar_values::{Game, Player, Verdict};

use super::design::Opening;
use super::{BOARD, SHORT, Summand, value_text};
use crate::error::Result;
use crate::json;
use crate::work::Work;

/// The most moves that are listed for one player.
pub(super) const LISTED: usize = 8;

/// One player's best moves, with one move for each value.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Choices {
    /// The recommended one comes first.
    pub(super) moves: Vec<Move>,
    pub(super) unlisted: usize,
    /// In a sum: why the first move is the one to make.
    pub(super) reason: Option<String>,
    /// Whether a move that keeps the win might only go round a cycle.
    #[serde(skip)]
    pub(super) may_stall: bool,
    /// In a game for a goal or for points: every move.
    #[serde(skip)]
    pub(super) openings: Vec<Opening>,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Move {
    /// The part moved in, counting from 1.
    pub(super) part: usize,
    /// What that part becomes.
    pub(super) to: String,
    /// The value of the whole sum after the move, if the game has values.
    pub(super) value: Option<String>,
    pub(super) wins: bool,
    /// The result for the mover, and how long the game then lasts with this move, where that was found.
    #[serde(rename = "result", serialize_with = "json::shown")]
    pub(super) verdict: Verdict,
    pub(super) plies: Option<u32>,
    /// How many moves leave this value.
    pub(super) count: usize,
}

/// The first move found that leaves some value.
struct Candidate {
    part: usize,
    to: Position,
    /// The value of the part after the move, and of the whole sum, both as the mover sees them.
    option: Game,
    total: Game,
    count: usize,
}

pub(super) fn choices(work: &mut Work, summands: &[Summand]) -> Result<[Choices; 2]> {
    // The sum of all the other parts, found without subtracting, which is far slower.
    let mut rests = vec![Game::ZERO; summands.len()];
    for index in (1..summands.len()).rev() {
        rests[index - 1] = work.algebra.add(rests[index], summands[index].value)?;
    }
    let mut before = Game::ZERO;
    for (rest, summand) in rests.iter_mut().zip(summands) {
        *rest = work.algebra.add(*rest, before)?;
        before = work.algebra.add(before, summand.value)?;
    }
    Ok([
        choose(work, summands, &rests, Player::Left)?,
        choose(work, summands, &rests, Player::Right)?,
    ])
}

fn undominated(
    work: &mut Work,
    summands: &[Summand],
    rests: &[Game],
    player: Player,
) -> Result<Vec<Candidate>> {
    let memory = work.algebra.memory();
    let (mut candidates, mut charge, mut by_total) =
        (Vec::new(), memory.open(), Memo::<Game, usize>::new(memory));
    for (part, (summand, &rest)) in summands.iter().zip(rests).enumerate() {
        work.options(summand.position, player, |algebra, to, option| {
            let total = algebra.add(option, rest)?.seen_by(player);
            if let Some(&index) = by_total.get(&total) {
                let known: &mut Candidate = &mut candidates[index];
                known.count += 1;
                return Ok(());
            }
            by_total.insert(total, candidates.len())?;
            charge.grow(to.bytes())?;
            let option = option.seen_by(player);
            Ok(charge.push(&mut candidates, Candidate { part, to, option, total, count: 1 })?)
        })?;
    }
    // The options of one canonical form are undominated already, and may be very many.
    if summands.len() > 1 || summands[0].position.as_value().is_none() {
        let mut best: Vec<Game> = candidates.iter().map(|candidate| candidate.total).collect();
        work.algebra.keep_maximal(&mut best)?;
        best.sort_unstable();
        candidates.retain(|candidate| best.binary_search(&candidate.total).is_ok());
    }
    Ok(candidates)
}

fn choose(
    work: &mut Work,
    summands: &[Summand],
    rests: &[Game],
    player: Player,
) -> Result<Choices> {
    let mut ranked = Vec::new();
    for candidate in undominated(work, summands, rests, player)? {
        work.algebra.tick()?;
        let wins = work.algebra.le(Game::ZERO, candidate.total)?;
        let stop = work.algebra.right_stop(candidate.total)?;
        ranked.push((Reverse((wins, stop, &summands[candidate.part].temperature)), candidate));
    }
    ranked.sort_by(|a, b| a.0.cmp(&b.0));
    let mut moves = Vec::new();
    for (Reverse((wins, ..)), candidate) in ranked.iter().take(LISTED) {
        moves.push(Move {
            part: candidate.part + 1,
            to: work.position_text(&candidate.to, Some(BOARD))?,
            value: Some(value_text(work, candidate.total.seen_by(player), SHORT)?),
            wins: *wins,
            verdict: if *wins { Verdict::Win } else { Verdict::Loss },
            plies: None,
            count: candidate.count,
        });
    }
    let reason = match ranked.first() {
        Some((Reverse((wins, ..)), first)) if summands.len() > 1 => {
            Some(reason(work, summands, player, first, ranked.len() == 1, *wins)?)
        }
        _ => None,
    };
    Ok(Choices { unlisted: ranked.len() - moves.len(), moves, reason, ..Choices::default() })
}

fn reason(
    work: &mut Work,
    summands: &[Summand],
    player: Player,
    chosen: &Candidate,
    dominates: bool,
    wins: bool,
) -> Result<String> {
    let part = &summands[chosen.part];
    // The incentive in a long value is longer still, and slow to find.
    let incentive = if value_text(work, part.value, SHORT)?.ends_with('…') {
        String::new()
    } else {
        let incentive = work.algebra.subtract(chosen.option, part.value.seen_by(player))?;
        format!(", {},", value_text(work, incentive, SHORT)?)
    };
    let why = match (dominates, wins) {
        (true, _) => {
            format!("The incentive there{incentive} is at least that of every other move.")
        }
        (false, true) => "No incentive is greater than all the others, but this move wins.".into(),
        (false, false) => {
            "No move wins and no incentive is greatest, but this one reaches the best stop.".into()
        }
    };
    let hottest = summands.iter().enumerate().rev().max_by_key(|(_, summand)| &summand.temperature);
    let heat = match hottest {
        Some((index, hottest)) if hottest.temperature > part.temperature => {
            format!(" Part {} is hotter, but temperature is only a guide.", index + 1)
        }
        _ if part.temperature.is_positive() => " No part is hotter.".into(),
        _ => String::new(),
    };
    Ok(why + &heat)
}
