//! Labels one tier by retrograde analysis, in rounds. The *code* of a round is what it writes:
//! the plies of the states that it settles, plus one.
//!
//! A round has three passes. The first finds the round's losses. The second makes the round's wins
//! visible, which waits until then because they must not count towards those losses. The third visits
//! the predecessors of both, to prepare the next round. No pass changes anything that it reads from
//! another word, so the result does not depend on how threads or processes share the words.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use upstar_rules::bits::Bits;
use upstar_values::Limit;

use super::exits::LAST_CODE;
use super::marks::Flags;
use super::page::{Group, PAGE, Page, equal};
use super::replica::Replica;
use super::share::Peers;
use super::{Back, Dense, Marks, Plies, Result, WORD, each};

/// A tier that is being labelled.
///
/// Until a state is settled, it holds the code of its best exit, which is said to *fall due* in
/// that round. If the exit wins, the state is won in that round, unless a move within the tier wins
/// sooner. If the exit loses, the state cannot be lost before that round.
struct Tier<'t> {
    game: &'t dyn Dense,
    marks: &'t Marks,
    /// The words that each pass must look at. In `doubtful`, some state may be lost, since one of its options
    /// has just been won. In `winning`, a win is not yet visible. In `fresh`, a state has just been settled.
    doubtful: Flags,
    winning: Flags,
    fresh: Flags,
}

/// A group of this process's share.
struct Own<'o> {
    /// Its place among the groups of the tier.
    number: usize,
    labels: &'o mut Group,
    /// For each word, the low byte of the next code at which one of its exits falls due.
    due: Plies,
}

impl Tier<'_> {
    fn word(&self, group: &Own, at: usize) -> usize {
        self.marks.words.start + group.number * WORD + at
    }

    /// The words of a group that lie in the tier.
    fn all(&self, group: &Own) -> u64 {
        u64::MAX >> WORD.saturating_sub(self.marks.words.len() - group.number * WORD)
    }

    fn find_losses(&self, group: &mut Own, code: u16) {
        let (doubtful, due) = (self.doubtful.take(group.number), equal(&group.due, code as u8));
        for at in (self.all(group) & if code == 1 { !0 } else { doubtful | due }).members() {
            let (word, labels, mut now) = (self.word(group, at), &mut *group.labels, 0);
            let (open, flag) = self.marks.pair(word).get();
            if due >> at & 1 == 1 {
                now = labels.with_code(at, code) & open;
                group.due[at] = labels.next_after(at, code) as u8;
            }
            // In a word where no option has just been won, a state can be newly lost only if its exit falls due.
            let mut losses =
                open & flag & if code == 1 || doubtful >> at & 1 == 1 { !0 } else { now };
            let playing = if code == 1 { losses & !now } else { losses };
            if playing != 0 {
                losses &= !self.game.escapes(word, playing, self.marks);
            }
            if losses != 0 {
                losses &= now | labels.with_code(at, 0);
            }
            let stuck = if code == 1 { losses & playing } else { 0 };
            let drawn = if stuck == 0 { 0 } else { self.game.stalemates(word, stuck) };
            (now & flag).members().for_each(|place| labels.set(at, place, 0));
            (losses & !drawn).members().for_each(|place| labels.set(at, place, code));
            let wins = now & !flag;
            if wins | losses != 0 {
                self.marks.pair(word).set(open & !wins, flag & !losses | wins);
                (if wins == 0 { &self.fresh } else { &self.winning })
                    .raise(group.number * WORD + at);
            }
        }
    }

    fn publish_wins(&self, group: &mut Own, code: u16) {
        for at in self.winning.take(group.number).members() {
            let pair = self.marks.pair(self.word(group, at));
            let (open, flag) = pair.get();
            (flag & !open).members().for_each(|place| group.labels.set(at, place, code));
            pair.set(open, flag & open);
            self.fresh.raise(group.number * WORD + at);
        }
    }

    fn back(&self, are_lost: bool) -> Back<'_> {
        let flags = if are_lost { &self.winning } else { &self.doubtful };
        Back { are_lost, marks: self.marks, flags }
    }

    /// Visits the predecessors of the states that this round settled. Returns whether it settled any.
    fn follow(&self, group: &mut Own, code: u16) -> bool {
        let fresh = self.fresh.take(group.number);
        for at in fresh.members() {
            let (word, now) = (self.word(group, at), group.labels.with_code(at, code));
            let losses = now & self.marks.not_won(word);
            for (set, are_lost) in [(now ^ losses, false), (losses, true)] {
                if set != 0 {
                    self.game.unmoves(word, set, self.back(are_lost));
                }
            }
        }
        fresh != 0
    }
}

/// Finishes this process's `pages`, whose states hold the codes of their exits, of which `last` is the greatest.
pub(super) fn settle(
    game: &dyn Dense,
    marks: Marks,
    pages: &mut [Page],
    last: u16,
    peers: &mut Peers,
) -> Result<()> {
    let (budget, words) = (peers.budget, marks.words.len());
    let mut charge = budget.memory().open();
    let mut flags = || Flags::new(words, &mut charge);
    let tier = Tier { game, marks: &marks, doubtful: flags()?, winning: flags()?, fresh: flags()? };
    let mut groups = charge.reserved(pages.iter().map(|page| page.groups.len()).sum())?;
    for (page, number) in pages.iter_mut().zip(peers.share.of(words.div_ceil(PAGE))) {
        let numbered = page.groups.iter_mut().zip(number * PAGE / WORD..);
        groups.extend(numbered.map(|(labels, number)| Own { number, labels, due: [0; WORD] }));
    }
    let high_bytes = groups.len() * WORD * WORD;
    let mut pass = |work: &(dyn Fn(&mut Own) + Sync)| {
        each(&mut groups, 4, budget, &|group| {
            work(group);
            Ok(())
        })?;
        Result::<()>::Ok(game.check()?)
    };
    pass(&|group| group.due = std::array::from_fn(|at| group.labels.next_after(at, 0) as u8))?;
    let mut replica = (!peers.is_alone()).then(|| Replica::new(&marks, peers)).transpose()?;
    for code in 1.. {
        if code == 1 << u8::BITS {
            charge.grow(high_bytes)?;
        }
        pass(&|group| tier.find_losses(group, code))?;
        replica.as_mut().map(|replica| replica.share_wins(&tier.winning)).transpose()?;
        pass(&|group| tier.publish_wins(group, code))?;
        let is_busy = AtomicBool::new(code < last);
        pass(&|group| {
            if tier.follow(group, code) && !is_busy.load(Relaxed) {
                is_busy.store(true, Relaxed);
            }
        })?;
        let is_any_busy = match &mut replica {
            Some(it) => it.send_back([tier.back(false), tier.back(true)], is_busy.into_inner())?,
            None => is_busy.into_inner(),
        };
        if !is_any_busy {
            break;
        } else if code > LAST_CODE {
            return Err(Limit::Capacity.into());
        }
    }
    pass(&|group| {
        for at in tier.all(group).members() {
            group.labels.not_won[at] = marks.not_won(tier.word(group, at));
        }
    })
}
