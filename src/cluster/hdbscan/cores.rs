//! Core distances: core(x) is the distance to the last of its minPts nearest rows.

use crate::cluster::Shelf;
use crate::distance::{Neighbours, Points};
use crate::error::Result;
use crate::pace::report_opening;
use std::ops::Range;
use std::rc::Rc;

/// Up to so many rows, and neighbours, more are found than are asked for: a slider will ask for them next.
const MOST_KEPT: [usize; 2] = [10_000, 128];

/// Each row's core distance as a cost, after the row that it reaches to.
pub async fn cores(points: &Rc<Points>, min_rows: usize, shelf: &Shelf) -> Result<Vec<(usize, f32)>> {
    let (rows, rank) = (points.len(), min_rows.min(points.len()) - 1);
    let looks_ahead = shelf.expects_more && rows <= MOST_KEPT[0] && min_rows <= MOST_KEPT[1];
    let ranks = if looks_ahead { 0..min_rows.next_power_of_two().max(16).min(rows) } else { rank..rank + 1 };
    let find = async { Ok(ranked(points, ranks.clone()).await) };
    let ranked = shelf.get(points, format!("neighbours {ranks:?}"), find).await?;
    Ok(ranked.chunks(ranks.len()).map(|own| own[rank - ranks.start]).collect())
}

/// Row by row, the neighbours with these `ranks` and their costs.
async fn ranked(points: &Points, ranks: Range<usize>) -> Vec<(usize, f32)> {
    let (neighbours, mut ranked) = (Neighbours::of(points).await, vec![(0, 0.0); points.len() * ranks.len()]);
    for (done, row) in neighbours.rows().into_iter().map(|row| row as usize).enumerate() {
        report_opening("Finding the core distances", done, points.len());
        let nearest = neighbours.nearest(row, ranks.end).await;
        ranked[row * ranks.len()..][..ranks.len()].copy_from_slice(&nearest[ranks.start..]);
    }
    ranked
}
