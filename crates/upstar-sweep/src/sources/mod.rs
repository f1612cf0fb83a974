//! Where the lines of a stream come from. Each source gives the same lines on every run.

mod climb;
mod parameters;
mod regions;

use dashu_ratio::RBig;
use upstar_analysis::{Result, Work};
use upstar_formats::Lines;
use upstar_rules::graph::Graph;

use crate::family::{Family, Ground, Kind, Members, Reading};
use crate::{boards, graphs};

pub(crate) enum Next {
    /// Its number in a file, or else 0, and its text.
    Line(usize, String),
    /// The next line depends on measures that are not known yet.
    Later,
    End,
}

pub(crate) trait Source {
    fn next(&mut self, work: &mut Work) -> Result<Next>;

    /// Is told the measures that are numbers, of all members below `end` that it has not been told of.
    fn learn(&mut self, _end: u64, _measures: Vec<(u64, RBig)>) {}
}

impl Source for Lines {
    fn next(&mut self, _: &mut Work) -> Result<Next> {
        Ok(self.read()?.map_or(Next::End, |(number, text)| Next::Line(number, text)))
    }
}

/// Each way to fill some places with symbols, in the order of a dictionary.
struct Fillings {
    symbols: Vec<u8>,
    next: Option<Vec<usize>>,
}

impl Fillings {
    fn restart(&mut self, places: usize) {
        self.next = Some(vec![0; places]);
    }

    fn next(&mut self) -> Option<Vec<u8>> {
        let digits = self.next.as_mut()?;
        let filling = digits.iter().map(|&digit| self.symbols[digit]).collect();
        match digits.iter().rposition(|&digit| digit + 1 < self.symbols.len()) {
            Some(last) => {
                digits[last] += 1;
                digits[last + 1..].fill(0);
            }
            None => self.next = None,
        }
        Some(filling)
    }
}

/// The graphs of a file, each with each way to mark its vertices.
struct Marked {
    lines: Lines,
    graph: (usize, String),
    fillings: Fillings,
}

impl Source for Marked {
    fn next(&mut self, work: &mut Work) -> Result<Next> {
        loop {
            if let Some(marks) = self.fillings.next() {
                return Ok(Next::Line(
                    self.graph.0,
                    [&self.graph.1, " ", &String::from_utf8_lossy(&marks)].concat(),
                ));
            }
            let Some(graph) = self.lines.read()? else { return Ok(Next::End) };
            // A bad line is passed on, to be refused in its turn.
            self.fillings.restart(
                Graph::read_graph6(&graph.1, work.algebra.budget()).map_or(0, |it| it.order()),
            );
            self.graph = graph;
        }
    }
}

/// The source of a stream. Mirror images are left out of one that is generated, if it `allows_symmetry`.
pub(crate) fn open(
    work: &mut Work,
    members: &Members,
    allows_symmetry: bool,
) -> Result<Option<Box<dyn Source>>> {
    let Kind::Stream(reading) = &members.kind else { return Ok(None) };
    let budget = work.algebra.budget();
    Ok(Some(match (members.family, reading) {
        (Family::Graphs { file, symbols: Some(symbols), .. }, Reading::Graphs(game)) => {
            let fillings = Fillings { symbols: graphs::marks(work, game, symbols)?, next: None };
            Box::new(Marked {
                lines: Lines::open(file, budget)?,
                graph: Default::default(),
                fillings,
            })
        }
        (Family::Graphs { file, .. } | Family::Expressions { file }, _) => {
            Box::new(Lines::open(file, budget)?)
        }
        (Family::Parameters { expression, clauses }, _) => {
            Box::new(parameters::Parameters::new(expression.clone(), clauses)?)
        }
        (Family::Regions { cells, symbols, symmetry, .. }, Reading::Boards(game)) => {
            Box::new(regions::Regions::new(
                work,
                game,
                *cells,
                symbols.as_deref(),
                *symmetry && allows_symmetry,
            )?)
        }
        (
            &Family::Climb {
                ground: Ground::Board((rows, columns), ref symbols), count, seed, ..
            },
            Reading::Boards(game),
        ) => {
            let allowed = boards::describe(work, game, rows, columns)?.0;
            let symbols = boards::symbols(game.name(), &allowed, symbols.as_deref())?;
            Box::new(climb::Climb::new(
                work,
                climb::Shape::Board { rows, columns, symbols },
                count,
                seed,
            )?)
        }
        (&Family::Climb { ground: Ground::Graph(order), count, seed, .. }, _) => {
            Box::new(climb::Climb::new(work, climb::Shape::Graph(order), count, seed)?)
        }
        _ => return Ok(None),
    }))
}
