//! Single linkage as a minimum spanning tree, by Prim's algorithm. It keeps no matrix (Müllner 2011).

use super::Merge;
use crate::distance::{Lanes, Points, floats_mut, least};
use crate::pace::{report, spend};
use wide::f32x4;

pub async fn merges(points: &Points, is_exact: bool) -> Vec<Merge> {
    let count = points.len();
    let mut outside: Vec<usize> = (1..count).collect();
    let mut lanes = Lanes::fixed(points, 1..count);
    let mut gaps = vec![f32x4::splat(f32::INFINITY); outside.len().div_ceil(4)];
    let (mut merges, mut costs, mut newest) = (Vec::with_capacity(count), Vec::new(), 0);
    while !outside.is_empty() {
        match is_exact {
            true => points.exact_costs(newest, &outside, &mut costs),
            false => lanes.costs(points.row(newest), &mut costs),
        }
        gaps.iter_mut().zip(&costs).for_each(|(gap, cost)| *gap = gap.fast_min(*cost));
        let (place, cost) = least(&gaps[..costs.len()]);
        let row = outside.swap_remove(place);
        lanes.swap_remove(place);
        let gaps = floats_mut(&mut gaps);
        gaps[place] = gaps[outside.len()];
        gaps[outside.len()] = f32::INFINITY;
        // Once merges are sorted, the newest row is in the same cluster as the one that `row` is really nearest to.
        merges.push(Merge { rows: [newest, row], height: points.distance().of_cost(cost).into() });
        newest = row;
        report("Building the tree", count - ((outside.len() as u64).pow(2) / count as u64) as usize, count);
        spend(lanes.work() * if is_exact { 16 } else { 1 }).await;
    }
    merges
}
