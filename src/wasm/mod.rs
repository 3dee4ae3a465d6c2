//! The boundary with JavaScript. It converts, and has no logic of its own.

mod canvas;
mod data;
mod figures;
mod job;
mod model;
mod pad;
mod picture;
mod run;
mod session;
mod table;

use crate::cluster::{Entry, METHODS, SHARED_SETTINGS};
use crate::error::Error;
use crate::samples::{SAMPLES, Sample};
use crate::settings::{About, Setting};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

type Js<T = JsValue> = Result<T, JsValue>;

/// Without this, a panic is a bare trap, just as running out of memory is.
#[wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let thrown = js_sys::Error::new(&format!("Clusterpad has met a fault of its own: {panic}"));
        thrown.set_name("Panic");
        wasm_bindgen::throw_val(thrown.into());
    }));
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        if let Error::TooManyRows { limit, .. } = error {
            let _ = js_sys::Reflect::set(&thrown, &"rowLimit".into(), &limit.into());
        }
        thrown.into()
    }
}

fn to_js(value: &impl Serialize) -> Js {
    Ok(serde_wasm_bindgen::to_value(value)?)
}

fn from_js<T: DeserializeOwned>(value: JsValue, what: &str) -> Js<T> {
    let misshapen = |cause: serde_wasm_bindgen::Error| {
        Error::Input(format!("{what} cannot be read: {}.", cause.to_string().trim_start_matches("Error: "))).into()
    };
    serde_wasm_bindgen::from_value(value).map_err(misshapen)
}

/// An object whose fields may be typed arrays, which serde would write number by number.
fn object<const N: usize>(fields: [(&str, JsValue); N]) -> Js {
    let object = js_sys::Object::new();
    for (name, value) in fields.iter().filter(|(_, value)| !value.is_undefined()) {
        js_sys::Reflect::set(&object, &(*name).into(), value)?;
    }
    Ok(object.into())
}

fn bytes(bytes: &[u8]) -> JsValue {
    js_sys::Uint8Array::from(bytes).into()
}

fn unpacked<T: DeserializeOwned>(bytes: &[u8]) -> T {
    postcard::from_bytes(bytes).expect("pictures come from this same build")
}

/// Everything that can be chosen.
#[derive(Serialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    samples: &'static [Sample],
    methods: &'static [Entry],
    shared_settings: &'static [Setting],
    maps: &'static [About],
    readers: &'static [crate::classify::Reader],
    reader_settings: &'static [Setting],
    most_file_bytes: usize,
}

#[wasm_bindgen(unchecked_return_type = "Catalogue")]
pub fn catalogue() -> Js {
    to_js(&Catalogue {
        samples: SAMPLES,
        methods: METHODS,
        shared_settings: SHARED_SETTINGS,
        maps: crate::map::MAPS,
        readers: crate::classify::READERS,
        most_file_bytes: crate::table::MOST_BYTES,
        reader_settings: crate::classify::SHARED_SETTINGS,
    })
}

/// A seed for the "new seed" button: the only randomness that is not seeded.
#[wasm_bindgen(js_name = newSeed)]
pub fn new_seed() -> Js<u32> {
    Ok(getrandom::u32().map_err(|cause| Error::Input(format!("The browser gave no random number: {cause}.")))?
        % 100_000)
}

/// `1 row`, `1,200 rows`.
#[wasm_bindgen]
pub fn counted(number: usize, noun: &str) -> String {
    crate::words::counted(number, noun)
}
