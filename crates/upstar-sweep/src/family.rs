//! Families, and their members by number.

use std::fmt;
use std::path::{Path, PathBuf};

use upstar_analysis::{Error, Result, Work};
use upstar_games::NamedGame;

use crate::boards::{Boards, mixed};

/// What can be swept.
pub enum Family {
    /// The boards of one size.
    Boards {
        /// Its function in the calculator.
        game: String,
        /// Rows, then columns.
        size: (usize, usize),
        /// What a cell may hold, if not the usual.
        symbols: Option<String>,
        /// Whether mirror images are computed once.
        symmetry: bool,
        /// Instead of all: so many at random, and the seed.
        sample: Option<(u64, u64)>,
    },
    /// A game on each graph of a file in graph6.
    Graphs {
        /// Its function in the calculator.
        game: String,
        /// `-` is standard input.
        file: PathBuf,
        /// With these, each graph comes with each way to put them on its vertices.
        symbols: Option<String>,
    },
    /// The connected boards, from the smallest.
    Regions {
        /// Its function in the calculator.
        game: String,
        /// The most cells that one has.
        cells: usize,
        /// What a cell may hold, if not the usual.
        symbols: Option<String>,
        /// Whether one board stands for its mirror images.
        symmetry: bool,
    },
    /// What a local search for the greatest measure meets.
    Climb {
        /// Its function in the calculator.
        game: String,
        /// What it changes.
        ground: Ground,
        /// How many members it measures.
        count: u64,
        /// The seed of its choices.
        seed: u64,
    },
    /// Each binding of some variables.
    Parameters {
        /// What the member is, if not the last variable.
        expression: Option<String>,
        /// Each is a name, `in`, and a list that may depend on the names before it.
        clauses: Vec<String>,
    },
    /// The octal codes with at most so many digits after the point.
    Octal {
        /// From 1 to 21.
        digits: u32,
    },
    /// The lines of a file.
    Expressions {
        /// `-` is standard input.
        file: PathBuf,
    },
}

/// What a local search changes.
pub enum Ground {
    /// The cells of a board with so many rows and columns, which hold these symbols if not the usual ones.
    Board((usize, usize), Option<String>),
    /// The edges between so many vertices.
    Graph(usize),
}

impl Family {
    /// Whether its members are graphs with marks on their vertices.
    pub(crate) fn has_marks(&self) -> bool {
        matches!(self, Family::Graphs { symbols: Some(_), .. })
    }

    /// The file that lists its members, if one does.
    pub(crate) fn file(&self) -> Option<&Path> {
        if let Family::Graphs { file, .. } | Family::Expressions { file } = self {
            Some(file)
        } else {
            None
        }
    }
}

/// A file is known by what it holds, and so is not named.
impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let with = |symbols: &Option<String>| {
            symbols.as_ref().map(|it| format!(", with the symbols {it}")).unwrap_or_default()
        };
        let without = |symmetry: &bool| if *symmetry { "" } else { ", without symmetry" };
        match self {
            Family::Boards { game, size: (rows, columns), symbols, symmetry, sample } => {
                write!(f, "{game} {rows}x{columns}{}", with(symbols))?;
                match sample {
                    Some((count, seed)) => write!(f, ", a sample of {count} from seed {seed}"),
                    None => f.write_str(without(symmetry)),
                }
            }
            Family::Graphs { game, symbols, .. } => write!(f, "{game} on graphs{}", with(symbols)),
            Family::Regions { game, cells, symbols, symmetry } => {
                write!(
                    f,
                    "{game} on polyominoes of up to {cells} cells{}{}",
                    with(symbols),
                    without(symmetry)
                )
            }
            Family::Climb { game, ground, count, seed } => {
                match ground {
                    Ground::Board((rows, columns), symbols) => {
                        write!(f, "{game} {rows}x{columns}{}", with(symbols))?
                    }
                    Ground::Graph(order) => write!(f, "{game} on {order} vertices")?,
                }
                write!(f, ", a local search of {count} from seed {seed}")
            }
            Family::Parameters { expression, clauses } => {
                expression.iter().try_for_each(|expression| write!(f, "{expression} for "))?;
                f.write_str(&clauses.join(" for "))
            }
            Family::Octal { digits } => write!(f, "octal codes of up to {digits} digits"),
            Family::Expressions { .. } => f.write_str("expressions"),
        }
    }
}

pub(crate) enum Kind {
    Boards(Box<Boards>),
    Octal(u32),
    /// Each member is a line, which is read or generated.
    Stream(Reading),
}

/// What the lines of a stream are.
pub(crate) enum Reading {
    Expressions,
    /// Typed boards of this game.
    Boards(NamedGame),
    /// Graphs for this game, in graph6. A space and their marks may follow.
    Graphs(NamedGame),
}

/// A line of a stream.
pub(crate) struct Line {
    pub(crate) number: usize,
    pub(crate) text: String,
    /// A checksum of the stream so far.
    pub(crate) digest: u32,
}

pub(crate) struct Members<'f> {
    pub(crate) family: &'f Family,
    pub(crate) kind: Kind,
    shard: (usize, usize),
    /// Members go to shards in blocks of two to this power, so that neighbours share their work.
    block: u32,
}

impl<'f> Members<'f> {
    pub(crate) fn new(
        work: &mut Work,
        family: &'f Family,
        shard: (usize, usize),
    ) -> Result<Members<'f>> {
        let kind = match family {
            Family::Boards { game, size, symbols, symmetry, sample } => Kind::Boards(
                Boards::new(work, game, *size, symbols.as_deref(), *symmetry, *sample)?.into(),
            ),
            &Family::Octal { digits: digits @ 1..=21 } => Kind::Octal(digits),
            Family::Octal { .. } => {
                return Err(Error::input("a sweep takes codes of 1 to 21 digits"));
            }
            Family::Graphs { game, .. } | Family::Climb { game, ground: Ground::Graph(_), .. } => {
                Kind::Stream(Reading::Graphs(crate::graphs::game(work, game, family.has_marks())?))
            }
            Family::Regions { game, .. } | Family::Climb { game, .. } => {
                Kind::Stream(Reading::Boards(crate::boards::game(work, game)?))
            }
            Family::Expressions { .. } | Family::Parameters { .. } => {
                Kind::Stream(Reading::Expressions)
            }
        };
        let mut members = Members { family, kind, shard, block: 0 };
        members.block = members.count().unwrap_or(0).max(1).ilog2().saturating_sub(16);
        Ok(members)
    }

    /// A stream's is not known beforehand.
    pub(crate) fn count(&self) -> Option<u64> {
        match &self.kind {
            Kind::Boards(boards) => Some(boards.count),
            Kind::Octal(digits) => Some(8u64.pow(*digits) - 1),
            Kind::Stream(..) => None,
        }
    }

    /// The first number from `index` on that is this shard's, or else `end`.
    #[inline]
    pub(crate) fn next_own(&self, mut index: u64, end: u64) -> u64 {
        let (shard, shards) = (self.shard.0 as u64, self.shard.1 as u64);
        while shards > 1 && index < end && mixed(index >> self.block) % shards != shard {
            index = (index | ((1 << self.block) - 1)).saturating_add(1);
        }
        index.min(end)
    }

    /// The code with this number. They come in the order of a dictionary.
    pub(crate) fn code(digits: u32, index: u64) -> String {
        format!("0.{:0width$o}", index + 1, width = digits as usize).trim_end_matches('0').into()
    }
}
