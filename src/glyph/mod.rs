//! From pen strokes to the 8×8 grid, the way the optical digits were made: set upright, fitted to 32×32, drawn
//! with a thick pen, and counted in blocks of 4×4. A drawing's size, position and speed make no difference.

mod cells;
mod directions;
mod drawing;
mod edges;
mod ink;
mod pieces;

pub use cells::{Cell, Cells, cells_along};
pub use directions::{PEN_FEATURES, arrows};
pub use drawing::{Drawing, Point};
pub use edges::{GRID_FEATURES, SHAPE_FEATURES, grid_features};
pub use ink::{Counts, FULL_INK, Ink, wobbled};

/// The names of the 64 counts, as features.
pub(crate) fn pixel_names() -> Vec<String> {
    (0..64).map(|cell| format!("Pixel {},{}", cell / 8 + 1, cell % 8 + 1)).collect()
}
