use super::{BlockedRows, Distance, Points, SLACK, floats, floats_mut, least, term};
use crate::distance::sort_key;
use crate::pace::spend;
use wide::f32x4;

/// Rows in a leaf.
pub const LEAF: usize = 32;
/// Boxes in a box of the level above.
const FAN: usize = 16;
/// The label of a box whose rows have several.
pub const MIXED: u32 = u32::MAX;
const FAR: f32x4 = f32x4::splat(f32::INFINITY);

/// The costs from a query to one leaf's rows; infinite for vacant slots.
pub type LeafCosts = [f32x4; LEAF / 4];

/// A k-d tree with bounding boxes, sixteen to a node. A search skips every
/// box that is too far away; in many dimensions, where none is, it costs little more than a plain scan.
pub struct KdTree {
    /// The row at each index.
    pub rows: Vec<u32>,
    blocked: BlockedRows,
    /// From the leaves upwards: for each four boxes and each column, their low and high ends.
    levels: Vec<Vec<[f32x4; 2]>>,
    columns: usize,
    distance: Distance,
}

impl KdTree {
    /// Indexes all of `points`.
    pub async fn of(points: &Points) -> Self {
        Self::of_rows(points, (0..points.len() as u32).collect()).await
    }

    /// Indexes some rows.
    pub async fn of_rows(points: &Points, mut rows: Vec<u32>) -> Self {
        let columns = points.columns();
        let mut parts = vec![&mut rows[..]];
        while let Some(part) = parts.pop() {
            if part.len() > LEAF {
                spend(32 * (part.len() + 16 * columns)).await;
                parts.extend(halves(points, part));
            }
        }
        let (mut levels, mut boxes) = (Vec::new(), rows.len().div_ceil(LEAF).max(1));
        while levels.is_empty() || boxes > 1 {
            levels.push(vec![[FAR, -FAR]; boxes.next_multiple_of(FAN) / 4 * columns]);
            boxes = boxes.div_ceil(FAN);
        }
        let blocked = BlockedRows::fixed(points, rows.iter().map(|&row| row as usize));
        let mut tree = Self { rows, blocked, levels, columns, distance: points.distance() };
        for index in 0..tree.rows.len() {
            let values = points.values(tree.rows[index] as usize);
            tree.enclose(index, values);
            spend(16 * columns).await;
        }
        tree
    }

    fn enclose(&mut self, index: usize, values: &[f32]) {
        let mut node = index / LEAF;
        for level in &mut self.levels {
            for ([low, high], &value) in level[node / 4 * self.columns..][..self.columns].iter_mut().zip(values) {
                let (low, high) = (&mut low.as_mut_array()[node % 4], &mut high.as_mut_array()[node % 4]);
                (*low, *high) = (if value < *low { value } else { *low }, if value > *high { value } else { *high });
            }
            node /= FAN;
        }
    }

    /// Moves the row at `index`.
    pub fn set(&mut self, index: usize, values: &[f32]) {
        self.blocked.set(index, values);
        self.enclose(index, values);
    }

    /// Puts the row at `index` out of every search.
    pub fn vacate(&mut self, index: usize) {
        self.blocked.vacate(index);
    }

    /// Shrinks a leaf's box, and those above it, to the rows that are `left` in it.
    pub(super) fn refit<'a>(&mut self, leaf: usize, left: impl Iterator<Item = &'a [f32]>) {
        let (columns, mut node) = (self.columns, leaf);
        let mut ends = vec![[f32::INFINITY, f32::NEG_INFINITY]; columns];
        for values in left {
            ends.iter_mut()
                .zip(values)
                .for_each(|([low, high], &value)| (*low, *high) = (low.min(value), high.max(value)));
        }
        for level in &mut self.levels {
            for (column, ends) in ends.iter_mut().enumerate() {
                let [low, high] = &mut level[node / 4 * columns + column];
                [low.as_mut_array()[node % 4], high.as_mut_array()[node % 4]] = *ends;
                let siblings = level[node / FAN * FAN / 4 * columns + column..].iter().step_by(columns).take(FAN / 4);
                let [low, high] =
                    siblings.fold([FAR, FAR], |all, [low, high]| [all[0].fast_min(*low), all[1].fast_min(-*high)]);
                *ends = [low.fast_reduce_min(), -high.fast_reduce_min()];
            }
            node /= FAN;
        }
    }

    /// Hands `visit` each leaf that may hold a cost up to `limit`, nearest first, with its first
    /// index. `visit` returns the new limit. Returns the work done.
    #[inline]
    pub fn search(&self, query: &[f32x4], mut limit: f32, visit: impl FnMut(usize, &mut LeafCosts) -> f32) -> usize {
        let mut open = self.opener(query, visit);
        self.work(self.descend(query, self.levels.len() - 1, 0, &mut limit, &|_, _| false, &mut open))
    }

    /// The same for the row at `index`, from its own leaf outwards, and without the boxes for whose level and number
    /// `skips` is true. No row may have been moved.
    #[inline]
    pub(super) fn search_around(
        &self,
        (index, query): (usize, &[f32x4]),
        mut limit: f32,
        skips: impl Fn(usize, usize) -> bool,
        visit: impl FnMut(usize, &mut LeafCosts) -> f32,
    ) -> usize {
        let (mut open, mut node, mut visited) = (self.opener(query, visit), index / LEAF, 1);
        if !skips(0, node) {
            limit = open(node * LEAF);
        }
        for level in 0..self.levels.len() {
            // Boxes do not overlap, so all that lies outside this one is at least as far as its nearest side.
            if self.cost_to_leave(level, node, query) > limit {
                break;
            }
            let is_done = |at: usize, other: usize| (at, other) == (level, node) || skips(at, other);
            visited += self.descend(query, level, node / FAN * FAN, &mut limit, &is_done, &mut open);
            node /= FAN;
        }
        self.work(visited)
    }

    /// Measures the leaf at an index, and hands its costs to `visit`.
    #[inline(always)]
    fn opener(&self, query: &[f32x4], mut visit: impl FnMut(usize, &mut LeafCosts) -> f32) -> impl FnMut(usize) -> f32 {
        let measure = self.blocked.measurer(query);
        move |index| {
            let (blocks, mut costs) = ((self.rows.len() - index).min(LEAF).div_ceil(4), [FAR; LEAF / 4]);
            measure(index / 4, &mut costs[..blocks]);
            visit(index, &mut costs)
        }
    }

    fn work(&self, visited: usize) -> usize {
        visited * LEAF * (self.columns + 4)
    }

    /// The cost from a point in a box to its nearest side, rounded down.
    #[inline]
    fn cost_to_leave(&self, level: usize, node: usize, query: &[f32x4]) -> f32 {
        let sides = self.levels[level][node / 4 * self.columns..][..self.columns].iter().zip(floats(query));
        let margins = sides.fold(FAR, |least, ([low, high], &value)| {
            least.fast_min(f32x4::splat(value) - *low).fast_min(*high - value)
        });
        (1.0 - SLACK) * self.distance.cost_of_length(margins.as_array()[node % 4])
    }

    /// For each level and box, the label that all its rows have, or [`MIXED`].
    pub(super) fn shared(&self, labels: &[u32]) -> Vec<Vec<u32>> {
        let shared = |labels: &[u32]| if labels.iter().all(|&label| label == labels[0]) { labels[0] } else { MIXED };
        let leaves = labels.chunks(LEAF).map(shared).collect();
        let above = |boxes: &Vec<u32>| Some(boxes.chunks(FAN).map(shared).collect());
        std::iter::successors(Some(leaves), above).take(self.levels.len()).collect()
    }

    fn descend(
        &self,
        query: &[f32x4],
        level: usize,
        first: usize,
        limit: &mut f32,
        skips: &impl Fn(usize, usize) -> bool,
        visit: &mut impl FnMut(usize) -> f32,
    ) -> usize {
        let boxes = &self.levels[level][first / 4 * self.columns..][..FAN / 4 * self.columns];
        let query_values = &floats(query)[..self.columns];
        let mut gaps = if self.distance == Distance::Manhattan {
            gaps::<true>(query_values, boxes)
        } else {
            gaps::<false>(query_values, boxes)
        };
        let mut visited = 1;
        loop {
            let (child, gap) = least(&gaps);
            if gap > *limit || gap == f32::INFINITY {
                return visited;
            }
            floats_mut(&mut gaps)[child] = f32::INFINITY;
            if skips(level, first + child) {
                continue;
            }
            if level > 0 {
                visited += self.descend(query, level - 1, (first + child) * FAN, limit, skips, visit);
                continue;
            }
            *limit = visit((first + child) * LEAF);
            visited += 1;
        }
    }

    /// Calls `found` with the index and cost of each row that costs at most `limit`, which it may lower.
    #[inline]
    pub fn within(&self, query: &[f32x4], mut limit: f32, mut found: impl FnMut(usize, f32, &mut f32)) -> usize {
        self.search(query, limit, |first, costs| {
            let bound = f32x4::splat(limit.min(f32::MAX));
            let mut hits = costs.iter().rev().fold(0, |hits, costs| hits << 4 | costs.simd_le(bound).to_bitmask());
            while hits != 0 {
                let lane = hits.trailing_zeros() as usize;
                found(first + lane, floats(costs)[lane], &mut limit);
                hits &= hits - 1;
            }
            limit
        })
    }

    /// The `count` nearest rows and their costs, nearest first; the lower row wins a tie.
    pub async fn nearest(&self, query: &[f32x4], count: usize) -> Vec<(usize, f32)> {
        // The bits of a cost sort like the cost, so one integer orders by cost and then by row.
        let mut keys: Vec<u64> = Vec::with_capacity(2 * count);
        let cost_of = |key: u64| f32::from_bits((key >> 32) as u32);
        let work = self.within(query, f32::INFINITY, |index, cost, limit| {
            if cost <= *limit {
                keys.push(u64::from(cost.to_bits()) << 32 | u64::from(self.rows[index]));
            }
            if keys.len() == 2 * count {
                *limit = cost_of(*keys.select_nth_unstable(count - 1).1);
                keys.truncate(count);
            }
        });
        keys.sort_unstable();
        spend(work).await;
        keys.iter().take(count).map(|&key| (key as u32 as usize, cost_of(key))).collect()
    }
}

/// The least cost to each of sixteen boxes, rounded down.
#[inline]
fn gaps<const MANHATTAN: bool>(query: &[f32], boxes: &[[f32x4; 2]]) -> [f32x4; FAN / 4] {
    let mut sums = [f32x4::ZERO; FAN / 4];
    let blocks: [&[[f32x4; 2]]; FAN / 4] = std::array::from_fn(|block| &boxes[block * query.len()..][..query.len()]);
    for (column, &value) in query.iter().enumerate() {
        let value = f32x4::splat(value);
        for (sum, block) in sums.iter_mut().zip(blocks) {
            let [low, high] = block[column];
            *sum += term::<MANHATTAN>(value.fast_max(low).fast_min(high) - value);
        }
    }
    sums.map(|sum| sum * (1.0 - SLACK))
}

/// Splits along the column that varies most, at a power of two so that boxes hold whole leaves.
fn halves<'a>(points: &Points, rows: &'a mut [u32]) -> [&'a mut [u32]; 2] {
    let sample = || rows.iter().step_by(rows.len().div_ceil(64)).map(|&row| row as usize);
    let mean = points.mean(sample());
    let mut spreads = vec![0.0; mean.len()];
    for row in sample() {
        spreads
            .iter_mut()
            .zip(points.values(row).iter().zip(&mean))
            .for_each(|(spread, (value, mean))| *spread += (value - mean) * (value - mean));
    }
    let widest = (0..mean.len()).max_by(|&a, &b| f32::total_cmp(&spreads[a], &spreads[b])).unwrap_or(0);
    let middle = rows.len().next_power_of_two() / 2;
    let mut keyed: Vec<u64> = rows
        .iter()
        .map(|&row| u64::from(sort_key(points.values(row as usize)[widest])) << 32 | u64::from(row))
        .collect();
    keyed.select_nth_unstable(middle);
    rows.iter_mut().zip(keyed).for_each(|(row, key)| *row = key as u32);
    rows.split_at_mut(middle).into()
}
