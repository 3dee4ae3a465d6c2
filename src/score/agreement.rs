use crate::data::Classes;
use crate::error::{Result, refuse};
use crate::words::counted;
use serde::Serialize;
use std::collections::BTreeMap;

/// How well clusters agree with the true classes.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Scores {
    /// The mean of the clusters' grades, from 1 to 12; 1 if there is no cluster.
    pub eval12: f64,
    /// The share of rows that are of their cluster's commonest class.
    pub purity: f64,
    /// The adjusted Rand index: 0 by chance, 1 for the same partition.
    pub ari: f64,
    /// Mutual information over the mean of the two entropies.
    pub nmi: f64,
}

/// How many rows of each class lie in each cluster. Rows without a class are left out.
#[derive(Debug, Clone)]
pub struct Contingency {
    /// For each label, the (class, rows) pairs that are not zero.
    pub clusters: BTreeMap<i32, Vec<(usize, usize)>>,
    /// The rows of each class.
    pub class_sizes: Vec<usize>,
}

impl Contingency {
    /// Counts the rows.
    pub fn new(labels: impl IntoIterator<Item = (i32, u32)>, classes: usize) -> Self {
        let mut by_class: Vec<Vec<i32>> = vec![Vec::new(); classes];
        for (label, class) in labels {
            if let Some(labels) = by_class.get_mut(class as usize) {
                labels.push(label.max(-1));
            }
        }
        let mut clusters: BTreeMap<i32, Vec<(usize, usize)>> = BTreeMap::new();
        for (class, labels) in by_class.iter_mut().enumerate() {
            labels.sort_unstable();
            labels.chunk_by(i32::eq).for_each(|run| clusters.entry(run[0]).or_default().push((class, run.len())));
        }
        Self { clusters, class_sizes: by_class.iter().map(Vec::len).collect() }
    }

    /// Counts the rows by two clusterings. The second's label l is class l + 1, so that no cluster is class 0.
    pub fn between(first: &[i32], second: &[i32]) -> Self {
        let classes = second.iter().max().map_or(0, |most| (most + 2) as usize);
        Self::new(first.iter().zip(second).map(|(&first, second)| (first, (second + 1) as u32)), classes)
    }

    /// Pairs clusters with classes one to one, the largest overlap first.
    pub fn matching(&self) -> Vec<(i32, usize)> {
        let cells = self
            .clusters
            .iter()
            .flat_map(|(&label, cells)| cells.iter().map(move |&(class, rows)| (!rows, label, class)));
        let mut cells = Vec::from_iter(cells);
        cells.sort_unstable();
        let (mut labels, mut is_taken) = (rustc_hash::FxHashSet::default(), vec![false; self.class_sizes.len()]);
        cells.retain(|&(_, label, class)| {
            !is_taken[class] && labels.insert(label) && !std::mem::replace(&mut is_taken[class], true)
        });
        cells.into_iter().map(|(_, label, class)| (label, class)).collect()
    }

    /// Counts the rows, given one label for each.
    pub fn of(labels: &[i32], classes: &Classes) -> Result<Self> {
        if labels.len() != classes.of_row.len() || labels.is_empty() {
            let (labels, classes) = (counted(labels.len(), "label"), counted(classes.of_row.len(), "class"));
            refuse!("There are {labels} and {classes}; scoring needs one of each per row, and at least one row.");
        }
        Ok(Self::new(labels.iter().copied().zip(classes.of_row.iter().copied()), classes.names.len()))
    }

    /// A cluster's commonest class and its rows there; the first class wins a tie.
    pub fn commonest(&self, label: i32) -> Option<(usize, usize)> {
        self.clusters.get(&label)?.iter().rev().max_by_key(|(_, rows)| rows).copied()
    }

    /// All four scores.
    pub fn scores(&self) -> Scores {
        let total = self.class_sizes.iter().sum::<usize>() as f64;
        let cells: Vec<usize> = self.clusters.values().flatten().map(|&(_, rows)| rows).collect();
        let sizes: Vec<usize> = self.clusters.values().map(|cells| cells.iter().map(|(_, rows)| rows).sum()).collect();
        let sum = |counts: &[usize], term: &dyn Fn(f64) -> f64| -> f64 {
            counts.iter().filter(|&&count| count > 0).map(|&count| term(count as f64)).sum()
        };
        let margins = [&cells, &sizes, &self.class_sizes];

        let pairs = |count: f64| count * (count - 1.0) / 2.0;
        let [together, in_clusters, in_classes] = margins.map(|counts| sum(counts, &pairs));
        let by_chance = in_clusters * in_classes / pairs(total).max(1.0);
        let same = together == in_clusters && together == in_classes;
        let ari = if same { 1.0 } else { (together - by_chance) / ((in_clusters + in_classes) / 2.0 - by_chance) };

        let [joint, of_clusters, of_classes] =
            margins.map(|counts| sum(counts, &|count| count / total * (total / count).ln()));
        let nmi = if same { 1.0 } else { (2.0 - 2.0 * joint / (of_clusters + of_classes)).max(0.0) };

        let right: usize = self.clusters.keys().filter_map(|&label| self.commonest(label)).map(|(_, rows)| rows).sum();
        let eval12 = (self.grades().map(f64::from).sum::<f64>() / self.grades().count().max(1) as f64).max(1.0);
        Scores { eval12, purity: right as f64 / total, ari, nmi }
    }
}
