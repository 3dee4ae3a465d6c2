//! Growing neural gas (Fritzke 1995), as used by Chernov, Butakova and Shevchuk (2020).

use super::split::{SPLIT, Split};
use super::{MOST_NODES, Network, natural_size};
use crate::cluster::kmeans::random_rows;
use crate::cluster::{Entry, Intervention, Method, NO_CLUSTER, Prototype, Scene, Setup, Shape, Started};
use crate::distance::{Points, two_least};
use crate::pace::{in_slices, report};
use crate::random::Random;
use crate::settings::{About, Setting};
use crate::words::{counted, grouped};
use async_trait::async_trait;
use std::rc::Rc;
use wide::f32x4;

const MAX_NODES: Setting = Setting::count("maxNodes", "Most nodes", 2, MOST_NODES)
    .help("The gas grows to this size. By default it follows the number of rows.");
const SIGNALS: Setting = Setting::count("signals", "Signals", 1, 10_000_000)
    .help("Stops after this many random rows. By default it stops once it is full grown and its error no longer falls.")
    .advanced();
const INSERT_EVERY: Setting = Setting::count("insertEvery", "Signals per new node", 1, 100_000)
    .default(100.0)
    .help("λ: how long the gas learns before it grows a node.")
    .advanced();
const WINNER_RATE: Setting = Setting::number("winnerRate", "Winner's pull", 0.0, 1.0)
    .default(0.1)
    .help("ε_b: how far the nearest node moves towards a signal.")
    .advanced();
const NEIGHBOUR_RATE: Setting = Setting::number("neighbourRate", "Neighbours' pull", 0.0, 1.0)
    .default(0.003)
    .help("ε_n: how far the winner's neighbours move.")
    .advanced();
const MAX_AGE: Setting = Setting::count("maxAge", "Edge lifetime", 1, 100_000)
    .default(50.0)
    .help("a_max: an edge goes when its nodes have won this often without renewing it.")
    .advanced();

/// α: what is left of two nodes' errors when a node is put between them.
const ERROR_AFTER_INSERTION: f64 = 0.5;
/// d: what is left of every error after a signal.
const ERROR_DECAY: f64 = 0.9995;
/// The first steps show one signal each.
const SINGLE_SIGNALS: usize = 3;
/// The error has stopped falling when this many steps in a row set no record.
const PATIENCE: usize = 5;

const ABOUT: About = About {
    name: "growing-gas",
    label: "Growing neural gas",
    summary: "A net that starts with two nodes, grows where it fits the data worst, and tears where there are none.",
    settings: &[MAX_NODES, SPLIT, SIGNALS, INSERT_EVERY, WINNER_RATE, NEIGHBOUR_RATE, MAX_AGE],
};

pub const ENTRY: Entry = super::entry(ABOUT, "Distance to nearest node", |setup| Box::pin(start(setup)));

async fn start(Setup { points, settings, mut random }: Setup) -> Started {
    let first = random_rows(&points, 2, &mut random);
    Ok(Box::new(GrowingGas {
        network: Network::new(&points.select(first.into_iter().cycle().take(2))),
        errors: vec![0.0; 2],
        error_weight: 1.0,
        signals: 0,
        budget: settings.optional(&SIGNALS).map(|signals| signals as usize),
        began: 0,
        record: f64::INFINITY,
        steps_since_record: 0,
        last: Event::Started,
        max_nodes: settings.count_or(&MAX_NODES, natural_size(points.len())),
        insert_every: settings.count(&INSERT_EVERY),
        rates: [WINNER_RATE, NEIGHBOUR_RATE].map(|rate| settings.number(&rate) as f32),
        max_age: settings.count(&MAX_AGE),
        split: Split::chosen(&settings),
        points,
        random,
    }))
}

#[derive(Clone, Copy)]
enum Event {
    Started,
    Signal { row: usize, winner: usize },
    Grew,
    Adapted,
    RowsAdded,
}

#[derive(Clone)]
struct GrowingGas {
    points: Rc<Points>,
    network: Network,
    errors: Vec<f64>,
    /// Weighting new errors ever more is the same as decaying all old ones, and costs less.
    error_weight: f64,
    signals: usize,
    budget: Option<usize>,
    /// The signal from which the budget counts.
    began: usize,
    record: f64,
    steps_since_record: usize,
    last: Event,
    max_nodes: usize,
    insert_every: usize,
    rates: [f32; 2],
    max_age: usize,
    split: Split,
    random: Random,
}

impl GrowingGas {
    /// The last signal. Without a budget there is still a cap, since nodes that die as fast as they
    /// are born, as on a few distinct rows, never reach the full size.
    fn end(&self) -> usize {
        self.began + self.budget.unwrap_or(self.max_nodes.saturating_mul(3 * self.insert_every + 200).min(1 << 28))
    }

    fn is_growing(&self) -> bool {
        self.errors.len() < self.max_nodes
    }

    /// Learns from one random row, and returns it with its nearest node and cost.
    #[inline]
    fn signal(&mut self, scratch: &mut Vec<f32x4>) -> (usize, usize, f32) {
        let row = self.random.below(self.points.len());
        self.network.nodes.costs(self.points.row(row), scratch);
        let [(winner, cost), (runner_up, _)] = two_least(scratch);
        self.errors[winner] += self.error_weight * f64::from(self.points.distance().length(cost)).powi(2);
        self.network.pull(winner, self.points.values(row), self.rates[0]);
        self.network.pull_neighbours(winner, self.points.values(row), self.rates[1]);
        if self.network.learn_edge(winner, runner_up, self.max_age) {
            for node in (0..self.errors.len()).rev() {
                if self.network.neighbours(node).len() == 0 {
                    self.network.swap_remove(node);
                    self.errors.swap_remove(node);
                }
            }
        }
        self.signals += 1;
        if self.is_growing() && self.signals.is_multiple_of(self.insert_every) {
            self.insert();
        }
        self.error_weight /= ERROR_DECAY;
        if self.error_weight > 1e30 {
            self.errors.iter_mut().for_each(|error| *error /= self.error_weight);
            self.error_weight = 1.0;
        }
        (row, winner, cost)
    }

    fn insert(&mut self) {
        let by_error = |a: &usize, b: &usize| self.errors[*a].total_cmp(&self.errors[*b]).then(b.cmp(a));
        let worst = (0..self.errors.len()).max_by(by_error).expect("there are nodes");
        let partner = self.network.neighbours(worst).max_by(by_error).expect("every node has an edge");
        let node = self.network.add_between(worst, partner);
        self.network.part(worst, partner);
        for old in [worst, partner] {
            self.network.join(old, node);
            self.errors[old] *= ERROR_AFTER_INSERTION;
        }
        self.errors.push(self.errors[worst]);
        self.last = Event::Grew;
    }
}

#[async_trait(?Send)]
impl Method for GrowingGas {
    fn next_step(&self) -> Option<&'static str> {
        if self.signals >= self.end() || (self.budget.is_none() && self.steps_since_record >= PATIENCE) {
            None
        } else if self.signals < SINGLE_SIGNALS {
            Some("Show one row")
        } else {
            Some(if self.is_growing() { "Grow a node" } else { "Adapt" })
        }
    }

    async fn step(&mut self) {
        let mut scratch = Vec::new();
        if self.signals < SINGLE_SIGNALS {
            let (row, winner, _) = self.signal(&mut scratch);
            self.last = Event::Signal { row, winner };
            return;
        }
        let (growing, span) = (self.is_growing(), self.end() - self.began);
        report("Growing the gas", self.signals - self.began, span);
        // A very long run takes longer steps, to keep its timeline to a few thousand.
        let to_next_node = self.insert_every - self.signals % self.insert_every;
        let batch = if growing {
            to_next_node + span / 4000 / self.insert_every * self.insert_every
        } else {
            (10 * self.errors.len()).max(500).max(span / 100)
        };
        let batch = batch.min(self.end() - self.signals);
        self.last = Event::Adapted;
        let mut total = 0.0;
        in_slices(batch, self.network.nodes.work() + 200, |signals| {
            total += signals.map(|_| f64::from(self.signal(&mut scratch).2)).sum::<f64>();
        })
        .await;
        if !growing {
            let is_record = total / (batch as f64) < 0.99 * self.record;
            self.steps_since_record = if is_record { 0 } else { self.steps_since_record + 1 };
            self.record = self.record.min(total / batch as f64);
        }
    }

    fn sentence(&self) -> String {
        let size =
            format!("{} and {}", counted(self.errors.len(), "node"), counted(self.network.edges().len(), "edge"));
        let signals = grouped(self.signals);
        match self.last {
            Event::Started => "Two nodes start on random rows.".into(),
            Event::RowsAdded => "You added rows, and the gas wakes up to learn them.".into(),
            _ if self.signals >= self.end() => format!("Stopped after {signals} signals, with {size}."),
            _ if self.next_step().is_none() => format!("The error has stopped falling: {size} after {signals} signals."),
            Event::Signal { .. } => "One random row, a signal, pulled its nearest node closer and renewed that node's edge to the second nearest.".into(),
            Event::Grew => format!("A new node grew where the error was largest: {size} after {signals} signals."),
            Event::Adapted => format!("The nodes adapt and unused edges fade: {size} after {signals} signals."),
        }
    }

    async fn scene(&self) -> Scene {
        let mut scene = self.split.scene(&self.network, &self.points).await;
        match self.last {
            Event::Grew if self.next_step().is_some() => {
                scene.prototypes.iter_mut().rev().take(1).for_each(|newest| newest.fresh = true)
            }
            Event::Signal { row, winner } => {
                scene.prototypes.iter_mut().skip(winner).take(1).for_each(|winner| winner.fresh = true);
                let signal = Prototype::new(Shape::Ghost, self.points.values(row).to_vec(), NO_CLUSTER);
                scene.prototypes.push(Prototype { caption: Some("signal".into()), ..signal });
            }
            _ => {}
        }
        scene
    }

    async fn error(&self) -> Option<f64> {
        Some(self.network.error(&self.points).await)
    }

    fn footprint(&self) -> usize {
        self.network.footprint()
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let Intervention::Rows(grown) = intervention else { return false };
        // New rows get their share of new nodes, or a full-grown gas could only stretch towards them.
        let share = 1.0 - self.points.len() as f64 / grown.len() as f64;
        self.max_nodes = (self.max_nodes + (share * self.errors.len() as f64).ceil() as usize).min(MOST_NODES as usize);
        (self.points, self.began, self.last) = (grown.clone(), self.signals, Event::RowsAdded);
        (self.record, self.steps_since_record) = (f64::INFINITY, 0);
        self.split.renew();
        true
    }
}
