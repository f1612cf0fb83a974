//! Tactics for games in which the players claim points in turn, and the first to own a winning set wins.
//!
//! Each search asks whether one player, the *attacker*, can win. What matters at any time is the
//! residual hypergraph: what is still missing from each set that the opponent has not touched.

use std::sync::Arc;

use smallvec::SmallVec;
use upstar_values::{Budget, Player, Result};

use super::pairing::has_pairing;
use super::{GoalSearch, Tactics, Window};
use crate::Step;
use crate::bits::Bits;

/// The winning sets of both players, none of them empty.
pub struct Claiming<B>([Attack<B>; 2]);

/// The attacker's winning sets, and then those of the defender's that do not block them all anyway.
#[derive(Clone, PartialEq, Eq)]
struct Attack<B> {
    attacker: Player,
    sets: Arc<[Vec<B>; 2]>,
}

impl<B: Bits> std::hash::Hash for Attack<B> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.attacker, self.sets.each_ref().map(|sets| (sets.len(), sets.first()))).hash(state);
    }
}

/// The points that the attacker holds or could hold, the same for the defender, and who is to move:
/// 0 for the attacker. A point that no longer matters to a player is left out.
type State<B> = ([B; 2], u8);

/// The Erdős–Selfridge potential of a whole set. One with `n` points missing has this over `2^n`.
const WHOLE: u64 = 1 << 32;

impl<B: Bits> Claiming<B> {
    /// With more sets for one player, a plain search is faster.
    pub const MOST_SETS: usize = 1 << 13;

    /// The game with these winning sets for Left and for Right.
    pub fn new(sets: [Vec<B>; 2], budget: &Budget) -> Result<Claiming<B>> {
        let attack = |attacker: Player| {
            let (own, mut racing) = (sets[attacker as usize].clone(), Vec::new());
            for set in &sets[!attacker as usize] {
                budget.poll()?;
                racing.extend((!own.iter().all(|it| it.meets(set))).then(|| set.clone()));
            }
            Ok(Attack { attacker, sets: Arc::new([own, racing]) })
        };
        Ok(Claiming([attack(Player::Left)?, attack(Player::Right)?]))
    }

    /// The mover's score within `window`, as 1, 0 or -1, if each player holds or could hold these `points`
    /// and nobody has won yet. If nobody ever owns a set, the winner is `otherwise`.
    pub fn score<S: GoalSearch>(
        &self,
        (points, mover): ([B; 2], Player),
        otherwise: Option<Player>,
        [least, most]: Window,
        search: &mut S,
    ) -> Result<i64, S::Error> {
        let mut can_win = |player: Player| {
            let mut points = points.clone();
            points.rotate_left(player as usize);
            let state = (points, u8::from(mover != player));
            let score = search.score(&self.0[player as usize], state, [0, 1])?;
            Ok::<_, S::Error>((score > 0) == (mover == player))
        };
        Ok(match otherwise {
            Some(winner) if can_win(!winner)? == (winner == mover) => -1,
            Some(_) => 1,
            None if most > 0 && can_win(mover)? => 1,
            None if least < 0 && can_win(!mover)? => -1,
            None => 0,
        })
    }
}

/// One player's sets that can still be completed, without those that need all that another needs.
struct Residual<B> {
    /// What each still needs, from the least to the most.
    missing: SmallVec<[B; 32]>,
    /// Each whole, in the same order.
    whole: SmallVec<[B; 32]>,
}

impl<B: Bits> Residual<B> {
    fn of(sets: &[B], held: &B, free: &B, budget: &Budget) -> Result<Residual<B>> {
        let alive = sets.iter().filter(|set| set.minus(held).is_empty());
        let mut alive = Vec::from_iter(alive.map(|set| (set.and(free).len(), set)));
        alive.sort_by_key(|it| it.0);
        let mut residual = Residual::<B> { missing: SmallVec::new(), whole: SmallVec::new() };
        for (count, (_, set)) in alive.into_iter().enumerate() {
            budget.poll_at(count + 1)?;
            let missing = set.and(free);
            if !residual.missing.iter().any(|other| other.minus(&missing).is_empty()) {
                residual.missing.push(missing);
                residual.whole.push(set.clone());
            }
        }
        Ok(residual)
    }

    /// The points that would complete a set.
    fn threats(&self) -> B {
        union(self.missing.iter().take_while(|set| set.len() == 1))
    }

    /// The sets that lack two points.
    fn pairs(&self) -> impl Iterator<Item = &B> {
        self.missing.iter().skip_while(|set| set.len() < 2).take_while(|set| set.len() == 2)
    }

    /// The points that would make two threats at once.
    fn forks(&self) -> B {
        let (mut once, mut twice) = (B::default(), B::default());
        for pair in self.pairs() {
            (twice, once) = (twice.or(&once.and(pair)), once.or(pair));
        }
        twice
    }

    /// The points that the opponent must choose from to stop every fork.
    fn defences(&self, free: &B) -> B {
        self.forks().members().map(B::single).fold(free.clone(), |all, fork| {
            let zone = union(self.pairs().filter(|pair| pair.meets(&fork)));
            all.and(if zone.len() == 3 { &zone } else { &fork })
        })
    }

    fn potential(&self) -> u64 {
        self.missing.iter().map(potential).sum()
    }

    /// The points of the sets that `keeps` takes, by what they lack.
    fn points(&self, keeps: impl Fn(&B) -> bool) -> B {
        union(self.whole.iter().zip(&self.missing).filter(|it| keeps(it.1)).map(|it| it.0))
    }

    /// The missing points that sets connect with `seed`.
    fn component(&self, mut seed: B) -> B {
        loop {
            let join = |all: B, set: &B| if set.meets(&all) { all.or(set) } else { all };
            let grown = self.missing.iter().fold(seed.clone(), join);
            if std::mem::replace(&mut seed, grown) == seed {
                return seed;
            }
        }
    }
}

/// The potential of a set with these points `missing`, rounded up.
fn potential<B: Bits>(missing: &B) -> u64 {
    WHOLE >> missing.len().min(32)
}

fn union<'s, B: Bits>(sets: impl Iterator<Item = &'s B>) -> B {
    sets.fold(B::default(), |all, set| all.or(set))
}

/// The points of the sets that are kept, and for both players all that those sets lack.
fn relevant<B: Bits>(
    sides: &[Residual<B>; 2],
    free: &B,
    keeps: impl Fn(usize, &B) -> bool,
) -> [B; 2] {
    let points = [0, 1].map(|side| sides[side].points(|set| keeps(side, set)));
    let free = points[0].or(&points[1]).and(free);
    points.map(|points| points.or(&free))
}

/// The `candidates` from the most promising down, without any that is only in sets that hold a better one.
fn ranked<B: Bits>(sides: &[Residual<B>; 2], mut candidates: B, free: &B) -> Vec<usize> {
    let mut points = vec![(0, free.clone()); free.end()];
    for set in sides.iter().flat_map(|side| &side.missing) {
        for point in set.and(&candidates).members() {
            points[point] = (points[point].0 + potential(set), points[point].1.and(set));
        }
    }
    for point in candidates.clone().members() {
        if points[point].1.and(&candidates).len() > 1 {
            candidates = candidates.minus(&B::single(point));
        }
    }
    let mut order = Vec::from_iter(candidates.members());
    order.sort_by_key(|&point| std::cmp::Reverse(points[point].0));
    order
}

impl<B: Bits> Tactics for Attack<B> {
    type State = State<B>;

    fn name(&self) -> &'static str {
        ["claiming-left", "claiming-right"][self.attacker as usize]
    }

    /// The score is 1 if the mover gets his way, and otherwise -1.
    fn expand(
        &self,
        (points, turn): &State<B>,
        _: i64,
        budget: &Budget,
        moves: &mut Vec<Step<State<B>>>,
    ) -> Result<Window> {
        let (free, mover) = (points[0].and(&points[1]), usize::from(*turn));
        let residual = |side: usize| Residual::of(&self.sets[side], &points[side], &free, budget);
        let sides = [residual(0)?, residual(1)?];
        let (own, other, attack) = (&sides[mover], &sides[1 - mover], &sides[0]);
        let (won, lost) = (Ok([1, 1]), Ok([-1, -1]));
        let held_off = if mover == 0 { lost } else { won };
        let threats = other.threats();
        if !own.threats().is_empty() || (threats.is_empty() && !own.forks().is_empty()) {
            return won;
        }
        if threats.len() > 1 {
            return lost;
        }
        if attack.potential() < if mover == 0 { WHOLE / 2 } else { WHOLE } {
            return held_off;
        }
        let standard = relevant(&sides, &free, |_, _| true);
        if standard != *points {
            moves.push(Step { to: (standard, *turn), points: 0, again: true });
            return Ok([-1, 1]);
        }
        if mover == 0 && has_pairing(&attack.missing, &free) {
            return held_off;
        }
        // A threat of one's own puts off the defence against a fork.
        let candidates = if threats.is_empty() {
            other.defences(&free).or(&union(own.pairs()))
        } else {
            threats
        };
        let is_alone = mover == 0 && sides[1].missing.is_empty();
        for point in ranked(&sides, candidates, &free) {
            free.pace(budget)?;
            let point = B::single(point);
            // With no race, the attacker wins in one component or not at all.
            let zone = if is_alone { attack.component(point.clone()) } else { free.clone() };
            let keeps = |side, set: &B| set.meets(&zone) && (side == mover || !set.meets(&point));
            let after = relevant(&sides, &free.minus(&point), keeps);
            moves.push(Step { to: (after, 1 - turn), points: 0, again: false });
        }
        Ok([-1, 1])
    }

    fn bytes(&self, (points, _): &State<B>) -> usize {
        points.iter().map(B::bytes).sum()
    }
}
