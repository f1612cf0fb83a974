//! The dense labelling of random graphs in tiers, against the definition.

use fastrand::Rng;
use upstar_base::budget::Memory;
use upstar_rules::bits::Bits;
use upstar_solve::Failure;
use upstar_solve::dense::{self, Back, Dense, Exits, Marks, Resources, Score, Settled, WORD};
use upstar_values::{Budget, Limit, Verdict};

use crate::definition;
use crate::definition::States;

struct Tiered {
    states: States,
    sources: Vec<Vec<usize>>,
    tiers: Vec<usize>,
}

impl Tiered {
    fn tier(&self, state: usize) -> usize {
        self.tiers.partition_point(|&end| end * WORD <= state)
    }

    fn plies(
        tiers: Vec<usize>,
        states: States,
        threads: usize,
    ) -> Result<Vec<Option<u32>>, Failure> {
        let mut game = Tiered { sources: vec![Vec::new(); states.len()], states, tiers };
        for from in (0..game.states.len()).filter(|&from| game.states[from].0.is_none()) {
            for &to in &game.states[from].1 {
                if game.tier(from) == game.tier(to) {
                    game.sources[to].push(from);
                }
            }
        }
        let budget = Budget::new(Memory::new(1 << 30), None, Default::default());
        let (resources, mut plies) =
            (Resources { threads, budget: &budget, network: None, store: None }, Vec::new());
        dense::label(&game, resources, &mut |low, high| {
            let high = high.into_iter().flatten().flatten().copied().chain(std::iter::repeat(0));
            let codes = low.as_flattened().iter().zip(high).map(|(&low, high)| [low, high, 0, 0]);
            plies.extend(codes.map(|code| u32::from_le_bytes(code).checked_sub(1)));
            Ok(())
        })?;
        Ok(plies)
    }
}

impl Dense for Tiered {
    fn tiers(&self) -> &[usize] {
        &self.tiers
    }

    fn can_stay(&self) -> bool {
        self.sources.iter().any(|sources| !sources.is_empty())
    }

    fn start(&self, word: usize, _: u64, earlier: Settled, exits: &mut Exits) -> u64 {
        for (place, (mark, options)) in self.states[word * WORD..][..WORD].iter().enumerate() {
            let leaving = options.iter().filter(|&&to| to < earlier.end() * WORD);
            match mark.or(options.is_empty().then_some(Verdict::Loss)) {
                Some(verdict) => exits.offer(place, Score::ended(verdict)),
                None => leaving.for_each(|&to| exits.offer(place, earlier.score(to).before())),
            }
        }
        u64::MAX
    }

    fn escapes(&self, word: usize, set: u64, marks: &Marks) -> u64 {
        let is_escape = |&to: &usize| {
            self.tier(to) == self.tier(word * WORD)
                && marks.not_won(to / WORD) >> (to % WORD) & 1 == 1
        };
        let escapes = |place: &usize| self.states[word * WORD + place].1.iter().any(is_escape);
        set.members().filter(escapes).map(|place| 1 << place).sum()
    }

    fn unmoves(&self, word: usize, set: u64, back: Back) {
        let sources = set.members().flat_map(|place| &self.sources[word * WORD + place]);
        sources.for_each(|from| back.visit(from / WORD, 1 << (from % WORD)));
    }
}

#[test]
fn plies_follow_the_definition() {
    let mut random = Rng::with_seed(1);
    for (case, words) in (1..5).cycle().take(200).chain([1025, 801]).enumerate() {
        let tiers = Vec::from_iter((1..=1 + case % 3).map(|tier| tier * words));
        let state = |state: usize| {
            let end = (state / (words * WORD) + 1) * words * WORD;
            let mark = random.choice(&Verdict::ALL[..3]).copied().filter(|_| random.u8(..8) == 0);
            (mark, (0..random.usize(..4)).map(|_| random.usize(..end)).collect())
        };
        let states = States::from_iter((0..tiers[tiers.len() - 1] * WORD).map(state));
        let expected = definition::label(&states, false).into_iter().map(|label| label.1);
        assert!(Tiered::plies(tiers, states, 3).unwrap().into_iter().eq(expected), "{case}");
    }
}

#[test]
fn long_games_follow_the_definition() {
    let mut random = Rng::with_seed(2);
    for case in 0..24 {
        let words = 36 / (1 + case % 3);
        let tiers = Vec::from_iter((1..=1 + case % 3).map(|tier| tier * words));
        // Moves go only a few states back, or now and then forward in their tier.
        let state = |state: usize| {
            let end = (state / (words * WORD) + 1) * words * WORD;
            let back =
                (0..random.usize(1..3)).filter_map(|_| state.checked_sub(random.usize(1..4)));
            let mut options = Vec::from_iter(back);
            options.extend((random.u16(..3000) == 0).then(|| random.usize(state..end)));
            (None, options)
        };
        let states = States::from_iter((0..36 * WORD).map(state));
        let expected =
            Vec::from_iter(definition::label(&states, false).into_iter().map(|label| label.1));
        assert!(case > 2 || expected.iter().any(|&plies| plies > Some(512)), "{case} is too short");
        assert!(Tiered::plies(tiers, states, 2).unwrap() == expected, "{case}");
    }
}

#[test]
fn a_game_too_long_for_two_bytes_is_refused() {
    // With one word to a tier, the refusal comes from an exit; with one tier, from a round.
    for (tiers, longest) in
        [Vec::from_iter(1..=502), vec![502]].iter().flat_map(|it| [(it, 32_000), (it, 32_001)])
    {
        let option = |state: usize| (1..=longest).contains(&state).then(|| state - 1);
        let states = (0..502 * WORD).map(|state| (None, Vec::from_iter(option(state))));
        let plies = Tiered::plies(tiers.clone(), states.collect(), 1).map(|plies| plies[longest]);
        assert_eq!(
            plies,
            if longest == 32_000 { Ok(Some(32_000)) } else { Err(Limit::Capacity.into()) }
        );
    }
}
