//! The memory and the disk that a labelling takes, known before it starts.

use upstar_rules::index::Extent;

use super::page::{PAGE, Page};
use super::{Dense, WORD, spans};

/// Bytes for each word: of labels, of the marks of a tier in its rounds, and of a set of reached states.
const LABELS: u128 = (Page::BYTES / PAGE) as u128 + 1;
const MARKS: u128 = 19;
const REACHED: u128 = 8;

/// Compressed, both steps together take about this many bytes for each word. Small boards take more, and sparse indices far less.
const DISK: u128 = 12;

/// What a thread needs to compress a page.
const PACKER: u128 = 1 << 19;

/// The extent of a game whose index is made.
pub fn extent_of(game: &dyn Dense) -> Extent {
    let tiers = spans(game.tiers()).map(|words| (words.len() as u64) * WORD as u64).collect();
    let (can_stay, longest_drop) = (game.can_stay(), game.longest_drop());
    Extent { can_stay, longest_drop, ..Extent::new(tiers, 0) }
}

/// How many pages a process starts to label at a time, if it has a share of so many.
pub(super) fn batch(share: usize, threads: usize) -> usize {
    (share / 16).clamp(1, 32 * threads.min(16))
}

/// What each process needs, in bytes. The numbers saturate.
#[derive(Clone, Copy)]
pub struct Need {
    /// With every tier in memory, in a process that works alone.
    pub whole: u64,
    /// With only the tiers in use in memory.
    pub paged: u64,
    /// On disk, for the other tiers. It is only an estimate.
    pub disk: u64,
    /// How many pages of earlier tiers are worth keeping in memory.
    pub(super) cached: usize,
}

impl Need {
    /// The need of so many `processes`, each with so many `threads`.
    pub fn of(extent: &Extent, processes: usize, threads: usize) -> Need {
        // A tier is a whole number of groups.
        let words =
            |&entries: &u64| u128::from(entries).div_ceil((WORD * WORD) as u128) * WORD as u128;
        let tiers = Vec::from_iter(extent.tiers.iter().map(words));
        let (all, largest) = (tiers.iter().sum::<u128>(), tiers.iter().copied().max().unwrap_or(0));
        let (stays, count) = (u128::from(extent.can_stay), processes as u128);
        let (mut paged, mut cached) = (0, 0);
        for (number, &own) in tiers.iter().enumerate() {
            let earlier = &tiers[number.saturating_sub(extent.longest_drop)..number];
            let earlier = earlier.iter().map(|it| it.next_multiple_of(PAGE as u128)).sum::<u128>();
            // The pages that a share needs at one time are seldom more than a share, and twice that saves most fetches.
            let cache = earlier / count;
            let reach = REACHED * (own * (1 + stays) + earlier.min(8 * earlier / count));
            let label = LABELS * (cache + stays * own / count) + MARKS * stays * own;
            (paged, cached) = (paged.max(reach).max(label), cached.max(earlier.min(2 * cache)));
        }
        let share = usize::try_from(largest / count / PAGE as u128).unwrap_or(usize::MAX);
        let batches = 3 * (batch(share, threads) * PAGE) as u128 * (LABELS + REACHED);
        let fixed = u128::from(extent.bytes) + batches;
        let packers = PACKER * threads.min(1 + share) as u128;
        let bytes = |bytes: u128| match extent.size() {
            u64::MAX => u64::MAX,
            _ => bytes.try_into().unwrap_or(u64::MAX),
        };
        Need {
            whole: bytes(fixed + (LABELS + REACHED) * all + MARKS * stays * largest),
            paged: bytes(fixed + packers + paged + all / PAGE as u128 * 32 / count),
            disk: bytes(DISK * all / count),
            cached: usize::try_from(cached.div_ceil(PAGE as u128)).unwrap_or(usize::MAX),
        }
    }
}
