//! Many classes from two-class machines.

use super::solver::{Kernel, solve};
use crate::classify::best;
use crate::distance::rbf::{kernel_row, weighted_sums};
use crate::distance::{BlockedRows, Padded, PaddedSlice, Points, filled, floats, floats_mut};
use crate::pace::{in_slices, report};

/// What shapes the machines.
#[derive(Debug, Clone, Copy)]
pub struct Recipe {
    /// The price of a row inside the margin.
    pub c: f32,
    /// How quickly the kernel falls with squared distance.
    pub gamma: f32,
    /// One machine for each pair of classes, rather than one for each class against the rest.
    pub pairwise: bool,
}

/// Trained machines. They share their support vectors, so each kernel value is computed once.
pub struct Machines {
    /// What shaped them.
    pub recipe: Recipe,
    /// The rows that are support vectors, class by class.
    pub support: Vec<usize>,
    blocked: BlockedRows,
    /// For each class, each of its support vectors' weights in the machines against (or for) every class.
    weights: Vec<Padded>,
    biases: Vec<Vec<f32>>,
}

/// The machines' outputs for one row: `[a][b]` is positive if the pair's machine prefers `a`.
/// With one machine per class there is one line, of the classes' outputs.
pub type Outputs = Vec<Vec<f32>>;

impl Machines {
    /// Trains on the rows of `points` listed for each class.
    pub async fn train(points: &Points, by_class: &[Vec<usize>], recipe: Recipe) -> Self {
        let (classes, width) = (by_class.len(), by_class.len().div_ceil(4));
        let (mut weights, mut biases) = (filled(4 * points.len() * width, 0.0), vec![vec![0.0; classes]; classes]);
        let mut class_of = vec![0; points.len()];
        by_class.iter().enumerate().for_each(|(class, rows)| rows.iter().for_each(|&row| class_of[row] = class));
        let mut keep = |rows: &[usize], found: Vec<f32>, column: &dyn Fn(usize) -> usize| {
            rows.iter()
                .zip(found)
                .for_each(|(&row, weight)| floats_mut(&mut weights)[4 * width * row + column(row)] = weight);
        };
        if recipe.pairwise {
            for (done, (a, b)) in (0..classes).flat_map(|b| (0..b).map(move |a| (a, b))).enumerate() {
                report("Training the machines", done, classes * (classes - 1) / 2);
                let rows = [&by_class[a][..], &by_class[b]].concat();
                if by_class[a].is_empty() || by_class[b].is_empty() {
                    biases[a][b] = if by_class[a].is_empty() { -1.0 } else { 1.0 };
                    continue;
                }
                let (found, bias) = solve(
                    &mut Kernel::new(points, &rows, recipe.gamma),
                    |row| class_of[row] == a,
                    recipe.c,
                    classes == 2,
                )
                .await;
                keep(&rows, found, &|row| a + b - class_of[row]);
                biases[a][b] = bias;
            }
        } else {
            let rows = by_class.concat();
            let mut kernel = Kernel::new(points, &rows, recipe.gamma);
            for class in 0..classes {
                report("Training the machines", class, classes);
                let (found, bias) = solve(&mut kernel, |row| class_of[row] == class, recipe.c, false).await;
                keep(&rows, found, &|_| class);
                biases[0][class] = if by_class[class].is_empty() { f32::MIN } else { bias };
            }
        }
        let own = |row: usize| &weights[row * width..][..width];
        let kept: Vec<Vec<usize>> = by_class
            .iter()
            .map(|rows| {
                rows.iter().copied().filter(|&row| floats(own(row)).iter().any(|&weight| weight != 0.0)).collect()
            })
            .collect();
        let (support, weights) =
            (kept.concat(), kept.iter().map(|rows| rows.iter().flat_map(|&row| own(row)).copied().collect()).collect());
        Self { recipe, blocked: BlockedRows::fixed(points, support.iter().copied()), support, weights, biases }
    }

    /// The outputs for one row. `kernel` is left holding its kernel with each support vector.
    pub fn outputs(&self, query: &PaddedSlice, kernel: &mut Padded) -> Outputs {
        let (classes, width) = (self.weights.len(), self.weights.len().div_ceil(4));
        kernel_row(&self.blocked, query, self.recipe.gamma, kernel);
        let (mut sums, mut values) = (filled(4 * classes * width, 0.0), floats(kernel));
        for (weights, sums) in self.weights.iter().zip(sums.chunks_exact_mut(width)) {
            let own;
            (own, values) = values.split_at(weights.len() / width);
            weighted_sums(weights, own, sums);
        }
        let sum = |class: usize, column: usize| floats(&sums)[4 * width * class + column];
        if !self.recipe.pairwise {
            return vec![
                (0..classes)
                    .map(|column| self.biases[0][column] + (0..classes).map(|class| sum(class, column)).sum::<f32>())
                    .collect(),
            ];
        }
        let output =
            |a: usize, b: usize| (sum(a, b) + sum(b, a) + self.biases[a.min(b)][a.max(b)]) * (b.cmp(&a) as i8 as f32);
        (0..classes).map(|a| (0..classes).map(|b| output(a, b)).collect()).collect()
    }

    /// Each class's votes or, with one machine per class, its output.
    pub fn scores(&self, outputs: &Outputs) -> Vec<f32> {
        if self.recipe.pairwise {
            outputs.iter().map(|duels| duels.iter().filter(|&&output| output > 0.0).count() as f32).collect()
        } else {
            outputs[0].clone()
        }
    }

    /// What `read` makes of the outputs for each of `rows`, given the winning class.
    pub async fn read<T>(&self, points: &Points, rows: &[usize], read: impl Fn(usize, &Outputs) -> T) -> Vec<T> {
        let (mut results, mut kernel) = (Vec::with_capacity(rows.len()), Vec::new());
        let mut one = |&row: &usize| {
            let outputs = self.outputs(points.row(row), &mut kernel);
            read(best(&self.scores(&outputs)), &outputs)
        };
        in_slices(rows.len(), 3 * self.blocked.work() + 500, |indices| {
            results.extend(rows[indices].iter().map(&mut one))
        })
        .await;
        results
    }
}
