//! Parses declarations and their clauses.

use upstar_values::Player;

use super::lexer::Kind;
use super::terms::Parser;
use super::{
    Change, Clause, Def, File, Form, Game, Images, MOST_DEPTH, Move, Parameter, Picture, Sort,
    Step, Subject, Surface, Word,
};
use crate::source::{At, Checked};

/// The version of the language. A file may say `format 1` first, and is that version if it does not.
const FORMAT: &str = "1";

/// The words that a line of a file starts with. None is reserved.
const OPENERS: [&str; 17] = [
    "game",
    "def",
    "left",
    "right",
    "move",
    "each",
    "mover",
    "draw",
    "pass",
    "require",
    "start",
    "size",
    "opposite",
    "parts",
    "symmetric",
    "capitals",
    "picture",
];

const SURFACES: [(&str, Surface); 7] = [
    ("grid", Surface::Grid),
    ("hexagons", Surface::Hexagons),
    ("graph", Surface::Graph),
    ("digraph", Surface::Digraph),
    ("hypergraph", Surface::Hypergraph),
    ("edges", Surface::Edges),
    ("ground", Surface::Ground),
];

const SORTS: [(&str, Sort); 4] = [
    ("bag", Sort::Bag),
    ("text", Sort::Text),
    ("fraction", Sort::Fraction),
    ("fixed", Sort::Fixed),
];

const PICTURES: [(&str, Picture); 4] = [
    ("heaps", Picture::Heaps),
    ("rectangle", Picture::Rectangle),
    ("grid", Picture::Grid),
    ("hexagons", Picture::Hexagons),
];

pub(crate) fn parse(source: &str) -> Checked<File<'_>> {
    let (mut parser, mut file) = (Parser::new(source)?, File::default());
    if parser.eat("format") {
        let version = parser.token(Kind::Integer, "a version")?;
        if version.text != FORMAT {
            let message = "this version of the language needs a later upstar";
            return version.at.refuse(message);
        }
    }
    let mut is_in_game = false;
    while parser.peek().kind != Kind::End {
        let token = parser.peek();
        if !token.starts_line {
            return parser.expected("the end of the line");
        }
        if parser.eat("game") {
            file.games.push(parser.game(token.at)?);
            is_in_game = true;
        } else if parser.eat("def") {
            file.defs.push(parser.def()?);
            is_in_game = false;
        } else if let Some(game) = file.games.last_mut().filter(|_| is_in_game) {
            game.clauses.push((token.at, parser.clause()?));
        } else if OPENERS.contains(&token.text) {
            return token.at.refuse("a clause goes under a `game` line, and before any `def`");
        } else {
            return token.at.refuse("expected a declaration, which starts with `game` or `def`");
        }
    }
    if file.games.is_empty() {
        return At(0)
            .refuse("the file declares no game; one starts with a line such as `game f(n)`");
    }
    Ok(file)
}

/// The comments above the line that starts at `at`, or else the one at its end.
fn comments(source: &str, at: At) -> Vec<&str> {
    let above = source[..at.0].trim_end_matches([' ', '\t']).lines().rev();
    let mut lines = Vec::from_iter(above.map_while(|line| line.trim().strip_prefix('#')));
    lines.reverse();
    if lines.is_empty() {
        let line = source[at.0..].lines().next().unwrap_or_default();
        lines.extend(line.split_once('#').map(|halves| halves.1));
    }
    lines.into_iter().map(str::trim).collect()
}

impl<'s> Parser<'s> {
    /// Whether a new line starts with an opener and an operand, which no expression does.
    pub(super) fn starts_clause(&self) -> bool {
        let (first, second) = (self.peek(), self.ahead(1));
        let is_infix = ["in", "and", "or", "not", "if", "else", "for"].contains(&second.text);
        first.starts_line
            && first.kind == Kind::Word
            && OPENERS.contains(&first.text)
            && !second.starts_line
            && (second.kind == Kind::Text || (second.kind == Kind::Word && !is_infix))
    }

    fn game(&mut self, at: At) -> Checked<Game<'s>> {
        let name = self.name()?;
        let parameters = if self.eat("(") { self.items(")", Self::parameter)? } else { Vec::new() };
        let mut surface = None;
        if self.eat("on") {
            let word = self.token(Kind::Word, "a kind of board, such as `grid`")?;
            surface = SURFACES.iter().find(|it| it.0 == word.text).map(|it| it.1);
            if surface.is_none() {
                let all =
                    "`grid`, `hexagons`, `graph`, `digraph`, `hypergraph`, `edges` or `ground`";
                return word.at.refuse(format!("a game is played on {all}"));
            }
        }
        let comments = comments(self.source, at);
        Ok(Game { name, comments, parameters, surface, clauses: Vec::new() })
    }

    fn parameter(&mut self) -> Checked<Parameter<'s>> {
        let sort = SORTS.into_iter().find(|it| self.ahead(1).kind == Kind::Word && self.eat(it.0));
        let name = self.name()?;
        let default = self.eat("=").then(|| self.term()).transpose()?;
        Ok(Parameter { name, sort: sort.map_or(Sort::Plain, |it| it.1), default })
    }

    fn def(&mut self) -> Checked<Def<'s>> {
        let name = self.name()?;
        self.expect("(")?;
        let parameters = self.items(")", Self::name)?;
        self.expect("=")?;
        Ok(Def { name, parameters, body: self.term()? })
    }

    fn clause(&mut self) -> Checked<Clause<'s>> {
        if self.peek().kind != Kind::Word {
            let message = "a clause starts with a word, such as `left`, `right`, `each` or `move`";
            return self.peek().at.refuse(message);
        }
        let opener = self.take();
        Ok(match opener.text {
            "left" => self.about(Subject::Player(Player::Left))?,
            "right" => self.about(Subject::Player(Player::Right))?,
            "each" => self.about(Subject::Each)?,
            "move" => Clause::Move(Subject::Mover, self.a_move()?),
            "mover" => match self.about(Subject::Mover) {
                Ok(clause @ (Clause::Wins(..) | Clause::Loses(..))) => clause,
                Err(mistake) => return Err(mistake),
                Ok(_) => {
                    let message = "`mover` goes with `wins if` or `loses if`; did you mean `move`?";
                    return opener.at.refuse(message);
                }
            },
            "draw" if self.eat("otherwise") => Clause::Otherwise(None),
            "draw" => Clause::Draw(self.expect("if").and_then(|()| self.term())?),
            "pass" => Clause::Pass(self.expect("if").and_then(|()| self.term())?),
            "require" => Clause::Require(self.term()?),
            "start" if self.peek().kind == Kind::Text && !self.has(1, "->") => {
                Clause::Usual(self.take())
            }
            "start" => Clause::Start(self.a_move()?),
            "size" => {
                let rows = self.term()?;
                self.expect(",")?;
                Clause::Size(rows, self.term()?)
            }
            "opposite" if self.peek().kind == Kind::Text => {
                Clause::OppositeSymbols(self.take(), self.token(Kind::Text, "a second symbol")?)
            }
            "opposite" => Clause::OppositeParameters(self.name()?, self.name()?),
            "parts" => {
                self.expect("connected")?;
                Clause::Parts((!self.peek().starts_line).then(|| self.term()).transpose()?)
            }
            "symmetric" => {
                let mut images = Images::default();
                if !self.images(&mut images) {
                    return self.expected("`turned` or `flipped`");
                }
                Clause::Symmetric(images)
            }
            "capitals" => self.expect("differ").map(|()| Clause::CapitalsDiffer)?,
            "picture" => match PICTURES.into_iter().find(|it| self.eat(it.0)) {
                Some((_, picture)) => Clause::Picture(picture, self.term()?),
                None => return self.expected("`heaps`, `rectangle`, `grid` or `hexagons`"),
            },
            other => return opener.at.unknown("kind of clause", other, OPENERS),
        })
    }

    /// The rest of a clause that starts by naming a player.
    fn about(&mut self, subject: Subject) -> Checked<Clause<'s>> {
        let is_call = self.has(1, "(") && self.ahead(1).is_joined;
        if !is_call && self.eat("scores") {
            return Ok(Clause::Scores(subject, self.term()?));
        }
        if let Subject::Player(player) = subject
            && self.has(0, "wins")
            && self.has(1, "otherwise")
        {
            self.take();
            self.take();
            return Ok(Clause::Otherwise(Some(player)));
        }
        if self.has(1, "if") && (self.has(0, "wins") || self.has(0, "loses")) {
            let wins = self.take().text == "wins";
            self.take();
            let condition = self.term()?;
            return Ok(if wins { Clause::Wins } else { Clause::Loses }(subject, condition));
        }
        Ok(Clause::Move(subject, self.a_move()?))
    }

    /// Reads any `turned` and `flipped`, and gives whether there was one.
    fn images(&mut self, images: &mut Images) -> bool {
        let mut is_any = false;
        while self.has(0, "turned") || self.has(0, "flipped") {
            let word = self.take().text;
            *if word == "turned" { &mut images.turned } else { &mut images.flipped } = true;
            is_any = true;
        }
        is_any
    }

    fn a_move(&mut self) -> Checked<Move<'s>> {
        let (mut steps, mut images, mut loops) = (Vec::new(), Images::default(), 0);
        loop {
            let mut changes = Vec::new();
            // A later step may be only a condition on the board that the earlier ones leave.
            let is_condition = !steps.is_empty() && self.has(0, "if");
            while (changes.is_empty() && !is_condition) || self.eat(",") {
                changes.push(self.change()?);
            }
            let mut qualifiers = Vec::new();
            loop {
                self.images(&mut images);
                let Some(qualifier) = self.qualifier()? else { break };
                qualifiers.push(qualifier);
            }
            loops += 1 + qualifiers.len();
            if loops > MOST_DEPTH / 4 {
                let most = MOST_DEPTH / 4;
                let message = format!("a clause has at most {most} steps, loops and conditions");
                return self.peek().at.refuse(message);
            }
            steps.push(Step { changes, qualifiers });
            if !self.eat("then") {
                break;
            }
        }
        let points = self.eat("scores").then(|| self.term_before_qualifier()).transpose()?;
        self.images(&mut images);
        let again = self.eat("again");
        self.images(&mut images);
        if self.has(0, "for") || self.has(0, "if") || self.has(0, "scores") {
            return self
                .peek()
                .at
                .refuse("the order is `for` and `if`, then `scores`, then `again`");
        }
        Ok(Move { steps, images, points, again })
    }

    fn term_before_qualifier(&mut self) -> Checked<super::Term<'s>> {
        let points = self.plain_term()?;
        if self.has(0, "if") {
            let message = "a condition goes before `scores`, and `A if C else B` in parentheses";
            return self.peek().at.refuse(message);
        }
        Ok(points)
    }

    fn change(&mut self) -> Checked<Change<'s>> {
        if self.peek().kind == Kind::Word && self.has(1, "=") {
            let name = self.take();
            self.take();
            return Ok(Change::Assign(name, self.plain_term()?));
        }
        let term = self.plain_term()?;
        if !self.eat("->") {
            return Ok(Change::Option(term));
        }
        let to = self.token(Kind::Text, "a string")?;
        Ok(match term.form {
            Form::Text(text) => Change::Pattern(Word { text, at: term.at }, to),
            _ => Change::Put(term, to),
        })
    }
}
