use super::Bic;
use crate::cluster::Algorithm;
use crate::cluster::kmeans::{Bisection, Lloyd};
use crate::order::Order;
use crate::pace::report;
use crate::random::Random;
use async_trait::async_trait;
use std::rc::Rc;

pub struct Model {
    pub lloyd: Lloyd,
    pub errors: Vec<f64>,
    pub bic: f64,
}

impl Model {
    pub async fn of(lloyd: Lloyd, bic: Bic) -> Rc<Self> {
        let errors = lloyd.cluster_costs().await;
        Rc::new(Self { bic: bic.of(lloyd.sizes(), errors.iter().sum()), errors, lloyd })
    }

    pub fn k(&self) -> usize {
        self.errors.len()
    }
}

/// One cluster, tried as two.
pub struct TriedSplit {
    pub rows: Vec<usize>,
    pub halves: Option<Bisection>,
    /// The local BIC, whole and split.
    pub bics: [f64; 2],
    pub lost_error: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Refined,
    Tried,
    Chosen,
}

#[derive(Clone)]
pub struct XMeans {
    pub model: Rc<Model>,
    pub best: Rc<Model>,
    pub trials: Vec<Rc<TriedSplit>>,
    /// k and the overall BIC of each model so far.
    pub history: Vec<[f64; 2]>,
    pub phase: Phase,
    pub bic: Bic,
    pub max_k: usize,
    pub keep_all: bool,
    pub random: Random,
}

impl XMeans {
    async fn try_splits(&mut self) {
        let earlier = std::mem::take(&mut self.trials);
        for (cluster, rows) in self.model.lloyd.members().into_iter().enumerate() {
            if let Some(unchanged) = earlier.get(cluster).filter(|trial| trial.rows == rows) {
                self.trials.push(unchanged.clone());
                continue;
            }
            let (halves, whole) = (
                Bisection::rough(self.model.lloyd.points(), &rows, &mut self.random).await,
                self.model.errors[cluster],
            );
            let split = halves.as_ref().map_or(f64::NEG_INFINITY, |halves| {
                self.bic.of(&halves.members.each_ref().map(Vec::len), halves.error())
            });
            let lost_error = halves.as_ref().map_or(0.0, |halves| whole - halves.error());
            self.trials.push(Rc::new(TriedSplit {
                bics: [self.bic.of(&[rows.len()], whole), split],
                rows,
                halves,
                lost_error,
            }));
        }
    }

    /// The clusters whose splits are kept.
    pub fn kept(&self) -> Vec<usize> {
        let gain = |cluster: usize| match &*self.trials[cluster] {
            TriedSplit { bics: [whole, split], .. } if self.keep_all => split - whole,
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
        self.model = Model::of(Lloyd::roughly(self.model.lloyd.points().clone(), centres).await, self.bic).await;
        self.history.push([self.model.k() as f64, self.model.bic]);
        if self.model.bic > self.best.bic {
            self.best = self.model.clone();
        }
    }

    async fn choose(&mut self) {
        self.model = self.best.clone();
        if !self.model.lloyd.has_settled() {
            let mut lloyd = self.model.lloyd.clone();
            lloyd.move_centres().await;
            self.model = Model::of(lloyd.settled().await, self.bic).await;
        }
    }

    pub fn upcoming(&self) -> Option<Phase> {
        match self.phase {
            Phase::Refined if self.model.k() < self.max_k => Some(Phase::Tried),
            Phase::Tried if !self.kept().is_empty() => Some(Phase::Refined),
            Phase::Chosen => None,
            _ => Some(Phase::Chosen),
        }
    }
}

#[async_trait(?Send)]
impl Algorithm for XMeans {
    fn is_done(&self) -> bool {
        self.phase == Phase::Chosen
    }

    async fn step(&mut self) {
        report("Trying splits", self.model.k(), self.max_k);
        self.phase = self.upcoming().unwrap_or(Phase::Chosen);
        match self.phase {
            // 1. Bisect each cluster, and score it whole and split.
            Phase::Tried => self.try_splits().await,
            // 2. Keep the best splits, and run k-means on all rows.
            Phase::Refined => self.split_and_refine().await,
            // 3. Return to the model with the highest BIC.
            Phase::Chosen => self.choose().await,
        }
    }

    async fn error(&self) -> Option<f64> {
        Some(self.model.lloyd.error().await / self.model.lloyd.points().len() as f64)
    }

    fn footprint(&self) -> usize {
        2 * self.model.lloyd.footprint()
    }
}
