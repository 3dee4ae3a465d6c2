//! The Bayesian information criterion of a k-means model. Pelleg and Moore's printed formula leaves
//! the number of columns out of the variance; this is the corrected one.

use crate::cluster::kmeans::Bisection;
use crate::distance::{Distance, Points};
use std::f64::consts::TAU;
use std::rc::Rc;

/// Scores models of some points; higher is better.
#[derive(Clone, Copy)]
pub struct Bic {
    columns: f64,
    laplace: bool,
    /// The least spread, so that a perfect fit wins without being infinite.
    floor: f64,
}

impl Bic {
    /// A constant column is no dimension: counting it would reward every split for a fit that it does not make.
    pub async fn new(points: &Rc<Points>) -> Self {
        let columns = points.varying_columns().len().max(1) as f64;
        let floor = (1e-12 * Bisection::error_of_whole(points.clone()).await / points.len() as f64).max(1e-300);
        Self { columns, laplace: points.distance() == Distance::Manhattan, floor }
    }

    /// Σ nⱼ ln(nⱼ/n) − (nd/2) ln(2πσ²) − d(n − k)/2 − (k(d + 1)/2) ln n, with σ² = `error` / d(n − k).
    pub fn of(&self, sizes: &[usize], error: f64) -> f64 {
        let sizes: Vec<f64> = sizes.iter().filter(|&&size| size > 0).map(|&size| size as f64).collect();
        let (rows, clusters) = (sizes.iter().sum::<f64>(), sizes.len() as f64);
        let freedom = self.columns * (rows - clusters);
        if freedom == 0.0 {
            return f64::NEG_INFINITY;
        }
        let spread = (error / freedom).max(self.floor);
        let fit = if self.laplace {
            -rows * self.columns * (2.0 * spread).ln() - freedom
        } else {
            -rows * self.columns / 2.0 * (TAU * spread).ln() - freedom / 2.0
        };
        let shares: f64 = sizes.iter().map(|size| size * (size / rows).ln()).sum();
        shares + fit - self.parameters(clusters) / 2.0 * rows.ln()
    }

    /// p = k (d + 1).
    pub fn parameters(&self, clusters: f64) -> f64 {
        clusters * (self.columns + 1.0)
    }
}
