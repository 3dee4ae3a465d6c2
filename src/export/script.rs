//! A scikit-learn script that repeats a run. It holds none of the user's text: its columns are those of its file.

use crate::cluster::Plan;
use crate::data::Scale;
use crate::distance::Distance;
use crate::error::{Result, refuse};
use crate::settings::Settings;

/// What a method needs to name its twin.
pub struct Twin<'a> {
    /// The method's settings.
    pub settings: &'a Settings,
    /// How its points are measured.
    pub distance: Distance,
    /// The rows that its prototypes started on, if the run went on from there undisturbed.
    pub first_rows: Option<&'a [usize]>,
    /// The number of clusters that it ended with.
    pub clusters: usize,
    /// Its [reach](crate::cluster::Method::reach).
    pub reach: Option<f64>,
}

impl Twin<'_> {
    /// The distance as scikit-learn calls it.
    pub fn metric(&self) -> &'static str {
        metric(self.distance)
    }
}

fn metric(distance: Distance) -> &'static str {
    ["euclidean", "manhattan", "cosine"][distance as usize]
}

/// The script for `plan`, whose automatic scaling came out as `scale`.
pub fn script(
    plan: &Plan,
    scale: Scale,
    first_rows: Option<&[usize]>,
    clusters: usize,
    reach: Option<f64>,
) -> Result<String> {
    let (measure, label) = (plan.preparation.distance, plan.entry.about.label);
    let distance = if plan.on_map { Distance::Euclidean } else { measure };
    let Some(model) = (plan.entry.twin)(&Twin {
        settings: &plan.settings,
        distance,
        first_rows: first_rows.filter(|_| !plan.on_map),
        clusters,
        reach,
    }) else {
        refuse!("scikit-learn has nothing that does what “{label}” does with these settings.");
    };
    // A column's spread is that of its known values, before any is filled in.
    let standardise =
        if matches!(scale, Scale::Standard | Scale::Whiten) { "X = X / X.std(ddof=0).replace(0, 1)\n" } else { "" };
    let bounds = plan
        .preparation
        .bounds
        .chunks(2)
        .enumerate()
        .filter(|(column, _)| !plan.preparation.without.contains(&(*column as f64)))
        .map(|(_, ends)| ends);
    let scaling = match scale {
        Scale::Auto | Scale::None | Scale::Standard => String::new(),
        Scale::Range if plan.preparation.bounds.is_empty() => "X = preprocessing.minmax_scale(X)\n".into(),
        Scale::Range => {
            format!("low, high = np.array({:?}).T\nX = (X - low) / (high - low)\n", bounds.collect::<Vec<_>>())
        }

        Scale::Whiten => String::from(
            "variances, axes = np.linalg.eigh(np.cov(X.T, bias=True))\nreal = variances > 1e-5 * variances.max()\nX = X @ (axes[:, real] / np.sqrt(variances[real])) @ axes[:, real].T\n",
        ),
    };
    let unit_rows = if measure == Distance::Cosine { "X = preprocessing.normalize(X)\n" } else { "" };
    let map = format!(
        "# This map is like Clusterpad's, but not the same.\nX = manifold.TSNE(perplexity=min({}, (len(X) - 1) / 3), metric=\"{}\").fit_transform(X)\n",
        plan.map.perplexity,
        metric(measure)
    );
    let map = if plan.on_map { &map } else { "" };
    Ok(format!(
        r#""""Repeats a Clusterpad run: {label}.

Usage: python cluster.py [features.csv]
Any CSV with a header will do, however large. Its columns of numbers are the features.
"""

import sys

import numpy as np
import pandas as pd
from sklearn import cluster, manifold, mixture, preprocessing

table = pd.read_csv(sys.argv[1] if len(sys.argv) > 1 else "features.csv")
X = table.select_dtypes("number").astype(float)
{standardise}X = X.fillna(X.mean()).fillna(0).to_numpy()
{scaling}{unit_rows}{map}model = {model}
table["Cluster"] = model.fit_predict(X) + 1
table.to_csv("clustered.csv", index=False)
print(table["Cluster"].value_counts().sort_index())
"#
    ))
}
