//! What scaling needs to know about each column.

use super::Dataset;
use crate::distance::ColumnSums;
use crate::pace::spend;
use ndarray::ArrayView1;

/// So many stay in the fastest cache while their columns are gone through.
const CACHED_VALUES: usize = 2048;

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
        // An odd column out is paired with itself.
        let mut sums = Vec::from_iter(origin.chunks(2).map(|own| ColumnSums::new([own[0], own[own.len() - 1]])));
        let values = data.values.as_slice().expect("rows are stored one after another");
        for rows in values.chunks(columns * (CACHED_VALUES / columns).max(16)) {
            // Reading a value of each cache line in order fetches wide rows twice as fast as going down their columns.
            if rows.len() > CACHED_VALUES {
                std::hint::black_box(rows.iter().step_by(8).fold(0, |all, value| all ^ value.to_bits()));
            }
            for (sums, first) in sums.iter_mut().zip((0..).step_by(2)) {
                let rows = rows.chunks_exact(columns);
                match first + 2 <= columns {
                    true => sums.add(rows.map(|row| [row[first], row[first + 1]])),
                    false => sums.add(rows.map(|row| [row[first]; 2])),
                }
            }
            spend(4 * rows.len()).await;
        }
        let totals = Vec::from_iter(sums.iter().flat_map(ColumnSums::totals).take(columns));
        let [min, max, sum, squares, known] =
            [0, 1, 2, 3, 4].map(|part| Vec::from_iter(totals.iter().map(|all| all[part])));
        Self {
            origin,
            min,
            max,
            sum,
            squares,
            missing: known.iter().map(|&known| data.rows() - known as usize).collect(),
        }
    }

    pub fn share_a_range(&self, columns: &[usize]) -> bool {
        let low = columns.iter().map(|&column| self.min[column]).fold(f64::INFINITY, f64::min);
        let high = columns.iter().map(|&column| self.max[column]).fold(f64::NEG_INFINITY, f64::max);
        2 * columns.iter().filter(|&&column| self.min[column] == low && self.max[column] == high).count()
            > columns.len()
    }
}
