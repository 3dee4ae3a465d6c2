//! Figures. Each is drawn once, against an interface with a canvas and an SVG behind it.

mod camera;
pub mod chart;
mod cloud;
mod dendrogram;
mod frame_lines;
mod map;
mod marks;
pub mod style;
mod surface;

pub use dendrogram::TreeFigure;
pub use map::MapFigure;
pub use surface::{Canvas, Svg};
