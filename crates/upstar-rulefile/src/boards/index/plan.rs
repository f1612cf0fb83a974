//! Whether a game has an index, and how large that would be.

use upstar_base::budget::Memory;
use upstar_rules::Termination;
use upstar_rules::bits::Bits;
use upstar_rules::index::{Extent, WORD};
use upstar_values::{Budget, Player};

use super::super::alphabet::{open, select};
use super::super::rules::Rules;
use super::super::symmetry::Element;
use super::Block;
use super::classes::{Class, Classes};
use super::effects::{Counts, Effect};
use super::images::Images;
use super::ranks::{Ranks, arrangements};
use super::undo::Undo;

/// The index is used if play reaches at least one in so many of its entries.
const SPARSEST: u64 = 1 << 8;

/// Where moves can stay in a tier, the rounds make each move many times. Stored moves are then several times
/// faster, so they are used for up to this many states, if those fit.
const FEW_WITH_ROUNDS: usize = 1 << 23;

/// The most symbols that may appear. The count of each takes seven bits of a word.
const MOST_CODES: usize = 9;

/// How one state is chosen to stand for its images.
pub(super) enum Symmetry {
    Unused,
    Rectangle(Images),
    /// By the rules. If the flag is set, the sides are then exchanged whenever it is Right's turn.
    Standard(bool),
}

/// All that is known of an index before its tables are made.
pub(in super::super) struct Plan<B: Bits, const N: usize> {
    pub(super) rules: Rules<B, N>,
    pub(super) symmetry: Symmetry,
    /// The cells that a state may use. Those that are blocked count as holding the code 0.
    pub(super) cells: u64,
    pub(super) classes: Classes,
    /// The codes that some class has, other than 0.
    pub(super) codes: Vec<u8>,
    /// For each player, the way back from each of the moves that may stay in a tier.
    pub(super) undos: [Vec<Undo<B>>; 2],
}

/// The counts of a board whose sides have been exchanged.
fn exchanged(counts: Counts) -> Counts {
    std::array::from_fn(|code| counts[code & !3 | (code & 1) << 1 | code >> 1 & 1])
}

/// How many words a class takes.
pub(super) fn words(class: &Class) -> u64 {
    arrangements(&class.0).div_ceil(WORD as u64)
}

impl<B: Bits, const N: usize> Plan<B, N> {
    /// There is none for a game with counters, passes or extra turns, or whose counts could be anything.
    pub(in super::super) fn new(
        rules: &Rules<B, N>,
        state: (&[B; N], Player),
        symmetry: bool,
    ) -> Option<Self> {
        let (program, open) = (&*rules.program, open(state.0));
        let layout = &program.layout;
        if !program.counters.is_empty() || program.ends.passes || program.facts.moves_again {
            return None;
        } else if !symmetry {
            return Plan::on(rules, state, Symmetry::Unused, open.word());
        }
        if layout.has_byte_rows() && open == layout.frame {
            let images = Images::new(program.group, layout.size(), program.facts.is_impartial);
            let plan = Plan::on(rules, state, Symmetry::Rectangle(images), open.word());
            let stays_whole =
                |plan: &Self| plan.classes.tiers.iter().flatten().all(|it| it.0[0] == 0);
            if plan.as_ref().is_none_or(stays_whole) {
                return plan;
            }
        }
        let cells = match layout.grid() {
            // A board is moved into the corner, and may be turned.
            Some(grid) if !program.is_framed => {
                let budget = Budget::new(Memory::new(usize::MAX), None, Default::default());
                let mut standard = state.0.clone();
                program.normalise(&mut standard, true, &budget).ok()?;
                let (open, stride) = (self::open(&standard), grid.stride());
                let row = B::below(grid.columns(open.clone()).end()).word();
                (0..open.end().div_ceil(stride)).fold(0, |cells, at| cells | row << (at * stride))
            }
            _ => layout.frame.word(),
        };
        let exchanges = program.group.0[1] >> Element::EXCHANGES & 1 == 1;
        Plan::on(rules, state, Symmetry::Standard(exchanges), cells)
    }

    fn on(
        rules: &Rules<B, N>,
        (key, mover): (&[B; N], Player),
        symmetry: Symmetry,
        cells: u64,
    ) -> Option<Self> {
        let (program, board) = (&*rules.program, rules.board());
        let facts = program.facts;
        let count =
            |code: usize| if code >> N == 0 { select(key, 1 << code & !1).len() } else { 0 };
        let mut counts: Counts = std::array::from_fn(|code| count(code) as u8);
        counts[0] = cells.len().checked_sub(open(key).len())? as u8;
        let images = |(counts, mover): Class| {
            let kinds = match &symmetry {
                Symmetry::Unused => vec![(false, mover)],
                Symmetry::Rectangle(images) => images.kinds(mover).collect(),
                Symmetry::Standard(exchanges) => {
                    let kind = |(element, negates): (Element, bool)| {
                        let (swaps, mover) =
                            (element.has(Element::EXCHANGES), if negates { !mover } else { mover });
                        if *exchanges && mover == Player::Right {
                            (!swaps, Player::Left)
                        } else {
                            (swaps, mover)
                        }
                    };
                    program.group.elements().map(kind).collect()
                }
            };
            let mut images = Vec::from_iter(kinds.into_iter().map(|(swaps, mover)| {
                (
                    if swaps { exchanged(counts) } else { counts },
                    if facts.is_impartial { Player::Left } else { mover },
                )
            }));
            images.sort_unstable_by_key(|it| (it.0, it.1 as u8));
            images.dedup();
            images
        };
        let longest = program.layout.size().0.max(program.layout.size().1);
        let effects = board.moves.each_ref().map(|clauses| {
            Vec::from_iter(clauses.iter().map(|it| Effect::of(it, &program.alphabet, longest)))
        });
        let classes = Classes::new((counts, mover), &effects, &images)?;
        let is_used =
            |&code: &u8| classes.tiers.iter().flatten().any(|it| it.0[usize::from(code)] > 0);
        let codes = Vec::from_iter((1..16).filter(is_used));
        // A draw could be due to the rules, or to a cycle that they do not allow.
        let must_end = facts.termination == Termination::Short || facts.objective.is_some();
        if codes.len() > MOST_CODES
            || (classes.can_stay() && must_end && program.ends.declares_draw())
        {
            return None;
        }
        // The move that leads to a standard state may be an image of one that stays, so any that can be undone is.
        let [left, right] = [0, 1].map(|player| {
            let clauses =
                board.moves[player].iter().zip(&effects[player]).filter(|_| classes.can_stay());
            let undos =
                clauses.map(|(clause, effect)| Undo::of(clause, effect, program)).enumerate();
            let needed =
                undos.filter(|(at, undo)| undo.is_some() || classes.staying[player].contains(at));
            needed.map(|it| it.1).collect::<Option<Vec<_>>>()
        });
        Some(Plan { rules: rules.clone(), symmetry, cells, undos: [left?, right?], classes, codes })
    }

    pub(in super::super) fn extent(&self) -> Extent {
        let Classes { tiers, longest_drop, .. } = &self.classes;
        let entries = |tier: &Vec<Class>| tier.iter().map(words).sum::<u64>() * WORD as u64;
        let classes = tiers.iter().map(Vec::len).sum::<usize>();
        let bytes = Ranks::bytes(self.cells.len()) + 4 * classes * size_of::<Block>();
        let extent = Extent::new(tiers.iter().map(entries).collect(), bytes as u64);
        let can_stay = self.classes.can_stay();
        let few = usize::try_from(extent.size() / SPARSEST).unwrap_or(usize::MAX);
        let few = few.max(if can_stay { FEW_WITH_ROUNDS } else { extent.few });
        Extent { can_stay, longest_drop: *longest_drop, few, ..extent }
    }
}
