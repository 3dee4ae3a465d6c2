//! The choices that the paper leaves to a person, made from density: where to put a sphere, and how large.

use crate::distance::{Lanes, Points, floats_mut};
use crate::order::Order;
use crate::pace::in_slices;
use crate::random::sample_rows;

const MOST_SURVEYED: usize = 600;

/// Some of the `free` rows, each with the radius within which it has `enough` of them; densest first.
pub async fn cores(points: &Points, free: &[usize], enough: usize) -> Vec<(usize, f32)> {
    if free.len() < enough {
        return Vec::new();
    }
    let rows: Vec<usize> = sample_rows(free.len(), MOST_SURVEYED).into_iter().map(|place| free[place]).collect();
    let rank = ((enough as f64 * rows.len() as f64 / free.len() as f64) as usize).max(4).min(enough) - 1;
    let (lanes, mut costs, mut cores) = (Lanes::of_rows(points, rows.iter().copied()), Vec::new(), Vec::new());
    let mut core = |&row: &usize| {
        lanes.costs(points.row(row), &mut costs);
        (
            row,
            points.distance().length(*floats_mut(&mut costs).select_nth_unstable_by_key(rank, |cost| cost.to_bits()).1),
        )
    };
    in_slices(rows.len(), lanes.work() + 20 * rows.len(), |places| cores.extend(rows[places].iter().map(&mut core)))
        .await;
    cores.order_by(|a, b| a.1.total_cmp(&b.1));
    cores
}

/// A radius for a centre that has available rows at these `lengths`: out to the first place where
/// the next shell is nearly empty, or to the thinnest shell before another group begins.
pub fn natural_radius(mut lengths: Vec<f32>, enough: usize) -> f32 {
    lengths.order_by_key(|length| length.to_bits());
    let within = |radius: f32| lengths.partition_point(|&length| length <= radius);
    let (mut held, mut fullest) = (enough.min(lengths.len()), 0.0f32);
    let mut thinnest: Option<(f32, usize)> = None;
    while held < lengths.len() {
        // A shell is as thick as the outer half of what is held, so its count is no mere noise.
        let radius = lengths[held - 1];
        let thickness = (radius - lengths[(held - 1) / 2]).max(0.2 * radius).max(1e-20);
        let shell = (within(radius + thickness) - held) as f32;
        fullest = fullest.max((held - within(radius - thickness)) as f32 / thickness);
        // Among few rows, wide gaps come by chance.
        if lengths[held] > radius + thickness * (1.0 + 40.0 / held as f32) {
            break;
        }
        match thinnest {
            Some((least, there)) if shell - 3.0 * shell.sqrt() > least * thickness => return lengths[there - 1],
            Some((least, _)) if shell / thickness >= least => {}
            _ if held >= (3 * enough).max(30) && (shell + 3.0 * (shell + 1.0).sqrt()) / thickness < 0.5 * fullest => {
                thinnest = Some((shell / thickness, within(radius + thickness / 2.0)))
            }
            _ => {}
        }
        held = within(radius + thickness / 4.0).max(held + 1);
    }
    held.checked_sub(1).map_or(0.0, |last| lengths[last])
}
