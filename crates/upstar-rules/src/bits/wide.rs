//! A set of any size. One that fits in a few words, as most parts of a large board do, takes a short path.

use std::hash::{Hash, Hasher};

use super::Bits;

/// How many words need no heap memory.
const LOW: usize = 4;

/// Words from the lowest up. The last of the high ones is never zero, so equal sets have equal words.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wide {
    low: [u64; LOW],
    high: Option<Box<[u64]>>,
}

impl Hash for Wide {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_usize(self.len_in_words());
        self.words().take(self.len_in_words()).for_each(|word| state.write_u64(word));
    }
}

impl Wide {
    /// `word` is not asked for any index from `len` on.
    #[inline]
    fn from_fn(len: usize, word: impl Fn(usize) -> u64) -> Wide {
        let low = std::array::from_fn(|index| if index < len { word(index) } else { 0 });
        let last = (LOW..len).rfind(|&index| word(index) != 0);
        Wide { low, high: last.map(|last| (LOW..last + 1).map(word).collect()) }
    }

    #[inline]
    fn high(&self) -> &[u64] {
        self.high.as_deref().unwrap_or_default()
    }

    #[inline]
    fn words(&self) -> impl Iterator<Item = u64> {
        self.low.iter().chain(self.high()).copied()
    }

    /// How many words there are, up to the last that is not zero.
    #[inline]
    fn len_in_words(&self) -> usize {
        match &self.high {
            Some(high) => LOW + high.len(),
            None => self.low.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1),
        }
    }

    #[inline]
    fn at(&self, index: usize) -> u64 {
        match self.low.get(index) {
            Some(&word) => word,
            None => self.high().get(index - LOW).copied().unwrap_or(0),
        }
    }

    /// Two neighbouring words; one before the first is zero.
    #[inline]
    fn pair(&self, low: usize) -> u128 {
        u128::from(self.at(low.wrapping_add(1))) << 64 | u128::from(self.at(low))
    }

    /// Combines the sets word by word. Zeros must give zero.
    #[inline]
    fn zip(&self, other: &Wide, combine: impl Fn(u64, u64) -> u64) -> Wide {
        let low = std::array::from_fn(|index| combine(self.low[index], other.low[index]));
        if self.high.is_none() && other.high.is_none() {
            return Wide { low, high: None };
        }
        let (a, b) = (self.high(), other.high());
        let word = |index: usize| combine(*a.get(index).unwrap_or(&0), *b.get(index).unwrap_or(&0));
        let last = (0..a.len().max(b.len())).rfind(|&index| word(index) != 0);
        Wide { low, high: last.map(|last| (0..last + 1).map(word).collect()) }
    }
}

impl Bits for Wide {
    const CAPACITY: usize = usize::MAX;

    fn below(count: usize) -> Self {
        Wide::from_fn(count.div_ceil(64), |index| u64::below((count - 64 * index).min(64)))
    }

    fn from_word(word: u64) -> Self {
        Wide::from_fn(1, |_| word)
    }

    fn single(index: usize) -> Self {
        Wide::from_fn(index / 64 + 1, |word| u64::from(word == index / 64) << (index % 64))
    }

    fn word(&self) -> u64 {
        self.low[0]
    }

    #[inline]
    fn narrowed(&self) -> u128 {
        self.pair(0)
    }

    #[inline]
    fn from_narrow(narrow: u128) -> Self {
        Wide::from_fn(2, |index| (narrow >> (64 * index)) as u64)
    }

    fn and(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    fn or(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    fn minus(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    fn xor(&self, other: &Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    fn meets(&self, other: &Self) -> bool {
        self.words().zip(other.words()).any(|(a, b)| a & b != 0)
    }

    fn raised(&self, count: usize) -> Self {
        let skip = count / 64 + 1;
        let word =
            |index: usize| (self.pair(index.wrapping_sub(skip)) << (count % 64) >> 64) as u64;
        Wide::from_fn(self.len_in_words() + skip, word)
    }

    fn lowered(&self, count: usize) -> Self {
        let word = |index| (self.pair(index + count / 64) >> (count % 64)) as u64;
        Wide::from_fn((LOW + self.high().len()).saturating_sub(count / 64), word)
    }

    fn reversed(&self, width: usize) -> Self {
        let len = width.div_ceil(64);
        Wide::from_fn(len, |index| self.at(len - 1 - index).reverse_bits())
            .lowered(64 * len - width)
    }

    fn carried_along(&self, links: &Self) -> Self {
        let mut carry = 0;
        let changed = (0..=self.len_in_words().max(links.len_in_words())).map(|index| {
            carry = (carry >> 64) + u128::from(self.at(index)) + u128::from(links.at(index));
            carry as u64 ^ links.at(index)
        });
        let words: smallvec::SmallVec<[u64; 16]> = changed.collect();
        Wide::from_fn(words.len(), |index| words[index])
    }

    #[inline]
    fn is_empty(&self) -> bool {
        self.low == [0; LOW] && self.high.is_none()
    }

    fn len(&self) -> usize {
        self.words().map(|word| word.len()).sum()
    }

    fn first(&self) -> Option<usize> {
        self.words().enumerate().find_map(|(index, word)| Some(64 * index + word.first()?))
    }

    fn end(&self) -> usize {
        self.len_in_words().checked_sub(1).map_or(0, |last| 64 * last + self.at(last).end())
    }

    #[inline]
    fn contains(&self, index: usize) -> bool {
        self.at(index / 64).contains(index % 64)
    }

    fn insert(&mut self, index: usize) {
        let Some(place) = (index / 64).checked_sub(LOW) else {
            return self.low[index / 64].insert(index % 64);
        };
        let mut high = self.high.take().unwrap_or_default().into_vec();
        if high.len() <= place {
            high.reserve_exact(place + 1 - high.len());
            high.resize(place + 1, 0);
        }
        high[place].insert(index % 64);
        self.high = Some(high.into());
    }

    fn pop(&mut self) -> Option<usize> {
        let first = self.first()?;
        match (self.low.get_mut(first / 64), &mut self.high) {
            (Some(word), _) => word.pop(),
            (None, high) => high.as_mut()?[first / 64 - LOW].pop(),
        };
        self.high.take_if(|high| high.last() == Some(&0));
        Some(first)
    }

    /// Popping would pass the emptied words again for each member.
    fn members(self) -> impl Iterator<Item = usize> {
        let (len, mut next, mut word) = (self.len_in_words(), 0, 0u64);
        std::iter::from_fn(move || {
            while word == 0 && next < len {
                (word, next) = (self.at(next), next + 1);
            }
            word.pop().map(|bit| 64 * (next - 1) + bit)
        })
    }

    #[inline]
    fn bytes(&self) -> usize {
        self.high.as_ref().map_or(0, |high| 8 * high.len() + 16)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn set<B: Bits>(members: impl IntoIterator<Item = usize>) -> B {
        let mut set = B::default();
        members.into_iter().for_each(|index| set.insert(index));
        set
    }

    fn behaves_as_a_set<B: Bits>(width: usize) {
        let mut random = fastrand::Rng::with_seed(width as u64);
        for _ in 0..300 {
            let [a, b]: [BTreeSet<usize>; 2] = [(); 2].map(|()| {
                let end = random.usize(1..=width);
                (0..random.usize(0..20)).map(|_| random.usize(0..end)).collect()
            });
            let (x, y): (B, B) = (set(a.clone()), set(b.clone()));
            let n = random.usize(0..width);
            assert!(x.clone().members().eq(a.clone()));
            assert_eq!(x.and(&y), set(&a & &b));
            assert_eq!(x.or(&y), set(&a | &b));
            assert_eq!(x.xor(&y), set(&a ^ &b));
            assert_eq!(x.minus(&y), set(&a - &b));
            assert_eq!(x.raised(n), set(a.iter().map(|i| i + n).filter(|&i| i < B::CAPACITY)));
            assert_eq!(x.lowered(n), set(a.iter().filter_map(|i| i.checked_sub(n))));
            assert_eq!(x.reversed(width), set(a.iter().map(|i| width - 1 - i)));
            assert_eq!(B::below(n + 1), set(0..=n));
            assert_eq!((x.len(), x.contains(n)), (a.len(), a.contains(&n)));
            assert_eq!((x.meets(&y), B::single(n)), (!a.is_disjoint(&b), set([n])));
            assert_eq!(B::from_narrow(x.narrowed()), set(a.iter().copied().filter(|&i| i < 128)));
            assert_eq!(x.end(), a.last().map_or(0, |last| last + 1));
        }
    }

    #[test]
    fn every_width_behaves_as_a_set() {
        behaves_as_a_set::<u64>(64);
        behaves_as_a_set::<u128>(128);
        behaves_as_a_set::<Wide>(128);
        behaves_as_a_set::<Wide>(500);
    }
}
