//! Games on the edges of a graph.

use std::collections::{BTreeMap, BTreeSet};

use upstar_rules::Owners;

use super::graph::{edge, lay_out};
use super::owned_line;
use crate::colour::{INK, MIST, PAPER, SLATE};
use crate::scene::{Anchor, SMALL};
use crate::{Label, Scene};

pub(super) fn edges(edges: &[([u32; 2], u8)], owners: Owners) -> Scene {
    let vertices = Vec::from_iter(BTreeSet::from_iter(edges.iter().flat_map(|edge| edge.0)));
    let place = |end: u32| vertices.partition_point(|&other| other < end);
    let ends = Vec::from_iter(edges.iter().map(|&([a, b], _)| [a.min(b), a.max(b)].map(place)));
    let (mut places, bends) = lay_out("graph(", vertices.len(), &ends);
    places.iter_mut().flatten().for_each(|at| *at *= 1.3);
    let (mut scene, mut repeats) = (Scene::default(), BTreeMap::<_, f64>::new());
    for (spot, &(_, mark)) in edges.iter().enumerate() {
        // Edges between the same vertices bow to each side in turn.
        let count = repeats.entry(ends[spot]).or_default();
        let side = if *count % 2.0 == 0.0 { -(*count / 2.0) } else { (*count / 2.0).ceil() };
        let bow = 14.0 * if ends[spot][0] == ends[spot][1] { *count } else { side };
        *count += 1.0;
        let line = edge(&places, ends[spot], 1.3 * bends[spot] + bow);
        match mark {
            b'#' | b'.' => {
                scene.add(line).stroke(if mark == b'#' { MIST } else { SLATE }, 4.0).spot(spot);
            }
            _ => owned_line(&mut scene, line, owners.of(mark), spot),
        }
    }
    for (at, number) in places.into_iter().zip(vertices) {
        scene.circle(at, 10.0).fill(PAPER).stroke(INK, 1.5);
        scene.text(at, SMALL, Anchor::Middle, Label::plain(&number.to_string()));
    }
    scene
}
