use super::Map;
use crate::distance::{Distance, Points, PrincipalAxes, four_scores, padded, principal_axes, scores_of_four};
use crate::pace::in_slices;
use crate::random::sample_rows;
use crate::words::percent;

/// The axes of a map are fitted on a sample of at most this many values.
const MAP_SAMPLE_VALUES: usize = 2_000_000;

/// A flat view of the data along its directions of greatest variance.
#[derive(Debug, Clone)]
pub struct Pca {
    mean: Vec<f32>,
    /// One axis after another.
    axes: Vec<f32>,
    /// The same, four axes abreast.
    abreast: Vec<[f32; 4]>,
    /// The share of all variance along each axis.
    pub shares: Vec<f32>,
    /// The axes that the map shows.
    pub shown: [usize; 3],
}

impl Pca {
    /// How many axes cost no more to find than one.
    pub const USUAL: usize = 12;

    /// Finds the [usual](Self::USUAL) number of axes.
    pub async fn fit(points: &Points) -> Self {
        Self::fit_first(points, Self::USUAL).await
    }

    /// Finds up to `count` axes.
    pub async fn fit_first(points: &Points, count: usize) -> Self {
        let rows = sample_rows(points.len(), (MAP_SAMPLE_VALUES / points.columns()).max(1000));
        let part = (rows.len() < points.len()).then(|| points.select(rows));
        let PrincipalAxes { mean, axes, variances, total } =
            principal_axes(part.as_ref().unwrap_or(points), count).await;
        let four = |first: usize, column: usize| {
            [0, 1, 2, 3].map(|lane| axes.get([column, first + lane]).copied().unwrap_or(0.0))
        };
        let abreast =
            (0..axes.ncols()).step_by(4).flat_map(|first| (0..axes.nrows()).map(move |column| four(first, column)));
        let share = |variance: &f32| (f64::from(*variance) / total.max(f64::MIN_POSITIVE)) as f32;
        Self {
            mean,
            axes: axes.t().iter().copied().collect(),
            abreast: abreast.collect(),
            shares: variances.iter().map(share).collect(),
            shown: [0, 1, 2],
        }
    }

    /// Each feature's weight in an axis; none if there is no such axis.
    pub fn loadings(&self, axis: usize) -> &[f32] {
        self.axes.chunks_exact(self.mean.len()).nth(axis).unwrap_or_default()
    }

    /// yⱼ = (x − μ) · vⱼ along the four axes from 4 × `block` on; 0 along those that there are not.
    #[inline]
    fn four_scores(&self, point: &[f32], block: usize) -> [f32; 4] {
        four_scores(point, &self.mean, self.abreast.get(block.saturating_mul(self.mean.len())..).unwrap_or_default())
    }

    /// The scores of all `points` along the first `count` axes.
    pub async fn scores_of(&self, points: &Points, count: usize) -> Points {
        let mut scores = Points::zeros(points.len(), count, Distance::Euclidean).in_units_of(points.unit());
        let (mean, axes) = (padded(&self.mean), Vec::from_iter(self.axes.chunks(self.mean.len()).map(padded)));
        let axes = &axes[..count.min(axes.len())];
        in_slices(points.len().div_ceil(4), 8 * count * points.columns(), |fours| {
            for first in fours.map(|four| 4 * four) {
                let row = |lane: usize| (first + lane).min(points.len() - 1);
                let rows = [points.row(row(0)), points.row(row(1)), points.row(row(2)), points.row(row(3))];
                for axis in (0..axes.len()).step_by(2) {
                    let next = (axis + 1).min(axes.len() - 1);
                    let [firsts, seconds] = scores_of_four(rows, &mean, [&axes[axis], &axes[next]]);
                    for (lane, found) in firsts.into_iter().zip(seconds).enumerate() {
                        let own = scores.values_mut(row(lane));
                        (own[axis], own[next]) = found;
                    }
                }
            }
        })
        .await;
        scores
    }

    /// A point's scores along all axes.
    pub fn scores(&self, point: &[f32]) -> Vec<f32> {
        (0..).flat_map(|block| self.four_scores(point, block)).take(self.shares.len()).collect()
    }

    /// x = μ + Σ yⱼ vⱼ.
    pub fn restore(&self, scores: &[f32]) -> Vec<f32> {
        self.shifted(self.mean.clone(), scores.iter().copied().enumerate())
    }

    fn shifted(&self, mut point: Vec<f32>, steps: impl Iterator<Item = (usize, f32)>) -> Vec<f32> {
        for (axis, step) in steps {
            point.iter_mut().zip(self.loadings(axis)).for_each(|(value, weight)| *value += step * weight);
        }
        point
    }
}

impl Map for Pca {
    fn position(&self, point: &[f32]) -> [f32; 3] {
        let leading = self.four_scores(point, 0);
        self.shown.map(|axis| if axis < 4 { leading } else { self.four_scores(point, axis / 4) }[axis % 4])
    }

    fn title(&self, axis: usize) -> Option<String> {
        let share = percent(self.shares.get(self.shown[axis]).copied().unwrap_or(0.0).into());
        Some(format!("PC{} ({share} of the variance)", self.shown[axis] + 1))
    }

    fn direction(&self, feature: usize) -> Option<[f32; 2]> {
        Some([*self.loadings(self.shown[0]).get(feature)?, *self.loadings(self.shown[1]).get(feature)?])
    }

    fn is_linear(&self) -> bool {
        true
    }

    fn slide(&self, point: &[f32], target: [f32; 2]) -> Option<Vec<f32>> {
        let now = self.position(point);
        Some(self.shifted(point.to_vec(), (0..2).map(|axis| (self.shown[axis], target[axis] - now[axis]))))
    }
}
