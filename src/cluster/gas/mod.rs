//! Networks of nodes that learn the data's shape from one random row (a *signal*) at a time.

pub(crate) mod annealed;
pub(super) mod growing;
mod network;
mod split;
mod valleys;

pub use network::Network;

const MOST_NODES: u32 = 1000;

/// Enough nodes to trace thin shapes, while each still has a few rows of its own.
fn natural_size(rows: usize) -> usize {
    (rows / 3).min(100 + rows / 25).clamp(2, 160)
}
