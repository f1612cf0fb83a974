//! A line of text, both as runs of characters and as LaTeX.

use crate::font;

/// Characters of one size, on one baseline.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// What it says. It has no control characters.
    pub text: String,
    /// Its size, as a share of the label's.
    pub scale: f64,
    /// How far it is above the label's baseline, in the same unit.
    pub rise: f64,
}

/// Text that is ready to be set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// From left to right.
    pub runs: Vec<Run>,
    /// The same, for LaTeX outside mathematics. It needs no package.
    pub latex: String,
}

/// `text` without what would break a line, steer a terminal, or make XML invalid.
pub(crate) fn visible(text: &str) -> String {
    let is_odd =
        |c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}' | '\u{2028}' | '\u{2029}');
    text.chars()
        .map(|c| {
            if !is_odd(c) {
                c
            } else if c.is_whitespace() {
                ' '
            } else {
                '\u{FFFD}'
            }
        })
        .collect()
}

/// `text` for LaTeX, where none of it is a command.
pub(crate) fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for character in visible(text).chars() {
        match character {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => latex.extend(['\\', character]),
            '\\' => latex += r"\textbackslash{}",
            '^' => latex += r"\textasciicircum{}",
            '~' => latex += r"\textasciitilde{}",
            '<' => latex += r"\textless{}",
            '>' => latex += r"\textgreater{}",
            '|' => latex += r"\textbar{}",
            '"' => latex += r"\texttt{\char34}",
            '…' => latex += r"\ldots{}",
            '−' => latex += "$-$",
            '\u{FFFD}' => latex += "?",
            // These would join the next character in a ligature.
            '-' | '`' | '\'' | '!' | '?' => latex.extend([character, '{', '}']),
            _ => latex.push(character),
        }
    }
    latex
}

impl Label {
    /// Text that stays as it is, whoever wrote it.
    pub fn plain(text: &str) -> Label {
        Label {
            runs: vec![Run { text: visible(text), scale: 1.0, rise: 0.0 }],
            latex: escaped(text),
        }
    }

    /// As [`Label::plain`], but cut short after `length` characters.
    pub fn shortened(text: &str, length: usize) -> Label {
        let cut = if text.chars().nth(length).is_some() { "…" } else { "" };
        Label::plain(&format!("{text:.length$}{cut}"))
    }

    /// A line for an answer to be written on.
    pub fn blank() -> Label {
        Label { latex: r"\rule{2em}{0.4pt}".into(), ..Label::plain("____") }
    }

    /// This, and then `other`.
    pub fn then(mut self, other: Label) -> Label {
        self.runs.extend(other.runs);
        self.latex += &other.latex;
        self
    }

    /// Its characters, all on one line.
    pub fn text(&self) -> String {
        self.runs.iter().map(|run| run.text.as_str()).collect()
    }

    /// Its width when set in DejaVu Sans of this size.
    pub fn width(&self, size: f64) -> f64 {
        let width = |run: &Run| run.scale * run.text.chars().map(font::advance).sum::<f64>();
        size * self.runs.iter().map(width).sum::<f64>()
    }
}
