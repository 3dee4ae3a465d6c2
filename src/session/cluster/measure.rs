//! What a lesson's questions can ask about a frame.

use super::quality::sampled_silhouette;
use super::{Axes, Frame};
use crate::error::{Error, Result, refuse};
use crate::words::counted;
use serde::{Deserialize, Serialize};

/// A number that describes a frame.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Measure {
    /// The number of clusters that hold a row.
    Clusters,
    /// The rows in no cluster.
    Noise,
    /// The rows in the largest cluster.
    Largest,
    /// The rows in the smallest.
    Smallest,
    /// The run's last step.
    Steps,
    /// What the method lowers, summed over the rows: for k-means, the SSE.
    Error,
    /// The mean silhouette.
    Silhouette,
    /// The adjusted Rand index.
    Ari,
    /// Normalised mutual information.
    Nmi,
    /// Purity, in percent.
    Purity,
}

/// Where a centre is drawn.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Target {
    /// What the map's axes read there.
    pub values: [f64; 2],
    /// How far a guess is from it: √((Δx / width)² + (Δy / height)²) of the map, in percent.
    pub miss: f32,
}

impl Frame {
    /// The value of a `measure`, or why there is none.
    pub async fn value_of(&self, measure: Measure) -> Result<f64> {
        let sizes = || self.clusters().map(|(_, size)| size);
        let labels = &self.scene.labels;
        let scores = || self.classes_by(|row| labels[row]).map(|counted| counted.scores());
        let no_classes = "These rows have no classes to score against.";
        let whole = |count: usize| (Some(count as f64), "");
        let (value, lack) = match measure {
            Measure::Clusters => whole(sizes().count()),
            Measure::Noise => whole(labels.len() - sizes().sum::<usize>()),
            Measure::Largest => whole(sizes().max().unwrap_or(0)),
            Measure::Smallest => whole(sizes().min().unwrap_or(0)),
            Measure::Steps => whole(self.end()),
            Measure::Error => (self.clustering().await.error, "This method has no sum of errors at this step."),
            Measure::Silhouette => {
                (sampled_silhouette(&self.space.points, labels).await, "A silhouette needs two clusters or more.")
            }
            Measure::Ari => (scores().map(|scores| scores.ari), no_classes),
            Measure::Nmi => (scores().map(|scores| scores.nmi), no_classes),
            Measure::Purity => (scores().map(|scores| 100.0 * scores.purity), no_classes),
        };
        value.ok_or_else(|| Error::Input(lack.into()))
    }

    /// Where a `centre` is, counted from 0, and how far a `guess` is from it.
    pub async fn target(&self, centre: usize, guess: [f64; 2]) -> Result<Target> {
        if self.axes == Axes::Solid {
            refuse!("A click needs a flat map. Choose other axes.");
        }
        let (marks, [low, high]) = (self.marks().await.0, self.layout.extent);
        let Some(mark) = marks.get(centre) else {
            refuse!("This step has {}, so there is no centre {}.", counted(marks.len(), "centre"), centre + 1)
        };
        let guess = self.layout.position_of(guess);
        let [across, up] = [0, 1].map(|axis| (guess[axis] - mark.position[axis]) / (high[axis] - low[axis]));
        Ok(Target {
            values: self.layout.values_at([mark.position[0], mark.position[1]]),
            miss: 100.0 * across.hypot(up),
        })
    }
}
