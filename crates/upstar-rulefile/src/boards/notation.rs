//! How a compiled game's positions are printed and drawn.

use std::sync::Arc;

use upstar_rules::bits::Bits;
use upstar_rules::{Call, Diagram, Owners, Pack, Packing, Pieces, Ruleset};
use upstar_values::notation::Text;
use upstar_values::{Budget, Result};

use super::BoardGame;
use super::layout::{Network, Shape};
use super::program::Program;
use super::rules::{Frame, Rules};
use crate::syntax::Surface;

impl<B: Bits, const N: usize> Rules<B, N> {
    fn network(&self) -> Option<&Network<B>> {
        if let Shape::Network(network) = &self.program.layout.shape { Some(network) } else { None }
    }

    /// If the cells are edges: the ends of each, and its mark.
    fn marked_edges(&self, key: &[B; N]) -> Option<Vec<([u32; 2], u8)>> {
        let network = self.network().filter(|_| self.board().surface.is_of_edges())?;
        Some(network.ends.iter().copied().zip(self.symbols(key)).collect())
    }

    fn symbols(&self, key: &[B; N]) -> Vec<u8> {
        self.program.layout.indices().map(|cell| self.program.alphabet.symbol(key, cell)).collect()
    }

    /// What stands before and after the board in a call that types it.
    fn call(&self, key: &[B; N]) -> Call {
        let program = &self.program;
        let mut after = String::new();
        for (parameter, argument) in program.arguments.iter().enumerate() {
            match program.counters.iter().position(|&it| it == parameter) {
                Some(place) => after += &format!(",{}", Program::counts(key)[place]),
                None if self.board().is_live[parameter] => after += &format!(",{argument}"),
                None => {}
            }
        }
        if self.network().is_some_and(|it| it.has_marks_first) {
            return Call {
                after: format!(",{}{after})", self.network),
                ..Call::of(&program.game().name)
            };
        }
        let comma = if self.network.is_empty() { "" } else { "," };
        Call {
            before: format!("{}({}{comma}", program.game().name, self.network),
            after: after + ")",
        }
    }

    fn rows(&self, key: &[B; N], [between_cells, between_rows]: [&str; 2]) -> String {
        let symbols = self.symbols(key);
        let rows = symbols.chunks(self.program.layout.size().1.max(1)).map(|row| {
            Vec::from_iter(row.iter().map(|&symbol| char::from(symbol).to_string()))
                .join(between_cells)
        });
        Vec::from_iter(rows).join(between_rows)
    }

    /// The call that types the board.
    pub(super) fn typed(&self, key: &[B; N]) -> String {
        let edges = self.marked_edges(key).map(|edges| Diagram::typed_edges(&edges));
        self.call(key).with(&edges.unwrap_or_else(|| self.rows(key, ["", "|"])))
    }
}

impl<B: Bits, const N: usize> Ruleset for Rules<B, N> {
    type Frame = Frame<[B; N]>;

    const PACKING: Option<Packing<[B; N]>> = Some((Pack::pack, Pack::unpack));

    fn with_cells(&self, _: &Self::Frame, cells: &[u8], budget: &Budget) -> Result<Option<[B; N]>> {
        let mut key = self.placed(cells, budget)?;
        key.iter_mut()
            .skip(4)
            .for_each(|counts| *counts = Program::packed(self.program.first_counts));
        Ok(self.is_legal(&key, budget)?.then_some(key))
    }

    fn write_call(&self, frame: &Self::Frame, key: &[B; N], out: &mut Text) -> Result<()> {
        match &frame.start {
            Some((start, call)) if start == key => out.push(call),
            _ => out.push(&self.typed(key)),
        }
    }

    fn source(&self) -> Option<&Arc<str>> {
        Some(&self.program.file.source.text)
    }

    fn diagram(&self, frame: &Self::Frame, key: &[B; N]) -> Option<Diagram> {
        let (call, (rows, width)) = (self.call(key), frame.size);
        let symbols = BoardGame::spelled(self.program.alphabet.symbols());
        let owners = Owners::new(&self.board().sides.symbols);
        if let Some(edges) = self.marked_edges(key) {
            let is_small = 2 * edges.len() <= Diagram::MOST_VERTICES;
            let grounded =
                on_ground(&edges, owners).filter(|_| self.board().surface == Surface::Ground);
            return is_small
                .then(|| grounded.unwrap_or(Diagram::Edges { call, symbols, owners, edges }));
        }
        let Some(network) = self.network() else {
            let pieces = if self.board().surface == Surface::Hexagons {
                Pieces::Hexagons(owners)
            } else {
                Pieces::Symbols(owners)
            };
            let fits = (1..=Diagram::MOST).contains(&(rows * width));
            return fits.then(|| Diagram::Grid {
                call,
                symbols,
                width,
                pieces,
                cells: self.symbols(key),
            });
        };
        let is_small = width
            + network.edges.len() * usize::from(self.board().surface == Surface::Hypergraph)
            <= Diagram::MOST_VERTICES;
        let (edges, extras) = is_small.then(|| network.drawn(self.board().surface))?;
        Some(Diagram::Graph {
            call,
            symbols,
            graph: frame.network.to_string(),
            edges,
            marks: self.symbols(key),
            extras,
        })
    }

    fn write_diagram(&self, _: &Self::Frame, key: &[B; N], out: &mut Text) -> Result<()> {
        let rows = self.rows(key, [" ", "\n"]);
        match self.board().surface {
            Surface::Grid => out.push(&rows),
            Surface::Hexagons => rows.lines().enumerate().try_for_each(|(row, line)| {
                out.push(&format!("{}{:row$}{line}", if row > 0 { "\n" } else { "" }, ""))
            }),
            _ => Ok(()),
        }
    }
}

/// The picture of the edges that are left, if they all stand on the ground.
fn on_ground(edges: &[([u32; 2], u8)], owners: Owners) -> Option<Diagram> {
    let left = edges.iter().filter(|edge| edge.1 != b'#');
    let left = Vec::from_iter(left.map(|&(ends, mark)| (ends, owners.of(mark))));
    upstar_rules::games::Hackenbush::floating(&left).is_none().then_some(Diagram::Hackenbush(left))
}
