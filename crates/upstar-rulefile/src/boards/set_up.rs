//! Makes a position from the arguments of a call.

use std::sync::{Arc, PoisonError};

use fastrand::Rng;
use upstar_rules::bits::{Bits, Wide};
use upstar_rules::catalogue::{Argument, Kind, Refusal, blame};
use upstar_rules::graph::{count_marks, read_marks, typed_edges};
use upstar_rules::grid::{Grid, Size, measure, typed_cells, typed_symbol};
use upstar_rules::{Fault, Receiver};
use upstar_solve::{Erase, Position};
use upstar_values::{Budget, Limit, Result};

use super::alphabet::{Alphabet, MOST_SYMBOLS};
use super::edges::Edges;
use super::layout::{Layout, Shape};
use super::program::{COUNTER_RANGE, Program};
use super::rules::{Frame, Rules};
use super::trial::Trial;
use super::{BoardGame, Start};
use crate::RuleGame;
use crate::arguments::{Signature, data};
use crate::datum::{Datum, joined};
use crate::expr::Symbols;
use crate::syntax::Surface;

/// The most cells in a board on which declarations are tried when it is set up.
const MOST_TRIED: usize = 256;

/// A board before it is packed into sets.
pub(super) struct Plan<'a> {
    pub(super) size: Size,
    pub(super) edges: Option<Edges<'a>>,
    pub(super) alphabet: Alphabet,
    pub(super) arguments: Vec<Datum>,
}

impl Plan<'_> {
    fn fits<B: Bits>(&self) -> bool {
        match self.edges {
            Some(_) => self.size.1 <= B::CAPACITY,
            None => Grid::<B>::holding((self.size.0, self.size.1.max(1))).is_some(),
        }
    }

    pub(super) fn rules<B: Bits, const N: usize>(
        &self,
        game: &RuleGame,
        board: &BoardGame,
        budget: &Budget,
    ) -> Result<Rules<B, N>> {
        // A hook holds a few dozen sets at once, which nothing else charges for.
        let cells = self.size.0.saturating_mul(self.size.1.max(1));
        let mut charge = budget
            .memory()
            .charge(cells.saturating_mul(8).saturating_add(size_of::<Program<B>>()))?;
        let shape = match &self.edges {
            None => {
                Shape::Rows(Grid::holding((self.size.0, self.size.1.max(1))).ok_or(Limit::Memory)?)
            }
            Some(edges) => {
                charge.grow(
                    (2 * cells + 2 * edges.edges.len()).saturating_mul(size_of::<B>() + cells / 8),
                )?;
                Shape::Network(edges.packed(board.surface, budget)?)
            }
        };
        let layout = Layout::new(shape, self.size, self.alphabet.planes() > 2, charge);
        let (arguments, alphabet) = (self.arguments.clone(), self.alphabet.clone());
        let program =
            Program::new((&game.file, game.index), board, arguments, alphabet, layout, budget)?;
        Ok(Rules {
            program: Arc::new(program),
            network: self.edges.as_ref().map_or("", |it| &it.call).into(),
        })
    }

    /// The position with these symbols; or with a `call`, the start that is made from them.
    fn position<B: Bits, const N: usize>(
        &self,
        (game, board): (&RuleGame, &BoardGame),
        symbols: &[u8],
        call: Option<String>,
        budget: &Budget,
    ) -> Result<Position, Refusal> {
        let rules = self.rules::<B, N>(game, board, budget)?;
        let blank = rules.placed(symbols, budget)?;
        let (key, unmet) = rules.evaluate(&blank, budget, |evaluator| {
            evaluator
                .variables
                .iter_mut()
                .zip(&self.arguments)
                .for_each(|(it, argument)| *it = argument.clone().into());
            let key = if call.is_some() {
                rules.opened(evaluator)?
            } else {
                rules.program.key(evaluator)
            };
            Ok((
                key,
                rules.unmet(evaluator, |parameter| call.is_some() || board.is_live[parameter])?,
            ))
        })?;
        if let Some(place) = unmet {
            return Err(game.unmet(place));
        }
        // A declaration that holds on made-up boards may still fail for this size or these arguments.
        if board.declared.iter().any(Option::is_some) && self.size.0 * self.size.1 <= MOST_TRIED {
            let tried = || board.tried.lock().unwrap_or_else(PoisonError::into_inner);
            let setting = (self.size, rules.program.arguments.clone());
            if self.edges.is_some() || !tried().contains(&setting) {
                let trial = Trial { rules: &rules, budget: budget.clone() }.run(
                    Some(&key),
                    24,
                    &mut Rng::with_seed(1),
                )?;
                trial.map_err(|flaw| Refusal::new(None, game.file.source.placed(&flaw)))?;
                tried().insert(setting);
            }
        }
        let frame = Frame {
            size: self.size,
            network: Arc::clone(&rules.network),
            start: call.map(|it| (key.clone(), it)),
        };
        Ok(Erase.receive(rules, frame, key))
    }
}

/// Each way to call a game with a board: first for its start, and then for a typed board.
pub(crate) fn signatures(game: &RuleGame, board: &BoardGame) -> Vec<Signature> {
    let named =
        |all: &[(&str, Kind)]| Vec::from_iter(all.iter().map(|it| (it.0.to_string(), it.1)));
    let grounds: &[(&str, Kind)] = match board.surface {
        Surface::Graph => &[("G", Kind::Graph)],
        Surface::Digraph => &[("G", Kind::Graph), ("arcs", Kind::List(&Kind::Data))],
        Surface::Hypergraph => &[("sets", Kind::List(&Kind::Data))],
        Surface::Edges | Surface::Ground => {
            return game.signatures_after(named(&[("edges", Kind::Text)]), |it| board.is_live[it]);
        }
        Surface::Grid | Surface::Hexagons => {
            let size = [("rows", Kind::Natural), ("columns", Kind::Natural)];
            let size = named(if let Start::Given = board.start { &size } else { &[] });
            let typed =
                game.signatures_after(named(&[("board", Kind::Text)]), |it| board.is_live[it]);
            return [game.signatures_after(size, |_| true), typed].concat();
        }
    };
    let with = |&ground: &(&str, Kind)| {
        let typed =
            game.signatures_after(named(&[ground, ("marks", Kind::Text)]), |it| board.is_live[it]);
        [game.signatures_after(named(&[ground]), |_| true), typed].concat()
    };
    let marks_first = grounds.get(1).map(|&arcs| {
        game.signatures_after(named(&[("marks", Kind::Text), arcs]), |it| board.is_live[it])
    });
    grounds.iter().flat_map(with).chain(marks_first.into_iter().flatten()).collect()
}

fn count(number: Option<i64>, argument: Option<usize>) -> Result<usize, Refusal> {
    let count = number.and_then(|it| usize::try_from(it).ok());
    count.ok_or_else(|| Refusal::new(argument, "the size of a board is two integers from 0 up"))
}

/// The graph whose edges are typed, and their marks.
fn marked_edges(
    text: &str,
    surface: Surface,
    allowed: &str,
    budget: &Budget,
) -> Result<(Edges<'static>, Vec<u8>), Fault> {
    let (mut ends, mut marks) = (Vec::new(), Vec::new());
    for edge in typed_edges(text) {
        let (pair, mark, span) = edge?;
        let symbol = typed_symbol(mark, allowed).ok_or_else(|| {
            let all = Vec::from_iter(allowed.chars().map(String::from)).join("`, `");
            Fault::Input(format!("a mark is one of `{all}`"), span.end - mark.len_utf8()..span.end)
        })?;
        ends.push(pair);
        marks.push(symbol as u8);
    }
    // Any two edges may touch.
    drop(budget.memory().charge(ends.len().saturating_pow(2).saturating_mul(32))?);
    Ok((Edges::touching(ends, surface), marks))
}

/// What the first arguments of a call say of its board.
struct Given<'a> {
    edges: Option<Edges<'a>>,
    /// Its size and symbols, if they are typed.
    typed: Option<(Size, Vec<u8>)>,
    /// How many arguments that takes.
    count: usize,
}

impl<'a> Given<'a> {
    fn read(
        surface: Surface,
        arguments: &'a [Argument],
        allowed: &str,
        budget: &Budget,
    ) -> Result<Given<'a>, Refusal> {
        let text = |place: usize| {
            if let Some(Argument::Text(text)) = arguments.get(place) { Some(&**text) } else { None }
        };
        if surface.has_rows() {
            let typed = text(0).map(|text| picture(text, allowed)).transpose()?;
            return Ok(Given { count: usize::from(typed.is_some()), typed, edges: None });
        }
        if surface.is_of_edges() {
            let (edges, marks) =
                marked_edges(text(0).unwrap_or_default(), surface, allowed, budget)
                    .map_err(blame(0))?;
            return Ok(Given {
                edges: Some(edges),
                typed: Some(((1, marks.len()), marks)),
                count: 1,
            });
        }
        let place = usize::from(text(0).is_some());
        let edges = match arguments.get(place).ok_or_else(Refusal::mismatch)? {
            Argument::Graph(graph) => {
                if surface != Surface::Digraph {
                    graph.refuse_arcs().map_err(blame(place))?;
                }
                graph.refuse_loops().map_err(blame(place))?;
                Edges::of(graph, surface, budget)?
            }
            list => Edges::listed(&data(list, place, budget)?, text(0).map(count_marks), surface)
                .ok_or_else(|| {
                let what = match surface {
                    Surface::Digraph if place == 1 => {
                        "arcs, such as `[[0,1],[1,2]]`, whose vertices count the marks from 0"
                    }
                    Surface::Digraph => "arcs, such as `[[0,1],[1,2]]`",
                    _ => "sets, such as `[[0,1],[1,2,3]]`",
                };
                Refusal::new(Some(place), format!("expected a list of {what}"))
            })?,
        };
        let marks =
            text(1 - place).map(|text| read_marks(edges.numbers.len(), edges.graph, text, allowed));
        let typed =
            marks.transpose().map_err(blame(1 - place))?.map(|marks| ((1, marks.len()), marks));
        Ok(Given { count: 1 + usize::from(typed.is_some()), edges: Some(edges), typed })
    }
}

fn picture(text: &str, allowed: &str) -> Result<(Size, Vec<u8>), Refusal> {
    Ok((measure(text, allowed).map_err(blame(0))?, typed_cells(text, allowed).collect()))
}

/// The position of a call, whose arguments fit one of its [`signatures`].
pub(crate) fn position(
    game: &RuleGame,
    board: &BoardGame,
    arguments: &[Argument],
    budget: &Budget,
) -> Result<Position, Refusal> {
    let allowed = BoardGame::spelled(board.symbols.or(Symbols::from_iter(*b"xo")));
    let Given { edges, typed, count: given } =
        Given::read(board.surface, arguments, &allowed, budget)?;
    let (first, is_typed) = (usize::from(edges.is_some()), typed.is_some());
    let is_by_size = edges.is_none() && typed.is_none() && matches!(board.start, Start::Given);
    let given = given + 2 * usize::from(is_by_size);
    let values =
        game.parameters(arguments, given, |it| typed.is_none() || board.is_live[it], budget)?;
    let game = &game.fixed_at(&values)?;
    let board = game.declared().board().unwrap_or(board);
    if board
        .counters
        .iter()
        .any(|&it| values[it].as_integer().is_none_or(|it| i16::try_from(it).is_err()))
    {
        return Err(Refusal::new(None, COUNTER_RANGE));
    }
    let (size, symbols) = match (&edges, typed, &board.start) {
        (_, Some((size, symbols)), _) => (size, Some(symbols)),
        (Some(edges), None, _) => ((1, edges.numbers.len()), None),
        (None, None, Start::Usual(text)) => picture(text, &allowed).map(|it| (it.0, Some(it.1)))?,
        (None, None, Start::Sized(size)) => {
            let [rows, columns] = size
                .each_ref()
                .map(|it| game.evaluate(&values, budget, |evaluator| evaluator.integer(it)));
            ((count(Some(rows?), None)?, count(Some(columns?), None)?), None)
        }
        (None, None, Start::Given) => {
            let side =
                |place| count(data(&arguments[place], place, budget)?.as_integer(), Some(place));
            ((side(0)?, side(1)?), None)
        }
    };
    let size = if size.0 == 0 || size.1 == 0 { (1, 0) } else { size };
    let _symbols = budget.memory().charge(size.0.saturating_mul(size.1))?;
    let symbols = symbols.unwrap_or_else(|| vec![b'.'; size.0 * size.1]);
    let held = Symbols::from_iter(b"xo".iter().copied().filter(|it| symbols.contains(it)))
        .or(board.symbols);
    if held.members().count() > MOST_SYMBOLS {
        return Err(Refusal::new(
            Some(first),
            format!("a board has at most {MOST_SYMBOLS} symbols besides `#`"),
        ));
    }
    let call = (!is_typed).then(|| {
        let ground = edges.iter().map(|it| it.call.clone());
        let rest =
            arguments[first..].iter().flat_map(|it| data(it, 0, budget)).map(|it| it.to_string());
        format!("{}({})", game.name(), joined(ground.chain(rest)))
    });
    let plan = Plan { size, edges, alphabet: Alphabet::new(held, &board.sides), arguments: values };
    let planes = if board.counters.is_empty() { plan.alphabet.planes() } else { usize::MAX };
    let position = match planes {
        1 if plan.fits::<u64>() => Plan::position::<u64, 1>,
        2 if plan.fits::<u64>() => Plan::position::<u64, 2>,
        _ if plan.fits::<u64>() => Plan::position::<u64, 5>,
        ..=2 if plan.fits::<u128>() => Plan::position::<u128, 2>,
        _ => Plan::position::<Wide, 5>,
    };
    position(&plan, (game, board), &symbols, call, budget)
}
