//! Drops what is dead, splits the lands, and gives each a name that most lands like it also get.
//!
//! Boundaries can be turned and put in any order, a region can be mirrored, and letters can be renamed.
//! Each letter first gets a colour that depends on none of that. The regions are then written one by one,
//! each in the least way that the colours and the letters so far allow. Ties cost only time.

use std::cmp::Reverse;
use std::ops::Range;

use super::{END_OF_BOUNDARY, END_OF_LAND, END_OF_REGION, FIRST_LETTER, pieces};

/// In a region with at most so many lives, any two spots can be joined in the same ways, wherever they lie.
const FEW_LIVES: usize = 3;

/// Every colour has this bit, so it comes after every token.
const COLOUR: u32 = 1 << 31;

#[inline]
fn mix(word: u32) -> u32 {
    let word = (word ^ word >> 15).wrapping_mul(0x2C1B_3C6D);
    (word ^ word >> 13).wrapping_add(1).wrapping_mul(0x297A_2D39)
}

struct Region {
    boundaries: Range<usize>,
    lives: usize,
    colour: u32,
}

/// A boundary as it may be written: its keys are this range of a list, and so are its tokens.
type Walk = Range<usize>;

/// One way to write a region.
#[derive(Default)]
struct Writing {
    keys: Vec<u32>,
    tokens: Vec<u8>,
    walks: Vec<Walk>,
}

impl Writing {
    fn keys(&self) -> impl Iterator<Item = &[u32]> {
        self.walks.iter().map(|walk| &self.keys[walk.clone()])
    }
}

/// Buffers that serve one option after another.
pub(super) struct Canoniser {
    raw: Vec<u8>,
    /// The live spots, the boundaries that those make, and the regions of those.
    spots: Vec<u8>,
    boundaries: Vec<Range<usize>>,
    regions: Vec<Region>,
    /// For each token, what it is compared by: itself, its colour, or the letter that it is written as.
    keys: [u32; 256],
    writings: [Writing; 2],
    unsorted: Vec<u8>,
    out: Vec<u8>,
}

/// The lives in a region. Letters that it has twice are noted in `seen`, as 2.
fn lives(region: &[u8], seen: &mut [u8; 256]) -> usize {
    region.iter().for_each(|&token| seen[usize::from(token)] = 0);
    let lives = region.iter().map(|&token| match token {
        ..FIRST_LETTER => usize::from(3 - token),
        END_OF_BOUNDARY.. => 0,
        _ => {
            seen[usize::from(token)] += 1;
            usize::from(seen[usize::from(token)] == 1)
        }
    });
    lives.sum()
}

fn is_letter(token: u8) -> bool {
    (FIRST_LETTER..END_OF_BOUNDARY).contains(&token)
}

impl Canoniser {
    pub(super) fn new() -> Canoniser {
        let (raw, spots, boundaries, regions, writings, unsorted, out) = Default::default();
        Canoniser { raw, spots, boundaries, regions, keys: [0; 256], writings, unsorted, out }
    }

    /// The lands that some regions make.
    pub(super) fn lands(&mut self, regions: impl Iterator<Item = u8>) -> &[u8] {
        self.raw.clear();
        self.raw.extend(regions);
        self.simplify();
        self.colour();
        self.unsorted.clear();
        let mut count = 0;
        while !self.regions.is_empty() {
            self.write_land();
            count += 1;
        }
        if count < 2 {
            return &self.unsorted;
        }
        let mut lands = Vec::from_iter(self.unsorted.split_inclusive(|&it| it == END_OF_LAND));
        lands.sort_unstable();
        self.out.clear();
        lands.into_iter().for_each(|land| self.out.extend_from_slice(land));
        &self.out
    }

    /// Drops the regions that have no move. A letter that is then met once, or twice running, becomes a 2.
    fn simplify(&mut self) {
        let (mut seen, mut uses) = ([0; 256], [0u8; 256]);
        for region in pieces(&self.raw, END_OF_REGION).filter(|it| lives(it, &mut seen) > 1) {
            region.iter().filter(|&&it| is_letter(it)).for_each(|&it| uses[usize::from(it)] += 1);
        }
        self.spots.clear();
        self.boundaries.clear();
        for region in pieces(&self.raw, END_OF_REGION) {
            let lives @ 2.. = lives(region, &mut seen) else { continue };
            let (first, mut start) = (self.boundaries.len(), self.spots.len());
            for boundary in pieces(region, END_OF_BOUNDARY).filter(|it| !it.is_empty()) {
                for (place, &spot) in boundary.iter().enumerate() {
                    let index = usize::from(spot);
                    let is_twice = is_letter(spot) && seen[index] == 2;
                    if is_twice
                        && (lives <= FEW_LIVES
                            || boundary[(place + 1) % boundary.len()] == spot
                            || place == 0 && boundary[boundary.len() - 1] == spot)
                    {
                        // The second time that it is met, it is left out.
                        (seen[index], uses[index]) = (0, 0);
                        self.spots.push(2);
                    } else if !is_letter(spot) || uses[index] > 0 {
                        self.spots.push(if uses[index] == 1 { 2 } else { spot });
                    }
                }
                if lives > FEW_LIVES && start < self.spots.len() {
                    self.boundaries
                        .push(std::mem::replace(&mut start, self.spots.len())..self.spots.len());
                }
            }
            if lives <= FEW_LIVES {
                self.boundaries.push(start..self.spots.len());
            }
            self.regions.push(Region {
                boundaries: first..self.boundaries.len(),
                lives,
                colour: 0,
            });
        }
    }

    /// Two rounds of colour refinement.
    fn colour(&mut self) {
        let (keys, mut sums) = (&mut self.keys, [0u32; 256]);
        self.spots
            .iter()
            .for_each(|&it| keys[usize::from(it)] = if is_letter(it) { COLOUR } else { it.into() });
        for _ in 0..2 {
            for region in &mut self.regions {
                let boundaries = || {
                    self.boundaries[region.boundaries.clone()]
                        .iter()
                        .map(|it| &self.spots[it.clone()])
                };
                let key = |&spot: &u8| mix(keys[usize::from(spot)]);
                // A spot with its two neighbours, either way round.
                let local = |spots: &[u8], place: usize| {
                    let before = spots[..place].last().unwrap_or(&spots[spots.len() - 1]);
                    let after = spots.get(place + 1).unwrap_or(&spots[0]);
                    mix(key(before).wrapping_add(key(after)) ^ key(&spots[place]).rotate_left(7))
                };
                let of_boundary = |spots: &[u8]| {
                    mix((0..spots.len()).map(|it| local(spots, it)).fold(0, u32::wrapping_add))
                };
                let mut colour = 0;
                for spots in boundaries() {
                    let own = of_boundary(spots);
                    colour = own.wrapping_add(colour);
                    for (place, &spot) in spots.iter().enumerate().filter(|it| is_letter(*it.1)) {
                        let sum = &mut sums[usize::from(spot)];
                        *sum = sum.wrapping_add(mix(own ^ local(spots, place)));
                    }
                }
                for &spot in boundaries().flatten().filter(|&&it| is_letter(it)) {
                    sums[usize::from(spot)] = sums[usize::from(spot)].wrapping_add(mix(colour));
                }
                region.colour = colour;
            }
            for &spot in self.spots.iter().filter(|&&it| is_letter(it)) {
                keys[usize::from(spot)] = sums[usize::from(spot)] | COLOUR;
            }
        }
    }

    /// Writes a region, and then all that share letters with those that are written.
    fn write_land(&mut self) {
        let mut next_letter = FIRST_LETTER;
        let first = (0..self.regions.len())
            .min_by_key(|&it| (Reverse(self.regions[it].lives), self.regions[it].colour));
        let mut next = first;
        while let Some(region) = next.map(|place| self.regions.swap_remove(place)) {
            self.write_region(&region, &mut next_letter);
            let least_letter = |(place, region): (usize, &Region)| {
                let all = &self.boundaries[region.boundaries.clone()];
                let spots = self.spots[all[0].start..all[all.len() - 1].end].iter();
                let keys = spots.filter(|&&it| is_letter(it)).map(|&it| self.keys[usize::from(it)]);
                Some((keys.min().filter(|&key| key < COLOUR)?, place))
            };
            next = self.regions.iter().enumerate().filter_map(least_letter).min().map(|it| it.1);
        }
        self.unsorted.push(END_OF_LAND);
    }

    fn write_region(&mut self, region: &Region, next_letter: &mut u8) {
        let (keys, boundaries) = (&mut self.keys, &self.boundaries[region.boundaries.clone()]);
        let sides = if boundaries.iter().all(|it| it.len() < 3) { 1 } else { 2 };
        for (is_mirrored, writing) in [false, true].into_iter().zip(&mut self.writings).take(sides)
        {
            writing.keys.clear();
            writing.tokens.clear();
            writing.walks.clear();
            for boundary in boundaries {
                let walk = writing.tokens.len()..writing.tokens.len() + boundary.len();
                writing.tokens.extend_from_slice(&self.spots[boundary.clone()]);
                let tokens = &mut writing.tokens[walk.clone()];
                if is_mirrored {
                    tokens.reverse();
                }
                writing.keys.extend(tokens.iter().map(|&it| keys[usize::from(it)]));
                let own = &mut writing.keys[walk.clone()];
                let from = |start: usize| own[start..].iter().chain(&own[..start]);
                let start = (0..own.len()).min_by(|&a, &b| from(a).cmp(from(b))).unwrap_or(0);
                own.rotate_left(start);
                tokens.rotate_left(start);
                writing.walks.push(walk);
            }
            writing.walks.sort_unstable_by_key(|walk| &writing.keys[walk.clone()]);
        }
        let [plain, mirrored] = &self.writings;
        let best = if sides == 2 && mirrored.keys().lt(plain.keys()) { mirrored } else { plain };
        for walk in &best.walks {
            for &spot in &best.tokens[walk.clone()] {
                let key = &mut keys[usize::from(spot)];
                if *key >= COLOUR {
                    *key = (*next_letter).into();
                    *next_letter += 1;
                }
                self.unsorted.push(*key as u8);
            }
            self.unsorted.push(END_OF_BOUNDARY);
        }
        self.unsorted.push(END_OF_REGION);
    }
}
