use super::{Js, from_js, to_js};
use crate::exhibit::{Shades, shades};
use crate::glyph::{self, Cells, Drawing, FULL_INK, Ink};
use crate::pace::finish;
use crate::pad::{Alphabet, Example, PadReader};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Pad(PadReader);

#[wasm_bindgen]
impl Pad {
    /// For the build, which stores the weights that this returns.
    pub fn train(alphabet: &str) -> Js<Vec<u8>> {
        Ok(finish(PadReader::train(Alphabet::named(alphabet)?)).to_bytes())
    }

    #[wasm_bindgen(constructor)]
    pub fn new(weights: &[u8]) -> Js<Pad> {
        Ok(Self(PadReader::from_bytes(weights)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Reading")]
    pub fn read(&self, strokes: JsValue) -> Js {
        let strokes: Vec<Vec<[f64; 2]>> = from_js(strokes, "The strokes, which are lists of [x, y] points,")?;
        to_js(&self.0.read(&Drawing::new(&strokes)?))
    }

    #[wasm_bindgen(js_name = readCells, unchecked_return_type = "Reading")]
    pub fn read_cells(&self, cells: JsValue) -> Js {
        to_js(&self.0.read_cells(Cells::new(&from_js::<Vec<f64>>(cells, "The cells, which are a list of numbers,")?)?))
    }

    pub fn teach(&mut self, examples: JsValue) -> Js<()> {
        self.0.teach(&from_js::<Vec<Example>>(examples, "The taught characters")?);
        Ok(())
    }
}

/// How much ink each cell of a pad with this `side` has.
#[wasm_bindgen(js_name = inkedCells)]
pub fn inked_cells(strokes: JsValue, side: f32) -> Js<Shades> {
    let drawing = Drawing { strokes: from_js(strokes, "The strokes")? };
    Ok(shades(Ink::in_place(&drawing, side).counts(), FULL_INK))
}

/// The cells from one to another in a straight line.
#[wasm_bindgen(js_name = cellsBetween)]
pub fn cells_between(from: u8, to: u8) -> Vec<usize> {
    let line = glyph::cells_along(&[from, to].map(|cell| [cell % 8, cell / 8].map(f32::from)));
    Cells::from_iter(line).numbers().collect()
}
