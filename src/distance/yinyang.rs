//! Skips the distances that cannot change a row's cluster, as in Yinyang k-means (Ding and others 2015).
//!
//! Each row keeps an upper bound on the distance to its own centre, and a lower bound for each group
//! of other centres. When centres move, the bounds loosen by as much; only groups whose bound has
//! fallen to the upper one are measured again.

use super::{BlockedRows, Distance, Points, floats, floats_mut, least, minimum};
use std::ops::Range;
use wide::f32x4;

/// Widens bounds by more than rounding can err, so that the result is that of measuring everything.
const SLACK: f32 = 1e-4;
const MOST_GROUPS: usize = 64;
const MOST_BOUNDS: usize = 32 << 20;
const FAR: f32x4 = f32x4::splat(f32::INFINITY);

#[derive(Clone)]
pub struct Yinyang {
    /// The centres of the last pass.
    measured: Option<Points>,
    upper: Vec<f32>,
    /// `width` vectors for each row, one lane per group.
    lower: Vec<f32x4>,
    width: usize,
    /// Blocks of four centres in a group, as a power of two.
    group_shift: u32,
    groups: usize,
}

/// The centres for one pass over the rows, and how far they have moved since the last.
pub struct Pass<'a> {
    is_first: bool,
    centres: &'a Points,
    blocked: BlockedRows,
    drifts: Vec<f32>,
    group_drifts: Vec<f32x4>,
    costs: Vec<f32x4>,
}

impl Yinyang {
    pub fn new(rows: usize, columns: usize, k: usize) -> Self {
        let blocks = k.div_ceil(4);
        // A bound must be much cheaper to keep than its group is to measure.
        let wanted = (blocks * columns / 16).min(MOST_BOUNDS / rows).clamp(4, MOST_GROUPS);
        let group_shift = blocks.div_ceil(wanted).next_power_of_two().ilog2();
        let groups = blocks.div_ceil(1 << group_shift);
        let width = groups.div_ceil(4);
        Self {
            measured: None,
            upper: vec![0.0; rows],
            lower: bytemuck::zeroed_vec(rows * width),
            width,
            group_shift,
            groups,
        }
    }

    pub fn footprint(&self) -> usize {
        4 * self.upper.len() + 16 * self.lower.len()
    }

    /// Forgets a row's bounds, after it has changed cluster by other means.
    pub fn forget(&mut self, row: usize) {
        floats_mut(&mut self.lower[row * self.width..])[..self.groups].fill(0.0);
    }

    /// Starts a pass, in which every row must go through [`doubtful`](Self::doubtful).
    pub fn pass<'a>(&mut self, centres: &'a Points) -> Pass<'a> {
        let (distance, measured) = (centres.distance(), self.measured.replace(centres.clone()));
        let before = measured.as_ref().unwrap_or(centres);
        let drift = |(now, then)| distance.length(distance.cost(now, then)) * (1.0 + SLACK);
        let drifts: Vec<f32> = centres.rows().zip(before.rows()).map(drift).collect();
        let mut group_drifts = vec![f32x4::ZERO; self.width];
        for (most, group) in floats_mut(&mut group_drifts).iter_mut().zip(drifts.chunks(4 << self.group_shift)) {
            *most = group.iter().copied().fold(0.0, f32::max);
        }
        Pass {
            is_first: measured.is_none(),
            centres,
            blocked: BlockedRows::of(centres),
            drifts,
            group_drifts,
            costs: vec![FAR; centres.len().div_ceil(4)],
        }
    }

    /// Measures a row against every centre, and returns the nearest.
    #[inline]
    fn measure(&mut self, pass: &mut Pass, row: usize, query: &[f32x4]) -> usize {
        let (nearest, cost) = pass.blocked.nearest(query, &mut pass.costs);
        self.lower[(row + 1) * self.width - 1] = FAR;
        self.tighten(pass, row, u64::MAX >> (64 - self.groups), nearest, cost);
        nearest
    }

    /// Loosens the bounds of `rows`, and lists in `doubtful` those that may now have a nearer centre.
    pub fn doubtful(&mut self, pass: &Pass, rows: Range<usize>, labels: &[u32], doubtful: &mut Vec<u32>) {
        if pass.is_first {
            doubtful.clear();
            return doubtful.extend(rows.start as u32..rows.end as u32);
        }
        doubtful.resize(rows.len(), 0);
        let mut count = 0;
        let lowers = self.lower[rows.start * self.width..].chunks_exact_mut(self.width);
        for (((row, upper), &label), lower) in
            rows.clone().zip(&mut self.upper[rows.clone()]).zip(&labels[rows]).zip(lowers)
        {
            *upper += pass.drifts[label as usize];
            let mut lowest = FAR;
            for (lower, drift) in lower.iter_mut().zip(&pass.group_drifts) {
                *lower -= *drift;
                lowest = lowest.fast_min(*lower);
            }
            // Written without a branch, which the processor could not predict.
            doubtful[count] = row as u32;
            count += usize::from(lowest.simd_le(f32x4::splat(*upper)).any());
        }
        doubtful.truncate(count);
    }

    /// The nearest centre to a doubtful row, which is now with centre `own`.
    #[inline]
    pub fn nearest(&mut self, pass: &mut Pass, row: usize, query: &[f32x4], own: usize) -> usize {
        if pass.is_first {
            return self.measure(pass, row, query);
        }
        let distance = pass.centres.distance();
        let own_cost = distance.cost(query, pass.centres.row(own));
        self.upper[row] = widened(distance, own_cost);
        let upper = f32x4::splat(self.upper[row]);
        let lower = self.lower[row * self.width..][..self.width].iter().rev();
        let open = lower.fold(0, |open, lower| open << 4 | u64::from(lower.simd_le(upper).to_bitmask()));
        if open == 0 {
            return own;
        }
        let (mut nearest, mut cost) = (own, own_cost);
        for group in ones(open) {
            let blocks = self.blocks(group, pass);
            let (first, costs) = (blocks.start, &mut pass.costs[blocks]);
            pass.blocked.block_costs(query, first, costs);
            if minimum(costs) <= cost {
                let (index, lowest) = least(costs);
                if lowest < cost || 4 * first + index < nearest {
                    (nearest, cost) = (4 * first + index, lowest);
                }
            }
        }
        self.tighten(pass, row, open, nearest, cost);
        if nearest != own {
            let left = &mut floats_mut(&mut self.lower[row * self.width..])[own >> (self.group_shift + 2)];
            *left = left.min(narrowed(distance, own_cost));
        }
        nearest
    }

    /// Sets a row's bounds from the costs just measured for the groups in `measured`.
    #[inline]
    fn tighten(&mut self, pass: &mut Pass, row: usize, measured: u64, nearest: usize, cost: f32) {
        let distance = pass.centres.distance();
        self.upper[row] = widened(distance, cost);
        // A whole vector is stored, since reading one back just after storing a part of it stalls.
        let own_lane = f32x4::from_array([0.0, 1.0, 2.0, 3.0]).simd_eq(f32x4::splat((nearest % 4) as f32));
        pass.costs[nearest / 4] = pass.costs[nearest / 4].fast_max(own_lane & FAR);
        for group in ones(measured) {
            let bound = narrowed(distance, minimum(&pass.costs[self.blocks(group, pass)]));
            floats_mut(&mut self.lower)[4 * row * self.width + group] = bound;
        }
        debug_assert!(floats(&self.lower[row * self.width..][..self.width]).iter().all(|bound| !bound.is_nan()));
    }

    #[inline]
    fn blocks(&self, group: usize, pass: &Pass) -> Range<usize> {
        group << self.group_shift..((group + 1) << self.group_shift).min(pass.costs.len())
    }
}

#[inline]
fn widened(distance: Distance, cost: f32) -> f32 {
    distance.length(cost) * (1.0 + SLACK)
}

#[inline]
fn narrowed(distance: Distance, cost: f32) -> f32 {
    distance.length(cost) * (1.0 - SLACK)
}

/// The indices of the bits that are set.
#[inline]
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let index = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}
