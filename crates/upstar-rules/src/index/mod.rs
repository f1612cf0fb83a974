//! States numbered by a formula, so that a labelling need store neither them nor their moves.

mod columns;
mod cubes;

pub(crate) use columns::Columns;
pub(crate) use cubes::Cubes;
use upstar_values::{Player, Result, Verdict};

/// Entries are handled in words of this many.
pub const WORD: usize = 64;

/// The size of an index, which is known before the index is made.
#[derive(Clone, Debug)]
pub struct Extent {
    /// How many entries each tier has; a few too many do no harm. The numbers saturate.
    pub tiers: Vec<u64>,
    /// The memory of the index's own tables.
    pub bytes: u64,
    /// As [`Index::can_stay`].
    pub can_stay: bool,
    /// As [`Index::longest_drop`].
    pub longest_drop: usize,
    /// Play that reaches no more states than this is labelled without the index.
    pub few: usize,
}

impl Extent {
    /// The usual [`Extent::few`].
    pub const FEW: usize = 1 << 18;

    /// The extent of an index in which every move goes to the tier before, and play reaches many of the entries.
    pub fn new(tiers: Vec<u64>, bytes: u64) -> Extent {
        Extent { tiers, bytes, can_stay: false, longest_drop: 1, few: Extent::FEW }
    }

    /// The extent of an index that is too large to measure. Play cannot go far in such a game.
    pub fn endless() -> Extent {
        Extent { few: Extent::FEW >> 8, ..Extent::new(vec![u64::MAX], 0) }
    }

    /// Its entries and its bytes together. It saturates.
    pub fn size(&self) -> u64 {
        self.tiers.iter().copied().fold(self.bytes, u64::saturating_add)
    }

    /// The same, unless the size saturates.
    fn or_endless(self) -> Extent {
        if self.size() == u64::MAX { Extent::endless() } else { self }
    }
}

/// A numbering that gives an entry to every state that play can reach from a start, and to some that it cannot.
///
/// The entries are grouped in consecutive tiers. A move either stays in its tier or goes to an earlier one.
pub trait Index: Send + Sync + 'static {
    /// What an entry stands for.
    type State: Copy;

    /// Whether a move can stay in its tier. If so, [`Index::stays`] and [`Index::unmoves`] are needed.
    fn can_stay(&self) -> bool {
        false
    }

    /// How many tiers down a move can go.
    fn longest_drop(&self) -> usize {
        1
    }

    /// The word at which each tier ends.
    fn tiers(&self) -> &[usize];

    /// Visits the states of the entries of `word` that are in `set`, each with its place in the word.
    fn states(&self, word: usize, set: u64, visit: impl FnMut(usize, Self::State));

    /// The result for the mover, if the game is over. If it is not over, the mover must have a move.
    fn ending(&self, state: Self::State) -> Option<Verdict>;

    /// Visits the entry of each option in an earlier tier.
    fn exits(&self, state: Self::State, visit: impl FnMut(usize));

    /// Whether `test` holds for the entry of some option in the same tier.
    #[inline]
    fn stays(&self, _state: Self::State, _test: impl FnMut(usize) -> bool) -> bool {
        false
    }

    /// Visits the entry of each state of the same tier that has a move to `state`.
    /// It may leave out any that `is_open` refuses, which are no states or are won already.
    #[inline]
    fn unmoves(
        &self,
        _state: Self::State,
        _is_open: impl Fn(usize) -> bool,
        _visit: impl FnMut(usize),
    ) {
    }

    /// Fails if any call so far could not follow the rules.
    fn check(&self) -> Result<()> {
        Ok(())
    }
}

/// Finds the entry of a state of the same game on the same board. Every state that play reaches has one.
pub type Entry<I, P> = Box<dyn Fn(&I, &P, Player) -> Option<usize> + Send + Sync>;

/// A callback that is given a ruleset's index. It is a trait because the index's type depends on the ruleset.
pub trait IndexReceiver<P> {
    /// What the callback returns.
    type Output;

    /// Receives the index, and the way into it.
    fn receive<I: Index>(self, index: I, entry: Entry<I, P>) -> Self::Output;
}

fn saturated(count: u128) -> u64 {
    count.try_into().unwrap_or(u64::MAX)
}

/// The number of ways to choose `k` of `n` things, for each `k`. A count that overflows is `u64::MAX`.
fn binomials(n: usize) -> Vec<u64> {
    (0..n).fold(vec![1], |row: Vec<u64>, _| {
        let inner = row.windows(2).map(|pair| pair[0].saturating_add(pair[1]));
        [1].into_iter().chain(inner).chain([1]).collect()
    })
}

/// For each total up to `most`, the number of ways to make it as a sum of weights. Each of `kinds` is a
/// weight and the most times that it may be used. A count that overflows is `u64::MAX`.
fn choices(kinds: impl Iterator<Item = (usize, usize)>, most: usize) -> Vec<u64> {
    let mut ways = vec![0u64; most + 1];
    ways[0] = 1;
    for (weight, count) in kinds {
        for total in (0..=most).rev() {
            let earlier = (0..=count.min(total / weight)).map(|taken| ways[total - taken * weight]);
            ways[total] = earlier.fold(0, u64::saturating_add);
        }
    }
    ways
}
