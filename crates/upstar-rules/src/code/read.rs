//! Reads a code, a set or a name.

use std::iter::Peekable;
use std::ops::Range;

use super::{Code, Digit, Long, Sizes};
use crate::Fault;

const NAMES: [(&str, &str); 6] = [
    ("nim", "0.[3]"),
    ("kayles", "0.77"),
    ("dawsonschess", "0.137"),
    ("dawsonskayles", "0.07"),
    ("treblecross", "0.007"),
    ("grundysgame", "4!.0"),
];

fn wrong<T>(message: impl Into<String>, span: Range<usize>) -> Result<T, Fault> {
    Err(Fault::Input(message.into(), span))
}

impl Code {
    /// Reads `0.77`, `0.3F`, `0.[3]`, `{2+}=.0`, `sub:2,5,7`, `allbut:2,5,7` or the name of a game.
    pub fn read(text: &str) -> Result<Code, Fault> {
        let plain = |c: &char| !matches!(c, '-' | '_' | ' ' | '\'' | '’');
        let name = String::from_iter(text.chars().filter(plain)).to_lowercase();
        if let Some((_, digits)) = NAMES.iter().find(|known| known.0 == name) {
            return read_digits(digits);
        }

        match text.find(':') {
            Some(colon) if name.starts_with("sub:") => {
                Ok(Code::subtraction(&read_set(text, colon + 1)?))
            }
            Some(colon) if name.starts_with("allbut:") => {
                Ok(Code::all_but(&read_set(text, colon + 1)?))
            }
            None if text.contains(['.', '·']) => read_digits(text),
            _ => wrong(
                "expected a code such as `0.77`, a set such as `sub:2,5,7` or `allbut:2,5,7`, or one of \
                 `nim`, `kayles`, `dawsons-chess`, `dawsons-kayles`, `treblecross` and `grundys-game`",
                0..text.len(),
            ),
        }
    }
}

/// Numbers and ranges such as `1..3`, between commas.
fn read_set(text: &str, mut start: usize) -> Result<Vec<usize>, Fault> {
    let mut set = Vec::new();
    for piece in text[start..].split(',') {
        let span = start..start + piece.len();
        start = span.end + 1;
        let number = |word: &str| match word.trim().parse() {
            Ok(taken @ 1..) => Ok(taken),
            _ if word.trim().len() > 9 && word.trim().bytes().all(|b| b.is_ascii_digit()) => {
                wrong("this number is too large", span.clone())
            }
            _ => wrong("expected a number from 1 up; commas go between the numbers", span.clone()),
        };
        let (first, last) = piece.split_once("..").unwrap_or((piece, piece));
        let (first, last): (usize, usize) = (number(first)?, number(last)?);
        if first > last {
            return wrong("a range goes from the smaller number to the larger", span);
        }
        if first < last && (last - first).saturating_add(set.len()) >= 1 << 16 {
            return wrong("with ranges, a set has at most 65536 numbers", span);
        }
        set.extend(first..=last);
    }
    Ok(set)
}

fn sizes(mark: char) -> Option<Sizes> {
    let marks = [('!', Sizes::Different), ('=', Sizes::Equal), ('?', Sizes::NotAllEqual)];
    marks.into_iter().find(|it| it.0 == mark).map(|it| it.1)
}

/// One item of a list in braces, such as `3`, `3+` or `3?+`, which starts at `start`.
fn read_count(item: &str, start: usize, digit: &mut Digit) -> Result<(), Fault> {
    let (span, item) = (start..start + item.len().max(1), item.trim());
    let rest = item.trim_start_matches(|it: char| it.is_ascii_digit());
    let number = &item[..item.len() - rest.len()];
    let mark = Vec::from_iter(rest.replacen('+', "", 1).chars().map(sizes));
    let (false, [] | [Some(_)]) = (number.is_empty(), &mark[..]) else {
        return wrong("expected a number of heaps, such as `2`, `3+` or `3?+`", span);
    };
    let Some(count) = number.parse::<usize>().ok().filter(|&count| count < Digit::MANY) else {
        return wrong(format!("a list has numbers below {}; `+` allows more", Digit::MANY), span);
    };
    let counts = if rest.contains('+') { u64::MAX << count } else { 1 << count };
    digit.allow(counts, mark.first().copied().flatten().unwrap_or(Sizes::Any));
    Ok(())
}

/// The digit that starts with `first` at `span`, with any mark after it. None if no digit starts so.
fn read_digit(
    text: &str,
    (first, span): (char, &mut Range<usize>),
    rest: &mut Peekable<impl Iterator<Item = (char, Range<usize>)>>,
) -> Result<Option<Digit>, Fault> {
    let mut digit = Digit::default();
    match (first, first.to_digit(36)) {
        (_, Some(counts)) => digit.allow(counts.into(), Sizes::Any),
        ('*', _) => digit.allow(u64::MAX, Sizes::Any),
        ('{', _) => {
            let Some((_, close)) = rest.find(|it| it.0 == '}') else {
                return wrong("this `{` is not closed", span.clone());
            };
            let (mut start, list) = (span.end, &text[span.end..close.start]);
            for item in list.split(',').filter(|_| !list.trim().is_empty()) {
                read_count(item, start, &mut digit)?;
                start += item.len() + 1;
            }
            span.end = close.end;
        }
        _ => return Ok(None),
    }
    let mark = rest.next_if(|it| sizes(it.0).is_some()).and_then(|it| sizes(it.0));
    Ok(Some(mark.map_or(digit, |mark| digit.marked(mark))))
}

fn read_digits(text: &str) -> Result<Code, Fault> {
    let start = text.len() - text.trim_start().len();
    let marks =
        text.trim().char_indices().map(|(at, c)| (c, start + at..start + at + c.len_utf8()));
    let mut marks = marks.peekable();
    let (mut digits, mut has_point, mut open, mut is_closed) = (Vec::new(), false, None, false);
    while let Some((mark, mut span)) = marks.next() {
        match (mark, read_digit(text, (mark, &mut span), &mut marks)?) {
            _ if is_closed => return wrong("nothing can follow the repeating digits", span),
            (_, Some(digit)) if has_point || (digits.is_empty() && digit.all_counts() & 3 == 0) => {
                digits.push(digit);
            }
            (_, Some(_)) if digits.is_empty() => {
                let message = "a move that takes nothing must split: write 0, 4, 8 or C here, or a list such as `{2+}`";
                return wrong(message, span);
            }
            (_, Some(_)) => return wrong("only one digit goes before the point", span),
            ('.' | '·', _) if !has_point => {
                digits.resize(1, Digit::default());
                has_point = true;
            }
            ('[', _) if has_point && open.is_none() => open = Some((digits.len(), span)),
            (']', _) if open.as_ref().is_some_and(|open| open.0 < digits.len()) => is_closed = true,
            _ => {
                return wrong(
                    "expected a digit from 0 to 9 or A to Z, `*`, or a list such as `{1,3+}`",
                    span,
                );
            }
        }
    }
    let cycle = match open {
        Some((_, span)) if !is_closed => return wrong("this `[` is not closed", span),
        Some((first, _)) => {
            let mut cycle = digits.split_off(first);
            let turn = first % cycle.len();
            cycle.rotate_right(turn);
            cycle
        }
        None if text.trim().chars().count() == 1 => {
            return wrong("expected digits after the point", 0..text.len());
        }
        None => vec![Digit::default()],
    };
    Ok(Code::of_digits(Long::new(digits, cycle)))
}

impl Code {
    /// The fast methods take digits up to `F`, and Grundy's game.
    fn of_digits(long: Long) -> Code {
        let is_plain = long.digits().all(|it| !it.is_marked() && it.all_counts() < 16);
        let unequal = long.ends()
            && matches!(long.first[..], [it] if it.all_counts() == 4 && it.counts(Sizes::NotAllEqual) == 4);
        if !is_plain && !unequal {
            return Code { long: Some(long.into()), ..Code::new(Vec::new(), &[0]) };
        }
        let [first, cycle] = [long.first, long.cycle]
            .map(|all| Vec::from_iter(all.iter().map(|it| it.all_counts() as u8)));
        Code { unequal, ..Code::new(first.into_iter().enumerate().collect(), &cycle) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_game_are_equal() {
        for spellings in [
            &["0.77", ".77", "0·770", " 0.77[0] ", "Kayles"][..],
            &["nim", "0.[3]", "0.33[333]"],
            &["sub:2,5", "0.03003", "SUB: 5, 2,5"],
            &["sub:1,2,3,5", "sub:1..3,5", "sub:5..5, 1 .. 3"],
            &["allbut:2", "0.30[3]"],
            &["0.1[23]", "0.12[32]", "0.123[2323]"],
            &["grundys-game", "Grundy's game", "4!.0", "{2?}.0"],
            &["0.*", "0.{0+}", "0.{0, 1,2+}0", "0.{0,1,2=+,2+?}"],
            &["0.z", "0.Z", "0.{0,1,5}"],
            &["0.3", "0.3!", "0.{0=,1}"],
            &["0.{2,3?}!", "0.{2!,3?}"],
        ] {
            let codes = Vec::from_iter(spellings.iter().map(|text| Code::read(text).unwrap()));
            assert!(codes.iter().all(|code| *code == codes[0]), "{spellings:?}");
        }
        assert_ne!(Code::read("grundys-game"), Code::read("4.0"));
        let code = Code::read("4.10[2aC]").unwrap();
        assert_eq!(Vec::from_iter((0..9).map(|k| code.digit(k))), [4, 1, 0, 2, 10, 12, 2, 10, 12]);
    }

    #[test]
    fn errors_point_at_the_cause() {
        for (text, cause) in [
            ("0.7%", "%"),
            ("0.7!!", "!"),
            ("0.{1,x}", "x"),
            ("0.{1,2!?}", "2!?"),
            ("0.{63}", "63"),
            ("0.{1", "{"),
            ("{1+}.0", "{1+}"),
            ("1.7", "1"),
            ("40.7", "0"),
            ("0.[3", "["),
            ("0.[]", "]"),
            ("0.[3]1", "1"),
            ("0.7.", "."),
            (".", "."),
            ("77", "77"),
            ("sub:2,0,3", "0"),
            ("sub:2;3", "2;3"),
            ("sub:1,3..2", "3..2"),
            ("sub:1..99999999", "1..99999999"),
            ("allbut:", ""),
            ("sub:99999999999999999999", "99999999999999999999"),
            ("0.é", "é"),
        ] {
            let Err(Fault::Input(_, span)) = Code::read(text) else { panic!("{text}") };
            assert_eq!(&text[span], cause, "{text}");
        }
    }
}
