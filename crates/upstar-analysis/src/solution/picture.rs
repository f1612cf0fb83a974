//! A labelled graph or a solved tree, as a picture.

use upstar_base::budget::Memo;
use upstar_draw::charts::{self, Branch, Link, Network, Vertex};
use upstar_draw::{Label, Scene};
use upstar_solve::{Actor, Position};
use upstar_values::{Player, Verdict};

use super::induction::tuple;
use super::labelling::{Place, Source};
use super::{Induction, Problem, Solution};
use crate::error::Result;
use crate::picture;
use crate::picture::{Figure, Picture, check_size};
use crate::work::Work;

impl Solution {
    /// The graph of states, coloured by result; or the tree, with the equilibrium marked.
    pub fn picture(&self) -> Result<Picture> {
        let context = self.context();
        let figure = context.run(|work| match self {
            Solution::Labelling(labelling) => {
                network(work, &labelling.source, labelling.first, &context.game)
            }
            Solution::Induction(induction) => tree(work, induction),
        })?;
        Ok(Picture { solver: context.solver.clone(), figure })
    }
}

/// The graph of all that play reaches from `position`, with Left to start.
pub fn position_graph(work: &mut Work, position: Position, misere: bool) -> Result<Figure> {
    let name = picture::name(work, &position)?;
    let first = crate::hosted::own_mover(&position)?.unwrap_or(Player::Left);
    let problem = Problem { misere, ..Problem::file("") }.first(first);
    let source = Source::of_position(work, None, (position, &name), &problem, &mut Vec::new())?;
    network(work, &source, first, &name)
}

fn network(work: &mut Work, source: &Source, first: Player, game: &str) -> Result<Figure> {
    let (mut places, mut numbers) = (Vec::new(), Memo::new(work.algebra.memory()));
    let (mut charge, mut scratch) = (work.algebra.memory().open(), work.algebra.memory().open());
    let mut number = |places: &mut Vec<Place>, place: Place| -> Result<usize> {
        if let Some(&number) = numbers.get(&place.state) {
            return Ok(number);
        }
        numbers.insert_owning(
            place.state,
            places.len(),
            place.real.as_ref().map_or(0, |it| it.0.bytes()),
        )?;
        scratch.push(places, place)?;
        Ok(places.len() - 1)
    };
    let start = source.start(work, first)?;
    number(&mut places, start)?;
    let mut network = Network {
        title: format!("the position graph of {game}"),
        vertices: Vec::new(),
        links: Vec::new(),
        is_directed: true,
    };
    // A user's graph may have states that play does not reach. They come last.
    let labels = source.labels().filter(|_| matches!(source, Source::Graph { .. }));
    let mut others = labels
        .into_iter()
        .flat_map(|it| (0..source.states() as u32).map(|state| Place::of(it, state)));
    loop {
        work.algebra.tick()?;
        let from = network.vertices.len();
        let Some(place) = places.get(from).cloned() else {
            let Some(other) = others.next() else { break };
            number(&mut places, other)?;
            continue;
        };
        let mut links = Vec::new();
        source.options(work, &place, |option| {
            let is_best =
                place.label.verdict == Verdict::Win && place.label.is_kept_by(option.label);
            links.push((number(&mut places, option)?, is_best));
            Ok(())
        })?;
        links.sort_unstable();
        links.dedup();
        links.into_iter().try_for_each(|(to, is_best)| {
            charge.push(&mut network.links, Link { ends: [from, to], is_best })
        })?;
        let name = source.name(work, &place)?.into_owned();
        let figure = match &place.real {
            _ if source.states() > Network::MOST as u64 => Scene::default(),
            Some((position, _)) => picture::miniature(work, position)?,
            None => Scene::of(Label::shortened(&name, 32)),
        };
        let (label, mover) =
            (place.label, source.mover(&place).map(|it| format!("{}: ", it.letter())));
        let bound = if label.may_be_sooner { "at most " } else { "" };
        let length = label.round.map(|round| format!(" in {bound}{round}"));
        let caption =
            format!("{}{}{}", mover.unwrap_or_default(), label.verdict, length.unwrap_or_default());
        charge.grow(name.len() + figure.bytes() + 32)?;
        charge.push(
            &mut network.vertices,
            Vertex {
                name,
                figure,
                mover: source.mover(&place),
                result: Some((label.verdict, label.round, caption)),
            },
        )?;
    }
    Ok(Figure::network(network, charge))
}

fn tree(work: &mut Work, induction: &Induction) -> Result<Figure> {
    let tree = &induction.tree;
    check_size(tree.nodes.len(), 5000, "nodes of a tree")?;
    let (mut is_reached, mut is_chosen) =
        (vec![false; tree.nodes.len()], vec![false; tree.nodes.len()]);
    induction.path(work, |node, _| {
        is_reached[node as usize] = true;
        Ok(())
    })?;
    induction.choices().for_each(|node| is_chosen[node as usize] = true);
    let branch = |(index, node): (usize, &upstar_solve::Node)| {
        let payoffs = tuple(&induction.equilibrium.values[index]);
        let chance = node
            .probability
            .as_ref()
            .map(|probability| Label::shortened(&format!(" ({probability})"), 24));
        Branch {
            parent: node.parent as usize,
            action: Label::shortened(tree.texts.get(node.action), 28)
                .then(chance.unwrap_or_default()),
            player: if let Actor::Player(player) = node.actor {
                Some(player as usize)
            } else {
                None
            },
            payoffs: Label::shortened(&payoffs.replace('-', "−"), 80),
            is_chosen: is_chosen[index],
            is_reached: is_reached[index],
            tip: format!("{}, worth {payoffs:.400}", induction.node_text(index as u32)),
        }
    };
    let players = || {
        (0..tree.players.len().min(60))
            .map(|player| Label::shortened(&induction.player_name(player), 28))
    };
    let title = format!("the equilibrium of {}", induction.context.game);
    Figure::tree(work, title, |is_blank| {
        let shown = |(index, node)| match branch((index, node)) {
            branch if !is_blank => branch,
            branch => {
                let is_inner =
                    tree.nodes.get(index + 1).is_some_and(|next| next.parent as usize == index);
                let payoffs = if is_inner { Label::blank() } else { branch.payoffs };
                Branch { payoffs, is_chosen: true, is_reached: false, tip: String::new(), ..branch }
            }
        };
        charts::payoff_tree(tree.nodes.iter().enumerate().map(shown).collect(), players().collect())
    })
}
