//! What figures are drawn on, and SVG. A surface takes SVG path data, so that a thousand edges are one call.

use super::cloud::Cloud;
use super::style::{Colour, FONT, Look, outline};
use std::fmt::Write;

/// Paths are written in whole tenths of a pixel, which is much quicker than writing fractions.
pub const TENTHS: f32 = 10.0;

pub fn tenths(length: f32) -> i32 {
    (length.clamp(-1e6, 1e6) * TENTHS).round() as i32
}

#[derive(Default)]
pub struct Path(String);

impl Path {
    pub fn data(&self) -> &str {
        &self.0
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = [f32; 2]>) -> &mut Self {
        for (index, [x, y]) in points.into_iter().enumerate() {
            let _ = write!(self.0, "{}{} {}", if index == 0 { 'M' } else { 'L' }, tenths(x), tenths(y));
        }
        self
    }

    pub fn polygon(&mut self, corners: impl IntoIterator<Item = [f32; 2]>) -> &mut Self {
        self.line(corners).0.push('z');
        self
    }

    pub fn rectangle(&mut self, [x, y]: [f32; 2], size: [f32; 2]) -> &mut Self {
        let [width, height] = size.map(tenths);
        let _ = write!(self.0, "M{} {}h{width}v{height}h{}z", tenths(x), tenths(y), -width);
        self
    }

    pub fn ellipse(&mut self, [x, y]: [f32; 2], radii: [f32; 2]) -> &mut Self {
        let [across, up] = radii.map(tenths);
        let half = format!("a{across} {up} 0 1 0");
        let _ = write!(self.0, "M{} {}{half} {} 0{half} {} 0z", tenths(x) - across, tenths(y), 2 * across, -2 * across);
        self
    }

    pub fn symbol(&mut self, symbol: usize, [x, y]: [f32; 2], radius: f32) -> &mut Self {
        match symbol % super::style::SYMBOLS {
            0 => self.ellipse([x, y], [radius; 2]),
            _ => {
                self.polygon(outline(symbol).into_iter().map(|[across, down]| [x + radius * across, y + radius * down]))
            }
        }
    }
}

#[derive(Clone, Copy)]
pub struct Pen {
    pub colour: Colour,
    pub width: f32,
    pub dashed: bool,
}

impl Pen {
    pub fn new(colour: Colour, width: f32) -> Self {
        Self { colour, width, dashed: false }
    }
}

/// Text is centred vertically on its position, and has a rim of paper to stand out from the points.
#[derive(Clone, Copy)]
pub struct Lettering {
    pub colour: Colour,
    pub size: f32,
    /// "start", "middle" or "end".
    pub anchor: &'static str,
    pub upwards: bool,
    pub bold: bool,
}

impl Lettering {
    pub fn new(look: &Look, anchor: &'static str) -> Self {
        Self { colour: look.grey(0.75), size: 12.0 * look.enlarge, anchor, upwards: false, bold: false }
    }
}

pub trait Surface {
    /// Covers the figure with paper.
    fn clear(&mut self, look: &Look) {
        self.fill(Path::default().rectangle([0.0; 2], [look.width + 1.0, look.height + 1.0]), look.paper(), 1.0);
    }
    /// Clears the figure and draws the rows.
    fn cloud(&mut self, cloud: &Cloud);
    fn fill(&mut self, path: &Path, colour: Colour, opacity: f32);
    fn stroke(&mut self, path: &Path, pen: Pen);
    fn text(&mut self, text: &str, at: [f32; 2], lettering: Lettering);
}

pub struct Svg {
    body: String,
    look: Look,
}

impl Svg {
    pub fn new(look: Look) -> Self {
        Self { body: String::new(), look }
    }

    /// What `draw` puts on a figure of this `look`.
    pub fn of(look: Look, draw: impl FnOnce(&mut dyn Surface)) -> String {
        let mut svg = Self::new(look);
        draw(&mut svg);
        svg.finish()
    }

    pub fn finish(self) -> String {
        let Look { width, height, .. } = self.look;
        let (across, down, body) = (tenths(width), tenths(height), self.body);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {across} {down}" font-family="{FONT}" stroke-linejoin="round">{body}</svg>"#
        )
    }
}

impl Surface for Svg {
    fn cloud(&mut self, cloud: &Cloud) {
        let look = self.look;
        self.clear(&look);
        cloud.trace(&look, self);
    }

    fn fill(&mut self, path: &Path, colour: Colour, opacity: f32) {
        let _ = writeln!(self.body, r#"<path d="{}" fill="{colour}" fill-opacity="{opacity}"/>"#, path.0);
    }

    fn stroke(&mut self, path: &Path, Pen { colour, width, dashed }: Pen) {
        let dashes = if dashed { r#" stroke-dasharray="40""# } else { "" };
        let _ = writeln!(
            self.body,
            r#"<path d="{}" fill="none" stroke="{colour}" stroke-width="{}"{dashes}/>"#,
            path.0,
            tenths(width)
        );
    }

    fn text(&mut self, text: &str, [x, y]: [f32; 2], Lettering { colour, size, anchor, upwards, bold }: Lettering) {
        let text = text
            .replace(|letter: char| letter.is_control() || "\u{fffe}\u{ffff}".contains(letter), " ")
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        let _ = writeln!(
            self.body,
            r#"<text transform="translate({} {}) rotate({})" font-size="{}" font-weight="{}" text-anchor="{anchor}" dominant-baseline="central" fill="{colour}" stroke="{}" stroke-width="30" paint-order="stroke">{text}</text>"#,
            tenths(x),
            tenths(y),
            if upwards { -90 } else { 0 },
            tenths(size),
            if bold { 600 } else { 400 },
            self.look.paper()
        );
    }
}
