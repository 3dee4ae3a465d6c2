//! Flat pictures of many-dimensional rows, which can also place new ones.

mod pca;

pub use pca::{Pca, principal_axes};
