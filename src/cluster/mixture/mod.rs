//! A mixture of normal distributions with full covariances, fitted by expectation and maximisation
//! (Dempster, Laird and Rubin 1977). It starts from k-means and stops as scikit-learn's does.

mod normal;

use super::kmeans::{Lloyd, Start};
use super::{Entry, Equivalent, K, Method, Prototype, Scene, Setup, Shape, Started, equivalent, shortfall};
use crate::distance::{Points, floats, floats_mut};
use crate::error::{Result, refuse};
use crate::pace::{announce, in_slices, spend};
use crate::random::{Random, sample_rows};
use crate::settings::{About, Setting};
use crate::words::{counted, rounded};
use async_trait::async_trait;
use ndarray::Array1;
use normal::{Normal, Sixteen, Sums, ZEROS, offsets_from};
use std::rc::Rc;
use wide::f32x4;

/// The share of a column's variance that is added to each cluster's, as in scikit-learn on standardised columns.
const RIDGE: f64 = 1e-6;
const TOLERANCE: f64 = 1e-3;
const MOST_ROUNDS: usize = 100;
const MOST_COLUMNS: usize = 256;
/// A share of a row below e to the minus this counts as none.
const NEGLIGIBLE: f32 = 16.0;

/// Several starts are compared on this many rows.
const MOST_RESTARTED: usize = 5000;

const RESTARTS: Setting = Setting::count("restarts", "Starts", 1, 100)
    .default(1.0)
    .help("The ellipses begin from the best of this many runs of k-means.")
    .advanced();

const ABOUT: About = About {
    name: "mixture",
    label: "Gaussian mixture",
    summary: "Like k-means, but each cluster is an ellipse with a size and a tilt, and a row may belong partly to several.",
    settings: &[K, RESTARTS],
};

pub(super) const ENTRY: Entry = Entry::new(ABOUT, "Negative log-likelihood per row", |setup| Box::pin(start(setup)));

/// The rows in blocks of sixteen, sorted by their first clusters, so that most blocks matter to few.
struct Blocks {
    columns: usize,
    /// The row in each place.
    rows: Vec<usize>,
    /// For each block, each column's values; places past the end repeat the last row.
    values: Vec<Sixteen>,
}

/// What a mixture starts from.
struct Origin {
    points: Rc<Points>,
    /// Where the centres of its k-means started.
    first_centres: Points,
    /// What is added to the variance of each column.
    ridge: Array1<f64>,
}

/// A stray value inflates a column's variance, so the ridge is also kept to a thousandth of that within the clusters.
async fn ridge(lloyd: &Lloyd) -> Array1<f64> {
    let (points, mean) = (lloyd.points(), lloyd.points().mean(0..lloyd.points().len()));
    let mut squares = vec![[0.0; 2]; points.columns()];
    let mut add = |row: usize| {
        let centres = mean.iter().zip(lloyd.centres().values(lloyd.labels()[row] as usize));
        for (([total, within], value), (mean, centre)) in squares.iter_mut().zip(points.values(row)).zip(centres) {
            *total += f64::from(value - mean).powi(2);
            *within += f64::from(value - centre).powi(2);
        }
    };
    in_slices(points.len(), 4 * points.columns(), |rows| rows.for_each(&mut add)).await;
    let variance =
        |[total, within]: [f64; 2]| if within > 1e-30 { total.min(1e3 * within) } else { total } / points.len() as f64;
    squares.into_iter().map(variance).map(|variance| RIDGE * if variance > 1e-30 { variance } else { 1.0 }).collect()
}

async fn start(Setup { points, settings, mut random }: Setup) -> Started {
    let (k, columns) = (settings.count(&K), points.columns());
    if columns > MOST_COLUMNS || k.min(points.len()) * columns * columns > 4_000_000 {
        refuse!(
            "A mixture keeps a matrix for each cluster, and {k} clusters of {columns} columns are too many. It takes at most {MOST_COLUMNS} columns."
        );
    }
    announce("Fitting the mixture");
    Ok(Box::new(begin(points, k, settings.count(&RESTARTS), &mut random).await))
}

async fn begin(points: Rc<Points>, k: usize, starts: usize, random: &mut Random) -> Mixture {
    let lloyd = if starts > 1 && points.len() > MOST_RESTARTED {
        let sample = Rc::new(points.select(sample_rows(points.len(), MOST_RESTARTED)));
        Lloyd::new(points.clone(), Lloyd::best_of(&sample, k, starts, random).await.centres().clone()).settled().await
    } else {
        Lloyd::best_of(&points, k, starts, random).await
    };
    let origin = Origin { first_centres: lloyd.first_centres().clone(), ridge: ridge(&lloyd).await, points };
    first_fit(Rc::new(origin), &lloyd, k).await
}

/// A settled mixture's labels, and the mean log-likelihood of the rows under their own clusters alone.
pub async fn classified(points: &Rc<Points>, k: usize, starts: usize, random: &mut Random) -> (Vec<i32>, f64) {
    let mut mixture = begin(points.clone(), k, starts, random).await;
    while mixture.next_step().is_some() {
        mixture.step().await;
    }
    (mixture.labels, mixture.own_likelihood)
}

/// One ellipse around each cluster of k-means.
async fn first_fit(origin: Rc<Origin>, lloyd: &Lloyd, k: usize) -> Mixture {
    let (points, rows) = (lloyd.points(), lloyd.members().concat());
    let columns = points.columns();
    let mut values = vec![ZEROS; rows.len().div_ceil(16) * columns];
    in_slices(rows.len().next_multiple_of(16), 8 * columns, |places| {
        for place in places {
            let row = points.values(rows[place.min(rows.len() - 1)]);
            values[place / 16 * columns..]
                .iter_mut()
                .zip(row)
                .for_each(|(column, &value)| floats_mut(column)[place % 16] = value);
        }
    })
    .await;
    let labels: Vec<i32> = lloyd.labels().iter().map(|&label| label as i32).collect();
    let means = (0..lloyd.centres().len()).map(|centre| lloyd.centres().values(centre).to_vec()).collect();
    let blocks = Rc::new(Blocks { columns, rows, values });
    let mut mixture = Mixture {
        origin,
        blocks,
        labels,
        means,
        normals: Vec::new(),
        sums: Vec::new(),
        likelihoods: Vec::new(),
        own_likelihood: 0.0,
        k,
    };
    mixture.share_rows().await;
    mixture.refit().await;
    mixture
}

#[derive(Clone)]
struct Mixture {
    origin: Rc<Origin>,
    blocks: Rc<Blocks>,
    labels: Vec<i32>,
    means: Vec<Vec<f32>>,
    normals: Vec<Normal>,
    /// What the rows' shares add up to; empty once the distributions have been refitted to it.
    sums: Vec<Sums>,
    /// The mean log-likelihood after each sharing.
    likelihoods: Vec<f64>,
    /// The last, with each row counted under its likeliest cluster alone.
    own_likelihood: f64,
    k: usize,
}

impl Mixture {
    /// Expectation. Before there are distributions, each row belongs wholly to its k-means cluster.
    async fn share_rows(&mut self) {
        let Self { blocks, labels, means, normals, .. } = self;
        let (columns, count) = (blocks.columns, means.len());
        let (mut sums, mut likelihood, mut own) = (vec![Sums::new(columns); count], 0.0, 0.0);
        let (mut logs, mut offsets) = (vec![ZEROS; count], vec![ZEROS; count * columns]);
        let mut share_block = |block: usize| {
            let (rows, values) = (
                &blocks.rows[16 * block..blocks.rows.len().min(16 * block + 16)],
                &blocks.values[block * columns..][..columns],
            );
            // The likeliest cluster goes first, so that the others can give up early.
            let (first, mut top, mut winners) = (labels[rows[0]] as usize, [f32x4::splat(f32::MIN); 4], ZEROS);
            for cluster in (first..count).chain(0..first) {
                let offsets = &mut offsets[cluster * columns..][..columns];
                offsets_from(&means[cluster], values, offsets);
                logs[cluster] = normals
                    .get(cluster)
                    .map_or(ZEROS, |normal| normal.log_density(offsets, &top.map(|top| top - NEGLIGIBLE)));
                if normals.is_empty() {
                    floats_mut(&mut logs[cluster])
                        .iter_mut()
                        .zip(rows)
                        .for_each(|(log, &row)| *log = if labels[row] == cluster as i32 { 0.0 } else { -1e30 });
                }
                for part in 0..4 {
                    winners[part] =
                        logs[cluster][part].simd_gt(top[part]).select(f32x4::splat(cluster as f32), winners[part]);
                    top[part] = top[part].fast_max(logs[cluster][part]);
                }
            }
            let matters =
                |logs: &Sixteen| (0..4).any(|part| (logs[part] - top[part]).simd_gt(f32x4::splat(-NEGLIGIBLE)).any());
            let shared: Vec<usize> = (0..count).filter(|&cluster| matters(&logs[cluster])).collect();
            let mut total = ZEROS;
            for (&cluster, part) in shared.iter().flat_map(|cluster| (0..4).map(move |part| (cluster, part))) {
                logs[cluster][part] = (logs[cluster][part] - top[part]).fast_max(f32x4::splat(-40.0)).exp();
                total[part] += logs[cluster][part];
            }
            let row_logs = [0, 1, 2, 3].map(|part| top[part] + total[part].ln());
            let sum = |logs: &Sixteen| floats(logs)[..rows.len()].iter().map(|&log| f64::from(log)).sum::<f64>();
            (likelihood, own) = (likelihood + sum(&row_logs), own + sum(&top));
            floats_mut(&mut total)[rows.len()..].fill(f32::INFINITY);
            shared.iter().for_each(|&cluster| {
                sums[cluster].add(
                    &offsets[cluster * columns..][..columns],
                    &[0, 1, 2, 3].map(|part| logs[cluster][part] / total[part]),
                )
            });
            rows.iter().zip(floats(&winners)).for_each(|(&row, &winner)| labels[row] = winner as i32);
            if block % 128 == 127 || 16 * block + 16 >= blocks.rows.len() {
                sums.iter_mut().for_each(Sums::flush);
            }
        };
        in_slices(blocks.rows.len().div_ceil(16), 8 * count * (columns + 4).pow(2), |range| {
            range.for_each(&mut share_block)
        })
        .await;
        self.likelihoods.extend((!self.normals.is_empty()).then_some(likelihood / self.labels.len() as f64));
        (self.sums, self.own_likelihood) = (sums, own / self.labels.len() as f64);
    }

    /// Maximisation.
    async fn refit(&mut self) {
        self.normals.clear();
        for (sums, mean) in std::mem::take(&mut self.sums).iter().zip(&mut self.means) {
            self.normals.push(sums.fit(mean, self.labels.len(), &self.origin.ridge));
            mean.clone_from(&self.normals[self.normals.len() - 1].mean);
            spend(4 * self.blocks.columns.pow(3)).await;
        }
    }

    /// Like scikit-learn, it makes one more round after the likelihood has stopped rising.
    fn has_settled(&self) -> bool {
        matches!(self.likelihoods[..], [.., before, after, _] if (after - before).abs() < TOLERANCE)
    }
}

#[async_trait(?Send)]
impl Method for Mixture {
    fn next_step(&self) -> Option<&'static str> {
        if self.sums.is_empty() {
            Some("Share the rows")
        } else {
            (!self.has_settled() && self.likelihoods.len() <= MOST_ROUNDS).then_some("Refit ellipses")
        }
    }

    async fn step(&mut self) {
        announce("Fitting the mixture");
        if self.sums.is_empty() { self.share_rows().await } else { self.refit().await }
    }

    fn sentence(&self) -> String {
        match self.likelihoods.last() {
            None => format!("{} start around the clusters of k-means.", counted(self.means.len(), "ellipse")),
            Some(_) if self.sums.is_empty() => {
                "Each ellipse took the place, size and tilt of its share of the rows.".into()
            }
            Some(_) if self.has_settled() => format!(
                "The likelihood has stopped rising: settled after {}.",
                counted(self.likelihoods.len() - 1, "round")
            ),
            Some(&mean) => format!(
                "Each row was shared among the ellipses by how likely each makes it; the log-likelihood per row is {}.",
                rounded(mean)
            ),
        }
    }

    async fn scene(&self) -> Scene {
        let ellipse = |(normal, cluster): (&Normal, i32)| Prototype {
            spread: normal
                .factor
                .columns()
                .into_iter()
                .map(|axis| axis.iter().map(|&along| along as f32).collect())
                .collect(),
            ..Prototype::new(Shape::Centre, normal.mean.clone(), cluster)
        };
        let mut notes = if self.means.len() < self.k { shortfall(self.means.len(), self.k) } else { Vec::new() };
        notes.extend(
            (self.next_step().is_none() && !self.has_settled())
                .then(|| format!("Stopped after {MOST_ROUNDS} rounds, while the likelihood was still rising.")),
        );
        Scene {
            labels: self.labels.clone(),
            prototypes: self.normals.iter().zip(0..).map(ellipse).collect(),
            notes,
            ..Scene::default()
        }
    }

    async fn error(&self) -> Option<f64> {
        self.likelihoods.last().map(|likelihood| -likelihood)
    }

    async fn equivalent(&self) -> Result<Equivalent> {
        let (Origin { points, first_centres, ridge }, rounds) = (&*self.origin, self.likelihoods.len() - 1);
        let start = Start::of(points, first_centres.clone(), Lloyd::MOST_ROUNDS).await?;
        let rerun = async |shaken: Rc<Points>| {
            let lloyd = Lloyd::new(shaken, start.centres.clone()).settled().await;
            let mut mixture = first_fit(self.origin.clone(), &lloyd, self.k).await;
            for _ in 0..=2 * rounds {
                mixture.step().await;
            }
            mixture.labels
        };
        equivalent::check_steady(points, &self.labels, rerun).await?;
        let (comment, k) = (start.comment(), start.centres.len());
        let units = ridge.iter().map(|ridge| format!("{:.6e}", (ridge / RIDGE).sqrt() * points.unit()));
        let units = units.collect::<Vec<_>>().join(", ");
        let code = format!(
            "{comment}first = cluster.KMeans({k}, init=start, n_init=1, tol=0, random_state=0).fit_predict(X)
# In these units, reg_covar raises each variance as Clusterpad does.
X = X / np.array([{units}])
parts = [X[first == label] for label in range({k})]
covariances = [np.atleast_2d(np.cov(part.T, bias=True)) + {RIDGE:e} * np.eye(X.shape[1]) for part in parts]
precisions = np.linalg.inv(covariances)
labels = mixture.GaussianMixture(
    {k},
    weights_init=[len(part) / len(X) for part in parts],
    means_init=[part.mean(axis=0) for part in parts],
    precisions_init=(precisions + precisions.transpose(0, 2, 1)) / 2,
    max_iter={rounds},
    tol=0,
    random_state=0,
).fit_predict(X)
"
        );
        Ok(Equivalent { code, start: Some(start.centres), renumbers: false })
    }

    fn footprint(&self) -> usize {
        4 * self.labels.len() + 24 * self.means.len() * self.blocks.columns.pow(2)
    }
}
