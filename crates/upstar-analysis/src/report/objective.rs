//! Each player's best moves in a game for a goal or for points, which is searched and not labelled.

use upstar_rules::Objective;
use upstar_solve::Position;
use upstar_values::{Player, verdict_for};

use super::BOARD;
use super::design::Opening;
use super::moves::{Choices, LISTED, Move};
use crate::error::Result;
use crate::work::Work;

/// Who wins when `player` starts, and the moves that bring that about; if `is_first`, also how every move fares.
pub(super) fn choices(
    work: &mut Work,
    position: &Position,
    player: Player,
    is_first: bool,
) -> Result<(Option<Player>, Choices)> {
    let winner = work.winner(position, player)?;
    let is_for_points = position.objective() == Some(Objective::Points);
    let mut best = if is_for_points { work.best_moves(position, player)? } else { Vec::new() };
    let mut openings = Vec::new();
    let turns =
        position.turns(&mut work.algebra, player).map_err(|it| work.failed(position, it))?;
    for (option, points) in turns.into_iter().filter(|_| is_first || !is_for_points) {
        let (mut lead, mut after) = (None, winner);
        if is_for_points {
            let left_lead = work.score(&option, !player)?;
            let own =
                points.saturating_add(if player == Player::Left { left_lead } else { -left_lead });
            (lead, after) =
                (Some(own), (own != 0).then_some(if own > 0 { player } else { !player }));
        } else if winner != Some(!player) {
            after = work.winner(&option, !player)?;
        }
        let to = work.position_text(&option, Some(BOARD))?;
        openings.push(Opening { to, verdict: verdict_for(after, player), plies: None, lead });
        best.extend((!is_for_points && after == winner).then_some(option));
    }
    let mut choices =
        Choices { unlisted: best.len().saturating_sub(LISTED), openings, ..Choices::default() };
    for option in best.iter().take(LISTED) {
        let (to, verdict) = (work.position_text(option, Some(BOARD))?, verdict_for(winner, player));
        choices.moves.push(Move {
            part: 1,
            to,
            value: None,
            wins: winner == Some(player),
            verdict,
            plies: None,
            count: 1,
        });
    }
    Ok((winner, choices))
}
