//! The boards of one size, numbered as their cells spell: the first cell is the highest digit.

use upstar_analysis::{Error, Result, Work};
use upstar_calculator::question;
use upstar_formats::quoted;
use upstar_games::{NamedGame, Signature};
use upstar_rules::catalogue::{Board, Kind};
use upstar_rules::grid::typed_symbol;
use upstar_rules::{Diagram, Termination};
use upstar_solve::Position;

/// SplitMix64's finaliser. Samples and shards depend on it, so it never changes.
pub(crate) fn mixed(number: u64) -> u64 {
    let number = number.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let number = (number ^ (number >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let number = (number ^ (number >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
    number ^ (number >> 31)
}

pub(crate) struct Boards {
    game: NamedGame,
    columns: usize,
    cells: usize,
    symbols: Vec<u8>,
    seed: Option<u64>,
    pub(crate) count: u64,
    /// A board that can solve the others in bulk, if they all are swept and only their values matter.
    pub(crate) model: Option<Position>,
    /// For each symmetry but the identity, what a digit on each cell is worth in the image's number.
    weights: Vec<Vec<u64>>,
    /// For each way to fill the last `low` cells: their symbols, and their part of each image's number.
    low: usize,
    endings: Vec<u8>,
    images: Vec<u64>,
}

/// The board that was last visited.
#[derive(Default)]
pub(crate) struct Cursor {
    pub(crate) cells: Vec<u8>,
    /// The numbers whose first cells are those, and their part of each image's number.
    block: std::ops::Range<u64>,
    images: Vec<u64>,
}

impl Boards {
    pub(crate) fn new(
        work: &mut Work,
        game: &str,
        (rows, columns): (usize, usize),
        chosen: Option<&str>,
        symmetry: bool,
        sample: Option<(u64, u64)>,
    ) -> Result<Boards> {
        let entry = self::game(work, game)?;
        let (allowed, mirrors, model) = describe(work, &entry, rows, columns)?;
        let (cells, symbols) = (rows * columns, symbols(game, &allowed, chosen)?);
        let base = symbols.len() as u64;
        let mut boards = Boards {
            game: entry,
            columns,
            cells,
            symbols,
            seed: None,
            count: 0,
            model: None,
            weights: Vec::new(),
            low: 0,
            endings: Vec::new(),
            images: Vec::new(),
        };
        if let Some((count, seed)) = sample {
            return Ok(Boards { count, seed: Some(seed), ..boards });
        }
        boards.count = base.checked_pow(cells as u32).filter(|&count| count < 1 << 63).ok_or_else(|| {
            Error::input(format!("there are {base}^{cells} such boards, which is too many to number; --sample takes some"))
        })?;
        boards.model =
            model.filter(|model| model.termination() == Termination::Short && columns <= 64);
        let mirrors = [
            mirrors[0] && columns > 1,
            mirrors[1] && rows > 1,
            mirrors[2] && rows == columns && rows > 1,
        ];
        for flips in (1..8)
            .filter(|flips| (0..3).all(|it| flips >> it & 1 == 0 || (symmetry && mirrors[it])))
        {
            let weight = |cell: usize| {
                let (row, column) = (cell / columns, cell % columns);
                let column = if flips & 1 > 0 { columns - 1 - column } else { column };
                let row = if flips & 2 > 0 { rows - 1 - row } else { row };
                let image =
                    if flips & 4 > 0 { column * columns + row } else { row * columns + column };
                base.pow((cells - 1 - image) as u32)
            };
            boards.weights.push((0..cells).map(weight).collect());
        }
        boards.low = cells.min(4096u64.checked_ilog(base).unwrap_or(0) as usize);
        let mut cursor = Cursor::default();
        for ending in 0..base.pow(boards.low as u32) {
            boards.spell(ending, &mut cursor);
            boards.endings.extend(&cursor.cells[cells - boards.low..]);
            boards.images.extend(&cursor.images);
        }
        Ok(boards)
    }

    pub(crate) fn has_images(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Makes each board stand for itself alone.
    pub(crate) fn forget_images(&mut self) {
        self.weights.clear();
        self.images.clear();
    }

    fn spell(&self, mut index: u64, cursor: &mut Cursor) {
        let base = self.symbols.len() as u64;
        cursor.cells.resize(self.cells, 0);
        cursor.images.clear();
        cursor.images.resize(self.weights.len(), 0);
        for cell in (0..self.cells).rev() {
            cursor.cells[cell] = self.symbols[(index % base) as usize];
            let images = cursor.images.iter_mut().zip(&self.weights);
            images.for_each(|(image, weights)| *image += index % base * weights[cell]);
            index /= base;
        }
    }

    #[inline]
    fn enter(&self, index: u64, cursor: &mut Cursor) {
        if !cursor.block.contains(&index) {
            let length = (self.symbols.len() as u64).pow(self.low as u32);
            cursor.block = index / length * length..(index / length + 1) * length;
            self.spell(cursor.block.start, cursor);
        }
    }

    /// Passes over some of the boards from `index` on that an earlier image stands for.
    #[inline]
    pub(crate) fn skip(&self, index: u64, cursor: &mut Cursor) -> u64 {
        /// With the count known, the images are compared without a branch.
        #[inline]
        fn run<const N: usize>(index: u64, high: &[u64], lows: &[u64]) -> u64 {
            let Some(high) = high.first_chunk::<N>() else { return index };
            let is_later = |(low, index): &(&[u64; N], u64)| {
                (0..N).fold(false, |any, at| any | (high[at] + low[at] < *index))
            };
            index + lows.as_chunks().0.iter().zip(index..).take_while(is_later).count() as u64
        }
        self.enter(index, cursor);
        let lows = &self.images[(index - cursor.block.start) as usize * self.weights.len()..];
        match self.weights.len() {
            1 => run::<1>(index, &cursor.images, lows),
            3 => run::<3>(index, &cursor.images, lows),
            _ => run::<7>(index, &cursor.images, lows),
        }
    }

    /// How many boards this one stands for: none, unless it is the first of its images. If any, `cursor` has its cells.
    #[inline]
    pub(crate) fn visit(&self, index: u64, cursor: &mut Cursor) -> u64 {
        if let Some(seed) = self.seed {
            let own = mixed(mixed(seed) ^ index);
            let symbol = |cell| {
                self.symbols[(mixed(own.wrapping_add(cell)) % self.symbols.len() as u64) as usize]
            };
            cursor.cells = (0..self.cells as u64).map(symbol).collect();
            return 1;
        }
        self.enter(index, cursor);
        let (ending, others, mut alike) =
            ((index - cursor.block.start) as usize, self.weights.len(), 1);
        for (high, low) in cursor.images.iter().zip(&self.images[ending * others..]) {
            if high + low < index {
                return 0;
            }
            alike += u64::from(high + low == index);
        }
        cursor.cells[self.cells - self.low..]
            .copy_from_slice(&self.endings[ending * self.low..][..self.low]);
        // Both are powers of two.
        (others as u64 + 1) >> alike.trailing_zeros()
    }

    /// The call that makes a board.
    pub(crate) fn call(&self, cells: &[u8]) -> String {
        call(&self.game, &typed(cells, self.columns))
    }

    /// The position on a board. An illegal one is an error.
    pub(crate) fn position(&self, work: &Work, cells: &[u8]) -> Result<Position> {
        set_up(work, &self.game, typed(cells, self.columns))
    }
}

/// The game with this name.
pub(crate) fn game(work: &Work, name: &str) -> Result<NamedGame> {
    work.library.find(name).ok_or_else(|| has_no_board(name))
}

/// What a cell holds: the symbols that are `chosen`, or else the usual ones of those that are `allowed`.
pub(crate) fn symbols(game: &str, allowed: &str, chosen: Option<&str>) -> Result<Vec<u8>> {
    // Where blocked cells are all that varies, they are part of the family.
    let usual = allowed.strip_prefix('#').filter(|rest| rest.len() > 1).unwrap_or(allowed);
    let typed = |symbol: char| typed_symbol(symbol, allowed).map(|it| it as u8);
    let symbols = chosen.unwrap_or(usual).chars().map(typed).collect::<Option<Vec<_>>>();
    let is_sound =
        |all: &Vec<u8>| !all.is_empty() && (0..all.len()).all(|at| !all[..at].contains(&all[at]));
    symbols.filter(is_sound).ok_or_else(|| {
        Error::input(format!("the symbols of {game} are some of `{allowed}`, once each"))
    })
}

/// A board as it is typed.
pub(crate) fn typed(cells: &[u8], columns: usize) -> String {
    String::from_utf8_lossy(&Vec::from_iter(cells.chunks(columns)).join(&b'|')).into()
}

pub(crate) fn call(game: &NamedGame, board: &str) -> String {
    [game.name(), "(\"", board, "\")"].concat()
}

pub(crate) fn set_up(work: &Work, game: &NamedGame, board: String) -> Result<Position> {
    game.set_up(&[board.into()], work.algebra.budget()).map_err(upstar_calculator::unplayable)
}

/// Refuses a game whose call needs more than its board.
pub(crate) fn check_alone(game: &NamedGame) -> Result<()> {
    let is_alone = |it: &Signature| matches!(it[..], [(_, Kind::Text | Kind::Graph)]);
    match game {
        NamedGame::Stated(stated)
            if game.board() != Board::Other && !stated.signatures().iter().any(is_alone) =>
        {
            Err(Error::input(format!(
                "{} takes more than a board; give its parameters defaults, or sweep a file of its calls",
                game.name()
            )))
        }
        _ => Ok(()),
    }
}

fn has_no_board(game: &str) -> Error {
    let game = quoted(game);
    Error::input(format!("{game} is no game on a grid or a strip; `upstar games` lists them"))
}

/// A game's symbols and mirrors, and its empty board if that is legal.
pub(crate) fn describe(
    work: &Work,
    game: &NamedGame,
    rows: usize,
    columns: usize,
) -> Result<(String, [bool; 3], Option<Position>)> {
    if !(1..=Diagram::MOST).contains(&rows.saturating_mul(columns)) {
        return Err(Error::input(format!(
            "a board in a sweep has from 1 to {} cells",
            Diagram::MOST
        )));
    }
    let name = game.name();
    check_alone(game)?;
    match game.board() {
        Board::Row { symbols, reverses } if rows == 1 => {
            Ok((symbols.into(), [reverses, false, false], None))
        }
        Board::Row { .. } => {
            Err(Error::input(format!("{name} is played on one row, so its size is one number")))
        }
        Board::Grid { symbols, mirrors, needs_pieces, .. } => {
            let empty = vec![".".repeat(columns); rows].join("|");
            match set_up(work, game, empty.clone()) {
                // Pieces that every board must have make the empty one illegal, whatever its size.
                Err(error) if !needs_pieces => {
                    let start = name.len() + "(\"".len();
                    let error = error.moved(|span| start + span.start..start + span.end);
                    Err(question::blamed(error, "in", &call(game, &empty)))
                }
                model => Ok((symbols, mirrors, model.ok())),
            }
        }
        Board::Graph | Board::Other => Err(has_no_board(name)),
    }
}
