//! Arithmetic on sixteen rows at once, so that a formula reads as it would for one.

use super::{floats, floats_mut};
use std::ops::{Add, Div, Mul, Sub};
use wide::f32x4;

/// One number for each of sixteen rows.
#[derive(Clone, Copy)]
pub struct Batch([f32x4; 4]);

impl Batch {
    pub const LEN: usize = 16;
    pub const ZERO: Self = Self::splat(0.0);

    #[inline(always)]
    pub const fn splat(value: f32) -> Self {
        Self([f32x4::splat(value); 4])
    }

    /// `array::from_fn` is not always unrolled.
    #[inline(always)]
    fn each(part: impl Fn(usize) -> f32x4) -> Self {
        Self([part(0), part(1), part(2), part(3)])
    }

    #[inline(always)]
    pub fn numbers(&self) -> &[f32] {
        floats(&self.0)
    }

    #[inline(always)]
    pub fn numbers_mut(&mut self) -> &mut [f32] {
        floats_mut(&mut self.0)
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::each(|part| self.0[part].fast_max(other.0[part]))
    }

    #[inline]
    pub fn exp(self) -> Self {
        Self::each(|part| self.0[part].exp())
    }

    #[inline]
    pub fn ln(self) -> Self {
        Self::each(|part| self.0[part].ln())
    }

    #[inline(always)]
    pub fn any_above(self, other: Self) -> bool {
        (0..4).any(|part| self.0[part].simd_gt(other.0[part]).any())
    }

    #[inline(always)]
    pub fn all_below(self, other: Self) -> bool {
        (0..4).all(|part| self.0[part].simd_lt(other.0[part]).all())
    }

    /// `then` where this is above `other`, and elsewhere `otherwise`.
    #[inline(always)]
    pub fn where_above(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self::each(|part| self.0[part].simd_gt(other.0[part]).select(then.0[part], otherwise.0[part]))
    }
}

macro_rules! operators {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Batch {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::each(|part| self.0[part].$method(other.0[part]))
            }
        }

        impl $name<f32> for Batch {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: f32) -> Self {
                self.$method(Self::splat(other))
            }
        }
    )*};
}
operators!(Add add, Sub sub, Mul mul, Div div);

/// A running sum over rows: in single precision until it is flushed, and then in double.
#[derive(Clone, Default)]
pub struct BatchSum {
    recent: f32x4,
    total: f64,
}

impl BatchSum {
    /// Adds Σ aᵢ bᵢ.
    #[inline(always)]
    pub fn add_products(&mut self, Batch(a): &Batch, Batch(b): &Batch) {
        self.recent += (a[0] * b[0] + a[1] * b[1]) + (a[2] * b[2] + a[3] * b[3]);
    }

    pub fn flush(&mut self) {
        self.total += f64::from(std::mem::take(&mut self.recent).reduce_add());
    }

    /// All that has been flushed.
    pub fn total(&self) -> f64 {
        self.total
    }
}
