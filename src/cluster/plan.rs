use super::space::{SPACE, is_on_map};
use super::{Entry, METHODS, Method, NO_CLUSTER, Setup, Space, Started, advice, units};
use crate::data::{BOUNDS, Dataset, Preparation, SCALE, Scale, WITHOUT};
use crate::distance::{DISTANCE, Points, check_precision};
use crate::error::{Result, refuse};
use crate::map::{MapSettings, PERPLEXITY, TIGHTNESS, Tsne};
use crate::random::Random;
use crate::settings::{About, Options, SEED, Setting, Settings};
use crate::words::{listed, quoted};
use std::rc::Rc;

/// The settings that every clustering method takes.
pub const SHARED_SETTINGS: &[Setting] = &[DISTANCE, SPACE, SCALE, SEED, PERPLEXITY, TIGHTNESS, WITHOUT, BOUNDS];

/// A method and its checked options.
#[derive(Clone)]
pub struct Plan {
    /// The method.
    pub entry: &'static Entry,
    /// How rows become its points.
    pub preparation: Preparation,
    /// What shapes the t-SNE map, whether the method works on it or it is only shown.
    pub map: MapSettings,
    /// Whether the method works on that map.
    pub on_map: bool,
    pub(crate) settings: Settings,
}

impl Plan {
    /// Checks `options`, and that the method can take this many `rows`.
    pub fn new(options: &Options, rows: usize) -> Result<Self> {
        let methods: Vec<About> = METHODS.iter().map(|entry| entry.about).collect();
        let (index, settings) = Settings::check(options, &methods, SHARED_SETTINGS)?;
        let entry = &METHODS[index];
        (entry.validate)(&settings, rows)?;
        let mut preparation = Preparation::chosen(&settings);
        let on_map = is_on_map(&settings);
        if on_map {
            Tsne::validate(rows)?;
        } else if preparation.scale == Scale::Auto {
            preparation.scale = entry.auto_scale;
        }
        Ok(Self { entry, preparation, map: MapSettings::chosen(&settings), on_map, settings })
    }

    /// This plan, without its scaling if that is left to it and `data` give rounder clusters as they are.
    pub async fn suited_to(self, data: &Dataset) -> Result<Self> {
        Ok(if self.may_be_unscaled() && self.is_better_unscaled(data).await? { self.unscaled() } else { self })
    }

    pub(crate) fn may_be_unscaled(&self) -> bool {
        self.settings.choice(&SCALE) == "auto" && !self.on_map && (self.entry.tries_unscaled)(&self.settings)
    }

    pub(crate) async fn is_better_unscaled(&self, data: &Dataset) -> Result<bool> {
        units::are_rounder_unscaled(data, &self.preparation).await
    }

    pub(crate) fn unscaled(self) -> Self {
        let preparation = Preparation { scale: Scale::None, ..self.preparation };
        Self { preparation, settings: self.settings.with(&SCALE, "none"), ..self }
    }

    /// Refuses a distance matrix, unless the method needs nothing else.
    pub fn check_data(&self, data: &Dataset) -> Result<()> {
        if data.distances.is_some() && !self.entry.pairwise {
            let able = METHODS.iter().filter(|entry| entry.pairwise).map(|entry| quoted(entry.about.name));
            refuse!(
                "{} needs features to take means of, and this is a distance matrix. The methods that take one are {}.",
                quoted(self.entry.about.label),
                listed(able, "and")
            );
        }
        Ok(())
    }

    /// Refuses a result that single precision may have changed.
    pub fn check_result(&self, points: &Points, labels: &[i32]) -> Result<()> {
        if self.entry.pairwise { Ok(()) } else { check_precision(points, labels) }
    }

    /// Makes `data` ready for this plan.
    pub async fn space(&self, data: Rc<Dataset>) -> Result<Space> {
        self.check_data(&data)?;
        self.settle_in(Space::new(data, &self.preparation).await?).await
    }

    /// Moves a scaled `space` to its map, if this plan works there.
    pub async fn settle_in(&self, space: Space) -> Result<Space> {
        if !self.on_map {
            return Ok(space);
        }
        Ok(space.on_map(Rc::new(Tsne::fit(space.features.clone(), self.map, |_| {}).await?)))
    }

    /// Another method's `options`, with the scaling that this plan has settled on.
    pub fn with_scale(&self, options: Options) -> Options {
        if self.preparation.scale == Scale::None { options.with(SCALE.name, "none") } else { options }
    }

    /// The method at step 0.
    pub async fn start(&self, points: Rc<Points>) -> Started {
        if points.is_empty() {
            refuse!("There are no rows to cluster.");
        }
        let random = Random::new(self.settings.number(&SEED) as u64);
        (self.entry.start)(Setup { points, settings: self.settings.clone(), random }).await
    }

    /// The method at its last step.
    pub async fn run(&self, points: Rc<Points>) -> Result<Box<dyn Method>> {
        let mut method = self.start(points).await?;
        while !method.is_done() {
            method.step().await;
        }
        Ok(method)
    }
}

/// The result of clustering.
#[derive(Debug, Clone, PartialEq)]
pub struct Clustering {
    /// Each row's cluster, from 0 to `count − 1`, or −1 for none.
    pub labels: Vec<i32>,
    /// The number of clusters that hold a row.
    pub count: usize,
    /// What the user should know about this result.
    pub notes: Vec<String>,
    /// For a tree built by merging, the height of every merge, in rising order.
    pub heights: Option<Vec<f64>>,
    /// From `auto`, the options of the method that won. With the same shared options, they give these clusters.
    pub chosen: Option<Options>,
}

impl Clustering {
    /// Numbers the clusters that hold a row from 0, keeping their order.
    pub fn new(mut labels: Vec<i32>, notes: Vec<String>) -> Self {
        let mut numbers = vec![NO_CLUSTER; labels.iter().max().map_or(0, |&most| (most + 1).max(0) as usize)];
        labels.iter().filter(|&&label| label >= 0).for_each(|&label| numbers[label as usize] = 0);
        let count =
            numbers.iter_mut().filter(|number| **number == 0).zip(0..).map(|(number, new)| *number = new).count();
        labels.iter_mut().for_each(|label| *label = numbers.get(*label as usize).copied().unwrap_or(NO_CLUSTER));
        Self { labels, count, notes, heights: None, chosen: None }
    }
}

/// Clusters `data` as `options` say.
///
/// ```
/// use clusterpad::{Dataset, Options, cluster, finish};
///
/// let data = Dataset::new(vec![0.0, 1.0, 10.0, 11.0], 1)?;
/// let found = finish(cluster(data, &Options::new("kmeans").with("k", 2)))?;
/// assert_eq!(found.labels[0], found.labels[1]);
/// assert_ne!(found.labels[1], found.labels[2]);
/// # Ok::<(), clusterpad::Error>(())
/// ```
pub async fn cluster(data: impl Into<Rc<Dataset>>, options: &Options) -> Result<Clustering> {
    let data = data.into();
    let plan = Plan::new(options, data.rows())?.suited_to(&data).await?;
    let space = plan.space(data).await?;
    let mut found = plan.run(space.points.clone()).await?.outcome().await;
    plan.check_result(&space.points, &found.labels)?;
    found.notes.extend(advice(&plan, &space, &found.labels).await.into_iter().map(|advice| advice.sentence));
    found.chosen = found.chosen.map(|chosen| plan.with_scale(chosen));
    found.heights.iter_mut().flatten().for_each(|height| *height *= space.points.unit());
    found.notes.splice(0..0, space.scaler.notes.iter().cloned());
    Ok(found)
}
