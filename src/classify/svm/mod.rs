//! Support vector machines with an RBF kernel.

mod machines;
mod scan;
mod solver;

pub use machines::{Machines, Recipe};

use super::{Classifier, Prediction, Reader, Study, TrainTestSplit, Training, ranked};
use crate::distance::{Points, floats};
use crate::error::{Result, limit_rows};
use crate::exhibit::{Cell, Exhibit};
use crate::settings::{About, Options, Setting};
use crate::words::{counted, grouped, percent, quoted, rounded};
use async_trait::async_trait;
use scan::Scan;
use web_time::Instant;

const SCHEME: Setting =
    Setting::choice("scheme", "Many classes by", &[("pairwise", "Pairwise voting"), ("one-of-k", "One of k")])
        .help("A machine for each pair of classes, or one for each class against all the rest.");
const C: Setting = Setting::number("c", "C", 1e-3, 1e4).help("The price of a row inside the margin. By default 10.");
const GAMMA: Setting = Setting::number("gamma", "g", 1e-12, 1e6)
    .help("How quickly a support vector's pull fades. By default one over the rows' total variance.");
const TUNE: Setting = Setting::choice(
    "tune",
    "Unless given, C and g are",
    &[("usual", "The usual values"), ("scan", "Found by scanning")],
)
.help("Scanning cross-validates thirty pairs on the training rows.");

const MOST_ROWS: usize = 100_000;

pub(super) const READER: Reader = Reader {
    about: About {
        name: "svm",
        label: "Support vector machine",
        summary: "Draws the border with the widest margin between two classes. Only the rows near it, the support vectors, count.",
        settings: &[SCHEME, C, GAMMA, TUNE],
    },
    studies: &[
        Study { label: "Scan C and g", run: |split, options| Box::pin(scan(split, options)) },
        Study { label: "Compare the two schemes", run: |split, options| Box::pin(schemes(split, options)) },
    ],
    train: |training| Box::pin(train(training)),
};

fn usual_gamma(points: &Points) -> f32 {
    let mean = crate::distance::padded(&points.mean(0..points.len()));
    let variance =
        points.rows().map(|row| f64::from(points.distance().cost(row, &mean))).sum::<f64>() / points.len() as f64;
    if variance > 0.0 { variance.recip() as f32 } else { 1.0 }
}

async fn train(training: &Training) -> Result<Box<dyn Classifier>> {
    let (settings, points) = (&training.settings, training.points());
    limit_rows("A support vector machine", points.len(), MOST_ROWS, "The other readers take more, or use a sample.")?;
    let pairwise = settings.choice(&SCHEME) == "pairwise";
    let found = if settings.choice(&TUNE) == "scan" {
        Scan::of(training, pairwise).await.best()
    } else {
        Recipe { c: 10.0, gamma: usual_gamma(points), pairwise }
    };
    let gamma = settings
        .optional(&GAMMA)
        .map_or(found.gamma, |gamma| (gamma * training.space.points.unit().powi(2)).clamp(1e-30, 1e30) as f32);
    let recipe = Recipe { c: settings.optional(&C).map_or(found.c, |c| c as f32), gamma, pairwise };
    Ok(Box::new(Machines::train(points, &training.by_class(), recipe).await))
}

#[async_trait(?Send)]
impl Classifier for Machines {
    async fn predict(&self, points: &Points) -> Prediction {
        self.read(points, &Vec::from_iter(0..points.len()), |class, _| class as u32).await.into()
    }

    async fn support(&self, query: &Points, _: &Training) -> Vec<f32> {
        let outputs = self.outputs(query.row(0), &mut Vec::new());
        let hardest_duel = |(class, duels): (usize, &Vec<f32>)| {
            duels
                .iter()
                .enumerate()
                .filter(|(other, _)| *other != class)
                .fold(f32::MAX, |least, (_, &output)| least.min(output))
        };
        if self.recipe.pairwise { outputs.iter().enumerate().map(hardest_duel).collect() } else { outputs.concat() }
    }

    async fn explain(&self, query: &Points, training: &Training) -> Vec<Exhibit> {
        let (mut kernel, Recipe { c, gamma, pairwise }, classes) = (Vec::new(), self.recipe, training.names.len());
        let scores = self.scores(&self.outputs(query.row(0), &mut kernel));
        let kernel = &floats(&kernel)[..self.support.len()];
        let machines = counted(if pairwise { classes * (classes - 1) / 2 } else { classes }, "machine");
        let title = if pairwise {
            "Votes, from each class's duels with the others"
        } else {
            "Each class's output against the rest"
        };
        let tile = |index: usize| training.row_tile(self.support[index], format!("{:.2}", kernel[index]), false);
        let winner = self.predict(query).await.classes[0] as usize;
        let name = quoted(&training.names[winner]);
        let verdict = if pairwise {
            format!("{name} won {:.0} of its {} with the other classes.", scores[winner], counted(classes - 1, "duel"))
        } else {
            format!("The machine for {name} against the rest has the highest output.")
        };
        vec![
            Exhibit::text(verdict),
            training.class_bars(title, &scores, |score| rounded(score.into())),
            Exhibit::text(format!(
                "{machines} with {} in all; C = {}, g = {}.",
                counted(self.support.len(), "support vector"),
                rounded(c.into()),
                rounded(gamma.into())
            )),
            Exhibit::tiles(
                "The nearest support vectors, with their kernel values",
                ranked(kernel).into_iter().take(8).map(tile),
            ),
        ]
    }

    fn landmarks(&self) -> &[usize] {
        &self.support
    }

    async fn margins(&self, points: &Points) -> Option<Vec<bool>> {
        let is_inside = |winner: usize, outputs: &machines::Outputs| match &outputs[..] {
            [own] => own[winner] < 1.0,
            duels => duels[winner].iter().enumerate().any(|(other, &output)| other != winner && output < 1.0),
        };
        Some(self.read(points, &Vec::from_iter(0..points.len()), is_inside).await)
    }
}

async fn scan(split: &TrainTestSplit, options: &Options) -> Result<Vec<Exhibit>> {
    let (training, _) = Training::new(split.training.clone(), Reader::named(options)?.1).await?;
    Ok(Scan::of(&training, training.settings.choice(&SCHEME) == "pairwise").await.exhibits())
}

async fn schemes(split: &TrainTestSplit, options: &Options) -> Result<Vec<Exhibit>> {
    let mut rows =
        vec![["Scheme", "Held-out accuracy", "Support vectors", "Time to train and test"].map(Cell::from).to_vec()];
    for scheme in ["pairwise", "one-of-k"] {
        let start = Instant::now();
        let (model, accuracy) = split.trial(&options.clone().with(SCHEME.name, scheme)).await?;
        let time = format!("{} ms", grouped(start.elapsed().as_millis() as usize));
        rows.push(
            [scheme.into(), percent(accuracy), grouped(model.classifier.landmarks().len()), time]
                .map(Cell::from)
                .to_vec(),
        );
    }
    Ok(vec![Exhibit::Table { title: "Two ways from two classes to many".into(), rows }])
}
