//! The source of the shared table, run by loom under each order in which two threads can act.
//!
//! Loom fails a test if a cell is read without the write to it being visible, or written by two threads.

#[allow(dead_code)]
#[path = "../src/tables/forgetting.rs"]
mod forgetting;
#[allow(dead_code)]
#[path = "../src/tables/table.rs"]
mod table;

use std::num::NonZeroU64;
use std::sync::Arc;

use loom::cell::UnsafeCell;
use table::{Table, hash_of};

use crate::budget::Memory;

mod sync {
    pub use loom::cell::UnsafeCell;
    pub use loom::sync::atomic::{AtomicBool, AtomicU64};

    pub struct Mutex<T>(loom::sync::Mutex<T>);

    impl<T> Mutex<T> {
        pub fn new(contents: T) -> Self {
            Mutex(loom::sync::Mutex::new(contents))
        }

        pub fn lock(&self) -> loom::sync::MutexGuard<'_, T> {
            self.0.lock().unwrap()
        }
    }
}

/// Loom's types cannot start as zeroed memory, so a block is a list of empty slots.
#[allow(unsafe_code)]
mod block {
    use std::mem::MaybeUninit;

    pub use upstar_base::tables::prefetch;

    use super::sync::{AtomicU64, UnsafeCell};
    use super::table::Slot;
    use crate::budget::{Memory, Result};

    /// # Safety
    /// Nothing relies on it here.
    #[allow(dead_code)]
    pub unsafe trait Zeroed {}

    pub struct Block<T>(Vec<T>);

    impl<T> Default for Block<T> {
        fn default() -> Self {
            Block(Vec::new())
        }
    }

    impl<K> Block<Slot<K>> {
        pub(super) fn new(_: &Memory, len: usize) -> Result<Self> {
            let empty =
                |_| Slot { value: AtomicU64::new(0), key: UnsafeCell::new(MaybeUninit::uninit()) };
            Ok(Block((0..len).map(empty).collect()))
        }
    }

    impl<T> std::ops::Deref for Block<T> {
        type Target = [T];

        fn deref(&self) -> &[T] {
            &self.0
        }
    }
}

fn word(number: u64) -> NonZeroU64 {
    NonZeroU64::new(number).unwrap()
}

/// A table with the keys below `count`. The first one makes it grow from nothing, and the thirteenth from 16 slots.
fn table_of(count: u64) -> Arc<Table<u64>> {
    let table = Table::new(&Memory::new(usize::MAX), 1);
    let mut view = table.view();
    (0..count).for_each(|key| view.insert(hash_of(&key), key, word(key + 1)).unwrap());
    Arc::new(table)
}

#[test]
fn a_reader_keeps_old_keys_and_never_sees_half_of_a_new_one() {
    for count in [0, 1, 12] {
        loom::model(move || {
            let table = table_of(count);
            let mut view = table.view();
            let shared = Arc::clone(&table);
            let writer = loom::thread::spawn(move || {
                shared.view().insert(hash_of(&99u64), 99, word(7)).unwrap();
            });
            assert!([None, Some(word(7))].contains(&view.get(hash_of(&99u64), &99)));
            assert_eq!(view.get(hash_of(&0u64), &0), (count > 0).then(|| word(1)));
            writer.join().unwrap();
            assert_eq!(view.get(hash_of(&99u64), &99), Some(word(7)));
        });
    }
}

/// Keeps the greatest keys.
struct ByKey;

impl forgetting::Replacement<u64> for ByKey {
    fn cost(&self, key: &u64, _: NonZeroU64) -> usize {
        *key as usize % forgetting::COSTS
    }

    fn bytes(&self, _: &u64) -> usize {
        0
    }

    fn room(&self) -> usize {
        usize::MAX
    }
}

#[test]
fn a_reader_gets_the_right_value_or_none_while_the_table_forgets() {
    loom::model(|| {
        let table = table_of(12);
        let (mut view, shared) = (table.view(), Arc::clone(&table));
        let other = loom::thread::spawn(move || shared.halve(&ByKey).unwrap());
        assert!([None, Some(word(1))].contains(&view.get(hash_of(&0u64), &0)));
        assert_eq!(view.get(hash_of(&11u64), &11), Some(word(12)));
        other.join().unwrap();
        assert_eq!(table.view().get(hash_of(&0u64), &0), None);
    });
}

#[test]
fn updates_are_not_lost_when_the_table_grows() {
    loom::model(|| {
        let table = table_of(11);
        let add = |table: &Table<u64>, bit: u64| {
            let with_bit = |old: Option<NonZeroU64>| word(old.map_or(0, NonZeroU64::get) | bit);
            table.view().remember(hash_of(&99u64), (99, 0), &ByKey, with_bit).unwrap()
        };
        let shared = Arc::clone(&table);
        let other = loom::thread::spawn(move || add(&shared, 1));
        add(&table, 2);
        other.join().unwrap();
        assert_eq!(table.view().get(hash_of(&99u64), &99), Some(word(3)));
    });
}

/// This is how the store interns a value: it writes a node with plain stores, and the table publishes its index.
#[test]
#[allow(unsafe_code)]
fn whoever_finds_an_index_can_read_the_node_behind_it() {
    struct Nodes([UnsafeCell<u64>; 2]);
    // SAFETY: that the table makes this sound is what loom checks.
    unsafe impl Sync for Nodes {}

    fn intern(table: &Table<u64>, nodes: &Nodes, own: usize) -> NonZeroU64 {
        // SAFETY: as above.
        let is_same =
            |index: NonZeroU64| nodes.0[index.get() as usize - 1].with(|it| unsafe { *it }) == 42;
        let make = || {
            // SAFETY: as above.
            nodes.0[own].with_mut(|it| unsafe { *it = 42 });
            Ok(word(own as u64 + 1))
        };
        let mut view = table.view();
        let found = view.find(hash_of(&99u64), &99, is_same);
        found.unwrap_or_else(|| view.find_or_insert(hash_of(&99u64), 99, is_same, make).unwrap())
    }

    for count in [1, 12] {
        loom::model(move || {
            let shared = Arc::new((table_of(count), Nodes([0, 0].map(UnsafeCell::new))));
            let theirs = Arc::clone(&shared);
            let other = loom::thread::spawn(move || intern(&theirs.0, &theirs.1, 0));
            assert_eq!(intern(&shared.0, &shared.1, 1), other.join().unwrap());
        });
    }
}
