//! Clustering and character reading that can be watched step by step.
//!
//! Data flows one way: [`table`] → [`data`] → [`mod@cluster`] or [`classify`] → [`score`] → [`workbench`]. Long work is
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
pub mod classroom;
pub mod cluster;
pub mod data;
pub mod distance;
mod error;
pub mod exhibit;
pub mod export;
pub mod glyph;
mod groups;
pub mod map;
mod order;
pub mod pace;
pub mod pad;
pub mod random;
pub mod score;
pub mod settings;
pub mod table;
pub mod timeline;
mod words;
pub mod workbench;

#[cfg(target_arch = "wasm32")]
mod paint;
#[cfg(target_arch = "wasm32")]
mod wasm;

pub use classify::Model;
pub use cluster::{Clustering, cluster};
pub use data::{Dataset, samples::sample};
pub use error::{Error, Result};
pub use pace::finish;
pub use settings::Options;
