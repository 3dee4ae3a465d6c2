//! The groups of rows that valleys of density part. They depend on the rows alone, and on no seed.
//!
//! Neighbouring rows are joined from the densest to the sparsest, unless their groups have a [gap](gap) along their
//! border, which parts shapes of any form, or a [density dip](dip) between their middles, which parts blobs that touch.
//! Both are judged by a deviance, against a bar that rises with ln n, as the deepest dip by chance does.

mod dip;
mod dither;
mod gap;
mod graph;

use super::kmeans::Lloyd;
use crate::distance::{BlockedRows, Points};
use crate::pace::{announce, spend};
use crate::random::{Random, sample_rows};
use crate::union_find::UnionFind;
pub use dither::dithered;
use graph::Graph;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The deviance that keeps two groups apart while they are still forming.
const HINT: f32 = 3.0;
/// A dip between groups that grew apart holds at most this share of the rows at their middles.
const SHALLOW: f32 = 0.75;
/// The same between parts that k-means cut, which has chosen the most flattering direction.
const DEEP: f32 = 0.6;

/// The groups of a sample.
pub struct Valleys {
    /// The sampled rows, in order.
    pub rows: Vec<usize>,
    /// The group of each, from 0.
    pub labels: Vec<i32>,
}

impl Valleys {
    /// Finds the groups among all `points`.
    pub async fn of(points: &Points) -> Self {
        Self::among(points, points.len()).await
    }

    /// Finds the groups among the first `count` points.
    pub async fn among(points: &Points, count: usize) -> Self {
        announce("Looking for valleys");
        // Neighbours cost rows² × columns.
        let most = (200_000_000 / points.columns()).isqrt().clamp(600, 5000);
        let rows = sample_rows(count, most);
        if rows.len() < 8 {
            return Self { labels: vec![0; rows.len()], rows };
        }
        let graph = Graph::of(dithered(points.select(rows.iter().copied())).await).await;
        let bar = 1.6 * (rows.len() as f32).ln();
        let mut forest = Forest::new(&graph);
        forest.grow(graph.close, |pair, border| gap::deviance(&graph, pair, border, false) > HINT).await;
        let are_apart = |pair: [&[usize]; 2], border: &[[usize; 2]]| {
            gap::deviance(&graph, pair, border, true) > bar + HINT || dip::deviance(&graph, pair, SHALLOW) > bar
        };
        forest.grow(graph.linked, are_apart).await;
        let (mut open, mut labels) = (forest.without_strays().await, vec![0; rows.len()]);
        for label in 0.. {
            let Some(mut group) = open.pop() else { break };
            while let Some(mut parts) = parts_of(&graph, &group, bar).await {
                group = parts.swap_remove(0);
                open.append(&mut parts);
            }
            group.iter().for_each(|&row| labels[row] = label);
        }
        Self { rows, labels }
    }

    /// The sampled rows of each group.
    pub fn groups(&self) -> Vec<Vec<usize>> {
        let mut groups = vec![Vec::new(); self.labels.iter().max().map_or(0, |&most| most as usize + 1)];
        self.rows.iter().zip(&self.labels).for_each(|(&row, &label)| groups[label as usize].push(row));
        groups
    }
}

/// Groups that grow along a graph's links.
struct Forest<'a> {
    graph: &'a Graph,
    /// Each row's group.
    roots: Vec<usize>,
    members: Vec<Vec<usize>>,
}

impl<'a> Forest<'a> {
    fn new(graph: &'a Graph) -> Self {
        let rows = 0..graph.points.len();
        Self { graph, roots: rows.clone().collect(), members: rows.map(|row| vec![row]).collect() }
    }

    /// Joins groups along the links between each other's `nearest`, unless they `are_apart` given their border.
    async fn grow(&mut self, nearest: usize, are_apart: impl Fn([&[usize]; 2], &[[usize; 2]]) -> bool) {
        let (links, mut judged) = (self.graph.links(nearest).await, FxHashMap::default());
        let mut is_growing = true;
        while std::mem::take(&mut is_growing) {
            for ends in &links {
                let mut pair = ends.map(|end| self.roots[end]);
                if pair[0] == pair[1] {
                    continue;
                }
                pair.sort_unstable();
                let sizes = pair.map(|root| self.members[root].len());
                let [small, large] = if sizes[0] < sizes[1] { pair } else { [pair[1], pair[0]] };
                if 2 * self.members[small].len() >= self.graph.close {
                    // A verdict stands until either side has grown by a fifth.
                    let stands = |then: &[usize; 2]| (0..2).all(|side| 5 * sizes[side] <= 6 * then[side]);
                    if judged.get(&pair).is_some_and(stands) {
                        continue;
                    }
                    spend((sizes[0] + sizes[1]) * (8 * self.graph.points.columns() + 100)).await;
                    let border = self.graph.border(&self.members[small], nearest, |row| self.roots[row] == large);
                    if are_apart(pair.map(|root| &self.members[root][..]), &border) {
                        judged.insert(pair, sizes);
                        continue;
                    }
                }
                let moved = std::mem::take(&mut self.members[small]);
                moved.iter().for_each(|&row| self.roots[row] = large);
                self.members[large].extend(moved);
                is_growing = true;
            }
            spend(4 * links.len()).await;
        }
    }

    /// The groups, after the rows of those that are smaller than a neighbourhood have joined their nearest.
    async fn without_strays(mut self) -> Vec<Vec<usize>> {
        let points = &self.graph.points;
        let (held, strays): (Vec<usize>, Vec<usize>) =
            (0..points.len()).partition(|&row| self.members[self.roots[row]].len() >= self.graph.close);
        if held.is_empty() {
            return vec![strays];
        }
        self.members.iter_mut().filter(|rows| rows.len() < self.graph.close).for_each(Vec::clear);
        let (blocked, mut scratch) = (BlockedRows::of_rows(points, held.iter().copied()), Vec::new());
        for row in strays {
            self.members[self.roots[held[blocked.nearest(points.row(row), &mut scratch).0]]].push(row);
            spend(blocked.work()).await;
        }
        self.members.into_iter().filter(|rows| !rows.is_empty()).collect()
    }
}

/// Overlapping blobs can fuse before either is large enough to show a dip, so k-means proposes cuts afterwards.
async fn parts_of(graph: &Graph, group: &[usize], bar: f32) -> Option<Vec<Vec<usize>>> {
    let (points, mut random) = (Rc::new(graph.points.select(group.iter().copied())), Random::new(0));
    // Each column is a degree of freedom in the cut's direction.
    let bar = bar + 0.5 * points.columns().min(40) as f32;
    for k in (2..=4).take_while(|k| group.len() >= 8 * k) {
        let indices = Lloyd::best_of(&points, k, 2, &mut random).await.members();
        let parts: Vec<Vec<usize>> =
            indices.iter().map(|part| part.iter().map(|&index| group[index]).collect()).collect();
        let mut part_of = vec![usize::MAX; graph.points.len()];
        parts.iter().enumerate().for_each(|(part, rows)| rows.iter().for_each(|&row| part_of[row] = part));
        let mut joined = UnionFind::new(parts.len());
        for (a, b) in (0..parts.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let is_tiny = parts[a].len().min(parts[b].len()) < 5;
            let touch = || !graph.border(&parts[a], graph.linked, |row| part_of[row] == b).is_empty();
            if is_tiny || (touch() && dip::deviance(graph, [&parts[a], &parts[b]], DEEP) <= bar) {
                joined.union(a, b);
            }
            spend(group.len() * (4 * points.columns() + 50)).await;
        }
        let mut merged = vec![Vec::new(); parts.len()];
        parts.into_iter().zip(joined.labels()).for_each(|(rows, label)| merged[label as usize].extend(rows));
        merged.retain(|rows| !rows.is_empty());
        if merged.len() > 1 {
            return Some(merged);
        }
    }
    None
}

/// 2 (μ − y + y ln(y/μ)), for y rows `found` where μ are `expected`.
fn poisson_deviance(found: f32, expected: f32) -> f32 {
    2.0 * (expected - found + found * (found.max(1e-9) / expected).ln())
}
