use super::{Clustering, Scene, SklearnEquivalent};
use crate::data::Scale;
use crate::distance::Points;
use crate::error::Result;
use crate::random::Random;
use crate::settings::{About, Settings};
use async_trait::async_trait;
use serde::Serialize;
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
    /// Whether it needs only the distances between rows, and measures them exactly. It then takes a distance matrix.
    pub pairwise: bool,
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
}

/// Something that the user does to a run.
#[derive(Debug, Clone)]
#[expect(missing_docs, reason = "the fields say what they are")]
pub enum Intervention {
    /// The data have grown: these are the old rows followed by the new.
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

/// The words and marks for an [`Algorithm`]'s state and its last event.
#[async_trait(?Send)]
pub trait Story {
    /// What the next step will do, as a button would say it.
    fn next_label(&self) -> &'static str;

    /// What the last step did.
    fn sentence(&self) -> String;

    /// The present state, in the terms that all methods share.
    async fn scene(&self) -> Scene;

    /// The present clusters, for a caller who wants no picture.
    async fn outcome(&self) -> Clustering {
        let scene = self.scene().await;
        Clustering::new(scene.labels, scene.notes)
    }

    /// The whole tree so far, from a method that makes one.
    fn tree(&self) -> Option<super::tree::Tree> {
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
