//! Ward's linkage needs only each cluster's centroid and size, so it keeps no matrix.

use super::chain::Clusters;
use crate::distance::{Points, TILE, Tiles, floats_mut, least, minimum};
use crate::pace::spend;
use wide::f32x4;

pub struct Centroids {
    centroids: Points,
    /// 0 once merged away.
    sizes: Vec<f32>,
    alive: usize,
    index: Index,
}

struct Index {
    tiles: Tiles,
    /// Each cluster's place among the tiles.
    places: Vec<usize>,
    /// One over the size of the cluster at each place.
    lightness: Vec<f32x4>,
}

impl Index {
    async fn new(centroids: &Points, sizes: &[f32]) -> Self {
        let tiles =
            Tiles::of_rows(centroids, (0..sizes.len() as u32).filter(|&row| sizes[row as usize] > 0.0).collect()).await;
        let (mut places, mut lightness) =
            (vec![0; sizes.len()], vec![f32x4::ONE; tiles.rows.len().next_multiple_of(TILE) / 4]);
        for (place, &row) in tiles.rows.iter().enumerate() {
            places[row as usize] = place;
            floats_mut(&mut lightness)[place] = sizes[row as usize].recip();
        }
        Self { tiles, places, lightness }
    }
}

impl Centroids {
    pub async fn new(points: &Points) -> Self {
        let sizes = vec![1.0; points.len()];
        Self { index: Index::new(points, &sizes).await, centroids: points.clone(), sizes, alive: points.len() }
    }
}

impl Clusters for Centroids {
    /// The cost is the squared error that merging adds: the squared distance over (1/a + 1/b).
    async fn nearest(&mut self, cluster: usize, limit: f32) -> Option<(usize, f32)> {
        let Index { tiles, places, lightness } = &self.index;
        let (own_place, own_lightness) = (places[cluster], self.sizes[cluster].recip());
        // A lone row is the cheapest partner at any distance, so it decides how far to look.
        let reach = |cost: f32| (cost * (own_lightness + 1.0)).next_down();
        let (mut found, mut lowest) = (None, limit);
        let work = tiles.search(self.centroids.row(cluster), reach(limit), |first, costs| {
            costs
                .iter_mut()
                .zip(&lightness[first / 4..])
                .for_each(|(cost, lightness)| *cost /= *lightness + own_lightness);
            if let Some(own) = floats_mut(costs).get_mut(own_place.wrapping_sub(first)) {
                *own = f32::INFINITY;
            }
            if minimum(costs) < lowest {
                let (lane, cost) = least(costs);
                (found, lowest) = (Some(tiles.rows[first + lane] as usize), cost);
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
        let Index { tiles, places, lightness } = &mut self.index;
        tiles.vacate(places[gone]);
        tiles.set(places[kept], self.centroids.values(kept));
        floats_mut(lightness)[places[kept]] = self.sizes[kept].recip();
        if self.alive > TILE && 5 * self.alive < 4 * tiles.rows.len() {
            self.index = Index::new(&self.centroids, &self.sizes).await;
        }
    }

    fn height(&self, cost: f32) -> f64 {
        (2.0 * f64::from(cost)).sqrt()
    }
}
