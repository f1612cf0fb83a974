//! The moves of a game with no board, whose options are calls and sums of calls.

use upstar_values::Player;

use super::set_once;
use super::terms::{Binding, Resolver, check_count};
use crate::calls::{CallGame, CallMove, Callee, Foreign, GRAPHS, Shape, Summand};
use crate::expr::{Binder, Expr, Op, Qualifier, Target};
use crate::game::File;
use crate::source::{At, Checked};
use crate::syntax::{self, Change, Clause, Form, Operator, Sort, Subject, Term};

const NO_BOARD: &str = "this needs a board; add `on grid` or `on graph` to the `game` line";

/// An option as it is being resolved.
struct Sum<'a> {
    terms: Vec<Summand>,
    /// Whether `x` and `o` are exchanged in its strings.
    exchanges: bool,
    file: &'a mut File,
}

impl<'s> Resolver<'_, 's> {
    pub(super) fn call_game(
        &mut self,
        game: &syntax::Game<'s>,
        file: &mut File,
    ) -> Checked<CallGame> {
        let (mut moves, mut picture) = ([Vec::new(), Vec::new()], None);
        for &(at, ref clause) in &game.clauses {
            let (subject, written) = match clause {
                Clause::Move(subject, written) => (*subject, written),
                Clause::Picture(kind, shown) => {
                    set_once(&mut picture, (*kind, self.term(shown)?), at, "what its picture is")?;
                    continue;
                }
                Clause::Usual(_)
                | Clause::Start(_)
                | Clause::Size(..)
                | Clause::OppositeSymbols(..)
                | Clause::OppositeParameters(..)
                | Clause::CapitalsDiffer
                | Clause::Parts(_)
                | Clause::Symmetric(_) => return at.refuse(NO_BOARD),
                _ => continue,
            };
            for player in Player::BOTH.into_iter().filter(|&it| subject != Subject::Player(!it)) {
                let exchanges = subject == Subject::Each && player == Player::Right;
                let sum = Sum { terms: Vec::new(), exchanges, file };
                moves[player as usize].push(self.scoped(|this| this.call_move(written, sum, at))?);
            }
        }
        Ok(CallGame { moves, picture })
    }

    fn call_move(&mut self, written: &syntax::Move<'s>, mut sum: Sum, at: At) -> Checked<CallMove> {
        let [syntax::Step { changes, qualifiers }] = &written.steps[..] else {
            return at.refuse(NO_BOARD);
        };
        let option = match &changes[..] {
            _ if written.images.turned || written.images.flipped => return at.refuse(NO_BOARD),
            [Change::Option(option)] => option,
            [Change::Option(_), Change::Option(second), ..] => {
                return second
                    .at
                    .refuse("a clause has one option; start another, or write `+` for a sum");
            }
            [Change::Assign(name, _), ..] => {
                return name.at.refuse("with no board, an option is a call, such as `f(n - 1)`");
            }
            _ => return at.refuse(NO_BOARD),
        };
        let qualifiers = self.qualifiers(qualifiers)?;
        self.note_if_unused(&qualifiers);
        self.summands(option, &[], &mut sum)?;
        let points = written.points.as_ref().map(|points| self.term(points)).transpose()?;
        Ok(CallMove { qualifiers, terms: sum.terms, points, again: written.again })
    }

    /// Adds the calls of `option`, once for each binding of `loops`.
    fn summands(&mut self, option: &Term<'s>, loops: &[Qualifier], sum: &mut Sum) -> Checked<()> {
        let is_declared = |name: &str| self.file.games.iter().any(|game| game.name.text == name);
        match (&option.form, &option.operands[..]) {
            (Form::Integer(0), _) => Ok(()),
            (Form::Operator(Operator::Add), terms) => {
                terms.iter().try_for_each(|term| self.summands(term, loops, sum))
            }
            (Form::Call("sum"), [Term { form: Form::Comprehension(inner), operands, .. }])
                if !is_declared("sum") =>
            {
                self.scoped(|this| {
                    let loops = [loops, &this.qualifiers(inner)?].concat();
                    this.summands(&operands[0], &loops, sum)
                })
            }
            (Form::Call(name), _) => {
                self.scoped(|this| this.summand(name, option, loops.into(), sum))
            }
            (Form::Name(name), _) if is_declared(name) => {
                option.at.refuse(format!("a call needs parentheses, as in `{name}(...)`"))
            }
            _ => option
                .at
                .refuse("an option is a call of a game, a sum of calls, or `0` for nothing"),
        }
    }

    fn summand(
        &mut self,
        name: &str,
        call: &Term<'s>,
        mut qualifiers: Vec<Qualifier>,
        sum: &mut Sum,
    ) -> Checked<()> {
        let (games, at) = (&self.file.games, call.at);
        let place = games.iter().position(|game| game.name.text == name);
        let Some(index) = place.filter(|&index| games[index].surface.is_none()) else {
            let facts =
                if place.is_none() { sum.file.catalogue.facts(name, &self.budget) } else { None };
            if place.is_none() && facts.is_none() {
                let own = games.iter().map(|game| game.name.text);
                return at.unknown("game", name, own.chain(sum.file.catalogue.names()));
            }
            let (shapes, arguments) = self.foreign_arguments(call, sum.exchanges)?;
            let foreign = &mut sum.file.foreign;
            let known = foreign.iter().position(|it| it.name == name && it.shapes == shapes);
            let callee = Callee::Foreign(known.unwrap_or(foreign.len()));
            if known.is_none() {
                foreign.push(Foreign { name: name.into(), game: place, facts, shapes, at });
            }
            sum.terms.push(Summand { qualifiers, callee, arguments, at });
            return Ok(());
        };
        let parameters = &games[index].parameters;
        let required = parameters.iter().filter(|it| it.default.is_none()).count();
        check_count(name, call, [required, parameters.len()])?;
        let mut arguments = Vec::new();
        let mut bindings = Vec::new();
        for (place, parameter) in parameters.iter().enumerate() {
            let mut argument = match (call.operands.get(place), &parameter.default) {
                (None, Some(default)) => self.term_among(bindings.clone(), default)?,
                _ => self.term(&call.operands[place])?,
            };
            // The defaults that follow may use it.
            if call.operands.len() < parameters.len() {
                if parameter.sort == Sort::Bag {
                    let op = Op::Function(crate::expr::Function::Sorted);
                    argument = Expr { op, operands: vec![argument], at };
                }
                let (binding, setting) = self.pass(argument.clone());
                if let (Binding::Variable(_), Some((variable, expr))) = (&binding, setting) {
                    qualifiers
                        .push(Qualifier { binder: Binder::Where(Target::One(variable)), expr });
                    argument = Expr { op: Op::Variable(variable), operands: Vec::new(), at };
                }
                bindings.push((parameter.name.text, binding));
            }
            arguments.push(argument);
        }
        sum.terms.push(Summand { qualifiers, callee: Callee::Own(index), arguments, at });
        Ok(())
    }

    /// What is fixed of each argument, and the expressions for the rest.
    fn foreign_arguments(
        &mut self,
        call: &Term<'s>,
        exchanges: bool,
    ) -> Checked<(Vec<Shape>, Vec<Expr>)> {
        let (mut shapes, mut arguments) = (Vec::new(), Vec::new());
        for operand in &call.operands {
            let graph = GRAPHS.iter().position(|graph| match operand.form {
                Form::Call(name) => {
                    name == graph.0 && self.file.defs.iter().all(|it| it.name.text != name)
                }
                _ => false,
            });
            if let Some(word) = self.text(operand) {
                let exchanged = |symbol| match symbol {
                    'x' | 'X' if exchanges => 'o',
                    'o' | 'O' if exchanges => 'x',
                    other => other,
                };
                shapes.push(Shape::Text(word.text.chars().map(exchanged).collect()));
            } else if let Some(graph) = graph {
                check_count(GRAPHS[graph].0, operand, [GRAPHS[graph].1; 2])?;
                shapes.push(Shape::Graph(graph));
                arguments.extend(self.terms(&operand.operands)?);
            } else {
                shapes.push(Shape::Data);
                arguments.push(self.term(operand)?);
            }
        }
        Ok((shapes, arguments))
    }
}
