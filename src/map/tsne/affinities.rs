//! The affinities pᵢⱼ = (pⱼ|ᵢ + pᵢ|ⱼ) / 2n between neighbours.

use crate::distance::student::{Links, attraction, gaussian_weights};
use crate::distance::{KdTree, Points};
use crate::pace::{in_slices, report_opening, spend};

/// Each row's neighbours and weights, four at a time; padding has weight 0.
pub struct Affinities {
    ends: Vec<usize>,
    quads: Vec<Links>,
    /// The rows in the order that they are numbered in here.
    pub order: Vec<u32>,
}

impl Affinities {
    pub async fn of(points: &Points, perplexity: f64) -> Self {
        let rows = points.len();
        let perplexity = (perplexity as f32).min((rows as f32 - 1.0) / 3.0).max(1.0);
        let wanted = ((3.0 * perplexity) as usize).min(rows.saturating_sub(1));
        let tree = KdTree::of(points).await;
        // With neighbours close together in memory, many rows are pulled much sooner.
        let order = if rows > super::MANY_ROWS { tree.rows.clone() } else { (0..rows as u32).collect() };
        let mut places = vec![0; rows];
        order.iter().zip(0..).for_each(|(&row, place)| places[row as usize] = place);
        let mut links: Vec<Vec<(u32, f32)>> = vec![Vec::new(); rows];
        for (done, &row) in tree.rows.iter().enumerate() {
            report_opening("Finding neighbours", done, rows);
            let mut nearest = tree.nearest(points.row(row as usize), wanted + 1).await;
            nearest.retain(|&(other, _)| other != row as usize);
            nearest.truncate(wanted);
            let squares: Vec<f32> = nearest.iter().map(|&(_, cost)| points.distance().length(cost).powi(2)).collect();
            for (&(other, _), weight) in nearest.iter().zip(gaussian_weights(&squares, perplexity)) {
                links[places[row as usize] as usize].push((places[other], weight));
                links[places[other] as usize].push((places[row as usize], weight));
            }
            spend(200 * wanted).await;
        }
        let mut affinities = Self { ends: vec![0], quads: Vec::new(), order };
        for mut links in links {
            links.sort_unstable_by_key(|&(other, _)| other);
            let joined =
                links.chunk_by(|a, b| a.0 == b.0).map(|both| (both[0].0, both.iter().map(|link| link.1).sum::<f32>()));
            let joined: Vec<(u32, f32)> = joined.filter(|(_, weight)| weight * perplexity > NEGLIGIBLE).collect();
            affinities.quads.extend(joined.chunks(4).map(|links| Links::new(links, 2.0 * rows as f32)));
            affinities.ends.push(affinities.quads.len());
            spend(100 * wanted).await;
        }
        affinities
    }

    /// The attractive force on each row.
    pub async fn pulls(&self, positions: &[[f32; 2]]) -> Vec<[f32; 2]> {
        let pull = |row: usize| attraction(positions[row], &self.quads[self.ends[row]..self.ends[row + 1]], positions);
        let mut pulls = Vec::with_capacity(positions.len());
        in_slices(positions.len(), 40 * self.quads.len() / positions.len().max(1), |rows| pulls.extend(rows.map(pull)))
            .await;
        pulls
    }
}

/// Links weaker than this share of a typical one are dropped.
const NEGLIGIBLE: f32 = 0.02;
