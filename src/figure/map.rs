//! The map: rows, prototypes and the user's drawing.

use super::annotations;
use super::callouts::{self, Callout};
use super::camera::{Camera, View};
use super::cloud::Cloud;
use super::frame_lines;
use super::labels::Labels;
use super::marks::{self, Placed};
use super::names;
use super::style::{Look, ramp};
use super::surface::{Lettering, Path, Pen, Surface, Svg};
use super::{Layout, Legend, Picture, Selection, Voronoi};
use crate::cluster::{Line, Shape, Subject};
use crate::exhibit::Shades;

#[derive(Default)]
pub struct MapFigure {
    pub layout: Layout,
    pub picture: Picture,
    pub camera: Camera,
    pub look: Look,
    pub by_class: bool,
    /// Where the marks were before this step, and how far they have glided from there, from 0 to 1.
    pub before: Vec<[f32; 3]>,
    pub glide: f32,
    /// The same for the regions' sites.
    pub sites_before: Vec<[f32; 3]>,
    pub selection: Option<Selection>,
    /// The rows that `selection` holds at this step.
    pub selected: Option<Vec<bool>>,
    pub pointed: Option<Subject>,
    /// What the pointer is tracing, in pixels.
    pub outline: Vec<[f32; 2]>,
    /// What is being read: where it lands, its picture if it has one, and what to call it.
    pub query: Option<([f32; 3], Shades, String)>,
    pub callouts: Vec<Callout>,
    /// Places that a lesson's question is about, as the axes read there, with their captions.
    pub pins: Vec<([f64; 2], String)>,
    /// The rows' colours on the legend's scale.
    pub scaled_colours: Vec<[u8; 3]>,
    /// Only in a file, since the page has its own.
    pub printed_legend: Legend,
}

impl MapFigure {
    pub fn view(&self) -> View {
        self.camera.view(&self.layout, &self.beside_callouts())
    }

    fn beside_callouts(&self) -> Look {
        let height = self.look.height - self.printed_legend.height(&self.look);
        Look { width: self.look.width - callouts::width(&self.callouts, &self.look), height, ..self.look }
    }

    /// What is in view, at print size and with its legend.
    pub fn svg(&mut self) -> String {
        let (look, camera) = (self.look, self.camera);
        let classes = (0..).zip(self.layout.class_names.iter().cloned());
        self.printed_legend = if self.by_class { Legend::new("Class", classes) } else { self.picture.legend.clone() };
        let passing = (self.pointed.take(), std::mem::replace(&mut self.glide, 1.0));
        self.look = Look { height: Look::PRINT.height + self.printed_legend.height(&Look::PRINT), ..Look::PRINT };
        self.camera.resize((Look::PRINT.width / look.width).min(Look::PRINT.height / look.height));
        let svg = Svg::of(self.look, |svg| self.draw(svg));
        (self.look, self.camera, self.printed_legend, (self.pointed, self.glide)) =
            (look, camera, Legend::default(), passing);
        svg
    }

    /// Keeps the camera if rows were only added.
    pub fn lay_out(&mut self, layout: Layout) {
        if layout.extent != self.layout.extent {
            (self.camera, self.picture, self.pointed) = Default::default();
        }
        self.layout = layout;
    }

    pub fn show(&mut self, picture: Picture) {
        self.before = self.picture.marks.iter().map(|mark| mark.position).collect();
        // Removing a node renumbers another, which must not fly across the map.
        if picture.marks.len() < self.before.len() {
            self.before.clear();
        }
        self.sites_before = self.picture.voronoi.take().map_or(Vec::new(), |voronoi| voronoi.sites);
        let colour = |&tint: &i32| if tint < 0 { Look::PRINT.colour(-1).0 } else { ramp(tint as f32 / 255.0).0 };
        self.scaled_colours = picture.tints.iter().filter(|_| picture.legend.ends.is_some()).map(colour).collect();
        self.picture = picture;
        let selection = self.selection.take();
        self.select(selection);
    }

    /// Whether anything lies elsewhere than at the step before.
    pub fn has_glide(&self) -> bool {
        let mut marks = self.picture.marks.iter().zip(&self.before);
        let sites = self.picture.voronoi.iter().flat_map(|voronoi| &voronoi.sites);
        marks.any(|(mark, before)| mark.shape != Shape::Ghost && mark.position != *before)
            || sites.zip(&self.sites_before).any(|(site, before)| site != before)
    }

    pub fn select(&mut self, selection: Option<Selection>) {
        let mask = selection.as_ref().map(|selection| selection.mask(&self.picture.labels, &self.layout.classes));
        self.selected = mask.filter(|mask| mask.contains(&true));
        self.selection = selection;
    }

    /// Shows a map that is still forming.
    pub fn preview(&mut self, layout: Layout) {
        let labels = vec![-1; layout.positions.len()];
        *self = Self {
            by_class: true,
            layout,
            picture: Picture { labels, ..Picture::default() },
            look: self.look,
            ..Self::default()
        };
    }

    /// Where the rows are.
    fn positions(&self) -> &[[f32; 3]] {
        if self.picture.positions.is_empty() { &self.layout.positions } else { &self.picture.positions }
    }

    fn glided(&self, from: Option<&[f32; 3]>, to: [f32; 3]) -> [f32; 3] {
        from.map_or(to, |from| [0, 1, 2].map(|axis| from[axis] + self.glide * (to[axis] - from[axis])))
    }

    /// The lines, of which those that end at a mark follow it as it glides.
    fn glided_lines(&self) -> Vec<Line<[f32; 3]>> {
        let mut lines = self.picture.lines.clone();
        for end in lines.iter_mut().filter_map(|line| line.path.last_mut()).filter(|_| self.glide < 1.0) {
            let mark = self.picture.marks.iter().position(|mark| mark.position == *end && mark.shape == Shape::Centre);
            *end = self.glided(mark.and_then(|index| self.before.get(index)), *end);
        }
        lines
    }

    fn placed_marks(&self, view: &View) -> Vec<Placed<'_>> {
        let placed = self.picture.marks.iter().enumerate().map(|(index, mark)| {
            let position = self.glided(self.before.get(index).filter(|_| mark.shape != Shape::Ghost), mark.position);
            let label = if self.by_class { mark.class.map_or(-1, |class| class as i32) } else { mark.cluster };
            Placed { mark, at: view.project(position), label: if self.picture.tints.is_empty() { label } else { -1 } }
        });
        placed.collect()
    }

    pub fn draw(&self, surface: &mut dyn Surface) {
        let (look, view, arrived) = (&self.beside_callouts(), self.view(), self.picture.labels.len());
        let labels = match self.layout.classes.get(..arrived) {
            Some(classes) if self.by_class => bytemuck::cast_slice(classes),
            _ if !self.picture.tints.is_empty() && self.scaled_colours.is_empty() => &self.picture.tints,
            _ => &self.picture.labels[..],
        };
        let is_by_cluster = !self.by_class && self.picture.tints.is_empty();
        let room_per_row = (look.width * look.height / arrived.max(1) as f32).sqrt();
        let radius =
            (0.75 * (room_per_row * self.camera.magnification().sqrt()).sqrt() - 0.25).clamp(0.4, 6.5) * look.enlarge;
        let has_nodes = self.picture.marks.first().is_some_and(|mark| mark.shape == Shape::Node);
        let opacity = if has_nodes && arrived > 50 { 0.45 } else { 0.8 };
        surface.cloud(&Cloud {
            positions: self.positions(),
            styles: &self.picture.styles,
            blends: if is_by_cluster { &self.picture.blends } else { &[] },
            labels,
            colours: if self.scaled_colours.is_empty() { &self.layout.colours } else { &self.scaled_colours },
            selected: self.selected.as_deref(),
            view,
            radius,
            opacity,
        });

        if let Some(regions) = &self.picture.regions {
            marks::draw_regions(surface, regions, &view, look);
        }
        if let Some(Voronoi { sites, back }) = self.picture.voronoi.as_ref().filter(|_| is_by_cluster) {
            let sites = sites
                .iter()
                .enumerate()
                .map(|(index, &site)| self.glided(self.sites_before.get(index), site))
                .collect();
            annotations::draw_regions(surface, &Voronoi { sites, back: *back }, self.picture.diamonds, &view, look);
        }
        for rows in &self.picture.hulls {
            let points = rows.iter().map(|&row| view.project(self.positions()[row as usize])).collect();
            annotations::draw_hull(surface, points, radius + 6.0 * look.enlarge, look);
        }
        let (marks, lines) = (self.placed_marks(&view), self.glided_lines());
        marks::draw_cells(surface, &marks, &self.picture.heights, &view, look);
        annotations::draw_lines(surface, &lines, false, &view, look);
        let pictured = self.layout.shades.iter().zip(self.positions()).zip(labels);
        for ((shades, &position), &label) in pictured {
            marks::draw_glyphs(
                surface,
                &[(view.project(position), shades, look.colour(label))],
                24.0 * look.enlarge,
                look,
            );
        }
        for (position, caption) in &self.picture.captions {
            let lettering = Lettering {
                colour: look.ink(),
                bold: true,
                size: 18.0 * look.enlarge,
                ..Lettering::new(look, "middle")
            };
            surface.text(caption, view.project(*position), lettering);
        }
        marks::draw(surface, &marks, &self.picture, &view, look);
        annotations::draw_lines(surface, &lines, true, &view, look);
        self.draw_words(surface, &marks, &lines, radius, &view, look);
        if let Some(Subject::Row(row)) = self.pointed
            && let Some(at) = self.positions().get(row).map(|&position| view.project(position))
        {
            surface.stroke(Path::default().ellipse(at, [radius + 4.0; 2]), Pen::new(look.ink(), 2.0));
            if let Some(reach) = self.picture.row_reach {
                let disc = marks::disc(at, view.pixels(reach), self.picture.diamonds);
                surface.stroke(&disc, Pen { dashed: true, ..Pen::new(look.ink(), 1.5 * look.enlarge) });
            }
        }
        if !self.outline.is_empty() {
            let pen = Pen { dashed: true, ..Pen::new(look.ink(), 1.5) };
            surface.stroke(Path::default().polygon(self.outline.iter().copied()), pen);
        }
        frame_lines::draw(surface, &self.layout, &view, look);
        callouts::draw(surface, &self.callouts, &view, &self.look);
        self.printed_legend.draw(surface, &self.look);
        for (values, caption) in &self.pins {
            marks::draw_pin(surface, view.project(self.layout.position_of(*values)), caption, look);
        }
        if let Some((position, shades, caption)) = &self.query {
            marks::draw_query(surface, view.project(*position), shades, caption, look);
        }
    }

    fn draw_words(
        &self,
        surface: &mut dyn Surface,
        marks: &[Placed],
        lines: &[Line<[f32; 3]>],
        radius: f32,
        view: &View,
        look: &Look,
    ) {
        let (mut labels, body) = (Labels::new(look, view.margins), 11.0 * look.enlarge);
        let named = self.positions().iter().take(self.layout.names.len().min(self.picture.labels.len()));
        let pixels = Vec::from_iter(named.map(|&position| view.project(position)));
        pixels.iter().for_each(|&at| labels.avoid(at, 0.8 * radius));
        marks
            .iter()
            .filter(|placed| placed.mark.shape == Shape::Centre)
            .for_each(|placed| labels.avoid(placed.at, body));
        names::draw_arrows(surface, &mut labels, &self.layout, view, look);
        names::draw_names(surface, &mut labels, &self.layout.names, &pixels, self.selected.as_deref(), radius, look);
        annotations::draw_words(surface, &mut labels, lines, &self.picture.tags, view, look);
        for Placed { mark, at, .. } in marks {
            let gap = mark.reach.map_or(body * if mark.fresh { 1.8 } else { 1.0 }, |reach| {
                view.pixels(reach)[1].min(look.height / 4.0)
            });
            labels.write(surface, mark.caption.as_deref().unwrap_or(""), *at, gap, labels.bold());
        }
    }

    /// Whether a pixel lies within the axes.
    pub fn shows(&self, pixel: [f32; 2]) -> bool {
        Labels::new(&self.look, self.view().margins).is_in_view(pixel)
    }

    /// The centre under a pixel. The outer half of a small sphere is left to its rim.
    pub fn mark_at(&self, pixel: [f32; 2]) -> Option<usize> {
        let nearest = nearest_within(self.view(), self.picture.marks.iter().map(|mark| mark.position), pixel, 18.0);
        nearest.filter(|&index| self.stretch(index, pixel).is_none_or(|stretch| stretch < 0.5))
    }

    /// The sphere whose rim is under a pixel.
    pub fn rim_at(&self, pixel: [f32; 2]) -> Option<usize> {
        let from_centre = |index: usize| {
            let [x, y] = self.view().project(self.picture.marks[index].position);
            (pixel[0] - x).hypot(pixel[1] - y)
        };
        let is_near = |&index: &usize| {
            self.stretch(index, pixel).is_some_and(|stretch| (1.0 - stretch.recip()).abs() * from_centre(index) < 10.0)
        };
        (0..self.picture.marks.len()).find(is_near)
    }

    /// By how much a sphere must grow for its rim to pass through a pixel.
    fn stretch(&self, index: usize, pixel: [f32; 2]) -> Option<f32> {
        let (mark, view) = (self.picture.marks.get(index)?, self.view());
        let (at, reach) = (view.project(mark.position), view.pixels(mark.reach?));
        let [across, up] = [0, 1].map(|axis| ((pixel[axis] - at[axis]) / reach[axis]).abs());
        Some(if self.picture.diamonds { across + up } else { across.hypot(up) }).filter(|stretch| stretch.is_normal())
    }

    /// Lets a sphere's rim follow the pointer, and returns the factor that it changed by.
    pub fn drag_rim(&mut self, index: usize, pixel: [f32; 2]) -> f32 {
        let Some(stretch) = self.stretch(index, pixel) else { return 1.0 };
        self.picture.marks[index].reach.iter_mut().flatten().for_each(|reach| *reach *= stretch);
        stretch
    }

    /// Lets a centre follow the pointer.
    pub fn drag_mark(&mut self, index: usize, pixel: [f32; 2]) {
        let [x, y] = self.view().position_at(pixel);
        (self.before, self.picture.lines) = Default::default();
        self.picture.marks.iter_mut().skip(index).take(1).for_each(|mark| mark.position = [x, y, 0.0]);
    }

    /// Lets the cluster of a row follow the pointer from one pixel to another.
    pub fn drag_cluster(&mut self, row: usize, pixels: [[f32; 2]; 2]) {
        let ([from, to], label) =
            (pixels.map(|pixel| self.view().position_at(pixel)), self.picture.labels.get(row).copied());
        self.picture.positions = self.positions().to_vec();
        let own = self.picture.positions.iter_mut().zip(&self.picture.labels).filter(|(_, own)| Some(**own) == label);
        own.for_each(|(position, _)| (0..2).for_each(|axis| position[axis] += to[axis] - from[axis]));
    }

    /// The rows inside the traced outline, by the even–odd rule.
    pub fn rows_in_outline(&self) -> Vec<u32> {
        let view = self.view();
        let sides = || self.outline.iter().zip(self.outline.iter().cycle().skip(1));
        let is_inside = |[x, y]: [f32; 2]| {
            sides()
                .filter(|(a, b)| (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) / (b[1] - a[1]) * (b[0] - a[0]))
                .count()
                % 2
                == 1
        };
        (0..self.picture.labels.len() as u32)
            .filter(|&row| is_inside(view.project(self.positions()[row as usize])))
            .collect()
    }

    /// The row nearest to a pixel, if one is near.
    pub fn row_at(&self, pixel: [f32; 2]) -> Option<usize> {
        nearest_within(self.view(), self.positions().iter().take(self.picture.labels.len()).copied(), pixel, 12.0)
    }

    /// The centre or node right under a pixel, or else a row near it. A centre that stands on a row gives way to it.
    pub fn subject_at(&self, pixel: [f32; 2]) -> Option<Subject> {
        let (view, marks) = (self.view(), &self.picture.marks);
        // All of a lattice's cell belongs to its mark, while a gas leaves room for its edges.
        let tiles = if self.picture.heights.is_empty() { 0.75 } else { 1.2 };
        let reach = self.picture.tile.map_or(9.0 * self.look.enlarge, |side| tiles * view.pixels([side; 2])[0]);
        let mark = nearest_within(view, marks.iter().map(|mark| mark.position), pixel, reach);
        let (mark, row) = (mark.filter(|&mark| marks[mark].shape != Shape::Ghost), self.row_at(pixel));
        let is_shared = mark
            .zip(row)
            .is_some_and(|(mark, row)| view.project(marks[mark].position) == view.project(self.positions()[row]));
        mark.filter(|_| !is_shared).map(Subject::Prototype).or(row.map(Subject::Row))
    }

    /// The ends of the edge under a pixel.
    pub fn edge_at(&self, [x, y]: [f32; 2]) -> Option<[usize; 2]> {
        let view = self.view();
        let gap = |ends: [usize; 2]| {
            let [a, b] = ends.map(|end| view.project(self.picture.marks[end].position));
            let (across, down) = (b[0] - a[0], b[1] - a[1]);
            let along = (((x - a[0]) * across + (y - a[1]) * down) / (across * across + down * down)).clamp(0.0, 1.0);
            ((x - a[0] - along * across).hypot(y - a[1] - along * down), ends)
        };
        let near = self.picture.edges.iter().map(|edge| gap(edge.ends)).filter(|(gap, _)| *gap < 10.0);
        near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ends)| ends)
    }
}

fn nearest_within(
    view: View,
    positions: impl Iterator<Item = [f32; 3]>,
    [x, y]: [f32; 2],
    reach: f32,
) -> Option<usize> {
    let costs = positions.map(|position| view.project(position)).map(|at| (at[0] - x).powi(2) + (at[1] - y).powi(2));
    costs
        .enumerate()
        .filter(|(_, cost)| *cost <= reach * reach)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}
