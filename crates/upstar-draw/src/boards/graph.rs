//! Games on the vertices of a graph.

use std::collections::VecDeque;
use std::f64::consts::TAU;

use upstar_rules::GraphExtras;

use super::stone;
use crate::colour::{BLUE, GREY, INK, MIST, PAPER, SLATE, VERMILION};
use crate::scene::{Anchor, Point, SMALL, Shape, Step};
use crate::{Label, Scene};

/// The length of an edge, and the radius of a vertex.
const EDGE: f64 = 52.0;
const RADIUS: f64 = 13.0;

fn ring(count: usize) -> impl Iterator<Item = Point> {
    let radius = (0.8 * EDGE * count as f64 / TAU).max(EDGE * 0.8);
    (0..count)
        .map(move |at| TAU * at as f64 / count as f64)
        .map(move |it| [radius * it.sin(), -radius * it.cos()])
}

fn distance(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).max(1e-6)
}

/// Places at which distances on the page are near those along the edges, by stress majorisation.
fn relaxed(order: usize, edges: &[[usize; 2]]) -> Vec<Point> {
    let mut neighbours = vec![Vec::new(); order];
    edges.iter().flat_map(|&[a, b]| [(a, b), (b, a)]).for_each(|(a, b)| neighbours[a].push(b));
    let apart = (order as f64).sqrt().max(2.0);
    let steps_from = |source: usize| {
        let (mut steps, mut queue) = (vec![None; order], VecDeque::from([(source, 0.0)]));
        steps[source] = Some(0.0);
        while let Some((vertex, count)) = queue.pop_front() {
            for &next in &neighbours[vertex] {
                if steps[next].is_none() {
                    steps[next] = Some(count + 1.0);
                    queue.push_back((next, count + 1.0));
                }
            }
        }
        Vec::from_iter(steps.into_iter().map(|count| count.unwrap_or(apart)))
    };
    let steps = Vec::from_iter((0..order).map(steps_from));
    // It starts from how far each vertex is from a few that are far apart, which seldom folds.
    let mut poles = vec![0];
    for _ in 0..3 {
        let nearest = |vertex: &usize| {
            poles.iter().map(|&pole| steps[pole][*vertex]).fold(f64::MAX, f64::min)
        };
        poles.extend((0..order).max_by(|a, b| nearest(a).total_cmp(&nearest(b))));
    }
    let start = |(vertex, nudge): (usize, Point)| {
        let along =
            |axis: usize| steps[poles[2 * axis]][vertex] - steps[poles[2 * axis + 1]][vertex];
        [0, 1].map(|axis| EDGE * along(axis) / 2.0 + nudge[axis] / order as f64)
    };
    let mut places = Vec::from_iter(ring(order).enumerate().map(start));
    for round in 0..(40_000_000 / (order * order + 1)).clamp(60, 300) {
        for vertex in 0..order {
            let (mut sum, mut total) = ([0.0; 2], 0.0);
            for other in (0..order).filter(|&other| other != vertex) {
                let (wanted, now) =
                    (EDGE * steps[vertex][other], distance(places[vertex], places[other]));
                // Once the shape is found, vertices that touch push each other apart first of all.
                let (wanted, weight) = match round > 30 && now < 2.6 * RADIUS {
                    true => (3.0 * RADIUS, 8.0),
                    false => (wanted, steps[vertex][other].powi(-2)),
                };
                for axis in 0..2 {
                    let away = (places[vertex][axis] - places[other][axis]) / now;
                    sum[axis] += weight * (places[other][axis] + wanted * away);
                }
                total += weight;
            }
            places[vertex] = if total > 0.0 { sum.map(|it| it / total) } else { sum };
        }
    }
    let pairs = (0..order).flat_map(|a| (0..a).map(move |b| (a, b)));
    let closest = pairs.map(|(a, b)| distance(places[a], places[b])).fold(f64::MAX, f64::min);
    match 2.3 * RADIUS / closest {
        ..4.0 => places
            .into_iter()
            .map(|place| place.map(|it| it * (2.3 * RADIUS / closest).max(1.0)))
            .collect(),
        _ => ring(order).collect(),
    }
}

/// The graphs that have names are drawn as everyone draws them.
fn places(call: &str, order: usize, edges: &[[usize; 2]]) -> Vec<Point> {
    let (name, arguments) = call.trim_end_matches(')').split_once('(').unwrap_or_default();
    let rows = |width: usize| {
        (0..order).map(|at| [at % width, at / width].map(|it| EDGE * it as f64)).collect()
    };
    match name {
        _ if order == 0 => Vec::new(),
        "path" => rows(order),
        "grid" => {
            rows(arguments.rsplit(',').next().and_then(|it| it.parse().ok()).unwrap_or(order))
        }
        "cycle" | "complete" => ring(order).collect(),
        "star" => [[0.0; 2]].into_iter().chain(ring(order - 1)).collect(),
        "" => ring(order - 1).map(|at| at.map(|it| it * 1.3)).chain([[0.0; 2]]).collect(),
        _ => Some(relaxed(order, edges))
            .filter(|places| order > 16 || edges.iter().all(|&ends| bend(places, ends) == 0.0))
            .unwrap_or_else(|| ring(order).collect()),
    }
}

/// The point at `share` of the way along a parabola, whose middle lies `bend` to one side of the straight line.
fn along([a, b]: [Point; 2], share: f64, bend: f64) -> Point {
    let aside = 4.0 * share * (1.0 - share) * bend / distance(a, b);
    let [x, y] = [b[0] - a[0], b[1] - a[1]];
    [a[0] + share * x - aside * y, a[1] + share * y + aside * x]
}

/// How far an edge must bend so as not to seem to end at another vertex.
fn bend(places: &[Point], ends: [usize; 2]) -> f64 {
    let [a, b] = ends.map(|end| places[end]);
    let is_clear = |&bend: &f64| {
        places.iter().enumerate().filter(|it| !ends.contains(&it.0)).all(|(_, &at)| {
            let dot = (at[0] - a[0]) * (b[0] - a[0]) + (at[1] - a[1]) * (b[1] - a[1]);
            let share = (dot / distance(a, b).powi(2)).clamp(0.0, 1.0);
            distance(at, along([a, b], share, bend)) > RADIUS + 3.0
        })
    };
    [0.0, 12.0, -12.0, 24.0, -24.0, 36.0, -36.0].into_iter().find(is_clear).unwrap_or(0.0)
}

/// Where the vertices are, and how far each edge bends.
pub(super) fn lay_out(call: &str, order: usize, edges: &[[usize; 2]]) -> (Vec<Point>, Vec<f64>) {
    let plain = Vec::from_iter(edges.iter().copied().filter(|[a, b]| a != b));
    let mut places = places(call, order, &plain);
    // In a crowd there is no way round, and looking for one is slow.
    let may_bend = edges.len() * places.len() < 1 << 21;
    if may_bend && plain.iter().any(|&ends| bend(&places, ends) != 0.0) {
        places.iter_mut().flatten().for_each(|at| *at *= 1.7);
    }
    let bend = |&[a, b]: &[usize; 2]| if may_bend && a != b { bend(&places, [a, b]) } else { 0.0 };
    let bends = edges.iter().map(bend).collect();
    (places, bends)
}

/// The line of an edge. A loop points away from the other vertices, and grows as it bends.
pub(super) fn edge(places: &[Point], [a, b]: [usize; 2], bend: f64) -> Shape {
    let points = [places[a], places[b]];
    let controls = if a == b {
        let [x, y] = [0, 1].map(|axis| {
            let push = |other: &Point| {
                (points[0][axis] - other[axis]) / distance(points[0], *other).powi(4)
            };
            places.iter().filter(|other| **other != points[0]).map(push).sum::<f64>()
        });
        let (away, size) = ((y - 1e-6).atan2(x), 48.0 + bend.abs());
        [-0.6, 0.6].map(|turn| {
            [points[0][0] + size * (away + turn).cos(), points[0][1] + size * (away + turn).sin()]
        })
    } else if bend == 0.0 {
        return Shape::Path(vec![Step::Move(points[0]), Step::Line(points[1])]);
    } else {
        [1.0, 2.0].map(|it| along(points, it / 3.0, 1.5 * bend))
    };
    Shape::Path(vec![Step::Move(points[0]), Step::Curve([controls[0], controls[1], points[1]])])
}

pub(super) fn graph(call: &str, edges: &[[usize; 2]], marks: &[u8], extras: &GraphExtras) -> Scene {
    let (mut scene, named) =
        (Scene::default(), if call.starts_with('[') { "graph(" } else { call });
    let (places, bends) = lay_out(named, marks.len() + extras.sets, edges);
    for (ends, bend) in edges.iter().zip(bends) {
        let colour =
            if ends.iter().any(|&end| marks.get(end) == Some(&b'#')) { MIST } else { SLATE };
        let points = ends.map(|end| places[end]);
        scene.add(edge(&places, *ends, bend)).stroke(colour, 1.5);
        for (arc, towards) in [(*ends, 1.0), ([ends[1], ends[0]], -1.0)] {
            if extras.arcs.contains(&arc) {
                let at = |gap: f64| {
                    along(
                        points,
                        0.5 + towards * (0.5 - gap / distance(points[0], points[1])),
                        1.125 * bend,
                    )
                };
                scene.arrowhead(at(RADIUS + 9.0), at(RADIUS), 9.0).fill(colour);
            }
        }
    }
    for &at in &places[marks.len()..] {
        scene.circle(at, 4.0).fill(SLATE);
    }
    for (vertex, (&mark, &at)) in marks.iter().zip(&places).enumerate() {
        let (fill, edge) = match mark {
            b'#' => (MIST, MIST),
            b'l' => (BLUE.pale(0.6), BLUE),
            b'r' => (VERMILION.pale(0.75), VERMILION),
            _ => (PAPER, INK),
        };
        scene.circle(at, RADIUS).fill(fill).stroke(edge, 1.5).dashed(mark == b'r').spot(vertex);
        if b"xo".contains(&mark) {
            stone(&mut scene, at, mark == b'x');
        } else if !b".#lr".contains(&mark) {
            super::token(&mut scene, at, &char::from(mark).to_string(), None);
        } else if !call.is_empty() {
            let number = scene.text(
                at,
                SMALL,
                Anchor::Middle,
                Label::plain(&extras.number(vertex).to_string()),
            );
            number.fill(if mark == b'#' { GREY } else { INK });
        }
    }
    scene
}
