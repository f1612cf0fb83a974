//! The cells of one board, and the questions that depend on how they lie.

use upstar_base::budget::Charge;
use upstar_rules::GraphExtras;
use upstar_rules::bits::Bits;
use upstar_rules::graph::Web;
use upstar_rules::grid::{Grid, Size};
use upstar_values::{Budget, Result};

use crate::expr::Offset;
use crate::syntax::Surface;

/// Moves every cell of a set by one offset, and drops those that leave the grid.
#[derive(Clone)]
pub(super) struct Shift<B> {
    /// The cells that stay on the grid.
    pub(super) domain: B,
    up: usize,
    down: usize,
}

impl<B: Bits> Shift<B> {
    pub(super) fn new(grid: &Grid<B>, offset: Offset) -> Shift<B> {
        let domain = staying(grid, (grid.all().end() / grid.stride(), grid.stride()), offset);
        let distance =
            if domain.is_empty() { 0 } else { offset.0 * grid.stride() as isize + offset.1 };
        Shift { domain, up: distance.max(0) as usize, down: (-distance).max(0) as usize }
    }

    #[inline]
    pub(super) fn apply(&self, cells: &B) -> B {
        cells.and(&self.domain).raised(self.up).lowered(self.down)
    }

    /// The cells that it moves into `cells`.
    #[inline]
    pub(super) fn undo(&self, cells: &B) -> B {
        cells.lowered(self.up).raised(self.down).and(&self.domain)
    }

    /// How much it raises an index, if it does.
    pub(super) fn rise(&self) -> usize {
        self.up
    }
}

/// The cells of a rectangle in the corner of `grid` that are still in it when moved by `offset`.
fn staying<B: Bits>(grid: &Grid<B>, (rows, columns): Size, (down, across): Offset) -> B {
    let (height, width) =
        (rows.saturating_sub(down.unsigned_abs()), columns.saturating_sub(across.unsigned_abs()));
    if height == 0 || width == 0 {
        return B::default();
    }
    // Doubling keeps this quick on a large board.
    let (mut cells, mut count) = (B::below(width), 1);
    while count < height {
        let more = count.min(height - count);
        cells = cells.or(&cells.raised(more * grid.stride()));
        count += more;
    }
    cells.raised((-down).max(0) as usize * grid.stride() + (-across).max(0) as usize)
}

/// Whether lines in one of `all` directions must be looked for. A line one way is a line the other way too.
fn is_needed(&(down, across): &Offset, all: &[Offset]) -> bool {
    (down, across) > (0, 0) || !all.contains(&(-down, -across))
}

/// A graph, digraph or hypergraph.
#[derive(PartialEq, Eq)]
pub(super) struct Network<B: Bits> {
    /// What the user calls each vertex, in rising order.
    pub(super) numbers: Vec<i64>,
    /// The vertices that each one leads to, and in a digraph those that lead to it.
    pub(super) neighbours: [Vec<B>; 2],
    pub(super) edges: Vec<B>,
    /// A graph's symmetries.
    pub(super) web: Option<Web<B>>,
    /// If its cells are the edges of another graph: the ends of each.
    pub(super) ends: Vec<[u32; 2]>,
    /// Whether its call has the marks before the arcs.
    pub(super) has_marks_first: bool,
}

impl<B: Bits> Network<B> {
    /// The lines of its picture, and the rest that goes with those.
    pub(super) fn drawn(&self, surface: Surface) -> (Vec<[usize; 2]>, GraphExtras) {
        let mut extras = GraphExtras { numbers: self.numbers.clone(), ..GraphExtras::default() };
        let mut lines = Vec::new();
        for edge in &self.edges {
            match Vec::from_iter(edge.clone().members())[..] {
                [a, b] => {
                    let is_one_way =
                        |&[from, to]: &[usize; 2]| !self.neighbours[0][to].contains(from);
                    extras.arcs.extend([[a, b], [b, a]].into_iter().filter(is_one_way));
                    lines.push([a, b]);
                }
                ref members if surface == Surface::Hypergraph => {
                    lines.extend(
                        members.iter().map(|&member| [member, self.numbers.len() + extras.sets]),
                    );
                    extras.sets += 1;
                }
                _ => {}
            }
        }
        lines.dedup();
        (lines, extras)
    }
}

#[derive(PartialEq, Eq)]
pub(super) enum Shape<B: Bits> {
    Rows(Grid<B>),
    Network(Network<B>),
}

/// One list of directions, compiled.
struct Directions<B> {
    offsets: Vec<Offset>,
    shifts: Vec<Shift<B>>,
    /// The cells with no neighbour in some one of them, or the edges that stand on the ground.
    side: B,
}

pub(crate) struct Layout<B: Bits> {
    /// Whether there are more than two planes.
    pub(crate) is_deep: bool,
    pub(super) shape: Shape<B>,
    /// A network is one row.
    size: Size,
    /// The cells of the board, which may be fewer than those of the grid.
    pub(super) frame: B,
    directions: Vec<Directions<B>>,
    pub(super) charge: Charge,
}

impl<B: Bits> Layout<B> {
    pub(super) fn new(shape: Shape<B>, size: Size, is_deep: bool, charge: Charge) -> Layout<B> {
        let frame = match &shape {
            Shape::Rows(grid) => staying(grid, size, (0, 0)),
            Shape::Network(_) => B::below(size.1),
        };
        Layout { is_deep, shape, size, frame, directions: Vec::new(), charge }
    }

    pub(super) fn grid(&self) -> Option<&Grid<B>> {
        if let Shape::Rows(grid) = &self.shape { Some(grid) } else { None }
    }

    /// Pays for so many more sets.
    pub(super) fn pay(&mut self, sets: usize, budget: &Budget) -> Result<()> {
        self.frame.pace(budget)?;
        self.charge.grow(sets * (size_of::<Shift<B>>() + self.frame.bytes()))
    }

    /// The place of these directions, by which the questions take them.
    pub(super) fn compile(&mut self, offsets: &[Offset], budget: &Budget) -> Result<usize> {
        if let Some(place) = self.directions.iter().position(|it| it.offsets == offsets) {
            return Ok(place);
        }
        self.pay(offsets.len() + 1, budget)?;
        let mut directions =
            Directions { offsets: offsets.into(), shifts: Vec::new(), side: B::default() };
        if let Some(grid) = self.grid() {
            for &offset in offsets {
                self.frame.pace(budget)?;
                directions.shifts.push(Shift::new(grid, offset));
                directions.side =
                    directions.side.or(&self.frame.minus(&staying(grid, self.size, offset)));
            }
        }
        if let Shape::Network(network) = &self.shape {
            let grounded = network.ends.iter().enumerate().filter(|it| it.1[0] == 0);
            grounded.for_each(|(edge, _)| directions.side.insert(edge));
        }
        self.directions.push(directions);
        Ok(self.directions.len() - 1)
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn stride(&self) -> usize {
        self.grid().map_or(self.size.1.max(1), Grid::stride)
    }

    /// The index of each cell, row by row.
    pub(super) fn indices(&self) -> impl Iterator<Item = usize> {
        let (stride, (rows, columns)) = (self.stride(), self.size);
        (0..rows).flat_map(move |row| row * stride..row * stride + columns)
    }

    pub(crate) fn coordinates(&self, cell: usize) -> (usize, usize) {
        (cell / self.stride(), cell % self.stride())
    }

    /// The cell at a row and a column, or the vertex with a number.
    pub(crate) fn cell(&self, numbers: &[i64]) -> Option<usize> {
        let below =
            |number: i64, count: usize| usize::try_from(number).ok().filter(|&it| it < count);
        match (&self.shape, numbers) {
            (Shape::Network(network), [number]) => {
                network.numbers.iter().position(|it| it == number)
            }
            (_, &[row, column]) => {
                Some(below(row, self.size.0)? * self.stride() + below(column, self.size.1)?)
            }
            _ => None,
        }
    }

    pub(crate) fn edges(&self) -> &[B] {
        if let Shape::Network(network) = &self.shape { &network.edges } else { &[] }
    }

    pub(crate) fn side(&self, directions: usize) -> &B {
        &self.directions[directions].side
    }

    /// The cells one step from any of `cells`.
    #[inline]
    pub(crate) fn near(&self, cells: &B, directions: usize) -> B {
        let Directions { offsets, shifts, .. } = &self.directions[directions];
        let Shape::Network(network) = &self.shape else {
            return shifts.iter().fold(B::default(), |all, shift| all.or(&shift.apply(cells)));
        };
        offsets.iter().fold(B::default(), |all, offset| {
            let neighbours = &network.neighbours[usize::from(offset.1 < 0)];
            cells.clone().members().fold(all, |all, vertex| all.or(&neighbours[vertex]))
        })
    }

    /// The cells of `over` in an unbroken line from any of `cells`.
    #[inline]
    fn ray(step: impl Fn(&B) -> B, cells: &B, over: &B, budget: &Budget) -> Result<B> {
        let (mut reached, mut next) = (B::default(), step(cells).and(over));
        while !next.is_empty() {
            over.pace(budget)?;
            reached = reached.or(&next);
            next = step(&next).and(over);
        }
        Ok(reached)
    }

    #[inline]
    pub(crate) fn slide(
        &self,
        cells: &B,
        over: &B,
        directions: usize,
        budget: &Budget,
    ) -> Result<B> {
        self.directions[directions].shifts.iter().try_fold(B::default(), |all, shift| {
            Ok(all.or(&Self::ray(|it| shift.apply(it), cells, over, budget)?))
        })
    }

    /// The cells at most so many steps from any of `cells`, in a line that passes only cells of `over`.
    pub(crate) fn reach(
        &self,
        cells: &B,
        over: &B,
        (directions, most): (usize, i64),
        budget: &Budget,
    ) -> Result<B> {
        let mut reached = B::default();
        for shift in &self.directions[directions].shifts {
            let (mut from, mut steps) = (cells.clone(), 0);
            while steps < most && !from.is_empty() {
                over.pace(budget)?;
                let next = shift.apply(&from);
                (reached, from, steps) = (reached.or(&next), next.and(over), steps + 1);
            }
        }
        Ok(reached)
    }

    /// The cells of `over` in an unbroken line from one of the first `ends` to one of the second.
    pub(crate) fn between(
        &self,
        ends: [B; 2],
        over: &B,
        directions: usize,
        budget: &Budget,
    ) -> Result<B> {
        self.directions[directions].shifts.iter().try_fold(B::default(), |all, shift| {
            let out = Self::ray(|it| shift.apply(it), &ends[0], over, budget)?;
            Ok(all.or(&Self::ray(|it| shift.undo(it), &ends[1], &out, budget)?))
        })
    }

    /// The cells of `within` that are in `cells`, or are joined to one of those within it.
    pub(crate) fn group(
        &self,
        cells: &B,
        within: &B,
        directions: usize,
        budget: &Budget,
    ) -> Result<B> {
        let (mut group, mut edge) = (B::default(), cells.and(within));
        while !edge.is_empty() {
            within.pace(budget)?;
            group = group.or(&edge);
            edge = self.near(&edge, directions).and(within).minus(&group);
        }
        Ok(group)
    }

    /// Each line of so many of `cells`, from its first cell in one of the directions.
    pub(super) fn lines(
        &self,
        cells: &B,
        length: usize,
        directions: usize,
    ) -> impl Iterator<Item = B> {
        let Directions { offsets, shifts, .. } = &self.directions[directions];
        let needed = offsets.iter().zip(shifts).filter(|it| is_needed(it.0, offsets));
        let starts = needed.flat_map(|(_, shift)| {
            cells.clone().members().map(move |cell| (B::single(cell), shift))
        });
        starts.filter_map(move |(start, shift)| {
            let next = |cell: &B| Some(shift.apply(cell).and(cells)).filter(|it| !it.is_empty());
            let line = std::iter::successors(Some(start), next)
                .take(length)
                .fold(B::default(), |all, it| all.or(&it));
            (line.len() == length).then_some(line)
        })
    }

    /// Whether so many of `cells` are in a line.
    pub(crate) fn has_line(
        &self,
        cells: &B,
        length: i64,
        directions: usize,
        budget: &Budget,
    ) -> Result<bool> {
        let Directions { offsets, shifts, .. } = &self.directions[directions];
        if length > cells.len() as i64 {
            return Ok(false);
        }
        for (_, shift) in offsets.iter().zip(shifts).filter(|it| is_needed(it.0, offsets)) {
            let mut ends = cells.clone();
            for _ in 1..length {
                cells.pace(budget)?;
                ends = shift.apply(&ends).and(cells);
            }
            if !ends.is_empty() {
                return Ok(true);
            }
        }
        Ok(length <= 1)
    }
}
