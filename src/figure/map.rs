//! The map: rows, prototypes and the user's drawing.

use super::callouts::{self, Callout};
use super::camera::{Camera, View};
use super::cloud::Cloud;
use super::frame_lines;
use super::marks::{self, Placed};
use super::style::Look;
use super::surface::{Lettering, Path, Pen, Surface};
use super::{Layout, Picture, Selection};
use crate::cluster::Shape;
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
    pub selection: Option<Selection>,
    /// The rows that `selection` holds at this step.
    pub selected: Option<Vec<bool>>,
    pub pointed_row: Option<usize>,
    /// What the pointer is tracing, in pixels.
    pub outline: Vec<[f32; 2]>,
    /// What is being read: where it lands, its picture if it has one, and what to call it.
    pub query: Option<([f32; 3], Shades, String)>,
    pub callouts: Vec<Callout>,
}

impl MapFigure {
    pub fn view(&self) -> View {
        self.camera.view(&self.layout, &self.beside_callouts())
    }

    fn beside_callouts(&self) -> Look {
        Look { width: self.look.width - callouts::width(&self.callouts, &self.look), ..self.look }
    }

    /// Keeps the camera if rows were only added.
    pub fn lay_out(&mut self, layout: Layout) {
        if layout.extent != self.layout.extent {
            (self.camera, self.picture, self.pointed_row) = Default::default();
        }
        self.layout = layout;
    }

    pub fn show(&mut self, picture: Picture) {
        self.before = self.picture.marks.iter().map(|mark| mark.position).collect();
        // Removing a node renumbers another, which must not fly across the map.
        if picture.marks.len() < self.before.len() {
            self.before.clear();
        }
        self.picture = picture;
        let selection = self.selection.take();
        self.select(selection);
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

    fn placed_marks(&self, view: &View) -> Vec<Placed<'_>> {
        let placed = self.picture.marks.iter().enumerate().map(|(index, mark)| {
            let from = self.before.get(index).filter(|_| mark.shape != Shape::Ghost).unwrap_or(&mark.position);
            let position = [0, 1, 2].map(|axis| from[axis] + self.glide * (mark.position[axis] - from[axis]));
            let label = if self.by_class { mark.class.map_or(-1, |class| class as i32) } else { mark.cluster };
            Placed { mark, at: view.project(position), label }
        });
        placed.collect()
    }

    pub fn draw(&self, surface: &mut dyn Surface) {
        let (look, view, arrived) = (&self.beside_callouts(), self.view(), self.picture.labels.len());
        let labels = match self.layout.classes.get(..arrived) {
            Some(classes) if self.by_class => bytemuck::cast_slice(classes),
            _ => &self.picture.labels[..],
        };
        let room_per_row = (look.width * look.height / arrived.max(1) as f32).sqrt();
        let radius =
            (0.75 * (room_per_row * self.camera.magnification().sqrt()).sqrt() - 0.25).clamp(0.4, 6.5) * look.enlarge;
        let has_nodes = self.picture.marks.first().is_some_and(|mark| mark.shape == Shape::Node);
        let opacity = if has_nodes && arrived > 50 { 0.5 } else { 0.8 };
        surface.cloud(&Cloud {
            positions: &self.layout.positions,
            labels,
            colours: &self.layout.colours,
            selected: self.selected.as_deref(),
            view,
            radius,
            opacity,
        });

        if let Some(regions) = &self.picture.regions {
            marks::draw_regions(surface, regions, &view, look);
        }
        for (name, &position) in self.layout.names.iter().zip(&self.layout.positions).take(arrived) {
            marks::caption_above(surface, name, view.project(position), 19.0, look);
        }
        let pictured = self.layout.shades.iter().zip(&self.layout.positions).zip(labels);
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
        marks::draw(surface, &self.placed_marks(&view), &self.picture, &view, look);
        if let Some(&position) = self.pointed_row.and_then(|row| self.layout.positions.get(row)) {
            surface
                .stroke(Path::default().ellipse(view.project(position), [radius + 4.0; 2]), Pen::new(look.ink(), 2.0));
        }
        if !self.outline.is_empty() {
            let pen = Pen { dashed: true, ..Pen::new(look.ink(), 1.5) };
            surface.stroke(Path::default().polygon(self.outline.iter().copied()), pen);
        }
        frame_lines::draw(surface, &self.layout, &view, look);
        callouts::draw(surface, &self.callouts, &view, &self.look);
        if let Some((position, shades, caption)) = &self.query {
            marks::draw_query(surface, view.project(*position), shades, caption, look);
        }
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
        self.before.clear();
        self.picture.marks.iter_mut().skip(index).take(1).for_each(|mark| mark.position = [x, y, 0.0]);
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
            .filter(|&row| is_inside(view.project(self.layout.positions[row as usize])))
            .collect()
    }

    /// The row nearest to a pixel, if one is near.
    pub fn row_at(&self, pixel: [f32; 2]) -> Option<usize> {
        nearest_within(self.view(), self.layout.positions.iter().take(self.picture.labels.len()).copied(), pixel, 12.0)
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
