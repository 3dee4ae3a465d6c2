//! The evidence for a mixture: its ICL, which is the BIC less a penalty for rows that clusters share (Biernacki,
//! Celeux and Govaert 2000). So it counts groups, where the BIC counts the ellipses that cover them.

use super::centres::{MOST_K, sizeable};
use crate::cluster::cluster_sizes;
use crate::cluster::mixture;
use crate::cluster::valleys::dithered;
use crate::distance::{Distance, Points};
use crate::exhibit::{Chart, Series};
use crate::pace::report;
use crate::random::Random;
use crate::score::silhouette;
use std::rc::Rc;

pub const STARTS: usize = 4;
/// The least gain in ICL per row that counts.
const LEAST_GAIN: f64 = 0.1;
const MOST_COLUMNS: usize = 5;
/// An ellipse would lie flat on one value of a column with fewer.
const FEWEST_VALUES: usize = 10;

pub struct Ellipses {
    /// The k with the best ICL.
    pub k: usize,
    pub labels: Vec<i32>,
    /// By how much that is above one cluster's, for each row.
    gain: f64,
    pub silhouette: f64,
    /// Whether it is the most that were tried, so that ellipses only cover some other shape.
    is_last: bool,
    /// Whether a column is skewed. Several ellipses fit one skewed cloud better too, if by less than 1 for each column.
    pub is_skewed: bool,
    pub chart: Chart,
}

impl Ellipses {
    /// Whether several groups fit clearly better than one.
    pub fn is_real(&self) -> bool {
        self.gain > LEAST_GAIN && !self.is_last
    }

    /// The evidence in a few words.
    pub fn evidence(&self) -> &'static str {
        match self.is_real() {
            true if self.is_skewed => "fits, but skewed",
            true => "fits better",
            false if self.is_last => "traces a shape",
            false => "one cloud",
        }
    }

    /// Says why, if mixtures do not suit the rows.
    pub async fn of(sample: &Rc<Points>, random: &mut Random) -> Result<Self, &'static str> {
        let columns = sample.varying_columns();
        let is_coarse = |&column: &usize| {
            let mut values = sample.matrix().column(column).to_vec();
            values.sort_unstable_by(f32::total_cmp);
            values.chunk_by(f32::eq).count() < FEWEST_VALUES
        };
        // A weight, a mean and a covariance.
        let parameters = (columns.len() + 1) * (columns.len() + 2) / 2;
        let most = MOST_K.min(sample.len() / parameters);
        match () {
            _ if sample.distance() != Distance::Euclidean => return Err("they go by Euclidean distance only"),
            _ if columns.len() > MOST_COLUMNS || sample.columns() > 4 * MOST_COLUMNS => {
                return Err("ellipses are too free in more than five columns");
            }
            _ if most < 3 => return Err("there are too few rows to fit ellipses to"),
            _ if columns.is_empty() || columns.iter().any(is_coarse) => {
                return Err("a column has too few different values");
            }
            _ => {}
        }
        // Among rounded values, an ellipse around just one would have any likelihood.
        let (sample, mut fits) = (&Rc::new(dithered(sample.select(0..sample.len())).await), Vec::new());
        for k in 1..=most {
            report("Trying mixtures", k, most);
            let (labels, likelihood) = mixture::classified(sample, k, STARTS, random).await;
            // A few rows in a line make an ellipse of any likelihood.
            let is_sound =
                sizeable(&cluster_sizes(&labels)) == k && cluster_sizes(&labels).iter().all(|&size| size >= parameters);
            let icl = likelihood - (k * parameters) as f64 / 2.0 * (sample.len() as f64).ln() / sample.len() as f64;
            fits.extend((is_sound || k == 1).then_some((k, icl, labels)));
        }
        let (alone, series) = (fits[0].1, Series::new("", fits.iter().map(|&(k, icl, _)| [k as f64, icl])));
        let (k, icl, labels) = fits.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).expect("one cluster was tried");
        let chart =
            Chart { marker: Some(k as f64), ..Chart::new("ICL per row (higher is better)", "Clusters", [series]) };
        Ok(Self {
            silhouette: silhouette(sample, &labels).await.unwrap_or(0.0),
            k,
            labels,
            gain: icl - alone,
            is_skewed: columns.iter().any(|&column| sample.skewness(column).abs() > 1.0)
                && icl - alone < columns.len() as f64,
            is_last: k + 1 >= MOST_K,
            chart,
        })
    }
}
