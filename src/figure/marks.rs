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
            let colour = if mark.shape == Shape::Ghost { look.ink() } else { look.colour(*label) };
            surface.stroke(&outline, Pen::new(colour, look.enlarge * if mark.fresh { 2.5 } else { 1.5 }));
        }
    }
    // Edges fade in a few steps, so that each shade is one path.
    let mut lines: BTreeMap<(bool, u8), Path> = BTreeMap::new();
    for edge in edges {
        lines
            .entry((!edge.weak, (4.99 * (1.0 - edge.age)) as u8))
            .or_default()
            .line(edge.ends.map(|end| marks[end].at));
    }
    for ((holds, youth), path) in lines {
        let full = if edges.len() > 3 * marks.len() { 0.5 } else { 0.85 };
        let strength = (0.2 + 0.2 * f32::from(youth)) * if holds { full } else { 0.6 };
        surface.stroke(
            &path,
            Pen { dashed: !holds, ..Pen::new(look.grey(strength), (0.7 + 1.1 * strength) * look.enlarge) },
        );
    }
    draw_bodies(surface, marks, picture.tile.map(|side| view.pixels([side; 2])[0]), look);
    for Placed { mark, at, .. } in marks {
        if mark.fresh && mark.reach.is_none() {
            surface.stroke(Path::default().ellipse(*at, [19.0 * look.enlarge; 2]), Pen::new(look.ink(), 2.0));
        }
    }
}

/// All within a distance, which under Manhattan distance is a `diamond`.
pub fn disc([x, y]: [f32; 2], [across, up]: [f32; 2], diamond: bool) -> Path {
    let mut path = Path::default();
    match diamond {
        true => path.polygon([[x - across, y], [x, y - up], [x + across, y], [x, y + up]]),
        false => path.ellipse([x, y], [across, up]),
    };
    path
}

/// A unit square behind each mark, as dark as its height.
pub fn draw_cells(surface: &mut dyn Surface, marks: &[Placed], heights: &[f32], view: &View, look: &Look) {
    let side = view.pixels([1.0; 2])[0];
    for (Placed { at, .. }, height) in marks.iter().zip(heights) {
        let corner = at.map(|middle| (middle - side / 2.0).floor());
        surface.fill(Path::default().rectangle(corner, [side.ceil() + 1.0; 2]), look.grey(0.03 + 0.7 * height), 1.0);
    }
}

/// A mark's sphere, or the ellipse at two standard deviations.
fn outline(mark: &Mark, [x, y]: [f32; 2], view: &View, diamonds: bool) -> Option<Path> {
    let mut path = Path::default();
    match mark.reach.map(|reach| view.pixels(reach)) {
        Some(radii) => return Some(disc([x, y], radii, diamonds)),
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

fn caption_above(surface: &mut dyn Surface, caption: &str, [x, y]: [f32; 2], height: f32, look: &Look) {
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

/// A ring around a place.
pub fn draw_pin(surface: &mut dyn Surface, at: [f32; 2], caption: &str, look: &Look) {
    surface.stroke(Path::default().ellipse(at, [15.0 * look.enlarge; 2]), Pen::new(look.ink(), 2.5 * look.enlarge));
    surface.fill(Path::default().ellipse(at, [2.0 * look.enlarge; 2]), look.ink(), 1.0);
    caption_above(surface, caption, at, 26.0, look);
}

/// Marks with a picture show it where there is room, and are symbols elsewhere.
fn draw_bodies(surface: &mut dyn Surface, marks: &[Placed], tile: Option<f32>, look: &Look) {
    let usual = (look.width.min(look.height) / 19.0 / look.enlarge).clamp(16.0, 32.0) * look.enlarge;
    let side = tile.unwrap_or(usual * if marks.len() <= 30 { 1.25 } else { 1.0 });
    let mut tiles: Vec<&Placed> = Vec::new();
    let mut symbols: BTreeMap<(bool, [u8; 3]), Path> = BTreeMap::new();
    let mut rings = Path::default();
    for placed in marks {
        let clear_of = |other: &&Placed| (0..2).any(|axis| (other.at[axis] - placed.at[axis]).abs() > side + 5.0);
        if !placed.mark.profile.is_empty() {
            draw_profile(surface, placed, side, look);
            continue;
        }
        if placed.mark.shades.is_some()
            && placed.mark.shape != Shape::Ghost
            && (tile.is_some() || tiles.iter().all(clear_of))
        {
            tiles.push(placed);
            continue;
        }
        // The row in the middle of a disc keeps its own look.
        if placed.mark.shape == Shape::Ghost && placed.mark.reach.is_some() {
            continue;
        }
        if placed.mark.shape == Shape::Ring {
            rings.ellipse(placed.at, [6.0 * look.enlarge; 2]);
            continue;
        }
        let (Mark { shape, weight, colour, reach, .. }, own) = (placed.mark, look.colour(placed.label));
        // A node is a ring, unlike any row, whose area is its error.
        let (symbol, radius) = match shape {
            Shape::Node => (0, (2.6 + 4.4 * weight.unwrap_or(0.2).sqrt()) * if marks.len() > 200 { 0.7 } else { 1.0 }),
            Shape::Centre if marks.len() <= 40 && reach.is_none() => (placed.label.max(0) as usize, 8.5),
            _ => (placed.label.max(0) as usize, 5.5),
        };
        let is_ring = *shape == Shape::Node && colour.is_none();
        symbols.entry((is_ring, colour.unwrap_or(own.0))).or_default().symbol(symbol, placed.at, radius * look.enlarge);
    }
    surface.stroke(&rings, Pen::new(look.ink(), 1.0));
    for ((is_ring, colour), path) in symbols {
        let [rim, inside, line] = match is_ring {
            true => [look.ink(), look.paper(), Colour(colour)],
            false => [look.paper(), Colour(colour), look.ink()],
        };
        surface.stroke(&path, Pen::new(rim, look.enlarge * if is_ring { 3.8 } else { 5.0 }));
        surface.fill(&path, inside, 1.0);
        surface.stroke(&path, Pen::new(line, 2.0 * look.enlarge));
    }
    let tiles =
        tiles.iter().filter_map(|placed| Some((placed.at, placed.mark.shades.as_deref()?, look.colour(placed.label))));
    draw_glyphs(surface, &tiles.collect::<Vec<_>>(), side, look);
}

/// A card with a bar for each feature.
fn draw_profile(surface: &mut dyn Surface, Placed { mark, at: [x, y], label }: &Placed, side: f32, look: &Look) {
    let (left, width, mut card, mut bars) =
        (x - side / 2.0, side / mark.profile.len() as f32, Path::default(), Path::default());
    card.rectangle([left - 2.0, y - side / 2.0 - 2.0], [side + 4.0; 2]);
    surface.fill(&card, look.paper(), 1.0);
    surface.stroke(&card, Pen::new(look.colour(*label), 2.0));
    for (index, height) in mark.profile.iter().enumerate() {
        bars.rectangle([left + (index as f32 + 0.1) * width, *y], [0.8 * width, -height * side / 2.0]);
    }
    surface.fill(&bars, look.colour(*label), 1.0);
    surface.stroke(Path::default().line([[left, *y], [left + side, *y]]), Pen::new(look.grey(0.6), 0.8));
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
