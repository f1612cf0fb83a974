//! A seeded local search for the greatest measure, by late acceptance (Burke and Bykov).
//!
//! Some walkers each propose one small change in a round. A walker takes it unless it is worse both than where
//! the walker stands and than where it stood some rounds ago, so the method needs no scale for the measure.
//! A round is measured on all threads, and the next waits for it, so nothing depends on the threads.

use std::collections::VecDeque;

use dashu_ratio::RBig;
use fastrand::Rng;
use upstar_analysis::{Error, Result, Work};
use upstar_base::budget::Memo;
use upstar_rules::graph::Graph;

use super::{Next, Source};
use crate::boards;

const WALKERS: usize = 16;
/// How many rounds back a walker looks, and after how many without a gain it starts afresh.
const HISTORY: usize = 5;
const IDLE: usize = 2000;

/// The search ends after so many proposals in a row that it has met before.
const EXHAUSTED: usize = 1 << 18;

/// What is changed.
pub(super) enum Shape {
    Board {
        rows: usize,
        columns: usize,
        symbols: Vec<u8>,
    },
    /// For each pair of so many vertices, 1 if it is an edge.
    Graph(usize),
}

/// Nothing, for a member that is illegal, filtered out or unfinished, is less than any number.
type Measure = Option<RBig>;

impl Shape {
    fn random(&self, random: &mut Rng) -> Vec<u8> {
        match *self {
            Shape::Board { rows, columns, ref symbols } => {
                (0..rows * columns).map(|_| symbols[below(random, symbols.len())]).collect()
            }
            // Games on sparse graphs are the varied ones, so it starts from a tree.
            Shape::Graph(order) => {
                let parents = Vec::from_iter((1..order).map(|vertex| below(random, vertex)));
                (1..order)
                    .flat_map(|b| (0..b).map(move |a| (a, b)))
                    .map(|(a, b)| u8::from(parents[b - 1] == a))
                    .collect()
            }
        }
    }

    fn change(&self, member: &mut [u8], random: &mut Rng) {
        let place = below(random, member.len());
        match *self {
            Shape::Board { ref symbols, .. } => {
                member[place] = symbols[below(random, symbols.len())]
            }
            Shape::Graph(order) => {
                let pair = |a: usize, b: usize| a.max(b) * (a.max(b) - 1) / 2 + a.min(b);
                let vertex = below(random, order);
                let others = (0..order).filter(|&it| it != vertex).map(|it| pair(vertex, it));
                let (edges, gaps): (Vec<_>, Vec<_>) = others.partition(|&it| member[it] == 1);
                // One of its edges goes, or one comes, or most often both.
                let kind = below(random, 6);
                for (places, is_done) in [(edges, kind != 0), (gaps, kind != 1)] {
                    if is_done && !places.is_empty() {
                        member[places[below(random, places.len())]] ^= 1;
                    }
                }
            }
        }
    }

    fn line(&self, member: &[u8]) -> String {
        match *self {
            Shape::Board { columns, .. } => boards::typed(member, columns),
            Shape::Graph(order) => Graph::write_graph6(order, member),
        }
    }
}

/// The same on every platform.
fn below(random: &mut Rng, count: usize) -> usize {
    random.u64(..count as u64) as usize
}

#[derive(Default)]
struct Walker {
    member: Vec<u8>,
    measure: Measure,
    /// Its measures in the last rounds, oldest first.
    history: VecDeque<Measure>,
    best: Measure,
    /// How many rounds ago it reached that.
    idle: usize,
    proposal: Vec<u8>,
}

impl Walker {
    fn propose(&mut self, shape: &Shape, random: &mut Rng) {
        if self.member.is_empty() {
            self.proposal = shape.random(random);
            return;
        }
        self.proposal.clone_from(&self.member);
        // It makes changes until one shows, and then each time another with even odds.
        while self.proposal == self.member && below(random, 64) > 0 || below(random, 2) == 0 {
            shape.change(&mut self.proposal, random);
        }
    }

    fn step(&mut self, measure: &Measure) {
        let late = if self.history.len() == HISTORY {
            self.history.pop_front().flatten()
        } else {
            self.history.front().cloned().flatten()
        };
        if *measure >= self.measure || *measure >= late {
            (self.member, self.measure) = (std::mem::take(&mut self.proposal), measure.clone());
        }
        self.history.push_back(self.measure.clone());
        self.idle += 1;
        if self.measure > self.best {
            (self.best, self.idle) = (self.measure.clone(), 0);
        } else if self.idle > IDLE {
            *self = Walker::default();
        }
    }
}

pub(super) struct Climb {
    shape: Shape,
    random: Rng,
    walkers: Vec<Walker>,
    /// Every member that has been proposed, with its number; and the measures of those that are done.
    numbers: Memo<Vec<u8>, usize>,
    measures: Vec<Measure>,
    /// The lines of this round that are still to be handed out.
    round: VecDeque<String>,
    count: u64,
}

impl Climb {
    pub(super) fn new(work: &Work, shape: Shape, count: u64, seed: u64) -> Result<Climb> {
        if matches!(shape, Shape::Graph(order) if !(2..63).contains(&order)) {
            return Err(Error::input("a local search takes graphs of 2 to 62 vertices"));
        }
        Ok(Climb {
            shape,
            random: Rng::with_seed(seed),
            walkers: (0..WALKERS).map(|_| Walker::default()).collect(),
            numbers: Memo::new(work.algebra.memory()),
            measures: Vec::new(),
            round: VecDeque::new(),
            count,
        })
    }

    /// Has each walker go on until it proposes a member that is not measured yet.
    fn start_round(&mut self, work: &mut Work) -> Result<()> {
        let mut repeats = 0;
        for walker in &mut self.walkers {
            while (self.numbers.len() as u64) < self.count && repeats < EXHAUSTED {
                work.algebra.tick()?;
                match self.numbers.get(&walker.proposal).map(|&number| self.measures.get(number)) {
                    Some(Some(measure)) => {
                        walker.step(measure);
                        repeats += 1;
                    }
                    Some(None) => break,
                    None if walker.proposal.is_empty() => {}
                    None => {
                        let bytes = walker.proposal.len() + 2 * size_of::<Measure>() + 32;
                        self.numbers.insert_owning(
                            walker.proposal.clone(),
                            self.numbers.len(),
                            bytes,
                        )?;
                        self.round.push_back(self.shape.line(&walker.proposal));
                        break;
                    }
                }
                walker.propose(&self.shape, &mut self.random);
            }
        }
        Ok(())
    }
}

impl Source for Climb {
    fn next(&mut self, work: &mut Work) -> Result<Next> {
        let is_measured = self.measures.len() == self.numbers.len();
        if is_measured {
            self.start_round(work)?;
        }
        Ok(match self.round.pop_front() {
            Some(line) => Next::Line(0, line),
            None if is_measured => Next::End,
            None => Next::Later,
        })
    }

    fn learn(&mut self, end: u64, measures: Vec<(u64, RBig)>) {
        self.measures.resize(end as usize, None);
        measures
            .into_iter()
            .for_each(|(number, measure)| self.measures[number as usize] = Some(measure));
    }
}
