//! A sum of large parts and one value, as the search for a winner holds it.

use smallvec::SmallVec;
use upstar_base::tables::hash_of;
use upstar_rules::{Pack, Packing};
use upstar_values::Game;

use crate::erased::{Key, PartizanRules};

/// A sum with Left to move. When it is Right's turn, the sum is negated.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct State<K> {
    /// The small parts, added up. It comes first so that most unequal states differ at once.
    pub(super) rest: Game,
    /// The large parts in the order of their hashes, each with whether it is negated.
    pub(super) parts: SmallVec<[(K, bool); 1]>,
}

/// A move that is not yet played.
pub(super) enum Move<K> {
    /// In the part with this index, to this option.
    Part(usize, K),
    Rest(Game),
}

impl<K: Key> State<K> {
    pub(super) fn of(rest: Game) -> State<K> {
        State { rest, parts: SmallVec::new() }
    }

    /// Adds a large part. A game and its negative cancel.
    #[inline]
    pub(super) fn add(&mut self, part: K, negated: bool) {
        if self.parts.is_empty() {
            return self.parts.push((part, negated));
        }
        match self.parts.iter().position(|other| other.1 != negated && other.0 == part) {
            Some(opposite) => drop(self.parts.remove(opposite)),
            None => {
                let hash = hash_of(&part);
                let place = self.parts.partition_point(|other| hash_of(&other.0) < hash);
                self.parts.insert(place, (part, negated));
            }
        }
    }

    /// The opponent's state after a move, but without the part that it is in.
    #[inline]
    pub(super) fn without(&self, choice: &Move<K>) -> State<K> {
        let (moved, rest) = match *choice {
            Move::Part(index, _) => (index, self.rest),
            Move::Rest(option) => (usize::MAX, option),
        };
        let mut reply = State::of(-rest);
        for (_, (part, negated)) in self.parts.iter().enumerate().filter(|it| it.0 != moved) {
            reply.parts.push((part.clone(), !negated));
        }
        reply
    }

    /// The opponent's state after a move, with the option neither split nor normalised.
    #[inline]
    pub(super) fn after(&self, choice: &Move<K>) -> State<K> {
        let mut reply = self.without(choice);
        if let Move::Part(index, option) = choice {
            reply.parts.push((option.clone(), !self.parts[*index].1));
        }
        reply
    }

    /// The heap memory of a copy.
    #[inline]
    pub(super) fn bytes(&self, rules: &dyn PartizanRules<K>) -> usize {
        let list = if self.parts.spilled() { self.parts.len().next_power_of_two() } else { 0 };
        let parts = self.parts.iter().map(|(part, _)| rules.bytes(part)).sum::<usize>();
        list * size_of::<(K, bool)>() + 16 * list.min(1) + parts
    }

    /// Appends the bytes of its parts, and gives the rest.
    pub(super) fn pack(&self, packing: Packing<K>, out: &mut Vec<u8>) -> Game {
        self.parts.len().pack(out);
        for (part, negated) in &self.parts {
            out.push(u8::from(*negated));
            packing.0(part, out);
        }
        self.rest
    }

    pub(super) fn unpack(packing: Packing<K>, bytes: &mut &[u8], rest: Game) -> Option<State<K>> {
        let mut state = State::of(rest);
        for _ in 0..usize::unpack(bytes)? {
            let negated = u8::unpack(bytes)? == 1;
            state.add(packing.1(bytes)?, negated);
        }
        Some(state)
    }
}
