//! One stable sort for all that is not in a hot loop. The standard sorts are compiled anew for each
//! use, which adds kilobytes to the page each time.

use std::cmp::Ordering;

pub trait Order<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, key: impl Fn(&T) -> K) {
        self.order_by(|a, b| key(a).cmp(&key(b)));
    }
}

impl<T> Order<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        swaps(self.len(), &|a, b| compare(&self[a], &self[b]))
            .into_iter()
            .enumerate()
            .for_each(|(place, other)| self.swap(place, other));
    }
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for place in 0..count {
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

/// An integer that sorts like `value`. Hot loops sort these, which is faster than comparing floats.
#[inline]
pub fn rank_of(value: f32) -> u32 {
    let bits = value.to_bits();
    bits ^ ((bits as i32 >> 31) as u32 | 1 << 31)
}

/// The inverse of [`rank_of`].
#[inline]
pub fn value_of(rank: u32) -> f32 {
    f32::from_bits(rank ^ ((!rank as i32 >> 31) as u32 | 1 << 31))
}
