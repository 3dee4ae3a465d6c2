//! The core's behaviour: fast algorithms against naive ones, and published values.

mod gas;
mod interventions;
mod kit;
mod kmeans;
mod maps;
mod pad;
mod preparation;
mod readers;
mod scores;
mod shapes;
mod timeline;
mod trees;
