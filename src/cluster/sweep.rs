//! One method for every k in a range, and the measures that choose among them.

use super::{Intervention, K, Plan, cluster_sizes};
use crate::distance::{Distance, Points, normalise};
use crate::error::Result;
use crate::map::Pca;
use crate::pace::report;
use crate::random::Random;
use crate::score::{Contingency, Widths};
use crate::settings::Options;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// How many data sets without groups the gap statistic draws, and how many subsamples stability does.
pub const DRAWS: usize = 10;
/// Beyond this many columns, the gap statistic's box is not turned to the principal axes.
const MOST_TURNED: usize = 100;

/// A method's options, and the numbers of clusters to try.
pub struct Sweep {
    /// Any k among them is replaced.
    pub options: Options,
    /// The values of k.
    pub ks: RangeInclusive<usize>,
}

/// The result for one k.
pub struct Partition {
    /// Each row's cluster.
    pub labels: Vec<i32>,
    /// For a mixture.
    pub bic: Option<f64>,
}

/// W = Σ over the clusters of (the sum over their pairs) / (their size). Of squared Euclidean distances that is the SSE.
pub async fn dispersion(points: &Points, labels: &[i32]) -> f64 {
    let (sizes, mut sum) = (cluster_sizes(labels), 0.0);
    if points.distance() == Distance::Manhattan || points.are_given() {
        let (widths, mut scratch) = (Widths::new(points, labels, labels.len()), Vec::new());
        for (row, &label) in labels.iter().enumerate().filter(|(_, label)| sizes[**label as usize] > 1) {
            let size = sizes[label as usize] as f64;
            sum += widths.of(points, row, label, &mut scratch).await.within * (size - 1.0) / (2.0 * size);
        }
        return sum * points.unit();
    }
    for label in (0..sizes.len()).filter(|&label| sizes[label] > 0) {
        let rows = || (0..labels.len()).filter(|&row| labels[row] as usize == label);
        let mean = crate::distance::padded(&points.mean(rows()));
        sum += rows().map(|row| f64::from(Distance::Euclidean.cost(points.row(row), &mean))).sum::<f64>();
    }
    points.total(sum)
}

/// The mean of each column of `draws`, and its standard deviation.
fn means_and_deviations(draws: &[Vec<f64>]) -> Vec<[f64; 2]> {
    let mean = |index: usize, of: &dyn Fn(f64) -> f64| {
        draws.iter().map(|draw| of(draw[index])).sum::<f64>() / draws.len() as f64
    };
    let both = |index: usize| {
        let middle = mean(index, &|value| value);
        [middle, mean(index, &|value| (value - middle).powi(2)).sqrt()]
    };
    (0..draws[0].len()).map(both).collect()
}

impl Sweep {
    /// The clusters for each k. A tree is built once, and cut.
    pub async fn partitions(&self, points: &Rc<Points>) -> Result<Vec<Partition>> {
        let (mut partitions, mut method) = (Vec::new(), None::<Box<dyn super::Method>>);
        for k in self.ks.clone() {
            let is_cut = match &mut method {
                Some(earlier) => earlier.intervene(&Intervention::Cut { clusters: k }).await,
                None => false,
            };
            let method = match method.as_mut().filter(|_| is_cut) {
                Some(cut) => cut,
                None => method
                    .insert(Plan::new(&self.options.clone().with(K.name, k), points.len())?.run(points.clone()).await?),
            };
            partitions.push(Partition { labels: method.scene().await.labels, bic: method.bic() });
        }
        Ok(partitions)
    }

    async fn log_dispersions(&self, points: &Rc<Points>) -> Result<Vec<f64>> {
        let mut logarithms = Vec::new();
        for Partition { labels, .. } in self.partitions(points).await? {
            logarithms.push(dispersion(points, &labels).await.ln());
        }
        Ok(logarithms)
    }

    /// Gap(k) = mean ln W* − ln W, and its error s = sd(ln W*) √(1 + 1/B). W* is that of rows drawn evenly from the
    /// data's box along their principal axes (Tibshirani, Walther and Hastie 2001).
    pub async fn gaps(&self, points: &Rc<Points>) -> Result<Vec<[f64; 2]>> {
        let pca =
            if points.columns() <= MOST_TURNED { Some(Pca::fit_first(points, points.columns()).await) } else { None };
        let mut ends = vec![[f32::MAX, f32::MIN]; points.columns()];
        for row in (0..points.len()).map(|row| points.values(row)) {
            let turned = pca.as_ref().map_or_else(|| row.to_vec(), |pca| pca.scores(row));
            ends.iter_mut()
                .zip(turned)
                .for_each(|([low, high], value)| (*low, *high) = (low.min(value), high.max(value)));
        }
        let (mut random, mut draws) = (Random::new(0), Vec::new());
        for draw in 0..DRAWS {
            let mut even = points.select([]);
            for _ in 0..points.len() {
                let turned =
                    Vec::from_iter(ends.iter().map(|&[low, high]| random.between(low.into(), high.into()) as f32));
                let mut row = pca.as_ref().map_or_else(|| turned.clone(), |pca| pca.restore(&turned));
                if let ([values @ .., blank], Distance::Cosine) = (&mut row[..], points.distance()) {
                    *blank = f32::from(!normalise(values));
                }
                even.push(&row);
            }
            draws.push(self.log_dispersions(&Rc::new(even)).await?);
            report("Clustering rows without groups", draw + 1, DRAWS);
        }
        let pairs = means_and_deviations(&draws).into_iter().zip(self.log_dispersions(points).await?);
        Ok(pairs.map(|([mean, deviation], own)| [mean - own, deviation * (1.0 + 1.0 / DRAWS as f64).sqrt()]).collect())
    }

    /// The mean ARI between the clusters of all rows and those of a random four fifths, and its standard deviation.
    pub async fn stabilities(&self, points: &Rc<Points>) -> Result<Vec<[f64; 2]>> {
        let (whole, mut random, mut draws) = (self.partitions(points).await?, Random::new(0), Vec::new());
        for draw in 0..DRAWS {
            let rows = random.distinct(points.len(), (4 * points.len()).div_ceil(5));
            let ari = |(part, whole): (Partition, &Partition)| {
                Contingency::between(&part.labels, &Vec::from_iter(rows.iter().map(|&row| whole.labels[row])))
                    .scores()
                    .ari
            };
            draws.push(
                self.partitions(&Rc::new(points.part(rows.clone()))).await?.into_iter().zip(&whole).map(ari).collect(),
            );
            report("Clustering subsamples", draw + 1, DRAWS);
        }
        Ok(means_and_deviations(&draws))
    }
}
