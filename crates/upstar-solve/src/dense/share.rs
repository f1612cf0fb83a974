//! How the processes of a cluster divide a tier, and talk. One process alone is a cluster of one.

use std::ops::Range;

use upstar_rules::Pack;
use upstar_values::Budget;

use super::Result;
use crate::{Failure, Network};

/// One process's part of every tier: a run of pages. Neighbours have their options in the same few pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Share {
    /// Its number, from 0.
    pub process: usize,
    /// How many there are.
    pub processes: usize,
}

impl Share {
    /// The share of a process that works alone.
    pub const WHOLE: Share = Share { process: 0, processes: 1 };

    /// Its pages, in a tier that has so many.
    pub fn of(self, pages: usize) -> Range<usize> {
        let start =
            |process: usize| (pages as u64 * process as u64 / self.processes as u64) as usize;
        start(self.process)..start(self.process + 1)
    }

    /// The process that has `page`.
    pub(super) fn owner(self, page: usize, pages: usize) -> usize {
        (((page as u64 + 1) * self.processes as u64 - 1) / pages as u64) as usize
    }
}

pub(super) struct Peers<'p> {
    network: Option<&'p mut dyn Network>,
    pub(super) share: Share,
    pub(super) budget: &'p Budget,
}

impl<'p> Peers<'p> {
    pub(super) fn new(network: Option<&'p mut dyn Network>, budget: &'p Budget) -> Peers<'p> {
        let (process, processes) = network.as_ref().map_or((0, 1), |network| network.place());
        Peers { network, share: Share { process, processes }, budget }
    }

    pub(super) fn is_alone(&self) -> bool {
        self.share.processes == 1
    }

    /// An empty message for each process.
    pub(super) fn blank(&self) -> Vec<Vec<u8>> {
        vec![Vec::new(); self.share.processes]
    }

    /// Gives each process's message to this one, and whether any process `is_busy`.
    pub(super) fn exchange(
        &mut self,
        mut messages: Vec<Vec<u8>>,
        is_busy: bool,
    ) -> Result<(Vec<Vec<u8>>, bool)> {
        let Some(network) = &mut self.network else { return Ok((messages, is_busy)) };
        let _messages =
            self.budget.memory().charge(4 * messages.iter().map(Vec::len).sum::<usize>())?;
        messages.iter_mut().for_each(|message| message.push(is_busy.into()));
        let mut messages = network.exchange(messages, self.budget)?;
        let flags = Vec::from_iter(messages.iter_mut().map(Vec::pop));
        Ok((messages, flags.contains(&Some(1))))
    }

    /// Whether this `holds` in any process.
    pub(super) fn any(&mut self, holds: bool) -> Result<bool> {
        Ok(self.exchange(self.blank(), holds)?.1)
    }

    /// What each process says.
    pub(super) fn gather<T: Pack>(&mut self, own: &T) -> Result<Vec<T>> {
        let mut messages = self.blank();
        messages.iter_mut().for_each(|message| own.pack(message));
        let said = |message: &Vec<u8>| T::unpack(&mut &message[..]).ok_or(Failure::Misfit);
        self.exchange(messages, false)?.0.iter().map(said).collect()
    }
}

/// Adds a compressed page to a message.
pub(super) fn put_page(message: &mut Vec<u8>, page: usize, packed: &[u8]) {
    (page, packed.len()).pack(message);
    message.extend_from_slice(packed);
}

/// The pages in some messages, each with its number.
pub(super) fn pages_in(messages: &[Vec<u8>]) -> Result<Vec<(usize, &[u8])>> {
    let mut pages = Vec::new();
    for mut bytes in messages.iter().map(Vec::as_slice) {
        while !bytes.is_empty() {
            let (page, length) = <(usize, usize)>::unpack(&mut bytes).ok_or(Failure::Misfit)?;
            pages.push((page, bytes.split_off(..length).ok_or(Failure::Misfit)?));
        }
    }
    Ok(pages)
}
