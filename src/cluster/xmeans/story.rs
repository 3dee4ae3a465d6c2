use super::MAX_K;
use super::algorithm::{Phase, XMeans};
use crate::cluster::{Annotations, Cast, Edge, Prototype, Pseudocode, Scene, Shape, Story, Subject};
use crate::exhibit::{Cell, Chart, Exhibit, Series};
use crate::formula::{Formula, number, whole};
use crate::words::{counted, rounded};
use async_trait::async_trait;

impl XMeans {
    /// `BIC = ln L − (p/2) ln n`, for so many `clusters` of so many `rows`.
    fn working(&self, name: &str, bic: f64, clusters: usize, rows: usize) -> Option<Formula> {
        let parameters = self.bic.parameters(clusters as f64);
        let [fit, price, bic] =
            [bic + parameters / 2.0 * (rows as f64).ln(), parameters, Some(bic).filter(|bic| bic.is_finite())?]
                .map(number);
        Some(Formula::new(format!("{name} = ln L − p/2 ln n = {fit} − {price}/2 ln {} = {bic}", whole(rows))))
    }

    /// A cluster's two scores, if it was just tried.
    fn trial(&self, cluster: usize) -> Vec<Formula> {
        let Some(trial) = self.trials.get(cluster).filter(|_| self.phase == Phase::Tried) else { return Vec::new() };
        let scores = [("BIC₁", "whole"), ("BIC₂", "split")].into_iter().zip(trial.bics).zip(1..);
        let working = |(((name, state), bic), clusters)| {
            Some(self.working(name, bic, clusters, trial.rows.len())?.so(format!("cluster {} {state}", cluster + 1)))
        };
        scores.filter_map(working).collect()
    }

    fn show_trials(&self, scene: &mut Scene, shown: &mut Annotations) {
        let (kept, mut rows) =
            (self.kept(), vec![["Cluster", "BIC whole", "BIC split", "Error falls", "Kept"].map(Cell::from).to_vec()]);
        let points = self.model.lloyd.points();
        for (cluster, trial) in self.trials.iter().enumerate() {
            let Some(halves) = &trial.halves else { continue };
            let [whole, split] = trial.bics.map(|bic| if bic.is_finite() { rounded(bic) } else { "none".into() });
            let is_kept = kept.contains(&cluster);
            scene.prototypes[cluster].fresh = is_kept;
            scene.prototypes[cluster].caption =
                (is_kept || self.trials.len() <= 8).then(|| format!("BIC {whole} → {split}"));
            let ends = [scene.prototypes.len(), scene.prototypes.len() + 1];
            scene.edges.push(Edge { ends, weak: !is_kept, ..Edge::default() });
            let hulls = halves.members.iter().map(|rows| rows.iter().map(|&row| row as u32).collect());
            shown.hulls.extend(hulls.filter(|_| is_kept));
            scene.prototypes.extend(
                (0..2).map(|half| Prototype::new(Shape::Ghost, halves.centres.values(half).to_vec(), cluster as i32)),
            );
            rows.push(
                [
                    (cluster + 1).to_string(),
                    whole,
                    split,
                    rounded(points.total(trial.lost_error)),
                    if is_kept { "yes" } else { "no" }.into(),
                ]
                .map(Cell::from)
                .to_vec(),
            );
        }
        shown.formulas = self.trial(kept.first().copied().unwrap_or(0));
        shown.exhibits.push(Exhibit::Table { title: "Splits tried".into(), rows });
    }
}

#[async_trait(?Send)]
impl Story for XMeans {
    fn next_label(&self) -> &'static str {
        match self.upcoming() {
            Some(Phase::Tried) => "Try splits",
            Some(Phase::Refined) => "Split, refine",
            _ => "Choose k",
        }
    }

    fn pseudocode(&self) -> Pseudocode {
        let lit = match self.phase {
            Phase::Refined if self.history.len() > 1 => vec![0, 2],
            Phase::Refined => vec![0],
            Phase::Tried => vec![1],
            Phase::Chosen => vec![3],
        };
        let keep = match self.keep_all {
            true => "Keep the splits that raise their BIC, and repeat from 1",
            false => "Keep the split that lowers the error most, and repeat from 1",
        };
        let lines = [
            "Run k-means, and score it by BIC",
            "Try each cluster as two",
            keep,
            "Return to the k with the highest BIC",
        ];
        Pseudocode { lines: lines.to_vec(), lit }
    }

    fn sentence(&self, _: Cast) -> String {
        let (clusters, bic) = (counted(self.model.k(), "cluster"), rounded(self.model.bic));
        match self.phase {
            _ if !self.model.bic.is_finite() => format!("With {clusters}, no row is left over to score the fit by."),
            Phase::Refined => format!("k-means settled with {clusters}; the overall BIC is {bic}."),
            Phase::Tried if self.kept().is_empty() => {
                "Each cluster was tried as two, and no split is worth keeping.".into()
            }
            Phase::Tried if self.keep_all => {
                format!("Each cluster was tried as two; {} raised the local BIC.", counted(self.kept().len(), "split"))
            }
            Phase::Tried => format!(
                "Each cluster was tried as two; splitting cluster {} lowers the error most.",
                self.kept()[0] + 1
            ),
            Phase::Chosen => format!("The best overall BIC, {bic}, was that with {clusters}."),
        }
    }

    async fn scene(&self) -> Scene {
        let mut scene = self.model.lloyd.scene();
        if self.phase == Phase::Chosen && self.model.k() == self.max_k && self.history.len() > 1 {
            scene.notes.push("The best BIC is at the most clusters allowed, so more might score higher.".into());
        }
        scene
    }

    async fn annotations(&self, scene: &mut Scene, _: Cast<'_>) -> Annotations {
        let (lloyd, mut shown) = (&self.model.lloyd, Annotations::default());
        shown.sites = scene.prototypes.iter().map(|centre| centre.at.clone()).collect();
        if self.phase == Phase::Tried {
            self.show_trials(scene, &mut shown);
        } else {
            let clusters = lloyd.sizes().iter().filter(|&&size| size > 0).count();
            shown.formulas.extend(self.working("BIC", self.model.bic, clusters, scene.labels.len()));
        }
        let curve =
            Chart::new("Overall BIC (higher is better)", "Clusters", [Series::new("", self.history.iter().copied())]);
        let chart = Exhibit::Chart(Chart { marker: Some(self.model.k() as f64), ..curve });
        shown.exhibits.extend((self.history.len() > 1).then_some(chart));
        shown
    }

    async fn arithmetic(&self, subject: Subject, scene: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        match subject {
            Subject::Prototype(cluster) if self.phase == Phase::Tried => self.trial(cluster),
            _ => self.model.lloyd.arithmetic(subject, scene, cast),
        }
    }

    fn automatic(&self) -> Vec<(&'static str, f64)> {
        vec![(MAX_K.name, self.max_k as f64)]
    }
}
