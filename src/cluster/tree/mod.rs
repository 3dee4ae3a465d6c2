//! Methods that arrange the rows in a tree, by merging or by splitting.

pub(super) mod agglomerative;
mod chain;
pub(super) mod divisive;
mod matrix;
mod single;
mod ward;

pub use agglomerative::{Linkage, Merge, merges};

use crate::distance::{Distance, Points};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// The rows in an order in which every branch is one stretch, and the forks from the root down.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Tree {
    /// The rows.
    pub order: Vec<u32>,
    /// Highest first, so that k clusters are the first k − 1 forks, however heights tie.
    pub forks: Vec<Fork>,
}

/// Where a stretch of the order parts in two. The second part is never the larger.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Fork {
    /// The stretch's start, its parting and its end.
    pub stretch: [usize; 3],
    /// How far apart the two parts are.
    pub height: f64,
}

impl Fork {
    /// The two parts.
    pub fn parts(&self) -> [Range<usize>; 2] {
        [self.stretch[0]..self.stretch[1], self.stretch[1]..self.stretch[2]]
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
    /// The tree of a few things, given all their `distances`.
    pub async fn by_average_linkage(distances: &[Vec<f32>]) -> Self {
        let (count, distances) = (distances.len(), distances.to_vec());
        let things = Points::zeros(count, 1, Distance::Euclidean).standing_for(move |a, b| distances[a][b].into());
        agglomerative::tree_of(&merges(&things, Linkage::Average).await, count)
    }

    /// Each row's cluster. The larger part of a fork keeps its label, so colours last from cut to cut.
    fn labels(&self, clusters: usize) -> Vec<i32> {
        let mut labels = vec![0; self.order.len()];
        for (fork, label) in self.forks.iter().take(clusters - 1).zip(1..) {
            self.order[fork.stretch[1]..fork.stretch[2]].iter().for_each(|&row| labels[row as usize] = label);
        }
        labels
    }

    /// How many forks to draw when `k` clusters are wanted.
    fn forks_to_draw(k: usize) -> usize {
        (k + k / 2).clamp(39, 400)
    }

    fn dendrogram(&self, clusters: usize, k: usize) -> Dendrogram {
        let forks = self.forks.iter().take(Self::forks_to_draw(k)).copied().collect();
        Dendrogram { tree: Self { order: self.order.clone(), forks }, clusters }
    }
}
