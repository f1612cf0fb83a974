//! The headings of the catalogue.

/// A kind of game, in the order of the manual.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Genre {
    /// On a grid.
    Boards,
    /// On a row of pieces.
    Rows,
    /// On a graph or a drawing.
    Graphs,
    /// With heaps, or other numbers.
    Heaps,
    /// With coins that are turned over.
    Coins,
    /// Won by the last move, but with cycles.
    Cycles,
    /// Won by reaching a goal.
    Goals,
    /// Played for points.
    Points,
}

impl Genre {
    /// Them all, in order.
    pub const ALL: [Genre; 8] = {
        use Genre::*;
        [Boards, Rows, Graphs, Heaps, Coins, Cycles, Goals, Points]
    };

    /// The heading that its games come under.
    pub fn heading(self) -> &'static str {
        match self {
            Genre::Boards => "Games on a board",
            Genre::Rows => "Games on a row",
            Genre::Graphs => "Games on a graph or a drawing",
            Genre::Heaps => "Games with heaps or numbers",
            Genre::Coins => "Games with coins",
            Genre::Cycles => "Games with cycles",
            Genre::Goals => "Games for a goal",
            Genre::Points => "Games for points",
        }
    }
}
