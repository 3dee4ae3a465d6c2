//! Rows counted around every node and every edge's middle, within a ladder of radii, so that dense
//! and sparse clusters are each judged at their own scale.

use super::deviance;
use crate::distance::{Distance, Lanes, Points, floats};
use crate::order::Order;
use crate::pace::in_slices;
use std::collections::BTreeSet;

/// Radii double every four rungs.
const RUNGS: usize = 56;
const RUNGS_TO_DOUBLE: usize = 4;
/// A gap holds less than this share of the rows that are typical of its sides.
const DEPTH: f32 = 0.5;
/// Borders settle where rows happen to be few, so each stretch of one is this surprising by chance.
const BORDER_PRICE: f32 = 4.0;

/// The rows within each radius of one place.
pub type Ladder = [f32; RUNGS];

pub struct Crossing {
    pub ends: [usize; 2],
    site: usize,
    /// The fewest rows around its middle or either end.
    counts: Ladder,
    /// In rungs: the larger of the edge's length and the radius that holds a few rows.
    sparseness: f32,
}

pub struct Census {
    /// The nodes, and then the edges' middles.
    sites: Points,
    ladders: Vec<Ladder>,
    rungs: Rungs,
    rows: usize,
    /// Densest first.
    pub crossings: Vec<Crossing>,
}

/// The top bits of a float are its logarithm, near enough, which sorts costs into rungs at no price.
#[derive(Clone, Copy)]
struct Rungs {
    shift: u32,
    lowest: u32,
}

impl Rungs {
    #[inline]
    fn of(self, cost: f32) -> usize {
        ((cost.to_bits() >> self.shift).saturating_sub(self.lowest) as usize).min(RUNGS - 1)
    }

    fn ladder(self, costs: &[f32]) -> Ladder {
        // Four tallies, since adding to the same one twice in a row has to wait.
        let mut tallies = [[0u32; RUNGS]; 4];
        costs
            .as_chunks::<4>()
            .0
            .iter()
            .for_each(|four| (0..4).for_each(|lane| tallies[lane][self.of(four[lane])] += 1));
        let mut within = 0;
        std::array::from_fn(|rung| {
            within += tallies.iter().map(|tally| tally[rung]).sum::<u32>();
            within as f32
        })
    }
}

impl Census {
    pub async fn take(nodes: &Points, edges: BTreeSet<[usize; 2]>, sample: &Points) -> Self {
        let mut sites = nodes.clone();
        for &ends in &edges {
            sites.push(&nodes.middle(ends));
        }
        let widest = (0..nodes.len()).map(|node| nodes.cost(0, node)).fold(0.0, f32::max);
        let shift = if nodes.distance() == Distance::Manhattan { 21 } else { 22 };
        let rungs = Rungs { shift, lowest: (widest.to_bits() >> shift).saturating_sub(RUNGS as u32 - 2) };
        let (lanes, mut costs, mut ladders) = (Lanes::of(sample), Vec::new(), Vec::new());
        let mut ladder = |site: usize| {
            lanes.costs(sites.row(site), &mut costs);
            rungs.ladder(floats(&costs))
        };
        in_slices(sites.len(), 2 * lanes.work(), |sites| ladders.extend(sites.map(&mut ladder))).await;

        let few = ((sample.len() as f32).sqrt() / 4.0).clamp(3.0, 20.0);
        let crossing = |(ends, site): ([usize; 2], usize)| {
            let length = rungs.of(nodes.cost(ends[0], ends[1])) as f32;
            let counts =
                std::array::from_fn(|rung| ladders[site][rung].min(ladders[ends[0]][rung]).min(ladders[ends[1]][rung]));
            Crossing { ends, site, sparseness: rung_holding(&counts, few).max(length), counts }
        };
        let mut crossings: Vec<Crossing> = edges.into_iter().zip(nodes.len()..).map(crossing).collect();
        crossings.order_by(|a, b| a.sparseness.total_cmp(&b.sparseness));
        Self { sites, ladders, rungs, rows: sample.len(), crossings }
    }

    pub fn middle(&self, crossing: &Crossing) -> &[wide::f32x4] {
        self.sites.row(crossing.site)
    }

    /// At each rung, the count around the node that owns a group's middle row. A peak would be partly chance.
    pub fn typical(&self, nodes: &[usize], cells: &[Vec<usize>]) -> Ladder {
        let (mut sorted, total) = (nodes.to_vec(), nodes.iter().map(|&node| cells[node].len()).sum::<usize>());

        std::array::from_fn(|rung| {
            sorted.order_by_key(|&node| self.ladders[node][rung].to_bits());
            let mut passed = 0;
            let middle = sorted.iter().find(|&&node| {
                passed += cells[node].len();
                2 * passed >= total
            });
            middle.map_or(0.0, |&node| self.ladders[node][rung])
        })
    }

    /// Whether, at some radius, even the fullest crossing of a border holds far fewer rows than both groups' `levels`.
    pub fn has_gap(&self, border: &[&Crossing], levels: [&Ladder; 2]) -> bool {
        // The widest chance gap among n rows along a line lacks about ln n of them.
        let by_chance = 2.0 * ((self.rows as f32).ln() + 2.0);

        (0..RUNGS).any(|rung| {
            let found = border.iter().map(|crossing| crossing.counts[rung]).fold(0.0, f32::max);
            let expected = levels[0][rung].min(levels[1][rung]);
            let evidence = |crossing: &Crossing| (deviance(crossing.counts[rung], expected) - BORDER_PRICE).max(0.0);
            found < DEPTH * expected
                && BORDER_PRICE + self.stretches(border, rung).into_iter().map(evidence).sum::<f32>() > by_chance
        })
    }

    /// Crossings that lie so far apart that they count different rows. Each is evidence of its own.
    fn stretches<'a>(&self, border: &[&'a Crossing], rung: usize) -> Vec<&'a Crossing> {
        let mut apart: Vec<&Crossing> = Vec::new();
        for crossing in border {
            if apart
                .iter()
                .all(|other| self.rungs.of(self.sites.cost(other.site, crossing.site)) > rung + RUNGS_TO_DOUBLE)
            {
                apart.push(crossing);
            }
        }
        apart
    }
}

/// The rung, with a fraction, within which there are `wanted` rows.
fn rung_holding(counts: &Ladder, wanted: f32) -> f32 {
    let rung = counts.partition_point(|&count| count < wanted).clamp(1, RUNGS - 1);
    rung as f32 - (counts[rung] - wanted) / (counts[rung] - counts[rung - 1]).max(1.0)
}
