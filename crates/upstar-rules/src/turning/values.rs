//! The Grundy value of a single head. Under normal play a position is the sum of its heads.

use upstar_base::budget::Charge;
use upstar_values::{Budget, Limit, Result};

use super::{Clause, TurningCode};

/// In a set of numbers of coins, the bit that stands for this many and for any more.
const MANY: usize = 63;

/// The least value that is not `seen`.
fn mex(seen: &[bool]) -> Result<u32> {
    seen.iter().take_while(|&&it| it).count().try_into().or(Err(Limit::Capacity))
}

impl Clause {
    /// How many other coins a move may turn, as bits, if nothing else matters.
    fn other_counts(&self) -> Option<u64> {
        let [least, most] = self.counts.map(|count| count - 1);
        let most =
            if self.counts[1] == usize::MAX { MANY } else { Some(most).filter(|&it| it < MANY)? };
        (self.is_count() && least <= most).then(|| u64::MAX << least & u64::MAX >> (MANY - most))
    }
}

/// The values of the heads of a row, as far as they have been needed.
pub(crate) struct Row {
    code: TurningCode,
    values: Vec<u32>,
    /// For each nim-sum, the numbers of those coins that have it, as bits. So a clause that only counts
    /// needs no list of its sets. The length is a power of two above every value.
    counts: Vec<u64>,
    charges: [Charge; 2],
}

impl Row {
    pub(crate) fn new(code: &TurningCode, budget: &Budget) -> Row {
        let charges = [(); 2].map(|()| budget.memory().open());
        Row { code: code.clone(), values: Vec::new(), counts: vec![1], charges }
    }

    pub(crate) fn value(&mut self, coin: usize, budget: &Budget) -> Result<u32> {
        while self.values.len() <= coin {
            budget.poll()?;
            let value = self.next_value(budget)?;
            if value as usize == self.counts.len() {
                self.charges[0].cover(3 * size_of_val(&self.counts[..]))?;
                self.counts.resize(2 * self.counts.len(), 0);
            }
            self.charges[1].push(&mut self.values, value)?;
            let one_more = |counts: u64| counts << 1 | counts & 1 << MANY;
            for (sum, other) in (0..self.counts.len()).map(|sum| (sum, sum ^ value as usize)) {
                if sum <= other {
                    let (a, b) = (self.counts[sum], self.counts[other]);
                    (self.counts[sum], self.counts[other]) = (a | one_more(b), b | one_more(a));
                }
            }
            budget.advance(1);
        }
        Ok(self.values[coin])
    }

    fn next_value(&self, budget: &Budget) -> Result<u32> {
        let mut charge = budget.memory().open();
        let mut seen = charge.filled(self.counts.len(), false)?;
        for clause in &*self.code.0 {
            if let Some(allowed) = clause.other_counts() {
                seen.iter_mut()
                    .zip(&self.counts)
                    .for_each(|(it, counts)| *it |= counts & allowed != 0);
                continue;
            }
            clause.sets(self.values.len(), budget, &mut |others| {
                seen[others.iter().fold(0, |sum, &coin| sum ^ self.values[coin]) as usize] = true;
                Ok(())
            })?;
        }
        mex(&seen)
    }
}

/// The values of the heads of a board on which a move keeps to one column or one row.
pub(crate) struct Acrostic {
    codes: [TurningCode; 2],
    rows: Vec<Vec<u32>>,
    /// A power of two above every value.
    ceiling: usize,
    charge: Charge,
}

impl Acrostic {
    pub(crate) fn new(codes: &[TurningCode; 2], budget: &Budget) -> Acrostic {
        Acrostic {
            codes: codes.clone(),
            rows: Vec::new(),
            ceiling: 1,
            charge: budget.memory().open(),
        }
    }

    pub(crate) fn value(&mut self, [row, column]: [usize; 2], budget: &Budget) -> Result<u32> {
        for row in 0..=row {
            if row == self.rows.len() {
                self.charge.push(&mut self.rows, Vec::new())?;
            }
            for column in self.rows[row].len()..=column {
                budget.poll()?;
                let value = self.next_value([row, column], budget)?;
                self.ceiling = self.ceiling.max((value as usize + 1).next_power_of_two());
                self.charge.push(&mut self.rows[row], value)?;
                budget.advance(1);
            }
        }
        Ok(self.rows[row][column])
    }

    fn next_value(&self, head: [usize; 2], budget: &Budget) -> Result<u32> {
        let mut charge = budget.memory().open();
        let mut seen = charge.filled(self.ceiling, false)?;
        for (axis, code) in self.codes.iter().enumerate() {
            let value = |&coin: &usize| {
                if axis == 0 { self.rows[coin][head[1]] } else { self.rows[head[0]][coin] }
            };
            code.sets(head[axis], budget, &mut |others| {
                seen[others.iter().map(value).fold(0, |sum, value| sum ^ value) as usize] = true;
                Ok(())
            })?;
        }
        mex(&seen)
    }
}
