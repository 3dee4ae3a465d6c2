//! Linkage by Lance and Williams's updates. A cluster gets its row of the distance matrix only when
//! the chain first reaches it, and merging frees one, so most of the matrix never exists at once. A row
//! learns of other clusters' merges only when it is next read, since writing down a column misses the cache.

use super::Linkage;
use super::chain::Clusters;
use crate::distance::{
    BlockedRows, Padded, Points, combine, filled, floats, floats_mut, index_of, keep_greatest, minimum,
};
use crate::pace::spend;
use std::ops::{Add, Div, Mul, Sub};

pub struct DistanceMatrix<'a> {
    points: &'a Points,
    linkage: Linkage,
    is_exact: bool,
    sizes: Padded,
    open: Vec<Row>,
    /// The rows that the chain has not reached, also in blocks.
    unreached: Vec<usize>,
    blocked: BlockedRows,
    /// Each cluster's index in `open` or in `unreached`.
    indices: Vec<Slot>,
    log: Vec<Merged>,
    costs: Padded,
}

struct Row {
    cluster: usize,
    /// To every cluster; infinite to itself and to those that are gone.
    distances: Padded,
    /// How many merges it has taken in.
    seen: usize,
}

#[derive(Clone, Copy)]
enum Slot {
    Unreached(usize),
    Open(usize),
}

#[derive(Clone, Copy)]
struct Merged {
    /// The one kept, and the one gone.
    clusters: [u32; 2],
    sizes: [f32; 2],
    distance: f32,
}

impl Merged {
    /// d(a ∪ b, c) for a cluster c of `size`. Average: (nₐ dₐ + n_b d_b) / (nₐ + n_b).
    /// Ward, on squares: ((n + nₐ) dₐ + (n + n_b) d_b − n d(a, b)) / (n + nₐ + n_b).
    #[inline(always)]
    fn mean_distance<T>(self, linkage: Linkage, [kept, gone]: [T; 2], size: T) -> T
    where
        T: Copy
            + Add<T, Output = T>
            + Sub<T, Output = T>
            + Mul<T, Output = T>
            + Div<T, Output = T>
            + Add<f32, Output = T>
            + Mul<f32, Output = T>,
    {
        let [a, b] = self.sizes;
        match linkage {
            Linkage::Ward => ((size + a) * kept + (size + b) * gone - size * self.distance) / (size + (a + b)),
            _ => kept * (a / (a + b)) + gone * (b / (a + b)),
        }
    }
}

impl<'a> DistanceMatrix<'a> {
    pub fn new(points: &'a Points, linkage: Linkage, is_exact: bool) -> Self {
        let count = points.len();
        let (unreached, indices) = ((0..count).collect(), (0..count).map(Slot::Unreached).collect());
        let (sizes, blocked) = (filled(count, 1.0), BlockedRows::fixed(points, 0..count));
        Self {
            points,
            linkage,
            is_exact,
            sizes,
            open: Vec::new(),
            unreached,
            blocked,
            indices,
            log: Vec::new(),
            costs: Vec::new(),
        }
    }

    /// The cluster's index in `open`, with its row brought up to date.
    async fn reach(&mut self, cluster: usize) -> usize {
        let index = match self.indices[cluster] {
            Slot::Open(index) => index,
            Slot::Unreached(index) => self.measure(cluster, index),
        };
        let (row, size) = (&mut self.open[index], floats(&self.sizes)[cluster]);
        let news = &self.log[std::mem::replace(&mut row.seen, self.log.len())..];
        take_in(floats_mut(&mut row.distances), news, self.linkage, size);
        spend(8 * news.len() + self.blocked.work() / 2).await;
        index
    }

    /// A lone row's distance to an open cluster is in that cluster's row, where no other merge changes it.
    fn measure(&mut self, cluster: usize, index: usize) -> usize {
        self.unreached.swap_remove(index);
        self.blocked.swap_remove(index);
        self.unreached.get(index).inspect(|&&moved| self.indices[moved] = Slot::Unreached(index));
        match self.is_exact {
            true => self.points.exact_costs(cluster, &self.unreached, &mut self.costs),
            false => self.blocked.costs(self.points.row(cluster), &mut self.costs),
        }
        if self.linkage != Linkage::Ward {
            self.points.distance().of_costs(&mut self.costs);
        }
        let mut distances = filled(self.points.len(), f32::INFINITY);
        let own = floats_mut(&mut distances);
        self.unreached.iter().zip(floats(&self.costs)).for_each(|(&other, &distance)| own[other] = distance);
        self.open.iter().for_each(|other| own[other.cluster] = floats(&other.distances)[cluster]);
        self.indices[cluster] = Slot::Open(self.open.len());
        self.open.push(Row { cluster, distances, seen: self.log.len() });
        self.open.len() - 1
    }
}

fn take_in(distances: &mut [f32], merges: &[Merged], linkage: Linkage, size: f32) {
    for merged in merges {
        let [kept, gone] = merged.clusters.map(|cluster| cluster as usize);
        let parts = [distances[kept], std::mem::replace(&mut distances[gone], f32::INFINITY)];
        // Distances are not negative, so their bits compare like them, without a branch.
        distances[kept] = if linkage == Linkage::Complete {
            f32::from_bits(parts[0].to_bits().max(parts[1].to_bits()))
        } else {
            merged.mean_distance(linkage, parts, size)
        };
    }
}

impl Clusters for DistanceMatrix<'_> {
    async fn nearest(&mut self, cluster: usize, limit: f32) -> Option<(usize, f32)> {
        let index = self.reach(cluster).await;
        let row = &self.open[index].distances;
        let lowest = minimum(row);
        (lowest < limit).then(|| (index_of(row, lowest), lowest))
    }

    async fn merge(&mut self, kept: usize, gone: usize) {
        let index = self.reach(gone).await;
        let other = self.open.swap_remove(index).distances;
        self.open.get(index).inspect(|moved| self.indices[moved.cluster] = Slot::Open(index));
        let index = self.reach(kept).await;
        let merged = Merged {
            clusters: [kept as u32, gone as u32],
            sizes: [kept, gone].map(|cluster| floats(&self.sizes)[cluster]),
            distance: floats(&other)[kept],
        };
        let row = &mut self.open[index];
        let (own, sizes) = (&mut row.distances, &self.sizes);
        match self.linkage {
            Linkage::Complete => keep_greatest(own, &other),
            Linkage::Ward => {
                combine(own, &other, sizes, |parts, size| merged.mean_distance(Linkage::Ward, parts, size))
            }
            _ => combine(own, &other, sizes, |parts, size| merged.mean_distance(Linkage::Average, parts, size)),
        }
        self.log.push(merged);
        row.seen = self.log.len();
        floats_mut(&mut self.sizes)[kept] += merged.sizes[1];
        spend(8 * self.sizes.len()).await;
    }

    fn height(&self, cost: f32) -> f64 {
        if self.linkage == Linkage::Ward { f64::from(cost.max(0.0)).sqrt() } else { cost.into() }
    }
}
