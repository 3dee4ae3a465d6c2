use super::Map;
use crate::distance::{Points, principal_axes};
use crate::random::sample_rows;
use crate::words::percent;
use ndarray::{Array1, Axis};

/// The axes of a map are fitted on a sample of at most this many values.
const MAP_SAMPLE_VALUES: usize = 2_000_000;

/// A flat view of the data along its directions of greatest variance.
#[derive(Debug, Clone)]
pub struct Pca {
    mean: Vec<f32>,
    /// One axis after another.
    axes: Vec<f32>,
    /// The share of all variance along each axis.
    pub shares: Vec<f32>,
}

impl Pca {
    /// Finds up to three axes.
    pub async fn fit(points: &Points) -> Self {
        let rows = sample_rows(points.len(), (MAP_SAMPLE_VALUES / points.columns()).max(1000));
        let sample = points.select(rows);
        let (variances, axes) = principal_axes(&sample, 3).await;
        let mean = sample.matrix().mean_axis(Axis(0)).unwrap_or_else(|| Array1::zeros(points.columns()));
        let total = (&sample.matrix() - &mean).fold(0.0, |sum, &value| sum + f64::from(value).powi(2));
        let share = |variance: &f32| (f64::from(*variance) * sample.len() as f64 / total.max(f64::MIN_POSITIVE)) as f32;
        Self {
            mean: mean.to_vec(),
            axes: axes.t().iter().copied().collect(),
            shares: variances.iter().map(share).collect(),
        }
    }
}

impl Map for Pca {
    /// yⱼ = (x − μ) · vⱼ.
    fn position(&self, point: &[f32]) -> [f32; 3] {
        let mut position = [0.0; 3];
        for (along, axis) in position.iter_mut().zip(self.axes.chunks_exact(self.mean.len())) {
            *along =
                point.iter().zip(&self.mean).zip(axis).map(|((value, mean), weight)| (value - mean) * weight).sum();
        }
        position
    }

    fn title(&self, axis: usize) -> Option<String> {
        let share = percent(self.shares.get(axis).copied().unwrap_or(0.0).into());
        Some(format!("Principal axis {} ({share} of the variance)", axis + 1))
    }

    fn is_linear(&self) -> bool {
        true
    }

    fn slide(&self, point: &[f32], target: [f32; 2]) -> Option<Vec<f32>> {
        let (now, mut point) = (self.position(point), point.to_vec());
        for ((axis, to), from) in self.axes.chunks_exact(self.mean.len()).zip(target).zip(now) {
            point.iter_mut().zip(axis).for_each(|(value, weight)| *value += (to - from) * weight);
        }
        Some(point)
    }
}
