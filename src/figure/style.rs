//! Colours and symbols. The interface is grey; colour is for data alone.

use serde::{Deserialize, Serialize};
use std::fmt;

pub const FONT: &str = "system-ui, sans-serif";

#[derive(Clone, Copy, PartialEq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8])
    }

    /// The colour the share `amount` of the way to `other`.
    pub fn towards(self, other: Self, amount: f32) -> Self {
        Self(
            [0, 1, 2].map(|channel| {
                (f32::from(self.0[channel]) * (1.0 - amount) + f32::from(other.0[channel]) * amount) as u8
            }),
        )
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

/// Thirteen hues and five symbols give 65 clusters a look of their own. Each has a contrast of 3:1 with the paper.
const HUES: [u32; 13] = [
    0x2a6fdb, 0xe36a00, 0x1a9850, 0xd62f4b, 0x8a4fd3, 0x0097a7, 0xd6479f, 0x8d5a35, 0x7f9500, 0x4b5a8c, 0xb58900,
    0x0b6e5f, 0x9c2460,
];

pub const SYMBOLS: usize = 5;

/// The outline of a symbol with radius about 1: a disc, a square, a triangle, a diamond or a wedge.
pub fn outline(symbol: usize) -> Vec<[f32; 2]> {
    let (corners, radius, turn) =
        [(16, 1.0, 0.0), (4, 1.22, 0.5), (3, 1.42, 0.0), (4, 1.27, 0.0), (3, 1.42, 0.5)][symbol % SYMBOLS];
    let corner = |corner: u8| ((f32::from(corner) + turn) * std::f32::consts::TAU / f32::from(corners)).sin_cos();
    (0..corners).map(corner).map(|(sin, cos)| [radius * sin, -radius * cos]).collect()
}

/// How large a figure is, and in which theme.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Look {
    /// In CSS pixels.
    pub width: f32,
    pub height: f32,
    /// Device pixels per CSS pixel.
    pub ratio: f32,
    /// How much text and points are enlarged.
    pub enlarge: f32,
    pub dark: bool,
}

/// A scale of values from 0 to 1. It gets lighter all the way, and both ends show on either paper.
pub fn ramp(share: f32) -> Colour {
    const STOPS: [u32; 4] = [0x5b3a9e, 0x2b7bba, 0x22a884, 0xe5c100];
    let (along, stop) = (3.0 * share, (3.0 * share).min(2.0) as usize);
    Colour::hex(STOPS[stop]).towards(Colour::hex(STOPS[stop + 1]), along - stop as f32)
}

impl Look {
    /// The width of a page's text, at 96 pixels to the inch.
    pub const PRINT: Self = Self { width: 720.0, height: 540.0, ratio: 1.0, enlarge: 1.0, dark: false };

    /// From blue for −1, through the paper, to red for 1.
    pub fn heat(&self, value: f32) -> Colour {
        self.grey(0.04).towards(self.colour(if value < 0.0 { 0 } else { 3 }), value.abs().min(1.0))
    }

    pub fn paper(&self) -> Colour {
        Colour::hex(if self.dark { 0x1b1f26 } else { 0xffffff })
    }

    pub fn ink(&self) -> Colour {
        Colour::hex(if self.dark { 0xe9ecf1 } else { 0x1c2330 })
    }

    /// Ink of some `strength`, from 0 for the paper to 1.
    pub fn grey(&self, strength: f32) -> Colour {
        self.paper().towards(self.ink(), strength)
    }

    /// The colour of a cluster or class; grey for none.
    pub fn colour(&self, label: i32) -> Colour {
        let Ok(label) = usize::try_from(label) else { return self.grey(0.45) };
        Colour::hex(HUES[label % HUES.len()]).towards(Colour::hex(0xffffff), if self.dark { 0.25 } else { 0.0 })
    }

    pub fn pixels(&self) -> [u32; 2] {
        [self.width, self.height].map(|side| (side * self.ratio).round().max(1.0) as u32)
    }
}
