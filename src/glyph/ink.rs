use super::{Drawing, Point};
use crate::random::Random;

const SIDE: f32 = 32.0;
const PEN: f32 = 4.5;
/// The scanned digits are 17 to 24 dots wide.
const WIDEST: f32 = 21.0;
/// More would blow a bare line's wobble up to a character.
const MOST_WIDENING: f32 = 2.5;
/// More would set a slash upright.
const MOST_SLANT: f32 = 0.6;

/// The count of a fully inked cell.
pub const FULL_INK: f64 = 16.0;

/// The ink in each of 8×8 cells, row by row, from 0 to 16.
pub type Counts = [u8; 64];

/// 32×32 dots: one number per line, with the leftmost dot in the lowest bit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Ink(pub [u32; 32]);

impl Ink {
    /// Sets a drawing upright, fits it to the box, and inks it.
    pub fn of(drawing: &Drawing) -> Self {
        let slant = drawing.slant().clamp(-MOST_SLANT, MOST_SLANT);
        let drawing = drawing.moved(|[x, y]| [x - slant * y, y]);
        let (_, [width, height]) = drawing.bounds();
        // A flat sign, such as a dash, is not blown up to the full height.
        let down = (SIDE - PEN) / height.max(width / 2.0).max(1e-6);
        let across = (MOST_WIDENING * down).min((WIDEST - PEN) / width.max(1e-6));
        let mut ink = Self::default();
        drawing.centred(SIDE / 2.0, [across, down]).segments().for_each(|segment| ink.draw(segment, PEN));
        ink
    }

    /// Inks strokes where they lie on a pad with this `side`.
    pub fn in_place(drawing: &Drawing, side: f32) -> Self {
        let mut ink = Self::default();
        drawing
            .moved(|point| point.map(|along| along * SIDE / side))
            .segments()
            .for_each(|segment| ink.draw(segment, 0.7 * PEN));
        ink
    }

    fn draw(&mut self, [from, to]: [Point; 2], pen: f32) {
        let reach = |axis: usize| {
            (from[axis].min(to[axis]) - pen / 2.0) as usize
                ..((from[axis].max(to[axis]) + pen / 2.0) as usize + 1).min(32)
        };
        let along = [to[0] - from[0], to[1] - from[1]];
        let squared_length = (along[0] * along[0] + along[1] * along[1]).max(1e-12);
        for y in reach(1) {
            for x in reach(0) {
                let dot = [x as f32 + 0.5 - from[0], y as f32 + 0.5 - from[1]];
                let share = ((dot[0] * along[0] + dot[1] * along[1]) / squared_length).clamp(0.0, 1.0);
                let inked =
                    (dot[0] - share * along[0]).powi(2) + (dot[1] - share * along[1]).powi(2) <= pen * pen / 4.0;
                self.0[y] |= u32::from(inked) << x;
            }
        }
    }

    /// The counts, from 0 to 1.
    pub fn levels(&self) -> [f32; 64] {
        self.counts().map(|count| f32::from(count) / FULL_INK as f32)
    }

    /// Counts the dots in each block of 4×4.
    pub fn counts(&self) -> Counts {
        std::array::from_fn(|cell| {
            self.0[cell / 8 * 4..][..4].iter().map(|line| (line >> (cell % 8 * 4) & 15).count_ones() as u8).sum()
        })
    }
}

/// An 8×8 picture slightly shifted, stretched and slanted, by `amount` times the usual.
pub fn wobbled(cells: &[f64], amount: f64, random: &mut Random) -> [f64; 64] {
    let [across, down, wider, taller, slant, tilt] =
        [0.45, 0.3, 0.12, 0.06, 0.15, 0.08].map(|most| amount * random.between(-most, most));
    // A blank rim lets every sample take four cells without asking where it is.
    let mut rimmed = [[0.0; 11]; 11];
    cells.as_chunks::<8>().0.iter().zip(&mut rimmed[1..]).for_each(|(line, rimmed)| rimmed[1..9].copy_from_slice(line));
    std::array::from_fn(|cell| {
        let (x, y) = ((cell % 8) as f64 - 3.5, (cell / 8) as f64 - 3.5);
        let [x, y] = [x + wider * x + slant * y + across, y + taller * y + tilt * x + down]
            .map(|along| (along + 4.5).clamp(0.0, 9.0));
        let (left, top) = (x as usize, y as usize);
        let along_line = |line: &[f64; 11]| line[left] + (x - left as f64) * (line[left + 1] - line[left]);
        along_line(&rimmed[top]) + (y - top as f64) * (along_line(&rimmed[top + 1]) - along_line(&rimmed[top]))
    })
}
