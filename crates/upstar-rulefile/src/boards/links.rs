//! Which cells a move can ever read or write together.
//!
//! A move is *local* if it picks one place, its anchor, and reaches every other cell that matters to it by
//! steps from there. Each such step is a [`Tie`]. If all moves are local, the classes of cells that ties join
//! are independent parts, and a cell that is in no tie and can be no anchor is dead.

use super::pattern::Cell;
use super::{Clause, Pattern};
use crate::expr::{Binder, Expr, Offset, Op, Qualifier, Query, Question, Symbols};
use crate::syntax::Operator;

/// Cells that are used together if each holds one of its symbols. They are in rising order, from `(0, 0)`.
pub(crate) type Tie = Vec<(Offset, Symbols)>;

/// Each set of symbols here includes all that can ever turn into one of them.
pub(crate) struct Links {
    pub(crate) ties: Vec<Tie>,
    /// What a cell may hold to be of use on its own.
    pub(crate) anchors: Symbols,
    /// For each clause: sets of symbols, each of which the board must have one of now for it to apply.
    pub(crate) needs: Vec<Vec<Symbols>>,
}

/// What is known of an expression's value. Anything but a set of cells counts as the empty set.
#[derive(Clone, Copy)]
struct Set {
    /// What its cells hold when it is worked out.
    symbols: Symbols,
    /// Whether it lies in the anchor's part. Otherwise, whether a cell is in it depends only on
    /// that cell's part and the anchor's.
    is_anchored: bool,
}

const PLAIN: Set = Set { symbols: Symbols::NONE, is_anchored: true };

impl Set {
    fn or(self, other: Set) -> Set {
        Set {
            symbols: self.symbols.or(other.symbols),
            is_anchored: self.is_anchored && other.is_anchored,
        }
    }
}

#[derive(Default)]
struct Analysis {
    variables: Vec<Set>,
    ties: Vec<Tie>,
    anchors: Symbols,
    /// What a move can write over, with what it writes.
    writes: Vec<(Symbols, u8)>,
    is_global: bool,
}

fn tie(cells: impl IntoIterator<Item = (Offset, Symbols)>) -> Tie {
    let mut cells = Vec::from_iter(cells);
    cells.sort_unstable();
    let (top, left) = cells[0].0;
    cells
        .into_iter()
        .map(|((row, column), symbols)| ((row - top, column - left), symbols))
        .collect()
}

fn holding(cell: &Cell) -> (Offset, Symbols) {
    (cell.offset, if cell.from == b'?' { Symbols::ALL } else { Symbols::of(cell.from) })
}

impl Analysis {
    fn link(&mut self, from: Symbols, to: Symbols, directions: &[Offset]) {
        self.ties
            .extend(directions.iter().map(|&direction| tie([((0, 0), from), (direction, to)])));
    }

    /// Notes that something depends on the whole of `set`.
    fn read_whole(&mut self, set: Set) {
        self.is_global |= !set.is_anchored;
    }

    fn bind(&mut self, binder: Binder, set: Set) {
        if let Binder::For(target) | Binder::Where(target) = binder {
            self.variables[target.variables()].fill(set);
        }
    }

    fn set(&mut self, expr: &Expr) -> Set {
        match &expr.op {
            Op::Variable(variable) => return self.variables[*variable],
            Op::Let(variable) => {
                self.variables[*variable] = self.set(&expr.operands[0]);
                return self.set(&expr.operands[1]);
            }
            Op::Comprehension(qualifiers) => {
                for Qualifier { binder, expr } in qualifiers {
                    let set = self.set(expr);
                    if let Binder::For(_) = binder {
                        self.read_whole(set);
                    }
                    self.bind(*binder, set);
                }
                return self.set(&expr.operands[0]);
            }
            _ => {}
        }
        let sets = Vec::from_iter(expr.operands.iter().map(|operand| self.set(operand)));
        match (&expr.op, &sets[..]) {
            (Op::Query(query), _) => return self.query(query, &sets),
            (Op::Operator(Operator::Add | Operator::List | Operator::If), _) => {
                return sets.into_iter().fold(PLAIN, Set::or);
            }
            (Op::Operator(Operator::Subtract), &[first, _]) => return first,
            // The two may have been worked out in different steps, so their symbols need not agree.
            (Op::Operator(Operator::Intersect), &[a, b]) => {
                let symbols = if a.symbols == Symbols::ALL { b.symbols } else { a.symbols };
                return Set { symbols, is_anchored: a.is_anchored || b.is_anchored };
            }
            (Op::Operator(Operator::In), &[item, _]) => self.read_whole(item),
            _ => sets.into_iter().for_each(|set| self.read_whole(set)),
        }
        PLAIN
    }

    fn query(&mut self, query: &Query, sets: &[Set]) -> Set {
        let Query { question, symbols, ref directions, .. } = *query;
        match question {
            Question::Cells | Question::Side | Question::Cell => {
                return Set { symbols, is_anchored: symbols == Symbols::NONE };
            }
            Question::Near | Question::Slide | Question::Between => {
                self.link(sets[0].symbols, symbols, directions)
            }
            Question::Beyond => {
                self.link(sets[0].symbols.or(symbols), Symbols::ALL, directions);
                return Set { symbols: Symbols::ALL, ..sets[0] };
            }
            Question::Group | Question::Joins => {}
            _ => {
                sets.iter().for_each(|&set| self.read_whole(set));
                return PLAIN;
            }
        }
        if question != Question::Near {
            self.link(symbols, symbols, directions);
        }
        if question == Question::Between {
            self.link(symbols, sets[1].symbols, directions);
        }
        if question == Question::Joins {
            self.read_whole(sets[0]);
            return PLAIN;
        }
        Set { symbols, ..sets[0] }
    }

    fn pattern(&mut self, pattern: &Pattern) {
        let cells = pattern.cells(2);
        // Blocking the cells outside a part would make such a pattern match.
        self.is_global |= cells.iter().any(|cell| cell.from == b'#');
        self.writes.extend(cells.iter().map(|cell| (holding(cell).1, cell.to)));
        if pattern.repeats() {
            // A chain of ties holds any number of repeats together, unless a cell in it may be blocked,
            // or the repeats are all `?`.
            self.is_global |=
                !cells.iter().all(Cell::is_open) || cells.len() == pattern.cells(0).len();
            for cells in [0, 1, 2].map(|repeats| pattern.cells(repeats)) {
                self.ties.extend(cells.windows(2).map(|pair| tie(pair.iter().map(holding))));
                self.ties.extend((cells.len() == 1).then(|| tie(cells.iter().map(holding))));
            }
            return;
        }
        let required = || cells.iter().filter(|cell| cell.is_open()).map(holding);
        self.ties.push(tie(required()));
        for optional in cells.iter().filter(|cell| cell.from == b'?') {
            self.ties.push(tie(required().chain([holding(optional)])));
        }
    }

    /// Gives what the clause needs.
    fn clause(&mut self, clause: &Clause) -> Vec<Symbols> {
        let (mut needs, mut anchors) = (Vec::new(), 0);
        for (index, step) in clause.steps.iter().enumerate() {
            if let Some(pattern) = &step.pattern {
                self.pattern(pattern);
                needs.extend(pattern.needs().filter(|_| index == 0));
                anchors += 1;
            }
            for Qualifier { binder, expr } in &step.qualifiers {
                let mut set = self.set(expr);
                if let Binder::For(_) = binder {
                    needs.extend(
                        (index == 0 && matches!(expr.op, Op::Query(_))).then_some(set.symbols),
                    );
                    if !set.is_anchored {
                        (self.anchors, set.is_anchored) = (self.anchors.or(set.symbols), true);
                        anchors += 1;
                    }
                }
                self.bind(*binder, set);
            }
            for (cells, symbol) in &step.puts {
                let set = self.set(cells);
                self.read_whole(set);
                self.writes.push((set.symbols, *symbol));
            }
        }
        self.is_global |= anchors != 1;
        needs.sort_unstable();
        needs.dedup();
        needs
    }

    /// The symbols that can turn into one of `symbols`.
    fn sources(&self, mut symbols: Symbols) -> Symbols {
        loop {
            let earlier = self.writes.iter().filter(|write| symbols.has(write.1));
            let more = earlier.fold(symbols, |all, write| all.or(write.0));
            if std::mem::replace(&mut symbols, more) == more {
                return symbols;
            }
        }
    }
}

/// Joins each two ties that differ in the symbols of only one cell, or of which one includes the other.
fn merged(mut ties: Vec<Tie>) -> Vec<Tie> {
    ties.sort_unstable();
    ties.dedup();
    let mut kept: Vec<Tie> = Vec::new();
    while let Some(tie) = ties.pop() {
        let joined = |other: &Tie| {
            let pairs = || tie.iter().zip(other);
            let is_alike = tie.len() == other.len() && pairs().all(|(a, b)| a.0 == b.0);
            let union =
                is_alike.then(|| Vec::from_iter(pairs().map(|(a, b)| (a.0, a.1.or(b.1)))))?;
            (union == tie || union == *other || pairs().filter(|(a, b)| a != b).count() == 1)
                .then_some(union)
        };
        // Looking at only the latest keeps a huge file from taking quadratic time.
        match (0..kept.len()).rev().take(64).find_map(|place| Some((place, joined(&kept[place])?)))
        {
            Some((place, union)) => {
                kept.remove(place);
                ties.push(union);
            }
            None => kept.push(tie),
        }
    }
    kept
}

impl Links {
    /// The links of these clauses, if they are all local; or those that `parts connected` declares in some directions.
    pub(crate) fn infer<'c>(
        clauses: impl Iterator<Item = &'c Clause>,
        variables: usize,
        declared: Option<&[Offset]>,
    ) -> Option<Links> {
        let mut analysis = Analysis { variables: vec![PLAIN; variables], ..Analysis::default() };
        let mut needs = Vec::from_iter(clauses.map(|clause| analysis.clause(clause)));
        needs.sort_unstable();
        needs.dedup();
        if let Some(directions) = declared {
            analysis = Analysis { anchors: Symbols::ALL, ..Analysis::default() };
            analysis.link(Symbols::ALL, Symbols::ALL, directions);
        }
        if analysis.is_global {
            return None;
        }
        analysis.writes.sort_unstable();
        analysis.writes.dedup();
        let widened =
            |tie: &Tie| Vec::from_iter(tie.iter().map(|cell| (cell.0, analysis.sources(cell.1))));
        let (alone, ties): (Vec<_>, Vec<_>) =
            analysis.ties.iter().map(widened).partition(|tie| tie.len() == 1);
        let anchors =
            alone.iter().fold(analysis.sources(analysis.anchors), |all, tie| all.or(tie[0].1));
        Some(Links { ties: merged(ties), anchors, needs })
    }
}
