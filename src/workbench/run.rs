//! A run with the user's changes, as links store them.

use crate::cluster::{Advice, Intervention, NO_CLUSTER, Plan, Scene, Space, advice};
use crate::error::{Error, Result};
use crate::score::Contingency;
use crate::settings::Options;
use crate::timeline::Timeline;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

const CHECKPOINT_BYTES: usize = 96 << 20;

/// Something that the user did, and when.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Change {
    /// The step that was showing.
    pub step: usize,
    /// What was done.
    pub action: Action,
}

/// An [`Intervention`] with its places in the data's own units, which outlast any scaling.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the variants mirror Intervention's")]
pub enum Action {
    Rows { values: Vec<f64> },
    Place { prototype: Option<usize>, at: Vec<f64> },
    Remove { prototype: usize },
    Resize { prototype: usize, radius: f32 },
    Cut { clusters: usize },
}

pub fn added_values(changes: &[Change]) -> Vec<f64> {
    let rows = changes
        .iter()
        .filter_map(|change| if let Action::Rows { values } = &change.action { Some(values) } else { None });
    rows.flatten().copied().collect()
}

pub struct Run {
    pub plan: Plan,
    /// With every added row.
    pub space: Rc<Space>,
    /// The first row that the user added.
    pub first_added: usize,
    /// None while there are no rows.
    pub timeline: Option<Timeline>,
    /// What the final clusters call for.
    pub advice: Vec<Advice>,
    /// The last step's labels, if labels are dealt anew at each step.
    final_labels: Option<Vec<i32>>,
}

type Earlier = ((Options, Vec<Change>), Rc<Run>);

impl Run {
    /// Records a run, going on from an `earlier` one if the changes only add to that one's.
    pub async fn record(plan: Plan, base: &Rc<Space>, changes: &[Change], earlier: Option<Earlier>) -> Result<Self> {
        let added = added_values(changes);
        let space = if added.is_empty() { base.clone() } else { Rc::new(base.extended(&added).await?) };
        let points_after =
            |count: usize| match base.data.rows() + added_values(&changes[..count]).len() / base.data.columns() {
                all if all == space.data.rows() => space.points.clone(),
                rows => Rc::new(space.points.part((0..rows).collect())),
            };
        // Rows added before the first step are simply there from the start.
        let leading = changes
            .iter()
            .take_while(|change| change.step == 0 && matches!(change.action, Action::Rows { .. }))
            .count();
        let reusable = earlier.and_then(|((_, before), run)| {
            Some((
                before.len(),
                run.timeline.clone().filter(|_| changes.starts_with(&before) && before.len() >= leading)?,
            ))
        });
        let (done, mut timeline) = match reusable {
            Some(reusable) => reusable,
            None if space.data.rows() == 0 => {
                return Ok(Self {
                    first_added: 0,
                    plan,
                    space,
                    timeline: None,
                    advice: Vec::new(),
                    final_labels: None,
                });
            }
            None => (leading, Timeline::start(plan.clone(), points_after(leading), CHECKPOINT_BYTES).await?),
        };
        for (count, Change { step, action }) in (1..).zip(changes).skip(done) {
            let misplaced = || Error::Input("A moved centre does not fit these data.".into());
            let intervention = match *action {
                Action::Rows { .. } => Intervention::Rows(points_after(count)),
                Action::Place { prototype, ref at } => {
                    Intervention::Place { prototype, at: space.inwards(at).ok_or_else(misplaced)? }
                }
                Action::Remove { prototype } => Intervention::Remove { prototype },
                Action::Resize { prototype, radius } => Intervention::Resize { prototype, radius },
                Action::Cut { clusters } => Intervention::Cut { clusters },
            };
            timeline.intervene(*step, intervention).await?;
        }
        timeline.record(usize::MAX).await?;
        let last = timeline.seek(timeline.end()).await?.scene().await;
        plan.check_result(&space.points, &last.labels)?;
        Ok(Self {
            advice: advice(&plan, &space, &last.labels).await,
            first_added: base.data.rows(),
            plan,
            space,
            timeline: Some(timeline),
            final_labels: last.relabels.then_some(last.labels),
        })
    }

    /// Gives each cluster the label of the final cluster that it overlaps most, so that it keeps its colour.
    pub fn steady_labels(&self, scene: &mut Scene) {
        let Some(finals) = &self.final_labels else { return };
        let count = finals.iter().max().map_or(0, |most| most + 1);
        let overlaps =
            Contingency::new(scene.labels.iter().zip(finals).map(|(&now, &last)| (now, last as u32)), count as usize);
        let pairs = overlaps
            .clusters
            .iter()
            .flat_map(|(&now, cells)| cells.iter().map(move |&(last, rows)| (Reverse(rows), now, last)));
        let mut pairs: Vec<_> = pairs.collect();
        pairs.sort_unstable();
        let (mut renamed, mut taken) = (HashMap::from([(NO_CLUSTER, NO_CLUSTER)]), vec![false; count as usize]);
        for (_, now, last) in pairs {
            if !taken[last] && !renamed.contains_key(&now) {
                taken[last] = renamed.insert(now, last as i32).is_none();
            }
        }
        let mut spares = count..;
        let labels = scene.prototypes.iter_mut().map(|prototype| &mut prototype.cluster).chain(&mut scene.labels);
        labels.for_each(|label| *label = *renamed.entry(*label).or_insert_with(|| spares.next().unwrap_or(0)));
    }
}
