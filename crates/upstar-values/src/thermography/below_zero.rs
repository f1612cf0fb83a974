//! The walls of a thermograph from temperature -1, where numbers too have their options and only integers are masts.
//!
//! Only pictures need these, so they are found a point at a time. A wall has two slopes, so it is straight
//! between two points if the line through them has one of those. Otherwise the interval is halved.

use foldhash::HashMap;

use crate::{Algebra, Dyadic, Game, Player, Result};

/// How many options may be looked at for one wall.
const MOST_STEPS: usize = 1 << 20;

struct Stops {
    t: Dyadic,
    known: HashMap<Game, Dyadic>,
    steps: usize,
}

impl Stops {
    /// Left's stop at `t`, unless that takes too many steps.
    fn left(&mut self, algebra: &mut Algebra, game: Game) -> Result<Option<Dyadic>> {
        if let Some(nus) = algebra.nus(game) {
            if nus.is_number() && self.t >= Dyadic::new(-1, nus.number.exponent()) {
                return Ok(Some(nus.number));
            } else if nus.nimber > 256u32.into() || nus.number.exponent() > 256 {
                return Ok(None);
            }
        }
        if let Some(known) = self.known.get(&game) {
            return Ok(Some(known.clone()));
        }
        let mut best = None;
        for option in Vec::from_iter(algebra.options_of(game, Player::Left)?) {
            self.steps += 1;
            let stop = algebra.deep(|algebra| {
                if self.steps < MOST_STEPS { self.left(algebra, -option) } else { Ok(None) }
            })?;
            let Some(stop) = stop else { return Ok(None) };
            best = best.max(Some(&-&stop - &self.t));
        }
        self.known.extend(best.clone().map(|best| (game, best)));
        Ok(best)
    }
}

/// The corners of Left's wall from -1 to 0. They are dyadic, so halving finds them.
fn left_wall(algebra: &mut Algebra, game: Game) -> Result<Option<Vec<[Dyadic; 2]>>> {
    let mut stops = Stops { t: Dyadic::ZERO, known: HashMap::default(), steps: 0 };
    let (mut corners, mut pending) =
        (Vec::<[Dyadic; 2]>::new(), vec![Dyadic::ZERO, Dyadic::integer(-1)]);

    while let Some(t) = pending.pop() {
        stops.t = t.clone();
        stops.known.clear();
        let Some(x) = stops.left(algebra, game)? else { return Ok(None) };
        let is_straight = |[s, w]: &[Dyadic; 2]| *w == x || w - &x == &t - s;
        match &corners[..] {
            [.., last] if !is_straight(last) => {
                let middle = (&last[0] + &t).half();
                pending.extend([t, middle]);
                continue;
            }
            [.., before, _] if is_straight(before) => drop(corners.pop()),
            _ => {}
        }
        corners.push([t, x]);
    }
    Ok(Some(corners))
}

impl Algebra<'_> {
    /// The corners of each wall from temperature -1 to the foot of the mast; or from 0, if the game is too large.
    pub fn whole_walls(&mut self, game: Game) -> Result<[Vec<[Dyadic; 2]>; 2]> {
        let graph = self.thermograph(game)?;

        let mut walls = Player::BOTH.map(|player| graph.corners(player));
        if let Some(left) = left_wall(self, game)?
            && let Some(right) = left_wall(self, -game)?
        {
            let right = right.into_iter().map(|[t, x]| [t, -&x]).collect();
            for (wall, below) in walls.iter_mut().zip([left, right]) {
                wall.retain(|corner| corner[0].is_positive());
                wall.splice(..0, below);
                wall.retain(|corner| corner[0] <= *graph.temperature());
            }
        }
        Ok(walls)
    }
}
