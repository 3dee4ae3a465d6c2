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

/// Hands `found` each `separator` from `at` on, up to a quote, a byte that is not visible ASCII, or the last few bytes.
#[inline(always)]
pub fn plain_cells(bytes: &[u8], mut at: usize, separator: u8, mut found: impl FnMut(usize) -> bool) {
    while let Some(&chunk) = bytes.get(at..).and_then(<[u8]>::first_chunk::<16>) {
        let chunk = u8x16::from(chunk);
        let is = |byte: u8| chunk.simd_eq(u8x16::splat(byte)).to_bitmask();
        let is_visible = chunk.max(u8x16::splat(b'!')).min(u8x16::splat(b'~')).simd_eq(chunk).to_bitmask();
        let odd = (!is_visible | is(b'"')) & !is(separator);
        // The bits below the first odd byte, which are all if there is none.
        let mut separators = is(separator) & (odd ^ (odd - 1));
        while separators != 0 {
            if !found(at + separators.trailing_zeros() as usize) {
                return;
            }
            separators &= separators - 1;
        }
        if odd & 0xffff != 0 {
            return;
        }
        at += 16;
    }
}
