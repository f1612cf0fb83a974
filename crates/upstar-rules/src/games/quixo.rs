//! Quixo: a player takes a cube from the border, marks it, and pushes it in at an end of its row or column.

use upstar_values::{Budget, Player, Result, Verdict};

use crate::bits::Bits;
use crate::catalogue::{About, Entry, Trials};
use crate::grid::{Grid, GridGame, Stones, stones_game};
use crate::index::{Cubes, Extent, IndexReceiver};
use crate::{NormalPlay, Partizan, Pieces, Receiver, Sign, Structure, Termination, Visit};

/// The rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Quixo<B = u64>(Grid<B>);

stones_game!(
    Quixo,
    "quixo",
    'x',
    'o',
    [true; 3],
    Some(|_, _| '.'),
    const SQUARE: bool = true;,
    const PIECES: Pieces = Pieces::Crosses;
);

impl<B: Bits> Quixo<B> {
    fn side(board: &Stones<B>) -> usize {
        board.open().len().isqrt()
    }

    fn has_line(&self, cubes: &B, side: usize) -> bool {
        let stride = self.0.stride();
        let is_full = |(first, step)| (0..side).all(|n| cubes.contains(first + n * step));
        let straight = (0..side).flat_map(|n| [(n * stride, 1), (n, stride)]);
        straight.chain([(0, stride + 1), (side - 1, stride - 1)]).any(is_full)
    }
}

impl<B: Bits> Partizan for Quixo<B> {
    type Position = Stones<B>;

    const TERMINATION: Termination = Termination::Declared;

    fn moves(
        &self,
        board: &Stones<B>,
        player: Player,
        budget: &Budget,
        mut visit: impl Visit<Stones<B>>,
    ) -> Result<()> {
        if self.ending(board, player, budget)?.is_some() {
            return Ok(());
        }
        let (last, stride) = (Self::side(board) - 1, self.0.stride());
        let rim = [self.0.row(0), self.0.row(last), self.0.column(0), self.0.column(last)];
        let border = rim.iter().fold(B::default(), |all, line| all.or(line)).and(board.open());
        for from in border.minus(board.of(!player)).members() {
            let (row, column) = (from / stride, from % stride);
            // The other cubes move towards the gap: south, north, east or west.
            let ends = [
                (column, 1),
                (last * stride + column, 0),
                (row * stride, 3),
                (row * stride + last, 2),
            ];
            for (to, direction) in ends.into_iter().filter(|end| end.0 != from) {
                border.pace(budget)?;
                let line = if direction < 2 { self.0.column(column) } else { self.0.row(row) };
                let part = line.and(&B::below(from.max(to) + 1)).minus(&B::below(from.min(to)));
                let [mine, theirs] = [player, !player].map(|owner| {
                    let moved = board.of(owner).and(&part).minus(&B::single(from));
                    board.of(owner).minus(&part).or(&self.0.step(&moved, direction))
                });
                visit(Stones::new(board.open().clone(), player, mine.or(&B::single(to)), theirs))?;
            }
        }
        Ok(())
    }

    /// To complete the opponent's line loses, even with a line of one's own.
    fn ending(&self, board: &Stones<B>, mover: Player, _: &Budget) -> Result<Option<Verdict>> {
        let side = Self::side(board);
        Ok(match self.has_line(board.of(mover), side) {
            true => Some(Verdict::Win),
            false => self.has_line(board.of(!mover), side).then_some(Verdict::Loss),
        })
    }

    fn bytes(&self, board: &Stones<B>) -> usize {
        board.bytes()
    }
}

/// The entry of a board that lies on the 8 by 8 grid.
fn entry<B: Bits, const BYTES: usize>(
    index: &Cubes<BYTES>,
    board: &Stones<B>,
    mover: Player,
) -> Option<usize> {
    let [mine, theirs] = [mover, !mover].map(|player| {
        let rows = board.of(player).word().to_be_bytes();
        rows.into_iter().fold(0, |cells, row| cells << index.side() | u32::from(row))
    });
    index.has(mine | theirs).then(|| index.entry(mine, mine | theirs, mover))
}

impl<B: Bits> Structure for Quixo<B> {
    fn normalise(&self, board: &mut Stones<B>, budget: &Budget) -> Result<Sign> {
        board.normalise(&self.0, budget)
    }

    fn extent(&self, (board, _): (&Stones<B>, Player), symmetry: bool) -> Option<Extent> {
        Some(Cubes::<4>::extent(
            Self::side(board),
            board.open().len() - board.empty().len(),
            symmetry,
        ))
    }

    fn index<T: IndexReceiver<Stones<B>>>(
        &self,
        (board, _): (&Stones<B>, Player),
        symmetry: bool,
        budget: &Budget,
        receiver: T,
    ) -> Result<Option<T::Output>> {
        let (side, marked) = (Self::side(board), board.open().len() - board.empty().len());
        Ok(match side {
            _ if const { B::CAPACITY > 64 } => None,
            ..=4 => Some(
                receiver.receive(Cubes::<2>::new(side, marked, symmetry, budget)?, Box::new(entry)),
            ),
            5 => Some(
                receiver.receive(Cubes::<4>::new(side, marked, symmetry, budget)?, Box::new(entry)),
            ),
            _ => None,
        })
    }
}

impl<B: Bits> NormalPlay for Quixo<B> {}

pub(super) fn quixo<T: Receiver>() -> Entry<T> {
    Entry::grid::<Quixo>(About {
        name: <Quixo>::NAME,
        help: "A player takes a blank cube or one of their own from the border, marks it, and \
               pushes it in at another end of its row or column. A whole row, column or diagonal \
               wins, but to complete the opponent's loses in any case. Play can go on for ever, \
               which is a draw. It has no value, sum or negative.",
        examples: &[("results(quixo(3))", "[L,R]"), ("len(left_options(quixo(4)))", "12")],
        sample: "quixo(4)",
        trials: Trials::States("xo.|ox.|.xo"),
    })
}
