//! A minimum spanning tree by Borůvka's algorithm on a k-d tree. In each round every component takes its cheapest edge
//! to another, and searches skip the boxes that lie wholly in their own.

use super::bisectors::costs_to_other_groups;
use super::kd_tree::{LeafCosts, MIXED};
use super::{Distance, KdTree, LEAF, Points, SLACK, floats, least};
use crate::pace::{report, spend};
use crate::union_find::UnionFind;
use wide::{f32x4, u32x4};

const FAR: f32x4 = f32x4::splat(f32::INFINITY);
/// Every row is measured against each component's mean, so that waits until there are no more than this.
const MOST_BISECTED: usize = 256;

/// Rows go by their indices in the k-d tree.
struct Forest {
    tree: KdTree,
    points: Points,
    floors: Vec<f32x4>,
    components: Vec<u32>,
    /// For each box, the component that all its rows are in.
    owners: Vec<Vec<u32>>,
    /// No edge from a row to another component costs less. If the row named is in one, that is its cost.
    nearest: Vec<(f32, u32)>,
}

impl Forest {
    /// Looks for a row's cheapest edge to another component, among those that cost less than `limit`.
    fn search(&mut self, index: usize, limit: f32) -> usize {
        let (own, floor, mut best) = (self.components[index], self.nearest[index].0, (limit, index as u32));
        let visit = |first: usize, costs: &mut LeafCosts| {
            let components = self.components[first..][..LEAF].as_chunks().0;
            for ((cost, other), components) in costs.iter_mut().zip(&self.floors[first / 4..]).zip(components) {
                let is_own: f32x4 = bytemuck::cast(u32x4::from_array(*components).simd_eq(u32x4::splat(own)));
                *cost = cost.fast_max(*other).fast_max(is_own & FAR);
            }
            let (lane, cost) = least(costs);
            if cost < best.0 {
                best = (cost.max(floor), (first + lane) as u32);
            }
            if best.0 <= floor { -1.0 } else { best.0 }
        };
        let is_own = |level: usize, node: usize| self.owners[level][node] == own;
        let work = self.tree.search_around((index, self.points.row(index)), limit, is_own, visit);
        self.nearest[index] = best;
        work
    }

    /// What a row's edges cost at least, by the triangle inequality, given those of another `searched` in its component.
    fn inferred(&self, index: usize, searched: usize) -> f32 {
        let (distance, known) = (self.points.distance(), self.nearest[searched].0);
        // A row's own floor says nothing about its neighbours.
        if self.components[searched] != self.components[index] || known <= floats(&self.floors)[searched] {
            return 0.0;
        }
        let apart = distance.length(self.points.cost(index, searched));
        distance.cost_of_length(((1.0 - SLACK) * distance.length(known) - (1.0 + SLACK) * apart).max(0.0))
    }

    /// Raises what the rows' edges cost at least, by the planes between the components that are named by `roots`.
    async fn bisect(&mut self, roots: &[u32]) {
        let (count, columns) = (self.points.len(), self.points.columns());
        if roots.len() > MOST_BISECTED || columns <= 3 || self.points.distance() == Distance::Manhattan {
            return;
        }
        let groups =
            Vec::from_iter(self.components[..count].iter().map(|own| roots.partition_point(|root| root < own)));
        for (index, cost) in costs_to_other_groups(&self.points, &groups, roots.len()).await.into_iter().enumerate() {
            if cost > self.nearest[index].0 {
                self.nearest[index] = (cost, index as u32);
            }
        }
    }

    /// Each component's cheapest edge, as its cost and its row in the component. The `largest` waits to be reached.
    async fn cheapest(&mut self, largest: u32) -> Vec<(f32, u32)> {
        let (mut cheapest, mut searched) = (vec![(f32::INFINITY, MIXED); self.points.len()], None);
        cheapest[largest as usize].0 = 0.0;
        // A search looks farther than it must, which spares the row later rounds. On many columns a little is much.
        let foresight = 1.0 + 12.0 / self.points.columns().max(2).pow(2) as f32;
        // The edges that are known already keep the searches short.
        for searches in [false, true] {
            for index in 0..self.points.len() {
                let own = self.components[index];
                let is_known = |forest: &Self| forest.components[forest.nearest[index].1 as usize] != own;
                let least = &mut cheapest[own as usize];
                if self.nearest[index].0 >= least.0 {
                    continue;
                }
                if searches && !is_known(self) {
                    let inferred = searched.map_or(0.0, |searched| self.inferred(index, searched));
                    if inferred >= least.0 {
                        self.nearest[index] = (inferred, index as u32);
                        continue;
                    }
                    spend(self.search(index, foresight * least.0)).await;
                    searched = Some(index);
                }
                if is_known(self) && self.nearest[index].0 < least.0 {
                    *least = (self.nearest[index].0, index as u32);
                }
            }
            spend(8 * self.points.len()).await;
        }
        cheapest
    }
}

/// The tree's edges, as two rows and a cost. With `floors`, no edge costs less than the floor of either end.
pub async fn edges(points: &Points, floors: Option<&[f32]>) -> Vec<([u32; 2], f32)> {
    let (tree, count) = (KdTree::of(points).await, points.len());
    let rows = || tree.rows.iter().map(|&row| row as usize);
    let mut floors = Vec::from_iter(rows().map(|row| floors.map_or(0.0, |floors| floors[row])));
    floors.resize(count.next_multiple_of(LEAF), 0.0);
    let (points, floors) = (points.select(rows()), super::padded(&floors));
    let nearest = floats(&floors).iter().copied().zip(0..count as u32).collect();
    let components = vec![MIXED; 4 * floors.len()];
    let mut forest = Forest { tree, points, floors, components, owners: Vec::new(), nearest };
    let (mut edges, mut sets) = (Vec::with_capacity(count), UnionFind::new(count));
    while edges.len() + 1 < count {
        report("Building the tree", (count / (count - edges.len())).ilog2() as usize, count.ilog2() as usize);
        (0..count).for_each(|index| forest.components[index] = sets.find(index) as u32);
        forest.owners = forest.tree.shared(&forest.components[..count]);
        let mut sizes = vec![0u32; count];
        forest.components[..count].iter().for_each(|&own| sizes[own as usize] += 1);
        let roots = Vec::from_iter((0..count as u32).filter(|&root| sizes[root as usize] > 0));
        forest.bisect(&roots).await;
        let largest = roots.into_iter().max_by_key(|&root| sizes[root as usize]).unwrap_or(0);
        for (cost, from) in forest.cheapest(largest).await.into_iter().filter(|&(_, from)| from != MIXED) {
            let ends = [from as usize, forest.nearest[from as usize].1 as usize];
            // Only edges of equal cost can close a circle, so any of them may be the one left out.
            if sets.find(ends[0]) != sets.find(ends[1]) {
                sets.union(ends[0], ends[1]);
                edges.push((ends.map(|end| forest.tree.rows[end]), cost));
            }
        }
    }
    edges
}
