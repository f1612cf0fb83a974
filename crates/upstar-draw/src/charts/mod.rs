//! Trees, networks, plots and tables.

mod layers;
mod network;
mod payoffs;
mod plots;
mod table;
mod thermograph;
mod tree;

pub use network::{Link, Network, Vertex};
pub use payoffs::{Branch, payoff_tree};
pub use plots::{Repeat, class_counts, sequence};
pub use table::{Axis, Cell, Shade, Table};
pub use thermograph::{Walls, thermographs};
pub(crate) use tree::tidy;
pub use tree::{GameNode, Movers, game_tree};

use crate::colour::SLATE;
use crate::scene::{Anchor, SMALL};
use crate::{Colour, Label, Scene};

/// The least of 1, 2, 5, 10, 20 and so on that is at least `least`.
pub(crate) fn round_step(least: f64) -> u64 {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    steps.into_iter().find(|&step| step as f64 >= least).unwrap_or(u64::MAX)
}

/// One entry of a legend: what `sample` draws about the origin, and what that means.
fn key(label: Label, sample: impl FnOnce(&mut Scene)) -> Scene {
    let mut scene = Scene::default();
    sample(&mut scene);
    scene.text([scene.bounds()[1][0] + 6.0, 0.0], SMALL, Anchor::Start, label);
    scene
}

fn swatch(label: Label, colour: Colour) -> Scene {
    key(label, |scene| {
        scene.rectangle([0.0, -7.0], [14.0; 2]).fill(colour).stroke(SLATE, 0.7);
    })
}

fn stroke_key(label: Label, colour: Colour, is_dashed: bool) -> Scene {
    key(label, |scene| {
        scene.line([[0.0; 2], [26.0, 0.0]]).stroke(colour, 2.0).dashed(is_dashed);
    })
}

/// `scene` with a legend below it.
fn with_legend(scene: Scene, keys: Vec<Scene>) -> Scene {
    Scene::column(vec![scene, Scene::row(keys, 16.0)], 16.0)
}
