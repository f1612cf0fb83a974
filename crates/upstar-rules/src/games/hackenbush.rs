//! Hackenbush: a player cuts one of their own edges, or a shared one, and all that leaves the ground goes too.

use fastrand::Rng;
use upstar_values::notation::Text;
use upstar_values::{Budget, Game, Player, Result};

use super::toppling_dominoes::{Colour, letter, read_colour};
use crate::catalogue::{About, Entry, Made, SetUp, Trials, blame, random_word, signature};
use crate::graph::typed_edges;
use crate::{
    Diagram, Fault, NormalPlay, Oracle, Partizan, Receiver, Ruleset, Sign, Structure, Visit,
};

/// Its two ends, the lesser first, and its colour. Vertex 0 is the ground.
type Edge = ([u32; 2], Colour);

/// The rules. A position is a sorted list of edges, all joined to the ground.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hackenbush;

/// The ground and every end, in order.
fn vertices(edges: &[Edge]) -> Vec<u32> {
    let mut vertices: Vec<u32> = edges.iter().flat_map(|edge| edge.0).chain([0]).collect();
    vertices.sort_unstable();
    vertices.dedup();
    vertices
}

/// For each edge, a label that it shares with those it is joined to; zero for all
/// that reach the ground if `through_ground`, and otherwise only for loops on it.
fn labels(edges: &[Edge], through_ground: bool) -> Vec<usize> {
    let vertices = vertices(edges);
    let ends = |edge: &Edge| edge.0.map(|end| vertices.partition_point(|&other| other < end));
    let mut parents: Vec<usize> = (0..vertices.len()).collect();
    let root = |parents: &mut [usize], mut vertex: usize| {
        while parents[vertex] != vertex {
            parents[vertex] = parents[parents[vertex]];
            vertex = parents[vertex];
        }
        vertex
    };
    for edge in edges.iter().filter(|edge| through_ground || edge.0[0] != 0) {
        let [a, b] = ends(edge).map(|end| root(&mut parents, end));
        parents[a.max(b)] = a.min(b);
    }
    edges.iter().map(|edge| root(&mut parents, ends(edge)[1])).collect()
}

impl Hackenbush {
    /// The place of an edge that is not joined to the ground, if there is one.
    pub fn floating(edges: &[Edge]) -> Option<usize> {
        labels(edges, true).iter().position(|&label| label != 0)
    }

    /// Reads a stalk such as `lrl`, or edges such as `0-1:l 1-2:r`.
    pub fn read(text: &str) -> Result<Vec<Edge>, Fault> {
        let (mut edges, mut spans) = (Vec::new(), Vec::new());
        for edge in typed_edges(text) {
            let (ends, mark, span) = edge?;
            edges.push((ends, read_colour(mark, span.end - mark.len_utf8())?));
            spans.push(span);
        }
        if let Some(floating) = Hackenbush::floating(&edges) {
            return Err(Fault::Input(
                "this edge is not joined to the ground, vertex 0".into(),
                spans.swap_remove(floating),
            ));
        }
        edges.sort_unstable();
        Ok(edges)
    }
}

impl Partizan for Hackenbush {
    type Position = Vec<Edge>;

    fn moves(
        &self,
        edges: &Vec<Edge>,
        player: Player,
        _: &Budget,
        mut visit: impl Visit<Vec<Edge>>,
    ) -> Result<()> {
        (0..edges.len()).filter(|&cut| edges[cut].1 != Some(!player)).try_for_each(|cut| {
            let mut rest = [&edges[..cut], &edges[cut + 1..]].concat();
            let mut labels = labels(&rest, true).into_iter();
            rest.retain(|_| labels.next() == Some(0));
            visit(rest)
        })
    }

    fn is_impartial_from(&self, edges: &Vec<Edge>) -> bool {
        edges.iter().all(|edge| edge.1.is_none())
    }

    fn bytes(&self, edges: &Vec<Edge>) -> usize {
        edges.capacity() * size_of::<Edge>() + 16
    }
}

impl Structure for Hackenbush {
    fn parts(&self, edges: Vec<Edge>, _: &Budget, mut visit: impl Visit<Vec<Edge>>) -> Result<()> {
        let mut labelled: Vec<_> = labels(&edges, false).into_iter().zip(edges).collect();
        labelled.sort_unstable();
        let parts = labelled.chunk_by(|a, b| a.0 == b.0 && a.0 != 0);
        parts
            .into_iter()
            .try_for_each(|part| visit(part.iter().map(|labelled| labelled.1).collect()))
    }

    /// Closes the gaps between the numbers of the vertices.
    fn normalise(&self, edges: &mut Vec<Edge>, _: &Budget) -> Result<Sign> {
        let vertices = vertices(edges);
        for end in edges.iter_mut().flat_map(|edge| &mut edge.0) {
            *end = vertices.partition_point(|other| other < end) as u32;
        }
        Ok(Sign::Plus)
    }
}

impl NormalPlay for Hackenbush {
    const SMALL: usize = 10;

    /// A tree needs no search.
    fn size(&self, edges: &Vec<Edge>) -> usize {
        if edges.len() < vertices(edges).len() { 0 } else { edges.len() }
    }

    /// The colon principle: a part that stands on one edge is the ordinal sum of that edge and the rest.
    fn shortcut<'a, O: Oracle<'a, Vec<Edge>>>(
        &self,
        edges: &Vec<Edge>,
        oracle: &mut O,
    ) -> Result<Option<Game>, O::Error> {
        let Some((&([_, top], colour), rest)) = edges.split_first() else { return Ok(None) };
        if rest.first().is_some_and(|edge| edge.0[0] == 0) {
            return Ok(None);
        }
        let lower = |&(ends, colour): &Edge| {
            let [a, b] = ends.map(|end| if end == top { 0 } else { end });
            ([a.min(b), a.max(b)], colour)
        };
        let branch = oracle.value(rest.iter().map(lower).collect())?;
        let base = Player::BOTH
            .map(|player| if colour == Some(!player) { &[][..] } else { &[Game::ZERO] });
        Ok(Some(oracle.algebra().ordinal_sum(base, branch)?))
    }
}

impl Ruleset for Hackenbush {
    type Frame = ();

    crate::pack::packed!();

    fn diagram(&self, _: &(), edges: &Vec<Edge>) -> Option<Diagram> {
        (edges.len() <= 1 << 11).then(|| Diagram::Hackenbush(edges.clone()))
    }

    fn write_call(&self, _: &(), edges: &Vec<Edge>, out: &mut Text) -> Result<()> {
        let is_stalk = edges.iter().zip(0..).all(|(edge, at)| edge.0 == [at, at + 1]);
        out.push("hackenbush(\"")?;
        for (index, &([a, b], colour)) in edges.iter().enumerate() {
            if !is_stalk {
                out.push(&format!("{}{a}-{b}:", if index > 0 { " " } else { "" }))?;
            }
            out.push(letter(colour))?;
        }
        out.push("\")")
    }
}

pub(super) fn hackenbush<T: Receiver>() -> Entry<T> {
    let about = About {
        name: "hackenbush",
        help: "Left cuts an `l` edge, Right an `r` edge, and either an `e` edge. Whatever is no \
               longer joined to the ground is removed. Give a stalk from the ground up, or edges \
               with vertex 0 as the ground.",
        examples: &[
            ("value(hackenbush(\"lrlrr\"))", "9/16"),
            ("value(hackenbush(\"0-1:l 1-2:r 0-2:e\"))", "1/2*"),
        ],
        sample: "hackenbush(\"0-1:l 1-2:r 0-2:e 2-2:l 2-7:r\")",
        trials: Trials::Calls(|random| vec![random_edges(random).into()]),
    };
    let signatures = vec![
        signature!(|to, stalk: &str| set_up(to, stalk)),
        signature!(|to, edges: &str| set_up(to, edges)),
    ];
    Entry::new(about, signatures).on_row("lre", false)
}

fn set_up<T: Receiver>(to: SetUp<T>, text: &str) -> Made<T> {
    to.position(Hackenbush, Hackenbush::read(text).map_err(blame(0))?)
}

fn random_edges(random: &mut Rng) -> String {
    let mut top = 0;
    let edges = random_word(random, "llrre", 8).into_bytes().into_iter().map(|colour| {
        let from = random.u8(..=top);
        let to = if random.u8(..4) == 0 { random.u8(..=top) } else { top + 1 };
        top = top.max(to);
        format!("{from}-{to}:{} ", char::from(colour))
    });
    edges.collect()
}
