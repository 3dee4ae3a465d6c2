use super::job::Job;
use super::{Js, from_js, object, to_js};
use crate::cluster::{Clustering, cluster};
use crate::data::{Categorical, Classes, Dataset};
use crate::error::Error;
use crate::map::{Mapped, map};
use crate::samples;
use crate::score::{Contingency, silhouette_of};
use js_sys::{Float32Array, Float64Array, Int32Array};
use ndarray::Array2;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// A data set inside the module.
#[wasm_bindgen]
pub struct DatasetHandle(pub(super) Rc<Dataset>);

impl From<Dataset> for DatasetHandle {
    fn from(data: Dataset) -> Self {
        Self(Rc::new(data))
    }
}

/// Classes cross as their distinct names and a number per row, since each string costs a call.
fn classes(names: &[String], of_row: &[u32]) -> Classes {
    Classes::new(names.iter().map(|name| Some(name.as_str()))).spread_over(of_row)
}

/// What the package's `Data` says besides its values.
#[derive(Default, serde::Deserialize)]
#[serde(default)]
struct About {
    features: Vec<String>,
    categories: Vec<Categorical>,
    constants: Vec<(String, String)>,
    distances: bool,
    names: Option<Vec<String>>,
}

#[wasm_bindgen]
impl DatasetHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] values: Vec<f64>,
        columns: usize,
        about: JsValue,
    ) -> Js<DatasetHandle> {
        let About { features, categories, constants, distances, names } = from_js(about, "The data's description")?;
        let mut data = Dataset::new(values, columns)?;
        // A copy of the data with other columns may still carry the old ones' description.
        if features.len() == columns {
            let ends =
                categories.iter().flat_map(|group| [group.first, group.first.saturating_add(group.indicated().len())]);
            if !ends.chain([columns]).is_sorted() {
                return Err(Error::Input("data.categories must be in order, and lie among the columns.".into()).into());
            }
            data = Dataset { features, categories, constants, ..data };
        }
        data.names = names.filter(|names| names.len() == data.rows());
        Ok(if distances { crate::pace::finish(data.into_distances())? } else { data }.into())
    }

    pub fn sample(name: &str) -> Js<DatasetHandle> {
        Ok(samples::sample(name)?.into())
    }

    #[wasm_bindgen(js_name = withClasses)]
    pub fn with_classes(self, names: Vec<String>, of_row: &[u32]) -> Js<DatasetHandle> {
        Ok(Rc::unwrap_or_clone(self.0).with_classes(classes(&names, of_row))?.into())
    }

    #[wasm_bindgen(js_name = silhouette)]
    pub fn silhouette(
        &self,
        #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] labels: Vec<i32>,
        options: JsValue,
    ) -> Js<Job> {
        let (data, options) = (self.0.clone(), from_js(options, "The options")?);
        Ok(Job::new(async move { Ok(silhouette_of(&data, &labels, &options).await?.into()) }))
    }

    /// The rows' positions on a map and, for PCA, its axes.
    pub fn map(&self, options: JsValue) -> Js<Job> {
        let (data, options) = (self.0.clone(), from_js(options, "The options")?);
        let numbers =
            |values: &Array2<f64>| Float64Array::from(values.as_standard_layout().as_slice().unwrap_or_default());
        Ok(Job::new(async move {
            let Mapped { positions, axes } = map(&data, &options).await?;
            object([
                ("values", numbers(&positions).into()),
                ("columns", positions.ncols().into()),
                ("explained", axes.as_ref().map(|(shares, _)| Float64Array::from(&shares[..])).into()),
                ("loadings", axes.as_ref().map(|(_, loadings)| numbers(loadings)).into()),
            ])
        }))
    }

    #[wasm_bindgen(
        unchecked_return_type = "{ values: Float64Array; features: string[]; names?: string[]; rowNames?: string; origins?: Uint32Array; ofRow?: Uint32Array; categories?: { name: string; values: string[]; first: number }[]; constants?: [string, string][]; distances?: true }"
    )]
    pub fn contents(&self) -> Js {
        let (Dataset { categories, constants, distances, .. }, classes) = (&*self.0, self.0.classes.as_ref());
        let values = distances.as_deref().unwrap_or(&self.0.values);
        let row_names =
            distances.as_ref().map(|_| (0..self.0.rows()).map(|row| self.0.name_of(row)).collect::<Vec<_>>());
        object([
            ("values", Float64Array::from(values.as_slice().unwrap_or_default()).into()),
            ("categories", to_js(&Some(categories).filter(|all| !all.is_empty()))?),
            ("constants", to_js(&Some(constants).filter(|all| !all.is_empty()))?),
            ("distances", distances.as_ref().map(|_| true).into()),
            ("features", to_js(row_names.as_ref().unwrap_or(&self.0.features))?),
            ("names", to_js(&classes.map(|classes| &classes.names))?),
            ("rowNames", self.0.names.as_ref().map(|names| names.join("\0")).into()),
            (
                "origins",
                self.0
                    .origins
                    .as_ref()
                    .map(|rows| js_sys::Uint32Array::from(&Vec::from_iter(rows.iter().map(|&row| row as u32))[..]))
                    .into(),
            ),
            ("ofRow", classes.map(|classes| js_sys::Uint32Array::from(&classes.of_row[..])).into()),
        ])
    }

    pub fn cluster(&self, options: JsValue) -> Js<Job> {
        let (data, options) = (self.0.clone(), from_js(options, "The options")?);
        Ok(Job::new(async move { clustering_to_js(&cluster(data, &options).await?) }))
    }
}

pub(super) fn clustering_to_js(found: &Clustering) -> Js {
    let pairs = |pairs: &[[usize; 2]]| {
        Int32Array::from(&Vec::from_iter(pairs.as_flattened().iter().map(|&end| end as i32))[..])
    };
    object([
        ("labels", Int32Array::from(&found.labels[..]).into()),
        ("count", found.count.into()),
        ("notes", to_js(&found.notes)?),
        (
            "chosen",
            found.chosen.as_ref().map(|chosen| js_sys::Object::from_entries(&to_js(chosen)?)).transpose()?.into(),
        ),
        ("merges", found.merges.as_deref().map(pairs).into()),
        ("edges", found.edges.as_deref().map(pairs).into()),
        ("centres", found.centres.as_ref().map(|centres| Float64Array::from(&centres.concat()[..])).into()),
        (
            "medoids",
            found
                .medoids
                .as_ref()
                .map(|rows| Int32Array::from(&Vec::from_iter(rows.iter().map(|&row| row as i32))[..]))
                .into(),
        ),
        ("error", found.error.into()),
        (
            "probabilities",
            found
                .probabilities
                .as_ref()
                .map(|all| Float32Array::from(all.as_standard_layout().as_slice().unwrap_or_default()))
                .into(),
        ),
        ("heights", found.heights.as_deref().map(Float64Array::from).into()),
    ])
}

#[wasm_bindgen(unchecked_return_type = "Scores")]
pub fn score(
    #[wasm_bindgen(unchecked_param_type = "ArrayLike<number>")] labels: &[i32],
    names: Vec<String>,
    of_row: &[u32],
) -> Js {
    to_js(&Contingency::of(labels, &classes(&names, of_row))?.scores())
}
