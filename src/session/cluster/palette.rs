//! Vector quantisation: a picture drawn with only its prototypes' colours.

use super::Frame;
use super::layout::colour;
use crate::order::Order;
use serde::Serialize;
use std::collections::BTreeSet;

/// What reducing a picture's colours gave.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reduction {
    /// The picture's width.
    pub width: usize,
    /// The colours used, darkest first.
    pub palette: Vec<[u8; 3]>,
    /// The bits that a pixel needs to name one of them.
    pub bits: u32,
    /// The root-mean-square change of a channel, out of 255.
    pub error: f64,
}

impl Frame {
    /// The figures, and the picture before and after as RGBA, if the rows are pixels. A method
    /// without prototypes uses its clusters' means, and pixels in no cluster get the mean of all.
    pub async fn reduction(&self) -> Option<(Reduction, [Vec<u8>; 2])> {
        let (space, labels) = (&self.space, &self.scene.labels);
        let width = space.data.picture_width?;
        let has_prototypes = !self.scene.prototypes.is_empty();
        let entry = |row: usize| if has_prototypes { self.scene.owner(row) } else { usize::try_from(labels[row]).ok() };
        let codebook = if has_prototypes {
            self.space.prototype_rows(&self.scene).await.into_iter().map(Some).collect()
        } else {
            self.means(labels.iter().max().map_or(0, |most| (most + 1) as usize), entry).await
        };
        let reduced = |row: usize| {
            colour(
                Some(row)
                    .filter(|&row| row < labels.len())
                    .and_then(entry)
                    .and_then(|entry| codebook[entry].as_ref())
                    .unwrap_or(&space.scaler.means),
            )
        };
        let before = &self.layout.colours[..space.data.rows() / width * width];
        let after: Vec<[u8; 3]> = (0..before.len()).map(reduced).collect();
        let squares: f64 = before
            .as_flattened()
            .iter()
            .zip(after.as_flattened())
            .map(|(a, b)| f64::from(a.abs_diff(*b)).powi(2))
            .sum();
        let mut palette: Vec<[u8; 3]> = after.iter().copied().collect::<BTreeSet<_>>().into_iter().collect();
        palette.order_by_key(|channels| channels.map(u32::from).iter().sum::<u32>());
        let (bits, error) = (palette.len().next_power_of_two().ilog2(), (squares / (3 * before.len()) as f64).sqrt());
        let rgba = |pixels: &[[u8; 3]]| pixels.iter().flat_map(|&[red, green, blue]| [red, green, blue, 255]).collect();
        Some((Reduction { width, palette, bits, error }, [rgba(before), rgba(&after)]))
    }
}
