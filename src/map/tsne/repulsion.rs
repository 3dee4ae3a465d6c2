//! Every row pushes every other. Far groups of rows push as one, and the sixteen rows of a leaf
//! share one list of what pushes them, which suits SIMD.

use crate::pace::{in_slices, spend};
use wide::f32x4;

const LEAF: usize = 16;
/// A group pushes as one if its squared size is below this share of its squared distance.
const OPENING: f32 = 0.4;
/// Rows move little between rounds, so the tree's order is renewed only this often.
const SORT_EVERY: usize = 8;

/// Something that pushes: x, y and a number of rows.
type Source = [f32; 3];

#[derive(Clone, Copy)]
struct Node {
    start: usize,
    end: usize,
    /// The node after this one's descendants.
    skip: usize,
    centre: Source,
    low: [f32; 2],
    high: [f32; 2],
}

pub struct Repulsion {
    /// The rows in the tree's order, with their places.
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
            rows.iter().for_each(|&(place, _)| node.include(place, place, [place[0], place[1], 1.0]));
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
    pub async fn pushes(&mut self, places: &[[f32; 2]]) -> Vec<[f32; 2]> {
        self.sorted.iter_mut().for_each(|(place, row)| *place = places[*row as usize]);
        self.nodes.clear();
        self.build(0, places.len(), self.rounds.is_multiple_of(SORT_EVERY));
        self.rounds += 1;
        spend(100 * places.len()).await;
        let (mut pushes, mut sources) = (vec![[0.0; 2]; places.len()], Vec::new());
        // Each row also meets itself, with closeness 1 and no push.
        let mut closeness = -(places.len() as f64);
        in_slices(self.nodes.len(), 1000 * LEAF, |nodes| {
            for leaf in self.nodes[nodes].iter().filter(|node| node.is_leaf()) {
                self.gather(leaf, &mut sources);
                self.sorted[leaf.start..leaf.end]
                    .chunks(8)
                    .for_each(|rows| closeness += push(rows, &sources, &mut pushes));
            }
        })
        .await;
        let scale = closeness.max(1e-9).recip() as f32;
        pushes.as_flattened_mut().iter_mut().for_each(|push| *push *= scale);
        pushes
    }

    fn gather(&self, leaf: &Node, sources: &mut Vec<Source>) {
        sources.clear();
        let mut index = 0;
        while let Some(node) = self.nodes.get(index) {
            let gap = |axis: usize| {
                larger(larger(leaf.low[axis] - node.centre[axis], node.centre[axis] - leaf.high[axis]), 0.0)
            };
            let size = larger(node.high[0] - node.low[0], node.high[1] - node.low[1]);
            // Within a distance of about 1 the push is smooth, so small groups push as one even up close.
            if size * size < OPENING * (gap(0) * gap(0) + gap(1) * gap(1) + 0.1) {
                sources.push(node.centre);
                index = node.skip;
                continue;
            }
            if node.is_leaf() {
                sources.extend(self.sorted[node.start..node.end].iter().map(|&([x, y], _)| [x, y, 1.0]));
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
    fn include(&mut self, low: [f32; 2], high: [f32; 2], centre: Source) {
        for axis in 0..2 {
            self.low[axis] = -larger(-self.low[axis], -low[axis]);
            self.high[axis] = larger(self.high[axis], high[axis]);
            self.centre[axis] += centre[axis] * (centre[2] / self.centre[2]);
        }
    }
}

/// Writes the pushes on up to eight rows, and returns their total closeness to the sources.
fn push(rows: &[([f32; 2], u32)], sources: &[Source], pushes: &mut [[f32; 2]]) -> f64 {
    let lanes = |half: usize, axis: usize| {
        f32x4::from([0, 1, 2, 3].map(|lane| rows.get(4 * half + lane).map_or(0.0, |row| row.0[axis])))
    };
    let places = [0, 1].map(|half| [lanes(half, 0), lanes(half, 1)]);
    let mut sums = [[f32x4::ZERO; 3]; 2];
    for source in sources {
        let (x, y, count) = (f32x4::splat(source[0]), f32x4::splat(source[1]), f32x4::splat(source[2]));
        for ([xs, ys], [across, up, total]) in places.iter().zip(&mut sums) {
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
