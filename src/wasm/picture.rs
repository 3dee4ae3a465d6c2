use super::bytes;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Shrinker(crate::data::Shrinker);

#[wasm_bindgen]
impl Shrinker {
    #[wasm_bindgen(constructor)]
    pub fn new(width: usize, height: usize) -> Self {
        Self(crate::data::Shrinker::new(width, height))
    }

    #[wasm_bindgen(getter)]
    pub fn width(&self) -> usize {
        self.0.width
    }

    pub fn add(&mut self, rgba: &[u8]) {
        self.0.add(rgba);
    }

    #[wasm_bindgen(unchecked_return_type = "Bytes")]
    pub fn pixels(&self) -> JsValue {
        bytes(&self.0.pixels())
    }
}
