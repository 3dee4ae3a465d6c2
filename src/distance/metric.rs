use super::Distance;
use crate::settings::{Setting, Settings};

/// The `distance` option.
pub const DISTANCE: Setting = Setting::choice(
    "distance",
    "Distance",
    &[
        ("euclidean", "Euclidean"),
        ("manhattan", "Manhattan"),
        ("cosine", "Cosine"),
        ("correlation", "Correlation"),
        ("gower", "Gower"),
    ],
)
.help("As the crow flies, along the axes, by angle, or by shape (1 − r). Gower's suits numbers mixed with categories.");

/// The distance that the user chose. Each is a [`Distance`] between rows that have been prepared for it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Metric {
    /// One that needs no more than scaling.
    Plain(Distance),
    /// 1 − r, which is the cosine distance between rows that have lost their own means.
    Correlation,
    /// The mean of |aⱼ − bⱼ| / rangeⱼ, or of 0 and 1 for categories: a Manhattan distance with weights.
    Gower,
}

impl Metric {
    pub(crate) fn chosen(settings: &Settings) -> Self {
        match settings.choice(&DISTANCE) {
            "manhattan" => Self::Plain(Distance::Manhattan),
            "cosine" => Self::Plain(Distance::Cosine),
            "correlation" => Self::Correlation,
            "gower" => Self::Gower,
            _ => Self::Plain(Distance::Euclidean),
        }
    }

    /// How the prepared rows are measured.
    pub fn distance(self) -> Distance {
        match self {
            Self::Plain(distance) => distance,
            Self::Correlation => Distance::Cosine,
            Self::Gower => Distance::Manhattan,
        }
    }

    /// Its name within a sentence.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain(Distance::Euclidean) => "Euclidean",
            Self::Plain(Distance::Manhattan) => "Manhattan",
            Self::Plain(Distance::Cosine) => "cosine",
            Self::Correlation => "correlation",
            Self::Gower => "Gower",
        }
    }
}
