use super::algorithm::{Event, GrowingGas, SINGLE_SIGNALS};
use crate::cluster::{Algorithm, NO_CLUSTER, Prototype, Scene, Shape, Story};
use crate::words::{counted, grouped};
use async_trait::async_trait;

#[async_trait(?Send)]
impl Story for GrowingGas {
    fn next_label(&self) -> &'static str {
        match self.signals {
            ..SINGLE_SIGNALS => "Show one row",
            _ if self.is_growing() => "Grow a node",
            _ => "Adapt",
        }
    }

    fn sentence(&self) -> String {
        let size =
            format!("{} and {}", counted(self.errors.len(), "node"), counted(self.network.edges().len(), "edge"));
        let signals = grouped(self.signals);
        match self.last {
            Event::Started => "Two nodes start on random rows.".into(),
            Event::RowsAdded => "You added rows, and the gas wakes up to learn them.".into(),
            _ if self.signals >= self.end() => format!("Stopped after {signals} signals, with {size}."),
            _ if self.is_done() => format!("The error has stopped falling: {size} after {signals} signals."),
            Event::Signal { .. } => "One random row, a signal, pulled its nearest node closer and renewed that node's edge to the second nearest.".into(),
            Event::Grew => format!("A new node grew where the error was largest: {size} after {signals} signals."),
            Event::Adapted => format!("The nodes adapt and unused edges fade: {size} after {signals} signals."),
        }
    }

    async fn scene(&self) -> Scene {
        let mut scene = self.partition.scene(&self.network, &self.points).await;
        match self.last {
            Event::Grew if !self.is_done() => {
                scene.prototypes.iter_mut().rev().take(1).for_each(|newest| newest.fresh = true)
            }
            Event::Signal { row, winner } => {
                scene.prototypes.iter_mut().skip(winner).take(1).for_each(|winner| winner.fresh = true);
                let signal = Prototype::new(Shape::Ghost, self.points.values(row).to_vec(), NO_CLUSTER);
                scene.prototypes.push(Prototype { caption: Some("signal".into()), ..signal });
            }
            _ => {}
        }
        scene
    }
}
