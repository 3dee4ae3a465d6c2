use super::space::{SPACE, is_on_features};
use super::{Cast, Clustering, Entry, METHODS, Method, Preview, SSE, Setup, Shelf, Space, Started, advice, units};
use crate::data::{BOUNDS, Dataset, Preparation, SCALE, Scale, WITHOUT};
use crate::distance::{DISTANCE, Distance, Points, check_precision};
use crate::error::{Result, refuse};
use crate::map::{COMPONENTS, MapSettings, PERPLEXITY, TIGHTNESS, Tsne};
use crate::random::Random;
use crate::settings::{About, Options, SEED, Setting, Settings};
use crate::words::{listed, quoted};
use std::rc::Rc;

/// The settings that every clustering method takes.
pub const SHARED_SETTINGS: &[Setting] =
    &[DISTANCE, SPACE, SCALE, SEED, COMPONENTS, PERPLEXITY, TIGHTNESS, WITHOUT, BOUNDS];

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
    /// How many principal components it works on, if it does.
    pub components: Option<usize>,
    /// Is shared by its runs, and by those of other plans that are given it.
    pub shelf: Shelf,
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
        let on_map = settings.choice(&SPACE) == "map";
        let components = (settings.choice(&SPACE) == "components").then(|| settings.count(&COMPONENTS));
        if entry.pairwise && is_on_features(&settings) {
            preparation = preparation.for_pairs();
        }
        if on_map {
            Tsne::validate(rows)?;
        } else if preparation.scale == Scale::Auto {
            preparation.scale = entry.auto_scale;
        }
        Ok(Self {
            entry,
            preparation,
            map: MapSettings::chosen(&settings),
            on_map,
            components,
            shelf: Shelf::default(),
            settings,
        })
    }

    /// This plan, without its scaling if that is left to it and `data` give rounder clusters as they are.
    pub async fn suited_to(self, data: &Dataset) -> Result<Self> {
        Ok(if self.may_be_unscaled() && self.is_better_unscaled(data).await? { self.unscaled() } else { self })
    }

    pub(crate) fn may_be_unscaled(&self) -> bool {
        self.settings.choice(&SCALE) == "auto"
            && is_on_features(&self.settings)
            && (self.entry.tries_unscaled)(&self.settings)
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
        if data.distances.is_some() && self.components.is_some() {
            refuse!("A distance matrix has no features, and so no principal components.");
        }
        Ok(())
    }

    /// Refuses a result that single precision may have changed.
    pub fn check_result(&self, points: &Points, labels: &[i32]) -> Result<()> {
        if self.entry.is_exact || points.are_given() { Ok(()) } else { check_precision(points, labels) }
    }

    /// Makes `data` ready for this plan.
    pub async fn space(&self, data: Rc<Dataset>) -> Result<Space> {
        self.check_data(&data)?;
        self.settle_in(Space::new(data, &self.preparation).await?).await
    }

    /// Moves a scaled `space` to its map or its components, if this plan works there.
    pub async fn settle_in(&self, space: Space) -> Result<Space> {
        if let Some(count) = self.components {
            return Ok(space.on_components(count).await);
        }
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
        self.start_previewed(points, Preview::default()).await
    }

    /// The same, with a `preview` to look into meanwhile.
    pub async fn start_previewed(&self, points: Rc<Points>, preview: Preview) -> Started {
        if points.is_empty() {
            refuse!("There are no rows to cluster.");
        }
        let random = Random::new(self.settings.number(&SEED) as u64);
        let (settings, shelf) = (self.settings.clone(), self.shelf.clone());
        (self.entry.start)(Setup { points, settings, random, shelf, preview }).await
    }

    /// What `method` has found so far, with all that the user should know of it.
    pub async fn outcome(&self, method: &dyn Method, space: &Space) -> Clustering {
        let mut found = method.outcome(Cast(space)).await;
        if method.is_done() {
            found.notes.extend(advice(self, space, &found.labels).await.into_iter().map(|advice| advice.sentence));
        }
        found.chosen = found.chosen.map(|chosen| self.with_scale(chosen));
        found.notes.splice(0..0, space.scaler.notes.iter().cloned());
        found
    }

    /// What the method's error is called.
    pub fn error_title(&self) -> &'static str {
        match self.entry.error {
            SSE if self.preparation.metric.distance() != Distance::Euclidean && is_on_features(&self.settings) => {
                "Mean distance to the centre"
            }
            title => title,
        }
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
    let found = plan.outcome(&*plan.run(space.points.clone()).await?, &space).await;
    plan.check_result(&space.points, &found.labels)?;
    Ok(found)
}
