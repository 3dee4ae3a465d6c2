//! Which rows pull on each other, and how hard.

use crate::distance::{Points, Tiles};
use crate::pace::{in_slices, report, spend};
use wide::f32x4;

/// Each row's neighbours and weights, four at a time; padding has weight 0.
pub struct Affinities {
    ends: Vec<usize>,
    quads: Vec<([u32; 4], f32x4)>,
}

impl Affinities {
    pub async fn of(points: &Points, perplexity: f64) -> Self {
        let rows = points.len();
        let perplexity = (perplexity as f32).min((rows as f32 - 1.0) / 3.0).max(1.0);
        let wanted = ((3.0 * perplexity) as usize).min(rows.saturating_sub(1));
        let tiles = Tiles::of(points).await;
        let mut links: Vec<Vec<(u32, f32)>> = vec![Vec::new(); rows];
        for (done, &row) in tiles.rows.iter().enumerate() {
            report("Finding neighbours", done, rows);
            let mut nearest = tiles.nearest(points.row(row as usize), wanted + 1).await;
            nearest.retain(|&(other, _)| other != row as usize);
            nearest.truncate(wanted);
            let squares: Vec<f32> = nearest.iter().map(|&(_, cost)| points.distance().length(cost).powi(2)).collect();
            for (&(other, _), weight) in nearest.iter().zip(weights(&squares, perplexity)) {
                links[row as usize].push((other as u32, weight));
                links[other].push((row, weight));
            }
            spend(200 * wanted).await;
        }
        let mut affinities = Self { ends: vec![0], quads: Vec::new() };
        for mut links in links {
            links.sort_unstable_by_key(|&(other, _)| other);
            let joined =
                links.chunk_by(|a, b| a.0 == b.0).map(|both| (both[0].0, both.iter().map(|link| link.1).sum::<f32>()));
            let joined: Vec<(u32, f32)> = joined.filter(|(_, weight)| weight * perplexity > NEGLIGIBLE).collect();
            for quad in joined.chunks(4) {
                let quad: [(u32, f32); 4] = std::array::from_fn(|lane| quad.get(lane).copied().unwrap_or((0, 0.0)));
                affinities
                    .quads
                    .push((quad.map(|link| link.0), f32x4::from(quad.map(|link| link.1)) / (2.0 * rows as f32)));
            }
            affinities.ends.push(affinities.quads.len());
            spend(100 * wanted).await;
        }
        affinities
    }

    /// The pull on each row, towards its neighbours.
    pub async fn pulls(&self, places: &[[f32; 2]]) -> Vec<[f32; 2]> {
        let pull = |row: usize| {
            let [x, y] = places[row].map(f32x4::splat);
            let (mut across, mut up) = (f32x4::ZERO, f32x4::ZERO);
            for &([a, b, c, d], weights) in &self.quads[self.ends[row]..self.ends[row + 1]] {
                let [a, b, c, d] = [places[a as usize], places[b as usize], places[c as usize], places[d as usize]];
                let (dx, dy) = (f32x4::from([a[0], b[0], c[0], d[0]]) - x, f32x4::from([a[1], b[1], c[1], d[1]]) - y);
                let strength = weights / (f32x4::ONE + dx * dx + dy * dy);
                across += strength * dx;
                up += strength * dy;
            }
            [across.reduce_add(), up.reduce_add()]
        };
        let mut pulls = Vec::with_capacity(places.len());
        in_slices(places.len(), 40 * self.quads.len() / places.len().max(1), |rows| pulls.extend(rows.map(pull))).await;
        pulls
    }
}

/// Links weaker than this share of a typical one are dropped.
const NEGLIGIBLE: f32 = 0.02;

/// Gaussian weights that sum to 1, with the width found by bisection so that their entropy is ln(`perplexity`).
fn weights(squares: &[f32], perplexity: f32) -> Vec<f32> {
    let Some((&nearest, &farthest)) = squares.first().zip(squares.last()) else { return Vec::new() };
    let mut excess = vec![f32x4::splat(1e9); squares.len().div_ceil(4)];
    let span = (farthest - nearest).max(1e-30);
    crate::distance::floats_mut(&mut excess)
        .iter_mut()
        .zip(squares)
        .for_each(|(excess, square)| *excess = (square - nearest) / span);
    let weighed = |sharpness: f32| {
        excess
            .iter()
            .map(move |&excess| (excess * -sharpness).fast_max(f32x4::splat(-60.0)))
            .map(|log| (log, log.exp()))
    };
    let (mut low, mut high) = (-6.0f32, 26.0f32);
    for _ in 0..16 {
        let middle = low.midpoint(high);
        let (total, logs) = weighed(middle.exp2())
            .fold((f32x4::ZERO, f32x4::ZERO), |(total, logs), (log, weight)| (total + weight, logs + log * weight));
        let entropy = total.reduce_add().ln() - logs.reduce_add() / total.reduce_add();
        *(if entropy > perplexity.ln() { &mut low } else { &mut high }) = middle;
    }
    let weights: Vec<f32> = weighed(low.exp2()).flat_map(|(_, weight)| weight.to_array()).take(squares.len()).collect();
    let total: f32 = weights.iter().sum();
    weights.iter().map(|weight| weight / total).collect()
}
