//! How many ways a game can be played out: what a search with no memory would walk.

use upstar_base::tables::prefetch;
use upstar_rules::digraph::StateGraph;
use upstar_values::{Budget, Result, UBig};

/// Counting stops after about this many additions, or two passes if that is more.
const EFFORT: usize = 1 << 25;

/// The number of lines of play from a state to an end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Routes {
    /// This many.
    Exactly(UBig),
    /// At least two to this power: too many to be worth counting.
    AtLeastBits(usize),
    /// Play can go round a cycle.
    Endless,
    /// Play can reach a position that has not been explored.
    Unknown,
}

impl Routes {
    /// No count has more bits than this.
    pub(super) const MOST_BITS: usize = 1 << 10;

    /// How many 64-bit digits are counted, in a graph with so many states and moves together.
    pub(super) fn words(steps: usize) -> usize {
        (EFFORT / steps).clamp(2, Routes::MOST_BITS / 64)
    }

    /// Counts the routes from `start`.
    pub fn from(budget: &Budget, graph: &StateGraph, start: u32) -> Result<Routes> {
        const ON_PATH: u8 = 1;
        const DONE: u8 = 2;
        let (count, mut charge) = (graph.moves().states() as usize, budget.memory().open());
        let (mut colours, mut order) = (charge.filled(count, 0u8)?, Vec::new());
        let (mut path, mut steps) = (vec![(start, 0u32)], 0);
        colours[start as usize] = ON_PATH;
        while let Some((state, tried)) = path.last_mut() {
            steps += 1;
            budget.poll_at(steps)?;
            let option = graph.options(*state).get(*tried as usize);
            *tried += 1;
            match option.map(|&option| (option, colours[option as usize])) {
                Some((_, ON_PATH)) => return Ok(Routes::Endless),
                Some((_, DONE)) => {}
                Some((option, _)) => {
                    colours[option as usize] = ON_PATH;
                    for &next in graph.options(option) {
                        prefetch(&colours, next as usize);
                        graph.moves().prefetch(next, false);
                    }
                    charge.push(&mut path, (option, 0))?;
                }
                None => {
                    colours[*state as usize] = DONE;
                    charge.push(&mut order, *state)?;
                    path.pop();
                }
            }
        }
        drop((path, colours));
        if order.iter().any(|&state| graph.mark(state) == Some(upstar_values::Verdict::Unknown)) {
            return Ok(Routes::Unknown);
        }
        // Long addition, one 64-bit digit in each pass, so that memory does not grow with the counts.
        let (mut digits, mut total) = (charge.filled(count, 0u64)?, UBig::ZERO);
        // Most counts have one digit, so there is no list of carries until one is needed.
        let mut carries = Vec::new();
        let passes = Routes::words(steps);
        for pass in 0..passes {
            for (index, &state) in order.iter().enumerate() {
                budget.poll_at(index)?;
                let options = graph.options(state);
                let carry = match pass {
                    0 => u32::from(options.is_empty()),
                    _ => carries[index],
                };
                let terms = options.iter().map(|&option| u128::from(digits[option as usize]));
                let sum = terms.sum::<u128>() + u128::from(carry);
                digits[state as usize] = sum as u64;
                if sum >> 64 > 0 && carries.is_empty() {
                    carries = charge.filled(order.len(), 0u32)?;
                }
                if let Some(carry) = carries.get_mut(index) {
                    *carry = (sum >> 64) as u32;
                }
            }
            total += UBig::from(digits[start as usize]) << (64 * pass);
            if carries.iter().all(|&carry| carry == 0) {
                return Ok(Routes::Exactly(total));
            }
        }
        Ok(Routes::AtLeastBits(64 * passes))
    }
}
