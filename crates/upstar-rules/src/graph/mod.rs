//! Graphs: as users make them, and as games are played on them.

mod canonical;
mod combine;
mod game;
mod graph6;
mod read;
mod symmetry;
mod trees;
mod web;

use std::collections::BTreeSet;
use std::sync::Arc;

pub use canonical::Coloured;
pub use game::{Frame, GraphGame, count_marks, read_marks, set_up};
pub(crate) use game::{diagram, write_call};
pub use read::typed_edges;
use upstar_base::budget::Charge;
use upstar_values::{Budget, Limit, Result};
pub use web::Web;

use crate::Fault;

/// A graph with vertices numbered from 0, and the call that made it.
pub struct Graph {
    order: usize,
    edges: Vec<[usize; 2]>,
    /// The vertices that have a loop, in rising order. Those are not among the edges.
    loops: Vec<usize>,
    /// Whether each edge goes only from its first end to its second.
    is_directed: bool,
    call: Arc<str>,
    /// The length of a row, if it is a grid.
    width: Option<usize>,
    /// The numbers that the user gave the vertices, in rising order, if their names are numbers.
    numbers: Option<Vec<i64>>,
    _charge: Charge,
}

impl Graph {
    /// The graph that `call` makes, with so many vertices and these edges.
    pub fn new(
        call: String,
        order: usize,
        edges: impl Iterator<Item = [usize; 2]>,
        budget: &Budget,
    ) -> Result<Graph> {
        // Every game holds a set of neighbours for each vertex, so refuse now what none could hold.
        drop(budget.memory().charge(order.saturating_mul(order) / 16)?);
        let (mut charge, mut list) = (budget.memory().charge(call.len())?, Vec::new());
        let mut loops = Vec::new();
        for edge @ [a, b] in edges {
            if list.len().is_multiple_of(1 << 16) {
                budget.poll()?;
            }
            if a == b { charge.push(&mut loops, a)? } else { charge.push(&mut list, edge)? }
        }
        loops.sort_unstable();
        loops.dedup();
        Ok(Graph {
            order,
            edges: list,
            loops,
            is_directed: false,
            call: call.into(),
            width: None,
            numbers: None,
            _charge: charge,
        })
    }

    /// The calculator call that makes it.
    pub fn call(&self) -> &str {
        &self.call
    }

    /// How many vertices it has.
    pub fn order(&self) -> usize {
        self.order
    }

    /// Whether its edges are arcs.
    pub fn is_directed(&self) -> bool {
        self.is_directed
    }

    /// The refusal of a game that is played on undirected graphs, if this is a digraph.
    pub fn refuse_arcs(&self) -> Result<(), Fault> {
        let message = "this is a digraph, and this game is played on an undirected graph";
        if self.is_directed { Err(Fault::Input(message.into(), 0..0)) } else { Ok(()) }
    }

    /// The refusal of a game that has no rule for a loop, if it has one.
    pub fn refuse_loops(&self) -> Result<(), Fault> {
        let Some(&vertex) = self.loops.first() else { return Ok(()) };
        let number = self.numbers()[vertex];
        let message = format!("vertex {number} is its own neighbour, and this game takes no loops");
        Err(Fault::Input(message, 0..0))
    }

    /// The same graph with each loop replaced by an edge to a new vertex. Those come last.
    pub(crate) fn with_leaves_for_loops(&self, budget: &Budget) -> Result<Graph> {
        let leaves = self.loops.iter().zip(self.order..).map(|(&vertex, leaf)| [vertex, leaf]);
        let edges = self.edges.iter().copied().chain(leaves);
        Graph::new(String::new(), self.order + self.loops.len(), edges, budget)
    }

    fn edges_and_loops(&self) -> impl Iterator<Item = [usize; 2]> {
        self.edges.iter().copied().chain(self.loops.iter().map(|&vertex| [vertex; 2]))
    }

    /// Its edges, other than loops. One may be listed twice.
    pub fn edges(&self) -> &[[usize; 2]] {
        &self.edges
    }

    /// What the user calls each vertex: its own number if all were given one, and otherwise its place.
    pub fn numbers(&self) -> Vec<i64> {
        self.numbers.clone().unwrap_or_else(|| (0..).take(self.order).collect())
    }

    /// Its edges and loops, once each and in order. Unless it is directed, the lesser end is first.
    pub fn distinct_edges(&self) -> BTreeSet<[usize; 2]> {
        let ordered =
            |[a, b]: [usize; 2]| if self.is_directed { [a, b] } else { [a.min(b), a.max(b)] };
        self.edges_and_loops().map(ordered).collect()
    }

    /// Whether the two have the same edges between the same numbers.
    pub fn is(&self, other: &Graph) -> bool {
        (self.order, self.is_directed) == (other.order, other.is_directed)
            && self.distinct_edges() == other.distinct_edges()
    }

    /// `order` vertices in a line.
    pub fn path(order: usize, budget: &Budget) -> Result<Graph> {
        Graph::new(format!("path({order})"), order, (1..order).map(|end| [end - 1, end]), budget)
    }

    /// `order` vertices in a ring, which needs at least three.
    pub fn cycle(order: usize, budget: &Budget) -> Result<Graph> {
        Graph::new(
            format!("cycle({order})"),
            order,
            (0..order).map(|end| [end, (end + 1) % order]),
            budget,
        )
    }

    /// `order` vertices, all joined.
    pub fn complete(order: usize, budget: &Budget) -> Result<Graph> {
        let edges = (0..order).flat_map(|b| (0..b).map(move |a| [a, b]));
        Graph::new(format!("complete({order})"), order, edges, budget)
    }

    /// Vertex 0, joined to `leaves` others.
    pub fn star(leaves: usize, budget: &Budget) -> Result<Graph> {
        Graph::new(
            format!("star({leaves})"),
            leaves.saturating_add(1),
            (1..=leaves).map(|leaf| [0, leaf]),
            budget,
        )
    }

    /// The cells of a board, row by row, each joined to those beside it.
    pub fn grid(rows: usize, columns: usize, budget: &Budget) -> Result<Graph> {
        let product = Graph::path(rows, budget)?.product(&Graph::path(columns, budget)?, budget)?;
        Ok(Graph {
            call: format!("grid({rows},{columns})").into(),
            width: Some(columns),
            ..product
        })
    }

    /// The Cartesian product: a copy of `other` for each vertex of this graph in turn. Both are directed, or neither.
    pub fn product(&self, other: &Graph, budget: &Budget) -> Result<Graph> {
        let (order, width) =
            (self.order.checked_mul(other.order).ok_or(Limit::Memory)?, other.order);
        drop(budget.memory().charge(3 * (self.call.len() + other.call.len()))?);
        let within = (0..self.order).flat_map(|copy| {
            other.edges_and_loops().map(move |edge| edge.map(|end| copy * width + end))
        });
        let between = self
            .edges_and_loops()
            .flat_map(|edge| (0..width).map(move |end| edge.map(|copy| copy * width + end)));
        let call = format!("product({},{})", self.call, other.call);
        Ok(Graph {
            is_directed: self.is_directed,
            ..Graph::new(call, order, within.chain(between), budget)?
        })
    }
}
