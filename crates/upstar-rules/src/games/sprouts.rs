//! Sprouts: a move joins two spots by a curve that crosses nothing, and puts a new spot on it.

use upstar_values::notation::Text;
use upstar_values::{Budget, Player, Result};

use crate::catalogue::{About, Entry, Refusal, Trials, blame, signature};
use crate::sprouts::{
    self, END_OF_BOUNDARY, END_OF_LAND, END_OF_REGION, MOST_LIVES, Tokens, half_lives, pieces,
};
use crate::{Diagram, NormalPlay, Partizan, Receiver, Ruleset, Structure, Visit};

/// The rules. Each option comes with its near-canonical name, so there is nothing left to normalise.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sprouts;

fn start(spots: usize) -> Tokens {
    let ends = [END_OF_REGION, END_OF_LAND].into_iter().filter(|_| spots > 0);
    [0, END_OF_BOUNDARY].repeat(spots).into_iter().chain(ends).collect()
}

impl Partizan for Sprouts {
    type Position = Tokens;

    const IMPARTIAL: bool = true;

    fn moves(
        &self,
        tokens: &Tokens,
        _: Player,
        budget: &Budget,
        mut visit: impl Visit<Tokens>,
    ) -> Result<()> {
        let mut end = 0;
        pieces(tokens, END_OF_LAND).try_for_each(|land| {
            let before = &tokens[..end];
            end += land.len() + 1;
            sprouts::options(land, budget, &mut |lands| {
                let mut option = Tokens::from_slice(before);
                option.extend_from_slice(lands);
                option.extend_from_slice(&tokens[end..]);
                visit(option)
            })
        })
    }

    fn bytes(&self, tokens: &Tokens) -> usize {
        if tokens.spilled() { tokens.capacity() + 16 } else { 0 }
    }
}

impl Structure for Sprouts {
    fn parts(&self, tokens: Tokens, _: &Budget, visit: impl Visit<Tokens>) -> Result<()> {
        tokens
            .split_inclusive(|&token| token == END_OF_LAND)
            .map(Tokens::from_slice)
            .try_for_each(visit)
    }
}

impl NormalPlay for Sprouts {
    /// The curves in a region are about the square of its lives, and a region with few is soon dead.
    fn size(&self, land: &Tokens) -> usize {
        let lives =
            |region: &[u8]| region.iter().map(|&it| half_lives(it).div_ceil(2)).sum::<usize>();
        pieces(land, END_OF_REGION).map(|region| 2 * lives(region).pow(2)).sum()
    }
}

impl Ruleset for Sprouts {
    type Frame = ();

    crate::pack::packed!();

    fn write_call(&self, _: &(), tokens: &Tokens, out: &mut Text) -> Result<()> {
        let spots = tokens.len().saturating_sub(2) / 2;
        if *tokens == start(spots) {
            return out.push(&format!("sprouts({spots})"));
        }
        out.push("sprouts(\"")?;
        sprouts::write(tokens, out)?;
        out.push("\")")
    }

    fn diagram(&self, _: &(), tokens: &Tokens) -> Option<Diagram> {
        (tokens.len() <= 1 << 12).then(|| Diagram::Sprouts(sprouts::lands(tokens).collect()))
    }
}

pub(super) fn sprouts<T: Receiver>() -> Entry<T> {
    let about = About {
        name: "sprouts",
        help: "Join two spots, or a spot to itself, by a curve that touches nothing else, and put a \
               new spot on it. At most three curves end at a spot. It is impartial. Later positions \
               are written as [strings of regions](sprouts.md).",
        examples: &[
            ("[grundy(sprouts(n)) for n in 0..5]", "[0,0,0,1,1,1]"),
            ("left_options(sprouts(1))", "[sprouts(\"AB.}AB.}]!\")]"),
        ],
        sample: "sprouts(3)",
        trials: Trials::Calls(|random| {
            let all = ["0*3", "0.1a1a.", "0.AB|0.AB", "1.1.2+0.0", "1aABa.2|A1|B2", "0.12.A|A.0"];
            vec![random.choice(all).unwrap_or_default().to_owned().into()]
        }),
    };
    let signatures = vec![
        signature!(|to, spots: usize| match spots <= MOST_LIVES / 3 {
            true => to.position(Sprouts, start(spots)),
            false =>
                Err(Refusal::new(Some(0), format!("there are at most {} spots", MOST_LIVES / 3))),
        }),
        signature!(|to, lands: &str| to.position(Sprouts, sprouts::read(lands).map_err(blame(0))?)),
    ];
    Entry::new(about, signatures)
}
