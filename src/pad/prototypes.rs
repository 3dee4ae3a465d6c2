//! A few hundred k-means clusters of 8×8 counts, each named after its commonest character.

use crate::cluster::Plan;
use crate::data::Dataset;
use crate::distance::{Distance, Points};
use crate::error::Result;
use crate::exhibit::{Tile, shades};
use crate::glyph::{Counts, FULL_INK};
use crate::score::Contingency;
use crate::settings::Options;
use crate::words::rounded;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

const CLUSTERS: usize = 400;
const SHOWN: usize = 5;

#[derive(Serialize, Deserialize)]
pub struct Prototypes(Vec<(String, Vec<u8>)>);

impl Prototypes {
    pub async fn train(counts: Dataset) -> Result<Self> {
        let values: Vec<f32> = counts.values.iter().map(|&count| count as f32).collect();
        let points = Rc::new(Points::from_values(&values, 64, Distance::Euclidean));
        let plan = Plan::new(&Options::new("kmeans").with("k", CLUSTERS), points.len())?;
        let scene = plan.run(points).await?.scene().await;
        let classes = counts.classes.unwrap_or_default();
        let (counted, names) = (Contingency::of(&scene.labels, &classes)?, classes.names);
        let named = scene.prototypes.iter().filter_map(|centre| {
            Some((
                names[counted.commonest(centre.cluster)?.0].clone(),
                centre.at.iter().map(|count| count.round() as u8).collect(),
            ))
        });
        Ok(Self(named.collect()))
    }

    /// The nearest few, nearest first.
    pub fn nearest(&self, counts: &Counts) -> Vec<Tile> {
        let cost =
            |centre: &[u8]| centre.iter().zip(counts).map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2)).sum::<u32>();
        let mut ranked: Vec<(u32, usize)> = self.0.iter().map(|(_, centre)| cost(centre)).zip(0..).collect();
        ranked.sort_unstable();
        let tile = |(rank, &(cost, index)): (usize, &(u32, usize))| Tile {
            shades: Some(shades(self.0[index].1.iter().copied(), FULL_INK)),
            label: self.0[index].0.clone(),
            detail: rounded(f64::from(cost).sqrt()),
            strong: rank == 0,
        };
        ranked.iter().take(SHOWN).enumerate().map(tile).collect()
    }
}
