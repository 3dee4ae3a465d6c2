//! A scikit-learn script that repeats a run. It holds none of the user's text: its columns are those of its file.

use crate::cluster::{Method, Plan, Space};
use crate::data::Scale;
use crate::distance::{Distance, Metric, Points};
use crate::error::{Result, refuse};

/// The script for a `method` that has run to its end, whose scaling was fitted to the first `fitted_rows` rows.
pub async fn script(plan: &Plan, space: &Space, method: &dyn Method, fitted_rows: usize) -> Result<String> {
    if space.map.is_some() {
        refuse!("scikit-learn's t-SNE map is not the same as this one, so it would give other clusters.");
    }
    if space.components.is_some() {
        refuse!("The script clusters the features, and this run is on their principal components.");
    }
    if space.points.are_given() && space.data.distances.is_none() {
        refuse!("scikit-learn has no Gower distance that skips missing values.");
    }
    if space.data.distances.is_some() {
        refuse!("The script reads features, and a distance matrix has none.");
    }
    let equivalent = method.sklearn_equivalent().await?;
    let (label, scaling) = (plan.entry.about.label, scaling(plan, space, fitted_rows));
    let start = equivalent.start.map_or(String::new(), |start| format!("start = {}\n", rows(space, &start)));
    let numbering = if equivalent.renumbers {
        let mut numbers = Vec::new();
        method
            .scene()
            .await
            .labels
            .iter()
            .for_each(|label| numbers.extend((!numbers.contains(label)).then_some(*label)));
        format!(
            "# Clusterpad's order for the clusters, as they first appear.\nlabels = np.array({numbers:?})[pd.factorize(labels)[0]]\n"
        )
    } else {
        String::new()
    };
    Ok(format!(
        r#""""Repeats a Clusterpad run: {label}.

Usage: python cluster.py [features.csv]
On features.csv it gives the page's clusters. Any CSV with the same columns of numbers will do, however large.
"""

import sys
import warnings

import numpy as np
import pandas as pd
from sklearn import cluster, exceptions, mixture, preprocessing

warnings.simplefilter("ignore", exceptions.ConvergenceWarning)
path = sys.argv[1] if len(sys.argv) > 1 else "features.csv"
table = pd.read_csv(path, dtype=str)  # Read as numbers, pandas may round the last digit.
features = table[pd.read_csv(path).select_dtypes("number").columns].astype(float)
{scaling}

X = scaled(features.fillna(mean).to_numpy())
{start}{}{numbering}table["Cluster"] = np.where(labels < 0, "none", (labels + 1).astype(str))
table.to_csv("clustered.csv", index=False)
print(table["Cluster"].value_counts().sort_index())
"#,
        equivalent.code
    ))
}

/// Python that defines `mean`, and `scaled` for rows in the data's units.
fn scaling(plan: &Plan, space: &Space, fitted_rows: usize) -> String {
    let (scaler, is_cosine) = (&space.scaler, space.scaler.distance == Distance::Cosine);
    let mut lines = vec![match fitted_rows == space.data.rows() {
        true => "fitted = features".to_string(),
        false => {
            format!("fitted = features[:{fitted_rows}]  # Later rows were added during the run.")
        }
    }];
    lines.push("mean = fitted.mean().fillna(0)".into());
    let varies = "varies = fitted.max() - fitted.min() > 1e-14 * fitted.abs().max()";
    let bounds = plan.preparation.bounds.as_chunks::<2>().0;
    let mut formula = match scaler.scale {
        Scale::Auto | Scale::None if is_cosine => "rows",
        Scale::Auto | Scale::None => "rows - mean.to_numpy()",
        Scale::Range if !bounds.is_empty() => {
            lines.push(format!("low, high = np.array({:?}).T", scaler.columns.iter().map(|&column| bounds[column]).collect::<Vec<_>>()));
            "(rows - low) / (high - low)"
        }
        Scale::Range => {
            lines.extend([varies, "low = fitted.min().fillna(0).to_numpy()", "span = np.where(varies, fitted.max() - fitted.min(), 1)"].map(String::from));
            "(rows - low) / span"
        }
        Scale::Standard | Scale::Whiten => {
            lines.extend([varies, "spread = np.where(varies, fitted.std(ddof=0), 1)"].map(String::from));
            for group in &space.data.categories {
                let [first, end] = [group.features().start, group.features().end].map(|end| scaler.columns.partition_point(|&column| column < end));
                lines.extend((end > first + 1).then(|| {
                    format!("spread[{first}:{end}] = np.sqrt(fitted.var(ddof=0).iloc[{first}:{end}].sum()) or 1  # One column's categories count once.")
                }));
            }
            if scaler.metric == Metric::Plain(Distance::Cosine) { "rows / spread" } else { "(rows - mean.to_numpy()) / spread" }
        }
    }
    .to_string();
    if scaler.scale == Scale::Whiten {
        lines.extend(
            [
                "variances, axes = np.linalg.eigh(np.atleast_2d(np.cov((fitted.fillna(mean) / spread).T, bias=True)))",
                "real = variances > 1e-5 * variances.max()",
                "whitening = (axes[:, real] / np.sqrt(variances[real])) @ axes[:, real].T",
            ]
            .map(String::from),
        );
        formula += " @ whitening";
    }
    if scaler.weights.iter().any(|&weight| weight != 1.0) {
        lines.push(format!("weights = np.array({:?})", scaler.weights));
        formula = format!("({formula}) * weights");
    }
    if scaler.metric == Metric::Correlation {
        formula = format!("preprocessing.scale({formula}, axis=1, with_std=False)");
    }
    let formula = if is_cosine { format!("preprocessing.normalize({formula})") } else { formula };
    format!("{}\n\n\ndef scaled(rows):\n    return {formula}\n", lines.join("\n"))
}

/// Python for some points: rows of `X` where they are, and else their values in the data's units.
fn rows(space: &Space, points: &Points) -> String {
    let row_at = |point: usize| (0..space.points.len()).find(|&row| space.points.values(row) == points.values(point));
    if let Some(rows) = (0..points.len()).map(row_at).collect::<Option<Vec<usize>>>() {
        return format!("X[{rows:?}]");
    }
    let line = |point: usize| {
        let row = space.scaler.restore(points.values(point));
        format!("    {:?},\n", space.scaler.columns.iter().map(|&column| row[column]).collect::<Vec<_>>())
    };
    format!("scaled(np.array([\n{}]))", (0..points.len()).map(line).collect::<String>())
}
