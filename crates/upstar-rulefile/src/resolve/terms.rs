//! Resolves the names in expressions, writes out `def`s, and works out what is constant.

use std::collections::BTreeMap;

use upstar_base::budget::Memory;
use upstar_values::Budget;

use super::questions::no_cells;
use crate::datum::Datum;
use crate::eval::Evaluator;
use crate::expr::{Binder, Expr, Function, Op, Qualifier, Recursive, Symbols, Target};
use crate::source::{At, Checked, Remark};
use crate::syntax::{self, Form, MOST_DEPTH, Names, Operator, Surface, Term, Word};

/// How many operations a file may have, once its `def`s are written out.
const MOST_NODES: usize = 100_000;

/// How many steps of loops go into working out one constant, and all of them.
/// What takes longer is left until it is needed.
const FUEL: [usize; 2] = [20_000, 500_000];

/// Each function, with the least and the most arguments that it takes.
const FUNCTIONS: [(&str, Function, usize, usize); 19] = [
    ("min", Function::Min, 1, usize::MAX),
    ("max", Function::Max, 1, usize::MAX),
    ("abs", Function::Abs, 1, 1),
    ("pow", Function::Pow, 2, 2),
    ("gcd", Function::Gcd, 1, usize::MAX),
    ("xor", Function::Xor, 1, usize::MAX),
    ("len", Function::Len, 1, 1),
    ("sum", Function::Sum, 1, 1),
    ("any", Function::Any, 1, 1),
    ("all", Function::All, 1, 1),
    ("mex", Function::Mex, 1, 1),
    ("sorted", Function::Sorted, 1, 1),
    ("distinct", Function::Distinct, 1, 1),
    ("replace", Function::Replace, 3, 3),
    ("choose", Function::Choose, 2, 2),
    ("product", Function::Product, 1, 1),
    ("breaks", Function::Breaks, 2, 2),
    ("numerator", Function::Numerator, 1, 1),
    ("denominator", Function::Denominator, 1, 1),
];

/// The calculator's functions that are operators here.
const OPERATORS: [(&str, &str); 3] = [("times", "a * b"), ("divide", "a // b"), ("mod", "a % b")];

#[derive(Clone)]
pub(super) enum Binding<'s> {
    Variable(usize),
    Constant(Datum),
    Text(Word<'s>),
}

pub(super) struct Resolver<'f, 's> {
    pub(super) file: &'f syntax::File<'s>,
    /// The places in the file of the `def`s that call themselves.
    recursive: Vec<usize>,
    pub(super) defs: Vec<Recursive>,
    pub(super) notes: Vec<Remark>,
    pub(super) surface: Option<Surface>,
    /// Whether the game has a `fixed` parameter.
    pub(super) has_fixed: bool,
    /// Whether a string can be a value. On most boards that is a slip for `cells("x")`.
    pub(super) has_strings: bool,
    pub(super) capitals_differ: bool,
    /// The symbols that the game names so far.
    pub(super) named: Symbols,
    /// For each of those that is a letter, the case in which it is written.
    pub(super) spellings: BTreeMap<char, char>,
    /// The names in scope, innermost last.
    pub(super) bindings: Vec<(&'s str, Binding<'s>)>,
    /// How many variables are in use, and the most that have been.
    pub(super) variables: [usize; 2],
    /// For each variable in use, whether it holds cells.
    holds_cells: Vec<bool>,
    pub(super) budget: Budget,
    nodes: usize,
    depth: usize,
    fuel: usize,
}

fn calls<'s>(term: &Term<'s>, names: &mut Vec<&'s str>) {
    match &term.form {
        Form::Call(name) => names.push(name),
        Form::Comprehension(qualifiers) => qualifiers.iter().for_each(|it| calls(it.term(), names)),
        _ => {}
    }
    term.operands.iter().for_each(|operand| calls(operand, names));
}

/// Each node that can be reached from `start` in one step or more.
pub(super) fn reachable(edges: &[Vec<usize>], start: usize) -> Vec<usize> {
    let (mut found, mut is_found) = (Vec::new(), vec![false; edges.len()]);
    let mut pending = vec![start];
    while let Some(node) = pending.pop() {
        for &next in edges[node].iter().filter(|&&it| !std::mem::replace(&mut is_found[it], true)) {
            found.push(next);
            pending.push(next);
        }
    }
    found
}

/// Refuses a call with too few or too many arguments.
pub(super) fn check_count(name: &str, call: &Term, [least, most]: [usize; 2]) -> Checked<()> {
    let count = call.operands.len();
    let wanted = match most {
        _ if (least..=most).contains(&count) => return Ok(()),
        usize::MAX => format!("at least {least}"),
        _ if least == most => least.to_string(),
        _ => format!("from {least} to {most}"),
    };
    let noun = if wanted.ends_with(" 1") || wanted == "1" { "argument" } else { "arguments" };
    call.at.refuse(format!("`{name}` takes {wanted} {noun}, but this has {count}"))
}

impl<'f, 's> Resolver<'f, 's> {
    /// A resolver that has the `def`s that call themselves ready.
    pub(super) fn new(file: &'f syntax::File<'s>) -> Checked<Self> {
        let callees = |def: &syntax::Def<'s>| {
            let mut names = Vec::new();
            calls(&def.body, &mut names);
            Vec::from_iter(
                (0..file.defs.len()).filter(|&it| names.contains(&file.defs[it].name.text)),
            )
        };
        let edges = Vec::from_iter(file.defs.iter().map(callees));
        let recursive = (0..edges.len()).filter(|&def| reachable(&edges, def).contains(&def));
        let mut resolver = Resolver {
            file,
            recursive: recursive.collect(),
            defs: Vec::new(),
            notes: Vec::new(),
            surface: None,
            has_fixed: false,
            has_strings: true,
            capitals_differ: false,
            named: Symbols::default(),
            spellings: BTreeMap::new(),
            bindings: Vec::new(),
            variables: [0; 2],
            holds_cells: Vec::new(),
            budget: Budget::new(Memory::new(64 << 20), None, Default::default()),
            nodes: 0,
            depth: 0,
            fuel: FUEL[1],
        };
        for place in resolver.recursive.clone() {
            let def = &file.defs[place];
            resolver.begin(&def.parameters)?;
            let body = resolver.term(&def.body)?;
            resolver.defs.push(Recursive { body, variables: resolver.variables[1] });
        }
        Ok(resolver)
    }

    /// Starts a declaration, whose parameters are its first variables.
    pub(super) fn begin(&mut self, parameters: &[Word<'s>]) -> Checked<()> {
        self.bindings.clear();
        self.variables = [0; 2];
        self.declare_all(parameters).map(drop)
    }

    /// Gives the first of their variables.
    fn declare_all(&mut self, names: &[Word<'s>]) -> Checked<usize> {
        let first = self.variables[0];
        for (place, name) in names.iter().enumerate() {
            if name.text != "_" && names[..place].iter().any(|other| other.text == name.text) {
                return name.at.refuse(format!("`{}` is named twice", name.text));
            }
            let variable = self.reserve();
            self.bindings.push((name.text, Binding::Variable(variable)));
        }
        Ok(first)
    }

    pub(super) fn reserve(&mut self) -> usize {
        let [next, most] = self.variables;
        self.variables = [next + 1, most.max(next + 1)];
        self.holds_cells.resize(self.holds_cells.len().max(next + 1), false);
        self.holds_cells[next] = false;
        next
    }

    /// Runs `work`, and then forgets the names that it declared.
    pub(super) fn scoped<T>(&mut self, work: impl FnOnce(&mut Self) -> Checked<T>) -> Checked<T> {
        let (bindings, variables, depth) = (self.bindings.len(), self.variables[0], self.depth);
        let result = work(self)?;
        self.bindings.truncate(bindings);
        (self.variables[0], self.depth) = (variables, depth);
        Ok(result)
    }

    /// Resolves `term` where only these names are in scope.
    pub(super) fn term_among(
        &mut self,
        bindings: Vec<(&'s str, Binding<'s>)>,
        term: &Term<'s>,
    ) -> Checked<Expr> {
        let outer = std::mem::replace(&mut self.bindings, bindings);
        let expr = self.term(term)?;
        self.bindings = outer;
        Ok(expr)
    }

    pub(super) fn binding(&self, name: &str) -> Option<&Binding<'s>> {
        self.bindings.iter().rfind(|binding| binding.0 == name).map(|binding| &binding.1)
    }

    /// The string that `term` is or names.
    pub(super) fn text(&self, term: &Term<'s>) -> Option<Word<'s>> {
        match term.form {
            Form::Text(text) => Some(Word { text, at: term.at }),
            Form::Name(name) => match self.binding(name)? {
                Binding::Text(word) => Some(*word),
                _ => None,
            },
            _ => None,
        }
    }

    pub(super) fn qualifiers(&mut self, all: &[syntax::Qualifier<'s>]) -> Checked<Vec<Qualifier>> {
        let resolve = |qualifier: &syntax::Qualifier<'s>| {
            let expr = self.term(qualifier.term())?;
            self.depth += 1;
            let mut target = |names: &Names<'s>| {
                Ok(match names {
                    Names::One(name) => Target::One(self.declare_all(&[*name])?),
                    Names::Each(all) => {
                        Target::Each { first: self.declare_all(all)?, count: all.len() }
                    }
                })
            };
            let binder = match qualifier {
                syntax::Qualifier::For(names, _) => Binder::For(target(names)?),
                syntax::Qualifier::Where(names, _) => Binder::Where(target(names)?),
                syntax::Qualifier::If(_) => Binder::If,
            };
            let qualifier = Qualifier { binder, expr };
            qualifier.note_cells(&mut self.holds_cells);
            Ok(qualifier)
        };
        all.iter().map(resolve).collect()
    }

    pub(super) fn terms(&mut self, terms: &[Term<'s>]) -> Checked<Vec<Expr>> {
        terms.iter().map(|term| self.term(term)).collect()
    }

    pub(super) fn term(&mut self, term: &Term<'s>) -> Checked<Expr> {
        self.nodes += 1;
        if self.nodes > MOST_NODES {
            let message =
                format!("with its `def`s written out, the file has over {MOST_NODES} operations");
            return term.at.refuse(message);
        }
        let expr = self.scoped(|this| {
            this.depth += 1;
            if this.depth > MOST_DEPTH {
                let message =
                    format!("with its `def`s written out, this is over {MOST_DEPTH} levels deep");
                return term.at.refuse(message);
            }
            let at = term.at;
            let op = match &term.form {
                Form::Integer(number) => Op::Integer(*number),
                Form::Text(text) => return this.string(text, at),
                Form::Name(name) => return this.name(name, at),
                Form::Call(name) => return this.call(name, term),
                Form::Operator(operator) => Op::Operator(*operator),
                Form::Comprehension(qualifiers) => Op::Comprehension(this.qualifiers(qualifiers)?),
            };
            let expr = Expr { op, operands: this.terms(&term.operands)?, at };
            // A union of no sets is a set, though an empty list would be made of it.
            if matches!(expr.op, Op::Comprehension(_)) && expr.gives_cells(&mut this.holds_cells) {
                let operands = vec![Expr { op: no_cells(), operands: Vec::new(), at }, expr];
                return Ok(Expr { op: Op::Operator(Operator::Add), operands, at });
            }
            Ok(expr)
        })?;
        Ok(self.folded(expr))
    }

    /// The constant that `expr` is, if that is quickly found. A range stays as it is.
    fn folded(&mut self, expr: Expr) -> Expr {
        let outer = self.variables[0];
        let mut is_open =
            |op: &Op| matches!(op, Op::Query(_)) || matches!(op, Op::Variable(it) if *it < outer);
        if expr.as_constant().is_some() || expr.is(Operator::Range) || expr.any(&mut is_open) {
            return expr;
        }
        let mut evaluator = Evaluator::<u64>::new(&self.defs, self.variables[1], &self.budget);
        let fuel = self.fuel.min(FUEL[0]);
        evaluator.fuel = fuel;
        let result = evaluator.datum(&expr);
        self.fuel -= fuel - evaluator.fuel;
        result.map(|datum| Expr::constant(datum, expr.at)).unwrap_or(expr)
    }

    fn string(&self, text: &str, at: At) -> Checked<Expr> {
        match Datum::text(text) {
            _ if !self.has_strings => {
                at.refuse("here a string is only for symbols, and for a game's board")
            }
            Ok(datum) => Ok(Expr::constant(datum, at)),
            Err(_) => {
                at.refuse("this string is too long to be a value, or has a control character")
            }
        }
    }

    fn name(&mut self, name: &str, at: At) -> Checked<Expr> {
        let leaf = |op| Ok(Expr { op, operands: Vec::new(), at });
        match self.binding(name) {
            Some(Binding::Variable(variable)) => return leaf(Op::Variable(*variable)),
            Some(Binding::Constant(datum)) => return Ok(Expr::constant(datum.clone(), at)),
            Some(Binding::Text(word)) => return self.string(word.text, at),
            None => {}
        }
        if let Ok(truth) = name.parse() {
            return leaf(Op::Constant(Datum::Bool(truth)));
        }
        if let Some(expr) = self.board_name(name, at) {
            return Ok(expr);
        }
        if self.function_names().any(|function| function == name) {
            return at.refuse(format!("`{name}` is a function, so it needs parentheses"));
        }
        let names = self.bindings.iter().map(|binding| binding.0).chain(["true", "false"]);
        at.unknown("name", name, names.chain(self.board_names()))
    }

    fn function_names(&self) -> impl Iterator<Item = &'s str> {
        let defs = self.file.defs.iter().map(|def| def.name.text);
        defs.chain(FUNCTIONS.map(|function| function.0)).chain(self.question_names())
    }

    fn call(&mut self, name: &str, call: &Term<'s>) -> Checked<Expr> {
        let (file, at) = (self.file, call.at);
        if let Some(place) = file.defs.iter().position(|def| def.name.text == name) {
            let def = &file.defs[place];
            check_count(name, call, [def.parameters.len(); 2])?;
            return match self.recursive.binary_search(&place) {
                Ok(index) => {
                    Ok(Expr { op: Op::Recursive(index), operands: self.terms(&call.operands)?, at })
                }
                Err(_) => self.written_out(def, call),
            };
        }
        if let Some(&(_, function, least, most)) = FUNCTIONS.iter().find(|it| it.0 == name) {
            check_count(name, call, [least, most])?;
            return Ok(Expr {
                op: Op::Function(function),
                operands: self.terms(&call.operands)?,
                at,
            });
        }
        if let Some(expr) = self.question(name, call)? {
            return Ok(expr);
        }
        if file.games.iter().any(|game| game.name.text == name) {
            return at.refuse(format!(
                "`{name}` is a game, so it can only be an option or a term of one"
            ));
        }
        match OPERATORS.iter().find(|it| it.0 == name) {
            Some((_, instead)) => at.refuse(format!("in a rule file, write `{instead}`")),
            None => at.unknown("function", name, self.function_names()),
        }
    }

    /// The name that an argument goes by, and the value to set if that is a new variable.
    pub(super) fn pass(&mut self, argument: Expr) -> (Binding<'s>, Option<(usize, Expr)>) {
        match (&argument.op, argument.as_constant()) {
            (Op::Variable(variable), _) => (Binding::Variable(*variable), None),
            (_, Some(datum)) => (Binding::Constant(datum), None),
            _ => {
                let gives_cells = argument.gives_cells(&mut self.holds_cells);
                let variable = self.reserve();
                self.holds_cells[variable] = gives_cells;
                (Binding::Variable(variable), Some((variable, argument)))
            }
        }
    }

    fn written_out(&mut self, def: &syntax::Def<'s>, call: &Term<'s>) -> Checked<Expr> {
        let (mut bindings, mut lets) = (Vec::new(), Vec::new());
        for (parameter, argument) in def.parameters.iter().zip(&call.operands) {
            let (binding, setting) = match self.text(argument) {
                Some(word) => (Binding::Text(word), None),
                None => self.term(argument).map(|argument| self.pass(argument))?,
            };
            bindings.push((parameter.text, binding));
            self.depth += usize::from(setting.is_some());
            lets.extend(setting);
        }
        let body = self.term_among(bindings, &def.body)?;
        Ok(lets.into_iter().rfold(body, |body, (variable, value)| Expr {
            op: Op::Let(variable),
            operands: vec![value, body],
            at: call.at,
        }))
    }
}
