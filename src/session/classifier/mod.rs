//! What the Read view asks for: readers trained on one data set, their answers and their mistakes.

mod regions;

use super::queue::SerialQueue;
use crate::classify::{Model, Prediction, Reader, TrainTestSplit};
use crate::data::Dataset;
use crate::error::{Result, refuse};
use crate::exhibit::{Cell, Exhibit, Tile, shades};
use crate::glyph::FULL_INK;
use crate::settings::Options;
use crate::table::{Dialect, Table, labelled_rows};
use crate::words::{as_given, counted, grouped, quoted, rounded};
use serde::{Deserialize, Serialize};
use std::cell::RefCell;
use std::rc::Rc;

/// One for each reader and a few more, so that going back to earlier settings is instant.
const KEPT_MODELS: usize = 10;
const MOST_IN_MATRIX: usize = 40;

/// Something to be read.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the fields say what they are")]
pub enum Query {
    /// A drawing's 8×8 counts.
    Counts { counts: Vec<u8> },
    /// One of the held-out rows, counted round and round.
    HeldOut { row: usize },
    /// A position in the picture of the regions.
    Place {
        #[serde(rename = "place")]
        position: [f32; 2],
    },
}

/// How a reader did on the held-out rows.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Evaluation {
    /// The share read right.
    pub accuracy: f64,
    /// The sizes, notes and confusion matrix. A cell picks a true class and the class read.
    pub exhibits: Vec<Exhibit>,
}

/// A reader's answer, with its reason.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Explanation {
    /// The class read.
    pub label: String,
    /// What was read, with its true class if that is known.
    pub subject: Tile,
    /// Why.
    pub reason: Vec<Exhibit>,
}

struct TrainedModel {
    options: Options,
    model: Model,
    read: Prediction,
}

/// Readers on one split of the data.
pub struct ClassifierSession {
    split: TrainTestSplit,
    models: RefCell<Vec<Rc<TrainedModel>>>,
    /// Readers train one after another, so that the first are ready soon.
    training: SerialQueue,
}

impl ClassifierSession {
    /// Holds out some of `data`. `extra` rows, with the same columns and classes, are trained on as well.
    pub fn new(data: &Dataset, extra: Option<&Dataset>) -> Result<Self> {
        let mut split = TrainTestSplit::of(data)?;
        if let Some(extra) = extra {
            split.training = Rc::new(split.training.joined(extra)?);
        }
        Ok(Self { split, models: RefCell::default(), training: SerialQueue::default() })
    }

    async fn trained(&self, options: &Options) -> Result<Rc<TrainedModel>> {
        let kept = self.models.borrow().iter().find(|trained| trained.options == *options).cloned();
        let trained = match kept {
            Some(trained) => trained,
            None => {
                let _turn = self.training.turn().await;
                let model = Model::train(self.split.training.clone(), options).await?;
                Rc::new(TrainedModel { options: options.clone(), read: model.predict(&self.split.test).await?, model })
            }
        };
        let mut models = self.models.borrow_mut();
        models.retain(|other| other.options != *options);
        models.insert(0, trained.clone());
        models.truncate(KEPT_MODELS);
        Ok(trained)
    }

    /// Each held-out row's true class and the class read, as indices among the model's classes.
    fn outcomes(&self, trained: &TrainedModel) -> Vec<[i32; 2]> {
        let index = |row: usize| {
            trained.model.names().iter().position(|name| {
                Some(name.as_str()) == self.split.test.classes.as_ref().and_then(|classes| classes.name_of(row))
            })
        };
        trained
            .read
            .classes
            .iter()
            .enumerate()
            .map(|(row, &read)| [index(row).map_or(-1, |index| index as i32), read as i32])
            .collect()
    }

    /// Trains a reader and tests it.
    pub async fn evaluate(&self, options: &Options) -> Result<Evaluation> {
        let trained = self.trained(options).await?;
        let names = trained.model.names();
        let mut counts = vec![vec![0; names.len()]; names.len()];
        self.outcomes(&trained)
            .iter()
            .filter(|[truth, _]| *truth >= 0)
            .for_each(|&[truth, read]| counts[truth as usize][read as usize] += 1);
        let shown = || 0..names.len().min(MOST_IN_MATRIX);
        let cell = |truth: usize, read: usize| match counts[truth][read] {
            0 => Cell::default(),
            rows => Cell {
                text: grouped(rows),
                heat: (rows as f64 / counts[truth].iter().sum::<usize>() as f64).sqrt(),
                pick: Some([truth as i32, read as i32]),
            },
        };
        let header = [Cell::default()].into_iter().chain(shown().map(|class| Cell::from(&names[class]))).collect();
        let line = |truth: usize| {
            [Cell::from(&names[truth])].into_iter().chain(shown().map(|read| cell(truth, read))).collect()
        };
        let mut sizes = format!(
            "Trained on {}, and tested on {} others.",
            counted(self.split.training.rows(), "row"),
            grouped(self.split.test.rows())
        );
        if let Some(measurements) = &trained.read.measurements {
            sizes += &format!(
                " A decision took {} measurements on average.",
                rounded(measurements.iter().map(|&count| f64::from(count)).sum::<f64>() / measurements.len() as f64)
            );
        }
        let text = Exhibit::text([&[sizes][..], &self.split.training.notes, &trained.model.notes].concat().join(" "));
        let matrix = Exhibit::Table {
            title: "True class (down) and class read (across). Choose a cell to see its rows.".into(),
            rows: [header].into_iter().chain(shown().map(line)).collect(),
        };
        Ok(Evaluation {
            accuracy: trained.model.accuracy(&self.split.test, &trained.read),
            exhibits: vec![text, matrix],
        })
    }

    fn tile(&self, trained: &TrainedModel, data: &Dataset, row: usize) -> Tile {
        let values = || data.row(row).iter().take(6).map(|&value| as_given(value)).collect::<Vec<_>>().join(", ");
        let shades = trained.model.training.full_ink.map(|full_ink| shades(data.row(row).iter().copied(), full_ink));
        let detail = if shades.is_some() { String::new() } else { format!("{}: {}", data.name_of(row), values()) };
        Tile {
            label: data.classes.as_ref().and_then(|classes| classes.name_of(row)).unwrap_or("").into(),
            detail,
            shades,
            strong: false,
        }
    }

    /// A title for one cell of the matrix, and its first held-out rows.
    pub async fn confused(&self, options: &Options, cell: [i32; 2]) -> Result<(String, Vec<(usize, Tile)>)> {
        let trained = self.trained(options).await?;
        let [truth, read] =
            cell.map(|class| trained.model.names().get(class as usize).map_or(String::new(), |name| quoted(name)));
        let rows: Vec<usize> = self
            .outcomes(&trained)
            .into_iter()
            .enumerate()
            .filter(|(_, outcome)| *outcome == cell)
            .map(|(row, _)| row)
            .collect();
        let tiles = rows.iter().take(40).map(|&row| (row, self.tile(&trained, &self.split.test, row))).collect();
        Ok((format!("{} of {truth} read as {read}", counted(rows.len(), "row")), tiles))
    }

    /// A few training rows of each class, from which anchors can be picked.
    pub async fn candidates(&self, options: &Options) -> Result<Vec<(usize, Tile)>> {
        let (trained, data) = (self.trained(options).await?, &self.split.training);
        let by_class = data.classes.as_ref().map_or(Vec::new(), |classes| classes.rows_by_class());
        let each = (80 / by_class.len().max(1)).clamp(2, 8);
        Ok(by_class
            .iter()
            .flat_map(|rows| rows.iter().step_by(rows.len().div_ceil(each).max(1)))
            .map(|&row| (row, self.tile(&trained, data, row)))
            .collect())
    }

    /// What a reader makes of `query`.
    pub async fn explain(&self, options: &Options, query: &Query) -> Result<Explanation> {
        let trained = self.trained(options).await?;
        let (training, test) = (&trained.model.training, &self.split.test);
        let (subject, row) = match query {
            Query::HeldOut { row } => {
                (self.tile(&trained, test, row % test.rows()), test.row(row % test.rows()).to_vec())
            }
            Query::Counts { counts } => (
                Tile::default(),
                counts
                    .iter()
                    .map(|&count| f64::from(count) * training.full_ink.unwrap_or(FULL_INK) / FULL_INK)
                    .collect(),
            ),
            Query::Place { position } => {
                let row = regions::row_at(&training.space, *position);
                let values = training
                    .space
                    .scaler
                    .columns
                    .iter()
                    .take(2)
                    .map(|&column| rounded(row[column]))
                    .collect::<Vec<_>>()
                    .join(", ");
                (Tile { detail: format!("The point ({values})"), ..Tile::default() }, row)
            }
        };
        let (label, reason) = trained.model.explain(row).await?;
        Ok(Explanation { label: label.into(), subject, reason })
    }

    /// Every row of `data`, with the class that a reader reads it as.
    pub async fn export(
        &self,
        options: &Options,
        data: &Dataset,
        table: Option<&Table>,
        dialect: &Dialect,
    ) -> Result<Vec<u8>> {
        let model = &self.trained(options).await?.model;
        let read = model.predict(data).await?.classes;
        labelled_rows(data, table, data.rows(), "Read as", |row| model.names()[read[row] as usize].clone(), dialect)
            .await
    }

    /// Runs one of a reader's studies.
    pub async fn study(&self, options: &Options, index: usize) -> Result<Vec<Exhibit>> {
        let Some(study) = Reader::named(options)?.0.studies.get(index) else {
            refuse!("This reader has no study {index}.")
        };
        (study.run)(&self.split, options).await
    }
}
