//! Seeded randomness that gives the same numbers on every machine.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

/// A portable generator.
#[derive(Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A whole number in `0..count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count as u32) as usize
    }

    /// A number in `low..high`.
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.random::<f64>()
    }

    /// A standard normal number, by Box and Muller.
    pub fn normal(&mut self) -> f64 {
        (-2.0 * self.between(1.0, 0.0).ln()).sqrt() * self.between(0.0, std::f64::consts::TAU).cos()
    }

    /// Puts `items` in random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// Up to `wanted` different numbers from `0..count`, in random order.
    pub fn distinct(&mut self, count: usize, wanted: usize) -> Vec<usize> {
        rand::seq::index::sample(&mut self.0, count, wanted.min(count)).into_vec()
    }
}

/// At most `most` of `0..count` in rising order, the same every time.
pub fn sample_rows(count: usize, most: usize) -> Vec<usize> {
    if count <= most {
        return (0..count).collect();
    }
    let mut rows = Random::new(0).distinct(count, most);
    rows.sort_unstable();
    rows
}
