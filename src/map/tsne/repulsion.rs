//! The repulsive force Σⱼ wᵢⱼ² (yᵢ − yⱼ) / Z, with Z = Σ wₖₗ, by Barnes and Hut. Far groups of rows push as one, and the sixteen rows of a leaf
//! share one list of what pushes them, which suits SIMD.

use crate::distance::student::{Body, repulsion};
use crate::pace::{in_slices, spend};

const LEAF: usize = 16;
/// θ²: a group pushes as one if its squared size is below this share of its squared distance.
const OPENING: f32 = 0.4;
/// Rows move little between rounds, so the tree's order is renewed only this often.
const SORT_EVERY: usize = 8;

#[derive(Clone, Copy)]
struct Node {
    start: usize,
    end: usize,
    /// The node after this one's descendants.
    skip: usize,
    centre: Body,
    low: [f32; 2],
    high: [f32; 2],
}

pub struct Repulsion {
    /// The rows in the tree's order, with their positions.
    sorted: Vec<([f32; 2], u32)>,
    /// Depth first.
    nodes: Vec<Node>,
    rounds: usize,
}

impl Repulsion {
    pub fn new(rows: usize) -> Self {
        Self { sorted: (0..rows as u32).map(|row| ([0.0; 2], row)).collect(), nodes: Vec::new(), rounds: 0 }
    }

    fn build(&mut self, start: usize, end: usize, sort: bool) -> Node {
        let index = self.nodes.len();
        let rows = &mut self.sorted[start..end];
        let mut node = Node {
            start,
            end,
            skip: 0,
            centre: [0.0, 0.0, rows.len() as f32],
            low: [f32::MAX; 2],
            high: [f32::MIN; 2],
        };
        self.nodes.push(node);
        if sort || rows.len() <= LEAF {
            rows.iter().for_each(|&(position, _)| node.include(position, position, [position[0], position[1], 1.0]));
        }
        if rows.len() > LEAF {
            let middle = rows.len().div_ceil(2 * LEAF) * LEAF;
            if sort {
                let axis = usize::from(node.high[1] - node.low[1] > node.high[0] - node.low[0]);
                rows.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
            }
            let children = [self.build(start, start + middle, sort), self.build(start + middle, end, sort)];
            node = self.nodes[index];
            children.iter().for_each(|child| node.include(child.low, child.high, child.centre));
        }
        node.skip = self.nodes.len();
        self.nodes[index] = node;
        node
    }

    /// The push on each row, away from all others.
    pub async fn pushes(&mut self, positions: &[[f32; 2]]) -> Vec<[f32; 2]> {
        self.sorted.iter_mut().for_each(|(position, row)| *position = positions[*row as usize]);
        self.nodes.clear();
        self.build(0, positions.len(), self.rounds.is_multiple_of(SORT_EVERY));
        self.rounds += 1;
        spend(100 * positions.len()).await;
        let (mut pushes, mut bodies) = (vec![[0.0; 2]; positions.len()], Vec::new());
        // Each row also meets itself, with w = 1 and no push.
        let mut closeness = -(positions.len() as f64);
        in_slices(self.nodes.len(), 1000 * LEAF, |nodes| {
            for leaf in self.nodes[nodes].iter().filter(|node| node.is_leaf()) {
                self.gather(leaf, &mut bodies);
                self.sorted[leaf.start..leaf.end]
                    .chunks(8)
                    .for_each(|rows| closeness += repulsion(rows, &bodies, &mut pushes));
            }
        })
        .await;
        let scale = closeness.max(1e-9).recip() as f32;
        pushes.as_flattened_mut().iter_mut().for_each(|push| *push *= scale);
        pushes
    }

    fn gather(&self, leaf: &Node, bodies: &mut Vec<Body>) {
        bodies.clear();
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let gap = |axis: usize| {
                larger(larger(leaf.low[axis] - node.centre[axis], node.centre[axis] - leaf.high[axis]), 0.0)
            };
            let size = larger(node.high[0] - node.low[0], node.high[1] - node.low[1]);
            // Within a distance of about 1 the push is smooth, so small groups push as one even up close.
            if size * size < OPENING * (gap(0) * gap(0) + gap(1) * gap(1) + 0.1) {
                bodies.push(node.centre);
                index = node.skip;
                continue;
            }
            if node.is_leaf() {
                bodies.extend(self.sorted[node.start..node.end].iter().map(|&([x, y], _)| [x, y, 1.0]));
            }
            index += 1;
        }
    }
}

/// Unlike `f32::max`, this need not care about NaN, which costs a call in wasm.
#[inline(always)]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

impl Node {
    fn is_leaf(&self) -> bool {
        self.end - self.start <= LEAF
    }

    #[inline]
    fn include(&mut self, low: [f32; 2], high: [f32; 2], centre: Body) {
        for axis in 0..2 {
            self.low[axis] = -larger(-self.low[axis], -low[axis]);
            self.high[axis] = larger(self.high[axis], high[axis]);
            self.centre[axis] += centre[axis] * (centre[2] / self.centre[2]);
        }
    }
}
