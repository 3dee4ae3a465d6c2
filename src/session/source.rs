//! Which rows a question is about, and what is known of them before any run.

use super::variables::Variables;
use crate::data::{Dataset, Logarithm, Transform, column_means};
use crate::table::{Dialect, Missing, Overrides, Role, Table};
use serde::{Deserialize, Serialize};

/// Where rows come from, and which of them are used.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the fields say what they are")]
pub enum Source {
    /// One that comes with Clusterpad.
    Sample {
        name: String,
        #[serde(flatten)]
        subset: Subset,
    },
    /// The taught characters, which come as a file. The `edition` differs as soon as they do.
    Alphabet {
        edition: String,
        #[serde(flatten)]
        subset: Subset,
    },
    /// A file, by its key. A role that is none is guessed.
    Table {
        file: String,
        #[serde(default)]
        reading: Overrides,
        #[serde(default)]
        #[cfg_attr(target_arch = "wasm32", tsify(type = "(Role | null)[]"))]
        roles: Vec<Option<Role>>,
        #[serde(default)]
        missing: Missing,
        #[serde(flatten)]
        subset: Subset,
    },
    /// RGBA pixels, by their key.
    Picture {
        file: String,
        width: usize,
        #[serde(flatten)]
        subset: Subset,
    },
}

/// Which of the rows are used, and what is done to their columns.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Subset {
    /// Only a random sample of this many.
    pub most: Option<usize>,
    /// Only these classes.
    pub classes: Option<Vec<u32>>,
    /// With `classes`, how many rows of each are for training.
    pub training_each: Option<usize>,
    /// For the digits: pen-drawn ones too.
    pub pen_drawn: Option<bool>,
    /// Rows that the user has left out, by their places among all.
    pub left_out: Option<Vec<usize>>,
    /// Logarithms and weights.
    pub transforms: Option<Vec<Transform>>,
}

impl Source {
    pub(super) fn subset(&self) -> &Subset {
        let (Self::Sample { subset, .. }
        | Self::Alphabet { subset, .. }
        | Self::Table { subset, .. }
        | Self::Picture { subset, .. }) = self;
        subset
    }

    pub(super) fn is_all_digits(&self) -> bool {
        matches!(self, Self::Sample { name, subset: Subset { most: None, classes: None, left_out: None, transforms: None, .. } } if name == "digits")
    }
}

/// A choice that changes results and is easily forgotten, with the button that ends it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct InForce {
    /// What it is.
    pub sentence: String,
    /// What the button says.
    pub label: &'static str,
    /// What the button ends.
    pub ending: Ending,
}

/// The choices that are told of while they are in force.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "the variants say what they are")]
pub enum Ending {
    RandomSample,
    SomeClasses,
    LeftOut,
    Transforms,
    Distance,
    Space,
    Without,
    AddedRows,
}

/// What is known about a data set before any run.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct DataInfo {
    /// The number of rows.
    pub rows: usize,
    /// The columns' names.
    pub features: Vec<String>,
    /// Each column's least and greatest value.
    pub ranges: Vec<[f64; 2]>,
    /// Each column's mean.
    pub means: Vec<f64>,
    /// Whether the rows are known only by a distance matrix.
    pub distances: bool,
    /// The column that the classes are from, if they are from a table.
    pub class_column: Option<String>,
    /// The classes' names; empty without classes.
    pub classes: Vec<String>,
    /// Whether the rows are 8×8 pictures.
    pub glyphs: bool,
    /// Whether the rows are a colour picture's pixels.
    pub picture: bool,
    /// Whether the columns are variables with meanings of their own.
    pub tabular: bool,
    /// Whether the rows have names.
    pub named: bool,
    /// The columns that the map can be coloured by.
    pub variables: Vec<String>,
    /// For each feature, the column that it was made from.
    pub columns: Vec<String>,
    /// The features that are logarithms.
    pub logarithms: Vec<Logarithm>,
    /// What leaves some of the rows out.
    pub in_force: Vec<InForce>,
    /// How the rows' file was written, if it was delimited text.
    pub dialect: Option<Dialect>,
}

impl DataInfo {
    pub(super) fn of(data: &Dataset, table: Option<&Table>, variables: &Variables, in_force: Vec<InForce>) -> Self {
        let mut ranges = vec![[f64::NAN; 2]; data.columns()];
        for row in 0..data.rows() {
            ranges
                .iter_mut()
                .zip(data.row(row))
                .for_each(|([low, high], &value)| (*low, *high) = (low.min(value), high.max(value)));
        }
        Self {
            rows: data.rows(),
            features: data.features.clone(),
            ranges,
            means: column_means(data),
            distances: data.distances.is_some(),
            class_column: data.class_column.clone(),
            classes: data.classes.as_ref().map_or(Vec::new(), |classes| classes.names.clone()),
            glyphs: data.full_ink().is_some(),
            picture: data.picture_width.is_some(),
            tabular: data.is_table(),
            named: data.names.is_some(),
            variables: variables.names(|column, role| {
                column.is_descriptive() && !matches!(role, Role::Class | Role::Distance | Role::Name)
            }),
            columns: (0..data.columns()).map(|feature| data.column_name(feature).into()).collect(),
            logarithms: data.logarithms.clone(),
            in_force,
            dialect: table.filter(|table| table.is_text()).map(|table| table.dialect.clone()),
        }
    }
}
