//! The tree that merging or splitting arranges the rows in.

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

    /// How many nodes to draw when `k` clusters are wanted.
    pub(super) fn nodes_to_draw(k: usize) -> usize {
        (k + k / 2).clamp(39, 400)
    }

    pub(super) fn dendrogram(&self, clusters: usize, k: usize) -> Dendrogram {
        let nodes = self.nodes.iter().take(Self::nodes_to_draw(k)).copied().collect();
        Dendrogram { tree: Self { order: self.order.clone(), nodes }, clusters }
    }
}
