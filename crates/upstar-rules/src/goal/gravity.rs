//! Tactics for lines of stones that fall, as in Connect Four.
//!
//! A state is two sets: the cells that the mover holds or could hold, and the same for the opponent.
//! So the empty cells are in both. A stone that can be in no line of its owner's is in neither, and
//! positions that differ only in such stones are one state. Cells are numbered up each column in turn,
//! with a gap between columns.

use smallvec::SmallVec;
use upstar_values::{Budget, Result};

use super::{GoalSearch, Tactics, WIN, Window, before};
use crate::Step;
use crate::bits::{Bits, Wide};
use crate::grid::Size;

/// Says of a row and a column whether the mover holds or could hold that cell, and whether the opponent does.
type Cells<'c> = &'c dyn Fn(usize, usize) -> [bool; 2];

/// The mover's score, as [`GoalSearch::score`] gives it, when a line has `length` stones and nobody has one yet.
/// The length is at least 2. There is none if a stone has an empty cell below it.
pub fn falling<S: GoalSearch>(
    size @ (rows, columns): Size,
    length: usize,
    cells: Cells,
    window: Window,
    search: &mut S,
) -> Result<Option<i64>, S::Error> {
    let floats = |row, column| {
        let [mine, theirs] = cells(row - 1, column);
        mine != theirs && cells(row, column) == [true; 2]
    };
    if (1..rows).any(|row| (0..columns).any(|column| floats(row, column))) {
        return Ok(None);
    }
    macro_rules! on {
        ($set:ty) => {{
            let (tactics, state) = Gravity::<$set>::new(size, length, cells, search.budget())?;
            search.score(&tactics, state, window).map(Some)
        }};
    }
    // A shift must be shorter than a set, too.
    match ((rows + 1) * columns - 1).max((rows + 2) * (length - 1) + 1) {
        ..=64 => on!(u64),
        65..=128 => on!(u128),
        _ => on!(Wide),
    }
}

/// The rules on one board.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Gravity<B> {
    length: usize,
    /// The differences in index along a column, a row and the two diagonals.
    steps: [usize; 4],
    columns: usize,
    /// The cells with an even number of others above them, up to the top or a blocked cell.
    even: B,
    /// Whether no blocked cell lies above an open one, so that a column fills strictly in order.
    is_upright: bool,
    /// Whether the open cells are their own mirror image, and how many they are.
    is_symmetric: bool,
    cells: usize,
    /// How many lines pass through each cell.
    weights: Vec<u8>,
}

impl<B: Bits> Gravity<B> {
    /// The tactics, and the state.
    fn new(
        (rows, columns): Size,
        length: usize,
        cell: Cells,
        budget: &Budget,
    ) -> Result<(Gravity<B>, [B; 2])> {
        let stride = rows + 1;
        let (mut state, mut even) = ([B::default(), B::default()], B::default());
        for column in 0..columns {
            budget.poll_at(column + 1)?;
            let mut above = 0;
            for row in 0..rows {
                let (index, holders) = (column * stride + rows - 1 - row, cell(row, column));
                for (cells, _) in state.iter_mut().zip(holders).filter(|it| it.1) {
                    cells.insert(index);
                }
                if above % 2 == 0 {
                    even.insert(index);
                }
                above = if holders == [false; 2] { 0 } else { above + 1 };
            }
        }
        let open = state[0].or(&state[1]);
        let mut rules = Gravity {
            length,
            steps: [1, stride, stride - 1, stride + 1],
            columns,
            even,
            is_upright: open.minus(&open.lowered(1)).members().all(|top| top % stride + 1 == rows),
            is_symmetric: false,
            cells: open.len(),
            weights: vec![0; open.end()],
        };
        for step in rules.steps {
            for start in rules.starts(&open, step).members() {
                for weight in rules.weights[start..].iter_mut().step_by(step).take(length) {
                    *weight = weight.saturating_add(1);
                }
            }
        }
        rules.is_symmetric = rules.mirrored(&open) == open;
        let state = rules.standard(state);
        Ok((rules, state))
    }

    /// The lowest index of each line of `cells` in one direction.
    #[inline(always)]
    fn starts(&self, cells: &B, step: usize) -> B {
        let pairs = cells.and(&cells.lowered(step));
        if self.length == 4 {
            return pairs.and(&pairs.lowered(2 * step));
        }
        (2..self.length).fold(pairs, |starts, place| starts.and(&cells.lowered(place * step)))
    }

    /// The cells that lie in some line of `cells`.
    #[inline(always)]
    fn in_lines(&self, cells: &B) -> B {
        self.steps.iter().fold(B::default(), |all, &step| {
            let starts = self.starts(cells, step);
            let pairs = starts.or(&starts.raised(step));
            if self.length == 4 {
                return all.or(&pairs).or(&pairs.raised(2 * step));
            }
            (2..self.length).fold(all.or(&pairs), |all, place| all.or(&starts.raised(place * step)))
        })
    }

    /// The cells of `empty` that would complete a line of `stones`.
    #[inline(always)]
    fn threats(&self, stones: &B, empty: &B) -> B {
        let mut all = B::default();
        for &step in &self.steps {
            if self.length == 4 {
                let (before, after) = (stones.raised(step), stones.lowered(step));
                let two_before = before.and(&before.raised(step));
                let two_after = after.and(&after.lowered(step));
                all = all
                    .or(&two_before.and(&after.or(&stones.raised(3 * step))))
                    .or(&two_after.and(&before.or(&stones.lowered(3 * step))));
                continue;
            }
            for gap in 0..self.length {
                let before = (1..=gap).map(|place| stones.raised(place * step));
                let after = (1..self.length - gap).map(|place| stones.lowered(place * step));
                all = all.or(&before.chain(after).fold(empty.clone(), |cells, it| cells.and(&it)));
            }
        }
        all.and(empty)
    }

    /// The lowest index of each line in one direction that could pass through one of `cells`.
    #[inline(always)]
    fn reaching(&self, cells: &B, step: usize) -> B {
        let pairs = cells.or(&cells.lowered(step));
        if self.length == 4 {
            return pairs.or(&pairs.lowered(2 * step));
        }
        (2..self.length).fold(pairs, |starts, place| starts.or(&cells.lowered(place * step)))
    }

    /// For each direction but the vertical: the lines of `cells`, and those of them that have some of `stones`.
    #[inline(always)]
    fn open_lines(&self, cells: &B, stones: &B) -> [[B; 2]; 3] {
        std::array::from_fn(|direction| {
            let step = self.steps[direction + 1];
            let starts = self.starts(cells, step);
            [starts.and(&self.reaching(stones, step)), starts]
        })
    }

    /// How many of those pass through `cell`.
    #[inline(always)]
    fn lines_through(&self, cell: &B, lines: &[[B; 2]; 3]) -> usize {
        // Two directions share only the line that starts at the cell, so one count nearly serves for all.
        let mut through = [B::default(), B::default()];
        for (&step, lines) in self.steps[1..].iter().zip(lines) {
            let starts = self.reaching(cell, step);
            through = std::array::from_fn(|kind| through[kind].or(&lines[kind].and(&starts)));
        }
        through[0].len() + through[1].len()
    }

    fn mirrored(&self, cells: &B) -> B {
        let (stride, column) = (self.steps[1], B::below(self.steps[1]));
        (0..self.columns).fold(B::default(), |image, index| {
            image.raised(stride).or(&cells.lowered(index * stride).and(&column))
        })
    }

    /// The state without the stones that cannot be in a line. Early in the game it may be mirrored too.
    #[inline(always)]
    fn standard(&self, state: [B; 2]) -> [B; 2] {
        let empty = state[0].and(&state[1]);
        let state = state.map(|cells| self.in_lines(&cells).or(&empty));
        match self.is_symmetric {
            true if 2 * empty.len() >= self.cells => {
                state.each_ref().map(|cells| self.mirrored(cells)).min(state)
            }
            _ => state,
        }
    }

    /// The cells of `empty` from each of `cells` upwards.
    #[inline(always)]
    fn upwards(cells: &B, empty: &B) -> B {
        cells.carried_along(empty).or(cells).and(empty)
    }

    /// Whether the mover could complete a line within `mine` before the opponent has one within `theirs`.
    #[inline(always)]
    fn comes_first(&self, mine: &B, theirs: &B) -> bool {
        self.steps.iter().any(|&step| {
            let starts = self.starts(mine, step);
            if starts.is_empty() || step == 1 || !self.is_upright {
                return !starts.is_empty();
            }
            // The line that lies just under another is filled first.
            !starts.minus(&self.starts(theirs, step).raised(1)).is_empty()
        })
    }

    /// An upper bound on the score, if the opponent can hold the mover to it by always playing on top
    /// of the mover's stone. These are the rules that Allis calls claimeven and baseinverse.
    ///
    /// The opponent gets the cells with an even number above them. Where such a cell can be played now,
    /// it is paired with another like it, and either may go to the mover. If one would be left over, the
    /// opponent needs a threat on one of the mover's cells, and takes the other cells below that.
    #[inline(always)]
    fn follow_up(&self, [mine, theirs]: &[B; 2], empty: &B, threats: &B) -> Option<i64> {
        let playable = empty.minus(&empty.raised(1));
        let (own, stones) = (mine.minus(empty), theirs.minus(empty));
        let mut taken = empty.minus(&self.even);
        let mut shared = playable.and(&self.even);
        let mut winning = threats.and(&self.even).minus(&playable);
        let is_odd = shared.len() % 2 == 1;
        if is_odd {
            let threat = B::single(threats.minus(&self.even).minus(&playable).first()?);
            // The runs of empty cells before and after its own are told apart by their lowest cells.
            let base = B::single(playable.and(&B::below(threat.end())).end() - 1);
            let column = Self::upwards(&base, empty);
            (taken, shared) = (taken.xor(&column), shared.xor(&base));
            winning = winning.minus(&column).or(&threat);
        }
        let reachable = taken.or(&shared).minus(&Self::upwards(&winning, empty));
        let claimed = stones.or(&empty.minus(&taken).minus(&shared));
        // Of two shared cells the mover gets only one.
        let first = shared.first().filter(|_| shared.len() == 2).map(B::single);
        let cases = first.map_or([B::default(), B::default()], |it| [shared.minus(&it), it]);
        let mut is_won = true;
        for lost in &cases[..if cases[0].is_empty() { 1 } else { 2 }] {
            let claimed = claimed.or(lost);
            if self.comes_first(&own.or(&reachable.minus(lost)), &claimed) {
                return None;
            }
            is_won &= self.steps.iter().any(|&step| !self.starts(&claimed, step).is_empty());
        }
        Some(if is_won { -1 } else { 0 })
    }

    /// The moves that do not lose at once, if `threats` are the opponent's.
    #[inline(always)]
    fn safe_moves(empty: &B, threats: &B) -> B {
        let playable = empty.minus(&empty.raised(1));
        let mut forced = playable.and(threats);
        let moves = match forced.pop() {
            None => playable,
            Some(cell) if forced.is_empty() => B::single(cell),
            Some(_) => B::default(),
        };
        moves.minus(&threats.lowered(1))
    }

    /// Bounds on the score of a mover who cannot win at once, if `threats` are the opponent's.
    #[inline(always)]
    fn bounds(&self, state: &[B; 2], empty: &B, threats: &B) -> Window {
        if empty.is_empty() {
            return [0, 0];
        }
        if Self::safe_moves(empty, threats).is_empty() {
            return [2 - WIN; 2];
        }
        let [can_win, can_lose] = state
            .each_ref()
            .map(|cells| self.steps.iter().any(|&step| !self.starts(cells, step).is_empty()));
        let most =
            self.follow_up(state, empty, threats).unwrap_or(if can_win { WIN - 3 } else { 0 });
        [if can_lose { 4 - WIN } else { 0 }, most]
    }
}

impl<B: Bits> Tactics for Gravity<B> {
    type State = [B; 2];

    fn name(&self) -> &'static str {
        "gravity"
    }

    fn expand(
        &self,
        state @ [mine, theirs]: &[B; 2],
        target: i64,
        budget: &Budget,
        moves: &mut Vec<Step<[B; 2]>>,
    ) -> Result<Window> {
        let empty = mine.and(theirs);
        let (own, playable) = (mine.minus(&empty), empty.minus(&empty.raised(1)));
        let threats = [&own, &theirs.minus(&empty)].map(|stones| self.threats(stones, &empty));
        if threats[0].meets(&playable) {
            return Ok([WIN - 1; 2]);
        }
        let [mut least, most] = self.bounds(state, &empty, &threats[1]);
        if least >= target || most < target {
            return Ok([least, most]);
        }
        // The cells that would fall to the mover if the board filled up in turn.
        let useful = if empty.len() % 2 == 0 { empty.minus(&self.even) } else { self.even.clone() };
        let lines = [self.open_lines(mine, &own), self.open_lines(theirs, &theirs.minus(&empty))];
        let mut ranked = SmallVec::<[_; 8]>::new();
        for cell in Self::safe_moves(&empty, &threats[1]).members() {
            empty.pace(budget)?;
            let stone = B::single(cell);
            let (after, empty) = ([theirs.minus(&stone), mine.clone()], empty.minus(&stone));
            let made = self.threats(&own.or(&stone), &empty);
            let reply = self.bounds(&after, &empty, &made)[1];
            least = least.max(before(reply));
            if least >= target {
                return Ok([least, most]);
            }
            // Threats count most. The other weights were fitted to boards of about 30 cells.
            let rank = 100 * made.len()
                + 3 * usize::from(useful.meets(&stone))
                + usize::from(self.weights[cell])
                + self.lines_through(&stone, &lines[0])
                + 3 * self.lines_through(&stone, &lines[1]);
            let place = ranked.iter().take_while(|it: &&(usize, _)| it.0 >= rank).count();
            ranked.insert(place, (rank, after));
        }
        let step = |(_, after)| Step { to: self.standard(after), points: 0, again: false };
        moves.extend(ranked.into_iter().map(step));
        Ok([least, most])
    }

    fn bytes(&self, [mine, theirs]: &[B; 2]) -> usize {
        mine.bytes() + theirs.bytes()
    }
}
