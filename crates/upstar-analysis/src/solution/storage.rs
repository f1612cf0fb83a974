//! Labels a position with the folders that it needs, alone or on a cluster, and says what use they were.

use std::sync::Arc;

use upstar_solve::dense::{CheckpointStore, TierStore};
use upstar_solve::{Labelled, Network, Position, Scope, Storage};

use super::checkpoint::Checkpoint;
use super::{NO_CHECKPOINT, Problem};
use crate::error::{Error, Result, counted};
use crate::tiers::{Place, TierFolder, subject};
use crate::work::Work;

/// Makes sure that all the processes have read the same rules.
fn compare_rules(network: &mut dyn Network, rules: &[Arc<str>], work: &Work) -> Result<()> {
    let own = rules.join("\0").into_bytes();
    let all = network.exchange(vec![own.clone(); network.place().1], work.algebra.budget())?;
    match all.iter().position(|other| *other != own) {
        Some(process) => Err(Error::input(format!("process {process} has read other rule files"))),
        None => Ok(()),
    }
}

pub(super) fn labelled(
    work: &mut Work,
    mut network: Option<&mut dyn Network>,
    (position, name): (&Position, &str),
    scope: Scope,
    problem: &Problem,
    notes: &mut Vec<String>,
) -> Result<Labelled> {
    let (rules, budget) = (position.sources(), work.algebra.budget().clone());
    if let Some(network) = network.as_deref_mut().filter(|_| !rules.is_empty()) {
        compare_rules(network, &rules, work)?;
    }
    let (folder, is_alone) = (problem.checkpoint.as_deref(), network.is_none());
    let mut subject = subject(position, name, scope.symmetry, scope.misere);
    let place = folder.map_or(Place::Temporary(None), Place::Checkpoint);
    let tiers = TierFolder::new(place, subject.clone(), &budget);
    if let Some(network) = &network {
        subject["first"] = scope.first.letter().into();
        subject["processes"] = network.place().1.into();
    }
    let mut steps = folder.map(|folder| Checkpoint::new(folder, subject, &budget, notes));
    let storage = Storage {
        steps: steps.as_mut().map(|steps| steps as &mut dyn CheckpointStore),
        // The browser has no disk.
        tiers: cfg!(not(target_family = "wasm")).then_some(&tiers as &dyn TierStore),
    };
    let labelled = match network {
        Some(network) => {
            position.label_with(network, work.engine, &mut work.algebra, scope, storage)
        }
        None => position.label(work.engine, &mut work.algebra, scope, storage),
    };
    let labelled = labelled.map_err(|failure| work.failed(position, failure));
    let (failure, converted) = steps.map(Checkpoint::close).unwrap_or_default();
    let (labelled, is_used) = tiers.close(failure.map_or(labelled, Err), converted, notes);
    notes.extend((folder.is_some() && is_alone && !is_used).then(|| NO_CHECKPOINT.into()));
    let held = match labelled.as_ref() {
        Ok(Labelled::Spread(spread)) => {
            let resumed = counted(spread.resumed, "exchange");
            let note = || format!("the first {resumed} came from the checkpoint");
            notes.extend((spread.resumed > 0).then(note));
            Some((spread.held, spread.states))
        }
        Ok(Labelled::Indexed(indexed, _)) => indexed.held.map(|held| (held, indexed.states)),
        _ => None,
    };
    notes.extend(
        held.map(|(held, all)| format!("this process held {held} of {}", counted(all, "state"))),
    );
    labelled
}
