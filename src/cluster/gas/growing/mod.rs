//! Growing neural gas (Fritzke 1995), as used by Chernov, Butakova and Shevchuk (2020).

mod algorithm;
mod growth;
mod motion;
mod story;

use super::partition::{Partition, SPLIT};
use super::{MOST_NODES, Network, natural_size};
use crate::cluster::kmeans::random_rows;
use crate::cluster::{Entry, Setup, Started};
use crate::distance::Distance;
use crate::settings::{About, SEED, Setting};
use algorithm::{Event, GrowingGas};
use motion::Motion;
use std::rc::Rc;

const MAX_NODES: Setting = Setting::count("maxNodes", "Most nodes", 2, MOST_NODES)
    .help("The gas grows to this size, and rows that you add bring their share on top. By default it follows the number of rows.")
    .slider(2.0, 200.0);
const MOTION: Setting =
    Setting::choice("motion", "The data", &[("still", "Lie still"), ("drift", "Drift"), ("jump", "Jump")])
        .help("Once the gas has settled, the outermost group of rows goes to an empty place and comes back.")
        .main();
const UTILITY: Setting = Setting::choice("utility", "Useless nodes", &[("off", "Stay"), ("on", "Go (utility)")])
    .help("Fritzke's utility: a full-grown gas takes away the node that it would miss least, to put one where the error is.")
    .main();
const UTILITY_RATIO: Setting = Setting::number("utilityRatio", "k, for utility", 0.01, 1e6)
    .default(3.0)
    .help("A node goes when the largest error is this many times its utility.")
    .advanced();
const SIGNALS: Setting = Setting::count("signals", "Signals", 1, 10_000_000)
    .help("Stops after this many random rows. By default it stops once it is full grown and its error no longer falls.")
    .advanced();
const INSERT_EVERY: Setting = Setting::count("insertEvery", "λ, signals per node", 1, 100_000)
    .default(100.0)
    .help("How long the gas learns before it grows a node.")
    .advanced();
const WINNER_RATE: Setting = Setting::number("winnerRate", "ε_b, winner's pull", 0.0, 1.0)
    .default(0.1)
    .help("How far the nearest node moves towards a signal.")
    .advanced();
const NEIGHBOUR_RATE: Setting = Setting::number("neighbourRate", "ε_n, neighbours' pull", 0.0, 1.0)
    .default(0.003)
    .help("How far the winner's neighbours move.")
    .advanced();
const MAX_AGE: Setting = Setting::count("maxAge", "a_max, edge lifetime", 1, 100_000)
    .default(50.0)
    .help("An edge goes when its nodes have won this often without renewing it.")
    .advanced();

const ABOUT: About = About {
    name: "growing-gas",
    label: "Growing neural gas",
    summary: "A net that starts with two nodes, grows where it fits the data worst, and tears where there are none.",
    settings: &[
        MAX_NODES,
        MOTION,
        UTILITY,
        SPLIT,
        SIGNALS,
        INSERT_EVERY,
        WINNER_RATE,
        NEIGHBOUR_RATE,
        MAX_AGE,
        UTILITY_RATIO,
    ],
};

pub const ENTRY: Entry = super::entry(ABOUT, "Distance to nearest node", |setup| Box::pin(start(setup)));

async fn start(Setup { points, settings, mut random, shelf, .. }: Setup) -> Started {
    let motion = match settings.choice(&MOTION) {
        "still" => None,
        moving if points.distance() == Distance::Cosine => {
            return Err(MOTION.refusal(moving, "“still” under cosine distance"));
        }
        moving => Some(Motion::of(points.clone(), moving == "jump").await),
    };
    let first = random_rows(&points, 2, &mut random);
    let learning = [SEED, INSERT_EVERY, WINNER_RATE, NEIGHBOUR_RATE, MAX_AGE].map(|setting| settings.number(&setting));
    let growth = format!("growth by {learning:?}, utility {}", settings.choice(&UTILITY));
    Ok(Box::new(GrowingGas {
        network: Network::new(&points.select(first.into_iter().cycle().take(2))).into(),
        errors: vec![0.0; 2],
        utilities: vec![0.0; 2],
        utility_ratio: (settings.choice(&UTILITY) == "on").then(|| settings.number(&UTILITY_RATIO)),
        replaced: 0,
        motion,
        growth: shelf.expects_more.then(|| Rc::clone(shelf.place(&points, growth).get_or_init(Rc::default))),
        before: None,
        error_weight: 1.0,
        signals: 0,
        budget: settings.optional(&SIGNALS).map(|signals| signals as usize),
        began: 0,
        record: f64::INFINITY,
        steps_since_record: 0,
        last: Event::Started,
        max_nodes: settings.count_or(&MAX_NODES, natural_size(points.len())),
        extra_nodes: 0,
        insert_every: settings.count(&INSERT_EVERY),
        rates: [WINNER_RATE, NEIGHBOUR_RATE].map(|rate| settings.number(&rate) as f32),
        max_age: settings.count(&MAX_AGE),
        partition: Partition::chosen(&settings, &points, &shelf),
        points,
        random,
    }))
}
