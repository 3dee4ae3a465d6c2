//! Whether a table's columns are already in one unit. Scaling them then would only squash round clusters.

use super::kmeans::Lloyd;
use super::xmeans::Bic;
use crate::data::{Dataset, Preparation, Scale, Scaler};
use crate::distance::{Distance, Metric, Points};
use crate::error::Result;
use crate::random::{Random, sample_rows};
use std::rc::Rc;

const KS: [usize; 8] = [1, 2, 3, 4, 6, 9, 14, 20];

/// Whether round clusters explain the rows better as they are than as `preparation` scales them. The best BIC of each
/// is compared in the data's own units: scaling column j by fⱼ adds n Σ ln fⱼ to the log-likelihood.
pub async fn are_rounder_unscaled(data: &Dataset, preparation: &Preparation) -> Result<bool> {
    let is_plain = data.categories.is_empty() && data.distances.is_none() && preparation.bounds.is_empty();
    let is_metric = matches!(preparation.metric, Metric::Plain(Distance::Euclidean | Distance::Manhattan));
    if !is_plain || !is_metric || !data.weights.is_empty() || data.rows() < 10 {
        return Ok(false);
    }
    let scaled = Scaler::fit(data, preparation).await?;
    if scaled.scale == Scale::None {
        return Ok(false);
    }
    let Ok(plain) = Scaler::fit(data, &Preparation { scale: Scale::None, ..preparation.clone() }).await else {
        return Ok(false);
    };
    let rows = sample_rows(data.rows(), (20_000 / scaled.columns.len()).clamp(100, 600));
    Ok(best_bic(data, &rows, &plain).await > best_bic(data, &rows, &scaled).await)
}

async fn best_bic(data: &Dataset, rows: &[usize], scaler: &Scaler) -> f64 {
    let values: Vec<f32> = rows.iter().flat_map(|&row| scaler.apply(data.row(row))).collect();
    let points = Rc::new(Points::from_values(&values, scaler.width(), scaler.distance));
    let (bic, mut best, mut random) = (Bic::new(&points).await, f64::NEG_INFINITY, Random::new(0));
    for k in KS.into_iter().take_while(|k| 5 * k <= rows.len()) {
        let lloyd = Lloyd::best_of(&points, k, 1, &mut random).await;
        best = best.max(bic.of(lloyd.sizes(), lloyd.cluster_costs().await.iter().sum()));
    }
    let varying = points.varying_columns().into_iter().map(|index| scaler.columns[index]);
    best - rows.len() as f64 * varying.filter_map(|column| scaler.along_column(column, 1.0)).map(f64::ln).sum::<f64>()
}
