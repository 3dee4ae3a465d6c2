//! Where in a run a frame stands, and the ways on from there.

use super::Timeline;
use crate::cluster::{Cast, Method, Parts};
use crate::error::Result;
use serde::Serialize;
use std::rc::Rc;

/// A step, and perhaps one of the [`Parts`] on the way to it.
pub type Moment = (usize, Option<usize>);

/// Where the transport's buttons lead, and what they say.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Ways {
    /// One step back.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[number, number | undefined] | undefined"))]
    pub back: Option<Moment>,
    /// One step on; none at the end.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[[number, number | undefined], string] | undefined"))]
    pub forward: Option<(Moment, &'static str)>,
    /// A smaller step on, where there is one. At the end, it goes through the last step again.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "[[number, number | undefined], string] | undefined"))]
    pub finer: Option<(Moment, &'static str)>,
}

/// The method at `moment`, or at the nearest that there is; that moment; and the ways on.
pub async fn visit(
    timeline: &Timeline,
    (step, part): Moment,
    cast: Cast<'_>,
) -> Result<(Rc<dyn Method>, Moment, Ways)> {
    let step = step.min(timeline.end());
    let whole = timeline.seek(step).await?;
    let parts = whole.parts(cast);
    let at =
        |step: usize, part: usize, parts: Parts| ((step, Some(part).filter(|&part| part < parts.count)), parts.label);
    let before = step.checked_sub(1).map(|step| (step, None));
    if let Some((part, parts)) = part.zip(parts).filter(|(part, parts)| *part < parts.count)
        && let Some(method) = whole.part(part).await
    {
        let (next, back) = (at(step, part + 1, parts), part.checked_sub(1).map(|part| (step, Some(part))).or(before));
        let next = if parts.always && next.0.1.is_none() && step > 0 { (next.0, "Finish the step") } else { next };
        let (forward, finer) =
            if parts.always { (next, None) } else { (((step, None), "Finish the step"), Some(next)) };
        return Ok((method.into(), (step, Some(part)), Ways { back, forward: Some(forward), finer }));
    }
    let last_part = parts.filter(|parts| parts.always).and_then(|parts| parts.count.checked_sub(1));
    let mut ways = Ways { back: last_part.map(|part| (step, Some(part))).or(before), ..Ways::default() };
    if step == timeline.end() {
        ways.finer = parts.filter(|parts| !parts.always && parts.count > 0).map(|_| ((step, Some(0)), "Replay singly"));
    } else if timeline.is_intervention(step + 1) {
        ways.forward = Some(((step + 1, None), "Your change"));
    } else {
        ways.forward = Some(((step + 1, None), whole.next_label()));
        match timeline.peek(step + 1).await?.parts(cast) {
            Some(parts) if parts.always && parts.count > 0 => ways.forward = Some(at(step + 1, 0, parts)),
            parts => ways.finer = parts.filter(|parts| !parts.always).map(|parts| at(step + 1, 0, parts)),
        }
    }
    Ok((whole, (step, None), ways))
}
