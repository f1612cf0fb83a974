//! Lasso diagrams: decision diagrams for infinite sets of sums of heaps.
//!
//! A node belongs to one size of heap. Its *slice* number `m` is the set of sums of smaller heaps that are
//! in the node's set once `m` heaps of that size are added, and is itself a node. The sequence of slices must
//! be ultimately periodic, and is stored as a lasso: a prefix, and then a block that repeats for ever.

use smallvec::SmallVec;
use upstar_base::budget::Charge;
use upstar_base::tables::{Index, hash_of};
use upstar_values::{Budget, Limit};

use super::cache::Cache;
use crate::effort::{Effort, Stop};

/// A set of positions. Equal sets have equal numbers.
pub(super) type Set = u32;

pub(super) const EMPTY: Set = 0;
pub(super) const ALL: Set = 1;

/// How many slots each cache may have for each node.
const CACHED: usize = 2;

pub(super) type Slices = SmallVec<[Set; 8]>;

#[derive(Clone, Copy)]
pub(super) struct Node {
    heap: u32,
    prefix: u32,
    len: u32,
    start: u32,
}

impl Node {
    /// Which of the stored slices applies when there are `count` heaps of the node's size.
    #[inline]
    pub(super) fn place(self, count: usize) -> usize {
        let (prefix, len) = (self.prefix as usize, self.len as usize);
        if count < len { count } else { prefix + (count - prefix) % (len - prefix) }
    }

    #[inline]
    fn next(self, place: u32) -> u32 {
        if place + 1 == self.len { self.prefix } else { place + 1 }
    }
}

pub(super) struct Lassos {
    nodes: Vec<Node>,
    /// The slices of all the nodes. Each node's are preceded by its own number, so that `at` can present
    /// it as a node of a larger heap whose only slice is itself, without storing anything.
    slices: Vec<Set>,
    index: Index,
    unions: Cache,
    shifts: Cache,
    charge: Charge,
}

impl Lassos {
    pub(super) fn new(budget: &Budget) -> Lassos {
        let memory = budget.memory();
        Lassos {
            nodes: Vec::from([1, 2].map(|start| Node { heap: 0, prefix: 0, len: 0, start })),
            slices: vec![EMPTY, ALL],
            index: Index::new(memory),
            unions: Cache::new(budget),
            shifts: Cache::new(budget),
            charge: memory.open(),
        }
    }

    /// `set` viewed as a node of `heap`, which must be at least the heap of its own node.
    #[inline]
    pub(super) fn at(&self, set: Set, heap: u32) -> Node {
        let node = self.nodes[set as usize];
        if node.heap == heap {
            node
        } else {
            Node { heap, prefix: 0, len: 1, start: node.start - 1 }
        }
    }

    #[inline]
    pub(super) fn slice(&self, node: Node, place: usize) -> Set {
        self.slices[node.start as usize + place]
    }

    /// The caches stay in proportion to the diagrams.
    #[inline]
    fn most_cached(&self) -> usize {
        (CACHED * self.nodes.len()).max(1 << 16)
    }

    fn stored(&self, node: Node) -> &[Set] {
        &self.slices[node.start as usize..][..node.len as usize]
    }

    /// Whether the empty position is in the set.
    pub(super) fn has_empty(&self, mut set: Set) -> bool {
        while set > ALL {
            set = self.slice(self.nodes[set as usize], 0);
        }
        set == ALL
    }

    /// The set with these slices, of which those from `prefix` on repeat.
    pub(super) fn node(
        &mut self,
        heap: u32,
        mut prefix: usize,
        slices: &[Set],
    ) -> Result<Set, Limit> {
        let block = &slices[prefix..];
        let repeats = |&length: &usize| {
            block.len().is_multiple_of(length) && block[length..] == block[..block.len() - length]
        };
        let period = (1..=block.len() / 2).find(repeats).unwrap_or(block.len());
        while prefix > 0 && slices[prefix - 1] == slices[prefix - 1 + period] {
            prefix -= 1;
        }
        let slices = &slices[..prefix + period];
        if let [only] = slices {
            return Ok(*only);
        }
        let hash = hash_of(&(heap, prefix as u32, slices));
        let is_same = |number: u32| {
            let node = self.nodes[number as usize + 2];
            (node.heap, node.prefix as usize) == (heap, prefix) && self.stored(node) == slices
        };
        if let Some(number) = self.index.find(hash, is_same) {
            return Ok(number + 2);
        }
        let (set, start) = (self.nodes.len() as Set, self.slices.len() + 1);
        u32::try_from(start + slices.len()).or(Err(Limit::Capacity))?;
        [set]
            .iter()
            .chain(slices)
            .try_for_each(|&slice| self.charge.push(&mut self.slices, slice))?;
        let node =
            Node { heap, prefix: prefix as u32, len: slices.len() as u32, start: start as u32 };
        self.charge.push(&mut self.nodes, node)?;
        self.index.push(hash).inspect_err(|_| self.nodes.truncate(set as usize))?;
        Ok(set)
    }

    #[inline]
    pub(super) fn union(&mut self, a: Set, b: Set, effort: &mut Effort) -> Result<Set, Stop> {
        let key @ [low, high] = [a.min(b), a.max(b)];
        if low <= ALL || low == high {
            return Ok(if low == ALL { ALL } else { high });
        }
        match self.unions.get(key) {
            Some(union) => Ok(union),
            None => effort.deep(|effort| self.new_union(key, effort)),
        }
    }

    fn new_union(&mut self, key: [Set; 2], effort: &mut Effort) -> Result<Set, Stop> {
        let heap = self.nodes[key[0] as usize].heap.max(self.nodes[key[1] as usize].heap);
        let [a, b] = key.map(|set| self.at(set, heap));
        let (prefix, mut slices) = (a.prefix.max(b.prefix) as usize, Slices::new());
        let (mut places, first) = ([0, 0], [a, b].map(|node| node.place(prefix) as u32));
        while slices.len() <= prefix || places != first {
            let parts = [self.slice(a, places[0] as usize), self.slice(b, places[1] as usize)];
            slices.push(self.union(parts[0], parts[1], effort)?);
            places = [a.next(places[0]), b.next(places[1])];
            if slices.len().is_multiple_of(64) {
                effort.spend(16)?;
            }
        }
        let union = self.node(heap, prefix, &slices)?;
        self.unions.insert(key, union, self.most_cached())?;
        Ok(union)
    }

    /// The positions `X` for which `X` plus one heap of size `heap` is in `set`.
    #[inline]
    pub(super) fn shift(&mut self, set: Set, heap: u32, effort: &mut Effort) -> Result<Set, Stop> {
        let node = self.nodes[set as usize];
        if node.heap < heap {
            return Ok(set);
        }
        if let Some(shifted) = self.shifts.get([set, heap]) {
            return Ok(shifted);
        }
        effort.deep(|effort| {
            let mut slices = Slices::from_slice(self.stored(node));
            if node.heap == heap {
                slices.push(slices[node.prefix as usize]);
                slices.remove(0);
            } else {
                for slice in &mut slices {
                    *slice = self.shift(*slice, heap, effort)?;
                }
            }
            let shifted = self.node(node.heap, node.prefix as usize, &slices)?;
            self.shifts.insert([set, heap], shifted, self.most_cached())?;
            Ok(shifted)
        })
    }
}
