//! Choosing C and g by cross-validation on the training rows.

use super::{Machines, Recipe, usual_gamma};
use crate::classify::split::deal_folds;
use crate::classify::{Training, best};
use crate::exhibit::{Cell, Exhibit};
use crate::words::{grouped, percent, rounded};

const CS: [f32; 5] = [0.1, 1.0, 10.0, 100.0, 1000.0];
const GAMMA_FACTORS: [f32; 6] = [1.0 / 64.0, 1.0 / 16.0, 0.25, 1.0, 4.0, 16.0];
const FOLDS: usize = 3;
const MOST_ROWS: usize = 1500;

pub struct Scan {
    tried: Vec<Recipe>,
    accuracies: Vec<f32>,
    rows: usize,
}

impl Scan {
    pub async fn of(training: &Training, pairwise: bool) -> Self {
        let (points, mut random, mut by_class) = (training.points(), training.random(), training.by_class());
        for rows in &mut by_class {
            random.shuffle(rows);
            rows.truncate((rows.len() * MOST_ROWS).div_ceil(points.len()).max(FOLDS));
        }
        let (folds, usual) = (deal_folds(by_class.clone(), FOLDS, &mut random), usual_gamma(points));
        let rows = folds.iter().map(Vec::len).sum();
        let tried: Vec<Recipe> = CS
            .iter()
            .flat_map(|&c| GAMMA_FACTORS.map(|factor| Recipe { c, gamma: factor * usual, pairwise }))
            .collect();
        let mut accuracies = vec![0.0; tried.len()];
        for held in folds.iter().filter(|held| held.len() < rows) {
            let rest: Vec<Vec<usize>> =
                by_class.iter().map(|rows| rows.iter().copied().filter(|row| !held.contains(row)).collect()).collect();
            for (&recipe, accuracy) in tried.iter().zip(&mut accuracies) {
                let read =
                    Machines::train(points, &rest, recipe).await.read(points, held, |class, _| class as u32).await;
                *accuracy += held.iter().zip(read).filter(|(row, class)| training.classes[**row] == *class).count()
                    as f32
                    / rows as f32;
            }
        }
        Self { tried, accuracies, rows }
    }

    /// The smoothest of the best.
    pub fn best(&self) -> Recipe {
        self.tried[best(&self.accuracies)]
    }

    pub fn exhibits(&self) -> Vec<Exhibit> {
        let top = self.accuracies[best(&self.accuracies)];
        let header = ["C \\ g".into()]
            .into_iter()
            .chain(self.tried[..GAMMA_FACTORS.len()].iter().map(|recipe| rounded(recipe.gamma.into())))
            .map(Cell::from)
            .collect();
        let cell = |&accuracy: &f32| Cell {
            heat: (-15.0 * f64::from(top - accuracy)).exp(),
            ..percent(accuracy.into()).into()
        };
        let line = |(c, accuracies): (&f32, &[f32])| {
            [Cell::from(rounded((*c).into()))].into_iter().chain(accuracies.iter().map(cell)).collect()
        };
        let title = format!("Accuracy in {FOLDS}-fold cross-validation on {} training rows", grouped(self.rows));
        let verdict =
            format!("Best: C = {} and g = {}.", rounded(self.best().c.into()), rounded(self.best().gamma.into()));
        vec![
            Exhibit::Table {
                title,
                rows: [header]
                    .into_iter()
                    .chain(CS.iter().zip(self.accuracies.chunks(GAMMA_FACTORS.len())).map(line))
                    .collect(),
            },
            Exhibit::text(verdict),
        ]
    }
}
