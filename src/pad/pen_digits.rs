//! The pen digits: eight points along each pen track, with each axis stretched to 0–100 and y upwards.

use crate::glyph::{Drawing, Point};
use crate::random::Random;

const ROWS: &[u8] = include_bytes!("../../data/pen-digits.bin");

pub const COUNT: usize = ROWS.len() / 17;

/// One row as a smooth track with its digit. The stretching lost its proportions, so they are drawn by chance.
pub fn drawing(row: usize, random: &mut Random) -> (Drawing, usize) {
    let (values, digit) = (&ROWS[17 * row..][..16], usize::from(ROWS[17 * row + 16]));
    let points: Vec<Point> =
        values.as_chunks().0.iter().map(|&[x, y]| [f32::from(x) / 100.0, 1.0 - f32::from(y) / 100.0]).collect();
    let width = if digit == 1 { random.between(0.15, 0.6) } else { random.between(0.33, 0.9) } as f32;
    (Drawing { strokes: vec![spline(&points)] }.moved(|[x, y]| [x * width, y]), digit)
}

/// A Catmull–Rom curve through `points`.
pub fn spline(points: &[Point]) -> Vec<Point> {
    const PIECES: usize = 5;
    let at = |index: usize, offset: isize| points[index.saturating_add_signed(offset).min(points.len() - 1)];
    let point = |piece: usize| {
        let t = (piece % PIECES) as f32 / PIECES as f32;
        [0, 1].map(|axis| {
            let [a, b, c, d] = [-1, 0, 1, 2].map(|offset| at(piece / PIECES, offset)[axis]);
            b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
        })
    };
    (0..=PIECES * (points.len() - 1)).map(point).collect()
}
