//! Drawings that the user has named.

use super::alphabet::counted_rows;
use super::{Alphabet, Character};
use crate::data::{Classes, Dataset};
use crate::error::{Error, Result};
use crate::glyph::{Cells, Drawing, Ink};
use serde::Deserialize;

/// One example of a taught character.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(try_from = "Stored")]
pub struct Example {
    /// What it is.
    pub name: String,
    /// How it was made.
    pub character: Character,
    /// The alphabet that the pad was set to, if that is known.
    pub alphabet: Option<Alphabet>,
}

#[derive(Deserialize)]
struct Stored {
    name: String,
    strokes: Vec<Vec<[f64; 2]>>,
    cells: Vec<f64>,
    alphabet: Option<String>,
}

impl TryFrom<Stored> for Example {
    type Error = Error;

    fn try_from(Stored { name, strokes, cells, alphabet }: Stored) -> Result<Self> {
        let character = if cells.is_empty() {
            Character::Strokes(Drawing::new(&strokes)?)
        } else {
            Character::Cells(Cells::new(&cells)?)
        };
        Ok(Self { name, character, alphabet: alphabet.as_deref().map(Alphabet::named).transpose()? })
    }
}

impl Example {
    /// A 0 that was taught among the digits says nothing about the letter O. Other symbols are read everywhere.
    pub(super) fn counts_in(&self, alphabet: Alphabet) -> bool {
        let is_of = |own: Alphabet| own.characters().chars().any(|character| self.name.chars().eq([character]));
        self.alphabet == Some(alphabet)
            || is_of(alphabet)
            || ![Alphabet::Digits, Alphabet::Capitals].into_iter().any(is_of)
    }
}

/// The `examples` as rows of 8×8 counts, with their names for classes.
pub fn as_dataset(examples: &[Example]) -> Dataset {
    let counts = examples.iter().map(|example| Ink::of(&example.character.drawing()).counts());
    counted_rows(counts, Classes::new(examples.iter().map(|example| Some(&*example.name))))
}
