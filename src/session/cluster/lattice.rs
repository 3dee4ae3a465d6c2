//! A Kohonen map as its lattice, with the U-matrix (Ultsch and Siemon 1990) and a plane for each feature.

use super::Frame;
use super::net::Net;
use crate::exhibit::{Exhibit, Tile};
use crate::figure::{Layout, Mark, Picture};
use crate::graph::Graph;
use crate::words::{rounded, shortened};

const MOST_PLANES: usize = 64;

/// `values` from 0 for the least to 1 for the greatest, and those two.
fn stretched(values: &[f64]) -> (Vec<f32>, [f64; 2]) {
    let [low, high] = [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or(0.0));
    (values.iter().map(|value| ((value - low) / (high - low).max(f64::MIN_POSITIVE)) as f32).collect(), [low, high])
}

impl Frame {
    /// The cells are `marks`, line by line from the top, and are `rows` in the data's units.
    pub(super) fn lattice(&self, side: usize, mut marks: Vec<Mark>, rows: &[Vec<f64>]) -> Net {
        let (cast, cells) = (crate::cluster::Cast(&self.space), &self.scene.prototypes);
        let graph = Graph::new(cells.len(), self.scene.edges.iter().map(|edge| edge.ends));
        let apart = |cell: usize| {
            let distances = graph.neighbours(cell).map(|other| cast.distance(&cells[cell].at, &cells[other].at));
            distances.sum::<f64>() / graph.neighbours(cell).len() as f64
        };
        let (heights, [low, high]) = stretched(&Vec::from_iter((0..cells.len()).map(apart)));
        marks
            .iter_mut()
            .enumerate()
            .for_each(|(cell, mark)| mark.position = [(cell % side) as f32, -((cell / side) as f32), 0.0]);
        let plane = |&column: &usize| {
            let (shares, ends) = stretched(&Vec::from_iter(rows.iter().map(|row| row[column])));
            Tile {
                shades: Some(shares.iter().map(|share| (255.0 * share) as u8).collect()),
                label: shortened(&self.space.data.features[column], 20),
                detail: ends.map(rounded).join(" to "),
                ..Tile::default()
            }
        };
        let planes = self.space.scaler.columns.iter().take(MOST_PLANES).map(plane);
        let end = side as f32 - 0.5;
        Net {
            layout: Layout { extent: [[-0.5, -end, 0.0], [end, 0.5, 0.0]], same_scale: true, ..Layout::default() },
            picture: Picture { marks, heights, tile: Some(0.62), ..Picture::default() },
            caption: format!(
                "The lattice on its U-matrix: the greyer a cell, the farther it is from its neighbours, from {} to {}. Grey ridges part clusters.",
                rounded(low),
                rounded(high)
            ),
            exhibits: vec![Exhibit::tiles(
                "Component planes: each feature over the lattice, stronger where it is higher",
                planes,
            )],
        }
    }
}
