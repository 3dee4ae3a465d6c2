//! The drawing pad's reader: one network on the 8×8 grid, and one on the pen's directions. The build trains them, so
//! that the pad answers at once.

mod alphabet;
mod example;
mod filling;
mod pen_digits;
mod reading;
mod recogniser;
mod taught;
mod templates;

pub use alphabet::Alphabet;
pub use example::{Example, as_dataset};
pub use reading::{Reading, Vote};

use crate::classify::best;
use crate::error::{Error, Result};
use crate::glyph::{Cells, Drawing, GRID_FEATURES, Ink, PEN_FEATURES, grid_features};
use alphabet::Writer;
use recogniser::Recogniser;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use taught::{Match, Taught};

/// Below this probability, the reader is unsure.
const LEAST_SURENESS: f32 = 0.3;

/// What is on the pad.
#[derive(Debug, Clone, PartialEq)]
pub enum Character {
    /// Drawn with a pen.
    Strokes(Drawing),
    /// Set on the grid.
    Cells(Cells),
}

impl Character {
    fn is_blank(&self) -> bool {
        match self {
            Self::Strokes(drawing) => drawing.strokes.is_empty(),
            Self::Cells(cells) => cells.0 == 0,
        }
    }

    fn drawing(&self) -> Cow<'_, Drawing> {
        match self {
            Self::Strokes(drawing) => Cow::Borrowed(drawing),
            Self::Cells(cells) => Cow::Owned(cells.drawing()),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Networks {
    grid: Recogniser,
    pen: Recogniser,
}

/// The probability of each character, and last of none.
struct Probabilities {
    by_grid: Vec<f32>,
    by_pen: Option<Vec<f32>>,
    joint: Vec<f32>,
}

impl Networks {
    fn read(&self, character: &Character) -> Probabilities {
        let by_grid = |levels| self.grid.probabilities(&grid_features(&levels));
        match character {
            Character::Cells(cells) => {
                let by_grid = by_grid(cells.levels());
                Probabilities { joint: by_grid.clone(), by_grid, by_pen: None }
            }
            Character::Strokes(drawing) => {
                let (by_grid, by_pen) =
                    (by_grid(Ink::of(drawing).levels()), self.pen.probabilities(&drawing.directions()));
                // The geometric mean, pᵢ ∝ √(gridᵢ · penᵢ): either network can rule a character out.
                let product: Vec<f32> = by_grid.iter().zip(&by_pen).map(|(grid, pen)| (grid * pen).sqrt()).collect();
                let sum: f32 = product.iter().sum();
                Probabilities {
                    joint: product.iter().map(|share| share / sum).collect(),
                    by_grid,
                    by_pen: Some(by_pen),
                }
            }
        }
    }
}

/// Reads drawn characters of one alphabet, and those that it is taught.
#[derive(Serialize, Deserialize)]
pub struct PadReader {
    alphabet: Alphabet,
    networks: Networks,
    #[serde(skip)]
    taught: Taught,
}

/// What one character is taken for.
struct Guess<'a> {
    character: Character,
    probabilities: Probabilities,
    /// The networks' class and its probability, unless they are unsure.
    built_in: Option<(usize, f32)>,
    taught: Option<Match<'a>>,
}

impl Guess<'_> {
    fn sureness(&self) -> f32 {
        self.built_in.map_or(0.0, |(_, sureness)| sureness).max(if self.taught.is_some() { 0.9 } else { 0.0 })
    }
}

impl PadReader {
    /// Trains on the templates and, for digits, on the pen digits' training writers.
    pub async fn train(alphabet: Alphabet) -> Self {
        let (classes, mut writer) = (alphabet.characters().len() + 1, Writer::new(alphabet, 1));
        let stroked = || {
            let (drawing, class) = writer.example();
            (drawing.directions(), class)
        };
        let pen = Recogniser::train(&[PEN_FEATURES, 128, classes], 6000, stroked).await;
        let pictured = || {
            let (levels, class) = writer.picture();
            (grid_features(&levels), class)
        };
        let grid = Recogniser::train(&[GRID_FEATURES, 160, 96, classes], 12_000, pictured).await;
        Self { alphabet, networks: Networks { grid, pen }, taught: Taught::default() }
    }

    /// The trained reader as bytes, for this same build to load.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_vec(self).expect("a reader can be written")
    }

    /// Loads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        postcard::from_bytes(bytes).map_err(|_| Error::Input("The reader's weights are damaged.".into()))
    }

    /// Replaces the taught characters with these.
    pub fn teach(&mut self, examples: &[Example]) {
        self.taught.replace(examples, self.alphabet, |character| self.networks.read(character).joint);
    }

    fn guess(&self, character: Character) -> Guess<'_> {
        let probabilities = self.networks.read(&character);
        let (class, is_dot) = (best(&probabilities.joint), character.drawing().bounds().1 == [0.0; 2]);
        let sureness = probabilities.joint[class];
        let is_read = class < self.alphabet.characters().len() && sureness >= LEAST_SURENESS && !is_dot;
        let built_in = is_read.then_some((class, sureness));
        Guess { taught: self.taught.read(&character, self.alphabet, built_in), character, probabilities, built_in }
    }

    /// Reads one character, or several side by side.
    pub fn read(&self, drawing: &Drawing) -> Reading {
        if drawing.strokes.is_empty() {
            return Reading::default();
        }
        let (whole, pieces) = (self.guess(Character::Strokes(drawing.clone())), drawing.pieces());
        // The strokes of a K or a 4 can stand apart too, so pieces must be more convincing than the whole.
        let to_beat = if drawing.stands_well_apart(&pieces) { whole.sureness().min(0.6) } else { whole.sureness() };
        let is_taught_in_pieces = whole.taught.as_ref().is_some_and(|taught| taught.pieces >= pieces.len());
        if pieces.len() > 1 && to_beat < 0.8 && !is_taught_in_pieces {
            let guesses: Vec<Guess> = pieces.into_iter().map(|piece| self.guess(Character::Strokes(piece))).collect();
            if guesses.iter().all(|guess| guess.sureness() > to_beat) {
                return Reading::of(&guesses, self.alphabet);
            }
        }
        Reading::of(&[whole], self.alphabet)
    }

    /// Reads cells that are set by hand.
    pub fn read_cells(&self, cells: Cells) -> Reading {
        if cells.0 == 0 {
            Reading::default()
        } else {
            Reading::of(&[self.guess(Character::Cells(cells))], self.alphabet)
        }
    }
}
