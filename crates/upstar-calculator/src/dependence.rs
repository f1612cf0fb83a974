//! What a program's result depends on, of the position that one variable holds.

use foldhash::HashMap;

use crate::functions::{self, Reads};
use crate::syntax::{Clause, Expr, Id, Operator, Program};

/// Each kind tells more positions apart than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Dependence {
    /// The program gives the same if the variable holds the position's value.
    Value,
    /// It gives the same for any two positions with one game tree, such as mirror images.
    Tree,
    /// It may tell mirror images apart.
    Board,
}

/// How much of the position an expression's result may hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Holds {
    Nothing,
    /// The position itself.
    Itself,
    /// Sums or lists that it is part of.
    Parts,
    /// A list of its options.
    Options,
}

/// Anything that is not known to be harmless counts as [`Dependence::Board`].
pub(crate) fn of(program: &Program, variable: &str, is_impartial: bool) -> Dependence {
    // A name is taken to hold all that it is bound to anywhere. A binding can come after its use,
    // as in a comprehension, so the pass is repeated until no name holds more.
    let mut names = HashMap::from_iter([(variable, Holds::Itself)]);
    loop {
        let mut pass = Pass {
            program,
            is_impartial,
            names: names.clone(),
            held: Vec::new(),
            found: Dependence::Value,
        };
        pass.run();
        if pass.names == names {
            return pass.found;
        }
        names = pass.names;
    }
}

struct Pass<'p> {
    program: &'p Program<'p>,
    is_impartial: bool,
    names: HashMap<&'p str, Holds>,
    /// For each node so far. Operands come before their operators.
    held: Vec<Holds>,
    found: Dependence,
}

impl<'p> Pass<'p> {
    fn run(&mut self) {
        let program = self.program;
        for id in 0..program.nodes.len() {
            let holds = self.node(id);
            self.held.push(holds);
        }
        for (name, id) in &program.statements {
            match name {
                Some(name) => self.bind(&program.source[name.clone()], *id),
                None => drop(self.read(&[*id], Dependence::Tree)),
            }
        }
        if let Some(&(_, result)) = program.statements.last() {
            self.read(&[result], Dependence::Board);
        }
    }

    fn bind(&mut self, name: &'p str, id: Id) {
        let holds = self.pass_on(&[id]);
        let known = self.names.entry(name).or_insert(holds);
        *known = holds.max(*known);
    }

    /// Notes that the results of `ids` are used up, by something that depends on so much of them.
    fn read(&mut self, ids: &[Id], dependence: Dependence) -> Holds {
        for &id in ids {
            self.found = self.found.max(match self.held[id] {
                Holds::Nothing => Dependence::Value,
                Holds::Itself | Holds::Parts => dependence,
                Holds::Options => Dependence::Board,
            });
        }
        Holds::Nothing
    }

    /// As [`Pass::read`], for something whose result may hold its operands.
    fn pass_on(&mut self, ids: &[Id]) -> Holds {
        self.read(ids, Dependence::Tree);
        ids.iter().map(|&id| self.held[id]).max().map_or(Holds::Nothing, |most| match most {
            Holds::Nothing => Holds::Nothing,
            _ => Holds::Parts,
        })
    }

    fn node(&mut self, id: Id) -> Holds {
        let program = self.program;
        let is_literal = |id: Id| matches!(program.nodes[id].expr, Expr::Literal);
        match &program.nodes[id].expr {
            Expr::Literal | Expr::Text => Holds::Nothing,
            Expr::Name => {
                self.names.get(&program.source[program.span(id)]).copied().unwrap_or(Holds::Nothing)
            }
            Expr::Call(name, ids) => self.call(&program.source[name.clone()], ids),
            &Expr::Binary(Operator::Compare(_), a, b) if is_literal(b) => {
                self.read(&[a], Dependence::Value)
            }
            &Expr::Binary(Operator::Plus | Operator::Minus, a, b) | &Expr::Index(a, b) => {
                self.pass_on(&[a, b])
            }
            &Expr::Negative(operand) => self.pass_on(&[operand]),
            Expr::List(ids) => self.pass_on(ids),
            &Expr::Binary(_, a, b) => self.read(&[a, b], Dependence::Tree),
            &(Expr::Tiny(_, operand) | Expr::Not(operand) | Expr::Labelled(_, operand)) => {
                self.read(&[operand], Dependence::Tree)
            }
            &Expr::Conditional([test, first, second]) => {
                self.read(&[test], Dependence::Tree);
                self.pass_on(&[first, second])
            }
            Expr::Definition(..) => {
                self.found = Dependence::Board;
                Holds::Nothing
            }
            Expr::Switch(ids) => self.read(ids, Dependence::Tree),
            Expr::Braces(sides) => self.read(&sides.concat(), Dependence::Tree),
            Expr::Comprehension(item, clauses) => {
                for clause in clauses {
                    match clause {
                        Clause::For(name, list) => self.bind(&program.source[name.clone()], *list),
                        Clause::If(test) => drop(self.read(&[*test], Dependence::Tree)),
                    }
                }
                self.pass_on(&[*item])
            }
        }
    }

    fn call(&mut self, name: &str, ids: &[Id]) -> Holds {
        // An unknown function is an error, whatever the position.
        match functions::find(name).map_or(Reads::Values, |function| function.reads) {
            Reads::Values => self.read(ids, Dependence::Value),
            Reads::Nimbers if self.is_impartial => self.read(ids, Dependence::Value),
            Reads::Nimbers | Reads::Trees => self.read(ids, Dependence::Tree),
            Reads::Passes => self.pass_on(ids),
            Reads::Moves => {
                self.read(ids, Dependence::Tree);
                Holds::Options
            }
            Reads::Length if ids.iter().all(|&id| self.held[id] == Holds::Options) => {
                Holds::Nothing
            }
            Reads::Length => self.read(ids, Dependence::Tree),
            Reads::Legend if ids.len() == 1 => self.read(ids, Dependence::Value),
            Reads::Legend | Reads::Boards => self.read(ids, Dependence::Board),
            // Shards of format 1 computed every image for these, whatever their arguments, and must
            // merge with new ones.
            Reads::Notation => {
                self.found = Dependence::Board;
                Holds::Nothing
            }
        }
    }
}
