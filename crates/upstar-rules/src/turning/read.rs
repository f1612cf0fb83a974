//! Reads the code of a game of coins, or its name.

use super::{Clause, TurningCode};
use crate::Fault;

const NAMES: [(&str, &str); 7] = [
    ("turningturtles", "1-2"),
    ("mockturtles", "1-3"),
    ("moebius", "1-5"),
    ("mogul", "1-7"),
    ("ruler", "1+C"),
    ("turnips", "3E"),
    ("grunt", "4FS"),
];

/// Takes a number from the start of `rest`, unless there is none, or it is 0 or too large.
fn number(rest: &mut &str) -> Option<usize> {
    let after = rest.trim_start_matches(|it: char| it.is_ascii_digit());
    let number = rest[..rest.len() - after.len()].parse().ok().filter(|&it| it > 0)?;
    *rest = after;
    Some(number)
}

fn eat(rest: &mut &str, signs: &[char]) -> bool {
    rest.trim_start().strip_prefix(signs).map(|after| *rest = after.trim_start()).is_some()
}

/// Takes a clause from the start of `rest`, or says what should be there.
fn clause(rest: &mut &str) -> Result<Clause, &'static str> {
    let least = number(rest).ok_or(
        "expected a number of coins from 1 up, as in `3`, `1-3` or `2+`, or a name such as `ruler`",
    )?;
    let most = if eat(rest, &['-', '–']) {
        let mut after = *rest;
        let most = number(&mut after).filter(|&most| most >= least);
        most.inspect(|_| *rest = after)
            .ok_or("a range goes from the smaller number to the larger")?
    } else if eat(rest, &['+']) {
        usize::MAX
    } else {
        least
    };
    let mut clause = Clause { counts: [least, most], ..Clause::default() };
    while !rest.is_empty() && !rest.trim_start().starts_with(',') {
        if eat(rest, &['E', 'e']) {
            clause.is_equally_spaced = true;
        } else if eat(rest, &['S', 's']) {
            clause.is_symmetric = true;
        } else if eat(rest, &['F', 'f']) {
            clause.has_first = true;
        } else if !eat(rest, &['C', 'c']) {
            return Err(
                "a condition is `C`, `E`, `S`, `F` or such as `C(5)`; commas go between clauses",
            );
        } else if eat(rest, &['(']) {
            let within = number(rest).filter(|_| eat(rest, &[')']));
            let within =
                within.ok_or("expected a number from 1 up in parentheses, as in `C(5)`")?;
            clause.within = Some(within.min(clause.within.unwrap_or(usize::MAX)));
        } else {
            clause.is_consecutive = true;
        }
    }
    Ok(clause)
}

impl TurningCode {
    /// Reads `1-3`, `2+C,3E`, `1-3C(5)` or the name of a game.
    pub(crate) fn read(text: &str) -> Result<TurningCode, Fault> {
        let name = text.replace(['-', '_', ' '], "").to_lowercase();
        let text = NAMES.iter().find(|it| it.0 == name).map_or(text.trim_end(), |it| it.1);
        let (mut rest, mut clauses) = (text.trim_start(), Vec::new());
        while clauses.is_empty() || eat(&mut rest, &[',']) {
            clauses.push(clause(&mut rest).map_err(|message| {
                let at = text.len() - rest.len();
                Fault::Input(message.into(), at..at + rest.chars().next().map_or(0, char::len_utf8))
            })?);
        }
        Ok(TurningCode(clauses.into()))
    }
}
