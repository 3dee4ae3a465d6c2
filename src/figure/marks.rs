//! Prototypes and the edges between them.

use super::Regions;
use super::camera::View;
use super::style::{Colour, Look};
use super::surface::{Lettering, Path, Pen, Surface};
use super::{Mark, Picture};
use crate::cluster::Shape;
use std::collections::BTreeMap;

/// A mark with its position on screen and the label that colours it.
pub struct Placed<'a> {
    pub mark: &'a Mark,
    pub at: [f32; 2],
    pub label: i32,
}

pub fn draw(surface: &mut dyn Surface, marks: &[Placed], picture: &Picture, view: &View, look: &Look) {
    let edges = &picture.edges;
    for Placed { mark, at, label } in marks {
        if let Some(outline) = outline(mark, *at, view, picture.diamonds) {
            surface.fill(&outline, look.colour(*label), 0.08);
            surface.stroke(&outline, Pen::new(look.colour(*label), if mark.fresh { 2.5 } else { 1.3 }));
        }
    }
    for weak in [true, false] {
        let mut lines = Path::default();
        for edge in edges.iter().filter(|edge| edge.weak == weak) {
            lines.line(edge.ends.map(|end| marks[end].at));
        }
        let crowded = edges.len() > 3 * marks.len();
        let strength = if weak || crowded { 0.35 } else { 0.75 };
        surface.stroke(&lines, Pen { dashed: weak, ..Pen::new(look.grey(strength), (0.6 + strength) * look.enlarge) });
    }
    draw_bodies(surface, marks, look);
    for Placed { mark, at, .. } in marks {
        if mark.fresh && mark.reach.is_none() {
            surface.stroke(Path::default().ellipse(*at, [19.0 * look.enlarge; 2]), Pen::new(look.ink(), 2.0));
        }
        if let Some(caption) = &mark.caption {
            caption_above(surface, caption, *at, 19.0, look);
        }
    }
}

/// A mark's sphere, or the ellipse at two standard deviations.
fn outline(mark: &Mark, [x, y]: [f32; 2], view: &View, diamonds: bool) -> Option<Path> {
    let mut path = Path::default();
    match mark.reach.map(|reach| view.pixels(reach)) {
        Some([across, up]) if diamonds => path.polygon([[x - across, y], [x, y - up], [x + across, y], [x, y + up]]),
        Some(radii) => path.ellipse([x, y], radii),
        None if mark.spread.is_empty() => return None,
        None => {
            let ends = mark
                .spread
                .iter()
                .map(|offset| view.project([0, 1, 2].map(|axis| mark.position[axis] + 2.0 * offset[axis])));
            let [xx, xy, yy] = ends.fold([1e-3, 0.0, 1e-3], |[xx, xy, yy], [u, v]| {
                [xx + (u - x).powi(2), xy + (u - x) * (v - y), yy + (v - y).powi(2)]
            });
            let (across, slant, up) = (xx.sqrt(), xy / xx.sqrt(), (yy - xy * xy / xx).max(0.0).sqrt());
            let turns = (0..64).map(|corner| (corner as f32 * std::f32::consts::TAU / 64.0).sin_cos());
            path.polygon(turns.map(|(sin, cos)| [x + across * cos, y + slant * cos + up * sin]))
        }
    };
    Some(path)
}

pub fn caption_above(surface: &mut dyn Surface, caption: &str, [x, y]: [f32; 2], height: f32, look: &Look) {
    let half_width = 3.4 * look.enlarge * caption.chars().count() as f32;
    let at = [x.min(look.width - half_width).max(half_width), (y - height * look.enlarge).max(9.0)];
    surface.text(caption, at, Lettering { colour: look.ink(), bold: true, ..Lettering::new(look, "middle") });
}

/// What is being read: its picture in a halo, or else a cross.
pub fn draw_query(surface: &mut dyn Surface, at: [f32; 2], shades: &[u8], caption: &str, look: &Look) {
    let ([x, y], side) = (at, 40.0 * look.enlarge);
    if shades.is_empty() {
        let cross = [[[x - 9.0, y], [x + 9.0, y]], [[x, y - 9.0], [x, y + 9.0]]];
        surface.stroke(Path::default().line(cross[0]).line(cross[1]), Pen::new(look.ink(), 3.0));
    } else {
        surface.fill(Path::default().ellipse(at, [side; 2]), look.ink(), 0.16);
        draw_glyphs(surface, &[(at, shades, look.ink())], side, look);
    }
    caption_above(surface, caption, at, if shades.is_empty() { 19.0 } else { 33.0 }, look);
}

/// Marks with a picture show it where there is room, and are symbols elsewhere.
fn draw_bodies(surface: &mut dyn Surface, marks: &[Placed], look: &Look) {
    let side = (look.width.min(look.height) / 19.0).clamp(16.0, 32.0)
        * look.enlarge
        * if marks.len() <= 30 { 1.25 } else { 1.0 };
    let mut tiles: Vec<&Placed> = Vec::new();
    let mut symbols: BTreeMap<[u8; 3], Path> = BTreeMap::new();
    let mut rings = Path::default();
    for placed in marks {
        let clear_of = |other: &&Placed| (0..2).any(|axis| (other.at[axis] - placed.at[axis]).abs() > side + 5.0);
        if placed.mark.shades.is_some() && placed.mark.shape != Shape::Ghost && tiles.iter().all(clear_of) {
            tiles.push(placed);
            continue;
        }
        if placed.mark.shape == Shape::Ring {
            rings.ellipse(placed.at, [6.0 * look.enlarge; 2]);
            continue;
        }
        let radius = match placed.mark.shape {
            Shape::Centre if marks.len() <= 40 && placed.mark.reach.is_none() => 8.5,
            Shape::Node => 3.6,
            _ => 5.5,
        };
        symbols.entry(placed.mark.colour.unwrap_or(look.colour(placed.label).0)).or_default().symbol(
            placed.label.max(0) as usize,
            placed.at,
            radius * look.enlarge,
        );
    }
    surface.stroke(&rings, Pen::new(look.ink(), 1.0));
    let large = marks.first().is_some_and(|placed| placed.mark.shape != Shape::Node);
    for (colour, path) in symbols {
        if large {
            surface.stroke(&path, Pen::new(look.paper(), 6.0));
        }
        surface.fill(&path, Colour(colour), 1.0);
        surface.stroke(&path, Pen::new(look.ink(), if large { 2.0 } else { 1.1 }));
    }
    let tiles =
        tiles.iter().filter_map(|placed| Some((placed.at, placed.mark.shades.as_deref()?, look.colour(placed.label))));
    draw_glyphs(surface, &tiles.collect::<Vec<_>>(), side, look);
}

/// 8×8 pictures with coloured rims. All cells of one shade are one path.
pub fn draw_glyphs(surface: &mut dyn Surface, glyphs: &[([f32; 2], &[u8], Colour)], side: f32, look: &Look) {
    const LEVELS: usize = 6;
    // Cells on whole device pixels have no seams between them.
    let snapped = |length: f32| (length * look.ratio).round() / look.ratio;
    let cell = snapped(side / 8.0);
    let mut levels: [Path; LEVELS] = Default::default();
    for &(at, shades, rim) in glyphs {
        let [left, top] = at.map(|middle| snapped(middle - 4.0 * cell));
        let mut card = Path::default();
        card.rectangle([left - 2.0, top - 2.0], [8.0 * cell + 4.0; 2]);
        surface.fill(&card, look.paper(), 1.0);
        surface.stroke(&card, Pen::new(rim, 2.0));
        for (index, &shade) in shades.iter().enumerate() {
            if let Some(level) = ((usize::from(shade) * LEVELS + 127) / 255).checked_sub(1) {
                levels[level].rectangle([left + (index % 8) as f32 * cell, top + (index / 8) as f32 * cell], [cell; 2]);
            }
        }
    }
    for (level, path) in levels.iter().enumerate().filter(|_| !glyphs.is_empty()) {
        surface.fill(path, look.grey((level + 1) as f32 / LEVELS as f32), 1.0);
    }
}

/// Pale colour for what a reader answers, paler inside its margins. A run of equal cells is one rectangle.
pub fn draw_regions(surface: &mut dyn Surface, regions: &Regions, view: &View, look: &Look) {
    let mut paths: BTreeMap<(u32, bool), Path> = BTreeMap::new();
    let corner = |column: usize, line: usize| {
        view.project([
            regions.corner[0] + column as f32 * regions.cell[0],
            regions.corner[1] + line as f32 * regions.cell[1],
            0.0,
        ])
        .map(f32::round)
    };
    for (line, answers) in regions.answers.chunks(regions.across).enumerate() {
        let mut start = 0;
        for run in answers.chunk_by(|a, b| a == b) {
            let (from, to) = (corner(start, line + 1), corner(start + run.len(), line));
            paths.entry(run[0]).or_default().rectangle(from, [to[0] - from[0], to[1] - from[1]]);
            start += run.len();
        }
    }
    for ((class, in_margin), path) in paths {
        surface.fill(&path, look.colour(class as i32), if in_margin { 0.09 } else { 0.24 });
    }
}
