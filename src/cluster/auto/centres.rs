//! The evidence for k-means. Any cloud has a silhouette once it is cut, so what counts is the excess over clouds
//! that are known to have no groups, as in the gap statistic (Tibshirani, Walther and Hastie 2001).

use crate::cluster::kmeans::Lloyd;
use crate::distance::{Distance, Points, normalise, padded};
use crate::exhibit::{Chart, Series};
use crate::pace::{report, spend};
use crate::quantile::quantile;
use crate::random::Random;
use crate::score::silhouette;
use ndarray::{Array1, Array2};
use std::collections::BTreeSet;
use std::rc::Rc;

pub const MOST_K: usize = 10;
const STARTS: usize = 4;

pub struct Centres {
    /// The clusters at the k with the greatest excess.
    pub best: Lloyd,
    pub silhouette: f64,
    /// The silhouettes of a normal cloud and of the shuffled columns, cut alike.
    pub by_chance: [f64; 2],
    pub chart: Chart,
}

impl Centres {
    /// None if no k gives two clusters of some size.
    pub async fn of(sample: &Rc<Points>, random: &mut Random) -> Option<Self> {
        let (bulk, most) = (without_strays(sample), MOST_K.min(sample.len() / 4).max(2));
        let (mut normal, copies) = (vec![0.0; most + 1], (1000 / bulk.len()).clamp(1, 8));
        for _ in 0..copies {
            let cloud = Rc::new(normal_like(&bulk, random).await);
            for (k, mean) in normal.iter_mut().enumerate().skip(2) {
                *mean += cut(&cloud, k, random).await.1 / copies as f64;
            }
        }
        let mut cuts = Vec::new();
        for k in 2..=most {
            report("Trying k-means", k, most);
            cuts.push(cut(sample, k, random).await);
        }
        // A cluster of a few strays is no group, and must not make the others look better.
        let groups = |lloyd: &Lloyd| sizeable(lloyd.sizes());
        let excess = |(lloyd, silhouette): &(Lloyd, f64)| silhouette - normal[groups(lloyd)];
        cuts.retain(|cut| groups(&cut.0) > 1);
        let series = [
            Series::new("", cuts.iter().map(|(lloyd, silhouette)| [lloyd.centres().len() as f64, *silhouette])),
            Series { guide: true, ..Series::new("", (2..=most).map(|k| [k as f64, normal[k]])) },
        ];
        let (best, silhouette) = cuts.into_iter().rev().max_by(|a, b| excess(a).total_cmp(&excess(b)))?;
        // One skewed cloud beats a normal one too, but not its own columns shuffled.
        let by_chance = [normal[groups(&best)], when_shuffled(&best, &vec![0; sample.len()], copies, random).await];
        let marker = Some(best.centres().len() as f64);
        let chart = Chart { marker, ..Chart::new("Silhouette (grey: one normal cloud)", "Clusters", series) };
        Some(Self { by_chance, best, silhouette, chart })
    }

    /// By how much the silhouette is above both that chance gives.
    pub fn excess(&self) -> f64 {
        self.silhouette - self.by_chance[0].max(self.by_chance[1])
    }

    /// Whether the excess is more than that of an evenly filled box, and than chance gives so few rows.
    pub fn is_real(&self) -> bool {
        self.excess() > self.least_excess()
    }

    /// Whether it finds more than these `groups` do. Cuts along a column that has nothing to do with the rest, such as
    /// a rating, are as good when each group's columns are shuffled.
    pub async fn adds_to(&self, groups: &[i32], random: &mut Random) -> bool {
        self.silhouette - when_shuffled(&self.best, groups, 1, random).await > self.least_excess() / 2.0
    }

    fn least_excess(&self) -> f64 {
        0.035 + 0.1 / (self.best.points().len() as f64).sqrt()
    }
}

/// How many of these clusters hold 2% of the rows, and at least three.
pub fn sizeable(sizes: &[usize]) -> usize {
    let least = (sizes.iter().sum::<usize>() / 50).max(3);
    sizes.iter().filter(|&&size| size >= least).count()
}

async fn cut(points: &Rc<Points>, k: usize, random: &mut Random) -> (Lloyd, f64) {
    let lloyd = Lloyd::best_of(points, k, STARTS, random).await;
    let labels: Vec<i32> = lloyd.labels().iter().map(|&label| label as i32).collect();
    (lloyd, silhouette(points, &labels).await.unwrap_or(0.0))
}

/// The rows within four times the distance from the median that holds nine tenths of them.
fn without_strays(points: &Points) -> Points {
    let middle: Vec<f32> = points.matrix().columns().into_iter().map(|column| quantile(column.to_vec(), 0.5)).collect();
    let (middle, distance) = (padded(&middle), points.distance());
    let length = |row: usize| distance.length(distance.cost(&middle, points.row(row)));
    let fence = 4.0 * quantile((0..points.len()).map(length), 0.9);
    points.select((0..points.len()).filter(|&row| length(row) <= fence))
}

/// A normal cloud with the rows' mean m and covariance: m + G (X − m) / √n, where G is standard normal.
async fn normal_like(points: &Points, random: &mut Random) -> Points {
    let (rows, mean) = (points.len(), Array1::from(points.mean(0..points.len())));
    let (offsets, mut cloud) = ((&points.matrix() - &mean) / (rows as f32).sqrt(), points.select([]));
    while cloud.len() < rows {
        let weights = Array2::from_shape_simple_fn((16.min(rows - cloud.len()), rows), || random.normal() as f32);
        (weights.dot(&offsets) + &mean).rows().into_iter().for_each(|row| cloud.push(&row.to_vec()));
        spend(16 * rows * (points.columns() + 30)).await;
    }
    renormalised(cloud)
}

/// The silhouette of as many clusters, with the columns shuffled within each of some `groups`. Long tails make it vary,
/// so its standard deviation is added.
async fn when_shuffled(found: &Lloyd, groups: &[i32], copies: usize, random: &mut Random) -> f64 {
    let mut silhouettes = Array1::zeros(copies.max(4));
    for silhouette in &mut silhouettes {
        let shuffled = Rc::new(shuffled_columns(found.points(), groups, random));
        *silhouette = cut(&shuffled, found.centres().len(), random).await.1;
    }
    silhouettes.sum() / silhouettes.len() as f64 + silhouettes.std(1.0)
}

fn shuffled_columns(points: &Points, groups: &[i32], random: &mut Random) -> Points {
    let mut cloud = points.select(0..points.len());
    for group in BTreeSet::from_iter(groups) {
        let rows = Vec::from_iter((0..points.len()).filter(|&row| groups[row] == *group));
        for column in 0..points.columns() {
            let mut values = Vec::from_iter(rows.iter().map(|&row| points.values(row)[column]));
            random.shuffle(&mut values);
            rows.iter().zip(values).for_each(|(&row, value)| cloud.values_mut(row)[column] = value);
        }
    }
    renormalised(cloud)
}

fn renormalised(mut cloud: Points) -> Points {
    if cloud.distance() == Distance::Cosine {
        (0..cloud.len()).for_each(|row| _ = normalise(cloud.values_mut(row)));
    }
    cloud
}
