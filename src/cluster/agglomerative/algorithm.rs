//! Every row starts alone, and the two nearest clusters merge until k are left.

use super::Linkage;
use crate::cluster::tree::Tree;
use crate::cluster::{Algorithm, Intervention};
use crate::distance::Points;
use async_trait::async_trait;
use std::rc::Rc;

/// With more clusters than this, a step makes many merges.
pub const ONE_BY_ONE: usize = 30;

#[derive(Clone)]
pub struct Merging {
    pub points: Rc<Points>,
    pub linkage: Linkage,
    pub tree: Rc<Tree>,
    pub clusters: usize,
    /// The clusters before the last step; none after a cut by hand.
    pub before: Option<usize>,
    pub k: usize,
}

#[async_trait(?Send)]
impl Algorithm for Merging {
    fn is_done(&self) -> bool {
        self.clusters <= self.k
    }

    fn k(&self) -> Option<usize> {
        Some(self.k)
    }

    async fn step(&mut self) {
        self.before = Some(self.clusters);
        self.clusters = (self.clusters * 7 / 10).max(ONE_BY_ONE).min(self.clusters - 1).max(self.k);
    }

    async fn error(&self) -> Option<f64> {
        self.tree.nodes.get(self.clusters - 1).map(|node| node.height * self.points.unit())
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let Intervention::Cut { clusters } = *intervention else { return false };
        self.k = clusters.clamp(1, self.tree.order.len());
        (self.clusters, self.before) = (self.k, None);
        true
    }
}
