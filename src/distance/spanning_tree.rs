//! A minimum spanning tree.

use super::{BlockedRows, Points, filled, floats_mut, keep_least, least, padded};
use crate::pace::{report, spend};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use wide::f32x4;

/// The rows after row 0 in the order that Prim's algorithm takes them in, each with the cost of its edge. With `floors`, no
/// edge costs less than the floor of either end.
pub async fn spanning_tree(points: &Points, is_exact: bool, floors: Option<&[f32]>) -> Vec<(usize, f32)> {
    // Boxes prune well only where the rows far outnumber the 2ᵈ corners of one. Floors end many searches early.
    let fewest = || 700 << if floors.is_some() { points.columns() / 4 } else { 2 * points.columns() / 3 };
    if is_exact || points.columns() > 16 || points.len() < fewest() {
        return prim(points, is_exact, floors).await;
    }
    let (edges, count) = (super::boruvka::edges(points, floors).await, points.len());
    // Each row's edges are a linked list of their ends, of which 2e and 2e + 1 belong to edge e.
    let (mut first, mut next) = (vec![usize::MAX; count], Vec::with_capacity(2 * count));
    for (end, &row) in edges.iter().flat_map(|(rows, _)| rows).enumerate() {
        next.push(std::mem::replace(&mut first[row as usize], end));
    }
    let (mut frontier, mut taken, mut came_by) = (BinaryHeap::new(), Vec::with_capacity(count), usize::MAX);
    let mut newest = 0;
    loop {
        let ends = std::iter::successors(Some(first[newest]), |&end| Some(next[end]).filter(|&end| end != usize::MAX));
        let onward = ends.filter(|&end| end != came_by);
        frontier.extend(onward.map(|end| Reverse(u64::from(edges[end / 2].1.to_bits()) << 32 | (end ^ 1) as u64)));
        let Some(Reverse(key)) = frontier.pop() else { return taken };
        came_by = key as u32 as usize;
        let (rows, cost) = edges[came_by / 2];
        newest = rows[came_by % 2] as usize;
        taken.push((newest, cost));
        spend(200).await;
    }
}

/// It keeps no matrix (Müllner 2011).
async fn prim(points: &Points, is_exact: bool, floors: Option<&[f32]>) -> Vec<(usize, f32)> {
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
