//! X-means (Pelleg and Moore 2000): k-means that chooses k by trying to split its clusters.

mod bic;

use super::kmeans::{Halves, Lloyd, plus_plus};
use super::{Edge, Entry, Method, Prototype, Scene, Setup, Shape, Started};
use crate::error::Result;
use crate::exhibit::{Cell, Chart, Exhibit, Series};
use crate::order::Order;
use crate::pace::report;
use crate::random::Random;
use crate::settings::{About, Setting, Settings};
use crate::words::{counted, rounded};
use async_trait::async_trait;
pub use bic::Bic;
use std::rc::Rc;

const MIN_K: Setting =
    Setting::count("minK", "Fewest clusters", 1, 1000).default(1.0).help("The search starts with this many.");
const MAX_K: Setting =
    Setting::count("maxK", "Most clusters", 1, 1000).help("The search ends here. By default 20, or twice the fewest.");
const KEEP: Setting =
    Setting::choice("keep", "Each round keeps", &[("best", "The one best split"), ("all", "All that raise their BIC")])
        .help("Keeping all is the published rule. It stalls on symmetric data, and can jump past the best k.");

const ABOUT: About = About {
    name: "xmeans",
    label: "X-means",
    summary: "k-means that finds k itself: it keeps splitting clusters, and returns to the model with the best BIC score.",
    settings: &[MIN_K, MAX_K, KEEP],
};

pub(super) const ENTRY: Entry = Entry {
    tries_unscaled: |_| true,
    if_one: "No split raised the BIC, so the rows look like one round cloud. To divide them anyway, raise the fewest clusters.",
    admit: |settings, _| range(settings).map(drop),
    ..Entry::new(ABOUT, "Error per row", |setup| Box::pin(start(setup)))
};

fn range(settings: &Settings) -> Result<[usize; 2]> {
    let min = settings.count(&MIN_K);
    let max = settings.count_or(&MAX_K, (2 * min).max(20));
    if max < min { Err(MAX_K.refusal(max, format!("at least minK, which is {min}"))) } else { Ok([min, max]) }
}

async fn start(Setup { points, settings, mut random }: Setup) -> Started {
    let [min_k, max_k] = range(&settings)?;
    let bic = Bic::new(&points).await;
    let lloyd = Lloyd::new(points.clone(), points.select(plus_plus(&points, min_k, &mut random).await));
    let model = Model::settled(lloyd, bic).await;
    let (history, keep_all) = (vec![[model.k() as f64, model.bic]], settings.choice(&KEEP) == "all");
    Ok(Box::new(XMeans {
        best: model.clone(),
        model,
        trials: Vec::new(),
        history,
        phase: Phase::Refined,
        bic,
        max_k,
        keep_all,
        random,
    }))
}

struct Model {
    lloyd: Lloyd,
    errors: Vec<f64>,
    bic: f64,
}

impl Model {
    async fn settled(lloyd: Lloyd, bic: Bic) -> Rc<Self> {
        let lloyd = lloyd.settled().await;
        let errors = lloyd.cluster_costs().await;
        Rc::new(Self { bic: bic.of(lloyd.sizes(), errors.iter().sum()), errors, lloyd })
    }

    fn k(&self) -> usize {
        self.errors.len()
    }
}

/// One cluster, tried as two.
struct Trial {
    rows: Vec<usize>,
    halves: Option<Halves>,
    /// The local BIC, whole and split.
    bics: [f64; 2],
    lost_error: f64,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Refined,
    Tried,
    Chosen,
}

#[derive(Clone)]
struct XMeans {
    model: Rc<Model>,
    best: Rc<Model>,
    trials: Vec<Rc<Trial>>,
    /// k and the overall BIC of each model so far.
    history: Vec<[f64; 2]>,
    phase: Phase,
    bic: Bic,
    max_k: usize,
    keep_all: bool,
    random: Random,
}

impl XMeans {
    async fn try_splits(&mut self) {
        let earlier = std::mem::take(&mut self.trials);
        for (cluster, rows) in self.model.lloyd.members().into_iter().enumerate() {
            if let Some(unchanged) = earlier.get(cluster).filter(|trial| trial.rows == rows) {
                self.trials.push(unchanged.clone());
                continue;
            }
            let (halves, whole) =
                (Halves::of(self.model.lloyd.points(), &rows, 1, &mut self.random).await, self.model.errors[cluster]);
            let split = halves.as_ref().map_or(f64::NEG_INFINITY, |halves| {
                self.bic.of(&halves.members.each_ref().map(Vec::len), halves.error())
            });
            let lost_error = halves.as_ref().map_or(0.0, |halves| whole - halves.error());
            self.trials.push(Rc::new(Trial {
                bics: [self.bic.of(&[rows.len()], whole), split],
                rows,
                halves,
                lost_error,
            }));
        }
    }

    /// The clusters whose splits are kept.
    fn kept(&self) -> Vec<usize> {
        let gain = |cluster: usize| match &*self.trials[cluster] {
            Trial { bics: [whole, split], .. } if self.keep_all => split - whole,
            trial => trial.lost_error,
        };
        let mut kept: Vec<usize> = (0..self.trials.len()).filter(|&cluster| gain(cluster) > 0.0).collect();
        kept.order_by(|&a, &b| gain(b).total_cmp(&gain(a)));
        kept.truncate(if self.keep_all { self.max_k - self.model.k() } else { 1 });
        kept
    }

    async fn split_and_refine(&mut self) {
        let mut centres = self.model.lloyd.centres().clone();
        for (cluster, halves) in
            self.kept().into_iter().filter_map(|cluster| Some((cluster, self.trials[cluster].halves.as_ref()?)))
        {
            centres.set(cluster, halves.centres.values(0));
            centres.push(halves.centres.values(1));
        }
        self.model = Model::settled(Lloyd::new(self.model.lloyd.points().clone(), centres), self.bic).await;
        self.history.push([self.model.k() as f64, self.model.bic]);
        if self.model.bic > self.best.bic {
            self.best = self.model.clone();
        }
    }

    fn upcoming(&self) -> Option<Phase> {
        match self.phase {
            Phase::Refined if self.model.k() < self.max_k => Some(Phase::Tried),
            Phase::Tried if !self.kept().is_empty() => Some(Phase::Refined),
            Phase::Chosen => None,
            _ => Some(Phase::Chosen),
        }
    }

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
impl Method for XMeans {
    fn next_step(&self) -> Option<&'static str> {
        self.upcoming().map(|phase| match phase {
            Phase::Tried => "Try splits",
            Phase::Refined => "Split, refine",
            Phase::Chosen => "Choose k",
        })
    }

    async fn step(&mut self) {
        report("Trying splits", self.model.k(), self.max_k);
        self.phase = self.upcoming().unwrap_or(Phase::Chosen);
        match self.phase {
            Phase::Tried => self.try_splits().await,
            Phase::Refined => self.split_and_refine().await,
            Phase::Chosen => self.model = self.best.clone(),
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

    async fn error(&self) -> Option<f64> {
        Some(self.model.lloyd.error().await / self.model.lloyd.points().len() as f64)
    }

    fn footprint(&self) -> usize {
        2 * self.model.lloyd.footprint()
    }
}
