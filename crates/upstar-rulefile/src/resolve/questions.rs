//! The names and functions that only a game with a board has.

use super::terms::Resolver;
use crate::datum::{Datum, List};
use crate::expr::{Expr, Offset, Op, Query, Question, Symbols};
use crate::source::{At, Checked};
use crate::syntax::{Surface, Term, Word};

const ORTHOGONAL: [Offset; 4] = [(-1, 0), (0, -1), (0, 1), (1, 0)];
const DIAGONAL: [Offset; 4] = [(-1, -1), (-1, 1), (1, -1), (1, 1)];
/// On hexagons, cells also touch up to the right and down to the left.
const SLANTED: [Offset; 2] = [(-1, 1), (1, -1)];

const ON_ROWS: [(&str, &[Offset]); 8] = [
    ("north", &[(-1, 0)]),
    ("south", &[(1, 0)]),
    ("west", &[(0, -1)]),
    ("east", &[(0, 1)]),
    ("orthogonal", &ORTHOGONAL),
    ("diagonal", &DIAGONAL),
    ("king", &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)]),
    ("knight", &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]),
];
const ON_DIGRAPHS: [(&str, &[Offset]); 2] = [("forward", &[(0, 1)]), ("backward", &[(0, -1)])];

/// Each question's name, its call as the manual writes it, and how many plain operands it has.
const QUESTIONS: [(&str, Question, &str, usize); 13] = [
    ("cells", Question::Cells, "symbols", 0),
    ("near", Question::Near, "cells, symbols, directions", 1),
    ("slide", Question::Slide, "cells, symbols, directions, steps", 1),
    ("beyond", Question::Beyond, "cells, symbols, directions, steps", 1),
    ("group", Question::Group, "cells, symbols, directions", 1),
    ("between", Question::Between, "cells, symbols, cells, directions", 2),
    ("joins", Question::Joins, "cells, symbols, cells, directions", 2),
    ("side", Question::Side, "directions", 0),
    ("line", Question::Line, "cells, length, directions", 2),
    ("edges", Question::Edges, "cells", 1),
    ("cell", Question::Cell, "row, column", 2),
    ("row", Question::Row, "cell", 1),
    ("column", Question::Column, "cell", 1),
];

fn is_asked_on(question: Question, surface: Surface) -> bool {
    use Question::{Cell, Cells, Edges, Group, Joins, Near, Side};
    match question {
        Cells | Near | Group | Joins | Cell => true,
        Edges => !surface.has_rows() && !surface.is_of_edges(),
        Side => surface.has_rows() || surface == Surface::Ground,
        _ => surface.has_rows(),
    }
}

/// The directions in which cells touch.
pub(crate) fn neighbours(surface: Surface) -> Vec<Offset> {
    let mut directions = match surface {
        Surface::Grid => ORTHOGONAL.to_vec(),
        Surface::Hexagons => [&ORTHOGONAL[..], &SLANTED].concat(),
        _ => vec![(0, 1)],
    };
    directions.sort_unstable();
    directions
}

fn query(question: Question, symbols: Symbols, directions: Vec<Offset>) -> Op {
    Op::Query(Box::new(Query { question, symbols, directions, compiled: (0, 0) }))
}

pub(super) fn no_cells() -> Op {
    query(Question::Cells, Symbols::NONE, Vec::new())
}

impl<'s> Resolver<'_, 's> {
    fn direction_names(&self) -> &'static [(&'static str, &'static [Offset])] {
        match self.surface {
            Some(Surface::Grid | Surface::Hexagons) => &ON_ROWS,
            Some(Surface::Digraph) => &ON_DIGRAPHS,
            _ => &[],
        }
    }

    pub(super) fn board_names(&self) -> impl Iterator<Item = &'s str> {
        let sizes =
            ["rows", "columns"].into_iter().filter(|_| self.surface.is_some_and(Surface::has_rows));
        self.direction_names().iter().map(|named| named.0).chain(sizes)
    }

    pub(super) fn question_names(&self) -> impl Iterator<Item = &'s str> {
        let is_asked =
            |question| self.surface.is_some_and(|surface| is_asked_on(question, surface));
        QUESTIONS.into_iter().filter(move |it| is_asked(it.1)).map(|it| it.0)
    }

    pub(super) fn board_name(&self, name: &str, at: At) -> Option<Expr> {
        self.board_names().find(|other| *other == name)?;
        let list = |items| List::new(items, &self.budget).ok().map(Datum::List);
        let pair = |&(down, across): &Offset| {
            list([down, across].map(|it| Datum::Integer(it as i64)).into())
        };
        let op = match self.direction_names().iter().find(|named| named.0 == name) {
            Some((_, offsets)) => {
                Op::Constant(list(offsets.iter().map(pair).collect::<Option<_>>()?)?)
            }
            None if name == "rows" => query(Question::Rows, Symbols::ALL, Vec::new()),
            None => query(Question::Columns, Symbols::ALL, Vec::new()),
        };
        Some(Expr { op, operands: Vec::new(), at })
    }

    /// The symbols of a string, which the game then names. `others` may be among them too.
    pub(super) fn symbols(&mut self, word: Word, others: &str) -> Checked<Vec<u8>> {
        let mut symbols = Vec::new();
        for (offset, symbol) in word.text.char_indices() {
            let at = At(word.at.0 + 1 + offset);
            let capital = symbol.to_ascii_uppercase();
            let small = if self.capitals_differ { symbol } else { symbol.to_ascii_lowercase() };
            if small != capital && *self.spellings.entry(small).or_insert(symbol) != symbol {
                return at.refuse(format!(
                    "`{capital}` and `{small}` are one symbol; use another letter, or add the clause `capitals differ`"
                ));
            }
            match u8::try_from(small) {
                Ok(byte) if Symbols::ALL.has(byte) || others.contains(symbol) => symbols.push(byte),
                Ok(b'#') => {
                    return at.refuse("a blocked cell is in no set; count those that are not");
                }
                _ => {
                    let shown = symbol.escape_debug();
                    return at.refuse(format!(
                        "`{shown}` is no symbol; a cell holds `.`, `#`, a letter or a digit"
                    ));
                }
            }
        }
        self.named = self.named.or(symbols.iter().copied().collect());
        Ok(symbols)
    }

    pub(super) fn directions(&mut self, term: &Term<'s>) -> Checked<Vec<Offset>> {
        let offset = |pair: &Datum| {
            let step = |it: &Datum| it.as_integer().filter(|it| (-64..=64).contains(it));
            let [down, across] = pair.as_list()? else { return None };
            Some((step(down)? as isize, step(across)? as isize)).filter(|&it| it != (0, 0))
        };
        let has_rows = self.surface.is_some_and(Surface::has_rows);
        let mut constant = self.term(term)?.as_constant();
        // A `fixed` parameter may name them.
        if let Some(name) = constant.as_ref().and_then(Datum::as_text) {
            let Some(named) = self.board_name(name, term.at).and_then(|it| it.as_constant()) else {
                let names =
                    Vec::from_iter(self.direction_names().iter().map(|it| it.0)).join("`, `");
                return term.at.refuse(format!(
                    "no directions are called \"{name}\"; the names are `{names}`"
                ));
            };
            constant = Some(named);
        }
        let all = constant.as_ref().and_then(Datum::as_list).map(|list| list.iter().map(offset));
        let all = all.and_then(Iterator::collect::<Option<Vec<_>>>);
        let Some(mut all) =
            all.filter(|all| has_rows || all.iter().all(|it| matches!(it, (0, -1 | 1))))
        else {
            return term.at.refuse(match self.surface {
                Some(Surface::Digraph) => "the directions are `forward`, `backward` or their sum",
                Some(surface) if !surface.has_rows() => "a graph has no directions; symbols go in a string",
                _ => "directions are a fixed list of steps of at most 64, such as `north + east` or `[[1,2],[2,1]]`",
            });
        };
        all.sort_unstable();
        all.dedup();
        Ok(all)
    }

    /// The question with this name, if there is one. Symbols and directions may be left out.
    pub(super) fn question(&mut self, name: &str, call: &Term<'s>) -> Checked<Option<Expr>> {
        let Some(&(_, question, mut written, mut count)) = QUESTIONS.iter().find(|it| it.0 == name)
        else {
            return Ok(None);
        };
        let surface = match self.surface {
            Some(surface) if is_asked_on(question, surface) => surface,
            Some(_) if question == Question::Edges => {
                return call
                    .at
                    .refuse(format!("`{name}` is only for graphs, whose cells are vertices"));
            }
            Some(_) => return call.at.refuse(format!("`{name}` is only for boards with rows")),
            None => {
                let message = format!(
                    "`{name}` needs a game `on` a board, and a `def` that does not call itself"
                );
                return call.at.refuse(message);
            }
        };
        if question == Question::Cell && !surface.has_rows() {
            (written, count) = ("number", 1);
        }
        let texts = Vec::from_iter(call.operands.iter().filter_map(|operand| self.text(operand)));
        let plain = Vec::from_iter(call.operands.iter().filter(|it| self.text(it).is_none()));
        let has_directions = written.contains("directions");
        let most = count + usize::from(has_directions) + usize::from(written.ends_with("steps"));
        if texts.len() > usize::from(written.contains("symbols"))
            || !(count..=most).contains(&plain.len())
        {
            return call.at.refuse(format!("the call is `{name}({written})`"));
        }
        let symbols = match texts.first() {
            Some(&word) => self.symbols(word, "")?.into_iter().collect(),
            None => Symbols::ALL,
        };
        let mut directions = match plain.get(count) {
            Some(term) => self.directions(term)?,
            None if question == Question::Line && surface == Surface::Grid => {
                [ORTHOGONAL, DIAGONAL].concat()
            }
            None if has_directions => neighbours(surface),
            None => Vec::new(),
        };
        directions.sort_unstable();
        let operands = plain[..count]
            .iter()
            .chain(plain.get(count + 1))
            .map(|term| self.term(term))
            .collect::<Checked<_>>()?;
        Ok(Some(Expr { op: query(question, symbols, directions), operands, at: call.at }))
    }
}
