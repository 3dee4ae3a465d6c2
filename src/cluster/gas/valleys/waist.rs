//! The rows in a tube between two groups' means, counted along it. Blobs that touch leave no gap,
//! but the count dips between them.

use super::{Group, deviance};
use crate::distance::{Distance, Lanes, Points, floats, padded};
use wide::f32x4;

/// Bins from one mean to the other.
const SPAN: usize = 24;
/// A window is a third of the way, so that a chance gap is too narrow to matter.
const WINDOW: usize = 8;
/// The tube is wide enough for this share of the slimmer group's rows.
const HELD_BY_TUBE: f32 = 0.97;
/// A waist holds less than this share of the rows at either mean.
const DEPTH: f32 = 0.6;
/// The deviance of about three and a half standard deviations.
const BY_CHANCE: f32 = 12.0;

pub struct Profiler {
    lanes: Lanes,
    costs: [Vec<f32x4>; 2],
}

impl Profiler {
    /// `sample` is measured by Euclidean distance.
    pub fn new(sample: &Points) -> Self {
        Self { lanes: Lanes::of(sample), costs: Default::default() }
    }

    pub fn has_waist<'a>(&mut self, groups: [&Group; 2], mut border: impl Iterator<Item = &'a [f32x4]>) -> bool {
        if groups.iter().any(|group| group.rows.len() < 3) {
            return false;
        }
        let means = groups.map(|group| {
            padded(&group.sums.iter().map(|sum| (sum / group.rows.len() as f64) as f32).collect::<Vec<_>>())
        });
        means.iter().zip(&mut self.costs).for_each(|(mean, costs)| self.lanes.costs(mean, costs));
        let length_squared = Distance::Euclidean.cost(&means[0], &means[1]).max(1e-30);
        // A row's share of the way from the first mean to the second, and its squared distance from that line.
        let place_by = |[first, second]: [f32; 2]| {
            let along = 0.5 + (first - second) / (2.0 * length_squared);
            (along, first - along * along * length_squared)
        };
        let place = |row: usize| place_by(self.costs.each_ref().map(|costs| floats(costs)[row]));

        let width = |group: &Group| {
            let mut offsets: Vec<f32> = group.rows.iter().map(|&row| place(row).1).collect();
            *offsets.select_nth_unstable_by((group.rows.len() as f32 * HELD_BY_TUBE) as usize, f32::total_cmp).1
        };
        let tube = width(groups[0]).min(width(groups[1])) + 1e-5 * length_squared;
        // Two arcs of one ring meet beside the tube, which runs through the hollow.
        let aside = |crossing| place_by(means.each_ref().map(|mean| Distance::Euclidean.cost(mean, crossing))).1;

        if border.all(|crossing| aside(crossing) > tube / 2.0) {
            return false;
        }
        let mut bins = [0.0; SPAN + WINDOW];
        // The groups' own rows count wherever they are, or a mere bend would look like a waist.
        let own =
            groups.iter().flat_map(|group| &group.rows).map(|&row| place(row)).filter(|&(_, offset)| offset > tube);
        for (along, _) in (0..self.lanes.len()).map(place).filter(|&(_, offset)| offset <= tube).chain(own) {
            let bin = along * SPAN as f32 + WINDOW as f32 / 2.0;
            if let Some(count) = bins.get_mut(bin as usize).filter(|_| bin >= 0.0) {
                *count += 1.0;
            }
        }
        let windows: Vec<f32> = bins.windows(WINDOW).map(|window| window.iter().sum()).collect();
        let (ends, waist) = (windows[0].min(windows[SPAN]), windows.iter().copied().fold(f32::MAX, f32::min));
        let shared = ends.midpoint(waist);
        waist < DEPTH * ends && deviance(waist, shared) + deviance(ends, shared) > BY_CHANCE
    }
}
