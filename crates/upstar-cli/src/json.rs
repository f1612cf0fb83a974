//! The lines of JSON that the command makes itself. The other answers make their own.

use std::fmt;

use serde::Serialize;
use serde_json::Value;
use upstar_analysis::json::{self, Progress};
use upstar_values::Limit;

#[derive(Serialize)]
#[serde(untagged)]
pub enum Line<'l> {
    Evaluated(Evaluated<'l>),
    Games {
        games: Vec<Game<'l>>,
    },
    Source {
        name: &'l str,
        source: &'l str,
    },
    Tables {
        files: Vec<String>,
    },
    Svg {
        svg: String,
    },
    PictureFile {
        file: String,
    },
    Icn {
        icn: String,
        pieces: usize,
        plies: usize,
    },
    IcnFile {
        file: String,
        pieces: usize,
        plies: usize,
    },
    Serving {
        url: &'l str,
    },
    Failed {
        input: Option<&'l str>,
        error: String,
        /// In characters.
        #[serde(skip_serializing_if = "Option::is_none")]
        span: Option<[usize; 2]>,
        #[serde(flatten)]
        reached: Option<Reached>,
    },
}

#[derive(Serialize)]
pub struct Evaluated<'l> {
    pub input: &'l str,
    pub result: &'l str,
}

#[derive(Serialize)]
pub struct Game<'l> {
    pub name: &'l str,
    pub kind: &'l str,
    pub calls: Vec<&'l str>,
    pub rules: &'l str,
    pub examples: Vec<Evaluated<'l>>,
}

/// A limit, and the work that was done by then.
#[derive(Serialize)]
pub struct Reached {
    limit: &'static str,
    so_far: Value,
}

impl Reached {
    /// Unless the work gave a JSON object `so_far`, it says how many `positions` were solved.
    pub fn new(limit: Limit, so_far: Option<&str>, positions: u64) -> Reached {
        let so_far = so_far.map_or_else(
            || serde_json::to_value(Progress::Positions(positions)),
            serde_json::from_str,
        );
        Reached { limit: limit.name(), so_far: so_far.unwrap_or_default() }
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&json::text(self))
    }
}
