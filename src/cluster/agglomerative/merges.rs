//! All merges at once, by the algorithm that suits the linkage.

use super::{Linkage, MOST_ROWS_WITH_MATRIX, chain, matrix, ward};
use crate::cluster::tree::{Node, Tree};
use crate::distance::{Distance, Points, spanning_tree};
use crate::error::{Result, limit_rows};
use crate::union_find::UnionFind;

/// Two clusters that become one.
#[derive(Debug, Clone, Copy)]
pub struct Merge {
    /// A row of each.
    pub rows: [usize; 2],
    /// Their distance.
    pub height: f64,
}

/// All n − 1 merges, lowest first.
pub async fn merges(points: &Points, linkage: Linkage) -> Vec<Merge> {
    measured_merges(points, linkage, points.are_given()).await
}

async fn measured_merges(points: &Points, linkage: Linkage, is_exact: bool) -> Vec<Merge> {
    let merges = match linkage {
        Linkage::Single => return spanning_merges(points, &spanning_tree(points, is_exact, None).await),
        // Boxes prune little in many dimensions, so there the matrix is faster while it stays small.
        Linkage::Ward if !is_exact && (points.columns() <= 8 || points.len() > 600 * points.columns().min(20)) => {
            chain::merges(ward::Centroids::new(points).await, points.len()).await
        }
        _ => chain::merges(matrix::DistanceMatrix::new(points, linkage, is_exact), points.len()).await,
    };
    lowest_first(merges)
}

fn lowest_first(mut merges: Vec<Merge>) -> Vec<Merge> {
    merges.sort_by(|a, b| a.height.total_cmp(&b.height));
    merges
}

/// Single linkage, from the rows as a [`spanning_tree`] has `taken` them in. Once the merges are sorted, the row
/// that was taken before is in the same cluster as the one that a row is really nearest to.
pub fn spanning_merges(points: &Points, taken: &[(usize, f32)]) -> Vec<Merge> {
    let before = [0].into_iter().chain(taken.iter().map(|(row, _)| *row));
    let merge = |(before, &(row, cost))| Merge { rows: [before, row], height: points.distance().of_cost(cost).into() };
    lowest_first(before.zip(taken).map(merge).collect())
}

/// The merges, measured again in double precision if rounding the rows has spoilt a height. The lowest of very many
/// heights are as small as rounding itself, so each is judged by at least the median, and a large tree more mildly.
pub async fn precise_merges(points: &Points, linkage: Linkage) -> Result<Vec<Merge>> {
    let merges = merges(points, linkage).await;
    let median = merges.get(merges.len() / 2).map_or(0.0, |merge| merge.height);
    let tolerance = if points.len() <= 5000 { 1e-4 } else { 0.5 };
    let is_spoilt =
        |&Merge { rows: [a, b], height }: &Merge| points.rounding_error(a, b) > tolerance * height.max(median);
    // If no row's rounding comes near the tolerance, no merge need be measured again.
    let roughest = (0..points.len()).map(|row| points.rounding(row)).fold(0.0, f32::max);
    let is_safe = points.distance() != Distance::Cosine && 4.0 * f64::from(roughest) < tolerance * median;
    if points.are_given() || is_safe || !merges.iter().any(is_spoilt) {
        return Ok(merges);
    }
    let cause = "These rows differ by too little, beside the range of their values, for single precision.";
    limit_rows("Merging in double precision", points.len(), MOST_ROWS_WITH_MATRIX, cause)?;
    Ok(measured_merges(points, linkage, true).await)
}

pub fn tree_of(merges: &[Merge], rows: usize) -> Tree {
    // Each cluster is a linked list of rows, and merging puts the smaller after the larger.
    #[derive(Clone, Copy)]
    struct List {
        first: usize,
        last: usize,
        size: usize,
    }
    let mut lists: Vec<List> = (0..rows).map(|row| List { first: row, last: row, size: 1 }).collect();
    let (mut next, mut groups, mut joined) = (vec![usize::MAX; rows], UnionFind::new(rows), Vec::new());
    for merge in merges {
        let [a, b] = merge.rows.map(|row| lists[groups.find(row)]);
        let (larger, smaller) = if (a.size, b.first) > (b.size, a.first) { (a, b) } else { (b, a) };
        next[larger.last] = smaller.first;
        lists[groups.union(a.first, b.first)] = List { first: larger.first, last: smaller.last, size: a.size + b.size };
        joined.push((larger, smaller.size, merge.height));
    }
    let order: Vec<u32> = std::iter::successors(Some(lists[0].first), |&row| next.get(row).copied())
        .take(rows)
        .map(|row| row as u32)
        .collect();
    let mut indices = vec![0; rows];
    order.iter().enumerate().for_each(|(index, &row)| indices[row as usize] = index);
    let node = |&(larger, rest, height): &(List, usize, f64)| Node {
        range: [0, larger.size, larger.size + rest].map(|offset| indices[larger.first] + offset),
        height,
    };
    Tree { nodes: joined.iter().rev().map(node).collect(), order }
}

/// The tree of a few things, given all their `distances`.
pub async fn by_average_linkage(distances: &[Vec<f32>]) -> Tree {
    let (count, distances) = (distances.len(), distances.to_vec());
    let things = Points::zeros(count, 1, Distance::Euclidean).standing_for(move |a, b| distances[a][b].into());
    tree_of(&merges(&things, Linkage::Average).await, count)
}
