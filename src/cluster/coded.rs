//! Clusters that only repeat one column of codes or categories.

use super::Space;
use crate::data::Scale;
use crate::score::Contingency;
use crate::words::quoted;

const SAMPLE: usize = 1000;
const MOST_VALUES: usize = 12;

/// A sentence on the coded column that decides the clusters, if one does, and that column's features. It decides them
/// if knowing a row's cluster takes away nine tenths of the errors in guessing its value (Goodman and Kruskal's λ).
pub fn deciding_column(space: &Space, labels: &[i32]) -> Option<(String, Vec<usize>)> {
    let (data, used) = (&space.data, &space.scaler.columns);
    // Unscaled columns share one unit, as pixels do, so none is a code among amounts.
    if space.scaler.scale == Scale::None && data.categories.is_empty() {
        return None;
    }
    let rows = crate::random::sample_rows(labels.len(), SAMPLE);
    let lambda = |value_of: &dyn Fn(&[f64]) -> Option<f64>| {
        let (mut values, mut pairs) = (Vec::new(), Vec::new());
        for (label, value) in rows.iter().filter_map(|&row| Some((labels[row], value_of(data.row(row))?))) {
            values.extend((!values.contains(&value)).then_some(value));
            (value.fract() == 0.0 && values.len() <= MOST_VALUES).then_some(())?;
            pairs.extend((label >= 0).then_some((label, values.iter().position(|&own| own == value)? as u32)));
        }
        let counted = Contingency::new(pairs.iter().copied(), values.len());
        let right: usize =
            counted.clusters.keys().filter_map(|&label| counted.commonest(label)).map(|(_, rows)| rows).sum();
        let blind = *counted.class_sizes.iter().max()?;
        let is_enough = pairs.len() >= 5 * values.len().max(counted.clusters.len()) && 20 * blind < 19 * pairs.len();
        is_enough
            .then(|| ((right - blind) as f64 / (pairs.len() - blind) as f64, counted.clusters.len() == values.len()))
    };
    let is_grouped = |column: &usize| data.categories.iter().any(|group| group.features().contains(column));
    let numbers = used.iter().filter(|column| !is_grouped(column)).map(|&column| {
        (lambda(&|row| Some(row[column]).filter(|value| !value.is_nan())), &data.features[column], vec![column])
    });
    let groups = data.categories.iter().map(|group| {
        let features = group.features().filter(|column| used.contains(column)).collect();
        (lambda(&|row| group.of_row(row).map(|index| index as f64)), &group.name, features)
    });
    let mut deciding = numbers.chain(groups).filter_map(|(found, name, features)| {
        found
            .filter(|(lambda, _)| *lambda >= 0.9 && (1..used.len()).contains(&features.len()))
            .map(|found| (found, name, features))
    });
    // Several that agree are the data's structure, and not one column's doing.
    let (((lambda, are_as_many), name, features), None) = (deciding.next()?, deciding.next()) else { return None };
    let (nearly, name) = (if lambda < 1.0 { "nearly " } else { "" }, quoted(name));
    let sentence = match are_as_many {
        true => format!("The clusters are {nearly}just the values of {name}."),
        false => format!(
            "No cluster mixes the values of {name}{}, so it largely decides them.",
            if lambda < 1.0 { " much" } else { "" }
        ),
    };
    Some((sentence, features))
}
