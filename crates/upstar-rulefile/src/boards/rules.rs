//! A compiled game, as the searches, the printer and the pictures see it.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use upstar_rules::bits::Bits;
use upstar_rules::goal::{GoalSearch, Window};
use upstar_rules::grid::Size;
use upstar_rules::{
    Call, Diagram, Owners, Pack, Packing, Partizan, Pieces, Ruleset, Sign, Step, Structure, Visit,
};
use upstar_values::notation::Text;
use upstar_values::{Budget, Limit, Player, Result, Verdict};

use super::BoardGame;
use super::alphabet::{open, put};
use super::layout::Shape;
use super::moves::take_steps;
use super::program::Program;
use crate::ends::{Clauses, Ends, Visitor, by_clauses};
use crate::eval::Evaluator;
use crate::game::Facts;
use crate::syntax::Surface;

/// A position is `N` sets: the planes, and after four of those the counters.
#[derive(Clone)]
pub(super) struct Rules<B: Bits, const N: usize> {
    pub(super) program: Arc<Program<B>>,
    /// The call that makes the graph, if there is one. It is only for print.
    pub(super) network: Arc<str>,
}

#[derive(Clone)]
pub(super) struct Frame<K> {
    pub(super) size: Size,
    pub(super) network: Arc<str>,
    /// The starting position and its call, unless the board was typed.
    pub(super) start: Option<(K, String)>,
}

/// A position is the same whether it was typed or reached from a start.
impl<K> PartialEq for Frame<K> {
    fn eq(&self, other: &Self) -> bool {
        (self.size, &self.network) == (other.size, &other.network)
    }
}

impl<K> Eq for Frame<K> {}

impl<K> Hash for Frame<K> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
    }
}

/// Boards of different sizes share their tables, unless the rules can tell where the edge is.
impl<B: Bits, const N: usize> PartialEq for Rules<B, N> {
    fn eq(&self, other: &Self) -> bool {
        let (a, b) = (&*self.program, &*other.program);
        std::ptr::eq(a, b)
            || ((a.index, &a.file, &a.arguments, &a.alphabet)
                == (b.index, &b.file, &b.arguments, &b.alphabet)
                && a.layout.shape == b.layout.shape
                && (!a.is_framed || a.layout.size() == b.layout.size()))
    }
}

impl<B: Bits, const N: usize> Eq for Rules<B, N> {}

impl<B: Bits, const N: usize> Hash for Rules<B, N> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let Program { index, arguments, layout, .. } = &*self.program;
        (index, arguments, layout.grid(), layout.edges()).hash(state);
    }
}

impl<B: Bits, const N: usize> Rules<B, N> {
    fn facts(&self) -> &Facts {
        &self.program.facts
    }

    pub(super) fn board(&self) -> &BoardGame {
        self.program.game().board().expect("a program is of a game with a board")
    }

    /// The key whose cells hold these symbols, row by row, and whose counters are zero.
    pub(super) fn placed(&self, symbols: &[u8], budget: &Budget) -> Result<[B; N]> {
        let mut key: [B; N] = std::array::from_fn(|_| B::default());
        for (count, (cell, &symbol)) in self.program.layout.indices().zip(symbols).enumerate() {
            budget.poll_at(count + 1)?;
            u64::from(self.program.alphabet.code(symbol))
                .members()
                .for_each(|plane| key[plane].insert(cell));
        }
        Ok(key)
    }

    pub(super) fn symbols(&self, key: &[B; N]) -> Vec<u8> {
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
        self.call(key).with(&self.rows(key, ["", "|"]))
    }

    /// Runs `work` on the board of `key`, and reports any mistake in the rules that it meets.
    #[inline]
    pub(super) fn evaluate<'e, T>(
        &'e self,
        key: &[B; N],
        budget: &'e Budget,
        work: impl FnOnce(&mut Evaluator<'e, B>) -> Result<T>,
    ) -> Result<T> {
        let mut evaluator = self.program.evaluator(key, budget);
        work(&mut evaluator).map_err(|limit| self.report(limit, evaluator, key))
    }

    #[cold]
    fn report(&self, limit: Limit, evaluator: Evaluator<B>, key: &[B; N]) -> Limit {
        self.program.file.report(limit, evaluator.mistake, || self.typed(key), evaluator.budget)
    }

    #[inline]
    fn replace(
        &self,
        key: &[B; N],
        player: Player,
        budget: &Budget,
        mut visit: impl Visit<[B; N]>,
    ) -> Result<()> {
        self.program.replacements[player as usize].iter().try_for_each(|replacement| {
            key[0].pace(budget)?;
            replacement
                .matches(key)
                .members()
                .try_for_each(|place| visit(replacement.apply(key, place)))
        })
    }

    /// The moves of the clauses that are more than a pattern.
    fn evaluated_steps(
        &self,
        key: &[B; N],
        player: Player,
        budget: &Budget,
        visit: Visitor<[B; N]>,
    ) -> Result<()> {
        let clauses = &self.program.clauses[player as usize];
        if clauses.is_empty() {
            return Ok(());
        }
        self.evaluate(key, budget, |evaluator| {
            clauses.iter().try_for_each(|clause| {
                take_steps(&clause.steps, evaluator, &mut |evaluator| {
                    let points =
                        clause.points.as_ref().map_or(Ok(0), |it| evaluator.integer(it))?;
                    visit(Step { to: self.program.key(evaluator), points, again: clause.again })
                })
            })
        })
    }

    /// The board that the `start` clauses make of the evaluator's. Each is applied in every way that it can be.
    pub(super) fn opened(&self, evaluator: &mut Evaluator<B>) -> Result<[B; N]> {
        for clause in &self.program.openings {
            let before = evaluator.planes.clone();
            let mut all = before.clone();
            take_steps(&clause.steps, evaluator, &mut |evaluator| {
                let changed = open(&std::array::from_fn::<_, 4, _>(|it| {
                    before[it].xor(&evaluator.planes[it])
                }));
                put(&mut all, &changed, 0);
                all.iter_mut()
                    .zip(&evaluator.planes)
                    .for_each(|(all, new)| *all = all.or(&new.and(&changed)));
                Ok(())
            })?;
            evaluator.planes = all;
        }
        Ok(self.program.key(evaluator))
    }

    /// The first `require` that fails. Those that read a parameter count only if the call `has` it.
    pub(super) fn unmet(
        &self,
        evaluator: &mut Evaluator<B>,
        has: impl Fn(usize) -> bool,
    ) -> Result<Option<usize>> {
        for (place, condition) in self.program.requirements.iter().enumerate() {
            let is_known =
                (0..self.program.arguments.len()).all(|it| has(it) || !condition.reads(it));
            if is_known && !evaluator.truth(condition)? {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    pub(super) fn is_legal(&self, key: &[B; N], budget: &Budget) -> Result<bool> {
        Ok(self.program.requirements.is_empty()
            || self
                .evaluate(key, budget, |it| {
                    self.unmet(it, |parameter| self.board().is_live[parameter])
                })?
                .is_none())
    }
}

impl<B: Bits, const N: usize> Clauses<[B; N]> for Rules<B, N> {
    fn ends(&self, _: &[B; N]) -> &Ends {
        &self.program.ends
    }

    fn written_steps(
        &self,
        key: &[B; N],
        player: Player,
        budget: &Budget,
        visit: Visitor<[B; N]>,
    ) -> Result<()> {
        self.replace(key, player, budget, |to| visit(Step { to, points: 0, again: false }))?;
        self.evaluated_steps(key, player, budget, visit)
    }

    fn goal(&self, key: &[B; N], mover: Player, budget: &Budget) -> Result<Option<Verdict>> {
        self.evaluate(key, budget, |evaluator| self.program.ends.goal(evaluator, mover))
    }
}

impl<B: Bits, const N: usize> Partizan for Rules<B, N> {
    type Position = [B; N];

    by_clauses!();

    #[inline]
    fn moves(
        &self,
        key: &[B; N],
        player: Player,
        budget: &Budget,
        mut visit: impl Visit<[B; N]>,
    ) -> Result<()> {
        if self.facts().moves_again {
            return self.turns(key, player, budget, &mut visit);
        }
        if self.program.ends.is_declared() || !self.program.clauses[player as usize].is_empty() {
            return self.legal_steps(key, player, budget, &mut |step| visit(step.to));
        }
        self.replace(key, player, budget, visit)
    }

    fn final_points(&self, key: &[B; N], budget: &Budget) -> Result<i64> {
        self.evaluate(key, budget, |evaluator| self.program.ends.points(evaluator))
    }

    #[inline]
    fn bytes(&self, key: &[B; N]) -> usize {
        key.iter().map(B::bytes).sum()
    }
}

impl<B: Bits, const N: usize> Structure for Rules<B, N> {
    #[inline]
    fn parts(&self, key: [B; N], budget: &Budget, mut visit: impl Visit<[B; N]>) -> Result<()> {
        match &self.program.splitter {
            Some(splitter) => splitter.parts(&key, &self.program.layout, budget, visit),
            None => visit(key),
        }
    }

    #[inline]
    fn normalise(&self, key: &mut [B; N], budget: &Budget) -> Result<Sign> {
        self.program.normalise(key, false, budget)
    }

    fn standardise(&self, key: &mut [B; N], budget: &Budget) -> Result<Sign> {
        self.program.normalise(key, true, budget)
    }

    fn goal_score<S: GoalSearch>(
        &self,
        state: (&[B; N], Player),
        window: Window,
        search: &mut S,
    ) -> Result<Option<i64>, S::Error> {
        self.score_by_tactics(state, window, search)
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
        let Shape::Network(network) = &self.program.layout.shape else {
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
