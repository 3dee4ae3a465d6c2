//! One step of a run.

use super::layout::{Axes, Projection};
use super::moment::{self, Ways};
use super::rows::RowCache;
use super::run::Run;
use super::{ClusterName, ClusterSession, RunRequest};
use crate::cluster::{Annotations, Cast, Clustering, Method, NO_CLUSTER, Scene, Space, Subject};
use crate::error::Result;
use crate::figure::Layout;
use crate::formula::Formula;
use crate::random::sample_rows;
use crate::score::Contingency;
use crate::session::variables::{Variable, Variables};
use crate::words::counted;
use std::rc::Rc;

/// One step of a run.
pub struct Frame {
    /// Where the rows lie, unless they have moved.
    pub layout: Rc<Layout>,
    pub(super) run: Rc<Run>,
    /// The run's, with the rows where they are at this step.
    pub(super) space: Rc<Space>,
    pub(super) projection: Rc<Projection>,
    pub(super) axes: Axes,
    pub(super) step: usize,
    pub(super) part: Option<usize>,
    pub(super) ways: Ways,
    /// None while there are no rows, or no method.
    pub(super) method: Option<Rc<dyn Method>>,
    pub(super) scene: Scene,
    pub(super) annotations: Annotations,
    pub(super) full_ink: Option<f64>,
    pub(super) variables: Rc<Variables>,
    /// The column that the map is coloured by.
    pub(super) colour: Option<String>,
    /// The user's names, each with the cluster that it is now the name of.
    pub(super) names: Vec<(ClusterName, Option<i32>)>,
    pub(super) rows: RowCache,
}

impl Frame {
    pub(super) async fn new(
        session: &ClusterSession,
        run: Rc<Run>,
        projection: Rc<Projection>,
        layout: Rc<Layout>,
        request: &RunRequest,
    ) -> Result<Self> {
        let scene = Scene { labels: vec![NO_CLUSTER; run.space.data.rows()], ..Scene::default() };
        let (space, (step, part, ways, method, annotations)) = (run.space.clone(), Default::default());
        let mut frame = Self {
            layout,
            run: run.clone(),
            space,
            projection,
            axes: request.axes,
            step,
            part,
            ways,
            method,
            scene,
            annotations,
            full_ink: session.full_ink,
            variables: session.variables.clone(),
            colour: request.colour.clone(),
            names: Vec::new(),
            rows: RowCache::default(),
        };
        let moment = (request.step.unwrap_or(usize::MAX), request.part);
        let Some(timeline) = &run.timeline else { return Ok(frame) };
        let method;
        (method, (frame.step, frame.part), frame.ways) = moment::visit(timeline, moment, Cast(&run.space)).await?;
        frame.scene = method.scene().await;
        let by_hand = run.moves.iter().rfind(|(step, ..)| *step <= frame.step).map(|(.., points)| points);
        if let Some(points) = frame.scene.moved.as_ref().or(by_hand) {
            frame.space = Rc::new(run.space.with_points(points));
        }
        frame.annotations = method.annotations(&mut frame.scene, Cast(&frame.space)).await;
        run.steady_labels(&mut frame.scene);
        Ok(Self { method: Some(method), names: frame.matched(&request.names), ..frame })
    }

    /// The table's columns.
    pub(super) fn variables(&self) -> Vec<Variable<'_>> {
        self.variables.on(&self.space.data, self.run.first_added)
    }

    /// The labels of the clusters that hold a row, with their sizes.
    pub(super) fn clusters(&self) -> impl Iterator<Item = (i32, usize)> + use<> {
        (0..).zip(crate::cluster::cluster_sizes(&self.scene.labels)).filter(|(_, size)| *size > 0)
    }

    /// What the last step did.
    pub fn sentence(&self) -> String {
        match (&self.method, self.run.moves.iter().find(|(step, ..)| *step == self.step)) {
            (_, Some((_, rows, _))) => format!("You moved {}, and the net sets out to follow.", counted(*rows, "row")),
            (Some(method), _) => {
                let sentence = method.sentence(Cast(&self.space));
                // Rows without names are called in lower case.
                sentence.strip_prefix("row ").map_or(sentence.clone(), |rest| format!("Row {rest}"))
            }
            _ if self.scene.labels.is_empty() => "Drag in the map to paint some points.".into(),
            _ => String::new(),
        }
    }

    /// What the method computes about a row or a prototype.
    pub async fn arithmetic(&self, subject: Subject) -> Vec<Formula> {
        let is_there = match subject {
            Subject::Row(row) => row < self.scene.labels.len(),
            Subject::Prototype(index) => index < self.scene.prototypes.len(),
        };
        match self.method.as_ref().filter(|_| is_there) {
            Some(method) => method.arithmetic(subject, &self.scene, Cast(&self.space)).await,
            None => Vec::new(),
        }
    }

    /// The clusters at this step, as [`cluster`](crate::cluster()) gives them at the last.
    pub async fn clustering(&self) -> Clustering {
        match &self.method {
            Some(method) => self.run.plan.outcome(&**method, &self.space).await,
            None => Clustering::default(),
        }
    }

    /// The run's last step.
    pub fn end(&self) -> usize {
        self.run.timeline.as_ref().map_or(0, super::Timeline::end)
    }

    /// The method's state.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The mean, in the data's units, of the rows that `group` puts in each of `count` groups.
    pub(super) async fn means(&self, count: usize, group: impl Fn(usize) -> Option<usize>) -> Vec<Option<Vec<f64>>> {
        self.space.means(self.scene.labels.len(), count, group).await
    }

    /// The rows' classes counted by `group`, if there are classes.
    pub(super) fn classes_by(&self, group: impl Fn(usize) -> i32) -> Option<Contingency> {
        let classes = self.space.data.classes.as_ref()?;
        let rows = (0..self.scene.labels.len()).map(|row| (group(row), classes.of_row[row]));
        Some(Contingency::new(rows, classes.names.len())).filter(|counted| !counted.clusters.is_empty())
    }

    /// The row whose flat `position` is nearest to `at`.
    pub(super) fn row_nearest<'a>(&'a self, at: &[f32], position: impl Fn(usize) -> &'a [f32]) -> usize {
        let cost = |row: usize| (position(row)[0] - at[0]).powi(2) + (position(row)[1] - at[1]).powi(2);
        (0..self.space.data.rows()).min_by_key(|&row| cost(row).to_bits()).unwrap_or(0)
    }

    /// A few rows as (x, y, class), with x and y from 0 to 100 and y downwards. Or more, with their clusters.
    pub fn thumbnail(&self, by_cluster: bool) -> Vec<[i32; 3]> {
        let Layout { positions, classes, extent: [low, high], .. } = &*self.layout;
        let dot = |row: usize| {
            let [x, y, z] = [0, 1, 2].map(|axis| 100.0 * (positions[row][axis] - low[axis]) / (high[axis] - low[axis]));
            let [x, y] = if self.axes == Axes::Solid { [0.75 * x + 0.25 * z, 0.75 * y + 0.25 * z] } else { [x, y] };
            let class = classes.get(row).map_or(0, |&class| class as i32);
            [x as i32, 100 - y as i32, if by_cluster { self.scene.labels[row] } else { class }]
        };
        sample_rows(self.scene.labels.len(), if by_cluster { 500 } else { 220 }).into_iter().map(dot).collect()
    }

    /// Where a drawing's 8×8 `counts` land, and the row that they make, if the data are such pictures.
    pub fn landing(&self, counts: &[u8]) -> Option<([f32; 3], Vec<f64>)> {
        let full_ink = self.full_ink.filter(|_| counts.len() == 64)?;
        let row: Vec<f64> =
            counts.iter().map(|&count| (f64::from(count) * full_ink / crate::glyph::FULL_INK).round()).collect();
        Some((self.projection.position(&self.space, &row, &self.space.scaler.apply(&row)), row))
    }
}
