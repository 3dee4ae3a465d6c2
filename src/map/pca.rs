use crate::distance::{Points, leading_eigenvectors};
use crate::pace::in_slices;
use crate::random::sample_rows;
use ndarray::{Array1, Array2, ArrayView2, Axis, s};

/// The axes of a map are fitted on a sample of at most this many values.
const MAP_SAMPLE_VALUES: usize = 2_000_000;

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

    /// Where a point, old or new, lies along the axes.
    pub fn place(&self, point: &[f32]) -> [f32; 3] {
        let mut place = [0.0; 3];
        for (along, axis) in place.iter_mut().zip(self.axes.chunks_exact(self.mean.len())) {
            *along =
                point.iter().zip(&self.mean).zip(axis).map(|((value, mean), weight)| (value - mean) * weight).sum();
        }
        place
    }

    /// Where all `points` lie along the first two axes.
    pub async fn flat_places(&self, points: &Points) -> Vec<[f32; 2]> {
        let mut places = Vec::with_capacity(points.len());
        in_slices(points.len(), 8 * points.columns(), |rows| {
            places.extend(rows.map(|row| self.place(points.values(row))).map(|[x, y, _]| [x, y]))
        })
        .await;
        places
    }

    /// Slides `point` along the first two axes until it lies at `place`.
    pub fn slide(&self, point: &mut [f32], place: [f32; 2]) {
        let now = self.place(point);
        for ((axis, to), from) in self.axes.chunks_exact(self.mean.len()).zip(place).zip(now) {
            point.iter_mut().zip(axis).for_each(|(value, weight)| *value += (to - from) * weight);
        }
    }
}
