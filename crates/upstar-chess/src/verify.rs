//! The check of a table: each label must follow from those of the position's options.
//!
//! It makes plain moves one at a time, and shares only the index with the generator.

use std::convert::Infallible;

use rayon::prelude::*;
use upstar_base::threads::pool;
use upstar_solve::dense::{Score, WORD};
use upstar_values::{Budget, Result};

use crate::table::Bytes;
use crate::table::decode;
use crate::{Table, Tables};

fn in_words(score: Score) -> String {
    score.plies().map_or("a draw".into(), |plies| format!("a {} in {plies} plies", score.verdict()))
}

/// Given that its successors are right: how many legal entries a table has, or its first flaw.
pub fn verify(
    table: &Table,
    successors: &Tables,
    threads: usize,
    budget: &Budget,
) -> Result<Result<u64, String>> {
    let check = |entry: usize| {
        let own = (&table.layout, Bytes::Whole(&table.plies));
        let (position, byte) = (table.layout.position(entry), own.1.entry(entry));
        if !position.is_legal() {
            return if byte == 0 {
                Ok(0)
            } else {
                Err(format!("entry {entry} is no legal position, but has a label"))
            };
        }
        let Ok(best) = position.best(|next| Ok::<_, Infallible>(successors.score(own, next)));
        match best == decode(byte) {
            true => Ok(1),
            false => Err(format!(
                "{} is labelled {}, but its options make it {}",
                position.fen(1),
                in_words(decode(byte)),
                in_words(best)
            )),
        }
    };
    let word =
        |word: usize| (word * WORD..(word + 1) * WORD).map(check).sum::<Result<u64, String>>();
    let pool = pool(threads.min(64))?;
    let mut legal = 0;
    for first in (0..table.plies.len()).step_by(1 << 10) {
        budget.poll()?;
        let words = (first..table.plies.len().min(first + (1 << 10))).into_par_iter();
        match pool
            .install(|| words.map(word).collect::<Vec<_>>())
            .into_iter()
            .sum::<Result<u64, _>>()
        {
            Ok(count) => (legal += count, budget.advance(count)),
            Err(flaw) => return Ok(Err(flaw)),
        };
    }
    Ok(Ok(legal))
}
