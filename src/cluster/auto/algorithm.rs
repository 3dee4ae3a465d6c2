use super::centres::Centres;
use super::ellipses::{self, Ellipses};
use super::verdict::{Verdict, judge};
use crate::cluster::{Algorithm, Method, Plan, Scene};
use crate::distance::{BlockedRows, Points};
use crate::random::Random;
use crate::score::silhouette;
use crate::settings::{Options, SEED};
use async_trait::async_trait;
use std::cell::OnceCell;
use std::rc::Rc;

/// Above this many values, k-means starts once, from what its starts on the sample found.
const MOST_RESTARTED: usize = 400_000;

/// What all candidates are tried on.
pub struct Subject {
    pub points: Rc<Points>,
    /// The sampled rows.
    pub rows: Vec<usize>,
    pub sample: Rc<Points>,
    pub seed: f64,
}

pub struct Candidate {
    /// Its options, or why it cannot be tried.
    pub options: Result<Options, &'static str>,
    /// Its run on all rows, made only when it is looked at.
    run: OnceCell<(Box<dyn Method>, Scene)>,
}

impl Candidate {
    pub async fn run(&self, subject: &Subject) -> Option<&(Box<dyn Method>, Scene)> {
        if self.run.get().is_none() {
            let options = self.options.clone().ok()?.with(SEED.name, subject.seed);
            let plan = Plan::new(&options, subject.points.len()).expect("a candidate's options are valid");
            let method = plan.run(subject.points.clone()).await.expect("a candidate is within its method's limits");
            let scene = method.scene().await;
            self.run.get_or_init(|| (method, scene));
        }
        self.run.get()
    }

    /// Its labels for all rows, once it has run.
    pub fn labels(&self) -> &[i32] {
        self.run.get().map_or(&[], |(_, scene)| &scene.labels)
    }

    /// Its labels for the sample, from its run on all rows.
    async fn sampled(&self, subject: &Subject) -> Vec<i32> {
        self.run(subject).await;
        subject.rows.iter().map(|&row| self.labels()[row]).collect()
    }
}

#[derive(Clone)]
pub struct Auto {
    pub subject: Rc<Subject>,
    /// Those tried so far, in the order of [`Winner`](super::verdict::Winner).
    pub candidates: Vec<Rc<Candidate>>,
    pub centres: Option<Rc<Centres>>,
    pub ellipses: Option<Rc<Ellipses>>,
    /// With the winner's silhouette.
    pub verdict: Option<(Verdict, f64)>,
    pub random: Random,
}

impl Auto {
    async fn try_centres(&mut self) -> Result<Options, &'static str> {
        let Subject { points, rows, sample, .. } = &*self.subject;
        self.centres = Centres::of(sample, &mut self.random).await.map(Rc::new);
        let centres = self.centres.as_ref().ok_or("there are too few different rows")?.best.centres();
        let (options, blocked) = (Options::new("kmeans").with("k", centres.len()), BlockedRows::of(sample));
        Ok(match points.len() * points.columns() {
            ..=MOST_RESTARTED => options.with("restarts", 10),
            _ => options
                .with("init", Vec::from_iter(centres.rows().map(|at| rows[blocked.nearest(at, &mut Vec::new()).0]))),
        })
    }

    async fn try_ellipses(&mut self) -> Result<Options, &'static str> {
        let found = self.ellipses.insert(Rc::new(Ellipses::of(&self.subject.sample, &mut self.random).await?));
        Ok(Options::new("mixture").with("k", found.k).with("restarts", ellipses::STARTS))
    }

    async fn choose(&self) -> (Verdict, f64) {
        let (subject, gas) = (&*self.subject, self.candidates[0].sampled(&self.subject).await);
        let (centres, ellipses) = (self.centres.as_deref(), self.ellipses.as_deref());
        let verdict =
            judge(&subject.sample, subject.points.len(), &gas, centres, ellipses, &mut self.random.clone()).await;
        let Some(winner) = verdict.winner else { return (verdict, 0.0) };
        let labels = self.candidates[winner as usize].sampled(subject).await;
        (verdict, silhouette(&subject.sample, &labels).await.unwrap_or(0.0))
    }

    /// The index of the candidate that won.
    pub fn winner(&self) -> Option<usize> {
        Some(self.verdict?.0.winner? as usize)
    }
}

#[async_trait(?Send)]
impl Algorithm for Auto {
    fn is_done(&self) -> bool {
        self.verdict.is_some()
    }

    async fn step(&mut self) {
        let options = match self.candidates.len() {
            0 => Ok(Options::new("growing-gas")),
            1 => self.try_centres().await,
            2 => self.try_ellipses().await,
            _ => return self.verdict = Some(self.choose().await),
        };
        self.candidates.push(Rc::new(Candidate { options, run: OnceCell::new() }));
        // The gas's evidence is its run on all rows.
        self.candidates[0].run(&self.subject).await;
    }

    async fn error(&self) -> Option<f64> {
        None
    }

    fn footprint(&self) -> usize {
        1000
    }
}
