//! Networks of nodes that learn the data's shape from one random row (a *signal*) at a time.

pub(crate) mod annealed;
pub(super) mod growing;
mod network;
mod partition;
mod signal;

use super::method::{Entry, Handle, Start};
use crate::settings::About;
pub use network::Network;

/// A network's line in the list of methods.
const fn entry(about: About, error: &'static str, start: Start) -> Entry {
    Entry {
        handle: Handle::Rows,
        tries_unscaled: |_| true,
        if_one: "Nothing parts the network, so the rows are one cloud, or their groups overlap or are too small to leave a valley. Try Automatic, or divide them with k-means.",
        ..Entry::new(about, error, start)
    }
}

const MOST_NODES: u32 = 1000;

/// Enough nodes to trace thin shapes, while each still has a few rows of its own.
fn natural_size(rows: usize) -> usize {
    (rows / 3).min(100 + rows / 25).clamp(2, 160)
}
