//! Reading by compression (Ingenito): two objects are alike if they compress better together than apart.

mod compressor;
pub mod texts;

use super::training::Levels;
use super::{Classifier, Model, Prediction, Reader, Study, TrainTestSplit, Training, best, ranked};
use crate::data::{Classes, Dataset};
use crate::distance::{Distance, Points, padded};
use crate::error::{Result, limit_rows};
use crate::exhibit::{Bar, Exhibit};
use crate::pace::{report, spend};
use crate::settings::{About, Options, SEED, Setting};
use crate::words::{percent, quoted, rounded};
use async_trait::async_trait;
use compressor::{Compressor, Object};

const RULE: Setting = Setting::choice(
    "rule",
    "Decided by",
    &[("svm", "Anchors into an SVM"), ("mlp", "Anchors into a network"), ("som", "Anchors into a Kohonen map"), ("naive", "The naive rule")],
)
.help("A row becomes its distances to the anchors, which a classifier learns. The naive rule takes the nearest of one prototype per class.");
const COMPRESSOR: Setting = Setting::choice(
    "compressor",
    "Compressor",
    &[("model", "Adaptive model by position"), ("deflate", "Deflate, as in zip"), ("ppm", "PPM, as in 7-Zip")],
)
.help("The model counts fractions of a bit, and knows that near levels are alike.");
const ENCODING: Setting = Setting::choice(
    "encoding",
    "Bytes from",
    &[
        ("auto", "What suits the compressor"),
        ("levels", "16 levels"),
        ("two", "2 levels"),
        ("position", "Position and 3 levels"),
    ],
)
.help("How a row becomes bytes decides nearly everything.");
const ANCHOR_COUNT: Setting =
    Setting::count("anchorCount", "Random anchors", 2, 256).default(80.0).help("Spread evenly over the classes.");
const ANCHORS: Setting = Setting::choice("anchors", "Anchors", &[("random", "Random rows")])
    .or_rows()
    .help("Training rows to measure against. A class without one gets a random one.");

const MOST_ROWS: usize = 50_000;
const MOST_ANCHORS: usize = 256;

pub(super) const READER: Reader = Reader {
    about: About {
        name: "compression",
        label: "Compression",
        summary: "Measures likeness by how much shorter two rows get when they are compressed together.",
        settings: &[RULE, COMPRESSOR, ENCODING, ANCHORS, ANCHOR_COUNT],
    },
    studies: &[Study { label: "Show the naive rule's bias", run: |split, options| Box::pin(bias(split, options)) }],
    train: |training| Box::pin(train(training)),
};

/// Turns points into their distances to the anchors.
struct Gauge {
    compressor: Compressor,
    levels: Levels,
    with_position: bool,
    anchors: Vec<Object>,
}

impl Gauge {
    fn new(training: &Training, anchors: &[usize]) -> Self {
        let (compressor, encoding) = (training.settings.choice(&COMPRESSOR), training.settings.choice(&ENCODING));
        let levels = match encoding {
            "two" => 2,
            "levels" => 16,
            "auto" if compressor == "model" => 16,
            _ => 3,
        };
        let mut gauge = Self {
            compressor: match compressor {
                "deflate" => Compressor::deflate(),
                "ppm" => Compressor::Ppm,
                _ => Compressor::positional(levels),
            },
            levels: Levels::fit(training, levels),
            // The model knows positions already.
            with_position: levels == 3 && compressor != "model",
            anchors: Vec::new(),
        };
        gauge.anchors = anchors.iter().map(|&row| gauge.object(training.points().values(row))).collect();
        gauge
    }

    fn object(&self, point: &[f32]) -> Object {
        let mut bytes = self.levels.of(point);
        if self.with_position {
            bytes.iter_mut().enumerate().for_each(|(position, level)| *level += 3 * (position % 85) as u8);
        }
        self.compressor.object(bytes)
    }

    async fn measure(&self, points: &Points) -> Dataset {
        let mut distances = Vec::with_capacity(points.len() * self.anchors.len());
        for row in 0..points.len() {
            report("Compressing", row, points.len());
            let object = self.object(points.values(row));
            distances.extend(
                self.anchors.iter().map(|anchor| f64::from(self.compressor.compare(anchor, &object).distance())),
            );
            spend(self.anchors.len() * self.compressor.work(points.columns())).await;
        }
        Dataset::new(distances, self.anchors.len()).expect("there are anchors")
    }
}

fn choose_anchors(training: &Training) -> Result<Vec<usize>> {
    let (points, settings, mut by_class) = (training.points(), &training.settings, training.by_class());
    let given = settings.rows(&ANCHORS, points.len())?;
    if let Some(given) = given.as_ref().filter(|given| given.len() > MOST_ANCHORS) {
        return Err(ANCHORS.refusal(format!("{} rows", given.len()).as_str(), format!("at most {MOST_ANCHORS} rows")));
    }
    let mut random = training.random();
    by_class.iter_mut().for_each(|rows| random.shuffle(rows));
    if given.is_none() && settings.choice(&RULE) != "naive" {
        let in_turn =
            (0..MOST_ANCHORS).flat_map(|turn| by_class.iter().filter_map(move |rows| rows.get(turn).copied()));
        return Ok(in_turn.take(settings.count(&ANCHOR_COUNT).max(by_class.len())).collect());
    }
    let mut anchors = given.unwrap_or_default();
    for (class, rows) in (0..).zip(&by_class) {
        if anchors.iter().all(|&anchor| training.classes[anchor] != class) {
            let mean = padded(&points.mean(rows.iter().copied()));
            anchors.extend(rows.iter().min_by_key(|&&row| Distance::Euclidean.cost(&mean, points.row(row)).to_bits()));
        }
    }
    Ok(anchors)
}

async fn train(training: &Training) -> Result<Box<dyn Classifier>> {
    limit_rows(
        "Reading by compression",
        training.classes.len(),
        MOST_ROWS,
        "The other readers take more, or use a sample.",
    )?;
    let rows = choose_anchors(training)?;
    let (gauge, rule) = (Gauge::new(training, &rows), training.settings.choice(&RULE));
    let mut learner = None;
    if rule != "naive" {
        let classes = Classes { names: training.names.clone(), of_row: training.classes.clone() };
        let scale = if rule == "som" || rows.len() > MOST_ANCHORS { "standard" } else { "whiten" };
        let options = Options::new(rule).with("scale", scale).with("seed", training.settings.number(&SEED));
        learner = Some(Model::train(gauge.measure(training.points()).await.with_classes(classes)?, &options).await?);
    }
    Ok(Box::new(Anchored { classes: rows.iter().map(|&row| training.classes[row]).collect(), rows, gauge, learner }))
}

struct Anchored {
    gauge: Gauge,
    rows: Vec<usize>,
    classes: Vec<u32>,
    /// None for the naive rule.
    learner: Option<Model>,
}

fn nearness(distances: &[f64]) -> Vec<f32> {
    distances.iter().map(|&distance| -distance as f32).collect()
}

#[async_trait(?Send)]
impl Classifier for Anchored {
    async fn predict(&self, points: &Points) -> Prediction {
        let distances = self.gauge.measure(points).await;
        match &self.learner {
            Some(learner) => {
                learner.predict(&distances).await.expect("the distances are finite, and as many as in training")
            }
            None => (0..points.len())
                .map(|row| self.classes[best(&nearness(distances.row(row)))])
                .collect::<Vec<_>>()
                .into(),
        }
    }

    async fn support(&self, query: &Points, training: &Training) -> Vec<f32> {
        let distances = self.gauge.measure(query).await;
        let Some(learner) = &self.learner else {
            return training.best_by_class(self.classes.iter().copied().zip(nearness(distances.row(0))));
        };
        learner.classifier.support(&learner.training.space.scaler.points(&distances).await, &learner.training).await
    }

    async fn explain(&self, query: &Points, training: &Training) -> Vec<Exhibit> {
        let distances = self.gauge.measure(query).await.row(0).to_vec();
        let order = ranked(&nearness(&distances));
        let lengths = self.gauge.compressor.compare(&self.gauge.anchors[order[0]], &self.gauge.object(query.values(0)));
        let tile = |&anchor: &usize| {
            training.row_tile(
                self.rows[anchor],
                format!("{:.2}", distances[anchor]),
                anchor == order[0] && self.learner.is_none(),
            )
        };
        let nearest = quoted(&training.names[self.classes[order[0]] as usize]);
        let verdict = match self.learner {
            None => format!("The anchor that it compresses best with is one of {nearest}."),
            Some(_) => format!(
                "A second reader decides from the distances to all {} anchors. The nearest alone would say {nearest}.",
                order.len()
            ),
        };
        let mut exhibits = vec![
            Exhibit::text(verdict),
            Exhibit::tiles(
                format!("The nearest of the {} anchors, with their compression distances", order.len()),
                order.iter().take(10).map(tile),
            ),
            Exhibit::Formula { text: lengths.formula() },
        ];
        if let Some(learner) = &self.learner {
            exhibits.push(Exhibit::text("The second reader takes the distances as a row of features:"));
            exhibits
                .extend(learner.explain(distances).await.map_or(Vec::new(), |(_, reason)| reason).into_iter().take(2));
        }
        exhibits
    }

    fn landmarks(&self) -> &[usize] {
        &self.rows
    }
}

async fn bias(split: &TrainTestSplit, options: &Options) -> Result<Vec<Exhibit>> {
    let model =
        Model::train(split.training.clone(), &options.clone().with(RULE.name, "naive").with(ANCHORS.name, "random"))
            .await?;
    let (read, gauge) = (model.predict(&split.test).await?, Gauge::new(&model.training, model.classifier.landmarks()));
    let shares: Vec<f32> = (0..model.names().len() as u32)
        .map(|class| read.classes.iter().filter(|&&own| own == class).count() as f32 / read.classes.len() as f32)
        .collect();
    let bar = |(rank, class): (usize, usize)| Bar {
        label: model.names()[class].clone(),
        value: shares[class].into(),
        text: format!("{}, {} bytes", percent(shares[class].into()), rounded(gauge.anchors[class].length.into())),
        strong: rank == 0,
    };
    let verdict = format!(
        "With one prototype per class, the naive rule reads {} right. A fair rule would answer each class as often as it occurs.",
        percent(model.accuracy(&split.test, &read))
    );
    Ok(vec![
        Exhibit::text(verdict),
        Exhibit::bars(
            "Share of the answers, and the prototype's compressed length",
            ranked(&shares).into_iter().enumerate().map(bar),
        ),
    ])
}
