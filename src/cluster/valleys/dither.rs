//! A rounded value stands for all that round to it, so the gaps between whole numbers are no valleys.

use crate::distance::Points;
use crate::pace::spend;
use crate::quantile::quantile;
use crate::random::Random;

/// So few different rows are positions in their own right.
const FEW: usize = 4;

/// Spreads each rounded column's values evenly over their step.
pub async fn dithered(mut points: Points) -> Points {
    let mut different = Vec::new();
    for row in 0..points.len() {
        if different.len() <= FEW && different.iter().all(|&other| points.cost(row, other) > 0.0) {
            different.push(row);
        }
    }
    let (share, mut random) = (if different.len() <= FEW { 0.01 } else { 1.0 }, Random::new(0));
    for column in 0..points.columns() {
        if let Some(step) = step(points.matrix().column(column).to_vec()) {
            (0..points.len())
                .for_each(|row| points.values_mut(row)[column] += share * step * random.between(-0.5, 0.5) as f32);
        }
        spend(40 * points.len()).await;
    }
    points
}

/// What a column is rounded to, if its values repeat: the usual gap between them, or else the least.
fn step(mut values: Vec<f32>) -> Option<f32> {
    let rows = values.len();
    values.sort_unstable_by(f32::total_cmp);
    values.dedup();
    if values.len() < 2 || 2 * values.len() >= rows {
        return None;
    }
    let gaps = || values.windows(2).map(|pair| pair[1] - pair[0]);
    // A mean that fills missing values splits one gap in two, so the least is not always the step.
    let usual = quantile(gaps(), 0.5);
    let is_even = gaps().filter(|gap| (gap - usual).abs() < 0.01 * usual).count() >= (values.len() / 3).max(2);
    Some(if is_even { usual } else { quantile(gaps(), 0.0) })
}
