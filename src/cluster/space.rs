use super::Scene;
use crate::data::{Dataset, Preparation, Scaler, refuse_extremes};
use crate::distance::Points;
use crate::error::Result;
use crate::map::{Map, Pca, Tsne};
use crate::pace::in_slices;
use crate::settings::{Setting, Settings};
use std::rc::Rc;

pub const SPACE: Setting = Setting::choice(
    "space",
    "Cluster on",
    &[("features", "The features"), ("components", "The first principal components"), ("map", "The t-SNE map")],
)
.help("The t-SNE map keeps only who is near whom. That often parts groups better, but it can also invent gaps.");

/// Whether the method works on the features. All other spaces are Euclidean.
pub fn is_on_features(settings: &Settings) -> bool {
    settings.choice(&SPACE) == "features"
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
    /// The principal components, if it works on those.
    pub components: Option<Rc<Pca>>,
    /// What the method works on: the features, their scores, or their positions on the map.
    pub points: Rc<Points>,
}

impl Space {
    /// Scales `data`.
    pub async fn new(data: Rc<Dataset>, preparation: &Preparation) -> Result<Self> {
        let scaler = Scaler::fit(&data, preparation).await?;
        let features = Rc::new(scaler.exact_points(&data).await);
        Ok(Self { points: features.clone(), features, data, scaler, map: None, components: None })
    }

    /// The same rows, to be clustered on their `map`.
    pub fn on_map(&self, map: Rc<Tsne>) -> Self {
        Self { points: map.positions.clone(), map: Some(map), ..self.clone() }
    }

    /// The same rows, to be clustered on their first `count` principal components.
    pub async fn on_components(&self, count: usize) -> Self {
        let pca = Rc::new(Pca::fit_first(&self.features, count.min(self.scaler.columns.len())).await);
        Self { points: scores(&pca, &self.features).await, components: Some(pca), ..self.clone() }
    }

    /// This space with more rows, scaled and placed like the old ones.
    pub async fn extended(&self, values: &[f64]) -> Result<Self> {
        let data = Rc::new(self.data.extended(values)?);
        refuse_extremes(&data)?;
        let features = Rc::new(self.scaler.exact_points(&data).await);
        let mut points = match &self.components {
            Some(pca) => scores(pca, &features).await,
            None if self.map.is_some() => self.points.clone(),
            None => features.clone(),
        };
        for (map, row) in self.map.iter().flat_map(|map| (self.data.rows()..data.rows()).map(move |row| (map, row))) {
            Rc::make_mut(&mut points).push(&map.position(features.values(row)));
            crate::pace::spend(self.data.values.len()).await;
        }
        Ok(Self { data, features, points, ..self.clone() })
    }

    /// This space with its first rows `moved` to these points. On a map, only their positions there change.
    pub fn with_points(&self, moved: &Points) -> Self {
        let (mut points, mut data) = (self.points.measured_by(self.points.distance()), (*self.data).clone());
        for row in (0..moved.len()).filter(|&row| moved.values(row) != self.points.values(row)) {
            points.set(row, moved.values(row));
            let [to, from] = [moved, &self.points].map(|points| self.outwards(points.values(row)));
            let values = data.values.row_mut(row).into_iter().filter(|_| self.map.is_none());
            values.zip(to.iter().zip(from)).for_each(|(value, (to, from))| *value += to - from);
        }
        let points = Rc::new(points);
        let mut features =
            if Rc::ptr_eq(&self.points, &self.features) { points.clone() } else { self.features.clone() };
        for row in (0..moved.len()).filter(|_| self.components.is_some()) {
            Rc::make_mut(&mut features).set(row, &self.scaler.apply(data.row(row)));
        }
        Self { data: Rc::new(data), features, points, ..self.clone() }
    }

    /// The mean, in the data's units, of those of the first `rows` that `group` puts in each of `count` groups.
    pub async fn means(
        &self,
        rows: usize,
        count: usize,
        group: impl Fn(usize) -> Option<usize>,
    ) -> Vec<Option<Vec<f64>>> {
        let (data, fill) = (&self.data, &self.scaler.means);
        let mut totals = vec![(0.0, vec![0.0; data.columns()]); count];
        in_slices(rows, 2 * data.columns(), |rows| {
            for (row, group) in rows.filter_map(|row| Some((row, group(row)?))) {
                let (size, sums) = &mut totals[group];
                *size += 1.0;
                sums.iter_mut()
                    .zip(data.row(row).iter().zip(fill))
                    .for_each(|(sum, (value, fill))| *sum += if value.is_nan() { fill } else { value });
            }
        })
        .await;
        totals
            .into_iter()
            .map(|(size, sums)| (size > 0.0).then(|| sums.iter().map(|sum| sum / size).collect()))
            .collect()
    }

    /// Each prototype in the data's units. On the t-SNE map that is the mean of its rows, or else its nearest row.
    pub async fn prototype_rows(&self, scene: &Scene) -> Vec<Vec<f64>> {
        if self.map.is_none() {
            return scene.prototypes.iter().map(|prototype| self.outwards(&prototype.at)).collect();
        }
        let (points, prototypes) = (&self.points, scene.prototype_points(&self.points));
        let nearest = |at| (0..points.len()).min_by_key(|&row| points.distance().cost(points.row(row), at).to_bits());
        let means = self.means(scene.labels.len(), prototypes.len(), |row| scene.owner(row)).await;
        let row = |(mean, at): (Option<Vec<f64>>, _)| {
            mean.unwrap_or_else(|| self.data.row(nearest(at).unwrap_or(0)).to_vec())
        };
        means.into_iter().zip(prototypes.rows()).map(row).collect()
    }

    /// A point in the terms in which it is stored: the data's own units, or its position on the map.
    pub fn outwards(&self, point: &[f32]) -> Vec<f64> {
        match &self.components {
            Some(pca) => self.scaler.restore(&pca.restore(point)),
            None if self.map.is_some() => point.iter().map(|&along| along.into()).collect(),
            None => self.scaler.restore(point),
        }
    }

    /// The inverse of [`outwards`](Self::outwards), if `position` is such a position.
    pub fn inwards(&self, position: &[f64]) -> Option<Vec<f32>> {
        let point = match self.map {
            Some(_) => (position.len() == 2).then(|| position.iter().map(|&along| along as f32).collect()),
            None => (position.len() == self.data.columns()).then(|| self.scaler.apply(position)),
        };
        let point = point.map(|point| self.components.as_ref().map_or(point.clone(), |pca| pca.scores(&point)));
        point.filter(|point| point.iter().all(|value| value.abs() < 1e15))
    }
}

async fn scores(pca: &Pca, features: &Points) -> Rc<Points> {
    Rc::new(pca.scores_of(features, pca.shares.len()).await)
}
