//! Distances between rows, searches for the nearest, and numeric kernels. All SIMD lives here.
//!
//! Searches compare *costs*: the squared Euclidean distance, or the Manhattan distance. Cosine
//! distance is half the squared Euclidean distance between unit rows, so it needs no kernel of its own.

mod batch;
mod bisectors;
mod blocked;
mod boruvka;
mod bounds;
mod bytes;
mod column_sums;
mod covariance;
mod eigen;
mod integer;
mod kd_tree;
mod metric;
mod neighbours;
mod padded;
mod points;
mod potentials;
mod precision;
pub(crate) mod rbf;
mod rounded;
mod sort_key;
mod spanning_tree;
mod sparse_eigen;
pub(crate) mod student;
mod targets;

pub(crate) use batch::{Batch, BatchSum};
pub use blocked::BlockedRows;
pub(crate) use bounds::Bounds;
pub(crate) use bytes::{find_any, plain_cells};
pub(crate) use column_sums::{ColumnSums, extremes, scale_row};
pub use covariance::{PrincipalAxes, covariance, principal_axes};
pub(crate) use covariance::{four_scores, scores_of_four};
pub use eigen::leading_eigenvectors;
pub use kd_tree::{KdTree, LEAF};
pub use metric::{DISTANCE, Metric};
pub use neighbours::{Neighbours, TIE};
pub use padded::*;
pub use points::Points;
pub(crate) use potentials::Potentials;
pub use precision::check_precision;
pub(crate) use sort_key::{from_sort_key, sort_key};
pub(crate) use spanning_tree::spanning_tree;
pub(crate) use sparse_eigen::{Sparse, sparse_eigenvectors};
pub(crate) use targets::Targets;

use wide::f32x4;

/// Bounds are widened by this share, which is more than rounding can err, so that they skip nothing that counts.
const SLACK: f32 = 1e-4;

/// How far apart two rows are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Distance {
    /// √Σ (aᵢ − bᵢ)².
    Euclidean,
    /// Σ |aᵢ − bᵢ|.
    Manhattan,
    /// 1 − a·b / (‖a‖ ‖b‖).
    Cosine,
}

impl Distance {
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

    /// The cost of such a `length`, with its sign.
    #[inline]
    fn cost_of_length(self, length: f32) -> f32 {
        if self == Self::Manhattan { length } else { length * length.abs() }
    }

    /// The cost between two padded rows. [`BlockedRows`] adds in the same order, so both give the same bits.
    #[inline]
    pub fn cost(self, a: &[f32x4], b: &[f32x4]) -> f32 {
        let pairs = a.iter().zip(b);
        let sums = if self == Self::Manhattan {
            pairs.fold(f32x4::ZERO, |sum, (a, b)| sum + term::<true>(*a - *b))
        } else {
            pairs.fold(f32x4::ZERO, |sum, (a, b)| sum + term::<false>(*a - *b))
        };
        total(sums)
    }

    /// The costs to four rows, with the same bits. Four sums at once do not wait for each other's additions.
    #[inline]
    fn four_costs(self, query: &[f32x4], rows: [&[f32x4]; 4]) -> [f32; 4] {
        if self == Self::Manhattan { four_sums::<true>(query, rows) } else { four_sums::<false>(query, rows) }
            .map(total)
    }
}

#[inline(always)]
fn four_sums<const MANHATTAN: bool>(query: &[f32x4], [a, b, c, d]: [&[f32x4]; 4]) -> [f32x4; 4] {
    let mut sums = [f32x4::ZERO; 4];
    for ((((values, a), b), c), d) in query.iter().zip(a).zip(b).zip(c).zip(d) {
        let add = |lane: usize, row: &f32x4| sums[lane] + term::<MANHATTAN>(*values - *row);
        sums = [add(0, a), add(1, b), add(2, c), add(3, d)];
    }
    sums
}

#[inline(always)]
fn total(sums: f32x4) -> f32 {
    let [first, second, third, fourth] = sums.to_array();
    (first + second) + (third + fourth)
}

#[inline(always)]
fn term<const MANHATTAN: bool>(difference: f32x4) -> f32x4 {
    if MANHATTAN { difference.abs() } else { difference * difference }
}

/// Scales `values` to length 1. Returns false, and leaves them, if they have no direction.
pub fn normalise(values: &mut [f32]) -> bool {
    let length = values.iter().map(|&value| f64::from(value).powi(2)).sum::<f64>().sqrt();
    if length > 0.0 {
        values.iter_mut().for_each(|value| *value = (f64::from(*value) / length) as f32);
    }
    length > 0.0
}
