//! The drawing pad's reader.

mod pen_digits;
mod prototypes;

use crate::data::samples;
use crate::error::{Error, Result};
use crate::exhibit::{Shades, Tile, shades};
use crate::glyph::{Counts, Drawing, FULL_INK, Ink};
use crate::random::Random;
use prototypes::Prototypes;
use serde::{Deserialize, Serialize};

/// Reads drawn digits.
#[derive(Serialize, Deserialize)]
pub struct PadReader {
    prototypes: Prototypes,
}

/// What a drawing was read as, and why.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reading {
    /// The character; none when unsure or without ink.
    pub label: Option<String>,
    /// The 8×8 counts as a picture.
    pub shades: Shades,
    /// The 8×8 counts.
    pub counts: Vec<u8>,
    /// The named clusters nearest to the counts.
    pub nearest: Vec<Tile>,
}

impl PadReader {
    /// Trains on the optical digits' training rows and the pen digits.
    pub async fn train() -> Result<Self> {
        let optical = samples::digits();
        let classes = &optical.classes.as_ref().expect("the digits have classes").of_row;
        let scanned = |row: usize| (std::array::from_fn(|cell| optical.row(row)[cell] as u8), classes[row] as usize);
        let mut examples: Vec<(Counts, usize)> = (0..optical.training_rows.unwrap_or(0)).map(scanned).collect();
        let mut random = Random::new(1);
        examples.extend(
            (0..pen_digits::COUNT)
                .map(|row| pen_digits::drawing(row, &mut random))
                .map(|(drawing, class)| (Ink::of(&drawing).counts(), class)),
        );
        Ok(Self { prototypes: Prototypes::train(&examples, "0123456789").await? })
    }

    /// The trained reader as bytes, for this same build to load.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a reader can be written")
    }

    /// Loads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        postcard::from_bytes(bytes).map_err(|_| Error::Input("The reader's weights are damaged.".into()))
    }

    /// Reads a drawing.
    pub fn read(&self, drawing: &Drawing) -> Reading {
        if drawing.strokes.is_empty() {
            return Reading::default();
        }
        let counts = Ink::of(drawing).counts();
        let nearest = self.prototypes.nearest(&counts);
        Reading {
            label: Some(nearest[0].label.clone()),
            shades: shades(counts, FULL_INK),
            counts: counts.to_vec(),
            nearest,
        }
    }
}
