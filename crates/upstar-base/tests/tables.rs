//! The shared table, on real threads.

use std::num::NonZeroU64;

use upstar_base::budget::Memory;
use upstar_base::tables::{Replacement, Table, hash_of};

#[test]
fn racing_writers_agree_on_every_key() {
    let memory = Memory::new(usize::MAX);
    let table = Table::<String>::new(&memory, 4);
    let fill = |writer: u64| {
        let mut view = table.view();
        let mine = NonZeroU64::new(writer).unwrap();
        let claim = |key: String| {
            let hash = hash_of(&key);
            let won = view.find_or_insert(hash, key.clone(), |_| true, || Ok(mine)).unwrap();
            assert_eq!(view.get(hash, &key), Some(won));
            won
        };
        (0..20_000).map(|n| n.to_string()).map(claim).collect::<Vec<_>>()
    };
    let seen = std::thread::scope(|scope| {
        [1, 2, 3, 4].map(|n| scope.spawn(move || fill(n))).map(|thread| thread.join().unwrap())
    });
    assert!(seen.iter().all(|winners| *winners == seen[0]));
    drop(table);
    assert_eq!(memory.used(), 0);
}

#[test]
fn a_full_table_keeps_what_it_has() {
    let table = Table::<u64>::new(&Memory::new(4096), 1);
    let mut view = table.view();
    let stored = (0..).take_while(|n| view.insert(hash_of(n), *n, NonZeroU64::MIN).is_ok());
    let count = stored.count() as u64;
    assert!((1..256).contains(&count));
    assert!((0..=count).all(|n| view.get(hash_of(&n), &n).is_some() == (n < count)));
}

/// A value is its own cost, and each key is said to own so many bytes.
struct ByValue(usize);

impl Replacement<u64> for ByValue {
    fn cost(&self, _: &u64, value: NonZeroU64) -> usize {
        value.get() as usize
    }

    fn bytes(&self, _: &u64) -> usize {
        self.0
    }

    fn room(&self) -> usize {
        usize::MAX
    }
}

#[test]
fn a_table_that_forgets_keeps_its_costliest_entries_within_the_memory() {
    for heap in [0, 100] {
        let memory = Memory::new(1 << 20);
        let (table, scheme) = (Table::<u64>::new(&memory, 2), ByValue(heap));
        let (mut view, cost) = (table.view(), |key: u64| u64::from(key.trailing_zeros()) + 1);
        for key in 1..200_000 {
            let value = NonZeroU64::new(cost(key)).unwrap();
            view.remember(hash_of(&key), (key, heap), &scheme, |_| value).unwrap();
            assert_eq!(view.get(hash_of(&key), &key), Some(value));
        }
        let kept = Vec::from_iter((1..200_000).filter(|key| view.get(hash_of(key), key).is_some()));
        assert!((2000..50_000).contains(&kept.len()) && kept.len() * heap < memory.used());
        assert_eq!(kept.iter().filter(|&&key| cost(key) > 8).count(), 200_000 >> 8);
        drop(view);
        table.clear();
        assert_eq!(memory.used(), 0);
    }
}
