//! What the page asks for. A request says everything (options, interventions, step and axes), so the
//! same request always gives the same frame; the workbench only remembers what it need not redo.

mod frame;
mod layout;
mod memo;
mod report;
mod run;

pub use frame::{Frame, Mark, Picture};
pub use layout::{Axes, Layout};
pub use report::{ClusterInfo, DataInfo, Report, RowInfo};
pub use run::{Action, Change};

use crate::cluster::{Plan, Space};
use crate::data::{Dataset, Preparation};
use crate::error::Result;
use crate::settings::Options;
use layout::Projection;
use memo::Memo;
use run::Run;
use serde::Deserialize;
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

/// Runs on one data set.
pub struct Workbench {
    data: Rc<Dataset>,
    full_ink: Option<f64>,
    space: Memo<Preparation, Space>,
    run: Memo<(Options, Vec<Change>), Run>,
    projection: Memo<(Preparation, Axes), Projection>,
    layout: Memo<(Preparation, Axes, Vec<f64>), Layout>,
    frame: Memo<Request, Frame>,
}

impl Workbench {
    /// A workbench for `data`.
    pub fn new(data: Rc<Dataset>) -> Self {
        let full_ink = data.full_ink();
        Self {
            data,
            full_ink,
            space: Memo::new(),
            run: Memo::new(),
            projection: Memo::new(),
            layout: Memo::new(),
            frame: Memo::new(),
        }
    }

    async fn space(&self, plan: &Plan) -> Result<Rc<Space>> {
        self.space.get(plan.preparation.clone(), plan.space(self.data.clone())).await
    }

    /// The frame that `request` asks for. The whole run is recorded first, so that its length is known.
    pub async fn frame(&self, request: &Request) -> Result<Rc<Frame>> {
        self.frame.get(request.clone(), self.make_frame(request)).await
    }

    async fn make_frame(&self, request: &Request) -> Result<Frame> {
        let Request { options, changes, step, axes } = request;
        let added = run::added_values(changes);
        let plan = Plan::new(options, self.data.rows() + added.len() / self.data.columns())?;
        let (base, preparation) = (self.space(&plan).await?, plan.preparation.clone());
        let earlier = self.run.last().filter(|((earlier, _), _)| earlier == options);
        let run = self.run.get((options.clone(), changes.clone()), Run::record(plan, &base, changes, earlier)).await?;
        let axes = axes.resolved(&run.space);
        let projection = self.projection.get((preparation.clone(), axes), Projection::fit(axes, &base)).await?;
        let layout =
            self.layout.get((preparation, axes, added), projection.layout(&run.space, self.data.rows())).await?;
        Frame::new(run, projection, layout, axes, *step, self.full_ink).await
    }
}
