use super::bounds::Bounds;
use crate::cluster::{Prototype, Scene, Shape};
use crate::distance::{Distance, Points, normalise};
use crate::order::{rank_of, value_of};
use crate::pace::{in_slices, spend};
use crate::random::Random;
use std::rc::Rc;

const UNASSIGNED: u32 = u32::MAX;

/// The two alternating steps of k-means, for every method that is built on them.
#[derive(Clone)]
pub struct Lloyd {
    points: Rc<Points>,
    centres: Points,
    first_centres: Rc<Points>,
    has_settled: bool,
    /// The centres as they were when the rows were last assigned.
    measured: Option<Points>,
    tally: Tally,
    bounds: Bounds,
}

/// Who belongs where. The sums follow the rows that change cluster, so moving the centres costs nothing.
#[derive(Clone)]
struct Tally {
    labels: Vec<u32>,
    sizes: Vec<usize>,
    sums: Vec<f64>,
    /// Clusters whose rows have changed since their centres moved.
    stale: Vec<bool>,
}

impl Tally {
    #[inline]
    fn join(&mut self, points: &Points, row: usize, cluster: usize) {
        let old = std::mem::replace(&mut self.labels[row], cluster as u32);
        let values = points.values(row);
        if old != UNASSIGNED {
            let sums = &mut self.sums[old as usize * values.len()..][..values.len()];
            sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum -= f64::from(value));
            self.sizes[old as usize] -= 1;
            self.stale[old as usize] = true;
        }
        let sums = &mut self.sums[cluster * values.len()..][..values.len()];
        sums.iter_mut().zip(values).for_each(|(sum, &value)| *sum += f64::from(value));
        self.sizes[cluster] += 1;
        self.stale[cluster] = true;
    }
}

impl Lloyd {
    /// The default cap on rounds.
    pub const MOST_ROUNDS: usize = 300;

    /// Centres that have no rows yet.
    pub fn new(points: Rc<Points>, centres: Points) -> Self {
        let (rows, columns, k) = (points.len(), points.columns(), centres.len());
        let tally = Tally {
            labels: vec![UNASSIGNED; rows],
            sizes: vec![0; k],
            sums: vec![0.0; k * columns],
            stale: vec![false; k],
        };
        Self {
            points,
            first_centres: Rc::new(centres.clone()),
            has_settled: false,
            centres,
            measured: None,
            tally,
            bounds: Bounds::new(rows, columns, k),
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

    /// Gives each row to its nearest centre, and returns how many changed.
    pub async fn assign(&mut self) -> usize {
        let Self { points, centres, measured, tally, bounds, .. } = self;
        let mut pass = bounds.pass(centres, measured.as_ref().unwrap_or(centres));
        let (mut changed, mut doubtful) = (0, Vec::new());
        // A blank row is equally far from every centre, so it goes to the first whatever rounding says.
        let unless_blank = |row: usize, nearest: usize| if points.is_blank(row) { 0 } else { nearest };
        in_slices(points.len(), centres.len() * points.columns() + 16, |rows| {
            if measured.is_none() {
                changed += rows.len();
                rows.for_each(|row| {
                    tally.join(points, row, unless_blank(row, bounds.measure(&mut pass, row, points.row(row))))
                });
                return;
            }
            bounds.loosen(&pass, rows, &tally.labels, &mut doubtful);
            for row in doubtful.iter().map(|&row| row as usize) {
                let own = tally.labels[row] as usize;
                let nearest = bounds.settle(&mut pass, row, points.row(row), own);
                if nearest != own && !points.is_blank(row) {
                    tally.join(points, row, nearest);
                    changed += 1;
                }
            }
        })
        .await;
        *measured = Some(centres.clone());
        self.has_settled = changed == 0;
        changed
    }

    /// Moves each centre to the middle of its rows. Returns how many empty clusters were given a row first.
    pub async fn move_centres(&mut self) -> usize {
        let refilled = if self.sizes().contains(&0) { self.refill().await } else { 0 };
        let (distance, columns) = (self.points.distance(), self.points.columns());
        let members =
            if distance == Distance::Manhattan { self.members() } else { vec![Vec::new(); self.centres.len()] };
        for (cluster, rows) in members.iter().enumerate() {
            let size = self.tally.sizes[cluster];
            if !std::mem::take(&mut self.tally.stale[cluster]) || size == 0 {
                continue;
            }
            let mut middle: Vec<f32> = match distance {
                Distance::Manhattan => medians(&self.points, rows).await,
                _ => self.tally.sums[cluster * columns..][..columns]
                    .iter()
                    .map(|sum| (sum / size as f64) as f32)
                    .collect(),
            };
            if distance != Distance::Cosine || has_direction(&mut middle) {
                self.centres.set(cluster, &middle);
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
            self.tally.sums[empty * self.points.columns()..][..self.points.columns()].fill(0.0);
            self.tally.join(&self.points, row, empty);
            self.bounds.forget(row);
            (costs[row], refilled) = (0.0, refilled + 1);
            spend(4 * costs.len()).await;
        }
        refilled
    }

    /// Alternates the two steps until no row changes cluster.
    pub async fn settled(mut self) -> Self {
        let mut rounds = 0;
        while self.assign().await > 0 && rounds < Self::MOST_ROUNDS {
            self.move_centres().await;
            rounds += 1;
        }
        self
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

    /// What k-means lowers: the sum of squared Euclidean distances, or of Manhattan or cosine distances.
    pub async fn error(&self) -> f64 {
        let total: f64 = self.costs().await.into_iter().map(f64::from).sum();
        if self.points.distance() == Distance::Cosine { total / 2.0 } else { total }
    }

    /// What a centre is, in a word or two.
    pub fn kind_of_middle(&self) -> &'static str {
        match self.points.distance() {
            Distance::Euclidean => "mean",
            Distance::Manhattan => "median",
            Distance::Cosine => "mean direction",
        }
    }

    /// The rows' labels and the centres.
    pub fn scene(&self) -> Scene {
        let centre =
            |cluster: usize| Prototype::new(Shape::Centre, self.centres.values(cluster).to_vec(), cluster as i32);
        let labels = self.labels().iter().map(|&label| label as i32).collect();
        Scene { labels, prototypes: (0..self.centres.len()).map(centre).collect(), ..Scene::default() }
    }

    /// Roughly the bytes that a clone takes.
    pub fn footprint(&self) -> usize {
        4 * self.points.len() + 16 * self.tally.sums.len() + self.bounds.footprint()
    }
}

/// Makes a mean of unit rows a unit row, leaving blank rows out. False if the rows cancel.
fn has_direction(mean: &mut [f32]) -> bool {
    mean[mean.len() - 1] = 0.0;
    mean.iter().any(|value| value.abs() > 1e-12) && normalise(mean)
}

async fn medians(points: &Points, rows: &[usize]) -> Vec<f32> {
    let mut medians = Vec::with_capacity(points.columns());
    let mut values = Vec::with_capacity(rows.len());
    for column in 0..points.columns() {
        values.clear();
        values.extend(rows.iter().map(|&row| rank_of(points.values(row)[column])));
        let (below, &mut middle, _) = values.select_nth_unstable(rows.len() / 2);
        let other = if rows.len().is_multiple_of(2) { below.iter().copied().fold(0, u32::max) } else { middle };
        medians.push(value_of(middle).midpoint(value_of(other)));
        spend(16 * rows.len()).await;
    }
    medians
}
