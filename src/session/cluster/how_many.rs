//! How many clusters? What each measure says, over a range of k.

use super::{Change, ClusterSession, restarted};
use crate::cluster::sweep::{DRAWS, Sweep, dispersion};
use crate::cluster::{K, cluster_sizes};
use crate::distance::{Distance, Points};
use crate::error::{Result, refuse};
use crate::exhibit::{Chart, Series};
use crate::random::sample_rows;
use crate::score::silhouette;
use crate::settings::Options;
use crate::words::{grouped, rounded};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::rc::Rc;

/// The rows that are clustered once for each k, and those that are clustered many times over.
const MOST_ROWS: [usize; 2] = [3000, 500];
/// From this k up, only its neighbours are tried.
const LARGE_K: usize = 41;

/// The measures, in the groups that share their runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Criterion {
    /// The elbow, the silhouette and BIC.
    Fit,
    /// The gap statistic.
    Gap,
    /// Stability under resampling.
    Stability,
}

/// All that decides a sweep's findings.
pub type Key = (Options, RangeInclusive<usize>, Vec<f64>);

/// What a sweep found.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Findings {
    /// One for each measure.
    pub findings: Vec<Finding>,
    /// How many starts each run had, if the method takes several.
    pub starts: Option<usize>,
}

/// What one measure says.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Finding {
    /// Such as "Elbow".
    pub name: &'static str,
    /// The k that it points to.
    pub best: Option<usize>,
    /// By which rule, and on which rows.
    pub rule: String,
    /// Its value for each k.
    pub chart: Chart,
}

type Curve = Vec<[f64; 2]>;

/// The k with the greatest `merit`; of equals, the last.
fn best_by(curve: &Curve, merit: impl Fn([f64; 2]) -> f64) -> Option<usize> {
    curve.iter().max_by(|&&a, &&b| merit(a).total_cmp(&merit(b))).map(|[k, _]| *k as usize)
}

fn finding(name: &'static str, title: &str, rule: &str, curve: Series, best: Option<usize>) -> Finding {
    let ringed = curve.points.iter().copied().find(|[k, _]| Some(*k as usize) == best);
    Finding { name, best, rule: rule.into(), chart: Chart { ringed, ..Chart::new(title, "Clusters, k", [curve]) } }
}

async fn fit(sweep: &Sweep, points: &Rc<Points>) -> Result<Vec<Finding>> {
    let [mut errors, mut widths, mut bics] = <[Curve; 3]>::default();
    let partitions = sweep.ks.clone().zip(sweep.partitions(points).await?);
    // With too few distinct rows, a larger k only repeats a smaller one.
    for (k, own) in
        partitions.filter(|(k, own)| cluster_sizes(&own.labels).iter().filter(|&&size| size > 0).count() == *k)
    {
        errors.push([k as f64, dispersion(points, &own.labels).await]);
        widths.extend(silhouette(points, &own.labels).await.map(|mean| [k as f64, mean]));
        bics.extend(own.bic.map(|bic| [k as f64, bic]));
    }
    let elbow = match errors[..] {
        [[from, top], _, .., [to, foot]] => {
            best_by(&errors, |[k, error]| top + (foot - top) * (k - from) / (to - from) - error)
        }
        _ => None,
    };
    let is_squared = points.distance() == Distance::Euclidean && !points.are_given();
    let (title, what) = match is_squared {
        true => ("Elbow: SSE", "The SSE"),
        false => ("Elbow: dispersion", "The dispersion (each cluster's sum over its pairs, over its size)"),
    };
    let bend = format!("{what} that lies farthest below the line from the first to the last.");
    let (widest, likeliest) = (best_by(&widths, |[_, mean]| mean), best_by(&bics, |[_, bic]| -bic));
    let weak = widths.iter().map(|[_, mean]| *mean).reduce(f64::max).filter(|&most| most < 0.26);
    let weak = weak.map_or(String::new(), |most| {
        format!(" But {} is so low that the clusters overlap at every k.", rounded(most))
    });
    let findings = [
        finding("Elbow", title, &bend, Series::new("", errors), elbow),
        finding("Silhouette", "Mean silhouette", &format!("The highest.{weak}"), Series::new("", widths), widest),
        finding("BIC", "BIC", "The lowest of −2 ln L + p ln n, for p parameters.", Series::new("", bics), likeliest),
    ];
    Ok(findings.into_iter().filter(|finding| !finding.chart.series[0].points.is_empty()).collect())
}

fn with_errors(sweep: &Sweep, values: Vec<[f64; 2]>, least_k: usize) -> Series {
    let known = sweep
        .ks
        .clone()
        .zip(values)
        .filter(|(k, values)| *k >= least_k && values.iter().all(|value| value.is_finite()));
    let (points, errors) = known.map(|(k, [value, error])| ([k as f64, value], error)).unzip();
    Series { points, errors, ..Series::default() }
}

async fn gap(sweep: &Sweep, points: &Rc<Points>) -> Result<Vec<Finding>> {
    if points.are_given() {
        return Ok(Vec::new());
    }
    let gaps = with_errors(sweep, sweep.gaps(points).await?, 1);
    let is_enough = |&next: &usize| gaps.points[next - 1][1] >= gaps.points[next][1] - gaps.errors[next];
    let best = (1..gaps.points.len()).find(is_enough).map(|next| gaps.points[next - 1][0] as usize);
    let rule = format!(
        "The first k within one error bar of the next, against {DRAWS} sets of uniform rows. 1 means no groups."
    );
    let highest = best_by(&gaps.points, |[_, gap]| gap).filter(|&highest| best.is_some_and(|best| best < highest));
    let rule = rule + &highest.map_or(String::new(), |k| format!(" The gap is highest at k = {k}."));
    Ok(vec![finding("Gap statistic", "Gap statistic", &rule, gaps, best)])
}

async fn stability(sweep: &Sweep, points: &Rc<Points>) -> Result<Vec<Finding>> {
    let curve = with_errors(sweep, sweep.stabilities(points).await?, 2);
    let best = best_by(&curve.points, |[_, ari]| (100.0 * ari).round());
    let rule = format!("The highest agreement with the clusters of {DRAWS} random four fifths of the rows.");
    Ok(vec![finding("Stability", "Stability: mean ARI", &rule, curve, best)])
}

impl ClusterSession {
    /// Runs `options` for every k from 1 to well beyond their own.
    pub async fn sweep(&self, options: &Options, changes: &[Change], criterion: Criterion) -> Result<Findings> {
        let (plan, basis) = self.plan(Some(options), &restarted(changes)).await?;
        let (k, rows) = (plan.settings.count(&K), self.data_with(&basis.1).await?.rows());
        let [first, last] = if k < LARGE_K { [1, (k + k / 2).next_multiple_of(10)] } else { [k - 15, k + 15] };
        let most = MOST_ROWS[usize::from(criterion != Criterion::Fit)].max(10 * last);
        let ks = first..=last.min(rows.saturating_sub(1).min(rows * 2 / 3).max(k.min(rows)));
        if rows < 4 || ks.is_empty() {
            refuse!("There are too few rows to compare numbers of clusters.");
        }
        let key = (options.clone().with(K.name, 1), ks.clone(), basis.1.clone());
        let find = async {
            let points = Rc::new(self.working_space(&plan, &basis, &()).await?.points.part(sample_rows(rows, most)));
            // One start's luck would show as a bump in the curves.
            let has_starts = plan.entry.about.settings.iter().any(|setting| setting.name == "restarts");
            let starts = has_starts.then_some(10).filter(|_| options.get("restarts").is_none());
            let options = starts.into_iter().fold(options.clone(), |options, starts| options.with("restarts", starts));
            let sweep = Sweep { options, ks };
            let mut findings = match criterion {
                Criterion::Fit => fit(&sweep, &points).await?,
                Criterion::Gap => gap(&sweep, &points).await?,
                Criterion::Stability => stability(&sweep, &points).await?,
            };
            findings
                .iter_mut()
                .filter(|_| most < rows)
                .for_each(|own| own.rule += &format!(" On {} random rows.", grouped(most)));
            Ok(Findings { findings, starts })
        };
        Ok((*self.findings[criterion as usize].get(key, find).await?).clone())
    }
}
