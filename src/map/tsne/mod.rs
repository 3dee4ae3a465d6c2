//! t-SNE (van der Maaten and Hinton 2008), with exact neighbours and a Barnes–Hut tree (van der Maaten 2014).

mod affinities;
mod repulsion;

use super::Pca;
use crate::distance::{Distance, Points};
use crate::error::{Result, limit_rows, refuse};
use crate::pace::report;
use crate::random::Random;
use crate::settings::{Setting, Settings};
use affinities::Affinities;
use repulsion::Repulsion;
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
const EARLY_ROUNDS: usize = 200;
const ROUNDS: usize = 700;
const EARLY_PULL: f32 = 12.0;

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
    /// Each row's place.
    pub places: Rc<Points>,
}

impl Tsne {
    /// Refuses too many rows.
    pub fn admit(rows: usize) -> Result<()> {
        limit_rows("A t-SNE map", rows, MOST_ROWS, "PCA takes any number, or use a sample.")
    }

    /// A map that has been made before, from x, y, x, y…
    pub fn from_places(features: Rc<Points>, places: &[f32]) -> Self {
        Self { features, places: Rc::new(Points::from_values(places, 2, Distance::Euclidean)) }
    }

    /// Makes the map, showing `watch` the places now and then.
    pub async fn fit(features: Rc<Points>, settings: MapSettings, mut watch: impl FnMut(&[[f32; 2]])) -> Result<Self> {
        Self::admit(features.len())?;
        if features.are_given() {
            refuse!("A t-SNE map needs features, and a distance matrix has none. It is mapped by MDS.");
        }
        let rows = features.len();
        let affinities = Affinities::of(&features, settings.perplexity).await;
        let mut places = start(&features).await;
        let (mut speeds, mut gains) = (vec![[0.0f32; 2]; rows], vec![[1.0f32; 2]; rows]);
        let mut repulsion = Repulsion::new(rows);
        for round in (0..ROUNDS).filter(|_| rows > 1) {
            report("Forming the map", round, ROUNDS);
            let easing = (round.saturating_sub(EARLY_ROUNDS) as f32 / 60.0).min(1.0);
            let pull = EARLY_PULL + easing * (settings.tightness as f32 - EARLY_PULL);
            // The longest steps that the pull allows without swinging (Belkina and others 2019).
            let (rate, momentum) = (rows as f32 / pull, if round < EARLY_ROUNDS { 0.5 } else { 0.8 });
            let (pulls, pushes) = (affinities.pulls(&places).await, repulsion.pushes(&places).await);
            for ((((place, speed), gain), pulled), pushed) in places
                .as_flattened_mut()
                .iter_mut()
                .zip(speeds.as_flattened_mut())
                .zip(gains.as_flattened_mut())
                .zip(pulls.as_flattened())
                .zip(pushes.as_flattened())
            {
                let force = pull * pulled + pushed;
                *gain = if force * *speed > 0.0 { *gain + 0.2 } else { (*gain * 0.8).max(0.01) };
                *speed = (momentum * *speed + rate * *gain * force).clamp(-5.0, 5.0);
                *place += *speed;
            }
            if round < EARLY_ROUNDS {
                keep_open(&mut places);
            }
            if round % 12 == 0 || round < 48 && round % 4 == 0 {
                watch(&places);
            }
        }
        // Rows that are the same repel each other like any others, but must not end in different clusters.
        let mut firsts = FxHashMap::default();
        for (row, place) in places.iter_mut().enumerate() {
            let bits: Vec<u32> = features.values(row).iter().map(|value| (value + 0.0).to_bits()).collect();
            *place = *firsts.entry(bits).or_insert(*place);
            crate::pace::spend(8 * features.columns() + 50).await;
        }
        // Whole 256ths lose nothing that can be seen, and make the prepared map half the size.
        let rounded: Vec<f32> = places.as_flattened().iter().map(|value| (value * 256.0).round() / 256.0).collect();
        Ok(Self::from_places(features, &rounded))
    }

    /// Where a new row belongs: among those of its nearest rows that lie together on the map.
    pub fn place(&self, point: &[f32]) -> [f32; 2] {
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
            ((least + 1e-20) / (cost + 1e-20)).powi(3) / (1.0 + self.places.cost(anchor, row) / 16.0).powi(2)
        };
        let support = |anchor: usize| nearest.iter().map(|&other| pull(anchor, other)).sum::<f32>();
        let Some(anchor) = nearest.iter().map(|&(_, row)| row).max_by(|&a, &b| support(a).total_cmp(&support(b)))
        else {
            return [0.0; 2];
        };
        [0, 1].map(|axis| {
            nearest.iter().map(|&other| pull(anchor, other) * self.places.values(other.1)[axis]).sum::<f32>()
                / support(anchor)
        })
    }
}

/// The first two principal axes, shrunk, and a little noise to part equal rows.
async fn start(features: &Points) -> Vec<[f32; 2]> {
    let mut places = Pca::fit(features).await.flat_places(features).await;
    let (shrink, mut random) = (SMALLEST_SPREAD / spread(&places, 0).max(1e-20), Random::new(0));
    places
        .as_flattened_mut()
        .iter_mut()
        .for_each(|value| *value = *value * shrink + 1e-3 * SMALLEST_SPREAD * random.normal() as f32);
    places
}

const SMALLEST_SPREAD: f32 = 1e-2;

fn spread(places: &[[f32; 2]], axis: usize) -> f32 {
    (places.iter().map(|place| f64::from(place[axis]).powi(2)).sum::<f64>() / places.len() as f64).sqrt() as f32
}

/// The early pull can shrink data without groups to a line or a point, finer than single precision.
fn keep_open(places: &mut [[f32; 2]]) {
    for axis in 0..2 {
        let mean = (places.iter().map(|place| f64::from(place[axis])).sum::<f64>() / places.len() as f64) as f32;
        places.iter_mut().for_each(|place| place[axis] -= mean);
        let growth = (0.1 * SMALLEST_SPREAD / spread(places, axis).max(1e-20)).max(1.0);
        places.iter_mut().for_each(|place| place[axis] *= growth);
    }
}
