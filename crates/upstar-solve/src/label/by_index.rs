//! When a position is labelled by its ruleset's index, and where the tiers then go.

use upstar_rules::index::Extent;
use upstar_values::{Algebra, Budget, Limit, Player};

use super::spread::best_play;
use super::{Labelled, Network, Scope, Storage};
use crate::dense::{Indexed, Need, Resources, TierStore};
use crate::{Engine, Failure, Position};

/// The store that the tiers of an index go to, unless they stay in memory. Work that cannot fit is refused.
fn store_for<'s>(
    extent: &Extent,
    store: Option<&'s dyn TierStore>,
    (processes, threads): (Option<usize>, usize),
    budget: &Budget,
) -> Result<Option<&'s dyn TierStore>, Failure> {
    let need = Need::of(extent, processes.unwrap_or(1), threads);
    let whole = Failure::unless_room(need.whole, budget);
    let is_better = whole.is_err() && need.paged < need.whole;
    match store {
        Some(store) if store.is_wanted() || processes.is_some() || is_better => {
            Failure::unless_room(need.paged, budget).map(|()| Some(store))
        }
        _ => whole.map(|()| None),
    }
}

/// Whether an index is worth using, which is found out by trying to do without.
pub(super) enum Trial {
    /// There is no index that is large.
    Skipped,
    /// Play reaches few states, and these are their labels.
    Few(Labelled),
    /// Play reaches many.
    Many,
    /// Memory ran out first, so a sparse index may need far more than the game does.
    Unsure,
}

impl Position {
    /// The extent of its index, if it has one that is large.
    pub(super) fn large_extent(&self, scope: Scope) -> Option<Extent> {
        let Some((board, Player::Left)) = self.lone_board() else { return None };
        board.extent(scope).filter(|extent| extent.size() > Extent::FEW as u64)
    }

    pub(super) fn try_without_index<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
    ) -> Result<Trial, Failure> {
        // The extent of a rule file's index takes longer to find than a small game takes to label.
        if !self.sources().is_empty()
            && let Some(labelled) = self.explored(engine, algebra, scope, Extent::endless().few)?
        {
            return Ok(Trial::Few(labelled));
        }
        let is_over = self.ending(scope.first, algebra.budget())?.is_some();
        let Some(extent) = self.large_extent(scope).filter(|_| !is_over) else {
            return Ok(Trial::Skipped);
        };
        // Which states are few must stay as it was released, since only few have their routes counted.
        let labelled = match extent.few <= Extent::FEW {
            true => self.explored(engine, algebra, scope, extent.few),
            false => self.without_index(engine, algebra, scope, extent.few),
        };
        match labelled {
            Ok(Some(labelled)) => Ok(Trial::Few(labelled)),
            Err(Failure::Limit(Limit::Memory)) if extent.few > Extent::FEW => Ok(Trial::Unsure),
            Ok(None) | Err(Failure::Limit(Limit::Memory)) => Ok(Trial::Many),
            Err(failure) => Err(failure),
        }
    }

    /// Labels the graph of this position by its ruleset's index, if it has one. The game must not be over.
    /// With a `network`, every process takes a share, and the storage must have a place for tiers.
    pub fn indexed<'a>(
        &self,
        engine: &'a Engine,
        algebra: &mut Algebra<'a>,
        scope: Scope,
        storage: &mut Storage,
        mut network: Option<&mut (dyn Network + '_)>,
    ) -> Result<Option<Labelled>, Failure> {
        let Some((board, Player::Left)) = self.lone_board() else { return Ok(None) };
        let (budget, threads) = (&algebra.budget().clone(), engine.threads());
        let processes = network.as_ref().map(|network| network.place().1);
        // The other start comes first, so that its memory is free again.
        let is_even =
            !scope.both_starts || self.numbers(algebra, true).is_even_handed(algebra, self)?;
        let mut stores = Vec::new();
        for first in [!scope.first, scope.first].into_iter().skip(is_even.into()) {
            let Some(extent) = board.extent(Scope { first, ..scope }) else { return Ok(None) };
            stores.push((first, store_for(&extent, storage.tiers, (processes, threads), budget)?));
        }
        let (mut starts, mut last) = (Vec::new(), None);
        for (first, store) in stores {
            drop(last.take());
            let Some(locator) = board.index(Scope { first, ..scope }, budget)? else {
                return Ok(None);
            };
            let peers = network.as_deref_mut().map(|it| it as &mut dyn Network);
            let resources = Resources { threads, budget, network: peers, store };
            let old = storage.steps.as_deref_mut().filter(|_| processes.is_none());
            let indexed = last.insert(Indexed::new(locator, (self, first), resources, old)?);
            if self.is_said_to_end() && indexed.may_have_drawn_cycle() {
                return Err(Failure::Cycle);
            }
            let start = (std::slice::from_ref(self), first);
            starts.push(indexed.look_up(start, network.as_deref_mut(), budget)?[0]);
        }
        let (Some(mut indexed), Some(&own)) = (last, starts.last()) else { return Ok(None) };
        if network.is_some() {
            best_play(algebra, (self, scope.first), own, &mut |options, mover| {
                indexed.look_up((options, mover), network.as_deref_mut(), budget)
            })?;
        }
        let mut labels = [own.1; 2];
        labels[!scope.first as usize] = starts[0].1;
        Ok(Some(Labelled::Indexed(Box::new(indexed), labels)))
    }

    /// The labelling of all that `scope.first` reaches from here, if `store` has it finished.
    pub fn stored_labels(
        &self,
        scope: Scope,
        store: &dyn TierStore,
        budget: &Budget,
    ) -> Result<Option<Indexed>, Failure> {
        let Some((board, Player::Left)) = self.lone_board() else { return Ok(None) };
        let Some(extent) = board.extent(scope) else { return Ok(None) };
        Failure::unless_room(extent.bytes, budget)?;
        let Some(locator) = board.index(scope, budget)? else { return Ok(None) };
        Indexed::open(locator, scope.first, store, budget)
    }

    /// Whether both are states of one game on one board.
    pub fn is_on_board_of(&self, other: &Position) -> bool {
        let boards = self.lone_board().zip(other.lone_board());
        matches!(boards, Some(((own, Player::Left), (other, Player::Left))) if own.has_setting_of(other))
    }
}
