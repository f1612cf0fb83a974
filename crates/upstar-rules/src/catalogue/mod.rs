//! What a game's file says of the game, beside its rules. [`games::catalogue`](crate::games::catalogue) lists the entries.

mod arguments;
mod boards;
mod genre;

pub use arguments::{Argument, Kind, Refusal, blame};
pub(crate) use arguments::{FromArgument, Many, Positive};
use fastrand::Rng;
pub use genre::Genre;
use upstar_values::Budget;

use crate::{Receiver, Ruleset};

/// All that is known of a game, apart from how to make its positions.
#[derive(Debug)]
pub struct About {
    /// Its function in the calculator.
    pub name: &'static str,
    /// Its rules in a sentence or two of Markdown.
    pub help: &'static str,
    /// Lines of the calculator, each with what it prints.
    pub examples: &'static [(&'static str, &'static str)],
    /// A call that gives a small position, which the tests print, draw and play.
    pub sample: &'static str,
    /// The positions on which the tests check its hooks.
    pub trials: Trials,
}

/// Positions on which hooks are held against plain search.
#[derive(Debug)]
pub enum Trials {
    /// Random boards, whose cells are drawn from these symbols, in these sizes.
    Boards(&'static str, &'static [(usize, usize)]),
    /// Random graphs, whose marks are drawn from these symbols, with at most so many vertices.
    Graphs(&'static str, usize),
    /// Random arguments.
    Calls(fn(&mut Rng) -> Vec<Argument<'static>>),
    /// In a game that is not short: every state that play reaches from this board.
    States(&'static str),
}

/// What a game is played on, as far as a sweep can list its positions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Board {
    /// A grid. The fields are the constants of [`GridGame`](crate::grid::GridGame).
    Grid {
        /// What a cell may hold.
        symbols: String,
        /// The reflections that keep the game tree.
        mirrors: [bool; 3],
        /// Whether the empty board may be illegal, though others of its size are not.
        needs_pieces: bool,
        /// Whether the board is always a whole square.
        is_square: bool,
    },
    /// A single row.
    Row {
        /// What a place in it may hold.
        symbols: &'static str,
        /// Whether reversing it keeps the game tree.
        reverses: bool,
    },
    /// Any graph.
    Graph,
    /// Anything else.
    Other,
}

/// A game of the catalogue, whose positions go to a receiver of type `T`.
pub struct Entry<T: Receiver> {
    /// Its name, help and samples.
    pub about: About,
    /// The heading that it comes under, which the list of games sets.
    pub genre: Genre,
    /// What it is played on.
    pub board: Board,
    /// Each way to call it.
    pub signatures: Vec<Signature<T>>,
}

/// What the receiver makes of a position, unless the arguments describe none.
pub type Made<T> = Result<<T as Receiver>::Output, Refusal>;

/// One way to call a game.
pub struct Signature<T: Receiver> {
    /// The name and the kind of each parameter.
    pub parameters: Vec<(&'static str, Kind)>,
    /// Makes the position from one argument for each parameter.
    pub run: fn(SetUp<T>, &[Argument]) -> Made<T>,
}

/// Where a position goes, and the budget for making it.
pub struct SetUp<'b, T> {
    /// Takes the position.
    pub receiver: T,
    /// Pays for it.
    pub budget: &'b Budget,
}

impl<T: Receiver> SetUp<'_, T> {
    pub(crate) fn position<R: Ruleset<Frame = ()>>(self, rules: R, at: R::Position) -> Made<T> {
        Ok(self.receiver.receive(rules, (), at))
    }
}

/// A [`Signature`], written as a closure that takes a [`SetUp`] and then typed parameters.
macro_rules! signature {
    (|$set_up:ident $(, $name:ident: $type:ty)*| $body:expr) => {
        $crate::catalogue::Signature {
            parameters: vec![$((stringify!($name), <$type as $crate::catalogue::FromArgument>::KIND)),*],
            run: |$set_up, arguments| {
                let mut _place = 0;
                $(
                    #[allow(non_snake_case)]
                    let $name: $type = $crate::catalogue::FromArgument::nth(arguments, _place)?;
                    _place += 1;
                )*
                let _ = arguments;
                $body
            },
        }
    };
}

pub(crate) use signature;

impl<T: Receiver> Entry<T> {
    pub(crate) fn new(about: About, signatures: Vec<Signature<T>>) -> Self {
        Entry { about, genre: Genre::Boards, board: Board::Other, signatures }
    }

    /// The same, for a game whose call takes a row of these symbols.
    pub(crate) fn on_row(self, symbols: &'static str, reverses: bool) -> Self {
        Entry { board: Board::Row { symbols, reverses }, ..self }
    }

    /// Makes a position, by the first signature that takes such arguments.
    pub fn set_up(&self, arguments: &[Argument], budget: &Budget, receiver: T) -> Made<T> {
        let fits = |signature: &&Signature<T>| {
            let kinds = signature.parameters.iter().map(|parameter| parameter.1);
            kinds.len() == arguments.len() && kinds.zip(arguments).all(|(kind, it)| kind.admits(it))
        };
        let signature = self.signatures.iter().find(fits).ok_or_else(Refusal::mismatch)?;
        (signature.run)(SetUp { receiver, budget }, arguments)
    }
}

/// A random string of `symbols`.
pub fn random_word(random: &mut Rng, symbols: &str, length: usize) -> String {
    (0..length).filter_map(|_| random.choice(symbols.bytes()).map(char::from)).collect()
}

/// From one to `count` random numbers, each from 1 to `most`.
pub(crate) fn random_numbers(random: &mut Rng, count: usize, most: usize) -> Vec<usize> {
    (0..random.usize(1..=count)).map(|_| random.usize(1..=most)).collect()
}
