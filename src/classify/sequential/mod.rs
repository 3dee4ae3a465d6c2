//! Sequential tests (Fu): measure one feature at a time, and stop as soon as the evidence suffices.
//!
//! A class drops out when its log-likelihood falls a bound below the mean of those still in play.
//! With two classes that is Wald's test, with a = b = twice the bound.

mod evidence;
mod reason;

use super::{Classifier, Prediction, Reader, Study, TrainTestSplit, Training};
use crate::distance::Points;
use crate::error::{Result, refuse};
use crate::exhibit::{Chart, Exhibit, Series};
use crate::pace::{announce, in_slices};
use crate::random::sample_rows;
use crate::settings::{About, Options, Setting};
use async_trait::async_trait;
use evidence::{Evidence, Moments};

const MODEL: Setting = Setting::choice(
    "model",
    "Model",
    &[
        ("separate", "Gaussian, a covariance per class"),
        ("gaussian", "Gaussian, one covariance"),
        ("markov", "Markov chain"),
    ],
)
.help("Fu uses the last two. The chain has ten levels, and one transition matrix per class.");
const TEST: Setting =
    Setting::choice("test", "Bounds", &[("modified", "Shrinking (modified test)"), ("wald", "Constant (Wald)")])
        .help("Shrinking bounds meet at the last feature, and so force a decision.");
const ORDER: Setting =
    Setting::choice("order", "Order", &[("informative", "Most informative first"), ("given", "As in the data")])
        .help("The order in which features are measured.");
const BOUND: Setting = Setting::number("bound", "Bound", 0.0, 1e4)
    .help("c: higher is surer and slower. By default the least that costs about a point of training accuracy.");
const POWER: Setting =
    Setting::number("power", "Shrinking power", 0.01, 1.0).default(1.0).help("r, in c(1 − n/N)ʳ.").advanced();

const BOUNDS: [f32; 16] = [0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 4.0, 5.0, 7.0, 10.0, 15.0, 25.0];
const AFFORDABLE_LOSS: f64 = 0.012;
const MOST_COLUMNS: usize = 1000;

pub const READER: Reader = Reader {
    about: About {
        name: "sequential",
        label: "Sequential test",
        summary: "Looks at one feature at a time, drops classes that fall behind, and stops when one is left.",
        settings: &[MODEL, TEST, ORDER, BOUND, POWER],
    },
    studies: &[Study { label: "Error against measurements", run: |split, options| Box::pin(fu_chart(split, options)) }],
    train: |training| Box::pin(async { Ok(Box::new(Test::new(training).await?) as _) }),
};

struct Test {
    evidence: Evidence,
    order: Vec<usize>,
    classes: usize,
    bound: f32,
    /// What is left of the bound after each measurement.
    shrinking: Vec<f32>,
}

impl Test {
    async fn new(training: &Training) -> Result<Self> {
        announce("Fitting the model");
        let (settings, columns, classes) = (&training.settings, training.points().columns(), training.names.len());
        if columns > MOST_COLUMNS || classes * columns * columns > 40_000_000 {
            refuse!(
                "A sequential test keeps a matrix for each class, and {columns} columns are too many. Leave some out."
            );
        }
        let moments = Moments::of(training, settings.choice(&MODEL) == "separate").await;
        let order =
            if settings.choice(&ORDER) == "given" { (0..columns).collect() } else { moments.informative_order().await };
        let evidence = if settings.choice(&MODEL) == "markov" {
            Evidence::markov(training, &order)
        } else {
            Evidence::gaussian(&moments, &order).await
        };
        let mut test = Self { evidence, order, classes, bound: f32::MAX, shrinking: Vec::new() };
        test.shrink(if settings.choice(&TEST) == "wald" { 0.0 } else { settings.number(&POWER) as f32 });
        match settings.optional(&BOUND) {
            Some(bound) => test.bound = bound as f32,
            None => test.fit_bound(training).await,
        }
        Ok(test)
    }

    fn shrink(&mut self, power: f32) {
        self.shrinking =
            (1..=self.order.len()).map(|seen| (1.0 - seen as f32 / self.order.len() as f32).powf(power)).collect();
    }

    async fn fit_bound(&mut self, training: &Training) {
        let rows = sample_rows(training.classes.len(), 1500);
        let points = training.points().select(rows.iter().copied());
        let accuracy = |read: Prediction| {
            rows.iter().zip(read.classes).filter(|(row, class)| training.classes[**row] == *class).count() as f64
                / rows.len() as f64
        };
        let with_all = accuracy(self.predict(&points).await);
        for bound in BOUNDS {
            self.bound = bound;
            if accuracy(self.predict(&points).await) >= with_all - AFFORDABLE_LOSS {
                break;
            }
        }
    }

    /// Returns the class and the number of measurements. After each, `watch` sees the classes that
    /// were in play, with their log-likelihoods less the mean.
    fn decide(&self, points: &Points, row: usize, mut watch: impl FnMut(&[(usize, f32)])) -> (u32, u32) {
        let measurements = self.evidence.measurements(points, row, &self.order);
        let (mut in_play, mut seen): (Vec<(usize, f32)>, usize) =
            ((0..self.classes).map(|class| (class, 0.0)).collect(), 0);
        while in_play.len() > 1 && seen < measurements.len() {
            seen += 1;
            in_play
                .iter_mut()
                .for_each(|(class, score)| *score += self.evidence.of_last(&measurements[..seen], *class));
            let mean = in_play.iter().map(|(_, score)| score).sum::<f32>() / in_play.len() as f32;
            in_play.iter_mut().for_each(|(_, score)| *score -= mean);
            watch(&in_play);
            let leader = in_play.iter().map(|(_, score)| *score).fold(f32::MIN, f32::max);
            in_play.retain(|&(_, score)| score >= leader || score >= -self.bound * self.shrinking[seen - 1]);
        }
        (in_play.iter().rev().max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |&(class, _)| class as u32), seen as u32)
    }
}

#[async_trait(?Send)]
impl Classifier for Test {
    async fn predict(&self, points: &Points) -> Prediction {
        let mut decisions = (Vec::new(), Vec::new());
        in_slices(points.len(), self.classes * self.order.len().pow(2), |rows| {
            decisions.extend(rows.map(|row| self.decide(points, row, |_| {})))
        })
        .await;
        Prediction { classes: decisions.0, measurements: Some(decisions.1) }
    }

    /// The log-likelihoods of the measurements that the decision took.
    async fn support(&self, query: &Points, _: &Training) -> Vec<f32> {
        let (measurements, (_, seen)) =
            (self.evidence.measurements(query, 0, &self.order), self.decide(query, 0, |_| {}));
        let likelihood =
            |class| (1..=seen as usize).map(|step| self.evidence.of_last(&measurements[..step], class)).sum();
        (0..self.classes).map(likelihood).collect()
    }

    async fn explain(&self, query: &Points, training: &Training) -> Vec<Exhibit> {
        reason::exhibits(self, query, training)
    }
}

async fn fu_chart(split: &TrainTestSplit, options: &Options) -> Result<Vec<Exhibit>> {
    let (training, _) = Training::new(split.training.clone(), Reader::named(options)?.1).await?;
    let (mut test, points) = (Test::new(&training).await?, training.space.scaler.points(&split.test).await);
    let truth = |row: usize| split.test.classes.as_ref().and_then(|classes| classes.name_of(row));
    let mut series = Vec::new();
    for (name, power) in [("Constant bounds", 0.0), ("Shrinking bounds", training.settings.number(&POWER) as f32)] {
        test.shrink(power);
        let mut curve = Vec::new();
        for bound in BOUNDS {
            test.bound = bound;
            let Prediction { classes, measurements } = test.predict(&points).await;
            let wrong =
                (0..points.len()).filter(|&row| truth(row) != Some(&training.names[classes[row] as usize])).count();
            curve.push(
                [measurements.into_iter().flatten().map(f64::from).sum::<f64>(), 100.0 * wrong as f64]
                    .map(|total| total / points.len() as f64),
            );
        }
        series.push(Series::new(name, curve));
    }
    let moral = "Each dot is one bound. The lower curve needs fewer measurements for the same error. Fu reports up to 40% fewer with shrinking bounds; here the data decide.";
    Ok(vec![
        Exhibit::Chart(Chart::new("Held-out error, %", "Mean number of measurements", series)),
        Exhibit::text(moral),
    ])
}
