//! A backpropagation network.

mod network;
mod reason;

pub use network::{Network, Trainer, Transfer};

use super::split::deal_folds;
use super::{Classifier, Prediction, Reader, Study, TrainTestSplit, Training, best};
use crate::distance::Points;
use crate::error::Result;
use crate::exhibit::{Chart, Exhibit, Series};
use crate::glyph::wobbled;
use crate::pace::{report, spend};
use crate::random::Random;
use crate::settings::{About, Options, Setting};
use async_trait::async_trait;
use ndarray::{Array2, s};

const UNITS: Setting = Setting::count("units", "Units per layer", 1, 1024)
    .default(128.0)
    .help("Too few cannot tell the classes apart; many can learn the rows by heart.");
const LAYERS: Setting =
    Setting::count("layers", "Hidden layers", 0, 4).default(1.0).help("With none, borders are straight.");
const TRANSFER: Setting = Setting::choice(
    "transfer",
    "Transfer function",
    &[("relu", "Rectifier"), ("tanh", "Tanh"), ("sigmoid", "Sigmoid")],
)
.help("What a hidden unit does with its sum.");
const EPOCHS: Setting = Setting::count("epochs", "Epochs", 1, 10_000)
    .help("Passes over the training rows. By default, enough for about 2,400 batches.");
const JITTER: Setting = Setting::number("jitter", "Jitter", 0.0, 5.0)
    .default(1.0)
    .help("Each pass bends pictures, or adds noise to other rows, by this much. At 0, overlearning shows.");
const RATE: Setting = Setting::number("rate", "Learning rate", 1e-5, 1.0)
    .default(0.01)
    .help("The size of the first steps; they shrink to nothing.")
    .advanced();

const BATCH: usize = 64;
/// One in this many training rows is set aside, to draw the validation curve.
const VALIDATION_ONE_IN: usize = 12;
const MOST_VALIDATION_ROWS: usize = 1000;

pub(super) const READER: Reader = Reader {
    about: About {
        name: "mlp",
        label: "Neural network",
        summary: "Layers of weighted sums, whose weights are nudged against every mistake by backpropagation.",
        settings: &[UNITS, LAYERS, TRANSFER, EPOCHS, JITTER, RATE],
    },
    studies: &[Study {
        label: "Accuracy against the number of units",
        run: |split, options| Box::pin(sweep(split, options)),
    }],
    train: |training| Box::pin(async { Ok(Box::new(Trained::new(training).await) as _) }),
};

struct Trained {
    network: Network,
    /// Brings the inputs to about size 1, whatever their unit.
    gain: f32,
    /// Accuracy in per cent after each epoch: on the rows as they were trained on, and on the validation rows.
    curves: [Vec<[f64; 2]>; 2],
}

impl Trained {
    async fn new(training: &Training) -> Self {
        let (points, settings, mut random) = (training.points(), &training.settings, training.random());
        let mut folds = deal_folds(training.by_class(), VALIDATION_ONE_IN, &mut random);
        random.shuffle(&mut folds[0]);
        let held = folds[0].len().min(MOST_VALIDATION_ROWS);
        let validation: Vec<usize> = folds[0].drain(..held).collect();
        let (mut rows, validation_points) = (folds.concat(), points.select(validation.iter().copied()));
        let batches = rows.len().div_ceil(BATCH);
        let epochs = settings.count_or(&EPOCHS, (2400 / batches).clamp(if batches < 1000 { 25 } else { 3 }, 300));
        let transfer = match settings.choice(&TRANSFER) {
            "tanh" => Transfer::Tanh,
            "sigmoid" => Transfer::Sigmoid,
            _ => Transfer::Rectifier,
        };
        let sizes =
            [vec![points.columns()], vec![settings.count(&UNITS); settings.count(&LAYERS)], vec![training.names.len()]]
                .concat();
        let mut trainer = Trainer::new(
            Network::new(&sizes, transfer, &mut random),
            settings.number(&RATE) as f32,
            0.02,
            epochs * batches,
        );
        let mean_square =
            points.matrix().fold(0.0, |sum, &value| sum + f64::from(value).powi(2)) / points.matrix().len() as f64;
        let (gain, mut curves) = (mean_square.max(1e-30).sqrt().recip() as f32, [Vec::new(), Vec::new()]);
        for epoch in 0..epochs {
            random.shuffle(&mut rows);
            let mut right = 0;
            for (done, batch) in rows.chunks(BATCH).enumerate() {
                report("Training the network", epoch * batches + done, epochs * batches);
                let classes: Vec<u32> = batch.iter().map(|&row| training.classes[row]).collect();
                let probabilities = trainer.learn(jittered(training, batch, gain, &mut random).view(), &classes);
                right += winners(&probabilities).zip(classes).filter(|(read, class)| read == class).count();
                spend(3 * BATCH * trainer.network.work()).await;
            }
            let read = read_all(&trainer.network, gain, &validation_points).await;
            let valid = validation.iter().zip(read).filter(|(row, read)| training.classes[**row] == *read).count();
            for (curve, (right, all)) in curves.iter_mut().zip([(right, rows.len()), (valid, validation.len())]) {
                curve.push([(epoch + 1) as f64, 100.0 * right as f64 / all as f64]);
            }
        }
        Self { network: trainer.network, gain, curves }
    }
}

fn jittered(training: &Training, rows: &[usize], gain: f32, random: &mut Random) -> Array2<f32> {
    let (points, amount) = (training.points(), training.settings.number(&JITTER));
    let mut inputs = Vec::with_capacity(rows.len() * points.columns());
    for &row in rows {
        match training.full_ink {
            Some(_) => inputs.extend(
                training
                    .space
                    .scaler
                    .apply(&wobbled(training.space.data.row(row), amount, random))
                    .iter()
                    .map(|value| value * gain),
            ),
            None => inputs.extend(
                points.values(row).iter().map(|value| value * gain + (amount * random.between(-0.1, 0.1)) as f32),
            ),
        }
    }
    Array2::from_shape_vec((rows.len(), points.columns()), inputs).expect("the rows are whole")
}

fn winners(probabilities: &Array2<f32>) -> impl Iterator<Item = u32> {
    probabilities.rows().into_iter().map(|row| best(row.as_slice().expect("rows are whole")) as u32)
}

async fn read_all(network: &Network, gain: f32, points: &Points) -> Vec<u32> {
    let mut classes = Vec::with_capacity(points.len());
    for start in (0..points.len()).step_by(4 * BATCH) {
        let inputs = &points.matrix().slice(s![start..points.len().min(start + 4 * BATCH), ..]) * gain;
        classes.extend(network.outputs(inputs.view()).last().into_iter().flat_map(winners));
        spend(4 * BATCH * network.work()).await;
    }
    classes
}

#[async_trait(?Send)]
impl Classifier for Trained {
    async fn predict(&self, points: &Points) -> Prediction {
        read_all(&self.network, self.gain, points).await.into()
    }

    async fn support(&self, query: &Points, _: &Training) -> Vec<f32> {
        self.network.outputs((&query.matrix() * self.gain).view()).pop().into_iter().flatten().map(f32::ln).collect()
    }

    async fn explain(&self, query: &Points, training: &Training) -> Vec<Exhibit> {
        reason::exhibits(self, query, training)
    }
}

async fn sweep(split: &TrainTestSplit, options: &Options) -> Result<Vec<Exhibit>> {
    let (mut trained, mut held_out) = (Vec::new(), Vec::new());
    for units in [1, 2, 4, 8, 16, 32, 64, 128] {
        let (model, accuracy) = split.trial(&options.clone().with(UNITS.name, units).with(JITTER.name, 0.0)).await?;
        trained.push([units as f64, 100.0 * model.accuracy(&split.training, &model.predict(&split.training).await?)]);
        held_out.push([units as f64, 100.0 * accuracy]);
    }
    let chart = Chart::new(
        "Accuracy without jitter, %",
        "Units per layer",
        [Series::new("Training rows", trained), Series::new("Held-out rows", held_out)],
    );
    let moral = "Where both curves are low, the network underlearns. Where they part, it has learnt what holds only for its training rows.";
    Ok(vec![Exhibit::Chart(Chart { logarithmic: true, ..chart }), Exhibit::text(moral)])
}
