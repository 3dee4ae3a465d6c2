use super::job::Job;
use super::{Js, from_js, to_js};
use crate::error::{Error, Result};
use crate::pace::wait_for;
use crate::session::cluster::{self, Change, Glimpse, Watcher};
use crate::session::{self, Host};
use async_trait::async_trait;
use js_sys::{Promise, Uint8Array};
use std::rc::Rc;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(typescript_custom_section)]
const HOST: &str =
    "export interface Host { file(): Promise<ArrayBuffer>; wantsStep(): boolean; show(glimpse: Glimpse): void }";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Host")]
    pub type JsHost;

    #[wasm_bindgen(method, js_name = file)]
    fn read_file(this: &JsHost) -> Promise;

    #[wasm_bindgen(method, js_name = wantsStep)]
    fn is_waiting(this: &JsHost) -> bool;

    #[wasm_bindgen(method, js_name = show)]
    fn take(this: &JsHost, glimpse: JsValue);
}

#[async_trait(?Send)]
impl Host for JsHost {
    async fn file(&self) -> Result<Vec<u8>> {
        let failed = |cause: JsValue| Error::Input(cause.unchecked_into::<js_sys::Error>().message().into());
        Ok(Uint8Array::new(&wait_for(self.read_file().into_future()).await.map_err(failed)?).to_vec())
    }
}

impl Watcher for JsHost {
    fn wants_step(&self) -> bool {
        self.is_waiting()
    }

    fn show(&self, glimpse: Glimpse) {
        self.take(to_js(&glimpse).expect("glimpses can be written"));
    }
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Session(Rc<session::Session>);

#[wasm_bindgen]
impl Session {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn sibling(&self) -> Self {
        Self(Rc::new(self.0.sibling()))
    }

    /// The job's result is a `Response`.
    pub fn answer(
        &self,
        #[wasm_bindgen(unchecked_param_type = "Source")] source: JsValue,
        #[wasm_bindgen(unchecked_param_type = "Request")] request: JsValue,
        host: JsHost,
    ) -> Js<Job> {
        let (session, source, request) =
            (self.0.clone(), from_js(source, "The data")?, from_js(request, "The request")?);
        Ok(Job::new(async move { to_js(&session.answer(&source, request, &host).await?) }))
    }
}

#[wasm_bindgen(js_name = glimpseOfMap, unchecked_return_type = "Glimpse")]
pub fn glimpse_of_map(positions: &[f32]) -> Js {
    to_js(&Glimpse::of_map(positions))
}

/// A short name that differs as soon as the `text` does.
#[wasm_bindgen]
pub fn fingerprint(text: &str) -> String {
    format!("{:x}", session::hash_of(&text))
}

/// CRC-32, which unlike a fingerprint is the same in every release.
#[wasm_bindgen]
pub fn checksum(text: &str) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    crc.sum()
}

fn changes_of(changes: JsValue) -> Js<Vec<Change>> {
    from_js(changes, "The changes")
}

#[wasm_bindgen(unchecked_return_type = "Change[]")]
pub fn restarted(#[wasm_bindgen(unchecked_param_type = "Change[]")] changes: JsValue) -> Js {
    to_js(&cluster::restarted(&changes_of(changes)?))
}

#[wasm_bindgen(unchecked_return_type = "[changes: Change[], step: number]")]
pub fn intervened(
    #[wasm_bindgen(unchecked_param_type = "Change[]")] changes: JsValue,
    #[wasm_bindgen(unchecked_param_type = "Change")] change: JsValue,
) -> Js {
    to_js(&cluster::intervened(&changes_of(changes)?, from_js(change, "The change")?))
}
