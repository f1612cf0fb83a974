//! A game's clauses, compiled for one board.

use std::sync::Arc;

use upstar_rules::bits::Bits;
use upstar_rules::grid::Lines;
use upstar_values::{Budget, Limit, Result};

use super::alphabet::{Alphabet, PLANES};
use super::layout::Layout;
use super::moves::Replacement;
use super::placement::{self, Placement};
use super::split::Splitter;
use super::symmetry::Element;
use super::{BoardGame, Clause, Group, Step};
use crate::datum::Datum;
use crate::ends::Ends;
use crate::eval::{Evaluator, Value};
use crate::expr::{Expr, Op};
use crate::game::{Facts, File, Game};
use crate::source::At;

/// The most parameters that moves change. Each has 16 bits of one word.
pub(crate) const MOST_COUNTERS: usize = 4;

/// A clause whose pattern is a list of replacements, one for each number of repeats.
pub(super) type Compiled<B> = Clause<Vec<Replacement<B>>>;

pub(super) struct Program<B: Bits> {
    pub(super) file: Arc<File>,
    pub(super) index: usize,
    pub(super) facts: Facts,
    /// The parameters. Those that are counters or no longer matter are zero.
    pub(super) arguments: Vec<Datum>,
    pub(super) counters: Vec<usize>,
    /// Their values in the call that this was compiled for.
    pub(super) first_counts: [i16; MOST_COUNTERS],
    /// The places of the counters that are opposite.
    pub(super) opposites: Vec<[usize; 2]>,
    pub(super) alphabet: Alphabet,
    pub(super) layout: Layout<B>,
    pub(super) is_framed: bool,
    /// For each player, the clauses that are only a pattern, and the rest.
    pub(super) replacements: [Vec<Replacement<B>>; 2],
    pub(super) clauses: [Vec<Compiled<B>>; 2],
    pub(super) openings: Vec<Compiled<B>>,
    pub(super) requirements: Vec<Expr>,
    pub(super) ends: Ends,
    pub(super) splitter: Option<Splitter<B>>,
    pub(super) placement: Option<Placement>,
    /// For each player, the lines between which a cut takes moves from that player alone.
    pub(super) cuts: [Option<Lines>; 2],
    /// The symmetries that this board and its codes allow.
    pub(super) group: Group,
    /// What one cell adds to the size of a part.
    pub(super) weight: usize,
}

struct Compiler<'c, B: Bits> {
    alphabet: &'c Alphabet,
    layout: &'c mut Layout<B>,
    budget: &'c Budget,
}

impl<B: Bits> Compiler<'_, B> {
    fn expr(&mut self, expr: &mut Expr) -> Result<()> {
        let mut result = Ok(());
        expr.rewrite(&mut |expr| {
            if let (Op::Query(query), Ok(())) = (&mut expr.op, result) {
                let codes = self.alphabet.codes(query.symbols);
                result = self
                    .layout
                    .compile(&query.directions, self.budget)
                    .map(|it| query.compiled = (codes, it));
            }
        });
        result
    }

    fn clause(&mut self, clause: &Clause) -> Result<Compiled<B>> {
        self.budget.poll()?;
        let mut clause = clause.clone();
        clause.exprs_mut().try_for_each(|expr| self.expr(expr))?;
        let mut steps = Vec::new();
        for Step { qualifiers, pattern, mut puts, assignments } in clause.steps {
            puts.iter_mut().for_each(|put| put.1 = self.alphabet.code(put.1));
            let pattern =
                pattern.map(|it| Replacement::all(&it, self.alphabet, self.layout, self.budget));
            steps.push(Step { qualifiers, pattern: pattern.transpose()?, puts, assignments });
        }
        Ok(Clause { steps, points: clause.points, again: clause.again })
    }
}

impl<B: Bits> Program<B> {
    pub(super) fn new(
        (file, index): (&Arc<File>, usize),
        board: &BoardGame,
        mut arguments: Vec<Datum>,
        alphabet: Alphabet,
        mut layout: Layout<B>,
        budget: &Budget,
    ) -> Result<Program<B>> {
        let game = &file.games[index];
        let first = |place: usize| arguments[*board.counters.get(place)?].as_integer();
        let first_counts = std::array::from_fn(|place| first(place).unwrap_or(0) as i16);
        for (parameter, argument) in arguments.iter_mut().enumerate() {
            if !board.is_live[parameter] || board.counters.contains(&parameter) {
                *argument = Datum::Integer(0);
            }
        }
        let mut compiler = Compiler { alphabet: &alphabet, layout: &mut layout, budget };
        let (mut replacements, mut clauses) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        for (player, written) in board.moves.iter().enumerate() {
            for clause in written {
                let mut clause = compiler.clause(clause)?;
                let is_plain = clause.exprs_mut().next().is_none() && !clause.again;
                match &mut clause.steps[..] {
                    [Step { pattern: Some(all), .. }] if is_plain => {
                        replacements[player].append(all)
                    }
                    _ => clauses[player].push(clause),
                }
            }
        }
        let openings =
            board.openings.iter().map(|it| compiler.clause(it)).collect::<Result<_>>()?;
        let mut requirements = Vec::from_iter(game.requirements.iter().map(|it| it.0.clone()));
        let mut ends = game.ends.clone();
        ends.exprs_mut().chain(&mut requirements).try_for_each(|expr| compiler.expr(expr))?;
        let splitter =
            board.links.as_ref().map(|it| Splitter::new(it, &alphabet, &mut layout, budget));

        let mut group =
            if alphabet.is_paired { board.group } else { board.group.without(Element::EXCHANGES) };
        if !layout.has_byte_rows() || (board.is_framed && layout.size().0 != layout.size().1) {
            group = group.without(Element::TRANSPOSES);
        }
        if game.facts.is_impartial {
            group.0[1] = 0;
        }
        let place = |parameter| board.counters.iter().position(|&it| it == parameter).unwrap_or(0);
        let counts = replacements.each_ref().map(Vec::len);
        let placement =
            layout.grid().and_then(|it| Placement::of(board, &alphabet, it.stride(), counts));
        Ok(Program {
            placement,
            cuts: if layout.grid().is_some() { placement::cuts(board) } else { [None; 2] },
            file: Arc::clone(file),
            index,
            facts: game.facts,
            arguments,
            counters: board.counters.clone(),
            first_counts,
            opposites: board.sides.parameters.iter().map(|pair| pair.map(place)).collect(),
            weight: if alphabet.planes() == 1 { 3 } else { 7 },
            alphabet,
            is_framed: board.is_framed,
            replacements,
            clauses,
            openings,
            requirements,
            ends,
            splitter: splitter.transpose()?,
            group,
            layout,
        })
    }

    pub(super) fn game(&self) -> &Game {
        &self.file.games[self.index]
    }

    /// The value of each counter.
    pub(super) fn counts<const N: usize>(key: &[B; N]) -> [i16; MOST_COUNTERS] {
        let word = key.get(PLANES).map_or(0, B::word);
        std::array::from_fn(|place| (word >> (16 * place)) as i16)
    }

    pub(super) fn packed(counts: [i16; MOST_COUNTERS]) -> B {
        B::from_word(counts.iter().rfold(0, |word, &count| word << 16 | u64::from(count as u16)))
    }

    /// An evaluator with the board and the parameters of `key`.
    #[inline]
    pub(super) fn evaluator<'e, const N: usize>(
        &'e self,
        key: &[B; N],
        budget: &'e Budget,
    ) -> Evaluator<'e, B> {
        let mut evaluator = Evaluator::new(&self.file.defs, self.game().variables, budget);
        evaluator.layout = Some(&self.layout);
        evaluator.planes = std::array::from_fn(|plane| key.get(plane).cloned().unwrap_or_default());
        for (variable, argument) in evaluator.variables.iter_mut().zip(&self.arguments) {
            *variable = argument.clone().into();
        }
        for (&parameter, count) in self.counters.iter().zip(Self::counts(key)) {
            evaluator.variables[parameter] = Value::Integer(count.into());
        }
        evaluator
    }

    /// The key of the board and the counters that `evaluator` has, which must fit.
    #[inline]
    pub(super) fn key<const N: usize>(&self, evaluator: &Evaluator<B>) -> [B; N] {
        let count =
            |place: usize| match self.counters.get(place).map(|&it| &evaluator.variables[it]) {
                Some(Value::Integer(count)) => *count as i16,
                _ => 0,
            };
        std::array::from_fn(|plane| match evaluator.planes.get(plane) {
            Some(cells) => cells.clone(),
            None => Self::packed(std::array::from_fn(count)),
        })
    }
}

/// What is wrong with a counter that does not fit.
pub(super) const COUNTER_RANGE: &str =
    "a parameter that moves change on a board is an integer from -32768 to 32767";

pub(super) fn counter<B: Bits>(
    evaluator: &mut Evaluator<B>,
    count: i64,
    at: At,
) -> Result<Value<B>, Limit> {
    i16::try_from(count)
        .map(|_| Value::Integer(count))
        .map_err(|_| evaluator.fail(at, COUNTER_RANGE))
}
