//! Spectral clustering (Ng, Jordan and Weiss 2002), on a graph of nearest neighbours.

mod algorithm;
mod story;

use super::{Entry, K, Setup, Started};
use crate::error::{Result, limit_rows};
use crate::settings::{About, Setting, Settings};
use algorithm::Spectral;

const MOST_ROWS: usize = 50_000;
const MOST_CLUSTERS: usize = 100;

const NEIGHBOURS: Setting = Setting::count("neighbours", "Neighbours", 1, 500)
    .help("Each row is joined to this many others. By default 10, or fewer if the clusters must be small.")
    .slider(1.0, 40.0);

const ABOUT: About = About {
    name: "spectral",
    label: "Spectral",
    summary: "Joins each row to its neighbours, and cuts that graph where it is thinnest, by its eigenvectors.",
    settings: &[K, NEIGHBOURS],
};

pub(super) const ENTRY: Entry =
    Entry { validate, pairwise: true, ..Entry::new(ABOUT, "Normalised cut", |setup| Box::pin(start(setup))) };

fn validate(settings: &Settings, rows: usize) -> Result<()> {
    if settings.count(&K) > MOST_CLUSTERS {
        return Err(K.refusal(settings.count(&K), format!("at most {MOST_CLUSTERS} for spectral clustering")));
    }
    limit_rows("Spectral clustering", rows, MOST_ROWS, "The growing gas also follows shapes, and takes any number.")
}

async fn start(Setup { points, settings, random, .. }: Setup) -> Started {
    let k = settings.count(&K);
    let neighbours = settings.count_or(&NEIGHBOURS, (points.len() / (2 * k)).clamp(2, 10)).min(points.len() - 1);
    Ok(Box::new(Spectral::new(points, k, neighbours, random).await))
}
