//! Rows of numbers with what is known about them, and their scaling for a distance.

mod categories;
mod distances;
mod moments;
mod picture;
mod preparation;
mod scaler;
mod transform;
mod weights;

pub use categories::Categorical;
pub(crate) use distances::classical_mds;
pub(crate) use moments::{column_means, is_constant};
pub use picture::Shrinker;
pub use preparation::{BOUNDS, Preparation, SCALE, Scale, WITHOUT};
pub use scaler::Scaler;
pub(crate) use scaler::refuse_extremes;
pub use transform::{Logarithm, Transform};

use crate::distance::extremes;
use crate::error::{Result, refuse};
use crate::words::counted;
use ndarray::{Array2, Axis};
use std::collections::HashMap;

/// The class of each row.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Classes {
    /// The distinct classes, sorted: by value if they are numbers.
    pub names: Vec<String>,
    /// For each row, its index in `names`, or [`Classes::UNKNOWN`].
    pub of_row: Vec<u32>,
}

impl Classes {
    /// The class of a row that has none.
    pub const UNKNOWN: u32 = u32::MAX;

    /// Numbers the distinct names.
    pub fn new<'a>(rows: impl IntoIterator<Item = Option<&'a str>>) -> Self {
        let mut seen: HashMap<&str, u32> = HashMap::new();
        let mut number = |name| {
            let next = seen.len() as u32;
            *seen.entry(name).or_insert(next)
        };
        let mut of_row: Vec<u32> = rows.into_iter().map(|name| name.map_or(Self::UNKNOWN, &mut number)).collect();
        let value = |name: &str| name.parse().unwrap_or(f64::INFINITY);
        let mut sorted: Vec<(f64, &str, u32)> = seen.into_iter().map(|(name, old)| (value(name), name, old)).collect();
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(b.1)));
        let mut index = vec![0; sorted.len()];
        sorted.iter().zip(0..).for_each(|(&(_, _, old), new)| index[old as usize] = new);
        of_row.iter_mut().filter(|class| **class != Self::UNKNOWN).for_each(|class| *class = index[*class as usize]);
        Self { names: sorted.into_iter().map(|(_, name, _)| name.into()).collect(), of_row }
    }

    /// These classes, which are those of some distinct texts, for rows that name those texts by their indices.
    pub fn spread_over(self, rows: &[u32]) -> Self {
        Self {
            of_row: rows.iter().map(|&text| self.of_row.get(text as usize).copied().unwrap_or(Self::UNKNOWN)).collect(),
            names: self.names,
        }
    }

    /// The rows of each class.
    pub fn rows_by_class(&self) -> Vec<Vec<usize>> {
        let mut rows = vec![Vec::new(); self.names.len()];
        self.of_row
            .iter()
            .enumerate()
            .filter(|(_, class)| **class != Self::UNKNOWN)
            .for_each(|(row, &class)| rows[class as usize].push(row));
        rows
    }

    /// The name of a row's class.
    pub fn name_of(&self, row: usize) -> Option<&str> {
        self.names.get(*self.of_row.get(row)? as usize).map(String::as_str)
    }
}

/// Rows of features, in their own units.
#[derive(Debug, Clone, Default)]
pub struct Dataset {
    /// One row per item; NaN where a value is missing.
    pub values: Array2<f64>,
    /// The columns' names.
    pub features: Vec<String>,
    /// The true classes, which clustering never sees.
    pub classes: Option<Classes>,
    /// The name of the column that they are from.
    pub class_column: Option<String>,
    /// The columns of categories among the features, in order.
    pub categories: Vec<Categorical>,
    /// What each feature is multiplied by after scaling; empty if all count alike.
    pub weights: Vec<f64>,
    /// The features that are logarithms.
    pub logarithms: Vec<Logarithm>,
    /// The names and values of the columns that were left out as constant, which a trained reader may still ask for.
    pub constants: Vec<(String, String)>,
    /// For a distance matrix, the distances. The values are then only a map of them.
    pub distances: Option<std::rc::Rc<Array2<f64>>>,
    /// How far that map is off: Kruskal's stress, √(Σ (d − δ)² / Σ δ²).
    pub map_stress: Option<f64>,
    /// What the rows are called.
    pub names: Option<Vec<String>>,
    /// Whether the rows are from a file of the user's, who can mend them there.
    pub is_from_file: bool,
    /// For a sample or a part of a table, where each row stands in the whole.
    pub origins: Option<Vec<usize>>,
    /// Whether the columns share one unit, so that automatic scaling leaves them alone.
    pub one_unit: bool,
    /// For the pixels of a colour picture, its width.
    pub picture_width: Option<usize>,
    /// How many leading rows the data's makers set aside for training.
    pub training_rows: Option<usize>,
    /// What was done to make these rows.
    pub notes: Vec<String>,
}

impl Dataset {
    /// Row-major `values` in `columns` columns.
    pub fn new(values: Vec<f64>, columns: usize) -> Result<Self> {
        if columns == 0 || !values.len().is_multiple_of(columns) {
            refuse!(
                "{} do not fill rows of {}. columns must be at least 1 and divide the number of values.",
                counted(values.len(), "value"),
                counted(columns, "column")
            );
        }
        let values = Array2::from_shape_vec((values.len() / columns, columns), values).expect("the rows are whole");
        Ok(Self {
            values,
            features: (1..=columns).map(|column| format!("Column {column}")).collect(),
            ..Self::default()
        })
    }

    /// Gives each row its class.
    pub fn with_classes(self, classes: Classes) -> Result<Self> {
        if classes.of_row.len() != self.rows() {
            let (classes, rows) = (counted(classes.of_row.len(), "class"), counted(self.rows(), "row"));
            refuse!("There are {classes} for {rows}; each row needs one.");
        }
        Ok(Self { classes: Some(classes), ..self })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.values.nrows()
    }

    /// The number of features.
    pub fn columns(&self) -> usize {
        self.values.ncols()
    }

    /// One row's values.
    #[inline]
    pub fn row(&self, row: usize) -> &[f64] {
        &self.values.as_slice().expect("rows are stored one after another")[row * self.columns()..][..self.columns()]
    }

    /// Where a row stands in the whole that these rows were taken from.
    pub fn origin(&self, row: usize) -> usize {
        self.origins.as_ref().and_then(|origins| origins.get(row).copied()).unwrap_or(row)
    }

    /// What to call a row: its name, or its number counted from 1.
    pub fn name_of(&self, row: usize) -> String {
        self.names
            .as_ref()
            .and_then(|names| names.get(row).cloned())
            .unwrap_or_else(|| format!("Row {}", self.origin(row) + 1))
    }

    /// The value of a fully inked cell, if the rows are 8×8 pictures: 64 columns of counts or grey levels.
    pub fn full_ink(&self) -> Option<f64> {
        let is_count = |value: &f64| f64::from(*value as u8) == *value;
        let blanks = || self.values.iter().filter(|value| **value == 0.0).count();
        let pictures = self.columns() == 64
            && self.categories.is_empty()
            && self.values.iter().all(is_count)
            && blanks() * 5 > self.values.len();
        pictures.then(|| extremes(self.values.as_slice().unwrap_or_default())[1].max(1.0))
    }

    /// Whether the columns are variables with meanings of their own, and not coordinates or pixels.
    pub fn is_table(&self) -> bool {
        let has_variables = !self.one_unit || (self.columns() > 3 && self.full_ink().is_none());
        self.is_from_file || has_variables
    }

    /// How many of the table's columns some rising `features` stand for. A column of categories has several.
    pub fn columns_behind(&self, features: &[usize]) -> usize {
        let group = |feature: &usize| self.categories.iter().position(|group| group.features().contains(feature));
        features.chunk_by(|a, b| group(a).is_some() && group(a) == group(b)).count()
    }

    /// Only some of the rows.
    pub fn select_rows(&self, rows: &[usize]) -> Self {
        let values = Vec::from_iter(rows.iter().map(|&row| self.row(row))).concat();
        let pick_classes = |all: &Classes| Classes {
            names: all.names.clone(),
            of_row: rows.iter().map(|&row| all.of_row[row]).collect(),
        };
        Self {
            values: Array2::from_shape_vec((rows.len(), self.columns()), values).expect("the rows are whole"),
            features: self.features.clone(),
            classes: self.classes.as_ref().map(pick_classes),
            names: self.names.as_ref().map(|_| rows.iter().map(|&row| self.name_of(row)).collect()),
            origins: Some(rows.iter().map(|&row| self.origin(row)).collect()),
            class_column: self.class_column.clone(),
            categories: self.categories.clone(),
            weights: self.weights.clone(),
            logarithms: self.logarithms.clone(),
            constants: self.constants.clone(),
            distances: self.distances.as_ref().map(|all| all.select(Axis(0), rows).select(Axis(1), rows).into()),
            map_stress: self.map_stress,
            one_unit: self.one_unit,
            is_from_file: self.is_from_file,
            picture_width: None,
            training_rows: None,
            notes: self.notes.clone(),
        }
    }

    /// At most `most` of the rows, picked at random but the same every time.
    pub fn thinned(&self, most: usize) -> Self {
        self.select_rows(&crate::random::sample_rows(self.rows(), most))
    }

    /// Only the rows of some classes. With `training_each`, that many of each class come first, as the training rows.
    pub fn only_classes(&self, kept: &[u32], training_each: Option<usize>) -> Self {
        let by_class = self.classes.as_ref().map_or(Vec::new(), Classes::rows_by_class);
        let groups = || kept.iter().filter_map(|&class| by_class.get(class as usize));
        let is_training = |rows: &Vec<usize>, row: usize| match training_each {
            Some(each) => rows.get(each).is_none_or(|&first_held| row < first_held),
            None => self.training_rows.is_none_or(|first_held| row < first_held),
        };
        let mut rows: Vec<(bool, usize)> =
            groups().flat_map(|rows| rows.iter().map(move |&row| (!is_training(rows, row), row))).collect();
        rows.sort_unstable();
        let training_rows = rows.iter().position(|(held, _)| *held);
        Self { training_rows, ..self.select_rows(&rows.iter().map(|(_, row)| *row).collect::<Vec<_>>()) }
    }

    /// These rows followed by those of `other`, which has the same columns and class names.
    pub fn joined(&self, other: &Self) -> Result<Self> {
        let mut all = self.extended(other.values.as_slice().unwrap_or_default())?;
        if let Some((all, more)) = all.classes.as_mut().zip(other.classes.as_ref()) {
            all.of_row[self.rows()..].copy_from_slice(&more.of_row);
        }
        Ok(all)
    }

    /// These rows followed by row-major `values`, which have no class or name.
    pub fn extended(&self, values: &[f64]) -> Result<Self> {
        if self.distances.is_some() {
            refuse!("Rows cannot be added to a distance matrix, since their distances are not known.");
        }
        let mut all = self.clone();
        all.values.append(Axis(0), Self::new(values.to_vec(), self.columns())?.values.view()).expect("same columns");
        let rows = all.rows();
        all.classes.iter_mut().for_each(|classes| classes.of_row.resize(rows, Classes::UNKNOWN));
        Ok(all)
    }
}
