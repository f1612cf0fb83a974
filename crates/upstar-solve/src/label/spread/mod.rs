//! The labelling of one graph by several processes, each of which holds the states that hash to it.
//!
//! They work in step, and between two exchanges no message is under way. So their shares at
//! that moment are a checkpoint, and none of it depends on how many threads each has.

mod codec;
mod rounds;
mod share;
mod summary;

use std::io::{self, Read};

use codec::Codec;
use foldhash::HashMap;
use rounds::Run;
use share::Share;
pub(super) use summary::best_play;
use upstar_base::budget::Charge;
use upstar_values::{Algebra, Budget, Player, Result};

use super::{Label, Labelled, Routes, Scope, Storage, Trial};
use crate::position::Part;
use crate::{Engine, Failure, Position};

/// The processes of a cluster, as one of them sees it.
pub trait Network: Send {
    /// The number of this process, and how many there are.
    fn place(&self) -> (usize, usize);

    /// Sends a message to each process, and waits for one from each.
    /// If another has stopped, it keeps the reason and fails as if interrupted.
    fn exchange(&mut self, messages: Vec<Vec<u8>>, budget: &Budget) -> Result<Vec<Vec<u8>>>;
}

/// What every process knows at the end.
pub struct Spread {
    /// How many states the first player's start reaches.
    pub states: u64,
    /// How many of them this process held.
    pub held: u64,
    /// How many wins and losses among them each round settled.
    pub rounds: Vec<[u64; 2]>,
    /// They are counted exactly when one process would count them.
    pub routes: Option<Routes>,
    /// How many exchanges a checkpoint spared.
    pub resumed: u64,
    pub(super) starts: [Label; 2],
    codec: Codec,
    known: HashMap<Vec<u8>, (u64, Label)>,
    _charge: Charge,
}

impl Spread {
    pub(super) fn find(
        &self,
        budget: &Budget,
        position: &Position,
        mover: Player,
    ) -> Result<Option<(u64, Label)>> {
        let mut key = Vec::new();
        self.codec.key(budget, position, mover, &mut key)?;
        Ok(self.known.get(&key).copied())
    }
}

impl Position {
    /// Whether its states can be sent to another process.
    pub fn can_spread(&self) -> bool {
        self.parts.iter().all(|part| match part {
            Part::Board(board, _) => board.pack(&mut Vec::new()),
            Part::Form(_) => true,
        })
    }

    /// As [`Position::label`], in step with the other processes of `network`. It must be able to spread.
    pub fn label_with<'a>(
        &self,
        network: &mut dyn Network,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
        mut storage: Storage,
    ) -> Result<Labelled, Failure> {
        self.check_sum()?;
        if self.large_extent(scope).is_some() {
            // A run that was begun with no index goes on so.
            let mut is_begun = false;
            for slot in rounds::slots(network.place()) {
                let mut skip = |input: &mut dyn Read| io::copy(input, &mut io::sink()).map(drop);
                let found = storage.steps.as_mut().map(|steps| steps.load(&slot, &mut skip));
                is_begun |= found.transpose()? == Some(true);
            }
            let is_many = matches!(
                self.try_without_index(engine, algebra, scope)?,
                Trial::Many | Trial::Unsure
            );
            let own = vec![is_begun.into(), is_many.into()];
            let all = network.exchange(vec![own; network.place().1], algebra.budget())?;
            let any = |place: usize| all.iter().any(|said| said.get(place) == Some(&1));
            if !any(0)
                && any(1)
                && let Some(it) =
                    self.indexed(engine, algebra, scope, &mut storage, Some(network))?
            {
                return Ok(it);
            }
        }
        let (budget, mut codec) =
            (algebra.budget().clone(), Codec::new(algebra, self, scope.symmetry)?);
        let count = 1 + usize::from(scope.both_starts && !codec.is_even_handed(&budget)?);
        let mut starts = vec![Vec::new(); count];
        for (key, mover) in starts.iter_mut().zip([scope.first, !scope.first]) {
            codec.key(&budget, self, mover, key)?;
        }
        let share = Share::new(budget.memory(), network.place().1);
        let mut run = Run { network, engine, budget, share, codec, misere: scope.misere };
        let resumed = run.label(&starts, storage.steps)?;
        Ok(Labelled::Spread(Box::new(run.summary(algebra, self, scope, &starts, resumed)?)))
    }
}
