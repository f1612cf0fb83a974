//! Three kinds of symmetry in a graph that are cheap enough to use on every option.

use std::collections::BTreeMap;

use upstar_base::budget::Charge;
use upstar_values::{Budget, Result};

use crate::bits::Bits;

const MOST_AUTOMORPHISMS: usize = 32;
/// The search for automorphisms gives up after this many steps; any that it has found are sound.
const EFFORT: usize = 100_000;
const MOST_STRIDES: usize = 4;

pub(super) struct Symmetries<B> {
    /// Classes of vertices with the same neighbours, each as its first so many members.
    twins: Vec<Vec<B>>,
    /// The members of those classes.
    members: Vec<Vec<usize>>,
    /// For each automorphism but the identity, and each byte of a set, the image of each value of it.
    automorphisms: Vec<Vec<[u64; 256]>>,
    /// Whether those are all that there are, and so form a group.
    is_group: bool,
    /// If the ends of edges differ by few amounts: each amount, and the lower ends of its edges.
    pub(super) strides: Option<Vec<(usize, B)>>,
}

impl<B: Bits> Symmetries<B> {
    pub(super) fn of(neighbours: &[B], budget: &Budget, charge: &mut Charge) -> Result<Self> {
        let mut classes = BTreeMap::<_, Vec<usize>>::new();
        let mut strides = BTreeMap::<usize, B>::new();
        let _keys = budget.memory().charge(neighbours.len() * (neighbours.len() / 4 + 256))?;
        for (vertex, open) in neighbours.iter().enumerate() {
            budget.poll()?;
            for key in [open.clone(), open.or(&B::single(vertex))] {
                classes.entry(key).or_default().push(vertex);
            }
            for stride in open.lowered(vertex).members().take(MOST_STRIDES + 1) {
                if strides.len() <= MOST_STRIDES {
                    strides.entry(stride).or_default().insert(vertex);
                }
            }
        }
        classes.retain(|_, class| class.len() > 1);
        let mut search = Automorphisms {
            neighbours,
            places: vec![0; neighbours.len()],
            image: Vec::new(),
            found: Vec::new(),
            effort: 0,
        };
        let mut twins = Vec::new();
        for class in classes.values() {
            let mut firsts = vec![B::default()];
            for (place, &vertex) in class.iter().enumerate() {
                firsts.push(firsts[place].or(&B::single(vertex)));
                search.places[vertex] = place;
            }
            twins.push(firsts);
        }
        if B::CAPACITY == 64 {
            search.extend();
        }
        charge.grow(search.found.len() * neighbours.len().div_ceil(8) * size_of::<[u64; 256]>())?;
        let by_bytes = |image: &Vec<usize>| {
            let of_byte = |images: &[usize], byte: usize| {
                images
                    .iter()
                    .enumerate()
                    .fold(0, |set, (bit, image)| set | (byte as u64 >> bit & 1) << image)
            };
            image
                .chunks(8)
                .map(|images| std::array::from_fn(|byte| of_byte(images, byte)))
                .collect()
        };
        let automorphisms = search.found.iter().skip(1).map(by_bytes).collect();
        let strides = (strides.len() <= MOST_STRIDES).then(|| strides.into_iter().collect());
        let is_group = search.effort <= EFFORT && search.found.len() <= MOST_AUTOMORPHISMS;
        let members = classes.into_values().collect();
        Ok(Symmetries { twins, members, automorphisms, is_group, strides })
    }

    #[inline]
    pub(super) fn representative<const N: usize>(&self, planes: [B; N]) -> [B; N] {
        self.slide(self.least_image(planes, false))
    }

    #[inline]
    pub(super) fn least_image<const N: usize>(
        &self,
        mut planes: [B; N],
        needs_group: bool,
    ) -> [B; N] {
        for (firsts, members) in self.twins.iter().zip(&self.members) {
            // Operations on large sets are slow, and a move unsorts few classes.
            if B::CAPACITY <= 128 || !are_sorted(&planes, members) {
                sort_twins(&mut planes, firsts);
            }
        }
        if !self.automorphisms.is_empty() && (self.is_group || !needs_group) {
            let words = planes.each_ref().map(Bits::word);
            let image = |tables: &Vec<[u64; 256]>| {
                words.map(|word| {
                    tables
                        .iter()
                        .zip(word.to_le_bytes())
                        .fold(0, |set, (table, byte)| set | table[usize::from(byte)])
                })
            };
            planes = self.automorphisms.iter().map(image).fold(words, Ord::min).map(B::from_word);
        }
        planes
    }

    /// Renumbers the vertices from 0, if that keeps the edges among them, as along a path.
    #[inline]
    fn slide<const N: usize>(&self, planes: [B; N]) -> [B; N] {
        let all = planes.iter().fold(B::default(), |all, plane| all.or(plane));
        let (Some(strides), Some(first @ 1..)) = (&self.strides, all.first()) else {
            return planes;
        };
        let slid = all.lowered(first);
        let keeps = |(stride, ends): &(usize, B)| {
            let pairs = slid.and(&slid.lowered(*stride));
            pairs.and(ends) == pairs.and(&ends.lowered(first))
        };
        if strides.iter().all(keeps) { planes.map(|plane| plane.lowered(first)) } else { planes }
    }
}

/// Whether [`sort_twins`] would change nothing.
#[inline]
fn are_sorted<B: Bits, const N: usize>(planes: &[B; N], twins: &[usize]) -> bool {
    let state = |&twin: &usize| {
        planes.iter().rfold(0usize, |state, plane| 2 * state + usize::from(plane.contains(twin)))
    };
    twins.iter().map(state).is_sorted_by_key(|state| state.wrapping_sub(1))
}

/// Twins can be exchanged at will, so only the number of them in each state matters.
#[inline]
fn sort_twins<B: Bits, const N: usize>(planes: &mut [B; N], firsts: &[B]) {
    let class = &firsts[firsts.len() - 1];
    let (mut sorted, mut placed) = (planes.each_ref().map(|plane| plane.minus(class)), 0);
    for state in 1..1usize << N {
        let narrow = |set: B, (bit, plane): (usize, &B)| {
            if state >> bit & 1 == 1 { set.and(plane) } else { set.minus(plane) }
        };
        let count = planes.iter().enumerate().fold(class.clone(), narrow).len();
        let block = firsts[placed + count].minus(&firsts[placed]);
        placed += count;
        for bit in (0..N).filter(|bit| state >> bit & 1 == 1) {
            sorted[bit] = sorted[bit].or(&block);
        }
    }
    *planes = sorted;
}

/// Backtracking over the images of the vertices in order. The identity is found first.
struct Automorphisms<'g, B> {
    neighbours: &'g [B],
    /// Each vertex's place among its twins, which is kept so that they are not permuted again.
    places: Vec<usize>,
    image: Vec<usize>,
    found: Vec<Vec<usize>>,
    effort: usize,
}

impl<B: Bits> Automorphisms<'_, B> {
    fn extend(&mut self) {
        let vertex = self.image.len();
        let Some(mine) = self.neighbours.get(vertex) else {
            return self.found.push(self.image.clone());
        };
        for (candidate, theirs) in self.neighbours.iter().enumerate() {
            self.effort += 1;
            if self.effort > EFFORT || self.found.len() > MOST_AUTOMORPHISMS {
                return;
            }
            let agrees = |(earlier, &image): (usize, &usize)| {
                image != candidate && mine.contains(earlier) == theirs.contains(image)
            };
            if mine.len() == theirs.len()
                && self.places[vertex] == self.places[candidate]
                && self.image.iter().enumerate().all(agrees)
            {
                self.image.push(candidate);
                self.extend();
                self.image.pop();
            }
        }
    }
}
