use super::algorithm::{Annealed, MAX_AGE};
use super::{NODES, SIDE};
use crate::cluster::gas::signal::{LEGEND, Signal, arithmetic, weigh};
use crate::cluster::{Annotations, Cast, Edge, Method, Parts, Pseudocode, Scene, Story, Subject};
use crate::distance::floats;
use crate::formula::{Formula, number};
use crate::random::sample_rows;
use crate::words::{counted, grouped, rounded};
use async_trait::async_trait;
use std::rc::Rc;

/// The nodes' errors are summed over at most this many rows.
const MOST_WEIGHED: usize = 20_000;

impl Annealed {
    /// ε h for each node, as the next `signal` will pull them.
    fn rates(&self, signal: &Signal) -> Vec<f32> {
        let ((rate, reach), [winner, _], mut costs) = (self.schedule(), signal.nearest, Vec::new());
        let falloff = self.falloff(reach);
        let share = |far: usize| falloff.get(far).copied().unwrap_or(0.0);
        self.network.nodes.costs(self.points.row(signal.row), &mut costs);
        let costs = &floats(&costs)[..signal.rates.len()];
        let of_node = |node: usize| match self.side {
            Some(side) => share((node / side).abs_diff(winner / side)) * share((node % side).abs_diff(winner % side)),
            None => share(costs.iter().zip(0..).filter(|&(&cost, other)| (cost, other) < (costs[node], node)).count()),
        };
        (0..costs.len()).map(|node| rate * of_node(node)).collect()
    }
}

#[async_trait(?Send)]
impl Story for Annealed {
    fn next_label(&self) -> &'static str {
        "Learn"
    }

    fn pseudocode(&self) -> Pseudocode {
        let [find, pull] = match self.side {
            Some(_) => [
                "Draw a random row ξ, and find its nearest cell",
                "Pull each cell by ε h, less the farther it is from that one in the lattice",
            ],
            None => [
                "Draw a random row ξ, and rank the nodes by distance",
                "Pull each node by ε h, less the worse its rank. Join the nearest two",
            ],
        };
        let lit = if self.last.is_some() {
            1..3
        } else if self.step > 0 {
            1..4
        } else {
            0..1
        };
        Pseudocode::new(&["Put the nodes on random rows", find, pull, "Shrink ε and the reach, and repeat from 2"], lit)
    }

    fn sentence(&self, cast: Cast) -> String {
        if let Some((signal, index)) = &self.last {
            let (number, followers) = (
                self.signals_before(self.step - 1) + index + 1,
                signal.rates.iter().filter(|&&rate| rate > 0.0).count() - 1,
            );
            return format!(
                "Signal {}, {}, pulled the winner, and {} less.",
                grouped(number),
                cast.name(signal.row),
                counted(followers, "other")
            );
        }
        let (rate, reach) = self.schedule();
        let so_far = format!(
            "After {} signals, the winner moves {:.0}% of the way to each",
            grouped(self.signals_before(self.step)),
            100.0 * rate
        );
        match (self.step, self.side) {
            _ if self.rewound => "You added rows, and the network warms up again to learn them.".into(),
            (0, Some(side)) => format!("{side}×{side} cells start on random rows, so the sheet is crumpled."),
            (0, None) => format!("{} nodes start on random rows.", self.network.nodes.len()),
            _ if self.falloff(reach).len() == 1 => format!("{so_far}, and no other node follows."),
            (_, Some(_)) => format!(
                "{so_far}, and cells within about {} of it follow.",
                rounded((reach * 20.0).round() as f64 / 10.0)
            ),
            (_, None) => format!("{so_far}, and the next {} nearest follow.", self.falloff(reach).len() - 1),
        }
    }

    async fn scene(&self) -> Scene {
        let mut scene = self.partition.scene(&self.network, [&self.points; 2], MAX_AGE).await;
        if let Some(side) = self.side {
            let across = (0..side * side).filter(|cell| cell % side + 1 < side).map(|cell| [cell, cell + 1]);
            let lattice = across.chain((side..side * side).map(|cell| [cell - side, cell]));
            scene.edges = lattice
                .map(|ends| Edge {
                    ends,
                    weak: scene.prototypes[ends[0]].cluster != scene.prototypes[ends[1]].cluster,
                    age: 0.0,
                })
                .collect();
        }
        Scene { lattice: self.side, ..scene }
    }

    async fn annotations(&self, scene: &mut Scene, cast: Cast<'_>) -> Annotations {
        let (nodes, mut errors) = (self.network.nodes.to_points(), vec![0.0; self.network.nodes.len()]);
        for (row, node) in
            sample_rows(scene.labels.len(), MOST_WEIGHED).into_iter().filter_map(|row| Some((row, scene.owner(row)?)))
        {
            errors[node] += f64::from(self.points.distance().cost(self.points.row(row), nodes.row(node)));
        }
        weigh(scene, &errors);
        let mut shown = self.last.as_ref().map_or(Annotations::default(), |(signal, _)| signal.annotations(cast));
        let (rate, reach) = self.schedule();
        let (next, reach) = (number(self.falloff(reach).get(1).copied().unwrap_or(0.0)), number(reach));
        shown.formulas.extend([
            Formula::new(format!("ε = {}", number(rate))),
            match self.side {
                Some(_) => Formula::new(format!("h = exp(−r²/(2 σ²)) = exp(−1/(2 · {reach}²)) ≈ {next}"))
                    .so("for the cells beside the winner"),
                None => Formula::new(format!("h = exp(−rank/λ) = exp(−1/{reach}) ≈ {next}")).so("for the runner-up"),
            },
        ]);
        Annotations {
            legend: if self.side.is_some() { "Cells are rings, larger with more error." } else { LEGEND },
            ..shown
        }
    }

    async fn arithmetic(&self, subject: Subject, scene: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        arithmetic(&self.network, subject, scene, cast)
    }

    fn parts(&self, _: Cast) -> Option<Parts> {
        self.before.as_ref().map(|_| Parts { count: self.batch(), label: "One signal", always: false })
    }

    async fn part(&self, index: usize) -> Option<Box<dyn Method>> {
        let mut gas = Self { step: self.step, rewound: false, ..Self::clone(self.before.as_ref()?) };
        gas.learn(index).await;
        let signal = Signal::next(&gas.network, &gas.points, &gas.random);
        gas.last = Some((Rc::new(Signal { rates: gas.rates(&signal), ..signal }), index));
        gas.learn(1).await;
        Some(Box::new(gas))
    }

    fn automatic(&self) -> Vec<(&'static str, f64)> {
        vec![self.side.map_or((NODES.name, self.network.nodes.len() as f64), |side| (SIDE.name, side as f64))]
    }
}
