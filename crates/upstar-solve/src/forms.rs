//! A second table, of parts by their canonical forms. It serves every graph that a game is played on.

use std::num::NonZeroU64;
use std::sync::Arc;

use upstar_base::tables::{COSTS, Replacement, View, hash_of};
use upstar_rules::Sign;
use upstar_values::{Budget, Result};

use crate::Engine;
use crate::engine::Subject;
use crate::erased::{Key, SearchRules};
use crate::transposition::TranspositionTable;

type Bytes = Box<[u8]>;

/// The canonical form of a part.
pub(crate) struct Form {
    bytes: Bytes,
    hash: u64,
    /// Whether it is that of the part's negative.
    pub(crate) is_negated: bool,
}

/// The table of a family of rules, if the rules are of one.
pub(crate) struct FormTable(Option<Arc<TranspositionTable<Bytes>>>);

/// One thread's window on a [`FormTable`].
pub(crate) struct Forms<'t> {
    table: Option<View<'t, Bytes>>,
    /// For parts of each size: above zero while enough of their forms turn out to be known.
    credits: [i16; 64],
}

/// A form costs about as much as the options of its part. So one in this many must be known, or forms
/// of that size are made only once in this many more times, to see whether that has changed.
const WORTH: [i16; 2] = [3, 32];

/// The replacement scheme that keeps the longest forms, within so much memory.
struct Longest(usize);

impl Replacement<Bytes> for Longest {
    fn cost(&self, form: &Bytes, _: NonZeroU64) -> usize {
        (form.len() / 2).min(COSTS - 1)
    }

    fn bytes(&self, form: &Bytes) -> usize {
        form.len() + 24
    }

    fn room(&self) -> usize {
        self.0
    }
}

impl Engine {
    /// The table about `subject` for the family of `rules`.
    pub(crate) fn forms<K: Key>(
        &self,
        rules: &dyn SearchRules<K>,
        subject: Subject,
    ) -> Result<FormTable> {
        rules.family().map(|family| self.table(&family, subject)).transpose().map(FormTable)
    }
}

impl FormTable {
    pub(crate) fn view(&self) -> Forms<'_> {
        Forms { table: self.0.as_ref().map(|known| known.table.view()), credits: [256; 64] }
    }
}

impl Forms<'_> {
    /// The form of `part`, if it has one, and what is known of that.
    #[inline]
    pub(crate) fn look_up<K: Key>(
        &mut self,
        rules: &dyn SearchRules<K>,
        part: &K,
        budget: &Budget,
    ) -> Result<Option<(Form, Option<NonZeroU64>)>> {
        let (Some(table), mut bytes) = (&mut self.table, Vec::new()) else { return Ok(None) };
        let credit = &mut self.credits[rules.size(part).min(63)];
        if *credit < 0 {
            *credit += 1;
            return Ok(None);
        }
        let Some(sign) = rules.write_form(part, budget, &mut bytes)? else { return Ok(None) };
        let (hash, bytes) = (hash_of(&bytes[..]), Bytes::from(bytes));
        let known = table.get(hash, &bytes);
        *credit = match (known, *credit) {
            (Some(_), credit) => (credit + WORTH[0] - 1).min(1 << 10),
            (None, 0) => -WORTH[1],
            (None, credit) => credit - 1,
        };
        Ok(Some((Form { bytes, hash, is_negated: sign == Sign::Minus }, known)))
    }

    /// Records what is now known of a form.
    pub(crate) fn record(&mut self, form: Form, known: NonZeroU64, budget: &Budget) -> Result<()> {
        let (Some(table), scheme) = (&mut self.table, Longest(budget.memory().limit() / 4)) else {
            return Ok(());
        };
        let heap = scheme.bytes(&form.bytes);
        table.remember(form.hash, (form.bytes, heap), &scheme, |_| known)
    }
}
