//! Networks of a fixed size, in which ever fewer nodes follow each signal, ever less far. The neural
//! gas (Martinetz and Schulten 1991) and the Kohonen map (1982) differ only in which nodes those are.

mod algorithm;
mod story;

use super::partition::{Partition, SPLIT};
use super::{MOST_NODES, Network, natural_size};
use crate::cluster::kmeans::random_rows;
use crate::cluster::{Entry, Setup, Started};
use crate::settings::{About, Setting};
use algorithm::Annealed;

const NODES: Setting = Setting::count("nodes", "Nodes", 2, MOST_NODES)
    .help("The size of the gas. By default it follows the number of rows.")
    .slider(2.0, 200.0);
/// The `side` option of a Kohonen map.
pub const SIDE: Setting = Setting::count("side", "Cells per side", 2, 32)
    .help("The map is a square of cells. By default it follows the number of rows.")
    .slider(2.0, 20.0);
const SIGNALS: Setting = Setting::count("signals", "Signals", 1, 10_000_000)
    .help("How many random rows it learns from. By default, 150 for each node.")
    .advanced();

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

async fn start(Setup { points, settings, mut random, shelf, .. }: Setup, lattice: bool) -> Started {
    let size = natural_size(points.len());
    let side = lattice.then(|| settings.count_or(&SIDE, size.isqrt().max(2)));
    let nodes = side.map_or(settings.count_or(&NODES, size), |side| side * side);
    let network =
        Network::new(&points.select(random_rows(&points, nodes, &mut random).into_iter().cycle().take(nodes)));
    let signals = settings.count_or(&SIGNALS, 150 * nodes);
    Ok(Box::new(Annealed {
        network,
        side,
        step: 0,
        signals,
        rewound: false,
        before: None,
        last: None,
        partition: Partition::chosen(&settings, &points, &shelf),
        points,
        random,
    }))
}
