//! X-means (Pelleg and Moore 2000): k-means that chooses k by trying to split its clusters.

mod algorithm;
mod bic;
mod story;

pub use bic::Bic;

use super::kmeans::{Lloyd, plus_plus};
use super::{Entry, Setup, Started};
use crate::error::Result;
use crate::settings::{About, Setting, Settings};
use algorithm::{Model, Phase, XMeans};

const MIN_K: Setting =
    Setting::count("minK", "Fewest clusters", 1, 1000).default(1.0).help("The search starts with this many.");
const MAX_K: Setting = Setting::count("maxK", "Most clusters", 1, 1000)
    .help("The search ends here. By default 20, or twice the fewest.")
    .slider(1.0, 30.0);
const KEEP: Setting =
    Setting::choice("keep", "Each round keeps", &[("best", "The one best split"), ("all", "All that raise their BIC")])
        .help("Keeping all is the published rule. It stalls on symmetric data, and can jump past the best k.");

const ABOUT: About = About {
    name: "xmeans",
    label: "X-means",
    summary: "k-means that finds k itself: it keeps splitting clusters, and returns to the model with the best BIC score.",
    settings: &[MIN_K, MAX_K, KEEP],
};

pub(super) const ENTRY: Entry = Entry {
    tries_unscaled: |_| true,
    if_one: "No split raised the BIC, so the rows look like one round cloud. To divide them anyway, raise the fewest clusters.",
    validate: |settings, _| range(settings).map(drop),
    ..Entry::new(ABOUT, super::SSE, |setup| Box::pin(start(setup)))
};

fn range(settings: &Settings) -> Result<[usize; 2]> {
    let min = settings.count(&MIN_K);
    let max = settings.count_or(&MAX_K, (2 * min).max(20));
    if max < min { Err(MAX_K.refusal(max, format!("at least minK, which is {min}"))) } else { Ok([min, max]) }
}

async fn start(Setup { points, settings, mut random, .. }: Setup) -> Started {
    let [min_k, max_k] = range(&settings)?;
    let bic = Bic::new(&points).await;
    let centres = points.select(plus_plus(&points, min_k, &mut random).await);
    let model = Model::of(Lloyd::roughly(points, centres).await, bic).await;
    let (history, keep_all) = (vec![[model.k() as f64, model.bic]], settings.choice(&KEEP) == "all");
    Ok(Box::new(XMeans {
        best: model.clone(),
        model,
        trials: Vec::new(),
        history,
        phase: Phase::Refined,
        bic,
        max_k,
        keep_all,
        random,
    }))
}
