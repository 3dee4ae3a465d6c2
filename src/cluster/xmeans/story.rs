use super::algorithm::{Phase, XMeans};
use crate::cluster::{Edge, Prototype, Scene, Shape, Story};
use crate::exhibit::{Cell, Chart, Exhibit, Series};
use crate::words::{counted, rounded};
use async_trait::async_trait;

impl XMeans {
    fn show_trials(&self, scene: &mut Scene) {
        let (kept, mut rows) =
            (self.kept(), vec![["Cluster", "BIC whole", "BIC split", "Kept"].map(Cell::from).to_vec()]);
        for (cluster, trial) in self.trials.iter().enumerate() {
            let Some(halves) = &trial.halves else { continue };
            let [whole, split] = trial.bics.map(|bic| if bic.is_finite() { rounded(bic) } else { "none".into() });
            let is_kept = kept.contains(&cluster);
            scene.prototypes[cluster].fresh = is_kept;
            scene.prototypes[cluster].caption =
                (is_kept || self.trials.len() <= 8).then(|| format!("BIC {whole} → {split}"));
            scene.edges.push(Edge { ends: [scene.prototypes.len(), scene.prototypes.len() + 1], weak: !is_kept });
            scene.prototypes.extend(
                (0..2).map(|half| Prototype::new(Shape::Ghost, halves.centres.values(half).to_vec(), cluster as i32)),
            );
            rows.push(
                [(cluster + 1).to_string(), whole, split, if is_kept { "yes" } else { "no" }.into()]
                    .map(Cell::from)
                    .to_vec(),
            );
        }
        scene.exhibits.push(Exhibit::Table { title: "Splits tried".into(), rows });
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

    fn sentence(&self) -> String {
        let (clusters, bic) = (counted(self.model.k(), "cluster"), rounded(self.model.bic));
        match self.phase {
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
        let curve =
            Chart::new("Overall BIC (higher is better)", "Clusters", [Series::new("", self.history.iter().copied())]);
        scene.exhibits.push(Exhibit::Chart(Chart { marker: Some(self.model.k() as f64), ..curve }));
        if self.phase == Phase::Tried {
            self.show_trials(&mut scene);
        }
        if self.phase == Phase::Chosen && self.model.k() == self.max_k && self.history.len() > 1 {
            scene.notes.push("The best BIC is at the most clusters allowed, so more might score higher.".into());
        }
        scene
    }
}
