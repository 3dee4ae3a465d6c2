//! k-means (Lloyd 1982), with medians under Manhattan distance and unit centres under cosine.

mod bounds;
mod halves;
mod lloyd;
mod seeding;
mod start;

pub use halves::Halves;
pub use lloyd::Lloyd;
pub use seeding::{plus_plus, random_rows};
pub(super) use start::Start;

use super::{Entry, Equivalent, Handle, Intervention, K, Method, Scene, Setup, Started};
use crate::distance::Points;
use crate::error::Result;
use crate::pace::announce;
use crate::random::Random;
use crate::settings::{About, Setting};
use crate::words::{counted, rounded};
use async_trait::async_trait;
use std::rc::Rc;

const INIT: Setting =
    Setting::choice("init", "Start from", &[("plus-plus", "Spread-out rows (k-means++)"), ("random", "Random rows")])
        .or_rows()
        .help("Where the centres begin. A poor start can end in a poor result.");
const RESTARTS: Setting = Setting::count("restarts", "Starts", 1, 100)
    .default(1.0)
    .help("Runs this many times and keeps the run with the least error.")
    .advanced();
const MAX_ROUNDS: Setting = Setting::count("maxRounds", "Most rounds", 1, 10_000)
    .default(Lloyd::MOST_ROUNDS as f64)
    .help("Stops after moving the centres this many times, even if rows still change cluster.")
    .advanced();

const ABOUT: About = About {
    name: "kmeans",
    label: "k-means",
    summary: "Gives each row to its nearest centre, moves each centre to the middle of its rows, and repeats.",
    settings: &[K, INIT, RESTARTS, MAX_ROUNDS],
};

pub(super) const ENTRY: Entry =
    Entry { handle: Handle::Centres, ..Entry::new(ABOUT, "Error per row", |setup| Box::pin(start(setup))) };

async fn start(Setup { points, settings, mut random }: Setup) -> Started {
    let given = settings.rows(&INIT, points.len())?;
    let k = given.as_ref().map_or(settings.count(&K), Vec::len);
    if settings.given(&K).is_some() && settings.count(&K) != k {
        return Err(K.refusal(settings.count(&K), format!("{k}, the number of rows in init")));
    }
    let spread_out = settings.choice(&INIT) == "plus-plus";
    let starts = if given.is_some() { 1 } else { settings.count(&RESTARTS) };
    let lloyd = match given {
        Some(rows) => Lloyd::new(points.clone(), points.select(rows)),
        None => seeded(points, k, spread_out, &mut random).await,
    };
    let max_rounds = settings.count(&MAX_ROUNDS);
    Ok(Box::new(KMeans {
        lloyd,
        last: Event::Seeded,
        rounds: 0,
        start: 1,
        best: None,
        k,
        spread_out,
        starts,
        max_rounds,
        random,
    }))
}

async fn seeded(points: Rc<Points>, k: usize, spread_out: bool, random: &mut Random) -> Lloyd {
    let rows = if spread_out { plus_plus(&points, k, random).await } else { random_rows(&points, k, random) };
    Lloyd::new(points.clone(), points.select(rows))
}

#[derive(Clone, Copy)]
enum Event {
    Seeded,
    Assigned { changed: usize },
    Moved { refilled: usize },
    KeptBest { start: usize, error: f64 },
    Changed(&'static str),
}

#[derive(Clone)]
struct KMeans {
    lloyd: Lloyd,
    last: Event,
    rounds: usize,
    start: usize,
    /// The least error of the finished starts, with that start's number and result.
    best: Option<(f64, usize, Rc<Lloyd>)>,
    k: usize,
    spread_out: bool,
    starts: usize,
    max_rounds: usize,
    random: Random,
}

impl KMeans {
    fn start_has_ended(&self) -> bool {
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
impl Method for KMeans {
    fn next_step(&self) -> Option<&'static str> {
        match self.last {
            Event::KeptBest { .. } => None,
            Event::Assigned { .. } if !self.start_has_ended() => Some("Move centres"),
            Event::Assigned { .. } if self.start < self.starts => Some("Start again"),
            Event::Assigned { .. } => (self.starts > 1).then_some("Keep the best"),
            _ => Some("Assign rows"),
        }
    }

    async fn step(&mut self) {
        announce("Running k-means");
        match self.last {
            _ if self.start_has_ended() => self.end_start().await,
            Event::Assigned { .. } => {
                self.last = Event::Moved { refilled: self.lloyd.move_centres().await };
                self.rounds += 1;
            }
            _ => self.last = Event::Assigned { changed: self.lloyd.assign().await },
        }
    }

    fn sentence(&self) -> String {
        let centres = counted(self.lloyd.centres().len(), "centre");
        match self.last {
            Event::Seeded if self.starts > 1 => {
                format!("Start {} of {}: {centres} placed on rows.", self.start, self.starts)
            }
            Event::Seeded => format!("{centres} placed on rows of the data."),
            Event::Assigned { .. } if self.rounds == 0 => "Every row joined its nearest centre.".into(),
            Event::Assigned { changed: 0 } => {
                format!("No row changed cluster: settled after {}.", counted(self.rounds, "round"))
            }
            Event::Assigned { changed } => format!("{} changed cluster.", counted(changed, "row")),
            Event::Moved { refilled: 0 } => {
                format!("Each centre moved to the {} of its rows.", self.lloyd.kind_of_middle())
            }
            Event::Moved { refilled } => {
                format!("The centres moved, and {} took the worst-fitted row.", counted(refilled, "empty cluster"))
            }
            Event::KeptBest { start, error } => {
                format!("Kept start {start} of {}, with the least error: {}.", self.starts, rounded(error))
            }
            Event::Changed(what) => what.into(),
        }
    }

    async fn scene(&self) -> Scene {
        let mut scene = self.lloyd.scene();
        let found = self.lloyd.sizes().iter().filter(|&&size| size > 0).count();
        if self.next_step().is_none() && !self.lloyd.has_settled() {
            scene.notes.push(format!(
                "Stopped after {}, while rows were still changing cluster.",
                counted(self.max_rounds, "round")
            ));
        } else if self.next_step().is_none() && found < self.k {
            scene.notes = super::shortfall(found, self.k);
        }
        scene
    }

    async fn error(&self) -> Option<f64> {
        let measurable = matches!(self.last, Event::Assigned { .. } | Event::Moved { .. } | Event::KeptBest { .. });
        if measurable { Some(self.lloyd.points().mean_cost(self.lloyd.error().await)) } else { None }
    }

    async fn equivalent(&self) -> Result<Equivalent> {
        let start = Start::of(self.lloyd.points(), self.lloyd.first_centres().clone(), self.max_rounds).await?;
        let (comment, k, rounds) = (start.comment(), start.centres.len(), self.max_rounds - start.round);
        let code = format!(
            "{comment}labels = cluster.KMeans({k}, init=start, n_init=1, tol=0, max_iter={rounds}, random_state=0).fit_predict(X)\n"
        );
        Ok(Equivalent { code, start: Some(start.centres), renumbers: false })
    }

    fn footprint(&self) -> usize {
        self.lloyd.footprint()
    }

    async fn intervene(&mut self, intervention: &Intervention) -> bool {
        let (mut points, mut centres) = (self.lloyd.points().clone(), self.lloyd.centres().clone());
        let count = centres.len();
        self.last = Event::Changed(match *intervention {
            Intervention::Rows(ref grown) => {
                points = grown.clone();
                "You added rows."
            }
            Intervention::Place { prototype: None, ref at } => {
                centres.push(at);
                "You added a centre."
            }
            Intervention::Place { prototype: Some(centre), ref at } if centre < count => {
                centres.set(centre, at);
                "You moved a centre."
            }
            Intervention::Remove { prototype } if prototype < count && count > 1 => {
                centres = centres.select((0..count).filter(|&centre| centre != prototype));
                "You removed a centre."
            }
            _ => return false,
        });
        (self.k, self.rounds, self.start, self.starts, self.best) = (centres.len(), 0, 1, 1, None);
        self.lloyd = Lloyd::new(points, centres);
        true
    }
}
