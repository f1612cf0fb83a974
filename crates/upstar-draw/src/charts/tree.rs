//! Game trees, with Left's moves going down to the left and Right's to the right.

use upstar_values::Player;

use super::{stroke_key, with_legend};
use crate::colour::{BLUE, INK, SLATE, VERMILION};
use crate::scene::{Anchor, SMALL, TEXT};
use crate::{Colour, Label, Scene};

/// The `x` of each node of a tree, with subtrees as close as their outlines allow. Parents come before children.
///
/// A node stands above its child at the place that `pivots` gives, or else above the middle of them.
pub(crate) fn tidy(children: &[Vec<usize>], widths: &[f64], pivots: &[Option<usize>]) -> Vec<f64> {
    // For each subtree, how far it reaches to each side at each depth.
    let (mut outlines, mut xs) =
        (vec![Vec::<[f64; 2]>::new(); children.len()], vec![0.0; children.len()]);
    for node in (0..children.len()).rev() {
        let mut outline = Vec::<[f64; 2]>::new();
        for &child in &children[node] {
            let own = std::mem::take(&mut outlines[child]);
            xs[child] =
                outline.iter().zip(&own).map(|(a, b)| a[1] - b[0]).reduce(f64::max).unwrap_or(0.0);
            for (depth, reach) in own.into_iter().map(|it| it.map(|x| x + xs[child])).enumerate() {
                match outline.get_mut(depth) {
                    Some(level) => level[1] = reach[1],
                    None => outline.push(reach),
                }
            }
        }
        let middle = children[node].last().map_or(0.0, |&last| xs[last] / 2.0);
        let own = pivots[node].map_or(middle, |place| xs[children[node][place]]);
        children[node].iter().for_each(|&child| xs[child] -= own);
        outlines[node] = vec![[-widths[node] / 2.0, widths[node] / 2.0]];
        outlines[node].extend(outline.into_iter().map(|level| level.map(|x| x - own)));
    }
    for (node, children) in children.iter().enumerate() {
        children.iter().for_each(|&child| xs[child] += xs[node]);
    }
    xs
}

/// A position in a game tree.
#[derive(Clone)]
pub struct GameNode {
    /// The earlier node that it is an option of, and for whom. Left's options of a node come before Right's.
    pub parent: Option<(usize, Player)>,
    /// Its value.
    pub label: Label,
    /// What stands above that: its board, or nothing.
    pub board: Scene,
    /// What hovering over it says.
    pub tip: String,
    /// Whether it has options that are not drawn.
    pub is_cut: bool,
}

/// Who plays in a game tree.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Movers {
    /// Either may move, and each one's options lie to their own side.
    LeftAndRight,
    /// They take turns. White has Left's colour.
    WhiteAndBlack,
}

/// The picture of a tree whose root is the first node.
pub fn game_tree(nodes: Vec<GameNode>, movers: Movers) -> Scene {
    let is_slanted = movers == Movers::LeftAndRight;
    // An unseen child stands between Left's options and Right's, and the node above that.
    let count = nodes.len();
    let (mut children, mut pivots, mut depths) =
        (vec![Vec::new(); 2 * count], vec![None; 2 * count], vec![0; count]);
    for player in Player::BOTH {
        for (index, node) in nodes.iter().enumerate() {
            children[..count]
                .get_mut(node.parent.filter(|it| it.1 == player).map_or(count, |it| it.0))
                .into_iter()
                .for_each(|it| it.push(index));
        }
        for index in (0..count).filter(|_| is_slanted && player == Player::Left) {
            pivots[index] = Some(children[index].len());
            children[index].push(count + index);
        }
    }
    let mut widths = Vec::from_iter(
        nodes.iter().map(|node| node.label.width(TEXT).max(node.board.size()[0]).max(22.0) + 12.0),
    );
    widths.resize(2 * count, 12.0);
    let xs = tidy(&children, &widths, &pivots);
    // A level is taller where its edges are long, so that they keep clear of the labels.
    let mut reaches = vec![0.0f64; count + 1];
    for (index, (parent, _)) in
        nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.parent?)))
    {
        depths[index] = depths[parent] + 1;
        reaches[depths[index]] = reaches[depths[index]].max((xs[index] - xs[parent]).abs());
    }
    let rise = nodes.iter().map(|node| node.board.size()[1]).fold(0.0, f64::max);
    let ys = Vec::from_iter(reaches.iter().scan(0.0, |y, reach| {
        *y += rise + (48.0 + reach / 6.0).min(260.0);
        Some(*y)
    }));
    let (mut scene, is_cut) = (Scene::default(), nodes.iter().any(|node| node.is_cut));
    for (index, node) in nodes.into_iter().enumerate() {
        let ([x, y], height) = ([xs[index], ys[depths[index]]], node.board.size()[1]);
        let mut board = node.board.placed([x, y - 11.0 - height / 2.0], 1.0);
        board.items.iter_mut().for_each(|item| item.spot = None);
        scene.append(board);
        if let Some((parent, player)) = node.parent {
            let ends = [[xs[parent], ys[depths[parent]] + 11.0], [x, y - 11.0 - height]];
            scene.line(ends).stroke(Colour::of(Some(player)), 1.6);
        }
        if node.is_cut {
            scene.line([[x, y + 11.0], [x, y + 26.0]]).stroke(SLATE, 1.0).dashed(true);
        }
        scene.text([x, y], TEXT, Anchor::Middle, node.label).fill(INK);
        scene
            .rectangle([x - widths[index] / 2.0 + 3.0, y - 10.0], [widths[index] - 6.0, 20.0])
            .tip(node.tip);
    }
    let names = if is_slanted { ["Left", "Right"] } else { ["White", "Black"] };
    let mut keys = vec![
        stroke_key(Label::plain(names[0]), BLUE, false),
        stroke_key(Label::plain(names[1]), VERMILION, false),
    ];
    keys.extend(is_cut.then(|| {
        super::key(Label::plain("options not drawn"), |scene| {
            scene.line([[0.0, -SMALL / 2.0], [0.0, SMALL / 2.0]]).stroke(SLATE, 1.0).dashed(true);
        })
    }));
    with_legend(scene, keys)
}
