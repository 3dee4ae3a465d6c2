use super::data::Rows;
use super::job::Job;
use super::{Js, from_js, object, packed, to_js};
use crate::classify::Model;
use crate::classify::compression::texts::{Text, compare_texts};
use crate::classroom::Classroom;
use crate::pad::Alphabet;
use crate::settings::Options;
use js_sys::Int32Array;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// A trained reader, for the package.
#[wasm_bindgen]
pub struct Trained(Rc<Model>);

#[wasm_bindgen]
impl Trained {
    pub fn train(rows: &Rows, options: JsValue) -> Js<Job> {
        let (data, options) = (rows.0.clone(), from_js(options, "The options")?);
        Ok(Job::new(async move { Ok(Self(Rc::new(Model::train(data, &options).await?)).into()) }))
    }

    pub fn names(&self) -> Vec<String> {
        self.0.names().to_vec()
    }

    pub fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    pub fn predict(&self, rows: &Rows) -> Job {
        let (model, data) = (self.0.clone(), rows.0.clone());
        let whole_numbers = |numbers: &[u32]| Int32Array::from(bytemuck::cast_slice::<u32, i32>(numbers));
        Job::new(async move {
            let read = model.predict(&data).await?;
            object([
                ("classes", whole_numbers(&read.classes).into()),
                ("measurements", read.measurements.as_deref().map(whole_numbers).into()),
            ])
        })
    }
}

/// The Read view's readers on one data set.
#[wasm_bindgen]
pub struct Room(Rc<Classroom>);

impl Room {
    fn with(&self, options: JsValue, answer: impl AsyncFnOnce(&Classroom, &Options) -> Js + 'static) -> Js<Job> {
        let (room, options) = (self.0.clone(), from_js(options, "The options")?);
        Ok(Job::new(async move { answer(&room, &options).await }))
    }
}

#[wasm_bindgen]
impl Room {
    /// For the optical digits, `drawn_digits` pen-drawn ones can be trained on as well.
    #[wasm_bindgen(constructor)]
    pub fn new(rows: &Rows, drawn_digits: usize) -> Js<Room> {
        let extra = (drawn_digits > 0).then(|| Alphabet::Digits.drawn(drawn_digits));
        Ok(Self(Rc::new(Classroom::new(&rows.0, extra.as_ref())?)))
    }

    pub fn marks(&self, options: JsValue) -> Js<Job> {
        self.with(options, async |room, options| to_js(&room.marks(options).await?))
    }

    pub fn answer(&self, options: JsValue, query: JsValue) -> Js<Job> {
        let query = from_js(query, "What to read")?;
        self.with(options, async move |room, options| to_js(&room.answer(options, &query).await?))
    }

    pub fn confused(&self, options: JsValue, truth: i32, read: i32) -> Js<Job> {
        self.with(options, async move |room, options| to_js(&room.confused(options, [truth, read]).await?))
    }

    pub fn candidates(&self, options: JsValue) -> Js<Job> {
        self.with(options, async |room, options| to_js(&room.candidates(options).await?))
    }

    pub fn study(&self, options: JsValue, index: usize) -> Js<Job> {
        self.with(options, async move |room, options| to_js(&room.study(options, index).await?))
    }

    pub fn export(&self, options: JsValue, rows: &Rows, dialect: JsValue) -> Js<Job> {
        let (data, dialect) = (rows.0.clone(), from_js(dialect, "The dialect")?);
        self.with(options, async move |room, options| Ok(super::bytes(&room.export(options, &data, &dialect).await?)))
    }

    pub fn regions(&self, options: JsValue) -> Js<Job> {
        self.with(options, async |room, options| match room.regions(options).await? {
            Some((layout, picture)) => object([("layout", packed(&layout)), ("picture", packed(&picture))]),
            None => Ok(JsValue::UNDEFINED),
        })
    }
}

#[wasm_bindgen(js_name = compareTexts)]
pub fn compare(texts: JsValue, use_deflate: bool) -> Js<Job> {
    let texts: Vec<Text> = from_js(texts, "The texts")?;
    Ok(Job::new(async move {
        let (exhibits, layout, picture) = compare_texts(&texts, use_deflate).await?;
        object([("exhibits", to_js(&exhibits)?), ("layout", packed(&layout)), ("picture", packed(&picture))])
    }))
}
