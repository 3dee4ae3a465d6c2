//! t-SNE's kernels: Gaussian among the features, and Student's t on the map, wᵢⱼ = 1 / (1 + ‖yᵢ − yⱼ‖²).

use wide::{f32x4, u64x2};

/// Something that pushes: x, y and a number of rows.
pub type Body = [f32; 3];

/// What bodies do to a point: Σⱼ wᵢⱼ² (yᵢ − yⱼ) across and up, Σⱼ wᵢⱼ, and padding.
pub type Push = [f32; 4];

/// Four neighbours of a row, and their affinities; padding has affinity 0.
pub struct Links([u32; 4], f32x4);

impl Links {
    /// Up to four rows with their weights, which are divided by `total`.
    pub fn new(links: &[(u32, f32)], total: f32) -> Self {
        let links: [(u32, f32); 4] = std::array::from_fn(|lane| links.get(lane).copied().unwrap_or((0, 0.0)));
        Self(links.map(|link| link.0), f32x4::from(links.map(|link| link.1)) / total)
    }
}

/// pⱼ|ᵢ ∝ exp(−dⱼ² / 2σ²), with σ found by bisection so that the entropy is ln(`perplexity`).
pub fn gaussian_weights(squares: &[f32], perplexity: f32) -> Vec<f32> {
    let Some((&nearest, &farthest)) = squares.first().zip(squares.last()) else { return Vec::new() };
    let mut excess = vec![f32x4::splat(1e9); squares.len().div_ceil(4)];
    let span = (farthest - nearest).max(1e-30);
    super::floats_mut(&mut excess)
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

/// Σⱼ pᵢⱼ wᵢⱼ (yⱼ − yᵢ), for the row at `own`.
#[inline]
pub fn attraction(own: [f32; 2], links: &[Links], positions: &[[f32; 2]]) -> [f32; 2] {
    let [x, y] = own.map(f32x4::splat);
    let (mut across, mut up) = (f32x4::ZERO, f32x4::ZERO);
    for &Links([a, b, c, d], affinities) in links {
        let bits = |row: u32| bytemuck::cast::<_, u64>(positions[row as usize]);
        let [ab, cd]: [f32x4; 2] = bytemuck::cast([u64x2::from([bits(a), bits(b)]), u64x2::from([bits(c), bits(d)])]);
        let (ac, bd) = (ab.interleave_low(cd), ab.interleave_high(cd));
        let (dx, dy) = (ac.interleave_low(bd) - x, ac.interleave_high(bd) - y);
        let strength = affinities / (f32x4::ONE + dx * dx + dy * dy);
        across += strength * dx;
        up += strength * dy;
    }
    [across.reduce_add(), up.reduce_add()]
}

/// What `bodies` do to eight points.
pub fn repulsion(points: [[f32; 2]; 8], bodies: &[Body]) -> [Push; 8] {
    let lanes = |at: usize, axis: usize| {
        f32x4::from([points[at][axis], points[at + 1][axis], points[at + 2][axis], points[at + 3][axis]])
    };
    let positions = [[lanes(0, 0), lanes(0, 1)], [lanes(4, 0), lanes(4, 1)]];
    let mut sums = [[f32x4::ZERO; 3]; 2];
    for body in bodies {
        let (x, y, count) = (f32x4::splat(body[0]), f32x4::splat(body[1]), f32x4::splat(body[2]));
        for ([xs, ys], [across, up, total]) in positions.iter().zip(&mut sums) {
            let (dx, dy) = (*xs - x, *ys - y);
            let closeness = f32x4::ONE / (f32x4::ONE + dx * dx + dy * dy);
            let weighted = closeness * count;
            *total += weighted;
            *across += weighted * closeness * dx;
            *up += weighted * closeness * dy;
        }
    }
    bytemuck::cast(sums.map(|[across, up, total]| f32x4::transpose([across, up, total, f32x4::ZERO])))
}

/// Σᵢⱼ aᵢ bⱼ pᵢⱼ over a grid of 4 × 4 `pushes`.
#[inline]
pub fn interpolated(pushes: &[Push; 16], across: [f32; 4], up: [f32; 4]) -> Push {
    let at = |line: usize, column: usize| f32x4::from(pushes[4 * line + column]) * across[column];
    let line = |line: usize| ((at(line, 0) + at(line, 1)) + (at(line, 2) + at(line, 3))) * up[line];
    ((line(0) + line(1)) + (line(2) + line(3))).to_array()
}
