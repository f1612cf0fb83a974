//! Questions about who wins a sum, each sent to the cheapest search that answers it.

use upstar_base::budget::{Charge, Memo};
use upstar_rules::Termination;
use upstar_values::{Algebra, Game, Player, Result, Verdict, verdict_for};

use crate::board::Board;
use crate::position::Part;
use crate::{Engine, Failure, Label, Position};

impl Position {
    /// Who wins a state in which `mover` is to move; nobody if it is a draw.
    /// Misère play exchanges only the results at the ends.
    fn winner_of(&self, label: Label, mover: Player) -> Result<Option<Player>, Failure> {
        match label.verdict {
            Verdict::Unknown => Err(Failure::Unexplored),
            Verdict::Draw => Ok(self.endless_winner()),
            verdict => Ok(verdict.winner(mover)),
        }
    }

    /// The result for `mover` of a state with this label, which takes endless play as a draw.
    pub fn verdict(&self, label: Verdict, mover: Player) -> Verdict {
        if label == Verdict::Draw { verdict_for(self.endless_winner(), mover) } else { label }
    }

    /// Who wins if play goes on for ever, unless that is a draw.
    pub fn endless_winner(&self) -> Option<Player> {
        self.lone_board()?.0.endless_winner()
    }

    /// Who wins when `first` starts; nobody if it is a draw.
    pub fn winner<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        first: Player,
    ) -> Result<Option<Player>, Failure> {
        match self.termination() {
            Termination::Short => {
                self.without_pairs(algebra)?.searched_winner(engine, algebra, first).map(Some)
            }
            Termination::Loopy => Ok(self.loopy_winners(engine, algebra, [first])?[0]),
            Termination::Declared => Ok(self.declared_winners(engine, algebra, [first])?[0]),
        }
    }

    /// Who wins when each of `starters` starts, in a game that declares its result. Only cycles need a labelling.
    fn declared_winners<'a, const N: usize>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        starters: [Player; N],
    ) -> Result<[Option<Player>; N], Failure> {
        if self.objective().is_some() {
            let mut winners = [None; N];
            let searched = winners.iter_mut().zip(starters).try_for_each(|(winner, first)| {
                self.winner_by_score(engine, algebra, first).map(|found| *winner = found)
            });
            if self.unless_cyclic(searched)?.is_some() {
                return Ok(winners);
            }
        }
        self.labelled_winners(engine, algebra, starters, false)
    }

    /// The hardest board is searched with the others of its ruleset, beside the value of everything else.
    fn searched_winner<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        first: Player,
    ) -> Result<Player, Failure> {
        let mut hardest: Option<((bool, usize), usize, &dyn Board)> = None;
        for (index, part) in self.parts.iter().enumerate() {
            if let Part::Board(board, _) = part {
                let hardness = (!board.is_impartial(), board.hardness(algebra.budget())?);
                hardest = hardest
                    .filter(|other| other.0 >= hardness)
                    .or(Some((hardness, index, &**board)));
            }
        }
        let (mut boards, mut rest) = (Vec::new(), self.short_constant()?);
        for (index, part) in self.parts.iter().enumerate() {
            match (part, hardest) {
                (Part::Board(board, owner), Some((_, chosen, hardest)))
                    if index == chosen
                        || (!board.is_impartial() && board.has_rules_of(hardest)) =>
                {
                    boards.push((&**board, if first == Player::Left { *owner } else { !*owner }));
                }
                _ => {
                    let value = part.value(engine, algebra)?;
                    rest = algebra.add(rest, value)?;
                }
            }
        }
        let wins = match hardest {
            Some((.., board)) => board.left_wins(engine, algebra, &boards, rest.seen_by(first))?,
            None => !algebra.le(rest.seen_by(first), Game::ZERO)?,
        };
        Ok(if wins { first } else { !first })
    }

    /// Who wins when Left starts, and when Right starts.
    pub fn results<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
    ) -> Result<[Option<Player>; 2], Failure> {
        let [left, right] = Player::BOTH;
        match self.termination() {
            Termination::Loopy => self.loopy_winners(engine, algebra, Player::BOTH),
            Termination::Declared => self.declared_winners(engine, algebra, Player::BOTH),
            Termination::Short => {
                Ok([self.winner(engine, algebra, left)?, self.winner(engine, algebra, right)?])
            }
        }
    }

    /// Who wins when each of `starters` starts, by Zermelo's labelling.
    pub(crate) fn labelled_winners<'a, const N: usize>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        starters: [Player; N],
        misere: bool,
    ) -> Result<[Option<Player>; N], Failure> {
        let labelled = self.labelled_for(engine, algebra, starters[0], N > 1, misere)?;
        let mut winners = [None; N];
        for (winner, first) in winners.iter_mut().zip(starters) {
            *winner = self.winner_of(labelled.start(first), first)?;
        }
        Ok(winners)
    }

    /// The distinct positions that `player` can move to and win.
    pub fn winning_moves<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        player: Player,
    ) -> Result<Vec<Position>, Failure> {
        if self.objective().is_some()
            && let Some(moves) =
                self.unless_cyclic(self.moves_scoring(engine, algebra, player, 1))?
        {
            return Ok(moves);
        }
        let (mut moves, mut charge) = (Vec::new(), algebra.memory().open());
        if self.termination() == Termination::Loopy && self.lone_board().is_none() {
            self.options(algebra, player, |algebra, option| {
                if option.winner(engine, algebra, !player)? == Some(player) {
                    charge.grow(option.bytes())?;
                    charge.push(&mut moves, option)?;
                }
                Ok::<_, Failure>(())
            })?;
            return Ok(moves);
        }
        if self.termination() != Termination::Short {
            return self.labelled_winning_moves(engine, algebra, player, false);
        }
        // This also fills the tables in the order that suits them.
        if self.searched_winner(engine, algebra, player)? != player {
            return Ok(moves);
        }
        for index in 0..self.parts.len() {
            let mut listed = algebra.memory().open();
            let options = match self.options_by_theorem(engine, algebra, index, &mut listed)? {
                Some(options) => options,
                None => self.parts[index].options(algebra, player, &mut listed)?,
            };
            for option in options {
                algebra.budget().poll()?;
                let mut position = self.clone();
                position.parts[index] = option;
                if position.searched_winner(engine, algebra, !player)? == player {
                    charge.grow(position.bytes())?;
                    charge.push(&mut moves, position)?;
                }
            }
        }
        let mut position = Position { has_values: true, ..self.clone() };
        Position::from(self.constant).options(algebra, player, |algebra, option| {
            position.constant = option.constant;
            if position.searched_winner(engine, algebra, !player)? == player {
                charge.grow(position.bytes())?;
                charge.push(&mut moves, position.clone())?;
            }
            Ok::<_, Failure>(())
        })?;
        Ok(moves)
    }

    pub(crate) fn labelled_winning_moves<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        player: Player,
        misere: bool,
    ) -> Result<Vec<Position>, Failure> {
        let (mut moves, mut charge) = (Vec::new(), algebra.memory().open());
        let labelled = self.labelled_for(engine, algebra, player, false, misere)?;
        if self.ending(player, algebra.budget())? == Some(Verdict::Unknown) {
            return Err(Failure::Unexplored);
        }
        self.options(algebra, player, |algebra, option| {
            let label = labelled.find(algebra, &option, !player)?.1;
            if self.winner_of(label, !player)? == Some(player) {
                charge.grow(option.bytes())?;
                charge.push(&mut moves, option)?;
            }
            Ok::<_, Failure>(())
        })?;
        Ok(moves)
    }

    /// The winning options of a part, if a theorem gives them and the rest of the sum is a nimber.
    fn options_by_theorem<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        index: usize,
        charge: &mut Charge,
    ) -> Result<Option<Vec<Part>>, Failure> {
        let Part::Board(board, owner) = &self.parts[index] else { return Ok(None) };
        if board.moves_to_nimber(&Default::default()).is_none() {
            return Ok(None);
        }
        let mut others = self.clone();
        others.parts.remove(index);
        let rest = others.value(engine, algebra)?;
        let heap = algebra.nus(rest).filter(|nus| nus.is_nimber());
        let Some(options) = heap.and_then(|heap| board.moves_to_nimber(&heap.nimber)) else {
            return Ok(None);
        };
        let mut parts = Vec::new();
        for option in options {
            algebra.budget().poll()?;
            charge.grow(option.bytes())?;
            charge.push(&mut parts, Part::Board(option, *owner))?;
        }
        Ok(Some(parts))
    }

    /// The first part in which the players do not always have the same moves.
    pub fn partizan_part(&self, algebra: &mut Algebra) -> Result<Option<Position>> {
        let mut checked = Memo::new(algebra.memory());
        for summand in self.summands() {
            let is_impartial = match summand.parts.first() {
                Some(part) => part.has_same_moves(algebra, &mut checked)?,
                None => match summand.constant.short() {
                    Some(value) => algebra.is_nimber(value),
                    None => summand.constant == algebra.dud()?,
                },
            };
            if !is_impartial {
                return Ok(Some(summand));
            }
        }
        Ok(None)
    }

    /// The same game without pairs of equal impartial boards, in which the second player copies the first.
    fn without_pairs(&self, algebra: &Algebra) -> Result<Position> {
        let (mut unpaired, mut parts) = (Memo::new(algebra.memory()), Vec::new());
        for part in &self.parts {
            parts.push(Some(part));
            if let Part::Board(board, _) = part
                && board.is_impartial()
            {
                let twin = unpaired.get(&board).copied().flatten();
                unpaired.insert(board, twin.is_none().then_some(parts.len() - 1))?;
                if let Some(twin) = twin {
                    parts.pop();
                    parts[twin] = None;
                }
            }
        }
        Ok(Position::of(parts.into_iter().flatten().cloned().collect(), self.constant))
    }
}

impl Part {
    /// Whether both players have the same moves here, and wherever those lead.
    fn has_same_moves(&self, algebra: &mut Algebra, checked: &mut Memo<Part, ()>) -> Result<bool> {
        match self {
            Part::Board(board, _) if board.stays_impartial() => return Ok(true),
            Part::Form(form) if form.is_canonical() => return Ok(algebra.is_nimber(form.value())),
            _ if checked.get(self).is_some() => return Ok(true),
            _ => checked.insert_owning(self.clone(), (), self.bytes())?,
        }
        let mut charge = algebra.memory().open();
        let options = self.options(algebra, Player::Left, &mut charge)?;
        if options != self.options(algebra, Player::Right, &mut charge)? {
            return Ok(false);
        }
        options.iter().try_fold(true, |same, option| {
            Ok(same && algebra.deep(|algebra| option.has_same_moves(algebra, checked))?)
        })
    }
}
