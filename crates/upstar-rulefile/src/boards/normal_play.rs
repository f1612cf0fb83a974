//! The hooks that speed up a compiled game under normal play.

use upstar_rules::bits::Bits;
use upstar_rules::graph::Coloured;
use upstar_rules::{Cuts, Mobility, NormalPlay, Partizan, Sign};
use upstar_values::{Budget, Limit, Player, Result};

use super::alphabet::{PLANES, open};
use super::layout::Shape;
use super::program::Program;
use super::rules::Rules;

impl<B: Bits, const N: usize> Rules<B, N> {
    /// How many moves `player` has, unless that is more than one for each cell, which would take too long to count.
    fn count_moves(&self, key: &[B; N], player: Player, budget: &Budget) -> Result<Option<usize>> {
        let replacements = &self.program.replacements[player as usize];
        if self.program.clauses[player as usize].is_empty() {
            return Ok(Some(replacements.iter().map(|it| it.matches(key).len()).sum()));
        }
        let (mut count, most) = (0, open(key).len());
        // An error is the only way to end a visit early.
        let listed = self.moves(key, player, budget, |_| {
            count += 1;
            if count > most { Err(Limit::Interrupted) } else { Ok(()) }
        });
        if count > most { Ok(None) } else { listed.map(|()| Some(count)) }
    }
}

impl<B: Bits, const N: usize> NormalPlay for Rules<B, N> {
    const SMALL: usize = 42;

    #[inline]
    fn size(&self, key: &[B; N]) -> usize {
        open(key).len() * self.program.weight
    }

    fn mobility(&self, key: &[B; N], budget: &Budget) -> Result<Option<Mobility>> {
        if let Some(placement) = &self.program.placement {
            let matches = |player: Player, index: usize| {
                self.program.replacements[player as usize][index].matches(key)
            };
            return Ok(Some(placement.mobility(key, matches)));
        }
        let Some(left) = self.count_moves(key, Player::Left, budget)? else { return Ok(None) };
        let lead = |right: usize| (left as i64 - right as i64) * Mobility::MOVE / 2;
        Ok(self.count_moves(key, Player::Right, budget)?.map(|right| Mobility::guess(lead(right))))
    }

    fn needs_few_options(&self) -> bool {
        self.program.placement.is_some()
    }

    #[inline]
    fn cuts(&self, key: &[B; N], player: Player) -> Option<impl Cuts<[B; N]>> {
        let lines = self.program.cuts[player as usize].filter(|_| N <= PLANES)?;
        Some(self.program.layout.grid()?.bands(open(key), lines))
    }

    /// Only on a graph that falls into parts, and whose vertices the rules do not name.
    fn family(&self) -> Option<Vec<u8>> {
        let Program { file, index, arguments, alphabet, layout, .. } = &*self.program;
        let is_graph = matches!(&layout.shape, Shape::Network(network) if network.web.is_some());
        let has_forms =
            is_graph && N <= PLANES && self.program.splitter.is_some() && !self.program.is_framed;
        has_forms.then(|| {
            format!("{index} {arguments:?} {:?} {}", alphabet.symbols(), file.source.text).into()
        })
    }

    fn write_form(&self, key: &[B; N], budget: &Budget, out: &mut Vec<u8>) -> Result<Option<Sign>> {
        let (Shape::Network(network), vertices) = (&self.program.layout.shape, open(key)) else {
            return Ok(None);
        };
        let Some(web) = network.web.as_ref().filter(|_| vertices.len() >= Coloured::FEWEST) else {
            return Ok(None);
        };
        let code =
            |vertex| key.iter().rfold(0, |code, plane| 2 * code + u8::from(plane.contains(vertex)));
        web.induced(&vertices, &[[&vertices; 2]], code)
            .write_form(budget, out)
            .map(|()| Some(Sign::Plus))
    }
}
