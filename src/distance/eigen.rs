//! The leading eigenvectors of a symmetric matrix.

use crate::random::Random;
use linfa_linalg::eigh::{EigSort, EighInto};
use ndarray::{Array1, Array2, ArrayView1, Axis, s};

/// A larger matrix is first narrowed to this many directions, as by Halko, Martinsson and Tropp.
const NARROWED: usize = 24;
const LARGEST_EXACT: usize = 100;

/// The `wanted` greatest eigenvalues and their vectors (as columns). `times` gives the matrix of this `size`, times
/// a basis if there is one.
pub async fn leading_eigenvectors(
    size: usize,
    wanted: usize,
    times: impl AsyncFn(Option<&Array2<f32>>) -> Array2<f32>,
) -> (Array1<f32>, Array2<f32>) {
    let (values, mut vectors) = if size <= LARGEST_EXACT || wanted > NARROWED / 2 {
        eigenvectors(times(None).await)
    } else {
        let mut random = Random::new(0);
        let mut basis = Array2::from_shape_simple_fn((size, NARROWED), || random.normal() as f32);
        for _ in 0..5 {
            basis = orthonormal(times(Some(&basis)).await);
        }
        let (values, turn) = eigenvectors(basis.t().dot(&times(Some(&basis)).await));
        (values, basis.dot(&turn))
    };
    // A vector has no sign of its own: let its largest weight be positive.
    for mut vector in vectors.columns_mut() {
        let largest =
            vector.fold(0.0, |largest: f32, &weight| if weight.abs() > largest.abs() { weight } else { largest });
        vector *= largest.signum();
    }
    let kept = wanted.min(size);
    (values.slice_move(s![..kept]), vectors.slice_move(s![.., ..kept]))
}

/// The eigenvalues, largest first, and eigenvectors of a symmetric matrix.
fn eigenvectors(symmetric: Array2<f32>) -> (Array1<f32>, Array2<f32>) {
    let (values, vectors) = symmetric.mapv(f64::from).eigh_into().expect("the matrix is square").sort_eig_desc();
    (values.mapv(|value| value.max(0.0) as f32), vectors.mapv(|value| value as f32))
}

/// Gram and Schmidt's method, which leaves a column that adds no direction at zero.
fn orthonormal(mut basis: Array2<f32>) -> Array2<f32> {
    for column in 0..basis.ncols() {
        let (earlier, mut rest) = basis.view_mut().split_at(Axis(1), column);
        let mut current = rest.column_mut(0);
        let length = |vector: ArrayView1<f32>| vector.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
        let before = length(current.view());
        for other in earlier.columns() {
            let overlap = other.dot(&current);
            current.scaled_add(-overlap, &other);
        }
        let after = length(current.view());
        current *= if after > 1e-4 * before { after.recip() as f32 } else { 0.0 };
    }
    basis
}
