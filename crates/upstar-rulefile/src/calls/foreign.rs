//! Options that call a game with a board, or a game of the catalogue.

use foldhash::HashMap;
use parking_lot::RwLock;
use upstar_base::budget::Charge;
use upstar_rules::Fault;
use upstar_rules::catalogue::{Argument, Refusal};
use upstar_rules::graph::Graph;
use upstar_solve::AnyBoard;
use upstar_values::{Budget, Result};

use super::words::{self, Call, Words};
use super::{Callee, Calls, damaged};
use crate::datum::Datum;
use crate::eval::Evaluator;
use crate::source::At;
use crate::{Facts, RuleGame};

type MakeGraph = fn(&[usize], &Budget) -> Result<Graph>;

/// The graphs that an option can name, each with its number of arguments and their least value.
pub(crate) const GRAPHS: [(&str, usize, usize, MakeGraph); 5] = [
    ("path", 1, 0, |sizes, budget| Graph::path(sizes[0], budget)),
    ("cycle", 1, 3, |sizes, budget| Graph::cycle(sizes[0], budget)),
    ("complete", 1, 0, |sizes, budget| Graph::complete(sizes[0], budget)),
    ("star", 1, 0, |sizes, budget| Graph::star(sizes[0], budget)),
    ("grid", 2, 0, |sizes, budget| Graph::grid(sizes[0], sizes[1], budget)),
];

/// What the file fixes of an argument.
#[derive(PartialEq)]
pub(crate) enum Shape {
    Data,
    Text(String),
    /// One of [`GRAPHS`].
    Graph(usize),
}

/// One way in which the file calls a game.
pub(crate) struct Foreign {
    pub(crate) name: String,
    /// Its place in the file, or else what the catalogue knows of it.
    pub(crate) game: Option<usize>,
    pub(crate) facts: Option<Facts>,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) at: At,
}

/// The board that each call so far starts with, by the words of the call.
#[derive(Default)]
pub(super) struct Boards(RwLock<HashMap<Words, (AnyBoard, Charge)>>);

impl Calls {
    fn set_up(
        &self,
        foreign: &Foreign,
        mut data: &[Datum],
        budget: &Budget,
    ) -> Result<(AnyBoard, Charge), Refusal> {
        let misfit = |message: &str| Refusal::new(None, message);
        let (mut graphs, mut plain) = (Vec::new(), Vec::new());
        for shape in &foreign.shapes {
            let mut take = |count: usize| data.split_off(..count).ok_or_else(|| damaged(budget));
            match *shape {
                Shape::Data => plain.push(take(1)?[0].to_argument()),
                Shape::Text(ref text) => plain.push(Argument::Text(text.into())),
                Shape::Graph(graph) => {
                    let (name, count, least, make) = GRAPHS[graph];
                    let size = |it: &Datum| {
                        usize::try_from(it.as_integer()?).ok().filter(|&it| it >= least)
                    };
                    let sizes = take(count)?.iter().map(size).collect::<Option<Vec<_>>>();
                    let sizes = sizes.ok_or_else(|| {
                        misfit(&format!("`{name}` takes integers from {least} up"))
                    })?;
                    graphs.push(make(&sizes, budget)?);
                }
            }
        }
        let (mut graphs, mut plain) = (graphs.iter().map(Argument::Graph), plain.into_iter());
        let next =
            |shape: &Shape| if let Shape::Graph(_) = shape { graphs.next() } else { plain.next() };
        let arguments = Vec::from_iter(foreign.shapes.iter().filter_map(next));
        let position = match foreign.game {
            Some(index) => {
                RuleGame { file: self.file.clone(), index }.set_up(&arguments, budget)?
            }
            None => self.file.catalogue.set_up(&foreign.name, &arguments, budget)?,
        };
        let charge = budget.memory().charge(position.bytes() + 1024)?;
        let facts = foreign.game.map(|game| self.file.games[game].facts).or(foreign.facts);
        let is_endless = facts.is_some_and(|it| it.termination < position.termination());
        let board = position.into_board().ok_or_else(|| misfit("this is no single board"))?;
        // What the caller is was worked out from the defaults.
        if is_endless || facts.is_some_and(|it| it.is_impartial && !board.is_impartial()) {
            return Err(misfit(
                "with these arguments it has cycles or is partizan, and with its defaults it is not",
            ));
        }
        Ok((board, charge))
    }

    /// The board that a call starts with. `key` is the call with no board.
    fn first_board(
        &self,
        key: Words,
        call: (usize, &[Datum]),
        budget: &Budget,
    ) -> Result<AnyBoard, Fault> {
        if let Some(known) = self.boards.0.read().get(&key) {
            return Ok(known.0.clone());
        }
        let foreign = self.file.foreign.get(call.0).ok_or_else(|| damaged(budget))?;
        let made = self.set_up(foreign, call.1, budget).map_err(|refusal| refusal.fault)?;
        Ok(self.boards.0.write().entry(key).or_insert(made).0.clone())
    }

    pub(super) fn push_foreign(
        &self,
        place: usize,
        arguments: &[Datum],
        evaluator: &mut Evaluator<u64>,
        out: &mut Words,
    ) -> Result<()> {
        let start = out.len();
        words::push_call(out, Callee::Foreign(place), arguments);
        match self.first_board(out[start..].into(), (place, arguments), evaluator.budget) {
            Ok(board) => words::end_with_board(out, start, &board),
            Err(Fault::Limit(limit)) => return Err(limit),
            Err(Fault::Input(message, _)) => {
                let Foreign { name, at, .. } = &self.file.foreign[place];
                return Err(evaluator.fail(*at, format!("`{name}` refuses this call: {message}")));
            }
        }
        Ok(())
    }

    /// The board of a foreign call as it now stands.
    pub(super) fn board(&self, call: Call, budget: &Budget) -> Result<AnyBoard> {
        let Callee::Foreign(place) = call.callee() else { return Err(damaged(budget)) };
        let arguments = call.arguments(budget).collect::<Result<Vec<_>>>()?;
        let mut key = Words::new();
        words::push_call(&mut key, call.callee(), &arguments);
        let first =
            self.first_board(key, (place, &arguments), budget).map_err(|fault| match fault {
                Fault::Limit(limit) => limit,
                Fault::Input(..) => damaged(budget),
            })?;
        let bytes = Vec::from_iter(call.split_board().1.iter().flat_map(|word| word.to_le_bytes()));
        first.unpack(&bytes).ok_or_else(|| damaged(budget))
    }
}
