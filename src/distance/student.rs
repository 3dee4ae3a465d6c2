//! t-SNE's kernels: Gaussian among the features, and Student's t on the map, wᵢⱼ = 1 / (1 + ‖yᵢ − yⱼ‖²).

use wide::f32x4;

/// Something that pushes: x, y and a number of rows.
pub type Body = [f32; 3];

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
        let [a, b, c, d] = [positions[a as usize], positions[b as usize], positions[c as usize], positions[d as usize]];
        let (dx, dy) = (f32x4::from([a[0], b[0], c[0], d[0]]) - x, f32x4::from([a[1], b[1], c[1], d[1]]) - y);
        let strength = affinities / (f32x4::ONE + dx * dx + dy * dy);
        across += strength * dx;
        up += strength * dy;
    }
    [across.reduce_add(), up.reduce_add()]
}

/// Writes Σⱼ wᵢⱼ² (yᵢ − yⱼ) for up to eight rows, and returns their Σ wᵢⱼ.
pub fn repulsion(rows: &[([f32; 2], u32)], bodies: &[Body], pushes: &mut [[f32; 2]]) -> f64 {
    let lanes = |half: usize, axis: usize| {
        f32x4::from([0, 1, 2, 3].map(|lane| rows.get(4 * half + lane).map_or(0.0, |row| row.0[axis])))
    };
    let positions = [0, 1].map(|half| [lanes(half, 0), lanes(half, 1)]);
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
    let mut closeness = 0.0;
    for (lane, &(_, row)) in rows.iter().enumerate() {
        let [across, up, total] = sums[lane / 4].map(|sum| sum.as_array()[lane % 4]);
        pushes[row as usize] = [across, up];
        closeness += f64::from(total);
    }
    closeness
}
