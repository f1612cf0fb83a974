//! Amazons: an amazon moves as a queen does, and then shoots an arrow the same way, which blocks a cell.

use upstar_values::{Budget, Player, Result};

use crate::bits::Bits;
use crate::catalogue::{About, Entry, Trials};
use crate::grid::{Grid, GridGame, Stones, stones_game};
use crate::{Mobility, NormalPlay, Partizan, Pieces, Receiver, Sign, Structure, Visit};

/// The rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Amazons<B = u64>(Grid<B>);

stones_game!(Amazons, "amazons", 'x', 'o', [true; 3], None, const PIECES: Pieces = Pieces::Queens;);

impl<B: Bits> Amazons<B> {
    /// The cells that a queen on `from` can reach over `empty` ones.
    #[inline]
    fn reach(&self, from: &B, empty: &B, budget: &Budget) -> Result<B> {
        let mut reached = B::default();
        for direction in 0..8 {
            let mut next = self.0.step(from, direction).and(empty);
            while !next.is_empty() {
                empty.pace(budget)?;
                reached = reached.or(&next);
                next = self.0.step(&next, direction).and(empty);
            }
        }
        Ok(reached)
    }
}

impl<B: Bits> Partizan for Amazons<B> {
    type Position = Stones<B>;

    #[inline]
    fn moves(
        &self,
        board: &Stones<B>,
        player: Player,
        budget: &Budget,
        mut visit: impl Visit<Stones<B>>,
    ) -> Result<()> {
        for from in board.of(player).clone().members().map(B::single) {
            let empty = board.empty().or(&from);
            for to in self.reach(&from, &empty, budget)?.members().map(B::single) {
                let mine = board.of(player).moved(&from, &to);
                for arrow in self.reach(&to, &empty, budget)?.members().map(B::single) {
                    visit(Stones::new(
                        board.open().minus(&arrow),
                        player,
                        mine.clone(),
                        board.of(!player).clone(),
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

impl<B: Bits> Structure for Amazons<B> {
    #[inline]
    fn parts(
        &self,
        board: Stones<B>,
        budget: &Budget,
        mut visit: impl Visit<Stones<B>>,
    ) -> Result<()> {
        let around = |cells: &B| {
            let wide = cells.or(&self.0.west(cells)).or(&self.0.east(cells));
            wide.or(&self.0.north(&wide)).or(&self.0.south(&wide))
        };
        let empty = board.empty();
        board.open().clone().components(budget, around, |room| {
            if room.meets(&empty) && !room.minus(&empty).is_empty() {
                visit(board.within(&room))
            } else {
                Ok(())
            }
        })
    }

    #[inline]
    fn normalise(&self, room: &mut Stones<B>, budget: &Budget) -> Result<Sign> {
        room.normalise(&self.0, budget)
    }
}

impl<B: Bits> NormalPlay for Amazons<B> {
    const SMALL: usize = 5;

    #[inline]
    fn size(&self, room: &Stones<B>) -> usize {
        room.empty().len()
    }

    /// A cell counts for the player whose amazons can reach it in fewer moves.
    #[inline]
    fn mobility(&self, room: &Stones<B>, budget: &Budget) -> Result<Option<Mobility>> {
        let empty = room.empty();
        let mut edges = Player::BOTH.map(|player| room.of(player).clone());
        let (mut unreached, mut lead) = (empty.clone(), 0);
        while edges.iter().any(|edge| !edge.is_empty()) {
            let left = self.reach(&edges[0], &empty, budget)?.and(&unreached);
            let right = self.reach(&edges[1], &empty, budget)?.and(&unreached);
            lead += left.len() as i64 - right.len() as i64;
            (unreached, edges) = (unreached.minus(&left).minus(&right), [left, right]);
        }
        Ok(Some(Mobility::guess(lead * Mobility::MOVE)))
    }
}

pub(super) fn amazons<T: Receiver>() -> Entry<T> {
    Entry::grid::<Amazons>(About {
        name: <Amazons>::NAME,
        help: "A player moves an amazon as a chess queen moves, over empty cells. From there it \
               shoots an arrow the same way, which blocks the cell where it lands.",
        examples: &[("value(amazons(\"x..|o..\"))", "+-{1,{2|0}}")],
        sample: "amazons(\"x..|.#o\")",
        trials: Trials::Boards("....#xo", &[(3, 2), (2, 4), (1, 7)]),
    })
}
