//! The tree that merging or splitting arranges the rows in.

use super::{Cast, Scene, Subject};
use crate::formula::Formula;
use crate::pace::in_slices;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The rows in an order in which every branch is one range, and the nodes from the root down.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// The rows.
    pub order: Vec<u32>,
    /// Highest first, so that k clusters are the first k − 1 nodes, however heights tie.
    pub nodes: Vec<Node>,
}

/// Where a range of the order parts in two. The second part is never the larger.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// The range's start, its parting and its end.
    pub range: [usize; 3],
    /// How far apart the two parts are.
    pub height: f64,
}

impl Node {
    /// The two parts.
    pub fn parts(&self) -> [Range<usize>; 2] {
        [self.range[0]..self.range[1], self.range[1]..self.range[2]]
    }
}

/// A tree as a scene shows it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Dendrogram {
    /// The top of the tree.
    pub tree: Tree,
    /// How many clusters it is cut into; 0 if it is not cut.
    pub clusters: usize,
    /// The nodes that are there so far.
    pub grown: Range<usize>,
    /// The node that the last step made.
    pub fresh: Option<usize>,
}

impl Dendrogram {
    /// All of `tree`, cut into so many `clusters`.
    pub fn whole(tree: Tree, clusters: usize) -> Self {
        Self { grown: 0..tree.nodes.len(), tree, clusters, fresh: None }
    }
}

impl Tree {
    /// Each row's cluster. The larger part of a node keeps its label, so colours last from cut to cut.
    pub(super) fn labels(&self, clusters: usize) -> Vec<i32> {
        let mut labels = vec![0; self.order.len()];
        for (node, label) in self.nodes.iter().take(clusters - 1).zip(1..) {
            self.order[node.range[1]..node.range[2]].iter().for_each(|&row| labels[row as usize] = label);
        }
        labels
    }

    /// How many nodes to draw when `k` clusters are wanted of so many `rows`.
    pub(super) fn nodes_to_draw(k: usize, rows: usize) -> usize {
        (k + k / 2).clamp(if rows <= super::cast::MOST_NAMED { rows } else { 39 }, 400)
    }

    pub(super) fn dendrogram(&self, clusters: usize, k: usize) -> Dendrogram {
        let nodes = self.nodes.iter().take(Self::nodes_to_draw(k, self.order.len())).copied().collect();
        Dendrogram::whole(Self { order: self.order.clone(), nodes }, clusters)
    }

    /// The rows in a range of the order, by their numbers.
    pub(super) fn rows(&self, range: Range<usize>) -> Vec<usize> {
        let mut rows = Vec::from_iter(self.order[range].iter().map(|&row| row as usize));
        rows.sort_unstable();
        rows
    }

    /// The two clusters of each node, lowest first. A row is its own number, and merge i makes cluster n + i.
    pub(super) fn merges(&self) -> Vec<[usize; 2]> {
        let mut starting_at = Vec::from_iter(self.order.iter().map(|&row| row as usize));
        let merge = |(node, made): (&Node, usize)| {
            let [a, b] = [std::mem::replace(&mut starting_at[node.range[0]], made), starting_at[node.range[1]]];
            [a.min(b), a.max(b)]
        };
        self.nodes.iter().rev().zip(self.order.len()..).map(merge).collect()
    }
}

/// The arithmetic of a row in a tree: its nearest rows within its cluster and outside it.
pub(super) async fn nearest_rows(subject: Subject, scene: &Scene, cast: Cast<'_>) -> Vec<Formula> {
    let (Subject::Row(row), points) = (subject, cast.points()) else { return Vec::new() };
    let mut nearest = [(f64::MAX, None); 2];
    in_slices(scene.labels.len(), 4 * points.columns(), |others| {
        for other in others.filter(|&other| other != row) {
            let distance = if points.are_given() { points.exact(row, other) } else { points.cost(row, other).into() };
            let best = &mut nearest[usize::from(scene.labels[other] != scene.labels[row])];
            *best = if distance < best.0 { (distance, Some(other)) } else { *best };
        }
    })
    .await;
    let remarks = ["the nearest in its cluster", "the nearest outside it"];
    nearest
        .iter()
        .zip(remarks)
        .filter_map(|((_, other), remark)| Some(cast.between_rows(row, (*other)?).so(remark)))
        .collect()
}
