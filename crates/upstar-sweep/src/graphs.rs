//! A game on the graph that a line of graph6 spells, with any marks on its vertices.

use upstar_analysis::error::faulty;
use upstar_analysis::{Error, Result, Work};
use upstar_calculator::{question, unplayable};
use upstar_formats::quoted;
use upstar_games::{NamedGame, Signature};
use upstar_rules::Fault;
use upstar_rules::catalogue::{Argument, Board, Kind};
use upstar_rules::graph::Graph;
use upstar_solve::Position;

/// The game with this name, if it is played on a graph alone, or on one and its marks.
pub(crate) fn game(work: &Work, name: &str, has_marks: bool) -> Result<NamedGame> {
    let game = work.library.find(name).filter(|game| game.board() == Board::Graph);
    let game = game.ok_or_else(|| {
        Error::input(format!("{} is no game on graphs; `upstar games` lists them", quoted(name)))
    })?;
    let is_marked = |it: &Signature| matches!(it[..], [(_, Kind::Graph), (_, Kind::Text)]);
    if !(has_marks
        && matches!(&game, NamedGame::Stated(stated) if stated.signatures().iter().any(is_marked)))
    {
        crate::boards::check_alone(&game)?;
    }
    Ok(game)
}

/// The marks of a family. One that no vertex can have by itself is refused.
pub(crate) fn marks(work: &Work, game: &NamedGame, symbols: &str) -> Result<Vec<u8>> {
    let (budget, marks) = (work.algebra.budget(), symbols.as_bytes());
    if marks.is_empty()
        || !(0..marks.len())
            .all(|at| marks[at].is_ascii_graphic() && !marks[..at].contains(&marks[at]))
    {
        return Err(Error::input("the symbols are some of the game's marks, once each"));
    }
    let vertex = Graph::path(1, budget)?;
    for mark in symbols.chars() {
        let refusal =
            game.set_up(&[Argument::Graph(&vertex), mark.to_string().into()], budget).err();
        if let Some(refusal) = refusal.filter(|it| it.argument.is_some() || symbols.len() == 1) {
            return Err(unplayable(refusal).unplaced().within(&format!("for the symbol `{mark}`")));
        }
    }
    Ok(marks.into())
}

/// A member of the family.
#[derive(Clone, Copy)]
pub(crate) struct Member<'l> {
    game: &'l NamedGame,
    code: &'l str,
    marks: Option<&'l str>,
}

/// The last graph's code, marks and position. A rule file's game is then compiled once for all the marks.
pub(crate) type Recent = Option<(String, String, Position)>;

impl<'l> Member<'l> {
    pub(crate) fn read(game: &'l NamedGame, line: &'l str, has_marks: bool) -> Result<Member<'l>> {
        let (graph, marks) = line
            .rsplit_once(' ')
            .filter(|_| has_marks)
            .map_or((line, None), |it| (it.0, Some(it.1)));
        let code = Graph::without_header(graph);
        if !code
            .strip_prefix([':', '&'])
            .unwrap_or(code)
            .bytes()
            .all(|byte| (63..=126).contains(&byte))
        {
            return Err(Error::input(format!(
                "{} is not graph6, sparse6 or digraph6, which are what `geng`, `gentreeg` and `directg` write",
                quoted(graph)
            )));
        }
        Ok(Member { game, code, marks })
    }

    /// The call that names the position in rows and errors.
    pub(crate) fn call(self) -> String {
        let [before, marks, after] = self.marks.map_or([""; 3], |marks| [",\"", marks, "\""]);
        [self.game.name(), "(graph6(\"", self.code, "\")", before, marks, after, ")"].concat()
    }

    /// The position, unless its marks are illegal. An error points into its call.
    pub(crate) fn position(self, work: &Work, recent: &mut Recent) -> Result<Option<Position>> {
        let budget = work.algebra.budget();
        if let (Some(marks), Some((code, earlier, model))) = (self.marks, &*recent)
            && code == self.code
            // A compiled board has only the symbols that its rules name, or that it was typed with.
            && marks.bytes().all(|mark| earlier.as_bytes().contains(&mark) && !mark.is_ascii_uppercase() || mark.is_ascii_lowercase() && !b"xo".contains(&mark))
        {
            return Ok(model.with_cells(marks.as_bytes(), budget)?);
        }
        let start = self.game.name().len() + "(graph6(\"".len();
        let blamed = |error| question::blamed(error, "in", &self.call());
        let graph = Graph::read_graph6(self.code, budget);
        let graph = graph.map_err(|fault| {
            blamed(faulty(fault).moved(|span| start + span.start..start + span.end))
        })?;
        let arguments = Vec::from_iter(
            [Argument::Graph(&graph)]
                .into_iter()
                .chain(self.marks.map(|it| Argument::Text(it.into()))),
        );
        match (self.game.set_up(&arguments, budget), self.marks) {
            (Ok(position), marks) => {
                let marks = marks.filter(|_| matches!(self.game, NamedGame::Stated(_)));
                *recent = marks.map(|marks| (self.code.into(), marks.into(), position.clone()));
                Ok(Some(position))
            }
            (Err(refusal), Some(_))
                if refusal.argument != Some(0) && matches!(refusal.fault, Fault::Input(..)) =>
            {
                Ok(None)
            }
            (Err(refusal), _) => Err(blamed(unplayable(refusal).unplaced())),
        }
    }
}
