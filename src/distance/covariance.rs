//! Covariance, Σ = (X − μ)ᵀ(X − μ) / n, its eigenvectors, and rows' scores along those.

use super::{Points, floats, leading_eigenvectors, padded};
use crate::pace::{in_slices, spend};
use ndarray::{Array1, Array2, ArrayView2, s};
use wide::f32x4;

/// Rows that are summed in single precision, before the sum goes on in double.
const BATCH: usize = 256;

/// The variances, largest first, and directions (as columns) of the first `wanted` principal axes.
pub async fn principal_axes(points: &Points, wanted: usize) -> (Array1<f32>, Array2<f32>) {
    let centred = std::cell::LazyCell::new(|| &points.matrix() - &Array1::from(mean(points)));
    let times = async |basis: Option<&Array2<f32>>| match basis {
        Some(basis) => covariance_times(centred.view(), basis).await,
        None => covariance(points).await,
    };
    leading_eigenvectors(points.columns(), wanted, times).await
}

fn mean(points: &Points) -> Vec<f32> {
    if points.is_empty() { vec![0.0; points.columns()] } else { points.mean(0..points.len()) }
}

/// The covariance matrix of some rows. Being symmetric, it takes half the work of a product.
pub async fn covariance(points: &Points) -> Array2<f32> {
    let (columns, mean) = (points.columns(), padded(&mean(points)));
    let strips = columns.div_ceil(8);
    let (mut sums, mut batch) =
        (Array2::<f64>::zeros((8 * strips, 8 * strips)), vec![[[f32x4::ZERO; 2]; BATCH]; strips]);
    for first in (0..points.len()).step_by(BATCH) {
        let count = BATCH.min(points.len() - first);
        for (index, row) in points.rows().skip(first).take(count).enumerate() {
            row.iter()
                .zip(&mean)
                .enumerate()
                .for_each(|(at, (values, mean))| batch[at / 2][index][at % 2] = *values - *mean);
        }
        for down in 0..columns.div_ceil(4) {
            for across in down / 2..strips {
                let tile = tile(&batch[down / 2][..count], down % 2, &batch[across][..count]);
                for (line, products) in tile.iter().enumerate() {
                    let sums = sums.as_slice_mut().expect("rows are whole");
                    let sums = &mut sums[(4 * down + line) * 8 * strips + 8 * across..][..8];
                    sums.iter_mut().zip(floats(products)).for_each(|(sum, &product)| *sum += f64::from(product));
                }
            }
            spend(2 * count * columns).await;
        }
    }
    Array2::from_shape_fn((columns, columns), |(a, b)| (sums[[a.min(b), a.max(b)]] / points.len().max(1) as f64) as f32)
}

/// Σ aᵢ bⱼ over the rows, for the four columns in one `half` of the strip `a` and the eight of `b`.
#[inline]
fn tile(a: &[[f32x4; 2]], half: usize, b: &[[f32x4; 2]]) -> [[f32x4; 2]; 4] {
    let mut sums = [[f32x4::ZERO; 2]; 4];
    for (a, [left, right]) in a.iter().zip(b) {
        for (sums, &value) in sums.iter_mut().zip(a[half % 2].as_array()) {
            *sums = [sums[0] + *left * value, sums[1] + *right * value];
        }
    }
    sums
}

/// The covariance matrix times a `basis`, without making the matrix.
async fn covariance_times(centred: ArrayView2<'_, f32>, basis: &Array2<f32>) -> Array2<f32> {
    let (rows, mut sum) = (centred.nrows(), Array2::<f64>::zeros(basis.dim()));
    in_slices(rows.div_ceil(BATCH), BATCH * sum.len(), |batches| {
        let part = centred.slice(s![batches.start * BATCH..rows.min(batches.end * BATCH), ..]);
        sum.zip_mut_with(&part.t().dot(&part.dot(basis)), |sum, &value| *sum += f64::from(value));
    })
    .await;
    sum.mapv(|sum| (sum / rows.max(1) as f64) as f32)
}

/// (x − μ) · v for four axes v at once, whose weights are given column by column.
#[inline]
pub fn four_scores(point: &[f32], mean: &[f32], weights: &[[f32; 4]]) -> [f32; 4] {
    let terms = point
        .iter()
        .zip(mean)
        .zip(weights)
        .map(|((value, mean), weights)| f32x4::from_array(*weights) * (value - mean));
    terms.fold(f32x4::ZERO, |sum, term| sum + term).to_array()
}
