//! Lloyd's algorithm.

use super::tally::{Tally, medians};
use crate::distance::{Bounds, Distance, Points, normalise};
use crate::pace::{in_slices, spend};
use crate::random::{Random, sample_rows};
use std::rc::Rc;

/// [`Lloyd::roughly`] is exact up to this many rows.
const MOST_SETTLED: usize = 40_000;

/// The two alternating steps of k-means, for every method that is built on them.
#[derive(Clone)]
pub struct Lloyd {
    points: Rc<Points>,
    centres: Points,
    first_centres: Rc<Points>,
    has_settled: bool,
    tally: Tally,
    search: Bounds,
}

impl Lloyd {
    /// The default cap on rounds.
    pub const MOST_ROUNDS: usize = 300;

    /// Centres that have no rows yet.
    pub fn new(points: Rc<Points>, centres: Points) -> Self {
        let (rows, columns, k) = (points.len(), points.columns(), centres.len());
        Self {
            points,
            first_centres: Rc::new(centres.clone()),
            has_settled: false,
            centres,
            tally: Tally::new(rows, columns, k),
            search: Bounds::new(rows, columns, k),
        }
    }

    /// The rows.
    pub fn points(&self) -> &Rc<Points> {
        &self.points
    }

    /// The centres.
    pub fn centres(&self) -> &Points {
        &self.centres
    }

    /// Where the centres started.
    pub fn first_centres(&self) -> &Points {
        &self.first_centres
    }

    /// Whether the last assignment changed no row.
    pub fn has_settled(&self) -> bool {
        self.has_settled
    }

    /// Each row's centre.
    pub fn labels(&self) -> &[u32] {
        &self.tally.labels
    }

    /// Each centre's number of rows.
    pub fn sizes(&self) -> &[usize] {
        &self.tally.sizes
    }

    /// Each centre's rows.
    pub fn members(&self) -> Vec<Vec<usize>> {
        let mut members: Vec<Vec<usize>> = self.sizes().iter().map(|&size| Vec::with_capacity(size)).collect();
        self.labels().iter().enumerate().for_each(|(row, &label)| members[label as usize].push(row));
        members
    }

    /// The assignment step: cᵢ ← argminⱼ d(xᵢ, μⱼ). Returns how many rows changed cluster.
    pub async fn assign(&mut self) -> usize {
        let Self { points, centres, tally, search, .. } = self;
        let (mut pass, mut doubtful, mut changed) = (search.pass(centres), Vec::new(), 0);
        in_slices(points.len(), centres.len() * points.columns() + 16, |rows| {
            // Rows whose nearest centre provably is the same as before are skipped.
            search.doubtful(&pass, rows, &tally.labels, &mut doubtful);
            for row in doubtful.iter().map(|&row| row as usize) {
                let own = tally.labels[row] as usize;
                let nearest = search.nearest(&mut pass, row, points.row(row), own);
                // A blank row is equally far from every centre, so it goes to the first whatever rounding says.
                let nearest = if points.is_blank(row) { 0 } else { nearest };
                if nearest != own {
                    tally.assign(points, row, nearest);
                    changed += 1;
                }
            }
        })
        .await;
        self.has_settled = changed == 0;
        changed
    }

    /// The update step: μⱼ ← the mean of {xᵢ : cᵢ = j}, or their median under Manhattan distance. Returns how many
    /// empty clusters were given a row first.
    pub async fn move_centres(&mut self) -> usize {
        let refilled = if self.sizes().contains(&0) { self.refill().await } else { 0 };
        let distance = self.points.distance();
        let members = if distance == Distance::Manhattan { self.members() } else { Vec::new() };
        for cluster in self.tally.take_changed() {
            let mut centre = match distance {
                Distance::Manhattan => medians(&self.points, &members[cluster]).await,
                _ => self.tally.mean(cluster),
            };
            if distance != Distance::Cosine || has_direction(&mut centre) {
                self.centres.set(cluster, &centre);
            }
        }
        refilled
    }

    /// Gives each empty cluster the worst-fitted row that another cluster can spare.
    async fn refill(&mut self) -> usize {
        let mut costs = self.costs().await;
        let mut refilled = 0;
        for empty in 0..self.centres.len() {
            if self.sizes()[empty] > 0 {
                continue;
            }
            let spare = |row: &usize| self.sizes()[self.labels()[*row] as usize] > 1 && !self.points.is_blank(*row);
            let Some(row) = (0..costs.len()).rev().filter(spare).max_by(|&a, &b| costs[a].total_cmp(&costs[b])) else {
                break;
            };
            // A row that differs from its centre only by rounding is not worth a cluster.
            let size = self.points.values(row).iter().fold(0.0, |most: f32, value| most.max(value.abs()));
            if self.points.distance().length(costs[row]) <= 1e-6 * size + 1e-18 {
                break;
            }
            self.tally.clear(empty);
            self.tally.assign(&self.points, row, empty);
            self.search.forget(row);
            (costs[row], refilled) = (0.0, refilled + 1);
            spend(4 * costs.len()).await;
        }
        refilled
    }

    /// Alternates the two steps until no row changes cluster.
    pub async fn settled(self) -> Self {
        self.until_changes_are(0).await
    }

    async fn until_changes_are(mut self, most: usize) -> Self {
        let mut rounds = 0;
        while self.assign().await > most && rounds < Self::MOST_ROUNDS {
            self.move_centres().await;
            rounds += 1;
        }
        self
    }

    /// Settled well enough to be compared with others. On many rows the last rounds are most of the work and change
    /// next to nothing, so a sample settles first, and then all rows until one in a thousand changes.
    pub async fn roughly(points: Rc<Points>, centres: Points) -> Self {
        let rows = points.len();
        if rows <= MOST_SETTLED {
            return Self::new(points, centres).settled().await;
        }
        let sample = Self::new(Rc::new(points.select(sample_rows(rows, MOST_SETTLED / 2))), centres).settled().await;
        Self::new(points, sample.centres).until_changes_are(rows / 1000).await
    }

    /// The settled run with the least error, of some `starts` from k-means++.
    pub async fn best_of(points: &Rc<Points>, k: usize, starts: usize, random: &mut Random) -> Self {
        let mut best: Option<(f64, Self)> = None;
        for _ in 0..starts {
            let lloyd =
                Self::new(points.clone(), points.select(super::plus_plus(points, k, random).await)).settled().await;
            let error = if starts > 1 { lloyd.error().await } else { 0.0 };
            best = best.filter(|(least, _)| *least <= error).or(Some((error, lloyd)));
        }
        best.expect("there is a start").1
    }

    /// Each row's cost to its centre.
    async fn costs(&self) -> Vec<f32> {
        let cost = |row: usize| {
            self.points.distance().cost(self.points.row(row), self.centres.row(self.labels()[row] as usize))
        };
        let mut costs = Vec::with_capacity(self.points.len());
        in_slices(self.points.len(), self.points.columns() + 8, |rows| costs.extend(rows.map(cost))).await;
        costs
    }

    /// Each cluster's sum of costs.
    pub async fn cluster_costs(&self) -> Vec<f64> {
        let mut sums = vec![0.0; self.centres.len()];
        self.costs()
            .await
            .iter()
            .zip(self.labels())
            .for_each(|(&cost, &label)| sums[label as usize] += f64::from(cost));
        sums
    }

    /// What k-means lowers: SSE = Σᵢ ‖xᵢ − μ(cᵢ)‖², or the sum of Manhattan or cosine distances.
    pub async fn error(&self) -> f64 {
        let total: f64 = self.costs().await.into_iter().map(f64::from).sum();
        if self.points.distance() == Distance::Cosine { total / 2.0 } else { total }
    }

    /// Roughly the bytes that a clone takes.
    pub fn footprint(&self) -> usize {
        self.tally.footprint()
    }
}

/// Makes a mean of unit rows a unit row, leaving blank rows out. False if the rows cancel.
fn has_direction(mean: &mut [f32]) -> bool {
    mean[mean.len() - 1] = 0.0;
    mean.iter().any(|value| value.abs() > 1e-12) && normalise(mean)
}
