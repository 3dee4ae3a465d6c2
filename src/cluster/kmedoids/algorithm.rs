//! Lowers the total distance TD = Σ d(x, nearest medoid).

use crate::cluster::Algorithm;
use crate::distance::{Points, Targets};
use crate::pace::{report, spend};
use async_trait::async_trait;
use std::rc::Rc;

/// A swap must lower TD by more than this share, which rounding could do.
const LEAST_GAIN: f64 = 1e-7;

#[derive(Clone, Copy)]
pub enum Event {
    Placed,
    Built,
    Swapped { cluster: usize, from: usize },
    Settled,
}

#[derive(Clone)]
pub struct KMedoids {
    pub points: Rc<Points>,
    pub k: usize,
    pub medoids: Vec<usize>,
    /// For each medoid, its distance to each row.
    pub distances: Vec<Rc<[f32]>>,
    /// Each row's nearest medoid, and its distances d₁ and d₂ to the nearest two.
    pub nearest: Vec<(u32, [f32; 2])>,
    /// TD before the last step, and now.
    pub totals: [f64; 2],
    pub last: Event,
    rows: Rc<Targets>,
    next_candidate: usize,
}

impl KMedoids {
    pub async fn new(points: Rc<Points>, k: usize, first: Option<Vec<usize>>) -> Self {
        let (rows, nearest) =
            (Targets::new(&points, (0..points.len()).collect()), vec![(0, [f32::MAX; 2]); points.len()]);
        let (medoids, distances, totals, next_candidate) = Default::default();
        let mut pam = Self {
            points,
            k,
            medoids,
            distances,
            nearest,
            totals,
            last: Event::Placed,
            rows: rows.into(),
            next_candidate,
        };
        match first {
            None => pam.build().await,
            Some(first) => {
                for row in first {
                    pam.add(row).await;
                }
                pam.assign().await;
            }
        }
        pam
    }

    pub fn is_building(&self) -> bool {
        matches!(self.last, Event::Built) && self.medoids.len() < self.k && self.totals[1] > 0.0
    }

    async fn add(&mut self, row: usize) {
        self.medoids.push(row);
        self.distances.push(self.rows.distances(&self.points, row, &mut Vec::new()).await.into());
    }

    async fn assign(&mut self) {
        self.nearest.fill((0, [f32::MAX; 2]));
        for (cluster, distances) in (0..).zip(&self.distances) {
            for ((own, [d1, d2]), &d) in self.nearest.iter_mut().zip(&**distances) {
                (*own, *d1, *d2) = if d < *d1 { (cluster, d, *d1) } else { (*own, *d1, d.min(*d2)) };
            }
            spend(4 * distances.len()).await;
        }
        self.totals = [self.totals[1], self.nearest.iter().map(|(_, [d1, _])| f64::from(*d1)).sum()];
    }

    /// 1. Add the row c that makes Σ min(d(x, c), d₁) least.
    async fn build(&mut self) {
        let (mut best, mut scratch) = ((f64::INFINITY, 0), Vec::new());
        for candidate in 0..self.points.len() {
            report("Choosing a medoid", candidate, self.points.len());
            let pairs = self.rows.distances(&self.points, candidate, &mut scratch).await.iter().zip(&self.nearest);
            let total: f64 = pairs.map(|(d, (_, [d1, _]))| f64::from(d.min(*d1))).sum();
            best = if total < best.0 { (total, candidate) } else { best };
        }
        self.add(best.1).await;
        self.assign().await;
        self.last = Event::Built;
    }

    /// 2. Go round the rows until one lowers TD in place of a medoid, and swap them.
    async fn swap(&mut self) -> Option<Event> {
        let (rows, mut scratch) = (self.points.len(), Vec::new());
        // Removing a medoid hands its rows to their second nearest.
        let mut removal_losses = vec![0.0; self.medoids.len()];
        self.nearest.iter().for_each(|&(own, [d1, d2])| removal_losses[own as usize] += f64::from(d2) - f64::from(d1));
        for tried in (0..rows).filter(|_| removal_losses.len() > 1) {
            report("Trying swaps", tried, rows);
            let candidate = (self.next_candidate + tried) % rows;
            let (mut changes, mut shared) = (removal_losses.clone(), 0.0);
            let distances = self.rows.distances(&self.points, candidate, &mut scratch).await;
            for (&d, &(own, [d1, d2])) in distances.iter().zip(&self.nearest).filter(|(d, (_, [_, d2]))| *d < d2) {
                shared += f64::from(d.min(d1)) - f64::from(d1);
                changes[own as usize] += f64::from(d.max(d1)) - f64::from(d2);
            }
            let (cluster, change) = changes.into_iter().enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
            if shared + change < -LEAST_GAIN * self.totals[1] && self.totals[1] > 0.0 {
                let from = std::mem::replace(&mut self.medoids[cluster], candidate);
                (self.distances[cluster], self.next_candidate) = (distances.into(), candidate + 1);
                self.assign().await;
                return Some(Event::Swapped { cluster, from });
            }
        }
        None
    }
}

#[async_trait(?Send)]
impl Algorithm for KMedoids {
    fn is_done(&self) -> bool {
        matches!(self.last, Event::Settled)
    }

    fn k(&self) -> Option<usize> {
        Some(self.k)
    }

    async fn step(&mut self) {
        match self.is_building() {
            true => self.build().await,
            false => self.last = self.swap().await.unwrap_or(Event::Settled),
        }
    }

    async fn error(&self) -> Option<f64> {
        Some(self.totals[1] * self.points.unit())
    }

    fn footprint(&self) -> usize {
        (12 + 4 * self.medoids.len()) * self.nearest.len()
    }
}
