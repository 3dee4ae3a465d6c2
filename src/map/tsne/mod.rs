//! t-SNE (van der Maaten and Hinton 2008), with exact neighbours and a Barnes–Hut tree (van der Maaten 2014).

mod affinities;
mod field;
mod repulsion;

use super::{Map, Pca};
use crate::distance::{Distance, Points};
use crate::error::{Result, limit_rows, refuse};
use crate::pace::report;
use crate::random::Random;
use crate::settings::{Setting, Settings};
use affinities::Affinities;
pub use repulsion::Repulsion;
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// The `perplexity` option.
pub const PERPLEXITY: Setting = Setting::number("perplexity", "Map: neighbours", 2.0, 200.0)
    .default(30.0)
    .help("t-SNE's perplexity: roughly how many neighbours each row tries to keep close.")
    .advanced();
/// The `tightness` option.
pub const TIGHTNESS: Setting = Setting::number("tightness", "Map: tightness", 1.0, 12.0)
    .default(1.0)
    .help("Above 1, neighbours pull harder: groups part more clearly, and lose some inner detail.")
    .advanced();

const MOST_ROWS: usize = 100_000;
/// Above this, what pushes from afar is interpolated.
const MANY_ROWS: usize = 10_000;
const EARLY_ROUNDS: usize = 200;
const ROUNDS: usize = 700;
const EARLY_EXAGGERATION: f32 = 12.0;

/// What shapes a t-SNE map. It starts from the principal axes, so it needs no seed.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct MapSettings {
    /// Roughly how many neighbours count.
    pub perplexity: f64,
    /// The exaggeration kept after the early rounds.
    pub tightness: f64,
}

impl MapSettings {
    pub(crate) fn chosen(settings: &Settings) -> Self {
        Self { perplexity: settings.number(&PERPLEXITY), tightness: settings.number(&TIGHTNESS) }
    }
}

/// A map on which rows lie near their neighbours.
pub struct Tsne {
    features: Rc<Points>,
    /// Each row's position.
    pub positions: Rc<Points>,
}

impl Tsne {
    /// Refuses too many rows.
    pub fn validate(rows: usize) -> Result<()> {
        limit_rows("A t-SNE map", rows, MOST_ROWS, "PCA takes any number, or use a sample.")
    }

    /// A map that has been made before, from x, y, x, y…
    pub fn from_positions(features: Rc<Points>, positions: &[f32]) -> Self {
        Self { features, positions: Rc::new(Points::from_values(positions, 2, Distance::Euclidean)) }
    }

    /// Makes the map, showing `watch` the positions now and then.
    pub async fn fit(features: Rc<Points>, settings: MapSettings, mut watch: impl FnMut(&[[f32; 2]])) -> Result<Self> {
        Self::validate(features.len())?;
        if features.are_given() {
            refuse!("A t-SNE map needs features, and a distance matrix has none. It is mapped by MDS.");
        }
        let rows = features.len();
        let affinities = Affinities::of(&features, settings.perplexity).await;
        let first = start(&features).await;
        let mut positions = Vec::from_iter(affinities.order.iter().map(|&row| first[row as usize]));
        let by_row = |positions: &[[f32; 2]]| {
            let mut by_row = vec![[0.0; 2]; rows];
            affinities.order.iter().zip(positions).for_each(|(&row, position)| by_row[row as usize] = *position);
            by_row
        };
        let (mut speeds, mut gains) = (vec![[0.0f32; 2]; rows], vec![[1.0f32; 2]; rows]);
        let mut repulsion = Repulsion::new(rows);
        for round in (0..ROUNDS).filter(|_| rows > 1) {
            report("Forming the map", round, ROUNDS);
            let easing = (round.saturating_sub(EARLY_ROUNDS) as f32 / 60.0).min(1.0);
            let exaggeration = EARLY_EXAGGERATION + easing * (settings.tightness as f32 - EARLY_EXAGGERATION);
            // The longest steps that the exaggeration allows without swinging (Belkina and others 2019).
            let (rate, momentum) = (rows as f32 / exaggeration, if round < EARLY_ROUNDS { 0.5 } else { 0.8 });
            let (pulls, pushes) = (affinities.pulls(&positions).await, repulsion.pushes(&positions).await);
            for ((((position, speed), gain), pulled), pushed) in positions
                .as_flattened_mut()
                .iter_mut()
                .zip(speeds.as_flattened_mut())
                .zip(gains.as_flattened_mut())
                .zip(pulls.as_flattened())
                .zip(pushes.as_flattened())
            {
                let force = exaggeration * pulled + pushed;
                *gain = if force * *speed > 0.0 { *gain + 0.2 } else { (*gain * 0.8).max(0.01) };
                *speed = (momentum * *speed + rate * *gain * force).clamp(-5.0, 5.0);
                *position += *speed;
            }
            if round < EARLY_ROUNDS {
                keep_open(&mut positions);
            }
            if round % 12 == 0 || round < 48 && round % 4 == 0 {
                watch(&by_row(&positions));
            }
        }
        // Rows that are the same repel each other like any others, but must not end in different clusters.
        let (mut positions, mut firsts) = (by_row(&positions), FxHashMap::default());
        for (row, position) in positions.iter_mut().enumerate() {
            let bits: Vec<u32> = features.values(row).iter().map(|value| (value + 0.0).to_bits()).collect();
            *position = *firsts.entry(bits).or_insert(*position);
            crate::pace::spend(8 * features.columns() + 50).await;
        }
        // Whole 256ths lose nothing that can be seen, and make the prepared map half the size.
        let rounded: Vec<f32> = positions.as_flattened().iter().map(|value| (value * 256.0).round() / 256.0).collect();
        Ok(Self::from_positions(features, &rounded))
    }
}

impl Map for Tsne {
    /// A new row belongs among those of its nearest rows that lie together on the map.
    fn position(&self, point: &[f32]) -> [f32; 3] {
        const NEIGHBOURS: usize = 10;
        let (query, distance) = (crate::distance::padded(point), self.features.distance());
        let mut nearest: Vec<(f32, usize)> =
            self.features.rows().map(|row| distance.cost(&query, row)).zip(0..).collect();
        if nearest.len() > NEIGHBOURS {
            nearest.select_nth_unstable_by(NEIGHBOURS, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            nearest.truncate(NEIGHBOURS);
        }
        let least = nearest.iter().map(|(cost, _)| *cost).fold(f32::MAX, f32::min);
        let pull = |anchor: usize, (cost, row): (f32, usize)| {
            ((least + 1e-20) / (cost + 1e-20)).powi(3) / (1.0 + self.positions.cost(anchor, row) / 16.0).powi(2)
        };
        let support = |anchor: usize| nearest.iter().map(|&other| pull(anchor, other)).sum::<f32>();
        let Some(anchor) = nearest.iter().map(|&(_, row)| row).max_by(|&a, &b| support(a).total_cmp(&support(b)))
        else {
            return [0.0; 3];
        };
        let [x, y] = [0, 1].map(|axis| {
            nearest.iter().map(|&other| pull(anchor, other) * self.positions.values(other.1)[axis]).sum::<f32>()
                / support(anchor)
        });
        [x, y, 0.0]
    }

    fn position_of_row(&self, row: usize, point: &[f32]) -> [f32; 3] {
        if row < self.positions.len() {
            [self.positions.values(row)[0], self.positions.values(row)[1], 0.0]
        } else {
            self.position(point)
        }
    }

    fn title(&self, _axis: usize) -> Option<String> {
        None
    }

    fn is_linear(&self) -> bool {
        false
    }

    fn slide(&self, _point: &[f32], _target: [f32; 2]) -> Option<Vec<f32>> {
        None
    }
}

/// The first two principal axes, shrunk, and a little noise to part equal rows.
async fn start(features: &Points) -> Vec<[f32; 2]> {
    let along_axes = super::positions(&Pca::fit(features).await, features).await;
    let mut positions: Vec<[f32; 2]> = along_axes.into_iter().map(|[x, y, _]| [x, y]).collect();
    let (shrink, mut random) = (SMALLEST_SPREAD / spread(&positions, 0).max(1e-20), Random::new(0));
    positions
        .as_flattened_mut()
        .iter_mut()
        .for_each(|value| *value = *value * shrink + 1e-3 * SMALLEST_SPREAD * random.normal() as f32);
    positions
}

const SMALLEST_SPREAD: f32 = 1e-2;

fn spread(positions: &[[f32; 2]], axis: usize) -> f32 {
    (positions.iter().map(|position| f64::from(position[axis]).powi(2)).sum::<f64>() / positions.len() as f64).sqrt()
        as f32
}

/// The early pull can shrink data without groups to a line or a point, finer than single precision.
fn keep_open(positions: &mut [[f32; 2]]) {
    for axis in 0..2 {
        let mean =
            (positions.iter().map(|position| f64::from(position[axis])).sum::<f64>() / positions.len() as f64) as f32;
        positions.iter_mut().for_each(|position| position[axis] -= mean);
        let growth = (0.1 * SMALLEST_SPREAD / spread(positions, axis).max(1e-20)).max(1.0);
        positions.iter_mut().for_each(|position| position[axis] *= growth);
    }
}
