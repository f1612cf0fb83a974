//! Fission: a stone is replaced by two, on the empty cells to either side. Left splits north and south.

use upstar_values::{Budget, Player, Result};

use crate::bits::Bits;
use crate::catalogue::{About, Entry, Trials};
use crate::grid::{Grid, GridGame, SizedBoard};
use crate::{Mobility, NormalPlay, Partizan, Pieces, Receiver, Sign, Structure, Visit};

/// The rules. A position is the cells that are not blocked, and then the stones.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fission<B = u64>(Grid<B>);

impl<B: Bits> Fission<B> {
    /// The cells on each side of `cells`, in the direction in which `player` splits.
    #[inline]
    fn sides(&self, cells: &B, player: Player) -> [B; 2] {
        [0, 1].map(|side| self.0.step(cells, 2 * player as usize + side))
    }

    #[inline]
    fn splittable(&self, open: &B, stones: &B, player: Player) -> B {
        let [one, other] = self.sides(&open.minus(stones), player);
        stones.and(&one).and(&other)
    }
}

impl<B: Bits> Partizan for Fission<B> {
    type Position = [B; 2];

    #[inline]
    fn moves(
        &self,
        [open, stones]: &[B; 2],
        player: Player,
        _: &Budget,
        mut visit: impl Visit<[B; 2]>,
    ) -> Result<()> {
        self.splittable(open, stones, player).members().map(B::single).try_for_each(|stone| {
            let [one, other] = self.sides(&stone, player);
            visit([open.clone(), stones.moved(&stone, &one.or(&other))])
        })
    }

    #[inline]
    fn bytes(&self, [open, stones]: &[B; 2]) -> usize {
        open.bytes() + stones.bytes()
    }
}

impl<B: Bits> Structure for Fission<B> {
    /// A stone is a wall for ever if both ways it has a wall, or such a stone, beside it.
    #[inline]
    fn parts(
        &self,
        [open, stones]: [B; 2],
        budget: &Budget,
        mut visit: impl Visit<[B; 2]>,
    ) -> Result<()> {
        let mut live = open.minus(&stones);
        loop {
            open.pace(budget)?;
            let between = |first| self.0.step(&live, first).and(&self.0.step(&live, first + 1));
            let freed = between(0).or(&between(2)).and(&stones).minus(&live);
            if freed.is_empty() {
                break;
            }
            live = live.or(&freed);
        }
        self.0.regions(&live, budget, |room| {
            let stones = stones.and(&room);
            if stones.is_empty() { Ok(()) } else { visit([room, stones]) }
        })
    }

    /// Exchanging rows and columns exchanges the players.
    #[inline]
    fn normalise(&self, room: &mut [B; 2], budget: &Budget) -> Result<Sign> {
        let sign;
        (*room, sign) = self.0.representative(std::mem::take(room), budget)?;
        Ok(sign)
    }
}

impl<B: Bits> NormalPlay for Fission<B> {
    const SMALL: usize = 10;

    #[inline]
    fn size(&self, [open, stones]: &[B; 2]) -> usize {
        open.minus(stones).len()
    }

    #[inline]
    fn mobility(&self, [open, stones]: &[B; 2], _: &Budget) -> Result<Option<Mobility>> {
        let moves = Player::BOTH.map(|player| self.splittable(open, stones, player).len());
        Ok(Some(Mobility::of_moves(moves)))
    }
}

impl<B: Bits> GridGame for Fission<B> {
    type Cells = B;
    type On<C: Bits> = Fission<C>;

    const NAME: &'static str = "fission";
    const SYMBOLS: &'static str = "#.x";
    const MIRRORS: [bool; 3] = [true, true, false];
    const PIECES: Pieces = Pieces::Discs;
    const BY_SIZE: Option<SizedBoard> = None;

    fn blank(grid: Grid<B>) -> (Self, [B; 2]) {
        (Fission(grid), Default::default())
    }

    fn grid(&self) -> &Grid<B> {
        &self.0
    }

    fn place([open, stones]: &mut [B; 2], cell: usize, symbol: char) {
        open.insert(cell);
        if symbol == 'x' {
            stones.insert(cell);
        }
    }

    fn symbol(planes: &[B; 2], cell: usize) -> char {
        ['#', '.', 'x'][planes.iter().filter(|plane| plane.contains(cell)).count()]
    }
}

pub(super) fn fission<T: Receiver>() -> Entry<T> {
    Entry::grid::<Fission>(About {
        name: <Fission>::NAME,
        help: "A move replaces a stone, `x`, by two on the empty cells to either side of it. Left \
               splits north and south, and Right east and west.",
        examples: &[("left_options(fission(\"...|.x.|...\"))", "[fission(\".x.|...|.x.\")]")],
        sample: "fission(\"....|.x..|..x.|....\")",
        trials: Trials::Boards("......xx#", &[(4, 4), (3, 6), (5, 4)]),
    })
}
