//! The choices that the paper leaves to a person, made from density: where to put a sphere, and how large.

use super::field::Field;
use crate::cluster::NO_CLUSTER;
use crate::cluster::valleys::Valleys;
use crate::distance::{BlockedRows, Points, floats_mut};
use crate::order::Order;
use crate::pace::in_slices;
use crate::quantile::quantile;
use crate::random::sample_rows;

const MOST_SURVEYED: usize = 600;

/// Some of the `free` rows, each with the radius within which it has `enough` of them; densest first.
pub async fn cores(points: &Points, free: &[usize], enough: usize) -> Vec<(usize, f32)> {
    if free.len() < enough {
        return Vec::new();
    }
    let rows: Vec<usize> = sample_rows(free.len(), MOST_SURVEYED).into_iter().map(|index| free[index]).collect();
    let rank = ((enough as f64 * rows.len() as f64 / free.len() as f64) as usize).max(4).min(enough) - 1;
    let (blocked, mut costs, mut cores) = (BlockedRows::of_rows(points, rows.iter().copied()), Vec::new(), Vec::new());
    let mut core = |&row: &usize| {
        blocked.costs(points.row(row), &mut costs);
        (
            row,
            points.distance().length(*floats_mut(&mut costs).select_nth_unstable_by_key(rank, |cost| cost.to_bits()).1),
        )
    };
    in_slices(rows.len(), blocked.work() + 20 * rows.len(), |indices| {
        cores.extend(rows[indices].iter().map(&mut core))
    })
    .await;
    cores.order_by(|a, b| a.1.total_cmp(&b.1));
    cores
}

/// The groups among the rows that had arrived at one time.
pub struct Survey {
    /// The sampled rows of each, densest group first.
    pub groups: Vec<Vec<usize>>,
    /// How many rows a sampled one stands for.
    pub weight: f32,
}

impl Survey {
    pub async fn of(field: &Field) -> Self {
        let valleys = Valleys::among(field.points(), field.labels().len()).await;
        let (mut groups, weight) = (Vec::new(), field.labels().len() as f32 / valleys.rows.len() as f32);
        for rows in valleys.groups() {
            groups.push((cores(field.points(), &rows, rows.len().min(8)).await[0].1, rows));
        }
        groups.order_by(|a, b| a.0.total_cmp(&b.0));
        Self { groups: groups.into_iter().map(|(_, rows)| rows).collect(), weight }
    }

    /// The radius that holds most rows of a `group`, less those of others. Rows beyond Tukey's outer fence are strays.
    pub fn radius(&self, field: &Field, sphere: usize, group: usize) -> f32 {
        let length = field.length_from(sphere);
        let is_available = |row: &&usize| [NO_CLUSTER, sphere as i32].contains(&field.labels()[**row]);
        let own: Vec<f32> = self.groups[group].iter().filter(is_available).map(|&row| length(row)).collect();
        if own.is_empty() {
            return field.spheres()[sphere].radius;
        }
        let [low, high] = [0.25, 0.75].map(|share| quantile(own.iter().copied(), share));
        let others = self.groups.iter().enumerate().filter(|&(other, _)| other != group).flat_map(|(_, rows)| rows);
        let mut votes: Vec<(f32, i32)> = others.filter(is_available).map(|&row| (length(row), -1)).collect();
        votes.extend(own.into_iter().map(|length| (length, 1)));
        // Rounding can make the quartiles equal.
        votes.retain(|&(length, _)| length <= high + 3.0 * (high - low).max(high / 3.0));
        votes.order_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let (mut lead, mut best) = (0, (0, field.spheres()[sphere].radius));
        for (length, vote) in votes {
            lead += vote;
            best = if lead >= best.0 && vote > 0 { (lead, length) } else { best };
        }
        best.1 * 1.001
    }
}
