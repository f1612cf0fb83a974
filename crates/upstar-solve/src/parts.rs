//! The independent parts of a position, and of all that play reaches from it.

use upstar_base::budget::{Charge, Memo};
use upstar_values::{Algebra, Loopy, Player, Result};

use crate::Position;
use crate::position::Part;

impl Position {
    /// Visits its summands, with each board split as far as it goes. Boards with no move are left out.
    pub fn each_part(
        &self,
        algebra: &Algebra,
        mut visit: impl FnMut(Position) -> Result<()>,
    ) -> Result<()> {
        let budget = algebra.budget();
        self.summands().try_for_each(|summand| match summand.lone_board() {
            Some((board, owner)) => board.parts(budget, &mut |part| match part.has_move(budget)? {
                true => visit(Position::of(vec![Part::Board(part, owner)], Loopy::ZERO)),
                false => Ok(()),
            }),
            None => visit(summand),
        })
    }

    /// The position that stands for the mirror images of this part.
    fn standard_image(&self, algebra: &Algebra) -> Result<Position> {
        let Some((board, owner)) = self.lone_board() else { return Ok(self.clone()) };
        let mut pieces = Vec::new();
        board.pieces(algebra.budget(), &mut |piece, sign| {
            let owner = if piece.is_impartial() { Player::Left } else { sign.apply(owner) };
            pieces.push(Part::Board(piece, owner));
            Ok(())
        })?;
        Ok(Position::of(pieces, Loopy::ZERO))
    }

    /// Each part that any moves lead to, nearest first, and once for all its mirror images.
    pub fn reachable_parts(&self, algebra: &mut Algebra) -> Result<(Vec<Position>, Charge)> {
        let (mut found, mut charge) = (Vec::new(), algebra.memory().open());
        let mut seen = Memo::new(algebra.memory());
        let mut add = |found: &mut Vec<Position>, algebra: &Algebra, position: &Position| {
            position.each_part(algebra, |part| {
                let image = part.standard_image(algebra)?;
                if seen.get(&image).is_some() {
                    return Ok(());
                }
                seen.insert_owning(image, (), part.bytes())?;
                charge.grow(part.bytes())?;
                charge.push(found, part)
            })
        };
        add(&mut found, algebra, self)?;
        let mut done = 0;
        while let Some(part) = found.get(done).cloned() {
            for player in Player::BOTH {
                part.options(algebra, player, |algebra, option| add(&mut found, algebra, &option))?;
            }
            done += 1;
        }
        Ok((found, charge))
    }
}
