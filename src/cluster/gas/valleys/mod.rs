//! Groups a network's nodes so that only real valleys of density lie between groups.
//!
//! Edges are taken from the densest to the sparsest. One that would join two groups is cut if there
//! is a [`gap`](Census::has_gap) along their border, which parts shapes of any form, or a
//! [`waist`](waist) between their middles, which parts blobs that touch. Both ask for more evidence
//! than chance gives, so an evenly filled ring stays whole.

mod census;
mod waist;

use super::Network;
use crate::distance::{Distance, Lanes, Points, two_least};
use crate::groups::Groups;
use crate::order::Order;
use crate::pace::{in_slices, spend};
use crate::random::sample_rows;
use census::{Census, Ladder};
use std::collections::{BTreeSet, HashSet};
use waist::Profiler;

const MOST_ROWS: usize = 5000;

/// Nodes that belong together so far.
struct Group {
    nodes: Vec<usize>,
    rows: Vec<usize>,
    /// The sum of its rows.
    sums: Vec<f64>,
    /// The rows around its typical node.
    level: Ladder,
}

/// Each node's group. Nodes without rows, stranded between clusters, take no part, and then join the nearest node that has some.
pub async fn labels(network: &Network, points: &Points) -> Vec<i32> {
    let (nodes, sample) = (network.nodes.to_points(), points.select(sample_rows(points.len(), MOST_ROWS)));
    let mut used: Vec<usize> = network.owners(&sample).await.into_iter().map(|node| node as usize).collect();
    used.sort_unstable();
    used.dedup();
    let used = nodes.select(used);
    let labels = groups(&used, &sample).await.labels();
    Network::new(&used).owners(&nodes).await.into_iter().map(|node| labels[node as usize]).collect()
}

async fn groups(nodes: &Points, sample: &Points) -> Groups {
    let (mut edges, cells) = renewed_edges(&Lanes::of(nodes), sample).await;
    add_bridges(nodes, &mut edges).await;
    let census = Census::take(nodes, edges, sample).await;
    let mut profiler = Profiler::new(&sample.measured_by(Distance::Euclidean));
    let alone = |node: usize| {
        let sums = (0..sample.columns())
            .map(|column| cells[node].iter().map(|&row| f64::from(sample.values(row)[column])).sum())
            .collect();
        Group { nodes: vec![node], rows: cells[node].clone(), sums, level: census.typical(&[node], &cells) }
    };
    let (mut leaders, mut groups) = (Groups::new(nodes.len()), (0..nodes.len()).map(alone).collect::<Vec<_>>());
    // A cut is judged again once either side has grown, so a pair is known by its leaders and sizes.
    let mut cut = HashSet::new();
    let mut merging = true;
    while std::mem::take(&mut merging) {
        for crossing in &census.crossings {
            let [a, b] = crossing.ends.map(|end| leaders.leader(end));
            let (a, b) = (a.min(b), a.max(b));
            if a == b || !cut.insert([a, b, groups[a].nodes.len(), groups[b].nodes.len()]) {
                continue;
            }
            let between = |ends: [usize; 2]| ends == [a, b] || ends == [b, a];
            let border: Vec<_> =
                census.crossings.iter().filter(|other| between(other.ends.map(|end| leaders.leader(end)))).collect();
            spend(20 * census.crossings.len() + sample.len() * (2 * sample.columns() + 20)).await;
            if census.has_gap(&border, [&groups[a].level, &groups[b].level])
                || profiler.has_waist([&groups[a], &groups[b]], border.iter().map(|crossing| census.middle(crossing)))
            {
                continue;
            }
            let [kept, gone] = groups.get_disjoint_mut([a, b]).expect("the groups differ");
            kept.nodes.append(&mut gone.nodes);
            kept.rows.append(&mut gone.rows);
            kept.sums.iter_mut().zip(&gone.sums).for_each(|(sum, more)| *sum += more);
            kept.level = census.typical(&kept.nodes, &cells);
            leaders.join(a, b);
            merging = true;
        }
    }
    leaders
}

/// The edges that some row would renew, and each node's rows.
async fn renewed_edges(nodes: &Lanes, sample: &Points) -> (BTreeSet<[usize; 2]>, Vec<Vec<usize>>) {
    let (mut edges, mut cells, mut costs) = (BTreeSet::new(), vec![Vec::new(); nodes.len()], Vec::new());
    in_slices(sample.len(), nodes.work() + 100, |rows| {
        for row in rows {
            nodes.costs(sample.row(row), &mut costs);
            let [(first, _), (second, _)] = two_least(&mut costs);
            cells[first].push(row);
            edges.insert([first.min(second), first.max(second)]);
        }
    })
    .await;
    (edges, cells)
}

/// Adds edges across the network's tears, so that a tear by chance can be mended and a real one is
/// measured along its whole length: from each node to the nearest one beyond a tear, and between any
/// two nodes that have no third between them.
async fn add_bridges(nodes: &Points, edges: &mut BTreeSet<[usize; 2]>) {
    let mut pieces = Groups::new(nodes.len());
    for &[a, b] in edges.iter() {
        pieces.join(a, b);
    }
    let pieces = pieces.labels();
    for a in 0..nodes.len() {
        let mut others: Vec<(f32, usize)> =
            (0..nodes.len()).filter(|&b| b != a).map(|b| (nodes.cost(a, b), b)).collect();
        others.order_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let direct = others
            .iter()
            .enumerate()
            .filter(|&(rank, &(cost, b))| others[..rank].iter().all(|&(_, third)| nodes.cost(third, b) > cost));
        let square = |cost: f32| nodes.distance().length(cost).powi(2);
        // An edge that passes over other nodes would have its middle among their rows.
        let is_clear = |&&(cost, b): &&(f32, usize)| {
            others.iter().all(|&(near, third)| square(near) + square(nodes.cost(third, b)) >= square(cost))
        };
        let beyond = others.iter().find(|&&(_, b)| pieces[b] != pieces[a]).filter(is_clear);
        edges.extend(direct.map(|(_, other)| other).chain(beyond).map(|&(_, b)| [a.min(b), a.max(b)]));
        spend(nodes.len() * (4 * nodes.columns() + 100)).await;
    }
}

/// How surprising it is to find `found` rows where `expected` are due: the deviance of a Poisson count.
fn deviance(found: f32, expected: f32) -> f32 {
    2.0 * (expected - found + found * (found.max(1e-9) / expected).ln())
}
