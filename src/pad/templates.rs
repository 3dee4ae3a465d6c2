//! The ways people form each character, and distortions of them. `data/README.md` gives the notation.

use super::pen_digits::spline;
use crate::glyph::{Drawing, Point};
use crate::random::Random;

/// One way to form a character: strokes, each made of smooth pieces that meet at corners.
pub struct Template(Vec<Vec<Vec<Point>>>);

/// The templates in `text` for each character of `alphabet`.
pub fn parse(text: &str, alphabet: &str) -> Vec<Vec<Template>> {
    let point = |digits: &str| [0, 1].map(|axis| f32::from(digits.as_bytes()[axis] - b'0') / 9.0);
    let stroke = |text: &str| text.split('/').map(|piece| piece.split_whitespace().map(point).collect()).collect();
    let forms = |character: char| {
        text.lines()
            .filter_map(|line| line.strip_prefix(character))
            .map(|form| Template(form.split('|').map(stroke).collect()))
            .collect()
    };
    alphabet.chars().map(forms).collect()
}

fn noise(random: &mut Random, spread: f64) -> f32 {
    (spread * random.normal()) as f32
}

pub fn chance(random: &mut Random, share: f64) -> bool {
    random.between(0.0, 1.0) < share
}

impl Template {
    /// Each stroke's points.
    pub fn corners(&self) -> impl Iterator<Item = impl Iterator<Item = &Point>> {
        self.0.iter().map(|pieces| pieces.iter().flatten())
    }

    /// As someone might write it, from 0 for neatly to 1 for carelessly.
    pub fn written(&self, carelessness: f64, random: &mut Random) -> Drawing {
        let mut strokes: Vec<Vec<Point>> = Vec::new();
        for pieces in &self.0 {
            let shift = [(); 2].map(|()| noise(random, 0.04 * carelessness));
            let mut stroke: Vec<Point> = Vec::new();
            for piece in pieces {
                let mut points: Vec<Point> = stroke.pop().into_iter().collect();
                points.extend(
                    piece.iter().map(|point| {
                        [0, 1].map(|axis| point[axis] + shift[axis] + noise(random, 0.045 * carelessness))
                    }),
                );
                if let [from, to] = points[..] {
                    let bow = noise(random, 0.04 * carelessness);
                    points.insert(
                        1,
                        [
                            from[0].midpoint(to[0]) + bow * (to[1] - from[1]),
                            from[1].midpoint(to[1]) - bow * (to[0] - from[0]),
                        ],
                    );
                }
                stroke.extend(spline(&points));
            }
            if chance(random, 0.3 * carelessness) {
                round_corners(&mut stroke);
            }
            if chance(random, 0.1 * carelessness) {
                stroke.reverse();
            }
            // A pen that is not lifted in time joins two strokes.
            match strokes.last_mut().filter(|_| chance(random, 0.08 * carelessness)) {
                Some(before) => before.extend(stroke),
                None => strokes.push(stroke),
            }
        }
        let width = 0.8 * noise(random, 0.33 * carelessness).exp();
        Drawing { strokes }.moved(|[x, y]| [x * width, y])
    }
}

fn round_corners(stroke: &mut [Point]) {
    for index in 1..stroke.len() - 1 {
        stroke[index] =
            [0, 1].map(|axis| (stroke[index - 1][axis] + stroke[index][axis] + stroke[index + 1][axis]) / 3.0);
    }
}

/// Slants, turns and bends a drawing of about size 1, and gives some strokes the hooks of a landing pen.
pub fn distorted(drawing: &Drawing, amount: f64, random: &mut Random) -> Drawing {
    let [slant, turn, taper, belly, dip, sway] =
        [0.25, 0.09, 0.2, 0.25, 0.3, 0.2].map(|spread| noise(random, spread * amount));
    let mut bent = drawing.centred(0.0, [1.0; 2]).moved(|[x, y]| {
        let (x, y) = (x * (1.0 + taper * y) + belly * x * x + sway * y * y, y + dip * y * y);
        [x - (slant + turn) * y, y + turn * x]
    });
    for stroke in &mut bent.strokes {
        for end in [0, 1] {
            if chance(random, 0.25 * amount) {
                // Half the hooks run back along the stroke, as when the pen lands on its way to the start.
                let (tip, inner) = if end == 0 {
                    (0, stroke.len().min(4) - 1)
                } else {
                    (stroke.len() - 1, stroke.len().saturating_sub(4))
                };
                let back = if chance(random, 0.5) { random.between(0.0, 0.9) as f32 } else { 0.0 };
                let hook = [0, 1].map(|axis| {
                    stroke[tip][axis] + back * (stroke[inner][axis] - stroke[tip][axis]) + noise(random, 0.06)
                });
                stroke.insert(end * stroke.len(), hook);
            }
        }
    }
    bent
}

/// Something that is no character: a tangle, a zigzag, a coil or a dash.
pub fn scribble(random: &mut Random) -> Drawing {
    let (count, kind) = (9 + random.below(25), random.below(8));
    let (turn, advance) = (random.between(1.0, 1.7) as f32, random.between(0.0, 0.08) as f32);
    let point = |step: usize, random: &mut Random| {
        let (along, wobble) = (step as f32 / count as f32, [(); 2].map(|()| noise(random, 0.06)));
        let [x, y] = match kind {
            0..4 => [(); 2].map(|()| random.between(0.0, 1.0) as f32),
            4 | 5 => [(step % 2) as f32, along],
            6 => [
                (0.2 + along) * (turn * 1.3 * step as f32).cos() + advance * step as f32,
                (0.2 + along) * (turn * 1.3 * step as f32).sin(),
            ],
            _ => return [along, 0.1 * wobble[1]],
        };
        [x + wobble[0], y + wobble[1]]
    };
    let points: Vec<Point> = (0..count).map(|step| point(step, random)).collect();
    let (sin, cos) = (if kind == 7 { 0.0 } else { random.between(0.0, 6.3) as f32 }).sin_cos();
    Drawing { strokes: vec![if chance(random, 0.6) { spline(&points) } else { points }] }
        .moved(|[x, y]| [x * cos - y * sin, x * sin + y * cos])
}

/// Two characters side by side, which are not one.
pub fn pair([first, second]: [Drawing; 2], random: &mut Random) -> Drawing {
    let ([first, second], gap) =
        ([first, second].map(|drawing| drawing.centred(0.0, [1.0; 2])), random.between(0.08, 0.4) as f32);
    let shift = first.bounds().1[0].midpoint(second.bounds().1[0]) + gap;
    Drawing { strokes: [first.strokes, second.moved(|[x, y]| [x + shift, y]).strokes].concat() }
}
