use super::{Annotations, Cast, Clustering, Preview, Scene, Shelf, SklearnEquivalent, Subject};
use crate::data::Scale;
use crate::distance::Points;
use crate::error::Result;
use crate::formula::Formula;
use crate::random::Random;
use crate::settings::{About, Settings};
use async_trait::async_trait;
use serde::Serialize;
use std::ops::Range;
use std::pin::Pin;
use std::rc::Rc;

/// What a method starts from.
pub struct Setup {
    /// The scaled rows; at least one.
    pub points: Rc<Points>,
    /// Its checked options.
    pub settings: Settings,
    /// Its only source of chance.
    pub random: Random,
    /// What earlier runs have left for it.
    pub shelf: Shelf,
    /// Takes its first steps, if it computes the rest before it has started.
    pub preview: Preview,
}

/// A method at step 0, or why it cannot start.
pub type Started = Result<Box<dyn Method>>;

/// A method's line in the list.
#[derive(Clone, Copy, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Entry {
    /// Its name and settings.
    pub about: About,
    /// What [`Algorithm::error`] measures.
    pub error: &'static str,
    /// What the user can take hold of in the map.
    pub handle: Handle,
    /// Whether it needs only the distances between rows. It then takes a distance matrix.
    pub pairwise: bool,
    /// Whether it settles close calls in double precision by itself.
    #[serde(skip)]
    pub is_exact: bool,
    /// What `scale: "auto"` means for it.
    #[serde(skip)]
    pub auto_scale: Scale,
    /// Whether `scale: "auto"` then leaves columns as they are, if they give rounder clusters that way.
    #[serde(skip)]
    pub tries_unscaled: fn(&Settings) -> bool,
    /// Why it may end with one cluster, and what to try.
    #[serde(skip)]
    pub if_one: &'static str,
    /// The same, for nearly all rows in no cluster.
    #[serde(skip)]
    pub if_none: &'static str,
    /// Whether outliers and long tails are looked for whatever the data are from.
    #[serde(skip)]
    pub examines_data: bool,
    /// Refuses what cannot be done with these settings and this many rows, before any work.
    #[serde(skip)]
    pub validate: fn(&Settings, usize) -> Result<()>,
    /// Starts it.
    #[serde(skip)]
    pub start: Start,
}

pub(super) type Start = fn(Setup) -> Pin<Box<dyn Future<Output = Started>>>;

impl Entry {
    pub(super) const fn new(about: About, error: &'static str, start: Start) -> Self {
        Self {
            about,
            error,
            handle: Handle::None,
            auto_scale: Scale::Auto,
            tries_unscaled: |_| false,
            if_one: "All rows are in one cluster, because only one was asked for or the rows are all alike. Ask for more.",
            if_none: "",
            examines_data: false,
            validate: |_, _| Ok(()),
            pairwise: false,
            is_exact: false,
            start,
        }
    }
}

/// What the user can take hold of.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Handle {
    /// Nothing.
    None,
    /// Centres, which can be added, moved and removed.
    Centres,
    /// Spheres, which can also be resized.
    Spheres,
    /// Clusters of rows, which can be moved for the method to follow.
    Rows,
}

/// Something that the user does to a run.
#[derive(Debug, Clone)]
#[expect(missing_docs, reason = "the fields say what they are")]
pub enum Intervention {
    /// The data have grown or moved: these are the old rows followed by any new ones.
    Rows(Rc<Points>),
    /// Moves a prototype, or adds one.
    Place { prototype: Option<usize>, at: Vec<f32> },
    /// Takes a prototype away.
    Remove { prototype: usize },
    /// Sets a prototype's radius.
    Resize { prototype: usize, radius: f32 },
    /// Cuts a tree into this many clusters.
    Cut { clusters: usize },
}

/// A method's state machine, which knows no words. A clone carries on exactly as the original would.
#[async_trait(?Send)]
pub trait Algorithm {
    /// Whether no step is left.
    fn is_done(&self) -> bool;

    /// Does one visible thing.
    async fn step(&mut self);

    /// The same, keeping what its story needs of the state before.
    async fn watched_step(&mut self) {
        self.step().await;
    }

    /// The figure that the chart follows.
    async fn error(&self) -> Option<f64>;

    /// Roughly the bytes that a clone takes.
    fn footprint(&self) -> usize;

    /// The number of clusters that it is now told to make, if it is told.
    fn k(&self) -> Option<usize> {
        None
    }

    /// Takes up an intervention, or returns false if it has no way to.
    async fn intervene(&mut self, _intervention: &Intervention) -> bool {
        false
    }
}

/// A method in a few lines.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Pseudocode {
    /// The lines.
    pub lines: Vec<&'static str>,
    /// Those that the last step carried out.
    pub lit: Vec<usize>,
}

impl Pseudocode {
    pub(super) fn new(lines: &[&'static str], lit: Range<usize>) -> Self {
        Self { lines: lines.to_vec(), lit: lit.collect() }
    }
}

/// The states on the way through one step, such as its single signals. Links count whole steps, so parts can be added
/// to a method without changing what a link shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Parts {
    /// How many there are before the whole step.
    pub count: usize,
    /// What a button that goes to the next would say.
    pub label: &'static str,
    /// Whether stepping and playing go through them unasked.
    pub always: bool,
}

/// The words and marks for an [`Algorithm`]'s state and its last event.
#[async_trait(?Send)]
pub trait Story {
    /// What the next step will do, as a button would say it.
    fn next_label(&self) -> &'static str;

    /// The method's lines, and where it stands among them.
    fn pseudocode(&self) -> Pseudocode;

    /// What the last step did.
    fn sentence(&self, cast: Cast) -> String;

    /// The present state, in the terms that all methods share.
    async fn scene(&self) -> Scene;

    /// Why the last step went as it did. It may also mark the `scene`'s prototypes, and add ghosts.
    async fn annotations(&self, scene: &mut Scene, cast: Cast<'_>) -> Annotations;

    /// What the method computes about one row or prototype of the `scene`.
    async fn arithmetic(&self, subject: Subject, scene: &Scene, cast: Cast<'_>) -> Vec<Formula>;

    /// The parts of the last step, if it was watched.
    fn parts(&self, _cast: Cast) -> Option<Parts> {
        None
    }

    /// The state at one of those parts, only to be looked at.
    async fn part(&self, _index: usize) -> Option<Box<dyn Method>> {
        None
    }

    /// The values of the settings that may be left to the data.
    fn automatic(&self) -> Vec<(&'static str, f64)> {
        Vec::new()
    }

    /// The present clusters, for a caller who wants no picture.
    async fn outcome(&self, cast: Cast<'_>) -> Clustering {
        Clustering::of(self.scene().await, cast.0).await
    }

    /// For a model with a likelihood: −2 ln L + p ln n, for p free parameters.
    fn bic(&self) -> Option<f64> {
        None
    }

    /// The tree, from a method that makes one. One that grows it on demand gives at least so many `nodes`, if it can.
    async fn tree(&self, _nodes: usize) -> Option<super::tree::Tree> {
        None
    }

    /// How scikit-learn arrives at the clusters that this has ended with, or why it does not.
    async fn sklearn_equivalent(&self) -> Result<SklearnEquivalent> {
        Err(super::sklearn::none())
    }
}

/// A clustering method in progress.
pub trait Method: Algorithm + Story + dyn_clone::DynClone {
    /// What the next step will do; none when the method is done.
    fn next_step(&self) -> Option<&'static str> {
        (!self.is_done()).then(|| self.next_label())
    }
}

impl<T: Algorithm + Story + Clone> Method for T {}

dyn_clone::clone_trait_object!(Method);
