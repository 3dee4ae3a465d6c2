//! Tries the gas, k-means and mixtures, and picks one by evidence, without labels. The evidence comes from a sample.
//! What is shown is always a real run of a candidate on all rows, which its options repeat.

mod centres;
mod ellipses;
mod verdict;

use super::{Entry, Equivalent, Method, NO_CLUSTER, Plan, Remedy, Scene, Setup, Started};
use crate::distance::{Lanes, Points};
use crate::error::Result;
use crate::exhibit::{Cell, Exhibit};
use crate::random::{Random, sample_rows};
use crate::score::silhouette;
use crate::settings::{About, Options, SEED};
use crate::words::{counted, grouped};
use async_trait::async_trait;
use centres::Centres;
use ellipses::Ellipses;
use std::cell::OnceCell;
use std::rc::Rc;
use verdict::Verdict;

const ABOUT: About = About {
    name: "auto",
    label: "Automatic",
    summary: "Tries a growing gas, k-means and mixtures, and keeps the one with the best evidence. Step back to see each.",
    settings: &[],
};

pub(super) const ENTRY: Entry =
    Entry { tries_unscaled: |_| true, if_one: "", ..Entry::new(ABOUT, "Silhouette", |setup| Box::pin(start(setup))) };

/// Above this many values, k-means starts once, from what its starts on the sample found.
const MOST_RESTARTED: usize = 400_000;

async fn start(Setup { points, settings, random }: Setup) -> Started {
    let rows = sample_rows(points.len(), (20_000_000 / points.columns()).isqrt().clamp(150, 1000));
    let sample = Rc::new(points.select(rows.iter().copied()));
    let trial = Rc::new(Trial { points, rows, sample, seed: settings.number(&SEED) });
    Ok(Box::new(Auto { trial, candidates: Vec::new(), centres: None, ellipses: None, verdict: None, random }))
}

/// The rows with each label.
fn sizes(labels: &[i32]) -> Vec<usize> {
    let mut sizes = vec![0; labels.iter().max().map_or(0, |&most| most as usize + 1)];
    labels.iter().for_each(|&label| sizes[label as usize] += 1);
    sizes
}

/// What all candidates are tried on.
struct Trial {
    points: Rc<Points>,
    /// The sampled rows.
    rows: Vec<usize>,
    sample: Rc<Points>,
    seed: f64,
}

struct Candidate {
    /// Its name within a sentence.
    name: &'static str,
    /// None if it could not be tried.
    options: Option<Options>,
    sentence: String,
    /// Its clusters and its evidence, as the table has them.
    count: Option<usize>,
    evidence: String,
    /// Its run on all rows, made only when it is looked at.
    run: OnceCell<(Box<dyn Method>, Scene)>,
}

impl Candidate {
    fn untried(name: &'static str, cause: &str) -> Self {
        let sentence = format!("There is nothing to try for {name}: {cause}.");
        Self { name, options: None, sentence, count: None, evidence: "not tried".into(), run: OnceCell::new() }
    }

    fn new(name: &'static str, options: Options) -> Self {
        Self { options: Some(options), ..Self::untried(name, "") }
    }

    async fn run(&self, trial: &Trial) -> Option<&(Box<dyn Method>, Scene)> {
        if self.run.get().is_none() {
            let plan = Plan::new(&self.options.clone()?.with(SEED.name, trial.seed), trial.points.len()).ok()?;
            let method = plan.run(trial.points.clone()).await.ok()?;
            let scene = method.scene().await;
            self.run.get_or_init(|| (method, scene));
        }
        self.run.get()
    }

    /// Its labels for the sample, from its run on all rows.
    async fn sampled(&self, trial: &Trial) -> Vec<i32> {
        let run = self.run(trial).await;
        trial.rows.iter().map(|&row| run.map_or(0, |(_, scene)| scene.labels[row])).collect()
    }
}

#[derive(Clone)]
struct Auto {
    trial: Rc<Trial>,
    /// Those tried so far, in the order of [`verdict::Winner`].
    candidates: Vec<Rc<Candidate>>,
    centres: Option<Rc<Centres>>,
    ellipses: Option<Rc<Ellipses>>,
    /// With the sentence that tells it.
    verdict: Option<(Verdict, String)>,
    random: Random,
}

impl Auto {
    async fn try_gas(&self) -> Candidate {
        let gas = Candidate::new("the growing gas", Options::new("growing-gas"));
        let all = gas.run(&self.trial).await.map_or(Vec::new(), |(_, scene)| sizes(&scene.labels));
        let count = all.iter().filter(|&&size| size > 0).count();
        let (sentence, evidence) = match count {
            ..=1 => ("A growing gas traced the rows, and found no valley of density between them.".into(), "no valley"),
            _ => (
                format!("A growing gas traced the rows, and valleys of density part it into {count} groups."),
                "valleys",
            ),
        };
        Candidate { sentence, count: Some(count), evidence: evidence.into(), ..gas }
    }

    async fn try_centres(&mut self) -> Candidate {
        let Trial { points, rows, sample, .. } = &*self.trial;
        self.centres = Centres::of(sample, &mut self.random).await.map(Rc::new);
        let Some(found) = &self.centres else {
            return Candidate::untried("k-means", "there are too few different rows");
        };
        let (centres, lanes) = (found.best.centres(), Lanes::of(sample));
        let (k, options) = (centres.len(), Options::new("kmeans").with("k", centres.len()));
        let options = match points.len() * points.columns() {
            ..=MOST_RESTARTED => options.with("restarts", 10),
            _ => options
                .with("init", Vec::from_iter(centres.rows().map(|at| rows[lanes.nearest(at, &mut Vec::new()).0]))),
        };
        let (silhouette, [normal, shuffled]) = (found.silhouette, found.by_chance);
        let judged = match found.is_real() {
            true => "That is more than chance",
            false if shuffled > normal => "So the spread of each column by itself may explain it",
            false => "So it could be chance",
        };
        Candidate {
            sentence: format!(
                "k-means does best against chance with {k} clusters. Its silhouette is {silhouette:.2}, where one normal cloud gets {normal:.2}, and these columns shuffled about {shuffled:.2}. {judged}."
            ),
            count: Some(k),
            evidence: if found.is_real() { "beats chance" } else { "may be chance" }.into(),
            ..Candidate::new("k-means", options)
        }
    }

    async fn try_ellipses(&mut self) -> Candidate {
        let found = match Ellipses::of(&self.trial.sample, &mut self.random).await {
            Ok(found) => self.ellipses.insert(Rc::new(found)),
            Err(cause) => return Candidate::untried("mixtures", cause),
        };
        let options = Options::new("mixture").with("k", found.k).with("restarts", ellipses::STARTS);
        Candidate {
            sentence: format!(
                "Among Gaussian mixtures, the ICL score, which weighs fit against size and overlap, is best with {}.",
                counted(found.k, "ellipse")
            ),
            count: Some(found.k),
            evidence: found.evidence().into(),
            ..Candidate::new("a mixture", options)
        }
    }

    async fn choose(&self) -> (Verdict, String) {
        let (trial, gas) = (&*self.trial, self.candidates[0].sampled(&self.trial).await);
        let verdict =
            verdict::judge(&trial.sample, trial.points.len(), &gas, self.centres.as_deref(), self.ellipses.as_deref());
        let Some(winner) = verdict.winner.map(|winner| &self.candidates[winner as usize]) else {
            return (verdict, format!("{}.", verdict.reason));
        };
        let silhouette = silhouette(&trial.sample, &winner.sampled(trial).await).await;
        let strength = verdict::strength(silhouette.unwrap_or(0.0), trial.sample.columns(), verdict);
        (verdict, format!("{strength} Chose {}, because {}.", winner.name, verdict.reason))
    }

    fn winner(&self) -> Option<&Candidate> {
        Some(&self.candidates[self.verdict.as_ref()?.0.winner? as usize])
    }

    /// The winner, or until there is a verdict the last that could be tried.
    fn shown(&self) -> Option<&Candidate> {
        if self.verdict.is_some() { self.winner() } else { self.candidates.last().map(|last| &**last) }
    }

    fn table(&self) -> Exhibit {
        let line = |(candidate, label): (&Rc<Candidate>, &str)| {
            let heat = if self.winner().is_some_and(|winner| winner.name == candidate.name) { 0.35 } else { 0.0 };
            [label.into(), candidate.count.map_or(String::new(), grouped), candidate.evidence.clone()]
                .map(|text| Cell { heat, ..Cell::from(text) })
                .to_vec()
        };
        let header = ["", "k", "Evidence"].map(Cell::from).to_vec();
        let lines = self.candidates.iter().zip(["Gas", "k-means", "Mixture"]).map(line);
        let title = match self.trial.rows.len() {
            all if all == self.trial.points.len() => "Candidates".into(),
            some => format!("Candidates, judged on {} rows", grouped(some)),
        };
        Exhibit::Table { title, rows: [header].into_iter().chain(lines).collect() }
    }

    fn remedy(&self) -> Option<Remedy> {
        self.verdict.as_ref()?;
        Some(match self.winner() {
            Some(winner) => {
                Remedy { label: format!("Carry on with {}", winner.name), options: winner.options.clone()? }
            }
            None => {
                let k = self.centres.as_ref().map_or(2, |found| found.best.centres().len().min(3));
                Remedy {
                    label: format!("Divide them into {k} anyway"),
                    options: Options::new("kmeans").with("k", k).with("restarts", 10),
                }
            }
        })
    }
}

#[async_trait(?Send)]
impl Method for Auto {
    fn next_step(&self) -> Option<&'static str> {
        let steps = ["Try the gas", "Try k-means", "Try mixtures", "Choose"];
        self.verdict.is_none().then(|| steps[self.candidates.len()])
    }

    async fn step(&mut self) {
        let candidate = match self.candidates.len() {
            0 => self.try_gas().await,
            1 => self.try_centres().await,
            2 => self.try_ellipses().await,
            _ => return self.verdict = Some(self.choose().await),
        };
        self.candidates.push(Rc::new(candidate));
    }

    fn sentence(&self) -> String {
        let last =
            self.verdict.as_ref().map(|(_, sentence)| sentence).or(self.candidates.last().map(|last| &last.sentence));
        last.map_or("Three methods will look for groups, and the evidence will decide.".into(), String::clone)
    }

    async fn scene(&self) -> Scene {
        let run = match self.shown() {
            Some(candidate) => candidate.run(&self.trial).await,
            None => None,
        };
        let label = if self.verdict.is_some() { 0 } else { NO_CLUSTER };
        let mut scene = match run {
            // The answer is the groups, and a network would hide them.
            Some((_, scene)) if self.verdict.is_some() && scene.owners.is_some() => {
                Scene { labels: scene.labels.clone(), ..Scene::default() }
            }
            Some((_, scene)) => scene.clone(),
            None => Scene { labels: vec![label; self.trial.points.len()], ..Scene::default() },
        };
        scene.exhibits = Vec::from_iter((!self.candidates.is_empty()).then(|| self.table()));
        let chart = match self.candidates.len() {
            2 => self.centres.as_ref().map(|found| &found.chart),
            3 if self.verdict.is_none() => self.ellipses.as_ref().map(|found| &found.chart),
            _ => None,
        };
        scene.exhibits.extend(chart.filter(|chart| chart.series[0].points.len() > 1).cloned().map(Exhibit::Chart));
        Scene { relabels: true, remedy: self.remedy(), ..scene }
    }

    async fn outcome(&self) -> super::Clustering {
        let Scene { labels, mut notes, .. } = self.scene().await;
        notes.push(self.sentence());
        super::Clustering {
            chosen: self.winner().and_then(|winner| winner.options.clone()),
            ..super::Clustering::new(labels, notes)
        }
    }

    async fn error(&self) -> Option<f64> {
        None
    }

    async fn equivalent(&self) -> Result<Equivalent> {
        match self.winner().and_then(|winner| winner.run.get()) {
            Some((method, _)) => method.equivalent().await,
            None => Err(super::equivalent::none()),
        }
    }

    fn footprint(&self) -> usize {
        1000
    }
}
