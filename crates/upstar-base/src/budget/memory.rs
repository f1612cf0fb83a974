//! The memory account: size is charged before it is allocated.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{Limit, Result};
use crate::tables::advise_huge_pages;

/// A number of bytes that may be in use at once.
#[derive(Debug)]
pub struct Memory {
    limit: usize,
    used: AtomicUsize,
}

/// Bytes held against a [`Memory`] until this is dropped.
#[derive(Debug)]
pub struct Charge {
    memory: Arc<Memory>,
    bytes: usize,
}

impl Memory {
    /// An empty account.
    pub fn new(limit: usize) -> Arc<Memory> {
        Arc::new(Memory { limit: limit.min(isize::MAX as usize), used: AtomicUsize::new(0) })
    }

    /// The most that may be charged.
    pub fn limit(&self) -> usize {
        self.limit
    }

    /// What is charged now.
    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    /// A charge of nothing, to be grown.
    pub fn open(self: &Arc<Self>) -> Charge {
        Charge { memory: Arc::clone(self), bytes: 0 }
    }

    /// Reserves `bytes`, or fails and reserves nothing.
    pub fn charge(self: &Arc<Self>, bytes: usize) -> Result<Charge> {
        let mut charge = self.open();
        charge.grow(bytes)?;
        Ok(charge)
    }
}

impl Charge {
    /// Reserves `bytes` more.
    pub fn grow(&mut self, bytes: usize) -> Result<()> {
        let limit = self.memory.limit;
        let add = |used: usize| used.checked_add(bytes).filter(|&total| total <= limit);
        self.memory.used.fetch_update(Relaxed, Relaxed, add).map_err(|_| Limit::Memory)?;
        self.bytes += bytes;
        Ok(())
    }

    /// Raises the charge to `bytes` if it is lower.
    #[inline]
    pub fn cover(&mut self, bytes: usize) -> Result<()> {
        if bytes > self.bytes { self.grow(bytes - self.bytes) } else { Ok(()) }
    }

    /// What it holds.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Lowers the charge to `bytes` if it is higher.
    pub fn lower(&mut self, bytes: usize) {
        let excess = self.bytes.saturating_sub(bytes);
        self.memory.used.fetch_sub(excess, Relaxed);
        self.bytes -= excess;
    }

    /// Gives back everything.
    #[inline]
    pub fn release(&mut self) {
        if self.bytes > 0 {
            self.memory.used.fetch_sub(std::mem::take(&mut self.bytes), Relaxed);
        }
    }

    /// An empty list with room for `len` items, paid for first.
    pub fn reserved<T>(&mut self, len: usize) -> Result<Vec<T>> {
        self.grow(len.saturating_mul(size_of::<T>()))?;
        let mut list = Vec::new();
        list.try_reserve_exact(len).map_err(|_| Limit::Memory)?;
        advise_huge_pages(list.as_ptr(), len);
        Ok(list)
    }

    /// A list of `len` copies of `item`, paid for first.
    pub fn filled<T: Clone>(&mut self, len: usize, item: T) -> Result<Vec<T>> {
        let mut list = self.reserved(len)?;
        list.resize(len, item);
        Ok(list)
    }

    /// Appends to `list`, first paying for any growth of its buffer.
    #[inline]
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<()> {
        if list.len() == list.capacity() {
            let more = list.capacity().max(4);
            self.grow(more.saturating_mul(size_of::<T>()))?;
            list.try_reserve_exact(more).map_err(|_| Limit::Memory)?;
            advise_huge_pages(list.as_ptr(), list.capacity());
        }
        list.push(item);
        Ok(())
    }
}

impl Drop for Charge {
    fn drop(&mut self) {
        self.release();
    }
}
