//! DBSCAN (Ester and others 1996). Clusters are grown in the order of their first core rows, as in
//! scikit-learn, so a border row goes to the same cluster there. The steps replay that growth.

mod algorithm;
mod story;

use super::{Entry, Setup, Started};
use crate::distance::{Neighbours, Points};
use crate::order::Order;
use crate::random::sample_rows;
use crate::settings::{About, Setting};
use algorithm::{Dbscan, Growth};

const EPS: Setting = Setting::number("eps", "ε", 1e-300, 1e300)
    .help("The radius of a neighbourhood, in scaled units. By default, a little over what nineteen rows in twenty need to be core rows.").distance_slider();
const MIN_ROWS: Setting = Setting::count("minRows", "minPts", 1, 100_000)
    .default(5.0)
    .help("A core row has this many within ε, itself included.")
    .slider(1.0, 30.0);

const ABOUT: About = About {
    name: "dbscan",
    label: "DBSCAN",
    summary: "A cluster spreads from each core row to all within ε of it. Rows that it never reaches are noise.",
    settings: &[EPS, MIN_ROWS],
};

pub(super) const ENTRY: Entry = Entry {
    pairwise: true,
    is_exact: true,
    if_one: "There is one cluster, because a chain of crowded rows reaches everywhere. Try a smaller ε, or raise minPts.",
    if_none: "Nearly all rows are noise, because few have enough neighbours within ε. Try a larger ε, or lower minPts.",
    ..Entry::new(ABOUT, "Rows in no cluster", |setup| Box::pin(start(setup)))
};

async fn start(Setup { points, settings, preview, .. }: Setup) -> Started {
    let (min_rows, neighbours) = (settings.count(&MIN_ROWS), Neighbours::of(&points).await);
    let eps = match settings.optional(&EPS) {
        Some(eps) => eps,
        None => usual_radius(&points, &neighbours, min_rows).await * points.unit(),
    };
    Ok(Box::new(Dbscan::of(Growth::of(points.clone(), neighbours, eps, min_rows, &preview).await)))
}

/// 1.1 times the 95th percentile of the k-distance, with k = `min_rows`.
async fn usual_radius(points: &Points, neighbours: &Neighbours<'_>, min_rows: usize) -> f64 {
    let mut needed = Vec::new();
    for row in sample_rows(points.len(), 500) {
        needed.push(neighbours.reach(row, min_rows.max(2)).await);
    }
    needed.order_by(f64::total_cmp);
    // Where nearly every row has many equals, a reach of 0 would make each distinct value a cluster.
    let mut usual = needed[needed.len() * 19 / 20];
    if usual == 0.0 {
        let to_others = |row: usize| {
            (0..points.len()).step_by(points.len().div_ceil(5000)).map(move |other| points.exact(row, other))
        };
        let distances = sample_rows(points.len(), 20).into_iter().flat_map(to_others);
        usual = distances.filter(|&distance| distance > 0.0).reduce(f64::min).unwrap_or(1.0);
    }
    1.1 * usual
}
