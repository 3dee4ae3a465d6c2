/// An integer that sorts like `value`. Hot loops sort these, which is faster than comparing floats.
#[inline]
pub fn sort_key(value: f32) -> u32 {
    let bits = value.to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

/// The inverse of [`sort_key`].
#[inline]
pub fn from_sort_key(rank: u32) -> f32 {
    f32::from_bits(rank ^ ((!rank as i32 >> 31) as u32 | 1 << 31))
}
