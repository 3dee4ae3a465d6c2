//! Words in a figure, each put where it covers no earlier one.

use super::style::Look;
use super::surface::{Lettering, Surface};

type Pixel = [f32; 2];

/// The sides of a spot, as steps across and down.
const SIDES: [Pixel; 8] =
    [[0.0, -1.0], [0.0, 1.0], [1.0, 0.0], [-1.0, 0.0], [0.8, -0.9], [-0.8, -0.9], [0.8, 0.9], [-0.8, 0.9]];

pub struct Labels<'a> {
    look: &'a Look,
    /// The figure's left edge and its foot, inside the axes.
    corner: Pixel,
    /// The middle and half the size of all that is not to be covered.
    taken: Vec<[Pixel; 2]>,
}

impl<'a> Labels<'a> {
    pub fn new(look: &'a Look, margins: Pixel) -> Self {
        Self { look, corner: [margins[0], look.height - margins[1]], taken: Vec::new() }
    }

    pub fn bold(&self) -> Lettering {
        Lettering {
            colour: self.look.ink(),
            bold: true,
            size: 12.5 * self.look.enlarge,
            ..Lettering::new(self.look, "middle")
        }
    }

    /// Keeps words off a square around a spot.
    pub fn avoid(&mut self, at: Pixel, reach: f32) {
        self.taken.push([at, [reach; 2]]);
    }

    /// Writes `text` a `gap` from a spot that is in view, on the first side where it covers least.
    pub fn write(&mut self, surface: &mut dyn Surface, text: &str, at: Pixel, gap: f32, lettering: Lettering) {
        let half = half_size(text, lettering);
        let covered = |at: &Pixel| self.overlaps(*at, half).fold(0.0, |sum, area| sum + area).to_bits();
        if let Some(at) = self.places(at, gap, half).min_by_key(covered).filter(|_| !text.is_empty()) {
            self.taken.push([at, half]);
            surface.text(text, at, lettering);
        }
    }

    /// The same, but only right beside the spot, and only if it covers nothing.
    pub fn write_if_free(&mut self, surface: &mut dyn Surface, text: &str, at: Pixel, gap: f32, lettering: Lettering) {
        let half = half_size(text, lettering);
        let is_free = |at: &Pixel| self.overlaps(*at, half).all(|area| area < 1.0);
        if let Some(at) = self.places(at, gap, half).take(SIDES.len()).find(is_free) {
            self.taken.push([at, half]);
            surface.text(text, at, lettering);
        }
    }

    pub fn is_in_view(&self, [x, y]: Pixel) -> bool {
        (self.corner[0]..self.look.width).contains(&x) && (0.0..self.corner[1]).contains(&y)
    }

    fn overlaps(&self, at: Pixel, half: Pixel) -> impl Iterator<Item = f32> {
        let overlap = move |[other, size]: &[Pixel; 2], axis: usize| {
            (half[axis] + size[axis] - (at[axis] - other[axis]).abs()).max(0.0)
        };
        self.taken.iter().map(move |taken| overlap(taken, 0) * overlap(taken, 1))
    }

    /// The middles that words of this `half` size may have, the nearest first. A spot out of view has none.
    fn places(&self, [x, y]: Pixel, gap: f32, half: Pixel) -> std::vec::IntoIter<Pixel> {
        let place = |([across, down], far): (Pixel, f32)| {
            let at = [x + across * (gap + half[0]), y + down * (gap + far * half[1])];
            [
                at[0].min(self.look.width - half[0]).max(self.corner[0] + half[0]),
                at[1].min(self.corner[1] - half[1]).max(half[1]),
            ]
        };
        let sides = [1.0, 3.2].into_iter().flat_map(|far| SIDES.map(|side| (side, far)));
        Vec::from_iter(sides.filter(|_| self.is_in_view([x, y])).map(place)).into_iter()
    }
}

fn half_size(text: &str, Lettering { size, bold, .. }: Lettering) -> Pixel {
    let ems = text.chars().map(|letter| if letter < '\u{2e80}' { 0.6 } else { 1.0 }).sum::<f32>();
    [ems * size * if bold { 0.52 } else { 0.47 } + 2.0, size * if bold { 0.6 } else { 0.53 }]
}
