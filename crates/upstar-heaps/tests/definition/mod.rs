//! Heap games as the textbook defines them.

use std::sync::Arc;

use fastrand::Rng;
use upstar_base::budget::Memory;
use upstar_rules::Code;
use upstar_values::Budget;

pub fn budget() -> Budget {
    Budget::new(Memory::new(1 << 30), None, Arc::default())
}

/// Every way to leave `left` counters in `parts` heaps of at least `least`.
pub fn partitions(left: usize, parts: usize, least: usize) -> Vec<Vec<usize>> {
    match parts {
        0 | 1 if (left == 0) != (parts == 0) => vec![],
        0 | 1 => vec![vec![left; parts]],
        _ => (least..=left / parts)
            .flat_map(|part| {
                partitions(left - part, parts - 1, part)
                    .into_iter()
                    .map(move |rest| [vec![part], rest].concat())
            })
            .collect(),
    }
}

pub fn options(code: &Code, heap: usize) -> Vec<Vec<usize>> {
    let ways = (0..=heap).flat_map(|taken| (0..4).map(move |parts| (taken, parts)));
    let allowed = ways.filter(|&(taken, parts)| code.digit(taken) >> parts & 1 == 1);
    let options = allowed.flat_map(|(taken, parts)| partitions(heap - taken, parts, 1));
    options.filter(|option| !code.is_unequal() || option[0] != option[1]).collect()
}

/// A code with digits below `radix`, which repeat for ever if `is_endless`.
pub fn random_code(random: &mut Rng, radix: u8, is_endless: bool) -> String {
    let mut digits = |least| {
        String::from_iter((0..random.usize(least..4)).map(|_| format!("{:X}", random.u8(..radix))))
    };
    let (head, cycle) = (
        digits(usize::from(!is_endless)),
        if is_endless { format!("[{}]", digits(1)) } else { String::new() },
    );
    format!("{:X}.{head}{cycle}", if random.u8(..4) == 0 { random.u8(..radix) & 12 } else { 0 })
}
