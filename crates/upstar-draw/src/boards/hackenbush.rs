//! Hackenbush, standing on the ground.

use std::collections::{BTreeMap, VecDeque};

use upstar_values::Player;

use crate::Scene;
use crate::charts::tidy;
use crate::colour::{INK, PAPER, SLATE};
use crate::scene::{Point, Shape, Step};

const RISE: f64 = 44.0;

pub(super) fn hackenbush(edges: &[([u32; 2], Option<Player>)]) -> Scene {
    // The first edge that reaches a vertex from the ground holds it up, and those make a tree.
    let (mut nodes, mut children, mut depths) =
        (BTreeMap::from([(0, 0)]), vec![Vec::new()], vec![0]);
    let (mut holds, mut queue) = (vec![false; edges.len()], VecDeque::from([0]));
    while let Some(vertex) = queue.pop_front() {
        for (index, &([a, b], _)) in
            edges.iter().enumerate().filter(|edge| edge.1.0.contains(&vertex))
        {
            let (other, parent) = (if a == vertex { b } else { a }, nodes[&vertex]);
            if *nodes.entry(other).or_insert(children.len()) == children.len() {
                children[parent].push(depths.len());
                children.push(Vec::new());
                depths.push(depths[parent] + 1);
                holds[index] = true;
                queue.push_back(other);
            }
        }
    }
    let xs = tidy(&children, &vec![RISE * 1.2; children.len()], &vec![None; children.len()]);
    let at = |vertex: u32| [xs[nodes[&vertex]], -RISE * f64::from(depths[nodes[&vertex]])];
    let (mut scene, mut repeats) = (Scene::default(), BTreeMap::new());
    let mut ground = xs.iter().fold([0.0, 0.0], |[low, high]: Point, &x| [low.min(x), high.max(x)]);
    for (spot, &([a, b], owner)) in edges.iter().enumerate() {
        let count: &mut f64 = repeats.entry([a, b]).or_default();
        *count += f64::from(!holds[spot]);
        if b == 0 {
            ground[1] += RISE;
        }
        let to = if b == 0 { [ground[1], 0.0] } else { at(b) };
        let from = if a == 0 { [to[0], 0.0] } else { at(a) };
        let controls = if a == b {
            let size = 18.0 + 10.0 * if b == 0 { 1.0 } else { *count };
            let turn = if children[nodes[&b]].is_empty() || b == 0 { 0.0 } else { 1.4f64 };
            [-0.65, 0.65].map(|side| {
                [to[0] + 1.5 * size * (turn + side).sin(), to[1] - 1.5 * size * (turn + side).cos()]
            })
        } else {
            // Any other edge bows, to each side in turn, so that it passes what lies between its ends.
            let (across, length) =
                ([to[1] - from[1], from[0] - to[0]], (to[0] - from[0]).hypot(to[1] - from[1]));
            let side = if (*count % 2.0 == 1.0) == (across[1] <= 0.0) { 1.0 } else { -1.0 };
            let bow = if holds[spot] {
                0.0
            } else {
                side * (*count / 2.0).ceil() * (12.0 + length / 8.0) / length
            };
            [0.25, 0.75].map(|share| {
                [0, 1].map(|it| from[it] + share * (to[it] - from[it]) + bow * across[it])
            })
        };
        let steps = vec![Step::Move(from), Step::Curve([controls[0], controls[1], to])];
        super::owned_line(&mut scene, Shape::Path(steps), owner, spot);
    }
    scene.line([[ground[0] - 30.0, 0.0], [ground[1] + 30.0, 0.0]]).stroke(SLATE, 4.0);
    for &vertex in nodes.keys().skip(1) {
        scene.circle(at(vertex), 4.5).fill(PAPER).stroke(INK, 1.5);
    }
    scene
}
