use super::moments::{Moments, bulk, is_constant};
use super::{Dataset, Preparation, Scale, weights};
use crate::distance::{Distance, Metric, Points, PrincipalAxes, extremes, normalise, principal_axes, scale_row};
use crate::error::{Result, refuse};
use crate::pace::in_slices;
use crate::words::{counted, quoted, up_to};
use ndarray::{Array1, Array2, ArrayView1, Axis};
use std::rc::Rc;

const MOST_WHITENED_COLUMNS: usize = 256;

/// Turns rows in their own units into [`Points`], and back. Fitted once, it treats new rows alike.
#[derive(Debug, Clone)]
pub struct Scaler {
    /// The scaling applied; never [`Scale::Auto`].
    pub scale: Scale,
    /// The distance that the points are made for.
    pub distance: Distance,
    /// What that stands for.
    pub metric: Metric,
    /// The data's columns that are in use.
    pub columns: Vec<usize>,
    /// What each of those is multiplied by after scaling.
    pub weights: Vec<f64>,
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
    /// Where Gower's distance skips missing values: each column's share of the mean.
    shares: Option<Vec<f64>>,
    /// Into uncorrelated columns, and back.
    whitening: Option<[Array2<f32>; 2]>,
}

impl Scaler {
    /// Fits to `data`.
    pub async fn fit(data: &Dataset, preparation: &Preparation) -> Result<Self> {
        let (scale, metric, columns) = (preparation.scale, preparation.metric, preparation.columns(&data.features)?);
        let distance = metric.distance();
        if scale == Scale::Whiten && columns.len() > MOST_WHITENED_COLUMNS {
            refuse!(
                "Whitening takes at most {MOST_WHITENED_COLUMNS} columns, and there are {}. Standardise instead.",
                columns.len()
            );
        }
        if data.distances.is_some()
            && (distance != Distance::Euclidean
                || !matches!(scale, Scale::Auto | Scale::None)
                || columns.len() < data.columns())
        {
            refuse!(
                "A distance matrix has its distances already, so it takes no distance, scaling or choice of features."
            );
        }
        let mut moments = Moments::of(data).await;
        if moments.min.iter().chain(&moments.max).any(|value| value.abs() > LARGEST_VALUE) {
            refuse_extremes(data)?;
        }
        let ends: Vec<[f64; 2]> = moments.min.iter().zip(&moments.max).map(|(&low, &high)| [low, high]).collect();
        let varies = |column: usize| !is_constant(ends[column][0], ends[column][1]);
        if let Some(&tiny) =
            columns.iter().find(|&&column| varies(column) && ends[column][1] - ends[column][0] < LARGEST_VALUE.recip())
        {
            refuse!(
                "The values of {} differ by less than 1e-150, which is too little to measure. Use a smaller unit.",
                quoted(&data.features[tiny])
            );
        }
        for (column, &[low, high]) in preparation.bounds.as_chunks().0.iter().enumerate() {
            (moments.min[column], moments.max[column]) = (low, high);
        }
        let known = |column: usize| (data.rows() - moments.missing[column]).max(1) as f64;
        let shift = |column: usize| moments.sum[column] / known(column);
        let variance = |column: usize| {
            (moments.squares[column] / known(column) - shift(column).powi(2)).max(0.0) * f64::from(varies(column))
        };
        let means: Vec<f64> = (0..data.columns()).map(|column| moments.origin[column] + shift(column)).collect();
        let deviations: Vec<f64> = (0..data.columns()).map(|column| variance(column).sqrt()).collect();
        let scale = match scale {
            Scale::Auto if data.categories.iter().any(|group| group.values.len() > 2) => Scale::Standard,
            Scale::Auto if data.one_unit || moments.share_a_range(&columns) => Scale::None,
            Scale::Auto => Scale::Standard,
            chosen => chosen,
        };

        let span = |column: usize| moments.max[column] - moments.min[column];
        let bulks: Vec<Option<[f64; 2]>> = (0..data.columns()).map(|column| bulk(data, column)).collect();
        let offset = |column: usize| match (scale, distance, bulks[column]) {
            (Scale::Range, ..) => moments.min[column],
            (Scale::Standard | Scale::Whiten, ..) if metric == Metric::Correlation => means[column],
            (_, Distance::Cosine, _) => 0.0,
            // Counted from a mean that a stray value has dragged away, the others would lose their digits.
            (.., Some([median, spread])) if (means[column] - median).abs() > 100.0 * spread => median,
            // A whole offset keeps whole numbers whole, and so keeps their ties exact.
            (Scale::None, ..) if span(column) >= 1.0 => means[column].round(),
            _ => means[column],
        };
        let offsets: Vec<f64> = columns.iter().map(|&column| offset(column)).collect();
        let reach = |column: usize| (ends[column][1] - offset(column)).max(offset(column) - ends[column][0]);
        let farthest = columns.iter().map(|&column| reach(column)).fold(0.0, f64::max);
        // Squares of extreme values leave single precision; a power of two rescales them exactly.
        let extreme = scale == Scale::None && farthest > LARGEST_VALUE.recip() && !(1e-6..1e9).contains(&farthest);
        let unit = if extreme { farthest.log2().round().exp2() } else { 1.0 };
        // The features of one column's categories share one divisor, so that their variances add up to 1.
        let mut spreads = deviations.clone();
        for group in data.categories.iter().filter(|group| group.values.len() > 2) {
            let in_use = group.features().filter(|column| columns.binary_search(column).is_ok());
            spreads[group.features()].fill(in_use.map(variance).sum::<f64>().sqrt());
        }
        let factor = |column: usize| match scale {
            Scale::Auto | Scale::None => unit.recip(),
            Scale::Range if varies(column) || !preparation.bounds.is_empty() => span(column).recip(),
            Scale::Standard | Scale::Whiten if spreads[column] > 0.0 => spreads[column].recip(),
            // What rounding leaves of a large constant must not count either.
            _ => (1e-9 * means[column].abs()).max(1.0).recip(),
        };
        let size = |column: usize| reach(column) * factor(column);
        let widest = columns.iter().copied().max_by(|&a, &b| size(a).total_cmp(&size(b))).expect("a column is in use");
        let name = quoted(&data.features[widest]);
        if !(..1e12).contains(&size(widest)) {
            refuse!("The bounds of {name} are too narrow: its values lie over 10¹² times their width outside them.");
        }
        let typical = columns.iter().filter_map(|&column| Some(bulks[column]?[1] * factor(column))).reduce(f64::max);
        if typical.is_some_and(|typical| typical < 1e-15 * size(widest)) {
            let far = ends[widest][usize::from(ends[widest][1] - means[widest] > means[widest] - ends[widest][0])];
            refuse!(
                "{name} has the value {far:e}, beside which single precision cannot tell the other rows apart. If it stands for a missing value, declare that."
            );
        }
        let has_gaps = preparation.skips_missing && columns.iter().any(|&column| moments.missing[column] > 0);
        let (weights, shares) = match metric {
            Metric::Gower => weights::of_gower(data, &columns).into(),
            _ => (weights::chosen(data, &columns), Vec::new()),
        };
        let mut scaler = Self {
            notes: missing_note(data, &columns, &moments.missing, has_gaps),
            factors: columns.iter().map(|&column| factor(column)).collect(),
            shares: has_gaps.then_some(shares),
            whitening: None,
            scale,
            distance,
            metric,
            columns,
            weights,
            means,
            deviations,
            unit,
            offsets,
        };
        if scale == Scale::Whiten {
            let (distance, metric) = (Distance::Euclidean, Metric::Plain(Distance::Euclidean));
            let [forwards, backwards] =
                whitening(&Self { distance, metric, ..scaler.clone() }.points(data).await).await;
            // Weights that came before the whitening would be undone by it.
            let weights = Array1::from_iter(scaler.weights.iter().map(|&weight| weight as f32));
            scaler.whitening = Some([forwards * weights.view().insert_axis(Axis(1)), backwards / weights]);
        } else {
            scaler.factors.iter_mut().zip(&scaler.weights).for_each(|(factor, weight)| *factor *= weight);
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
        match data.distances.clone() {
            Some(distances) => points.standing_for(move |a, b| distances[[a, b]] / unit),
            None if self.shares.is_some() => {
                let (scaler, values) = (self.clone(), data.values.clone());
                points.standing_for(move |a, b| scaler.gower_distance(values.row(a), values.row(b)))
            }
            None => points,
        }
    }

    /// The mean over the columns that both rows have, or 1 if there is none.
    fn gower_distance(&self, a: ArrayView1<f64>, b: ArrayView1<f64>) -> f64 {
        let terms =
            self.columns.iter().zip(&self.factors).map(|(&column, factor)| (a[column] - b[column]).abs() * factor);
        let known = terms.zip(self.shares.iter().flatten()).filter(|(term, _)| !term.is_nan());
        match known.fold([0.0; 2], |[sum, shares], (term, share)| [sum + term, shares + share]) {
            [_, 0.0] => f64::from(a.as_ptr() != b.as_ptr()),
            [sum, shares] => sum / shares,
        }
    }

    /// The same, with the way back to the distances before rounding. Whitening is rounded itself, and has none.
    pub async fn exact_points(&self, data: &Rc<Dataset>) -> Points {
        let points = self.points(data).await;
        if points.are_given() || self.whitening.is_some() {
            return points;
        }
        let (scaler, data) = (self.clone(), data.clone());
        points.rounded_from(move |a, b| scaler.exact_distance(data.row(a), data.row(b)))
    }

    fn exact_distance(&self, a: &[f64], b: &[f64]) -> f64 {
        let filled = |row: &[f64], column: usize| if row[column].is_nan() { self.means[column] } else { row[column] };
        let columns = || self.columns.iter().copied().zip(self.offsets.iter().zip(&self.factors));
        if self.distance != Distance::Cosine {
            return self
                .distance
                .between(columns().map(|(column, (_, factor))| (filled(a, column) - filled(b, column)) * factor));
        }
        let scaled = |row| self.centred(row);
        match [a, b].map(|row| Distance::Euclidean.between(scaled(row))) {
            [0.0, 0.0] => 0.0,
            [0.0, _] | [_, 0.0] => 1.0,
            [of_a, of_b] => self.distance.between(scaled(a).zip(scaled(b)).map(|(a, b)| a / of_a - b / of_b)),
        }
    }

    /// A scaled row in double precision. For correlation it loses its own mean, and all that rounding leaves of one.
    fn centred(&self, row: &[f64]) -> impl Iterator<Item = f64> {
        let scaled =
            self.columns.iter().zip(self.offsets.iter().zip(&self.factors)).map(|(&column, (offset, factor))| {
                (if row[column].is_nan() { self.means[column] } else { row[column] } - offset) * factor
            });
        let (mut mean, mut kept) = (0.0, 1.0);
        if self.metric == Metric::Correlation && self.whitening.is_none() {
            let [low, high] = [f64::min, f64::max].map(|pick| scaled.clone().reduce(pick).unwrap_or(0.0));
            (mean, kept) =
                (scaled.clone().sum::<f64>() / self.columns.len() as f64, f64::from(!is_constant(low, high)));
        }
        scaled.map(move |value| kept * (value - mean))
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
        if self.metric == Metric::Correlation || self.columns.len() < row.len() {
            out.iter_mut().zip(self.centred(row)).for_each(|(out, value)| *out = value as f32);
        } else {
            scale_row(row, [&self.means, &self.offsets, &self.factors], out);
        }
        if let Some([forwards, _]) = &self.whitening {
            let whitened = forwards.dot(&ArrayView1::from(&*out));
            let mean = whitened.mean().filter(|_| self.metric == Metric::Correlation).unwrap_or(0.0);
            out.iter_mut().zip(whitened).for_each(|(out, value)| *out = value - mean);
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
            .map(|index| length / self.factors[index])
    }

    /// A point in the data's own units; unused columns get their means. Cosine points have lost
    /// their length, and come back with that of the root-mean-square row.
    pub fn restore(&self, point: &[f32]) -> Vec<f64> {
        let mut point = ArrayView1::from(&point[..self.columns.len()]).to_owned();
        if let Some([_, backwards]) = &self.whitening {
            point = backwards.dot(&point);
        }
        let columns = || self.columns.iter().zip(self.offsets.iter().zip(&self.factors));
        let mean_square = |(&column, (offset, factor)): (&usize, (&f64, &f64))| {
            ((self.means[column] - offset).hypot(self.deviations[column]) * factor).powi(2)
        };
        let length = match self.distance {
            Distance::Cosine if self.whitening.is_some() => (self.columns.len() as f64).sqrt(),
            Distance::Cosine => columns().map(mean_square).sum::<f64>().sqrt(),
            _ => 1.0,
        };
        let mut row = self.means.clone();
        for ((&column, (offset, factor)), value) in columns().zip(point) {
            row[column] = f64::from(value) * length / factor + offset;
        }
        row
    }
}

/// Above this, sums of squares overflow even double precision.
const LARGEST_VALUE: f64 = 1e150;

/// Refuses the first infinite or absurdly large value.
pub(crate) fn refuse_extremes(data: &Dataset) -> Result<()> {
    let [low, high] = extremes(data.values.as_slice().expect("rows are stored one after another"));
    if high.max(-low) <= LARGEST_VALUE {
        return Ok(());
    }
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

fn missing_note(data: &Dataset, columns: &[usize], missing: &[usize], are_skipped: bool) -> Vec<String> {
    // A missing category is one value, however many features it has.
    let named = |&column: &usize| match data.categories.iter().find(|group| group.features().contains(&column)) {
        Some(group) => (group.name.as_str(), group.first, missing[column]),
        None => (data.features[column].as_str(), column, missing[column]),
    };
    let mut gappy: Vec<_> = columns.iter().filter(|&&column| missing[column] > 0).map(named).collect();
    gappy.dedup();
    let (total, names): (usize, _) = (gappy.iter().map(|column| column.2).sum(), gappy.iter().map(|column| column.0));
    let note = || match (counted(total, "missing value"), up_to(40, names)) {
        (values, names) if are_skipped => format!(
            "Gower distance skips {values}, in {names}. Rows with gaps can seem nearer to others than they are."
        ),
        (values, names) => format!("Filled {values} with the column's mean, in {names}."),
    };
    (total > 0).then(note).into_iter().collect()
}

/// Turns to the principal axes, evens out their variance and turns back, so columns keep their meaning.
async fn whitening(standardised: &Points) -> [Array2<f32>; 2] {
    let PrincipalAxes { variances, axes, .. } = principal_axes(standardised, standardised.columns()).await;
    // Directions without variance, from constant or collinear columns, hold only rounding noise.
    let real = |variance: f32| variance > 1e-5 * variances[0];
    [-0.5, 0.5].map(|power| {
        let weights = variances.mapv(|variance| if real(variance) { variance.powf(power) } else { 0.0 });
        (&axes * &weights).dot(&axes.t())
    })
}
