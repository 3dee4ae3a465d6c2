//! The rows as dots. There can be a million, so on screen they are stamped into pixels here.

use super::camera::View;
use super::style::{Colour, Look, SYMBOLS, outline};
use super::surface::{Path, Pen, Surface};
use crate::cluster::RowStyle;
use std::collections::BTreeMap;

/// How much of its colour a row keeps while others are selected.
const DIMMED: f32 = 0.12;
const LOOKS: i32 = 65;

pub struct Cloud<'a> {
    pub positions: &'a [[f32; 3]],
    /// What decides each row's colour and symbol. Rows without one have not arrived, and are not drawn.
    pub labels: &'a [i32],
    /// The rows' own colours, which replace those of their labels; usually empty, like the next two.
    pub colours: &'a [[u8; 3]],
    pub styles: &'a [RowStyle],
    pub blends: &'a [[[u16; 2]; 2]],
    pub selected: Option<&'a [bool]>,
    pub view: View,
    pub radius: f32,
    pub opacity: f32,
}

/// The pixels that a dot covers: their offsets from its corner, and how much of each, out of 256.
struct Stamp {
    reach: usize,
    pixels: Vec<(usize, u32)>,
}

impl Cloud<'_> {
    fn dots(&self) -> impl Iterator<Item = ([f32; 2], i32, RowStyle, bool)> {
        self.positions.iter().zip(self.labels).enumerate().map(|(row, (&position, &label))| {
            let dimmed = self.selected.is_some_and(|selected| selected.get(row) != Some(&true));
            let style = self.styles.get(row).copied().unwrap_or_default();
            (self.view.project(position), if style == RowStyle::Grey { -1 } else { label }, style, dimmed)
        })
    }

    #[inline]
    fn colour(&self, row: usize, label: i32, palette: &[u32]) -> u32 {
        let of = |label: i32| colour_of(label, palette);
        match (self.colours.get(row), self.blends.get(row)) {
            (Some(&own), _) => packed(Colour(own)),
            (_, Some(&[[second, share], [third, rest]])) => {
                let (share, rest) = (u32::from(share), u32::from(rest));
                blended(blended(of(label), of(second.into()), 256 * share / (256 - rest)), of(third.into()), rest)
            }
            _ => of(label),
        }
    }

    fn radius_of(&self, style: RowStyle) -> f32 {
        match style {
            RowStyle::Sized(size) => self.radius * (0.25 + 1.5 * f32::from(size) / f32::from(RowStyle::LARGEST)),
            RowStyle::Hollow | RowStyle::Cross => (1.1 * self.radius).max(2.0),
            _ => self.radius,
        }
    }

    fn ring_radius(&self) -> f32 {
        1.4 * self.radius + 2.0
    }

    /// How thick outlines, crosses and rings are.
    fn line_width(&self) -> f32 {
        (0.3 * self.radius).max(1.1)
    }

    pub fn rasterise(&self, look: &Look, pixels: &mut Vec<u32>) {
        let [width, height] = look.pixels().map(|side| side as usize);
        pixels.clear();
        pixels.resize(width * height, packed(look.paper()));
        let mut put = |stamp: &Stamp, [x, y]: [f32; 2], colour: u32, strength: u32| {
            let [left, top] = [x, y].map(|along| (along * look.ratio) as isize - stamp.reach as isize);
            let fits =
                |corner: isize, side: usize| corner > 0 && (corner as usize) < side.saturating_sub(2 * stamp.reach);
            if fits(left, width) && fits(top, height) {
                let corner = top as usize * width + left as usize;
                for &(offset, coverage) in &stamp.pixels {
                    let pixel = &mut pixels[corner + offset];
                    *pixel = blended(*pixel, colour, (coverage * strength) >> 8);
                }
            }
        };
        let (palette, line) = (palette(look), self.line_width() * look.ratio);
        let stamps =
            |style| std::array::from_fn(|symbol| stamp(symbol, style, self.radius_of(style) * look.ratio, line, width));
        let (plain, mut styled): ([Stamp; SYMBOLS], BTreeMap<_, [Stamp; SYMBOLS]>) =
            (stamps(RowStyle::Plain), BTreeMap::new());
        let strengths =
            [if self.selected.is_some() { 0.95 } else { self.opacity }, DIMMED].map(|opacity| (256.0 * opacity) as u32);
        let symbol = |label: i32| label.max(0) as usize % SYMBOLS;
        // The largest data have nothing but labels, and looking for the rest costs them a third of their frames.
        if self.styles.is_empty() && self.blends.is_empty() && self.colours.is_empty() && self.selected.is_none() {
            if plain[0].reach == 0 {
                return self.speckle(look, &palette, strengths[0], pixels);
            }
            for (&position, &label) in self.positions.iter().zip(self.labels) {
                put(&plain[symbol(label)], self.view.project(position), colour_of(label, &palette), strengths[0]);
            }
            return;
        }
        for (row, (at, label, style, dimmed)) in self.dots().enumerate() {
            let own =
                if style == RowStyle::Plain { &plain } else { styled.entry(style).or_insert_with(|| stamps(style)) };
            put(&own[symbol(label)], at, self.colour(row, label, &palette), strengths[usize::from(dimmed)]);
        }
        if styled.contains_key(&RowStyle::Ringed) {
            let ring = stamp(0, RowStyle::Hollow, self.ring_radius() * look.ratio, line, width);
            self.dots()
                .filter(|dot| dot.2 == RowStyle::Ringed)
                .for_each(|(at, ..)| put(&ring, at, packed(look.ink()), 220));
        }
    }

    /// Dots of one pixel each. Their places are found first, in a loop that the compiler turns into vector code.
    fn speckle(&self, look: &Look, palette: &[u32], strength: u32, pixels: &mut [u32]) {
        const BATCH: usize = 256;
        let ([width, height], ratio, view) = (look.pixels(), look.ratio, self.view);
        let mut places = [0; BATCH];
        for (positions, labels) in self.positions.chunks(BATCH).zip(self.labels.chunks(BATCH)) {
            for (place, &position) in places.iter_mut().zip(positions) {
                // What lies left of the picture or above it wraps round, and so fails the same test.
                let [left, top] = view.project(position).map(|along| (along * ratio) as i32 as u32);
                let is_inside = (1..width).contains(&left) & (1..height).contains(&top);
                *place = if is_inside { top * width + left } else { 0 };
            }
            for (&place, &label) in places[..positions.len()].iter().zip(labels).filter(|(place, _)| **place != 0) {
                let pixel = &mut pixels[place as usize];
                *pixel = blended(*pixel, colour_of(label, palette), strength);
            }
        }
    }

    /// The same dots as paths, leaving out those that would fall on an equal one.
    pub fn trace(&self, look: &Look, surface: &mut dyn Surface) {
        let (mut paths, mut rings, palette) = (BTreeMap::<_, Path>::new(), Path::default(), palette(look));
        let mut drawn = std::collections::HashSet::new();
        for (row, (at @ [x, y], label, style, dimmed)) in self.dots().enumerate() {
            let (colour, radius) = (self.colour(row, label, &palette), self.radius_of(style));
            if !(0.0..look.width).contains(&x)
                || !(0.0..look.height).contains(&y)
                || !drawn.insert(([x as i32, y as i32], label))
            {
                continue;
            }
            let path = paths.entry((!dimmed, matches!(style, RowStyle::Hollow | RowStyle::Cross), colour)).or_default();
            match style {
                RowStyle::Cross => [radius, -radius]
                    .iter()
                    .for_each(|down| _ = path.line([[x - radius, y - down], [x + radius, y + down]])),
                _ => _ = path.symbol(label.max(0) as usize, at, radius),
            }
            if style == RowStyle::Ringed {
                rings.ellipse(at, [self.ring_radius(); 2]);
            }
        }
        for ((bright, is_line, colour), path) in paths {
            let ([red, green, blue, _], opacity) = (colour.to_le_bytes(), if bright { self.opacity } else { DIMMED });
            match is_line {
                true => surface.stroke(
                    &path,
                    Pen::new(look.paper().towards(Colour([red, green, blue]), opacity), self.line_width()),
                ),
                false => surface.fill(&path, Colour([red, green, blue]), opacity),
            }
        }
        surface.stroke(&rings, Pen::new(look.ink(), self.line_width()));
    }
}

fn palette(look: &Look) -> Vec<u32> {
    (-1..LOOKS).map(|label| packed(look.colour(label))).collect()
}

#[inline]
fn colour_of(label: i32, palette: &[u32]) -> u32 {
    palette[(label % LOOKS + 1) as usize]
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

/// A `symbol` in an image `width` wide. Outlines and crosses are one `line` thick.
fn stamp(symbol: usize, style: RowStyle, radius: f32, line: f32, width: usize) -> Stamp {
    if radius < 0.8 {
        return Stamp { reach: 0, pixels: vec![(0, 256)] };
    }
    let (corners, reach) = (outline(symbol), (1.42 * radius).ceil() as usize);
    let coverage = |x: f32, y: f32| {
        let sides = corners.iter().zip(corners.iter().cycle().skip(1)).map(|(a, b)| {
            let side = [b[0] - a[0], b[1] - a[1]];
            (side[0] * (y - radius * a[1]) - side[1] * (x - radius * a[0])) / side[0].hypot(side[1])
        });
        let inside = sides.fold(f32::MAX, f32::min);
        let depth = match style {
            RowStyle::Hollow => inside.min(line - inside),
            RowStyle::Cross => {
                (line / 2.0 - (x.abs() - y.abs()).abs() / 2f32.sqrt()).min(radius - x.abs().max(y.abs()))
            }
            _ => inside,
        };
        (256.0 * (depth + 0.5).clamp(0.0, 1.0)) as u32
    };
    let cells = (0..=2 * reach).flat_map(|y| (0..=2 * reach).map(move |x| (x, y)));
    let covered = cells.map(|(x, y)| (y * width + x, coverage(x as f32 - reach as f32, y as f32 - reach as f32)));
    Stamp { reach, pixels: covered.filter(|(_, coverage)| *coverage > 8).collect() }
}
