//! The *classes* of a game's states, each of which has a mover and a count of each symbol, and their tiers.
//!
//! The classes that play may reach form a small graph. Those that can lead to each other share a tier,
//! and a class comes as late as its longest way from the start.

use foldhash::HashMap;
use upstar_values::Player;

use super::effects::{Counts, Effect};
use super::ranks::arrangements;

/// How much work the graph may take, and how many entries an index may have.
const EFFORT: usize = 1 << 21;
const MOST_ENTRIES: u64 = 1 << 48;

pub(super) type Class = (Counts, Player);

pub(super) struct Classes {
    /// Each tier's classes, from the last tier that play reaches to the start's.
    pub(super) tiers: Vec<Vec<Class>>,
    pub(super) longest_drop: usize,
    /// For each player, the places of the clauses whose moves may stay in a tier.
    pub(super) staying: [Vec<usize>; 2],
}

/// The nodes in an order in which each comes after all that it reaches, but for cycles.
fn postorder(edges: &[Vec<(usize, usize)>]) -> Vec<usize> {
    let (mut is_seen, mut order) = (vec![false; edges.len()], Vec::new());
    for root in 0..edges.len() {
        let mut path =
            Vec::from_iter((!std::mem::replace(&mut is_seen[root], true)).then_some((root, 0)));
        while let Some((node, tried)) = path.pop() {
            let Some(&(next, _)) = edges[node].get(tried) else {
                order.push(node);
                continue;
            };
            path.push((node, tried + 1));
            path.extend((!std::mem::replace(&mut is_seen[next], true)).then_some((next, 0)));
        }
    }
    order
}

/// Each node's strongly connected component and the depth of that, by Kosaraju's method.
fn components(edges: &[Vec<(usize, usize)>]) -> Vec<(usize, usize)> {
    let (mut sources, mut found) = (vec![Vec::new(); edges.len()], vec![None; edges.len()]);
    for (node, edges) in edges.iter().enumerate() {
        edges.iter().for_each(|&(next, _)| sources[next].push(node));
    }
    for root in postorder(edges).into_iter().rev() {
        if found[root].is_some() {
            continue;
        }
        let (mut members, mut done, mut depth) = (vec![root], 0, 0);
        found[root] = Some((root, 0));
        while let Some(&member) = members.get(done) {
            for &source in &sources[member] {
                match found[source] {
                    Some((other, above)) if other != root => depth = depth.max(above + 1),
                    Some(_) => {}
                    None => {
                        found[source] = Some((root, 0));
                        members.push(source);
                    }
                }
            }
            done += 1;
        }
        members.into_iter().for_each(|member| found[member] = Some((root, depth)));
    }
    found.into_iter().flatten().collect()
}

impl Classes {
    /// The classes that play may reach from `start`, unless they are too many. The `images` of a class are those
    /// in which its states may be once they are standardised.
    pub(super) fn new(
        start: Class,
        effects: &[Vec<Effect>; 2],
        images: &dyn Fn(Class) -> Vec<Class>,
    ) -> Option<Classes> {
        let (mut classes, mut places) = (Vec::new(), HashMap::default());
        let (mut edges, mut effort, mut entries) = (Vec::new(), EFFORT, 0u64);
        let mut place = |classes: &mut Vec<Class>, class: Class| {
            *places.entry(class).or_insert_with(|| {
                classes.push(class);
                classes.len() - 1
            })
        };
        images(start).into_iter().for_each(|class| _ = place(&mut classes, class));
        while let Some(&(counts, mover)) = classes.get(edges.len()) {
            entries =
                entries.checked_add(arrangements(&counts)).filter(|&it| it <= MOST_ENTRIES)?;
            let mut own = Vec::new();
            for (clause, effect) in effects[mover as usize].iter().enumerate() {
                let after = effect.after(counts, &mut effort)?.into_iter();
                let options = after.flat_map(|counts| images((counts, !mover)));
                own.extend(options.map(|class| (place(&mut classes, class), clause)));
            }
            edges.push(own);
        }
        let components = components(&edges);
        let deepest = components.iter().map(|it| it.1).max()?;
        let mut found = Classes {
            tiers: vec![Vec::new(); deepest + 1],
            longest_drop: 1,
            staying: Default::default(),
        };
        for ((class, edges), (component, depth)) in classes.into_iter().zip(edges).zip(&components)
        {
            found.tiers[deepest - depth].push(class);
            for (next, clause) in edges {
                found.longest_drop = found.longest_drop.max(components[next].1 - depth);
                let staying = &mut found.staying[class.1 as usize];
                if components[next].0 == *component && !staying.contains(&clause) {
                    staying.push(clause);
                }
            }
        }
        // Files depend on this order.
        found.tiers.iter_mut().for_each(|tier| tier.sort_unstable_by_key(|it| (it.0, it.1 as u8)));
        Some(found)
    }

    pub(super) fn can_stay(&self) -> bool {
        self.staying.iter().any(|clauses| !clauses.is_empty())
    }
}
