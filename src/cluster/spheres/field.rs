//! Spheres among rows. A row belongs to the first sphere that takes it, and to no other.

use crate::cluster::NO_CLUSTER;
use crate::distance::{Distance, Points, normalise, padded};
use crate::pace::{in_slices, spend};
use std::rc::Rc;

/// A streamed row may join a sphere from this far out, against the radius that the sphere settled with.
const STREAM_REACH: f32 = 1.3;

#[derive(Clone)]
pub struct Sphere {
    pub centre: Vec<f32>,
    pub radius: f32,
    pub size: usize,
    reach: f32,
    /// The sum of its rows.
    sums: Vec<f64>,
}

#[derive(Clone)]
pub struct Field {
    points: Rc<Points>,
    /// The sphere of each row that has arrived.
    labels: Vec<i32>,
    spheres: Vec<Sphere>,
    tolerance: f32,
}

impl Field {
    pub fn new(points: Rc<Points>, arrived: usize, tolerance: f32) -> Self {
        Self { points, labels: vec![NO_CLUSTER; arrived], spheres: Vec::new(), tolerance }
    }

    pub fn points(&self) -> &Points {
        &self.points
    }

    pub fn spheres(&self) -> &[Sphere] {
        &self.spheres
    }

    pub fn free_rows(&self) -> Vec<usize> {
        (0..self.labels.len()).filter(|&row| self.labels[row] == NO_CLUSTER).collect()
    }

    /// The sphere of each row that has arrived.
    pub fn labels(&self) -> &[i32] {
        &self.labels
    }

    /// Whether some rows have yet to arrive.
    pub fn is_waiting(&self) -> bool {
        self.labels.len() < self.points.len()
    }

    pub fn is_slight(&self, shift: f32) -> bool {
        shift < self.tolerance
    }

    /// Keeps the least shift small beside a sphere of this `radius`, however far a stray row has stretched the scale.
    pub fn refine(&mut self, radius: f32) {
        self.tolerance = self.tolerance.min(radius / 4.0).max(self.tolerance * 1e-6);
    }

    pub fn grow(&mut self, points: Rc<Points>) {
        self.points = points;
    }

    pub fn length(&self, a: &[f32], b: &[f32]) -> f32 {
        self.points.distance().length(self.points.distance().cost(&padded(a), &padded(b)))
    }

    /// The rows that are free or the sphere's own, with their distances from its centre.
    async fn available(&self, sphere: usize) -> Vec<(usize, f32)> {
        let (length, mut found) = (self.length_from(sphere), Vec::new());
        let is_available = |row: &usize| [NO_CLUSTER, sphere as i32].contains(&self.labels[*row]);
        let measured = |row: usize| (row, length(row));
        in_slices(self.labels.len(), self.points.columns() + 30, |rows| {
            found.extend(rows.filter(is_available).map(measured))
        })
        .await;
        found
    }

    /// How far a row is from a sphere's centre.
    pub fn length_from(&self, sphere: usize) -> impl Fn(usize) -> f32 {
        let (centre, distance) = (padded(&self.spheres[sphere].centre), self.points.distance());
        move |row| distance.length(distance.cost(&centre, self.points.row(row)))
    }

    fn join(&mut self, row: usize, index: usize) {
        let sphere = &mut self.spheres[index];
        sphere.sums.iter_mut().zip(self.points.values(row)).for_each(|(sum, &value)| *sum += f64::from(value));
        sphere.size += 1;
        self.labels[row] = index as i32;
    }

    pub async fn add(&mut self, centre: Vec<f32>, radius: f32) -> usize {
        self.spheres.push(Sphere { centre, radius, size: 0, reach: 0.0, sums: Vec::new() });
        self.change(self.spheres.len() - 1, None, None).await
    }

    /// Moves or resizes a sphere, which then holds the available rows inside it.
    pub async fn change(&mut self, index: usize, centre: Option<Vec<f32>>, radius: Option<f32>) -> usize {
        let old = &self.spheres[index];
        let (centre, radius) = (centre.unwrap_or_else(|| old.centre.clone()), radius.unwrap_or(old.radius));
        self.spheres[index] =
            Sphere { sums: vec![0.0; centre.len()], centre, radius, size: 0, reach: STREAM_REACH * radius };
        for (row, length) in self.available(index).await {
            if length <= radius { self.join(row, index) } else { self.labels[row] = NO_CLUSTER }
        }
        index
    }

    pub fn remove(&mut self, index: usize) {
        self.spheres.remove(index);
        let index = index as i32;
        self.labels
            .iter_mut()
            .for_each(|label| *label = if *label == index { NO_CLUSTER } else { *label - i32::from(*label > index) });
    }

    /// The mean of a sphere's rows, and how far that is from its centre.
    pub fn mean(&self, index: usize) -> (Vec<f32>, f32) {
        let Sphere { centre, size, sums, .. } = &self.spheres[index];
        let mut mean: Vec<f32> =
            if *size == 0 { centre.clone() } else { sums.iter().map(|sum| (sum / *size as f64) as f32).collect() };
        if self.points.distance() == Distance::Cosine {
            normalise(&mut mean);
        }
        let shift = self.length(centre, &mean);
        (mean, shift)
    }

    /// Moves a sphere to the mean of its rows, unless the shift is slight. Returns the shift.
    pub async fn centre(&mut self, index: usize) -> f32 {
        let (mean, shift) = self.mean(index);
        if !self.is_slight(shift) {
            self.change(index, Some(mean), None).await;
        }
        shift
    }

    /// Lets up to `batch` rows arrive. Returns how many did, and how many of them joined a sphere.
    pub async fn take_in(&mut self, batch: usize) -> (usize, usize) {
        let (rows, mut joined) = (self.labels.len()..self.points.len().min(self.labels.len() + batch), 0);
        for row in rows.clone() {
            self.labels.push(NO_CLUSTER);
            spend(self.spheres.len() * (self.points.columns() + 100)).await;
            let lengths =
                self.spheres.iter().map(|sphere| self.length(&sphere.centre, self.points.values(row))).enumerate();
            let near =
                lengths.filter(|&(index, length)| length <= self.spheres[index].reach.max(self.spheres[index].radius));
            let Some((index, length)) = near.min_by(|a, b| a.1.total_cmp(&b.1)) else { continue };
            self.join(row, index);
            joined += 1;
            self.spheres[index].radius = self.spheres[index].radius.max(length);
            let (mean, shift) = self.mean(index);
            if !self.is_slight(shift) {
                self.spheres[index].centre = mean;
                let own = self.available(index).await.into_iter().filter(|&(row, _)| self.labels[row] != NO_CLUSTER);
                self.spheres[index].radius = own.map(|(_, length)| length).fold(0.0, f32::max);
            }
        }
        (rows.len(), joined)
    }
}
