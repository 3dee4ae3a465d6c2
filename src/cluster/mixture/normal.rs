//! One normal distribution, measured against and fitted to sixteen rows at a time.

use linfa_linalg::cholesky::Cholesky;
use linfa_linalg::triangular::{SolveTriangular, UPLO};
use ndarray::{Array1, Array2};
use wide::f32x4;

/// One number for each of sixteen rows.
pub type Sixteen = [f32x4; 4];
pub const ZEROS: Sixteen = [f32x4::ZERO; 4];

#[derive(Clone)]
pub struct Normal {
    pub mean: Vec<f32>,
    /// The Cholesky factor of the covariance.
    pub factor: Array2<f64>,
    /// The rows of its inverse, up to the diagonal.
    whitening: Vec<f32>,
    /// The log of its weight times its density at the mean.
    height: f32,
}

/// Weighted sums of 1, of each offset from a mean, and of each product of two offsets.
#[derive(Clone)]
pub struct Sums {
    recent: Vec<f32x4>,
    totals: Vec<f64>,
}

#[inline(always)]
fn dot(a: &Sixteen, b: &Sixteen) -> f32x4 {
    (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3])
}

impl Sums {
    pub fn new(columns: usize) -> Self {
        let count = 1 + columns + columns * (columns + 1) / 2;
        Self { recent: vec![f32x4::ZERO; count], totals: vec![0.0; count] }
    }

    pub fn add(&mut self, offsets: &[Sixteen], weights: &Sixteen) {
        let mut sums = &mut self.recent[..];
        *sums.split_off_first_mut().expect("the sum of weights is first") += dot(weights, &[f32x4::ONE; 4]);
        for (column, offset) in offsets.iter().enumerate() {
            let weighted = [0, 1, 2, 3].map(|part| weights[part] * offset[part]);
            let own = sums.split_off_mut(..column + 2).expect("each column has its sums");
            own[0] += dot(weights, offset);
            own[1..].iter_mut().zip(offsets).for_each(|(sum, other)| *sum += dot(&weighted, other));
        }
    }

    /// Moves the recent sums into double precision.
    pub fn flush(&mut self) {
        self.totals
            .iter_mut()
            .zip(&mut self.recent)
            .for_each(|(total, recent)| *total += f64::from(std::mem::take(recent).reduce_add()));
    }

    /// The distribution that fits these sums of offsets from `origin`, as a share of `rows`, with each variance raised by its `ridge`.
    pub fn fit(&self, origin: &[f32], rows: usize, ridge: &Array1<f64>) -> Normal {
        let (columns, weight) = (origin.len(), self.totals[0] + 1e-12);
        let sum = |column: usize, place: usize| self.totals[1 + column * (column + 3) / 2 + place] / weight;
        let covariance =
            Array2::from_shape_fn((columns, columns), |(a, b)| sum(a.max(b), 1 + a.min(b)) - sum(a, 0) * sum(b, 0));
        // Single-precision sums can leave a flat cluster's matrix a hair short of positive, so the ridge grows until it is.
        let ridged = |power: i32| (&covariance + &Array2::from_diag(&(ridge * 10f64.powi(power)))).cholesky().ok();
        let factor = (0..60).find_map(ridged).unwrap_or_else(|| Array2::eye(columns));
        let inverse = factor.solve_triangular(&Array2::eye(columns), UPLO::Lower).expect("it is square");
        let volume = factor.diag().iter().map(|length| length.ln() + std::f64::consts::TAU.ln() / 2.0).sum::<f64>();
        Normal {
            mean: origin
                .iter()
                .enumerate()
                .map(|(column, &origin)| (f64::from(origin) + sum(column, 0)) as f32)
                .collect(),
            whitening: inverse
                .indexed_iter()
                .filter(|((row, column), _)| column <= row)
                .map(|(_, &weight)| weight as f32)
                .collect(),
            height: ((weight / rows as f64).ln() - volume) as f32,
            factor,
        }
    }
}

/// Makes `offsets` those of sixteen rows from `mean`.
#[inline]
pub fn offsets_from(mean: &[f32], rows: &[Sixteen], offsets: &mut [Sixteen]) {
    offsets
        .iter_mut()
        .zip(rows.iter().zip(mean))
        .for_each(|(offset, (values, &mean))| *offset = [0, 1, 2, 3].map(|part| values[part] - mean));
}

impl Normal {
    /// The log of the weighted density at sixteen `offsets`. It gives up once all are below `floor`.
    pub fn log_density(&self, offsets: &[Sixteen], floor: &Sixteen) -> Sixteen {
        let (mut logs, mut weights) = ([f32x4::splat(self.height); 4], &self.whitening[..]);
        for column in 0..offsets.len() {
            let mut whitened = ZEROS;
            for (offset, &weight) in offsets.iter().zip(weights.split_off(..=column).expect("each column has a row")) {
                (0..4).for_each(|part| whitened[part] += offset[part] * weight);
            }
            (0..4).for_each(|part| {
                logs[part] = (logs[part] - whitened[part] * whitened[part] * 0.5).fast_max(f32x4::splat(-1e30))
            });
            if column % 4 == 3 && (0..4).all(|part| logs[part].simd_lt(floor[part]).all()) {
                break;
            }
        }
        logs
    }
}
