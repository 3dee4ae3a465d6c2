//! The drawing pad's readers. The build trains them, so that the pad answers at once.

mod alphabet;
mod pen_digits;
mod prototypes;
mod recogniser;
mod taught;
mod templates;

pub use alphabet::Alphabet;

use crate::classify::{TrainTestSplit, ranked};
use crate::data::Dataset;
use crate::error::{Error, Result};
use crate::exhibit::{Bar, Shades, Tile, shades};
use crate::glyph::{Drawing, FULL_INK, Ink};
use crate::words::percent;
use prototypes::Prototypes;
use recogniser::Recogniser;
use serde::{Deserialize, Serialize};
use taught::Taught;

/// Below this probability, the reader is unsure.
const LEAST_SURENESS: f32 = 0.3;

/// Reads drawn characters of one alphabet, and those that it is taught.
#[derive(Serialize, Deserialize)]
pub struct PadReader {
    alphabet: Alphabet,
    recogniser: Recogniser,
    prototypes: Prototypes,
    #[serde(skip)]
    taught: Taught,
}

/// What a drawing was read as, and why. With several characters, all but the label is about the last.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reading {
    /// The characters; none when unsure or without ink.
    pub label: Option<String>,
    /// The likeliest characters.
    pub candidates: Vec<Bar>,
    /// The 32×32 ink, line by line, with the leftmost dot in the lowest bit.
    pub ink: Vec<u32>,
    /// The 8×8 counts.
    pub counts: Vec<u8>,
    /// The 8×8 counts as a picture.
    pub shades: Shades,
    /// The named clusters nearest to the counts.
    pub nearest: Vec<Tile>,
}

/// One character's reading.
struct Guess {
    label: Option<String>,
    sureness: f32,
    candidates: Vec<Bar>,
}

impl PadReader {
    /// Trains on the templates and, for digits, on the pen digits and the training rows of the `scanned` ones.
    pub async fn train(alphabet: Alphabet, scanned: &Dataset) -> Result<Self> {
        let mut counted = alphabet.drawn(12_000);
        if alphabet == Alphabet::Digits {
            counted = counted.joined(&TrainTestSplit::of(scanned)?.training)?;
        }
        Ok(Self {
            alphabet,
            recogniser: Recogniser::train(alphabet).await,
            prototypes: Prototypes::train(counted).await?,
            taught: Taught::default(),
        })
    }

    /// The trained reader as bytes, for this same build to load.
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("a reader can be written")
    }

    /// Loads what [`to_bytes`](Self::to_bytes) wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        postcard::from_bytes(bytes).map_err(|_| Error::Input("The reader's weights are damaged.".into()))
    }

    /// Replaces the taught characters with these named examples.
    pub fn teach(&mut self, examples: &[(String, Drawing)]) {
        self.taught.replace(examples, self.alphabet);
    }

    fn guess(&self, drawing: &Drawing) -> Guess {
        let (probabilities, characters) = (self.recogniser.probabilities(drawing), self.alphabet.characters());
        let order = ranked(&probabilities);
        let name = |class: usize| characters.get(class..=class).map(String::from);
        let bar = |&class: &usize| Bar {
            label: name(class).unwrap_or("none".into()),
            value: probabilities[class].into(),
            text: percent(probabilities[class].into()),
            strong: class == order[0],
        };
        let is_dot = drawing.bounds().1 == [0.0; 2];
        let label = name(order[0]).filter(|_| probabilities[order[0]] >= LEAST_SURENESS && !is_dot);
        let sureness = if label.is_some() { probabilities[order[0]] } else { 0.0 };
        self.or_taught(drawing, Guess { label, sureness, candidates: order.iter().take(3).map(bar).collect() })
    }

    fn or_taught(&self, drawing: &Drawing, guess: Guess) -> Guess {
        let Some((name, likeness)) = self.taught.read(drawing, guess.sureness) else { return guess };
        let taught = Bar { label: name.into(), value: 1.0, text: "taught".into(), strong: true };
        let others = guess.candidates.into_iter().take(2).map(|bar| Bar { strong: false, ..bar });
        Guess {
            label: Some(name.into()),
            sureness: likeness.max(0.9),
            candidates: [taught].into_iter().chain(others).collect(),
        }
    }

    fn reading(&self, drawing: &Drawing, guess: Guess) -> Reading {
        let (ink, Guess { label, candidates, .. }) = (Ink::of(drawing), guess);
        let counts = ink.counts();
        Reading {
            label,
            candidates,
            ink: ink.0.to_vec(),
            counts: counts.to_vec(),
            shades: shades(counts, FULL_INK),
            nearest: self.prototypes.nearest(&counts),
        }
    }

    /// Reads one character, or several side by side.
    pub fn read(&self, drawing: &Drawing) -> Reading {
        if drawing.strokes.is_empty() {
            return Reading::default();
        }
        let (whole, pieces) = (self.guess(drawing), drawing.pieces());
        // The strokes of a K or a 4 can stand apart too, so pieces must be more convincing than the whole.
        let to_beat = if drawing.stands_well_apart(&pieces) { whole.sureness.min(0.6) } else { whole.sureness };
        if pieces.len() > 1 && to_beat < 0.8 {
            let mut guesses: Vec<Guess> = pieces.iter().map(|piece| self.guess(piece)).collect();
            let label: Option<String> = guesses.iter().map(|guess| guess.label.as_deref()).collect();
            if guesses.iter().all(|guess| guess.sureness > to_beat) {
                return self
                    .reading(&pieces[pieces.len() - 1], Guess { label, ..guesses.swap_remove(pieces.len() - 1) });
            }
        }
        self.reading(drawing, whole)
    }

    /// Reads cells set by hand. They show no pen's direction, so the nearest named cluster decides.
    pub fn read_cells(&self, cells: &[usize]) -> Reading {
        let drawing = Drawing::of_cells(cells);
        if drawing.strokes.is_empty() {
            return Reading::default();
        }
        let is_legible = (3..=48).contains(&cells.len());
        let label = self
            .prototypes
            .nearest(&Ink::of(&drawing).counts())
            .into_iter()
            .next()
            .filter(|_| is_legible)
            .map(|nearest| nearest.label);
        self.reading(&drawing, self.or_taught(&drawing, Guess { label, sureness: 1.0, candidates: Vec::new() }))
    }
}
