//! The core's behaviour: fast algorithms against naive ones, and published values.

mod arithmetic;
mod density;
mod exports;
mod figures;
mod gas;
mod interventions;
mod kit;
mod kmeans;
mod maps;
mod nets;
mod pad;
mod precision;
mod preparation;
mod readers;
mod reasons;
mod scores;
mod session;
mod shapes;
mod steps;
mod table_cells;
mod table_formats;
mod table_roles;
mod tables;
mod timeline;
mod trees;
