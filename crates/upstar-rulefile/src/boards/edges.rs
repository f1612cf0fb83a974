//! Graphs, digraphs and hypergraphs, as a call gives them.

use std::collections::BTreeSet;

use upstar_rules::bits::Bits;
use upstar_rules::graph::{Graph, Web};
use upstar_values::{Budget, Result};

use super::layout::Network;
use crate::datum::Datum;
use crate::syntax::Surface;

/// A graph, digraph or hypergraph, before it is packed into sets.
#[derive(Default)]
pub(super) struct Edges<'a> {
    pub(super) graph: Option<&'a Graph>,
    pub(super) call: String,
    pub(super) numbers: Vec<i64>,
    pub(super) edges: Vec<Vec<usize>>,
    /// As in [`Network`].
    pub(super) ends: Vec<[u32; 2]>,
    pub(super) has_marks_first: bool,
}

impl<'a> Edges<'a> {
    pub(super) fn of(graph: &'a Graph, surface: Surface, budget: &Budget) -> Result<Edges<'a>> {
        drop(budget.memory().charge(256 * graph.edges().len())?);
        let mut edges = Vec::from_iter(graph.edges().iter().map(|edge| edge.to_vec()));
        if surface == Surface::Digraph && !graph.is_directed() {
            edges.extend(graph.edges().iter().map(|&[a, b]| vec![b, a]));
        }
        Ok(Edges {
            graph: Some(graph),
            call: graph.call().into(),
            numbers: graph.numbers(),
            edges,
            ..Edges::default()
        })
    }

    /// The line graph: a cell for each pair of `ends`, of which the lesser is first.
    pub(super) fn touching(ends: Vec<[u32; 2]>, surface: Surface) -> Edges<'a> {
        let is_shared = |end: &u32, other: usize| {
            ends[other].contains(end) && (*end > 0 || surface == Surface::Edges)
        };
        let pairs = (0..ends.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
        let edges = pairs
            .filter(|&[a, b]| ends[a].iter().any(|end| is_shared(end, b)))
            .map(Vec::from)
            .collect();
        Edges { numbers: (0..).take(ends.len()).collect(), edges, ends, ..Edges::default() }
    }

    /// Reads a list of arcs, or of sets. The vertices are the numbers below any `order`, or else those in the list.
    pub(super) fn listed(
        list: &Datum,
        order: Option<usize>,
        surface: Surface,
    ) -> Option<Edges<'a>> {
        let members =
            |set: &Datum| set.as_list()?.iter().map(Datum::as_integer).collect::<Option<Vec<_>>>();
        let sets = list.as_list()?.iter().map(members).collect::<Option<Vec<_>>>()?;
        if surface == Surface::Digraph && sets.iter().any(|arc| arc.len() != 2) {
            return None;
        }
        let named = BTreeSet::from_iter(sets.iter().flatten().copied());
        let numbers =
            order.map_or_else(|| Vec::from_iter(named.clone()), |it| (0..).take(it).collect());
        if named.iter().any(|it| numbers.binary_search(it).is_err()) {
            return None;
        }
        let places =
            |set: &Vec<i64>| set.iter().filter_map(|it| numbers.binary_search(it).ok()).collect();
        Some(Edges {
            call: list.to_string(),
            edges: sets.iter().map(places).collect(),
            numbers,
            has_marks_first: order.is_some(),
            ..Edges::default()
        })
    }

    pub(super) fn packed<B: Bits>(&self, surface: Surface, budget: &Budget) -> Result<Network<B>> {
        let (order, is_directed) = (self.numbers.len(), surface == Surface::Digraph);
        let mut neighbours =
            [order, if is_directed { order } else { 0 }].map(|count| vec![B::default(); count]);
        let mut edges = BTreeSet::new();
        for members in &self.edges {
            budget.poll()?;
            let mut edge = B::default();
            members.iter().for_each(|&vertex| edge.insert(vertex));
            match members[..] {
                [from, to] if is_directed => {
                    neighbours[0][from].insert(to);
                    neighbours[1][to].insert(from);
                }
                _ => members.iter().for_each(|&it| {
                    neighbours[0][it] = neighbours[0][it].or(&edge.minus(&B::single(it)))
                }),
            }
            // Arcs in opposite directions count as two.
            edges.insert((edge, is_directed && members[0] < members[1]));
        }
        let pairs = self.edges.iter().map(|pair| [pair[0], pair[1]]);
        let line_graph = surface
            .is_of_edges()
            .then(|| Graph::new(String::new(), order, pairs, budget))
            .transpose()?;
        let graph = self.graph.filter(|_| !is_directed).or(line_graph.as_ref());
        let web = graph.map(|graph| Web::new(graph, budget)).transpose()?;
        Ok(Network {
            numbers: self.numbers.clone(),
            neighbours,
            edges: edges.into_iter().map(|it| it.0).collect(),
            web,
            ends: self.ends.clone(),
            has_marks_first: self.has_marks_first,
        })
    }
}
