//! A waist: along the line between two groups' means, the rows thin out.

use super::graph::Graph;
use super::{quantile, surprise};
use crate::distance::padded;

/// The window is a third of the way between the means, and moves by an eighth of itself.
const STEPS: usize = 24;
const WINDOW: usize = 8;

/// The evidence that some window between the means holds under `depth` of the rows around either.
pub fn deviance(graph: &Graph, pair: [&[usize]; 2], depth: f32) -> f32 {
    let [from, to] = pair.map(|rows| graph.points.mean(rows.iter().copied()));
    let line: Vec<f32> = to.iter().zip(&from).map(|(to, from)| to - from).collect();
    let square = line.iter().map(|along| along * along).sum::<f32>().max(1e-30);
    let mut bins = [0.0; STEPS + WINDOW];
    for &row in pair.into_iter().flatten() {
        let along: f32 =
            graph.points.values(row).iter().zip(&from).zip(&line).map(|((x, from), by)| (x - from) * by).sum();
        let bin = along / square * STEPS as f32 + (WINDOW / 2) as f32;
        bins.get_mut(bin as usize).filter(|_| bin >= 0.0).into_iter().for_each(|count| *count += 1.0);
    }
    let counts: Vec<f32> = bins.windows(WINDOW).map(|window| window.iter().sum()).collect();
    let (ends, least) = (counts[0].min(counts[STEPS]), quantile(counts, 0.0));
    if least >= depth * ends || !is_solid(graph, pair[0], &from) || !is_solid(graph, pair[1], &to) {
        return 0.0;
    }
    surprise(least, least.midpoint(ends)) + surprise(ends, least.midpoint(ends))
}

/// Whether a group's `mean` lies among its rows. That of an arc does not, and seen from there a ring has a waist too.
fn is_solid(graph: &Graph, rows: &[usize], mean: &[f32]) -> bool {
    let (count, mean, distance) = (10.min(rows.len() - 1).max(1), padded(mean), graph.points.distance());
    let lengths = rows.iter().map(|&row| distance.length(distance.cost(&mean, graph.points.row(row))));
    quantile(lengths, (count - 1) as f32 / (rows.len() - 1).max(1) as f32)
        <= quantile(rows.iter().map(|&row| graph.reach(row, count)), 0.75)
}
