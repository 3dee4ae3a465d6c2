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

/// Hands `found` each `separator` from `at` on. Returns the first quote or byte that is not visible ASCII, or none if
/// `found` has had enough or the last few bytes come first.
#[inline(always)]
pub fn plain_cells(bytes: &[u8], mut at: usize, separator: u8, mut found: impl FnMut(usize) -> bool) -> Option<usize> {
    loop {
        let (chunks, _) = bytes.get(at..)?.first_chunk::<64>()?.as_chunks::<16>();
        let masks = |index: usize| {
            let chunk = u8x16::from(chunks[index]);
            let is = |byte: u8| chunk.simd_eq(u8x16::splat(byte));
            let is_visible = chunk.max(u8x16::splat(b'!')).min(u8x16::splat(b'~')).simd_eq(chunk);
            let bits = |mask: u8x16| u64::from(mask.to_bitmask()) << (16 * index);
            (bits(is(separator)), bits((!is_visible | is(b'"')) & !is(separator)))
        };
        let (a, b, c, d) = (masks(0), masks(1), masks(2), masks(3));
        let odd = a.1 | b.1 | c.1 | d.1;
        // The bits below the first odd byte, which are all if there is none.
        let mut separators = (a.0 | b.0 | c.0 | d.0) & (odd ^ odd.wrapping_sub(1));
        while separators != 0 {
            found(at + separators.trailing_zeros() as usize).then_some(())?;
            separators &= separators - 1;
        }
        if odd != 0 {
            return Some(at + odd.trailing_zeros() as usize);
        }
        at += 64;
    }
}
