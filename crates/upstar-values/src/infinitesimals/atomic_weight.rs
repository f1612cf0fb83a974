//! Atomic weight: how many ups a game is worth, when a remote star is in play.

use std::cmp::Ordering;

use dashu_int::UBig;
use upstar_base::budget::Memo;

use crate::{Algebra, Dyadic, Game, Nus, Player, Result};

struct Scales {
    remote_star: Game,
    /// The weight given to a positive number, which has none of its own.
    heavy: Dyadic,
    weights: Memo<Game, Game>,
}

/// The atomic weights of the all-small games met so far, each with the largest nim heap in the game.
pub type AtomicWeights = Memo<Game, Option<(Game, u64)>>;

impl Algebra<'_> {
    /// The atomic weight of `game`, if it is all small. Many games that share `known` cost little more than one.
    pub fn all_small_weight(
        &mut self,
        game: Game,
        known: &mut AtomicWeights,
    ) -> Result<Option<Game>> {
        Ok(self.weight_and_heap(game, known)?.map(|(weight, _)| weight))
    }

    fn weight_and_heap(
        &mut self,
        game: Game,
        known: &mut AtomicWeights,
    ) -> Result<Option<(Game, u64)>> {
        if let Some(&found) = known.get(&game) {
            return Ok(found);
        }
        let found = 'found: {
            if let Some(Nus { number, ups, nimber }) = self.nus(game) {
                let heap = u32::try_from(nimber).ok().filter(|_| number.is_zero());
                let weight = self.number(Dyadic::integer(ups))?;
                break 'found heap.map(|heap| (weight, u64::from(heap | 1)));
            }
            let (mut weights, mut largest) = ([Vec::new(), Vec::new()], 0);
            for player in Player::BOTH {
                for option in self.options_of(game, player)? {
                    let found = self.deep(|algebra| algebra.weight_and_heap(option, known))?;
                    let Some((weight, heap)) = found else { break 'found None };
                    weights[player as usize].push(weight);
                    largest = heap.max(largest);
                }
            }
            let remote_star = self.leaf(Nus::infinitesimal(0, largest + 1))?;
            Some((self.weight_from(game, weights, remote_star)?, largest))
        };
        known.insert(game, found)?;
        known.insert(-game, found.map(|(weight, heap)| (-weight, heap)))?;
        Ok(found)
    }

    /// The largest nim heap that a leaf of `game` holds or can lead to.
    pub(super) fn largest_heap(&mut self, game: Game) -> Result<UBig> {
        self.greatest(game, |nus| nus.nimber | UBig::ONE, |heap| heap)
    }

    fn remote_star(&mut self, game: Game) -> Result<Game> {
        let heap = self.largest_heap(game)? + 1u8;
        self.leaf(Nus::infinitesimal(0, heap))
    }

    /// The atomic weight, which every all-small game has.
    ///
    /// For any other infinitesimal, the atomic weight calculus gives only a candidate. That is returned
    /// if it meets the definition, and otherwise the result is `None`.
    pub fn atomic_weight(&mut self, game: Game) -> Result<Option<Game>> {
        if !self.is_infinitesimal(game)? {
            return Ok(None);
        }
        let remote_star = self.remote_star(game)?;
        for heavy in [Dyadic::ZERO, Dyadic::integer(self.birthday(game)? * 8u8)] {
            let mut scales = Scales { remote_star, heavy, weights: Memo::new(self.memory()) };
            let weight = self.weigh(game, &mut scales)?;
            if self.is_all_small(game)? || self.has_atomic_weight(game, weight)? {
                return Ok(Some(weight));
            }
        }
        Ok(None)
    }

    /// Tests the definition of atomic weight: `game` minus `weight` ups lies between down and up, beside a
    /// remote star, which is a nimber larger than any in the game.
    pub fn has_atomic_weight(&mut self, game: Game, weight: Game) -> Result<bool> {
        let up = self.leaf(Nus::infinitesimal(1, 0u8))?;
        let ups = self.norton(weight, up)?;
        let difference = self.subtract(game, ups)?;
        let star = self.remote_star(difference)?;
        let bound = self.add(up, star)?;
        Ok(self.le(difference, bound)? && self.le(-bound, difference)?)
    }

    fn weigh(&mut self, game: Game, scales: &mut Scales) -> Result<Game> {
        if let Some(Nus { number, ups, .. }) = self.nus(game) {
            return self.number(match number.cmp(&Dyadic::ZERO) {
                Ordering::Less => -&scales.heavy,
                Ordering::Equal => Dyadic::integer(ups),
                Ordering::Greater => scales.heavy.clone(),
            });
        }
        if let Some(&weight) = scales.weights.get(&game) {
            return Ok(weight);
        }
        let mut weights = [Vec::new(), Vec::new()];
        for (side, player) in weights.iter_mut().zip(Player::BOTH) {
            for option in self.options_of(game, player)? {
                side.push(self.deep(|algebra| algebra.weigh(option, scales))?);
            }
        }
        let weight = self.weight_from(game, weights, scales.remote_star)?;
        scales.weights.insert(game, weight)?;
        Ok(weight)
    }

    /// The calculus, from the weights of the options: `{w(G^L) - 2 | w(G^R) + 2}`, unless that is an integer.
    fn weight_from(
        &mut self,
        game: Game,
        mut sides: [Vec<Game>; 2],
        remote_star: Game,
    ) -> Result<Game> {
        let two = self.number(Dyadic::integer(2))?;
        for (side, player) in sides.iter_mut().zip(Player::BOTH) {
            for weight in side {
                *weight = self.subtract(*weight, two.seen_by(player))?;
            }
        }
        let mut weight = self.game(&sides[0], &sides[1])?;
        if self.is_integer(weight) {
            weight = match self.compare(game, remote_star)? {
                Some(Ordering::Greater) => self.last_integer_short_of(&sides[1])?,
                Some(Ordering::Less) => {
                    let negated: Vec<Game> = sides[0].iter().map(|&option| -option).collect();
                    -self.last_integer_short_of(&negated)?
                }
                _ => Game::ZERO,
            };
        }
        Ok(weight)
    }

    /// The greatest integer that is less than or confused with each of `games`.
    fn last_integer_short_of(&mut self, games: &[Game]) -> Result<Game> {
        let reaching = games.iter().map(|&game| Ok(self.cut(game)?.least(0)));
        let least = reaching.collect::<Result<Vec<_>>>()?.into_iter().min().unwrap_or_default();
        self.number(&least - &Dyadic::integer(1))
    }
}
