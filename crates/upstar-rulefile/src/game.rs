//! The games of a file, with their names resolved.

use upstar_rules::{Objective, Termination};
use upstar_values::{Budget, Limit};

use crate::boards::BoardGame;
use crate::calls::{CallGame, Foreign};
use crate::catalogue::Catalogue;
use crate::ends::Ends;
use crate::expr::{Expr, Recursive};
use crate::source::{At, Remark, Source};
use crate::syntax::Sort;

/// The most parameters that a game has.
pub(crate) const MOST_PARAMETERS: usize = 12;

pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) sort: Sort,
    pub(crate) default: Option<Expr>,
}

/// What is known of a game before any position of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Facts {
    /// Whether it never matters who is to move.
    pub is_impartial: bool,
    /// How play can go.
    pub termination: Termination,
    /// What is searched for, if the game has no value and always ends.
    pub objective: Option<Objective>,
    /// Who wins endless play, unless that is a draw.
    pub endless_winner: Option<upstar_values::Player>,
    /// Whether a turn can have several moves.
    pub moves_again: bool,
}

impl Facts {
    /// Those of an impartial game that ends when there is no move.
    pub const PLAIN: Facts = Facts {
        is_impartial: true,
        termination: Termination::Short,
        objective: None,
        endless_winner: None,
        moves_again: false,
    };
}

pub(crate) enum Body {
    Calls(CallGame),
    Board(Box<BoardGame>),
}

pub(crate) struct Game {
    pub(crate) name: String,
    pub(crate) at: At,
    pub(crate) comments: Vec<String>,
    /// They are its first variables.
    pub(crate) parameters: Vec<Parameter>,
    /// Each with the line that states it.
    pub(crate) requirements: Vec<(Expr, String)>,
    pub(crate) ends: Ends,
    /// How many variables its clauses need.
    pub(crate) variables: usize,
    pub(crate) facts: Facts,
    pub(crate) body: Body,
}

impl Game {
    pub(crate) fn has_fixed(&self) -> bool {
        self.parameters.iter().any(|it| it.sort == Sort::Fixed)
    }

    pub(crate) fn board(&self) -> Option<&BoardGame> {
        if let Body::Board(board) = &self.body { Some(board) } else { None }
    }
}

pub(crate) struct File {
    pub(crate) source: Source,
    pub(crate) games: Vec<Game>,
    pub(crate) defs: Vec<Recursive>,
    /// The games that its options call, other than its own with no board.
    pub(crate) foreign: Vec<Foreign>,
    pub(crate) catalogue: &'static dyn Catalogue,
    pub(crate) notes: Vec<Remark>,
}

impl File {
    /// Turns any mistake that stopped an evaluator into the failure of the whole call.
    /// `position` says where in play it was met.
    #[cold]
    pub(crate) fn report(
        &self,
        limit: Limit,
        mistake: Option<Remark>,
        position: impl FnOnce() -> String,
        budget: &Budget,
    ) -> Limit {
        let Some(mistake) = mistake else { return limit };
        budget.fail(format!("{}, in `{:.200}`", self.source.placed(&mistake), position()))
    }
}

/// Files with the same text have the same games.
impl PartialEq for File {
    fn eq(&self, other: &File) -> bool {
        std::ptr::eq(self, other) || self.source.text == other.source.text
    }
}

impl Eq for File {}
