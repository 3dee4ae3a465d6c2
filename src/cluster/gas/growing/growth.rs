//! A gas grows the same way whatever size it will stop at, so the runs of a slider share their growth.

use crate::cluster::gas::Network;
use crate::random::Random;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

const MOST_BYTES: usize = 16 << 20;

/// All that signals change, just after a node was inserted.
#[derive(Clone)]
pub struct Stage {
    pub network: Rc<Network>,
    pub errors: Vec<f64>,
    pub utilities: Vec<f64>,
    pub error_weight: f64,
    pub random: Random,
    /// The mean distance to the nearest node.
    pub error: f64,
}

/// Stages by their number of signals.
#[derive(Default)]
pub struct Growth {
    stages: RefCell<HashMap<usize, Stage>>,
    bytes: Cell<usize>,
}

impl Growth {
    pub fn after(&self, signals: usize) -> Option<Stage> {
        self.stages.borrow().get(&signals).cloned()
    }

    pub fn has_room(&self) -> bool {
        self.bytes.get() < MOST_BYTES
    }

    pub fn keep(&self, signals: usize, stage: Stage) {
        self.bytes.update(|bytes| bytes + stage.network.footprint());
        self.stages.borrow_mut().insert(signals, stage);
    }
}
