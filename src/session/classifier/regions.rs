//! On two features, what a reader would answer everywhere.

use crate::classify::Model;
use crate::cluster::Space;
use crate::data::Dataset;
use crate::error::Result;
use crate::figure::{Layout, Regions};
use crate::session::cluster::Projection;

const CELLS: [usize; 2] = [240, 150];
/// How far the grid reaches beyond the rows, as a share of their extent.
const BEYOND: f32 = 0.3;

pub fn has_regions(model: &Model) -> bool {
    model.training.space.scaler.columns.len() == 2
}

pub fn projection(space: &Space) -> Projection {
    let columns = [0, 1].map(|axis| space.scaler.columns[axis.min(space.scaler.columns.len() - 1)]);
    Projection::Columns { columns, origin: columns.map(|column| space.scaler.means[column]) }
}

pub fn row_at(space: &Space, position: [f32; 2]) -> Vec<f64> {
    projection(space).slide(space, space.scaler.means.clone(), position)
}

pub async fn regions(model: &Model, layout: &Layout) -> Result<Regions> {
    let space = &model.training.space;
    let spans = [0, 1].map(|axis| layout.extent[1][axis] - layout.extent[0][axis]);
    let corner = [0, 1].map(|axis| layout.extent[0][axis] - BEYOND * spans[axis]);
    let cell = [0, 1].map(|axis| (1.0 + 2.0 * BEYOND) * spans[axis] / CELLS[axis] as f32);
    let middle = |index: usize| {
        [(0, index % CELLS[0]), (1, index / CELLS[0])]
            .map(|(axis, step)| corner[axis] + (step as f32 + 0.5) * cell[axis])
    };
    let grid = Dataset::new(
        (0..CELLS[0] * CELLS[1]).flat_map(|index| row_at(space, middle(index))).collect(),
        space.data.columns(),
    )?;
    let points = model.scaled(&grid).await?;
    let margins = model.classifier.margins(&points).await.unwrap_or_else(|| vec![false; points.len()]);
    let answers = model.classifier.predict(&points).await.classes.into_iter().zip(margins).collect();
    Ok(Regions { corner, cell, across: CELLS[0], answers })
}
