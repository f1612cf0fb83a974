//! A board as *planes*: each symbol has a code, and each plane is the cells whose code has one bit set.

use upstar_rules::bits::Bits;

use super::Sides;
use crate::expr::Symbols;

/// The most planes in a key. A fifth set holds the counters.
pub(super) const PLANES: usize = 4;

/// The most symbols on a board, other than `#`.
pub(crate) const MOST_SYMBOLS: usize = (1 << PLANES) - 1;

/// The codes of all the symbols but `#`, whose code is 0.
pub(crate) const OPEN: u16 = !1;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Alphabet {
    /// The symbol of each code.
    symbols: [u8; 1 << PLANES],
    /// Whether exchanging the first two planes exchanges the opposite symbols.
    pub(super) is_paired: bool,
}

impl Alphabet {
    /// Codes for at most [`MOST_SYMBOLS`] symbols.
    pub(super) fn new(symbols: Symbols, sides: &Sides) -> Alphabet {
        let pairs = Vec::from_iter(
            sides.symbols.iter().filter(|pair| pair.iter().all(|&it| symbols.has(it))),
        );
        let neutral = Vec::from_iter(symbols.members().filter(|&it| sides.symbol(it) == it));
        let neutral_codes = [3, 4, 7, 8, 11, 12, 15];
        let is_paired = sides.set(symbols) == symbols
            && pairs.len() + sides.parameters.len() > 0
            && pairs.len() <= 4
            && neutral.len() <= neutral_codes.len();
        let mut alphabet = Alphabet { symbols: [b'#'; 1 << PLANES], is_paired };
        if is_paired {
            neutral_codes
                .into_iter()
                .zip(neutral)
                .for_each(|(code, it)| alphabet.symbols[code] = it);
            for (four, pair) in alphabet.symbols.chunks_mut(4).zip(pairs) {
                four[1..3].copy_from_slice(pair);
            }
        } else {
            alphabet.symbols[1..]
                .iter_mut()
                .zip(symbols.members())
                .for_each(|(place, it)| *place = it);
        }
        alphabet
    }

    /// How many planes its codes need.
    pub(super) fn planes(&self) -> usize {
        let greatest = self.symbols.iter().rposition(|&symbol| symbol != b'#');
        greatest.unwrap_or(1).ilog2() as usize + 1
    }

    pub(super) fn symbols(&self) -> Symbols {
        self.symbols.into_iter().collect()
    }

    /// The code of a symbol, which is that of `#` if it has none.
    pub(super) fn code(&self, symbol: u8) -> u8 {
        self.symbols.iter().position(|&it| it == symbol).unwrap_or(0) as u8
    }

    /// A bit for the code of each of `symbols`.
    pub(super) fn codes(&self, symbols: Symbols) -> u16 {
        let bits = self.symbols.iter().enumerate().filter(|it| symbols.has(*it.1));
        match symbols.and(self.symbols()) == self.symbols() {
            true => OPEN,
            false => bits.fold(0, |codes, (code, _)| codes | 1 << code),
        }
    }

    pub(super) fn symbol<B: Bits, const N: usize>(&self, key: &[B; N], cell: usize) -> u8 {
        self.symbols[planes(key)
            .iter()
            .rfold(0, |code, plane| 2 * code + usize::from(plane.contains(cell)))]
    }
}

#[inline]
pub(super) fn planes<B, const N: usize>(key: &[B; N]) -> &[B] {
    &key[..N.min(PLANES)]
}

/// The key with `map` applied to each plane.
#[inline]
pub(super) fn mapped<B: Clone, const N: usize>(
    key: &[B; N],
    mut map: impl FnMut(&B) -> B,
) -> [B; N] {
    std::array::from_fn(|index| if index < PLANES { map(&key[index]) } else { key[index].clone() })
}

/// The cells that are not blocked.
#[inline]
pub(super) fn open<B: Bits, const N: usize>(key: &[B; N]) -> B {
    planes(key)[1..].iter().fold(key[0].clone(), |all, plane| all.or(plane))
}

/// The cells whose code is one of `codes`, which do not include that of `#`.
#[inline]
pub(crate) fn select<B: Bits, const N: usize>(key: &[B; N], codes: u16) -> B {
    let only = |code: usize, cells: B| if codes >> code & 1 == 1 { cells } else { B::default() };
    match planes(key) {
        [plane] => only(1, plane.clone()),
        [low, high] => {
            only(1, low.minus(high)).or(&only(2, high.minus(low))).or(&only(3, low.and(high)))
        }
        _ if codes == OPEN => open(key),
        all => u64::from(codes).members().fold(B::default(), |found, code| {
            let narrow = |cells: B, (bit, plane): (usize, &B)| {
                if code >> bit & 1 == 1 { cells.and(plane) } else { cells.minus(plane) }
            };
            found.or(&all.iter().enumerate().fold(open(key), narrow))
        }),
    }
}

/// Gives `cells` this code.
#[inline]
pub(super) fn put<B: Bits, const N: usize>(key: &mut [B; N], cells: &B, code: u8) {
    for (bit, plane) in key.iter_mut().take(PLANES).enumerate() {
        *plane = if code >> bit & 1 == 1 { plane.or(cells) } else { plane.minus(cells) };
    }
}
