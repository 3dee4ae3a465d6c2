//! The repulsive force Σⱼ wᵢⱼ² (yᵢ − yⱼ) / Z, with Z = Σ wₖₗ, by Barnes and Hut. Far groups of rows push as one, and the
//! rows of a leaf share one list of what pushes them, which suits SIMD. Among many rows, the leaves of a branch also
//! share one [`Field`] for all that is far from it.

use super::field::Field;
use crate::distance::student::{Body, repulsion};
use crate::pace::spend;

/// The most rows that share a field.
const BRANCH: usize = 128;
/// A push is smooth over a branch whose squared size is below this many times the squared distance.
const SMOOTH: f32 = 2.0;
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
    /// The square of its longer side.
    size: f32,
}

/// What pushes the rows of a t-SNE map apart.
pub struct Repulsion {
    /// The rows in the tree's order, with their positions.
    sorted: Vec<([f32; 2], u32)>,
    /// Depth first.
    nodes: Vec<Node>,
    rounds: usize,
    /// The most rows in a leaf.
    leaf: usize,
    /// θ²: a group pushes as one if its squared size is below this share of its squared distance.
    opening: f32,
}

impl Repulsion {
    /// For this many rows.
    pub fn new(rows: usize) -> Self {
        let (leaf, opening) = if rows > super::MANY_ROWS { (8, 0.7) } else { (16, 0.4) };
        Self {
            sorted: (0..rows as u32).map(|row| ([0.0; 2], row)).collect(),
            nodes: Vec::new(),
            rounds: 0,
            leaf,
            opening,
        }
    }

    fn build(&mut self, start: usize, end: usize, sort: bool) -> Node {
        let index = self.nodes.len();
        let rows = &mut self.sorted[start..end];
        let mut node = Node {
            start,
            end,
            skip: 0,
            size: 0.0,
            centre: [0.0, 0.0, rows.len() as f32],
            low: [f32::MAX; 2],
            high: [f32::MIN; 2],
        };
        self.nodes.push(node);
        if sort || rows.len() <= self.leaf {
            rows.iter().for_each(|&(position, _)| node.include(position, position, [position[0], position[1], 1.0]));
        }
        if rows.len() > self.leaf {
            let middle = rows.len().div_ceil(2 * self.leaf) * self.leaf;
            if sort {
                let axis = usize::from(node.high[1] - node.low[1] > node.high[0] - node.low[0]);
                rows.select_nth_unstable_by(middle, |a, b| a.0[axis].total_cmp(&b.0[axis]));
            }
            let children = [self.build(start, start + middle, sort), self.build(start + middle, end, sort)];
            node = self.nodes[index];
            children.iter().for_each(|child| node.include(child.low, child.high, child.centre));
        }
        node.skip = self.nodes.len();
        node.size = larger(node.high[0] - node.low[0], node.high[1] - node.low[1]).powi(2);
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
        let (mut pushes, mut bodies, mut near) = (vec![[0.0; 2]; positions.len()], Vec::new(), Vec::new());
        // Each row also meets itself, with w = 1 and no push.
        let (mut closeness, mut index) = (-(positions.len() as f64), 0);
        let has_fields = positions.len() > super::MANY_ROWS;
        while let Some(branch) = self.nodes.get(index) {
            if has_fields && branch.rows() > BRANCH {
                index += 1;
                continue;
            }
            let field = has_fields.then(|| {
                bodies.clear();
                near.clear();
                self.divide(branch, 0, &mut bodies, &mut near);
                Field::of(&bodies, branch.low, branch.high)
            });
            for leaf in self.nodes[index..branch.skip].iter().filter(|node| node.rows() <= self.leaf) {
                self.gather(leaf, if has_fields { &near } else { &self.nodes }, &mut bodies);
                closeness += self.push(leaf, &bodies, field.as_ref(), &mut pushes);
                spend(4 * self.leaf * bodies.len()).await;
            }
            index = branch.skip;
        }
        let scale = closeness.max(1e-9).recip() as f32;
        pushes.as_flattened_mut().iter_mut().for_each(|push| *push *= scale);
        pushes
    }

    /// Writes the pushes on a leaf's rows, and returns their Σ w.
    fn push(&self, leaf: &Node, bodies: &[Body], field: Option<&Field>, pushes: &mut [[f32; 2]]) -> f64 {
        let mut closeness = 0.0;
        for rows in self.sorted[leaf.start..leaf.end].chunks(8) {
            let mut points = [[0.0; 2]; 8];
            points.iter_mut().zip(rows).for_each(|(point, row)| *point = row.0);
            let mut sum = 0.0;
            for (&(position, row), near) in rows.iter().zip(repulsion(points, bodies)) {
                let far = field.map_or([0.0; 4], |field| field.at(position));
                pushes[row as usize] = [near[0] + far[0], near[1] + far[1]];
                sum += f64::from(near[2] + far[2]);
            }
            closeness += sum;
        }
        closeness
    }

    /// Parts the tree into `bodies` whose push is smooth over a `branch`, and a tree of what is too `near` for that.
    fn divide(&self, branch: &Node, index: usize, bodies: &mut Vec<Body>, near: &mut Vec<Node>) {
        let node = &self.nodes[index];
        let gap = branch.squared_gap(node);
        let is_one = node.size < self.opening * gap;
        if is_one && branch.size < SMOOTH * gap {
            return bodies.push(node.centre);
        }
        if is_one || node.rows() <= self.leaf {
            return near.push(Node { skip: near.len() + 1, ..*node });
        }
        self.divide(branch, index + 1, bodies, near);
        self.divide(branch, self.nodes[index + 1].skip, bodies, near);
    }

    /// Makes `bodies` what pushes a `leaf`, of the rows under some `nodes`.
    fn gather(&self, leaf: &Node, nodes: &[Node], bodies: &mut Vec<Body>) {
        bodies.clear();
        let mut index = 0;
        while let Some(node) = nodes.get(index) {
            if node.size < self.opening * leaf.squared_gap(node) {
                bodies.push(node.centre);
                index = node.skip;
                continue;
            }
            if node.rows() <= self.leaf {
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
    fn rows(&self) -> usize {
        self.end - self.start
    }

    /// From this box to the centre of `other`. Within a distance of about 1 the push is smooth, so it is never 0.
    #[inline(always)]
    fn squared_gap(&self, other: &Self) -> f32 {
        let gap = |axis: usize| {
            larger(larger(self.low[axis] - other.centre[axis], other.centre[axis] - self.high[axis]), 0.0)
        };
        gap(0) * gap(0) + gap(1) * gap(1) + 0.1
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
