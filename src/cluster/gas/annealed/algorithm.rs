use crate::cluster::gas::Network;
use crate::cluster::gas::partition::Partition;
use crate::cluster::gas::signal::Signal;
use crate::cluster::{Algorithm, Intervention};
use crate::distance::{Padded, Points, floats, two_least};
use crate::pace::{in_slices, report};
use crate::random::Random;
use async_trait::async_trait;
use std::rc::Rc;

const STEPS: usize = 80;

/// The winner's pull, at the start and at the end.
const RATES: [f32; 2] = [0.5, 0.02];

/// Nodes that would move less than e to the minus this, against the winner, stay still.
const FAINTEST: f32 = 5.0;

pub const MAX_AGE: usize = 40;

#[derive(Clone)]
pub struct Annealed {
    pub points: Rc<Points>,
    pub network: Network,
    /// For a Kohonen map, the cells along a side.
    pub side: Option<usize>,
    pub step: usize,
    pub signals: usize,
    pub rewound: bool,
    /// In a watched run, the network before the last step.
    pub before: Option<Rc<Annealed>>,
    /// Within a step, the last signal, and how many of the step's came before it.
    pub last: Option<(Rc<Signal>, usize)>,
    pub partition: Partition,
    pub random: Random,
}

impl Annealed {
    pub fn signals_before(&self, step: usize) -> usize {
        (self.signals as u64 * step as u64 / STEPS as u64) as usize
    }

    /// The rate ε and the reach λ (or σ) in the last step. Each decays as x₀ (x₁ / x₀)^(t / T).
    pub fn schedule(&self) -> (f32, f32) {
        let decayed = |[from, to]: [f32; 2]| from * (to / from).powf(self.step as f32 / STEPS as f32);
        let reach =
            self.side.map_or([self.network.nodes.len() as f32 / 8.0 + 1.0, 0.05], |side| [side as f32 / 2.0, 0.2]);
        (decayed(RATES), decayed(reach))
    }

    /// h = exp(−rank / λ), or exp(−offset² / 2σ²) along one side of the lattice, as far as it matters.
    pub fn falloff(&self, reach: f32) -> Vec<f32> {
        let exponent =
            |far: usize| if self.side.is_some() { (far as f32 / reach).powi(2) / 2.0 } else { far as f32 / reach };
        (0..self.side.unwrap_or(self.network.nodes.len()))
            .map(exponent)
            .take_while(|&exponent| exponent < FAINTEST)
            .map(|exponent| (-exponent).exp())
            .collect()
    }

    /// Learns from some signals, at this step's rate and reach.
    pub async fn learn(&mut self, signals: usize) {
        let (rate, reach) = self.schedule();
        let (falloff, mut costs, mut ranks) = (self.falloff(reach), Vec::new(), Vec::new());
        in_slices(signals, 4 * self.network.nodes.work(), |signals| {
            signals.for_each(|_| self.signal(rate, &falloff, &mut costs, &mut ranks))
        })
        .await;
    }

    /// The signals of the last step.
    pub fn batch(&self) -> usize {
        self.signals_before(self.step) - self.signals_before(self.step - 1)
    }

    /// Draws a signal ξ, and moves each node by w ← w + ε h (ξ − w).
    fn signal(&mut self, rate: f32, falloff: &[f32], costs: &mut Padded, ranks: &mut Vec<u64>) {
        let row = self.random.below(self.points.len());
        let signal = self.points.values(row);
        self.network.nodes.costs(self.points.row(row), costs);
        let by_rank = self.side.is_none() && falloff.len() > 1;
        if by_rank {
            ranks.clear();
            ranks.extend(floats(costs).iter().zip(0..).map(|(cost, node)| u64::from(cost.to_bits()) << 32 | node));
            ranks.select_nth_unstable(falloff.len() - 1);
            ranks[..falloff.len()].sort_unstable();
        }
        let [(winner, _), (runner_up, _)] = two_least(costs);
        self.network.learn_edge(winner, runner_up, MAX_AGE);
        match self.side {
            Some(side) => {
                let around = |middle: usize| {
                    ((middle + 1).saturating_sub(falloff.len())..side.min(middle + falloff.len()))
                        .map(move |line| (line, falloff[line.abs_diff(middle)]))
                };
                for (line, down) in around(winner / side) {
                    around(winner % side).for_each(|(column, across)| {
                        self.network.pull(line * side + column, signal, rate * down * across)
                    });
                }
            }
            None if by_rank => ranks
                .iter()
                .zip(falloff)
                .for_each(|(&node, share)| self.network.pull(node as u32 as usize, signal, rate * share)),
            None => self.network.pull(winner, signal, rate),
        }
    }
}

#[async_trait(?Send)]
impl Algorithm for Annealed {
    fn is_done(&self) -> bool {
        self.step >= STEPS && self.last.is_none()
    }

    async fn step(&mut self) {
        report("Training the network", self.step, STEPS);
        (self.step, self.rewound) = (self.step + 1, false);
        self.learn(self.batch()).await;
    }

    async fn watched_step(&mut self) {
        self.before = None;
        self.before = Some(Rc::new(self.clone()));
        self.step().await;
    }

    async fn error(&self) -> Option<f64> {
        Some(self.network.error(&self.points).await)
    }

    fn footprint(&self) -> usize {
        2 * self.network.footprint()
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let Intervention::Rows(grown) = intervention else { return false };
        (self.points, self.step, self.rewound) = (grown.clone(), self.step.min(STEPS / 4), true);
        self.before = None;
        self.partition.renew();
        true
    }
}
