//! k nearest neighbours.

use super::{Classifier, Prediction, Reader, Training, best};
use crate::distance::{DISTANCE, KdTree, Points};
use crate::error::Result;
use crate::exhibit::Exhibit;
use crate::pace::{report, spend};
use crate::settings::{About, Setting};
use crate::words::{quoted, rounded};
use async_trait::async_trait;

const K: Setting =
    Setting::count("k", "Neighbours", 1, 1000).default(3.0).help("How many of the nearest training rows vote.");

pub const READER: Reader = Reader {
    about: About {
        name: "knn",
        label: "Nearest neighbours",
        summary: "Remembers every training row, and lets the nearest few vote.",
        settings: &[K, DISTANCE],
    },
    studies: &[],
    train: |training| Box::pin(train(training)),
};

async fn train(training: &Training) -> Result<Box<dyn Classifier>> {
    let (tree, k) = (KdTree::of(training.points()).await, training.settings.count(&K));
    Ok(Box::new(Neighbours { tree, classes: training.classes.clone(), class_count: training.names.len(), k }))
}

struct Neighbours {
    tree: KdTree,
    classes: Vec<u32>,
    class_count: usize,
    k: usize,
}

impl Neighbours {
    /// Among classes with equal votes, that of the nearest row wins.
    fn vote(&self, nearest: &[(usize, f32)]) -> u32 {
        let mut votes = vec![0.0; self.class_count];
        nearest.iter().for_each(|&(row, _)| votes[self.classes[row] as usize] += 1.0);
        let most = votes[best(&votes)];
        nearest.iter().map(|&(row, _)| self.classes[row]).find(|&class| votes[class as usize] == most).unwrap_or(0)
    }
}

#[async_trait(?Send)]
impl Classifier for Neighbours {
    async fn predict(&self, points: &Points) -> Prediction {
        let mut classes = Vec::with_capacity(points.len());
        for row in 0..points.len() {
            report("Reading", row, points.len());
            classes.push(self.vote(&self.tree.nearest(points.row(row), self.k).await));
        }
        classes.into()
    }

    async fn support(&self, query: &Points, training: &Training) -> Vec<f32> {
        let (points, distance) = (training.points(), query.distance());
        spend(points.len() * points.columns()).await;
        let nearness = points.rows().map(|row| -distance.cost(query.row(0), row));
        training.best_by_class(self.classes.iter().copied().zip(nearness))
    }

    async fn explain(&self, query: &Points, training: &Training) -> Vec<Exhibit> {
        let nearest = self.tree.nearest(query.row(0), self.k).await;
        let class = self.vote(&nearest);
        let votes = nearest.iter().filter(|&&(row, _)| self.classes[row] == class).count();
        let tile = |&(row, cost): &(usize, f32)| {
            training.row_tile(row, rounded(query.distance().of_cost(cost).into()), self.classes[row] == class)
        };
        vec![
            Exhibit::text(format!(
                "{} has {votes} of the {} votes.",
                quoted(&training.names[class as usize]),
                nearest.len()
            )),
            Exhibit::tiles("The nearest training rows, with their distances", nearest.iter().take(50).map(tile)),
        ]
    }
}
