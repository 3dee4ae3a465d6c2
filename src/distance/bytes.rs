use wide::u8x16;

/// The index of the first of four `wanted` bytes from `at` on, or else the end. memchr looks for three at most.
#[inline(always)]
pub fn find_any(bytes: &[u8], mut at: usize, wanted: [u8; 4]) -> usize {
    while let Some(chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk::<16>) {
        let is = |byte: u8| u8x16::from(*chunk).simd_eq(u8x16::splat(byte));
        let hits = (is(wanted[0]) | is(wanted[1]) | is(wanted[2]) | is(wanted[3])).to_bitmask();
        if hits != 0 {
            return at + hits.trailing_zeros() as usize;
        }
        at += 16;
    }
    (at..bytes.len()).find(|&at| wanted.contains(&bytes[at])).unwrap_or(at.max(bytes.len()))
}
