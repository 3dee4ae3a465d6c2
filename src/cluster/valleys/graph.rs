//! Each row's nearest rows, and the links between rows that are among each other's.

use crate::distance::{KdTree, Points};
use crate::pace::spend;

pub const MOST_NEIGHBOURS: usize = 64;

pub struct Graph {
    pub points: Points,
    /// How many nearest rows are surely of a row's own group. Like `linked`, it grows with log n, which keeps an
    /// even cloud connected.
    pub close: usize,
    /// How many may be.
    pub linked: usize,
    /// For each row, the lengths to its nearest others, in order.
    reaches: Vec<Vec<f32>>,
    /// For each row, those it is linked to, with the worse of their ranks among each other's nearest.
    partners: Vec<Vec<(usize, usize)>>,
}

impl Graph {
    /// There must be at least eight `points`.
    pub async fn of(points: Points) -> Self {
        let (rows, tree) = (points.len(), KdTree::of(&points).await);
        let log = rows.ilog2() as usize;
        let (close, linked) = ((log + 2).min(rows / 5).max(3), (log + 5).min(rows / 4).max(3));
        let (mut reaches, mut nearest) = (vec![Vec::new(); rows], vec![Vec::new(); rows]);
        for row in tree.rows.iter().map(|&row| row as usize) {
            let mut found = tree.nearest(points.row(row), rows.min(MOST_NEIGHBOURS + 1)).await;
            found.remove(found.iter().position(|&(other, _)| other == row).unwrap_or(0));
            reaches[row] = found.iter().map(|&(_, cost)| points.distance().length(cost)).collect();
            nearest[row] = found.iter().take(linked).map(|&(other, _)| other).collect();
        }
        let partners_of = |row: usize| {
            let mutual = |(rank, &other): (usize, &usize)| {
                Some((other, rank.max(nearest[other].iter().position(|&back| back == row)?)))
            };
            nearest[row].iter().enumerate().filter_map(mutual).collect()
        };
        spend(rows * linked * linked).await;
        Self { partners: (0..rows).map(partners_of).collect(), points, close, linked, reaches }
    }

    /// The length from a row to the farthest of its `count` nearest others.
    pub fn reach(&self, row: usize, count: usize) -> f32 {
        self.reaches[row][count.min(self.reaches[row].len()) - 1]
    }

    /// How many others lie within `radius` of a row, of those that are known.
    pub fn within(&self, row: usize, radius: f32) -> usize {
        self.reaches[row].partition_point(|&length| length <= radius)
    }

    /// The links from `rows` to those that are `beyond`, where both are among each other's `nearest`.
    pub fn border(&self, rows: &[usize], nearest: usize, beyond: impl Fn(usize) -> bool) -> Vec<[usize; 2]> {
        let links =
            rows.iter().flat_map(|&row| self.partners[row].iter().map(move |&(other, rank)| ([row, other], rank)));
        links.filter(|&([_, other], rank)| rank < nearest && beyond(other)).map(|(ends, _)| ends).collect()
    }

    /// All such links, densest first.
    pub async fn links(&self, nearest: usize) -> Vec<[usize; 2]> {
        let sparseness: Vec<u32> =
            self.reaches.iter().map(|lengths| lengths.iter().take(2 * self.close).sum::<f32>().to_bits()).collect();
        let mut links = self.border(&(0..self.points.len()).collect::<Vec<_>>(), nearest, |_| true);
        links.retain(|[a, b]| a < b);
        links.sort_by_cached_key(|&[a, b]| sparseness[a].max(sparseness[b]));
        spend(100 * links.len()).await;
        links
    }
}
