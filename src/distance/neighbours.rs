//! Who is within a distance of whom, decided in double precision. Single precision sorts out all but the close calls.

use super::{KdTree, LEAF, Points};
use crate::pace::spend;
use std::cell::Cell;

/// A distance this much over the radius, relatively, is the radius: 0.4 − 0.1 is 0.30000000000000004.
pub const TIE: f64 = 1e-9;

/// On more columns than this, a search measures most of a cluster's slots, and so it pays to be rid of vacant ones.
const FEW_COLUMNS: usize = 4;

/// Searches among rows, of which some may have been removed.
pub struct Neighbours<'a> {
    points: &'a Points,
    /// None if the distances are given, and there is nothing to prune by.
    tree: Option<KdTree>,
    /// Each row's index in the tree's order.
    indices: Vec<usize>,
    is_removed: Vec<bool>,
    /// How many of the tree's rows have been removed.
    vacant: usize,
    /// How many rows are left in each leaf.
    left: Vec<usize>,
    /// Whether a neighbour has been found at the very radius.
    pub met_tie: Cell<bool>,
}

impl<'a> Neighbours<'a> {
    /// Among all `points`.
    pub async fn of(points: &'a Points) -> Self {
        let (indices, is_removed) = (vec![0; points.len()], vec![false; points.len()]);
        let mut neighbours =
            Self { points, tree: None, indices, is_removed, vacant: 0, left: Vec::new(), met_tie: Cell::new(false) };
        if !points.are_given() {
            neighbours.index((0..points.len() as u32).collect()).await;
        }
        neighbours
    }

    async fn index(&mut self, rows: Vec<u32>) {
        let tree = self.tree.insert(KdTree::of_rows(self.points, rows).await);
        tree.rows.iter().enumerate().for_each(|(index, &row)| self.indices[row as usize] = index);
        self.vacant = 0;
        self.left = tree.rows.chunks(LEAF).map(<[u32]>::len).collect();
    }

    /// All rows, in the order that is quickest to search from.
    pub fn rows(&self) -> Vec<u32> {
        self.tree.as_ref().map_or_else(|| (0..self.points.len() as u32).collect(), |tree| tree.rows.clone())
    }

    /// Takes a row out of [`within`](Self::within). Its leaf's box shrinks whenever half of the rows have left it.
    pub fn remove(&mut self, row: usize) {
        self.is_removed[row] = true;
        self.vacant += 1;
        let Some(tree) = &mut self.tree else { return };
        let leaf = self.indices[row] / LEAF;
        tree.vacate(self.indices[row]);
        self.left[leaf] -= 1;
        if self.points.columns() > FEW_COLUMNS && self.left[leaf].count_ones() <= 1 {
            let rows = tree.rows.iter().skip(leaf * LEAF).take(LEAF).map(|&row| row as usize);
            let left = Vec::from_iter(rows.filter(|&row| !self.is_removed[row]));
            tree.refit(leaf, left.into_iter().map(|row| self.points.values(row)));
        }
    }

    /// Indexes the rows anew once half are gone.
    pub async fn shrink(&mut self) {
        let is_due = |tree: &&KdTree| 2 * self.vacant > tree.rows.len() && self.points.columns() > FEW_COLUMNS;
        if let Some(tree) = self.tree.as_ref().filter(is_due) {
            self.index(tree.rows.iter().copied().filter(|&row| !self.is_removed[row as usize]).collect()).await;
        }
    }

    /// The distance from a row to the farthest of its `count` nearest, of which it is one itself.
    pub async fn reach(&self, row: usize, count: usize) -> f64 {
        self.nearest(row, count).await.into_iter().map(|(other, _)| self.points.exact(row, other)).fold(0.0, f64::max)
    }

    /// A row's `count` nearest, itself among them, and their costs. The nearest comes first.
    pub async fn nearest(&self, row: usize, count: usize) -> Vec<(usize, f32)> {
        if let Some(tree) = &self.tree {
            return tree.nearest(self.points.row(row), count).await;
        }
        let mut all =
            Vec::from_iter((0..self.points.len()).map(|other| (self.points.exact(row, other).to_bits(), other)));
        spend(64 * all.len()).await;
        all.sort_unstable();
        let cost = |bits: u64| self.points.distance().cost_of(f64::from_bits(bits) as f32);
        all.into_iter().take(count).map(|(bits, other)| (other, cost(bits))).collect()
    }

    /// Hands `found` the rows at most `radius` from `row`, while it returns true. Returns the work done.
    #[inline]
    pub fn within(&self, row: usize, radius: f64, mut found: impl FnMut(usize) -> bool) -> usize {
        let is_near = |other: usize| {
            let distance = self.points.exact(row, other);
            self.met_tie.set(self.met_tie.get() || (distance - radius).abs() <= TIE * radius);
            distance <= radius * (1.0 + TIE)
        };
        let Some(tree) = &self.tree else {
            let _ = (0..self.points.len()).filter(|&other| !self.is_removed[other] && is_near(other)).all(found);
            return 8 * self.points.len();
        };
        let distance = self.points.distance();
        let length = distance.length(distance.cost_of(radius as f32));
        let slack = super::SLACK * length + self.points.rounding(row);
        let cost = |length: f32| distance.cost_of_length(length);
        let (sure, mut checks) = (cost(length - slack), 0);
        let work = tree.within(self.points.row(row), cost(length + slack), |index, cost, limit| {
            let other = tree.rows[index] as usize;
            checks += usize::from(cost >= sure);
            if (cost < sure || is_near(other)) && !found(other) {
                *limit = -1.0;
            }
        });
        work + 16 * checks * self.points.columns()
    }
}
