//! The RBF kernel, and the passes over its rows that a support vector machine makes.

use super::BlockedRows;
use wide::f32x4;

/// Makes `out` K(x, y) = exp(−γ ‖x − y‖²) between `query` and every row.
pub fn kernel_row(blocked: &BlockedRows, query: &[f32x4], gamma: f32, out: &mut Vec<f32x4>) {
    blocked.costs(query, out);
    // The floor keeps results out of the denormal numbers, which are slow.
    out.iter_mut().for_each(|cost| *cost = (*cost * -gamma).fast_max(f32x4::splat(-50.0)).exp());
}

/// Scores each row that can fall by −(Eᵢ − lowest)² / (1 − Kᵢ), the second-order gain of pairing it.
/// Returns the widest gap above `lowest`.
pub fn score_partners(errors: &[f32x4], bars: &[f32x4], kernel: &[f32x4], lowest: f32, scores: &mut [f32x4]) -> f32 {
    let mut widest = f32x4::splat(f32::NEG_INFINITY);
    for (((error, bar), kernel), score) in errors.iter().zip(bars).zip(kernel).zip(scores) {
        let gap = *error - lowest - *bar;
        widest = widest.fast_max(gap);
        let gain = gap.fast_max(f32x4::ZERO);
        *score = gain * gain / (*kernel - 1.0).fast_min(f32x4::splat(-1e-9));
    }
    widest.fast_reduce_max()
}

/// Eᵢ ← Eᵢ + step (Kᵢ,rising − Kᵢ,falling), and each score becomes Eᵢ plus its bar.
pub fn update_errors(
    errors: &mut [f32x4],
    [rising, falling]: [&[f32x4]; 2],
    step: f32,
    bars: &[f32x4],
    scores: &mut [f32x4],
) {
    for ((error, (rising, falling)), (bar, score)) in
        errors.iter_mut().zip(rising.iter().zip(falling)).zip(bars.iter().zip(scores))
    {
        *error += (*rising - *falling) * step;
        *score = *error + *bar;
    }
}

/// sumsⱼ = Σᵢ weightsᵢⱼ kernelᵢ, where each row of `weights` is as long as `sums`.
#[inline]
pub fn weighted_sums(weights: &[f32x4], kernel: &[f32], sums: &mut [f32x4]) {
    let rows = weights.chunks_exact(sums.len()).zip(kernel);
    for (block, sum) in sums.iter_mut().enumerate() {
        *sum = rows.clone().fold(f32x4::ZERO, |sum, (weights, &value)| sum + weights[block] * value);
    }
}
