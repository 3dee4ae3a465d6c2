//! The core's behaviour: fast algorithms against naive ones, and published values.

mod gas;
mod kit;
mod kmeans;
mod preparation;
mod scores;
mod timeline;
