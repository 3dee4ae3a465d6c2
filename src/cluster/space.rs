use crate::data::{Dataset, Preparation, Scaler, refuse_extremes};
use crate::distance::{Distance, Points};
use crate::error::Result;
use std::rc::Rc;

/// Data made ready for clustering, with the way there and back.
#[derive(Clone)]
pub struct Space {
    /// The rows in their own units.
    pub data: Rc<Dataset>,
    /// How they were scaled.
    pub scaler: Scaler,
    /// The scaled rows.
    pub features: Rc<Points>,
}

impl Space {
    /// Scales `data`.
    pub async fn new(data: Rc<Dataset>, preparation: &Preparation) -> Result<Self> {
        let scaler = Scaler::fit(&data, preparation).await?;
        Ok(Self { features: Rc::new(scaler.points(&data).await), data, scaler })
    }

    /// The points that a method works on.
    pub fn points(&self) -> &Rc<Points> {
        &self.features
    }

    /// What a distance between points is multiplied by to be reported.
    pub fn unit(&self) -> f64 {
        if self.scaler.distance == Distance::Cosine { 1.0 } else { self.scaler.unit }
    }

    /// This space with more rows, scaled like the old ones.
    pub async fn extended(&self, values: &[f64]) -> Result<Self> {
        let data = Rc::new(self.data.extended(values)?);
        refuse_extremes(&data)?;
        Ok(Self { features: Rc::new(self.scaler.points(&data).await), data, scaler: self.scaler.clone() })
    }

    /// A point in the terms in which it is stored: the data's own units.
    pub fn outwards(&self, point: &[f32]) -> Vec<f64> {
        self.scaler.restore(point)
    }

    /// The inverse of [`outwards`](Self::outwards), if `place` has the right number of values.
    pub fn inwards(&self, place: &[f64]) -> Option<Vec<f32>> {
        (place.len() == self.data.columns()).then(|| self.scaler.apply(place))
    }
}
