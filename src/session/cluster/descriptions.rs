//! What marks each cluster, in a few words.

use super::Frame;
use crate::order::Order;
use crate::random::sample_rows;
use crate::words::{listed, shortened};

const MOST_VALUES: usize = 40_000;
const MOST_TRAITS: usize = 3;
/// A trait lies at least this many standard deviations from the mean of all rows.
const LEAST_DEVIATION: f64 = 0.45;

impl Frame {
    /// Such as "high Murder and Assault; low UrbanPop", for each label below `count`.
    pub(super) fn descriptions(&self, count: usize) -> Vec<String> {
        let (data, scaler, labels) = (&self.space.data, &self.space.scaler, &self.scene.labels);
        if !data.is_table() || data.distances.is_some() || self.full_ink.is_some() {
            return Vec::new();
        }
        let mut sums = vec![vec![[0.0; 2]; data.columns()]; count];
        for row in sample_rows(labels.len(), (MOST_VALUES / data.columns()).max(2000)) {
            let own = sums.get_mut(labels[row] as usize).into_iter().flatten().zip(data.row(row));
            own.filter(|(_, value)| !value.is_nan())
                .for_each(|([sum, known], value)| (*sum, *known) = (*sum + value, *known + 1.0));
        }
        let describe = |sums: &Vec<[f64; 2]>| {
            let mean = |feature: usize| sums[feature][0] / sums[feature][1];
            let deviation = |feature: usize| (mean(feature) - scaler.means[feature]) / scaler.deviations[feature];
            let words = |feature: usize| {
                let (name, is_high) = (shortened(data.column_name(feature), 40), deviation(feature) > 0.0);
                let Some(group) = data.categories.iter().find(|group| group.features().contains(&feature)) else {
                    return Some((if is_high { "high" } else { "low" }, name));
                };
                let (category, share) = match group.values.len() {
                    2 if !is_high => (&group.values[0], 1.0 - mean(feature)),
                    _ => (&group.indicated()[feature - group.first], if is_high { mean(feature) } else { 0.0 }),
                };
                (share > 0.6).then(|| {
                    (if share > 0.995 { "" } else { "mostly" }, format!("{name}: {}", shortened(category, 30)))
                })
            };
            let marked =
                scaler.columns.iter().filter(|&&feature| (LEAST_DEVIATION..1e9).contains(&deviation(feature).abs()));
            let mut order = Vec::from_iter(marked.copied());
            order.order_by(|&a, &b| deviation(b).abs().total_cmp(&deviation(a).abs()));
            let mut phrases: Vec<(&str, Vec<String>)> = Vec::new();
            for (kind, name) in order.into_iter().filter_map(words).take(MOST_TRAITS) {
                match phrases.iter_mut().find(|(own, _)| *own == kind) {
                    Some((_, names)) => names.push(name),
                    None => phrases.push((kind, vec![name])),
                }
            }
            let phrases = Vec::from_iter(
                phrases.iter().map(|(kind, names)| format!("{kind} {}", listed(names, "and")).trim().to_string()),
            );
            match phrases.join("; ") {
                all if all.is_empty() && sums.iter().any(|[_, known]| *known > 0.0) => "near the average".into(),
                all => all,
            }
        };
        sums.iter().map(describe).collect()
    }
}
