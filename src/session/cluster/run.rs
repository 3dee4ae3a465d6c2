//! A recorded run, with the user's changes.

use super::Timeline;
use super::changes::{Action, Change, added_values, leading};
use crate::cluster::{Advice, Intervention, NO_CLUSTER, Plan, Scene, Space, advice};
use crate::error::{Error, Result};
use crate::score::Contingency;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::rc::Rc;

const CHECKPOINT_BYTES: usize = 96 << 20;

pub struct Run {
    pub plan: Plan,
    /// With every added row.
    pub space: Rc<Space>,
    /// The first row that the user added.
    pub first_added: usize,
    /// How many rows the scaling was fitted to.
    pub fitted_rows: usize,
    /// None while there are no rows, or no method.
    pub timeline: Option<Timeline>,
    /// What the final clusters call for.
    pub advice: Vec<Advice>,
    /// The number of clusters that the changes have asked for, in place of `k`.
    pub k: Option<usize>,
    changes: Vec<Change>,
    /// The last step's labels, if labels are dealt anew at each step.
    final_labels: Option<Vec<i32>>,
}

impl Run {
    /// The rows alone. `fitted` has those that the scaling was fitted to, and the rest are added to it.
    pub async fn unclustered(plan: Plan, fitted: &Rc<Space>, first_added: usize, changes: &[Change]) -> Result<Self> {
        let later = &added_values(changes)[(fitted.data.rows() - first_added) * fitted.data.columns()..];
        let space = if later.is_empty() { fitted.clone() } else { Rc::new(fitted.extended(later).await?) };
        let (fitted_rows, changes) = (fitted.data.rows(), changes.to_vec());
        let (timeline, advice, k, final_labels) = Default::default();
        Ok(Self { plan, space, first_added, fitted_rows, timeline, advice, k, changes, final_labels })
    }

    /// Runs the method, going on from an `earlier` run with the same options if the changes only add to that one's.
    pub async fn recorded(self, earlier: Option<&Run>) -> Result<Self> {
        let Self { plan, space, changes, .. } = &self;
        let points_after =
            |count: usize| match self.first_added + added_values(&changes[..count]).len() / space.data.columns() {
                all if all == space.data.rows() => space.points.clone(),
                rows => Rc::new(space.points.part((0..rows).collect())),
            };
        let leading = leading(changes, self.first_added).len();
        let is_start = |run: &&Run| {
            run.fitted_rows == self.fitted_rows && changes.starts_with(&run.changes) && run.changes.len() >= leading
        };
        let (done, mut timeline) =
            match earlier.filter(is_start).and_then(|run| Some((run.changes.len(), run.timeline.clone()?))) {
                Some(reusable) => reusable,
                None if space.data.rows() == 0 => return Ok(self),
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
        let method = timeline.seek(timeline.end()).await?;
        let last = method.scene().await;
        plan.check_result(&space.points, &last.labels)?;
        Ok(Self {
            advice: advice(plan, space, &last.labels).await,
            k: method.k().filter(|_| changes.iter().any(|change| !change.adds_rows())),
            timeline: Some(timeline),
            final_labels: last.relabels.then_some(last.labels),
            ..self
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
