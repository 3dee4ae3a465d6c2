//! What a reader compares its query with, in a column beside the map. They lie too close together to be shown in place.

use super::camera::View;
use super::marks::draw_glyphs;
use super::style::Look;
use super::surface::{Lettering, Path, Pen, Surface};
use crate::exhibit::Shades;
use crate::words::shortened;
use serde::{Deserialize, Serialize};

const LINE: f32 = 50.0;

/// A training row or a prototype.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Callout {
    pub position: [f32; 3],
    pub class: i32,
    pub shades: Option<Shades>,
    pub lines: [String; 2],
    /// Whether it gave the answer.
    pub strong: bool,
}

/// The width of the column.
pub fn width(callouts: &[Callout], look: &Look) -> f32 {
    match callouts.first() {
        None => 0.0,
        Some(first) => (look.enlarge * if first.shades.is_some() { 124.0 } else { 170.0 }).min(0.4 * look.width),
    }
}

pub fn draw(surface: &mut dyn Surface, callouts: &[Callout], view: &View, look: &Look) {
    let (left, line) = (look.width - width(callouts, look), LINE * look.enlarge);
    let listed = callouts.len().min((look.height / line) as usize);
    surface.fill(Path::default().rectangle([left, 0.0], [look.width, look.height]), look.paper(), 1.0);
    for (index, Callout { position, class, shades, lines, strong }) in callouts.iter().enumerate() {
        let (at, colour) = (view.project(*position), look.colour(*class));
        let pen = Pen::new(if *strong { look.ink() } else { look.grey(0.55) }, if *strong { 1.6 } else { 1.0 });
        surface.stroke(Path::default().ellipse(at, [5.0 * look.enlarge; 2]), pen);
        if index >= listed {
            continue;
        }
        let y = look.height / 2.0 + line * (index as f32 + 0.5 - listed as f32 / 2.0);
        let side = look.enlarge * if shades.is_some() { 36.0 } else { 12.0 };
        let middle = [left + 14.0 + side / 2.0, y];
        surface.stroke(Path::default().line([at, [left, y], [left + 12.0, y]]), pen);
        match shades {
            Some(shades) => draw_glyphs(surface, &[(middle, shades, colour)], side, look),
            None => surface.fill(Path::default().symbol(*class as usize, middle, side / 2.0), colour, 1.0),
        }
        let x = left + side + 22.0;
        let plain = Lettering::new(look, "start");
        for (text, (offset, lettering)) in
            lines.iter().zip([(-8.0, Lettering { colour: look.ink(), bold: true, ..plain }), (8.0, plain)])
        {
            let room = ((look.width - x) / (0.68 * lettering.size)) as usize;
            surface.text(&shortened(text, room), [x, y + offset * look.enlarge], lettering);
        }
    }
}
