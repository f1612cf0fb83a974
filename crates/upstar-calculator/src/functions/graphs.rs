//! The graphs that games are played on.

use upstar_analysis::error::faulty;
use upstar_analysis::{Error, Result, Work};
use upstar_rules::graph::Graph;

use super::Call;
use crate::object::Object;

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

    /// `n` vertices, each joined to all the others.
    ///
    /// ```text
    /// > value(snort(complete(30)))
    /// +-29
    /// ```
    fn complete(&mut self, n: usize) -> Result<Graph> {
        Ok(Graph::complete(n, self.work.algebra.budget())?)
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
        Ok(G.product(H, self.work.algebra.budget())?)
    }

    /// The graph with these edges. In text, `a-b-c` is a path and a name alone is a vertex. Only
    /// the vertices that are named exist. They are in numerical order if all are numbers, and
    /// otherwise in order of appearance. Only `arc_kayles` takes a loop, such as `a-a`.
    ///
    /// ```text
    /// > graph([[0,1],[1,2],[5]])
    /// graph("0-1 1-2 5")
    /// > value(snort(graph("a-b-c")))
    /// +-2
    /// ```
    #[reads(Values)]
    fn graph(&mut self, text: &str) -> Result<Graph> {
        self.blame(0, |work| Graph::read(text, work.algebra.budget()).map_err(faulty))
    }

    fn graph(&mut self, list: &[Object]) -> Result<Graph> {
        self.blame(0, |work| from_edges(work, list))
    }

    /// A graph in the graph6 or sparse6 format, as nauty and SageMath write them.
    ///
    /// ```text
    /// > grundy(node_kayles(graph6("IheA@GUAo")))
    /// 1
    /// ```
    fn graph6(&mut self, text: &str) -> Result<Graph> {
        self.blame(0, |work| Graph::read_graph6(text, work.algebra.budget()).map_err(faulty))
    }
}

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
