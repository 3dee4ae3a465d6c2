use super::{BlockedRows, Points, floats};
use crate::pace::in_slices;
use wide::f32x4;

/// Sums are kept for chunks of this many rows, which lets a draw skip whole chunks.
const CHUNK: usize = 64;

/// For k-means++: each row's cost D(x) to its nearest centre so far, and the potential φ = Σ D(x).
pub struct Potentials<'a> {
    points: &'a Points,
    costs: Vec<f32>,
    chunk_sums: Vec<f64>,
    total: f64,
    /// For each row, its cost if each candidate were added.
    tried: Vec<f32x4>,
}

impl<'a> Potentials<'a> {
    /// Before any centre. Only the `eligible` rows count.
    pub fn new(points: &'a Points, eligible: &[usize]) -> Self {
        let mut costs = vec![0.0; points.len()];
        eligible.iter().for_each(|&row| costs[row] = f32::INFINITY);
        Self { points, costs, chunk_sums: Vec::new(), total: f64::INFINITY, tried: Vec::new() }
    }

    /// φ.
    pub fn total(&self) -> f64 {
        self.total
    }

    /// Makes a centre of the candidate row that leaves the least φ, and returns it.
    pub async fn add_best(&mut self, candidates: &[usize]) -> usize {
        let Self { points, costs, tried, .. } = self;
        let (blocks, width) = (candidates.len().div_ceil(4), candidates.len().next_multiple_of(4));
        let blocked = BlockedRows::of_rows(points, candidates.iter().copied().cycle().take(width));
        let mut subtotals = vec![f32x4::ZERO; points.len().div_ceil(CHUNK) * blocks];
        tried.resize(points.len() * blocks, f32x4::ZERO);
        in_slices(points.len(), blocked.work(), |rows| {
            for row in rows {
                let own = &mut tried[row * blocks..][..blocks];
                blocked.block_costs(points.row(row), 0, own);
                for (cost, subtotal) in own.iter_mut().zip(&mut subtotals[row / CHUNK * blocks..]) {
                    *cost = cost.fast_min(f32x4::splat(costs[row]));
                    *subtotal += *cost;
                }
            }
        })
        .await;
        let chunks =
            |candidate: usize| floats(&subtotals).chunks_exact(width).map(move |sums| f64::from(sums[candidate]));
        let totals = (0..candidates.len()).map(|candidate| (candidate, chunks(candidate).sum::<f64>()));
        let (best, total) = totals.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a candidate");
        costs.iter_mut().zip(floats(tried).chunks_exact(width)).for_each(|(cost, tried)| *cost = tried[best]);
        (self.chunk_sums, self.total) = (chunks(best).collect(), total);
        candidates[best]
    }

    /// The row at which the running sum of costs passes `target`.
    pub fn row_at(&self, target: f64) -> usize {
        let (chunk, rest) = weighted(self.chunk_sums.iter().copied(), target);
        chunk * CHUNK + weighted(self.costs[chunk * CHUNK..].iter().take(CHUNK).map(|&cost| cost.into()), rest).0
    }
}

/// The item in which `target` falls when `weights` are laid end to end, and how far into it.
fn weighted(weights: impl Iterator<Item = f64>, mut target: f64) -> (usize, f64) {
    let mut found = (0, 0.0);
    for (index, weight) in weights.enumerate().filter(|(_, weight)| *weight > 0.0) {
        found = (index, target);
        target -= weight;
        if target < 0.0 {
            break;
        }
    }
    found
}
