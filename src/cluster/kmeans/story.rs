use super::Lloyd;
use super::algorithm::{Event, KMeans};
use crate::cluster::{Algorithm, Prototype, Scene, Shape, SklearnEquivalent, Story, shortfall};
use crate::distance::Distance;
use crate::error::Result;
use crate::words::{counted, rounded};
use async_trait::async_trait;

impl Lloyd {
    /// What a centre is, in a word or two.
    fn kind_of_middle(&self) -> &'static str {
        match self.points().distance() {
            Distance::Euclidean => "mean",
            Distance::Manhattan => "median",
            Distance::Cosine => "mean direction",
        }
    }

    /// The rows' labels and the centres.
    pub fn scene(&self) -> Scene {
        let centre =
            |cluster: usize| Prototype::new(Shape::Centre, self.centres().values(cluster).to_vec(), cluster as i32);
        let labels = self.labels().iter().map(|&label| label as i32).collect();
        Scene { labels, prototypes: (0..self.centres().len()).map(centre).collect(), ..Scene::default() }
    }
}

#[async_trait(?Send)]
impl Story for KMeans {
    fn next_label(&self) -> &'static str {
        match self.last {
            Event::Assigned { .. } if !self.start_has_ended() => "Move centres",
            Event::Assigned { .. } if self.start < self.starts => "Start again",
            Event::Assigned { .. } => "Keep the best",
            _ => "Assign rows",
        }
    }

    fn sentence(&self) -> String {
        let centres = counted(self.lloyd.centres().len(), "centre");
        match self.last {
            Event::Seeded if self.starts > 1 => {
                format!("Start {} of {}: {centres} placed on rows.", self.start, self.starts)
            }
            Event::Seeded => format!("{centres} placed on rows of the data."),
            Event::Assigned { .. } if self.rounds == 0 => "Every row joined its nearest centre.".into(),
            Event::Assigned { changed: 0 } => {
                format!("No row changed cluster: settled after {}.", counted(self.rounds, "round"))
            }
            Event::Assigned { changed } => format!("{} changed cluster.", counted(changed, "row")),
            Event::Moved { refilled: 0 } => {
                format!("Each centre moved to the {} of its rows.", self.lloyd.kind_of_middle())
            }
            Event::Moved { refilled } => {
                format!("The centres moved, and {} took the worst-fitted row.", counted(refilled, "empty cluster"))
            }
            Event::KeptBest { start, error } => {
                format!("Kept start {start} of {}, with the least error: {}.", self.starts, rounded(error))
            }
            Event::RowsAdded => "You added rows.".into(),
            Event::CentreAdded => "You added a centre.".into(),
            Event::CentreMoved => "You moved a centre.".into(),
            Event::CentreRemoved => "You removed a centre.".into(),
        }
    }

    async fn scene(&self) -> Scene {
        let mut scene = self.lloyd.scene();
        let found = self.lloyd.sizes().iter().filter(|&&size| size > 0).count();
        if self.is_done() && !self.lloyd.has_settled() {
            scene.notes.push(format!(
                "Stopped after {}, while rows were still changing cluster.",
                counted(self.max_rounds, "round")
            ));
        } else if self.is_done() && found < self.k {
            scene.notes = shortfall(found, self.k);
        }
        scene
    }

    async fn sklearn_equivalent(&self) -> Result<SklearnEquivalent> {
        super::sklearn::equivalent(self).await
    }
}
