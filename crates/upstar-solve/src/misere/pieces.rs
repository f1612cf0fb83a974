//! The parts of sums, split and numbered, with their options. Only hooks that keep the game tree are used.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use smallvec::SmallVec;
use upstar_base::budget::{Charge, Memo};
use upstar_values::{Algebra, Form, Game, Limit, Player, Result};

use crate::Position;
use crate::position::Part;

/// The numbers of pieces, rising. None is without a move.
pub(super) type Sum = SmallVec<[u32; 6]>;

/// Those of each player, once they have been asked for.
type Options = [Option<Arc<[Sum]>>; 2];

/// A part without what only shows in print, so that boards of different sizes share their pieces.
struct Piece(Part);

impl PartialEq for Piece {
    fn eq(&self, other: &Piece) -> bool {
        match (&self.0, &other.0) {
            (Part::Board(a, first), Part::Board(b, second)) => first == second && a.plays_as(&**b),
            (a, b) => a == b,
        }
    }
}

impl Eq for Piece {}

impl Hash for Piece {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

pub(super) struct Pieces {
    /// `None` for a part with no move.
    numbers: Memo<Piece, Option<u32>>,
    pieces: Vec<(Part, Options)>,
    /// The rules' guess at how hard each piece is.
    sizes: Vec<usize>,
    charge: Charge,
}

/// `sum` with the piece at `index` replaced by `option`.
pub(super) fn after(sum: &Sum, index: usize, option: &Sum) -> Sum {
    let mut sum = sum.clone();
    sum.remove(index);
    sum.extend_from_slice(option);
    sum.sort_unstable();
    sum
}

impl Pieces {
    pub(super) fn new(algebra: &Algebra) -> Pieces {
        Pieces {
            numbers: Memo::new(algebra.memory()),
            pieces: Vec::new(),
            sizes: Vec::new(),
            charge: algebra.memory().open(),
        }
    }

    pub(super) fn of(&mut self, algebra: &Algebra, position: &Position) -> Result<Sum> {
        let mut sum = Sum::new();
        position.parts.iter().try_for_each(|part| self.split(algebra, part, &mut sum))?;
        sum.sort_unstable();
        Ok(sum)
    }

    fn split(&mut self, algebra: &Algebra, part: &Part, sum: &mut Sum) -> Result<()> {
        let budget = algebra.budget();
        let mut add = |part: Part| {
            let piece = Piece(part);
            if let Some(&number) = self.numbers.get(&piece) {
                sum.extend(number);
                return Ok(());
            }
            let is_live = match &piece.0 {
                Part::Form(form) => *form != Form::canonical(Game::ZERO),
                Part::Board(board, _) => board.has_move(budget)?,
            };
            let number = is_live.then_some(self.pieces.len().try_into().or(Err(Limit::Capacity))?);
            if is_live {
                let size = if let Part::Board(board, _) = &piece.0 { board.size() } else { 1 };
                self.charge.push(&mut self.sizes, size)?;
                self.charge.push(&mut self.pieces, (piece.0.clone(), [None, None]))?;
            }
            sum.extend(number);
            let bytes = piece.0.bytes();
            self.numbers.insert_owning(piece, number, bytes)
        };
        match part {
            Part::Form(_) => add(part.clone()),
            Part::Board(board, owner) => board.pieces(budget, &mut |piece, sign| {
                let owner = if piece.is_impartial() { Player::Left } else { sign.apply(*owner) };
                add(Part::Board(piece, owner))
            }),
        }
    }

    pub(super) fn size(&self, sum: &[u32]) -> usize {
        sum.iter().map(|&piece| self.sizes[piece as usize]).fold(0, usize::saturating_add)
    }

    /// The distinct options of a piece.
    pub(super) fn options(
        &mut self,
        algebra: &mut Algebra,
        piece: u32,
        player: Player,
    ) -> Result<Arc<[Sum]>> {
        let (part, known) = &self.pieces[piece as usize];
        if let Some(options) = &known[player as usize] {
            return Ok(Arc::clone(options));
        }
        let (mut options, mut listed) = (Vec::new(), algebra.memory().open());
        for option in part.clone().options(algebra, player, &mut listed)? {
            algebra.tick()?;
            let mut sum = Sum::new();
            self.split(algebra, &option, &mut sum)?;
            sum.sort_unstable();
            self.charge.grow(size_of::<Sum>() + if sum.spilled() { 8 * sum.len() } else { 0 })?;
            listed.push(&mut options, sum)?;
        }
        options.sort_unstable();
        options.dedup();
        Ok(Arc::clone(self.pieces[piece as usize].1[player as usize].insert(options.into())))
    }
}
