//! Distances between rows, and searches for the nearest. All SIMD on rows lives here.
//!
//! Searches compare *costs*: the squared Euclidean distance, or the Manhattan distance. Cosine
//! distance is half the squared Euclidean distance between unit rows, so it needs no kernel of its own.

mod eigen;
mod lanes;
mod neighbours;
mod points;
mod precision;
mod tiles;
mod whole;

pub use eigen::leading_eigenvectors;
pub use lanes::{Lanes, least, minimum, place_of, two_least};
pub use neighbours::{Neighbours, TIE};
pub use points::Points;
pub use precision::check_precision;
pub use tiles::{TILE, Tiles};

use crate::settings::{Setting, Settings};
use wide::f32x4;

/// The `distance` option.
pub const DISTANCE: Setting = Setting::choice(
    "distance",
    "Distance",
    &[("euclidean", "Euclidean"), ("manhattan", "Manhattan"), ("cosine", "Cosine")],
)
.help("As the crow flies, along the axes, or by the angle between two rows.");

/// How far apart two rows are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    /// The straight line.
    Euclidean,
    /// The sum of the differences.
    Manhattan,
    /// One less the cosine of the angle.
    Cosine,
}

impl Distance {
    pub(crate) fn chosen(settings: &Settings) -> Self {
        match settings.choice(&DISTANCE) {
            "manhattan" => Self::Manhattan,
            "cosine" => Self::Cosine,
            _ => Self::Euclidean,
        }
    }

    /// The distance that a `cost` stands for.
    #[inline]
    pub fn of_cost(self, cost: f32) -> f32 {
        if self == Self::Cosine { cost / 2.0 } else { self.length(cost) }
    }

    /// The cost that stands for a `distance`.
    pub fn cost_of(self, distance: f32) -> f32 {
        match self {
            Self::Euclidean => distance * distance,
            Self::Manhattan => distance,
            Self::Cosine => 2.0 * distance,
        }
    }

    /// The distance between two rows in double precision. Under cosine they must have length 1.
    pub fn between(self, differences: impl Iterator<Item = f64>) -> f64 {
        match self {
            Self::Euclidean => differences.map(|difference| difference * difference).sum::<f64>().sqrt(),
            Self::Manhattan => differences.map(f64::abs).sum(),
            Self::Cosine => differences.map(|difference| difference * difference).sum::<f64>() / 2.0,
        }
    }

    /// Turns costs into the distances that they stand for.
    #[inline]
    pub fn of_costs(self, costs: &mut [f32x4]) {
        match self {
            Self::Euclidean => costs.iter_mut().for_each(|cost| *cost = cost.sqrt()),
            Self::Manhattan => {}
            Self::Cosine => costs.iter_mut().for_each(|cost| *cost *= f32x4::HALF),
        }
    }

    /// A `cost` as a length that obeys the triangle inequality.
    #[inline]
    pub fn length(self, cost: f32) -> f32 {
        if self == Self::Manhattan { cost } else { cost.sqrt() }
    }

    /// The cost between two padded rows. [`Lanes`] adds in the same order, so both give the same bits.
    #[inline]
    pub fn cost(self, a: &[f32x4], b: &[f32x4]) -> f32 {
        let pairs = a.iter().zip(b);
        let sums = if self == Self::Manhattan {
            pairs.fold(f32x4::ZERO, |sum, (a, b)| sum + term::<true>(*a - *b))
        } else {
            pairs.fold(f32x4::ZERO, |sum, (a, b)| sum + term::<false>(*a - *b))
        };
        let [first, second, third, fourth] = sums.to_array();
        (first + second) + (third + fourth)
    }
}

#[inline(always)]
fn term<const MANHATTAN: bool>(difference: f32x4) -> f32x4 {
    if MANHATTAN { difference.abs() } else { difference * difference }
}

/// Vectors as the plain numbers in them.
#[inline(always)]
pub fn floats(vectors: &[f32x4]) -> &[f32] {
    bytemuck::cast_slice(vectors)
}

/// Vectors as the plain numbers in them, to be changed.
#[inline(always)]
pub fn floats_mut(vectors: &mut [f32x4]) -> &mut [f32] {
    bytemuck::cast_slice_mut(vectors)
}

/// Plain numbers as a padded row.
pub fn padded(values: &[f32]) -> Vec<f32x4> {
    let mut row = vec![f32x4::ZERO; values.len().div_ceil(4)];
    floats_mut(&mut row)[..values.len()].copy_from_slice(values);
    row
}

/// Scales `values` to length 1. Returns false, and leaves them, if they have no direction.
pub fn normalise(values: &mut [f32]) -> bool {
    let length = values.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
    if length > 0.0 {
        values.iter_mut().for_each(|value| *value = (f64::from(*value) / length) as f32);
    }
    length > 0.0
}
