use super::Model;
use crate::data::Dataset;
use crate::error::{Result, refuse};
use crate::random::Random;
use crate::settings::Options;
use std::rc::Rc;

/// Rows to learn from, and other rows to be tested on.
pub struct TrainTestSplit {
    /// The rows to learn from.
    pub training: Rc<Dataset>,
    /// The rows held out.
    pub test: Dataset,
}

/// Deals the rows of each class in turn to `folds` folds. A class's first row goes to the last fold,
/// so holding out fold 0 never takes a whole class.
pub fn deal_folds(by_class: Vec<Vec<usize>>, folds: usize, random: &mut Random) -> Vec<Vec<usize>> {
    let mut dealt = vec![Vec::new(); folds];
    for mut rows in by_class {
        random.shuffle(&mut rows);
        rows.into_iter().enumerate().for_each(|(index, row)| dealt[(index + folds - 1) % folds].push(row));
    }
    dealt
}

impl TrainTestSplit {
    /// The split that the data's makers chose, or else a quarter of each class held out.
    pub fn of(data: &Dataset) -> Result<Self> {
        Self::with(data, &Self::training_rows(data)?).tested()
    }

    /// The rows that [`of`](Self::of) trains on, rising.
    pub fn training_rows(data: &Dataset) -> Result<Vec<usize>> {
        let Some(classes) = &data.classes else {
            refuse!(
                "These data have no class column, so there is nothing to learn to read. Choose other data, or give a column the role Class."
            )
        };
        let mut rows = match data.training_rows {
            Some(first) => (0..first).collect(),
            None => deal_folds(classes.rows_by_class(), 4, &mut Random::new(1))[1..].concat(),
        };
        rows.sort_unstable();
        Ok(rows)
    }

    /// Holds out all rows that have a class but the rising `training` ones.
    pub fn with(data: &Dataset, training: &[usize]) -> Self {
        let has_class = |row: &usize| data.classes.as_ref().is_some_and(|classes| classes.name_of(*row).is_some());
        let test =
            Vec::from_iter((0..data.rows()).filter(has_class).filter(|row| training.binary_search(row).is_err()));
        Self { training: Rc::new(data.select_rows(training)), test: data.select_rows(&test) }
    }

    /// Refuses a split that holds nothing out.
    pub fn tested(self) -> Result<Self> {
        if self.test.rows() == 0 {
            refuse!(
                "No class has more than one row, so none can be held out for testing. Is the class column really a name?"
            );
        }
        Ok(self)
    }

    /// Trains with `options`, and returns the model with its accuracy on the held-out rows.
    pub async fn trial(&self, options: &Options) -> Result<(Model, f64)> {
        let model = Model::train(self.training.clone(), options).await?;
        let accuracy = model.accuracy(&self.test, &model.predict(&self.test).await?);
        Ok((model, accuracy))
    }
}
