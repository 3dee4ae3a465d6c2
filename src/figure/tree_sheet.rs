//! A tree on its side, with a line for each leaf: its limb, its name, its values and its cluster.

use super::Skeleton;
use super::frame_lines::ticks;
use super::style::Look;
use super::surface::{Lettering, Path, Pen, Surface};
use crate::words::{counted, shortened};
use std::ops::Range;

const LETTER: f32 = 6.6;
/// Lines lower than this have no room for a name.
const LEAST_NAMED: f32 = 7.5;
/// The heat map has this many shades on each side of the mean.
const SHADES: f32 = 8.0;

pub struct Leaf {
    pub name: String,
    /// For each column, from −1 to 1; NaN if missing.
    pub heats: Vec<f32>,
}

pub struct TreeSheet<'a> {
    pub skeleton: &'a Skeleton<'a>,
    pub leaves: Vec<Leaf>,
    pub columns: Vec<String>,
    pub labels: &'a [i32],
    pub selected: Option<&'a [bool]>,
    pub name_of_cluster: &'a dyn Fn(i32) -> String,
    pub look: Look,
    /// The height of a leaf's line.
    pub line: f32,
}

fn longest<'a>(texts: impl Iterator<Item = &'a String>, most: usize) -> f32 {
    LETTER * texts.map(|text| text.chars().count()).max().unwrap_or(0).min(most) as f32
}

impl TreeSheet<'_> {
    /// Where the names, the heat map and the clusters' bars begin.
    fn edges(&self) -> [f32; 3] {
        let (width, unit) = (self.look.width, self.look.enlarge);
        let bars = width - unit * if width / unit < 520.0 { 12.0 } else { 118.0 };
        let heat = bars - (30.0 * unit * self.columns.len() as f32).min(0.28 * width);
        let names = (12.0 + longest(self.leaves.iter().map(|leaf| &leaf.name), 30)) * unit;
        [heat - names.min(0.34 * width), heat, bars]
    }

    fn cell_width(&self) -> f32 {
        (self.edges()[2] - self.edges()[1] - 4.0) / self.columns.len() as f32
    }

    /// The height of the headings.
    pub fn head(&self) -> f32 {
        let columns = self.columns.iter().filter(|_| self.cell_width() >= 9.0 * self.look.enlarge);
        (8.0 + longest(columns, 16)).max(52.0) * self.look.enlarge
    }

    pub fn height(&self) -> f32 {
        self.head() + self.line * self.leaves.len() as f32 + 6.0
    }

    /// Where a height lies across the sheet.
    pub fn x(&self, height: f64) -> f32 {
        4.0 + (self.edges()[0] - 4.0) * (1.0 - (height / self.skeleton.top().unwrap_or(1.0)) as f32)
    }

    fn y(&self, rank: f64) -> f32 {
        self.head() + self.line * rank as f32
    }

    /// Boxes as left, top, right and bottom, each with the range of the order that a click in it selects.
    pub fn targets(&self) -> Vec<([f32; 4], Range<usize>)> {
        let (head, [names, ..], top) = (self.head(), self.edges(), self.skeleton.top().unwrap_or(1.0));
        let lines = self.skeleton.leaves.iter().zip(0..).map(|(leaf, rank)| {
            (
                [names, head + self.line * rank as f32, self.look.width, head + self.line * (rank + 1) as f32],
                leaf.clone(),
            )
        });
        let limbs = self.skeleton.limbs().into_iter().map(|limb| {
            let ([[rank, foot], [_, knee], _], x) =
                (limb.path, |height: f64| 4.0 + (names - 4.0) * (1.0 - (height / top) as f32));
            let y = head + self.line * rank as f32;
            ([x(knee) + 1.0, y - 6.0, x(foot) + 1.0, y + 6.0], limb.part)
        });
        lines.chain(limbs).collect()
    }

    /// The scale of heights, the cut's handle and the columns' names.
    pub fn draw_head(&self, surface: &mut dyn Surface) {
        let (look, head, unit, [names, heat, _]) = (&self.look, self.head(), self.look.enlarge, self.edges());
        surface.fill(Path::default().rectangle([0.0; 2], [look.width, head]), look.paper(), 1.0);
        let small = |anchor| Lettering { size: 11.0 * unit, ..Lettering::new(look, anchor) };
        for (height, label) in self.skeleton.top().map_or(Vec::new(), |top| ticks([0.0, top], names / unit / 70.0)) {
            surface.text(&label, [self.x(height).max(10.0), head - 9.0 * unit], small("middle"));
        }
        surface.text("Height", [names + 10.0 * unit, head - 9.0 * unit], small("start"));
        for (name, column) in self.columns.iter().zip(0..).filter(|_| self.cell_width() >= 9.0 * unit) {
            let at = [heat + self.cell_width() * (column as f32 + 0.5), head - 4.0];
            surface.text(&shortened(name, 16), at, Lettering { upwards: true, ..small("start") });
        }
        if let Some(x) = self.skeleton.cut().map(|height| self.x(height)) {
            let caption = Lettering { colour: look.ink(), bold: true, ..Lettering::new(look, "middle") };
            surface.text(
                &format!("↔ {}", counted(self.skeleton.drawn.clusters, "cluster")),
                [x.max(48.0 * unit), head - 30.0 * unit],
                caption,
            );
            surface.stroke(Path::default().line([[x, head - 21.0 * unit], [x, head]]), Pen::new(look.ink(), 1.5));
        }
    }

    fn draw_heat_map(&self, surface: &mut dyn Surface) {
        let (left, head, width) = (self.edges()[1], self.head(), self.cell_width());
        let size = [width, self.line].map(|side| if side > 6.0 { side - 1.0 } else { side + 0.2 });
        let mut paths = Vec::from_iter((0..=2 * SHADES as usize).map(|_| Path::default()));
        for (leaf, rank) in self.leaves.iter().zip(0..) {
            for (heat, column) in leaf.heats.iter().zip(0..).filter(|(heat, _)| !heat.is_nan()) {
                let corner = [left + width * column as f32, head + self.line * rank as f32];
                paths[(SHADES * (heat.clamp(-1.0, 1.0) + 1.0)).round() as usize].rectangle(corner, size);
            }
        }
        paths
            .iter()
            .zip(0..)
            .for_each(|(path, shade)| surface.fill(path, self.look.heat(shade as f32 / SHADES - 1.0), 1.0));
    }

    fn draw_clusters(&self, surface: &mut dyn Surface) {
        let (look, left, mut first) = (&self.look, self.edges()[2], 0);
        let labels = Vec::from_iter(self.skeleton.leaves.iter().map(|leaf| self.skeleton.label(leaf, self.labels)));
        let lettering =
            Lettering { colour: look.ink(), bold: true, size: 11.5 * look.enlarge, ..Lettering::new(look, "start") };
        for run in labels.chunk_by(|a, b| a == b) {
            let (top, height) = (self.y(first as f64), self.line * run.len() as f32);
            first += run.len();
            let Some(label) = run[0] else { continue };
            surface.fill(
                Path::default().rectangle([left, top], [7.0 * look.enlarge, height - 1.0]),
                look.colour(label),
                1.0,
            );
            if look.width - left < 50.0 || height < 0.9 * lettering.size || self.skeleton.drawn.fresh.is_some() {
                continue;
            }
            // The name stands at the top of its bar, a few words to a line.
            let mut lines: Vec<String> = Vec::new();
            for word in (self.name_of_cluster)(label).split_whitespace() {
                let is_full = lines.len() as f32 + 1.0 > height / (1.2 * lettering.size);
                match lines.last_mut() {
                    Some(line) if is_full || line.chars().count() + word.chars().count() < 14 => {
                        *line += &format!(" {word}")
                    }
                    _ => lines.push(word.into()),
                }
            }
            for (line, index) in lines.iter().zip(0..) {
                let at = [left + 11.0 * look.enlarge, top + 1.2 * lettering.size * (index as f32 + 0.45)];
                surface.text(&shortened(line, 14), at, lettering);
            }
        }
    }

    pub fn draw(&self, surface: &mut dyn Surface) {
        let (Self { skeleton, labels, selected, line, .. }, look) =
            (self, &Look { height: self.height(), ..self.look });
        let ([names, heat, _], head, top) = (self.edges(), self.head(), skeleton.top().unwrap_or(1.0));
        let pixel =
            |[rank, height]: [f64; 2]| [4.0 + (names - 4.0) * (1.0 - (height / top) as f32), head + line * rank as f32];
        surface.clear(look);
        for limb in skeleton.limbs() {
            surface.stroke(Path::default().line(limb.path.map(pixel)), skeleton.pen(&limb, labels, *selected, look));
        }
        let size = (0.92 * line).min(12.0 * look.enlarge);
        for ((leaf, range), rank) in self.leaves.iter().zip(&skeleton.leaves).zip(0..) {
            let (y, is_selected) =
                (head + line * (rank as f32 + 0.5), selected.is_some_and(|mask| skeleton.is_selected(range, mask)));
            if range.len() > 1 {
                let half = (0.4 * line).min(5.0);
                let colour = skeleton.label(range, labels).map_or(look.grey(0.55), |label| look.colour(label));
                surface.fill(
                    Path::default().polygon([[names - 8.0, y], [names + 3.0, y - half], [names + 3.0, y + half]]),
                    colour,
                    1.0,
                );
            }
            let colour = if selected.is_some() && !is_selected { look.grey(0.65) } else { look.ink() };
            let lettering = Lettering { colour, size, bold: is_selected, ..Lettering::new(look, "start") };
            if *line >= LEAST_NAMED {
                surface.text(
                    &shortened(&leaf.name, ((heat - names - 10.0) / (0.545 * size)) as usize),
                    [names + 6.0, y],
                    lettering,
                );
            }
        }
        self.draw_heat_map(surface);
        self.draw_clusters(surface);
        if let Some([x, _]) = skeleton.cut().map(|height| pixel([0.0, height])) {
            surface.stroke(
                Path::default().line([[x, head], [x, look.height]]),
                Pen { dashed: true, ..Pen::new(look.ink(), 1.5) },
            );
        }
        self.draw_head(surface);
    }
}
