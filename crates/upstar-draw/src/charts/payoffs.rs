//! Trees with payoffs, from left to right, with the equilibrium marked.

use super::{key, swatch, with_legend};
use crate::colour::{GREY, INK, PAPER, SLATE};
use crate::scene::{Anchor, SMALL, TEXT};
use crate::{Colour, Label, Scene};

/// A node, with the action that leads to it.
pub struct Branch {
    /// The node before it. The nodes are in pre-order, and the root is its own.
    pub parent: usize,
    /// The action, with its probability if chance takes it.
    pub action: Label,
    /// Who acts here, from 0; nobody for chance and at an end.
    pub player: Option<usize>,
    /// What each player gets from here.
    pub payoffs: Label,
    /// Whether the strategy takes this action.
    pub is_chosen: bool,
    /// Whether play may come here.
    pub is_reached: bool,
    /// What hovering over it says.
    pub tip: String,
}

const ROW: f64 = 28.0;
const SLANT: f64 = 34.0;

/// The picture of a tree.
pub fn payoff_tree(branches: Vec<Branch>, players: Vec<Label>) -> Scene {
    let (count, is_solved) = (branches.len(), branches.iter().any(|it| it.is_reached));
    let (mut depths, mut spans, mut widths) =
        (vec![0; count], vec![None::<[f64; 2]>; count], vec![0.0f64; count]);
    for (index, branch) in branches.iter().enumerate().skip(1) {
        depths[index] = depths[branch.parent] + 1;
        let is_inner = branches.get(index + 1).is_some_and(|next| next.parent == index);
        let worth = if is_inner { branch.payoffs.width(SMALL) } else { 0.0 };
        widths[depths[index]] =
            widths[depths[index]].max(SLANT + branch.action.width(SMALL).max(worth) + 26.0);
    }
    let xs = Vec::from_iter(widths.iter().scan(0.0, |x, width| {
        *x += width;
        Some(*x)
    }));
    // Each end has a row of its own, and each other node lies between its first child and its last.
    let (mut ys, mut row) = (vec![0.0; count], 0.0);
    for index in (0..count).rev() {
        row -= if spans[index].is_none() { ROW } else { 0.0 };
        ys[index] = spans[index].map_or(row, |[first, last]| first.midpoint(last));
        let span = &mut spans[branches[index].parent];
        *span =
            if index > 0 { Some([ys[index], span.map_or(ys[index], |it| it[1])]) } else { *span };
    }
    let (mut scene, mut nodes, mut has_chance) = (Scene::default(), Scene::default(), false);
    let colour = |player: usize| Colour::SERIES[player % Colour::SERIES.len()];
    for (index, branch) in branches.into_iter().enumerate() {
        let ([x, y], from) =
            ([xs[depths[index]], ys[index]], [xs[depths[branch.parent]], ys[branch.parent]]);
        if index > 0 {
            let line = scene.line([from, [from[0] + SLANT, y], [x, y]]);
            match (branch.is_reached, branch.is_chosen) {
                (true, _) => line.stroke(INK, 3.5),
                (false, true) => line.stroke(INK, 1.3),
                (false, false) => line.stroke(GREY, 1.3).dashed(true),
            };
            scene.text([from[0] + SLANT + 5.0, y - 10.0], SMALL, Anchor::Start, branch.action);
        }
        if spans[index].is_some() {
            // To the left and below, a node has no line and no other label.
            scene.text([x - 9.0, y + 12.0], SMALL, Anchor::End, branch.payoffs.clone()).fill(SLATE);
        }
        match (spans[index], branch.player) {
            (None, _) => {
                nodes.circle([x, y], 3.0).fill(INK).tip(branch.tip);
                nodes.text([x + 9.0, y], TEXT, Anchor::Start, branch.payoffs);
            }
            (_, None) => {
                has_chance = true;
                nodes
                    .rectangle([x - 7.0, y - 7.0], [14.0; 2])
                    .fill(PAPER)
                    .stroke(SLATE, 1.5)
                    .tip(branch.tip);
            }
            (_, Some(player)) => {
                nodes.circle([x, y], 9.5).fill(colour(player)).tip(branch.tip);
                let number = Label::plain(&(player + 1).to_string());
                nodes.text([x, y], SMALL, Anchor::Middle, number).fill(colour(player).ink());
            }
        }
    }
    scene.append(nodes);
    let named = |(player, name): (usize, Label)| {
        let number = (player + 1).to_string();
        let before = if name.text() == number { "player ".into() } else { number + ": " };
        swatch(Label::plain(&before).then(name), colour(player))
    };
    let mut keys = Vec::from_iter(players.into_iter().enumerate().map(named));
    keys.extend(has_chance.then(|| swatch(Label::plain("chance"), PAPER)));
    for (meaning, width) in
        [("the path of play", 3.5), ("chosen off the path", 1.3)].into_iter().filter(|_| is_solved)
    {
        keys.push(key(Label::plain(meaning), |scene| {
            scene.line([[0.0; 2], [26.0, 0.0]]).stroke(INK, width);
        }));
    }
    with_legend(scene, keys)
}
