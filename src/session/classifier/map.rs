//! A reader's training rows on a map.

use super::{ClassifierSession, TrainedModel, regions};
use crate::cluster::{NO_CLUSTER, Shape, Space};
use crate::error::Result;
use crate::figure::{Layout, Mark, Picture};
use crate::quantile::quantile;
use crate::session::Figure;
use crate::session::cluster::{Axes, ClusterSession, MOST_PICTURED, Projection};
use crate::settings::Options;
use serde::Serialize;
use std::rc::Rc;

/// More pictures than this would keep the user waiting for t-SNE.
const MOST_FOR_TSNE: usize = 12_000;
const MOST_RINGS: usize = 1500;
const LONGEST_CAPTION: usize = 3;

/// The training rows, coloured by class.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ReaderMap {
    /// What to paint.
    pub figure: Figure,
    /// What it is.
    pub caption: String,
    /// The classes, in the order of their colours.
    pub classes: Vec<String>,
    /// Whether it shows the reader's answer everywhere, so that any place can be read.
    pub has_regions: bool,
}

pub struct Mapping {
    projection: Projection,
    space: Space,
    layout: Layout,
}

impl Mapping {
    /// Where `values` in the data's units lie.
    pub fn position(&self, values: &[f64]) -> [f32; 3] {
        self.projection.position(&self.space, values, &self.space.scaler.apply(values))
    }
}

impl TrainedModel {
    /// Two features as they are, many pictures by t-SNE as in the Cluster view, and anything else by PCA.
    pub(super) async fn mapping(&self, clusters: &ClusterSession) -> Result<Rc<Mapping>> {
        let own = &self.model.training.space;
        let make = async {
            let (rows, has_regions) = (own.data.rows(), regions::has_regions(&self.model));
            if self.model.training.full_ink.is_none()
                || has_regions
                || !(MOST_PICTURED + 1..MOST_FOR_TSNE).contains(&rows)
            {
                let projection =
                    if has_regions { regions::projection(own) } else { Projection::fit(Axes::Pca, own, &[]).await };
                let layout = Layout { same_scale: !has_regions, ..projection.layout(own, rows).await };
                return Ok(Mapping { projection, space: own.clone(), layout });
            }
            let (map, space) = clusters.plain_map().await?;
            let projection = Projection::Map { map, axes: 2 };
            let mut layout = projection.layout(&space, space.data.rows()).await;
            layout.positions = self.set.rows.iter().map(|&row| layout.positions[row]).collect();
            Ok(Mapping { projection, space: (*space).clone(), layout })
        };
        self.map.get((), make).await
    }
}

impl ClassifierSession {
    /// The map that a reader's explanations refer to. On two features it has the reader's regions.
    pub async fn map(&self, options: &Options, is_drawing: bool, clusters: &ClusterSession) -> Result<ReaderMap> {
        let trained = self.trained_for(options, is_drawing).await?;
        let (model, mapping) = (&trained.model, trained.mapping(clusters).await?);
        let (layout, names, has_regions) = (&mapping.layout, model.names(), regions::has_regions(model));
        let middle = |(rows, name): (Vec<usize>, &String)| {
            let along = |axis: usize| quantile(rows.iter().map(|&row| layout.positions[row][axis]), 0.5);
            ([along(0), along(1), 0.0], name.clone())
        };
        let is_tsne = layout.titles.is_empty();
        let is_captioned = is_tsne && names.iter().all(|name| name.chars().count() <= LONGEST_CAPTION);
        let landmarks = if has_regions { model.classifier.landmarks() } else { &[] };
        let picture = Picture {
            labels: model.training.classes.iter().map(|&class| class as i32).collect(),
            marks: landmarks.iter().take(MOST_RINGS).map(|&row| ring(layout.positions[row])).collect(),
            regions: if has_regions { Some(regions::regions(model, layout).await?) } else { None },
            captions: model.training.by_class().into_iter().zip(names).filter(|_| is_captioned).map(middle).collect(),
            ..Picture::default()
        };
        let caption = match () {
            _ if has_regions => "What it would answer everywhere, under the training rows.",
            _ if is_tsne => "The training rows by t-SNE. The reader measures in all features, not on this map.",
            _ => "The training rows by PCA. The reader measures in all features, not on this map.",
        };
        let classes = if is_captioned { Vec::new() } else { names.to_vec() };
        Ok(ReaderMap { figure: (layout.clone(), picture).into(), caption: caption.into(), classes, has_regions })
    }
}

fn ring(position: [f32; 3]) -> Mark {
    Mark { position, cluster: NO_CLUSTER, shape: Shape::Ring, ..Mark::default() }
}
