//! The images of clauses, and the symmetries of the square that map a game's rules to themselves.

use super::{BoardGame, Clause};
use crate::ends::Ends;
use crate::expr::{Expr, Offset, Op, Question};
use crate::syntax::{Images, Surface};

/// A symmetry of the square, which may also exchange the opposite symbols and parameters.
/// Rows and columns are exchanged first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Element(pub(crate) u8);

impl Element {
    pub(crate) const MIRRORS: u8 = 1;
    pub(crate) const FLIPS: u8 = 2;
    pub(crate) const TRANSPOSES: u8 = 4;
    pub(crate) const EXCHANGES: u8 = 8;

    pub(crate) fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }

    pub(crate) fn apply(self, (row, column): Offset) -> Offset {
        let (row, column) =
            if self.has(Element::TRANSPOSES) { (column, row) } else { (row, column) };
        let sign = |flag| if self.has(flag) { -1 } else { 1 };
        (row * sign(Element::FLIPS), column * sign(Element::MIRRORS))
    }

    /// Whether it plainly changes nothing that `expr` says.
    pub(crate) fn keeps(self, expr: &Expr) -> bool {
        let mut image = expr.clone();
        map_directions(&mut image, |it| self.apply(it));
        image == *expr && !expr.asks(&Question::NAMING_CELLS)
    }

    fn then(self, next: Element) -> Element {
        let image = next.apply(self.apply((1, 2)));
        let map = (0..8).find(|&map| Element(map).apply((1, 2)) == image).unwrap_or(0);
        Element(map | (self.0 ^ next.0) & Element::EXCHANGES)
    }
}

/// The elements that keep the game, and those that give its negative, each as a set of bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Group(pub(crate) [u16; 2]);

impl Group {
    /// Each element, and whether it negates.
    pub(crate) fn elements(self) -> impl Iterator<Item = (Element, bool)> {
        let all = (0..16).flat_map(|bits| [false, true].map(|negates| (Element(bits), negates)));
        all.filter(move |&(element, negates)| self.0[usize::from(negates)] >> element.0 & 1 == 1)
    }

    /// The elements that do not have `flag`.
    pub(crate) fn without(self, flag: u8) -> Group {
        let kept = (0..16).filter(|bits| bits & flag == 0).fold(0, |set, bits| set | 1 << bits);
        Group(self.0.map(|set| set & kept))
    }

    /// The least group with these images too.
    pub(crate) fn with(mut self, declared: Images, surface: Surface) -> Group {
        let (turn, flip) = match surface {
            Surface::Hexagons => (Element::MIRRORS | Element::FLIPS, Element::TRANSPOSES),
            _ => (Element::TRANSPOSES | Element::MIRRORS, Element::MIRRORS),
        };
        self.0[0] |= u16::from(declared.turned) << turn | u16::from(declared.flipped) << flip;
        loop {
            let before = self;
            for (first, negates) in before.elements() {
                for (second, negates_again) in before.elements() {
                    self.0[usize::from(negates != negates_again)] |= 1 << first.then(second).0;
                }
            }
            if self == before {
                return self;
            }
        }
    }

    /// The symmetries that the clauses show. A rule that `names_cells` allows none that moves a cell.
    pub(crate) fn infer(game: &BoardGame, ends: &Ends, names_cells: bool) -> Group {
        let mut group = Group([0; 2]);
        let own_ends = in_order(ends.clone(), false);
        for element in (0..16).map(Element) {
            if element.0 % Element::EXCHANGES != 0 && (names_cells || !game.surface.has_rows()) {
                continue;
            }
            let exchanges = element.has(Element::EXCHANGES);
            let moves = game.moves.each_ref().map(|clauses| {
                let images = clauses.iter().map(|clause| image(clause, |it| element.apply(it)));
                let mut images = Vec::from_iter(
                    images.map(|it| if exchanges { game.sides.exchanged(it) } else { it }),
                );
                images.sort();
                images
            });
            let mut ends = ends.clone();
            for expr in ends.exprs_mut() {
                map_directions(expr, |it| element.apply(it));
                if exchanges {
                    game.sides.exchange(expr);
                }
            }
            for negates in [0, 1] {
                if moves[negates] == game.moves[0]
                    && moves[1 - negates] == game.moves[1]
                    && in_order(ends.clone(), negates == 1) == own_ends
                {
                    group.0[negates] |= 1 << element.0;
                }
            }
        }
        group
    }
}

/// As [`Ends::seen`], with the two ends of each `joins` in order too, where they can change places.
fn in_order(mut ends: Ends, exchanges: bool) -> Ends {
    for expr in ends.exprs_mut() {
        expr.rewrite(&mut |expr| {
            if let Op::Query(query) = &expr.op
                && query.question == Question::Joins
                && query.directions.iter().all(|it| query.directions.contains(&(-it.0, -it.1)))
            {
                expr.operands.sort();
            }
        });
    }
    ends.seen(exchanges)
}

pub(super) fn map_directions(expr: &mut Expr, map: impl Fn(Offset) -> Offset) {
    expr.rewrite(&mut |expr| {
        if let Op::Query(query) = &mut expr.op {
            query.directions.iter_mut().for_each(|direction| *direction = map(*direction));
            query.directions.sort_unstable();
        }
    });
}

pub(super) fn image(clause: &Clause, map: impl Fn(Offset) -> Offset) -> Clause {
    let mut image = clause.clone();
    image.exprs_mut().for_each(|expr| map_directions(expr, &map));
    for pattern in image.steps.iter_mut().filter_map(|step| step.pattern.as_mut()) {
        *pattern = pattern.image(&map);
    }
    image
}

/// A clause, and the images that `turned` and `flipped` add to it. Hexagons turn by sixths.
pub(crate) fn images(clause: Clause, asked: Images, surface: Surface) -> Vec<Clause> {
    let is_hexagonal = surface == Surface::Hexagons;
    let turn =
        |(row, column): Offset| if is_hexagonal { (row + column, -row) } else { (column, -row) };
    let flip =
        |(row, column): Offset| if is_hexagonal { (row, -row - column) } else { (row, -column) };
    let mut all = vec![clause];
    if asked.flipped {
        all.push(image(&all[0], flip));
    }
    let turns = if !asked.turned {
        0
    } else if is_hexagonal {
        5
    } else {
        3
    };
    for earlier in 0..turns * all.len() {
        all.push(image(&all[earlier], turn));
    }
    all
}
