//! A graph laid out by its edges alone: stress majorisation (Gansner, Koren and North 2004), which lowers
//! Σ (‖xᵢ − xⱼ‖ − dᵢⱼ)² / dᵢⱼ², where dᵢⱼ is the length of the shortest path.

use crate::pace::spend;

const ROUNDS: usize = 60;

type Position = [f32; 2];

/// Moves `positions` until their distances are as near as they get to the `lengths` between them, which must not be 0.
pub async fn relax(positions: &mut [Position], lengths: &[Vec<f32>]) {
    for _ in 0..ROUNDS {
        for node in 0..positions.len() {
            let (own, mut sum, mut weights) = (positions[node], [0.0; 2], 0.0);
            for (other, (at, &length)) in
                positions.iter().zip(&lengths[node]).enumerate().filter(|(other, _)| *other != node)
            {
                let (way, weight) = (direction(own, *at, node, other), (length * length).recip());
                (0..2).for_each(|axis| sum[axis] += weight * (at[axis] + length * way[axis]));
                weights += weight;
            }
            positions[node] = if weights > 0.0 { sum.map(|along| along / weights) } else { own };
            spend(30 * positions.len()).await;
        }
    }
}

/// The unit vector to a node from another. Two in one place part by their numbers.
fn direction(to: Position, from: Position, node: usize, other: usize) -> Position {
    let way = [to[0] - from[0], to[1] - from[1]];
    match (way[0] * way[0] + way[1] * way[1]).sqrt() {
        0.0 => [if node < other { -0.8 } else { 0.8 }, if (node + other).is_multiple_of(2) { 0.6 } else { -0.6 }],
        length => way.map(|along| along / length),
    }
}

/// Stretches `positions` to fill a box of this `size`, though by at most twice as much one way as the other.
pub fn fit(positions: &mut [Position], size: Position) {
    let ends =
        |axis: usize| [f32::min, f32::max].map(|pick| positions.iter().map(|at| at[axis]).reduce(pick).unwrap_or(0.0));
    let ends = [ends(0), ends(1)];
    let zooms = [0, 1].map(|axis| size[axis] / (ends[axis][1] - ends[axis][0]).max(1e-3));
    let zooms = zooms.map(|zoom| zoom.min(2.0 * zooms[0].min(zooms[1])));
    for at in positions {
        *at = [0, 1].map(|axis| size[axis] / 2.0 + zooms[axis] * (at[axis] - ends[axis][0].midpoint(ends[axis][1])));
    }
}

/// Pushes `positions` apart, within a box of this `size`, until squares of this `side` around them do not overlap.
pub async fn part(positions: &mut [Position], side: f32, size: Position) {
    for _ in 0..4 * ROUNDS {
        let mut overlap = false;
        for (a, b) in (0..positions.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let lacking =
                side - (positions[a][0] - positions[b][0]).abs().max((positions[a][1] - positions[b][1]).abs());
            if lacking > 0.02 * side {
                let way = direction(positions[a], positions[b], a, b);
                for (node, sign) in [(a, 0.55), (b, -0.55)] {
                    positions[node] =
                        [0, 1].map(|axis| (positions[node][axis] + sign * lacking * way[axis]).clamp(0.0, size[axis]));
                }
                overlap = true;
            }
        }
        spend(5 * positions.len().pow(2)).await;
        if !overlap {
            return;
        }
    }
}
