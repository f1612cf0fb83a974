//! The boards from which a clause may have led to a given one.

use upstar_rules::bits::Bits;

use super::super::alphabet::{put, select};
use super::super::moves::Replacement;
use super::super::pattern::Cell;
use super::super::program::Program;
use super::super::{Clause, Step};
use super::effects::{Effect, Write};

pub(super) enum Undo<B> {
    /// Its pattern the other way round, for each number of repeats; and whether the clause has no condition.
    Pattern(Vec<Replacement<B>>, bool),
    /// Any cell that holds what a write leaves may have held what it takes.
    Writes(Vec<Write>),
}

impl<B: Bits> Undo<B> {
    /// There is one for a clause that only replaces a pattern, or only writes on a few single cells.
    pub(super) fn of(clause: &Clause, effect: &Effect, program: &Program<B>) -> Option<Undo<B>> {
        let [Step { pattern: Some(pattern), puts, qualifiers, .. }] = &clause.steps[..] else {
            let writes = effect.single_writes().filter(|all| all.iter().all(|it| it.to != 0));
            return writes.map(|writes| Undo::Writes(writes.into()));
        };
        let loses = |cell: &Cell| cell.from == b'?' || (cell.to == b'#' && cell.from != b'#');
        if !puts.is_empty() || pattern.cells(1).iter().any(loses) {
            return None;
        }
        let reversed = (0..=if pattern.repeats() { 64 } else { 0 }).map_while(|repeats| {
            let cells = pattern.cells(repeats).into_iter();
            let cells =
                Vec::from_iter(cells.map(|cell| Cell { from: cell.to, to: cell.from, ..cell }));
            Replacement::new(&cells, &program.alphabet, &program.layout)
        });
        Some(Undo::Pattern(reversed.collect(), qualifiers.is_empty()))
    }

    /// Whether the clause leads from every candidate to the board.
    pub(super) fn is_exact(&self) -> bool {
        matches!(self, Undo::Pattern(_, true))
    }

    /// Visits every board from which the clause leads to `after`, and perhaps others.
    pub(super) fn candidates<const N: usize>(&self, after: &[B; N], visit: &mut dyn FnMut([B; N])) {
        match self {
            Undo::Pattern(all, _) => {
                for reversed in all {
                    let places = reversed.matches(after).members();
                    places.for_each(|place| visit(reversed.apply(after, place)));
                }
            }
            Undo::Writes(writes) => unwrite(writes, after, after.clone(), visit),
        }
    }
}

fn unwrite<B: Bits, const N: usize>(
    writes: &[Write],
    after: &[B; N],
    before: [B; N],
    visit: &mut dyn FnMut([B; N]),
) {
    let Some((write, others)) = writes.split_first() else { return visit(before) };
    // A cell that holds what it holds afterwards has not been chosen for an earlier write, or was left as it was.
    let cells = select(after, 1 << write.to).and(&select(&before, 1 << write.to));
    for cell in cells.members() {
        for code in u64::from(write.from).members().filter(|code| code >> N.min(4) == 0) {
            let mut before = before.clone();
            put(&mut before, &B::single(cell), code as u8);
            unwrite(others, after, before, visit);
        }
    }
}
