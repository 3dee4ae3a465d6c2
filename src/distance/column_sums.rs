//! One pass over some rows, two columns at a time.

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
