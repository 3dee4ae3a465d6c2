//! Flat pictures of many-dimensional rows, which can also place new ones.

mod pca;
mod tsne;

pub use pca::{Pca, covariance, principal_axes};
pub use tsne::{MapSettings, PERPLEXITY, TIGHTNESS, Tsne};

use crate::data::{Dataset, Preparation, SCALE, Scaler, WITHOUT};
use crate::distance::DISTANCE;
use crate::error::Result;
use crate::settings::{About, Options, Settings};
use std::rc::Rc;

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

/// The rows' places on the map that `options` name, as x, y, x, y…
pub async fn map(data: &Dataset, options: &Options) -> Result<Vec<f64>> {
    let (kind, settings) = Settings::check(options, MAPS, &[])?;
    let points = Rc::new(Scaler::fit(data, &Preparation::chosen(&settings)).await?.points(data).await);
    if MAPS[kind].name == "tsne" {
        let map = Tsne::fit(points, MapSettings::chosen(&settings), |_| {}).await?;
        return Ok(map.places.matrix().iter().map(|&along| along.into()).collect());
    }
    let places = Pca::fit(&points).await.flat_places(&points).await;
    Ok(places.as_flattened().iter().map(|&along| f64::from(along) * points.unit()).collect())
}
