//! What a figure is drawn from.

use super::{Legend, Voronoi};
use crate::cluster::tree::Dendrogram;
use crate::cluster::{CondensedTree, Edge, Line, RowStyle, Shape};
use crate::exhibit::Shades;
use serde::{Deserialize, Serialize};

/// The part of a picture that stays the same from step to step.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    /// A hash of the request that it answers, so that the same one need not be sent twice.
    pub id: u64,
    /// Each row's position.
    #[serde(with = "super::bulk")]
    pub positions: Vec<[f32; 3]>,
    /// Each row's class; empty without classes.
    #[serde(with = "super::bulk")]
    pub classes: Vec<u32>,
    /// What the classes are called.
    pub class_names: Vec<String>,
    /// Each row's name, if there are few enough to write out.
    pub names: Vec<String>,
    /// Each row's 8×8 picture, if there are few enough to show.
    pub shades: Vec<Shades>,
    /// Each row's own colour, if the rows are a picture's pixels.
    pub colours: Vec<[u8; 3]>,
    /// The lowest and highest corner of the rows that were there from the start.
    pub extent: [[f32; 3]; 2],
    /// No axis titles, two, or three if the picture can be turned.
    pub titles: Vec<String>,
    /// What to add to a position to get the value on its axis; none if the axes have no units.
    pub origin: Option<[f64; 2]>,
    /// Where a step along each feature leads, for a biplot.
    pub arrows: Vec<(String, [f32; 2])>,
    /// Whether a step across is as long as a step up.
    pub same_scale: bool,
}

impl Layout {
    /// Bare `positions`, of which the first so many are in view.
    pub fn of(positions: Vec<[f32; 3]>, in_view: usize) -> Self {
        let corner = |pick: fn(f32, f32) -> f32, empty: f32| {
            [0, 1, 2]
                .map(|axis| positions[..in_view].iter().map(|position| position[axis]).reduce(pick).unwrap_or(empty))
        };
        Self { extent: [corner(f32::min, -5.0), corner(f32::max, 5.0)], positions, same_scale: true, ..Self::default() }
    }

    /// What the axes read at a flat `position`.
    pub fn values_at(&self, position: [f32; 2]) -> [f64; 2] {
        [0, 1].map(|axis| f64::from(position[axis]) + self.origin.unwrap_or_default()[axis])
    }

    /// Where the axes read these `values`.
    pub fn position_of(&self, values: [f64; 2]) -> [f32; 3] {
        let [x, y] = [0, 1].map(|axis| (values[axis] - self.origin.unwrap_or_default()[axis]) as f32);
        [x, y, 0.0]
    }
}

/// The part of a picture that changes from step to step.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    /// The cluster of each row that has arrived.
    #[serde(with = "super::bulk")]
    pub labels: Vec<i32>,
    /// Where the rows lie, if they have moved from where the layout has them.
    #[serde(with = "super::bulk")]
    pub positions: Vec<[f32; 3]>,
    /// How each row is drawn; empty if all are plain.
    pub styles: Vec<RowStyle>,
    /// For each row, two more clusters whose colours it takes on, each with its share out of 256.
    #[serde(with = "super::bulk")]
    pub blends: Vec<[[u16; 2]; 2]>,
    /// Groups of rows to draw an outline around.
    pub hulls: Vec<Vec<u32>>,
    /// Lines and arrows.
    pub lines: Vec<Line<[f32; 3]>>,
    /// Places to ring and name.
    pub tags: Vec<([f32; 3], String)>,
    /// The clusters' regions.
    pub voronoi: Option<Voronoi>,
    /// How far the disc around a row that is pointed at reaches across and up.
    pub row_reach: Option<[f32; 2]>,
    /// The side of the marks' faces, where room has been made for them all.
    pub tile: Option<f32>,
    /// For marks on a lattice, how dark the cell of each is, from 0 to 1.
    pub heights: Vec<f32>,
    /// The prototypes.
    pub marks: Vec<Mark>,
    /// The links between them.
    pub edges: Vec<Edge>,
    /// The tree, for a method that makes one.
    pub dendrogram: Option<Dendrogram>,
    /// HDBSCAN's tree.
    pub condensed: Option<CondensedTree>,
    /// In place of its cluster's colour: each row's category, or its place from 0 to 255 on the legend's scale.
    #[serde(with = "super::bulk")]
    pub tints: Vec<i32>,
    /// What the colours mean.
    pub legend: Legend,
    /// Whether spheres are measured by Manhattan distance, which makes them diamonds.
    pub diamonds: bool,
    /// What a reader answers everywhere.
    pub regions: Option<Regions>,
    /// Words to write at positions, such as each class's name among its rows.
    pub captions: Vec<([f32; 3], String)>,
}

/// A prototype as it is drawn.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// Where it lies.
    pub position: [f32; 3],
    /// Its cluster.
    pub cluster: i32,
    /// The commonest class of its rows.
    pub class: Option<u32>,
    /// How it is drawn.
    pub shape: Shape,
    /// How far its sphere reaches across and up.
    pub reach: Option<[f32; 2]>,
    /// Offsets whose outer products add up to its covariance.
    pub spread: Vec<[f32; 3]>,
    /// A node's error, as a share of the largest.
    pub weight: Option<f32>,
    /// Whether the last step was about it.
    pub fresh: bool,
    /// A few words beside it.
    pub caption: Option<String>,
    /// Its 8×8 picture.
    pub shades: Option<Shades>,
    /// A bar for each feature, from −1 to 1.
    pub profile: Vec<f32>,
    /// Its own colour, among a picture's pixels.
    pub colour: Option<[u8; 3]>,
}

/// A grid of answers.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Regions {
    /// Its lowest corner.
    pub corner: [f32; 2],
    /// The size of a cell.
    pub cell: [f32; 2],
    /// Cells in a line.
    pub across: usize,
    /// Line by line from the bottom, each cell's class, and whether it lies inside a margin.
    pub answers: Vec<(u32, bool)>,
}
