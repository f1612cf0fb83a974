//! A value or a form, copied out of its store so that rules can move in it and print it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use upstar_base::budget::{Charge, Memo};
use upstar_base::tables::hash_of;
use upstar_values::notation::{Printer, Text};
use upstar_values::{Algebra, Player, Result};

use crate::Position;

struct Node {
    text: String,
    digest: u64,
    /// The places of each player's options, and of the negative.
    options: [Vec<usize>; 2],
    negative: usize,
}

/// All that play and negation lead to, and the place of one of those. Two are equal if they print alike.
#[derive(Clone)]
pub(super) struct Written(Arc<(Vec<Node>, Charge)>, usize);

impl Written {
    /// `start` has no board. The value zero gives none.
    pub(super) fn of(start: &Position, algebra: &mut Algebra) -> Result<Option<Written>> {
        let (mut nodes, mut charge) = (Vec::new(), algebra.memory().open());
        let (mut found, mut places) = (vec![start.clone()], Memo::new(algebra.memory()));
        places.insert(start.clone(), 0)?;
        let mut printer = Printer::new(algebra, usize::MAX);
        while let Some(position) = found.get(nodes.len()).cloned() {
            algebra.tick()?;
            let mut place_of = |position: Position| {
                charge.grow(2 * size_of::<usize>())?;
                if let Some(&place) = places.get(&position) {
                    return Ok(place);
                }
                places.insert_owning(position.clone(), found.len(), 3 * position.bytes())?;
                found.push(position);
                Ok(found.len() - 1)
            };
            let mut options = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                position.options(algebra, player, |_, option| {
                    place_of(option).map(|place| options[player as usize].push(place))
                })?;
            }
            let (negative, mut text) = (place_of(-&position)?, Text::new(algebra, usize::MAX));
            position.write(algebra, &mut printer, &mut text)?;
            let text = text.finish();
            charge.grow(text.capacity())?;
            charge.push(&mut nodes, Node { digest: hash_of(&text), text, options, negative })?;
        }
        Ok(Written(Arc::new((nodes, charge)), 0).unless_zero())
    }

    fn node(&self) -> &Node {
        &self.0.0[self.1]
    }

    /// A sum prints without a value of zero.
    fn unless_zero(self) -> Option<Written> {
        (self.text() != "0").then_some(self)
    }

    pub(super) fn text(&self) -> &str {
        &self.node().text
    }

    pub(super) fn digest(&self) -> u64 {
        self.node().digest
    }

    pub(super) fn negate(&mut self) {
        self.1 = self.node().negative;
    }

    /// Each option of `player`; none stands for the value zero.
    pub(super) fn options(&self, player: Player) -> impl Iterator<Item = Option<Written>> {
        let places = self.node().options[player as usize].iter();
        places.map(|&place| Written(Arc::clone(&self.0), place).unless_zero())
    }
}

impl PartialEq for Written {
    fn eq(&self, other: &Written) -> bool {
        std::ptr::eq(self.node(), other.node()) || self.text() == other.text()
    }
}

impl Eq for Written {}

impl Hash for Written {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.digest());
    }
}
