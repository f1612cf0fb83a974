//! Position graphs coloured by result, and order diagrams.

use upstar_values::notation::Text;
use upstar_values::{Budget, Player, Result, Verdict};

use super::layers::lay_out;
use super::{stroke_key, swatch, with_legend};
use crate::colour::{GREY, INK, PAPER, SLATE};
use crate::label::visible;
use crate::scene::{Anchor, Point, SMALL, Shape, Step};
use crate::{Colour, Label, Scene};

/// A state, or a value.
#[derive(Clone)]
pub struct Vertex {
    /// What it is called.
    pub name: String,
    /// What stands for it in a picture. It may be left empty in a network too large to draw.
    pub figure: Scene,
    /// Who is to move, if that matters.
    pub mover: Option<Player>,
    /// The result for the mover, the round that settled it, and both in words.
    pub result: Option<(Verdict, Option<u32>, String)>,
}

/// A move, or in an order diagram a step down.
#[derive(Clone)]
pub struct Link {
    /// Where from, and where to.
    pub ends: [usize; 2],
    /// Whether it is a best move of a player who wins.
    pub is_best: bool,
}

/// A directed graph.
#[derive(Clone)]
pub struct Network {
    /// What it shows.
    pub title: String,
    /// Those that come first go nearer the top, where cycles leave a choice.
    pub vertices: Vec<Vertex>,
    /// The moves, or the steps down.
    pub links: Vec<Link>,
    /// Whether those have arrows.
    pub is_directed: bool,
}

const PADDING: f64 = 7.0;
const CAPTION: f64 = 17.0;

/// A smooth line through a route, and the point from which it comes to each end.
fn curve(route: &[Point]) -> (Vec<Step>, [Point; 2]) {
    let mut steps = vec![Step::Move(route[0])];
    let bend = |from: Point, to: Point, is_end: bool| {
        // At a box it keeps some of its slant, so that arrows side by side stay apart.
        [
            from[0] + (to[0] - from[0]) * if is_end { 0.06 } else { 0.0 },
            from[1] + 0.4 * (to[1] - from[1]),
        ]
    };
    for (index, pair) in route.windows(2).enumerate() {
        let controls =
            [bend(pair[0], pair[1], index == 0), bend(pair[1], pair[0], index + 2 == route.len())];
        steps.push(if index % 2 == 0 {
            Step::Curve([controls[0], controls[1], pair[1]])
        } else {
            Step::Line(pair[1])
        });
    }
    let last = route.len() - 1;
    (steps, [bend(route[0], route[1], true), bend(route[last], route[last - 1], true)])
}

impl Network {
    /// The same, with a blank in place of each result.
    pub fn blank(&self, title: String) -> Network {
        let vertex = |vertex: &Vertex| {
            let mover = vertex.mover.map(|it| format!("{}: ", it.letter())).unwrap_or_default();
            let line = Scene::of(Label::plain(&mover).then(Label::blank()));
            let figure = Scene::column(vec![vertex.figure.clone(), line], 4.0);
            Vertex { name: vertex.name.clone(), figure, mover: vertex.mover, result: None }
        };
        let links = self.links.iter().map(|link| Link { is_best: false, ..*link }).collect();
        Network {
            title,
            vertices: self.vertices.iter().map(vertex).collect(),
            links,
            is_directed: true,
        }
    }

    /// The most vertices that are drawn.
    pub const MOST: usize = 1500;

    /// About the memory that it holds.
    pub fn bytes(&self) -> usize {
        let own =
            self.vertices.iter().map(|it| size_of::<Vertex>() + it.name.len() + it.figure.bytes());
        size_of_val(&self.links[..]) + own.sum::<usize>()
    }

    /// Its picture, unless it is too large to lay out.
    pub fn scene(&self, budget: &Budget) -> Result<Option<Scene>> {
        let size = |vertex: &Vertex| {
            let ([width, height], caption) = (vertex.figure.size(), vertex.result.as_ref());
            let words = caption.map_or(0.0, |caption| Label::plain(&caption.2).width(SMALL));
            [
                width.max(words) + 2.0 * PADDING,
                height + 2.0 * PADDING + caption.map_or(0.0, |_| CAPTION),
            ]
        };
        let sizes = Vec::from_iter(self.vertices.iter().take(Network::MOST + 1).map(size));
        let edges = Vec::from_iter(self.links.iter().map(|link| link.ends));
        let layers =
            if sizes.len() > Network::MOST { None } else { lay_out(&sizes, &edges, budget)? };
        let Some(layers) = layers else { return Ok(None) };
        let (mut scene, has_arrows) = (Scene::default(), self.is_directed);
        let mut links = Vec::from_iter(self.links.iter().zip(&layers.routes));
        links.sort_by_key(|link| link.0.is_best);
        for (&Link { ends: [from, to], is_best }, route) in links {
            let (colour, width) =
                if is_best { (INK, 2.0) } else { (if has_arrows { GREY } else { SLATE }, 1.1) };
            let (steps, tail, tip) = if from == to {
                let (x, y) = (layers.centres[to][0] + sizes[to][0] / 2.0, layers.centres[to][1]);
                let curve = [[x + 22.0, y - 20.0], [x + 22.0, y + 16.0], [x, y + 7.0]];
                (vec![Step::Move([x, y - 7.0]), Step::Curve(curve)], curve[1], curve[2])
            } else {
                let (steps, tails) = curve(route);
                let falls = layers.centres[from][1] < layers.centres[to][1];
                (
                    steps,
                    tails[usize::from(falls)],
                    if falls { route[route.len() - 1] } else { route[0] },
                )
            };
            match has_arrows {
                true => scene.add(Shape::Path(steps)).stroke(colour, width),
                false => scene.line(route.iter().copied()).stroke(colour, width),
            };
            if has_arrows {
                scene.arrowhead(tail, tip, 8.0).fill(if is_best { INK } else { SLATE });
            }
        }
        // Draws are what is left when a round settles nothing.
        let rounds = self.vertices.iter().filter_map(|vertex| vertex.result.as_ref()?.1);
        let end = rounds.max().map_or(0, |last| last + 1);
        for ((vertex, &[x, y]), &[width, height]) in
            self.vertices.iter().zip(&layers.centres).zip(&sizes)
        {
            let outline = Shape::Box([x - width / 2.0, y - height / 2.0], [width, height], 6.0);
            let Some((verdict, round, caption)) = &vertex.result else {
                scene.add(outline).fill(PAPER).stroke(SLATE, 1.0).tip(&vertex.name);
                scene.append(vertex.figure.clone().placed([x, y], 1.0));
                continue;
            };
            let round = Some(round.unwrap_or(end));
            scene.add(outline.clone()).fill(PAPER);
            scene.add(outline.clone()).fill(Colour::of_verdict(*verdict)).round = round;
            scene.add(outline).stroke(SLATE, 1.0).tip(format!("{}: {caption}", vertex.name));
            let mut figure = vertex.figure.clone().placed([x, y - CAPTION / 2.0], 1.0);
            figure.items.iter_mut().for_each(|item| item.spot = None);
            scene.append(figure);
            scene
                .text([x, y + height / 2.0 - 12.0], SMALL, Anchor::Middle, Label::plain(caption))
                .round = round;
        }
        let occurs = |verdict: &Verdict| {
            self.vertices.iter().flat_map(|it| &it.result).any(|it| it.0 == *verdict)
        };
        let named = |verdict: Verdict| {
            let meaning =
                ["the mover wins", "the mover loses", "draw", "unknown"][verdict as usize];
            swatch(Label::plain(meaning), Colour::of_verdict(verdict))
        };
        let mut keys = Vec::from_iter(Verdict::ALL.into_iter().filter(occurs).map(named));
        keys.extend(
            occurs(&Verdict::Win).then(|| stroke_key(Label::plain("a quickest win"), INK, false)),
        );
        Ok(Some(Scene { title: self.title.clone(), ..with_legend(scene, keys) }))
    }

    /// Writes it for Graphviz.
    pub fn dot(&self, budget: &Budget, out: &mut Text) -> Result<()> {
        // Graphviz reads both backslashes and HTML's entities in a label.
        let escaped = |text: &str| {
            visible(text).replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;")
        };
        let has_arrows = self.is_directed;
        out.push("digraph {\n  node [shape=box, style=\"rounded,filled\", fillcolor=white, fontname=\"DejaVu Sans\"];\n")?;
        out.push(if has_arrows { "" } else { "  edge [dir=none];\n" })?;
        for (number, vertex) in self.vertices.iter().enumerate() {
            budget.poll_at(number)?;
            let rest = vertex.result.as_ref().map_or("\"".into(), |(verdict, _, caption)| {
                format!("\\n{caption}\", fillcolor=\"#{}\"", Colour::of_verdict(*verdict))
            });
            out.push(&format!("  {number} [label=\"{}{rest}];\n", escaped(&vertex.name)))?;
        }
        for (index, &Link { ends: [from, to], is_best }) in self.links.iter().enumerate() {
            budget.poll_at(index)?;
            out.push(&format!(
                "  {from} -> {to}{};\n",
                if is_best { " [penwidth=2.5]" } else { "" }
            ))?;
        }
        out.push("}\n")
    }
}
