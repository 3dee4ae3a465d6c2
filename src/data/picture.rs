//! Pictures as rows of colours.

use super::Dataset;
use crate::error::{Result, refuse};
use crate::words::counted;

/// A picture is shrunk to about this many pixels.
const MOST_PIXELS: f64 = 60_000.0;

fn over_white(&[red, green, blue, alpha]: &[u8; 4]) -> [u8; 3] {
    [red, green, blue].map(|value| 255 - ((u32::from(255 - value) * u32::from(alpha) + 127) / 255) as u8)
}

impl Dataset {
    /// A picture's pixels as rows of red, green and blue, from RGBA bytes laid over white.
    pub fn from_picture(rgba: &[u8], width: usize) -> Result<Self> {
        let pixels: &[[u8; 4]] = rgba.as_chunks().0;
        if pixels.is_empty() || !pixels.len().is_multiple_of(width) {
            refuse!("{} do not fill a picture {width} wide.", counted(pixels.len(), "pixel"));
        }
        Ok(Self {
            features: ["Red", "Green", "Blue"].map(String::from).to_vec(),
            one_unit: true,
            picture_width: Some(width),
            ..Self::new(pixels.iter().flat_map(over_white).map(f64::from).collect(), 3)?
        })
    }
}

/// Shrinks a picture, a few lines at a time. Each new pixel is the mean of those that fall in it, since browsers'
/// own ways differ.
pub struct Shrinker {
    /// The new width.
    pub width: usize,
    height: usize,
    old_height: usize,
    /// The new column of each old one.
    columns: Vec<usize>,
    lines: usize,
    /// Red, green, blue, and the number of pixels.
    sums: Vec<[u64; 4]>,
}

impl Shrinker {
    /// For a picture of this size, which is not empty.
    pub fn new(old_width: usize, old_height: usize) -> Self {
        let factor = (MOST_PIXELS / (old_width as f64 * old_height as f64)).sqrt().min(1.0);
        let [width, height] = [old_width, old_height].map(|side| (side as f64 * factor).ceil() as usize);
        let columns = (0..old_width).map(|x| x * width / old_width).collect();
        Self { width, height, old_height, columns, lines: 0, sums: vec![[0; 4]; width * height] }
    }

    /// Takes the next whole lines, as RGBA.
    pub fn add(&mut self, rgba: &[u8]) {
        for line in rgba.as_chunks().0.chunks(self.columns.len()).take(self.old_height - self.lines) {
            let sums = &mut self.sums[self.lines * self.height / self.old_height * self.width..];
            for (pixel, &column) in line.iter().zip(&self.columns) {
                let [red, green, blue] = over_white(pixel);
                sums[column].iter_mut().zip([red, green, blue, 1]).for_each(|(sum, value)| *sum += u64::from(value));
            }
            self.lines += 1;
        }
    }

    /// The small picture, as RGBA.
    pub fn pixels(&self) -> Vec<u8> {
        let mean = |&[red, green, blue, count]: &[u64; 4]| {
            [red, green, blue, 255 * count].map(|sum| ((sum + count / 2) / count.max(1)) as u8)
        };
        self.sums.iter().flat_map(mean).collect()
    }
}
