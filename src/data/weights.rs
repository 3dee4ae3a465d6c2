//! How much each feature counts, once it has been scaled.

use super::Dataset;

/// What each of the `columns` in use is multiplied by.
pub fn chosen(data: &Dataset, columns: &[usize]) -> Vec<f64> {
    columns.iter().map(|&column| data.weights.get(column).copied().unwrap_or(1.0)).collect()
}

/// For Gower's distance: each feature's multiplier, and its part of its column's share wⱼ / Σ w of the mean. Two rows
/// of different categories differ in two of that column's features, so each counts half.
pub fn of_gower(data: &Dataset, columns: &[usize]) -> [Vec<f64>; 2] {
    let group_size = |column: &usize| {
        let group = data.categories.iter().find(|group| group.features().contains(column));
        group.map_or(1, |group| group.features().filter(|feature| columns.contains(feature)).count()) as f64
    };
    let weights = Vec::from_iter(chosen(data, columns).into_iter().zip(columns.iter().map(group_size)));
    let total: f64 = weights.iter().map(|(weight, size)| weight / size).sum();
    [2.0, f64::MAX].map(|most| weights.iter().map(|(weight, size)| weight / size.min(most) / total).collect())
}
