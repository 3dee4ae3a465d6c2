use super::{Js, from_js, to_js};
use crate::glyph::Drawing;
use crate::pace::finish;
use crate::pad::PadReader;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Pad(PadReader);

#[wasm_bindgen]
impl Pad {
    /// For the build, which stores the weights that this returns.
    pub fn train() -> Js<Vec<u8>> {
        Ok(finish(PadReader::train())?.to_bytes())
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
}
