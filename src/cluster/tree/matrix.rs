//! Complete and average linkage, by Lance and Williams's updates. A cluster gets its row of the
//! distance matrix only when the chain first reaches it, and merging frees one, so most of the matrix
//! never exists at once.

use super::chain::Clusters;
use crate::distance::{Lanes, Points, floats, floats_mut, least, minimum};
use crate::pace::spend;
use wide::f32x4;

pub struct Rows<'a> {
    points: &'a Points,
    complete: bool,
    sizes: Vec<f32>,
    /// The clusters that have a row, with their distances to every cluster: infinite to those that are gone.
    open: Vec<(usize, Vec<f32x4>)>,
    /// The rows that the chain has not reached, also as lanes.
    unreached: Vec<usize>,
    lanes: Lanes,
    /// Each cluster's place in `open` or in `unreached`.
    places: Vec<Place>,
    costs: Vec<f32x4>,
}

#[derive(Clone, Copy)]
enum Place {
    Unreached(usize),
    Open(usize),
}

impl<'a> Rows<'a> {
    pub fn new(points: &'a Points, complete: bool) -> Self {
        let count = points.len();
        let (unreached, places) = ((0..count).collect(), (0..count).map(Place::Unreached).collect());
        Self {
            points,
            complete,
            sizes: vec![1.0; count],
            open: Vec::new(),
            unreached,
            lanes: Lanes::of(points),
            places,
            costs: Vec::new(),
        }
    }

    /// Average linkage with every row of the matrix there from the start, and so `no_points` to measure.
    pub fn given(no_points: &'a Points, distances: &[Vec<f32>]) -> Self {
        let row = |distances: &Vec<f32>| {
            distances
                .chunks(4)
                .map(|four| f32x4::from([0, 1, 2, 3].map(|lane| four.get(lane).copied().unwrap_or(f32::INFINITY))))
                .collect()
        };
        let (open, places) =
            (distances.iter().map(row).enumerate().collect(), (0..distances.len()).map(Place::Open).collect());
        Self { sizes: vec![1.0; distances.len()], open, places, ..Self::new(no_points, false) }
    }

    /// The cluster's place in `open`, where it is put if need be.
    async fn reach(&mut self, cluster: usize) -> usize {
        let place = match self.places[cluster] {
            Place::Open(place) => return place,
            Place::Unreached(place) => place,
        };
        self.unreached.swap_remove(place);
        self.lanes.swap_remove(place);
        self.unreached.get(place).inspect(|&&moved| self.places[moved] = Place::Unreached(place));
        self.lanes.costs(self.points.row(cluster), &mut self.costs);
        self.points.distance().of_costs(&mut self.costs);
        let mut row = vec![f32x4::splat(f32::INFINITY); self.sizes.len().div_ceil(4)];
        let distances = floats_mut(&mut row);
        self.unreached.iter().zip(floats(&self.costs)).for_each(|(&other, &distance)| distances[other] = distance);
        self.open.iter().for_each(|(other, row)| distances[*other] = floats(row)[cluster]);
        self.places[cluster] = Place::Open(self.open.len());
        self.open.push((cluster, row));
        spend(self.lanes.work() + 40 * self.open.len()).await;
        self.open.len() - 1
    }
}

impl Clusters for Rows<'_> {
    async fn nearest(&mut self, cluster: usize, limit: f32) -> Option<(usize, f32)> {
        let place = self.reach(cluster).await;
        let row = &self.open[place].1;
        (minimum(row) < limit).then(|| least(row))
    }

    async fn merge(&mut self, kept: usize, gone: usize) {
        let place = self.reach(gone).await;
        let (_, other) = self.open.swap_remove(place);
        self.open.get(place).inspect(|(moved, _)| self.places[*moved] = Place::Open(place));
        let place = self.reach(kept).await;
        let mut row = std::mem::take(&mut self.open[place].1);
        let [own_size, other_size] = [self.sizes[kept], self.sizes[gone]];
        self.sizes[kept] += other_size;
        if self.complete {
            row.iter_mut().zip(other).for_each(|(own, other)| *own = own.fast_max(other));
        } else {
            let [own_share, other_share] = [own_size, other_size].map(|size| size / self.sizes[kept]);
            row.iter_mut().zip(other).for_each(|(own, other)| *own = *own * own_share + other * other_share);
        }
        for (other, distances) in self.open.iter_mut().filter(|(other, _)| *other != kept) {
            let distances = floats_mut(distances);
            (distances[kept], distances[gone]) = (floats(&row)[*other], f32::INFINITY);
        }
        self.open[place].1 = row;
        spend(4 * self.sizes.len() + 80 * self.open.len()).await;
    }

    fn height(cost: f32) -> f64 {
        cost.into()
    }
}
