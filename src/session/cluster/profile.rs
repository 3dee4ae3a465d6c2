//! Clusters by columns, in the data's units.

use super::Frame;
use crate::cluster::NO_CLUSTER;
use crate::pace::{announce, in_slices};
use crate::quantile::quantile;
use crate::random::sample_rows;
use crate::session::variables::Variable;
use crate::table::Role;
use crate::words::{counted, grouped, rounded};
use serde::Serialize;

const MOST_CLUSTERS: usize = 30;
const MOST_VARIABLES: usize = 100;
/// Quartiles are those of a sample.
const MOST_RANKED: usize = 20_000;

/// A table with a line for each column or category, and a cell for each cluster and then for all rows.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Profile {
    /// The clusters' labels, names and sizes.
    pub clusters: Vec<(i32, String, usize)>,
    /// Those that were clustered on come first.
    pub lines: Vec<ProfileLine>,
    /// How to read it.
    pub caption: String,
}

/// A column of numbers, or one category of a column.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ProfileLine {
    column: String,
    category: Option<String>,
    is_used: bool,
    cells: Vec<ProfileCell>,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ProfileCell {
    /// The mean, or the category's share.
    value: Option<f64>,
    text: String,
    /// How far that lies from that of all rows, from −1 to 1.
    heat: f64,
    /// The least value, the quartiles and the greatest, as shares of the column's range; or one share alone.
    spread: Vec<f32>,
}

impl Frame {
    /// What each cluster is like in each column, whether or not it was clustered on.
    pub async fn profile(&self) -> Profile {
        announce("Describing the clusters");
        let (labels, used) = (&self.scene.labels, &self.space.scaler.columns);
        let loose = Some((NO_CLUSTER, labels.iter().filter(|&&label| label < 0).count())).filter(|(_, size)| *size > 0);
        let clusters = Vec::from_iter(self.clusters().take(MOST_CLUSTERS).chain(loose));
        let places = Vec::from_iter(
            labels.iter().map(|label| clusters.iter().position(|(own, _)| own == label).map(|place| place as u8)),
        );
        let variables = self
            .variables()
            .into_iter()
            .filter(|own| own.role != Role::Name && (own.column.is_descriptive() || !own.features.is_empty()));
        let (mut variables, others): (Vec<_>, Vec<_>) =
            variables.partition(|own| own.features.clone().any(|feature| used.contains(&feature)));
        let (used_count, mut lines) = (variables.len(), Vec::new());
        variables.extend(others);
        for (index, variable) in variables.iter().enumerate().take(MOST_VARIABLES) {
            let line = |(category, cells)| ProfileLine {
                column: variable.column.name.clone(),
                category,
                is_used: index < used_count,
                cells,
            };
            lines.extend(cells_of(variable, &places, clusters.len()).await.into_iter().map(line));
        }
        let mut caption = "Means, with the range, quartiles and median below. Categories are shares of a cluster's known values. Red is above all rows, and blue below.".to_string();
        if labels.len() > MOST_RANKED {
            caption += &format!(" The quartiles are those of {} random rows.", grouped(MOST_RANKED));
        }
        for (count, most, noun) in
            [(self.clusters().count(), MOST_CLUSTERS, "cluster"), (variables.len(), MOST_VARIABLES, "column")]
        {
            caption.extend((count > most).then(|| format!(" These are the first {most} of {}.", counted(count, noun))));
        }
        Profile {
            clusters: clusters.iter().map(|&(label, size)| (label, self.cluster_name(label), size)).collect(),
            lines,
            caption,
        }
    }
}

/// The lines of one column. `places` has each row's place among the `count` clusters.
async fn cells_of(
    variable: &Variable<'_>,
    places: &[Option<u8>],
    count: usize,
) -> Vec<(Option<String>, Vec<ProfileCell>)> {
    let (categories, groups) =
        (variable.categories(), |row: usize| places[row].map(usize::from).into_iter().chain([count]));
    let (mut sums, mut known) =
        (vec![vec![0.0; count + 1]; categories.map_or(1, |classes| classes.names.len())], vec![0.0; count + 1]);
    let mut ends = vec![[f64::NAN; 2]; count + 1];
    in_slices(places.len(), 40, |rows| {
        for (row, value) in rows.map(|row| (row, variable.value(row))).filter(|(_, value)| !value.is_nan()) {
            let (line, term) = if categories.is_some() { (value as usize, 1.0) } else { (0, value) };
            for group in groups(row) {
                (sums[line][group], known[group]) = (sums[line][group] + term, known[group] + 1.0);
                ends[group] = [ends[group][0].min(value), ends[group][1].max(value)];
            }
        }
    })
    .await;
    let ([low, high], mut ranked) = (ends[count], vec![Vec::new(); count + 1]);
    let placed = |value: f64| if high > low { ((value - low) / (high - low)) as f32 } else { 0.5 };
    for row in sample_rows(places.len(), MOST_RANKED).into_iter().filter(|&row| !variable.value(row).is_nan()) {
        groups(row).for_each(|group| ranked[group].push(placed(variable.value(row))));
    }
    let line = |(index, sums): (usize, &Vec<f64>)| {
        let overall = sums[count] / known[count];
        let squares = ranked[count].iter().map(|&value| f64::from(value - placed(overall)).powi(2));
        let deviation = match categories {
            Some(_) => (overall * (1.0 - overall)).sqrt(),
            None => (high - low) * (squares.sum::<f64>() / ranked[count].len() as f64).sqrt(),
        };
        let cell = |group: usize| {
            let (mean, own) = (sums[group] / known[group], &ranked[group]);
            let quartiles = [0.25, 0.5, 0.75]
                .into_iter()
                .filter(|_| !own.is_empty())
                .map(|share| quantile(own.iter().copied(), share));
            let (text, spread) = match categories {
                _ if mean.is_nan() => ("–".into(), Vec::new()),
                Some(_) => (format!("{:.0}%", 100.0 * mean), vec![mean as f32]),
                None => (
                    rounded(mean),
                    [placed(ends[group][0])].into_iter().chain(quartiles).chain([placed(ends[group][1])]).collect(),
                ),
            };
            let heat = Some((mean - overall) / deviation / 2.0)
                .filter(|heat| heat.is_finite())
                .unwrap_or(0.0)
                .clamp(-1.0, 1.0);
            ProfileCell { value: Some(mean).filter(|mean| mean.is_finite()), text, heat, spread }
        };
        (categories.map(|classes| classes.names[index].clone()), (0..=count).map(cell).collect())
    };
    sums.iter().enumerate().filter(|(_, sums)| categories.is_none() || sums[count] > 0.0).map(line).collect()
}
