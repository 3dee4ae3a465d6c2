use super::{Js, from_js, to_js};
use crate::glyph::Drawing;
use crate::pace::finish;
use crate::pad::{Alphabet, PadReader};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

type Strokes = Vec<Vec<[f64; 2]>>;

/// One example of a taught character: pen strokes, or cells of the grid.
#[derive(Deserialize)]
struct Example {
    name: String,
    strokes: Strokes,
    cells: Vec<usize>,
}

#[wasm_bindgen]
pub struct Pad(PadReader);

#[wasm_bindgen]
impl Pad {
    /// For the build, which stores the weights that this returns.
    pub fn train(alphabet: &str) -> Js<Vec<u8>> {
        Ok(finish(PadReader::train(Alphabet::named(alphabet)?, &crate::samples::digits()))?.to_bytes())
    }

    #[wasm_bindgen(constructor)]
    pub fn new(weights: &[u8]) -> Js<Pad> {
        Ok(Self(PadReader::from_bytes(weights)?))
    }

    #[wasm_bindgen(unchecked_return_type = "Reading")]
    pub fn read(&self, strokes: JsValue) -> Js {
        let strokes: Strokes = from_js(strokes, "The strokes, which are lists of [x, y] points,")?;
        to_js(&self.0.read(&Drawing::new(&strokes)?))
    }

    #[wasm_bindgen(js_name = readCells, unchecked_return_type = "Reading")]
    pub fn read_cells(&self, cells: JsValue) -> Js {
        to_js(&self.0.read_cells(&from_js::<Vec<usize>>(cells, "The cells")?))
    }

    pub fn teach(&mut self, examples: JsValue) -> Js<()> {
        let drawn = |Example { name, strokes, cells }| {
            Ok((name, if cells.is_empty() { Drawing::new(&strokes)? } else { Drawing::of_cells(&cells) }))
        };
        self.0.teach(
            &from_js::<Vec<Example>>(examples, "The taught characters")?
                .into_iter()
                .map(drawn)
                .collect::<crate::error::Result<Vec<_>>>()?,
        );
        Ok(())
    }
}
