//! Covariance, Σ = (X − μ)ᵀ(X − μ) / n, and its eigenvectors.

use super::{Points, leading_eigenvectors};
use crate::pace::in_slices;
use ndarray::{Array1, Array2, ArrayView2, s};

/// The variances, largest first, and directions (as columns) of the first `wanted` principal axes.
pub async fn principal_axes(points: &Points, wanted: usize) -> (Array1<f32>, Array2<f32>) {
    let centred = centred(points);
    leading_eigenvectors(points.columns(), wanted, async |basis| covariance_times(centred.view(), basis).await).await
}

fn centred(points: &Points) -> Array2<f32> {
    if points.is_empty() {
        points.matrix().to_owned()
    } else {
        &points.matrix() - &Array1::from(points.mean(0..points.len()))
    }
}

/// The covariance matrix of some rows.
pub async fn covariance(points: &Points) -> Array2<f32> {
    covariance_times(centred(points).view(), None).await
}

/// The covariance matrix, times `basis` if there is one.
async fn covariance_times(centred: ArrayView2<'_, f32>, basis: Option<&Array2<f32>>) -> Array2<f32> {
    const BATCH: usize = 256;
    let (rows, columns) = centred.dim();
    let mut sum = Array2::<f64>::zeros((columns, basis.map_or(columns, Array2::ncols)));
    in_slices(rows.div_ceil(BATCH), BATCH * sum.len(), |batches| {
        let part = centred.slice(s![batches.start * BATCH..rows.min(batches.end * BATCH), ..]);
        let product = basis.map_or_else(|| part.t().dot(&part), |basis| part.t().dot(&part.dot(basis)));
        sum.zip_mut_with(&product, |sum, &value| *sum += f64::from(value));
    })
    .await;
    sum.mapv(|sum| (sum / rows.max(1) as f64) as f32)
}
