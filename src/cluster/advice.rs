//! What a finished clustering calls for: why it is empty, or what decides it, and what to do about that.

use super::coded::deciding_column;
use super::{Plan, Space};
use crate::order::Order;
use crate::random::sample_rows;
use crate::settings::Options;
use crate::words::{listed, quoted, up_to};
use serde::Serialize;

const SAMPLE: usize = 5000;
const MOST_OUTLIERS: usize = 5;

/// Other options that one click goes on with.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Remedy {
    /// What its button says.
    pub label: String,
    /// The options that change.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[string, unknown][]"))]
    pub options: Options,
}

/// A sentence on a result.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Advice {
    /// What is the matter.
    pub sentence: String,
    /// What may help.
    pub remedy: Option<Remedy>,
}

/// All that should be said of these final `labels`.
pub async fn advice(plan: &Plan, space: &Space, labels: &[i32]) -> Vec<Advice> {
    let leaving_out = |(sentence, features): (String, Vec<usize>)| {
        let all: Vec<usize> =
            plan.preparation.without.iter().map(|&column| column as usize).chain(features.clone()).collect();
        let options = Options::default().with("without", all);
        Advice { sentence, remedy: (!features.is_empty()).then(|| Remedy { label: "Leave it out".into(), options }) }
    };
    let held = || labels.iter().filter(|&&label| label >= 0);
    let is_one = labels.len() > 1 && held().min() == held().max() && 4 * held().count() >= 3 * labels.len();
    let emptiness = match () {
        _ if 10 * held().count() <= labels.len() => plan.entry.if_none,
        _ if is_one => plan.entry.if_one,
        _ => "",
    };
    let mut cause = deciding_column(space, labels);
    let has_features = || space.data.distances.is_none() && space.data.full_ink().is_none();
    if cause.is_none() && (is_one || space.data.is_from_file || plan.entry.examines_data) && has_features() {
        cause = outliers(space).await.or_else(|| skewed_columns(space, labels, is_one));
    }
    let emptiness = (!emptiness.is_empty()).then(|| Advice { sentence: emptiness.into(), remedy: None });
    emptiness.into_iter().chain(cause.map(leaving_out)).collect()
}

/// A few rows that lie far beyond all others in one column, and hold half of its variance.
async fn outliers(space: &Space) -> Option<(String, Vec<usize>)> {
    let (points, columns) = (&space.features, &space.scaler.columns);
    let mean = points.mean(sample_rows(points.len(), SAMPLE));
    let (mut totals, mut farthest) = (vec![0.0; columns.len()], Vec::<(f32, usize, usize)>::new());
    let mut add = |row: usize| {
        let mut most = (0.0, row, 0);
        for (index, ((value, mean), total)) in points.values(row).iter().zip(&mean).zip(&mut totals).enumerate() {
            let square = (value - mean) * (value - mean);
            *total += f64::from(square);
            most = if square > most.0 { (square, row, index) } else { most };
        }
        if farthest.len() < MOST_OUTLIERS || most.0 > farthest[MOST_OUTLIERS - 1].0 {
            farthest.insert(farthest.partition_point(|other| other.0 >= most.0), most);
            farthest.truncate(MOST_OUTLIERS);
        }
    };
    crate::pace::in_slices(points.len(), 4 * columns.len(), |rows| rows.for_each(&mut add)).await;
    let index = farthest.first()?.2;
    let is_category = space.data.categories.iter().any(|group| group.features().contains(&columns[index]));
    farthest.retain(|&(square, _, own)| {
        own == index && f64::from(square) > totals[index] * (10.0 / points.len() as f64).max(0.08)
    });
    let (held, all) = (farthest.iter().map(|far| f64::from(far.0)).sum::<f64>(), totals.iter().sum::<f64>());
    let is_deciding =
        2.0 * held > totals[index] && 2.0 * totals[index] * columns.len() as f64 > all && columns.len() <= 30;
    if !is_deciding || is_category {
        return None;
    }
    // The end of a long tail has other rows not far behind.
    let others = (0..points.len()).filter(|&row| farthest.iter().all(|far| far.1 != row));
    let next = others.map(|row| (points.values(row)[index] - mean[index]).powi(2)).fold(0.0, f32::max);
    let names = listed(farthest.iter().map(|far| space.data.name_of(far.1)), "and");
    let (lie, they) = if farthest.len() == 1 { ("lies", "it outweighs") } else { ("lie", "they outweigh") };
    let column = quoted(&space.data.features[columns[index]]);
    (farthest.last()?.0 > 4.0 * next).then(|| {
        (format!("{names} {lie} so far out in {column} that {they} all other rows there. If that is an error, correct it in the data."), Vec::new())
    })
}

/// Columns with a long tail, if they make up most of what parts the clusters, or of the variance if that `is_one`.
fn skewed_columns(space: &Space, labels: &[i32], is_one: bool) -> Option<(String, Vec<usize>)> {
    let (data, columns, rows) = (&space.data, &space.scaler.columns, sample_rows(labels.len(), SAMPLE / 5));
    if space.map.is_some() {
        return None;
    }
    let sample = space.features.select(rows.iter().copied());
    let mut indices: Vec<usize> = (0..rows.len()).collect();
    indices.order_by_key(|&index| labels[rows[index]]);
    let (mean, mut weights) = (sample.mean(0..rows.len()), vec![0.0; columns.len()]);
    for part in indices.chunk_by(|&a, &b| !is_one && labels[rows[a]] == labels[rows[b]]) {
        let offsets = sample.mean(part.iter().copied()).into_iter().zip(&mean).map(|(own, mean)| own - mean);
        weights.iter_mut().zip(offsets).for_each(|(weight, offset)| *weight += part.len() as f32 * offset * offset);
    }
    // A rare yes is skewed too, but has no tail.
    let has_tail = |&index: &usize| {
        let column = sample.matrix().column(index).to_vec();
        let ends = [0.0, 1.0].map(|share| crate::quantile::quantile(column.iter().copied(), share));
        sample.skewness(index).abs() > 2.0
            && 20 * column.iter().filter(|value| !ends.contains(value)).count() > rows.len()
    };
    let mut skewed: Vec<usize> = (0..columns.len()).filter(has_tail).collect();
    skewed.order_by(|&a, &b| weights[b].total_cmp(&weights[a]));
    let names = up_to(3, skewed.iter().map(|&index| data.features[columns[index]].as_str()));
    let have = if skewed.len() == 1 { "has a long tail" } else { "have long tails" };
    let features = if let ([index], 2..) = (&skewed[..], columns.len()) { vec![columns[*index]] } else { Vec::new() };
    (2.0 * skewed.iter().map(|&index| weights[index]).sum::<f32>() > weights.iter().sum()).then(|| {
        (
            format!("{names} {have}, so a few extreme rows decide this result. Taking logarithms would even that out."),
            features,
        )
    })
}
