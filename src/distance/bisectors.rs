//! How far rows are, at least, from other groups than their own. Boxes say little about that on many columns.
//!
//! A row x lies (‖x − μ_B‖² − ‖x − μ_A‖²) / (2 ‖μ_A − μ_B‖) on A's side of the plane that bisects the means of groups A and B.
//! A row of A and one of B are at least as far apart as the sum of their two margins.

use super::{BlockedRows, Points, SLACK, filled, floats, floats_mut, keep_least, minimum};
use crate::pace::spend;
use wide::f32x4;

/// For each row, a cost that no row of another group goes below. `groups` are numbered from 0, and there are `count`.
/// It holds for costs that are squared Euclidean distances.
pub async fn costs_to_other_groups(points: &Points, groups: &[usize], count: usize) -> Vec<f32> {
    let mut members = vec![Vec::new(); count];
    groups.iter().enumerate().for_each(|(row, &group)| members[group].push(row));
    let mut means = Points::zeros(0, points.columns(), points.distance());
    members.iter().for_each(|rows| means.push(&points.mean(rows.iter().copied())));
    let (blocked, mut margins) = (BlockedRows::of(&means), Vec::new());
    // Times 2 ‖μ_A − μ_B‖, and rounded down.
    let measure = |row: usize, margins: &mut Vec<f32x4>| {
        blocked.costs(points.row(row), margins);
        let own = (1.0 + SLACK) * floats(margins)[groups[row]];
        margins.iter_mut().for_each(|cost| *cost = *cost * (1.0 - SLACK) - own);
    };
    let mut narrowest = vec![filled(count, f32::INFINITY); count];
    for (row, &group) in groups.iter().enumerate() {
        measure(row, &mut margins);
        keep_least(&mut narrowest[group], &margins);
        spend(blocked.work()).await;
    }
    let mut costs = vec![0.0; groups.len()];
    for (group, rows) in members.iter().enumerate() {
        let [mut theirs, mut scales] = [f32::INFINITY, 1.0].map(|value| filled(count, value));
        for other in (0..count).filter(|&other| other != group) {
            floats_mut(&mut theirs)[other] = floats(&narrowest[other])[group];
            floats_mut(&mut scales)[other] = (0.5 - SLACK) / means.cost(group, other).max(f32::MIN_POSITIVE).sqrt();
        }
        for &row in rows {
            measure(row, &mut margins);
            margins
                .iter_mut()
                .zip(theirs.iter().zip(&scales))
                .for_each(|(own, (theirs, scale))| *own = (*own + *theirs) * *scale);
            costs[row] = minimum(&margins).max(0.0).powi(2);
            spend(blocked.work()).await;
        }
    }
    costs
}
