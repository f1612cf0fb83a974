//! Answers from the finished labelling in a solver's checkpoint, which spare a search.

use std::path::Path;
use std::sync::OnceLock;

use upstar_solve::dense::Indexed;
use upstar_solve::{Label, Position, Scope};
use upstar_values::Player;

use super::{Place, TierFile, TierFolder, files_in, subject};
use crate::error::{Error, Result, failed};
use crate::solver::{Reader, Solver};
use crate::work::Work;

/// The folder is read when it is first asked.
pub(crate) struct Finished<'f> {
    folder: &'f Path,
    /// It reads the name of the game, and has no checkpoint itself.
    solver: Solver,
    read: Reader,
    labelling: OnceLock<Option<Labelling>>,
}

struct Labelling {
    start: Position,
    misere: bool,
    /// One for each player whose start is finished.
    labels: Vec<Indexed>,
}

impl<'f> Finished<'f> {
    pub(crate) fn new(folder: &'f Path, solver: Solver, read: Reader) -> Finished<'f> {
        Finished { folder, solver, read, labelling: OnceLock::new() }
    }

    fn open(&self, work: &mut Work) -> Result<Option<Labelling>> {
        let budget = work.algebra.budget().clone();
        let files = files_in(self.folder);
        let Some(file) = files.iter().find_map(|path| TierFile::open(path, &budget).ok()) else {
            return Ok(None);
        };
        let of = &file.header["of"];
        let (name, [symmetry, misere]) = (
            of["game"].as_str().unwrap_or_default(),
            ["symmetry", "misere"].map(|key| of[key] == true),
        );
        // Under other rules, or none, the name is of no position that can be asked about.
        let start = match (self.read)(&self.solver.for_one_request(), name) {
            Err(error) if error.limit().is_none() => return Ok(None),
            start => start?.import(work)?,
        };
        if subject(&start, name, symmetry, misere) != *of {
            return Ok(None);
        }
        let (folder, mut labels) =
            (TierFolder::new(Place::Finished(self.folder), of.clone(), &budget), Vec::new());
        for first in Player::BOTH {
            let scope = Scope { first, both_starts: false, symmetry, misere };
            labels.extend(
                folder.explain(start.stored_labels(scope, &folder, &budget).map_err(failed))?,
            );
        }
        Ok(Some(Labelling { start, misere, labels }))
    }
}

impl Work<'_> {
    /// The label of a state, if the solver's checkpoint has a finished labelling that reaches it.
    pub(crate) fn stored_label(
        &mut self,
        position: &Position,
        mover: Player,
        misere: bool,
    ) -> Result<Option<Label>> {
        let Some(finished) = self.finished else { return Ok(None) };
        if finished.labelling.get().is_none() {
            let opened = finished.open(self)?;
            finished.labelling.get_or_init(|| opened);
        }
        let labelling = finished.labelling.get().and_then(Option::as_ref);
        let labelling =
            labelling.filter(|it| it.misere == misere && position.is_on_board_of(&it.start));
        for labels in labelling.iter().flat_map(|it| &it.labels) {
            let found = labels.find(position, mover, self.algebra.budget()).map_err(failed)?;
            if let Some((_, label)) = found {
                return Ok(Some(label));
            }
        }
        Ok(None)
    }

    /// The winners when Left starts and when Right does, if both are stored.
    pub(crate) fn stored_results(
        &mut self,
        position: &Position,
        misere: bool,
    ) -> Result<Option<[Option<Player>; 2]>> {
        let [left, right] = Player::BOTH.map(|first| {
            Ok::<_, Error>(
                self.stored_label(position, first, misere)?.map(|it| it.verdict.winner(first)),
            )
        });
        Ok(left?.zip(right?).map(Into::into))
    }

    /// Each option of `player` with its label, if `position` is stored under normal play.
    pub(crate) fn stored_options(
        &mut self,
        position: &Position,
        player: Player,
    ) -> Result<Option<Vec<(Position, Label)>>> {
        if self.stored_label(position, player, false)?.is_none() {
            return Ok(None);
        }
        let (mut options, mut charge) = (Vec::new(), self.algebra.memory().open());
        position
            .options(&mut self.algebra, player, |_, option| charge.push(&mut options, option))?;
        let labelled = |option| {
            Ok::<_, Error>(self.stored_label(&option, !player, false)?.map(|label| (option, label)))
        };
        options.into_iter().map(labelled).collect()
    }
}
