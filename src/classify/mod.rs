//! Readers: methods that learn classes from examples, and can say why they answer as they do.
//! To add one, write a module and list it in [`READERS`].

pub mod compression;
mod influence;
mod knn;
mod learning_curve;
pub mod mlp;
mod model;
mod named;
mod sequential;
mod split;
pub mod svm;
mod training;

pub use influence::Influence;
pub use learning_curve::learning_curves;
pub use model::{Model, SHARED_SETTINGS};
pub use split::TrainTestSplit;
pub use training::Training;

use crate::distance::Points;
use crate::error::Result;
use crate::exhibit::Exhibit;
use crate::order::Order;
use crate::settings::{About, Options};
use async_trait::async_trait;
use serde::Serialize;
use std::pin::Pin;

/// Every reader.
pub const READERS: &[Reader] =
    &[named::CLUSTERS, knn::READER, svm::READER, mlp::READER, named::KOHONEN, compression::READER, sequential::READER];

type Pending<'a, T> = Pin<Box<dyn Future<Output = Result<T>> + 'a>>;

/// A reader's line in the list.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reader {
    /// Its name and settings.
    pub about: About,
    /// Longer experiments that show how it behaves.
    pub studies: &'static [Study],
    /// Trains it.
    #[serde(skip)]
    pub train: for<'a> fn(&'a Training) -> Pending<'a, Box<dyn Classifier>>,
}

/// An experiment on one reader.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Study {
    /// Its button's text.
    pub label: &'static str,
    /// Runs it, starting from the reader's present options.
    #[serde(skip)]
    pub run: for<'a> fn(&'a TrainTestSplit, &'a Options) -> Pending<'a, Vec<Exhibit>>,
}

/// A class for each row.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Prediction {
    /// Places in the list of class names.
    pub classes: Vec<u32>,
    /// From a sequential test, how many features each decision took.
    pub measurements: Option<Vec<u32>>,
}

impl From<Vec<u32>> for Prediction {
    fn from(classes: Vec<u32>) -> Self {
        Self { classes, measurements: None }
    }
}

/// A trained reader.
#[async_trait(?Send)]
pub trait Classifier {
    /// Reads rows that are scaled like the training rows.
    async fn predict(&self, points: &Points) -> Prediction;

    /// Why the one row in `query` is read as it is.
    async fn explain(&self, query: &Points, training: &Training) -> Vec<Exhibit>;

    /// How strongly the one row in `query` speaks for each class, in the reader's own unit.
    async fn support(&self, query: &Points, training: &Training) -> Vec<f32>;

    /// Training rows that it singles out, such as support vectors or anchors.
    fn landmarks(&self) -> &[usize] {
        &[]
    }

    /// For each row, whether it lies inside a margin around the border between classes.
    async fn margins(&self, _points: &Points) -> Option<Vec<bool>> {
        None
    }
}

/// The index of the greatest score; the first wins a tie.
pub(crate) fn best(scores: &[f32]) -> usize {
    (1..scores.len()).fold(0, |best, index| if scores[index] > scores[best] { index } else { best })
}

/// Places in `scores`, greatest first.
pub(crate) fn ranked(scores: &[f32]) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..scores.len()).collect();
    indices.order_by(|&a, &b| scores[b].total_cmp(&scores[a]));
    indices
}
