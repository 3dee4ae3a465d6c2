//! What makes the update step fast: sums follow the rows that change cluster, so a mean costs one division.

use crate::distance::{Points, from_sort_key, sort_key};
use crate::pace::spend;

const UNASSIGNED: u32 = u32::MAX;

/// Who belongs where.
#[derive(Clone)]
pub struct Tally {
    pub labels: Vec<u32>,
    pub sizes: Vec<usize>,
    columns: usize,
    sums: Vec<f64>,
    /// Clusters whose rows have changed since their centres moved.
    stale: Vec<bool>,
}

impl Tally {
    pub fn new(rows: usize, columns: usize, k: usize) -> Self {
        Self {
            labels: vec![UNASSIGNED; rows],
            sizes: vec![0; k],
            columns,
            sums: vec![0.0; k * columns],
            stale: vec![false; k],
        }
    }

    pub fn footprint(&self) -> usize {
        4 * self.labels.len() + 16 * self.sums.len()
    }

    pub fn mean(&self, cluster: usize) -> Vec<f32> {
        let sums = &self.sums[cluster * self.columns..][..self.columns];
        sums.iter().map(|sum| (sum / self.sizes[cluster] as f64) as f32).collect()
    }

    /// The clusters that hold rows, and have gained or lost one since the last call.
    pub fn take_changed(&mut self) -> Vec<usize> {
        (0..self.sizes.len())
            .filter(|&cluster| std::mem::take(&mut self.stale[cluster]) && self.sizes[cluster] > 0)
            .collect()
    }

    /// Drops what rounding has left in an empty cluster's sums.
    pub fn clear(&mut self, cluster: usize) {
        self.sums[cluster * self.columns..][..self.columns].fill(0.0);
    }

    #[inline]
    pub fn assign(&mut self, points: &Points, row: usize, cluster: usize) {
        let old = std::mem::replace(&mut self.labels[row], cluster as u32);
        let values = points.values(row);
        if old != UNASSIGNED {
            let sums = &mut self.sums[old as usize * values.len()..][..values.len()];
            sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum -= f64::from(value));
            self.sizes[old as usize] -= 1;
            self.stale[old as usize] = true;
        }
        let sums = &mut self.sums[cluster * values.len()..][..values.len()];
        sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += f64::from(value));
        self.sizes[cluster] += 1;
        self.stale[cluster] = true;
    }
}

pub async fn medians(points: &Points, rows: &[usize]) -> Vec<f32> {
    let mut medians = Vec::with_capacity(points.columns());
    let mut values = Vec::with_capacity(rows.len());
    for column in 0..points.columns() {
        values.clear();
        values.extend(rows.iter().map(|&row| sort_key(points.values(row)[column])));
        let (below, &mut middle, _) = values.select_nth_unstable(rows.len() / 2);
        let other = if rows.len().is_multiple_of(2) { below.iter().copied().fold(0, u32::max) } else { middle };
        medians.push(from_sort_key(middle).midpoint(from_sort_key(other)));
        spend(16 * rows.len()).await;
    }
    medians
}
