//! Linkage by Lance and Williams's updates. A cluster gets its row of the distance matrix only when
//! the chain first reaches it, and merging frees one, so most of the matrix never exists at once. A row
//! learns of other clusters' merges only when it is next read, since writing down a column misses the cache.

use super::Linkage;
use super::chain::Clusters;
use crate::distance::{Lanes, Points, floats, floats_mut, minimum, place_of};
use crate::pace::spend;
use std::ops::{Add, Div, Mul, Sub};
use wide::f32x4;

pub struct Rows<'a> {
    points: &'a Points,
    linkage: Linkage,
    is_exact: bool,
    sizes: Vec<f32x4>,
    open: Vec<Row>,
    /// The rows that the chain has not reached, also as lanes.
    unreached: Vec<usize>,
    lanes: Lanes,
    /// Each cluster's place in `open` or in `unreached`.
    places: Vec<Place>,
    log: Vec<Merged>,
    costs: Vec<f32x4>,
}

struct Row {
    cluster: usize,
    /// To every cluster; infinite to itself and to those that are gone.
    distances: Vec<f32x4>,
    /// How many merges it has taken in.
    seen: usize,
}

#[derive(Clone, Copy)]
enum Place {
    Unreached(usize),
    Open(usize),
}

#[derive(Clone, Copy)]
struct Merged {
    /// The one kept, and the one gone.
    clusters: [u32; 2],
    sizes: [f32; 2],
    distance: f32,
}

impl Merged {
    /// The distance to the merged cluster from one of `size`, given those to its two parts. Ward's are squared.
    #[inline(always)]
    fn mean_distance<T>(self, linkage: Linkage, [kept, gone]: [T; 2], size: T) -> T
    where
        T: Copy
            + Add<T, Output = T>
            + Sub<T, Output = T>
            + Mul<T, Output = T>
            + Div<T, Output = T>
            + Add<f32, Output = T>
            + Mul<f32, Output = T>,
    {
        let [a, b] = self.sizes;
        match linkage {
            Linkage::Ward => ((size + a) * kept + (size + b) * gone - size * self.distance) / (size + (a + b)),
            _ => kept * (a / (a + b)) + gone * (b / (a + b)),
        }
    }
}

impl<'a> Rows<'a> {
    pub fn new(points: &'a Points, linkage: Linkage, is_exact: bool) -> Self {
        let count = points.len();
        let (unreached, places) = ((0..count).collect(), (0..count).map(Place::Unreached).collect());
        let (sizes, lanes) = (vec![f32x4::ONE; count.div_ceil(4)], Lanes::fixed(points, 0..count));
        Self {
            points,
            linkage,
            is_exact,
            sizes,
            open: Vec::new(),
            unreached,
            lanes,
            places,
            log: Vec::new(),
            costs: Vec::new(),
        }
    }

    /// The cluster's place in `open`, with its row brought up to date.
    async fn reach(&mut self, cluster: usize) -> usize {
        let place = match self.places[cluster] {
            Place::Open(place) => place,
            Place::Unreached(place) => self.measure(cluster, place),
        };
        let (row, size) = (&mut self.open[place], floats(&self.sizes)[cluster]);
        let news = &self.log[std::mem::replace(&mut row.seen, self.log.len())..];
        take_in(floats_mut(&mut row.distances), news, self.linkage, size);
        spend(8 * news.len() + self.lanes.work() / 2).await;
        place
    }

    /// A lone row's distance to an open cluster is in that cluster's row, where no other merge changes it.
    fn measure(&mut self, cluster: usize, place: usize) -> usize {
        self.unreached.swap_remove(place);
        self.lanes.swap_remove(place);
        self.unreached.get(place).inspect(|&&moved| self.places[moved] = Place::Unreached(place));
        match self.is_exact {
            true => self.points.exact_costs(cluster, &self.unreached, &mut self.costs),
            false => self.lanes.costs(self.points.row(cluster), &mut self.costs),
        }
        if self.linkage != Linkage::Ward {
            self.points.distance().of_costs(&mut self.costs);
        }
        let mut distances = vec![f32x4::splat(f32::INFINITY); self.sizes.len()];
        let own = floats_mut(&mut distances);
        self.unreached.iter().zip(floats(&self.costs)).for_each(|(&other, &distance)| own[other] = distance);
        self.open.iter().for_each(|other| own[other.cluster] = floats(&other.distances)[cluster]);
        self.places[cluster] = Place::Open(self.open.len());
        self.open.push(Row { cluster, distances, seen: self.log.len() });
        self.open.len() - 1
    }
}

fn take_in(distances: &mut [f32], merges: &[Merged], linkage: Linkage, size: f32) {
    for merged in merges {
        let [kept, gone] = merged.clusters.map(|cluster| cluster as usize);
        let parts = [distances[kept], std::mem::replace(&mut distances[gone], f32::INFINITY)];
        // Distances are not negative, so their bits compare like them, without a branch.
        distances[kept] = if linkage == Linkage::Complete {
            f32::from_bits(parts[0].to_bits().max(parts[1].to_bits()))
        } else {
            merged.mean_distance(linkage, parts, size)
        };
    }
}

impl Clusters for Rows<'_> {
    async fn nearest(&mut self, cluster: usize, limit: f32) -> Option<(usize, f32)> {
        let place = self.reach(cluster).await;
        let row = &self.open[place].distances;
        let lowest = minimum(row);
        (lowest < limit).then(|| (place_of(row, lowest), lowest))
    }

    async fn merge(&mut self, kept: usize, gone: usize) {
        let place = self.reach(gone).await;
        let other = self.open.swap_remove(place).distances;
        self.open.get(place).inspect(|moved| self.places[moved.cluster] = Place::Open(place));
        let place = self.reach(kept).await;
        let merged = Merged {
            clusters: [kept as u32, gone as u32],
            sizes: [kept, gone].map(|cluster| floats(&self.sizes)[cluster]),
            distance: floats(&other)[kept],
        };
        let row = &mut self.open[place];
        let columns = row.distances.iter_mut().zip(other).zip(&self.sizes);
        match self.linkage {
            Linkage::Complete => columns.for_each(|((own, other), _)| *own = own.fast_max(other)),
            Linkage::Ward => columns
                .for_each(|((own, other), size)| *own = merged.mean_distance(Linkage::Ward, [*own, other], *size)),
            _ => columns
                .for_each(|((own, other), size)| *own = merged.mean_distance(Linkage::Average, [*own, other], *size)),
        }
        self.log.push(merged);
        row.seen = self.log.len();
        floats_mut(&mut self.sizes)[kept] += merged.sizes[1];
        spend(8 * self.sizes.len()).await;
    }

    fn height(&self, cost: f32) -> f64 {
        if self.linkage == Linkage::Ward { f64::from(cost.max(0.0)).sqrt() } else { cost.into() }
    }
}
