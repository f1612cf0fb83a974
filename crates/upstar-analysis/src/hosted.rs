//! Rules that a host language defines. The host keeps the states, and numbers them.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use upstar_rules::{
    Call, Diagram, NormalPlay, Objective, Owners, Partizan, Pieces, Receiver, Ruleset, Sign,
    Structure, Termination, Visit,
};
use upstar_solve::{Erase, Position};
use upstar_values::notation::Text;
use upstar_values::{Budget, Limit, Player, Verdict};

use crate::error::Result;
use crate::work::Work;

/// What the host answers. If its code fails, it keeps the cause and interrupts the work.
pub type Step<T> = Result<T, Limit>;

/// A guess at the memory that the host keeps for a state and its moves.
const STATE_BYTES: usize = 256;

/// The rules of one game.
pub trait Rules: Any + Send + Sync {
    /// A number that no other rules have while these live.
    fn identity(&self) -> usize;
    /// How play can go.
    fn termination(&self) -> Termination;
    /// The states that `player` can move to.
    fn moves(&self, state: u32, player: Player) -> Step<Vec<u32>>;
    /// States whose sum has the same tree, each standing for its symmetric images.
    fn parts(&self, state: u32) -> Step<Vec<u32>>;
    /// The state that stands for this one in a labelling.
    fn standard(&self, state: u32) -> Step<u32>;
    /// Who is to move, if the state says so. The other player's one move is then a pass.
    fn mover(&self, state: u32) -> Step<Option<Player>>;
    /// The result for `mover`, if the game is over.
    fn ending(&self, state: u32, mover: Player) -> Step<Option<Verdict>>;
    /// How the position prints.
    fn name(&self, state: u32) -> Step<String>;
    /// Whether it is played for points.
    fn has_points(&self) -> bool;
    /// What `player` scores by moving from `state` to `option`.
    fn points(&self, state: u32, player: Player, option: u32) -> Step<i64>;
    /// What Left scores less what Right does, if play ends in `state`.
    fn final_points(&self, state: u32) -> Step<i64>;
    /// The rows of the state's board, which are equally long; none if it has no picture.
    fn rows(&self, state: u32) -> Step<Vec<String>>;
}

/// The position in which a game is in `state`.
pub fn position(rules: Arc<dyn Rules>, is_impartial: bool, state: u32) -> Position {
    match is_impartial {
        true => Erase.receive(Hosted::<true>(rules), (), state),
        false => Erase.receive(Hosted::<false>(rules), (), state),
    }
}

/// The rules and the state, if `position` is one board of a host's game, or its negative.
pub fn own_state(position: &Position) -> Option<(Arc<dyn Rules>, u32)> {
    let impartial = position.as_board::<Hosted<true>>().map(|(rules, &state)| (&rules.0, state));
    let partizan = position.as_board::<Hosted<false>>().map(|(rules, &state)| (&rules.0, state));
    impartial.or(partizan).map(|(rules, state)| (Arc::clone(rules), state))
}

/// Who is to move, if `position` is a state that says so. For the other player to start has no meaning there.
pub fn own_mover(position: &Position) -> Step<Option<Player>> {
    own_state(position).map_or(Ok(None), |(rules, state)| rules.mover(state))
}

/// For such a state, what a picture shows in place of an outcome class, such as `L wins`.
pub fn own_result(work: &mut Work, position: &Position) -> Result<Option<String>> {
    let Some(mover) = own_mover(position)? else { return Ok(None) };
    let verb = match work.winner(position, mover)? {
        Some(winner) if winner == mover => "wins",
        Some(_) => "loses",
        None => "draws",
    };
    Ok(Some(format!("{} {verb}", mover.letter())))
}

fn visit_all(states: Vec<u32>, budget: &Budget, mut visit: impl Visit<u32>) -> Step<()> {
    states.into_iter().zip(1..).try_for_each(|(state, count)| {
        budget.poll_at(count)?;
        visit(state)
    })
}

/// The rules as the searches see them.
#[derive(Clone)]
struct Hosted<const IMPARTIAL: bool>(Arc<dyn Rules>);

impl<const IMPARTIAL: bool> PartialEq for Hosted<IMPARTIAL> {
    fn eq(&self, other: &Self) -> bool {
        self.0.identity() == other.0.identity()
    }
}

impl<const IMPARTIAL: bool> Eq for Hosted<IMPARTIAL> {}

impl<const IMPARTIAL: bool> Hash for Hosted<IMPARTIAL> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.identity().hash(state);
    }
}

impl<const IMPARTIAL: bool> Partizan for Hosted<IMPARTIAL> {
    type Position = u32;

    const IMPARTIAL: bool = IMPARTIAL;
    const MAY_LOOP: bool = true;
    const MAY_HAVE_OBJECTIVE: bool = true;

    fn termination(&self, _: &u32) -> Termination {
        self.0.termination()
    }

    fn moves(
        &self,
        &state: &u32,
        player: Player,
        budget: &Budget,
        visit: impl Visit<u32>,
    ) -> Step<()> {
        budget.poll()?;
        visit_all(self.0.moves(state, player)?, budget, visit)
    }

    fn ending(&self, &state: &u32, mover: Player, _: &Budget) -> Step<Option<Verdict>> {
        self.0.ending(state, mover)
    }

    fn objective(&self) -> Option<Objective> {
        let objective = if self.0.has_points() { Objective::Points } else { Objective::Goal };
        (self.0.termination() == Termination::Declared).then_some(objective)
    }

    fn allows_cycles(&self) -> bool {
        !self.0.has_points()
    }

    fn steps(
        &self,
        state: &u32,
        player: Player,
        budget: &Budget,
        mut visit: impl Visit<upstar_rules::Step<u32>>,
    ) -> Step<()> {
        self.moves(state, player, budget, |to| {
            let points = if self.0.has_points() { self.0.points(*state, player, to)? } else { 0 };
            visit(upstar_rules::Step { to, points, again: false })
        })
    }

    fn can_only_pass(&self, &state: &u32, player: Player, _: &Budget) -> Step<bool> {
        Ok(self.0.mover(state)? == Some(!player))
    }

    fn final_points(&self, &state: &u32, _: &Budget) -> Step<i64> {
        self.0.final_points(state)
    }

    fn bytes(&self, _: &u32) -> usize {
        STATE_BYTES
    }

    fn frees_positions(&self) -> bool {
        false
    }
}

impl<const IMPARTIAL: bool> Structure for Hosted<IMPARTIAL> {
    fn parts(&self, state: u32, budget: &Budget, visit: impl Visit<u32>) -> Step<()> {
        visit_all(self.0.parts(state)?, budget, visit)
    }

    fn standardise(&self, state: &mut u32, _: &Budget) -> Step<Sign> {
        *state = self.0.standard(*state)?;
        Ok(Sign::Plus)
    }

    fn has_lengths(&self, _: &u32) -> bool {
        !self.0.has_points()
    }
}

impl<const IMPARTIAL: bool> NormalPlay for Hosted<IMPARTIAL> {}

impl<const IMPARTIAL: bool> Ruleset for Hosted<IMPARTIAL> {
    type Frame = ();

    fn write_call(&self, _: &(), &state: &u32, out: &mut Text) -> Step<()> {
        out.push(&self.0.name(state)?)
    }

    fn diagram(&self, _: &(), &state: &u32) -> Option<Diagram> {
        let rows = self.0.rows(state).ok()?;
        let (width, cells) = (rows.first()?.len(), rows.concat().into_bytes());
        let (call, symbols) = (Call::default(), String::new());
        (1..=Diagram::MOST).contains(&cells.len()).then_some(Diagram::Grid {
            call,
            symbols,
            width,
            pieces: Pieces::Symbols(Owners::new(&[*b"xo"])),
            cells,
        })
    }

    fn write_diagram(&self, _: &(), &state: &u32, out: &mut Text) -> Step<()> {
        let spaced = |row: &String| Vec::from_iter(row.chars().map(String::from)).join(" ");
        out.push(&Vec::from_iter(self.0.rows(state)?.iter().map(spaced)).join("\n"))
    }
}
