use crate::data::{Dataset, Preparation, SCALE, Scaler, WITHOUT};
use crate::distance::DISTANCE;
use crate::distance::{BlockedRows, Points, add_to, filled, floats, sum_of_first};
use crate::error::{Result, refuse};
use crate::pace::{report, spend};
use crate::settings::{About, Options, Settings};
use std::ops::Range;

/// Single-precision sums are moved into double precision after this many rows.
const FLUSH_EVERY: usize = 256;

/// Rousseeuw's mean silhouette, from −1 to 1: s = (b − a) / max(a, b), where a is a row's mean distance
/// to its own cluster and b that to the nearest other. A row alone in its cluster counts 0. None with fewer than two clusters.
pub async fn silhouette(points: &Points, labels: &[i32]) -> Option<f64> {
    let mut rows: Vec<usize> = (0..labels.len()).collect();
    rows.sort_by_key(|&row| labels[row].max(-1));
    let clusters: Vec<&[usize]> = rows.chunk_by(|&a, &b| labels[a].max(-1) == labels[b].max(-1)).collect();
    if clusters.len() < 2 {
        return None;
    }
    // Each cluster fills whole blocks, padded with its first row, which the sums then take off again.
    let padded = clusters
        .iter()
        .flat_map(|rows| (0..rows.len().next_multiple_of(4)).map(|index| *rows.get(index).unwrap_or(&rows[0])));
    let (padded, mut given): (Vec<usize>, _) = (padded.collect(), Vec::new());
    let blocked = BlockedRows::fixed(points, padded.iter().copied());
    let mut blocks: Vec<Range<usize>> = Vec::new();
    clusters.iter().for_each(|rows| {
        blocks.push(
            blocks.last().map_or(0, |last| last.end)..blocks.last().map_or(0, |last| last.end) + rows.len().div_ceil(4),
        )
    });
    let all = blocked.len() / 4;
    let (mut distances, mut to_next, mut total) = (filled(4 * all, 0.0), vec![f64::INFINITY; 4 * all], 0.0);
    for (own, members) in clusters.iter().enumerate() {
        // Each pair of clusters is measured once: later rows keep their sums to this cluster.
        let (first, later) = (blocks[own].start, blocks[own].end);
        let mut sums = vec![0.0; 4 * (all - later)];
        for (chunk, rows) in members.chunks(FLUSH_EVERY).enumerate() {
            let mut recent = filled(4 * (all - later), 0.0);
            for (index, &row) in (4 * first + chunk * FLUSH_EVERY..).zip(rows) {
                if points.are_given() {
                    points.exact_costs(row, &padded[4 * first..], &mut given);
                    distances[first..].copy_from_slice(&given);
                } else {
                    blocked.block_costs(points.row(row), first / 4 * 4, &mut distances[first / 4 * 4..]);
                }
                points.distance().of_costs(&mut distances[first..]);
                add_to(&mut recent, &distances[later..]);
                let sum_to =
                    |cluster: usize| sum_of_first(&distances[blocks[cluster].clone()], clusters[cluster].len());
                let inside = sum_to(own) / (members.len() - 1) as f64;
                let next = (own + 1..clusters.len())
                    .map(|other| sum_to(other) / clusters[other].len() as f64)
                    .fold(to_next[index], f64::min);
                total +=
                    if members.len() > 1 && next.max(inside) > 0.0 { (next - inside) / next.max(inside) } else { 0.0 };
                report("Measuring the silhouette", index, 4 * all);
                spend(blocked.work()).await;
            }
            sums.iter_mut().zip(floats(&recent)).for_each(|(sum, &recent)| *sum += f64::from(recent));
        }
        to_next[4 * later..].iter_mut().zip(sums).for_each(|(next, sum)| *next = next.min(sum / members.len() as f64));
    }
    Some(total / labels.len() as f64)
}

/// The [`silhouette`] of `data`, scaled and measured as `options` say.
pub async fn silhouette_of(data: &Dataset, labels: &[i32], options: &Options) -> Result<f64> {
    const ABOUT: About = About { name: "silhouette", label: "", summary: "", settings: &[DISTANCE, SCALE, WITHOUT] };
    let (_, settings) = Settings::check(&options.clone().with("method", ABOUT.name), &[ABOUT], &[])?;
    if labels.len() != data.rows() {
        refuse!("There are {} labels for {} rows; each row needs one.", labels.len(), data.rows());
    }
    let points = Scaler::fit(data, &Preparation::chosen(&settings).for_pairs()).await?.points(data).await;
    let Some(mean) = silhouette(&points, labels).await else { refuse!("The silhouette needs at least two clusters.") };
    Ok(mean)
}
