//! Toppling Dominoes: a player topples one of their own, or a shared one, and all to one side of it fall too.

use smallvec::SmallVec;
use upstar_values::notation::Text;
use upstar_values::{Budget, Player, Result};

use crate::catalogue::{About, Entry, Trials, blame, random_word, signature};
use crate::{Diagram, Fault, NormalPlay, Partizan, Receiver, Ruleset, Sign, Structure, Visit};

/// The owner of a domino or an edge; none if either player may take it.
pub(super) type Colour = Option<Player>;

/// Reads `l`, `r` and `e`, the stones `x` and `o`, or the colours blue, red and green.
pub(super) fn read_colour(symbol: char, at: usize) -> Result<Colour, Fault> {
    match symbol.to_ascii_lowercase() {
        'l' | 'b' | 'x' => Ok(Some(Player::Left)),
        'r' | 'o' => Ok(Some(Player::Right)),
        'e' | 'g' => Ok(None),
        _ => {
            let message = format!(
                "`{}` is no colour: use `l` for Left, `r` for Right or `e` for either",
                symbol.escape_debug()
            );
            Err(Fault::Input(message, at..at + symbol.len_utf8()))
        }
    }
}

pub(super) fn letter(colour: Colour) -> &'static str {
    colour.map_or("e", |owner| ["l", "r"][owner as usize])
}

type Row = SmallVec<[Colour; 24]>;

/// The rules.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TopplingDominoes;

impl TopplingDominoes {
    /// Reads a row such as `lrerl`.
    pub fn read(text: &str) -> Result<Row, Fault> {
        let start = text.len() - text.trim_start().len();
        text.trim().char_indices().map(|(at, symbol)| read_colour(symbol, start + at)).collect()
    }
}

impl Partizan for TopplingDominoes {
    type Position = Row;

    fn moves(
        &self,
        row: &Row,
        player: Player,
        _: &Budget,
        mut visit: impl Visit<Row>,
    ) -> Result<()> {
        for index in (0..row.len()).filter(|&index| row[index] != Some(!player)) {
            visit(Row::from_slice(&row[..index]))?;
            visit(Row::from_slice(&row[index + 1..]))?;
        }
        Ok(())
    }

    fn is_impartial_from(&self, row: &Row) -> bool {
        row.iter().all(Option::is_none)
    }

    fn bytes(&self, row: &Row) -> usize {
        if row.spilled() { row.capacity() + 16 } else { 0 }
    }
}

impl Structure for TopplingDominoes {
    fn normalise(&self, row: &mut Row, _: &Budget) -> Result<Sign> {
        let least = |row: Row| Row::from_iter(row.iter().rev().copied()).min(row);
        let swapped = least(row.iter().map(|colour| colour.map(|owner| !owner)).collect());
        let plain = least(std::mem::take(row));
        Ok(Sign::choose(row, plain, swapped))
    }
}

impl NormalPlay for TopplingDominoes {
    const DIRECT_THERMOGRAPHS: bool = true;

    fn size(&self, row: &Row) -> usize {
        row.len()
    }
}

impl Ruleset for TopplingDominoes {
    type Frame = ();

    crate::pack::packed!();

    fn diagram(&self, _: &(), row: &Row) -> Option<Diagram> {
        (row.len() <= Diagram::MOST).then(|| Diagram::Dominoes(row.to_vec()))
    }

    fn write_call(&self, _: &(), row: &Row, out: &mut Text) -> Result<()> {
        out.push("toppling_dominoes(\"")?;
        row.iter().try_for_each(|&colour| out.push(letter(colour)))?;
        out.push("\")")
    }
}

pub(super) fn toppling_dominoes<T: Receiver>() -> Entry<T> {
    let about = About {
        name: "toppling_dominoes",
        help: "Left topples an `l`, Right an `r`, and either an `e`. It falls to the left or to \
               the right, and is removed with all the dominoes on that side. `x` and `o` are \
               read as `l` and `r`.",
        examples: &[("value(toppling_dominoes(\"lrerl\"))", "{0|*,*2}")],
        sample: "toppling_dominoes(\"lrerl\")",
        trials: Trials::Calls(|random| vec![random_word(random, "llrre", 12).into()]),
    };
    let signatures = vec![signature!(|to, row: &str| {
        to.position(TopplingDominoes, TopplingDominoes::read(row).map_err(blame(0))?)
    })];
    Entry::new(about, signatures).on_row("lre", true)
}
