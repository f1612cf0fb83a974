//! Sprouts, against a drawing that keeps every spot, dead or not, and has no symmetry.

use std::collections::HashMap;

use upstar_games::built_in;
use upstar_solve::Engine;
use upstar_values::{Algebra, Form};

type Boundary = Vec<u8>;
type Region = &'static [&'static [u8]];

#[derive(Clone, PartialEq, Eq, Hash)]
struct Drawing {
    lives: Vec<u8>,
    regions: Vec<Vec<Boundary>>,
}

/// The walk round a boundary from one place, and back to it unless that is a bare spot.
fn circuit(boundary: &[u8], place: usize) -> Boundary {
    let again = &boundary[place..place + usize::from(boundary.len() > 1)];
    [&boundary[place..], &boundary[..place], again].concat()
}

impl Drawing {
    /// The regions that a curve between two places makes of `region`, in each way that it can be drawn.
    fn ways(
        region: &[Boundary],
        [(a, i), (b, j)]: [(usize, usize); 2],
        new: u8,
    ) -> Vec<Vec<Vec<Boundary>>> {
        let others = Vec::from_iter(
            (0..region.len()).filter(|&it| it != a && it != b).map(|it| region[it].clone()),
        );
        if a != b {
            let joined =
                [circuit(&region[a], i), vec![new], circuit(&region[b], j), vec![new]].concat();
            return vec![vec![[others, vec![joined]].concat()]];
        }
        let own = &region[a];
        let outer = if i == j { circuit(own, i) } else { [&own[j..], &own[..=i]].concat() };
        let sides = [[&own[i..=j], &[new]].concat(), [outer, vec![new]].concat()];
        let way = |inside: usize| {
            let mut regions = sides.clone().map(|side| vec![side]);
            others
                .iter()
                .enumerate()
                .for_each(|(at, it)| regions[inside >> at & 1].push(it.clone()));
            regions.to_vec()
        };
        (0..1 << others.len()).map(way).collect()
    }

    fn tree(&self, algebra: &mut Algebra, known: &mut HashMap<Drawing, Form>) -> Form {
        if let Some(&tree) = known.get(self) {
            return tree;
        }
        let mut options = Vec::new();
        for (index, region) in self.regions.iter().enumerate() {
            let places = Vec::from_iter(
                (0..region.len()).flat_map(|a| (0..region[a].len()).map(move |i| (a, i))),
            );
            for ends in (0..places.len()).flat_map(|b| (0..=b).map(move |a| [a, b])) {
                let (ends, mut lives) = (ends.map(|it| places[it]), self.lives.clone());
                let has_life = |&(a, i): &(usize, usize)| {
                    let life = &mut lives[usize::from(region[a][i])];
                    life.checked_sub(1).map(|left| *life = left).is_some()
                };
                if !ends.iter().all(has_life) {
                    continue;
                }
                lives.push(1);
                for made in Drawing::ways(region, ends, self.lives.len() as u8) {
                    let regions =
                        [&self.regions[..index], &made, &self.regions[index + 1..]].concat();
                    options.push(Drawing { lives: lives.clone(), regions }.tree(algebra, known));
                }
            }
        }
        let tree = algebra.form(&options, &options).unwrap();
        known.insert(self.clone(), tree);
        tree
    }
}

#[test]
fn the_strings_keep_the_game_tree() {
    let engine = Engine::new(1 << 30, 1);
    let algebra = &mut engine.store().untimed();
    let starts: [(&str, &[u8], &[Region]); 5] = [
        ("0", &[3], &[&[&[0]]]),
        ("0*2", &[3, 3], &[&[&[0], &[1]]]),
        // A spot with no lives stands for the dead curves of a boundary.
        ("2.1a1a", &[1, 2, 2, 1, 0], &[&[&[0, 4], &[1, 3, 2, 3]]]),
        ("1.1.2.2", &[2, 2, 1, 1, 0], &[&[&[0, 4], &[1, 4], &[2, 4], &[3, 4]]]),
        ("1ABC|2.CBA", &[2, 1, 1, 1, 1, 0], &[&[&[0, 1, 2, 3]], &[&[4, 5], &[3, 2, 1]]]),
    ];
    for (text, lives, regions) in starts {
        let regions = regions.iter().map(|it| it.iter().map(|it| it.to_vec()).collect()).collect();
        let expected = Drawing { lives: lives.into(), regions }.tree(algebra, &mut HashMap::new());
        let position =
            built_in("sprouts").unwrap().set_up(&[text.to_owned().into()], algebra.budget());
        assert_eq!(position.unwrap().tree(algebra), Ok(expected), "{text}");
    }
}
