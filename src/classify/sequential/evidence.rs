//! What each further measurement adds to each class's log-likelihood.

use crate::classify::Training;
use crate::classify::training::Levels;
use crate::distance::Points;
use crate::distance::covariance;
use crate::pace::spend;
use linfa_linalg::cholesky::CholeskyInplace;
use linfa_linalg::triangular::{SolveTriangularInplace, UPLO};
use ndarray::{Array2, Axis};

const LEVELS: usize = 10;
/// Added to each variance, as a share of the mean one, since some pixels never change.
const RIDGE: f64 = 0.2;
/// A class's own covariance counts against the shared one as its rows do against this many per column.
const SHARED_ROWS_PER_COLUMN: f64 = 1.0;

/// The classes' means and their pooled covariance.
pub struct Moments {
    means: Vec<Vec<f32>>,
    /// Each class's own covariance, with its rows; empty unless asked for.
    own: Vec<(Array2<f64>, f64)>,
    shared: Array2<f64>,
    ridge: f64,
}

impl Moments {
    pub async fn of(training: &Training, keep_own: bool) -> Self {
        let (points, columns) = (training.points(), training.points().columns());
        let (mut means, mut own, mut shared) = (Vec::new(), Vec::new(), Array2::zeros((columns, columns)));
        for rows in training.by_class() {
            let scatter = covariance(&points.select(rows.iter().copied())).await.mapv(f64::from);
            shared.scaled_add(rows.len() as f64 / points.len() as f64, &scatter);
            own.extend(keep_own.then_some((scatter, rows.len() as f64)));
            means.push(points.mean(rows));
        }
        let spread =
            means.iter().flatten().map(|&mean| f64::from(mean).powi(2)).sum::<f64>() / (means.len() * columns) as f64;
        let share = if training.full_ink.is_some() { RIDGE } else { RIDGE / 20.0 };
        let ridge = (share * shared.diag().sum() / columns as f64).max(1e-6 * spread).max(1e-20);
        Self { means, own, shared, ridge }
    }

    /// The features, each the one that parts the class means most given those before it.
    pub async fn informative_order(&self) -> Vec<usize> {
        let columns = self.shared.nrows();
        let mut left = &self.shared + &(Array2::<f64>::eye(columns) * self.ridge);
        let mut means =
            Array2::from_shape_fn((self.means.len(), columns), |(class, column)| f64::from(self.means[class][column]));
        let (mut order, mut unused): (Vec<usize>, Vec<usize>) = (Vec::new(), (0..columns).rev().collect());
        while !unused.is_empty() {
            let parting = |column: usize| means.column(column).var(0.0) / left[[column, column]];
            let next = (0..unused.len())
                .max_by(|&a, &b| parting(unused[a]).total_cmp(&parting(unused[b])))
                .map(|index| unused.remove(index))
                .expect("one is left");
            // Takes away what the chosen feature already tells of the others.
            let slopes = &left.row(next) / left[[next, next]];
            for mut row in left.rows_mut().into_iter().chain(means.rows_mut()) {
                let known = row[next];
                row.scaled_add(-known, &slopes);
            }
            order.push(next);
            spend(4 * columns * (columns + self.means.len())).await;
        }
        order
    }
}

/// A class's normal density as a product of one-dimensional ones, each given the features before.
pub struct Normal {
    /// The inverse Cholesky factor, in the order of measuring.
    whitening: Array2<f32>,
    /// For each step, the whitened mean and the log of the density's height.
    steps: Vec<(f32, f32)>,
}

pub enum Evidence {
    Gaussian(Vec<Normal>),
    /// For each class, the log chance of each level after each level, or at the start.
    Markov {
        levels: Levels,
        transitions: Vec<[[f32; LEVELS]; LEVELS + 1]>,
    },
}

impl Evidence {
    pub async fn gaussian(moments: &Moments, order: &[usize]) -> Self {
        let whitening = |covariance: &Array2<f64>| {
            let ordered = covariance.select(Axis(0), order).select(Axis(1), order)
                + Array2::<f64>::eye(order.len()) * moments.ridge;
            let factor = ordered.cholesky_into().expect("the ridge makes it positive definite");
            factor
                .solve_triangular_into(Array2::eye(order.len()), UPLO::Lower)
                .expect("it is square")
                .as_standard_layout()
                .mapv(|value| value as f32)
        };
        let (shared, mut normals) = (moments.own.is_empty().then(|| whitening(&moments.shared)), Vec::new());
        for (class, mean) in moments.means.iter().enumerate() {
            let whitening = shared.clone().unwrap_or_else(|| {
                let (own, rows) = &moments.own[class];
                let share = rows / (rows + SHARED_ROWS_PER_COLUMN * order.len() as f64);
                whitening(&(own * share + &moments.shared * (1.0 - share)))
            });
            let whitened = whitening.dot(&order.iter().map(|&column| mean[column]).collect::<ndarray::Array1<f32>>());
            normals.push(Normal {
                steps: whitened.into_iter().zip(whitening.diag().iter().map(|height| height.ln())).collect(),
                whitening,
            });
            spend(order.len().pow(3)).await;
        }
        Self::Gaussian(normals)
    }

    pub fn markov(training: &Training, order: &[usize]) -> Self {
        let levels = Levels::fit(training, LEVELS);
        let mut transitions = vec![[[1.0f32; LEVELS]; LEVELS + 1]; training.names.len()];
        for (row, &class) in training.classes.iter().enumerate() {
            let found = levels.of(training.points().values(row));
            let chain = || order.iter().map(|&column| usize::from(found[column]));
            [LEVELS]
                .into_iter()
                .chain(chain())
                .zip(chain())
                .for_each(|(from, to)| transitions[class as usize][from][to] += 1.0);
        }
        for counts in transitions.iter_mut().flatten() {
            let total: f32 = counts.iter().sum();
            counts.iter_mut().for_each(|count| *count = (*count / total).ln());
        }
        Self::Markov { levels, transitions }
    }

    /// A row's measurements, in order.
    pub fn measurements(&self, points: &Points, row: usize, order: &[usize]) -> Vec<f32> {
        match self {
            Self::Gaussian(_) => order.iter().map(|&column| points.values(row)[column]).collect(),
            Self::Markov { levels, .. } => {
                let found = levels.of(points.values(row));
                order.iter().map(|&column| f32::from(found[column])).collect()
            }
        }
    }

    /// What the last of the measurements `seen` so far adds for `class`.
    #[inline]
    pub fn of_last(&self, seen: &[f32], class: usize) -> f32 {
        let step = seen.len() - 1;
        match self {
            Self::Gaussian(normals) => {
                let Normal { whitening, steps } = &normals[class];
                let weights = &whitening.as_slice().expect("rows are whole")[step * steps.len()..];
                let surprise =
                    seen.iter().zip(weights).map(|(value, weight)| value * weight).sum::<f32>() - steps[step].0;
                steps[step].1 - surprise * surprise / 2.0
            }
            Self::Markov { transitions, .. } => {
                transitions[class][step.checked_sub(1).map_or(LEVELS, |before| seen[before] as usize)]
                    [seen[step] as usize]
            }
        }
    }
}
