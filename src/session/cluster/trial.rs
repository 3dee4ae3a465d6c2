//! Runs of which only the result matters, for tables of experiments.

use super::quality::sampled_silhouette;
use super::{Change, ClusterSession, restarted};
use crate::error::Result;
use crate::score::{Contingency, Scores};
use crate::settings::Options;
use serde::Serialize;

/// The result of one run.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Trial {
    /// The number of clusters.
    pub count: usize,
    /// Agreement with the classes.
    pub scores: Option<Scores>,
    /// On a sample, if there are many rows.
    pub silhouette: Option<f64>,
    /// The method's own error at its last step.
    pub error: Option<f64>,
    /// The groups of classes that were judged alike.
    pub alike: Vec<Vec<String>>,
}

impl ClusterSession {
    /// Runs `options` to the end, on all rows that the `changes` leave, and scores the result.
    pub async fn trial(&self, options: &Options, changes: &[Change]) -> Result<Trial> {
        let (plan, basis) = self.plan(Some(options), &restarted(changes)).await?;
        let space = self.working_space(&plan, &basis, &()).await?;
        let method = plan.run(space.points.clone()).await?;
        let found = method.outcome(crate::cluster::Cast(&space)).await;
        plan.check_result(&space.points, &found.labels)?;
        let (silhouette, error) = (sampled_silhouette(&space.points, &found.labels).await, method.error().await);
        let mut trial = Trial { count: found.count, scores: None, silhouette, error, alike: Vec::new() };
        if let Some(classes) = &space.data.classes {
            let counted = Contingency::of(&found.labels, classes)?;
            let named =
                |(_, alike): (i32, Vec<usize>)| alike.into_iter().map(|class| classes.names[class].clone()).collect();
            (trial.scores, trial.alike) =
                (Some(counted.scores()), counted.judged_alike().into_iter().map(named).collect());
        }
        Ok(trial)
    }
}
