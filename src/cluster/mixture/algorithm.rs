//! Expectation and maximisation for p(x) = Σₖ πₖ N(x | μₖ, Σₖ). A [`Batch`] is one number for each of sixteen rows.

use super::batches::{Batches, Measured, measure};
use super::gaussian::{Gaussian, Statistics};
use crate::cluster::kmeans::Lloyd;
use crate::cluster::{Algorithm, Intervention};
use crate::distance::{Batch, Points};
use crate::pace::{report_shrinking, spend};
use async_trait::async_trait;
use ndarray::{Array1, Array2};
use std::rc::Rc;

const TOLERANCE: f64 = 1e-3;
pub const MOST_ROUNDS: usize = 100;

/// What a mixture starts from.
pub struct Origin {
    pub points: Rc<Points>,
    /// Where the centres of its k-means started.
    pub first_centres: Points,
    /// What is added to the variance of each column.
    pub ridge: Array1<f64>,
}

#[derive(Clone)]
pub struct Mixture {
    pub origin: Rc<Origin>,
    batches: Rc<Batches>,
    /// Each row's likeliest component.
    pub labels: Vec<i32>,
    pub gaussians: Vec<Gaussian>,
    /// From the E-step, until the M-step takes them.
    statistics: Vec<Statistics>,
    /// The mean of ln p(x) at each E-step.
    pub likelihoods: Vec<f64>,
    /// The last, with each row counted under its likeliest component alone.
    pub own_likelihood: f64,
    pub k: usize,
    pub began: Beginning,
    /// In a watched run, the components that the last E-step went by.
    pub judges: Rc<[Gaussian]>,
}

/// How the components came to be where the first E-step finds them.
#[derive(Clone, Copy, PartialEq)]
pub enum Beginning {
    KMeans,
    RandomRows,
    ByHand,
}

impl Mixture {
    /// Starts with γ = 1 for each row's cluster in k-means, and 0 for the others.
    pub async fn around(origin: Rc<Origin>, lloyd: &Lloyd, k: usize) -> Self {
        let (batches, centres) = (Rc::new(Batches::of(lloyd).await), lloyd.centres());
        let labels: Vec<i32> = lloyd.labels().iter().map(|&label| label as i32).collect();
        let mut statistics: Vec<_> = (0..centres.len()).map(|k| Statistics::around(centres.values(k))).collect();
        let mut measured = Measured::new(centres.columns());
        let add = |rows: &[usize], values: &[Batch], statistics: &mut [Statistics]| {
            for k in labels[rows[0]]..=labels[rows[rows.len() - 1]] {
                let mut responsibilities = Batch::ZERO;
                let own = responsibilities.numbers_mut().iter_mut().zip(rows);
                own.for_each(|(responsibility, &row)| *responsibility = f32::from(labels[row] == k));
                measured.set_offsets(values, centres.values(k as usize));
                statistics[k as usize].add(&measured.offsets, responsibilities);
            }
        };
        batches.gather(&mut statistics, add).await;
        let (began, (gaussians, likelihoods, judges)) = (Beginning::KMeans, Default::default());
        let mut mixture =
            Self { origin, batches, labels, gaussians, statistics, likelihoods, own_likelihood: 0.0, k, began, judges };
        mixture.m_step().await;
        mixture
    }

    /// Starts again from these `gaussians`, with equal weights.
    pub fn begin_with(&mut self, gaussians: Vec<Gaussian>, began: Beginning) {
        let weight = 1.0 / gaussians.len() as f64;
        self.gaussians = gaussians.into_iter().map(|gaussian| gaussian.weighing(weight)).collect();
        (self.statistics, self.likelihoods, self.judges) = Default::default();
        self.labels.fill(0);
        self.began = began;
    }

    /// Each row's responsibilities under some `gaussians`.
    pub async fn responsibilities(&self, gaussians: &[Gaussian]) -> Array2<f32> {
        let mut all = Array2::zeros((self.labels.len(), gaussians.len()));
        let (mut measured, mut shares) =
            (vec![Measured::new(self.origin.points.columns()); gaussians.len()], Vec::new());
        let add = |rows: &[usize], values: &[Batch]| {
            let (top, _) = measure(gaussians, values, self.labels[rows[0]] as usize, &mut measured);
            let total = relative_densities(&measured, top, &mut shares);
            for &(k, share) in &shares {
                rows.iter().zip((share / total).numbers()).for_each(|(&row, &share)| all[[row, k]] = share);
            }
        };
        self.batches.visit(gaussians.len(), add).await;
        all
    }

    /// The responsibilities γₖ = πₖ N(x | μₖ, Σₖ) / p(x), summed into each component's statistics.
    async fn e_step(&mut self) {
        let Self { origin, batches, labels, gaussians, statistics, .. } = self;
        *statistics = gaussians.iter().map(|gaussian| Statistics::around(&gaussian.mean)).collect();
        let (mut measured, mut shares) = (vec![Measured::new(origin.points.columns()); gaussians.len()], Vec::new());
        let (mut likelihood, mut own_likelihood) = (0.0, 0.0);
        let add = |rows: &[usize], values: &[Batch], statistics: &mut [Statistics]| {
            // 1. ℓₖ = ln πₖ N(x | μₖ, Σₖ), and the greatest of them, ℓ*.
            let (top, winners) = measure(gaussians, values, labels[rows[0]] as usize, &mut measured);
            rows.iter().zip(winners.numbers()).for_each(|(&row, &winner)| labels[row] = winner as i32);
            // 2. ln p(x) = ℓ* + ln Σₖ exp(ℓₖ − ℓ*), which cannot overflow.
            let mut total = relative_densities(&measured, top, &mut shares);
            let sum = |logs: Batch| logs.numbers()[..rows.len()].iter().map(|&log| f64::from(log)).sum::<f64>();
            (likelihood, own_likelihood) = (likelihood + sum(top + total.ln()), own_likelihood + sum(top));
            // 3. γₖ = exp(ℓₖ − ℓ*) / Σⱼ exp(ℓⱼ − ℓ*), and 0 for what only fills up the batch.
            total.numbers_mut()[rows.len()..].fill(f32::INFINITY);
            shares.iter().for_each(|&(k, share)| statistics[k].add(&measured[k].offsets, share / total));
        };
        batches.gather(statistics, add).await;
        self.likelihoods.push(likelihood / self.labels.len() as f64);
        self.own_likelihood = own_likelihood / self.labels.len() as f64;
    }

    /// With Nₖ = Σγₖ: πₖ = Nₖ / n, μₖ = Σγₖx / Nₖ, and Σₖ = Σγₖ (x − μₖ)(x − μₖ)ᵀ / Nₖ.
    async fn m_step(&mut self) {
        self.gaussians.clear();
        for statistics in std::mem::take(&mut self.statistics) {
            self.gaussians.push(statistics.fit(self.labels.len(), &self.origin.ridge));
            spend(4 * self.origin.points.columns().pow(3)).await;
        }
    }

    pub fn is_e_step_next(&self) -> bool {
        self.statistics.is_empty()
    }

    /// Like scikit-learn, it makes one more round after the likelihood has stopped rising.
    pub fn has_settled(&self) -> bool {
        matches!(self.likelihoods[..], [.., before, after, _] if (after - before).abs() < TOLERANCE)
    }
}

/// Makes `shares` the exp(ℓₖ − ℓ*) that are not negligible, and returns their sum.
#[inline]
fn relative_densities(measured: &[Measured], top: Batch, shares: &mut Vec<(usize, Batch)>) -> Batch {
    let share = |k: usize| (k, (measured[k].log_density - top).max(Batch::splat(-40.0)).exp());
    shares.clear();
    shares.extend((0..measured.len()).filter(|&k| measured[k].matters(top)).map(share));
    shares.iter().fold(Batch::ZERO, |total, &(_, share)| total + share)
}

#[async_trait(?Send)]
impl Algorithm for Mixture {
    fn is_done(&self) -> bool {
        !self.is_e_step_next() && (self.has_settled() || self.likelihoods.len() > MOST_ROUNDS)
    }

    async fn step(&mut self) {
        if let ([first, second, ..], [.., before, after]) = (&self.likelihoods[..], &self.likelihoods[..]) {
            report_shrinking("Fitting the mixture", [(second - first).abs(), (after - before).abs(), TOLERANCE]);
        }
        if self.is_e_step_next() { self.e_step().await } else { self.m_step().await }
    }

    async fn watched_step(&mut self) {
        if self.is_e_step_next() {
            self.judges = self.gaussians.clone().into();
        }
        self.step().await;
    }

    fn k(&self) -> Option<usize> {
        Some(self.k)
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let mut gaussians = self.gaussians.clone();
        match *intervention {
            Intervention::Place { prototype: Some(k), ref at } if k < gaussians.len() => {
                gaussians[k] = gaussians[k].clone().at(at)
            }
            Intervention::Place { prototype: None, ref at } => gaussians.push(gaussians[0].clone().at(at)),
            Intervention::Remove { prototype } if prototype < gaussians.len() && gaussians.len() > 1 => {
                gaussians.remove(prototype);
            }
            _ => return false,
        }
        self.k = gaussians.len();
        self.begin_with(gaussians, Beginning::ByHand);
        true
    }

    async fn error(&self) -> Option<f64> {
        self.likelihoods.last().map(|likelihood| -likelihood)
    }

    fn footprint(&self) -> usize {
        4 * self.labels.len() + 32 * self.gaussians.len() * self.origin.points.columns().pow(2)
    }
}
