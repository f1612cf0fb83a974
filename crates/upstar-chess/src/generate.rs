//! Chess for the dense labelling: each move is made for all 64 squares of the runner at once.
//!
//! Captures and pawn moves leave the tier. Every other move can be undone by moving the same man back,
//! so the code that generates those moves also generates a position's predecessors.

use upstar_solve::dense::{Back, Dense, Exits, Marks, Score, Settled, WORD};

use crate::board::{Symmetry, attacks, attacks_of_set, between, squares};
use crate::layout::Squares;
use crate::table::{Bytes, decode};
use crate::{Layout, Man, Move, Position, Role, Side, Tables};

/// One material, with the tables that its captures and promotions lead to.
pub struct Ending<'e> {
    layout: &'e Layout,
    successors: &'e Tables,
}

/// Positions that differ only in the square of one man, the runner.
#[derive(Clone, Copy)]
pub(crate) struct Family {
    /// The other men.
    pub(crate) fixed: Position,
    runner: Man,
}

impl Family {
    #[inline]
    pub(crate) fn of(layout: &Layout, word: usize) -> Family {
        let mut fixed = layout.position(word * WORD);
        fixed.count -= 1;
        Family { runner: fixed.men[fixed.count], fixed }
    }

    #[inline]
    pub(crate) fn squares(&self) -> Squares {
        self.fixed.men.map(|man| man.square)
    }

    /// The member with the runner on `square`.
    #[inline]
    fn member(&self, square: u8) -> Position {
        let mut position = Position { count: self.fixed.count + 1, ..self.fixed };
        position.men[self.fixed.count] = Man { square, ..self.runner };
        position
    }

    /// The runner's squares on which the king of `colour` is not attacked.
    #[inline]
    fn safe(&self, colour: Side) -> u64 {
        let (occupied, runner) = (self.fixed.occupied(), self.runner);
        let enemies = self.fixed.men().iter().filter(|man| man.colour != colour);
        let Some(king) = self.fixed.king(colour) else {
            return enemies.fold(!occupied, |set, man| set & !man.attacks(occupied));
        };
        let checks = if runner.colour == colour {
            0
        } else {
            attacks(colour, runner.role, king.square, occupied)
        };
        let open =
            enemies.filter_map(|man| man.path_to(king.square)).filter(|path| path & occupied == 0);
        open.fold(!occupied & !checks, |set, path| set & path)
    }

    /// The runner's squares in the legal members.
    #[inline]
    pub(crate) fn legal(&self) -> u64 {
        self.safe(!self.fixed.mover)
    }

    /// Whether `test` holds for some quiet move of a fixed piece of `colour`. It is given
    /// the squares after the move, and the runner's squares that do not stand in its way.
    #[inline]
    fn any_move(&self, colour: Side, mut test: impl FnMut(&Squares, u64) -> bool) -> bool {
        let (occupied, before) = (self.fixed.occupied(), self.squares());
        let men = self.fixed.men().iter().enumerate().rev();
        men.filter(|(_, man)| man.colour == colour && man.role != Role::Pawn).any(|(at, man)| {
            let mut after = before;
            squares(man.attacks(occupied) & !occupied).any(|to| {
                after[at] = to;
                test(&after, !(between(man.square, to) | 1 << to))
            })
        })
    }

    /// The empty squares that the runner can move to from any square of `set`.
    #[inline]
    fn runs(&self, set: u64) -> u64 {
        let occupied = self.fixed.occupied();
        attacks_of_set(self.runner.colour, self.runner.role, set, occupied) & !occupied
    }
}

impl<'e> Ending<'e> {
    /// `successors` is used only when exits are labelled.
    pub fn new(layout: &'e Layout, successors: &'e Tables) -> Ending<'e> {
        Ending { layout, successors }
    }

    /// Records a move that leaves the tier, for each square of the runner in `set`. The move leads to the
    /// member of `next` that has its runner on the same square, and is skipped where that is illegal.
    #[inline]
    fn offer(&self, next: &Family, set: u64, earlier: Settled, exits: &mut Exits) {
        let (set, own) = (set & next.legal(), (self.layout, Bytes::Settled(earlier)));
        if set == 0 {
            return;
        } else if next.fixed.en_passant.is_some() {
            return squares(set).for_each(|at| {
                exits.offer(at.into(), self.successors.score(own, &next.member(at)).before())
            });
        }
        let material = next.member(0).material();
        let table =
            if material == self.layout.material { Some(own) } else { self.successors.of(material) };
        let Some((layout, bytes)) = table else {
            return squares(set).for_each(|at| exits.offer(at.into(), Score::DRAW));
        };
        let (mut men, mover, order) = layout.arrange(&next.member(0));
        // The runner was put on square 0, which has become 56 if the colours were exchanged.
        // So an xor with its new square maps any other square in the same way.
        let (slot, flip) = (order[next.fixed.count], men[order[next.fixed.count]]);
        if slot == layout.runner()
            && let Some((word, symmetry)) = layout.word(&men, mover)
        {
            let plies = bytes.word(word);
            return squares(set).for_each(|at| {
                exits.offer(
                    at.into(),
                    decode(plies[usize::from(symmetry.square(at ^ flip) % 64)]).before(),
                )
            });
        }
        for at in squares(set) {
            men[slot] = at ^ flip;
            exits.offer(at.into(), decode(bytes.entry(layout.entry_at(&men, mover))).before());
        }
    }

    /// Visits the sets of entries with a quiet move to one of `set`. Some may not be legal.
    #[inline]
    pub fn each_unmove(&self, word: usize, set: u64, mut visit: impl FnMut(usize, u64)) {
        let family = Family::of(self.layout, word);
        let mover = !family.fixed.mover;
        let mut visit_at = |men: &Squares, set: u64| {
            let Some((word, symmetry)) = self.layout.word(men, mover).filter(|_| set != 0) else {
                return;
            };
            visit(word, symmetry.set(set));
            if self.layout.is_diagonal(men) {
                let twin = men.map(|square| Symmetry::DIAGONAL.square(symmetry.square(square)));
                let set = Symmetry::DIAGONAL.set(symmetry.set(set));
                self.layout.word(&twin, mover).inspect(|&(word, _)| visit(word, set));
            }
        };
        if family.runner.colour == mover {
            visit_at(&family.squares(), family.runs(set));
        }
        family.any_move(mover, |men, clear| (visit_at(men, set & clear), false).1);
    }
}

impl Dense for Ending<'_> {
    fn tiers(&self) -> &[usize] {
        &self.layout.tiers
    }

    fn can_stay(&self) -> bool {
        true
    }

    fn start(&self, word: usize, _: u64, earlier: Settled, exits: &mut Exits) -> u64 {
        let family @ Family { fixed, runner } = Family::of(self.layout, word);
        let (legal, occupied) = (family.legal(), fixed.occupied());
        if legal == 0 {
            return 0;
        }
        let is_prey = |man: &Man| man.colour != fixed.mover && man.role != Role::King;
        let prey =
            fixed.men().iter().filter(|man| is_prey(man)).fold(0, |set, man| set | 1 << man.square);
        for (at, &man) in
            fixed.men().iter().enumerate().filter(|(_, man)| man.colour == fixed.mover)
        {
            let (attacked, is_pawn) = (man.attacks(occupied), man.role == Role::Pawn);
            for to in squares(attacked & prey | if is_pawn { man.pushes(occupied) } else { 0 }) {
                for step in Move::all(man, to) {
                    let next = Family { fixed: fixed.after(at, step), runner };
                    self.offer(
                        &next,
                        legal & !between(man.square, to) & !(1 << to),
                        earlier,
                        exits,
                    );
                }
            }
            // A man that captures the runner ends on the runner's square, so it is the runner of the next family.
            // A pawn's captures are all on one rank, so any one of them tells whether they promote.
            if let Some(to) = squares(attacked & legal).next().filter(|_| is_prey(&runner)) {
                let mut others = Position { mover: !fixed.mover, ..fixed };
                others.remove(at);
                for step in Move::all(man, to) {
                    let runner = Man { role: step.promotion.unwrap_or(man.role), ..man };
                    self.offer(&Family { fixed: others, runner }, attacked & legal, earlier, exits);
                }
            }
        }
        for to in squares(if runner.colour == fixed.mover { prey } else { 0 }) {
            let from = Man { square: to, ..runner }.attacks(occupied) & legal;
            let Some(square) = squares(from).next() else { continue };
            let next = family
                .member(square)
                .after(fixed.count, Move { from: square, to, promotion: None });
            if !next.is_in_check(fixed.mover) {
                let score =
                    self.successors.score((self.layout, Bytes::Settled(earlier)), &next).before();
                squares(from).for_each(|at| exits.offer(at.into(), score));
            }
        }
        legal
    }

    fn escapes(&self, word: usize, set: u64, marks: &Marks) -> u64 {
        let (family, mut left) = (Family::of(self.layout, word), set);
        let mover = family.fixed.mover;
        let not_won = |men: &Squares| match self.layout.word(men, !mover) {
            Some((word, symmetry)) => symmetry.inverse().set(marks.not_won(word)),
            None => 0,
        };
        if family.runner.colour == mover {
            left &= !family.runs(not_won(&family.squares()));
        }
        family.any_move(mover, |men, clear| {
            left &= !(clear & not_won(men));
            left == 0
        });
        set ^ left
    }

    fn unmoves(&self, word: usize, set: u64, back: Back) {
        self.each_unmove(word, set, |word, set| back.visit(word, set));
    }

    fn stalemates(&self, word: usize, set: u64) -> u64 {
        let family = Family::of(self.layout, word);
        set & family.safe(family.fixed.mover)
    }
}
