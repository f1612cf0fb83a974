//! Each player's moves in a game that can be drawn.
//!
//! No move is left out for being dominated: on a cycle, the better value may be the one that gets nowhere.

use std::collections::BTreeMap;

use upstar_base::budget::Memo;
use upstar_solve::{Label, Position, Scope, Storage};
use upstar_values::{Loopy, Player, Verdict};

use super::design::Opening;
use super::moves::{Choices, LISTED, Move};
use super::{BOARD, SHORT, value_text};
use crate::error::{Result, failed};
use crate::work::Work;

/// The labels of `position` and then of each option of `player`, if they are stored or a search for a goal finds them all.
fn searched(work: &mut Work, position: &Position, player: Player) -> Result<Option<Vec<Label>>> {
    let stored = work.stored_label(position, player, false)?;
    if let Some((start, options)) = stored.zip(work.stored_options(position, player)?) {
        return Ok(Some([start].into_iter().chain(options.into_iter().map(|it| it.1)).collect()));
    }
    let engine = work.engine;
    let start = position.searched_label(engine, &mut work.algebra, player, true).map_err(failed)?;
    let Some(start) = start else { return Ok(None) };
    let mut labels = Some(vec![start]);
    position.options(&mut work.algebra, player, |algebra, option| {
        if let Some(all) = labels.take() {
            let label = option.searched_label(engine, algebra, !player, true).map_err(failed)?;
            labels = label.map(|label| [all, vec![label]].concat());
        }
        Ok::<_, crate::error::Error>(())
    })?;
    Ok(labels)
}

/// Who wins when `player` starts, and that player's moves. `values` are those of the parts, if they have any.
pub(super) fn choices(
    work: &mut Work,
    parts: &[Position],
    values: Option<&[Loopy]>,
    player: Player,
) -> Result<(Option<Player>, Choices)> {
    // The labelling of a sum may be far too large.
    let scope = Scope { first: player, both_starts: false, symmetry: true, misere: false };
    let searched = if let [only] = parts { searched(work, only, player)? } else { None };
    let labelled = match parts {
        [only] if only.as_value().is_none() && searched.is_none() => Some(
            only.label(work.engine, &mut work.algebra, scope, Storage::default())
                .map_err(failed)?,
        ),
        _ => None,
    };
    let mut searched = searched.into_iter().flatten();
    let start = labelled.as_ref().map(|it| it.start(player)).or_else(|| searched.next());
    if start.is_some_and(|label| label.verdict == Verdict::Unknown) {
        return Err(failed(upstar_solve::Failure::Unexplored));
    }
    let (mut all, mut charge) = (Vec::new(), work.algebra.memory().open());
    let (mut ranked, mut seen) = (BTreeMap::new(), Memo::new(work.algebra.memory()));
    for (part, position) in parts.iter().enumerate() {
        let mut others = values.iter().copied().flatten().enumerate().filter(|it| it.0 != part);
        let rest = others.try_fold(Loopy::ZERO, |sum, it| work.algebra.add_loopy(sum, *it.1))?;
        let engine = work.engine;
        position.options(&mut work.algebra, player, |algebra, to| {
            let value =
                values.map(|_| to.loopy_value(engine, algebra)).transpose().map_err(failed)?;
            let value = value.map(|value| algebra.add_loopy(value, rest)).transpose()?;
            let label = labelled.as_ref().map(|it| it.find(algebra, &to, !player)).transpose()?;
            let (verdict, plies) = match (label.map(|it| it.1).or_else(|| searched.next()), value) {
                (Some(label), _) => {
                    (!to.verdict(label.verdict, !player), label.plies().map(|plies| plies + 1))
                }
                (None, value) => {
                    match algebra.loopy_winner(value.unwrap_or(Loopy::ZERO), !player)? {
                        Some(winner) if winner == player => (Verdict::Win, None),
                        winner => (winner.map_or(Verdict::Draw, |_| Verdict::Loss), None),
                    }
                }
            };
            if values.is_none() {
                charge.grow(to.bytes() + BOARD)?;
                charge.push(&mut all, (to.clone(), verdict, plies))?;
            }
            // The winner hurries and the loser delays.
            let rank = match (verdict, plies.map_or(i64::MAX, i64::from)) {
                (Verdict::Win, plies) => (0, plies),
                (Verdict::Loss, plies) => (2, -plies),
                _ => (1, 0),
            };
            // Of two wins with one value, only one may get nearer the end, so without lengths both are listed.
            let kind = (
                verdict,
                plies,
                value,
                (verdict == Verdict::Win && plies.is_none()).then_some(seen.len()),
            );
            let order = seen.get(&kind).copied().unwrap_or(seen.len());
            seen.insert_owning(kind, order, 256 + to.bytes())?;
            ranked.entry((rank, order)).or_insert((part, to, value, verdict, plies, 0)).5 += 1;
            Ok::<_, crate::error::Error>(())
        })?;
    }
    let winner = match start {
        Some(label) => parts[0].verdict(label.verdict, player).winner(player),
        None => ranked.values().next().map_or(Verdict::Loss, |best| best.3).winner(player),
    };
    let (unlisted, mut moves) = (ranked.len().saturating_sub(LISTED), Vec::new());
    for (part, to, value, verdict, plies, count) in ranked.into_values().take(LISTED) {
        let value = value.map(|value| value_text(work, value, SHORT)).transpose()?;
        let to = work.position_text(&to, Some(BOARD))?;
        moves.push(Move {
            part: part + 1,
            to,
            value,
            wins: verdict == Verdict::Win,
            verdict,
            plies,
            count,
        });
    }
    let opening = |(to, verdict, plies)| {
        Ok(Opening { to: work.position_text(&to, Some(BOARD))?, verdict, plies, lead: None })
    };
    let openings = all.into_iter().map(opening).collect::<Result<_>>()?;
    Ok((
        winner,
        Choices {
            moves,
            openings,
            unlisted,
            reason: None,
            may_stall: start.is_none() && winner == Some(player),
        },
    ))
}
