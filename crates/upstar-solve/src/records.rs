//! The facts of a search as bytes, for a checkpoint or another process. docs/search.md describes the format.

use std::num::NonZeroU64;

use upstar_base::budget::{Charge, Memo};
use upstar_rules::Pack;
use upstar_values::{Algebra, Dyadic, Game, IBig, Nus, Player, Result, UBig};

/// The first byte of each record.
const LEAF: u8 = 0;
const FORM: u8 = 1;
const FACT: u8 = 2;

pub(crate) struct Writer {
    bytes: Vec<u8>,
    key: Vec<u8>,
    /// The place of each value among those written.
    places: Memo<Game, usize>,
    charge: Charge,
}

fn pack_integer(number: &IBig, out: &mut Vec<u8>) {
    let is_negative = *number < IBig::ZERO;
    let size = UBig::try_from(if is_negative { -number } else { number.clone() });
    (u8::from(is_negative), size.unwrap_or_default()).pack(out);
}

fn unpack_integer(bytes: &mut &[u8]) -> Option<IBig> {
    let (is_negative, size) = <(u8, UBig)>::unpack(bytes)?;
    Some(if is_negative == 1 { -IBig::from(size) } else { size.into() })
}

impl Writer {
    pub(crate) fn new(algebra: &Algebra) -> Writer {
        let (places, charge) = (Memo::new(algebra.memory()), algebra.memory().open());
        Writer { bytes: Vec::new(), key: Vec::new(), places, charge }
    }

    /// Writes the `word` of a key. `pack` appends the key's bytes, and gives any value that is part of it.
    pub(crate) fn fact(
        &mut self,
        algebra: &mut Algebra,
        word: NonZeroU64,
        pack: &dyn Fn(&mut Vec<u8>) -> Game,
    ) -> Result<()> {
        self.key.clear();
        let value = pack(&mut self.key);
        let place = self.value(algebra, value)?;
        // The buffer doubles as it grows.
        self.charge.cover(2 * (self.bytes.len() + self.key.len()) + 64)?;
        (FACT, place).pack(&mut self.bytes);
        self.bytes.extend(&self.key);
        word.get().rotate_left(6).pack(&mut self.bytes);
        Ok(())
    }

    pub(crate) fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Writes `value` after its options, unless it is written already, and gives its place.
    fn value(&mut self, algebra: &mut Algebra, value: Game) -> Result<usize> {
        if let Some(&place) = self.places.get(&value) {
            return Ok(place);
        }
        if let Some(Nus { number, ups, nimber }) = algebra.nus(value) {
            self.bytes.push(LEAF);
            pack_integer(number.numerator(), &mut self.bytes);
            number.exponent().pack(&mut self.bytes);
            pack_integer(&ups, &mut self.bytes);
            nimber.pack(&mut self.bytes);
        } else {
            let mut sides = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                for option in algebra.options_of(value, player)? {
                    sides[player as usize].push(algebra.deep(|it| self.value(it, option))?);
                }
            }
            (FORM, sides).pack(&mut self.bytes);
        }
        let place = self.places.len();
        self.places.insert(value, place).map(|()| place)
    }
}

fn read_leaf(bytes: &mut &[u8]) -> Option<Nus> {
    let number = Dyadic::new(unpack_integer(bytes)?, u32::unpack(bytes)? as usize);
    Some(Nus { number, ups: unpack_integer(bytes)?, nimber: UBig::unpack(bytes)? })
}

/// Takes the word of a fact from the start of `bytes`.
pub(crate) fn word(bytes: &mut &[u8]) -> Option<NonZeroU64> {
    NonZeroU64::new(u64::unpack(bytes)?.rotate_right(6))
}

/// Takes a key and its [`word`] from the start of some bytes, given the key's value. Gives whether they were there.
pub(crate) type Taker<'t> = &'t mut dyn FnMut(&mut &[u8], Game) -> Result<bool>;

/// Has `take` take each fact. Gives whether the bytes are whole records.
pub(crate) fn read(algebra: &mut Algebra, mut bytes: &[u8], take: Taker) -> Result<bool> {
    let (mut values, mut charge, bytes) = (Vec::new(), algebra.memory().open(), &mut bytes);
    while let Some(kind) = bytes.split_off_first() {
        algebra.tick()?;
        let earlier = |place: usize| values.get(place).copied();
        let value = match *kind {
            LEAF => read_leaf(bytes).map(|nus| algebra.leaf(nus)),
            FORM => {
                let mut side =
                    || Vec::unpack(bytes)?.into_iter().map(earlier).collect::<Option<Vec<_>>>();
                side().zip(side()).map(|(left, right)| algebra.game(&left, &right))
            }
            FACT => match usize::unpack(bytes).and_then(earlier) {
                Some(value) if take(bytes, value)? => continue,
                _ => None,
            },
            _ => None,
        };
        let Some(value) = value else { return Ok(false) };
        charge.push(&mut values, value?)?;
    }
    Ok(true)
}
