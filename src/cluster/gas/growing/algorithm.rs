use crate::cluster::gas::partition::Partition;
use crate::cluster::gas::{MOST_NODES, Network};
use crate::cluster::{Algorithm, Intervention};
use crate::distance::{Padded, Points, two_least};
use crate::pace::{in_slices, report};
use crate::random::Random;
use async_trait::async_trait;
use std::rc::Rc;

/// α: what is left of two nodes' errors when a node is put between them.
const ERROR_AFTER_INSERTION: f64 = 0.5;

/// d: what is left of every error after a signal.
const ERROR_DECAY: f64 = 0.9995;

/// The first steps show one signal each.
pub const SINGLE_SIGNALS: usize = 3;

/// The error has stopped falling when this many steps in a row set no record.
const PATIENCE: usize = 5;

#[derive(Clone, Copy)]
pub enum Event {
    Started,
    Signal { row: usize, winner: usize },
    Grew,
    Adapted,
    RowsAdded,
}

#[derive(Clone)]
pub struct GrowingGas {
    pub points: Rc<Points>,
    pub network: Network,
    pub errors: Vec<f64>,
    /// Weighting new errors ever more is the same as decaying all old ones, and costs less.
    pub error_weight: f64,
    pub signals: usize,
    pub budget: Option<usize>,
    /// The signal from which the budget counts.
    pub began: usize,
    pub record: f64,
    pub steps_since_record: usize,
    pub last: Event,
    pub max_nodes: usize,
    pub insert_every: usize,
    pub rates: [f32; 2],
    pub max_age: usize,
    pub partition: Partition,
    pub random: Random,
}

impl GrowingGas {
    /// The last signal. Without a budget there is still a cap, since nodes that die as fast as they
    /// are born, as on a few distinct rows, never reach the full size.
    pub fn end(&self) -> usize {
        self.began + self.budget.unwrap_or(self.max_nodes.saturating_mul(3 * self.insert_every + 200).min(1 << 28))
    }

    pub fn is_growing(&self) -> bool {
        self.errors.len() < self.max_nodes
    }

    /// Learns from one random row, and returns it with its nearest node and cost.
    #[inline]
    fn signal(&mut self, scratch: &mut Padded) -> (usize, usize, f32) {
        // 1. Draw a signal ξ.
        let row = self.random.below(self.points.len());
        // 2. Find the nearest node s₁, and the second nearest s₂.
        self.network.nodes.costs(self.points.row(row), scratch);
        let [(winner, cost), (runner_up, _)] = two_least(scratch);
        // 3. E(s₁) ← E(s₁) + ‖ξ − w(s₁)‖².
        self.errors[winner] += self.error_weight * f64::from(self.points.distance().length(cost)).powi(2);
        // 4. w ← w + ε (ξ − w), with ε_b for s₁ and ε_n for its neighbours.
        self.network.pull(winner, self.points.values(row), self.rates[0]);
        self.network.pull_neighbours(winner, self.points.values(row), self.rates[1]);
        // 5. Age s₁'s edges, renew s₁–s₂, and remove edges older than a_max and the nodes that they leave alone.
        if self.network.learn_edge(winner, runner_up, self.max_age) {
            for node in (0..self.errors.len()).rev() {
                if self.network.neighbours(node).len() == 0 {
                    self.network.swap_remove(node);
                    self.errors.swap_remove(node);
                }
            }
        }
        self.signals += 1;
        // 6. Every λ signals, insert a node.
        if self.is_growing() && self.signals.is_multiple_of(self.insert_every) {
            self.insert();
        }
        // 7. E ← d E for all nodes.
        self.error_weight /= ERROR_DECAY;
        if self.error_weight > 1e30 {
            self.errors.iter_mut().for_each(|error| *error /= self.error_weight);
            self.error_weight = 1.0;
        }
        (row, winner, cost)
    }

    /// Puts a node halfway between the one with the greatest error and its worst neighbour, whose errors fall to α E.
    fn insert(&mut self) {
        let by_error = |a: &usize, b: &usize| self.errors[*a].total_cmp(&self.errors[*b]).then(b.cmp(a));
        let worst = (0..self.errors.len()).max_by(by_error).expect("there are nodes");
        let partner = self.network.neighbours(worst).max_by(by_error).expect("every node has an edge");
        let node = self.network.add_between(worst, partner);
        self.network.disconnect(worst, partner);
        for old in [worst, partner] {
            self.network.connect(old, node);
            self.errors[old] *= ERROR_AFTER_INSERTION;
        }
        self.errors.push(self.errors[worst]);
        self.last = Event::Grew;
    }
}

#[async_trait(?Send)]
impl Algorithm for GrowingGas {
    fn is_done(&self) -> bool {
        self.signals >= self.end() || (self.budget.is_none() && self.steps_since_record >= PATIENCE)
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
        self.partition.renew();
        true
    }
}
