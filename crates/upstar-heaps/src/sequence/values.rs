//! A list of Grundy values that takes as few bytes for each as it can.

use upstar_base::budget::Charge;
use upstar_values::{Budget, Limit, Result};

/// The values are in `bytes`, or else in `low` and `high`.
pub(super) struct Values {
    bytes: Vec<u8>,
    low: Vec<u16>,
    /// The upper halves; empty while they are all zero.
    high: Vec<u16>,
    /// Every bit that some value has.
    bits: u32,
    charge: Charge,
}

impl Values {
    pub(super) fn new(budget: &Budget) -> Values {
        let (bytes, low, high) = Default::default();
        Values { bytes, low, high, bits: 0, charge: budget.memory().open() }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.bytes.len() + self.low.len()
    }

    #[inline]
    pub(super) fn get(&self, heap: usize) -> u32 {
        if let Some(&byte) = self.bytes.get(heap) {
            return byte.into();
        }
        u32::from(self.low[heap]) | self.high.get(heap).map_or(0, |&high| u32::from(high) << 16)
    }

    /// The lower sixteen bits of each value, from heap 0.
    pub(super) fn halves(&self) -> impl Iterator<Item = u16> + Clone {
        self.bytes.iter().copied().map(u16::from).chain(self.low.iter().copied())
    }

    /// The same as a slice, once the list has been [widened](Values::widen).
    #[inline]
    pub(super) fn low(&self) -> &[u16] {
        &self.low
    }

    /// The values, while each takes one byte; and otherwise nothing.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The least power of two above every value, and so above every nim-sum of them.
    #[inline]
    pub(super) fn ceiling(&self) -> usize {
        1 << (u32::BITS - self.bits.leading_zeros())
    }

    /// Gives each value at least two bytes.
    pub(super) fn widen(&mut self) -> Result<()> {
        if !self.bytes.is_empty() {
            self.low = self.charge.reserved(self.bytes.len())?;
            self.low.extend(std::mem::take(&mut self.bytes).into_iter().map(u16::from));
            self.charge.lower(2 * self.low.capacity());
        }
        Ok(())
    }

    /// Gives each value one byte, if that is enough.
    pub(super) fn narrow(&mut self) -> Result<()> {
        if !self.low.is_empty() && self.bits >> 8 == 0 {
            self.bytes = self.charge.reserved(self.low.len())?;
            self.bytes.extend(std::mem::take(&mut self.low).into_iter().map(|value| value as u8));
            self.charge.lower(self.bytes.capacity());
        }
        Ok(())
    }

    #[inline]
    pub(super) fn push(&mut self, value: u32) -> Result<()> {
        match u8::try_from(value) {
            Ok(byte) if self.low.is_empty() => {
                if self.bytes.len() == self.bytes.capacity() {
                    self.grow()?;
                }
                self.bytes.push(byte);
            }
            _ => self.push_wide(value)?,
        }
        self.bits |= value;
        Ok(())
    }

    /// The longest sequences are of bytes, and doubling would charge for much that they never use.
    #[cold]
    fn grow(&mut self) -> Result<()> {
        let more = self.bytes.len() / 8 + 64;
        self.charge.grow(more)?;
        self.bytes.try_reserve_exact(more).or(Err(Limit::Memory))
    }

    #[inline]
    fn push_wide(&mut self, value: u32) -> Result<()> {
        self.widen()?;
        if (self.bits | value) >> 16 != 0 {
            self.high.truncate(self.low.len());
            while self.high.len() < self.low.len() {
                self.charge.push(&mut self.high, 0)?;
            }
            self.charge.push(&mut self.high, (value >> 16) as u16)?;
        }
        self.charge.push(&mut self.low, value as u16)
    }
}
