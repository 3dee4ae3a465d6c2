//! The names that the user gives to clusters. A name follows its rows, and not a number that another run deals anew.

use super::Frame;
use crate::cluster::cluster_sizes;
use crate::random::sample_rows;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// A name keeps this many of its rows.
const MOST_KEPT: usize = 40;
/// It belongs to a cluster that has at least this Jaccard index with the one that was named.
const LEAST_OVERLAP: f64 = 0.7;

/// A name, and the cluster that it was given to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClusterName {
    /// The user's words.
    pub name: String,
    /// A sample of the cluster's rows, by their places in the whole table.
    pub rows: Vec<usize>,
    /// How many it had.
    pub size: usize,
}

impl Frame {
    /// Each of the `names` with its cluster, which takes the one that fits it best.
    pub(super) fn matched(&self, names: &[ClusterName]) -> Vec<(ClusterName, Option<i32>)> {
        let mut labels = FxHashMap::from_iter(names.iter().flat_map(|name| &name.rows).map(|&origin| (origin, -1)));
        for (row, &label) in self.scene.labels.iter().enumerate().filter(|_| !names.is_empty()) {
            labels.entry(self.space.data.origin(row)).and_modify(|own| *own = label);
        }
        let sizes = if names.is_empty() { Vec::new() } else { cluster_sizes(&self.scene.labels) };
        let best = |ClusterName { rows, size, .. }: &ClusterName| {
            let counts = cluster_sizes(&Vec::from_iter(rows.iter().map(|origin| labels[origin])));
            let (label, &count) = counts.iter().enumerate().max_by_key(|(_, count)| **count)?;
            let both = (count as f64 / rows.len() as f64 * *size as f64).min(sizes[label] as f64);
            Some((label as i32, both / ((size + sizes[label]) as f64 - both)))
                .filter(|(_, overlap)| *overlap >= LEAST_OVERLAP)
        };
        let found = Vec::from_iter(names.iter().map(best));
        let is_best = |index: usize, (label, overlap): (i32, f64)| {
            let mut rivals = found
                .iter()
                .enumerate()
                .filter_map(|(other, found)| Some((found.filter(|own| own.0 == label)?.1, other)));
            rivals.all(|rival| rival <= (overlap, index))
        };
        let label = |index: usize| found[index].filter(|&own| is_best(index, own)).map(|(label, _)| label);
        names.iter().cloned().enumerate().map(|(index, name)| (name, label(index))).collect()
    }

    /// What the user calls a cluster.
    pub(super) fn given_name(&self, label: i32) -> Option<&str> {
        self.names
            .iter()
            .find(|(_, own)| *own == Some(label))
            .map(|(own, _)| own.name.as_str())
            .filter(|name| !name.is_empty())
    }

    /// That, or else its number.
    pub(super) fn cluster_name(&self, label: i32) -> String {
        let numbered = || if label < 0 { "No cluster".into() } else { format!("Cluster {}", label + 1) };
        self.given_name(label).map_or_else(numbered, String::from)
    }

    /// What a name for this cluster would keep of it.
    pub fn to_be_named(&self, label: i32) -> ClusterName {
        let rows = Vec::from_iter((0..self.scene.labels.len()).filter(|&row| self.scene.labels[row] == label));
        let kept = sample_rows(rows.len(), MOST_KEPT).into_iter().map(|index| self.space.data.origin(rows[index]));
        ClusterName { name: String::new(), rows: kept.collect(), size: rows.len() }
    }
}
