use super::{Classifier, Prediction, READERS, Reader, Training, named};
use crate::cluster::Space;
use crate::data::{Classes, Dataset, SCALE, WITHOUT, refuse_extremes};
use crate::distance::Points;
use crate::error::{Result, refuse};
use crate::exhibit::Exhibit;
use crate::settings::{About, Options, SEED, Setting, Settings};
use crate::words::{counted, grouped, quoted, some_of};
use std::rc::Rc;

/// The settings that every reader takes.
pub const SHARED_SETTINGS: &[Setting] = &[SCALE, SEED, WITHOUT];

const MOST_CLASSES: usize = 200;

/// A trained reader, with the scaling that was fitted on its training rows.
///
/// ```
/// use clusterpad::{Dataset, Model, Options, finish, sample};
///
/// let model = finish(Model::train(sample("iris")?, &Options::new("svm")))?;
/// let flower = Dataset::new(vec![5.0, 3.4, 1.5, 0.2], 4)?;
/// let class = finish(model.predict(&flower))?.classes[0];
/// assert_eq!(model.names()[class as usize], "setosa");
/// # Ok::<(), clusterpad::Error>(())
/// ```
pub struct Model {
    /// What the user should know about the training rows.
    pub notes: Vec<String>,
    pub(crate) training: Training,
    pub(crate) classifier: Box<dyn Classifier>,
}

impl Reader {
    /// The reader that `options` name, and its checked settings.
    pub fn named(options: &Options) -> Result<(&'static Self, Settings)> {
        let readers: Vec<About> = READERS.iter().map(|reader| reader.about).collect();
        Settings::check(options, &readers, SHARED_SETTINGS).map(|(index, settings)| (&READERS[index], settings))
    }
}

impl Training {
    /// Scales the rows of `data` that have a class, and returns notes on them too.
    pub(super) async fn new(mut data: Rc<Dataset>, settings: Settings) -> Result<(Self, Vec<String>)> {
        if data.distances.is_some() {
            refuse!("A reader learns from features, and a distance matrix has none.");
        }
        let Some(given) = data.classes.clone() else {
            refuse!("Training needs a class for each row, and these data have none.")
        };
        let known: Vec<usize> = (0..data.rows()).filter(|&row| given.name_of(row).is_some()).collect();
        let mut notes = Vec::new();
        if known.len() < data.rows() {
            notes.push(format!("Left out {} without a class.", counted(data.rows() - known.len(), "row")));
            data = Rc::new(data.select_rows(&known));
        }
        let Classes { names, of_row } = Classes::new(known.iter().map(|&row| given.name_of(row)));
        match &names[..] {
            [] => refuse!("There are no rows with a class to train on."),
            [only] => {
                refuse!("Every training row is of the class {}. A reader needs at least two classes.", quoted(only))
            }
            _ if names.len() > MOST_CLASSES => refuse!(
                "There are {} classes, and a reader takes at most {MOST_CLASSES}. Is the class column really a name or a measurement?",
                grouped(names.len())
            ),
            _ => {}
        }
        let space = Space::new(data.clone(), &named::preparation(&settings, data.rows())?).await?;
        let training = Self { full_ink: data.full_ink(), space, classes: of_row, names, settings };
        let lone: Vec<&str> = training
            .by_class()
            .iter()
            .zip(&training.names)
            .filter(|(rows, _)| rows.len() == 1)
            .map(|(_, name)| name.as_str())
            .collect();
        if !lone.is_empty() {
            notes.push(format!(
                "Only one training row each for {}, which is too few to learn or test a class.",
                some_of(lone)
            ));
        }
        notes.extend(training.space.scaler.notes.iter().cloned());
        Ok((training, notes))
    }
}

impl Model {
    /// Trains the reader that `options` name.
    pub async fn train(data: impl Into<Rc<Dataset>>, options: &Options) -> Result<Self> {
        let (reader, settings) = Reader::named(options)?;
        let (training, notes) = Training::new(data.into(), settings).await?;
        Ok(Self { classifier: (reader.train)(&training).await?, training, notes })
    }

    /// The classes that it knows.
    pub fn names(&self) -> &[String] {
        &self.training.names
    }

    pub(crate) async fn scaled(&self, data: &Dataset) -> Result<Points> {
        let data = &*data.with_columns_of(&self.training.space.data)?;
        refuse_extremes(data)?;
        let points = self.training.space.scaler.points(data).await;
        if let Some(row) = (0..points.len()).find(|&row| points.values(row).iter().any(|value| value.abs() > 1e15)) {
            refuse!("{} lies too far outside the training rows to be measured.", data.name_of(row));
        }
        Ok(points)
    }

    /// Reads every row of `data`.
    pub async fn predict(&self, data: &Dataset) -> Result<Prediction> {
        Ok(self.classifier.predict(&self.scaled(data).await?).await)
    }

    /// The class of one row, and the reason.
    pub async fn explain(&self, row: Vec<f64>) -> Result<(&str, Vec<Exhibit>)> {
        let columns = row.len();
        let query = self.scaled(&Dataset::new(row, columns)?).await?;
        let class = self.classifier.predict(&query).await.classes[0];
        Ok((&self.names()[class as usize], self.classifier.explain(&query, &self.training).await))
    }

    /// The share of the rows in `data` for which `prediction` has the right class.
    pub fn accuracy(&self, data: &Dataset, prediction: &Prediction) -> f64 {
        let is_right = |&(row, &class): &(usize, &u32)| {
            data.classes.as_ref().and_then(|classes| classes.name_of(row)) == Some(&self.names()[class as usize])
        };
        prediction.classes.iter().enumerate().filter(is_right).count() as f64 / data.rows() as f64
    }
}
