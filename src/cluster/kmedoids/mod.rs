//! k-medoids: PAM's BUILD (Kaufman and Rousseeuw 1990), and FasterPAM's swaps (Schubert and Rousseeuw 2021).

mod algorithm;
mod story;

use super::{Entry, K, Setup, Started};
use crate::error::{Result, limit_rows};
use crate::settings::{About, Setting, Settings};
use algorithm::KMedoids;

/// A pass over the rows measures every pair.
const MOST_ROWS: usize = 50_000;
/// Each medoid keeps its distance to each row.
const MOST_KEPT: usize = 25_000_000;
/// BUILD makes such a pass for each medoid, so it is used unasked only for this many distances.
const MOST_BUILT: usize = 5_000_000;

const INIT: Setting =
    Setting::choice("init", "Start from", &[("auto", "Automatic"), ("build", "BUILD"), ("random", "Random rows")])
        .or_rows()
        .help("BUILD adds the most helpful medoid, one at a time. Automatic is BUILD for few rows, and else random.");

const ABOUT: About = About {
    name: "kmedoids",
    label: "k-medoids (PAM)",
    summary: "Like k-means, but each centre is one of the rows. It takes any distance, and outliers pull less.",
    settings: &[K, INIT],
};

pub(super) const ENTRY: Entry =
    Entry { validate, pairwise: true, ..Entry::new(ABOUT, "Total distance", |setup| Box::pin(start(setup))) };

fn validate(settings: &Settings, rows: usize) -> Result<()> {
    let most = MOST_ROWS.min(MOST_KEPT / settings.count(&K));
    limit_rows("k-medoids with this k", rows, most, "k-means takes any number, or use a sample.")
}

async fn start(Setup { points, settings, mut random, .. }: Setup) -> Started {
    let (rows, given) = (points.len(), settings.rows(&INIT, points.len())?);
    let k = given.as_ref().map_or(settings.count(&K), Vec::len);
    if settings.given(&K).is_some() && settings.count(&K) != k {
        return Err(K.refusal(settings.count(&K), format!("{k}, the number of rows in init")));
    }
    let is_built = match settings.choice(&INIT) {
        "auto" => rows.saturating_mul(rows).saturating_mul(k) <= MOST_BUILT,
        chosen => chosen == "build",
    };
    // One medoid has no second to hand its rows to, and BUILD finds the very best.
    let first = given.or_else(|| (!is_built).then(|| random.distinct(rows, k))).filter(|first| first.len() > 1);
    Ok(Box::new(KMedoids::new(points, k, first).await))
}
