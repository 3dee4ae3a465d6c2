use super::ranked;
use crate::cluster::Space;
use crate::distance::Points;
use crate::exhibit::{Bar, Exhibit, Shades, Tile, shades};
use crate::random::Random;
use crate::settings::{SEED, Settings};
use std::rc::Rc;

const MOST_BARS: usize = 6;

/// What a reader learns from, and the means to show it.
#[derive(Clone)]
pub struct Training {
    /// The rows, in their own units and scaled.
    pub space: Space,
    /// Each row's index in `names`.
    pub classes: Vec<u32>,
    /// The classes that have a row; at least two.
    pub names: Vec<String>,
    /// The reader's checked options.
    pub settings: Settings,
    /// The value of a fully inked cell, if the rows are 8×8 pictures.
    pub full_ink: Option<f64>,
}

impl Training {
    pub(super) fn points(&self) -> &Rc<Points> {
        &self.space.points
    }

    pub(super) fn random(&self) -> Random {
        Random::new(self.settings.number(&SEED) as u64)
    }

    /// The rows of each class.
    pub(crate) fn by_class(&self) -> Vec<Vec<usize>> {
        crate::data::Classes { names: self.names.clone(), of_row: self.classes.clone() }.rows_by_class()
    }

    /// A scaled point as a picture, if the rows are pictures.
    pub(super) fn shades(&self, point: &[f32]) -> Option<Shades> {
        self.full_ink.map(|full_ink| shades(self.space.scaler.restore(point), full_ink))
    }

    pub(super) fn row_tile(&self, row: usize, detail: String, strong: bool) -> Tile {
        let shades = self.full_ink.map(|full_ink| shades(self.space.data.row(row).iter().copied(), full_ink));
        let detail = if shades.is_some() { detail } else { format!("{}, {detail}", self.space.data.name_of(row)) };
        let (class, values) = (self.classes[row], Some(self.space.data.row(row).to_vec()));
        Tile { shades, label: self.names[class as usize].clone(), detail, strong, class: Some(class), values }
    }

    /// For each class, the greatest of the `scores` that are of that class.
    pub(super) fn best_by_class(&self, scores: impl IntoIterator<Item = (u32, f32)>) -> Vec<f32> {
        let mut best = vec![f32::MIN; self.names.len()];
        scores.into_iter().for_each(|(class, score)| best[class as usize] = score.max(best[class as usize]));
        best
    }

    /// The leading classes by their `scores`.
    pub(super) fn class_bars(&self, title: &str, scores: &[f32], text: impl Fn(f32) -> String) -> Exhibit {
        let bar = |(rank, class): (usize, usize)| Bar {
            label: self.names[class].clone(),
            value: scores[class].into(),
            text: text(scores[class]),
            strong: rank == 0,
        };
        Exhibit::bars(title, ranked(scores).into_iter().take(MOST_BARS).enumerate().map(bar))
    }
}

/// Turns points into whole levels by the training rows' range. Pixels share one range, and other columns have their own.
pub struct Levels {
    lows: Vec<f32>,
    steps: Vec<f32>,
    count: usize,
}

/// The ends of the values within three spans of the middle nine tenths, so that one stray value does not put all
/// others on one level. Pixels have no strays.
fn range_without_strays(mut values: Vec<f32>, are_pixels: bool) -> [f32; 2] {
    values.sort_unstable_by(f32::total_cmp);
    if !are_pixels {
        // Among mostly equal values, the middle is that of the distinct ones.
        let middle = |values: &[f32]| {
            [values.len().div_ceil(20), values.len().saturating_sub(values.len().div_ceil(20) + 1)]
                .map(|index| values[index.min(values.len() - 1)])
        };
        if let [low, high] = middle(&values)
            && low >= high
        {
            values.dedup();
        }
        let [low, high] = middle(&values);
        values.retain(|value| low >= high || (low - 3.0 * (high - low)..=high + 3.0 * (high - low)).contains(value));
    }
    [values[0], values[values.len() - 1]]
}

impl Levels {
    pub fn fit(training: &Training, count: usize) -> Self {
        let shared = training.full_ink.is_some() && training.space.scaler.scale == crate::data::Scale::None;
        let matrix = training.points().matrix();
        let ends = matrix.columns().into_iter().map(|column| range_without_strays(column.to_vec(), shared));
        let (lows, spans): (Vec<f32>, Vec<f32>) = ends.map(|[low, high]| (low, (high - low).max(1e-20))).unzip();
        let widest = spans.iter().copied().fold(0.0, f32::max);
        Self {
            lows,
            steps: spans.iter().map(|&span| if shared { widest } else { span } / count as f32).collect(),
            count,
        }
    }

    pub fn of(&self, point: &[f32]) -> Vec<u8> {
        point
            .iter()
            .zip(self.lows.iter().zip(&self.steps))
            .map(|(value, (low, step))| (((value - low) / step) as usize).min(self.count - 1) as u8)
            .collect()
    }
}
