//! Answers as JSON. The order of a type's fields is that of its keys, which are kept as released.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use serde_json::Map;
use upstar_values::Player;
use upstar_values::notation::Text;

use crate::error::{Error, Result};

/// `data` on one line.
pub fn text(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("every key of an answer is text")
}

/// Serialises a field as it prints.
pub(crate) fn shown<S: Serializer>(field: &impl Display, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(field)
}

/// As [`shown`], with `null` for none.
pub(crate) fn shown_if_any<S: Serializer>(
    field: &Option<impl Display>,
    out: S,
) -> Result<S::Ok, S::Error> {
    field.as_ref().map(ToString::to_string).serialize(out)
}

/// Serialises a player as `L` or `R`, with `null` for none.
pub(crate) fn letter_if_any<S: Serializer>(
    player: &Option<Player>,
    out: S,
) -> Result<S::Ok, S::Error> {
    player.map(Player::letter).serialize(out)
}

/// How far some work had got when it reached a limit.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    /// So many positions were solved, or members of a sweep measured.
    Positions(u64),
    /// So many steps of a labelling are in its checkpoint.
    Steps(usize),
    /// No mate can be forced in so many moves.
    NoMateWithin(usize),
    /// A Grundy sequence is known so far.
    #[serde(untagged)]
    Sequence {
        /// The last heap.
        to: usize,
        /// Its value.
        last: u64,
    },
}

/// How far a list had got when it reached a limit.
#[derive(Default)]
pub struct Finished {
    /// How many items it had.
    pub finished: usize,
    /// The first of those, in print.
    pub items: Vec<String>,
    /// Each variable, and its value for the item that was under way.
    pub at: Vec<(String, String)>,
}

/// What `error` says was done, and the keys of `list` too.
pub fn with_finished(error: &Error, list: Finished) -> String {
    let own = text(&Progress::Positions(error.positions()));
    let mut keys: Map<_, _> =
        serde_json::from_str(error.so_far_json().unwrap_or(&own)).unwrap_or_default();
    keys.insert("finished".into(), list.finished.into());
    keys.insert("items".into(), list.items.into());
    keys.insert("at".into(), list.at.into_iter().collect());
    text(&keys)
}

/// An object that ends in long lists. They are written an item at a time, within the limit on output.
pub(crate) struct Object<'o>(&'o mut Text);

/// A list that is being written.
pub(crate) struct List<'o> {
    out: &'o mut Text,
    separator: &'static str,
}

impl<'o> Object<'o> {
    /// Starts with the fields of `head`, which has at least one.
    pub(crate) fn open(out: &'o mut Text, head: &impl Serialize) -> Result<Object<'o>> {
        out.push(text(head).strip_suffix('}').unwrap_or_default())?;
        Ok(Object(out))
    }

    pub(crate) fn list(
        &mut self,
        key: &str,
        fill: impl FnOnce(&mut List) -> Result<()>,
    ) -> Result<()> {
        self.0.push(&format!(",\"{key}\":["))?;
        fill(&mut List { out: self.0, separator: "" })?;
        Ok(self.0.push("]")?)
    }

    /// How many more bytes may be written.
    pub(crate) fn room(&self) -> usize {
        self.0.room()
    }

    pub(crate) fn close(self) -> Result<()> {
        Ok(self.0.push("}")?)
    }
}

impl List<'_> {
    pub(crate) fn push(&mut self, item: &impl Serialize) -> Result<()> {
        self.out.push(std::mem::replace(&mut self.separator, ","))?;
        Ok(self.out.push(&text(item))?)
    }
}
