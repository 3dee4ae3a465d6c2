//! What the Read view asks for: readers trained on one data set, their answers and their mistakes.

mod answer;
mod map;
mod regions;

pub use answer::{Answer, Explanation, Query};
pub use map::ReaderMap;

use super::memo::Memo;
use super::queue::SerialQueue;
use crate::classify::{Model, Prediction, Reader, TrainTestSplit, learning_curves};
use crate::data::Dataset;
use crate::error::{Result, refuse};
use crate::exhibit::{Cell, Exhibit, Tile, shades};
use crate::settings::{Options, Value};
use crate::table::{Dialect, Table, labelled_rows};
use crate::words::{as_given, counted, grouped, percent, quoted, rounded};
use serde::Serialize;
use std::cell::RefCell;
use std::rc::Rc;

/// One for each reader and a few more, so that going back to earlier settings is instant.
const KEPT_MODELS: usize = 10;
const MOST_IN_MATRIX: usize = 40;
const LONGEST_HEADING: usize = 10;
const FEWEST_FOR_PERCENT: usize = 30;

/// How a reader did on the held-out rows.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Evaluation {
    /// How many were read right, in words.
    pub score: String,
    /// The sizes, notes and confusion matrix. A cell picks a true class and the class read.
    pub exhibits: Vec<Exhibit>,
}

struct TrainedModel {
    options: Options,
    set: Rc<TrainingSet>,
    model: Model,
    read: Prediction,
    map: Memo<(), map::Mapping>,
}

/// Rows to learn from.
struct TrainingSet {
    data: Rc<Dataset>,
    /// Where each stands in the session's data.
    rows: Vec<usize>,
    /// Each one's index among the training rows of the whole data. Anchors go by these, which outlast a choice of classes.
    numbers: Vec<Option<usize>>,
}

impl TrainingSet {
    /// `options` with their anchors as indices among these rows. Those that are not here are left out.
    fn own_anchors(&self, options: &Options) -> Options {
        let Some(Value::List(picked)) = options.get("anchors") else { return options.clone() };
        let index =
            |picked: &Value| self.numbers.iter().position(|number| number.is_some_and(|own| *picked == own.into()));
        let rows: Vec<usize> = picked.iter().filter_map(index).collect();
        options.clone().with("anchors", if rows.is_empty() { Value::Absent } else { rows.into() })
    }
}

/// Readers on one split of the data.
pub struct ClassifierSession {
    split: TrainTestSplit,
    tested: Rc<TrainingSet>,
    /// What drawings are read after: the same, or all rows if they are scarce.
    for_drawings: Rc<TrainingSet>,
    models: RefCell<Vec<Rc<TrainedModel>>>,
    /// Readers train one after another, so that the first are ready soon.
    training: SerialQueue,
}

impl ClassifierSession {
    /// Holds out some of `data`. If that is a part, its rows keep their places in the split of the whole.
    pub fn new(data: &Rc<Dataset>, training_in_whole: Option<&[usize]>, is_scarce: bool) -> Result<Self> {
        let mut rows = TrainTestSplit::training_rows(data)?;
        let whole = training_in_whole.map_or_else(|| rows.iter().map(|&row| data.origin(row)).collect(), <[_]>::to_vec);
        let number = |row: usize| whole.binary_search(&data.origin(row)).ok();
        if data.training_rows.is_none() {
            rows = (0..data.rows()).filter(|&row| number(row).is_some()).collect();
        }
        let split = TrainTestSplit::with(data, &rows);
        let split = if is_scarce { split } else { split.tested()? };
        let set = |data: &Rc<Dataset>, rows: Vec<usize>| {
            Rc::new(TrainingSet { data: data.clone(), numbers: rows.iter().map(|&row| number(row)).collect(), rows })
        };
        let tested = set(&split.training, rows);
        let for_drawings = if is_scarce { set(data, (0..data.rows()).collect()) } else { tested.clone() };
        Ok(Self { split, tested, for_drawings, models: RefCell::default(), training: SerialQueue::default() })
    }

    async fn trained(&self, options: &Options) -> Result<Rc<TrainedModel>> {
        self.trained_on(&self.tested, options).await
    }

    async fn trained_on(&self, set: &Rc<TrainingSet>, options: &Options) -> Result<Rc<TrainedModel>> {
        let is_it = |trained: &TrainedModel| trained.options == *options && Rc::ptr_eq(&trained.set, set);
        let kept = || self.models.borrow().iter().find(|trained| is_it(trained)).cloned();
        let _turn = if kept().is_none() { Some(self.training.turn().await) } else { None };
        let trained = match kept() {
            Some(trained) => trained,
            None => {
                let model = Model::train(set.data.clone(), &set.own_anchors(options)).await?;
                let read = model.predict(&self.split.test).await?;
                Rc::new(TrainedModel { options: options.clone(), set: set.clone(), model, read, map: Memo::default() })
            }
        };
        let mut models = self.models.borrow_mut();
        models.retain(|other| !is_it(other));
        models.insert(0, trained.clone());
        models.truncate(if Rc::ptr_eq(&self.tested, &self.for_drawings) { KEPT_MODELS } else { 2 * KEPT_MODELS });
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
        // Long names would make wide columns, so those are numbered.
        let are_long = names.iter().any(|name| name.chars().count() > LONGEST_HEADING);
        let heading = |class: usize| if are_long { format!("({})", class + 1) } else { names[class].clone() };
        let header = [Cell::default()].into_iter().chain(shown().map(|class| heading(class).into())).collect();
        let line = |truth: usize| {
            let name = if are_long { format!("{} {}", names[truth], heading(truth)) } else { heading(truth) };
            [name.into()].into_iter().chain(shown().map(|read| cell(truth, read))).collect()
        };
        if self.split.test.rows() == 0 {
            let advice = "Teach a second example of a symbol, and it can be held out to test the readers.";
            return Ok(Evaluation { score: "not tested".into(), exhibits: vec![Exhibit::text(advice)] });
        }
        let mut sizes = format!(
            "Trained on {}, and tested on {} others.",
            counted(self.split.training.rows(), "row"),
            grouped(self.split.test.rows())
        );
        if !Rc::ptr_eq(&self.tested, &self.for_drawings) {
            sizes += " What you draw is read after training on all of them.";
        }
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
        let (accuracy, tested) = (trained.model.accuracy(&self.split.test, &trained.read), self.split.test.rows());
        let right = match tested {
            FEWEST_FOR_PERCENT.. => percent(accuracy),
            _ => format!("{:.0} of {tested}", accuracy * tested as f64),
        };
        Ok(Evaluation { score: format!("{right} right"), exhibits: vec![text, matrix] })
    }

    fn tile(&self, trained: &TrainedModel, data: &Dataset, row: usize) -> Tile {
        let values = || data.row(row).iter().take(6).map(|&value| as_given(value)).collect::<Vec<_>>().join(", ");
        let shades = trained.model.training.full_ink.map(|full_ink| shades(data.row(row).iter().copied(), full_ink));
        let detail = if shades.is_some() { String::new() } else { format!("{}: {}", data.name_of(row), values()) };
        Tile {
            label: data.classes.as_ref().and_then(|classes| classes.name_of(row)).unwrap_or("").into(),
            detail,
            shades,
            ..Tile::default()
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
            .filter_map(|&row| Some((self.tested.numbers[row]?, self.tile(&trained, data, row))))
            .collect())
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
        if self.split.test.rows() == 0 {
            refuse!("This needs rows to test on. Teach a second example of a symbol.");
        }
        (study.run)(&self.split, &self.tested.own_anchors(options)).await
    }

    /// Every reader's accuracy against the number of examples, with the `shared` options.
    pub async fn learning_curves(&self, shared: &Options) -> Result<Vec<Exhibit>> {
        learning_curves(&self.for_drawings.data, shared).await
    }
}
