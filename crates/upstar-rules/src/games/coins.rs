//! Games in which a move turns over some coins, of which the last goes from heads to tails.

use fastrand::Rng;
use smallvec::SmallVec;
use upstar_values::notation::Text;
use upstar_values::{Budget, Limit, Player, Result, UBig, nim_product};

use crate::catalogue::{
    About, Argument, Entry, Made, Refusal, SetUp, Trials, blame, random_word, signature,
};
use crate::grid::{Size, measure, typed_cells};
use crate::turning::{Acrostic, Row, TurningCode};
use crate::{
    Call, Diagram, NimberTable, NormalPlay, Partizan, Pieces, Receiver, Ruleset, Structure, Visit,
};

/// The row and the column of each head, in rising order.
type Heads = SmallVec<[[usize; 2]; 2]>;

const SYMBOLS: &str = "th";

/// The rules. A game on one row is a tartan game that turns a single row.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Coins {
    /// Which sets of rows, and which sets of columns, a move may choose.
    codes: [TurningCode; 2],
    /// Whether a move keeps to one column or one row.
    is_acrostic: bool,
}

/// `heads` with the coins turned where some rows and columns cross. Those of `last` are among them.
fn turned(heads: &Heads, last: [usize; 2], rows: &[usize], columns: &[usize]) -> Heads {
    let mut heads = heads.clone();
    for &row in rows.iter().chain(&last[..1]) {
        for &column in columns.iter().chain(&last[1..]) {
            match heads.binary_search(&[row, column]) {
                Ok(place) => drop(heads.remove(place)),
                Err(place) => heads.insert(place, [row, column]),
            }
        }
    }
    heads
}

impl Partizan for Coins {
    type Position = Heads;

    const IMPARTIAL: bool = true;

    fn moves(
        &self,
        heads: &Heads,
        _: Player,
        budget: &Budget,
        mut visit: impl Visit<Heads>,
    ) -> Result<()> {
        let [down, across] = &self.codes;
        heads.iter().try_for_each(|&last| {
            let [row, column] = last;
            let mut turn =
                |rows: &[usize], columns: &[usize]| visit(turned(heads, last, rows, columns));
            if self.is_acrostic {
                down.sets(row, budget, &mut |rows| turn(rows, &[]))?;
                return across.sets(column, budget, &mut |columns| turn(&[], columns));
            }
            down.sets(row, budget, &mut |rows| {
                across.sets(column, budget, &mut |columns| turn(rows, columns))
            })
        })
    }

    fn bytes(&self, heads: &Heads) -> usize {
        if heads.spilled() { heads.capacity() * size_of::<[usize; 2]>() + 16 } else { 0 }
    }
}

/// The heads are no parts: in misère play, two heads on one coin do not cancel.
impl Structure for Coins {}

enum HeadValues {
    Tartan([Row; 2]),
    Acrostic(Acrostic),
}

impl HeadValues {
    fn of(&mut self, head: [usize; 2], budget: &Budget) -> Result<u32> {
        match self {
            HeadValues::Acrostic(table) => table.value(head, budget),
            // The tartan theorem.
            HeadValues::Tartan([rows, columns]) => {
                let [a, b] =
                    [rows.value(head[0], budget)?, columns.value(head[1], budget)?].map(UBig::from);
                nim_product(&a, &b, &mut || Ok(()))?.try_into().or(Err(Limit::Capacity))
            }
        }
    }
}

impl NimberTable<Heads> for HeadValues {
    fn nimber(&mut self, heads: &Heads, budget: &Budget) -> Result<Option<u32>> {
        let add = |sum, (&head, count)| {
            budget.poll_at(count).and_then(|()| Ok(sum ^ self.of(head, budget)?))
        };
        heads.iter().zip(1..).try_fold(0, add).map(Some)
    }

    fn met_cycle(&self) -> bool {
        false
    }
}

impl NormalPlay for Coins {
    fn nimber_table(&self, budget: &Budget) -> Option<Box<dyn NimberTable<Heads>>> {
        Some(Box::new(match self.is_acrostic {
            true => HeadValues::Acrostic(Acrostic::new(&self.codes, budget)),
            false => HeadValues::Tartan(self.codes.each_ref().map(|code| Row::new(code, budget))),
        }))
    }
}

fn symbols((rows, columns): Size, heads: &Heads) -> impl Iterator<Item = u8> {
    let cells = (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column]));
    cells.map(|cell| if heads.binary_search(&cell).is_ok() { b'h' } else { b't' })
}

fn write_coins(size: Size, heads: &Heads, between: [&str; 2], out: &mut Text) -> Result<()> {
    symbols(size, heads).enumerate().try_for_each(|(place, symbol)| {
        out.push(if place == 0 { "" } else { between[usize::from(place % size.1 == 0)] })?;
        out.push(char::from(symbol).encode_utf8(&mut [0; 4]))
    })
}

impl Ruleset for Coins {
    /// The call up to the board, and the board's size.
    type Frame = (String, Size);

    crate::pack::packed!();

    fn write_call(&self, (call, size): &Self::Frame, heads: &Heads, out: &mut Text) -> Result<()> {
        out.push(&format!("{call}\""))?;
        write_coins(*size, heads, ["", "|"], out)?;
        out.push("\")")
    }

    fn write_diagram(&self, (_, size): &Self::Frame, heads: &Heads, out: &mut Text) -> Result<()> {
        write_coins(*size, heads, [" ", "\n"], out)
    }

    fn diagram(&self, (call, size): &Self::Frame, heads: &Heads) -> Option<Diagram> {
        (1..=Diagram::MOST).contains(&(size.0 * size.1)).then(|| Diagram::Grid {
            call: Call { before: call.clone(), after: ")".into() },
            symbols: SYMBOLS.into(),
            width: size.1,
            pieces: Pieces::Coins,
            cells: symbols(*size, heads).collect(),
        })
    }
}

/// The game with this name, which has one code for a row or two for a board.
fn set_up<T: Receiver>(to: SetUp<T>, name: &str, typed: &[&str], board: &str) -> Made<T> {
    let (mut codes, mut call) = ([(); 2].map(|()| TurningCode::single()), format!("{name}("));
    for (place, text) in typed.iter().enumerate() {
        codes[2 - typed.len() + place] = TurningCode::read(text).map_err(blame(place))?;
        call += &format!("\"{}\",", String::from_iter(text.split_whitespace()));
    }
    let size = measure(board, SYMBOLS).map_err(blame(typed.len()))?;
    if typed.len() == 1 && size.0 > 1 {
        let message = "these coins are in one row; `tartan` and `acrostic` take several";
        return Err(Refusal::new(Some(1), message));
    }
    drop(to.budget.memory().charge(32 * board.len())?);
    let heads = typed_cells(board, SYMBOLS).enumerate().filter(|it| it.1 == b'h');
    let heads = heads.map(|(place, _)| [place / size.1, place % size.1]).collect();
    Ok(to.receiver.receive(Coins { codes, is_acrostic: name == "acrostic" }, (call, size), heads))
}

fn random_code(random: &mut Rng) -> Argument<'static> {
    let codes = ["1", "2", "1-3", "2+", "ruler", "turnips", "grunt", "1,3S", "1-3C(3)", "2F,1-2C"];
    random.choice(codes).unwrap_or_default().to_owned().into()
}

fn random_board(random: &mut Rng) -> Vec<Argument<'static>> {
    let (rows, columns) = random.choice([(2, 4), (3, 3), (4, 2)]).unwrap_or_default();
    let board = Vec::from_iter((0..rows).map(|_| random_word(random, SYMBOLS, columns))).join("|");
    vec![random_code(random), random_code(random), board.into()]
}

pub(super) fn turning<T: Receiver>() -> Entry<T> {
    let about = About {
        name: "turning",
        help: "A move turns over a set of coins that [the code](heaps.md#coins) allows, and the \
               rightmost must go from heads, `h`, to tails, `t`. It is impartial. The names \
               `turning-turtles`, `mock-turtles`, `moebius`, `mogul`, `ruler`, `turnips` and `grunt` \
               are codes too.",
        examples: &[("grundy(turning(\"mock-turtles\",\"httht\"))", "6")],
        sample: "turning(\"1-2\",\"hthth\")",
        trials: Trials::Calls(|random| {
            vec![random_code(random), random_word(random, SYMBOLS, 8).into()]
        }),
    };
    Entry::new(
        about,
        vec![signature!(|to, code: &str, row: &str| set_up(to, "turning", &[code], row))],
    )
}

pub(super) fn tartan<T: Receiver>() -> Entry<T> {
    let about = About {
        name: "tartan",
        help: "A move turns over the coins where some rows and some columns cross. The codes of \
               `turning` say which may be chosen, from the top left, and the bottom right coin must \
               go from heads to tails. It is impartial.",
        examples: &[("grundy(tartan(\"2\",\"2\",\"ttt|ttt|tth\"))", "3")],
        sample: "tartan(\"1-2\",\"ruler\",\"tht|hth\")",
        trials: Trials::Calls(random_board),
    };
    let signature = signature!(|to, down: &str, across: &str, board: &str| set_up(
        to,
        "tartan",
        &[down, across],
        board
    ));
    Entry::new(about, vec![signature])
}

pub(super) fn acrostic<T: Receiver>() -> Entry<T> {
    let about = About {
        name: "acrostic",
        help: "A move is one of `turning`, with the code `down` in one column or with `across` in \
               one row. It is impartial.",
        examples: &[("grundy(acrostic(\"2\",\"2\",\"ttt|tth\"))", "3")],
        sample: "acrostic(\"1-2\",\"2\",\"tht|hth\")",
        trials: Trials::Calls(random_board),
    };
    let signature = signature!(|to, down: &str, across: &str, board: &str| set_up(
        to,
        "acrostic",
        &[down, across],
        board
    ));
    Entry::new(about, vec![signature])
}
