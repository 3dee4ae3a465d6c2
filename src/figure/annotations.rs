//! What shows why a step went as it did: regions, outlines, lines and tags.

use super::Voronoi;
use super::camera::View;
use super::labels::Labels;
use super::style::Look;
use super::surface::{Lettering, Path, Pen, Surface};
use crate::cluster::{Line, LineKind};
use std::collections::BTreeMap;

type Pixel = [f32; 2];

pub fn draw_regions(surface: &mut dyn Surface, voronoi: &Voronoi, manhattan: bool, view: &View, look: &Look) {
    let [near, far] = [[0.0; 2], [look.width, look.height]].map(|corner| view.position_at(corner));
    let mut borders = Path::default();
    for (index, site) in voronoi.sites.iter().enumerate() {
        let reach = [0, 1].map(|axis| 1.6 * (near[axis] - site[axis]).abs().max((far[axis] - site[axis]).abs()));
        let corners =
            Vec::from_iter(voronoi.region(index, manhattan, reach).into_iter().map(|[x, y]| view.project([x, y, 0.0])));
        surface.fill(Path::default().polygon(corners.iter().copied()), look.colour(index as i32), 0.1);
        borders.polygon(corners);
    }
    surface.stroke(&borders, Pen::new(look.grey(0.45), look.enlarge));
}

/// The convex hull, by Andrew's monotone chain.
fn hull(mut points: Vec<Pixel>) -> Vec<Pixel> {
    points.sort_unstable_by(|a, b| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    let half = |points: &mut dyn Iterator<Item = &Pixel>| {
        let mut chain: Vec<Pixel> = Vec::new();
        for &[x, y] in points {
            while matches!(chain[..], [.., a, b] if (b[0] - a[0]) * (y - a[1]) <= (b[1] - a[1]) * (x - a[0])) {
                chain.pop();
            }
            chain.push([x, y]);
        }
        chain
    };
    [half(&mut points.iter()), half(&mut points.iter().rev())].concat()
}

/// A rounded outline around some `points`.
pub fn draw_hull(surface: &mut dyn Surface, points: Vec<Pixel>, margin: f32, look: &Look) {
    let around = |[x, y]: Pixel| {
        let turns = (0..16).map(|corner| (corner as f32 * std::f32::consts::TAU / 16.0).sin_cos());
        turns.map(move |(sin, cos)| [x + margin * cos, y + margin * sin])
    };
    let mut outline = Path::default();
    outline.polygon(hull(hull(points).into_iter().flat_map(around).collect()));
    surface.fill(&outline, look.ink(), 0.06);
    surface.stroke(&outline, Pen::new(look.grey(0.7), 1.3 * look.enlarge));
}

/// The `lines` that lie `above` the prototypes, or the others.
pub fn draw_lines(surface: &mut dyn Surface, lines: &[Line<[f32; 3]>], above: bool, view: &View, look: &Look) {
    let mut paths: BTreeMap<LineKind, Path> = BTreeMap::new();
    let lines = || lines.iter().filter(|line| (line.kind >= LineKind::Arrow) == above);
    for line in lines().filter(|line| line.path.len() > 1) {
        let (path, pixels) =
            (paths.entry(line.kind).or_default(), Vec::from_iter(line.path.iter().map(|&at| view.project(at))));
        path.line(pixels.iter().copied());
        match (line.kind, &pixels[..]) {
            (LineKind::Trail, [past @ .., _]) => {
                past.iter().for_each(|&at| _ = path.ellipse(at, [1.6 * look.enlarge; 2]))
            }
            (LineKind::Arrow | LineKind::Loading, &[from, [x, y]]) => {
                let (way, length) = ([x - from[0], y - from[1]], (x - from[0]).hypot(y - from[1]).max(1e-3));
                let [across, down] = way.map(|along| along / length * (7.0 * look.enlarge).min(0.8 * length));
                path.line([
                    [x - across - 0.6 * down, y - down + 0.6 * across],
                    [x, y],
                    [x - across + 0.6 * down, y - down - 0.6 * across],
                ]);
            }
            (LineKind::Dot, &[at, ..]) => _ = path.ellipse(at, [2.5 * look.enlarge; 2]),
            _ => {}
        }
    }
    for (kind, path) in paths {
        let (colour, width) = match kind {
            LineKind::Spoke(label) => (look.colour(label).towards(look.paper(), 0.5), 0.7),
            LineKind::Link => (look.grey(0.5), 0.8),
            LineKind::Band(..0) => (look.grey(0.8), 7.0),
            LineKind::Band(label) => (look.colour(label).towards(look.paper(), 0.6), 11.0),
            LineKind::Dot => (look.ink(), 5.0),
            LineKind::Trail => (look.ink(), 1.6),
            LineKind::Loading => (look.grey(0.7), 1.3),
            LineKind::Guide => (look.grey(0.55), 1.1),
            LineKind::Measure | LineKind::Arrow => (look.ink(), 2.2),
        };
        surface.stroke(&path, Pen { dashed: kind == LineKind::Guide, ..Pen::new(colour, width * look.enlarge) });
    }
}

/// The rings and names of the tags, and the lines' captions.
pub fn draw_words(
    surface: &mut dyn Surface,
    labels: &mut Labels,
    lines: &[Line<[f32; 3]>],
    tags: &[([f32; 3], String)],
    view: &View,
    look: &Look,
) {
    let radius = 11.0 * look.enlarge;
    for (position, _) in tags {
        surface.stroke(
            Path::default().ellipse(view.project(*position), [radius; 2]),
            Pen::new(look.ink(), 1.6 * look.enlarge),
        );
        labels.avoid(view.project(*position), radius);
    }
    for (position, name) in tags {
        labels.write(surface, name, view.project(*position), radius, labels.bold());
    }
    for Line { path, kind, caption } in lines {
        if let (Some(caption), &[from, to]) = (caption, &path[..]) {
            let lettering = if *kind == LineKind::Guide { Lettering::new(look, "middle") } else { labels.bold() };
            labels.write(
                surface,
                caption,
                view.project([0, 1, 2].map(|axis| from[axis].midpoint(to[axis]))),
                1.0,
                lettering,
            );
        }
    }
}
