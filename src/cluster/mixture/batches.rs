//! What makes the mixture fast. Rows go sixteen at a time, sorted by their first clusters, so that most components
//! are negligible for a whole batch and are dropped early.

use super::gaussian::{Gaussian, Statistics};
use crate::cluster::kmeans::Lloyd;
use crate::distance::Batch;
use crate::pace::in_slices;

/// A responsibility below e to the minus this counts as none.
const NEGLIGIBLE: f32 = 16.0;
const FLUSH_EVERY: usize = 128;

pub struct Batches {
    columns: usize,
    rows: Vec<usize>,
    /// For each batch, each column's values; the last row fills up the last batch.
    values: Vec<Batch>,
}

impl Batches {
    pub async fn of(lloyd: &Lloyd) -> Self {
        let (points, rows, columns) = (lloyd.points(), lloyd.members().concat(), lloyd.points().columns());
        let mut values = vec![Batch::ZERO; rows.len().div_ceil(Batch::LEN) * columns];
        in_slices(rows.len().next_multiple_of(Batch::LEN), 8 * columns, |indices| {
            for index in indices {
                let cells = values[index / Batch::LEN * columns..]
                    .iter_mut()
                    .zip(points.values(rows[index.min(rows.len() - 1)]));
                cells.for_each(|(column, &value)| column.numbers_mut()[index % Batch::LEN] = value);
            }
        })
        .await;
        Self { columns, rows, values }
    }

    /// Hands `take` each batch's rows and values, which it measures against so many `components`.
    pub async fn visit(&self, components: usize, mut take: impl FnMut(&[usize], &[Batch])) {
        let mut batches = self.rows.chunks(Batch::LEN).zip(self.values.chunks_exact(self.columns));
        in_slices(batches.len(), 8 * components * (self.columns + 4).pow(2), |indices| {
            indices.zip(&mut batches).for_each(|(_, (rows, values))| take(rows, values))
        })
        .await;
    }

    /// The same, with the `statistics` to `add` them to.
    pub async fn gather(
        &self,
        statistics: &mut [Statistics],
        mut add: impl FnMut(&[usize], &[Batch], &mut [Statistics]),
    ) {
        let mut done = 0usize;
        self.visit(statistics.len(), |rows, values| {
            add(rows, values, statistics);
            done += 1;
            if done.is_multiple_of(FLUSH_EVERY) {
                statistics.iter_mut().for_each(Statistics::flush);
            }
        })
        .await;
        statistics.iter_mut().for_each(Statistics::flush);
    }
}

/// One component, measured against a batch.
#[derive(Clone)]
pub struct Measured {
    /// x − μ, column by column.
    pub offsets: Vec<Batch>,
    /// ln π N(x | μ, Σ).
    pub log_density: Batch,
}

impl Measured {
    pub fn new(columns: usize) -> Self {
        Self { offsets: vec![Batch::ZERO; columns], log_density: Batch::ZERO }
    }

    #[inline]
    pub fn set_offsets(&mut self, values: &[Batch], mean: &[f32]) {
        self.offsets
            .iter_mut()
            .zip(values.iter().zip(mean))
            .for_each(|(offset, (&values, &mean))| *offset = values - mean);
    }

    /// Whether it has a share in any row, whose greatest log-density is `top`.
    #[inline]
    pub fn matters(&self, top: Batch) -> bool {
        (self.log_density - top).any_above(Batch::splat(-NEGLIGIBLE))
    }
}

/// Measures every component, the `likeliest` first so that the others can give up early. Returns each row's greatest
/// log-density, and the component that has it.
#[inline]
pub fn measure(gaussians: &[Gaussian], values: &[Batch], likeliest: usize, out: &mut [Measured]) -> (Batch, Batch) {
    let (mut top, mut winners) = (Batch::splat(f32::MIN), Batch::ZERO);
    for k in (likeliest..gaussians.len()).chain(0..likeliest) {
        out[k].set_offsets(values, &gaussians[k].mean);
        out[k].log_density = gaussians[k].log_density(&out[k].offsets, top - NEGLIGIBLE);
        winners = out[k].log_density.where_above(top, Batch::splat(k as f32), winners);
        top = top.max(out[k].log_density);
    }
    (top, winners)
}
