//! An index for any game on a board of at most 64 cells, derived from the counts of its symbols.
//!
//! A state's entry is the first of its [class](classes), plus the [rank](ranks) of its board there. The moves are
//! those of the rules. A move that stays in its tier must also be made backwards, which limits its form.

mod classes;
mod effects;
mod images;
mod plan;
mod ranks;
mod undo;

use std::sync::OnceLock;

use foldhash::HashMap;
pub(super) use plan::Plan;
use plan::{Symmetry, words};
use ranks::{Digits, Ranks};
use smallvec::SmallVec;
use upstar_base::budget::Charge;
use upstar_rules::Structure;
use upstar_rules::bits::Bits;
use upstar_rules::index::{Index, WORD};
use upstar_values::{Budget, Limit, Player, Result, Verdict};

use super::alphabet::open;
use crate::ends::{Clauses, is_any};

/// The entries of one class.
struct Block {
    /// Its first word, and the words of its tier.
    first: usize,
    tier: std::ops::Range<usize>,
    mover: Player,
    digits: Digits,
}

pub(super) struct ByCounts<B: Bits, const N: usize> {
    plan: Plan<B, N>,
    ranks: Ranks,
    blocks: Vec<Block>,
    /// The place of each class among the blocks, by its mover and then the counts of the codes, in seven bits each.
    places: HashMap<u64, usize>,
    tiers: Vec<usize>,
    budget: Budget,
    failure: OnceLock<Limit>,
    _charge: Charge,
}

/// A board, and the place of its block.
pub(super) type State<const N: usize> = ([u64; N], usize);

#[inline]
fn key_of<B: Bits, const N: usize>(planes: [u64; N]) -> [B; N] {
    planes.map(B::from_word)
}

impl<B: Bits, const N: usize> ByCounts<B, N> {
    pub(super) fn new(plan: Plan<B, N>, budget: &Budget) -> Result<Self> {
        let mut charge = budget.memory().open();
        let ranks = Ranks::new(plan.cells.len(), &mut charge)?;
        charge.cover(plan.extent().bytes as usize)?;
        let (mut blocks, mut places, mut tiers, mut end) =
            (Vec::new(), HashMap::default(), Vec::new(), 0);
        for classes in &plan.classes.tiers {
            let length = classes.iter().map(words).sum::<u64>();
            let tier = end..end + usize::try_from(length).or(Err(Limit::Memory))?;
            for class @ &(counts, mover) in classes {
                let name = plan.codes.iter().fold(mover as u64, |name, &code| {
                    name << 7 | u64::from(counts[usize::from(code)])
                });
                places.insert(name, blocks.len());
                blocks.push(Block {
                    first: end,
                    tier: tier.clone(),
                    mover,
                    digits: Digits::of(&counts),
                });
                end += words(class) as usize;
            }
            tiers.push(end);
        }
        let (budget, failure) = (budget.clone(), OnceLock::new());
        Ok(ByCounts { plan, ranks, blocks, places, tiers, budget, failure, _charge: charge })
    }

    /// The entry of a state of this game on this board, if it has one.
    pub(super) fn entry(&self, key: [B; N], mover: Player) -> Option<usize> {
        self.entry_after(key, mover, &mut None)
    }

    /// The same, where `last` is the name and the block of the last class that was met, which is mostly the next one too.
    #[inline]
    fn entry_after<'s>(
        &'s self,
        mut key: [B; N],
        mut mover: Player,
        last: &mut Option<(u64, &'s Block)>,
    ) -> Option<usize> {
        let Plan { rules, symmetry, cells, codes, .. } = &self.plan;
        match symmetry {
            Symmetry::Unused => {}
            Symmetry::Rectangle(images) => {
                let planes;
                (planes, mover) = images.least(key.each_ref().map(B::word), mover);
                key = key_of(planes);
            }
            Symmetry::Standard(exchanges) => {
                mover = rules.standardise(&mut key, &self.budget).ok()?.apply(mover);
                if *exchanges && mover == Player::Right {
                    (key, mover) = (rules.program.exchanged(key), Player::Left);
                }
            }
        }
        let open = open(&key).word();
        let holding = |code: u8| {
            let planes = key.iter().enumerate();
            planes.fold(*cells, |set, (bit, plane)| {
                set & (plane.word() ^ u64::from(code >> bit & 1).wrapping_sub(1))
            })
        };
        let (mut name, mut counted) =
            (u64::from(mover == Player::Right && !rules.program.facts.is_impartial), 0);
        for set in codes.iter().copied().map(holding) {
            (name, counted) = (name << 7 | u64::from(set.count_ones()), counted | set);
        }
        if counted != open {
            return None;
        }
        let block = match *last {
            Some((known, block)) if known == name => block,
            _ => last.insert((name, &self.blocks[*self.places.get(&name)?])).1,
        };
        Some(block.first * WORD + self.ranks.rank(&block.digits, *cells, holding) as usize)
    }

    /// What a call of the rules gave. A failure is kept until the labelling asks.
    #[inline]
    fn kept<T: Default>(&self, result: Result<T>) -> T {
        result.unwrap_or_else(|limit| {
            self.failure.get_or_init(|| limit);
            T::default()
        })
    }

    /// Whether `test` holds for the entry of some option.
    #[inline]
    fn any_option(&self, (planes, block): State<N>, mut test: impl FnMut(usize) -> bool) -> bool {
        let (Block { mover, tier, .. }, mut last) = (&self.blocks[block], None);
        self.kept(is_any(|found| {
            self.plan.rules.written_steps(&key_of(planes), *mover, &self.budget, &mut |step| {
                let entry = self.entry_after(step.to.clone(), !*mover, &mut last);
                match entry.filter(|entry| entry / WORD < tier.end) {
                    Some(entry) if test(entry) => found(step),
                    Some(_) => Ok(()),
                    None => Err(self.budget.fail("a move leaves the index of these rules".into())),
                }
            })
        }))
    }
}

impl<B: Bits, const N: usize> Index for ByCounts<B, N> {
    type State = State<N>;

    fn can_stay(&self) -> bool {
        self.plan.classes.can_stay()
    }

    fn longest_drop(&self) -> usize {
        self.plan.classes.longest_drop
    }

    fn tiers(&self) -> &[usize] {
        &self.tiers
    }

    #[inline]
    fn states(&self, word: usize, set: u64, mut visit: impl FnMut(usize, State<N>)) {
        let number = self.blocks.partition_point(|block| block.first <= word) - 1;
        let Block { first, digits, .. } = &self.blocks[number];
        for place in set.members() {
            let mut planes = [0; N];
            digits.unrank(
                ((word - first) * WORD + place) as u64,
                self.plan.cells,
                |code, cells| {
                    let bits = planes.iter_mut().enumerate();
                    bits.for_each(|(bit, plane)| {
                        *plane |= if code >> bit & 1 == 1 { cells } else { 0 }
                    });
                },
            );
            visit(place, (planes, number));
        }
    }

    #[inline]
    fn ending(&self, (planes, block): State<N>) -> Option<Verdict> {
        let (rules, key, mover) = (&self.plan.rules, key_of(planes), self.blocks[block].mover);
        self.kept(rules.result(&key, mover, &self.budget).and_then(|declared| {
            if declared.is_some() || rules.program.ends.stuck.is_some() {
                return Ok(declared);
            }
            let can_move = is_any(|visit| rules.written_steps(&key, mover, &self.budget, visit))?;
            Ok((!can_move).then_some(Verdict::Loss))
        }))
    }

    #[inline]
    fn exits(&self, state: State<N>, visit: impl FnMut(usize)) {
        let start = self.blocks[state.1].tier.start * WORD;
        // The entries are found first and used afterwards, so that their loads overlap.
        let mut entries = SmallVec::<[usize; 32]>::new();
        self.any_option(state, |entry| (entries.push(entry), false).1);
        entries.into_iter().filter(|&entry| entry < start).for_each(visit);
    }

    #[inline]
    fn stays(&self, state: State<N>, mut test: impl FnMut(usize) -> bool) -> bool {
        let start = self.blocks[state.1].tier.start * WORD;
        self.can_stay() && self.any_option(state, |entry| entry >= start && test(entry))
    }

    fn unmoves(
        &self,
        (planes, block): State<N>,
        is_open: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize),
    ) {
        let (Block { mover, tier, .. }, after) = (&self.blocks[block], key_of::<B, N>(planes));
        let (rules, player, budget) = (&self.plan.rules, !*mover, &self.budget);
        for undo in &self.plan.undos[player as usize] {
            undo.candidates(&after, &mut |before| {
                // Only a state that play reaches is shown to the rules.
                let entry = self.entry(before.clone(), player);
                let entry = entry.filter(|&entry| tier.contains(&(entry / WORD)) && is_open(entry));
                let leads_here = || {
                    let has_goal = !rules.program.ends.goals.is_empty();
                    if has_goal && rules.goal(&before, player, budget)?.is_some() {
                        return Ok(false);
                    }
                    Ok(undo.is_exact()
                        || is_any(|found| {
                            rules.written_steps(&before, player, budget, &mut |step| {
                                if step.to == after { found(step) } else { Ok(()) }
                            })
                        })?)
                };
                entry.filter(|_| self.kept(leads_here())).into_iter().for_each(&mut visit);
            });
        }
    }

    fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |&limit| Err(limit))
    }
}
