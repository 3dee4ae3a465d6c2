//! The leading eigenvectors of a symmetric matrix.

use crate::random::Random;
use linfa_linalg::eigh::{EigSort, EighInto};
use ndarray::{Array1, Array2, ShapeBuilder, aview1, s};

const LARGEST_EXACT: usize = 100;
const MOST_NARROWED: usize = 12;
const ROUNDS: usize = 7;

/// Whether [`leading_eigenvectors`] may ask for the matrix itself.
pub fn needs_matrix(size: usize, wanted: usize) -> bool {
    size <= LARGEST_EXACT || wanted > MOST_NARROWED
}

/// The `wanted` greatest eigenvalues and their vectors (as columns). `times` gives the matrix of this `size`, times
/// a basis if there is one.
pub async fn leading_eigenvectors(
    size: usize,
    wanted: usize,
    times: impl AsyncFn(Option<&Array2<f32>>) -> Array2<f32>,
) -> (Array1<f32>, Array2<f32>) {
    let (width, mut found) = ((wanted + 10).next_multiple_of(4), None);
    // A few are found in a narrow basis that the matrix turns towards them (Halko, Martinsson and Tropp 2011).
    if wanted <= MOST_NARROWED && size >= 4 * width {
        let mut random = Random::new(0);
        let mut basis = Array2::from_shape_simple_fn((size, width), || random.between(-1.0, 1.0) as f32);
        for _ in 0..ROUNDS {
            basis = orthonormal(times(Some(&basis)).await);
        }
        let product = times(Some(&basis)).await;
        let (values, turn) = eigenvectors(basis.t().dot(&product));
        let vectors = basis.dot(&turn);
        // ‖Av − λv‖ says how far each is from the exact one.
        let misses = (product.dot(&turn) - &vectors * &values) / &values;
        let are_exact = misses.slice(s![.., ..wanted]).iter().all(|miss| miss.abs() < 2e-6);
        found = (are_exact || !needs_matrix(size, wanted)).then_some((values, vectors));
    }
    let (values, mut vectors) = if let Some(found) = found { found } else { eigenvectors(times(None).await) };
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
fn orthonormal(basis: Array2<f32>) -> Array2<f32> {
    let mut turned = Vec::from_iter(basis.t().iter().copied());
    for column in 0..basis.ncols() {
        let (earlier, rest) = turned.split_at_mut(column * basis.nrows());
        let current = &mut rest[..basis.nrows()];
        let length = |vector: &[f32]| vector.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
        let before = length(current);
        for other in earlier.chunks_exact(basis.nrows()) {
            let overlap = aview1(other).dot(&aview1(current));
            current.iter_mut().zip(other).for_each(|(value, other)| *value -= overlap * other);
        }
        let after = length(current);
        let factor = if after > 1e-4 * before { after.recip() as f32 } else { 0.0 };
        current.iter_mut().for_each(|value| *value *= factor);
    }
    Array2::from_shape_vec(basis.dim().f(), turned).expect("the columns are whole")
}
