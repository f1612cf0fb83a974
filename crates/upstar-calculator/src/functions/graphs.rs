//! The graphs that games are played on.

use std::collections::BTreeSet;
use std::sync::Arc;

use upstar_analysis::error::faulty;
use upstar_analysis::{Error, Result, Work};
use upstar_rules::graph::Graph;

use upstar_values::Limit;

use super::Call;
use super::output::As;
use super::parameter::{Kind, parameter};
use crate::object::{ListBuilder, Object};

#[upstar_macros::functions]
impl Call<'_, '_> {
    /// `n` vertices in a line.
    ///
    /// ```text
    /// > [grundy(arc_kayles(path(n))) for n in 1..7]
    /// [0,1,1,2,0,3,1]
    /// ```
    fn path(&mut self, n: usize) -> Result<Graph> {
        Ok(Graph::path(n, self.work.algebra.budget())?)
    }

    /// `n` vertices in a ring, for `n` from 3.
    ///
    /// ```text
    /// > value(col(cycle(5)))
    /// 0
    /// ```
    fn cycle(&mut self, n: usize) -> Result<Graph> {
        if n < 3 {
            return self.refuse(0, "a cycle has at least 3 vertices");
        }
        Ok(Graph::cycle(n, self.work.algebra.budget())?)
    }

    /// `n` vertices, each joined to all the others; or each of `m` vertices joined to each of `n` more.
    ///
    /// ```text
    /// > value(snort(complete(30)))
    /// +-29
    /// ```
    fn complete(&mut self, n: usize) -> Result<Graph> {
        Ok(Graph::complete(n, self.work.algebra.budget())?)
    }

    fn complete(&mut self, m: usize, n: usize) -> Result<Graph> {
        let order = m.checked_add(n).ok_or(Limit::Memory)?;
        let edges = (0..m).flat_map(|a| (m..order).map(move |b| [a, b]));
        Ok(Graph::new(format!("complete({m},{n})"), order, edges, self.work.algebra.budget())?)
    }

    /// Vertex 0, joined to `n` leaves.
    ///
    /// ```text
    /// > temperature(snort(star(40)))
    /// 40
    /// ```
    fn star(&mut self, n: usize) -> Result<Graph> {
        Ok(Graph::star(n, self.work.algebra.budget())?)
    }

    /// A path whose vertices have so many leaves each. The leaves are numbered after the path.
    ///
    /// ```text
    /// > degrees(caterpillar([2,0,1]))
    /// [3,2,2,1,1,1]
    /// ```
    fn caterpillar(&mut self, leaves: Vec<usize>) -> Result<Graph> {
        let order = leaves
            .iter()
            .try_fold(leaves.len(), |sum, &it| sum.checked_add(it))
            .ok_or(Limit::Memory)?;
        let stems = leaves
            .iter()
            .enumerate()
            .flat_map(|(vertex, &count)| std::iter::repeat_n(vertex, count));
        let edges = (1..leaves.len())
            .map(|end| [end - 1, end])
            .chain(stems.zip(leaves.len()..).map(Into::into));
        let call = format!("caterpillar({})", format!("{leaves:?}").replace(' ', ""));
        Ok(Graph::new(call, order, edges, self.work.algebra.budget())?)
    }

    /// Every tree with `n` vertices, once each.
    ///
    /// ```text
    /// > trees(4)
    /// [graph("0-1 0-3 1-2"),graph("0-1 0-2 0-3")]
    /// ```
    fn trees(&mut self, n: usize) -> Result<As<Vec<Graph>>> {
        let mut list = ListBuilder::new(self.work)?;
        Graph::trees(n, self.work.algebra.budget(), |tree| list.push(Object::graph(tree)))?;
        Ok(As::new(list.finish()))
    }

    /// The cells of a board, numbered row by row, each joined to those beside it.
    ///
    /// ```text
    /// > grundy(arc_kayles(grid(3,4))) == grundy(cram(3,4))
    /// true
    /// ```
    fn grid(&mut self, rows: usize, columns: usize) -> Result<Graph> {
        Ok(Graph::grid(rows, columns, self.work.algebra.budget())?)
    }

    /// The Cartesian product: a copy of `H` for each vertex of `G` in turn, with matching vertices
    /// joined wherever `G` has an edge.
    ///
    /// ```text
    /// > grundy(node_kayles(product(path(2),cycle(5))))
    /// 0
    /// ```
    fn product(&mut self, G: &Graph, H: &Graph) -> Result<Graph> {
        check_alike(G, H)?;
        Ok(G.product(H, self.work.algebra.budget())?)
    }

    /// `G` and `H` side by side. The vertices are numbered afresh, with those of `G` first.
    ///
    /// ```text
    /// > edges(union(path(2),path(3)))
    /// [[0,1],[2,3],[3,4]]
    /// ```
    fn union(&mut self, G: &Graph, H: &Graph) -> Result<Graph> {
        check_alike(G, H)?;
        Ok(G.beside(H, false, self.work.algebra.budget())?)
    }

    /// Their union, with an edge from each vertex of `G` to each of `H`. So `join(path(1),cycle(n))` is a wheel.
    ///
    /// ```text
    /// > degrees(join(path(1),cycle(4)))
    /// [4,3,3,3,3]
    /// ```
    fn join(&mut self, G: &Graph, H: &Graph) -> Result<Graph> {
        check_alike(G, H)?;
        Ok(G.beside(H, true, self.work.algebra.budget())?)
    }

    /// The same vertices, with just the edges that `G` lacks, and no loops.
    ///
    /// ```text
    /// > edges(complement(path(4)))
    /// [[0,2],[0,3],[1,3]]
    /// ```
    fn complement(&mut self, G: &Graph) -> Result<Graph> {
        Ok(G.complement(self.work.algebra.budget())?)
    }

    /// The numbers of the vertices of a graph, or of a position's graph.
    ///
    /// ```text
    /// > vertices(snort(path(4),".x.."))
    /// [0,2,3]
    /// ```
    fn vertices(&mut self, G: AnyGraph) -> Vec<i64> {
        G.0.numbers()
    }

    /// Its edges, each once and in order.
    ///
    /// ```text
    /// > edges(cycle(3))
    /// [[0,1],[0,2],[1,2]]
    /// ```
    fn edges(&mut self, G: AnyGraph) -> Vec<(i64, i64)> {
        let numbers = G.0.numbers();
        G.0.distinct_edges().into_iter().map(|[a, b]| (numbers[a], numbers[b])).collect()
    }

    /// How many edges end at each vertex. A loop counts twice. All the edges or arcs between two
    /// vertices count as one, whichever way they go.
    ///
    /// ```text
    /// > degrees(snort(star(3)))
    /// [3,1,1,1]
    /// ```
    fn degrees(&mut self, G: AnyGraph) -> Vec<usize> {
        let mut degrees = vec![0; G.0.order()];
        let edges = BTreeSet::from_iter(
            G.0.distinct_edges().into_iter().map(|[a, b]| [a.min(b), a.max(b)]),
        );
        edges.iter().flatten().for_each(|&end| degrees[end] += 1);
        degrees
    }

    /// The graph with these edges. In text, `a-b-c` is a path and a name alone is a vertex. Only
    /// the vertices that are named exist. They are in numerical order if all are numbers, and
    /// otherwise in order of appearance. Only `arc_kayles` takes a loop, such as `a-a`. The graph of a position has
    /// the vertices that are left, or the cells that are not blocked.
    ///
    /// ```text
    /// > graph([[0,1],[1,2],[5]])
    /// graph("0-1 1-2 5")
    /// > value(snort(graph("a-b-c")))
    /// +-2
    /// > graph(domineering("..|.#"))
    /// graph("0-1 0-2")
    /// ```
    fn graph(&mut self, text: &str) -> Result<Graph> {
        self.blame(0, |work| Graph::read(text, work.algebra.budget()).map_err(faulty))
    }

    fn graph(&mut self, list: &[Object]) -> Result<Graph> {
        self.blame(0, |work| from_edges(work, list))
    }

    fn graph(&mut self, position: AnyGraph) -> As<Graph> {
        As::new(Object::Graph(position.0))
    }

    /// As `graph`, but each edge is an arc from its first end to its second. Only games on digraphs take it.
    ///
    /// ```text
    /// > value(digraph_placement(digraph("0-1 2-1"),"lrl"))
    /// 3/2
    /// ```
    #[reads(Values)]
    fn digraph(&mut self, text: &str) -> Result<Graph> {
        self.graph(text).map(Graph::into_digraph)
    }

    fn digraph(&mut self, list: &[Object]) -> Result<Graph> {
        self.blame(0, |work| from_edges(work, list)).map(Graph::into_digraph)
    }

    /// A graph in the graph6, sparse6 or digraph6 format, as nauty and SageMath write them.
    ///
    /// ```text
    /// > grundy(node_kayles(graph6("IheA@GUAo")))
    /// 1
    /// ```
    fn graph6(&mut self, text: &str) -> Result<Graph> {
        self.blame(0, |work| Graph::read_graph6(text, work.algebra.budget()).map_err(faulty))
    }
}

fn check_alike(a: &Graph, b: &Graph) -> Result<()> {
    let message = "one of these is a digraph, and the other is not";
    if a.is_directed() == b.is_directed() { Ok(()) } else { Err(Error::input(message)) }
}

/// A graph, or that of a position.
struct AnyGraph(Arc<Graph>);

parameter!(AnyGraph, Kind::new("GraphLike | Position"), |item, work| {
    let Object::Position(position) = item else {
        let Object::Graph(graph) = item else { return Err(item.is_not("a graph or a position")) };
        return Ok(AnyGraph(Arc::clone(graph)));
    };
    let (budget, mut whole) = (work.algebra.budget(), None::<Graph>);
    for part in position.summands() {
        let graph = part.diagram().map(|it| Graph::of_diagram(&it, budget)).transpose()?.flatten();
        let graph = graph.ok_or_else(|| {
            Error::input(
                "only a position that is drawn as a graph, or as a grid of squares, has a graph",
            )
        })?;
        whole = Some(match whole {
            Some(before) => {
                check_alike(&before, &graph).and(Ok(before.beside(&graph, false, budget)?))?
            }
            None => graph,
        });
    }
    whole.map(|graph| AnyGraph(graph.into())).ok_or_else(|| item.is_not("a graph or a position"))
});

fn from_edges(work: &mut Work, edges: &[Object]) -> Result<Graph> {
    let mut words = Vec::new();
    let mut charge = work.algebra.memory().open();
    for edge in edges {
        let ends = edge.as_list().ok().filter(|ends| matches!(ends.len(), 1 | 2));
        let ends = ends
            .ok_or_else(|| Error::input("each edge is a list of two vertices, such as `[0,1]`"))?;
        let names = ends
            .iter()
            .map(|end| work.deep(|work| Object::integer(end.to_natural(work)?).text(work, None)));
        charge.push(&mut words, names.collect::<Result<Vec<_>>>()?.join("-"))?;
    }
    Graph::read(&words.join(" "), work.algebra.budget()).map_err(|fault| faulty(fault).unplaced())
}
