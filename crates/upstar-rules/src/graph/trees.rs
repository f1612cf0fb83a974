//! Every tree of an order, once each.
//!
//! Beyer and Hedetniemi's method lists the rooted trees, each as the depths of its vertices in the greatest
//! preorder. Those that are rooted at a centroid stand for the free trees.

use upstar_values::{Budget, Result};

use super::Graph;

/// Whether the root is a centroid, and if there are two, the one that stands for the tree.
fn is_centred(depths: &[usize]) -> bool {
    let starts =
        Vec::from_iter((1..depths.len()).filter(|&it| depths[it] == 1).chain([depths.len()]));
    starts.windows(2).all(|ends| {
        let branch = &depths[ends[0]..ends[1]];
        let rest = depths[..ends[0]].iter().chain(&depths[ends[1]..]).copied();
        2 * branch.len() < depths.len()
            || 2 * branch.len() == depths.len() && branch.iter().map(|it| it - 1).le(rest)
    })
}

fn parent(depths: &[usize], vertex: usize) -> usize {
    depths[..vertex].iter().rposition(|&depth| depth < depths[vertex]).unwrap_or(0)
}

impl Graph {
    /// Visits the trees with so many vertices, from the path to the star.
    pub fn trees<E: From<upstar_values::Limit>>(
        order: usize,
        budget: &Budget,
        mut visit: impl FnMut(Graph) -> Result<(), E>,
    ) -> Result<(), E> {
        let _depths = budget.memory().charge(order.saturating_mul(32))?;
        let mut depths = Vec::from_iter(
            (0..order).map(|vertex| if vertex <= order / 2 { vertex } else { vertex - order / 2 }),
        );
        while !depths.is_empty() {
            budget.poll()?;
            if is_centred(&depths) {
                let edges = (1..order).map(|vertex| [parent(&depths, vertex), vertex]);
                visit(Graph::numbered((0..).take(order).collect(), edges, false, budget)?)?;
            }
            let Some(last) = depths.iter().rposition(|&depth| depth > 1) else { break };
            let period = last - parent(&depths, last);
            (last..order).for_each(|vertex| depths[vertex] = depths[vertex - period]);
        }
        Ok(())
    }
}
