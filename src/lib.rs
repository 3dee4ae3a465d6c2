//! Clustering and character reading that can be watched step by step.
//!
//! A [`table`] becomes [`data`], which [`mod@cluster`] and [`classify`] work on, and a [`session`] shows. Long work is
//! `async` only so that it can pause (see [`pace`]); [`finish`] runs it to its end without a runtime.
//!
//! ```
//! use clusterpad::{Options, cluster, finish, sample, score::Contingency};
//!
//! let iris = sample("iris")?;
//! let species = iris.classes.clone().unwrap();
//! let found = finish(cluster(iris, &Options::new("kmeans").with("k", 3).with("restarts", 5)))?;
//! assert!(Contingency::of(&found.labels, &species)?.scores().purity > 0.8);
//! # Ok::<(), clusterpad::Error>(())
//! ```

#![warn(missing_docs)]

pub mod classify;
pub mod cluster;
pub mod data;
pub mod distance;
mod error;
pub mod exhibit;
pub mod figure;
pub mod formula;
pub mod glyph;
pub mod graph;
pub mod map;
mod order;
pub mod pace;
pub mod pad;
mod quantile;
pub mod random;
pub mod samples;
pub mod score;
pub mod session;
pub mod settings;
pub mod table;
mod union_find;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod words;

pub use classify::Model;
pub use cluster::{Clustering, cluster};
pub use data::Dataset;
pub use error::{Error, Result};
pub use pace::finish;
pub use samples::sample;
pub use settings::Options;
