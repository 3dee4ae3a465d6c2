//! Networks of a fixed size, in which ever fewer nodes follow each signal, ever less far. The neural
//! gas (Martinetz and Schulten 1991) and the Kohonen map (1982) differ only in which nodes those are.

use super::split::{SPLIT, Split};
use super::{MOST_NODES, Network, natural_size};
use crate::cluster::kmeans::random_rows;
use crate::cluster::{Edge, Entry, Intervention, Method, Scene, Setup, Started};
use crate::distance::{Points, floats, two_least};
use crate::pace::{in_slices, report};
use crate::random::Random;
use crate::settings::{About, Setting};
use crate::words::{grouped, rounded};
use async_trait::async_trait;
use std::rc::Rc;
use wide::f32x4;

const NODES: Setting = Setting::count("nodes", "Nodes", 2, MOST_NODES)
    .help("The size of the gas. By default it follows the number of rows.");
/// The `side` option of a Kohonen map.
pub const SIDE: Setting = Setting::count("side", "Cells per side", 2, 32)
    .help("The map is a square of cells. By default it follows the number of rows.");
const SIGNALS: Setting = Setting::count("signals", "Signals", 1, 10_000_000)
    .help("How many random rows it learns from. By default, 150 for each node.")
    .advanced();

const STEPS: usize = 80;
/// The winner's pull, at the start and at the end.
const RATES: [f32; 2] = [0.5, 0.02];
/// Nodes that would move less than e to the minus this, against the winner, stay still.
const FAINTEST: f32 = 5.0;
const MAX_AGE: usize = 40;

const GAS: About = About {
    name: "neural-gas",
    label: "Neural gas",
    summary: "A fixed number of nodes. Each random row pulls them by their rank in nearness, and ever fewer follow.",
    settings: &[NODES, SPLIT, SIGNALS],
};
const MAP: About = About {
    name: "som",
    label: "Kohonen map",
    summary: "A sheet of cells that unfolds over the data: each random row pulls its nearest cell and the cells around that one.",
    settings: &[SIDE, SPLIT, SIGNALS],
};

pub const GAS_ENTRY: Entry = super::entry(GAS, "Distance to nearest node", |setup| Box::pin(start(setup, false)));
pub const MAP_ENTRY: Entry = super::entry(MAP, "Distance to nearest cell", |setup| Box::pin(start(setup, true)));

async fn start(Setup { points, settings, mut random }: Setup, lattice: bool) -> Started {
    let size = natural_size(points.len());
    let side = lattice.then(|| settings.count_or(&SIDE, size.isqrt().max(2)));
    let nodes = side.map_or(settings.count_or(&NODES, size), |side| side * side);
    let network =
        Network::new(&points.select(random_rows(&points, nodes, &mut random).into_iter().cycle().take(nodes)));
    let signals = settings.count_or(&SIGNALS, 150 * nodes);
    Ok(Box::new(Annealed {
        points,
        network,
        side,
        step: 0,
        signals,
        rewound: false,
        split: Split::chosen(&settings),
        random,
    }))
}

#[derive(Clone)]
struct Annealed {
    points: Rc<Points>,
    network: Network,
    /// For a Kohonen map, the cells along a side.
    side: Option<usize>,
    step: usize,
    signals: usize,
    rewound: bool,
    split: Split,
    random: Random,
}

impl Annealed {
    fn signals_before(&self, step: usize) -> usize {
        (self.signals as u64 * step as u64 / STEPS as u64) as usize
    }

    /// The winner's pull, and how far down the ranks or across the lattice it reaches, in the last step.
    fn schedule(&self) -> (f32, f32) {
        let decayed = |[from, to]: [f32; 2]| from * (to / from).powf(self.step as f32 / STEPS as f32);
        let reach =
            self.side.map_or([self.network.nodes.len() as f32 / 8.0 + 1.0, 0.05], |side| [side as f32 / 2.0, 0.2]);
        (decayed(RATES), decayed(reach))
    }

    /// The pull by rank, or by offset along one side of the lattice, as far as it matters.
    fn falloff(&self, reach: f32) -> Vec<f32> {
        let exponent =
            |far: usize| if self.side.is_some() { (far as f32 / reach).powi(2) / 2.0 } else { far as f32 / reach };
        (0..self.side.unwrap_or(self.network.nodes.len()))
            .map(exponent)
            .take_while(|&exponent| exponent < FAINTEST)
            .map(|exponent| (-exponent).exp())
            .collect()
    }

    fn signal(&mut self, rate: f32, falloff: &[f32], costs: &mut Vec<f32x4>, ranks: &mut Vec<u64>) {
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
impl Method for Annealed {
    fn next_step(&self) -> Option<&'static str> {
        (self.step < STEPS).then_some("Learn")
    }

    async fn step(&mut self) {
        report("Training the network", self.step, STEPS);
        (self.step, self.rewound) = (self.step + 1, false);
        let (rate, reach) = self.schedule();
        let (falloff, mut costs, mut ranks) = (self.falloff(reach), Vec::new(), Vec::new());
        let batch = self.signals_before(self.step) - self.signals_before(self.step - 1);
        in_slices(batch, 4 * self.network.nodes.work(), |signals| {
            signals.for_each(|_| self.signal(rate, &falloff, &mut costs, &mut ranks))
        })
        .await;
    }

    fn sentence(&self) -> String {
        let (rate, reach) = self.schedule();
        let so_far = format!(
            "After {} signals, the winner moves {:.0}% of the way to each",
            grouped(self.signals_before(self.step)),
            100.0 * rate
        );
        match (self.step, self.side) {
            _ if self.rewound => "You added rows, and the network warms up again to learn them.".into(),
            (0, Some(side)) => format!("{side}×{side} cells start on random rows, so the sheet is crumpled."),
            (0, None) => format!("{} nodes start on random rows.", self.network.nodes.len()),
            _ if self.falloff(reach).len() == 1 => format!("{so_far}, and no other node follows."),
            (_, Some(_)) => format!(
                "{so_far}, and cells within about {} of it follow.",
                rounded((reach * 20.0).round() as f64 / 10.0)
            ),
            (_, None) => format!("{so_far}, and the next {} nearest follow.", self.falloff(reach).len() - 1),
        }
    }

    async fn scene(&self) -> Scene {
        let mut scene = self.split.scene(&self.network, &self.points).await;
        if let Some(side) = self.side {
            let across = (0..side * side).filter(|cell| cell % side + 1 < side).map(|cell| [cell, cell + 1]);
            let lattice = across.chain((side..side * side).map(|cell| [cell - side, cell]));
            scene.edges = lattice
                .map(|ends| Edge { ends, weak: scene.prototypes[ends[0]].cluster != scene.prototypes[ends[1]].cluster })
                .collect();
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
        (self.points, self.step, self.rewound) = (grown.clone(), self.step.min(STEPS / 4), true);
        self.split.renew();
        true
    }
}
