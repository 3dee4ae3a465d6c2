//! Figures. Each is drawn once, on a [`surface::Surface`]: SVG here, or the page's canvas.
#![expect(missing_docs, reason = "drawing calls say what they are")]

mod annotations;
mod bulk;
mod callouts;
mod camera;
mod chart;
mod cloud;
mod condensed;
mod dendrogram;
mod frame_lines;
mod labels;
mod legend;
mod map;
mod marks;
mod names;
mod picture;
mod selection;
mod skeleton;
pub mod style;
pub mod surface;
mod tree_sheet;
mod voronoi;

pub use callouts::Callout;
pub use chart::ChartFigure;
pub use cloud::Cloud;
pub use condensed::draw_condensed;
pub use dendrogram::TreeFigure;
pub use legend::Legend;
pub use map::MapFigure;
pub use picture::{Layout, Mark, Picture, Regions};
pub use selection::Selection;
pub use skeleton::Skeleton;
pub use tree_sheet::{Leaf, TreeSheet};
pub use voronoi::Voronoi;
