//! A minimum spanning tree by Prim's algorithm, which keeps no matrix (Müllner 2011).

use super::{BlockedRows, Points, filled, floats_mut, keep_least, least, padded};
use crate::pace::{report, spend};
use wide::f32x4;

/// The rows after row 0 in the order that the tree takes them in, each with the cost of its edge. With `floors`, no
/// edge costs less than the floor of either end.
pub async fn spanning_tree(points: &Points, is_exact: bool, floors: Option<&[f32]>) -> Vec<(usize, f32)> {
    let count = points.len();
    let mut outside: Vec<usize> = (1..count).collect();
    let mut blocked = BlockedRows::fixed(points, 1..count);
    let mut gaps = filled(outside.len(), f32::INFINITY);
    let mut floors_outside = floors.map(|floors| padded(&floors[1..]));
    let (mut taken, mut costs, mut newest) = (Vec::with_capacity(count), Vec::new(), 0);
    while !outside.is_empty() {
        match is_exact {
            true => points.exact_costs(newest, &outside, &mut costs),
            false => blocked.costs(points.row(newest), &mut costs),
        }
        if let Some((floors, others)) = floors.zip(floors_outside.as_ref()) {
            let own = f32x4::splat(floors[newest]);
            costs.iter_mut().zip(others).for_each(|(cost, other)| *cost = cost.fast_max(*other).fast_max(own));
        }
        keep_least(&mut gaps, &costs);
        let (index, cost) = least(&gaps[..costs.len()]);
        newest = outside.swap_remove(index);
        blocked.swap_remove(index);
        for values in [Some(&mut gaps), floors_outside.as_mut()].into_iter().flatten().map(|values| floats_mut(values))
        {
            values[index] = values[outside.len()];
            values[outside.len()] = f32::INFINITY;
        }
        taken.push((newest, cost));
        report("Building the tree", count - ((outside.len() as u64).pow(2) / count as u64) as usize, count);
        spend(blocked.work() * if is_exact { 16 } else { 1 }).await;
    }
    taken
}
