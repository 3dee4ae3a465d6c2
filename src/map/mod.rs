//! Flat pictures of many-dimensional rows, which can also take new ones.

mod pca;
pub mod stress;
mod tsne;

pub use pca::Pca;
pub use tsne::{MapSettings, PERPLEXITY, TIGHTNESS, Tsne};

use crate::data::{Dataset, Preparation, SCALE, Scaler, WITHOUT};
use crate::distance::{DISTANCE, Points};
use crate::error::Result;
use crate::pace::in_slices;
use crate::settings::{About, Options, Settings};
use std::rc::Rc;

/// A map that has been fitted to some scaled rows.
pub trait Map {
    /// Where a new point lies. Axes that the map lacks are 0.
    fn position(&self, point: &[f32]) -> [f32; 3];

    /// Where a row lies that may be one of those fitted.
    fn position_of_row(&self, _row: usize, point: &[f32]) -> [f32; 3] {
        self.position(point)
    }

    /// The title of an axis, if it means anything.
    fn title(&self, axis: usize) -> Option<String>;

    /// Whether it is a projection, which keeps lengths along its axes.
    fn is_linear(&self) -> bool;

    /// The point that lies at `target` and is otherwise like `point`, if there is a way back from the map.
    fn slide(&self, point: &[f32], target: [f32; 2]) -> Option<Vec<f32>>;
}

/// Where all `points` lie on a `map`.
pub async fn positions(map: &dyn Map, points: &Points) -> Vec<[f32; 3]> {
    let mut positions = Vec::with_capacity(points.len());
    let position = |row: usize| map.position_of_row(row, points.values(row));
    in_slices(points.len(), 8 * points.columns() + 64, |rows| positions.extend(rows.map(position))).await;
    positions
}

/// The kinds of map.
pub const MAPS: &[About] = &[
    About {
        name: "pca",
        label: "PCA",
        summary: "The two directions of greatest variance.",
        settings: &[DISTANCE, SCALE, WITHOUT],
    },
    About {
        name: "tsne",
        label: "t-SNE",
        summary: "Keeps each row near its neighbours.",
        settings: &[DISTANCE, SCALE, WITHOUT, PERPLEXITY, TIGHTNESS],
    },
];

/// The rows' positions on the map that `options` name, as x, y, x, y…
pub async fn map(data: &Dataset, options: &Options) -> Result<Vec<f64>> {
    let (kind, settings) = Settings::check(options, MAPS, &[])?;
    let points = Rc::new(Scaler::fit(data, &Preparation::chosen(&settings)).await?.points(data).await);
    let map: Box<dyn Map> = match MAPS[kind].name {
        "tsne" => Box::new(Tsne::fit(points.clone(), MapSettings::chosen(&settings), |_| {}).await?),
        _ => Box::new(Pca::fit(&points).await),
    };
    let unit = if map.is_linear() { points.unit() } else { 1.0 };
    Ok(positions(&*map, &points)
        .await
        .iter()
        .flat_map(|&[x, y, _]| [x, y].map(|along| f64::from(along) * unit))
        .collect())
}
