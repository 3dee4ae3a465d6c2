use super::data::DatasetHandle;
use super::job::Job;
use super::{Js, from_js, object};
use crate::classify::Model;
use js_sys::Int32Array;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// A trained reader, for the package.
#[wasm_bindgen]
pub struct ModelHandle(Rc<Model>);

#[wasm_bindgen]
impl ModelHandle {
    pub fn train(rows: &DatasetHandle, options: JsValue) -> Js<Job> {
        let (data, options) = (rows.0.clone(), from_js(options, "The options")?);
        Ok(Job::new(async move { Ok(Self(Rc::new(Model::train(data, &options).await?)).into()) }))
    }

    pub fn names(&self) -> Vec<String> {
        self.0.names().to_vec()
    }

    pub fn notes(&self) -> Vec<String> {
        self.0.notes.clone()
    }

    pub fn predict(&self, rows: &DatasetHandle) -> Job {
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
