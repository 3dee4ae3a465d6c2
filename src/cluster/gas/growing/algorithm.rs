use super::growth::{Growth, Stage};
use super::motion::{self, Motion};
use crate::cluster::gas::partition::Partition;
use crate::cluster::gas::signal::Signal;
use crate::cluster::gas::{MOST_NODES, Network};
use crate::cluster::{Algorithm, Intervention};
use crate::distance::{Padded, Points, two_least};
use crate::pace::{in_slices, report};
use crate::random::Random;
use async_trait::async_trait;
use std::rc::Rc;

/// α: what is left of two nodes' errors when a node is put between them.
pub const ERROR_AFTER_INSERTION: f64 = 0.5;

/// d: what is left of every error after a signal.
const ERROR_DECAY: f64 = 0.9995;

/// The first steps show one signal each.
pub const SINGLE_SIGNALS: usize = 3;

/// The error has stopped falling when this many steps in a row set no record.
const PATIENCE: usize = 5;

#[derive(Clone)]
pub enum Event {
    Started,
    /// With the winner's error before.
    Signal(Rc<Signal>, f64),
    Grew,
    Adapted,
    RowsAdded,
}

#[derive(Clone)]
pub struct GrowingGas {
    pub points: Rc<Points>,
    pub network: Rc<Network>,
    pub errors: Vec<f64>,
    /// U: how much the error would rise without each node.
    pub utilities: Vec<f64>,
    /// k, if useless nodes are removed.
    pub utility_ratio: Option<f64>,
    /// How many have been.
    pub replaced: usize,
    pub motion: Option<Motion>,
    /// Only while its size has made no difference to it, and its rows are the first ones.
    pub growth: Option<Rc<Growth>>,
    /// In a watched run, the gas before the last step, which saw the same rows.
    pub before: Option<Rc<GrowingGas>>,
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
    /// How many of those it owes to added rows.
    pub extra_nodes: usize,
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

    /// Whether it has learnt the rows as they first lay.
    pub fn has_settled(&self) -> bool {
        let is_moving = self.motion.as_ref().is_some_and(|motion| motion.step > 0);
        is_moving || self.signals >= self.end() || (self.budget.is_none() && self.steps_since_record >= PATIENCE)
    }

    /// Learns from one signal, and keeps it to be shown.
    pub fn single_signal(&mut self) {
        let mut signal = Signal::next(&self.network, &self.points, &self.random);
        let [winner, _] = signal.nearest;
        self.network.neighbours(winner).for_each(|node| signal.rates[node] = self.rates[1]);
        signal.rates[winner] = self.rates[0];
        let error = self.errors[winner] / self.error_weight;
        self.signal(&mut Vec::new());
        self.last = Event::Signal(Rc::new(signal), error);
    }

    /// Learns from some signals, and returns the sum of their costs.
    pub async fn learn(&mut self, signals: usize) -> f64 {
        let (mut total, mut scratch) = (0.0, Vec::new());
        in_slices(signals, self.network.nodes.work() + 200, |signals| {
            total += signals.map(|_| f64::from(self.signal(&mut scratch))).sum::<f64>();
        })
        .await;
        total
    }

    /// Learns from some signals, unless another run has already grown this far.
    async fn grow(&mut self, signals: usize) {
        let end = self.signals + signals;
        let is_unhindered = self.errors.len() + signals.div_ceil(self.insert_every) <= self.max_nodes;
        self.growth.take_if(|_| !is_unhindered || !end.is_multiple_of(self.insert_every));
        if let Some(stage) = self.growth.as_ref().and_then(|growth| growth.after(end)) {
            let Stage { network, errors, utilities, error_weight, random, .. } = stage;
            (self.network, self.errors, self.utilities) = (network, errors, utilities);
            (self.error_weight, self.random, self.signals, self.last) = (error_weight, random, end, Event::Grew);
            return;
        }
        self.learn(signals).await;
        if let Some(growth) = self.growth.as_ref().filter(|growth| growth.has_room()) {
            let error = self.network.error(&self.points).await;
            let Self { network, errors, utilities, error_weight, random, .. } = self.clone();
            growth.keep(end, Stage { network, errors, utilities, error_weight, random, error });
        }
    }

    /// Learns from one random row, and returns its cost to the nearest node.
    #[inline]
    fn signal(&mut self, scratch: &mut Padded) -> f32 {
        // 1. Draw a signal ξ.
        let row = self.random.below(self.points.len());
        // 2. Find the nearest node s₁, and the second nearest s₂.
        self.network.nodes.costs(self.points.row(row), scratch);
        let [(winner, cost), (runner_up, second)] = two_least(scratch);
        // 3. E(s₁) ← E(s₁) + ‖ξ − w(s₁)‖², and U(s₁) ← U(s₁) + ‖ξ − w(s₂)‖² − ‖ξ − w(s₁)‖².
        let squared = |cost: f32| self.error_weight * f64::from(self.points.distance().length(cost)).powi(2);
        self.errors[winner] += squared(cost);
        if self.utility_ratio.is_some() {
            self.utilities[winner] += squared(second) - squared(cost);
        }
        // 4. w ← w + ε (ξ − w), with ε_b for s₁ and ε_n for its neighbours.
        let network = Rc::make_mut(&mut self.network);
        network.pull(winner, self.points.values(row), self.rates[0]);
        network.pull_neighbours(winner, self.points.values(row), self.rates[1]);
        // 5. Age s₁'s edges, renew s₁–s₂, and remove edges older than a_max and the nodes that they leave alone.
        if network.learn_edge(winner, runner_up, self.max_age) {
            self.remove_lone_nodes();
        }
        self.signals += 1;
        // 6. Every λ signals, insert a node, if there is room or a useless one makes it.
        if self.signals.is_multiple_of(self.insert_every) && (self.is_growing() || self.remove_useless_node()) {
            self.insert();
        }
        // 7. E ← d E and U ← d U for all nodes.
        self.error_weight /= ERROR_DECAY;
        if self.error_weight > 1e30 {
            self.errors.iter_mut().chain(&mut self.utilities).for_each(|error| *error /= self.error_weight);
            self.error_weight = 1.0;
        }
        cost
    }

    fn remove_lone_nodes(&mut self) {
        for node in (0..self.errors.len()).rev() {
            if self.network.neighbours(node).len() == 0 {
                Rc::make_mut(&mut self.network).swap_remove(node);
                self.errors.swap_remove(node);
                self.utilities.swap_remove(node);
            }
        }
    }

    /// Fritzke (1997): the node of least utility goes if max E > k U. Returns whether it did.
    fn remove_useless_node(&mut self) -> bool {
        let Some(ratio) = self.utility_ratio else { return false };
        let node = (0..self.errors.len()).min_by(|&a, &b| self.utilities[a].total_cmp(&self.utilities[b])).unwrap_or(0);
        let neighbours = Vec::from_iter(self.network.neighbours(node));
        let is_useless = self.errors.iter().any(|&error| error > ratio * self.utilities[node]);
        if !is_useless || neighbours.len() == self.network.edges().len() {
            return false;
        }
        neighbours.into_iter().for_each(|other| Rc::make_mut(&mut self.network).disconnect(node, other));
        self.remove_lone_nodes();
        self.replaced += 1;
        true
    }

    /// Puts a node halfway between the one with the greatest error and its worst neighbour, whose errors fall to α E.
    fn insert(&mut self) {
        let by_error = |a: &usize, b: &usize| self.errors[*a].total_cmp(&self.errors[*b]).then(b.cmp(a));
        let worst = (0..self.errors.len()).max_by(by_error).expect("there are nodes");
        let partner = self.network.neighbours(worst).max_by(by_error).expect("every node has an edge");
        let network = Rc::make_mut(&mut self.network);
        let node = network.add_between(worst, partner);
        network.disconnect(worst, partner);
        for old in [worst, partner] {
            network.connect(old, node);
            self.errors[old] *= ERROR_AFTER_INSERTION;
        }
        self.errors.push(self.errors[worst]);
        self.utilities.push(self.utilities[worst].midpoint(self.utilities[partner]));
        self.last = Event::Grew;
    }
}

#[async_trait(?Send)]
impl Algorithm for GrowingGas {
    fn is_done(&self) -> bool {
        self.has_settled() && self.motion.as_ref().is_none_or(|motion| motion.step >= motion::STEPS)
    }

    async fn watched_step(&mut self) {
        self.before = None;
        let mut before = self.clone();
        self.step().await;
        before.points = self.points.clone();
        self.before = Some(Rc::new(before));
    }

    async fn step(&mut self) {
        if let (true, Some(motion)) = (self.has_settled(), &mut self.motion) {
            report("Following the data", motion.step, motion::STEPS);
            (self.points, self.growth) = (motion.advance(), None);
            self.learn(3 * self.max_nodes.max(self.insert_every)).await;
            self.last = Event::Adapted;
            return;
        }
        let (growing, span) = (self.is_growing(), self.end() - self.began);
        self.growth.take_if(|_| !growing);
        if self.signals < SINGLE_SIGNALS {
            return self.single_signal();
        }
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
        if growing {
            return self.grow(batch).await;
        }
        let mean = self.learn(batch).await / batch as f64;
        self.steps_since_record = if mean < 0.99 * self.record { 0 } else { self.steps_since_record + 1 };
        self.record = self.record.min(mean);
    }

    async fn error(&self) -> Option<f64> {
        match self.growth.as_ref().and_then(|growth| growth.after(self.signals)) {
            Some(stage) => Some(stage.error),
            None => Some(self.network.error(&self.points).await),
        }
    }

    fn footprint(&self) -> usize {
        2 * self.network.footprint()
            + self.motion.as_ref().map_or(0, |_| 16 * self.points.len() * self.points.columns())
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let Intervention::Rows(grown) = intervention else { return false };
        // New rows get their share of new nodes, or a full-grown gas could only stretch towards them.
        let share = 1.0 - self.points.len() as f64 / grown.len() as f64;
        let extra = ((share * self.errors.len() as f64).ceil() as usize).min(MOST_NODES as usize - self.max_nodes);
        (self.max_nodes, self.extra_nodes) = (self.max_nodes + extra, self.extra_nodes + extra);
        (self.points, self.began, self.last) = (grown.clone(), self.signals, Event::RowsAdded);
        (self.record, self.steps_since_record) = (f64::INFINITY, 0);
        self.motion.iter_mut().for_each(|motion| (motion.home, motion.step) = (grown.clone(), 0));
        (self.before, self.growth) = (None, None);
        self.partition.renew();
        true
    }
}
