//! Charts about the run on screen: its rows' silhouettes, their k-distances, and the variance of their components.

use super::Frame;
use crate::distance::Neighbours;
use crate::error::Result;
use crate::exhibit::{Chart, Plot, Series};
use crate::map::Pca;
use crate::order::Order;
use crate::random::sample_rows;
use crate::words::{grouped, hundredths, rounded};
use serde::Serialize;

const MOST_BARS: usize = 600;
const MOST_REACHES: usize = 1000;

/// What the rows say about the clusters.
#[derive(Debug, Clone, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Diagnosis {
    /// A bar for each row, cluster by cluster.
    pub silhouettes: Option<Chart>,
    /// The row of each bar.
    pub rows: Vec<usize>,
    /// For a method with minPts. Its level is ε.
    pub k_distances: Option<Chart>,
}

impl Frame {
    /// The silhouette of each row, and the k-distance plot.
    pub async fn diagnosis(&self) -> Result<Diagnosis> {
        let (points, labels, measures) = (&self.space.points, &self.scene.labels, self.measures().await?);
        let (mut widths, mut scratch) = (Vec::new(), Vec::new());
        for row in sample_rows(labels.len(), MOST_BARS).into_iter().filter(|&row| labels[row] >= 0) {
            widths.push((row, measures.widths.of(points, row, labels[row], &mut scratch).await.silhouette()));
        }
        widths.retain(|(_, width)| !width.is_nan());
        widths.order_by(|a, b| labels[a.0].cmp(&labels[b.0]).then(b.1.total_cmp(&a.1)));
        let bars =
            Vec::from_iter(widths.iter().zip(1..).map(|(&(row, width), place)| (row, [f64::from(place), width])));
        let series = bars.chunk_by(|a, b| labels[a.0] == labels[b.0]).map(|own| Series {
            plot: Plot::Bars,
            cluster: Some(labels[own[0].0]),
            ..Series::new("", own.iter().map(|(_, bar)| *bar))
        });
        let mean = widths.iter().map(|(_, width)| width).sum::<f64>() / widths.len() as f64;
        let across =
            if labels.len() > MOST_BARS { format!("{} random rows", grouped(bars.len())) } else { "Rows".into() };
        let chart = Chart {
            level: Some((mean, format!("mean {}", hundredths(mean)))),
            ..Chart::new("Silhouette of each row", &across, series)
        };
        Ok(Diagnosis {
            silhouettes: (!bars.is_empty()).then_some(chart),
            rows: bars.iter().map(|(row, _)| *row).collect(),
            k_distances: self.k_distances().await,
        })
    }

    async fn k_distances(&self) -> Option<Chart> {
        let (points, settings) = (&self.space.points, self.method.as_ref()?.automatic());
        let setting = |name: &str| settings.iter().find(|(own, _)| *own == name).map(|(_, value)| *value);
        let (min_rows, mut reaches) = (setting("minRows")? as usize, Vec::new());
        let neighbours = Neighbours::of(points).await;
        for row in sample_rows(points.len(), MOST_REACHES) {
            reaches.push(neighbours.reach(row, min_rows).await * points.unit());
        }
        reaches.order_by(f64::total_cmp);
        let curve = Series::new(
            "",
            reaches.iter().zip(1..).map(|(&reach, rank)| [100.0 * f64::from(rank) / reaches.len() as f64, reach]),
        );
        let level = setting("eps").map(|eps| (eps, format!("↕ ε = {}", rounded(eps))));
        Some(Chart {
            level,
            ..Chart::new(&format!("k-distance, for minPts = {min_rows}"), "% of the rows, nearest first", [curve])
        })
    }

    /// The share of the variance along each principal axis, and along all up to it.
    pub async fn scree(&self) -> Result<Option<Chart>> {
        let (space, count) = (&self.run.space, self.space.scaler.columns.len());
        if count < 3 || space.data.distances.is_some() {
            return Ok(None);
        }
        let pca = self.run.components.get((), async { Ok(Pca::fit(&space.features).await) }).await?;
        let each = Vec::from_iter(
            pca.shares.iter().take(count).zip(1..).map(|(&share, axis)| [f64::from(axis), 100.0 * f64::from(share)]),
        );
        let together = each.iter().map(|&[axis, _]| [axis, each[..axis as usize].iter().map(|[_, share]| share).sum()]);
        let series =
            [Series { plot: Plot::Bars, ..Series::new("Each", each.clone()) }, Series::new("Up to here", together)];
        let marker = space.components.as_ref().map(|kept| kept.shares.len() as f64 + 0.5);
        Ok(Some(Chart { marker, ..Chart::new("Scree plot: % of the variance", "Principal component", series) }))
    }
}
