//! How good a clustering is. Every score treats the rows in no cluster as one more cluster.

mod agreement;
mod eval12;
mod silhouette;
mod widths;

pub use agreement::{Contingency, Scores};
pub use silhouette::{silhouette, silhouette_of};
pub use widths::{Width, Widths};
