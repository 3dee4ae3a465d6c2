//! Clustering methods. Each is a small state machine whose `step` does one visible thing; running
//! to the end is calling `step` until it is done. A method's folder holds its [`Algorithm`], what makes
//! that fast, and its [`Story`]; `mod.rs` declares its settings, and is listed in [`METHODS`].

mod advice;
pub mod agglomerative;
mod annotations;
mod auto;
mod cast;
mod clustering;
mod coded;
mod dbscan;
mod divisive;
pub mod gas;
mod hdbscan;
pub mod kmeans;
mod kmedoids;
mod method;
mod mixture;
mod plan;
mod preview;
mod scene;
mod shelf;
mod sklearn;
mod space;
mod spectral;
mod spheres;
pub mod sweep;
pub mod tree;
mod units;
mod valleys;
pub mod xmeans;

pub(crate) use advice::advice;
pub use advice::{Advice, Remedy};
pub use annotations::{Annotations, Line, LineKind, RowStyle, Spot};
pub use cast::{Cast, Subject};
pub use clustering::Clustering;
pub use hdbscan::{Branch, CondensedTree};
pub use method::{Algorithm, Entry, Handle, Intervention, Method, Parts, Pseudocode, Setup, Started, Story};
pub use plan::{Plan, SHARED_SETTINGS, cluster};
pub use preview::Preview;
pub use scene::{Edge, NO_CLUSTER, Prototype, Scene, Shape, cluster_sizes};
pub use shelf::Shelf;
pub use sklearn::SklearnEquivalent;
pub use space::Space;

use crate::settings::Setting;

/// Every method, textbook ones early.
pub const METHODS: &[Entry] = &[
    auto::ENTRY,
    kmeans::ENTRY,
    kmedoids::ENTRY,
    agglomerative::ENTRY,
    divisive::ENTRY,
    xmeans::ENTRY,
    gas::growing::ENTRY,
    gas::annealed::GAS_ENTRY,
    gas::annealed::MAP_ENTRY,
    spheres::ENTRY,
    dbscan::ENTRY,
    hdbscan::ENTRY,
    mixture::ENTRY,
    spectral::ENTRY,
];

/// The `k` option of the methods that are told how many clusters to make.
pub(crate) const K: Setting =
    Setting::count("k", "Clusters", 1, 5000).default(3.0).help("k: how many clusters to make.").slider(1.0, 12.0);

/// What the methods that lower the sum of squared errors chart.
const SSE: &str = "SSE per row";

/// The note for a method that could not make its `k` clusters.
fn shortfall(made: usize, k: usize) -> Vec<String> {
    vec![format!("Made {} instead of {k}: there are too few distinct rows.", crate::words::counted(made, "cluster"))]
}
