//! One step of a run, and its picture.

use super::layout::{Axes, Projection, colour, flat};
use super::run::Run;
use crate::cluster::{NO_CLUSTER, Scene};
use crate::distance::Distance;
use crate::error::Result;
use crate::exhibit::shades;
use crate::figure::{Layout, Mark, Picture};
use crate::pace::in_slices;
use crate::random::sample_rows;
use crate::score::Contingency;
use std::rc::Rc;

/// One step of a run.
pub struct Frame {
    /// Where the rows lie.
    pub layout: Rc<Layout>,
    pub(super) run: Rc<Run>,
    pub(super) projection: Rc<Projection>,
    pub(super) axes: Axes,
    pub(super) step: usize,
    pub(super) scene: Scene,
    pub(super) sentence: String,
    pub(super) next: Option<&'static str>,
    pub(super) full_ink: Option<f64>,
}

impl Frame {
    pub(super) async fn new(
        run: Rc<Run>,
        projection: Rc<Projection>,
        layout: Rc<Layout>,
        axes: Axes,
        step: Option<usize>,
        full_ink: Option<f64>,
    ) -> Result<Self> {
        let (step, scene, sentence, next) = match &run.timeline {
            None if run.space.data.rows() == 0 => {
                (0, Scene::default(), "Drag in the map to paint some points.".into(), None)
            }
            None => {
                (0, Scene { labels: vec![NO_CLUSTER; run.space.data.rows()], ..Scene::default() }, String::new(), None)
            }
            Some(timeline) => {
                let step = step.unwrap_or(usize::MAX).min(timeline.end());
                let method = timeline.seek(step).await?;
                let mut scene = method.scene().await;
                run.steady_labels(&mut scene);
                let next = if timeline.is_intervention(step + 1) { Some("Your change") } else { method.next_step() };
                (step, scene, method.sentence(), next)
            }
        };
        Ok(Self { layout, run, projection, axes, step, scene, sentence, next, full_ink })
    }

    /// The method's state.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The mean, in the data's units, of the rows that `group` puts in each of `count` groups.
    pub(super) async fn means(&self, count: usize, group: impl Fn(usize) -> Option<usize>) -> Vec<Option<Vec<f64>>> {
        let (data, fill) = (&self.run.space.data, &self.run.space.scaler.means);
        let mut totals = vec![(0.0, vec![0.0; data.columns()]); count];
        in_slices(self.scene.labels.len(), 2 * data.columns(), |rows| {
            for (row, group) in rows.filter_map(|row| Some((row, group(row)?))) {
                let (size, sums) = &mut totals[group];
                *size += 1.0;
                sums.iter_mut()
                    .zip(data.row(row).iter().zip(fill))
                    .for_each(|(sum, (value, fill))| *sum += if value.is_nan() { fill } else { value });
            }
        })
        .await;
        totals
            .into_iter()
            .map(|(size, sums)| (size > 0.0).then(|| sums.iter().map(|sum| sum / size).collect()))
            .collect()
    }

    /// The rows' classes counted by `group`, if there are classes.
    pub(super) fn classes_by(&self, group: impl Fn(usize) -> i32) -> Option<Contingency> {
        let classes = self.run.space.data.classes.as_ref()?;
        let rows = (0..self.scene.labels.len()).map(|row| (group(row), classes.of_row[row]));
        Some(Contingency::new(rows, classes.names.len())).filter(|counted| !counted.clusters.is_empty())
    }

    /// Each prototype in the data's units. On the t-SNE map that is the mean of its rows, or else its nearest row.
    pub(super) async fn prototype_rows(&self) -> Vec<Vec<f64>> {
        let (space, prototypes) = (&self.run.space, &self.scene.prototypes);
        if space.map.is_none() {
            return prototypes.iter().map(|prototype| space.outwards(&prototype.at)).collect();
        }
        let nearest = |at: &[f32]| space.data.row(self.row_nearest(at, |row| space.points.values(row))).to_vec();
        let means = self.means(prototypes.len(), |row| self.scene.owner(row)).await;
        means
            .into_iter()
            .zip(prototypes)
            .map(|(mean, prototype)| mean.unwrap_or_else(|| nearest(&prototype.at)))
            .collect()
    }

    /// The row whose flat `position` is nearest to `at`.
    pub(super) fn row_nearest<'a>(&'a self, at: &[f32], position: impl Fn(usize) -> &'a [f32]) -> usize {
        let cost = |row: usize| (position(row)[0] - at[0]).powi(2) + (position(row)[1] - at[1]).powi(2);
        (0..self.run.space.data.rows()).min_by_key(|&row| cost(row).to_bits()).unwrap_or(0)
    }

    /// Where a prototype that is `row` in the data's units lies in the picture.
    fn position_of_prototype(&self, at: &[f32], row: &[f64]) -> [f32; 3] {
        let space = &self.run.space;
        match space.map {
            Some(_) if self.axes == Axes::Map => flat(at),
            Some(_) => self.projection.position(space, row, &space.scaler.apply(row)),
            None => self.projection.position(space, row, at),
        }
    }

    /// Only a linear view keeps an ellipse one.
    fn projected_spread(&self, prototype: &crate::cluster::Prototype) -> Vec<[f32; 3]> {
        let space = &self.run.space;
        let position = |at: &[f32]| self.position_of_prototype(at, &space.outwards(at));
        let offset = |axis: &Vec<f32>| {
            let end: Vec<f32> = prototype.at.iter().zip(axis).map(|(at, along)| at + along).collect();
            let (from, to) = (position(&prototype.at), position(&end));
            [0, 1, 2].map(|axis| to[axis] - from[axis])
        };
        prototype.spread.iter().filter(|_| (self.axes == Axes::Map) == space.map.is_some()).map(offset).collect()
    }

    /// What to paint.
    pub async fn picture(&self) -> Picture {
        let space = &self.run.space;
        let classes = self.classes_by(|row| self.scene.owner(row).map_or(-1, |owner| owner as i32));
        let marks =
            self.scene.prototypes.iter().zip(self.prototype_rows().await).zip(0..).map(|((prototype, row), index)| {
                Mark {
                    position: self.position_of_prototype(&prototype.at, &row),
                    cluster: prototype.cluster,
                    class: classes.as_ref().and_then(|classes| classes.commonest(index)).map(|(class, _)| class as u32),
                    shape: prototype.shape,
                    reach: prototype.radius.and_then(|radius| self.projection.reach(space, radius)),
                    spread: self.projected_spread(prototype),
                    fresh: prototype.fresh,
                    caption: prototype.caption.clone(),
                    colour: space.data.picture_width.map(|_| colour(&row)),
                    shades: self.full_ink.map(|full_ink| shades(row, full_ink)),
                }
            });
        let mut dendrogram = self.scene.dendrogram.clone();
        dendrogram
            .iter_mut()
            .flat_map(|drawn| &mut drawn.tree.nodes)
            .for_each(|node| node.height *= space.points.unit());
        let diamonds = space.points.distance() == Distance::Manhattan;
        Picture {
            labels: self.scene.labels.clone(),
            marks: marks.collect(),
            edges: self.scene.edges.clone(),
            dendrogram,
            diamonds,
            ..Picture::default()
        }
    }

    /// A few rows as (x, y, class), with x and y from 0 to 100 and y downwards.
    pub fn thumbnail(&self) -> Vec<[i32; 3]> {
        let Layout { positions, classes, extent: [low, high], .. } = &*self.layout;
        let dot = |row: usize| {
            let [x, y, z] = [0, 1, 2].map(|axis| 100.0 * (positions[row][axis] - low[axis]) / (high[axis] - low[axis]));
            let [x, y] = if self.axes == Axes::Solid { [0.75 * x + 0.25 * z, 0.75 * y + 0.25 * z] } else { [x, y] };
            [x as i32, 100 - y as i32, classes.get(row).map_or(0, |&class| class as i32)]
        };
        sample_rows(positions.len(), 220).into_iter().map(dot).collect()
    }

    /// Where a drawing's 8×8 `counts` land, and the row that they make, if the data are such pictures.
    pub fn landing(&self, counts: &[u8]) -> Option<([f32; 3], Vec<f64>)> {
        let full_ink = self.full_ink.filter(|_| counts.len() == 64)?;
        let row: Vec<f64> =
            counts.iter().map(|&count| (f64::from(count) * full_ink / crate::glyph::FULL_INK).round()).collect();
        Some((self.projection.position(&self.run.space, &row, &self.run.space.scaler.apply(&row)), row))
    }
}
