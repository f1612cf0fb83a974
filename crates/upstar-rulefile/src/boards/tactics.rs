//! Recognises games for a goal in which players only claim cells, and hands them to the tactics for those.

use upstar_rules::bits::Bits;
use upstar_rules::goal::{self, Claiming, GoalSearch, Window};
use upstar_values::Player;

use super::alphabet::select;
use super::rules::Rules;
use super::winning_sets::{Reader, Unfit};
use super::{Clause, Step};
use crate::ends::Winner;
use crate::expr::{Binder, Expr, Op, Qualifier, Query, Question, Symbols, Target};
use crate::syntax::{Operator, Surface};

/// How many sets may be made on the way to a player's winning sets.
const EFFORT: usize = 1 << 19;

fn query(expr: &Expr, question: Question) -> Option<&Query> {
    let Op::Query(query) = &expr.op else { return None };
    (query.question == question).then_some(query)
}

fn is_cells_of(expr: &Expr, symbol: u8) -> bool {
    query(expr, Question::Cells).is_some_and(|it| it.symbols == Symbols::of(symbol))
}

/// If a player's only move is to put a symbol on an empty cell: that symbol, and whether the cell below may not be empty.
fn claim(clauses: &[Clause]) -> Option<(u8, bool)> {
    let [Clause { steps, points: None, again: false }] = clauses else { return None };
    let [Step { qualifiers, pattern, puts, assignments }] = &steps[..] else { return None };
    let found = match (pattern, &qualifiers[..], &puts[..]) {
        (Some(pattern), [], []) => match pattern.cells(1)[..] {
            [cell] if cell.from == b'.' && !pattern.repeats() => (cell.to, false),
            _ => return None,
        },
        (None, [Qualifier { binder: Binder::For(Target::One(each)), expr }], [(cell, symbol)])
            if cell.op == Op::Variable(*each) =>
        {
            let is_above_empty = |near: &Expr| {
                query(near, Question::Near)
                    .is_some_and(|it| it.directions == [(-1, 0)] && it.symbols.has(b'.'))
                    && is_cells_of(&near.operands[0], b'.')
            };
            let falls = expr.is(Operator::Subtract)
                && matches!(&expr.operands[..], [a, b] if is_cells_of(a, b'.') && is_above_empty(b));
            (falls || is_cells_of(expr, b'.')).then_some((*symbol, falls))?
        }
        _ => return None,
    };
    (assignments.is_empty() && !b"#.".contains(&found.0)).then_some(found)
}

impl<B: Bits, const N: usize> Rules<B, N> {
    /// As [`Structure::goal_score`](upstar_rules::Structure::goal_score).
    pub(super) fn score_by_tactics<S: GoalSearch>(
        &self,
        (key, mover): (&[B; N], Player),
        window: Window,
        search: &mut S,
    ) -> Result<Option<i64>, S::Error> {
        let (program, [left, right]) = (&*self.program, &self.board().moves);
        let Some((left, right)) = claim(left).zip(claim(right)) else { return Ok(None) };
        if left.0 == right.0 || left.1 != right.1 {
            return Ok(None);
        }
        let codes = [left.0, right.0, b'.'].map(|symbol| 1u16 << program.alphabet.code(symbol));
        let held = [0, 1].map(|side| select(key, codes[side] | codes[2]));
        if codes.contains(&1) {
            return Ok(None);
        }
        if left.1 {
            let Some(length) = self.falling_length([left.0, right.0], key, search.budget())? else {
                return Ok(None);
            };
            let stride = program.layout.stride();
            let cell = |row: usize, column: usize| {
                [mover, !mover].map(|it| held[it as usize].contains(row * stride + column))
            };
            return goal::falling(program.layout.size(), length, &cell, window, search);
        }
        if goal::asks_how_soon(window) {
            return Ok(None);
        }
        let Some(sets) = self.winning_sets(codes, key, search.budget())? else { return Ok(None) };
        let is_last = select(key, codes[2]).len() % 2 == 1;
        let otherwise = match program.ends.stuck {
            Some(Winner::Player(winner)) => Some(winner),
            Some(Winner::Nobody) => None,
            stuck => Some(if is_last != (stuck == Some(Winner::Mover)) { mover } else { !mover }),
        };
        let game = Claiming::new(sets, search.budget())?;
        game.score((held, mover), otherwise, window, search).map(Some)
    }

    /// Each player's winning sets, if the goals have such. `codes` are Left's, Right's and that of an empty cell.
    fn winning_sets(
        &self,
        codes: [u16; 3],
        key: &[B; N],
        budget: &upstar_values::Budget,
    ) -> upstar_values::Result<Option<[Vec<B>; 2]>> {
        let (layout, mut sets) = (&self.program.layout, [Vec::new(), Vec::new()]);
        let room = budget.memory().limit().saturating_sub(budget.memory().used());
        let effort =
            EFFORT.min(room / 8 / (size_of::<Vec<B>>() + size_of::<B>() + layout.frame.bytes()));
        self.evaluate(key, budget, |evaluator| {
            for (winner, goal) in &self.program.ends.goals {
                let &Winner::Player(player) = winner else { return Ok(None) };
                let codes = [codes[player as usize], codes[!player as usize], codes[2]];
                match (Reader { evaluator, layout, codes, effort }).formula(goal) {
                    Ok(formula) => sets[player as usize].extend(formula),
                    Err(Unfit::Goal) => return Ok(None),
                    Err(Unfit::Limit(limit)) => return Err(limit),
                }
            }
            Ok(Some(std::mem::take(&mut sets)))
        })
    }

    /// How many stones win, if the goals are lines of the players' `symbols` in any direction, and a full board is a draw.
    fn falling_length(
        &self,
        symbols: [u8; 2],
        key: &[B; N],
        budget: &upstar_values::Budget,
    ) -> upstar_values::Result<Option<usize>> {
        let ends = &self.program.ends;
        let [(first, goal), (second, other)] = &ends.goals[..] else { return Ok(None) };
        let is_line = |winner: &Winner, goal: &Expr| {
            let is_any_way = |it: &Query| {
                it.directions.len() == 8
                    && it.directions.iter().all(|it| it.0.abs().max(it.1.abs()) == 1)
            };
            matches!(winner, Winner::Player(player) if query(goal, Question::Line).is_some_and(is_any_way)
                && is_cells_of(&goal.operands[0], symbols[*player as usize]))
        };
        let fits = self.board().surface == Surface::Grid
            && ends.stuck == Some(Winner::Nobody)
            && first != second
            && is_line(first, goal)
            && is_line(second, other);
        if !fits {
            return Ok(None);
        }
        let (rows, columns) = self.program.layout.size();
        let lengths = [&goal.operands[1], &other.operands[1]];
        if lengths.iter().any(|it| it.any(&mut |op| matches!(op, Op::Query(_)))) {
            return Ok(None);
        }
        self.evaluate(key, budget, |evaluator| {
            let [length, same] = [evaluator.integer(lengths[0])?, evaluator.integer(lengths[1])?];
            Ok(usize::try_from(length)
                .ok()
                .filter(|it| length == same && (2..=rows.max(columns)).contains(it)))
        })
    }
}
