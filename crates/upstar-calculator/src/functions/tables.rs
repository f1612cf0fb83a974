//! Tables, and the files that they become.

use upstar_analysis::{Error, Result, Work};

use super::Call;
use super::output::{Output, output};
use super::parameter::{Kind, Syntax, parameter};
use crate::object::Object;
use crate::table::{Table, is_hole};

#[upstar_macros::functions]
impl Call<'_, '_> {
    /// [A table](conjectures.md#tables) of a comprehension with one or two `for`, whose variables
    /// label the axes, or of a list of rows. Those may have lists of headings, and two `names` for
    /// what the headings are.
    ///
    /// ```text
    /// > table([xor(a,b) for a in 1..2 for b in 0..3])
    /// a\b  0  1  2  3
    ///   1  1  0  3  2
    ///   2  2  3  0  1
    /// > table([[value(domineering(2,n)), outcome(cram(2,n))] for n in 2..3])
    /// n  value(domineering(2,n))  outcome(cram(2,n))
    /// 2                      +-1                   P
    /// 3                 {2|-1/2}                   N
    /// ```
    fn table(&mut self, rows: Rows) -> Table {
        rows.0
    }

    fn table(
        &mut self,
        rows: Rows,
        across: &[Object],
        down: &[Object],
        names: Option<Vec<&str>>,
    ) -> Result<Table> {
        let mut table = rows.0;
        for (axis, given) in [across, down].into_iter().enumerate() {
            if given.len() != table.headings[axis].as_list()?.len() {
                return self.refuse(
                    axis + 1,
                    format!("expected one heading for each {}", ["column", "row"][axis]),
                );
            }
            table.headings[axis] = Object::of_items(self.work, given)?;
        }
        match names.as_deref() {
            None => {}
            Some(&[across, down]) => table.names = [across.into(), down.into()],
            Some(_) => {
                return self
                    .refuse(3, "expected two names, for what goes across and what goes down");
            }
        }
        Ok(table)
    }

    /// A table as CSV, with its headings. It also takes what `table` does.
    ///
    /// ```text
    /// > to_csv([grundy(kayles(n)) for n in 3..4])
    /// n,grundy(kayles(n))
    /// 3,3
    /// 4,1
    /// ```
    fn to_csv(&mut self, table: Rows) -> Result<String> {
        let (sheet, _charge) = table.0.sheet(self.work)?;
        self.work.text(None, |_, _, out| sheet.write_csv(out))
    }

    /// A table of integers as a b-file for the OEIS. One column is numbered by its headings. Any
    /// other table is numbered from 0: a full one by its whole antidiagonals, upwards, and one with
    /// gaps by its rows.
    ///
    /// ```text
    /// > to_b_file([grundy(kayles(n)) for n in 3..4])
    /// 3 3
    /// 4 1
    /// ```
    fn to_b_file(&mut self, table: Rows) -> Result<String> {
        self.blame(0, |work| b_file(work, &table.0))
    }
}

/// A table, or a list that is taken as one.
struct Rows(Table);

parameter!(
    Rows,
    Kind { syntax: Syntax::Table, ..Kind::new("Any").list() },
    |item, work| match item {
        Object::Table(table) => Ok(Rows(Table::clone(table))),
        _ => Table::of_rows(work, item.as_list()?).map(Rows),
    }
);

output!(Table, "Table", |work, table| table.held(work));

fn b_file(work: &mut Work, table: &Table) -> Result<String> {
    let (rows, across, down) = table.lists()?;
    let by_rows = || rows.iter().copied().flatten();
    let terms: Vec<&Object> = if across.len() == 1 {
        by_rows().collect()
    } else if by_rows().any(is_hole) {
        by_rows().filter(|it| !is_hole(it)).collect()
    } else {
        let places = (0..across.len().min(down.len()))
            .flat_map(|sum| (0..=sum).map(move |column| (sum - column, column)));
        places.map(|(row, column)| &rows[row][column]).collect()
    };
    work.text(None, |work, _, out| {
        for (place, term) in terms.into_iter().enumerate() {
            let index =
                if across.len() == 1 { down[place].clone() } else { place.into_object(work)? };
            let [index, term] = [&index, term].map(|item| {
                let integer =
                    item.to_integer(work).map_err(|error: Error| error.within("in a b-file"))?;
                Object::integer(integer).text(work, None)
            });
            work.algebra.tick()?;
            out.push(&format!("{}{} {}", if place == 0 { "" } else { "\n" }, index?, term?))?;
        }
        Ok(())
    })
}
