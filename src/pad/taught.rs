//! Characters that the user has taught. They need no training: a drawing is read as one if it is more
//! like an example of it than like any form of a built-in character.

use super::Alphabet;
use super::templates::distorted;
use crate::glyph::{Drawing, FEATURES};
use crate::random::Random;

const VARIANTS: usize = 6;
/// The cosine below which a drawing is like nothing.
const LEAST_LIKENESS: f32 = 0.72;

#[derive(Default)]
pub struct Taught {
    examples: Vec<(String, Vec<f32>)>,
    built_in: Vec<Vec<f32>>,
}

fn shape_of(drawing: &Drawing) -> Vec<f32> {
    drawing.directions()[..FEATURES - 2].to_vec()
}

impl Taught {
    pub fn replace(&mut self, examples: &[(String, Drawing)], alphabet: Alphabet) {
        let mut random = Random::new(1);
        self.examples.clear();
        for (name, drawing) in examples.iter().filter(|(_, drawing)| !drawing.strokes.is_empty()) {
            let reversed = Drawing {
                strokes: drawing.strokes.iter().map(|stroke| stroke.iter().rev().copied().collect()).collect(),
            };
            let variants =
                (0..VARIANTS).map(|_| distorted(drawing, 0.5, &mut random)).chain([drawing.clone(), reversed]);
            self.examples.extend(variants.map(|variant| (name.clone(), shape_of(&variant))));
        }
        if self.built_in.is_empty() && !examples.is_empty() {
            let forms = alphabet.templates();
            let each = forms.iter().flatten().flat_map(|form| [form; VARIANTS]);
            self.built_in =
                each.map(|form| shape_of(&distorted(&form.written(0.4, &mut random), 0.5, &mut random))).collect();
        }
    }

    /// The taught character that `drawing` is, with its likeness. `sureness` is the built-in reader's.
    pub fn read(&self, drawing: &Drawing, sureness: f32) -> Option<(&str, f32)> {
        let shape = shape_of(drawing);
        let likeness = |other: &Vec<f32>| shape.iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
        let (name, best) =
            self.examples.iter().map(|(name, other)| (name, likeness(other))).max_by(|a, b| a.1.total_cmp(&b.1))?;
        let rival = self.built_in.iter().map(likeness).fold(0.0, f32::max);
        (best > LEAST_LIKENESS && best > rival - 0.1 * (1.0 - sureness)).then_some((name, best))
    }
}
