//! Three ways to multiply games.

use dashu_int::UBig;
use dashu_int::ops::BitTest;
use upstar_base::budget::Memo;

use super::{Algebra, Game, Nus};
use crate::{Player, Result};

impl Algebra<'_> {
    /// Norton's product: `game` in units of `unit`, which must be positive. It is linear in `game`.
    pub fn norton(&mut self, game: Game, unit: Game) -> Result<Game> {
        let mut shifts = self.maximal_incentives(unit)?;
        for shift in &mut shifts {
            *shift = self.add(unit, *shift)?;
        }
        self.rebuild(game, &shifts, |algebra, game| algebra.multiple(game, unit))
    }

    /// Conway's product of the two canonical forms.
    pub fn conway_product(&mut self, a: Game, b: Game) -> Result<Game> {
        self.product_with(a, b, &mut Memo::new(self.memory()))
    }

    fn product_with(&mut self, a: Game, b: Game, memo: &mut Memo<[Game; 2], Game>) -> Result<Game> {
        let key = [a.min(b), a.max(b)];
        if let Some(&product) = memo.get(&key) {
            return Ok(product);
        }
        let product = match self.product_in_closed_form(a, b)? {
            Some(product) => product,
            None => self.deep(|algebra| algebra.product_of_options(a, b, memo))?,
        };
        memo.insert(key, product)?;
        Ok(product)
    }

    fn product_in_closed_form(&mut self, a: Game, b: Game) -> Result<Option<Game>> {
        let product = match (self.nus(a), self.nus(b)) {
            (Some(a), Some(b)) if a.is_number() && b.is_number() => {
                self.budget().big(a.bytes() + b.bytes(), move || &a.number * &b.number)?.into()
            }
            (Some(a), Some(b)) if a.is_nimber() && b.is_nimber() => {
                Nus::infinitesimal(0, self.nim_product(&a.nimber, &b.nimber)?)
            }
            _ if self.is_integer(a) => return self.multiple(a, b),
            _ => return self.multiple(b, a),
        };
        self.leaf(product).map(Some)
    }

    fn product_of_options(
        &mut self,
        a: Game,
        b: Game,
        memo: &mut Memo<[Game; 2], Game>,
    ) -> Result<Game> {
        let mut options = self.options();
        for (first, second) in
            Player::BOTH.into_iter().flat_map(|first| Player::BOTH.map(|second| (first, second)))
        {
            for x in self.options_of(a, first)? {
                for y in self.options_of(b, second)? {
                    self.tick()?;
                    let (xb, ay) = (self.product_with(x, b, memo)?, self.product_with(a, y, memo)?);
                    let (both, xy) = (self.add(xb, ay)?, self.product_with(x, y, memo)?);
                    let player = if first == second { Player::Left } else { Player::Right };
                    options.push(player, self.subtract(both, xy)?)?;
                }
            }
        }
        self.reduce(options)
    }

    /// The `c` with `*a` times `*b` equal to `*c`.
    pub fn nim_product(&mut self, a: &UBig, b: &UBig) -> Result<UBig> {
        nim_product(a, b, &mut || self.tick())
    }
}

/// As [`Algebra::nim_product`]. It calls `tick` at each step.
///
/// The nimbers below a Fermat power `F` are a field, and `F * F` is `F + F/2`.
pub fn nim_product(a: &UBig, b: &UBig, tick: &mut dyn FnMut() -> Result<()>) -> Result<UBig> {
    if a.bit_len().min(b.bit_len()) <= 1 {
        return Ok(a * b);
    }
    tick()?;
    let half = a.bit_len().max(b.bit_len()).next_power_of_two() / 2;
    let ((a_low, a_high), (b_low, b_high)) =
        (a.clone().split_bits(half), b.clone().split_bits(half));
    let (low, high) = (nim_product(&a_low, &b_low, tick)?, nim_product(&a_high, &b_high, tick)?);
    let mixed = nim_product(&(a_low ^ a_high), &(b_low ^ b_high), tick)?;
    let carry = nim_product(&high, &(UBig::ONE << (half - 1)), tick)?;
    Ok((mixed ^ &low) << half | (low ^ carry))
}
