//! Rows for the centres to start on. Under cosine distance a blank row is never chosen, unless all are blank.

use crate::distance::{Lanes, Points, floats};
use crate::pace::{in_slices, report};
use crate::random::Random;
use wide::f32x4;

fn eligible(points: &Points) -> Vec<usize> {
    let rows: Vec<usize> = (0..points.len()).filter(|&row| !points.is_blank(row)).collect();
    if rows.is_empty() { vec![0] } else { rows }
}

/// Up to `k` different rows.
pub fn random_rows(points: &Points, k: usize, random: &mut Random) -> Vec<usize> {
    let rows = eligible(points);
    random.distinct(rows.len(), k).into_iter().map(|place| rows[place]).collect()
}

/// Greedy k-means++ (Arthur and Vassilvitskii 2007): each new centre is the best of a few rows drawn
/// in proportion to their cost. Gives fewer than `k` rows if there are fewer distinct ones.
pub async fn plus_plus(points: &Points, k: usize, random: &mut Random) -> Vec<usize> {
    const CHUNK: usize = 64;
    let rows = eligible(points);
    let mut costs = vec![0.0; points.len()];
    rows.iter().for_each(|&row| costs[row] = f32::INFINITY);
    let mut candidates = vec![rows[random.below(rows.len())]];
    let draws = (2 + (k as f64).ln() as usize).next_multiple_of(4);
    let blocks = draws / 4;
    let mut trials = vec![f32x4::ZERO; points.len() * blocks];
    let mut chosen = Vec::new();
    loop {
        report("Placing the centres", chosen.len(), k);
        let lanes = Lanes::of_rows(points, candidates.iter().copied().cycle().take(draws));
        // Each candidate's total cost, chunk by chunk, which also lets a draw skip whole chunks.
        let mut subtotals = vec![f32x4::ZERO; points.len().div_ceil(CHUNK) * blocks];
        in_slices(points.len(), lanes.work(), |rows| {
            for row in rows {
                let trial = &mut trials[row * blocks..][..blocks];
                lanes.block_costs(points.row(row), 0, trial);
                for (trial, subtotal) in trial.iter_mut().zip(&mut subtotals[row / CHUNK * blocks..]) {
                    *trial = trial.fast_min(f32x4::splat(costs[row]));
                    *subtotal += *trial;
                }
            }
        })
        .await;
        let chunks =
            |candidate: usize| floats(&subtotals).chunks_exact(draws).map(move |sums| f64::from(sums[candidate]));
        let totals = (0..candidates.len()).map(|candidate| (candidate, chunks(candidate).sum::<f64>()));
        let (best, total) = totals.min_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a candidate");
        chosen.push(candidates[best]);
        if chosen.len() == k || total == 0.0 {
            return chosen;
        }
        costs.iter_mut().zip(floats(&trials).chunks_exact(draws)).for_each(|(cost, trial)| *cost = trial[best]);
        let mut draw = |_| {
            let (chunk, rest) = weighted(chunks(best), random.between(0.0, total));
            chunk * CHUNK + weighted(costs[chunk * CHUNK..].iter().take(CHUNK).map(|&cost| cost.into()), rest).0
        };
        candidates = (0..draws).map(&mut draw).collect();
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
