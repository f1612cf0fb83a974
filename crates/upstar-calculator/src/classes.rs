//! Numbers items, so that two get one number just when they are the same thing.

use std::hash::{BuildHasher, Hasher};

use upstar_analysis::{Result, Work};
use upstar_base::budget::{Charge, Memo};

use crate::object::Object;

pub(crate) struct Classes {
    /// The first item of each class, and how many it has.
    pub(crate) members: Vec<(Object, usize)>,
    by_hash: Memo<u64, usize>,
    pub(crate) charge: Charge,
}

impl Classes {
    pub(crate) fn new(work: &Work) -> Classes {
        let memory = work.algebra.memory();
        Classes { members: Vec::new(), by_hash: Memo::new(memory), charge: memory.open() }
    }

    /// The classes of some items, and the number of each item's.
    pub(crate) fn of<'i>(
        work: &mut Work,
        items: impl IntoIterator<Item = &'i Object>,
    ) -> Result<(Classes, Vec<usize>)> {
        let (mut classes, mut numbers) = (Classes::new(work), Vec::new());
        for item in items {
            let number = classes.add(work, item)?;
            classes.charge.push(&mut numbers, number)?;
        }
        Ok((classes, numbers))
    }

    /// Counts one more item, and gives the number of its class.
    pub(crate) fn add(&mut self, work: &mut Work, item: &Object) -> Result<usize> {
        let mut state = foldhash::fast::FixedState::default().build_hasher();
        work.deep(|work| item.digest(&mut state, work))?;
        let mut hash = state.finish();
        let class = loop {
            match self.by_hash.get(&hash) {
                Some(&class) if item.is(&self.members[class].0, work)? => break class,
                Some(_) => hash = hash.wrapping_add(1),
                None => {
                    self.by_hash.insert(hash, self.members.len())?;
                    self.charge.push(&mut self.members, (item.clone(), 0))?;
                }
            }
        };
        self.members[class].1 += 1;
        Ok(class)
    }
}
