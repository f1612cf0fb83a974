//! Graphs as text: a list of edges.

use std::collections::HashMap;
use std::ops::Range;

use upstar_values::Budget;

use super::Graph;
use crate::Fault;

/// The pieces of `text` between spaces, commas and semicolons, each with its place.
fn words(text: &str) -> impl Iterator<Item = (&str, Range<usize>)> {
    let words = text
        .split(|c: char| c.is_whitespace() || c == ',' || c == ';')
        .filter(|word| !word.is_empty());
    words.map(|word| {
        let start = word.as_ptr() as usize - text.as_ptr() as usize;
        (word, start..start + word.len())
    })
}

/// Reads edges such as `0-1:l 1-2:r`, or the marks of a path from vertex 0, such as `lr`.
/// Gives the ends of each, the lesser first; its mark; and its place, which ends with that.
pub fn typed_edges(
    text: &str,
) -> impl Iterator<Item = Result<([u32; 2], char, Range<usize>), Fault>> {
    let is_path = !text.contains(|c: char| c.is_ascii_digit());
    let start = text.len() - text.trim_start().len();
    let path = text.trim().char_indices().zip(0..).take_while(move |_| is_path);
    let path = path.map(move |((at, mark), end)| {
        Ok(([end, end + 1], mark, start + at..start + at + mark.len_utf8()))
    });
    let edge = |word: &str| {
        let (ends, mark) = word.split_once(':')?;
        let (a, b) = ends.split_once(['-', '–'])?;
        let [a, b] = [a.parse::<u32>().ok()?, b.parse().ok()?];
        Some(([a.min(b), a.max(b)], mark.parse().ok()?))
    };
    path.chain(words(text).take_while(move |_| !is_path).map(move |(word, span)| {
        match edge(word) {
            Some((ends, mark)) => Ok((ends, mark, span)),
            None => Err(Fault::Input(
                "an edge is two numbers and a colour, such as `0-1:l`".into(),
                span,
            )),
        }
    }))
}

impl Graph {
    /// Reads names joined by `-`. The vertices are those named: in order of size
    /// if all are numbers, and otherwise in order of appearance.
    pub fn read(text: &str, budget: &Budget) -> Result<Graph, Fault> {
        let _working = budget.memory().charge(text.len().saturating_mul(64))?;
        let (mut names, mut edges, mut seen) = (Vec::new(), Vec::new(), HashMap::new());
        for (word, span) in words(text) {
            let mut previous = None;
            for name in word.split(['-', '–']) {
                if name.is_empty() || !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
                    let message =
                        "an edge is two names joined by `-`, with no spaces, such as `0-1`";
                    return Err(Fault::Input(message.into(), span));
                }
                seen.entry(name).or_insert_with(|| names.push(name));
                edges.extend(previous.replace(name).map(|previous| [previous, name]));
            }
        }
        if names.iter().all(|name| name.bytes().all(|byte| byte.is_ascii_digit())) {
            names.sort_by_key(|name| (name.len(), *name));
        }
        let numbers: HashMap<&str, usize> = names.iter().copied().zip(0..).collect();
        let call =
            format!("graph(\"{}\")", Vec::from_iter(words(text).map(|word| word.0)).join(" "));
        let edges = edges.iter().map(|edge| edge.map(|name| numbers[name]));
        let numbers = names.iter().map(|name| name.parse().ok()).collect();
        Ok(Graph { numbers, ..Graph::new(call, names.len(), edges, budget)? })
    }
}
