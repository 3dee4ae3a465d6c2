//! The nearest-neighbour chain: follow nearest neighbours until two are each other's, and merge them.

use super::Merge;
use crate::pace::{report, spend};

/// Clusters, each named after one of its rows.
pub trait Clusters {
    /// The nearest other cluster and its cost, if that is below `limit`.
    async fn nearest(&mut self, cluster: usize, limit: f32) -> Option<(usize, f32)>;

    /// Merges `gone` into `kept`.
    async fn merge(&mut self, kept: usize, gone: usize);

    /// The height that a cost stands for.
    fn height(&self, cost: f32) -> f64;
}

pub async fn merges(mut clusters: impl Clusters, count: usize) -> Vec<Merge> {
    let mut merges = Vec::with_capacity(count);
    // Each link is a cluster and its cost to the one before; costs fall strictly, so ties cannot make a loop.
    let mut chain = vec![(0, f32::INFINITY)];
    let mut chained = vec![false; count];
    while merges.len() + 1 < count {
        let (tip, link) = chain[chain.len() - 1];
        chained[tip] = true;
        // Only rounding can make an earlier link seem nearer than the last.
        if let Some(next) = clusters.nearest(tip, link).await.filter(|&(next, _)| !chained[next]) {
            chain.push(next);
            continue;
        }
        let before = chain[chain.len() - 2].0;
        chain.truncate(chain.len() - 2);
        chained[before] = false;
        clusters.merge(before, tip).await;
        merges.push(Merge { rows: [before, tip], height: clusters.height(link) });
        if chain.is_empty() {
            chain.push((before, f32::INFINITY));
        }
        report("Building the tree", merges.len(), count);
        spend(100).await;
    }
    merges
}
