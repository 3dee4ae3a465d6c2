//! Runs on one data set. A [`RunRequest`] says everything, so the same request always gives the same frame; the
//! session only remembers what it need not redo.

mod account;
mod agreement;
mod changes;
mod colouring;
mod descriptions;
mod diagnosis;
mod export;
mod frame;
mod gesture;
mod glimpse;
mod how_many;
mod lattice;
mod layout;
mod measure;
mod moment;
mod names;
mod net;
mod palette;
mod picture;
mod profile;
mod quality;
mod report;
mod rows;
mod run;
mod script;
mod selection;
mod svg;
mod timeline;
mod tree;
mod trial;

pub use account::Account;
pub use agreement::{Agreement, agreement};
pub use changes::{Action, Change, intervened, restarted};
pub use diagnosis::Diagnosis;
pub use export::Export;
pub use frame::Frame;
pub use gesture::Gesture;
pub use glimpse::{Glimpse, Watcher};
pub use how_many::{Criterion, Findings};
pub use layout::Axes;
pub(super) use layout::{MOST_PICTURED, Projection};
pub use measure::{Measure, Target};
pub use moment::Ways;
pub use names::ClusterName;
pub use net::{NetRequest, NetView};
pub use palette::Reduction;
pub use profile::Profile;
pub use report::{ClusterInfo, Report, RowInfo};
pub use rows::{RowPage, RowQuery};
pub use selection::Inspection;
pub use timeline::Timeline;
pub use tree::{TreeRequest, TreeView};
pub use trial::Trial;

use super::memo::{Memo, hash_of};
use super::variables::Variables;
use crate::cluster::{Plan, Shelf, Space};
use crate::data::{Dataset, Preparation, Scale, Scaler, column_means};
use crate::error::{Result, refuse};
use crate::figure::Layout;
use crate::map::{MapSettings, Tsne};
use crate::settings::Options;
use changes::{added_values, leading};
use run::Run;
use serde::Deserialize;
use std::cell::Cell;
use std::rc::Rc;

/// One moment of one run, seen from one side.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RunRequest {
    /// The method and its options; none for the rows alone.
    #[serde(default)]
    pub options: Option<Options>,
    /// What the user did, in order.
    pub changes: Vec<Change>,
    /// The step; none for the last.
    #[serde(default)]
    pub step: Option<usize>,
    /// One of the parts on the way to that step.
    #[serde(default)]
    pub part: Option<usize>,
    /// What the map shows.
    pub axes: Axes,
    /// The column that it is coloured by, in place of the clusters.
    #[serde(default)]
    pub colour: Option<String>,
    /// What the user calls clusters.
    #[serde(default)]
    pub names: Vec<ClusterName>,
}

/// All that decides the scaled rows: their preparation, and the added values that it is fitted to.
type Basis = (Preparation, Vec<f64>);

/// All that decides where a point is drawn.
type View = (Basis, MapSettings, Axes);

/// Runs on one data set.
pub struct ClusterSession {
    data: Rc<Dataset>,
    variables: Rc<Variables>,
    means: Vec<f64>,
    full_ink: Option<f64>,
    shelf: Shelf,
    extended: Memo<Vec<f64>, Dataset>,
    is_better_unscaled: Memo<Basis, bool>,
    scale: Memo<Basis, Scale>,
    space: Memo<Basis, Space>,
    components: Memo<(Basis, usize), Space>,
    run: Memo<(Option<Options>, Vec<Change>, Basis), Run>,
    map: Memo<(Basis, MapSettings), Tsne>,
    projection: Memo<View, Projection>,
    layout: Memo<(View, Vec<f64>), Layout>,
    frame: Memo<RunRequest, Frame>,
    /// One for each [`Criterion`].
    findings: [Memo<how_many::Key, Findings>; 3],
}

impl ClusterSession {
    /// A session on `data`.
    pub fn new(data: Rc<Dataset>) -> Self {
        let (extended, is_better_unscaled, scale, space, run, map, projection, layout, frame, findings, variables) =
            Default::default();
        let (means, full_ink) = (column_means(&data), data.full_ink());
        Self {
            data,
            variables,
            means,
            full_ink,
            shelf: Shelf::for_many_runs(),
            extended,
            is_better_unscaled,
            scale,
            space,
            components: Memo::default(),
            run,
            map,
            projection,
            layout,
            frame,
            findings,
        }
    }

    /// A session on the same rows, which begins with what this one has scaled and laid out.
    pub(super) fn sibling(&self) -> Self {
        Self {
            variables: self.variables.clone(),
            space: self.space.clone(),
            map: self.map.clone(),
            projection: self.projection.clone(),
            layout: self.layout.clone(),
            ..Self::new(self.data.clone())
        }
    }

    pub(super) fn with_variables(self, variables: Variables) -> Self {
        Self { variables: Rc::new(variables), ..self }
    }

    async fn data_with(&self, added: &[f64]) -> Result<Rc<Dataset>> {
        if added.is_empty() {
            return Ok(self.data.clone());
        }
        self.extended.get(added.to_vec(), async { self.data.extended(added) }).await
    }

    /// The plan for these `changes`, and what it scales. Added rows count like any other; but rows that are added
    /// during a run that scales nothing leave its earlier steps, and its map, as they were.
    async fn plan(&self, options: Option<&Options>, changes: &[Change]) -> Result<(Plan, Basis)> {
        let (all, first) = (added_values(changes), added_values(leading(changes, self.data.rows())));
        let rows = self.data.rows() + all.len() / self.data.columns();
        // Without a method, the rows are scaled as for one that takes any data.
        let mut plan = Plan::new(options.unwrap_or(&Options::new("dbscan")), rows)?;
        plan.shelf = self.shelf.clone();
        let start = self.data_with(&first).await?;
        plan.check_data(&start)?;
        let key = (plan.preparation.clone(), first.clone());
        if plan.may_be_unscaled() && *self.is_better_unscaled.get(key, plan.is_better_unscaled(&start)).await? {
            plan = plan.unscaled();
        }
        let preparation = plan.preparation.clone();
        let scale = async { Ok(Scaler::fit(&start, &preparation).await?.scale) };
        let keeps_steps = first.len() == all.len()
            || *self.scale.get((preparation.clone(), first.clone()), scale).await? == Scale::None;
        Ok((plan, (preparation.clone(), if keeps_steps { first } else { all })))
    }

    async fn space(&self, basis: &Basis) -> Result<Rc<Space>> {
        self.space.get(basis.clone(), async { Space::new(self.data_with(&basis.1).await?, &basis.0).await }).await
    }

    /// What the method works on: the scaled rows, their principal components, or their map.
    async fn working_space(&self, plan: &Plan, basis: &Basis, watcher: &dyn Watcher) -> Result<Rc<Space>> {
        let space = self.space(basis).await?;
        Ok(match plan.components {
            Some(count) => {
                self.components.get((basis.clone(), count), async { Ok(space.on_components(count).await) }).await?
            }
            None if plan.on_map => Rc::new(space.on_map(self.map(basis, plan.map, watcher).await?)),
            None => space,
        })
    }

    async fn map(&self, basis: &Basis, settings: MapSettings, watcher: &dyn Watcher) -> Result<Rc<Tsne>> {
        self.map.get((basis.clone(), settings), self.fit_map(basis, settings, watcher)).await
    }

    async fn fit_map(&self, basis: &Basis, settings: MapSettings, watcher: &dyn Watcher) -> Result<Tsne> {
        let space = self.space(basis).await?;
        if space.data.rows() == 0 {
            refuse!("A t-SNE map needs rows to start from.");
        }
        let show = |positions: &[[f32; 2]]| {
            let flat = positions.iter().map(|position| layout::flat(position)).collect();
            watcher.show(Glimpse::of_forming(&layout::plain_layout(flat, positions.len(), &space)));
        };
        Tsne::fit(space.features.clone(), settings, show).await
    }

    /// Forms the t-SNE map of a run anew, and returns it as x, y, x, y…
    pub async fn form_map(&self, request: &RunRequest, watcher: &dyn Watcher) -> Result<Vec<f32>> {
        let (plan, basis) = self.plan(request.options.as_ref(), &request.changes).await?;
        Ok(self.fit_map(&basis, plan.map, watcher).await?.positions.matrix().iter().copied().collect())
    }

    /// Takes what [`form_map`](Self::form_map) gave for the rows alone, to save forming it.
    pub async fn keep_map(&self, positions: &[f32]) -> Result<()> {
        let (plan, basis) = self.plan(None, &[]).await?;
        let features = self.space(&basis).await?.features.clone();
        self.map.get((basis, plan.map), async { Ok(Tsne::from_positions(features, positions)) }).await.map(drop)
    }

    /// The t-SNE map of the rows alone, and the space that it was made from.
    pub(super) async fn plain_map(&self) -> Result<(Rc<Tsne>, Rc<Space>)> {
        let (plan, basis) = self.plan(None, &[]).await?;
        Ok((self.map(&basis, plan.map, &()).await?, self.space(&basis).await?))
    }

    /// The frame that `request` asks for. The whole run is recorded first, so that its length is known, and the
    /// `watcher` may look at its first steps meanwhile.
    pub async fn frame(&self, request: &RunRequest, watcher: &dyn Watcher) -> Result<Rc<Frame>> {
        self.frame.get(request.clone(), self.make_frame(request, watcher)).await
    }

    async fn make_frame(&self, request: &RunRequest, watcher: &dyn Watcher) -> Result<Frame> {
        let RunRequest { options, changes, mut axes, .. } = request.clone();
        let (mut plan, mut basis) = self.plan(options.as_ref(), &changes).await?;
        // The rows alone stand in for a run that failed, so they get no t-SNE map but one that is at hand.
        if options.is_none() && axes == Axes::Map {
            match self.map.last().map(|(key, _)| key).filter(|(kept, _)| kept.1 == basis.1) {
                Some(kept) => (basis, plan.map) = kept,
                None => axes = Axes::Auto,
            }
        }
        let earlier = self.run.last().filter(|((earlier, ..), _)| *earlier == options);
        let request = RunRequest { axes, ..request.clone() };
        let (has_layout, next_step) = (Cell::new(false), Cell::new(0));
        let record = async {
            let space = self.working_space(&plan, &basis, watcher).await?;
            let rows = async || Run::unclustered(plan.clone(), &space, self.data.rows(), &changes).await;
            // A map that has yet to form would hold the run up.
            let is_due = || (axes != Axes::Map || plan.on_map) && watcher.wants_step();
            let glimpse = async |timeline: Option<&Timeline>| {
                if timeline.map_or(!has_layout.get(), |timeline| next_step.get() <= timeline.end()) {
                    let step = timeline.map(|_| next_step.replace(next_step.get() + 1));
                    let so_far = Rc::new(rows().await?.so_far(timeline));
                    let request = RunRequest { step, part: None, ..request.clone() };
                    let frame = self.frame_of(so_far, &basis, &request, watcher).await?;
                    watcher.show(Glimpse::of(&frame, !has_layout.replace(true)).await);
                }
                Ok(())
            };
            if options.is_none() {
                return rows().await;
            }
            rows().await?.recorded(earlier.as_ref().map(|(_, run)| &**run), is_due, glimpse).await
        };
        let run = self.run.get((options.clone(), changes.clone(), basis.clone()), record).await?;
        self.frame_of(run, &basis, &request, watcher).await
    }

    async fn frame_of(
        &self,
        run: Rc<Run>,
        basis: &Basis,
        request: &RunRequest,
        watcher: &dyn Watcher,
    ) -> Result<Frame> {
        let (axes, map) = (request.axes.resolved(&run.space), run.plan.map);
        let fit = async {
            Ok(match axes {
                Axes::Map => Projection::Map { map: self.map(basis, map, watcher).await?, axes: 2 },
                _ => Projection::fit(axes, &*self.space(basis).await?, &self.means).await,
            })
        };
        let key = ((basis.clone(), map, axes), added_values(&request.changes));
        let projection = self.projection.get(key.0.clone(), fit).await?;
        let lay_out = async {
            let has_arrows = matches!(axes, Axes::Components { arrows: true, .. });
            let arrows = if has_arrows { projection.arrows(&run.space) } else { Vec::new() };
            Ok(Layout { id: hash_of(&key), arrows, ..projection.layout(&run.space, self.data.rows()).await })
        };
        let layout = self.layout.get(key.clone(), lay_out).await?;
        Frame::new(self, run, projection, layout, &RunRequest { axes, ..request.clone() }).await
    }
}
