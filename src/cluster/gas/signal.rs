//! One signal, as every kind of network shows it.

use super::Network;
use crate::cluster::{Annotations, Cast, Line, LineKind, Scene, Spot, Subject};
use crate::distance::{Points, two_least};
use crate::formula::{Formula, indexed, number};
use crate::order::Order;
use crate::random::Random;

/// Only the nodes that are pulled hardest get an arrow.
const MOST_ARROWS: usize = 24;

pub const LEGEND: &str = "Nodes are rings, larger with more error. Edges fade with age, and dashed ones are cut.";

pub struct Signal {
    pub row: usize,
    /// The winner s₁ and the runner-up s₂.
    pub nearest: [usize; 2],
    /// The nodes before it.
    pub nodes: Points,
    /// How far of the way to it each node moves.
    pub rates: Vec<f32>,
}

impl Signal {
    /// The one that `random` will draw next, with no pull yet.
    pub fn next(network: &Network, points: &Points, random: &Random) -> Self {
        let (row, mut costs) = (random.clone().below(points.len()), Vec::new());
        network.nodes.costs(points.row(row), &mut costs);
        let nearest = two_least(&mut costs).map(|(node, _)| node);
        Self { row, nearest, nodes: network.nodes.to_points(), rates: vec![0.0; network.nodes.len()] }
    }

    pub fn distance(&self, cast: Cast) -> f64 {
        cast.distance(cast.points().values(self.row), self.nodes.values(self.nearest[0]))
    }

    fn pulled(&self, node: usize, signal: &[f32]) -> Vec<f32> {
        self.nodes.values(node).iter().zip(signal).map(|(at, signal)| at + self.rates[node] * (signal - at)).collect()
    }

    /// The pulls, the two nearest nodes with their distances, and the winner's move.
    pub fn annotations(&self, cast: Cast) -> Annotations {
        let (signal, mut shown) = (cast.points().values(self.row), Annotations::default());
        let mut pulled = Vec::from_iter((0..self.rates.len()).filter(|&node| self.rates[node] > 0.0));
        pulled.order_by(|&a, &b| self.rates[b].total_cmp(&self.rates[a]));
        for (rank, &node) in pulled.iter().take(MOST_ARROWS).enumerate() {
            let [from, to] = [self.nodes.values(node).to_vec(), self.pulled(node, signal)].map(Spot::Point);
            let kind = if rank == 0 { LineKind::Measure } else { LineKind::Guide };
            shown
                .lines
                .extend([Line::new(kind, [to.clone(), Spot::Row(self.row)]), Line::new(LineKind::Arrow, [from, to])]);
        }
        shown.lines.push(Line::new(LineKind::Dot, [Spot::Row(self.row), Spot::Row(self.row)]));
        shown.tags.push((Spot::Row(self.row), "signal ξ".into()));
        for (rank, (node, role)) in self.nearest.into_iter().zip(["winner", "runner-up"]).enumerate() {
            let name = indexed('s', rank);
            shown.tags.push((Spot::Point(self.pulled(node, signal)), format!("{role} {name}")));
            shown
                .formulas
                .push(cast.working(("ξ", signal), (&name, self.nodes.values(node))).so(format!("the {role}")));
        }
        let winner = self.nearest[0];
        let [from, to] = [self.nodes.values(winner), &self.pulled(winner, signal)].map(|at| cast.coordinates(at));
        let (rate, length) = (self.rates[winner], self.distance(cast));
        shown.formulas.push(match cast.values(signal).len() <= 2 && cast.points().columns() <= 2 {
            true => Formula::new(format!("s₁ ← {from} + {} (ξ − s₁) = {to}", number(rate))),
            false => Formula::new(format!("s₁ ← s₁ + {} (ξ − s₁)", number(rate)))
                .so(format!("from a distance of {}", number(length))),
        });
        shown
    }
}

/// A row's two nearest nodes, or a node's place and rows.
pub fn arithmetic(network: &Network, subject: Subject, scene: &Scene, cast: Cast) -> Vec<Formula> {
    match subject {
        Subject::Row(row) => cast.to_nearest(row, &network.nodes.to_points(), 'w').into_iter().take(2).collect(),
        Subject::Prototype(node) => {
            let place =
                Formula::new(format!("{} = {}", indexed('w', node), cast.coordinates(&network.nodes.values(node))));
            vec![place.so(format!("the nearest node of {}", cast.names(&scene.rows_of(node))))]
        }
    }
}

/// Sizes the nodes by their `errors`.
pub fn weigh(scene: &mut Scene, errors: &[f64]) {
    let largest = errors.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    scene.prototypes.iter_mut().zip(errors).for_each(|(node, error)| node.weight = Some((error / largest) as f32));
}
