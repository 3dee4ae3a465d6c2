//! What the pad's readers learn from.

use super::filling::{clicked, dragged, mess};
use super::pen_digits;
use super::templates::{Template, distorted, pair, parse, scribble};
use crate::data::{Classes, Dataset};
use crate::error::{Error, Result};
use crate::glyph::{Cells, Counts, Drawing, Ink, pixel_names};
use crate::random::Random;
use crate::words::quoted;
use serde::{Deserialize, Serialize};

/// A set of characters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Alphabet {
    /// 0 to 9.
    Digits,
    /// A to Z.
    Capitals,
}

impl Alphabet {
    /// "digits" or "capitals".
    pub fn named(name: &str) -> Result<Self> {
        match name {
            "digits" => Ok(Self::Digits),
            "capitals" => Ok(Self::Capitals),
            _ => Err(Error::Setting {
                name: "The alphabet".into(),
                value: quoted(name),
                accepted: "“digits” or “capitals”".into(),
            }),
        }
    }

    /// Its characters, in the order of their classes.
    pub fn characters(self) -> &'static str {
        if self == Self::Digits { "0123456789" } else { "ABCDEFGHIJKLMNOPQRSTUVWXYZ" }
    }

    pub(super) fn templates(self) -> Vec<Vec<Template>> {
        parse(
            if self == Self::Digits {
                include_str!("../../data/digits.txt")
            } else {
                include_str!("../../data/capitals.txt")
            },
            self.characters(),
        )
    }

    /// `count` drawn characters as 8×8 counts, with the columns of the optical digits.
    pub fn drawn(self, count: usize) -> Dataset {
        let mut writer = Writer::new(self, 2);
        let row = |(drawing, class): (Drawing, usize)| (Ink::of(&drawing).counts(), class as u32);
        let (counts, of_row): (Vec<Counts>, Vec<u32>) = (0..count).map(|_| row(writer.character(1.0))).unzip();
        counted_rows(counts, Classes { names: self.characters().chars().map(String::from).collect(), of_row })
    }
}

pub fn counted_rows(counts: impl IntoIterator<Item = Counts>, classes: Classes) -> Dataset {
    let data = Dataset::new(counts.into_iter().flatten().map(f64::from).collect(), 64).expect("the rows are whole");
    Dataset { classes: Some(classes), features: pixel_names(), one_unit: true, ..data }
}

/// An endless supply of examples: distorted templates and, for digits, real pen tracks.
pub struct Writer {
    templates: Vec<Vec<Template>>,
    grid_forms: Vec<Vec<Template>>,
    has_pen_tracks: bool,
    random: Random,
}

impl Writer {
    pub fn new(alphabet: Alphabet, seed: u64) -> Self {
        Self {
            templates: alphabet.templates(),
            grid_forms: parse(include_str!("../../data/cells.txt"), alphabet.characters()),
            has_pen_tracks: alphabet == Alphabet::Digits,
            random: Random::new(seed),
        }
    }

    pub fn character(&mut self, distortion: f64) -> (Drawing, usize) {
        let random = &mut self.random;
        let (drawing, class) = if self.has_pen_tracks && random.below(2) == 0 {
            pen_digits::drawing(random.below(pen_digits::COUNT), random)
        } else {
            let class = random.below(self.templates.len());
            let forms = &self.templates[class];
            (forms[random.below(forms.len())].written(distortion * random.between(0.3, 1.3), random), class)
        };
        (distorted(&drawing, distortion * random.between(0.3, 1.2), random), class)
    }

    /// A character in cells.
    pub fn filled(&mut self) -> (Cells, usize) {
        if self.random.below(3) > 0 {
            let (drawing, class) = self.character(0.9);
            return (dragged(&drawing, &mut self.random), class);
        }
        let class = self.random.below(self.grid_forms.len());
        let forms = &self.grid_forms[class];
        (clicked(&forms[self.random.below(forms.len())], &mut self.random), class)
    }

    /// An 8×8 picture, from cells or from a pen's counts. What is no character has the class after the last.
    pub fn picture(&mut self) -> ([f32; 64], usize) {
        match self.random.below(25) {
            0 => (mess(&mut self.random).levels(), self.templates.len()),
            1..6 => {
                let (drawing, class) = self.example();
                (Ink::of(&drawing).levels(), class)
            }
            _ => {
                let (cells, class) = self.filled();
                (cells.levels(), class)
            }
        }
    }

    /// A character or, now and then, something that is none, with the class after the last.
    pub fn example(&mut self) -> (Drawing, usize) {
        match self.random.below(30) {
            0 => (scribble(&mut self.random), self.templates.len()),
            1 => (pair([(); 2].map(|()| self.character(0.6).0), &mut self.random), self.templates.len()),
            _ => self.character(1.0),
        }
    }
}
