//! What the grid's network sees of an 8×8 picture: its ink stretched to a box, and which way the ink's edges face in each
//! of 5×5 zones (gradient features; Liu and others 2004). A bold and a thin character have much the same edges.

use super::directions::{DIRECTIONS, split_direction};
use crate::distance::normalise;

const SIDE: usize = 16;
const ZONES: usize = 5;
/// Fainter cells do not count towards the box.
const FAINT: f32 = 0.2;

/// The number of features that tell the shape: the edges, and then the stretched picture.
pub const SHAPE_FEATURES: usize = ZONES * ZONES * DIRECTIONS + 64;
/// The shape's features, then its width and height.
pub const GRID_FEATURES: usize = SHAPE_FEATURES + 2;

/// The features of a picture with `levels` from 0 to 1. Those of the shape have length 1.
pub fn grid_features(levels: &[f32; 64]) -> Vec<f32> {
    let (picture, [width, height]) = stretched(levels);
    let mut features = vec![0.0; GRID_FEATURES];
    let (edges, coarse) = features.split_at_mut(ZONES * ZONES * DIRECTIONS);
    for (y, [above, below]) in picture.array_windows().enumerate() {
        for x in 0..=SIDE {
            let across = above[x + 1] + below[x + 1] - above[x] - below[x];
            let down = below[x] + below[x + 1] - above[x] - above[x + 1];
            if across.abs() + down.abs() > 1e-3 {
                add_edge(edges, [x, y], [across, down]);
            }
            if x < SIDE && y < SIDE {
                coarse[8 * (y / 2) + x / 2] += below[x + 1];
            }
        }
    }
    edges.iter_mut().for_each(|edge| *edge = edge.sqrt());
    coarse.iter_mut().for_each(|ink| *ink *= 0.5);
    normalise(&mut features);
    features[SHAPE_FEATURES..].copy_from_slice(&[width, height].map(|cells| 0.05 * (cells - 5.0)));
    features
}

/// The ink's box in 16×16 dots inside a blank rim, and its size in cells. A narrow box is not stretched all the way.
fn stretched(levels: &[f32; 64]) -> ([[f32; SIDE + 2]; SIDE + 2], [f32; 2]) {
    let inked = || (0..64).filter(|&cell| levels[cell] > FAINT).map(|cell| [cell % 8, cell / 8]);
    let ends = [0, 1].map(|axis| {
        let along = || inked().map(|cell| cell[axis] as f32);
        [along().fold(7.0, f32::min), along().fold(0.0, f32::max) + 1.0]
    });
    // The share of each dot that lies in each cell.
    let [columns, rows] = ends.map(|[low, high]| -> [[f32; 8]; SIDE] {
        let dot = (high - low).max(3.0) / SIDE as f32;
        std::array::from_fn(|index| {
            let start = low.midpoint(high) + dot * (index as f32 - SIDE as f32 / 2.0);
            std::array::from_fn(|cell| ((start + dot).min(cell as f32 + 1.0) - start.max(cell as f32)).max(0.0) / dot)
        })
    });
    let dot = |a: &[f32; 8], b: &[f32; 8]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let mut picture = [[0.0; SIDE + 2]; SIDE + 2];
    for (x, shares) in columns.iter().enumerate() {
        let column = std::array::from_fn(|row| dot(&levels.as_chunks().0[row], shares));
        rows.iter().enumerate().for_each(|(y, shares)| picture[y + 1][x + 1] = dot(&column, shares));
    }
    (picture, ends.map(|[low, high]| high - low))
}

/// Shares a gradient between its two nearest directions and the four zones around it.
fn add_edge(edges: &mut [f32], at: [usize; 2], gradient: [f32; 2]) {
    const SPACING: usize = SIDE / (ZONES - 1);
    let [columns, rows] = at.map(|along| {
        let (zone, beyond) = (along / SPACING, (along % SPACING) as f32 / SPACING as f32);
        [(zone, 1.0 - beyond), ((zone + 1).min(ZONES - 1), beyond)]
    });
    for (direction, amount) in split_direction(gradient) {
        for (row, of_row) in rows {
            for (column, of_column) in columns {
                edges[(direction * ZONES + row) * ZONES + column] += amount * of_row * of_column;
            }
        }
    }
}
