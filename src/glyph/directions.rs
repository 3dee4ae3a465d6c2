//! How much a pen moved in each of eight directions, in each of 7×7 zones. It keeps what 8×8 counts
//! lose: which way thin lines run.

use super::{Drawing, Point};
use crate::distance::normalise;

const ZONES: usize = 7;
pub(super) const DIRECTIONS: usize = 8;
/// Strokes are measured in steps of this share of the drawing, which evens out speed and a mouse's pixels.
const STRIDE: f32 = 0.07;

/// The number of features.
pub const PEN_FEATURES: usize = ZONES * ZONES * DIRECTIONS + 2;

impl Drawing {
    /// The direction features, of length 1, then the drawing's proportions and the length of its line.
    pub fn directions(&self) -> Vec<f32> {
        let (_, [width, height]) = self.bounds();
        let size = width.max(height).max(1e-6);
        // A narrow character is widened, but a bare line must not become its own wobble.
        let fitted =
            self.centred(0.5, [width, height].map(|side| 1.0 / (side.max(0.2 * size) * size).sqrt().max(side)));
        let (mut features, mut total) = (vec![0.0; PEN_FEATURES], 0.0);
        for stroke in &fitted.strokes {
            for step in evenly_spaced(stroke).windows(2) {
                total += add_step(&mut features, step[0], step[1]);
            }
        }
        features.iter_mut().for_each(|feature| *feature = feature.sqrt());
        normalise(&mut features);
        features[PEN_FEATURES - 2..].copy_from_slice(&[0.2 * (width - height) / size, 0.05 * total.min(12.0)]);
        features
    }
}

fn evenly_spaced(stroke: &[Point]) -> Vec<Point> {
    let (mut points, mut owed) = (vec![stroke[0]], STRIDE);
    for pair in stroke.windows(2) {
        let along = [0, 1].map(|axis| pair[1][axis] - pair[0][axis]);
        let length = (along[0] * along[0] + along[1] * along[1]).sqrt();
        while owed <= length {
            points.push([0, 1].map(|axis| pair[0][axis] + along[axis] * owed / length));
            owed += STRIDE;
        }
        owed -= length;
    }
    points.push(stroke[stroke.len() - 1]);
    points
}

/// A vector as the sum of one along an axis and one along a diagonal, each as its direction and length.
pub(super) fn split_direction([across, down]: [f32; 2]) -> [(usize, f32); 2] {
    let (long, short) = (across.abs().max(down.abs()), across.abs().min(down.abs()));
    let straight = if across.abs() >= down.abs() { usize::from(across < 0.0) } else { 2 + usize::from(down < 0.0) };
    let diagonal = 4 + usize::from(across < 0.0) + 2 * usize::from(down < 0.0);
    [(straight, long - short), (diagonal, std::f32::consts::SQRT_2 * short)]
}

/// Direction features as arrows (x, y, across, down) in the unit square: the strongest direction of each busy zone.
pub fn arrows(features: &[f32]) -> Vec<[f32; 4]> {
    const D: f32 = std::f32::consts::FRAC_1_SQRT_2;
    const UNITS: [[f32; 2]; DIRECTIONS] =
        [[1.0, 0.0], [-1.0, 0.0], [0.0, 1.0], [0.0, -1.0], [D, D], [-D, D], [D, -D], [-D, -D]];
    let most = features[..PEN_FEATURES - 2].iter().copied().fold(1e-9, f32::max);
    let arrow = |zone: usize| {
        let amounts = (0..DIRECTIONS).map(|direction| features[direction * ZONES * ZONES + zone] / most);
        let (amount, unit) = amounts.zip(UNITS).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let [x, y] = [zone % ZONES, zone / ZONES].map(|index| (index as f32 + 0.5) / ZONES as f32);
        (amount > 0.45).then(|| [x, y, unit[0] * amount / ZONES as f32, unit[1] * amount / ZONES as f32])
    };
    (0..ZONES * ZONES).filter_map(arrow).collect()
}

/// Shares a step between its two nearest directions and the zones around it. Returns its length.
fn add_step(features: &mut [f32], from: Point, to: Point) -> f32 {
    let [across, down] = [0, 1].map(|axis| to[axis] - from[axis]);
    let [columns, lines] = [0, 1].map(|axis| -> [f32; ZONES] {
        let zone = from[axis].midpoint(to[axis]) * (ZONES - 1) as f32;
        std::array::from_fn(|other| (1.0 - ((other as f32 - zone) / 1.6).powi(2)).max(0.0).powi(2))
    });
    for (direction, amount) in split_direction([across, down]) {
        for (line, zones) in lines
            .iter()
            .zip(features[direction * ZONES * ZONES..].as_chunks_mut::<ZONES>().0)
            .filter(|(line, _)| **line > 0.0)
        {
            zones.iter_mut().zip(columns).for_each(|(zone, column)| *zone += amount * line * column);
        }
    }
    (across * across + down * down).sqrt()
}
