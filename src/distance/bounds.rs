//! Skips the distances that cannot change a row's cluster (Elkan 2003; Ding and others 2015).
//!
//! Each row keeps an upper bound on the distance to its own centre, and a lower bound for each group of other centres.
//! When centres move, the bounds loosen by as much, and only a row whose bounds meet is measured again. Centre j is in
//! group j mod g, so that a vector of costs makes a vector of bounds. With few centres, each is a group.

use super::rounded::{Rounded, RoundedRows};
use super::{BlockedRows, Distance, Points, SLACK, floats, floats_mut};
use std::cell::OnceCell;
use std::ops::Range;
use wide::f32x4;

const MOST_GROUPS: usize = 64;
const MOST_BOUNDS: usize = 32 << 20;
const FAR: f32x4 = f32x4::splat(f32::INFINITY);

pub struct Bounds {
    /// The centres of the last pass.
    measured: Option<Points>,
    upper: Vec<f32>,
    /// `width` vectors for each row, one lane per group.
    lower: Vec<f32x4>,
    /// Long rows, each rounded when it is first needed.
    rounded: Vec<OnceCell<Rounded>>,
    width: usize,
    rows: usize,
}

/// A clone starts without bounds. They change no result, and would be most of a checkpoint's size.
impl Clone for Bounds {
    fn clone(&self) -> Self {
        Self { measured: None, upper: Vec::new(), lower: Vec::new(), rounded: Vec::new(), ..*self }
    }
}

/// The centres for one pass over the rows, and how far they have moved since the last.
pub struct Pass<'a> {
    is_first: bool,
    /// Whether measuring all centres is quicker than picking some.
    measures_all: bool,
    /// Whether each centre is a group, and long enough for picking three to pay.
    picks_few: bool,
    centres: &'a Points,
    blocked: BlockedRows,
    /// Only for long rows.
    rounded: Option<RoundedRows>,
    drifts: Vec<f32>,
    group_drifts: Vec<f32x4>,
    costs: Vec<f32x4>,
    /// The most that each rounded centre may cost.
    highest: Vec<f32x4>,
    rivals: Vec<usize>,
}

impl Bounds {
    pub fn new(rows: usize, columns: usize, k: usize) -> Self {
        let blocks = k.div_ceil(4);
        // A bound must be much cheaper to keep than its group is to measure.
        let width = (blocks * columns / 16).min(blocks).min(MOST_BOUNDS / 4 / rows).clamp(1, MOST_GROUPS / 4);
        Self { measured: None, upper: Vec::new(), lower: Vec::new(), rounded: Vec::new(), width, rows }
    }

    /// Forgets a row's bounds, after it has changed cluster by other means.
    pub fn forget(&mut self, row: usize) {
        self.lower.iter_mut().skip(row * self.width).take(self.width).for_each(|lower| *lower = f32x4::ZERO);
    }

    /// Starts a pass, in which every row must go through [`doubtful`](Self::doubtful).
    pub fn pass<'a>(&mut self, centres: &'a Points) -> Pass<'a> {
        let (distance, measured) = (centres.distance(), self.measured.replace(centres.clone()));
        if measured.is_none() {
            (self.upper, self.lower) = (vec![0.0; self.rows], bytemuck::zeroed_vec(self.rows * self.width));
        }
        let before = measured.as_ref().unwrap_or(centres);
        let drift = |(now, then)| widened(distance, distance.cost(now, then));
        let drifts: Vec<f32> = centres.rows().zip(before.rows()).map(drift).collect();
        let mut group_drifts = vec![f32x4::ZERO; self.width];
        for some in drifts.chunks(4 * self.width) {
            floats_mut(&mut group_drifts).iter_mut().zip(some).for_each(|(most, &drift)| *most = drift.max(*most));
        }
        let are_long = distance != Distance::Manhattan && centres.columns() >= 100 && centres.len() > 4;
        self.rounded.resize_with(if are_long { self.rows } else { 0 }, OnceCell::new);
        Pass {
            rounded: are_long.then(|| RoundedRows::of(centres)),
            is_first: measured.is_none(),
            picks_few: measured.is_some() && centres.len() <= 4 * self.width && centres.columns() >= 16,
            measures_all: measured.is_none() || centres.columns() < 24 || centres.len() * centres.columns() <= 1000,
            centres,
            blocked: BlockedRows::of(centres),
            drifts,
            group_drifts,
            costs: vec![FAR; centres.len().div_ceil(4)],
            highest: vec![FAR; centres.len().div_ceil(4)],
            rivals: Vec::new(),
        }
    }

    /// Loosens the bounds of `rows`, and lists in `doubtful` those that may now have a nearer centre.
    pub fn doubtful(&mut self, pass: &Pass, rows: Range<usize>, labels: &[u32], doubtful: &mut Vec<u32>) {
        if pass.is_first {
            doubtful.clear();
            return doubtful.extend(rows.start as u32..rows.end as u32);
        }
        // With the width known, few centres need no inner loop.
        match self.width {
            1 => self.loosen(1, pass, rows, labels, doubtful),
            width => self.loosen(width, pass, rows, labels, doubtful),
        }
    }

    #[inline(always)]
    fn loosen(&mut self, width: usize, pass: &Pass, rows: Range<usize>, labels: &[u32], doubtful: &mut Vec<u32>) {
        doubtful.resize(rows.len(), 0);
        let (mut count, drifts, group_drifts) = (0, &pass.drifts[..], &pass.group_drifts[..width]);
        let (lowers, listed) = (self.lower[rows.start * width..].chunks_exact_mut(width), &mut doubtful[..]);
        for (((row, upper), &label), lower) in
            rows.clone().zip(&mut self.upper[rows.clone()]).zip(&labels[rows]).zip(lowers)
        {
            *upper += drifts[label as usize];
            let mut lowest = FAR;
            for (lower, drift) in lower.iter_mut().zip(group_drifts) {
                *lower -= *drift;
                lowest = lowest.fast_min(*lower);
            }
            // Written without a branch, which the processor could not predict.
            listed[count] = row as u32;
            count += usize::from(lowest.simd_le(f32x4::splat(*upper)).any());
        }
        doubtful.truncate(count);
    }

    /// The nearest centre to a doubtful row, which is now with centre `own`. The lowest wins a tie.
    #[inline]
    pub fn nearest(&mut self, pass: &mut Pass, row: usize, query: &[f32x4], own: usize) -> usize {
        let lower = &mut self.lower[row * self.width..][..self.width];
        let few = if pass.picks_few { pass.among_few(query, own, self.upper[row], lower) } else { None };
        let (nearest, cost) =
            match few.or_else(|| pass.among_rounded(query, self.rounded.get(row)?, self.upper[row], lower)) {
                Some(found) => found,
                None if pass.measures_all => pass.among_all(query, lower),
                None => pass.among_open(query, own, lower),
            };
        self.upper[row] = widened(pass.centres.distance(), cost);
        nearest
    }
}

impl Pass<'_> {
    /// The nearest centre and its cost, with the `lower` bounds made exact. No branch here depends on the costs.
    #[inline]
    fn among_all(&mut self, query: &[f32x4], lower: &mut [f32x4]) -> (usize, f32) {
        self.blocked.block_costs(query, 0, &mut self.costs);
        self.least_of_costs(lower)
    }

    /// The centre with the least of the `costs`, and that cost. The others become the `lower` bounds.
    #[inline(always)]
    fn least_of_costs(&self, lower: &mut [f32x4]) -> (usize, f32) {
        let numbers =
            || std::iter::successors(Some(f32x4::from_array([0.0, 1.0, 2.0, 3.0])), |block| Some(*block + 4.0));
        let cost = super::minimum(&self.costs);
        let is_least = |(costs, numbers): (&f32x4, f32x4)| numbers.fast_max(costs.simd_ne(f32x4::splat(cost)) & FAR);
        let nearest = self.costs.iter().zip(numbers()).map(is_least).fold(FAR, f32x4::fast_min).fast_reduce_min();
        let mut others = (self.costs.iter().zip(numbers()))
            .map(|(costs, numbers)| costs.fast_max(numbers.simd_eq(f32x4::splat(nearest)) & FAR));
        lower.iter_mut().zip(&mut others).for_each(|(least, costs)| *least = costs);
        for _ in (lower.len()..self.costs.len()).step_by(lower.len()) {
            lower.iter_mut().zip(&mut others).for_each(|(least, costs)| *least = least.fast_min(costs));
        }
        let is_squared = self.centres.distance() != Distance::Manhattan;
        lower.iter_mut().for_each(|least| *least = if is_squared { least.sqrt() } else { *least } * (1.0 - SLACK));
        (nearest as usize, cost)
    }

    /// The same for long rows with many rivals, from rounded centres. The cost may be a little too high.
    #[inline]
    fn among_rounded(
        &mut self,
        query: &[f32x4],
        rounded: &OnceCell<Rounded>,
        upper: f32,
        lower: &mut [f32x4],
    ) -> Option<(usize, f32)> {
        let has_many = || open_groups(lower, upper).count_ones() as usize > lower.len();
        let centres = self.rounded.as_ref().filter(|_| has_many())?;
        centres.costs(rounded.get_or_init(|| Rounded::of(query)), &mut self.costs, &mut self.highest);
        let (likeliest, _) = self.least_of_costs(lower);
        let cost = floats(&self.highest)[likeliest];
        let is_sure = open_groups(lower, widened(self.centres.distance(), cost)) == 0;
        Some(if is_sure { (likeliest, cost) } else { self.among_open(query, likeliest, lower) })
    }

    /// The same where each centre is a group, if at most three bounds are below `upper`.
    #[inline]
    fn among_few(&self, query: &[f32x4], own: usize, upper: f32, lower: &mut [f32x4]) -> Option<(usize, f32)> {
        let (distance, centres) = (self.centres.distance(), self.centres);
        let open = open_groups(lower, upper);
        if open.count_ones() > 3 {
            return None;
        }
        let first = |open: u64| if open == 0 { own } else { open.trailing_zeros() as usize };
        let rest = |open: u64| open & open.wrapping_sub(1);
        let [a, b, c] = [first(open), first(rest(open)), first(rest(rest(open)))];
        let costs = distance.four_costs(query, [centres.row(own), centres.row(a), centres.row(b), centres.row(c)]);
        let (mut best, lower) = (u64::MAX, floats_mut(lower));
        for (cost, centre) in costs.into_iter().zip([own, a, b, c]) {
            lower[centre] = narrowed(distance, cost);
            best = best.min(u64::from(cost.to_bits()) << 32 | centre as u64);
        }
        lower[best as u32 as usize] = f32::INFINITY;
        Some((best as u32 as usize, f32::from_bits((best >> 32) as u32)))
    }

    /// The same, measuring only the groups whose bounds leave room for a nearer centre.
    fn among_open(&mut self, query: &[f32x4], own: usize, lower: &mut [f32x4]) -> (usize, f32) {
        let (distance, groups, centres) = (self.centres.distance(), 4 * lower.len(), self.centres);
        let mut best = (distance.cost(query, centres.row(own)), own);
        let mut open = open_groups(lower, widened(distance, best.0));
        // In a block a centre is measured several times as fast as alone.
        if 8 * open.count_ones() as usize > groups + 40 {
            return self.among_all(query, lower);
        }
        self.rivals.clear();
        while open != 0 {
            let group = open.trailing_zeros() as usize;
            self.rivals.extend((group..centres.len()).step_by(groups).filter(|&centre| centre != own));
            (floats_mut(lower)[group], open) = (f32::INFINITY, open & (open - 1));
        }
        for rivals in self.rivals.chunks(4) {
            let four = [0, 1, 2, 3].map(|lane| centres.row(rivals[lane.min(rivals.len() - 1)]));
            for rival in distance.four_costs(query, four).into_iter().zip(rivals.iter().copied()) {
                // Whichever loses bounds its group.
                let (cost, loser) = if rival < best { std::mem::replace(&mut best, rival) } else { rival };
                let bound = &mut floats_mut(lower)[loser % groups];
                *bound = if narrowed(distance, cost) < *bound { narrowed(distance, cost) } else { *bound };
            }
        }
        (best.1, best.0)
    }
}

/// A bit for each group whose bound is at most `upper`.
#[inline]
fn open_groups(lower: &[f32x4], upper: f32) -> u64 {
    lower.iter().rev().fold(0, |open, lower| open << 4 | u64::from(lower.simd_le(f32x4::splat(upper)).to_bitmask()))
}

#[inline]
fn widened(distance: Distance, cost: f32) -> f32 {
    distance.length(cost) * (1.0 + SLACK)
}

#[inline]
fn narrowed(distance: Distance, cost: f32) -> f32 {
    distance.length(cost) * (1.0 - SLACK)
}
