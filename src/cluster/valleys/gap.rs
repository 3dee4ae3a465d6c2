//! A gap: all along the border of two groups, rows have fewer neighbours than is usual in both.

use super::graph::{Graph, MOST_NEIGHBOURS};
use super::poisson_deviance;
use crate::quantile::quantile;

/// Neighbourhoods of many sizes are tried, since a narrow gap shows in small ones and a shallow one in large.
const SIZES: [usize; 8] = [6, 8, 11, 16, 23, 32, 45, 64];
/// The border holds at most this share of the usual count.
const DEPTH: f32 = 0.7;
const SAMPLE: usize = 150;

/// The evidence for a gap, by the fullest crossing of the `border`. With `by_width` it is weighed by d²/2, for groups
/// of dimension d from 1 to 2: chance can tear a thread at any one spot, but must tear a sheet all along.
pub fn deviance(graph: &Graph, pair: [&[usize]; 2], border: &[[usize; 2]], by_width: bool) -> f32 {
    let of_both = |share: f32, measure: &dyn Fn(usize) -> f32| {
        let sample =
            |rows: &[usize]| quantile(rows.iter().step_by(rows.len().div_ceil(SAMPLE)).map(|&row| measure(row)), share);
        sample(pair[0]).max(sample(pair[1]))
    };
    let at_size = |size: usize| {
        let radius = of_both(0.25, &|row| graph.reach(row, size));
        let crossings = border.iter().map(|&[a, b]| graph.within(a, radius).min(graph.within(b, radius)));
        let fullest = crossings.max().unwrap_or(0) as f32;
        if fullest >= DEPTH * size as f32 {
            return 0.0;
        }
        // In d dimensions, twice the neighbours reach 2^(1/d) times as far. A thick thread shows itself farther out.
        let dimension = |size: usize| {
            of_both(0.5, &|row| graph.reach(row, size) / graph.reach(row, size / 2).max(1e-30))
                .log2()
                .clamp(0.5, 1.0)
                .recip()
        };
        let wider = (4 * size).min(MOST_NEIGHBOURS).min(pair[0].len().max(pair[1].len()));
        let weight = if by_width { dimension(size).min(dimension(wider)).powi(2) / 2.0 } else { 1.0 };
        weight * poisson_deviance(fullest, size as f32)
    };
    SIZES.into_iter().take_while(|&size| size <= pair[0].len().min(pair[1].len())).map(at_size).fold(0.0, f32::max)
}
