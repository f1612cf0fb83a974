//! One thread's access to a store: its budget, its caches, and the options of a value.

use std::sync::Arc;

use upstar_base::budget::{Budget, Charge, Limit, Memo, Memory, Result};
use upstar_base::tables::View;

use super::caches::{Comparisons, Numbers, Verdicts};
use super::cut::Cut;
use super::{Game, Nus};
use crate::store::Store;
use crate::store::arena::Cursor;
use crate::store::leaves::Expansion;
use crate::thermography::{Thermograph, WallCaches};
use crate::{Dyadic, Player, loopy};

/// Steps between looks at the clock.
const POLL_INTERVAL: u64 = 256;

/// Every operation on values is a method of this type.
pub struct Algebra<'a> {
    pub(crate) store: &'a Store,
    pub(crate) interned: View<'a, u64>,
    pub(crate) sums: View<'a, u64>,
    pub(crate) scratch: Scratch,
    budget: Budget,
    steps: u64,
}

/// What a thread keeps to itself. It outlives the call, in the store's pool.
pub(crate) struct Scratch {
    pub(crate) cursor: Cursor,
    pub(super) comparisons: Comparisons,
    pub(super) verdicts: Verdicts,
    pub(super) numbers: Numbers,
    pub(super) cuts: Memo<Game, Cut>,
    pub(crate) thermographs: Memo<Game, Arc<Thermograph>>,
    pub(crate) walls: WallCaches,
    pub(crate) loopy: loopy::Caches,
    spare: Vec<Options>,
}

impl Scratch {
    fn new(memory: &Arc<Memory>) -> Scratch {
        Scratch {
            cursor: Cursor::default(),
            comparisons: Comparisons::default(),
            verdicts: Verdicts::new(memory),
            numbers: Numbers::default(),
            cuts: Memo::new(memory),
            thermographs: Memo::new(memory),
            walls: WallCaches::new(memory),
            loopy: loopy::Caches::new(memory),
            spare: Vec::new(),
        }
    }
}

/// The options of a game being built; [`Algebra::reduce`] gives its value.
#[derive(Debug)]
pub struct Options {
    /// Each player's options as that player sees them: Right's are negated.
    pub(crate) sides: [Vec<Game>; 2],
    charge: Charge,
}

impl Options {
    /// Adds an option for `player`.
    #[inline]
    pub fn push(&mut self, player: Player, option: Game) -> Result<()> {
        self.push_seen(player as usize, option.seen_by(player))
    }

    #[inline]
    pub(crate) fn push_seen(&mut self, side: usize, option: Game) -> Result<()> {
        self.charge.push(&mut self.sides[side], option)
    }
}

impl<'a> Algebra<'a> {
    pub(crate) fn new(store: &'a Store, budget: Budget) -> Self {
        let scratch = store.idle.lock().pop().unwrap_or_else(|| Scratch::new(store.memory()));
        let (interned, sums) = (store.interned.view(), store.sums.view());
        Algebra { store, interned, sums, scratch, budget, steps: 0 }
    }

    /// The store that the values live in.
    pub fn store(&self) -> &'a Store {
        self.store
    }

    /// What this call may spend.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// The memory account.
    pub fn memory(&self) -> &'a Arc<Memory> {
        self.store.memory()
    }

    /// Counts one step of a long loop, and now and then polls the budget.
    #[inline]
    pub fn tick(&mut self) -> Result<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(POLL_INTERVAL) { self.budget.poll() } else { Ok(()) }
    }

    /// How many steps it has counted, which is a measure of work that needs no clock.
    #[inline]
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// Runs one step of a recursion that may be long or deep.
    #[inline]
    pub fn deep<T, E: From<Limit>>(
        &mut self,
        step: impl FnOnce(&mut Self) -> Result<T, E>,
    ) -> Result<T, E> {
        self.tick()?;
        Budget::with_stack(self.memory(), || step(self))
    }

    /// An empty pair of option lists.
    #[inline]
    pub fn options(&mut self) -> Options {
        let fresh = || Options { sides: Default::default(), charge: self.store.memory().open() };
        self.scratch.spare.pop().unwrap_or_else(fresh)
    }

    #[inline]
    pub(crate) fn recycle(&mut self, mut options: Options) {
        options.sides.iter_mut().for_each(Vec::clear);
        if self.scratch.spare.len() < 256 {
            self.scratch.spare.push(options);
        }
    }

    /// The value that is a number plus ups plus a nimber.
    pub fn leaf(&mut self, nus: Nus) -> Result<Game> {
        self.store.leaves.intern(nus)
    }

    /// The value that is this number.
    pub fn number(&mut self, number: Dyadic) -> Result<Game> {
        self.leaf(number.into())
    }

    /// `game` as a number plus ups plus a nimber, if it is one.
    pub fn nus(&self, game: Game) -> Option<Nus> {
        let nus = &self.store.leaves.get(game.place().ok()?).nus;
        Some(if game.is_negated() { -nus } else { nus.clone() })
    }

    /// `game` as a number, if it is one.
    pub fn as_number(&self, game: Game) -> Option<Dyadic> {
        self.nus(game).filter(Nus::is_number).map(|nus| nus.number)
    }

    /// The Left options of the canonical form, in no fixed order.
    #[inline]
    pub fn left(&mut self, game: Game) -> Result<&'a [Game]> {
        Ok(self.sides(game)?[0])
    }

    /// A player's options in the canonical form, in no fixed order.
    pub fn options_of(
        &mut self,
        game: Game,
        player: Player,
    ) -> Result<impl ExactSizeIterator<Item = Game> + use<'a>> {
        Ok(self.left(game.seen_by(player))?.iter().map(move |option| option.seen_by(player)))
    }

    /// The Left options of `game` and of its negative, each sorted by handle.
    #[inline]
    pub(crate) fn sides(&mut self, game: Game) -> Result<[&'a [Game]; 2]> {
        match self.store.ready_sides(game) {
            Some(sides) => Ok(sides),
            None => self.expand(game),
        }
    }

    #[cold]
    fn expand(&mut self, game: Game) -> Result<[&'a [Game]; 2]> {
        let leaf = self.store.leaves.get(game.place().expect("a node has its options"));
        let mut charge = self.memory().open();
        // Fails at once, rather than slowly, for a heap whose options cannot fit.
        drop(self.memory().charge(leaf.nus.width().saturating_mul(4 * size_of::<Nus>()))?);
        let mut sides = [Vec::new(), Vec::new()];
        for (side, nus) in sides.iter_mut().zip([&leaf.nus, &-&leaf.nus]) {
            for option in nus.left_options() {
                self.tick()?;
                charge.push(side, self.leaf(option)?)?;
            }
            side.sort_unstable();
        }
        leaf.options.get_or_init(|| Expansion { sides, _charge: charge });
        self.sides(game)
    }
}

impl Store {
    /// As [`Algebra::sides`], unless `game` is a leaf whose options are not listed yet.
    #[inline(always)]
    pub(crate) fn ready_sides(&self, game: Game) -> Option<[&[Game]; 2]> {
        let [first, second] = match game.place() {
            Ok(slot) => self.leaves.get(slot).options.get()?.sides.each_ref().map(Vec::as_slice),
            Err(index) => self.arena.get(index),
        };
        Some(if game.is_negated() { [second, first] } else { [first, second] })
    }
}

impl Drop for Algebra<'_> {
    fn drop(&mut self) {
        let scratch = std::mem::replace(&mut self.scratch, Scratch::new(self.store.memory()));
        self.store.idle.lock().push(scratch);
    }
}
