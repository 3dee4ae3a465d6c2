//! Bounds on squared distances between long rows, from ‖x − y‖² = ‖x‖² + ‖y‖² − 2 x·y. The product is taken of rows
//! that are rounded to 16 bits, where one instruction does eight multiplications and four additions.

use super::{Points, SLACK};
use wide::{f32x4, i16x8, i32x4};

/// Rows are scaled to this length, so that neither a value nor a product overflows.
const LENGTH: f32 = 30_000.0;

pub struct Rounded {
    values: Vec<i16x8>,
    square: f32,
    /// A little more than its length, since the squares of tiny values vanish.
    length: f32,
}

impl Rounded {
    #[inline]
    pub fn of(row: &[f32x4]) -> Self {
        let (fours, rest) = row.as_chunks::<4>();
        let [a, b, c, d] = fours
            .iter()
            .fold([f32x4::ZERO; 4], |[a, b, c, d], &[p, q, r, s]| [a + p * p, b + q * q, c + r * r, d + s * s]);
        let square = rest.iter().fold((a + b) + (c + d), |sum, &values| sum + values * values).reduce_add();
        let length = square.sqrt() + 1e-15;
        // Adding 1.5 × 2²³ leaves the nearest whole number in the low bits.
        let (scale, shift) = (f32x4::splat(LENGTH / length), f32x4::splat(12_582_912.0));
        let whole = |values: f32x4| bytemuck::cast::<f32x4, i32x4>(values * scale + shift);
        let packed =
            |&[a, b]: &[f32x4; 2]| bytemuck::cast::<i32x4, i16x8>(whole(a) & i32x4::splat(0xffff) | whole(b) << 16);
        let (pairs, odd) = row.as_chunks();
        let last = odd.iter().map(|&last| packed(&[last, f32x4::ZERO]));
        Self { values: pairs.iter().map(packed).chain(last).collect(), square, length }
    }
}

pub struct RoundedRows {
    rows: Vec<Rounded>,
    /// Each value is off by at most ½, so a row by ½ √d out of its length, and 2 x·y by four times that out of ‖x‖ ‖y‖.
    error: f32,
}

impl RoundedRows {
    pub fn of(points: &Points) -> Self {
        Self { rows: points.rows().map(Rounded::of).collect(), error: 2.1 * (points.columns() as f32).sqrt() / LENGTH }
    }

    /// Fills `low` and `high` with the least and the most that the cost from `query` to each row can be.
    pub fn costs(&self, query: &Rounded, low: &mut [f32x4], high: &mut [f32x4]) {
        let Rounded { values, square, length } = query;
        for ((rows, low), high) in self.rows.chunks(4).zip(low).zip(high) {
            let row = |lane: usize| &rows[lane.min(rows.len() - 1)];
            let mut sums = [i32x4::ZERO; 4];
            let others = row(0).values.iter().zip(&row(1).values).zip(row(2).values.iter().zip(&row(3).values));
            for (own, ((a, b), (c, d))) in values.iter().zip(others) {
                sums = [sums[0] + own.dot(*a), sums[1] + own.dot(*b), sums[2] + own.dot(*c), sums[3] + own.dot(*d)];
            }
            let [a, b, c, d] = i32x4::transpose(sums);
            let cosines = ((a + b) + (c + d)).round_float() * LENGTH.powi(-2);
            let lengths = f32x4::from_array([row(0).length, row(1).length, row(2).length, row(3).length]);
            let squares = f32x4::from_array([row(0).square, row(1).square, row(2).square, row(3).square]) + *square;
            let products = lengths * *length;
            let errors = self.error * products + SLACK * (lengths * lengths + length * length);
            let costs = squares - 2.0 * cosines * products;
            let vacant = f32x4::from_array([0.0, 1.0, 2.0, 3.0]).simd_ge(f32x4::splat(rows.len() as f32));
            let floor = vacant & f32x4::splat(f32::INFINITY);
            (*low, *high) = ((costs - errors).fast_max(floor), (costs + errors).fast_max(floor));
        }
    }
}
