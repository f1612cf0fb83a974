//! Sprouts, region by region. A position no longer knows its dead spots, and so not how its regions lie.

use std::f64::consts::TAU;

use upstar_rules::SproutsLand;

use crate::colour::{GREEN, INK, MIST, ORANGE, PAPER, SLATE};
use crate::scene::{Anchor, Point, SMALL, Shape};
use crate::{Label, Scene};

const SPOT: f64 = 9.0;

/// A ring with the spots on it. A dashed line joins the two places at which one spot is met.
fn boundary(spots: &[String]) -> Scene {
    let (mut scene, radius) = (Scene::default(), (30.0 * spots.len() as f64 / TAU).max(14.0));
    let at = |place: usize| -> Point {
        let angle = TAU * place as f64 / spots.len() as f64;
        [radius * angle.sin(), -radius * angle.cos()]
    };
    if spots != ["0"] {
        scene.circle([0.0; 2], radius).fill(MIST).stroke(SLATE, 2.0);
    }
    let is_letter = |name: &str| !name.starts_with(['0', '1', '2']);
    for (place, name) in spots.iter().enumerate().filter(|it| is_letter(it.1)) {
        if let Some(earlier) = spots[..place].iter().position(|other| other == name) {
            scene.line([at(earlier), at(place)]).stroke(SLATE, 1.5).dashed(true);
        }
    }
    for (place, name) in spots.iter().enumerate() {
        let fill = match &**name {
            "0" => GREEN.pale(0.45),
            "1" => ORANGE.pale(0.45),
            _ => PAPER,
        };
        scene.circle(at(place), SPOT).fill(fill).stroke(INK, 1.5);
        scene.text(at(place), SMALL, Anchor::Middle, Label::plain(name));
    }
    scene
}

fn framed(inside: Scene, is_land: bool) -> Scene {
    let (mut scene, size) = (Scene::default(), inside.size().map(|it| it + 20.0));
    let frame = scene.add(Shape::Box(size.map(|it| -it / 2.0), size, 12.0));
    frame.stroke(SLATE, 1.0).dashed(is_land);
    scene.append(inside.placed([0.0; 2], 1.0));
    scene
}

pub(super) fn sprouts(lands: &[SproutsLand]) -> Scene {
    let region = |all: &Vec<Vec<String>>| {
        framed(Scene::row(all.iter().map(|it| boundary(it)).collect(), 14.0), false)
    };
    let land = |regions: &SproutsLand| {
        let row = Scene::row(regions.iter().map(region).collect(), 8.0);
        if lands.len() > 1 { framed(row, true) } else { row }
    };
    Scene::row(lands.iter().map(land).collect(), 14.0)
}
