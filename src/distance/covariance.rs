//! Covariance, Σ = (X − μ)ᵀ(X − μ) / n, its eigenvectors, and rows' scores along those.

use super::eigen::needs_matrix;
use super::{Distance, Points, floats, leading_eigenvectors, padded};
use crate::pace::{in_slices, spend};
use ndarray::{Array1, Array2, ArrayView2, s};
use wide::f32x4;

/// Rows that are summed in single precision, before the sum goes on in double.
const BATCH: usize = 256;

/// The directions in which some rows vary most.
pub struct PrincipalAxes {
    /// Where they meet.
    pub mean: Vec<f32>,
    /// The directions, as columns.
    pub axes: Array2<f32>,
    /// The variance along each, largest first.
    pub variances: Array1<f32>,
    /// The variance in all directions together.
    pub total: f64,
}

/// The first `wanted` principal axes.
pub async fn principal_axes(points: &Points, wanted: usize) -> PrincipalAxes {
    let (mean, columns) = (mean(points), points.columns());
    let (middle, rows) = (padded(&mean), points.len().max(1) as f64);
    let ((variances, axes), total) = if needs_matrix(columns, wanted) {
        let matrix = covariance_about(points, &middle).await;
        let times = async |basis: Option<&Array2<f32>>| basis.map_or_else(|| matrix.clone(), |basis| matrix.dot(basis));
        (leading_eigenvectors(columns, wanted, times).await, matrix.diag().iter().map(|&own| f64::from(own)).sum())
    } else {
        let centred = &points.matrix() - &Array1::from(mean.clone());
        let times =
            async |basis: Option<&Array2<f32>>| covariance_times(centred.view(), basis.expect("it is large")).await;
        let squares: f64 = points.rows().map(|row| f64::from(Distance::Euclidean.cost(row, &middle))).sum();
        (leading_eigenvectors(columns, wanted, times).await, squares / rows)
    };
    PrincipalAxes { mean, axes, variances, total }
}

fn mean(points: &Points) -> Vec<f32> {
    if points.is_empty() { vec![0.0; points.columns()] } else { points.mean(0..points.len()) }
}

/// The covariance matrix of some rows. Being symmetric, it takes half the work of a product.
pub async fn covariance(points: &Points) -> Array2<f32> {
    covariance_about(points, &padded(&mean(points))).await
}

async fn covariance_about(points: &Points, mean: &[f32x4]) -> Array2<f32> {
    let (columns, strips) = (points.columns(), points.columns().div_ceil(8));
    let (mut sums, mut batch) =
        (Array2::<f64>::zeros((8 * strips, 8 * strips)), vec![[[f32x4::ZERO; 2]; BATCH]; strips]);
    for first in (0..points.len()).step_by(BATCH) {
        let count = BATCH.min(points.len() - first);
        for (index, row) in points.rows().skip(first).take(count).enumerate() {
            row.iter()
                .zip(mean)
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

/// (x − μ) · v for one row x and four axes v, whose weights are given column by column.
#[inline(always)]
pub fn four_scores(row: &[f32], mean: &[f32], weights: &[[f32; 4]]) -> [f32; 4] {
    let terms = row.iter().zip(mean).zip(weights);
    terms
        .fold(f32x4::ZERO, |sum, ((value, mean), weights)| sum + f32x4::from_array(*weights) * (value - mean))
        .to_array()
}

/// The same bits for four rows and two axes, where a lane for each axis would leave half of them idle.
#[inline]
pub fn scores_of_four([a, b, c, d]: [&[f32x4]; 4], mean: &[f32x4], [u, v]: [&[f32x4]; 2]) -> [[f32; 4]; 2] {
    let (mut first, mut second) = (f32x4::ZERO, f32x4::ZERO);
    let rows = a.iter().zip(b).zip(c.iter().zip(d));
    for (((&a, &b), (&c, &d)), (&mean, (u, v))) in rows.zip(mean.iter().zip(u.iter().zip(v))) {
        let columns = f32x4::transpose([a - mean, b - mean, c - mean, d - mean]);
        for (column, (&u, &v)) in columns.into_iter().zip(u.as_array().iter().zip(v.as_array())) {
            (first, second) = (first + column * u, second + column * v);
        }
    }
    [first.to_array(), second.to_array()]
}
