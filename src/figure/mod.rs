//! Figures. Each is drawn once, on a [`surface::Surface`]: SVG here, or the page's canvas.
#![expect(missing_docs, reason = "drawing calls say what they are")]

mod annotations;
mod bulk;
mod callouts;
mod camera;
pub mod chart;
mod cloud;
mod dendrogram;
mod frame_lines;
mod labels;
mod map;
mod marks;
mod picture;
mod selection;
pub mod style;
pub mod surface;
mod voronoi;

pub use callouts::Callout;
pub use cloud::Cloud;
pub use dendrogram::TreeFigure;
pub use map::MapFigure;
pub use picture::{Layout, Mark, Picture, Regions};
pub use selection::Selection;
pub use voronoi::Voronoi;
