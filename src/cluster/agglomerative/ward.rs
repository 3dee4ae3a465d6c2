//! Ward's linkage needs only each cluster's centroid and size, so it keeps no matrix.

use super::chain::Clusters;
use crate::distance::{KdTree, LEAF, Padded, Points, divide_by_sum, filled, floats_mut, least, minimum};
use crate::pace::spend;

pub struct Centroids {
    centroids: Points,
    /// 0 once merged away.
    sizes: Vec<f32>,
    alive: usize,
    search: Search,
}

struct Search {
    tree: KdTree,
    /// Each cluster's index in the tree's order.
    indices: Vec<usize>,
    /// 1/n for the cluster at each index.
    inverse_sizes: Padded,
}

impl Search {
    async fn new(centroids: &Points, sizes: &[f32]) -> Self {
        let tree =
            KdTree::of_rows(centroids, (0..sizes.len() as u32).filter(|&row| sizes[row as usize] > 0.0).collect())
                .await;
        let (mut indices, mut inverse_sizes) =
            (vec![0; sizes.len()], filled(tree.rows.len().next_multiple_of(LEAF), 1.0));
        for (index, &row) in tree.rows.iter().enumerate() {
            indices[row as usize] = index;
            floats_mut(&mut inverse_sizes)[index] = sizes[row as usize].recip();
        }
        Self { tree, indices, inverse_sizes }
    }
}

impl Centroids {
    pub async fn new(points: &Points) -> Self {
        let sizes = vec![1.0; points.len()];
        Self { search: Search::new(points, &sizes).await, centroids: points.clone(), sizes, alive: points.len() }
    }
}

impl Clusters for Centroids {
    /// The cost is the squared error that merging adds: ‖μₐ − μ_b‖² / (1/nₐ + 1/n_b).
    async fn nearest(&mut self, cluster: usize, limit: f32) -> Option<(usize, f32)> {
        let Search { tree, indices, inverse_sizes } = &self.search;
        let (own_index, own_inverse) = (indices[cluster], self.sizes[cluster].recip());
        // A lone row is the cheapest partner at any distance, so it decides how far to look.
        let reach = |cost: f32| (cost * (own_inverse + 1.0)).next_down();
        let (mut found, mut lowest) = (None, limit);
        let work = tree.search(self.centroids.row(cluster), reach(limit), |first, costs| {
            divide_by_sum(costs, &inverse_sizes[first / 4..], own_inverse);
            if let Some(own) = floats_mut(costs).get_mut(own_index.wrapping_sub(first)) {
                *own = f32::INFINITY;
            }
            if minimum(costs) < lowest {
                let (lane, cost) = least(costs);
                (found, lowest) = (Some(tree.rows[first + lane] as usize), cost);
            }
            reach(lowest)
        });
        spend(work).await;
        Some((found?, lowest))
    }

    async fn merge(&mut self, kept: usize, gone: usize) {
        self.sizes[kept] += self.sizes[gone];
        let (share, other) =
            (std::mem::take(&mut self.sizes[gone]) / self.sizes[kept], self.centroids.values(gone).to_vec());
        self.centroids
            .values_mut(kept)
            .iter_mut()
            .zip(other)
            .for_each(|(value, other)| *value += share * (other - *value));
        self.alive -= 1;
        let Search { tree, indices, inverse_sizes } = &mut self.search;
        tree.vacate(indices[gone]);
        tree.set(indices[kept], self.centroids.values(kept));
        floats_mut(inverse_sizes)[indices[kept]] = self.sizes[kept].recip();
        if self.alive > LEAF && 5 * self.alive < 4 * tree.rows.len() {
            self.search = Search::new(&self.centroids, &self.sizes).await;
        }
    }

    fn height(&self, cost: f32) -> f64 {
        (2.0 * f64::from(cost)).sqrt()
    }
}
