//! What a designer asks of a game for a goal or for points: how each opening fares, and how random play goes.

use std::fmt;

use fastrand::Rng;
use serde::Serialize;
use upstar_solve::Position;
use upstar_values::{Player, Verdict};

use crate::error::{Result, counted, plies};
use crate::json;
use crate::work::Work;

/// Random play stops at so many games, or after the game in which so many options have been listed.
const MOST_GAMES: usize = 1000;
const MOST_OPTIONS: usize = 200_000;
/// A longer game counts as unfinished.
const MOST_TURNS: usize = 1000;

/// Lengths are searched for if the tree of the game seems to have at most two to this power of leaves.
const SMALL_TREE: usize = 34;

/// The text lists so many openings.
const LISTED: usize = 40;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Opening {
    pub(super) to: String,
    /// For the player who makes it.
    #[serde(rename = "result", serialize_with = "json::shown")]
    pub(super) verdict: Verdict,
    pub(super) plies: Option<u32>,
    /// That player's points less the other's, with best play.
    pub(super) lead: Option<i64>,
}

/// Totals over some games of random play.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Estimates {
    games: usize,
    wins: usize,
    losses: usize,
    draws: usize,
    unfinished: usize,
    turns: usize,
    options: usize,
    /// The sum of the logarithms of Knuth's estimates of the size of the tree.
    #[serde(skip)]
    bits: usize,
}

#[derive(Clone, Debug, Serialize)]
pub(super) struct Design {
    #[serde(rename = "first", serialize_with = "json::letter_if_any")]
    player: Option<Player>,
    openings: Vec<Opening>,
    /// The result for the first player, if the second may take over the opening.
    #[serde(serialize_with = "json::shown")]
    with_swap: Verdict,
    estimates: Estimates,
}

impl Estimates {
    pub(super) fn of(work: &mut Work, position: &Position, first: Player) -> Result<Estimates> {
        let (mut all, mut random) = (Estimates::default(), Rng::with_seed(0));
        while all.games < MOST_GAMES && all.options < MOST_OPTIONS {
            let choose = |count| random.u64(..count as u64) as usize;
            let game = position.playout(&mut work.algebra, first, MOST_TURNS, choose);
            let game = game.map_err(|it| work.failed(position, it))?;
            *match game.verdict {
                Some(Verdict::Win) => &mut all.wins,
                Some(Verdict::Loss) => &mut all.losses,
                Some(_) => &mut all.draws,
                None => &mut all.unfinished,
            } += 1;
            all.games += 1;
            all.turns += game.choices.len();
            all.options += game.choices.iter().sum::<usize>();
            all.bits +=
                game.choices.iter().fold(1u128, |all, &it| all.saturating_mul(it as u128)).ilog2()
                    as usize;
        }
        Ok(all)
    }

    pub(super) fn is_small(&self) -> bool {
        self.bits <= SMALL_TREE * self.games
    }
}

impl Design {
    /// There is none without an opening.
    pub(super) fn new(
        player: Player,
        mut openings: Vec<Opening>,
        estimates: Estimates,
    ) -> Option<Design> {
        openings.sort_by_key(|it| {
            match (it.verdict, it.plies.map_or(0, i64::from), it.lead.unwrap_or(0)) {
                (Verdict::Win, plies, lead) => (0, plies, -lead),
                (Verdict::Loss, plies, lead) => (2, -plies, -lead),
                _ => (1, 0, 0),
            }
        });
        let is_even = openings.iter().any(|it| it.verdict == Verdict::Draw);
        let with_swap = if is_even { Verdict::Draw } else { Verdict::Loss };
        (!openings.is_empty()).then_some(Design {
            player: Some(player),
            openings,
            with_swap,
            estimates,
        })
    }
}

/// `above / below`, to one decimal.
fn tenths(above: usize, below: usize) -> String {
    let tenths = (10 * above + below / 2) / below.max(1);
    format!("{}.{}", tenths / 10, tenths % 10)
}

impl fmt::Display for Design {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Design { openings, estimates: it, .. } = self;
        let player = self.player.unwrap_or(Player::Left);
        write!(f, "{player} has {}:", counted(openings.len() as u64, "opening"))?;
        for Opening { to, verdict, plies: length, lead } in openings.iter().take(LISTED) {
            write!(
                f,
                "\n  to {to}  ({}",
                ["wins", "loses", "draws", "unknown"][*verdict as usize]
            )?;
            length.iter().try_for_each(|&length| write!(f, " in {}", plies(length)))?;
            lead.iter()
                .filter(|&&lead| lead != 0)
                .try_for_each(|lead| write!(f, " by {}", lead.abs()))?;
            f.write_str(")")?;
        }
        if openings.len() > LISTED {
            write!(f, "\n  and {} more, which --json lists", openings.len() - LISTED)?;
        }
        let closest = openings.iter().filter_map(|it| it.lead.map(i64::abs)).min();
        match (openings[0].verdict, self.with_swap) {
            (Verdict::Loss, _) => {
                write!(f, "\n\nA swap rule would change nothing, since every opening loses.")?
            }
            (Verdict::Draw, _) => write!(f, "\n\nThe game is even with or without a swap rule.")?,
            (_, Verdict::Draw) => {
                write!(f, "\n\nA swap rule would even the game, since some opening draws.")?
            }
            _ => {
                let margin = closest.map(|it| format!(", by {it}")).unwrap_or_default();
                write!(
                    f,
                    "\n\nNo opening draws, so with a swap rule the second player would win{margin}."
                )?
            }
        }
        let share = |count: usize| (100 * count + it.games / 2) / it.games;
        writeln!(
            f,
            "\n\nEstimates, from {} of seeded random play that {player} starts:",
            counted(it.games as u64, "game")
        )?;
        write!(
            f,
            "  results    {player} {}%, {} {}%, draws {}%",
            share(it.wins),
            !player,
            share(it.losses),
            share(it.draws)
        )?;
        if it.unfinished > 0 {
            write!(f, ", unfinished after {MOST_TURNS} turns {}%", share(it.unfinished))?;
        }
        write!(f, "\n  length     {} turns", tenths(it.turns, it.games))?;
        write!(f, "\n  branching  {} options a turn", tenths(it.options, it.turns))
    }
}
