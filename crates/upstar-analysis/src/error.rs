//! What the engines' failures mean to a user.

pub use upstar_formats::error::{Error, Result, counted, size};
use upstar_rules::Fault;
use upstar_solve::Failure;

pub(crate) fn plies(count: impl Into<u64>) -> String {
    match count.into() {
        1 => "1 ply".into(),
        count => format!("{count} plies"),
    }
}

/// The error for a game's refusal of its input.
pub fn faulty(fault: Fault) -> Error {
    match fault {
        Fault::Input(message, span) => Error::input(message).at(span),
        Fault::Limit(limit) => limit.into(),
    }
}

/// The error for a refusal by the engine of infinite games.
pub fn refused(fault: upstar_infinite::Fault) -> Error {
    match fault {
        upstar_infinite::Fault::Input(message) => Error::input(message),
        upstar_infinite::Fault::Limit(limit) => limit.into(),
    }
}

/// Converts without naming an internal type in a public `impl`.
pub fn failed(failure: Failure) -> Error {
    match failure {
        Failure::Limit(limit) => limit.into(),
        Failure::Needs(bytes) => Error::needing(bytes),
        Failure::Cycle => Error::input(
            "play came back to an earlier position, in rules that do not say that it can: add `with_cycles` in Rust, or `cycles=True` in Python",
        ),
        Failure::Loopy => Error::input(
            "this is defined only for short games, and here play can go on for ever; `value`, `results` and `onside` take loopy games, and `ko_thermograph` takes kos",
        ),
        Failure::Declared => Error::input(
            "in normal play, a game with a goal, a mark or points has no value, sum or negative; `results` says who wins, and games for points add to each other and to scoring games",
        ),
        Failure::Points => Error::input(
            "a game for points is not labelled, and has no misère play; `left_score`, `right_score` and `best_moves` solve it",
        ),
        Failure::NoPoints => Error::input(
            "only a game for points, or a sum of those, has a score; `results` says who wins any other",
        ),
        Failure::Misfit | Failure::Superseded => Error::input(
            "a checkpoint or another process gave states that do not fit this game; remove any checkpoint, and start again",
        ),
        Failure::Unexplored => Error::input(
            "the answer is unknown: it depends on a position that is marked as unexplored",
        ),
    }
}

/// The error for text that was not read.
pub fn misread(fault: upstar_values::notation::Misread) -> Error {
    match fault {
        upstar_values::notation::Misread::Text(message, span) => Error::input(message).at(span),
        upstar_values::notation::Misread::Limit(limit) => limit.into(),
    }
}
