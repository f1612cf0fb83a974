//! Results that are only worth remembering while there is room: the *computed table* of a decision diagram.

use upstar_base::budget::Charge;
use upstar_base::tables::hash_of;
use upstar_values::{Budget, Limit};

/// Each pair of numbers has one slot, and drives out whatever was there. No key starts with 0.
pub(super) struct Cache {
    slots: Vec<([u32; 2], u32)>,
    /// How many results have been stored since it last grew.
    stored: usize,
    charge: Charge,
}

impl Cache {
    pub(super) fn new(budget: &Budget) -> Cache {
        Cache { slots: vec![([0; 2], 0); 1 << 6], stored: 0, charge: budget.memory().open() }
    }

    #[inline]
    fn place(&self, [first, second]: [u32; 2]) -> usize {
        let hash = hash_of(&(u64::from(first) << 32 | u64::from(second)));
        (hash >> (u64::BITS - self.slots.len().ilog2())) as usize
    }

    #[inline]
    pub(super) fn get(&self, key: [u32; 2]) -> Option<u32> {
        let (own, result) = self.slots[self.place(key)];
        (own == key).then_some(result)
    }

    /// It grows with use, until it has `most` slots.
    #[inline]
    pub(super) fn insert(&mut self, key: [u32; 2], result: u32, most: usize) -> Result<(), Limit> {
        self.stored += 1;
        if self.stored > self.slots.len() / 4 && self.slots.len() < most {
            self.grow()?;
        }
        let place = self.place(key);
        self.slots[place] = (key, result);
        Ok(())
    }

    #[cold]
    fn grow(&mut self) -> Result<(), Limit> {
        let larger = self.charge.filled(2 * self.slots.len(), ([0; 2], 0))?;
        for slot in std::mem::replace(&mut self.slots, larger).into_iter().filter(|it| it.0[0] != 0)
        {
            let place = self.place(slot.0);
            self.slots[place] = slot;
        }
        self.charge.lower(size_of_val(&self.slots[..]));
        self.stored = 0;
        Ok(())
    }
}
