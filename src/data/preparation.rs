use crate::distance::{Distance, Metric};
use crate::error::{Result, refuse};
use crate::settings::{Accepts, Setting, Settings};
use crate::words::quoted;

/// The `scale` option.
pub const SCALE: Setting = Setting::choice(
    "scale",
    "Scaling",
    &[("auto", "Automatic"), ("none", "None"), ("range", "0 to 1"), ("standard", "Standardise"), ("whiten", "Whiten")],
)
.help("Keeps a column from outweighing the rest by its unit. Whitening also removes correlations.")
.advanced();

/// The `without` option.
pub const WITHOUT: Setting =
    Setting::new("without", "Features left out", Accepts::Numbers).help("Numbers of columns to ignore, from 0.");

/// The `bounds` option.
pub const BOUNDS: Setting = Setting::new("bounds", "Bounds", Accepts::Numbers)
    .help("For scaling from 0 to 1: the lower and upper bound of each column in turn. By default, the data's.");

/// How columns are made comparable.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    /// None if the columns share a range, as pixels do; otherwise standard.
    Auto,
    /// The values as they are.
    None,
    /// Each column from 0 to 1.
    Range,
    /// Each column with variance 1.
    Standard,
    /// Uncorrelated columns with variance 1.
    Whiten,
}

impl Scale {
    fn chosen(settings: &Settings) -> Self {
        match settings.choice(&SCALE) {
            "none" => Self::None,
            "range" => Self::Range,
            "standard" => Self::Standard,
            "whiten" => Self::Whiten,
            _ => Self::Auto,
        }
    }

    /// What was done, in a word or two.
    pub fn describe(self) -> &'static str {
        match self {
            Self::Auto | Self::None => "not scaled",
            Self::Range => "scaled to 0–1",
            Self::Standard => "standardised",
            Self::Whiten => "whitened",
        }
    }
}

/// Everything that decides how rows become points.
#[derive(Debug, Clone, PartialEq)]
pub struct Preparation {
    /// How columns are made comparable.
    pub scale: Scale,
    /// How the points will be measured.
    pub metric: Metric,
    /// Whether Gower's distance may skip missing values. The points then stand for distances, and have no means.
    pub skips_missing: bool,
    /// Columns to ignore.
    pub without: Vec<f64>,
    /// For [`Scale::Range`], the ends of each column in turn; empty for the data's own.
    pub bounds: Vec<f64>,
}

impl Preparation {
    /// All columns, with the data's own bounds.
    pub fn new(scale: Scale, distance: Distance) -> Self {
        Self { scale, metric: Metric::Plain(distance), skips_missing: false, without: Vec::new(), bounds: Vec::new() }
    }

    pub(crate) fn chosen(settings: &Settings) -> Self {
        let (without, bounds) = (settings.numbers(&WITHOUT), settings.numbers(&BOUNDS));
        let metric = Metric::chosen(settings);
        let scale = if metric == Metric::Gower { Scale::Range } else { Scale::chosen(settings) };
        Self { scale, metric, skips_missing: false, without, bounds }
    }

    /// The same, for work that needs only the distances between rows.
    pub(crate) fn for_pairs(self) -> Self {
        Self { skips_missing: self.metric == Metric::Gower, ..self }
    }

    /// Checks this against the data's `features`, and returns the columns in use.
    pub(super) fn columns(&self, features: &[String]) -> Result<Vec<usize>> {
        let count = features.len();
        let is_column = |number: f64| number.fract() == 0.0 && (0.0..count as f64).contains(&number);
        if let Some(&wrong) = self.without.iter().find(|&&number| !is_column(number)) {
            return Err(WITHOUT.refusal(wrong, format!("a column number from 0 to {}", count - 1)));
        }
        if !self.bounds.is_empty() && self.scale != Scale::Range {
            refuse!("Bounds apply only to scaling from 0 to 1 (scale: “range”).");
        }
        if !self.bounds.is_empty() && self.bounds.len() != 2 * count {
            refuse!(
                "There are {} bounds, but the columns need two each, which makes {}.",
                self.bounds.len(),
                2 * count
            );
        }
        if let Some(([low, high], name)) =
            self.bounds.as_chunks().0.iter().zip(features).find(|([low, high], _)| low >= high)
        {
            refuse!("The lower bound of {} is {low}, but must be below its upper bound, {high}.", quoted(name));
        }
        let columns: Vec<usize> = (0..count).filter(|&column| !self.without.contains(&(column as f64))).collect();
        if columns.is_empty() {
            refuse!("Every feature is left out. Keep at least one.");
        }
        if columns.len() == 1 && self.metric == Metric::Correlation {
            refuse!("Correlation compares two rows across their features, and there is only one feature.");
        }
        Ok(columns)
    }
}
