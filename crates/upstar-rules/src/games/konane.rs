//! Konane: a stone jumps an opposing stone beside it, which is removed, and may jump on in the same line.

use upstar_values::{Budget, Player, Result};

use crate::bits::Bits;
use crate::catalogue::{About, Entry, Trials};
use crate::grid::{Grid, GridGame, Stones, stones_game};
use crate::{Mobility, NormalPlay, Partizan, Receiver, Sign, Structure, Visit};

/// The rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Konane<B = u64>(Grid<B>);

stones_game!(Konane, "konane", 'x', 'o', [true; 3], None);

impl<B: Bits> Konane<B> {
    /// The cells from which a stone could jump one of `theirs` in this direction.
    #[inline]
    fn jumpers(&self, empty: &B, theirs: &B, direction: usize) -> B {
        let back = |cells: &B| self.0.step(cells, direction ^ 1);
        back(&back(empty).and(theirs))
    }
}

impl<B: Bits> Partizan for Konane<B> {
    type Position = Stones<B>;

    #[inline]
    fn moves(
        &self,
        board: &Stones<B>,
        player: Player,
        budget: &Budget,
        mut visit: impl Visit<Stones<B>>,
    ) -> Result<()> {
        let (mine, empty) = (board.of(player), board.empty());
        for direction in 0..4 {
            let jumpers = self.jumpers(&empty, board.of(!player), direction);
            for from in jumpers.and(mine).members().map(B::single) {
                let (mut at, mut theirs) = (from.clone(), board.of(!player).clone());
                while at.meets(&jumpers) {
                    empty.pace(budget)?;
                    let over = self.0.step(&at, direction);
                    (at, theirs) = (self.0.step(&over, direction), theirs.minus(&over));
                    visit(Stones::new(
                        board.open().clone(),
                        player,
                        mine.moved(&from, &at),
                        theirs.clone(),
                    ))?;
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn bytes(&self, board: &Stones<B>) -> usize {
        board.bytes()
    }
}

impl<B: Bits> Structure for Konane<B> {
    /// Only walls divide the board: stones that are far apart may still come to meet.
    #[inline]
    fn parts(
        &self,
        board: Stones<B>,
        budget: &Budget,
        mut visit: impl Visit<Stones<B>>,
    ) -> Result<()> {
        self.0.regions(board.open(), budget, |room| {
            let is_contested = Player::BOTH.into_iter().all(|player| room.meets(board.of(player)));
            if is_contested { visit(board.within(&room)) } else { Ok(()) }
        })
    }

    #[inline]
    fn normalise(&self, room: &mut Stones<B>, budget: &Budget) -> Result<Sign> {
        room.normalise(&self.0, budget)
    }
}

impl<B: Bits> NormalPlay for Konane<B> {
    #[inline]
    fn size(&self, room: &Stones<B>) -> usize {
        room.of(Player::Left).len() + room.of(Player::Right).len()
    }

    #[inline]
    fn mobility(&self, room: &Stones<B>, _: &Budget) -> Result<Option<Mobility>> {
        let empty = room.empty();
        let jumps = |player: Player| {
            let jumpers = |direction| self.jumpers(&empty, room.of(!player), direction);
            (0..4).map(|direction| jumpers(direction).and(room.of(player)).len()).sum()
        };
        Ok(Some(Mobility::of_moves(Player::BOTH.map(jumps))))
    }
}

pub(super) fn konane<T: Receiver>() -> Entry<T> {
    Entry::grid::<Konane>(About {
        name: <Konane>::NAME,
        help: "A player jumps a stone over an opposing stone beside it, which is removed, into an \
               empty cell. The same move may go on jumping in the same direction.",
        examples: &[("left_options(konane(\"xo.o.\"))", "[konane(\"..xo.\"),konane(\"....x\")]")],
        sample: "konane(\"xo.o.|ox...|.o#..\")",
        trials: Trials::Boards("xxxooo....#", &[(4, 4), (3, 5), (1, 14)]),
    })
}
