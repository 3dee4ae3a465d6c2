//! Rows for the centres to start on. Under cosine distance a blank row is never chosen, unless all are blank.

use crate::distance::{Points, Potentials};
use crate::pace::report;
use crate::random::Random;

fn eligible(points: &Points) -> Vec<usize> {
    let rows: Vec<usize> = (0..points.len()).filter(|&row| !points.is_blank(row)).collect();
    if rows.is_empty() { vec![0] } else { rows }
}

/// Up to `k` different rows.
pub fn random_rows(points: &Points, k: usize, random: &mut Random) -> Vec<usize> {
    let rows = eligible(points);
    random.distinct(rows.len(), k).into_iter().map(|index| rows[index]).collect()
}

/// Greedy k-means++ (Arthur and Vassilvitskii 2007). Gives fewer than `k` rows if there are fewer distinct ones.
pub async fn plus_plus(points: &Points, k: usize, random: &mut Random) -> Vec<usize> {
    let (rows, draws) = (eligible(points), (2 + (k as f64).ln() as usize).next_multiple_of(4));
    let mut potentials = Potentials::new(points, &rows);
    // 1. The first centre is any row.
    let mut chosen = vec![potentials.add_best(&[rows[random.below(rows.len())]]).await];
    while chosen.len() < k && potentials.total() > 0.0 {
        // Two are placed at once, and are mostly part of longer work that has its own report.
        if k > 2 {
            report("Placing the centres", chosen.len(), k);
        }
        // 2. Draw a few rows, each with the chance D(x) / φ, where D is the cost to the nearest centre and φ = Σ D.
        let drawn: Vec<usize> =
            (0..draws).map(|_| potentials.row_at(random.between(0.0, potentials.total()))).collect();
        // 3. The one that lowers φ most is the next centre.
        chosen.push(potentials.add_best(&drawn).await);
    }
    chosen
}
