//! The picture of a game with no board.

use upstar_base::budget::Memory;
use upstar_rules::Diagram;
use upstar_values::notation::Text;
use upstar_values::{Budget, Result, UBig};

use super::words::{self, Call, Words};
use super::{Callee, Calls, table};
use crate::datum::Datum;
use crate::game::Body;
use crate::syntax::Picture;

/// The most heaps or rectangles in a picture.
const MOST: usize = 64;

/// How many steps of loops a `picture` clause may take.
const FUEL: usize = 1 << 20;

/// The integer that `datum` is, or those that it lists.
fn integers(datum: &Datum) -> Option<Vec<i64>> {
    datum.as_list().unwrap_or(std::slice::from_ref(datum)).iter().map(Datum::as_integer).collect()
}

fn heaps(numbers: &[i64]) -> Option<Diagram> {
    numbers.iter().map(|&it| UBig::try_from(it).ok()).collect::<Option<_>>().map(Diagram::Heaps)
}

impl Calls {
    /// Without a `picture` clause, it is the numbers that moves change, as heaps.
    fn picture_of(&self, call: Call) -> Option<Diagram> {
        let Callee::Own(game) = call.callee() else { return None };
        let Body::Calls(calls) = &self.file.games.get(game)?.body else { return None };
        let Some((picture, shown)) = &calls.picture else {
            let numbers =
                call.numbers()?.into_iter().zip(table::fixed_parameters(&self.file, game)?);
            return heaps(&Vec::from_iter(numbers.filter(|it| !it.1).flat_map(|it| it.0).copied()));
        };
        let budget = &Budget::new(Memory::new(64 << 20), None, Default::default());
        let shown = self.evaluate((game, call), budget, |_, evaluator| {
            evaluator.fuel = FUEL;
            evaluator.datum(shown)
        });
        let shown = shown.ok()?;
        match picture {
            Picture::Heaps => heaps(&integers(&shown)?),
            Picture::Rectangle => {
                let [rows, columns] =
                    <[i64; 2]>::try_from(integers(&shown)?).ok()?.map(usize::try_from);
                Some(Diagram::Cake(vec![[rows.ok()?, columns.ok()?]]))
            }
            Picture::Grid | Picture::Hexagons => {
                let rows = shown.as_list()?.iter().map(integers).collect::<Option<Vec<_>>>()?;
                let (width, cells) = (rows.first()?.len(), rows.concat());
                let fits = rows.iter().all(|row| row.len() == width)
                    && (1..=Diagram::MOST).contains(&cells.len());
                let (is_hexagonal, has_sides) =
                    (*picture == Picture::Hexagons, !self.facts.is_impartial);
                fits.then_some(Diagram::Numbers { width, cells, is_hexagonal, has_sides })
            }
        }
    }

    /// Heaps stand side by side, and so do rectangles.
    pub(super) fn picture(&self, sum: &Words) -> Option<Diagram> {
        let mut pictures = words::calls(sum).map(|call| self.picture_of(call));
        let mut whole = pictures.next().unwrap_or(Some(Diagram::Heaps(Vec::new())))?;
        for (count, next) in pictures.enumerate() {
            match (&mut whole, next.filter(|_| count < 2 * MOST)?) {
                (Diagram::Heaps(all), Diagram::Heaps(more)) => all.extend(more),
                (Diagram::Cake(all), Diagram::Cake(more)) => all.extend(more),
                _ => return None,
            }
        }
        let fits = match &whole {
            Diagram::Heaps(all) => all.len() <= MOST,
            Diagram::Cake(all) => all.iter().all(|[rows, columns]| {
                rows.max(&1).saturating_mul(*columns.max(&1)) <= Diagram::MOST / all.len()
            }),
            _ => true,
        };
        fits.then_some(whole)
    }
}

/// Writes a table of numbers, if that is what the picture is. Rows of hexagons shift to the right.
pub(super) fn write(diagram: &Diagram, out: &mut Text) -> Result<()> {
    let Diagram::Numbers { width, cells, is_hexagonal, .. } = diagram else { return Ok(()) };
    let room =
        (cells.iter().map(|it| it.to_string().len()).max().unwrap_or(0) + 1).next_multiple_of(2);
    cells.chunks(*width).enumerate().try_for_each(|(row, numbers)| {
        let indent = if *is_hexagonal { row * room / 2 } else { 0 };
        out.push(&format!("{}{:indent$}", if row > 0 { "\n" } else { "" }, ""))?;
        numbers.iter().try_for_each(|number| out.push(&format!("{number:room$}")))
    })
}
