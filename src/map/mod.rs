//! Flat pictures of many-dimensional rows, which can also take new ones.

mod pca;
pub mod stress;
mod tsne;

pub use pca::Pca;
pub use tsne::{MapSettings, PERPLEXITY, Repulsion, TIGHTNESS, Tsne};

use crate::data::{Dataset, Preparation, SCALE, Scaler, WITHOUT, classical_mds};
use crate::distance::{DISTANCE, Points};
use crate::error::{Result, limit_rows};
use crate::pace::in_slices;
use crate::settings::{About, Options, Setting, Settings};
use ndarray::Array2;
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

    /// Where a step along a feature goes in the map, if that is the same everywhere.
    fn direction(&self, _feature: usize) -> Option<[f32; 2]> {
        None
    }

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

/// The `components` option.
pub const COMPONENTS: Setting = Setting::count("components", "Components", 1, 256)
    .default(2.0)
    .help("How many principal components are kept.")
    .advanced();

/// MDS holds a distance for every pair.
const MOST_SCALED: usize = 4000;

/// The kinds of map.
pub const MAPS: &[About] = &[
    About {
        name: "pca",
        label: "PCA",
        summary: "The directions of greatest variance.",
        settings: &[DISTANCE, SCALE, WITHOUT, COMPONENTS],
    },
    About {
        name: "mds",
        label: "MDS",
        summary: "Classical scaling: keeps the distances as well as a projection can.",
        settings: &[DISTANCE, SCALE, WITHOUT],
    },
    About {
        name: "tsne",
        label: "t-SNE",
        summary: "Keeps each row near its neighbours.",
        settings: &[DISTANCE, SCALE, WITHOUT, PERPLEXITY, TIGHTNESS],
    },
];

/// Rows on a map.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Mapped {
    /// A row for each row, and a column for each axis.
    pub positions: Array2<f64>,
    /// For PCA, each axis's share of the variance, and its loadings with a row for each of the data's features.
    pub axes: Option<(Vec<f64>, Array2<f64>)>,
}

/// The rows on the map that `options` name.
pub async fn map(data: &Dataset, options: &Options) -> Result<Mapped> {
    let (kind, settings) = Settings::check(options, MAPS, &[])?;
    let (kind, preparation, rows) = (MAPS[kind].name, Preparation::chosen(&settings), data.rows());
    if kind == "mds" {
        limit_rows("MDS", rows, MOST_SCALED, "PCA gives the same map under Euclidean distance.")?;
    }
    let scaler = Scaler::fit(data, &if kind == "mds" { preparation.for_pairs() } else { preparation }).await?;
    let points = Rc::new(scaler.points(data).await);
    let positions = match kind {
        "pca" => return Ok(principal_components(data, &scaler, &points, settings.count(&COMPONENTS)).await),
        "tsne" => Tsne::fit(points, MapSettings::chosen(&settings), |_| {}).await?.positions.matrix().mapv(f64::from),
        _ if rows < 2 => Array2::zeros((rows, 2)),
        _ => classical_mds(&Array2::from_shape_fn((rows, rows), |(a, b)| points.exact(a, b) * points.unit())).await,
    };
    Ok(Mapped { positions, axes: None })
}

async fn principal_components(data: &Dataset, scaler: &Scaler, points: &Points, count: usize) -> Mapped {
    let pca = Pca::fit_first(points, count).await;
    let (scores, unit) = (pca.scores_of(points, count).await, points.unit());
    let mut positions = Vec::with_capacity(points.len() * count);
    (0..points.len()).for_each(|row| positions.extend(scores.values(row).iter().map(|&score| f64::from(score) * unit)));
    let positions = Array2::from_shape_vec((points.len(), count), positions).expect("the rows are whole");
    let mut loadings = Array2::zeros((data.columns(), count));
    for axis in 0..count {
        let weights = scaler.columns.iter().zip(pca.loadings(axis));
        weights.for_each(|(&feature, &weight)| loadings[[feature, axis]] = weight.into());
    }
    let shares = (0..count).map(|axis| pca.shares.get(axis).map_or(0.0, |&share| share.into())).collect();
    Mapped { positions, axes: Some((shares, loadings)) }
}
