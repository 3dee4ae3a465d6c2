//! Runs of which only the result matters, for tables of experiments.

use super::quality::sampled_silhouette;
use super::{Change, ClusterSession, restarted};
use crate::error::Result;
use crate::exhibit::{Chart, Exhibit, Series};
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
        let space = self.working_space(&plan, &basis, &|_| {}).await?;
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

    /// The silhouette and the error for a range of k around that of `options`.
    pub async fn sweep(&self, options: &Options, changes: &[Change]) -> Result<Vec<Exhibit>> {
        let (plan, (_, added)) = self.plan(Some(options), &restarted(changes)).await?;
        let data = self.data_with(&added).await?;
        let k = plan.settings.count(&crate::cluster::K);
        let most = (2 * k).max(10).min(data.rows().saturating_sub(1));
        // One start's luck would show as a bump in the curves.
        let has_starts = plan.entry.about.settings.iter().any(|setting| setting.name == "restarts");
        let starts = (2_000_000 / data.values.len().max(1)).clamp(2, 10);
        let options = &match options.get("restarts") {
            None if has_starts => options.clone().with("restarts", starts),
            _ => options.clone(),
        };
        let (mut silhouettes, mut errors) = (Vec::new(), Vec::new());
        for tried in (2..=most).step_by(most.div_ceil(20).max(1)) {
            let trial = self.trial(&options.clone().with("k", tried), changes).await?;
            silhouettes.extend(trial.silhouette.map(|mean| [tried as f64, mean]));
            errors.extend(trial.error.map(|error| [tried as f64, error]));
        }
        let Some(&[best, mean]) = silhouettes.iter().max_by(|a, b| a[1].total_cmp(&b[1])) else {
            return Ok(vec![Exhibit::text("There are too few distinct rows to compare numbers of clusters.")]);
        };
        let chart = |title, points| {
            Exhibit::Chart(Chart { marker: Some(k as f64), ..Chart::new(title, "Clusters", [Series::new("", points)]) })
        };
        let verdict = Exhibit::text(format!("The silhouette is highest, {mean:.2}, with {best} clusters."));
        Ok(vec![verdict, chart("Silhouette", silhouettes), chart(plan.error_title(), errors)])
    }
}
