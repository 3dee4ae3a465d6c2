//! What the user has done to a run, as links store it. Added rows outlast every rescheduling.

use serde::{Deserialize, Serialize};

/// Something that the user did, and when.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Change {
    /// The step that was showing.
    pub step: usize,
    /// What was done.
    pub action: Action,
}

/// An [`Intervention`](crate::cluster::Intervention) with its positions in the data's own units, which outlast any scaling.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the variants mirror Intervention's")]
pub enum Action {
    Rows {
        values: Vec<f64>,
    },
    Place {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        prototype: Option<usize>,
        at: Vec<f64>,
    },
    Remove {
        prototype: usize,
    },
    Resize {
        prototype: usize,
        radius: f32,
    },
    Cut {
        clusters: usize,
    },
    /// Shifts some rows for the rest of this run.
    Move {
        rows: Vec<usize>,
        by: Vec<f64>,
    },
}

/// The added rows, one after another.
pub fn added_values(changes: &[Change]) -> Vec<f64> {
    let rows = changes
        .iter()
        .filter_map(|change| if let Action::Rows { values } = &change.action { Some(values) } else { None });
    rows.flatten().copied().collect()
}

impl Change {
    pub(super) fn adds_rows(&self) -> bool {
        matches!(self.action, Action::Rows { .. })
    }
}

/// The changes that add rows before the first step, and so make no step. Without `own_rows`, the first always does.
pub fn leading(changes: &[Change], own_rows: usize) -> &[Change] {
    let is_leading =
        |(index, change): &(usize, &Change)| change.adds_rows() && (change.step == 0 || index + own_rows == 0);
    &changes[..changes.iter().enumerate().take_while(is_leading).count()]
}

/// The added rows alone, there from the start.
pub fn restarted(changes: &[Change]) -> Vec<Change> {
    changes.iter().filter(|change| change.adds_rows()).map(|change| Change { step: 0, ..change.clone() }).collect()
}

/// Does `new` in place of whatever was done at its step or later. Returns the changes, and the step that shows it.
pub fn intervened(changes: &[Change], new: Change) -> (Vec<Change>, usize) {
    // A cut replaces the last, so that dragging it leaves one change and no trail.
    let step = match (changes.last(), &new.action) {
        (Some(Change { step, action: Action::Cut { .. } }), Action::Cut { .. }) => new.step.min(*step),
        _ => new.step,
    };
    let is_earlier = |change: &Change| change.step < step || (change.step == 0 && change.adds_rows());
    let (mut kept, later): (Vec<Change>, Vec<Change>) = changes.iter().cloned().partition(is_earlier);
    let mut next = step;
    for change in later.into_iter().filter(Change::adds_rows).chain([new]) {
        let makes_a_step = next > 0 || !change.adds_rows();
        kept.push(Change { step: next, ..change });
        next += usize::from(makes_a_step);
    }
    (kept, next)
}
