//! The map: rows, prototypes and the user's drawing.

use super::camera::{Camera, View};
use super::cloud::Cloud;
use super::frame_lines;
use super::marks::{self, Placed};
use super::style::Look;
use super::surface::{Path, Pen, Surface};
use crate::cluster::Shape;
use crate::exhibit::Shades;
use crate::workbench::{Layout, Picture};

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
    pub selected: Option<Vec<bool>>,
    pub pointed_row: Option<usize>,
    pub drawing: Option<([f32; 3], Shades)>,
}

impl MapFigure {
    pub fn view(&self) -> View {
        self.camera.view(&self.layout, &self.look)
    }

    /// Keeps the camera if rows were only added.
    pub fn lay_out(&mut self, layout: Layout) {
        if layout.extent != self.layout.extent {
            (self.camera, self.picture, self.pointed_row) = Default::default();
        }
        self.layout = layout;
    }

    pub fn show(&mut self, picture: Picture) {
        self.before = self.picture.marks.iter().map(|mark| mark.place).collect();
        // Removing a node renumbers another, which must not fly across the map.
        if picture.marks.len() < self.before.len() {
            self.before.clear();
        }
        self.picture = picture;
    }

    fn placed_marks(&self, view: &View) -> Vec<Placed<'_>> {
        let placed = self.picture.marks.iter().enumerate().map(|(index, mark)| {
            let from = self.before.get(index).filter(|_| mark.shape != Shape::Ghost).unwrap_or(&mark.place);
            let place = [0, 1, 2].map(|axis| from[axis] + self.glide * (mark.place[axis] - from[axis]));
            let label = if self.by_class { mark.class.map_or(-1, |class| class as i32) } else { mark.cluster };
            Placed { mark, at: view.project(place), label }
        });
        placed.collect()
    }

    pub fn draw(&self, surface: &mut dyn Surface) {
        let (look, view, arrived) = (&self.look, self.view(), self.picture.labels.len());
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
            places: &self.layout.places,
            labels,
            selected: self.selected.as_deref(),
            view,
            radius,
            opacity,
        });

        for (name, &place) in self.layout.names.iter().zip(&self.layout.places).take(arrived) {
            marks::caption_above(surface, name, view.project(place), 15.0, look);
        }
        marks::draw(surface, &self.placed_marks(&view), &self.picture.edges, &view, look);
        if let Some(&place) = self.pointed_row.and_then(|row| self.layout.places.get(row)) {
            surface.stroke(Path::default().ellipse(view.project(place), [radius + 4.0; 2]), Pen::new(look.ink(), 2.0));
        }
        if let Some((place, shades)) = &self.drawing {
            let (at, side) = (view.project(*place), 40.0 * look.enlarge);
            surface.fill(Path::default().ellipse(at, [side; 2]), look.ink(), 0.16);
            marks::draw_glyphs(surface, &[(at, shades, look.ink())], side, look);
            marks::caption_above(surface, "Your drawing", at, 33.0, look);
        }
        frame_lines::draw(surface, &self.layout, &view, look);
    }

    /// The row nearest to a pixel, if one is near.
    pub fn row_at(&self, pixel: [f32; 2]) -> Option<usize> {
        nearest_within(self.view(), self.layout.places.iter().take(self.picture.labels.len()).copied(), pixel, 12.0)
    }
}

fn nearest_within(view: View, places: impl Iterator<Item = [f32; 3]>, [x, y]: [f32; 2], reach: f32) -> Option<usize> {
    let costs = places.map(|place| view.project(place)).map(|at| (at[0] - x).powi(2) + (at[1] - y).powi(2));
    costs
        .enumerate()
        .filter(|(_, cost)| *cost <= reach * reach)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}
