//! The rows as dots. There can be a million, so on screen they are stamped into pixels here.

use super::camera::View;
use super::style::{Colour, Look, SYMBOLS, outline};
use super::surface::{Path, Surface};
use std::collections::BTreeMap;

/// How much of its colour a row keeps while others are selected.
const DIMMED: f32 = 0.12;

pub struct Cloud<'a> {
    pub positions: &'a [[f32; 3]],
    /// What decides each row's colour and symbol. Rows without one have not arrived, and are not drawn.
    pub labels: &'a [i32],
    /// The rows' own colours, which replace those of their labels; usually empty.
    pub colours: &'a [[u8; 3]],
    pub selected: Option<&'a [bool]>,
    pub view: View,
    pub radius: f32,
    pub opacity: f32,
}

impl Cloud<'_> {
    fn dots(&self) -> impl Iterator<Item = ([f32; 2], i32, bool)> {
        let dimmed = |row: usize| self.selected.is_some_and(|selected| selected.get(row) != Some(&true));
        self.positions
            .iter()
            .zip(self.labels)
            .enumerate()
            .map(move |(row, (&position, &label))| (self.view.project(position), label, dimmed(row)))
    }

    pub fn rasterise(&self, look: &Look, pixels: &mut Vec<u32>) {
        const LOOKS: i32 = 65;
        let [width, height] = look.pixels().map(|side| side as usize);
        pixels.clear();
        pixels.resize(width * height, packed(look.paper()));
        let radius = self.radius * look.ratio;
        let reach = if radius < 0.8 { 0 } else { (1.42 * radius).ceil() as usize };
        let stamps: Vec<Vec<(usize, u32)>> = (0..SYMBOLS).map(|symbol| stamp(symbol, radius, reach, width)).collect();
        let colours: Vec<u32> = (-1..LOOKS).map(|label| packed(look.colour(label))).collect();
        let strengths =
            [if self.selected.is_some() { 0.95 } else { self.opacity }, DIMMED].map(|opacity| (256.0 * opacity) as u32);
        for (row, ([x, y], label, dimmed)) in self.dots().enumerate() {
            let (left, top) = ((x * look.ratio) as isize - reach as isize, (y * look.ratio) as isize - reach as isize);
            if left <= 0
                || top <= 0
                || left as usize >= width.saturating_sub(2 * reach)
                || top as usize >= height.saturating_sub(2 * reach)
            {
                continue;
            }
            let colour =
                self.colours.get(row).map_or(colours[(label % LOOKS + 1) as usize], |&own| packed(Colour(own)));
            let corner = top as usize * width + left as usize;
            for &(offset, coverage) in &stamps[label.max(0) as usize % SYMBOLS] {
                let pixel = &mut pixels[corner + offset];
                *pixel = blended(*pixel, colour, (coverage * strengths[usize::from(dimmed)]) >> 8);
            }
        }
    }

    /// The same dots as paths, leaving out those that would fall on an equal one.
    pub fn trace(&self, look: &Look, surface: &mut dyn Surface) {
        let mut paths: BTreeMap<(bool, i32), Path> = BTreeMap::new();
        let mut drawn = std::collections::HashSet::new();
        for (at, label, dimmed) in
            self.dots().filter(|([x, y], ..)| (0.0..look.width).contains(x) && (0.0..look.height).contains(y))
        {
            if drawn.insert((at.map(|along| along as i32), label)) {
                paths.entry((!dimmed, label)).or_default().symbol(label.max(0) as usize, at, self.radius);
            }
        }
        for ((bright, label), path) in paths {
            surface.fill(&path, look.colour(label), if bright { self.opacity } else { DIMMED });
        }
    }
}

fn packed(Colour([red, green, blue]): Colour) -> u32 {
    u32::from_le_bytes([red, green, blue, 255])
}

/// `amount` is out of 256. Red and blue are blended in one multiplication.
#[inline]
fn blended(under: u32, over: u32, amount: u32) -> u32 {
    let channels = |mask: u32| (((over & mask) * amount + (under & mask) * (256 - amount)) >> 8) & mask;
    0xff00_0000 | channels(0x00ff_00ff) | channels(0x0000_ff00)
}

/// The pixels that a symbol covers: their offsets in an image `width` wide, and how much of each, out of 256.
fn stamp(symbol: usize, radius: f32, reach: usize, width: usize) -> Vec<(usize, u32)> {
    if reach == 0 {
        return vec![(0, 256)];
    }
    let corners = outline(symbol);
    let coverage = |x: f32, y: f32| {
        let inside = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| {
            let side = [b[0] - a[0], b[1] - a[1]];
            (side[0] * (y - radius * a[1]) - side[1] * (x - radius * a[0])) / side[0].hypot(side[1])
        });
        (256.0 * (inside.fold(f32::MAX, f32::min) + 0.5).clamp(0.0, 1.0)) as u32
    };
    let cells = (0..=2 * reach).flat_map(|y| (0..=2 * reach).map(move |x| (x, y)));
    let covered = cells.map(|(x, y)| (y * width + x, coverage(x as f32 - reach as f32, y as f32 - reach as f32)));
    covered.filter(|(_, coverage)| *coverage > 8).collect()
}
