//! Chomp: a move eats a square with all below it and to its right. The first square is poison, and is never taken.

use upstar_values::notation::Text;
use upstar_values::{Budget, Player, Result};

use super::write_list;
use crate::catalogue::{About, Entry, Made, Refusal, SetUp, Trials, random_numbers, signature};
use crate::shapes::{Rows, Shapes, transposed};
use crate::{
    Diagram, NormalPlay, Numbering, Partizan, Receiver, Ruleset, Sign, Structure, Tally, Visit,
};

/// The rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chomp;

impl Partizan for Chomp {
    type Position = Rows;

    const IMPARTIAL: bool = true;

    fn moves(&self, rows: &Rows, _: Player, _: &Budget, mut visit: impl Visit<Rows>) -> Result<()> {
        for (row, &length) in rows.iter().enumerate() {
            for column in u32::from(row == 0)..length {
                let bitten = rows[row..]
                    .iter()
                    .map(|&length| length.min(column))
                    .filter(|&length| length > 0);
                visit(rows[..row].iter().copied().chain(bitten).collect())?;
            }
        }
        Ok(())
    }

    fn bytes(&self, rows: &Rows) -> usize {
        if rows.spilled() { 4 * rows.capacity() + 16 } else { 0 }
    }
}

impl Structure for Chomp {
    /// Exchanges rows and columns. Search does not, since that would leave the bar's numbering.
    fn standardise(&self, rows: &mut Rows, _: &Budget) -> Result<Sign> {
        if rows.len() >= rows[0] as usize {
            *rows = transposed(rows).max(std::mem::take(rows));
        }
        Ok(Sign::Plus)
    }
}

impl NormalPlay for Chomp {
    fn size(&self, rows: &Rows) -> usize {
        rows.iter().map(|&length| length as usize).sum()
    }

    fn numbering(&self, bar: &Rows) -> Option<Box<dyn Numbering<Rows>>> {
        (self.size(bar) < Tally::MOST).then(|| Some(Box::new(Shapes::within(bar)?) as _))?
    }
}

impl Ruleset for Chomp {
    type Frame = ();

    crate::pack::packed!();

    fn diagram(&self, _: &(), rows: &Rows) -> Option<Diagram> {
        (rows.len() * rows[0] as usize <= Diagram::MOST).then(|| Diagram::Chomp(rows.to_vec()))
    }

    fn write_call(&self, _: &(), rows: &Rows, out: &mut Text) -> Result<()> {
        if rows.last() == rows.first() {
            return out.push(&format!("chomp({},{})", rows.len(), rows[0]));
        }
        write_list(out, "chomp([", rows, "])")
    }

    fn write_diagram(&self, _: &(), rows: &Rows, out: &mut Text) -> Result<()> {
        rows.iter().enumerate().try_for_each(|(row, &length)| {
            out.push(if row == 0 { "X" } else { "\no" })?;
            (1..length).try_for_each(|_| out.push(" o"))
        })
    }
}

pub(super) fn chomp<T: Receiver>() -> Entry<T> {
    let about = About {
        name: "chomp",
        help: "A move eats a square and all that lie below it and to its right. The top left \
               square is poison and is never taken, so whoever is left with it loses. A list \
               gives the lengths of the rows from the top. It is impartial.",
        examples: &[("grundy(chomp(4,7))", "19"), ("winning_moves(chomp(2,3))", "[chomp([3,2])]")],
        sample: "chomp([4,4,1])",
        trials: Trials::Calls(|random| {
            let mut rows = random_numbers(random, 5, 6);
            rows.sort_unstable_by(|a, b| b.cmp(a));
            vec![rows.into()]
        }),
    };
    let signatures = vec![
        signature!(|to, rows: usize, columns: u32| {
            drop(to.budget.memory().charge(rows.saturating_mul(8))?);
            set_up(to, vec![columns; rows])
        }),
        signature!(|to, lengths: Vec<u32>| set_up(to, lengths)),
    ];
    Entry::new(about, signatures)
}

fn set_up<T: Receiver>(to: SetUp<T>, mut rows: Vec<u32>) -> Made<T> {
    if let Some(row) = rows.windows(2).position(|pair| pair[1] > pair[0]) {
        let advice = "the row with the poison comes first";
        let message = format!("row {} is longer than the one before it; {advice}", row + 2);
        return Err(Refusal::new(Some(0), message));
    }
    rows.retain(|&length| length > 0);
    if rows.is_empty() {
        return Err(Refusal::new(None, "the bar needs at least the poisoned square"));
    }
    to.position(Chomp, rows.into())
}
