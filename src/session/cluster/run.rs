//! A recorded run, with the user's changes.

use super::Timeline;
use super::changes::{Action, Change, added_values, leading};
use crate::cluster::{Advice, Intervention, NO_CLUSTER, Plan, Preview, Scene, Space, advice};
use crate::distance::Points;
use crate::error::{Error, Result};
use crate::map::Pca;
use crate::pace::meanwhile;
use crate::score::Contingency;
use crate::session::memo::Memo;
use std::cell::Cell;
use std::collections::HashMap;
use std::rc::Rc;

const CHECKPOINT_BYTES: usize = 32 << 20;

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
    /// For each time that the user moved rows: its step, how many they were, and all rows after it.
    pub moves: Vec<(usize, usize, Rc<Points>)>,
    /// The distance across the points' box.
    pub span: f64,
    /// The points' principal axes, from which a net is laid out.
    pub axes: Memo<(), Pca>,
    /// Those of the features.
    pub components: Memo<(), Pca>,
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
        let (timeline, advice, k, moves, axes, components, final_labels) = Default::default();
        let span = span(&space.points);
        Ok(Self {
            plan,
            space,
            first_added,
            fitted_rows,
            timeline,
            advice,
            k,
            moves,
            span,
            axes,
            components,
            changes,
            final_labels,
        })
    }

    /// These rows, with what has been recorded so far.
    pub fn so_far(self, timeline: Option<&Timeline>) -> Self {
        Self { timeline: timeline.cloned(), ..self }
    }

    /// Runs the method, going on from an `earlier` run with the same options if the changes only add to that one's.
    /// Whenever a glimpse `is_due` of a run that the user has not taken part in, it is handed the steps so far.
    pub async fn recorded(
        self,
        earlier: Option<&Run>,
        is_due: impl Fn() -> bool,
        glimpse: impl AsyncFn(Option<&Timeline>) -> Result<()>,
    ) -> Result<Self> {
        let Self { plan, space, changes, .. } = &self;
        let offset = |by: &[f64]| {
            let origin = space.outwards(&vec![0.0; space.points.columns()]);
            let to = Vec::from_iter(origin.iter().zip(by).map(|(origin, by)| origin + by));
            let [to, from] = [space.inwards(&to), space.inwards(&origin)];
            Vec::from_iter(to.into_iter().flatten().zip(from.into_iter().flatten()).map(|(to, from)| to - from))
        };
        let points_after = |count: usize| {
            let arrived = match self.first_added + added_values(&changes[..count]).len() / space.data.columns() {
                all if all == space.data.rows() => space.points.clone(),
                rows => Rc::new(space.points.part((0..rows).collect())),
            };
            changes[..count].iter().fold(arrived, |points, change| match &change.action {
                Action::Move { rows, by } => Rc::new(points.moved(rows, &offset(by))),
                _ => points,
            })
        };
        let leading = leading(changes, self.first_added).len();
        let is_due = || changes.len() == leading && is_due();
        let is_start = |run: &&Run| {
            run.fitted_rows == self.fitted_rows && changes.starts_with(&run.changes) && run.changes.len() >= leading
        };
        let reusable = |run: &Run| Some((run.changes.len(), run.timeline.clone()?, run.moves.clone()));
        let (done, mut timeline, mut moves) = match earlier.filter(is_start).and_then(reusable) {
            Some(reusable) => reusable,
            None if space.data.rows() == 0 => return Ok(self),
            None => (leading, started(plan, points_after(leading), is_due, &glimpse).await?, Vec::new()),
        };
        for (count, Change { step, action }) in (1..).zip(changes).skip(done) {
            let misplaced = || Error::Input("A moved centre does not fit these data.".into());
            let intervention = match *action {
                Action::Rows { .. } | Action::Move { .. } => Intervention::Rows(points_after(count)),
                Action::Place { prototype, ref at } => {
                    Intervention::Place { prototype, at: space.inwards(at).ok_or_else(misplaced)? }
                }
                Action::Remove { prototype } => Intervention::Remove { prototype },
                Action::Resize { prototype, radius } => Intervention::Resize { prototype, radius },
                Action::Cut { clusters } => Intervention::Cut { clusters },
            };
            timeline.intervene(*step, intervention).await?;
            if let Action::Move { rows, .. } = action {
                moves.push((timeline.end(), rows.len(), points_after(count)));
            }
        }
        let watch = async |so_far: &Timeline| if is_due() { glimpse(Some(so_far)).await } else { Ok(()) };
        timeline.record_watched(usize::MAX, watch).await?;
        let method = timeline.seek(timeline.end()).await?;
        let last = method.scene().await;
        plan.check_result(&space.points, &last.labels)?;
        Ok(Self {
            advice: advice(plan, space, &last.labels).await,
            k: method.k().filter(|_| changes.iter().any(|change| !change.adds_rows())),
            timeline: Some(timeline),
            moves,
            final_labels: last.relabels.then_some(last.labels),
            ..self
        })
    }

    /// Gives each cluster the label of the final cluster that it overlaps most, so that it keeps its colour.
    pub fn steady_labels(&self, scene: &mut Scene) {
        let Some(finals) = &self.final_labels else { return };
        let count = finals.iter().max().map_or(0, |most| most + 1);
        let matching = Contingency::between(&scene.labels, finals).matching();
        let pairs =
            matching.into_iter().map(|(now, class)| (now, class as i32 - 1)).filter(|&(now, last)| now.min(last) >= 0);
        let mut renamed = HashMap::<_, _>::from_iter(pairs.chain([(NO_CLUSTER, NO_CLUSTER)]));
        let mut spares = count..;
        let labels = scene.prototypes.iter_mut().map(|prototype| &mut prototype.cluster).chain(&mut scene.labels);
        labels.for_each(|label| *label = *renamed.entry(*label).or_insert_with(|| spares.next().unwrap_or(0)));
    }
}

/// A timeline at step 0. Until then a `glimpse` is of the steps that the method has previewed, or of the rows alone.
async fn started(
    plan: &Plan,
    points: Rc<Points>,
    is_due: impl Fn() -> bool,
    glimpse: &impl AsyncFn(Option<&Timeline>) -> Result<()>,
) -> Result<Timeline> {
    let (preview, previewed) = (Preview::default(), Cell::new(None));
    let look = async || {
        if !is_due() {
            return Ok(());
        }
        let mut so_far = previewed.take();
        if let Some((draft, steps)) = preview.take() {
            so_far.insert(Timeline::of(plan.clone(), draft, CHECKPOINT_BYTES).await).record(steps).await?;
        }
        glimpse(so_far.as_ref()).await.map(|()| previewed.set(so_far))
    };
    look().await?;
    let method = meanwhile(plan.start_previewed(points, preview.clone()), look).await??;
    Ok(Timeline::of(plan.clone(), method, CHECKPOINT_BYTES).await)
}

fn span(points: &Points) -> f64 {
    let sample = points.select(crate::random::sample_rows(points.len(), 2000));
    let width = |column: ndarray::ArrayView1<f32>| {
        column.fold(f32::MIN, |a, &b| a.max(b)) - column.fold(f32::MAX, |a, &b| a.min(b))
    };
    points.unit()
        * points.distance().between(sample.matrix().columns().into_iter().map(|column| width(column).max(0.0).into()))
}
