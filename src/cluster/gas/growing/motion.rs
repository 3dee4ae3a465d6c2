//! Data that move: once the gas has settled, one group of rows goes to an empty place and comes back.

use crate::cluster::valleys::Valleys;
use crate::distance::{BlockedRows, Points, padded};
use crate::pace::spend;
use crate::random::{Random, sample_rows};
use std::rc::Rc;

pub const STEPS: usize = 100;
/// How many places are tried for the emptiest.
const PLACES: usize = 200;

#[derive(Clone)]
pub struct Motion {
    /// Whether the group jumps, or else drifts.
    pub jumps: bool,
    pub home: Rc<Points>,
    pub rows: Rc<[usize]>,
    /// From its home to where it turns back.
    way: Rc<[f32]>,
    pub step: usize,
}

impl Motion {
    /// The group that lies farthest out moves, to the emptiest place within the data's box.
    pub async fn of(home: Rc<Points>, jumps: bool) -> Self {
        let (valleys, distance) = (Valleys::of(&home).await, home.distance());
        let (middle, groups) = (padded(&home.mean(0..home.len())), valleys.groups());
        let out = |group: &usize| distance.cost(&middle, &padded(&home.mean(groups[*group].iter().copied()))).to_bits();
        let group = (0..groups.len()).max_by_key(out).unwrap_or(0);
        let (sampled, mut rows, mut scratch) =
            (BlockedRows::of_rows(&home, valleys.rows.iter().copied()), Vec::new(), Vec::new());
        for row in 0..home.len() {
            rows.extend(
                (valleys.labels[sampled.nearest(home.row(row), &mut scratch).0] == group as i32).then_some(row),
            );
            spend(sampled.work()).await;
        }
        let (start, mut random) = (home.mean(groups[group].iter().copied()), Random::new(0));
        let sample = home.select(sample_rows(home.len(), 2000));
        let ends = Vec::from_iter(sample.matrix().columns().into_iter().map(|column| {
            let [low, high] =
                [f32::min, f32::max].map(|pick| f64::from(column.iter().copied().reduce(pick).unwrap_or(0.0)));
            [0.88 * low + 0.12 * high, 0.12 * low + 0.88 * high]
        }));
        let places =
            (0..PLACES).map(|_| Vec::from_iter(ends.iter().map(|&[low, high]| random.between(low, high) as f32)));
        let target =
            places.max_by_key(|place| sampled.nearest(&padded(place), &mut scratch).1.to_bits()).unwrap_or_default();
        Self {
            jumps,
            rows: rows.into(),
            way: target.iter().zip(start).map(|(to, from)| to - from).collect(),
            home,
            step: 0,
        }
    }

    /// Goes one step on, and returns the rows as they then are. The last fifth is spent at home.
    pub fn advance(&mut self) -> Rc<Points> {
        self.step += 1;
        let time = self.step as f32 / STEPS as f32;
        let share = if self.jumps { f32::from(time <= 0.5) } else { 1.0 - (2.5 * time - 1.0).abs() };
        match share > 0.0 {
            true => Rc::new(self.home.moved(&self.rows, &Vec::from_iter(self.way.iter().map(|along| share * along)))),
            false => self.home.clone(),
        }
    }
}
