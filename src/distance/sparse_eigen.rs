//! The leading eigenvectors of a sparse symmetric matrix, by subspace iteration with a Chebyshev filter (Zhou and Saad
//! 2006). Unlike Lanczos's method, it finds all vectors of an eigenvalue that is repeated.

use crate::pace::{announce, spend};
use crate::random::Random;
use linfa_linalg::eigh::{EigSort, EighInto};
use ndarray::{Array1, Array2, Axis, s};

/// Vectors beyond those wanted, which widen the gap that the filter works with.
const SPARE: usize = 6;
const MOST_ROUNDS: usize = 200;
/// ‖Mv − λv‖ at which a vector is taken for found.
const TOLERANCE: f64 = 1e-6;

/// A symmetric matrix with eigenvalues from −1 to 1: for each row, its columns and their entries.
pub struct Sparse(pub Vec<Vec<(u32, f64)>>);

impl Sparse {
    /// out ← a M x + b x + c out.
    async fn apply(&self, x: &Array2<f64>, out: &mut Array2<f64>, [a, b, c]: [f64; 3]) {
        let width = x.ncols();
        let (x, out) = (x.as_slice().expect("rows are whole"), out.as_slice_mut().expect("rows are whole"));
        for ((entries, out), own) in self.0.iter().zip(out.chunks_exact_mut(width)).zip(x.chunks_exact(width)) {
            out.iter_mut().zip(own).for_each(|(out, own)| *out = c * *out + b * own);
            for &(column, entry) in entries {
                out.iter_mut().zip(&x[column as usize * width..][..width]).for_each(|(out, x)| *out += a * entry * x);
            }
        }
        spend(16 * x.len()).await;
    }
}

/// The `wanted` greatest eigenvalues and their vectors (as columns), apart from the `known` orthonormal eigenvectors.
pub async fn sparse_eigenvectors(matrix: &Sparse, known: &Array2<f64>, wanted: usize) -> (Array1<f64>, Array2<f64>) {
    announce("Finding the eigenvectors");
    let (size, mut random) = (matrix.0.len(), Random::new(0));
    let width = (wanted + SPARE).min(size - known.ncols());
    let wanted = wanted.min(width);
    let (mut values, mut basis) =
        (Array1::zeros(width), Array2::from_shape_simple_fn((size, width), || random.normal()));
    for round in (0..MOST_ROUNDS).filter(|_| wanted > 0) {
        // Rayleigh and Ritz: the best vectors within the subspace.
        basis = orthonormal(basis, known).await;
        let mut image = Array2::zeros(basis.dim());
        matrix.apply(&basis, &mut image, [1.0, 0.0, 0.0]).await;
        let turn;
        (values, turn) = basis.t().dot(&image).eigh_into().expect("the matrix is square").sort_eig_desc();
        basis = basis.dot(&turn).as_standard_layout().into_owned();
        let residuals =
            (image.dot(&turn) - &basis * &values).map_axis(Axis(0), |residual| residual.dot(&residual).sqrt());
        if round + 1 == MOST_ROUNDS || residuals.iter().take(wanted).all(|&residual| residual < TOLERANCE) {
            break;
        }
        basis = filtered(matrix, basis, values[width - 1].clamp(-0.9, 1.0 - 1e-9)).await;
    }
    (values.slice_move(s![..wanted]), basis.slice_move(s![.., ..wanted]))
}

/// Tₘ(M) x, for a Chebyshev polynomial that stays within ±1 from −1 to `cutoff`, and grows to 10⁴ at 1.
async fn filtered(matrix: &Sparse, mut x: Array2<f64>, cutoff: f64) -> Array2<f64> {
    let (centre, half) = ((cutoff - 1.0) / 2.0, (cutoff + 1.0) / 2.0);
    let degree = (1e4f64.acosh() / ((1.0 - centre) / half).acosh()).clamp(1.0, 300.0) as usize;
    let mut before = Array2::zeros(x.dim());
    for order in 0..degree {
        let factor = if order == 0 { 1.0 } else { 2.0 } / half;
        matrix.apply(&x, &mut before, [factor, -factor * centre, -1.0]).await;
        std::mem::swap(&mut x, &mut before);
    }
    x
}

/// Gram and Schmidt's method, twice over, which leaves no trace of rounding.
async fn orthonormal(basis: Array2<f64>, known: &Array2<f64>) -> Array2<f64> {
    let mut done = Vec::from_iter(known.columns().into_iter().map(|vector| vector.to_owned()));
    for mut vector in basis.columns().into_iter().map(|vector| vector.to_owned()) {
        for other in done.iter().chain(&done) {
            let overlap = other.dot(&vector);
            vector.scaled_add(-overlap, other);
        }
        let length = vector.dot(&vector).sqrt().max(f64::MIN_POSITIVE);
        spend(4 * done.len() * vector.len()).await;
        done.push(vector / length);
    }
    Array2::from_shape_fn(basis.dim(), |(row, column)| done[known.ncols() + column][row])
}
