//! Codes whose digits allow more than three heaps, or say how the sizes of the heaps must compare.

/// How the sizes of the heaps that a move leaves must compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sizes {
    /// In any way.
    Any,
    /// No two are equal.
    Different,
    /// Some two differ.
    NotAllEqual,
    /// All are equal.
    Equal,
}

/// For each kind of [`Sizes`], the numbers of heaps that it allows, as bits. No option is allowed twice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digit([u64; 4]);

impl Digit {
    /// The bit that stands for this many heaps, and for any more.
    pub const MANY: usize = 63;

    /// Also allows these `counts`.
    pub(super) fn allow(&mut self, counts: u64, sizes: Sizes) {
        self.0[sizes as usize] |= counts;
        let [any, different, unequal, equal] = self.0;
        // Two heaps that are not all equal are different, and fewer than two pass any test.
        let unequal = unequal | different & 4;
        let any = any | unequal & equal | (different | unequal | equal) & 3;
        self.0 = [any, different & !unequal & !any, unequal & !any, equal & !any];
    }

    /// The same, with `sizes` for the counts that have no mark of their own.
    pub(super) fn marked(mut self, sizes: Sizes) -> Digit {
        let plain = std::mem::take(&mut self.0[0]);
        self.allow(plain, sizes);
        self
    }

    /// The numbers of heaps that it allows with these sizes, as bits.
    pub fn counts(self, sizes: Sizes) -> u64 {
        self.0[sizes as usize]
    }

    pub(super) fn all_counts(self) -> u64 {
        self.0.into_iter().fold(0, |all, counts| all | counts)
    }

    pub(super) fn is_marked(self) -> bool {
        self.0[1..] != [0; 3]
    }

    fn allows(self, sizes: Sizes, count: usize) -> bool {
        self.counts(sizes) >> count.min(Digit::MANY) & 1 == 1
    }

    /// The numbers of equal heaps, in rising order, that it allows `left` counters to be split into.
    pub fn equal_counts(self, left: usize) -> impl Iterator<Item = usize> {
        let last = left.isqrt().min(most(self.counts(Sizes::Equal)));
        let small = move |last| (1..=last).filter(move |&count| left.is_multiple_of(count));
        let large = small(if last < left.isqrt() { 0 } else { last }).rev();
        let large = large.map(move |size| left / size).filter(move |&count| count > last);
        small(last).chain(large).filter(move |&count| self.allows(Sizes::Equal, count))
    }

    fn options<E>(self, left: usize, visit: Visitor<E>) -> Result<(), E> {
        if left == 0 {
            return if self.allows(Sizes::Any, 0) { visit(&[]) } else { Ok(()) };
        }
        for sizes in [Sizes::Any, Sizes::Different, Sizes::NotAllEqual] {
            let gap = usize::from(sizes == Sizes::Different);
            let room = if gap == 1 { left.saturating_mul(2).isqrt() } else { left };
            let counts = 1..=room.min(most(self.counts(sizes)));
            for count in counts.filter(|&count| self.allows(sizes, count)) {
                partitions(left, count, gap, &mut |heaps| {
                    let is_allowed = sizes != Sizes::NotAllEqual || heaps[0] < heaps[count - 1];
                    if is_allowed { visit(heaps) } else { Ok(()) }
                })?;
            }
        }
        self.equal_counts(left).try_for_each(|count| visit(&vec![left / count; count]))
    }
}

/// The greatest of some counts, which may have no end.
pub(super) fn most(counts: u64) -> usize {
    match counts.checked_ilog2().unwrap_or(0) as usize {
        Digit::MANY => usize::MAX,
        count => count,
    }
}

type Visitor<'v, E> = &'v mut dyn FnMut(&[usize]) -> Result<(), E>;

/// Visits each way to write `total` as `count` positive parts, each at least `gap` more than the one before.
fn partitions<E>(total: usize, count: usize, gap: usize, visit: Visitor<E>) -> Result<(), E> {
    let (mut parts, mut place) = (vec![0; count], 0);
    loop {
        // The part at `place` grows, those after it are as small as can be, and the last takes the rest.
        let least = parts[place] + 1;
        (place..count).for_each(|at| parts[at] = least + gap * (at - place));
        let spare = parts.iter().try_fold(total, |rest, &part| rest.checked_sub(part));
        if let Some(spare) = spare {
            parts[count - 1] += spare;
            visit(&parts)?;
            place = count - 1;
        }
        let Some(earlier) = place.checked_sub(1) else { return Ok(()) };
        place = earlier;
    }
}

/// The digits of a code, by the number of counters that are taken.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Long {
    pub(super) first: Vec<Digit>,
    /// The digits after those, by their places modulo its length.
    pub(super) cycle: Vec<Digit>,
}

impl Long {
    pub(super) fn new(mut first: Vec<Digit>, cycle: Vec<Digit>) -> Long {
        while first.last().is_some_and(|&it| it == cycle[(first.len() - 1) % cycle.len()]) {
            first.pop();
        }
        Long { first, cycle }
    }

    /// Each digit that it has, once or more.
    pub fn digits(&self) -> impl Iterator<Item = Digit> {
        self.first.iter().chain(&self.cycle).copied()
    }

    pub(super) fn ends(&self) -> bool {
        self.cycle.iter().all(|&digit| digit == Digit::default())
    }

    /// Each number of counters that a move may leave of `heap`, with the digit for that.
    pub fn leaves(&self, heap: usize) -> impl Iterator<Item = (usize, Digit)> {
        let last = if self.ends() { heap.min(self.first.len()) } else { heap };
        let digit = |taken| *self.first.get(taken).unwrap_or(&self.cycle[taken % self.cycle.len()]);
        (0..=last).map(move |taken| (heap - taken, digit(taken)))
    }

    pub(super) fn options<E>(&self, heap: usize, visit: Visitor<E>) -> Result<(), E> {
        self.leaves(heap).try_for_each(|(left, digit)| digit.options(left, visit))
    }
}
