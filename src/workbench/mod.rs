//! What the page asks for. A request says everything (options, interventions, step and axes), so the
//! same request always gives the same frame; the workbench only remembers what it need not redo.

mod bulk;
mod export;
mod frame;
mod gesture;
mod layout;
mod memo;
mod palette;
mod quality;
mod report;
mod run;
mod selection;
mod trial;

pub use export::Export;
pub use frame::{Frame, Mark, Picture};
pub use gesture::Gesture;
pub use layout::{Axes, Layout};
pub use palette::Reduction;
pub use report::{ClusterInfo, DataInfo, Report, RowInfo};
pub use run::{Action, Change};
pub use selection::{Inspection, Selection};
pub use trial::Trial;

use crate::cluster::{Plan, Space};
use crate::data::{Dataset, Preparation};
use crate::error::{Result, refuse};
use crate::map::{MapSettings, Tsne};
use crate::settings::Options;
pub(crate) use layout::Projection;
use memo::Memo;
pub(crate) use report::as_given;
use run::Run;
use serde::Deserialize;
use std::cell::RefCell;
use std::rc::Rc;

/// One moment of one run, seen from one side.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Request {
    /// The method and its options.
    #[cfg_attr(target_arch = "wasm32", tsify(type = "Record<string, unknown>"))]
    pub options: Options,
    /// What the user did, in order.
    pub changes: Vec<Change>,
    /// The step; none for the last.
    pub step: Option<usize>,
    /// What the map shows.
    pub axes: Axes,
}

/// All that decides where the rows lie.
type Basis = (Preparation, MapSettings);

/// Runs on one data set.
pub struct Workbench {
    data: Rc<Dataset>,
    full_ink: Option<f64>,
    /// Whether the data suit a method better without this scaling.
    unscaled: Memo<Preparation, bool>,
    space: Memo<Preparation, Space>,
    run: Memo<(Options, Vec<Change>), Run>,
    map: Memo<Basis, Tsne>,
    /// The map as it forms, until someone takes these.
    previews: RefCell<Vec<Layout>>,
    projection: Memo<(Basis, Axes), Projection>,
    layout: Memo<(Basis, Axes, Vec<f64>), Layout>,
    frame: Memo<Request, Frame>,
}

impl Workbench {
    /// A workbench for `data`.
    pub fn new(data: Rc<Dataset>) -> Self {
        let full_ink = data.full_ink();
        Self {
            data,
            full_ink,
            unscaled: Memo::new(),
            space: Memo::new(),
            run: Memo::new(),
            map: Memo::new(),
            previews: RefCell::default(),
            projection: Memo::new(),
            layout: Memo::new(),
            frame: Memo::new(),
        }
    }

    async fn plan(&self, options: &Options, rows: usize) -> Result<Plan> {
        let plan = Plan::new(options, rows)?;
        if plan.may_be_unscaled()
            && *self.unscaled.get(plan.preparation.clone(), plan.suits_unscaled(&self.data)).await?
        {
            return Plan::new(&options.clone().with("scale", "none"), rows);
        }
        Ok(plan)
    }

    async fn space(&self, plan: &Plan) -> Result<Rc<Space>> {
        plan.check_data(&self.data)?;
        let space = self.space.get(plan.preparation.clone(), Space::new(self.data.clone(), &plan.preparation)).await?;
        Ok(if plan.on_map { Rc::new(space.on_map(self.map(plan, &space).await?)) } else { space })
    }

    async fn map(&self, plan: &Plan, space: &Space) -> Result<Rc<Tsne>> {
        self.map.get((plan.preparation.clone(), plan.map), self.form_map(plan, space)).await
    }

    async fn form_map(&self, plan: &Plan, space: &Space) -> Result<Tsne> {
        if space.data.rows() == 0 {
            refuse!("A t-SNE map needs rows to start from.");
        }
        self.previews.take();
        let preview = |places: &[[f32; 2]]| {
            Layout::new(places.iter().map(|place| layout::flat(place)).collect(), places.len(), space)
        };
        Tsne::fit(space.features.clone(), plan.map, |places| self.previews.borrow_mut().push(preview(places))).await
    }

    /// The stages of the t-SNE map that have formed since the last call.
    pub fn take_previews(&self) -> Vec<Layout> {
        self.previews.take()
    }

    /// Forms the t-SNE map of `options` anew, with previews, and returns it as x, y, x, y…
    pub async fn form_map_again(&self, options: &Options) -> Result<Vec<f32>> {
        let plan = self.plan(options, self.data.rows()).await?;
        let map = self.form_map(&plan, &Space::new(self.data.clone(), &plan.preparation).await?).await?;
        Ok(map.places.matrix().iter().copied().collect())
    }

    /// Takes the map that [`form_map_again`](Self::form_map_again) gave for these options, to save forming it.
    pub async fn keep_map(&self, options: &Options, places: &[f32]) -> Result<()> {
        let plan = Plan { on_map: false, ..self.plan(options, self.data.rows()).await? };
        let features = self.space(&plan).await?.features.clone();
        self.map.get((plan.preparation, plan.map), async { Ok(Tsne::from_places(features, places)) }).await.map(drop)
    }

    /// The frame that `request` asks for. The whole run is recorded first, so that its length is known.
    pub async fn frame(&self, request: &Request) -> Result<Rc<Frame>> {
        self.frame.get(request.clone(), self.make_frame(request)).await
    }

    async fn make_frame(&self, request: &Request) -> Result<Frame> {
        let Request { options, changes, step, axes } = request;
        let added = run::added_values(changes);
        let plan = self.plan(options, self.data.rows() + added.len() / self.data.columns()).await?;
        let (base, basis) = (self.space(&plan).await?, (plan.preparation.clone(), plan.map));
        let earlier = self.run.last().filter(|((earlier, _), _)| earlier == options);
        let run = self
            .run
            .get((options.clone(), changes.clone()), Run::record(plan.clone(), &base, changes, earlier))
            .await?;
        let axes = axes.resolved(&run.space);
        let fit = async {
            if axes == Axes::Map {
                Ok(Projection::Map(self.map(&plan, &base).await?))
            } else {
                Projection::fit(axes, &base).await
            }
        };
        let projection = self.projection.get((basis.clone(), axes), fit).await?;
        let layout = self.layout.get((basis, axes, added), projection.layout(&run.space, self.data.rows())).await?;
        Frame::new(run, projection, layout, axes, *step, self.full_ink).await
    }
}
