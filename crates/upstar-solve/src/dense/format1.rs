//! Turns the steps that formats 1 and 2 kept whole into pages. docs/large-games.md describes them.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;

use super::page::{PAGE, Page, pack_bits, words_of};
use super::run::Run;
use super::settled::SettledTier;
use super::{CheckpointStore, PageFile, Result, WORD};

fn read_set(input: &mut dyn Read) -> io::Result<u64> {
    let mut bytes = [0; 8];
    input.read_exact(&mut bytes).map(|()| u64::from_le_bytes(bytes))
}

/// What `read` makes of a step, if there is one. Its outer result is the file's, and its inner one the run's.
fn convert<T>(
    old: &mut dyn CheckpointStore,
    step: &str,
    mut read: impl FnMut(&mut dyn Read) -> io::Result<Result<T>>,
) -> Result<Option<T>> {
    let mut made = None;
    let is_found = old.load(step, &mut |input| {
        if made.insert(read(input)?).is_err() {
            io::copy(input, &mut io::sink())?;
        }
        Ok(())
    })?;
    made.filter(|_| is_found).transpose()
}

/// Leaves a reader with a failure of the run.
macro_rules! or_stop {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(failure) => return Ok(Err(failure.into())),
        }
    };
}

impl Run<'_> {
    /// The reached states of the tier with these `words`. Their step began with so many words `before` them.
    pub(super) fn old_reach(
        &self,
        old: &mut dyn CheckpointStore,
        step: &str,
        (before, words): (usize, Range<usize>),
    ) -> Result<Option<Arc<dyn PageFile>>> {
        let (Some(store), pages) = (self.store, words.len().div_ceil(PAGE)) else {
            return Ok(None);
        };
        let writer = convert(old, step, |input| {
            io::copy(&mut input.take(8 * before as u64), &mut io::sink())?;
            let mut writer = or_stop!(store.create(step, self.peers.share, pages));
            for page in 0..pages {
                let sets = words_of(&words, page).map(|_| read_set(input));
                let packed = or_stop!(pack_bits(sets.collect::<io::Result<Vec<_>>>()?.into_iter()));
                or_stop!(self.budget.poll().and_then(|()| writer.push(&packed)));
            }
            Ok(Ok(writer))
        })?;
        Ok(writer.map(|writer| writer.finish(Vec::new())).transpose()?)
    }

    /// The labels of the tier with these `words`.
    pub(super) fn old_labels(
        &mut self,
        old: &mut dyn CheckpointStore,
        step: &str,
        words: Range<usize>,
    ) -> Result<Option<SettledTier>> {
        let output = convert(old, step, |input| {
            let mut output = or_stop!(self.output(step, &words));
            for page in 0..words.len().div_ceil(PAGE) {
                let length = words_of(&words, page).len();
                let mut page = or_stop!(Page::new(length, self.budget.memory()));
                for word in 0..length {
                    let group = &mut page.groups[word / WORD];
                    group.not_won[word % WORD] = read_set(input)?;
                    input.read_exact(&mut group.low[word % WORD])?;
                }
                or_stop!(self.put(&mut output, vec![page]));
            }
            Ok(Ok(output))
        })?;
        output.map(|output| self.finish(output, words)).transpose()
    }
}
