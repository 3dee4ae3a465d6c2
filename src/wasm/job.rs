use super::Js;
use crate::pace::Task;
use wasm_bindgen::prelude::*;

/// Work that JavaScript runs a few milliseconds at a time. Freeing it cancels it.
#[wasm_bindgen]
pub struct Job(Task<Js>);

impl Job {
    pub fn new(work: impl Future<Output = Js> + 'static) -> Self {
        Self(Task::new(work))
    }
}

#[wasm_bindgen]
impl Job {
    /// Works for about `milliseconds`, or until it must wait. Returns `[result]` once done, and must then not be called again.
    #[wasm_bindgen(unchecked_return_type = "[unknown] | undefined")]
    pub fn advance(&mut self, milliseconds: f64) -> Js {
        let deadline = js_sys::Date::now() + milliseconds;
        loop {
            match self.0.advance() {
                Some(result) => return Ok(js_sys::Array::of1(&result?).into()),
                None if self.0.is_waiting() || js_sys::Date::now() >= deadline => return Ok(JsValue::UNDEFINED),
                None => {}
            }
        }
    }

    #[wasm_bindgen(getter)]
    pub fn doing(&self) -> String {
        self.0.progress().doing.into()
    }

    #[wasm_bindgen(getter)]
    pub fn fraction(&self) -> Option<f64> {
        self.0.progress().fraction
    }
}
