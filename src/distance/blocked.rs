use super::integer::IntegerRows;
use super::{Distance, Points, floats, floats_mut, least, term};
use wide::f32x4;

const HAIR: f32 = 1.0 / (1u64 << 36) as f32;
const VACANT: f32x4 = f32x4::splat(f32::INFINITY);

/// Rows stored sideways, four to a block, so that one instruction measures four of them against a
/// query. It needs no sum across a vector, and wastes nothing on data with two columns.
/// Vacant slots are infinitely far from everything.
#[derive(Debug, Clone)]
pub struct BlockedRows {
    vectors: Vec<f32x4>,
    len: usize,
    columns: usize,
    /// Vectors in a block: 2, or the columns rounded up to a multiple of 4.
    depth: usize,
    distance: Distance,
    /// The same rows as integers, while they are whole and stay put.
    integers: Option<IntegerRows>,
}

impl BlockedRows {
    /// No rows yet.
    pub fn new(columns: usize, distance: Distance) -> Self {
        let depth = if columns <= 2 { 2 } else { columns.next_multiple_of(4) };
        Self { vectors: Vec::new(), len: 0, columns, depth, distance, integers: None }
    }

    /// All of `points`.
    pub fn of(points: &Points) -> Self {
        Self::of_rows(points, 0..points.len())
    }

    /// Some rows of `points`.
    pub fn of_rows(points: &Points, rows: impl IntoIterator<Item = usize>) -> Self {
        let mut blocked = Self::new(points.columns(), points.distance());
        rows.into_iter().for_each(|row| blocked.push(points.values(row)));
        blocked
    }

    /// Like [`of_rows`](Self::of_rows), for rows that will be measured often and never moved.
    pub fn fixed(points: &Points, rows: impl IntoIterator<Item = usize> + Clone) -> Self {
        Self { integers: IntegerRows::of(points, rows.clone()), ..Self::of_rows(points, rows) }
    }

    /// The number of rows.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The multiply-adds of measuring every row once.
    #[inline]
    pub fn work(&self) -> usize {
        self.len * (self.depth + 2) + 16
    }

    #[inline]
    fn lane_mut(&mut self, row: usize) -> impl Iterator<Item = &mut f32> {
        self.integers = None;
        let block = &mut self.vectors[row / 4 * self.depth..][..self.depth];
        block.iter_mut().map(move |vector| &mut vector.as_mut_array()[row % 4])
    }

    /// A row's numbers.
    pub fn values(&self, row: usize) -> Vec<f32> {
        self.vectors[row / 4 * self.depth..][..self.columns].iter().map(|vector| vector.as_array()[row % 4]).collect()
    }

    /// The rows, stored the usual way.
    pub fn to_points(&self) -> Points {
        let mut points = Points::zeros(0, self.columns, self.distance);
        (0..self.len).for_each(|row| points.push(&self.values(row)));
        points
    }

    /// Adds a row.
    pub fn push(&mut self, values: &[f32]) {
        if self.len.is_multiple_of(4) {
            self.vectors.resize(self.vectors.len() + self.columns, VACANT);
            self.vectors.resize(self.vectors.len() + self.depth - self.columns, f32x4::ZERO);
        }
        self.len += 1;
        self.set(self.len - 1, values);
    }

    /// Overwrites a row.
    #[inline]
    pub fn set(&mut self, row: usize, values: &[f32]) {
        self.lane_mut(row).zip(values).for_each(|(slot, value)| *slot = *value);
    }

    /// Moves a row the share `rate` of the way to `target`.
    #[inline]
    pub fn pull(&mut self, row: usize, target: &[f32], rate: f32) {
        // Adding and taking off a hair stops a value that only shrinks from becoming subnormal, which is very slow.
        self.lane_mut(row).zip(target).for_each(|(slot, value)| *slot = (*slot + rate * (value - *slot) + HAIR) - HAIR);
    }

    /// Puts a row out of every search, keeping the others' numbers.
    pub fn vacate(&mut self, row: usize) {
        self.vectors[row / 4 * self.depth].as_mut_array()[row % 4] = f32::INFINITY;
        self.integers.iter_mut().for_each(|integers| integers.vacate(row));
    }

    /// Removes a row by putting the last one in its slot.
    pub fn swap_remove(&mut self, row: usize) {
        self.len -= 1;
        let (from, to) = (self.len / 4 * self.depth * 4 + self.len % 4, row / 4 * self.depth * 4 + row % 4);
        let numbers = floats_mut(&mut self.vectors);
        (0..self.columns).for_each(|column| numbers[to + 4 * column] = numbers[from + 4 * column]);
        self.integers.iter_mut().for_each(|integers| integers.swap_remove(row, self.len));
        self.vacate(self.len);
        self.vectors.truncate(self.len.div_ceil(4) * self.depth);
    }

    /// Makes `out` the cost from `query` to every row.
    #[inline]
    pub fn costs(&self, query: &[f32x4], out: &mut Vec<f32x4>) {
        out.resize(self.len.div_ceil(4), VACANT);
        self.block_costs(query, 0, out);
    }

    /// Fills `out` with the costs from `query` to the blocks from `first` on.
    #[inline]
    pub fn block_costs(&self, query: &[f32x4], first: usize, out: &mut [f32x4]) {
        if self.integers.is_some() { self.measurer(query)(first, out) } else { self.float_costs(query, first, out) }
    }

    /// [`block_costs`](Self::block_costs) with the query prepared once, for many calls.
    #[inline]
    pub fn measurer(&self, query: &[f32x4]) -> impl Fn(usize, &mut [f32x4]) {
        let integers = self.integers.as_ref().and_then(|blocked| Some((blocked, blocked.query(query)?)));
        move |first, out| match &integers {
            Some((blocked, query)) if first.is_multiple_of(4) => blocked.block_costs(query, first, out),
            _ => self.float_costs(query, first, out),
        }
    }

    #[inline]
    fn float_costs(&self, query: &[f32x4], first: usize, out: &mut [f32x4]) {
        let blocks = &self.vectors[first * self.depth..][..out.len() * self.depth];
        match (self.depth, self.distance) {
            (2, Distance::Manhattan) => scan_plane::<true>(floats(query), blocks, out),
            (2, _) => scan_plane::<false>(floats(query), blocks, out),
            (_, Distance::Manhattan) => scan::<true>(query, blocks, out),
            _ => scan::<false>(query, blocks, out),
        }
    }

    /// The nearest row and its cost; the lowest index wins a tie. `scratch` is left holding all costs.
    #[inline]
    pub fn nearest(&self, query: &[f32x4], scratch: &mut Vec<f32x4>) -> (usize, f32) {
        self.costs(query, scratch);
        least(scratch)
    }
}

#[inline(always)]
fn scan_plane<const MANHATTAN: bool>(query: &[f32], blocks: &[f32x4], out: &mut [f32x4]) {
    let (x, y) = (f32x4::splat(query[0]), f32x4::splat(query[1]));
    for ([xs, ys], cost) in blocks.as_chunks().0.iter().zip(out) {
        *cost = term::<MANHATTAN>(*xs - x) + term::<MANHATTAN>(*ys - y);
    }
}

/// Two blocks at a time share each load of the query.
fn scan<const MANHATTAN: bool>(query: &[f32x4], blocks: &[f32x4], out: &mut [f32x4]) {
    let mut blocks: &[[f32x4; 4]] = blocks.as_chunks().0;
    let (pairs, odd) = out.as_chunks_mut::<2>();
    let total = |[a, b, c, d]: [f32x4; 4]| (a + b) + (c + d);
    for costs in pairs {
        let (first, rest) = blocks.split_at(query.len());
        let (second, rest) = rest.split_at(query.len());
        let mut sums = [[f32x4::ZERO; 4]; 2];
        for ((values, first), second) in query.iter().zip(first).zip(second) {
            accumulate::<MANHATTAN>(&mut sums[0], values, first);
            accumulate::<MANHATTAN>(&mut sums[1], values, second);
        }
        *costs = [total(sums[0]), total(sums[1])];
        blocks = rest;
    }
    if let [cost] = odd {
        let mut sums = [f32x4::ZERO; 4];
        query.iter().zip(blocks).for_each(|(values, block)| accumulate::<MANHATTAN>(&mut sums, values, block));
        *cost = total(sums);
    }
}

#[inline(always)]
fn accumulate<const MANHATTAN: bool>(sums: &mut [f32x4; 4], values: &f32x4, block: &[f32x4; 4]) {
    for column in 0..4 {
        sums[column] += term::<MANHATTAN>(block[column] - f32x4::splat(values.as_array()[column]));
    }
}
