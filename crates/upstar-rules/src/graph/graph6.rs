//! McKay's formats graph6, sparse6 and digraph6, which hold six bits in each character.

use upstar_values::{Budget, Limit};

use super::Graph;
use crate::Fault;

/// The bit with this index, from the highest of the first character.
fn bit(characters: &[u8], index: usize) -> usize {
    usize::from((characters[index / 6] - b'?') >> (5 - index % 6) & 1)
}

/// The number of vertices, and the characters after it.
fn split_order(characters: &[u8]) -> Option<(u64, &[u8])> {
    let (skip, digits) = match characters {
        [b'~', b'~', ..] => (2, 6),
        [b'~', ..] => (1, 3),
        _ => (0, 1),
    };
    let (size, rest) = characters[skip..].split_at_checked(digits)?;
    Some((size.iter().fold(0, |order, digit| order << 6 | u64::from(digit - b'?')), rest))
}

/// The edges of graph6, which has a bit for each pair.
fn dense_edges(order: usize, bits: &[u8]) -> impl Iterator<Item = [usize; 2]> {
    let pairs = (0..order).flat_map(|b| (0..b).map(move |a| [a, b])).enumerate();
    pairs.filter(|pair| bit(bits, pair.0) == 1).map(|pair| pair.1)
}

/// The edges of sparse6. Each step has a bit that advances the current vertex, and then a vertex:
/// a later one becomes the current one, and any other is joined to it.
fn sparse_edges(order: usize, bits: &[u8]) -> impl Iterator<Item = [usize; 2]> {
    let width = (usize::BITS - order.saturating_sub(1).leading_zeros()) as usize;
    let starts = (0..6 * bits.len() / (width + 1)).map(move |step| step * (width + 1));
    let steps = starts.scan(0, move |current, start| {
        let other = (1..=width).fold(0, |other, at| other << 1 | bit(bits, start + at));
        *current += bit(bits, start);
        let edge = (other <= *current).then_some([other, *current]);
        *current = other.max(*current);
        // The padding runs past the last vertex.
        (*current < order).then_some(edge)
    });
    steps.flatten()
}

impl Graph {
    /// The graph6 of a graph with fewer than 63 vertices, from whether each pair is an edge, in that format's order.
    pub fn write_graph6(order: usize, pairs: &[u8]) -> String {
        let six =
            |bits: &[u8]| (0..6).fold(0, |all, at| all << 1 | bits.get(at).copied().unwrap_or(0));
        [order as u8]
            .into_iter()
            .chain(pairs.chunks(6).map(six))
            .map(|it| char::from(b'?' + it))
            .collect()
    }

    /// `text` without the header that may start a file of these formats.
    pub fn without_header(text: &str) -> &str {
        text.trim()
            .trim_start_matches(">>graph6<<")
            .trim_start_matches(">>sparse6<<")
            .trim_start_matches(">>digraph6<<")
    }

    /// Reads graph6; sparse6, which starts with a colon; or digraph6, which starts with an ampersand.
    pub fn read_graph6(text: &str, budget: &Budget) -> Result<Graph, Fault> {
        let code = Graph::without_header(text);
        let body = code.strip_prefix([':', '&']).unwrap_or(code);
        let (is_sparse, is_directed) = (code.starts_with(':'), code.starts_with('&'));
        let format = ["graph6", "sparse6", "digraph6"]
            [usize::from(is_sparse) + 2 * usize::from(is_directed)];
        let start = body.as_ptr() as usize - text.as_ptr() as usize;
        let refuse = |message: String| Fault::Input(message, start..start + body.len());
        if let Some((at, stray)) = body.char_indices().find(|(_, c)| !('?'..='~').contains(c)) {
            let message = match (at, stray) {
                (0, ';') => {
                    "this is incremental sparse6, which nauty's `copyg -s` writes out in full"
                        .into()
                }
                _ => format!("`{}` is not a character of {format}", stray.escape_debug()),
            };
            return Err(Fault::Input(message, start + at..start + at + stray.len_utf8()));
        }
        let (order, bits) = split_order(body.as_bytes())
            .ok_or_else(|| refuse(format!("{format} starts with the number of vertices")))?;
        let others = if is_directed { 2 * order } else { order.saturating_sub(1) };
        let needed = (u128::from(order) * u128::from(others) / 2).div_ceil(6);
        if !is_sparse && bits.len() as u128 != needed {
            let found = bits.len();
            return Err(refuse(format!(
                "{format} with {order} vertices has {needed} characters for edges, but this has {found}"
            )));
        }
        let order = usize::try_from(order).map_err(|_| Limit::Memory)?;
        let call = format!("graph6(\"{code}\")");
        if is_directed {
            let arcs = (0..order * order)
                .filter(|&at| bit(bits, at) == 1)
                .map(|at| [at / order, at % order]);
            return Ok(Graph { is_directed, ..Graph::new(call, order, arcs, budget)? });
        }
        if !is_sparse {
            return Ok(Graph::new(call, order, dense_edges(order, bits), budget)?);
        }
        let mut graph = Graph::new(call, order, sparse_edges(order, bits), budget)?;
        // The order of graph6, so that both codes of a graph list its moves alike.
        graph.edges.sort_unstable_by_key(|&[a, b]| [b, a]);
        graph.edges.dedup();
        Ok(graph)
    }
}
