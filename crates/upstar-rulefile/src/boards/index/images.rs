//! One state for all the images of a state on a whole rectangle of at most 8 by 8.
//!
//! It need not be the one that the rules' own `standardise` chooses, which has to allow for any shape and so takes
//! several times as long. The two agree on which states are alike.

use upstar_rules::grid::{mirror, transpose};
use upstar_values::Player;

use super::super::Group;
use super::super::symmetry::Element;

pub(super) struct Images {
    /// The rows and the columns of the square that the board leaves empty.
    spare: [usize; 2],
    /// For each mover: the mover of the chosen image, which is Left if it can be, and the elements that give that one.
    elements: [(Player, u16); 2],
}

impl Images {
    pub(super) fn new(group: Group, (rows, columns): (usize, usize), is_impartial: bool) -> Images {
        let Group([keeping, negating]) =
            if rows == columns { group } else { group.without(Element::TRANSPOSES) };
        let right = match negating {
            _ if is_impartial => (Player::Left, keeping),
            0 => (Player::Right, keeping),
            _ => (Player::Left, negating),
        };
        Images { spare: [8 - rows, 8 - columns], elements: [(Player::Left, keeping), right] }
    }

    /// For each state that may be chosen for one with this `mover`: whether the sides are exchanged, and its mover.
    pub(super) fn kinds(&self, mover: Player) -> impl Iterator<Item = (bool, Player)> {
        let (mover, elements) = self.elements[mover as usize];
        let kinds = [(false, elements & 0xFF), (true, elements >> Element::EXCHANGES)];
        kinds.into_iter().filter(|kind| kind.1 != 0).map(move |kind| (kind.0, mover))
    }

    #[inline]
    pub(super) fn least<const N: usize>(
        &self,
        planes: [u64; N],
        mover: Player,
    ) -> ([u64; N], Player) {
        let (mover, elements) = self.elements[mover as usize];
        let mut least = [u64::MAX; N];
        for shift in [0, 4, 8, 12].into_iter().filter(|shift| elements >> shift & 15 != 0) {
            let mut plain =
                if shift & Element::TRANSPOSES == 0 { planes } else { planes.map(transpose) };
            if shift & Element::EXCHANGES != 0 {
                plain.swap(0, 1 % N);
            }
            let mirrored = plain.map(|word| mirror(word) >> self.spare[1]);
            let [flipped, turned] =
                [plain, mirrored].map(|it| it.map(|word| word.swap_bytes() >> (8 * self.spare[0])));
            for (image, bit) in [plain, mirrored, flipped, turned].into_iter().zip(shift..) {
                // Branches here would be taken at random.
                let pairs = image.iter().zip(&least);
                let is_less = pairs
                    .rfold(false, |later, (own, other)| (own < other) | (own == other) & later);
                least = std::hint::select_unpredictable(
                    is_less & (elements >> bit & 1 == 1),
                    image,
                    least,
                );
            }
        }
        (least, mover)
    }
}
