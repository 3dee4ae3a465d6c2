//! Every step of a run, for any method. Seeking replays from the nearest checkpoint, so it gives
//! exactly the state that playing gave.

use crate::cluster::{Intervention, Method, Plan};
use crate::error::Result;
use crate::pace::meanwhile;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

/// A recorded run.
#[derive(Clone)]
pub struct Timeline {
    plan: Plan,
    /// The interventions, by the step that each makes.
    interventions: BTreeMap<usize, Intervention>,
    checkpoints: BTreeMap<usize, Rc<dyn Method>>,
    spacing: usize,
    checkpoint_bytes: usize,
    errors: Vec<Option<f64>>,
    /// The state last sought, from which playing goes on.
    cursor: RefCell<Option<(usize, Rc<dyn Method>)>>,
}

impl Timeline {
    /// A timeline that holds only step 0, which `method` is at. Call [`record`](Self::record) for the rest.
    /// Checkpoints are thinned out to stay under `checkpoint_bytes`.
    pub async fn of(plan: Plan, method: Box<dyn Method>, checkpoint_bytes: usize) -> Self {
        let errors = vec![method.error().await];
        let checkpoints = BTreeMap::from([(0, method.into())]);
        Self {
            plan,
            interventions: BTreeMap::new(),
            checkpoints,
            spacing: 1,
            checkpoint_bytes,
            errors,
            cursor: RefCell::default(),
        }
    }

    /// The last step.
    pub fn end(&self) -> usize {
        self.errors.len() - 1
    }

    /// The method's error at each step.
    pub fn errors(&self) -> &[Option<f64>] {
        &self.errors
    }

    /// Whether `step` is one of the user's.
    pub fn is_intervention(&self, step: usize) -> bool {
        self.interventions.contains_key(&step)
    }

    /// Records steps until step `until`, or until the method is done.
    pub async fn record(&mut self, until: usize) -> Result<()> {
        self.record_watched(until, async |_| Ok(())).await
    }

    /// The same, showing `watch` what there is before each step, and again while a long one is computed.
    pub async fn record_watched(&mut self, until: usize, watch: impl AsyncFn(&Self) -> Result<()>) -> Result<()> {
        let mut method = dyn_clone::clone_box(&*self.seek(self.end()).await?);
        while self.end() < until && method.next_step().is_some() {
            watch(self).await?;
            meanwhile(method.watched_step(), async || watch(self).await).await?;
            self.remember(&*method).await;
        }
        self.checkpoints.insert(self.end(), method.into());
        Ok(())
    }

    /// Forgets everything after `step`.
    pub fn rewind(&mut self, step: usize) {
        self.errors.truncate(step.saturating_add(1));
        self.checkpoints.retain(|&at, _| at <= step);
        self.interventions.retain(|&at, _| at <= step);
        self.cursor.take();
    }

    /// Makes `intervention` the step after `step`, or after the last if the method is done before.
    pub async fn intervene(&mut self, step: usize, intervention: Intervention) -> Result<()> {
        self.rewind(step);
        self.record(step).await?;
        let mut method = dyn_clone::clone_box(&*self.seek(self.end()).await?);
        self.interventions.insert(self.end() + 1, intervention);
        self.advance(&mut method, self.end() + 1).await?;
        self.remember(&*method).await;
        Ok(())
    }

    /// The method as it was at `step`.
    pub async fn seek(&self, step: usize) -> Result<Rc<dyn Method>> {
        let step = step.min(self.end());
        let (&at, checkpoint) = self.checkpoints.range(..=step).next_back().expect("step 0 is kept");
        let cursor = self.cursor.borrow().clone().filter(|(cursor, _)| (at..=step).contains(cursor));
        let (from, mut found) = cursor.unwrap_or((at, checkpoint.clone()));
        if from < step {
            let mut method = dyn_clone::clone_box(&*found);
            for next in from + 1..=step {
                self.advance(&mut method, next).await?;
            }
            found = method.into();
        }
        self.cursor.replace(Some((step, found.clone())));
        Ok(found)
    }

    /// The same, without making it the place to go on from.
    pub async fn peek(&self, step: usize) -> Result<Rc<dyn Method>> {
        let cursor = self.cursor.borrow().clone();
        let found = self.seek(step).await;
        self.cursor.replace(cursor);
        found
    }

    async fn advance(&self, method: &mut Box<dyn Method>, to: usize) -> Result<()> {
        let Some(intervention) = self.interventions.get(&to) else {
            method.watched_step().await;
            return Ok(());
        };
        // A method that cannot adapt to new rows starts again with them.
        if let (false, Intervention::Rows(points)) = (method.intervene(intervention).await, intervention) {
            *method = self.plan.start(points.clone()).await?;
        }
        Ok(())
    }

    async fn remember(&mut self, method: &(dyn Method + 'static)) {
        let error = method.error().await;
        self.errors.push(error);
        if self.end().is_multiple_of(self.spacing) {
            self.checkpoints.insert(self.end(), dyn_clone::clone_box(method).into());
        }
        if self.checkpoints.len() > 2
            && self.checkpoints.len().saturating_mul(method.footprint()) > self.checkpoint_bytes
        {
            self.spacing *= 2;
            self.checkpoints.retain(|at, _| at.is_multiple_of(self.spacing));
        }
    }
}
