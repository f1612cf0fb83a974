//! A canonical labelling of a connected graph with coloured vertices.
//!
//! Trees are stripped from the graph leaf by leaf, and each is summed up in the colour of the vertex that
//! it hangs from. What is left is ordered by colour refinement. While a class has several vertices, the
//! one whose choice refines to the least colouring is given a colour of its own.
//!
//! Colours are hashes, but they only choose the order: the form is the whole graph in that order. So equal
//! forms are always of isomorphic graphs. The converse fails only for graphs so regular that choosing one
//! vertex does not tell a class apart, and that costs only time.

use smallvec::{SmallVec, smallvec};
use upstar_values::{Budget, Result};

use crate::Pack;

type List<T> = SmallVec<[T; 64]>;

/// The most vertices of one class that are tried.
const MOST_TRIES: usize = 12;

/// A graph as lists of neighbours.
#[derive(Default)]
pub struct Coloured {
    colours: List<u8>,
    /// Where the neighbours of each vertex end.
    ends: List<u32>,
    neighbours: SmallVec<[u32; 256]>,
}

#[inline]
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (word ^ word >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93).wrapping_add(1)
}

impl Coloured {
    /// A part with fewer vertices is solved sooner than it is labelled.
    pub const FEWEST: usize = 6;

    /// Adds the next vertex, with a colour below 16. Each edge must be given from both its ends, in rising order.
    #[inline]
    pub fn add(&mut self, colour: u8, neighbours: impl Iterator<Item = u32>) {
        self.colours.push(colour);
        self.neighbours.extend(neighbours);
        self.ends.push(self.neighbours.len() as u32);
    }

    /// Changes every colour.
    pub fn recolour(&mut self, change: impl Fn(u8) -> u8) {
        self.colours.iter_mut().for_each(|colour| *colour = change(*colour));
    }

    #[inline]
    fn beside(&self, vertex: u32) -> &[u32] {
        let start = vertex.checked_sub(1).map_or(0, |before| self.ends[before as usize]);
        &self.neighbours[start as usize..self.ends[vertex as usize] as usize]
    }

    /// Strips the trees, in rounds so that a graph that is a tree keeps its centre. Gives the vertices that are left.
    fn strip(&self, hashes: &mut [u64]) -> List<u32> {
        let count = self.colours.len() as u32;
        let mut degrees = List::from_iter((0..count).map(|vertex| self.beside(vertex).len()));
        let mut leaves = List::from_iter((0..count).filter(|&it| degrees[it as usize] == 1));
        let (degrees, mut done) = (&mut degrees[..], 0);
        while done < leaves.len() && count as usize - done > 2 {
            for place in std::mem::replace(&mut done, leaves.len())..done {
                let leaf = leaves[place];
                degrees[leaf as usize] = 0;
                let stem = self.beside(leaf).iter().find(|&&it| degrees[it as usize] > 0);
                let Some(&stem) = stem else { continue };
                hashes[stem as usize] =
                    hashes[stem as usize].wrapping_add(mix(hashes[leaf as usize]));
                degrees[stem as usize] -= 1;
                leaves.extend((degrees[stem as usize] == 1).then_some(stem));
            }
        }
        let mut is_stripped: List<bool> = smallvec![false; count as usize];
        leaves[..done].iter().for_each(|&leaf| is_stripped[leaf as usize] = true);
        (0..count).filter(|&vertex| !is_stripped[vertex as usize]).collect()
    }

    /// Refines the colours of `core` until no class splits, and sorts it by them. Gives how many classes there are.
    fn refine(&self, core: &mut [u32], hashes: &mut [u64], budget: &Budget) -> Result<usize> {
        let (mut classes, mut next) = (0, List::new());
        loop {
            core.sort_unstable_by_key(|&vertex| hashes[vertex as usize]);
            let count = core.chunk_by(|&a, &b| hashes[a as usize] == hashes[b as usize]).count();
            if count == core.len() || std::mem::replace(&mut classes, count) == count {
                return Ok(count);
            }
            budget.poll_at(if core.len() > 64 { 0 } else { 1 })?;
            // Sorting costs more than a round does.
            for _ in 0..2 {
                next.clear();
                next.extend(core.iter().map(|&vertex| {
                    let around = self.beside(vertex).iter().map(|&it| hashes[it as usize]);
                    mix(around.fold(hashes[vertex as usize].rotate_left(17), u64::wrapping_add))
                }));
                core.iter().zip(&next).for_each(|(&vertex, &hash)| hashes[vertex as usize] = hash);
            }
        }
    }

    /// Whether exchanging two vertices changes nothing but the trees on them.
    fn are_twins(&self, a: u32, b: u32, is_in_core: &[bool]) -> bool {
        let others = |vertex, twin| {
            self.beside(vertex).iter().filter(move |&&it| it != twin && is_in_core[it as usize])
        };
        others(a, b).eq(others(b, a))
    }

    /// Sorts `core` into its canonical order.
    fn order(&self, core: &mut List<u32>, hashes: &mut List<u64>, budget: &Budget) -> Result<()> {
        let mut is_in_core: List<bool> = smallvec![false; hashes.len()];
        core.iter().for_each(|&vertex| is_in_core[vertex as usize] = true);
        let mut classes = self.refine(core, hashes, budget)?;
        // Each choice splits a class, unless two hashes happen to be equal.
        for _ in 0..core.len() {
            let mut all = core.chunk_by(|&a, &b| hashes[a as usize] == hashes[b as usize]);
            let Some(class) = all.find(|class| classes < core.len() && class.len() > 1) else {
                break;
            };
            let class = List::from_slice(class);
            if class[1..].iter().all(|&other| self.are_twins(class[0], other, &is_in_core)) {
                for (place, &twin) in (1..).zip(&class) {
                    hashes[twin as usize] = mix(hashes[twin as usize] ^ place);
                }
                classes = self.refine(core, hashes, budget)?;
                continue;
            }
            let mut least: Option<(u64, _, _, _)> = None;
            for &vertex in class.iter().take(MOST_TRIES) {
                let (mut core, mut hashes) = (core.clone(), hashes.clone());
                hashes[vertex as usize] = mix(!hashes[vertex as usize]);
                let classes = self.refine(&mut core, &mut hashes, budget)?;
                let sum = core.iter().fold(0u64, |sum, &it| sum.wrapping_add(hashes[it as usize]));
                least = least
                    .filter(|(other, ..)| *other <= sum)
                    .or(Some((sum, classes, core, hashes)));
            }
            if let Some((_, count, order, colours)) = least {
                (classes, *core, *hashes) = (count, order, colours);
            }
        }
        Ok(())
    }

    /// Appends bytes that stand for the graph, and are the same however its vertices are numbered.
    pub fn write_form(&self, budget: &Budget, out: &mut Vec<u8>) -> Result<()> {
        let mut hashes = List::from_iter(self.colours.iter().map(|&it| mix(u64::from(it) + 1)));
        let mut order = self.strip(&mut hashes);
        order.iter().for_each(|&vertex| hashes[vertex as usize] = mix(hashes[vertex as usize]));
        self.order(&mut order, &mut hashes, budget)?;
        let mut places: List<u32> = smallvec![u32::MAX; self.colours.len()];
        (0..).zip(&order).for_each(|(place, &vertex)| places[vertex as usize] = place);
        // The trees follow breadth first. Each vertex is its colour and how far back its earlier neighbours are.
        let (mut earlier, mut place) = (List::new(), 0);
        while let Some(&vertex) = order.get(place as usize) {
            let start = order.len();
            earlier.clear();
            for &other in self.beside(vertex) {
                match places[other as usize] {
                    u32::MAX => order.push(other),
                    before if before < place => earlier.push(place - before),
                    _ => {}
                }
            }
            order[start..].sort_unstable_by_key(|&child| hashes[child as usize]);
            for (index, &child) in order.iter().enumerate().skip(start) {
                places[child as usize] = index as u32;
            }
            earlier.sort_unstable();
            (earlier.len() << 4 | usize::from(self.colours[vertex as usize])).pack(out);
            earlier.iter().for_each(|distance| distance.pack(out));
            place += 1;
        }
        Ok(())
    }
}
