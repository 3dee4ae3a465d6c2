use super::MAX_NODES;
use super::algorithm::{ERROR_AFTER_INSERTION, Event, GrowingGas, SINGLE_SIGNALS};
use crate::cluster::gas::signal::{LEGEND, arithmetic, weigh};
use crate::cluster::{Algorithm, Annotations, Cast, Method, Parts, Pseudocode, Scene, Spot, Story, Subject};
use crate::distance::Distance;
use crate::formula::{Formula, number, whole};
use crate::words::{counted, grouped};
use async_trait::async_trait;
use std::rc::Rc;

const LINES: [&str; 6] = [
    "Draw a random row ξ, and find its nearest nodes s₁ and s₂",
    "Add its squared distance to the error of s₁",
    "Pull s₁ and its neighbours towards ξ",
    "Renew the edge s₁–s₂. The other edges of s₁ age, and old ones go",
    "Every λ signals, grow a node where the error is largest",
    "If there is no room, a useless node goes first",
];

impl GrowingGas {
    /// A sum of squared lengths, as it is reported.
    fn reported(&self, squares: f64) -> f64 {
        squares * self.points.unit().powi(2)
    }

    fn error_of(&self, node: usize) -> f64 {
        self.reported(self.errors[node] / self.error_weight)
    }

    fn just_replaced(&self) -> usize {
        self.before.as_ref().map_or(0, |before| self.replaced - before.replaced)
    }

    /// The node that the last signal grew, and the two that it lies between.
    fn newest(&self) -> Option<[usize; 3]> {
        let node = self.errors.len() - 1;
        let is_new =
            matches!(self.last, Event::Grew) && self.signals.is_multiple_of(self.insert_every) && !self.is_done();
        match Vec::from_iter(self.network.neighbours(node))[..] {
            [worst, partner] if is_new && self.errors[node] == self.errors[worst] => Some([node, worst, partner]),
            _ => None,
        }
    }

    /// How the least useful node stands.
    fn utility(&self) -> Option<Formula> {
        let ratio = self.utility_ratio.filter(|_| self.signals > 0)?;
        let least = self.reported(self.utilities.iter().copied().reduce(f64::min)? / self.error_weight);
        let largest = (0..self.errors.len()).map(|node| self.error_of(node)).reduce(f64::max)?;
        let (sign, verdict) =
            if largest > ratio * least { ('>', "so a node is useless") } else { ('≤', "so all nodes are of use") };
        let [largest, ratio, least] = [largest, ratio, least].map(number);
        Some(Formula::new(format!("max E = {largest} {sign} k min U = {ratio} · {least}")).so(verdict))
    }
}

#[async_trait(?Send)]
impl Story for GrowingGas {
    fn next_label(&self) -> &'static str {
        match self.signals {
            _ if self.has_settled() => "Move the data",
            ..SINGLE_SIGNALS => "Show one row",
            _ if self.is_growing() => "Grow a node",
            _ => "Adapt",
        }
    }

    fn pseudocode(&self) -> Pseudocode {
        let lit = match self.last {
            Event::Started | Event::RowsAdded => 0..0,
            _ if self.is_done() && !matches!(self.last, Event::Signal(..)) => 0..0,
            Event::Signal(..) => 0..4,
            _ if self.just_replaced() > 0 => 4..6,
            Event::Grew => 4..5,
            Event::Adapted => 0..4,
        };
        Pseudocode::new(&LINES[..5 + usize::from(self.utility_ratio.is_some())], lit)
    }

    fn sentence(&self, cast: Cast) -> String {
        let size =
            format!("{} and {}", counted(self.errors.len(), "node"), counted(self.network.edges().len(), "edge"));
        let signals = grouped(self.signals);
        let replaced = match self.utility_ratio {
            Some(_) => format!("; it has replaced {} so far", counted(self.replaced, "useless node")),
            None => " by its pulls alone".into(),
        };
        match (&self.last, self.motion.as_ref().filter(|motion| motion.step > 0)) {
            (Event::Started, _) => "Two nodes start on random rows.".into(),
            (Event::RowsAdded, _) => format!(
                "You added rows, and the gas wakes up to learn them. It may now grow to {}.",
                counted(self.max_nodes, "node")
            ),
            (Event::Signal(signal, _), _) => format!(
                "One random row, a signal, pulled its nearest node closer and renewed that node's edge to the second nearest. Signal {signals} is {}.",
                cast.name(signal.row)
            ),
            (_, Some(motion)) => {
                let state = match (Rc::ptr_eq(&motion.home, &self.points), motion.jumps) {
                    (true, _) => "have been away and are back",
                    (_, true) => "have jumped away",
                    _ => "drift",
                };
                format!("{} {state}, and the gas follows{replaced}.", counted(motion.rows.len(), "row"))
            }
            _ if self.signals >= self.end() => format!("Stopped after {signals} signals, with {size}."),
            _ if self.has_settled() && self.extra_nodes > 0 => {
                format!(
                    "The error has stopped falling: {size} after {signals} signals. Your rows raised the limit by {}.",
                    counted(self.extra_nodes, "node")
                )
            }
            _ if self.has_settled() => format!("The error has stopped falling: {size} after {signals} signals."),
            _ if self.just_replaced() > 0 => {
                format!(
                    "{} went, to grow where the error was largest: {size}.",
                    counted(self.just_replaced(), "useless node")
                )
            }
            (Event::Grew, _) => format!("A new node grew where the error was largest: {size} after {signals} signals."),
            (Event::Adapted, _) => format!("The nodes adapt and unused edges fade: {size} after {signals} signals."),
        }
    }

    async fn scene(&self) -> Scene {
        let home = self.motion.as_ref().map_or(&self.points, |motion| &motion.home);
        let moved = (!Rc::ptr_eq(home, &self.points)).then(|| self.points.clone());
        Scene { moved, ..self.partition.scene(&self.network, [home, &self.points], self.max_age).await }
    }

    async fn annotations(&self, scene: &mut Scene, cast: Cast<'_>) -> Annotations {
        weigh(scene, &self.errors);
        if let Event::Signal(signal, error) = &self.last {
            let (mut shown, before) = (signal.annotations(cast), self.reported(*error));
            let distance = signal.distance(cast);
            let length = if self.points.distance() == Distance::Cosine { (2.0 * distance).sqrt() } else { distance };
            let [before, after, length] = [before, before + length * length, length].map(number);
            shown.formulas.insert(2, Formula::new(format!("E(s₁) ← {before} + {length}² = {after}")));
            return Annotations { legend: LEGEND, ..shown };
        }
        let mut shown = Annotations { legend: LEGEND, ..Annotations::default() };
        if let Some([node, worst, partner]) = self.newest() {
            scene.prototypes[node].fresh = true;
            shown.tags.extend([(Spot::Prototype(worst), "q".into()), (Spot::Prototype(partner), "f".into())]);
            let [of_worst, of_partner] =
                [worst, partner].map(|node| number(self.error_of(node) / ERROR_AFTER_INSERTION));
            shown.formulas.extend([
                Formula::new(format!("E(q) = {of_worst}")).so("the largest error"),
                Formula::new(format!("E(f) = {of_partner}")).so("the largest among its neighbours"),
                Formula::new(format!("w = (q + f)/2 = {}", cast.coordinates(&scene.prototypes[node].at)))
                    .so("the new node"),
            ]);
        } else if let Some(oldest) =
            scene.edges.iter().filter_map(|edge| self.network.age(edge.ends[0], edge.ends[1])).max()
        {
            let text = format!("age = {} ≤ a_max = {}", whole(oldest), whole(self.max_age));
            shown.formulas.push(Formula::new(text).so("the oldest edge"));
        }
        shown.formulas.extend(self.utility());
        shown
    }

    async fn arithmetic(&self, subject: Subject, scene: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        let mut formulas = arithmetic(&self.network, subject, scene, cast);
        if let Subject::Prototype(node) = subject {
            formulas.push(
                Formula::new(format!("E = Σ d₁² = {}", number(self.error_of(node))))
                    .so("over the signals it won, fading"),
            );
            let utility = number(self.reported(self.utilities[node] / self.error_weight));
            formulas.extend(self.utility_ratio.map(|_| Formula::new(format!("U = Σ (d₂² − d₁²) = {utility}"))));
        }
        formulas
    }

    fn parts(&self, _: Cast) -> Option<Parts> {
        let signals = self.signals - self.before.as_ref()?.signals;
        Some(Parts {
            count: if matches!(self.last, Event::Signal(..)) { 0 } else { signals },
            label: "One signal",
            always: false,
        })
    }

    async fn part(&self, index: usize) -> Option<Box<dyn Method>> {
        let mut gas = Self::clone(self.before.as_ref()?);
        gas.learn(index).await;
        gas.single_signal();
        Some(Box::new(gas))
    }

    fn automatic(&self) -> Vec<(&'static str, f64)> {
        vec![(MAX_NODES.name, self.max_nodes as f64)]
    }
}
