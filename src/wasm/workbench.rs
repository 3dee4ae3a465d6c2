use super::data::Rows;
use super::job::Job;
use super::{Js, from_js, object, packed, to_js};
use crate::workbench::{Frame, Request, Workbench};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Runs on one data set. Each call takes the whole request that it is about.
#[wasm_bindgen]
pub struct Bench(Rc<Workbench>);

impl Bench {
    fn about(&self, request: JsValue, answer: impl AsyncFnOnce(&Frame) -> Js + 'static) -> Js<Job> {
        let (bench, request): (_, Request) = (self.0.clone(), from_js(request, "The run")?);
        Ok(Job::new(async move { answer(&*bench.frame(&request).await?).await }))
    }
}

#[wasm_bindgen]
impl Bench {
    #[wasm_bindgen(constructor)]
    pub fn new(rows: &Rows) -> Self {
        Self(Rc::new(Workbench::new(rows.0.clone())))
    }

    /// The report and picture, and the layout unless the caller holds it already.
    pub fn frame(&self, request: JsValue, held_layout: Option<u32>) -> Js<Job> {
        self.about(request, async move |frame| {
            object([
                ("report", to_js(&frame.report().await)?),
                ("picture", packed(&frame.picture().await)),
                ("layoutId", frame.layout.id.into()),
                ("layout", (held_layout != Some(frame.layout.id)).then(|| packed(&frame.layout)).into()),
            ])
        })
    }

    pub fn thumbnail(&self, request: JsValue) -> Js<Job> {
        self.about(request, async move |frame| to_js(&frame.thumbnail()))
    }

    pub fn row(&self, request: JsValue, row: usize) -> Js<Job> {
        self.about(request, async move |frame| to_js(&frame.row(row)))
    }

    #[wasm_bindgen(js_name = placeDrawing)]
    pub fn place_drawing(&self, request: JsValue, counts: Vec<u8>) -> Js<Job> {
        self.about(request, async move |frame| to_js(&frame.place_drawing(&counts)))
    }
}
