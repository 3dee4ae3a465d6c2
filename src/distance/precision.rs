use super::Points;
use crate::error::{Result, refuse};
use rustc_hash::FxHashMap;

/// Refuses clusters that single precision may have changed: those where it is off, between rows of one cluster, by a
/// hundredth both of their distance and of that between the nearest two clusters.
pub fn check_precision(points: &Points, labels: &[i32]) -> Result<()> {
    let (mut latest, mut worst) = (FxHashMap::default(), 0.0f64);
    for row in (0..labels.len()).step_by(labels.len().div_ceil(200).max(1)) {
        let Some(other) = latest.insert(labels[row], row) else { continue };
        // Rounding cannot be a hundredth of such a distance, and measuring it exactly is slow.
        if points.distance().length(points.cost(row, other)) > 400.0 * points.rounding(row) {
            continue;
        }
        let error = points.rounding_error(row, other);
        if error > worst && error > 0.01 * points.exact(row, other) {
            worst = error;
        }
    }
    let is_close = |a: usize| latest.values().any(|&b| a != b && worst > 0.01 * points.exact(a, b));
    if worst > 0.0 && latest.values().copied().any(is_close) {
        refuse!(
            "These clusters are too small beside the range of the values for single precision, which this method works in. A tree by merging and DBSCAN measure exactly; or leave out the far rows."
        );
    }
    Ok(())
}
