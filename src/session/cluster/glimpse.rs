//! What is shown while a frame is still being computed.

use super::Frame;
use crate::cluster::Pseudocode;
use crate::figure::Layout;
use crate::session::Bytes;
use serde::Serialize;

/// A t-SNE map as it forms, the rows alone, or an early step of a long run.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Glimpse {
    /// Where the rows lie, unless the last glimpse had them there.
    pub layout: Option<Bytes>,
    /// None for a bare map.
    pub picture: Option<Bytes>,
    /// The step of the run, if it has begun.
    pub step: Option<usize>,
    /// What is happening.
    pub sentence: String,
    /// The method's lines, once it has begun.
    pub pseudocode: Option<Pseudocode>,
}

impl Glimpse {
    pub(super) fn of_forming(layout: &Layout) -> Self {
        let sentence =
            "The t-SNE map forms: each row is pulled towards its neighbours and pushed away from all others.";
        Self {
            layout: Some(Bytes::packed(layout)),
            picture: None,
            step: None,
            sentence: sentence.into(),
            pseudocode: None,
        }
    }

    /// The rows alone on a map that was made before, from x, y, x, y…
    pub fn of_map(positions: &[f32]) -> Self {
        let pairs = positions.as_chunks::<2>().0;
        let layout = Layout::of(pairs.iter().map(|pair| super::layout::flat(pair)).collect(), pairs.len());
        Self { sentence: String::new(), ..Self::of_forming(&layout) }
    }

    pub(super) async fn of(frame: &Frame, with_layout: bool) -> Self {
        Self {
            layout: with_layout.then(|| Bytes::packed(&frame.layout)),
            picture: Some(Bytes::packed(&frame.picture().await)),
            step: frame.method.as_ref().map(|_| frame.step),
            sentence: frame.sentence(),
            pseudocode: frame.method.as_ref().map(|method| method.pseudocode()),
        }
    }
}

/// Is shown glimpses.
pub trait Watcher {
    /// Whether it has waited long enough to want the next step. A forming map is shown without asking.
    fn wants_step(&self) -> bool;

    /// Takes a glimpse.
    fn show(&self, glimpse: Glimpse);
}

/// Nobody.
impl Watcher for () {
    fn wants_step(&self) -> bool {
        false
    }

    fn show(&self, _: Glimpse) {}
}
