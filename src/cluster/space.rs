use crate::data::{Dataset, Preparation, Scaler, refuse_extremes};
use crate::distance::Points;
use crate::error::Result;
use crate::map::{Map, Tsne};
use crate::settings::{Setting, Settings};
use std::rc::Rc;

pub const SPACE: Setting =
    Setting::choice("space", "Cluster on", &[("features", "The features"), ("map", "The t-SNE map")])
        .help("The map keeps only who is near whom, which often parts groups better.");

pub fn is_on_map(settings: &Settings) -> bool {
    settings.choice(&SPACE) == "map"
}

/// Data made ready for clustering, with the way there and back.
#[derive(Clone)]
pub struct Space {
    /// The rows in their own units.
    pub data: Rc<Dataset>,
    /// How they were scaled.
    pub scaler: Scaler,
    /// The scaled rows.
    pub features: Rc<Points>,
    /// The map, if the method works on that.
    pub map: Option<Rc<Tsne>>,
    /// What the method works on: the features, or their positions on the map.
    pub points: Rc<Points>,
}

impl Space {
    /// Scales `data`.
    pub async fn new(data: Rc<Dataset>, preparation: &Preparation) -> Result<Self> {
        let scaler = Scaler::fit(&data, preparation).await?;
        let features = Rc::new(scaler.exact_points(&data).await);
        Ok(Self { points: features.clone(), features, data, scaler, map: None })
    }

    /// The same rows, to be clustered on their `map`.
    pub fn on_map(&self, map: Rc<Tsne>) -> Self {
        Self { points: map.positions.clone(), map: Some(map), ..self.clone() }
    }

    /// This space with more rows, scaled and placed like the old ones.
    pub async fn extended(&self, values: &[f64]) -> Result<Self> {
        let data = Rc::new(self.data.extended(values)?);
        refuse_extremes(&data)?;
        let features = Rc::new(self.scaler.exact_points(&data).await);
        let mut points = if self.map.is_some() { self.points.clone() } else { features.clone() };
        for (map, row) in self.map.iter().flat_map(|map| (self.data.rows()..data.rows()).map(move |row| (map, row))) {
            Rc::make_mut(&mut points).push(&map.position(features.values(row)));
            crate::pace::spend(self.data.values.len()).await;
        }
        Ok(Self { data, features, points, ..self.clone() })
    }

    /// A point in the terms in which it is stored: the data's own units, or its position on the map.
    pub fn outwards(&self, point: &[f32]) -> Vec<f64> {
        if self.map.is_some() { point.iter().map(|&along| along.into()).collect() } else { self.scaler.restore(point) }
    }

    /// The inverse of [`outwards`](Self::outwards), if `position` is such a position.
    pub fn inwards(&self, position: &[f64]) -> Option<Vec<f32>> {
        let point = match self.map {
            Some(_) => (position.len() == 2).then(|| position.iter().map(|&along| along as f32).collect()),
            None => (position.len() == self.data.columns()).then(|| self.scaler.apply(position)),
        };
        point.filter(|point| point.iter().all(|value| value.abs() < 1e15))
    }
}
