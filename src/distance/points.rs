use super::{Distance, floats, floats_mut};
use ndarray::{ArrayView2, s};
use std::rc::Rc;
use wide::f32x4;

/// Rows ready to be measured: single precision, each padded with zeros to whole SIMD vectors.
///
/// Under cosine distance the rows have length 1, and one more column that is 1 for an all-zero
/// ("blank") row and 0 for the others. That puts a blank row at a right angle to all that are not.
#[derive(Debug, Clone, PartialEq)]
pub struct Points {
    vectors: Vec<f32x4>,
    columns: usize,
    width: usize,
    distance: Distance,
    unit: f64,
    exact: Option<Exact>,
}

/// The distance between two rows in double precision.
#[derive(Clone)]
struct Exact {
    distance: Rc<dyn Fn(usize, usize) -> f64>,
    /// Whether it is all that is known, and the rows' numbers only draw it.
    is_given: bool,
}

impl std::fmt::Debug for Exact {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Exact")
    }
}

impl PartialEq for Exact {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.distance, &other.distance)
    }
}

impl Points {
    /// `rows` rows of zeros.
    pub fn zeros(rows: usize, columns: usize, distance: Distance) -> Self {
        let width = columns.div_ceil(4);
        Self { vectors: bytemuck::zeroed_vec(rows * width), columns, width, distance, unit: 1.0, exact: None }
    }

    /// Row-major `values`, taken as they are.
    pub fn from_values(values: &[f32], columns: usize, distance: Distance) -> Self {
        let mut points = Self::zeros(0, columns, distance);
        values.chunks_exact(columns).for_each(|row| points.push(row));
        points
    }

    /// A copy of some rows.
    pub fn select(&self, rows: impl IntoIterator<Item = usize>) -> Self {
        let mut chosen = Self::zeros(0, self.columns, self.distance).in_units_of(self.unit);
        let rows = rows.into_iter();
        chosen.vectors.reserve(rows.size_hint().0 * self.width);
        rows.for_each(|row| self.row(row).iter().for_each(|&values| chosen.vectors.push(values)));
        chosen
    }

    /// A copy of some rows that will stay as they are, and so keep their exact distances.
    pub fn part(&self, rows: Vec<usize>) -> Self {
        let (part, whole) = (self.select(rows.iter().copied()), self.exact.clone());
        let renumbered = |Exact { distance, is_given }| Exact {
            distance: Rc::new(move |a, b| distance(rows[a], rows[b])),
            is_given,
        };
        Self { exact: whole.map(renumbered), ..part }
    }

    /// The same rows, with their `distance` before they were rounded to single precision.
    pub fn rounded_from(self, distance: impl Fn(usize, usize) -> f64 + 'static) -> Self {
        Self { exact: Some(Exact { distance: Rc::new(distance), is_given: false }), ..self }
    }

    /// The same rows, as a mere picture of things that are at this `distance` from each other.
    pub fn standing_for(self, distance: impl Fn(usize, usize) -> f64 + 'static) -> Self {
        Self { exact: Some(Exact { distance: Rc::new(distance), is_given: true }), ..self }
    }

    /// Whether only [`exact`](Self::exact) may measure these rows.
    pub fn are_given(&self) -> bool {
        self.exact.as_ref().is_some_and(|exact| exact.is_given)
    }

    /// The distance between two rows in double precision.
    pub fn exact(&self, a: usize, b: usize) -> f64 {
        let differences = self.values(a).iter().zip(self.values(b)).map(|(&a, &b)| f64::from(a) - f64::from(b));
        self.exact.as_ref().map_or_else(|| self.distance.between(differences), |exact| (exact.distance)(a, b))
    }

    /// Makes `out` the costs from a row to some `others`, by their exact distances.
    pub fn exact_costs(&self, row: usize, others: &[usize], out: &mut Vec<f32x4>) {
        out.clear();
        out.resize(others.len().div_ceil(4), f32x4::splat(f32::INFINITY));
        let costs = others.iter().map(|&other| self.distance.cost_of(self.exact(row, other) as f32));
        floats_mut(out).iter_mut().zip(costs).for_each(|(out, cost)| *out = cost);
    }

    /// How far single precision is off in the distance between two rows.
    pub fn rounding_error(&self, a: usize, b: usize) -> f64 {
        (self.exact(a, b) - f64::from(self.distance.of_cost(self.cost(a, b)))).abs()
    }

    /// A bound on how far rounding has moved a row and one like it, together, as a length.
    #[inline]
    pub fn rounding(&self, row: usize) -> f32 {
        let sizes = self
            .row(row)
            .iter()
            .map(|values| if self.distance == Distance::Manhattan { values.abs() } else { *values * *values });
        3.0 * f32::EPSILON * self.distance.length(sizes.fold(f32x4::ZERO, |sum, size| sum + size).reduce_add())
    }

    /// The same numbers, whose distances are reported multiplied by `unit`.
    pub fn in_units_of(self, unit: f64) -> Self {
        Self { unit, ..self }
    }

    /// What a distance between rows is multiplied by to be reported.
    pub fn unit(&self) -> f64 {
        self.unit
    }

    /// A `total` of costs as it is reported: for each row, and before any rescaling.
    pub fn mean_cost(&self, total: f64) -> f64 {
        total / self.len() as f64 * self.unit.powi(if self.distance == Distance::Euclidean { 2 } else { 1 })
    }

    /// A sum of `costs` as it is reported: of squared distances if Euclidean, and else of distances.
    pub fn total(&self, costs: f64) -> f64 {
        match self.distance {
            Distance::Euclidean => costs * self.unit * self.unit,
            Distance::Manhattan => costs * self.unit,
            Distance::Cosine => costs / 2.0,
        }
    }

    /// A copy in which some `rows` have moved `by` an offset.
    pub fn moved(&self, rows: &[usize], by: &[f32]) -> Self {
        let mut moved = Self { exact: None, ..self.clone() };
        for &row in rows.iter().filter(|&&row| row < self.len()) {
            moved.values_mut(row).iter_mut().zip(by).for_each(|(value, by)| *value += by);
        }
        moved
    }

    /// The same numbers under another distance.
    pub fn measured_by(&self, distance: Distance) -> Self {
        Self { distance, exact: None, ..self.clone() }
    }

    /// Adds a row, with or without its padding.
    pub fn push(&mut self, values: &[f32]) {
        self.vectors.resize(self.vectors.len() + self.width, f32x4::ZERO);
        self.set(self.len() - 1, values);
    }

    /// Overwrites a row, with or without its padding.
    pub fn set(&mut self, row: usize, values: &[f32]) {
        let columns = self.columns;
        self.values_mut(row).copy_from_slice(&values[..columns]);
    }

    /// The number of rows.
    #[inline]
    pub fn len(&self) -> usize {
        self.vectors.len() / self.width
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.vectors.is_empty()
    }

    /// The numbers in a row, without padding.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// How these rows are measured.
    #[inline]
    pub fn distance(&self) -> Distance {
        self.distance
    }

    /// A padded row.
    #[inline]
    pub fn row(&self, row: usize) -> &[f32x4] {
        &self.vectors[row * self.width..][..self.width]
    }

    /// Every padded row.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[f32x4]> + Clone {
        self.vectors.chunks_exact(self.width)
    }

    /// A row's numbers.
    #[inline]
    pub fn values(&self, row: usize) -> &[f32] {
        &floats(self.row(row))[..self.columns]
    }

    /// A row's numbers, to be changed.
    #[inline]
    pub fn values_mut(&mut self, row: usize) -> &mut [f32] {
        &mut floats_mut(&mut self.vectors[row * self.width..][..self.width])[..self.columns]
    }

    /// The cost between two rows.
    #[inline]
    pub fn cost(&self, a: usize, b: usize) -> f32 {
        self.distance.cost(self.row(a), self.row(b))
    }

    /// Whether this is an all-zero row under cosine distance.
    #[inline]
    pub fn is_blank(&self, row: usize) -> bool {
        self.distance == Distance::Cosine && self.values(row)[self.columns - 1] != 0.0
    }

    /// The rows as a matrix.
    pub fn matrix(&self) -> ArrayView2<'_, f32> {
        let padded = ArrayView2::from_shape((self.len(), 4 * self.width), floats(&self.vectors));
        padded.expect("rows are whole").slice_move(s![.., ..self.columns])
    }

    /// The columns that are not constant.
    pub fn varying_columns(&self) -> Vec<usize> {
        let varies = |&column: &usize| {
            (1..self.len()).any(|row| (self.values(row)[column] - self.values(0)[column]).abs() > 1e-9)
        };
        (0..self.columns - usize::from(self.distance == Distance::Cosine)).filter(varies).collect()
    }

    /// A column's skewness: the mean of z³, or NaN if it is constant.
    pub fn skewness(&self, column: usize) -> f64 {
        let values = self.matrix().column(column).mapv(f64::from);
        let offsets = &values - values.sum() / self.len() as f64;
        let moment = |power: i32| offsets.powi(power).sum() / self.len() as f64;
        moment(3) / moment(2).powf(1.5)
    }

    /// The mean of some rows as a point like them: under cosine distance, of length 1.
    pub fn middle(&self, rows: impl IntoIterator<Item = usize>) -> Vec<f32> {
        let mut mean = self.mean(rows);
        if self.distance == Distance::Cosine {
            super::normalise(&mut mean);
        }
        mean
    }

    /// The mean of some rows, of which there must be at least one.
    pub fn mean(&self, rows: impl IntoIterator<Item = usize>) -> Vec<f32> {
        let (mut sums, mut count) = (vec![0.0; self.columns], 0.0);
        for row in rows {
            sums.iter_mut().zip(self.values(row)).for_each(|(sum, &value)| *sum += f64::from(value));
            count += 1.0;
        }
        sums.iter().map(|sum| (sum / count) as f32).collect()
    }
}
