//! Lists of numbers that are padded to whole SIMD vectors, and what is done to them number by number.

use wide::f32x4;

/// Numbers, four to a vector. Outside this module they are only passed on, or read through [`floats`].
pub type Padded = Vec<f32x4>;
/// Some whole vectors of a [`Padded`].
pub type PaddedSlice = [f32x4];

const FAR: f32x4 = f32x4::splat(f32::INFINITY);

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

/// At least `count` times `value`.
pub fn filled(count: usize, value: f32) -> Padded {
    vec![f32x4::splat(value); count.div_ceil(4)]
}

/// aᵢ ← aᵢ + bᵢ.
#[inline]
pub fn add_to(a: &mut [f32x4], b: &[f32x4]) {
    a.iter_mut().zip(b).for_each(|(a, b)| *a += *b);
}

/// aᵢ ← min(aᵢ, bᵢ).
#[inline]
pub fn keep_least(a: &mut [f32x4], b: &[f32x4]) {
    a.iter_mut().zip(b).for_each(|(a, b)| *a = a.fast_min(*b));
}

/// aᵢ ← max(aᵢ, bᵢ).
#[inline]
pub fn keep_greatest(a: &mut [f32x4], b: &[f32x4]) {
    a.iter_mut().zip(b).for_each(|(a, b)| *a = a.fast_max(*b));
}

/// aᵢ ← aᵢ / (bᵢ + c).
#[inline]
pub fn divide_by_sum(a: &mut [f32x4], b: &[f32x4], c: f32) {
    a.iter_mut().zip(b).for_each(|(a, b)| *a /= *b + c);
}

/// aᵢ ← f(aᵢ, bᵢ, cᵢ), for a formula that is generic over its numbers.
#[inline]
pub fn combine(a: &mut [f32x4], b: &[f32x4], c: &[f32x4], formula: impl Fn([f32x4; 2], f32x4) -> f32x4) {
    a.iter_mut().zip(b).zip(c).for_each(|((a, b), c)| *a = formula([*a, *b], *c));
}

/// The sum of the first `count` values, in double precision every few hundred.
pub fn sum_of_first(values: &[f32x4], count: usize) -> f64 {
    let (whole, rest) = values.split_at(count / 4);
    let sum = |chunk: &[f32x4]| f64::from(chunk.iter().fold(f32x4::ZERO, |sum, value| sum + *value).reduce_add());
    whole.chunks(256).map(sum).sum::<f64>()
        + floats(rest)[..count % 4].iter().map(|&value| f64::from(value)).sum::<f64>()
}

/// The least of `costs`.
#[inline]
pub fn minimum(costs: &[f32x4]) -> f32 {
    let (pairs, odd) = costs.as_chunks::<2>();
    let start = (odd.first().copied().unwrap_or(FAR), FAR);
    let (left, right) = pairs.iter().fold(start, |(left, right), [a, b]| (left.fast_min(*a), right.fast_min(*b)));
    left.fast_min(right).fast_reduce_min()
}

/// The index and value of the least of `costs`; the lowest index wins a tie.
#[inline]
pub fn least(costs: &[f32x4]) -> (usize, f32) {
    let lowest = minimum(costs);
    (index_of(costs, lowest), lowest)
}

/// The first place of `value` among `costs`, or 0.
#[inline]
pub fn index_of(costs: &[f32x4], value: f32) -> usize {
    let hits = |vector: &f32x4| vector.simd_eq(f32x4::splat(value));
    let passed = 4 * costs
        .as_chunks::<4>()
        .0
        .iter()
        .take_while(|[a, b, c, d]| !((hits(a) | hits(b)) | (hits(c) | hits(d))).any())
        .count();
    let found =
        costs[passed..].iter().map(|vector| hits(vector).to_bitmask()).zip(passed..).find(|&(blocked, _)| blocked != 0);
    found.map_or(0, |(blocked, block)| 4 * block + blocked.trailing_zeros() as usize)
}

/// The least and the second least of `costs`, of which the least is overwritten.
#[inline]
pub fn two_least(costs: &mut [f32x4]) -> [(usize, f32); 2] {
    let first = least(costs);
    floats_mut(costs)[first.0] = f32::INFINITY;
    [first, least(costs)]
}
