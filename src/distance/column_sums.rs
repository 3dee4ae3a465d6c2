//! Passes over numbers in double precision, two at a time.

use wide::f64x2;

/// What is known of two columns so far. Sums are taken from an `origin` among their values, and leave missing values out.
#[derive(Clone, Copy)]
pub struct ColumnSums {
    origin: f64x2,
    min: f64x2,
    max: f64x2,
    sum: f64x2,
    squares: f64x2,
    known: f64x2,
}

impl ColumnSums {
    pub fn new(origin: [f64; 2]) -> Self {
        let (origin, zero) = (f64x2::from_array(origin), f64x2::ZERO);
        Self { origin, min: origin, max: origin, sum: zero, squares: zero, known: zero }
    }

    #[inline]
    pub fn add(&mut self, pairs: impl Iterator<Item = [f64; 2]>) {
        let Self { origin, mut min, mut max, mut sum, mut squares, mut known } = *self;
        for values in pairs.map(f64x2::from_array) {
            let is_known = values.simd_eq(values);
            let values = is_known.select(values, origin);
            let shifted = values - origin;
            (min, max) = (min.fast_min(values), max.fast_max(values));
            (sum, squares, known) = (sum + shifted, squares + shifted * shifted, known + (f64x2::ONE & is_known));
        }
        *self = Self { origin, min, max, sum, squares, known };
    }

    /// For each column: the least and greatest value, Σ (x − origin), Σ (x − origin)², and the number of values.
    pub fn totals(&self) -> [[f64; 5]; 2] {
        [0, 1].map(|lane| [self.min, self.max, self.sum, self.squares, self.known].map(|both| both.as_array()[lane]))
    }
}

/// The least and the greatest of the `values` that are not missing.
pub fn extremes(values: &[f64]) -> [f64; 2] {
    let (mut low, mut high) = (f64x2::splat(f64::INFINITY), f64x2::splat(f64::NEG_INFINITY));
    let (pairs, odd) = values.as_chunks();
    for pair in pairs.iter().copied().chain(odd.iter().map(|&last| [last; 2])).map(f64x2::from_array) {
        (low, high) = (pair.simd_lt(low).select(pair, low), pair.simd_gt(high).select(pair, high));
    }
    let ([a, b], [c, d]) = (low.to_array(), high.to_array());
    [a.min(b), c.max(d)]
}

/// (x − offset) × factor for each value x of a `row`, or for its column's mean if it is missing.
#[inline]
pub fn scale_row(row: &[f64], [means, offsets, factors]: [&[f64]; 3], out: &mut [f32]) {
    let (fours, rest) = out.as_chunks_mut::<4>();
    let scaled = |[values, means, offsets, factors]: [f64x2; 4]| {
        ((values.simd_eq(values).select(values, means) - offsets) * factors).to_array().map(|value| value as f32)
    };
    let (values, by) = (row.as_chunks::<4>().0.iter().zip(means.as_chunks::<4>().0), offsets.as_chunks::<4>().0);
    for ((out, (x, m)), (o, f)) in fours.iter_mut().zip(values).zip(by.iter().zip(factors.as_chunks::<4>().0)) {
        let half = |four: &[f64; 4], at: usize| f64x2::from_array([four[at], four[at + 1]]);
        let ([a, b], [c, d]) = (
            scaled([half(x, 0), half(m, 0), half(o, 0), half(f, 0)]),
            scaled([half(x, 2), half(m, 2), half(o, 2), half(f, 2)]),
        );
        *out = [a, b, c, d];
    }
    for (out, at) in rest.iter_mut().zip(4 * fours.len()..) {
        let both = |all: &[f64]| f64x2::splat(all[at]);
        *out = scaled([both(row), both(means), both(offsets), both(factors)])[0];
    }
}
