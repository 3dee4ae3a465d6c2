use super::data::{DatasetHandle, clustering_to_js};
use super::{Js, from_js};
use crate::error::{Error, Result};
use crate::pace::finish;
use crate::session::cluster::{ClusterSession, Frame, RunRequest};
use crate::settings::Options;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// A recorded run, for the package.
#[wasm_bindgen]
pub struct RunHandle {
    session: ClusterSession,
    options: Options,
    pub steps: usize,
}

impl RunHandle {
    fn frame(&self, step: f64) -> Result<Rc<Frame>> {
        if !(0.0..=self.steps as f64).contains(&step) || step.fract() != 0.0 {
            let accepted = format!("a whole number from 0 to {}", self.steps);
            return Err(Error::Setting { name: "The step".into(), value: step.to_string(), accepted });
        }
        let (options, step) = (Some(self.options.clone()), Some(step as usize));
        finish(self.session.frame(&RunRequest { options, step, ..RunRequest::default() }, &()))
    }
}

#[wasm_bindgen]
impl RunHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(data: &DatasetHandle, options: JsValue) -> Js<RunHandle> {
        if data.0.rows() == 0 {
            return Err(Error::Input("There are no rows to cluster.".into()).into());
        }
        let run =
            Self { session: ClusterSession::new(data.0.clone()), options: from_js(options, "The options")?, steps: 0 };
        Ok(Self { steps: run.frame(0.0)?.end(), ..run })
    }

    pub fn at(&self, step: f64) -> Js {
        clustering_to_js(&finish(self.frame(step)?.clustering()))
    }

    pub fn sentence(&self, step: f64) -> Js<String> {
        Ok(self.frame(step)?.sentence())
    }

    pub fn svg(&self, step: f64, figure: &str) -> Js<String> {
        Ok(finish(self.frame(step)?.svg(figure, false))?)
    }
}
