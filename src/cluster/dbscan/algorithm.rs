use crate::cluster::{Algorithm, Preview};
use crate::distance::{Neighbours, Points};
use crate::pace::{report, report_opening, spend};
use async_trait::async_trait;
use std::rc::Rc;

/// A step claims at least this share of the rows, unless a cluster ends first.
const STEP_SHARE: usize = 60;

pub struct Growth {
    pub points: Rc<Points>,
    /// As the user gives it, before any rescaling of extreme values.
    pub eps: f64,
    pub min_rows: usize,
    /// Whether some rows are neighbours at exactly that distance.
    pub has_ties: bool,
    pub is_core: Vec<bool>,
    /// The rows in the order claimed, with their clusters.
    pub claims: Vec<(u32, i32)>,
    /// For each step, how many rows have been claimed.
    pub steps: Vec<usize>,
    pub visits: Vec<Visit>,
}

/// A look at one core row's neighbourhood, or the choice of a row to start a cluster.
#[derive(Clone, Copy)]
pub struct Visit {
    pub row: u32,
    /// How many of the claimed rows have then been looked at, and how many there are.
    pub done: u32,
    pub claimed: u32,
}

#[derive(Clone)]
pub struct Dbscan {
    pub growth: Rc<Growth>,
    pub step: usize,
    /// Within the step, the visit that it has got to.
    pub visit: Option<usize>,
}

impl Growth {
    pub async fn of(
        points: Rc<Points>,
        mut neighbours: Neighbours<'_>,
        eps: f64,
        min_rows: usize,
        preview: &Preview,
    ) -> Self {
        let rows = points.len();
        // No distance among the points comes near this, and its square fits single precision.
        let (radius, mut is_core) = ((eps / points.unit()).min(1e18), vec![false; rows]);
        // 1. A core row has at least minPts rows within ε.
        for (done, row) in neighbours.rows().into_iter().map(|row| row as usize).enumerate() {
            report_opening("Finding the core rows", done, rows);
            let mut found = 0;
            let work = neighbours.within(row, radius, |_| {
                found += 1;
                found < min_rows
            });
            is_core[row] = found >= min_rows;
            spend(work).await;
        }

        let (mut claims, mut steps, mut is_claimed, mut cluster) = (Vec::new(), vec![0], vec![false; rows], 0);
        let mut visits = Vec::new();
        let ended = |claims: Vec<_>, mut steps: Vec<_>, visits, has_ties| {
            steps.push(claims.len());
            Self { points: points.clone(), eps, min_rows, has_ties, is_core: is_core.clone(), claims, steps, visits }
        };
        preview.offer(0, || Dbscan::of(ended(Vec::new(), vec![0], Vec::new(), false)));
        // 2. Each core row that is in no cluster starts one, which claims all within ε of its core rows.
        for seed in (0..rows).filter(|&row| is_core[row]) {
            let (mut next, mut reached) = (claims.len(), Vec::from_iter((!is_claimed[seed]).then_some(seed)));
            visits.extend(reached.iter().map(|&row| Visit {
                row: row as u32,
                done: next as u32,
                claimed: next as u32 + 1,
            }));
            while !reached.is_empty() || next < claims.len() {
                for row in reached.drain(..) {
                    neighbours.remove(row);
                    is_claimed[row] = true;
                    claims.push((row as u32, cluster));
                }
                neighbours.shrink().await;
                let row = claims[next].0 as usize;
                next += 1;
                if is_core[row] {
                    let reach = |other| {
                        reached.push(other);
                        true
                    };
                    spend(neighbours.within(row, radius, reach)).await;
                    visits.push(Visit {
                        row: row as u32,
                        done: next as u32,
                        claimed: (claims.len() + reached.len()) as u32,
                    });
                }
                let has_ended = reached.is_empty() && next == claims.len();
                if claims.len() - steps[steps.len() - 1]
                    >= if has_ended && cluster < 50 { 1 } else { rows.div_ceil(STEP_SHARE) }
                {
                    steps.push(claims.len());
                    let draft = || Dbscan::of(ended(claims.clone(), steps.clone(), visits.clone(), false));
                    preview.offer(steps.len() - 1, draft);
                }
                cluster += i32::from(has_ended);
                // Each row that is yet to be looked at searches among those that are unclaimed.
                let open = (rows - next) as u64 * (rows - claims.len()) as u64 / rows as u64;
                report("Growing the clusters", rows - open as usize, rows);
            }
        }
        // 3. What is left is noise.
        ended(claims, steps, visits, neighbours.met_tie.get())
    }
}

impl Dbscan {
    pub fn of(growth: Growth) -> Self {
        Self { growth: Rc::new(growth), step: 0, visit: None }
    }

    pub fn claimed(&self) -> &[(u32, i32)] {
        let Growth { claims, steps, visits, .. } = &*self.growth;
        &claims[..self.visit.map_or(steps[self.step], |visit| visits[visit].claimed as usize)]
    }
}

#[async_trait(?Send)]
impl Algorithm for Dbscan {
    fn is_done(&self) -> bool {
        self.step + 1 >= self.growth.steps.len() && self.visit.is_none()
    }

    async fn step(&mut self) {
        self.step += 1;
    }

    async fn error(&self) -> Option<f64> {
        Some((self.growth.points.len() - self.claimed().len()) as f64)
    }

    fn footprint(&self) -> usize {
        size_of::<Self>()
    }
}
