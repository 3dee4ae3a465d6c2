//! One component π N(x | μ, Σ): its density, and its fit to weighted rows.

use crate::cluster::kmeans::Lloyd;
use crate::distance::{Batch, BatchSum};
use crate::pace::in_slices;
use linfa_linalg::cholesky::Cholesky;
use linfa_linalg::triangular::{SolveTriangular, UPLO};
use ndarray::{Array1, Array2};

/// The share of a column's variance that is added to each cluster's, as in scikit-learn on standardised columns.
pub const RIDGE: f64 = 1e-6;

/// A stray value inflates a column's variance, so the ridge is also kept to a thousandth of that within the clusters.
pub async fn ridge(lloyd: &Lloyd) -> Array1<f64> {
    let (points, mean) = (lloyd.points(), lloyd.points().mean(0..lloyd.points().len()));
    let mut squares = vec![[0.0; 2]; points.columns()];
    let mut add = |row: usize| {
        let centres = mean.iter().zip(lloyd.centres().values(lloyd.labels()[row] as usize));
        for (([total, within], value), (mean, centre)) in squares.iter_mut().zip(points.values(row)).zip(centres) {
            *total += f64::from(value - mean).powi(2);
            *within += f64::from(value - centre).powi(2);
        }
    };
    in_slices(points.len(), 4 * points.columns(), |rows| rows.for_each(&mut add)).await;
    let variance =
        |[total, within]: [f64; 2]| if within > 1e-30 { total.min(1e3 * within) } else { total } / points.len() as f64;
    squares.into_iter().map(variance).map(|variance| RIDGE * if variance > 1e-30 { variance } else { 1.0 }).collect()
}

#[derive(Clone)]
pub struct Gaussian {
    /// π.
    pub weight: f64,
    /// μ.
    pub mean: Vec<f32>,
    /// L, with Σ = L Lᵀ.
    pub cholesky: Array2<f64>,
    /// The rows of L⁻¹, up to the diagonal.
    inverse: Vec<f32>,
    /// ln π − ½ ln |2πΣ|.
    log_peak: f32,
}

impl Gaussian {
    /// The same component with the weight π.
    pub fn weighing(self, weight: f64) -> Self {
        Self { log_peak: self.log_peak + (weight / self.weight).ln() as f32, weight, ..self }
    }

    /// The same component at another `mean`.
    pub fn at(mut self, mean: &[f32]) -> Self {
        self.mean = mean.to_vec();
        self
    }

    /// ln π N(x | μ, Σ) of one row.
    pub fn log_density_at(&self, row: &[f32]) -> f64 {
        let offsets = Vec::from_iter(row.iter().zip(&self.mean).map(|(value, mean)| Batch::splat(value - mean)));
        self.log_density(&offsets, Batch::splat(f32::MIN)).numbers()[0].into()
    }

    /// ln π N(x | μ, Σ) = `log_peak` − ½ ‖L⁻¹ (x − μ)‖², given x − μ. It gives up once all are below `floor`.
    pub fn log_density(&self, offsets: &[Batch], floor: Batch) -> Batch {
        let (mut logs, mut inverse) = (Batch::splat(self.log_peak), &self.inverse[..]);
        for column in 0..offsets.len() {
            let line = inverse.split_off(..=column).expect("each column has a row");
            let whitened = offsets.iter().zip(line).fold(Batch::ZERO, |sum, (&offset, &weight)| sum + offset * weight);
            logs = (logs - whitened * whitened * 0.5).max(Batch::splat(-1e30));
            if column % 4 == 3 && logs.all_below(floor) {
                break;
            }
        }
        logs
    }
}

/// The sufficient statistics Σγ, Σγd and Σγddᵀ, where d is a row's offset from `origin` and γ its responsibility.
#[derive(Clone)]
pub struct Statistics {
    origin: Vec<f32>,
    /// Σγ, and then for each column Σγd and its row of Σγddᵀ up to the diagonal.
    sums: Vec<BatchSum>,
}

impl Statistics {
    pub fn around(origin: &[f32]) -> Self {
        Self { origin: origin.to_vec(), sums: vec![BatchSum::default(); (origin.len() + 1) * (origin.len() + 2) / 2] }
    }

    pub fn add(&mut self, offsets: &[Batch], responsibilities: Batch) {
        let (size, mut sums) = self.sums.split_first_mut().expect("Σγ is first");
        size.add_products(&responsibilities, &Batch::splat(1.0));
        for (column, offset) in offsets.iter().enumerate() {
            let (own, weighted) =
                (sums.split_off_mut(..column + 2).expect("each column has sums"), responsibilities * *offset);
            own[0].add_products(&responsibilities, offset);
            own[1..].iter_mut().zip(offsets).for_each(|(sum, other)| sum.add_products(&weighted, other));
        }
    }

    pub fn flush(&mut self) {
        self.sums.iter_mut().for_each(BatchSum::flush);
    }

    /// With N = Σγ and d̄ = Σγd / N: π = N / `rows`, μ = origin + d̄, and Σ = Σγddᵀ / N − d̄d̄ᵀ + diag(`ridge`).
    pub fn fit(&self, rows: usize, ridge: &Array1<f64>) -> Gaussian {
        let (columns, size) = (self.origin.len(), self.sums[0].total() + 1e-12);
        let mean_of = |column: usize, index: usize| self.sums[1 + column * (column + 3) / 2 + index].total() / size;
        let covariance = Array2::from_shape_fn((columns, columns), |(a, b)| {
            mean_of(a.max(b), 1 + a.min(b)) - mean_of(a, 0) * mean_of(b, 0)
        });
        // Single-precision sums can leave a flat cluster's matrix a hair short of positive, so the ridge grows until it is.
        let ridged = |power: i32| (&covariance + &Array2::from_diag(&(ridge * 10f64.powi(power)))).cholesky().ok();
        let cholesky = (0..60).find_map(ridged).unwrap_or_else(|| Array2::eye(columns));
        let inverse = cholesky.solve_triangular(&Array2::eye(columns), UPLO::Lower).expect("it is square");
        let log_volume =
            cholesky.diag().iter().map(|length| length.ln() + std::f64::consts::TAU.ln() / 2.0).sum::<f64>();
        let lower = inverse.indexed_iter().filter(|((row, column), _)| column <= row);
        Gaussian {
            weight: size / rows as f64,
            mean: (0..columns).map(|column| (f64::from(self.origin[column]) + mean_of(column, 0)) as f32).collect(),
            inverse: lower.map(|(_, &weight)| weight as f32).collect(),
            log_peak: ((size / rows as f64).ln() - log_volume) as f32,
            cholesky,
        }
    }
}
