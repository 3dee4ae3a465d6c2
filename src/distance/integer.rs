//! Squared distances between small whole numbers, such as pixel counts, as |a|² + |b|² − 2a·b in
//! integers. One instruction multiplies eight pairs, and since every cost is below 2²⁴ the result has
//! the very bits that single precision gives.

use super::{Distance, Points};
use wide::{f32x4, i16x8, i32x4};

/// On fewer columns, converting the query costs more than it saves.
const FEWEST_COLUMNS: usize = 8;
/// Rows in a group, which share each load of the query.
const GROUP: usize = 16;

/// A row as pairs of 16-bit numbers, and its squared length.
pub struct Query {
    pairs: Vec<i32>,
    square: i32,
}

#[derive(Debug, Clone)]
pub struct IntegerRows {
    /// For each group and each pair of columns, sixteen rows' pairs.
    pairs: Vec<[i32x4; 4]>,
    /// Each row's squared length, or infinity if its slot is vacant.
    squares: Vec<f32x4>,
    depth: usize,
    /// The largest size that a value may have.
    limit: f32,
}

impl IntegerRows {
    /// None unless the rows suit it.
    pub fn of(points: &Points, rows: impl IntoIterator<Item = usize>) -> Option<Self> {
        if points.distance() != Distance::Euclidean || points.columns() < FEWEST_COLUMNS {
            return None;
        }
        let limit = ((1 << 22) as f32 / points.columns() as f32).sqrt().floor();
        let mut blocked =
            Self { pairs: Vec::new(), squares: Vec::new(), depth: points.columns().div_ceil(4) * 2, limit };
        for (index, row) in rows.into_iter().enumerate() {
            let Query { pairs, square } = blocked.query(points.row(row))?;
            if index.is_multiple_of(GROUP) {
                blocked.pairs.resize(blocked.pairs.len() + blocked.depth, [i32x4::ZERO; 4]);
                blocked.squares.extend([f32x4::splat(f32::INFINITY); 4]);
            }
            pairs.into_iter().enumerate().for_each(|(depth, pair)| *blocked.pair_mut(index, depth) = pair);
            blocked.squares[index / 4].as_mut_array()[index % 4] = square as f32;
        }
        Some(blocked)
    }

    #[inline]
    fn pair_mut(&mut self, index: usize, depth: usize) -> &mut i32 {
        &mut self.pairs[index / GROUP * self.depth + depth][index / 4 % 4].as_mut_array()[index % 4]
    }

    /// None unless every value is whole and small enough.
    #[inline]
    pub fn query(&self, row: &[f32x4]) -> Option<Query> {
        let (mut pairs, mut squares) = (Vec::with_capacity(self.depth), f32x4::ZERO);
        for values in row {
            if !(values.simd_eq(values.round_ties_even()) & values.abs().simd_le(f32x4::splat(self.limit))).all() {
                return None;
            }
            let [a, b, c, d] = values.fast_trunc_int().to_array();
            pairs.extend([b << 16 | a & 0xffff, d << 16 | c & 0xffff]);
            squares += *values * *values;
        }
        Some(Query { pairs, square: squares.reduce_add() as i32 })
    }

    pub fn vacate(&mut self, index: usize) {
        self.squares[index / 4].as_mut_array()[index % 4] = f32::INFINITY;
    }

    /// Moves the row at `last` to `index`.
    pub fn swap_remove(&mut self, index: usize, last: usize) {
        (0..self.depth).for_each(|depth| *self.pair_mut(index, depth) = *self.pair_mut(last, depth));
        self.squares[index / 4].as_mut_array()[index % 4] = self.squares[last / 4].as_array()[last % 4];
        self.vacate(last);
    }

    /// Fills `out` with the costs to the blocks of four from `first` on, which must start a group.
    pub fn block_costs(&self, query: &Query, first: usize, out: &mut [f32x4]) {
        let groups =
            self.pairs[first / 4 * self.depth..].chunks_exact(self.depth).zip(self.squares[first..].as_chunks::<4>().0);
        let costs = |(group, squares): (&[[i32x4; 4]], &[f32x4; 4])| {
            let mut dots = [i32x4::ZERO; 4];
            for (blocks, pairs) in group.as_chunks::<2>().0.iter().zip(query.pairs.as_chunks::<2>().0) {
                let [left, right]: [i16x8; 2] =
                    [bytemuck::cast(i32x4::splat(pairs[0])), bytemuck::cast(i32x4::splat(pairs[1]))];
                (0..4).for_each(|block| {
                    dots[block] +=
                        left.dot(bytemuck::cast(blocks[0][block])) + right.dot(bytemuck::cast(blocks[1][block]))
                });
            }
            let cost = |block: usize| {
                squares[block] + f32x4::from_i32x4(i32x4::splat(query.square) - dots[block] - dots[block])
            };
            [cost(0), cost(1), cost(2), cost(3)]
        };
        let (mut results, (whole, rest)) = (groups.map(costs), out.as_chunks_mut::<4>());
        whole.iter_mut().zip(&mut results).for_each(|(out, costs)| *out = costs);
        if !rest.is_empty() {
            rest.iter_mut().zip(results.next().into_iter().flatten()).for_each(|(out, cost)| *out = cost);
        }
    }
}
