//! Each binding of some variables, as a line that assigns them.

use upstar_analysis::{Error, Result, Work};
use upstar_calculator::question::Items;
use upstar_formats::quoted;

use super::{Next, Source};

pub(super) struct Parameters {
    expression: Option<String>,
    /// Each variable, and the list that it runs through.
    clauses: Vec<(String, String)>,
    /// For each loop under way: the assignments of those outside it, and the rest of its list.
    loops: Vec<(String, Items)>,
    has_begun: bool,
}

impl Parameters {
    pub(super) fn new(expression: Option<String>, clauses: &[String]) -> Result<Parameters> {
        let read = |clause: &String| {
            let (name, rest) = clause.trim().split_once(char::is_whitespace).unwrap_or_default();
            let list = rest
                .trim_start()
                .strip_prefix("in")
                .filter(|list| list.starts_with(|it: char| !it.is_alphanumeric()));
            let is_name = name.chars().all(|it| it.is_alphanumeric() || it == '_');
            let list = list.filter(|_| is_name).ok_or_else(|| {
                Error::input(format!(
                    "expected a name, `in` and a list, as in `a in 0..40`, but found {}",
                    quoted(clause)
                ))
            })?;
            Ok((name.into(), list.trim().into()))
        };
        let clauses = clauses.iter().map(read).collect::<Result<_>>()?;
        Ok(Parameters { expression, clauses, loops: Vec::new(), has_begun: false })
    }
}

impl Source for Parameters {
    fn next(&mut self, work: &mut Work) -> Result<Next> {
        let mut outer = (!std::mem::replace(&mut self.has_begun, true)).then(String::new);
        loop {
            work.algebra.tick()?;
            if let Some(assigned) = outer.take() {
                let Some((_, list)) = self.clauses.get(self.loops.len()) else {
                    let line = self.expression.as_ref().map(|it| format!("{assigned}{it}"));
                    return Ok(Next::Line(
                        0,
                        line.unwrap_or_else(|| assigned.trim_end_matches("; ").into()),
                    ));
                };
                let items = Items::of(work, &format!("{assigned}{list}"))?;
                self.loops.push((assigned, items));
            }
            let depth = self.loops.len();
            let Some((assigned, items)) = self.loops.last_mut() else { return Ok(Next::End) };
            outer = items
                .next(work)?
                .map(|item| format!("{assigned}{} = {item}; ", self.clauses[depth - 1].0));
            self.loops.truncate(depth - usize::from(outer.is_none()));
        }
    }
}
