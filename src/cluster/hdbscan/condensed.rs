//! The condensed tree as it is shown.

use super::algorithm::{Cluster, Hdbscan, Hierarchy, Stage};
use crate::quantile::quantile;
use serde::{Deserialize, Serialize};

const MOST_BRANCHES: usize = 401;
/// A branch's width is measured at this many densities.
const HEIGHTS: usize = 32;

/// Clusters that narrow and split as the density λ rises.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CondensedTree {
    /// The number of rows.
    pub rows: usize,
    /// The λ at the foot of the figure. The densest few rows would squeeze all the rest.
    pub deepest: f64,
    /// The λ that has been reached, until the clusters are chosen.
    pub level: Option<f64>,
    /// The root first.
    pub branches: Vec<Branch>,
}

/// One cluster's life.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Branch {
    /// Its middle, counted in rows from the left.
    pub middle: f64,
    /// Rising λ, each with the number of rows that are left.
    pub sizes: Vec<(f64, usize)>,
    /// The first of its two children, if they have been born.
    pub children: Option<usize>,
    /// A row whose colour it has, if it is a cluster now or lies below one.
    pub row: Option<usize>,
    /// Its stability, if it was chosen.
    pub stability: Option<f64>,
}

impl Hdbscan {
    pub fn condensed_tree(&self, labels: &[i32]) -> CondensedTree {
        let Hierarchy { order, clusters, falls, .. } = &*self.hierarchy;
        let finite = falls.iter().map(|&lambda| lambda as f32).filter(|lambda| lambda.is_finite()).chain([0.0]);
        let last_birth = clusters.iter().rfind(|cluster| cluster.is_chosen).map_or(0.0, |cluster| cluster.birth);
        let deepest = f64::from(quantile(finite, 0.9)).max(1.2 * last_birth);
        let deepest = if deepest > 0.0 { deepest } else { 1.0 };
        let (born, level) = match self.stage() {
            Stage::Cores | Stage::Tree => (0, Some(0.0)),
            Stage::Level(first) => (first + 2, Some(clusters[first].birth)),
            Stage::Chosen => (clusters.len(), None),
        };
        let branch = |cluster: &Cluster| {
            let rows = || order[cluster.range.clone()].iter().map(|&row| row as usize);
            let end = cluster.death.min(level.unwrap_or(deepest)).min(deepest).max(cluster.birth);
            let lambdas =
                (0..=HEIGHTS).map(|height| cluster.birth + (end - cluster.birth) * height as f64 / HEIGHTS as f64);
            let children = cluster.children.filter(|&first| first < born.min(MOST_BRANCHES));
            let label = rows().map(|row| labels[row]).max().filter(|&label| label >= 0);
            let is_one_cluster =
                rows().all(|row| Some(labels[row]) == label || (level.is_some() && children.is_none()));
            Branch {
                middle: (cluster.range.start + cluster.range.end) as f64 / 2.0,
                sizes: lambdas
                    .map(|lambda| (lambda, rows().filter(|&row| falls[row] >= lambda.min(end)).count()))
                    .collect(),
                row: rows().find(|&row| Some(labels[row]) == label).filter(|_| is_one_cluster),
                stability: (cluster.is_chosen && level.is_none()).then_some(cluster.stability),
                children,
            }
        };
        let branches = clusters.iter().take(born.min(MOST_BRANCHES)).map(branch).collect();
        CondensedTree { rows: order.len(), deepest, level, branches }
    }
}
