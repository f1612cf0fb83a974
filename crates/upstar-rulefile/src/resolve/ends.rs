//! The clauses that say how a game ends.

use upstar_values::Player;

use super::set_once;
use super::terms::Resolver;
use crate::boards::Sides;
use crate::datum::Datum;
use crate::ends::{Ends, Winner};
use crate::expr::{Binder, Expr, Qualifier};
use crate::source::Checked;
use crate::syntax::{self, Clause, Form, Operator, Subject, Term};

const WHEN_STUCK: &str = "what happens when there is no move";

impl<'s> Resolver<'_, 's> {
    /// Whether `term` is this word, and no variable hides it.
    fn is_word(&self, term: &Term, word: &str) -> bool {
        matches!(term.form, Form::Name(name) if name == word) && self.binding(word).is_none()
    }

    /// `term` for the player that `subject` names; or for Left, and with the sides exchanged for Right.
    fn for_players(
        &mut self,
        subject: Subject,
        term: &Term<'s>,
        sides: &Sides,
    ) -> Checked<Vec<(Player, Expr)>> {
        let expr = self.term(term)?;
        let Subject::Player(player) = subject else {
            let mut exchanged = expr.clone();
            sides.turn_to_right(&mut exchanged);
            return Ok(vec![(Player::Left, expr), (Player::Right, exchanged)]);
        };
        Ok(vec![(player, expr)])
    }

    pub(super) fn ends(&mut self, game: &syntax::Game<'s>, sides: &Sides) -> Checked<Ends> {
        let mut ends = Ends::default();
        for &(at, ref clause) in &game.clauses {
            let (subject, wins, condition) = match clause {
                Clause::Wins(subject, condition) => (Some(*subject), true, condition),
                Clause::Loses(subject, condition) => (Some(*subject), false, condition),
                Clause::Draw(condition) => (None, true, condition),
                Clause::Otherwise(player) => {
                    set_once(
                        &mut ends.stuck,
                        player.map_or(Winner::Nobody, Winner::Player),
                        at,
                        WHEN_STUCK,
                    )?;
                    continue;
                }
                Clause::Pass(condition) if self.is_word(condition, "stuck") => {
                    ends.passes = true;
                    continue;
                }
                Clause::Pass(condition) => {
                    let message = "the clause is `pass if stuck`; any other pass is a move that changes nothing";
                    return condition.at.refuse(message);
                }
                Clause::Scores(subject, points) => {
                    ends.scores.extend(self.for_players(*subject, points, sides)?);
                    continue;
                }
                _ => continue,
            };
            // Whether play can be endless may depend on `fixed` parameters.
            let condition = match (&condition.form, &condition.operands[..]) {
                (Form::Operator(Operator::And), [word, test]) if self.is_word(word, "endless") => {
                    match self.term(test)?.as_constant() {
                        Some(Datum::Bool(true)) => word,
                        Some(Datum::Bool(false)) => continue,
                        _ => {
                            return test
                                .at
                                .refuse("a test after `endless` may read only `fixed` parameters");
                        }
                    }
                }
                _ => condition,
            };
            let winning = |player: Player| Winner::Player(if wins { player } else { !player });
            let winner = match subject {
                None => Some(Winner::Nobody),
                Some(Subject::Mover) => Some(if wins { Winner::Mover } else { Winner::Opponent }),
                Some(Subject::Player(player)) => Some(winning(player)),
                Some(Subject::Each) => None,
            };
            match winner {
                Some(winner @ (Winner::Mover | Winner::Opponent))
                    if self.is_word(condition, "stuck") =>
                {
                    set_once(&mut ends.stuck, winner, at, WHEN_STUCK)?;
                }
                _ if self.is_word(condition, "stuck") => {
                    return at.refuse(
                        "write `mover wins if stuck`, `left wins otherwise` or `draw otherwise`",
                    );
                }
                Some(winner @ (Winner::Player(_) | Winner::Nobody))
                    if self.is_word(condition, "endless") =>
                {
                    set_once(&mut ends.endless, winner, at, "what endless play is")?;
                }
                _ if self.is_word(condition, "endless") => {
                    return at.refuse("endless play is a draw, or a win for `left` or for `right`");
                }
                Some(winner) => ends.goals.push((winner, self.term(condition)?)),
                None => {
                    let goals = self.for_players(Subject::Each, condition, sides)?;
                    ends.goals
                        .extend(goals.into_iter().map(|(player, goal)| (winning(player), goal)));
                }
            }
        }
        for (_, expr) in &ends.goals {
            self.note_if_unused(&[Qualifier { binder: Binder::If, expr: expr.clone() }]);
        }
        ends.stuck.take_if(|winner| *winner == Winner::Opponent);
        Ok(ends)
    }
}
