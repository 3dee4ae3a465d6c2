//! Characters that the user has taught. They need no training: a drawing is read as one if it is nearer to an example
//! of it than to any built-in form.

use super::alphabet::Writer;
use super::filling::{dragged, traced};
use super::templates::distorted;
use super::{Alphabet, Character, Example};
use crate::glyph::{Drawing, PEN_FEATURES, SHAPE_FEATURES, grid_features};
use crate::random::Random;
use std::cell::OnceCell;

const VARIANTS: usize = 6;
const FORMS_PER_CHARACTER: usize = 60;
/// Cosine distances: below the first a drawing is the example itself, and beyond the others it is like nothing.
const SAME: f32 = 0.005;
const FARTHEST_BY_PEN: f32 = 0.28;
const FARTHEST_IN_CELLS: f32 = 0.2;
/// Where the networks have no answer, an example may be this many times as far as the nearest built-in form.
const MOST_ALLOWANCE: f32 = 1.6;

/// Unit vectors to compare drawings by: the pen's directions, and the edges of cells.
#[derive(Default)]
struct Shapes {
    by_pen: Vec<Vec<f32>>,
    in_cells: Vec<Vec<f32>>,
}

impl Shapes {
    fn add(&mut self, character: &Character) {
        match character {
            Character::Strokes(drawing) => self.by_pen.push(drawing.directions()[..PEN_FEATURES - 2].to_vec()),
            Character::Cells(cells) => self.in_cells.push(grid_features(&cells.levels())[..SHAPE_FEATURES].to_vec()),
        }
    }

    /// The `character` as it is and slightly otherwise, by pen and in cells.
    fn around(character: &Character, random: &mut Random) -> Self {
        let (mut shapes, drawing) = (Self::default(), character.drawing());
        shapes.add(character);
        let backwards =
            Drawing { strokes: drawing.strokes.iter().map(|stroke| stroke.iter().rev().copied().collect()).collect() };
        for _ in 0..VARIANTS {
            let variant = distorted(&drawing, 0.5, random);
            shapes.add(&Character::Cells(dragged(&variant, random)));
            if let Character::Strokes(_) = character {
                shapes.add(&Character::Strokes(variant));
            }
        }
        if let Character::Strokes(_) = character {
            shapes.add(&Character::Strokes(backwards));
        }
        shapes
    }

    /// The least cosine distance to `other`, by the pen or in cells.
    fn distance(&self, other: &Self, by_pen: bool) -> f32 {
        let (own, others) = if by_pen { (&self.by_pen, &other.by_pen) } else { (&self.in_cells, &other.in_cells) };
        let between = |a: &Vec<f32>, b: &Vec<f32>| 1.0 - ndarray::aview1(a).dot(&ndarray::aview1(b));
        own.iter().flat_map(|a| others.iter().map(move |b| between(a, b))).fold(f32::MAX, f32::min)
    }
}

struct Known {
    /// Its index among the examples that were given.
    index: usize,
    name: String,
    pieces: usize,
    shapes: Shapes,
    /// What the networks make of it.
    probabilities: Vec<f32>,
}

/// The example that a drawing is read as.
pub struct Match<'a> {
    pub index: usize,
    pub name: &'a str,
    /// How many groups of strokes stand side by side in it.
    pub pieces: usize,
}

#[derive(Default)]
pub struct Taught {
    known: Vec<Known>,
    built_in: OnceCell<Shapes>,
}

impl Taught {
    pub fn replace(&mut self, examples: &[Example], alphabet: Alphabet, read: impl Fn(&Character) -> Vec<f32>) {
        let known = |(index, Example { name, character, .. }): (usize, &Example)| Known {
            index,
            name: name.clone(),
            pieces: character.drawing().pieces().len(),
            shapes: Shapes::around(character, &mut Random::new(1)),
            probabilities: read(character),
        };
        let counts = |(_, example): &(usize, &Example)| example.counts_in(alphabet) && !example.character.is_blank();
        self.known = examples.iter().enumerate().filter(counts).map(known).collect();
    }

    /// The example that `character` is like. The networks read it as the class `read`, if any, and are that sure.
    pub fn read(&self, character: &Character, alphabet: Alphabet, read: Option<(usize, f32)>) -> Option<Match<'_>> {
        let mut own = Shapes::default();
        own.add(character);
        if let Character::Strokes(drawing) = character
            && self.known.iter().any(|known| known.shapes.by_pen.is_empty())
        {
            own.add(&Character::Cells(traced(drawing)));
        }
        let by_pen = |known: &Known| !own.by_pen.is_empty() && !known.shapes.by_pen.is_empty();
        let mut rivals = [None; 2];
        let closeness = |known: &Known| {
            let (by_pen, built_in) = (by_pen(known), self.built_in.get_or_init(|| built_in(alphabet)));
            let rival = *rivals[usize::from(by_pen)].get_or_insert_with(|| own.distance(built_in, by_pen));
            // An example corrects the mistake that is made on it. Against another answer it must be much nearer.
            let when_sure = if read.is_some_and(|(class, _)| known.probabilities[class] > 0.05) { 1.0 } else { 0.6 };
            let allowance = MOST_ALLOWANCE + (when_sure - MOST_ALLOWANCE) * read.map_or(0.0, |(_, sureness)| sureness);
            let farthest = (allowance * rival).clamp(SAME, if by_pen { FARTHEST_BY_PEN } else { FARTHEST_IN_CELLS });
            let distance = own.distance(&known.shapes, by_pen);
            (distance < farthest).then_some(distance / rival.max(SAME))
        };
        // Among equal examples, the one taught last holds.
        let near = self.known.iter().rev().map(closeness).zip(self.known.iter().rev());
        let (_, known) =
            near.filter_map(|(closeness, known)| Some((closeness?, known))).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(Match { index: known.index, name: &known.name, pieces: known.pieces })
    }
}

fn built_in(alphabet: Alphabet) -> Shapes {
    let (mut writer, mut shapes) = (Writer::new(alphabet, 3), Shapes::default());
    for _ in 0..FORMS_PER_CHARACTER * alphabet.characters().len() {
        shapes.add(&Character::Strokes(writer.character(0.5).0));
        shapes.add(&Character::Cells(writer.filled().0));
    }
    shapes
}
