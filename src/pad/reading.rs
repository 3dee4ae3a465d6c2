//! A reading, and what made it.

use super::{Alphabet, Character, Guess};
use crate::classify::{best, ranked};
use crate::exhibit::{Bar, Shades, shades};
use crate::glyph::{FULL_INK, Ink, arrows};
use crate::words::{percent, quoted, spelt};
use serde::Serialize;

/// What one of the networks says by itself.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Vote {
    /// Its likeliest character, or "?".
    pub label: String,
    /// How likely, in words.
    pub share: String,
}

/// What a drawing was read as, and why. With several characters, the reasons are about the last.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Reading {
    /// The characters; none when unsure or without ink.
    pub label: Option<String>,
    /// Each character's 8×8 counts, from the left.
    pub counts: Vec<Vec<u8>>,
    /// The same as pictures.
    pub shades: Vec<Shades>,
    /// The 32×32 ink, line by line, with the leftmost dot in the lowest bit.
    pub ink: Vec<u32>,
    /// The pen's directions, as (x, y, across, down) in the unit square.
    pub arrows: Vec<[f32; 4]>,
    /// What the network on the grid says.
    pub by_grid: Option<Vote>,
    /// What the network on the pen's directions says, if there was a pen.
    pub by_pen: Option<Vote>,
    /// The likeliest characters, by both together.
    pub candidates: Vec<Bar>,
    /// The index of the taught example that decided.
    pub example: Option<usize>,
    /// What decided.
    pub sentence: String,
    /// Whether that was something else than the grid, which alone would answer otherwise.
    pub is_disputed: bool,
}

impl Reading {
    pub(super) fn of(guesses: &[Guess], alphabet: Alphabet) -> Self {
        let name = |class: usize| alphabet.characters().get(class..=class).unwrap_or("?");
        let label_of = |guess: &Guess| {
            guess
                .taught
                .as_ref()
                .map(|taught| taught.name)
                .or(guess.built_in.map(|(class, _)| name(class)))
                .map(String::from)
        };
        let vote =
            |shares: &Vec<f32>| Vote { label: name(best(shares)).into(), share: percent(shares[best(shares)].into()) };
        let inks: Vec<Ink> = guesses.iter().map(|guess| Ink::of(&guess.character.drawing())).collect();
        let (last, joint) = (&guesses[guesses.len() - 1], &guesses[guesses.len() - 1].probabilities.joint);
        let bar = |(rank, class): (usize, usize)| Bar {
            label: name(class).replace('?', "none"),
            value: joint[class].into(),
            text: percent(joint[class].into()),
            strong: rank == 0,
        };
        let (by_grid, by_pen) = (vote(&last.probabilities.by_grid), last.probabilities.by_pen.as_ref().map(vote));
        let built_in = last.built_in.map_or("?", |(class, _)| name(class));
        let taught = last.taught.as_ref().filter(|taught| taught.name != built_in);
        let (sentence, is_disputed) = match taught {
            Some(taught) => (
                format!("It is like your example of {}. Untaught, it would read {built_in}.", quoted(taught.name)),
                true,
            ),
            None => account(built_in, name(best(joint)), &by_grid.label, by_pen.as_ref().map(|vote| &*vote.label)),
        };
        let which =
            if guesses.len() > 1 { format!("The last of {} characters. ", guesses.len()) } else { String::new() };
        Self {
            label: guesses.iter().map(label_of).collect::<Option<Vec<_>>>().map(|names| spelt(&names)),
            counts: inks.iter().map(|ink| ink.counts().to_vec()).collect(),
            shades: inks.iter().map(|ink| shades(ink.counts(), FULL_INK)).collect(),
            ink: inks[inks.len() - 1].0.to_vec(),
            arrows: if let Character::Strokes(drawing) = &last.character {
                arrows(&drawing.directions())
            } else {
                Vec::new()
            },
            candidates: ranked(joint).into_iter().take(3).enumerate().map(bar).collect(),
            example: taught.map(|taught| taught.index),
            sentence: which + &sentence,
            by_grid: Some(by_grid),
            by_pen,
            is_disputed,
        }
    }
}

/// How the networks came to the `answer`, and whether the grid alone would give another.
fn account(answer: &str, likeliest: &str, by_grid: &str, by_pen: Option<&str>) -> (String, bool) {
    let is_disputed = by_pen.is_some() && by_grid != answer && likeliest == answer;
    let sentence = match by_pen {
        _ if likeliest != answer => "No character is likely enough.".into(),
        Some(by_pen) if is_disputed && by_pen == answer => {
            format!("The grid alone would read {by_grid}. The pen's directions decided.")
        }
        Some(by_pen) if is_disputed => {
            format!(
                "The grid alone would read {by_grid}, and the pen's directions {by_pen}. Together they give {answer}."
            )
        }
        _ if answer == "?" => "It is like no character that the pad knows.".into(),
        Some(by_pen) if by_pen != answer => {
            format!("The pen's directions alone would read {by_pen}. The grid decided.")
        }
        Some(_) => "The grid and the pen's directions agree.".into(),
        None => "Cells show no pen's directions, so the grid alone decided.".into(),
    };
    (sentence, is_disputed)
}
