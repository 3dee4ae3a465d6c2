//! The core's behaviour: fast algorithms against naive ones, and published values.

mod density;
mod exports;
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
mod tables;
mod timeline;
mod trees;
