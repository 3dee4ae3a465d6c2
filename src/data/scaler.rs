use super::{Dataset, Preparation, Scale};
use crate::distance::{Distance, Points, normalise};
use crate::error::{Result, refuse};
use crate::map::principal_axes;
use crate::pace::in_slices;
use crate::words::{counted, quoted, some_of};
use ndarray::{Array2, ArrayView1};
use std::ops::Range;

const MOST_WHITENED_COLUMNS: usize = 256;

/// One pass over the columns. Sums are taken from a value of the column, so a large offset costs no digits.
struct Moments {
    origin: Vec<f64>,
    min: Vec<f64>,
    max: Vec<f64>,
    sum: Vec<f64>,
    squares: Vec<f64>,
    missing: Vec<usize>,
}

impl Moments {
    async fn of(data: &Dataset) -> Self {
        let columns = data.columns();
        let first_known =
            |column: ArrayView1<f64>| column.iter().copied().find(|value| value.is_finite()).unwrap_or(0.0);
        let origin: Vec<f64> = data.values.columns().into_iter().map(first_known).collect();
        let (sum, squares, missing) = (vec![0.0; columns], vec![0.0; columns], vec![0; columns]);
        let mut moments = Self { min: origin.clone(), max: origin.clone(), origin, sum, squares, missing };
        in_slices(data.rows(), 4 * columns, |rows| moments.add(data, rows)).await;
        moments
    }

    fn add(&mut self, data: &Dataset, rows: Range<usize>) {
        let columns = data.columns();
        let (origin, min, max) = (&self.origin[..columns], &mut self.min[..columns], &mut self.max[..columns]);
        let (sum, squares, missing) =
            (&mut self.sum[..columns], &mut self.squares[..columns], &mut self.missing[..columns]);
        for row in rows {
            let values = &data.row(row)[..columns];
            for column in 0..columns {
                let value = values[column];
                min[column] = if value < min[column] { value } else { min[column] };
                max[column] = if value > max[column] { value } else { max[column] };
                let shifted = if value.is_nan() { 0.0 } else { value - origin[column] };
                sum[column] += shifted;
                squares[column] += shifted * shifted;
                missing[column] += usize::from(value.is_nan());
            }
        }
    }

    fn share_a_range(&self, columns: &[usize]) -> bool {
        let low = columns.iter().map(|&column| self.min[column]).fold(f64::INFINITY, f64::min);
        let high = columns.iter().map(|&column| self.max[column]).fold(f64::NEG_INFINITY, f64::max);
        2 * columns.iter().filter(|&&column| self.min[column] == low && self.max[column] == high).count()
            > columns.len()
    }
}

/// Turns rows in their own units into [`Points`], and back. Fitted once, it treats new rows alike.
#[derive(Debug, Clone)]
pub struct Scaler {
    /// The scaling applied; never [`Scale::Auto`].
    pub scale: Scale,
    /// The distance that the points are made for.
    pub distance: Distance,
    /// The data's columns that are in use.
    pub columns: Vec<usize>,
    /// The mean of each of the data's columns, which stands in for a missing value.
    pub means: Vec<f64>,
    /// The standard deviation of each of the data's columns.
    pub deviations: Vec<f64>,
    /// A length among the points, times this, is the length before extreme values were brought into range.
    pub unit: f64,
    /// What was done about missing values.
    pub notes: Vec<String>,
    offsets: Vec<f64>,
    factors: Vec<f64>,
    /// Into uncorrelated columns, and back.
    whitening: Option<[Array2<f32>; 2]>,
}

impl Scaler {
    /// Fits to `data`.
    pub async fn fit(data: &Dataset, preparation: &Preparation) -> Result<Self> {
        let (scale, distance, columns) =
            (preparation.scale, preparation.distance, preparation.columns(&data.features)?);
        if scale == Scale::Whiten && columns.len() > MOST_WHITENED_COLUMNS {
            refuse!(
                "Whitening takes at most {MOST_WHITENED_COLUMNS} columns, and there are {}. Standardise instead.",
                columns.len()
            );
        }
        let mut moments = Moments::of(data).await;
        if moments.min.iter().chain(&moments.max).any(|value| value.abs() > LARGEST_VALUE) {
            refuse_extremes(data)?;
        }
        for (column, &[low, high]) in preparation.bounds.as_chunks().0.iter().enumerate() {
            (moments.min[column], moments.max[column]) = (low, high);
        }
        let known = |column: usize| (data.rows() - moments.missing[column]).max(1) as f64;
        let shift = |column: usize| moments.sum[column] / known(column);
        let variance = |column: usize| (moments.squares[column] / known(column) - shift(column).powi(2)).max(0.0);
        let means: Vec<f64> = (0..data.columns()).map(|column| moments.origin[column] + shift(column)).collect();
        let deviations: Vec<f64> = (0..data.columns()).map(|column| variance(column).sqrt()).collect();
        let scale = match scale {
            Scale::Auto if data.one_unit || moments.share_a_range(&columns) => Scale::None,
            Scale::Auto => Scale::Standard,
            chosen => chosen,
        };

        let span = |column: usize| moments.max[column] - moments.min[column];
        let offset = |column: usize| match (scale, distance) {
            (Scale::Range, _) => moments.min[column],
            (_, Distance::Cosine) => 0.0,
            // A whole offset keeps whole numbers whole, and so keeps their ties exact.
            (Scale::None, _) if span(column) >= 1.0 => means[column].round(),
            _ => means[column],
        };
        let offsets: Vec<f64> = columns.iter().map(|&column| offset(column)).collect();
        let reach = |column: usize| (moments.max[column] - offset(column)).max(offset(column) - moments.min[column]);
        let reach = columns.iter().map(|&column| reach(column)).fold(0.0, f64::max);
        // Squares of extreme values leave single precision; a power of two rescales them exactly.
        let extreme = scale == Scale::None && reach > 0.0 && !(1e-6..1e9).contains(&reach);
        let unit = if extreme { reach.log2().round().exp2() } else { 1.0 };
        let divisor = |column: usize| match scale {
            Scale::Auto | Scale::None => unit,
            Scale::Range => span(column),
            Scale::Standard | Scale::Whiten => deviations[column],
        };
        let factors = columns.iter().map(|&column| if divisor(column) > 0.0 { divisor(column).recip() } else { 1.0 });
        let (factors, notes) = (factors.collect(), missing_note(data, &columns, &moments.missing));
        let mut scaler =
            Self { scale, distance, columns, means, deviations, unit, notes, offsets, factors, whitening: None };
        if scale == Scale::Whiten {
            let standardised = Self { distance: Distance::Euclidean, ..scaler.clone() }.points(data).await;
            scaler.whitening = Some(whitening(&standardised).await);
        }
        Ok(scaler)
    }

    /// The columns of the points that this makes.
    pub fn width(&self) -> usize {
        self.columns.len() + usize::from(self.distance == Distance::Cosine)
    }

    /// Scales every row of `data`.
    pub async fn points(&self, data: &Dataset) -> Points {
        let unit = if self.distance == Distance::Cosine { 1.0 } else { self.unit };
        let mut points = Points::zeros(data.rows(), self.width(), self.distance).in_units_of(unit);
        let cost = self.width() * if self.whitening.is_some() { self.width() } else { 4 };
        in_slices(data.rows(), cost, |rows| rows.for_each(|row| self.write(data.row(row), points.values_mut(row))))
            .await;
        points
    }

    /// Scales one row.
    pub fn apply(&self, row: &[f64]) -> Vec<f32> {
        let mut scaled = vec![0.0; self.width()];
        self.write(row, &mut scaled);
        scaled
    }

    #[inline]
    fn write(&self, row: &[f64], out: &mut [f32]) {
        let (out, blank) = out.split_at_mut(self.columns.len());
        let scaled = |value: f64, mean: f64, (offset, factor): (&f64, &f64)| {
            ((if value.is_nan() { mean } else { value } - offset) * factor) as f32
        };
        let places = out.iter_mut().zip(self.offsets.iter().zip(&self.factors));
        if self.columns.len() == row.len() {
            places
                .zip(row.iter().zip(&self.means))
                .for_each(|((out, by), (value, mean))| *out = scaled(*value, *mean, by));
        } else {
            places
                .zip(&self.columns)
                .for_each(|((out, by), &column)| *out = scaled(row[column], self.means[column], by));
        }
        if let Some([forwards, _]) = &self.whitening {
            let whitened = forwards.dot(&ArrayView1::from(&*out));
            out.iter_mut().zip(whitened).for_each(|(out, value)| *out = value);
        }
        if let [blank] = blank {
            *blank = if normalise(out) { 0.0 } else { 1.0 };
        }
    }

    /// A length among the points as a length along one of the data's columns, if that is in use.
    pub fn along_column(&self, column: usize, length: f64) -> Option<f64> {
        let keeps_axes = self.whitening.is_none() && self.distance != Distance::Cosine;
        self.columns
            .iter()
            .position(|&used| used == column)
            .filter(|_| keeps_axes)
            .map(|place| length / self.factors[place])
    }

    /// A point in the data's own units; unused columns get their means. Cosine points have lost
    /// their length, and come back with that of the root-mean-square row.
    pub fn restore(&self, point: &[f32]) -> Vec<f64> {
        let mut point = ArrayView1::from(&point[..self.columns.len()]).to_owned();
        if let Some([_, backwards]) = &self.whitening {
            point = backwards.dot(&point);
        }
        let places = || self.columns.iter().zip(self.offsets.iter().zip(&self.factors));
        let mean_square = |(&column, (offset, factor)): (&usize, (&f64, &f64))| {
            ((self.means[column] - offset).hypot(self.deviations[column]) * factor).powi(2)
        };
        let length = match self.distance {
            Distance::Cosine if self.whitening.is_some() => (self.columns.len() as f64).sqrt(),
            Distance::Cosine => places().map(mean_square).sum::<f64>().sqrt(),
            _ => 1.0,
        };
        let mut row = self.means.clone();
        for ((&column, (offset, factor)), value) in places().zip(point) {
            row[column] = f64::from(value) * length / factor + offset;
        }
        row
    }
}

/// Above this, sums of squares overflow even double precision.
const LARGEST_VALUE: f64 = 1e150;

/// Refuses the first infinite or absurdly large value.
pub(crate) fn refuse_extremes(data: &Dataset) -> Result<()> {
    match data.values.indexed_iter().find(|(_, value)| value.abs() > LARGEST_VALUE) {
        Some(((row, column), value)) => refuse!(
            "{} has {} in {}. Values must be finite and below 1e150 in size; NaN marks a missing one.",
            data.name_of(row),
            format!("{value:e}").replace("inf", "Infinity"),
            quoted(&data.features[column])
        ),
        None => Ok(()),
    }
}

fn missing_note(data: &Dataset, columns: &[usize], missing: &[usize]) -> Vec<String> {
    let total: usize = columns.iter().map(|&column| missing[column]).sum();
    let names = columns.iter().filter(|&&column| missing[column] > 0).map(|&column| data.features[column].as_str());
    let note = || format!("Filled {} with the column's mean, in {}.", counted(total, "missing value"), some_of(names));
    (total > 0).then(note).into_iter().collect()
}

/// Turns to the principal axes, evens out their variance and turns back, so columns keep their meaning.
async fn whitening(standardised: &Points) -> [Array2<f32>; 2] {
    let (variances, axes) = principal_axes(standardised, standardised.columns()).await;
    // Directions without variance, from constant or collinear columns, hold only rounding noise.
    let real = |variance: f32| variance > 1e-5 * variances[0];
    [-0.5, 0.5].map(|power| {
        let weights = variances.mapv(|variance| if real(variance) { variance.powf(power) } else { 0.0 });
        (&axes * &weights).dot(&axes.t())
    })
}
