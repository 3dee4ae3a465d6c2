//! The push of far rows varies smoothly over a small box, so it is computed at 4 × 4 Chebyshev nodes and interpolated.

use crate::distance::student::{Body, Push, interpolated, repulsion};

/// cos((2i + 1)π / 8), in a box from −1 to 1.
const NODES: [f32; 4] = [-0.923_879_5, -0.382_683_43, 0.382_683_43, 0.923_879_5];

/// What some bodies do to a box.
pub struct Field {
    middle: [f32; 2],
    half: [f32; 2],
    /// At the nodes, line by line.
    pushes: [Push; 16],
}

impl Field {
    pub fn of(bodies: &[Body], low: [f32; 2], high: [f32; 2]) -> Self {
        let middle = [0, 1].map(|axis| low[axis].midpoint(high[axis]));
        let half = [0, 1].map(|axis| (high[axis] - middle[axis]).max(1e-20));
        let node = |index: usize| [middle[0] + half[0] * NODES[index % 4], middle[1] + half[1] * NODES[index / 4]];
        let halves = [0, 8].map(|first| repulsion(std::array::from_fn(|index| node(first + index)), bodies));
        Self { middle, half, pushes: std::array::from_fn(|index| halves[index / 8][index % 8]) }
    }

    #[inline]
    pub fn at(&self, position: [f32; 2]) -> Push {
        let weights = |axis: usize| lagrange(((position[axis] - self.middle[axis]) / self.half[axis]).clamp(-1.0, 1.0));
        interpolated(&self.pushes, weights(0), weights(1))
    }
}

/// Lᵢ(t) = Πⱼ≠ᵢ (t − tⱼ) / (tᵢ − tⱼ).
#[inline]
fn lagrange(t: f32) -> [f32; 4] {
    let [a, b, c, d] = NODES;
    let product = |t: f32, [p, q, r]: [f32; 3]| (t - p) * (t - q) * (t - r);
    let one = |own: f32, others: [f32; 3]| product(t, others) * product(own, others).recip();
    [one(a, [b, c, d]), one(b, [a, c, d]), one(c, [a, b, d]), one(d, [a, b, c])]
}
