//! The impartial version of a ruleset, on that ruleset's own keys.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use upstar_rules::{NormalPlay, Partizan, Sign, Structure, Visit};
use upstar_values::{Budget, Player, Result};

use crate::erased::{Key, SearchRules};

/// Either player may make any move of the rules within. It is compiled once for each type of key.
#[derive(Clone)]
pub(crate) struct Merged<K>(Arc<dyn SearchRules<K>>, bool);

impl<K: Key> Merged<K> {
    pub(crate) fn of(rules: Arc<dyn SearchRules<K>>) -> Self {
        // Most keys own no memory, which spares a virtual call for every part of every option.
        let has_bytes = std::mem::needs_drop::<K>() || !rules.frees_positions();
        Merged(rules, has_bytes)
    }
}

impl<K: Key> PartialEq for Merged<K> {
    fn eq(&self, other: &Self) -> bool {
        self.0.is(&*other.0)
    }
}

impl<K: Key> Eq for Merged<K> {}

impl<K: Key> Hash for Merged<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.digest());
    }
}

impl<K: Key> Partizan for Merged<K> {
    type Position = K;

    const IMPARTIAL: bool = true;

    fn moves(&self, at: &K, _: Player, budget: &Budget, mut visit: impl Visit<K>) -> Result<()> {
        Player::BOTH.into_iter().try_for_each(|player| self.0.moves(at, player, budget, &mut visit))
    }

    #[inline]
    fn bytes(&self, position: &K) -> usize {
        if self.1 { self.0.bytes(position) } else { 0 }
    }

    fn frees_positions(&self) -> bool {
        self.0.frees_positions()
    }
}

impl<K: Key> Structure for Merged<K> {
    fn parts(&self, position: K, budget: &Budget, mut visit: impl Visit<K>) -> Result<()> {
        self.0.parts(position, budget, &mut visit)
    }

    /// A game and its negative have the same impartial version.
    fn normalise(&self, part: &mut K, budget: &Budget) -> Result<Sign> {
        self.0.normalise(part, budget).map(|_| Sign::Plus)
    }
}

impl<K: Key> NormalPlay for Merged<K> {
    fn size(&self, part: &K) -> usize {
        self.0.size(part)
    }
}
