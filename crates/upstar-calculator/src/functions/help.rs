//! The calculator's account of itself.

use upstar_analysis::Result;
use upstar_games::Library;

use super::parameter::{Kind, Syntax, parameter};
use super::{Call, Function};
use crate::object::Object;
use crate::syntax::{PASS, literal};

const NOTATION: &str = "\
Games are written 3, -5/8, *, *2, ^, v*, {3|1}, {2||1|0}, +-1 or Tiny(2);
loopy ones on, off, over, under, dud, upon, {0|*,pass}, a{{|a}|} or 1 & 0.
They add with + and -, and compare with == < <= <> (confused) <| and |>.
x = 1 assigns, 1..9 is a range, and [nimber(n) for n in 1..9] is a list.
def f(n) = 1 if n < 2 else times(n,f(n-1)) defines a function.
help(name) explains a function:";

#[upstar_macros::functions]
impl Call<'_, '_> {
    /// Lists the functions, or explains one with examples.
    #[calculator_only]
    fn help(&mut self, name: Option<Name>) -> Result<String> {
        if let Some(Name(name)) = name {
            return self.blame(0, |work| topic(&work.library, name));
        }
        let own = self.work.library.games().into_iter().map(|game| super::stated(&game));
        let all = Vec::from_iter(super::all().cloned().chain(own));
        let subjects = all.chunk_by(|a, b| a.subject == b.subject).map(|functions| {
            let names: Vec<_> = functions.iter().map(Function::name).collect();
            wrapped(&format!("{}: {}", functions[0].subject, names.join(", ")))
        });
        Ok([NOTATION.into(), subjects.collect::<Vec<_>>().join("\n")].join("\n\n"))
    }
}

struct Name<'c>(&'c str);

parameter!(Name<'c>, Kind { syntax: Syntax::Name, ..Kind::TEXT }, |item, _| item
    .as_text()
    .map(Name));

fn topic(library: &Library, name: &str) -> Result<String> {
    if name == PASS || literal::scan(name).is_some_and(|it| it.length == name.len()) {
        return Ok(NOTATION.rsplit_once('\n').unwrap_or_default().0.into());
    }
    let function = super::look_up(library, name)?;
    let signatures = Vec::from_iter(function.signatures()).join("\n");
    let mut text = format!("{signatures}\n\n  {}", wrapped(function.help()));
    for (input, output) in function.examples() {
        text += &format!("\n\n  > {input}\n  {}", output.replace('\n', "\n  "));
    }
    Ok(text)
}

/// `text` in lines that fit a narrow terminal, all but the first indented.
fn wrapped(text: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < 76 => *line += &format!("{word} "),
            _ => lines.push(format!("{word} ")),
        }
    }
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n  ")
}
