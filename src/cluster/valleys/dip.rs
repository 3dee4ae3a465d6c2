//! A density dip: along the line between two groups' means, the rows thin out.

use super::graph::Graph;
use super::poisson_deviance;
use crate::distance::padded;
use crate::quantile::quantile;

/// The window is a third of the way between the means, and moves by an eighth of itself.
const STEPS: usize = 24;
const WINDOW: usize = 8;

/// The evidence that some window between the means holds under `depth` of the rows around either.
pub fn deviance(graph: &Graph, pair: [&[usize]; 2], depth: f32) -> f32 {
    let [from, to] = pair.map(|rows| graph.points.mean(rows.iter().copied()));
    let mut bins = [0.0; STEPS + WINDOW];
    for (side, &row) in pair.iter().enumerate().flat_map(|(side, rows)| rows.iter().map(move |row| (side, row))) {
        // A row is left out of its own mean. In many columns it would pull that towards itself, and so open a dip.
        let mut pulls = [0.0; 2];
        pulls[side] = 1.0 / (pair[side].len() - 1).max(1) as f32;
        let (mut along, mut square) = (0.0, 1e-30);
        for ((x, from), to) in graph.points.values(row).iter().zip(&from).zip(&to) {
            let (from, to) = (from - pulls[0] * (x - from), to - pulls[1] * (x - to));
            (along, square) = (along + (x - from) * (to - from), square + (to - from) * (to - from));
        }
        let bin = along / square * STEPS as f32 + (WINDOW / 2) as f32;
        bins.get_mut(bin as usize).filter(|_| bin >= 0.0).into_iter().for_each(|count| *count += 1.0);
    }
    let counts: Vec<f32> = bins.windows(WINDOW).map(|window| window.iter().sum()).collect();
    let (ends, least) = (counts[0].min(counts[STEPS]), quantile(counts, 0.0));
    if least >= depth * ends || !is_solid(graph, pair[0], &from) || !is_solid(graph, pair[1], &to) {
        return 0.0;
    }
    poisson_deviance(least, least.midpoint(ends)) + poisson_deviance(ends, least.midpoint(ends))
}

/// Whether a group's `mean` lies among its rows. That of an arc does not, and seen from there a ring has a dip too.
fn is_solid(graph: &Graph, rows: &[usize], mean: &[f32]) -> bool {
    let (count, mean, distance) = (10.min(rows.len() - 1).max(1), padded(mean), graph.points.distance());
    let lengths = rows.iter().map(|&row| distance.length(distance.cost(&mean, graph.points.row(row))));
    quantile(lengths, (count - 1) as f32 / (rows.len() - 1).max(1) as f32)
        <= quantile(rows.iter().map(|&row| graph.reach(row, count)), 0.75)
}
