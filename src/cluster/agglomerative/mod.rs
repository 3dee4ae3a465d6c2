//! Agglomerative clustering. The fast algorithms find merges out of order, so the whole tree is
//! built first and the steps replay it.

mod algorithm;
mod chain;
mod matrix;
mod measure;
mod merges;
mod story;
mod ward;

pub use merges::{Merge, by_average_linkage, merges};
pub(super) use merges::{spanning_merges, tree_of};

use super::tree::Tree;
use super::{Entry, K, Setup, Started, space};
use crate::distance::{Distance, Metric};
use crate::error::{Result, limit_rows};
use crate::settings::{About, Setting, Settings};
use crate::words::grouped;
use algorithm::Merging;
use merges::precise_merges;
use std::rc::Rc;

const LINKAGE: Setting = Setting::choice(
    "linkage",
    "Linkage",
    &[
        ("auto", "Automatic"),
        ("ward", "Ward: least added error"),
        ("single", "Single: nearest rows"),
        ("complete", "Complete: farthest rows"),
        ("average", "Average: all pairs"),
    ],
)
.help("How the distance between two clusters is measured. Automatic is Ward, or average under Manhattan and Gower distance and on a distance matrix.").main();

const MOST_ROWS: usize = 200_000;
/// At worst, complete and average linkage hold a distance for every pair.
const MOST_ROWS_WITH_MATRIX: usize = 25_000;

const ABOUT: About = About {
    name: "agglomerative",
    label: "Hierarchical, merging",
    summary: "Agglomerative: every row starts alone, and the two nearest clusters merge until k are left.",
    settings: &[K, LINKAGE],
};

pub(super) const ENTRY: Entry = Entry {
    validate,
    pairwise: true,
    is_exact: true,
    ..Entry::new(ABOUT, "Height of the last merge", |setup| Box::pin(start(setup)))
};

/// How far apart two clusters are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Linkage {
    /// min d(a, b).
    Single,
    /// max d(a, b).
    Complete,
    /// Σ d(a, b) / (nₐ n_b).
    Average,
    /// √(2 ΔSSE) = ‖μₐ − μ_b‖ √(2 nₐ n_b / (nₐ + n_b)), as in SciPy.
    Ward,
}

impl Linkage {
    fn chosen(settings: &Settings, are_given: bool) -> Result<Self> {
        let metric = Metric::chosen(settings);
        let manhattan = metric.distance() == Distance::Manhattan && space::is_on_features(settings);
        Ok(match settings.choice(&LINKAGE) {
            "single" => Self::Single,
            "complete" => Self::Complete,
            "average" => Self::Average,
            "ward" if manhattan => {
                let accepted = format!("“single”, “complete” or “average” under {} distance", metric.name());
                return Err(LINKAGE.refusal("ward", accepted));
            }
            "auto" if manhattan || are_given => Self::Average,
            _ => Self::Ward,
        })
    }
}

fn validate(settings: &Settings, rows: usize) -> Result<()> {
    let linkage = Linkage::chosen(settings, false)?;
    limit_rows("Merging", rows, MOST_ROWS, "No linkage takes more; hierarchical splitting does, or use a sample.")?;
    if matches!(linkage, Linkage::Single | Linkage::Ward) {
        return Ok(());
    }
    let advice = format!("Single and Ward linkage take up to {}.", grouped(MOST_ROWS));
    limit_rows(&format!("{linkage:?} linkage"), rows, MOST_ROWS_WITH_MATRIX, &advice)
}

async fn start(Setup { points, settings, shelf, preview, .. }: Setup) -> Started {
    let (rows, linkage) = (points.len(), Linkage::chosen(&settings, points.are_given())?);
    let merging = |tree| Merging {
        points: points.clone(),
        linkage,
        tree,
        clusters: rows,
        before: Some(rows),
        k: settings.count(&K),
    };
    let merge_all = async {
        preview.offer(0, || merging(Rc::new(Tree { order: (0..rows as u32).collect(), nodes: Vec::new() })));
        Ok(tree_of(&precise_merges(&points, linkage).await?, rows))
    };
    Ok(Box::new(merging(shelf.get(&points, format!("{linkage:?} linkage"), merge_all).await?)))
}
