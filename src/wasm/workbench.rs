use super::data::Rows;
use super::job::Job;
use super::{Js, from_js, object, packed, to_js};
use crate::settings::Options;
use crate::workbench::{Frame, Request, Workbench};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Runs on one data set. Each call takes the whole request that it is about.
#[wasm_bindgen]
pub struct Bench(Rc<Workbench>);

impl Bench {
    fn with(&self, options: JsValue, answer: impl AsyncFnOnce(&Workbench, &Options) -> Js + 'static) -> Js<Job> {
        let (bench, options) = (self.0.clone(), from_js(options, "The options")?);
        Ok(Job::new(async move { answer(&bench, &options).await }))
    }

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

    pub fn gesture(&self, request: JsValue, gesture: JsValue) -> Js<Job> {
        let gesture = from_js(gesture, "The gesture")?;
        self.about(request, async move |frame| to_js(&frame.action(&gesture).await?))
    }

    pub fn inspect(&self, request: JsValue, selection: JsValue) -> Js<Job> {
        let selection = from_js(selection, "The selection")?;
        self.about(request, async move |frame| to_js(&frame.inspect(&selection).await))
    }

    pub fn export(&self, request: JsValue, what: JsValue, dialect: JsValue) -> Js<Job> {
        let (what, dialect) = (from_js(what, "What to export")?, from_js(dialect, "The dialect")?);
        self.about(request, async move |frame| Ok(super::bytes(&frame.export(what, &dialect).await?)))
    }

    pub fn quality(&self, request: JsValue) -> Js<Job> {
        self.about(request, async move |frame| to_js(&frame.quality().await))
    }

    pub fn reduction(&self, request: JsValue) -> Js<Job> {
        self.about(request, async move |frame| {
            let Some((reduction, [before, after])) = frame.reduction().await else { return Ok(JsValue::UNDEFINED) };
            let pixels = |rgba: &[u8]| js_sys::Uint8ClampedArray::from(rgba).into();
            object([("reduction", to_js(&reduction)?), ("before", pixels(&before)), ("after", pixels(&after))])
        })
    }

    pub fn trial(&self, options: JsValue) -> Js<Job> {
        self.with(options, async |bench, options| to_js(&bench.trial(options).await?))
    }

    pub fn sweep(&self, options: JsValue) -> Js<Job> {
        self.with(options, async |bench, options| to_js(&bench.sweep(options).await?))
    }

    #[wasm_bindgen(js_name = formMap)]
    pub fn form_map(&self, options: JsValue) -> Js<Job> {
        self.with(options, async |bench, options| {
            Ok(js_sys::Float32Array::from(&bench.form_map_again(options).await?[..]).into())
        })
    }

    #[wasm_bindgen(js_name = keepMap)]
    pub fn keep_map(&self, options: JsValue, places: Vec<f32>) -> Js<Job> {
        self.with(options, async move |bench, options| to_js(&bench.keep_map(options, &places).await?))
    }

    #[wasm_bindgen(js_name = takePreviews, unchecked_return_type = "Uint8Array<ArrayBuffer>[]")]
    pub fn take_previews(&self) -> Vec<JsValue> {
        self.0.take_previews().iter().map(packed).collect()
    }

    pub fn row(&self, request: JsValue, row: usize) -> Js<Job> {
        self.about(request, async move |frame| to_js(&frame.row(row)))
    }

    #[wasm_bindgen(js_name = placeDrawing)]
    pub fn place_drawing(&self, request: JsValue, counts: Vec<u8>) -> Js<Job> {
        self.about(request, async move |frame| to_js(&frame.place_drawing(&counts)))
    }
}
