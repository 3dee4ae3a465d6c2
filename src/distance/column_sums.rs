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
    pub fn add(&mut self, rows: impl ExactSizeIterator<Item = [f64; 2]> + Clone) {
        // Most rows lack nothing, and a value that is missing shows in the sum.
        let whole = self.with(rows.clone().map(f64x2::from_array));
        if whole.sum.simd_eq(whole.sum).all() {
            *self = Self { known: self.known + rows.len() as f64, ..whole };
            return;
        }
        let mut known = self.known;
        let filled = rows.map(f64x2::from_array).map(|values| {
            known += f64x2::ONE & values.simd_eq(values);
            values.simd_eq(values).select(values, self.origin)
        });
        let sums = self.with(filled);
        *self = Self { known, ..sums };
    }

    #[inline(always)]
    fn with(mut self, pairs: impl Iterator<Item = f64x2>) -> Self {
        for values in pairs {
            let shifted = values - self.origin;
            (self.min, self.max) = (self.min.fast_min(values), self.max.fast_max(values));
            (self.sum, self.squares) = (self.sum + shifted, self.squares + shifted * shifted);
        }
        self
    }

    /// For each column: the least and greatest value, Σ (x − origin), Σ (x − origin)², and the number of values.
    pub fn totals(&self) -> [[f64; 5]; 2] {
        [0, 1].map(|lane| [self.min, self.max, self.sum, self.squares, self.known].map(|both| both.as_array()[lane]))
    }
}

/// The least and the greatest of the `values` that are not missing.
pub fn extremes(values: &[f64]) -> [f64; 2] {
    let (mut low, mut high) = ([f64x2::splat(f64::INFINITY); 4], [f64x2::splat(f64::NEG_INFINITY); 4]);
    let (eights, rest) = values.as_chunks::<8>();
    // Four pairs do not wait for each other's comparisons.
    for eight in eights {
        for (at, pair) in eight.as_chunks().0.iter().copied().map(f64x2::from_array).enumerate() {
            low[at] = pair.simd_lt(low[at]).select(pair, low[at]);
            high[at] = pair.simd_gt(high[at]).select(pair, high[at]);
        }
    }
    let among = |pairs: [f64x2; 4]| pairs.into_iter().flat_map(f64x2::to_array).chain(rest.iter().copied());
    [among(low).fold(f64::INFINITY, f64::min), among(high).fold(f64::NEG_INFINITY, f64::max)]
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
