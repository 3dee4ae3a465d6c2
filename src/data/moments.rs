//! What scaling needs to know about each column.

use super::Dataset;
use crate::pace::in_slices;
use ndarray::ArrayView1;
use std::ops::Range;

/// Whether values between these ends differ by rounding at most, as 0.3 and 0.1 + 0.2 do.
pub fn is_constant(low: f64, high: f64) -> bool {
    high - low <= 1e-14 * low.abs().max(high.abs())
}

/// A column's median, and how far from it its other values typically lie, from a sample. No stray value moves either.
pub fn bulk(data: &Dataset, column: usize) -> Option<[f64; 2]> {
    let median = |values: &mut Vec<f64>| {
        let middle = values.len().checked_sub(1)? / 2;
        Some(*values.select_nth_unstable_by(middle, f64::total_cmp).1)
    };
    let rows = (0..data.rows()).step_by(data.rows().div_ceil(31).max(1));
    let mut values: Vec<f64> = rows.map(|row| data.row(row)[column]).filter(|value| !value.is_nan()).collect();
    let centre = median(&mut values)?;
    values.retain(|&value| !is_constant(value.min(centre), value.max(centre)));
    values.iter_mut().for_each(|value| *value = (*value - centre).abs());
    Some([centre, median(&mut values)?])
}

/// The mean of each column's known values, or 0.
pub fn column_means(data: &Dataset) -> Vec<f64> {
    let mut sums = vec![[0.0f64; 2]; data.columns()];
    for row in 0..data.rows() {
        let known = sums.iter_mut().zip(data.row(row)).filter(|(_, value)| !value.is_nan());
        known.for_each(|([sum, count], value)| (*sum, *count) = (*sum + value, *count + 1.0));
    }
    sums.iter().map(|[sum, count]| sum / count.max(1.0)).collect()
}

/// One pass over the columns. Sums are taken from a value of the column, so a large offset costs no digits.
pub struct Moments {
    pub origin: Vec<f64>,
    pub min: Vec<f64>,
    pub max: Vec<f64>,
    pub sum: Vec<f64>,
    pub squares: Vec<f64>,
    pub missing: Vec<usize>,
}

impl Moments {
    pub async fn of(data: &Dataset) -> Self {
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

    pub fn share_a_range(&self, columns: &[usize]) -> bool {
        let low = columns.iter().map(|&column| self.min[column]).fold(f64::INFINITY, f64::min);
        let high = columns.iter().map(|&column| self.max[column]).fold(f64::NEG_INFINITY, f64::max);
        2 * columns.iter().filter(|&&column| self.min[column] == low && self.max[column] == high).count()
            > columns.len()
    }
}
