//! The silhouette of single rows.

use crate::distance::{Padded, Points, Targets};
use std::ops::Range;

/// Measures rows against all others, or against an even sample of each cluster.
pub struct Widths {
    targets: Targets,
    /// The targets of each label, from −1 up.
    clusters: Vec<Range<usize>>,
    is_target: Vec<bool>,
    /// Whether every row is a target.
    pub is_exact: bool,
}

/// A row's mean distances.
#[derive(Debug, Clone, Copy)]
pub struct Width {
    /// a: to the other rows of its cluster; NaN if there are none.
    pub within: f64,
    /// b: to the rows of the nearest other cluster; infinite if there is none.
    pub next: f64,
}

impl Width {
    /// s = (b − a) / max(a, b), which is 0 for a row alone, and NaN without another cluster.
    pub fn silhouette(self) -> f64 {
        match self.next.max(self.within) {
            f64::INFINITY => f64::NAN,
            most if most == 0.0 || self.within.is_nan() => 0.0,
            most => (self.next - self.within) / most,
        }
    }
}

impl Widths {
    /// With about `most` targets, and at least 30 of a cluster that has them.
    pub fn new(points: &Points, labels: &[i32], most: usize) -> Self {
        let mut members = vec![Vec::new(); labels.iter().max().map_or(0, |most| (most + 2) as usize)];
        labels.iter().enumerate().for_each(|(row, label)| members[(label + 1) as usize].push(row));
        let (mut rows, mut clusters, mut is_target) = (Vec::new(), Vec::new(), vec![false; labels.len()]);
        for own in members {
            let wanted = (own.len() as f64 * most as f64 / labels.len() as f64).ceil().max(30.0) as usize;
            let first = rows.len();
            rows.extend(crate::random::sample_rows(own.len(), wanted).into_iter().map(|index| own[index]));
            clusters.push(first..rows.len());
        }
        rows.iter().for_each(|&row| is_target[row] = true);
        Self { is_exact: rows.len() == labels.len(), targets: Targets::new(points, rows), clusters, is_target }
    }

    /// The width of a `row` with this `label`. `scratch` is working space.
    pub async fn of(&self, points: &Points, row: usize, label: i32, scratch: &mut Padded) -> Width {
        let (distances, mut width) =
            (self.targets.distances(points, row, scratch).await, Width { within: f64::NAN, next: f64::INFINITY });
        for (targets, own) in self.clusters.iter().zip(-1..).filter(|(targets, _)| !targets.is_empty()) {
            let sum = f64::from(ndarray::aview1(&distances[targets.clone()]).sum());
            match own == label {
                true => width.within = sum / (targets.len() - usize::from(self.is_target[row])) as f64,
                false => width.next = width.next.min(sum / targets.len() as f64),
            }
        }
        width
    }
}
