//! HDBSCAN (Campello, Moulavi and Sander 2013), with scikit-learn's defaults. The hierarchy is built first, and the
//! steps go down through it.

mod algorithm;
mod condensed;
mod cores;
mod story;

pub use condensed::{Branch, CondensedTree};

use super::{Entry, Setup, Started};
use crate::error::{Result, limit_rows};
use crate::settings::{About, Setting, Settings};
use algorithm::{Hdbscan, Hierarchy};

const MOST_ROWS: usize = 200_000;

const MIN_CLUSTER_SIZE: Setting = Setting::count("minClusterSize", "Least size", 2, 100_000)
    .default(5.0)
    .help("A group with fewer rows is no cluster, but noise that falls out of one.")
    .slider(2.0, 100.0);
const MIN_ROWS: Setting = Setting::count("minRows", "minPts", 1, 100_000)
    .help("A row's core distance reaches this many rows, itself included. By default, the least size of a cluster.")
    .slider(1.0, 30.0);

const ABOUT: About = About {
    name: "hdbscan",
    label: "HDBSCAN",
    summary: "DBSCAN at every ε at once. It keeps the clusters that last longest, so their densities may differ.",
    settings: &[MIN_CLUSTER_SIZE, MIN_ROWS],
};

pub(super) const ENTRY: Entry = Entry {
    validate,
    pairwise: true,
    if_none: "Nearly all rows are noise, because they never part into two groups of the least size. Try a smaller one.",
    ..Entry::new(ABOUT, "Rows in no cluster", |setup| Box::pin(start(setup)))
};

fn validate(_: &Settings, rows: usize) -> Result<()> {
    limit_rows("HDBSCAN", rows, MOST_ROWS, "DBSCAN takes more, or use a sample.")
}

async fn start(Setup { points, settings, shelf, preview, .. }: Setup) -> Started {
    let min_size = settings.count(&MIN_CLUSTER_SIZE);
    let min_rows = settings.count_or(&MIN_ROWS, min_size);
    let cores = cores::cores(&points, min_rows, &shelf).await?;
    let unjoined = Hierarchy::unjoined(points, min_size, min_rows, cores);
    preview.offer(0, || Hdbscan::of(unjoined.clone()));
    Ok(Box::new(Hdbscan::of(unjoined.joined().await)))
}
