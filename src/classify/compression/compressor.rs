//! Compressed lengths, and the normalised compression distance (Cilibrasi and Vitányi 2005).

use crate::words::rounded;
use flate2::{Compress, Compression, FlushCompress};
use std::cell::RefCell;
use std::io::Write;

/// Something to be compressed, with its own length in bytes.
pub struct Object {
    pub bytes: Vec<u8>,
    pub length: f32,
}

pub enum Compressor {
    Deflate(RefCell<(Compress, Vec<u8>)>),
    Ppm,
    /// For records of levels. The first is coded by its running counts, and the second by what the
    /// first had at the same index: `table[a × levels + b]` is the bytes for level b where a was.
    Positional {
        levels: usize,
        table: Vec<f32>,
    },
}

/// The lengths that make one distance.
#[derive(Clone, Copy)]
pub struct Lengths {
    alone: [f32; 2],
    together: f32,
}

impl Lengths {
    pub fn distance(self) -> f32 {
        let [x, y] = self.alone;
        (self.together - x.min(y)) / x.max(y)
    }

    pub fn formula(self) -> String {
        let [x, y] = self.alone;
        let [together, least, most] = [self.together, x.min(y), x.max(y)].map(|length| rounded(length.into()));
        format!(
            "NCD = (C(xy) − min(C(x), C(y))) / max(C(x), C(y)) = ({together} − {least}) / {most} = {:.3}, with C in bytes",
            self.distance()
        )
    }
}

impl Compressor {
    pub fn deflate() -> Self {
        Self::Deflate(RefCell::new((Compress::new(Compression::best(), false), Vec::new())))
    }

    pub fn positional(levels: usize) -> Self {
        // Having seen a level makes it and its neighbours likely; a little is kept for surprises.
        let spread = levels as f32 / 5.0;
        let weight = |seen: usize, next: usize| (-(seen.abs_diff(next) as f32 / spread).powi(2) / 2.0).exp() + 0.01;
        let bytes = |seen: usize, next: usize| {
            -(weight(seen, next) / (0..levels).map(|level| weight(seen, level)).sum::<f32>()).log2() / 8.0
        };
        Self::Positional {
            levels,
            table: (0..levels * levels).map(|pair| bytes(pair / levels, pair % levels)).collect(),
        }
    }

    pub fn object(&self, bytes: Vec<u8>) -> Object {
        Object { length: self.length(&bytes), bytes }
    }

    fn length(&self, bytes: &[u8]) -> f32 {
        match self {
            Self::Deflate(state) => {
                let (deflate, packed) = &mut *state.borrow_mut();
                deflate.reset();
                packed.clear();
                packed.reserve(2 * bytes.len() + 64);
                deflate.compress_vec(bytes, packed, FlushCompress::Finish).expect("there is room");
                packed.len() as f32
            }
            Self::Ppm => {
                let mut encoder = ppmd_rust::Ppmd7Encoder::new(Vec::new(), 4, 4096 + 96 * bytes.len() as u32)
                    .expect("the settings are in range");
                encoder.write_all(bytes).and_then(|()| encoder.finish(false)).expect("a vector takes any bytes").len()
                    as f32
            }
            Self::Positional { levels, .. } => {
                // A firm start keeps these lengths from drowning the second record's.
                let mut counts = vec![8.0f32; *levels];
                let bits = bytes.iter().enumerate().map(|(seen, &level)| {
                    counts[usize::from(level)] += 1.0;
                    (((8 * levels + seen) as f32) / (counts[usize::from(level)] - 1.0)).log2()
                });
                bits.sum::<f32>() / 8.0
            }
        }
    }

    #[inline]
    pub fn compare(&self, x: &Object, y: &Object) -> Lengths {
        let together = match self {
            Self::Positional { levels, table } => {
                x.length
                    + x.bytes
                        .iter()
                        .zip(&y.bytes)
                        .map(|(&a, &b)| table[usize::from(a) * levels + usize::from(b)])
                        .sum::<f32>()
            }
            _ => self.length(&[&x.bytes[..], &y.bytes].concat()),
        };
        Lengths { alone: [x.length, y.length], together }
    }

    /// Roughly the work of comparing objects of this many bytes, in multiply-adds.
    pub fn work(&self, bytes: usize) -> usize {
        if matches!(self, Self::Positional { .. }) { 8 * bytes } else { 50_000 + 400 * bytes }
    }
}
