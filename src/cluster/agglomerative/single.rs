//! Single linkage as a minimum spanning tree, by Prim's algorithm. It keeps no matrix (Müllner 2011).

use super::Merge;
use crate::distance::{BlockedRows, Points, filled, floats_mut, keep_least, least};
use crate::pace::{report, spend};

pub async fn merges(points: &Points, is_exact: bool) -> Vec<Merge> {
    let count = points.len();
    let mut outside: Vec<usize> = (1..count).collect();
    let mut blocked = BlockedRows::fixed(points, 1..count);
    let mut gaps = filled(outside.len(), f32::INFINITY);
    let (mut merges, mut costs, mut newest) = (Vec::with_capacity(count), Vec::new(), 0);
    while !outside.is_empty() {
        match is_exact {
            true => points.exact_costs(newest, &outside, &mut costs),
            false => blocked.costs(points.row(newest), &mut costs),
        }
        keep_least(&mut gaps, &costs);
        let (index, cost) = least(&gaps[..costs.len()]);
        let row = outside.swap_remove(index);
        blocked.swap_remove(index);
        let gaps = floats_mut(&mut gaps);
        gaps[index] = gaps[outside.len()];
        gaps[outside.len()] = f32::INFINITY;
        // Once merges are sorted, the newest row is in the same cluster as the one that `row` is really nearest to.
        merges.push(Merge { rows: [newest, row], height: points.distance().of_cost(cost).into() });
        newest = row;
        report("Building the tree", count - ((outside.len() as u64).pow(2) / count as u64) as usize, count);
        spend(blocked.work() * if is_exact { 16 } else { 1 }).await;
    }
    merges
}
