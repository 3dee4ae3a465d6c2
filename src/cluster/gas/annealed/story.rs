use super::algorithm::Annealed;
use crate::cluster::{Edge, Scene, Story};
use crate::words::{grouped, rounded};
use async_trait::async_trait;

#[async_trait(?Send)]
impl Story for Annealed {
    fn next_label(&self) -> &'static str {
        "Learn"
    }

    fn sentence(&self) -> String {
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
        let mut scene = self.partition.scene(&self.network, &self.points).await;
        if let Some(side) = self.side {
            let across = (0..side * side).filter(|cell| cell % side + 1 < side).map(|cell| [cell, cell + 1]);
            let lattice = across.chain((side..side * side).map(|cell| [cell - side, cell]));
            scene.edges = lattice
                .map(|ends| Edge { ends, weak: scene.prototypes[ends[0]].cluster != scene.prototypes[ends[1]].cluster })
                .collect();
        }
        scene
    }
}
