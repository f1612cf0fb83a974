//! Game trees, and the order among values.

use upstar_draw::charts::{self, GameNode, Link, Network, Vertex};
use upstar_draw::{Label, Scene};
use upstar_rules::Termination;
use upstar_solve::Position;
use upstar_values::{Form, Limit, Loopy, Player};

use super::{Figure, check_size, miniature, name};
use crate::error::Result;
use crate::hosted::{own_mover, own_result};
use crate::work::Work;

/// A tree is drawn down to 0 if that takes no more nodes than the first, and else down to its numbers.
/// Of that, whole levels are drawn while they fit in the second.
const MOST_NODES: [usize; 2] = [48, 400];

type Node = (Position, Option<(usize, Player)>, bool);

/// The positions of a tree, level by level, each with its parent and whether its options are left out;
/// and whether that is all that was asked for.
fn unfold(work: &mut Work, root: &Position, stops_at_numbers: bool) -> Result<(Vec<Node>, bool)> {
    let (mut nodes, mut done): (Vec<Node>, _) = (vec![(root.clone(), None, false)], 0);
    let most = MOST_NODES[usize::from(stops_at_numbers)];
    while done < nodes.len() {
        let (level, mut is_full) = (done..nodes.len(), false);
        for index in level.clone() {
            let position = nodes[index].0.clone();
            let above = std::iter::successors(nodes[index].1, |parent| nodes[parent.0].1);
            let is_repeat = above.into_iter().any(|parent| nodes[parent.0].0 == position);
            let value = position.as_form().filter(|form| form.is_canonical()).map(Form::value);
            let is_wide =
                value.and_then(|it| work.algebra.nus(it)).is_some_and(|it| it.nimber > most.into());
            let is_end = stops_at_numbers && index > 0 && value.is_some_and(|it| it.is_number());
            nodes[index].2 = is_repeat || is_wide;
            let mover = own_mover(&position)?;
            let moves =
                |player: &Player| !(is_repeat || is_wide || is_end || mover == Some(!*player));
            for player in Player::BOTH.into_iter().filter(moves) {
                let mut count = 0;
                let listed = position.options(&mut work.algebra, player, |_, option| {
                    count += 1;
                    is_full |= nodes.len() >= most;
                    // An error is the only way to end a visit early.
                    if is_full {
                        Err(Limit::Capacity)
                    } else {
                        nodes.push((option, Some((index, player)), false));
                        Ok(())
                    }
                });
                nodes[index].2 |= count > 0 && is_full;
                listed.or_else(|limit| {
                    if is_full && limit == Limit::Capacity { Ok(()) } else { Err(limit) }
                })?;
            }
        }
        if is_full {
            let dropped = nodes.split_off(level.end);
            dropped
                .into_iter()
                .flat_map(|node| node.1)
                .for_each(|(parent, _)| nodes[parent].2 = true);
            return Ok((nodes, false));
        }
        done = level.end;
    }
    Ok((nodes, true))
}

/// The tree of a value's canonical form, or of a position's own moves. Each node shows its value.
pub fn game_tree(work: &mut Work, root: &Position) -> Result<Figure> {
    let (mut positions, is_whole) = unfold(work, root, false)?;
    if !is_whole {
        positions = unfold(work, root, true)?.0;
    }
    let mut nodes = Vec::new();
    for (position, parent, is_cut) in positions {
        let text = if let Some(result) = own_result(work, &position)? {
            result
        } else if position.termination() == Termination::Declared {
            work.results(&position)?.map(|winner| winner.map_or("draw", Player::letter)).join(",")
        } else {
            let value = work.loopy_value(&position)?.into();
            work.position_text(&value, Some(if parent.is_some() { 20 } else { 60 }))?
        };
        let is_plain = position.as_form().is_some() || position.as_value().is_some();
        let board =
            if is_plain { Scene::default() } else { miniature(work, &position)?.scaled(0.7) };
        nodes.push(GameNode {
            parent,
            label: Label::notation(&text),
            board,
            tip: work.position_text(&position, Some(200))?,
            is_cut,
        });
    }
    let title = format!("the game tree of {}", name(work, root)?);
    Figure::tree(work, title, |is_blank| {
        let node = |node: &GameNode| match is_blank {
            true => GameNode { label: Label::blank(), tip: String::new(), ..node.clone() },
            false => node.clone(),
        };
        charts::game_tree(nodes.iter().map(node).collect(), charts::Movers::LeftAndRight)
    })
}

/// Each value is joined to those just below it.
pub fn order_diagram(work: &mut Work, all: &[Loopy]) -> Result<Figure> {
    check_size(all.len(), Network::MOST, "values")?;
    let (mut values, mut above) = (Vec::<Loopy>::new(), Vec::<Vec<bool>>::new());
    let mut charge = work.algebra.memory().charge(2 * all.len() * all.len())?;
    for &value in all {
        let mut orders = Vec::with_capacity(values.len());
        for &other in &values {
            orders.push(work.deep(|work| Ok(work.algebra.compare_loopy(value, other)?))?);
        }
        if !orders.iter().flatten().any(|order| order.is_eq()) {
            above
                .iter_mut()
                .zip(&orders)
                .for_each(|(row, order)| row.push(order.is_some_and(|it| it.is_lt())));
            above.push(
                orders
                    .iter()
                    .map(|order| order.is_some_and(|it| it.is_gt()))
                    .chain([false])
                    .collect(),
            );
            values.push(value);
        }
    }
    let mut network = Network {
        title: format!("the order of {} values", values.len()),
        vertices: Vec::new(),
        links: Vec::new(),
        is_directed: false,
    };
    for (from, value) in values.into_iter().enumerate() {
        work.algebra.budget().poll()?;
        let mut covered = above[from].clone();
        for between in above.iter().zip(&above[from]).filter(|it| *it.1) {
            covered
                .iter_mut()
                .zip(between.0)
                .for_each(|(is_covered, is_lower)| *is_covered &= !is_lower);
        }
        for to in (0..covered.len()).filter(|&to| covered[to]) {
            charge.push(&mut network.links, Link { ends: [from, to], is_best: false })?;
        }
        let name = work.position_text(&value.into(), Some(200))?;
        let figure = Scene::of(Label::notation(&work.position_text(&value.into(), Some(32))?));
        network.vertices.push(Vertex { name, figure, mover: None, result: None });
    }
    charge.grow(network.bytes())?;
    Ok(Figure::network(network, charge))
}
