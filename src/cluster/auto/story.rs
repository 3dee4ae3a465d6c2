use super::algorithm::Auto;
use super::verdict::strength;
use crate::cluster::{
    Algorithm, Annotations, Cast, Clustering, Method, NO_CLUSTER, Pseudocode, Remedy, Scene, SklearnEquivalent, Story,
    Subject, cluster_sizes, sklearn,
};
use crate::error::Result;
use crate::exhibit::{Cell, Exhibit};
use crate::formula::Formula;
use crate::settings::Options;
use crate::words::{counted, grouped};
use async_trait::async_trait;

/// The candidates, within a sentence.
const NAMES: [&str; 3] = ["the growing gas", "k-means", "a mixture"];

/// What trying a candidate showed.
struct Finding {
    sentence: String,
    count: Option<usize>,
    evidence: &'static str,
}

impl Auto {
    /// The run of the winner or, before that, of the last candidate.
    async fn shown(&self) -> Option<&(Box<dyn Method>, Scene)> {
        let candidate = if self.is_done() { self.winner() } else { self.candidates.len().checked_sub(1) };
        self.candidates[candidate?].run(&self.subject).await
    }

    fn finding(&self, candidate: usize) -> Finding {
        let found = |count, evidence, sentence| Finding { sentence, count: Some(count), evidence };
        match (candidate, &self.candidates[candidate].options, &self.centres, &self.ellipses) {
            (_, Err(cause), ..) => {
                let name = if candidate == 1 { "k-means" } else { "mixtures" };
                Finding {
                    sentence: format!("There is nothing to try for {name}: {cause}."),
                    count: None,
                    evidence: "not tried",
                }
            }
            (1, _, Some(centres), _) => {
                let (k, silhouette, [normal, shuffled]) =
                    (centres.best.centres().len(), centres.silhouette, centres.by_chance);
                let (evidence, judged) = match centres.is_real() {
                    true => ("beats chance", "That is more than chance"),
                    false if shuffled > normal => {
                        ("may be chance", "So the spread of each column by itself may explain it")
                    }
                    false => ("may be chance", "So it could be chance"),
                };
                let sentence = format!(
                    "k-means does best against chance with {k} clusters. Its silhouette is {silhouette:.2}, where one normal cloud gets {normal:.2}, and these columns shuffled about {shuffled:.2}. {judged}."
                );
                found(k, evidence, sentence)
            }
            (2, _, _, Some(ellipses)) => {
                let sentence = format!(
                    "Among Gaussian mixtures, the ICL score, which weighs fit against size and overlap, is best with {}.",
                    counted(ellipses.k, "ellipse")
                );
                found(ellipses.k, ellipses.evidence(), sentence)
            }
            _ => match cluster_sizes(self.candidates[0].labels()).iter().filter(|&&size| size > 0).count() {
                ..=1 => found(
                    1,
                    "no valley",
                    "A growing gas traced the rows, and found no valley of density between them.".into(),
                ),
                count => {
                    let sentence =
                        format!("A growing gas traced the rows, and valleys of density part it into {count} groups.");
                    found(count, "valleys", sentence)
                }
            },
        }
    }

    fn table(&self) -> Exhibit {
        let line = |(candidate, label): (usize, &str)| {
            let Finding { count, evidence, .. } = self.finding(candidate);
            let heat = if self.winner() == Some(candidate) { 0.35 } else { 0.0 };
            [label.into(), count.map_or(String::new(), grouped), evidence.into()]
                .map(|text| Cell { heat, ..Cell::from(text) })
                .to_vec()
        };
        let header = ["", "k", "Evidence"].map(Cell::from).to_vec();
        let lines = (0..self.candidates.len()).zip(["Gas", "k-means", "Mixture"]).map(line);
        let title = match self.subject.rows.len() {
            all if all == self.subject.points.len() => "Candidates".into(),
            some => format!("Candidates, judged on {} rows", grouped(some)),
        };
        Exhibit::Table { title, rows: [header].into_iter().chain(lines).collect() }
    }

    fn remedy(&self) -> Option<Remedy> {
        self.verdict.as_ref()?;
        Some(match self.winner() {
            Some(winner) => Remedy {
                label: format!("Carry on with {}", NAMES[winner]),
                options: self.candidates[winner].options.clone().ok()?,
            },
            None => {
                let k = self.centres.as_ref().map_or(2, |found| found.best.centres().len().min(3));
                Remedy {
                    label: format!("Divide them into {k} anyway"),
                    options: Options::new("kmeans").with("k", k).with("restarts", 10),
                }
            }
        })
    }
}

#[async_trait(?Send)]
impl Story for Auto {
    fn next_label(&self) -> &'static str {
        ["Try the gas", "Try k-means", "Try mixtures", "Choose"][self.candidates.len()]
    }

    fn pseudocode(&self) -> Pseudocode {
        let lines = [
            "Grow a gas, and look for valleys",
            "Run k-means for each k",
            "Fit mixtures for each k",
            "Choose by the evidence",
        ];
        let done = self.candidates.len() + usize::from(self.is_done());
        Pseudocode::new(&lines, done.saturating_sub(1)..done)
    }

    fn sentence(&self, _: Cast) -> String {
        match (self.verdict, self.winner(), self.candidates.len()) {
            (Some((verdict, silhouette)), Some(winner), _) => {
                let strength = strength(silhouette, self.subject.sample.columns(), verdict);
                format!("{strength} Chose {}, because {}.", NAMES[winner], verdict.reason)
            }
            (Some((verdict, _)), None, _) => format!("{}.", verdict.reason),
            (None, _, 0) => "Three methods will look for groups, and the evidence will decide.".into(),
            (None, _, tried) => self.finding(tried - 1).sentence,
        }
    }

    async fn scene(&self) -> Scene {
        let run = self.shown().await;
        let label = if self.is_done() { 0 } else { NO_CLUSTER };
        let scene = match run {
            // The answer is the groups, and a network would hide them.
            Some((_, scene)) if self.is_done() && scene.owners.is_some() => {
                Scene { labels: scene.labels.clone(), ..Scene::default() }
            }
            Some((_, scene)) => scene.clone(),
            None => Scene { labels: vec![label; self.subject.points.len()], ..Scene::default() },
        };
        Scene { relabels: true, remedy: self.remedy(), ..scene }
    }

    async fn annotations(&self, _: &mut Scene, _: Cast<'_>) -> Annotations {
        let mut exhibits = Vec::from_iter((!self.candidates.is_empty()).then(|| self.table()));
        let chart = match self.candidates.len() {
            2 => self.centres.as_ref().map(|found| &found.chart),
            3 if !self.is_done() => self.ellipses.as_ref().map(|found| &found.chart),
            _ => None,
        };
        exhibits.extend(chart.filter(|chart| chart.series[0].points.len() > 1).cloned().map(Exhibit::Chart));
        Annotations { exhibits, ..Annotations::default() }
    }

    async fn arithmetic(&self, subject: Subject, _: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        match self.shown().await {
            // The picture may be without a network's nodes.
            Some((method, scene)) if scene.owners.is_none() || !self.is_done() => {
                method.arithmetic(subject, scene, cast).await
            }
            _ => Vec::new(),
        }
    }

    async fn outcome(&self, cast: Cast<'_>) -> Clustering {
        let Scene { labels, mut notes, .. } = self.scene().await;
        notes.push(self.sentence(cast));
        let chosen = self.winner().and_then(|winner| self.candidates[winner].options.clone().ok());
        let found = match self.shown().await {
            Some((_, scene)) if scene.owners.is_some() => Clustering::of(scene.clone(), cast.0).await,
            Some((method, _)) => method.outcome(cast).await,
            None => Clustering::new(labels, Vec::new()),
        };
        Clustering { chosen, notes, ..found }
    }

    async fn sklearn_equivalent(&self) -> Result<SklearnEquivalent> {
        let winner = &self.candidates[self.winner().ok_or_else(sklearn::none)?];
        winner.run(&self.subject).await.ok_or_else(sklearn::none)?.0.sklearn_equivalent().await
    }
}
