//! What shows *why* a step went as it did, in terms that all methods share.

use crate::exhibit::Exhibit;
use crate::formula::Formula;
use serde::{Deserialize, Serialize};

/// What is drawn over a [`Scene`](super::Scene), and written beside it. Marks that a view would make false are left out.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Annotations {
    /// The step's formulas, in the real numbers.
    pub formulas: Vec<Formula>,
    /// Charts and tables of the method's own.
    pub exhibits: Vec<Exhibit>,
    /// How each row is drawn; empty if all are plain.
    pub styles: Vec<RowStyle>,
    /// What those styles mean.
    pub key: Vec<(RowStyle, &'static str)>,
    /// What the other marks mean, where that is not plain to see.
    pub legend: &'static str,
    /// For each row, two more clusters whose colours it takes on, each with its share out of 256.
    pub blends: Vec<[[u16; 2]; 2]>,
    /// A name, and a value for each row to colour it by.
    pub shading: Option<(String, Vec<f64>)>,
    /// Groups of rows to draw an outline around.
    pub hulls: Vec<Vec<u32>>,
    /// Lines and arrows.
    pub lines: Vec<Line<Spot>>,
    /// Places to ring and name.
    pub tags: Vec<(Spot, String)>,
    /// For each cluster, the point whose Voronoi region it has.
    pub sites: Vec<Vec<f32>>,
    /// The radius of the disc around a row that is pointed at.
    pub row_radius: Option<f32>,
}

/// How a row is drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum RowStyle {
    /// Its cluster's symbol.
    #[default]
    Plain,
    /// The same, without colour.
    Grey,
    /// Its outline alone.
    Hollow,
    /// A cross.
    Cross,
    /// Larger or smaller, from 0 to [`RowStyle::LARGEST`].
    Sized(u8),
    /// With a ring around it.
    Ringed,
}

impl RowStyle {
    /// The last size.
    pub const LARGEST: u8 = 9;

    /// With an area in proportion to a `share` of the largest.
    pub fn sized(share: f32) -> Self {
        Self::Sized((share.sqrt() * f32::from(Self::LARGEST)).round() as u8)
    }
}

/// Something that has a position.
#[derive(Debug, Clone, PartialEq)]
pub enum Spot {
    /// A row.
    Row(usize),
    /// One of the scene's prototypes.
    Prototype(usize),
    /// Any point among the scaled rows.
    Point(Vec<f32>),
}

/// A line through some spots or positions.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Line<At> {
    /// Where it goes.
    pub path: Vec<At>,
    /// What it stands for.
    pub kind: LineKind,
    /// Words at its middle.
    pub caption: Option<String>,
}

impl<At> Line<At> {
    pub(crate) fn new(kind: LineKind, path: impl IntoIterator<Item = At>) -> Self {
        Self { path: path.into_iter().collect(), kind, caption: None }
    }

    pub(crate) fn saying(self, caption: String) -> Self {
        Self { caption: Some(caption), ..self }
    }
}

/// The kinds of line, from the lowest to the uppermost.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum LineKind {
    /// Thin, in the colour of a cluster: one of many.
    Spoke(i32),
    /// Thin and grey: an edge of a graph on the rows.
    Link,
    /// Wide and pale, along some edges of a net.
    Band(i32),
    /// Where a centre has been.
    Trail,
    /// A distance that was measured, and lost.
    Guide,
    /// The distance that decided.
    Measure,
    /// A move.
    Arrow,
    /// A feature's direction in a projection.
    Loading,
    /// No line, but a bold dot at its start.
    Dot,
}
