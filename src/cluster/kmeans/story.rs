use super::Lloyd;
use super::algorithm::{Event, KMeans};
use crate::cluster::{
    Algorithm, Annotations, Cast, Method, Parts, Prototype, Pseudocode, Scene, Shape, SklearnEquivalent, Story,
    Subject, shortfall,
};
use crate::distance::Distance;
use crate::error::Result;
use crate::formula::{Formula, indexed};
use crate::words::{counted, rounded};
use async_trait::async_trait;

const LINES: [&str; 4] = [
    "Place k centres on rows",
    "Assign each row to its nearest centre",
    "Move each centre to the middle of its rows",
    "Repeat from 2 until no row changes cluster",
];
/// More picks than this are shown only on request.
const MOST_PICKS: usize = 12;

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

    /// A row's nearest centres, or the middle of a cluster's rows.
    pub fn arithmetic(&self, subject: Subject, scene: &Scene, cast: Cast) -> Vec<Formula> {
        let cluster = match subject {
            Subject::Row(row) => {
                return cast.to_nearest(
                    row,
                    &self.centres().select(0..self.centres().len().min(scene.prototypes.len())),
                    'μ',
                );
            }
            Subject::Prototype(cluster) if cluster < self.centres().len() => cluster,
            Subject::Prototype(_) => return Vec::new(),
        };
        let (symbol, rows, centre) = (indexed('μ', cluster), scene.rows_of(cluster), self.centres().values(cluster));
        let at = Formula::new(format!("{symbol} = {}", cast.coordinates(centre)));
        if rows.is_empty() {
            return vec![at.so("with no rows")];
        }
        let middle = self.points().middle(rows.iter().copied());
        let spread = cast.distance(self.points().values(rows[0]), centre);
        let place = match self.points().distance() {
            Distance::Euclidean | Distance::Cosine if cast.distance(&middle, centre) <= 1e-5 * spread => {
                cast.mean(&symbol, &rows, centre)
            }
            _ => at,
        };
        let cost = |&row: &usize| {
            f64::from(self.points().distance().cost(self.points().row(row), self.centres().row(cluster)))
        };
        let error = Formula::new(format!("{} = {}", cast.error_name(), cast.error(rows.iter().map(cost).sum())));
        vec![place, error.so(format!("over {}", cast.names(&rows)))]
    }
}

impl KMeans {
    /// The rows that the last assignment has so far taken from one cluster to another.
    pub(super) fn changed(&self) -> Vec<usize> {
        let done = match self.last {
            Event::AssignedUpTo { row } => row + 1,
            Event::Assigned { .. } => self.past.labels.len(),
            _ => 0,
        };
        (0..done).filter(|&row| self.rounds > 0 && self.past.labels[row] != self.lloyd.labels()[row]).collect()
    }

    /// The rows that the centres were placed on.
    fn seeds(&self) -> Vec<usize> {
        let (points, centres) = (self.lloyd.points(), self.lloyd.centres());
        centres.rows().filter_map(|centre| points.rows().position(|row| row == centre)).collect()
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

    fn pseudocode(&self) -> Pseudocode {
        let line = match self.last {
            Event::Assigned { .. } if self.start_has_ended() => 3,
            Event::Assigned { .. } | Event::AssignedUpTo { .. } => 1,
            Event::Moved { .. } => 2,
            Event::KeptBest { .. } => 3,
            _ => 0,
        };
        Pseudocode::new(&LINES, line..line + 1)
    }

    fn sentence(&self, cast: Cast) -> String {
        let centres = counted(self.lloyd.centres().len(), "centre");
        match self.last {
            Event::Seeded if self.starts > 1 => {
                format!("Start {} of {}: {centres} placed on rows.", self.start, self.starts)
            }
            Event::Seeded if cast.is_named() && self.k <= 5 => {
                format!("{centres} placed on rows {}.", cast.names(&self.seeds()))
            }
            Event::Seeded => format!("{centres} placed on rows of the data."),
            Event::Picked { centres } => format!(
                "k-means++ put centre {centres} on {}. The farther a row is from every centre, the likelier it is to be drawn next.",
                cast.name(self.seeds()[centres - 1])
            ),
            Event::AssignedUpTo { row } => {
                let verb = if self.past.labels[row] == self.lloyd.labels()[row] { "stays in" } else { "joins" };
                format!(
                    "{} is nearest to centre {1}, and {verb} cluster {1}.",
                    cast.name(row),
                    self.lloyd.labels()[row] + 1
                )
            }
            Event::Assigned { .. } if self.rounds == 0 => "Every row joined its nearest centre.".into(),
            Event::Assigned { changed: 0 } => {
                format!("No row changed cluster: settled after {}.", counted(self.rounds, "round"))
            }
            Event::Assigned { .. } if cast.is_named() && !self.changed().is_empty() => {
                format!("{} changed cluster.", cast.names(&self.changed()))
            }
            Event::Assigned { changed } => format!("{} changed cluster.", counted(changed, "row")),
            Event::Moved { refilled: 0 } => {
                format!("Each centre moved to the {} of its rows.", self.lloyd.kind_of_middle())
            }
            Event::Moved { refilled } => {
                format!("The centres moved, and {} took the worst-fitted row.", counted(refilled, "empty cluster"))
            }
            Event::KeptBest { start, error } => {
                format!("Kept start {start} of {}, with the least error per row: {}.", self.starts, rounded(error))
            }
            Event::RowsAdded => "You added rows.".into(),
            Event::CentreAdded => "You added a centre.".into(),
            Event::CentreMoved => "You moved a centre.".into(),
            Event::CentreRemoved => "You removed a centre.".into(),
        }
    }

    async fn scene(&self) -> Scene {
        let mut scene = self.lloyd.scene();
        match self.last {
            Event::Picked { centres } => scene.prototypes.truncate(centres),
            Event::AssignedUpTo { row } => {
                scene
                    .labels
                    .iter_mut()
                    .zip(&*self.past.labels)
                    .skip(row + 1)
                    .for_each(|(label, &old)| *label = old as i32);
            }
            _ => {}
        }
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

    async fn annotations(&self, scene: &mut Scene, cast: Cast<'_>) -> Annotations {
        super::annotations::of(self, scene, cast).await
    }

    async fn arithmetic(&self, subject: Subject, scene: &Scene, cast: Cast<'_>) -> Vec<Formula> {
        match (self.last, subject) {
            (Event::Picked { centres }, Subject::Row(row)) => {
                let chances = super::annotations::Chances::of(&self.lloyd, centres).await;
                [&self.lloyd.arithmetic(subject, scene, cast)[..1], &[chances.of_row(row, cast)]].concat()
            }
            _ => self.lloyd.arithmetic(subject, scene, cast),
        }
    }

    fn parts(&self, cast: Cast) -> Option<Parts> {
        let picks = self.lloyd.centres().len() - 1;
        match self.last {
            Event::Seeded if self.spread_out => {
                Some(Parts { count: picks, label: "Pick a centre", always: picks < MOST_PICKS && self.starts == 1 })
            }
            Event::Assigned { .. } if cast.is_named() => {
                Some(Parts { count: self.past.labels.len(), label: "Assign a row", always: self.starts == 1 })
            }
            _ => None,
        }
    }

    async fn part(&self, index: usize) -> Option<Box<dyn Method>> {
        let last = match self.last {
            Event::Seeded => Event::Picked { centres: index + 1 },
            _ => Event::AssignedUpTo { row: index },
        };
        Some(Box::new(Self { last, ..self.clone() }))
    }

    async fn sklearn_equivalent(&self) -> Result<SklearnEquivalent> {
        super::sklearn::equivalent(self).await
    }
}
