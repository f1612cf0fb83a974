//! Reads and writes the strings. A small letter is met twice in one boundary, and a capital in two regions.

use std::collections::HashMap;
use std::ops::Range;

use upstar_values::Result;
use upstar_values::notation::Text;

use super::{
    END_OF_BOUNDARY, END_OF_LAND, END_OF_REGION, FIRST_LETTER, MOST_LIVES, Tokens, half_lives,
    pieces,
};
use crate::{Fault, SproutsLand};

fn wrong<T>(message: impl Into<String>, span: Range<usize>) -> Result<T, Fault> {
    Err(Fault::Input(message.into(), span))
}

/// A letter that has been met once.
struct Open {
    token: u8,
    span: Range<usize>,
    /// Its place among the tokens.
    place: usize,
}

#[derive(Default)]
struct Reader<'t> {
    tokens: Tokens,
    open: HashMap<&'t str, Open>,
    /// Those of the land so far.
    letters: u8,
    half_lives: usize,
}

impl<'t> Reader<'t> {
    fn spot(&mut self, token: u8, span: Range<usize>) -> Result<(), Fault> {
        self.half_lives += half_lives(token);
        let last = self.tokens.last().filter(|&&it| it < END_OF_BOUNDARY);
        if last.is_some_and(|&last| last == 0 || token == 0) {
            return wrong("a spot with no curve is a boundary by itself, as in `0.0.`", span);
        }
        if self.half_lives + self.open.len() > 2 * MOST_LIVES {
            return wrong(format!("a land has at most {MOST_LIVES} lives"), span);
        }
        self.tokens.push(token);
        Ok(())
    }

    fn letter(&mut self, name: &'t str, span: Range<usize>) -> Result<(), Fault> {
        let Some(Open { token, place, .. }) = self.open.remove(name) else {
            let (token, place) = (FIRST_LETTER + self.letters, self.tokens.len());
            self.letters += 1;
            self.open.insert(name, Open { token, span: span.clone(), place });
            return self.spot(token, span);
        };
        let between = &self.tokens[place..];
        let is_small = name.starts_with(|it: char| it.is_ascii_lowercase());
        let is_apart = between.contains(&END_OF_REGION);
        if is_apart == is_small && !name.starts_with('(')
            || !is_apart && between.contains(&END_OF_BOUNDARY)
        {
            return wrong(
                "a small letter comes twice in one boundary, and a capital in two regions",
                span,
            );
        }
        let crosses = |(name, other): (&&str, &Open)| {
            other.place > place && name.starts_with(|it: char| it.is_ascii_lowercase())
        };
        if !is_apart && self.open.iter().any(crosses) {
            return wrong(
                "curves would cross here: pairs of small letters nest, as in `abba`",
                span,
            );
        }
        self.spot(token, span)
    }

    /// Ends whatever is open, up to `last`.
    fn end(&mut self, last: u8) -> Result<(), Fault> {
        for end in END_OF_BOUNDARY..=last {
            if self.tokens.last().is_some_and(|&token| token < end) {
                self.tokens.push(end);
            }
        }
        if last == END_OF_LAND {
            if let Some(open) = self.open.values().min_by_key(|it| it.place) {
                return wrong(
                    "each letter comes twice in its land; a spot with one life that is met once is `2`",
                    open.span.clone(),
                );
            }
            (self.letters, self.half_lives) = (0, 0);
        }
        Ok(())
    }
}

/// Reads `0.0.AB.}AB.}]!`. It also takes `|` for `}`, `+` for `]`, and `0*5` for five bare spots.
pub(crate) fn read(text: &str) -> Result<Tokens, Fault> {
    let (mut reader, mut start) = (Reader::default(), 0);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        let digits = |from: usize| rest[from..].bytes().take_while(u8::is_ascii_digit).count();
        let length = match first {
            '(' if digits(1) > 0 && rest[1 + digits(1)..].starts_with(')') => 2 + digits(1),
            '0' if rest.starts_with("0*") && digits(2) > 0 => 2 + digits(2),
            _ => first.len_utf8(),
        };
        let span = start..start + length;
        start = span.end;
        match first {
            '0' if length > 1 => {
                for _ in 0..rest[2..length].parse().unwrap_or(usize::MAX) {
                    reader.spot(0, span.clone())?;
                    reader.end(END_OF_BOUNDARY)?;
                }
            }
            '0'..='2' => reader.spot(first as u8 - b'0', span)?,
            'a'..='z' | 'A'..='Z' => reader.letter(&rest[..1], span)?,
            '(' if length > 1 => reader.letter(&rest[..length], span)?,
            '.' => reader.end(END_OF_BOUNDARY)?,
            '}' | '|' => reader.end(END_OF_REGION)?,
            ']' | '+' | '!' => reader.end(END_OF_LAND)?,
            _ if first.is_whitespace() => {}
            _ => {
                return wrong(
                    "expected a spot, which is `0`, `1`, `2` or a letter, or one of the ends `.`, `}`, `]` and `!`",
                    span,
                );
            }
        }
    }
    reader.end(END_OF_LAND).map(|()| reader.tokens)
}

/// The name of each spot, by land, region and boundary. When the letters run out, numbers in parentheses follow.
pub(crate) fn lands(tokens: &[u8]) -> impl Iterator<Item = SproutsLand> {
    pieces(tokens, END_OF_LAND).map(|land| {
        let (mut names, mut capitals) = (HashMap::new(), 'A'..='Z');
        let mut of_boundary = |boundary: &[u8]| {
            let mut smalls = 'a'..='z';
            let name = |(place, &spot): (usize, &u8)| {
                let new = || {
                    let letters = if boundary[place + 1..].contains(&spot) {
                        &mut smalls
                    } else {
                        &mut capitals
                    };
                    letters.next().map_or_else(|| format!("({spot})"), String::from)
                };
                if spot < FIRST_LETTER {
                    spot.to_string()
                } else {
                    names.entry(spot).or_insert_with(new).clone()
                }
            };
            Vec::from_iter(boundary.iter().enumerate().map(name))
        };
        let regions = pieces(land, END_OF_REGION);
        regions
            .map(|region| pieces(region, END_OF_BOUNDARY).map(&mut of_boundary).collect())
            .collect()
    })
}

pub(crate) fn write(tokens: &[u8], out: &mut Text) -> Result<()> {
    for land in lands(tokens) {
        for region in land {
            region.iter().try_for_each(|boundary| out.push(&(boundary.concat() + ".")))?;
            out.push("}")?;
        }
        out.push("]")?;
    }
    out.push("!")
}
