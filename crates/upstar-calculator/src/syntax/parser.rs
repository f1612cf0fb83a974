//! Precedence climbing, on a stack that grows as far as the budget allows.

use upstar_analysis::{Error, Result};
use upstar_values::Budget;

use super::lexer::{self, Token};
use super::{Clause, Expr, Id, Node, Operator, PASS, Program, Span, Tree};

/// Reads the whole of `source`.
pub(crate) fn parse<'s>(source: &'s str, budget: &Budget) -> Result<Program<'s>> {
    let (nodes, statements, charge) = (Vec::new(), Vec::new(), budget.memory().open());
    let (token, span) = lexer::next(source, 0, false)?;
    let tree = Tree { nodes, statements, has_cycles: false, charge };
    let mut parser = Parser { source, tree, budget, token, span, end: 0 };
    while parser.token != Token::End {
        if !parser.take(Token::Mark(';'))? {
            parser.statement()?;
        }
    }
    Ok(Program { source, tree: parser.tree.into() })
}

/// How tightly operators bind.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Sided,
    OrdinalSum,
    Prefix,
}

/// The level of an operator, and the least level of its right operand.
fn levels(operator: Operator) -> (Level, Level) {
    match operator {
        Operator::Or => (Level::Or, Level::And),
        Operator::And => (Level::And, Level::Not),
        Operator::Compare(_) => (Level::Comparison, Level::Range),
        Operator::Range => (Level::Range, Level::Sum),
        Operator::Plus | Operator::Minus | Operator::PlusMinus => (Level::Sum, Level::Sided),
        Operator::Sided => (Level::Sided, Level::OrdinalSum),
        Operator::OrdinalSum => (Level::OrdinalSum, Level::OrdinalSum),
    }
}

/// Lists of options with runs of bars between them.
struct Sides {
    lists: Vec<Box<[Id]>>,
    bars: Vec<(usize, Span)>,
}

struct Parser<'s, 'b> {
    source: &'s str,
    tree: Tree,
    budget: &'b Budget,
    token: Token,
    span: Span,
    /// Where the token before this one ended.
    end: usize,
}

impl Parser<'_, '_> {
    fn advance(&mut self) -> Result<Span> {
        let after_operand = matches!(
            self.token,
            Token::Literal | Token::Text | Token::Name | Token::Mark(')' | ']' | '}')
        );
        let (token, span) = lexer::next(self.source, self.span.end, after_operand)?;
        (self.token, self.end) = (token, self.span.end);
        Ok(std::mem::replace(&mut self.span, span))
    }

    fn take(&mut self, token: Token) -> Result<bool> {
        let found = self.token == token;
        if found {
            self.advance()?;
        }
        Ok(found)
    }

    /// Adds a node that began at `start` and ends with the last token taken.
    fn node(&mut self, start: usize, expr: Expr) -> Result<Id> {
        let Tree { nodes, charge, .. } = &mut self.tree;
        if nodes.len() % 1024 == 1023 {
            self.budget.poll()?;
        }
        charge.push(nodes, Node { expr, span: start..self.end })?;
        Ok(nodes.len() - 1)
    }

    /// The error for a token that cannot follow a complete operand.
    fn stray(&self, expected: &str) -> Error {
        let (before, text) = (&self.source[..self.end], &self.source[self.span.clone()]);
        let message = match self.token {
            _ if text.starts_with('*') || (before.ends_with('*') && self.starts_operand()) => {
                "two operands stand side by side: `*` is star, and a product is `times(a,b)`"
            }
            _ if text.starts_with('^') || (before.ends_with('^') && self.starts_operand()) => {
                "two operands stand side by side: `^` is up, and a power is `pow(a,b)`"
            }
            _ if self.starts_operand() => {
                "two operands stand side by side: an operator or a comma is missing"
            }
            Token::Mark('=') => "only a name can be assigned to; to compare, use `==`",
            _ => return self.unexpected(expected),
        };
        Error::input(message).at(self.span.clone())
    }

    fn starts_operand(&self) -> bool {
        use Token::{Literal, Mark, Name, Text, Tiny};
        matches!(self.token, Literal | Tiny | Text | Name | Mark('(' | '{'))
    }

    fn unexpected(&self, expected: &str) -> Error {
        let message = match &self.source[self.span.clone()] {
            "" => format!("expected {expected}, but the input ends"),
            found => format!("expected {expected}, but found `{found:.20}`"),
        };
        Error::input(message).at(self.span.clone())
    }

    fn close(&mut self, closing: char, opening: Span) -> Result<()> {
        match self.token {
            Token::Mark(mark) if mark == closing => self.advance().map(drop),
            Token::End => {
                let bracket = &self.source[opening.clone()];
                Err(Error::input(format!("this `{bracket}` has no closing `{closing}`"))
                    .at(opening))
            }
            _ => Err(self.stray(&format!("`{closing}`"))),
        }
    }

    /// Whether the token is this name. `def` and `else` are no keywords, so variables may have those names.
    fn is_word(&self, word: &str) -> bool {
        self.token == Token::Name && self.source[self.span.clone()] == *word
    }

    fn name(&mut self, expected: &str) -> Result<Span> {
        if self.token == Token::Name { self.advance() } else { Err(self.unexpected(expected)) }
    }

    fn statement(&mut self) -> Result<()> {
        let next =
            (self.token == Token::Name).then(|| lexer::next(self.source, self.span.end, true));
        let statement = match next.transpose()?.map(|next| next.0) {
            Some(Token::Mark('=')) => {
                let name = self.advance()?;
                self.advance()?;
                (Some(name), self.right_side()?)
            }
            Some(Token::Name | Token::Literal) if self.is_word("def") => self.definition()?,
            _ => (None, self.right_side()?),
        };
        Ok(self.tree.charge.push(&mut self.tree.statements, statement)?)
    }

    fn definition(&mut self) -> Result<(Option<Span>, Id)> {
        let start = self.advance()?.start;
        let name = self.name("a name for the function")?;
        let mut parameters = Vec::<Span>::new();
        if self.token != Token::Mark('(') {
            return Err(self.unexpected("`(`, as in `def f(n) = n + 1`"));
        }
        let opening = self.advance()?;
        while self.token != Token::Mark(')')
            && (parameters.is_empty() || self.take(Token::Mark(','))?)
        {
            if parameters.iter().any(|earlier| self.is_word(&self.source[earlier.clone()])) {
                return Err(Error::input("two parameters have this name").at(self.span.clone()));
            }
            self.budget.poll()?;
            let parameter = self.name("a name for the parameter")?;
            self.tree.charge.push(&mut parameters, parameter)?;
        }
        self.close(')', opening)?;
        if !self.take(Token::Mark('='))? {
            return Err(self.unexpected("`=`, as in `def f(n) = n + 1`"));
        }
        let body = self.right_side()?;
        Ok((Some(name), self.node(start, Expr::Definition(parameters.into(), body))?))
    }

    /// The rest of a statement.
    fn right_side(&mut self) -> Result<Id> {
        let start = self.span.start;
        let sides = self.sides()?;
        if !matches!(self.token, Token::End | Token::Mark(';')) {
            return Err(self.stray("an operator"));
        }
        self.group(start, sides)
    }

    /// An expression, or `A if TEST else B`.
    fn conditional(&mut self) -> Result<Id> {
        let start = self.span.start;
        let first = self.expression(Level::Or)?;
        if !self.take(Token::If)? {
            return Ok(first);
        }
        let test = self.expression(Level::Or)?;
        if !self.is_word("else") {
            return Err(self.unexpected("`else`"));
        }
        // It is no operand, so a minus after it is a sign.
        self.token = Token::If;
        self.advance()?;
        let second = Budget::with_stack(self.budget.memory(), || self.conditional())?;
        self.node(start, Expr::Conditional([test, first, second]))
    }

    /// Expressions with commas between them, up to a bar or a closing bracket.
    fn list(&mut self) -> Result<Box<[Id]>> {
        let mut items = Vec::new();
        let ends = |token| {
            matches!(token, Token::Bars(_) | Token::End | Token::Mark(')' | ']' | '}' | ';'))
        };
        if !ends(self.token) {
            items.push(self.conditional()?);
        }
        while self.take(Token::Mark(','))? {
            items.push(self.conditional()?);
        }
        self.tree.charge.grow(32 + size_of_val(&items[..]))?;
        Ok(items.into())
    }

    fn sides(&mut self) -> Result<Sides> {
        let mut sides = Sides { lists: vec![self.list()?], bars: Vec::new() };
        while let Token::Bars(count) = self.token {
            sides.bars.push((count, self.advance()?));
            sides.lists.push(self.list()?);
        }
        Ok(sides)
    }

    /// One expression, or a game written without its outer braces.
    fn group(&mut self, start: usize, mut sides: Sides) -> Result<Id> {
        match (&sides.lists[0][..], sides.bars.is_empty()) {
            (&[only], true) => Ok(only),
            ([], true) => Err(self.unexpected("a game or an expression")),
            (_, true) => {
                let message = "these need brackets: `[a,b]` is a list, and `{a,b|c}` a game";
                Err(Error::input(message).at(start..self.end))
            }
            _ => Ok(self.game(start, &mut sides.lists, &sides.bars)?[0]),
        }
    }

    /// Splits at the longest run of bars. Without bars, this is the list itself.
    fn game(
        &mut self,
        start: usize,
        lists: &mut [Box<[Id]>],
        bars: &[(usize, Span)],
    ) -> Result<Box<[Id]>> {
        let Some(at) = (0..bars.len()).max_by_key(|&index| bars[index].0) else {
            return Ok(std::mem::take(&mut lists[0]));
        };
        if bars[..at].iter().any(|earlier| earlier.0 == bars[at].0) {
            let message = "two runs of bars are equally long, so neither divides Left from Right: \
                           make one longer, or add braces";
            return Err(Error::input(message).at(bars[at].1.clone()));
        }
        let (left, right) = lists.split_at_mut(at + 1);
        let sides = Budget::with_stack(self.budget.memory(), || -> Result<_> {
            Ok([self.game(start, left, &bars[..at])?, self.game(start, right, &bars[at + 1..])?])
        })?;
        Ok([self.node(start, Expr::Braces(sides))?].into())
    }

    fn expression(&mut self, least: Level) -> Result<Id> {
        Budget::with_stack(self.budget.memory(), || {
            let (start, mut last) = (self.span.start, None);
            let mut left = self.prefixed(least)?;
            while let Token::Operator(operator) = self.token {
                let (level, right_level) = levels(operator);
                if level < least {
                    break;
                }
                if last.replace(level) == Some(level)
                    && matches!(level, Level::Comparison | Level::Range | Level::Sided)
                {
                    let message = match level {
                        Level::Sided => "a game has only two sides",
                        _ => "this operator does not chain: use `and`, or parentheses",
                    };
                    return Err(Error::input(message).at(self.span.clone()));
                }
                let sign = self.advance()?;
                let (operator, right) = match operator {
                    Operator::PlusMinus => {
                        (Operator::Plus, self.switch(sign.start, Level::OrdinalSum)?)
                    }
                    _ => (operator, self.expression(right_level)?),
                };
                left = self.node(start, Expr::Binary(operator, left, right))?;
            }
            Ok(left)
        })
    }

    fn prefixed(&mut self, least: Level) -> Result<Id> {
        let start = self.span.start;
        let expr = if least <= Level::Not && self.take(Token::Not)? {
            Expr::Not(self.expression(Level::Not)?)
        } else if self.take(Token::Operator(Operator::Minus))? {
            Expr::Negative(self.expression(Level::Prefix)?)
        } else if self.take(Token::Operator(Operator::PlusMinus))? {
            return self.switch(start, Level::Prefix);
        } else {
            return self.indexed();
        };
        self.node(start, expr)
    }

    /// What follows `+-`: one operand, or several options in brackets.
    fn switch(&mut self, start: usize, level: Level) -> Result<Id> {
        let options = match self.token {
            Token::Mark(bracket @ ('{' | '(')) => {
                let opening = self.advance()?;
                let mut sides = self.sides()?;
                if sides.bars.is_empty() && sides.lists[0].is_empty() {
                    return Err(self.unexpected("a game"));
                }
                self.close(if bracket == '{' { '}' } else { ')' }, opening.clone())?;
                let mut options = self.game(opening.start, &mut sides.lists, &sides.bars)?;
                if let ([only], true) = (&mut options[..], level < Level::Prefix)
                    && self.take(Token::Operator(Operator::OrdinalSum))?
                {
                    let sum = Expr::Binary(Operator::OrdinalSum, *only, self.expression(level)?);
                    *only = self.node(opening.start, sum)?;
                }
                options
            }
            _ => [self.expression(level)?].into(),
        };
        self.node(start, Expr::Switch(options))
    }

    fn indexed(&mut self) -> Result<Id> {
        let start = self.span.start;
        let mut operand = self.operand()?;
        while self.token == Token::Mark('[') {
            let opening = self.advance()?;
            let index = self.conditional()?;
            self.close(']', opening)?;
            operand = self.node(start, Expr::Index(operand, index))?;
        }
        Ok(operand)
    }

    fn operand(&mut self) -> Result<Id> {
        if !self.starts_operand() && self.token != Token::Mark('[') {
            return Err(self.unexpected("a game or an expression"));
        }
        let (token, first) = (self.token, self.advance()?);
        let expr = match token {
            Token::Literal => Expr::Literal,
            Token::Text => Expr::Text,
            Token::Name if self.token == Token::Mark('(') => {
                let opening = self.advance()?;
                let arguments = self.list()?;
                if let Token::Bars(_) = self.token {
                    let message = "as an argument, a game needs its braces, as in `{2|1}`";
                    return Err(Error::input(message).at(self.span.clone()));
                }
                self.close(')', opening)?;
                Expr::Call(first.clone(), arguments)
            }
            Token::Name if self.token == Token::Mark('{') && self.span.start == first.end => {
                self.tree.has_cycles = true;
                Expr::Labelled(first.clone(), self.operand()?)
            }
            Token::Name => {
                self.tree.has_cycles |= self.source[first.clone()] == *PASS;
                Expr::Name
            }
            Token::Tiny => Expr::Tiny(first.clone(), self.operand()?),
            Token::Mark('[') => self.bracketed(first.clone())?,
            Token::Mark('{') => {
                let mut sides = self.sides()?;
                self.close('}', first.clone())?;
                if sides.bars.is_empty() {
                    let message =
                        "a game needs a bar between Left's options and Right's, as in `{0|}`";
                    return Err(Error::input(message).at(first.start..self.end));
                }
                return Ok(self.game(first.start, &mut sides.lists, &sides.bars)?[0]);
            }
            _ => {
                let sides = self.sides()?;
                let inner = self.group(first.end, sides);
                return self.close(')', first).and(inner);
            }
        };
        self.node(first.start, expr)
    }

    /// A list or a comprehension, after its `[`.
    fn bracketed(&mut self, opening: Span) -> Result<Expr> {
        let items = self.list()?;
        let mut clauses = Vec::new();
        while items.len() == 1 {
            if self.take(Token::For)? {
                let name = self.name("a name for the variable")?;
                if !self.take(Token::In)? {
                    return Err(self.unexpected("`in`"));
                }
                clauses.push(Clause::For(name, self.expression(Level::Or)?));
            } else if !clauses.is_empty() && self.take(Token::If)? {
                clauses.push(Clause::If(self.expression(Level::Or)?));
            } else {
                break;
            }
        }
        self.close(']', opening)?;
        Ok(if clauses.is_empty() {
            Expr::List(items)
        } else {
            Expr::Comprehension(items[0], clauses.into())
        })
    }
}
