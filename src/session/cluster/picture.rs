//! A frame's picture. What a view would make false is left out of it.

use super::Frame;
use super::layout::{Axes, colour, flat};
use crate::cluster::{Line, Prototype, Shape, Spot};
use crate::distance::Distance;
use crate::exhibit::shades;
use crate::figure::{Mark, Picture, Voronoi};
use std::rc::Rc;

/// Rows are drawn plainly beyond this many, and groups without an outline.
const MOST_STYLED: usize = 200_000;
const MOST_IN_HULL: usize = 30_000;
const MOST_REGIONS: usize = 40;
/// Placing a point on a t-SNE map takes a search, so only so many are placed.
const MOST_PLACED: usize = 12;

impl Frame {
    /// Whether the view is a linear image of the points that the method works on.
    fn is_linear(&self) -> bool {
        (self.axes == Axes::Map) == self.space.map.is_some()
    }

    /// Whether it also hides nothing of them, so that what is inside a region or a disc there is so in truth.
    pub(super) fn is_faithful(&self) -> bool {
        let (points, used) = (&self.space.points, &self.space.scaler.columns);
        let shows_both = match self.axes {
            Axes::Columns { x, y } => {
                x != y && used.contains(&x) && used.contains(&y) && self.space.components.is_none()
            }
            axes => axes == Axes::Map || axes.are_leading(),
        };
        self.is_linear()
            && shows_both
            && points.columns() == 2
            && points.distance() != Distance::Cosine
            && !points.are_given()
    }

    /// Where a point lies that is `row` in the data's units.
    fn position(&self, at: &[f32], row: &[f64]) -> [f32; 3] {
        let space = &self.space;
        match space.map {
            Some(_) if self.axes == Axes::Map => flat(at),
            None if space.components.is_none() => self.projection.position(space, row, at),
            _ => self.projection.position(space, row, &space.scaler.apply(row)),
        }
    }

    fn position_of_point(&self, at: &[f32]) -> [f32; 3] {
        self.position(at, &self.space.outwards(at))
    }

    /// How an `offset` from a point looks in a linear view.
    fn projected(&self, at: &[f32], offset: &[f32]) -> [f32; 3] {
        let end: Vec<f32> = at.iter().zip(offset).map(|(at, along)| at + along).collect();
        let (from, to) = (self.position_of_point(at), self.position_of_point(&end));
        [0, 1, 2].map(|axis| to[axis] - from[axis])
    }

    /// How far a disc of this `radius` reaches across and up, where it can be drawn.
    fn reach(&self, radius: Option<f32>) -> Option<[f32; 2]> {
        // Principal axes turn Manhattan distance's diamond.
        let is_turned = self.axes.are_leading() && self.space.points.distance() == Distance::Manhattan;
        self.projection.reach(&self.space, radius.filter(|_| self.is_faithful() && !is_turned)?)
    }

    fn voronoi(&self) -> Option<Voronoi> {
        let sites = &self.annotations.sites;
        let first = sites.first().filter(|_| self.is_faithful() && (2..=MOST_REGIONS).contains(&sites.len()))?;
        let size = (self.run.span / self.space.points.unit()).max(1e-30) as f32;
        let [[a, c, _], [b, d, _]] = [[size, 0.0], [0.0, size]].map(|offset| self.projected(first, &offset));
        let back = [[d, -b], [-c, a]].map(|row| row.map(|entry| entry / (a * d - b * c)));
        let sites = sites.iter().map(|site| self.position_of_point(site)).collect();
        back.as_flattened().iter().all(|entry| entry.is_finite()).then_some(Voronoi { sites, back })
    }

    /// The prototypes as they are drawn, and in the data's units.
    pub(super) async fn marks(&self) -> (Vec<Mark>, Vec<Vec<f64>>) {
        let classes = self.classes_by(|row| self.scene.owner(row).map_or(-1, |owner| owner as i32));
        let rows = self.space.prototype_rows(&self.scene).await;
        let mark = |((prototype, row), index): ((&Prototype, &Vec<f64>), i32)| {
            // A projection of a Gaussian is a Gaussian, so any linear view keeps its ellipse true.
            let spread =
                prototype.spread.iter().filter(|_| self.is_linear()).map(|axis| self.projected(&prototype.at, axis));
            let reach = self.reach(prototype.radius);
            let is_hidden_disc = prototype.shape == Shape::Ghost && prototype.radius.is_some() && reach.is_none();
            Mark {
                position: self.position(&prototype.at, row),
                cluster: prototype.cluster,
                class: classes.as_ref().and_then(|classes| classes.commonest(index)).map(|(class, _)| class as u32),
                shape: if is_hidden_disc { Shape::Ring } else { prototype.shape },
                reach,
                spread: spread.collect(),
                weight: prototype.weight,
                fresh: prototype.fresh,
                caption: prototype.caption.clone().filter(|_| prototype.radius.is_some() == reach.is_some()),
                colour: self.space.data.picture_width.map(|_| colour(row)),
                shades: self.full_ink.map(|full_ink| shades(row.iter().copied(), full_ink)),
                profile: Vec::new(),
            }
        };
        (self.scene.prototypes.iter().zip(&rows).zip(0..).map(mark).collect(), rows)
    }

    /// Where the rows lie, if that is not where the layout has them.
    async fn moved_positions(&self) -> Vec<[f32; 3]> {
        match &self.space {
            space if Rc::ptr_eq(space, &self.run.space) || !self.is_linear() => Vec::new(),
            space if space.map.is_some() => (0..space.points.len()).map(|row| flat(space.points.values(row))).collect(),
            space => self.projection.layout(space, 0).await.positions,
        }
    }

    /// What to paint.
    pub async fn picture(&self) -> Picture {
        let (shown, (marks, _), positions) = (&self.annotations, self.marks().await, self.moved_positions().await);
        let spots = shown.lines.iter().flat_map(|line| &line.path).chain(shown.tags.iter().map(|(spot, _)| spot));
        let points = spots.filter(|spot| matches!(spot, Spot::Point(_))).count();
        let places_points = self.is_linear() || (self.space.map.is_none() && points <= MOST_PLACED);
        let position = |spot: &Spot| match spot {
            Spot::Row(row) => positions.get(*row).or(self.layout.positions.get(*row)).copied(),
            Spot::Prototype(index) => marks.get(*index).map(|mark| mark.position),
            Spot::Point(at) => places_points.then(|| self.position_of_point(at)),
        };
        let line = |Line { path, kind, caption }: &Line<Spot>| {
            Some(Line {
                path: path.iter().map(position).collect::<Option<_>>()?,
                kind: *kind,
                caption: caption.clone(),
            })
        };
        let mut dendrogram = self.scene.dendrogram.clone();
        dendrogram
            .iter_mut()
            .flat_map(|drawn| &mut drawn.tree.nodes)
            .for_each(|node| node.height *= self.space.points.unit());
        let (tints, legend) = self.colouring();
        Picture {
            tints,
            legend,
            condensed: self.scene.condensed.clone(),
            labels: self.scene.labels.clone(),
            styles: if self.has_styles() { shown.styles.clone() } else { Vec::new() },
            blends: shown.blends.clone(),
            hulls: shown.hulls.iter().filter(|rows| rows.len() <= MOST_IN_HULL).cloned().collect(),
            lines: shown.lines.iter().filter_map(line).collect(),
            tags: shown.tags.iter().filter_map(|(spot, name)| Some((position(spot)?, name.clone()))).collect(),
            voronoi: self.voronoi(),
            row_reach: self.reach(shown.row_radius),
            edges: self.scene.edges.clone(),
            dendrogram,
            diamonds: self.space.points.distance() == Distance::Manhattan,
            marks,
            positions,
            ..Picture::default()
        }
    }

    pub(super) fn has_styles(&self) -> bool {
        self.scene.labels.len() <= MOST_STYLED
    }
}
