//! k-means step by step, from one start or several.

use super::{Lloyd, plus_plus, random_rows};
use crate::cluster::{Algorithm, Intervention};
use crate::distance::Points;
use crate::pace::{report, report_shrinking};
use crate::random::Random;
use async_trait::async_trait;
use std::rc::Rc;

#[derive(Clone, Copy)]
pub enum Event {
    Seeded,
    /// Part of seeding: only so many centres are placed.
    Picked {
        centres: usize,
    },
    /// Part of an assignment: this row is the last that is done.
    AssignedUpTo {
        row: usize,
    },
    Assigned {
        changed: usize,
    },
    Moved {
        refilled: usize,
    },
    KeptBest {
        start: usize,
        error: f64,
    },
    RowsAdded,
    CentreAdded,
    CentreMoved,
    CentreRemoved,
}

#[derive(Clone)]
pub struct KMeans {
    pub lloyd: Lloyd,
    pub last: Event,
    pub rounds: usize,
    pub start: usize,
    /// The least error of the finished starts, with that start's number and result.
    pub best: Option<(f64, usize, Rc<Lloyd>)>,
    pub k: usize,
    pub spread_out: bool,
    pub starts: usize,
    pub max_rounds: usize,
    pub random: Random,
    pub past: Past,
}

/// What a watched run remembers.
#[derive(Clone, Default)]
pub struct Past {
    /// The labels before the last assignment.
    pub labels: Rc<[u32]>,
    /// The centres before each move of this start.
    pub centres: Vec<Rc<Points>>,
}

/// 1. Put k centres on rows.
pub async fn seeded(points: Rc<Points>, k: usize, spread_out: bool, random: &mut Random) -> Lloyd {
    let rows = if spread_out { plus_plus(&points, k, random).await } else { random_rows(&points, k, random) };
    Lloyd::new(points.clone(), points.select(rows))
}

impl KMeans {
    pub fn start_has_ended(&self) -> bool {
        matches!(self.last, Event::Assigned { changed } if changed == 0 || self.rounds >= self.max_rounds)
    }

    async fn end_start(&mut self) {
        let error = self.lloyd.error().await;
        let earlier = self.best.take().filter(|(least, ..)| *least <= error);
        let (error, start, best) = earlier.unwrap_or_else(|| (error, self.start, Rc::new(self.lloyd.clone())));
        if self.start < self.starts {
            self.lloyd = seeded(self.lloyd.points().clone(), self.k, self.spread_out, &mut self.random).await;
            (self.last, self.rounds, self.start) = (Event::Seeded, 0, self.start + 1);
            self.best = Some((error, start, best));
        } else {
            self.lloyd = Rc::unwrap_or_clone(best);
            self.last = Event::KeptBest { start, error: self.lloyd.points().mean_cost(error) };
        }
    }
}

#[async_trait(?Send)]
impl Algorithm for KMeans {
    fn is_done(&self) -> bool {
        matches!(self.last, Event::KeptBest { .. }) || (self.start_has_ended() && self.starts == 1)
    }

    fn k(&self) -> Option<usize> {
        Some(self.k)
    }

    async fn step(&mut self) {
        match self.last {
            Event::Assigned { changed } if self.starts == 1 => {
                report_shrinking("Running k-means", [self.lloyd.points().len(), changed, 1].map(|rows| rows as f64));
            }
            _ if self.starts > 1 => report("Running k-means", self.start - 1, self.starts),
            _ => {}
        }
        match self.last {
            // 4. Stop when no row has changed cluster.
            _ if self.start_has_ended() => self.end_start().await,
            // 3. Move each centre to the middle of its rows.
            Event::Assigned { .. } => {
                self.last = Event::Moved { refilled: self.lloyd.move_centres().await };
                self.rounds += 1;
            }
            // 2. Give each row to its nearest centre.
            _ => self.last = Event::Assigned { changed: self.lloyd.assign().await },
        }
    }

    async fn watched_step(&mut self) {
        match self.last {
            _ if self.start_has_ended() => self.past = Past::default(),
            Event::Assigned { .. } => self.past.centres.push(Rc::new(self.lloyd.centres().clone())),
            _ => self.past.labels = self.lloyd.labels().into(),
        }
        self.step().await;
    }

    async fn error(&self) -> Option<f64> {
        let measurable = matches!(self.last, Event::Assigned { .. } | Event::Moved { .. } | Event::KeptBest { .. });
        if measurable { Some(self.lloyd.points().mean_cost(self.lloyd.error().await)) } else { None }
    }

    fn footprint(&self) -> usize {
        self.lloyd.footprint() + 4 * self.past.labels.len()
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let (mut points, mut centres) = (self.lloyd.points().clone(), self.lloyd.centres().clone());
        let count = centres.len();
        self.last = match *intervention {
            Intervention::Rows(ref grown) => {
                points = grown.clone();
                Event::RowsAdded
            }
            Intervention::Place { prototype: None, ref at } => {
                centres.push(at);
                Event::CentreAdded
            }
            Intervention::Place { prototype: Some(centre), ref at } if centre < count => {
                centres.set(centre, at);
                Event::CentreMoved
            }
            Intervention::Remove { prototype } if prototype < count && count > 1 => {
                centres = centres.select((0..count).filter(|&centre| centre != prototype));
                Event::CentreRemoved
            }
            _ => return false,
        };
        (self.k, self.rounds, self.start, self.starts, self.best) = (centres.len(), 0, 1, 1, None);
        (self.lloyd, self.past) = (Lloyd::new(points, centres), Past::default());
        true
    }
}
