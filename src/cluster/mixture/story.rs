use super::algorithm::{MOST_ROUNDS, Mixture};
use super::gaussian::Gaussian;
use crate::cluster::{Algorithm, Prototype, Scene, Shape, SklearnEquivalent, Story, shortfall};
use crate::error::Result;
use crate::words::{counted, rounded};
use async_trait::async_trait;

#[async_trait(?Send)]
impl Story for Mixture {
    fn next_label(&self) -> &'static str {
        if self.is_e_step_next() { "Share the rows" } else { "Refit ellipses" }
    }

    fn sentence(&self) -> String {
        match self.likelihoods.last() {
            None => format!("{} start around the clusters of k-means.", counted(self.gaussians.len(), "ellipse")),
            Some(_) if self.is_e_step_next() => {
                "Each ellipse took the place, size and tilt of its share of the rows.".into()
            }
            Some(_) if self.has_settled() => format!(
                "The likelihood has stopped rising: settled after {}.",
                counted(self.likelihoods.len() - 1, "round")
            ),
            Some(&mean) => format!(
                "Each row was shared among the ellipses by how likely each makes it; the log-likelihood per row is {}.",
                rounded(mean)
            ),
        }
    }

    async fn scene(&self) -> Scene {
        let ellipse = |(gaussian, cluster): (&Gaussian, i32)| Prototype {
            spread: gaussian
                .cholesky
                .columns()
                .into_iter()
                .map(|axis| axis.iter().map(|&along| along as f32).collect())
                .collect(),
            ..Prototype::new(Shape::Centre, gaussian.mean.clone(), cluster)
        };
        let mut notes =
            if self.gaussians.len() < self.k { shortfall(self.gaussians.len(), self.k) } else { Vec::new() };
        notes.extend(
            (self.is_done() && !self.has_settled())
                .then(|| format!("Stopped after {MOST_ROUNDS} rounds, while the likelihood was still rising.")),
        );
        Scene {
            labels: self.labels.clone(),
            prototypes: self.gaussians.iter().zip(0..).map(ellipse).collect(),
            notes,
            ..Scene::default()
        }
    }

    async fn sklearn_equivalent(&self) -> Result<SklearnEquivalent> {
        super::sklearn::equivalent(self).await
    }
}
