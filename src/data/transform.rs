//! Logarithms and weights, which the user sets column by column.

use super::Dataset;
use crate::error::{Result, refuse};
use crate::words::{as_given, listed, quoted, some_of};
use serde::{Deserialize, Serialize};

/// What is done to the column with this name, if it is a feature.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Transform {
    /// The column's name.
    pub name: String,
    /// Whether its logarithm is taken.
    pub logarithm: bool,
    /// What it is multiplied by after scaling.
    pub weight: f64,
}

/// A feature that is log₁₀(shift + x) of a column.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Logarithm {
    /// The feature.
    pub feature: usize,
    /// The column's name.
    pub name: String,
    /// 1 if the column has a zero, and otherwise 0.
    pub shift: f64,
}

impl Dataset {
    /// These rows with their `transforms`.
    pub fn transformed(mut self, transforms: &[Transform]) -> Result<Self> {
        for Transform { name, logarithm, weight } in transforms.iter().filter(|_| self.distances.is_none()) {
            if !(0.01..=100.0).contains(weight) {
                refuse!("The weight of {} is {weight}, but must be from 0.01 to 100.", quoted(name));
            }
            let number = self.features.iter().position(|feature| feature == name);
            let group = self.categories.iter().find(|group| group.name == *name).map(|group| group.features());
            if let Some(features) = group.or(number.map(|feature| feature..feature + 1)).filter(|_| *weight != 1.0) {
                self.weights.resize(self.features.len(), 1.0);
                self.weights[features].fill(*weight);
            }
            let Some(feature) = number.filter(|_| *logarithm) else { continue };
            let mut values = self.values.column_mut(feature);
            let least = values.fold(f64::INFINITY, |least, &value| least.min(value));
            if least < 0.0 {
                refuse!("{} has the value {}, which has no logarithm.", quoted(name), as_given(least));
            }
            let shift = f64::from(least == 0.0);
            values.mapv_inplace(|value| (shift + value).log10());
            self.features[feature] = format!("log₁₀({}{name})", if shift > 0.0 { "1 + " } else { "" });
            self.logarithms.push(Logarithm { feature, name: name.clone(), shift });
            self.one_unit = false;
        }
        Ok(self)
    }

    /// What has been done to the columns, in a sentence or two.
    pub fn transforms_in_words(&self) -> Option<String> {
        let logarithms = some_of(self.logarithms.iter().map(|own| own.name.as_str()));
        let weighted = self.weights.iter().enumerate().filter(|(_, weight)| **weight != 1.0);
        let mut weights = Vec::from_iter(
            weighted.map(|(feature, weight)| format!("{} × {weight}", quoted(self.column_name(feature)))),
        );
        weights.dedup();
        let sentences = [("Logarithms of", logarithms), ("Weights:", listed(weights, "and"))];
        let sentences =
            sentences.iter().filter(|(_, names)| !names.is_empty()).map(|(what, names)| format!("{what} {names}."));
        Some(Vec::from_iter(sentences).join(" ")).filter(|all| !all.is_empty())
    }

    /// The name of the column that a feature was made from.
    pub fn column_name(&self, feature: usize) -> &str {
        let group = self.categories.iter().find(|group| group.features().contains(&feature)).map(|group| &group.name);
        let logarithm = self.logarithms.iter().find(|own| own.feature == feature).map(|own| &own.name);
        group.or(logarithm).unwrap_or(&self.features[feature])
    }

    /// The feature that was made from a column of numbers.
    pub fn feature_of(&self, name: &str) -> Option<usize> {
        (0..self.columns()).find(|&feature| self.column_name(feature) == name)
    }

    /// A value as it was before any logarithm.
    pub fn untransformed(&self, row: usize, feature: usize) -> f64 {
        let (value, logarithm) = (self.row(row)[feature], self.logarithms.iter().find(|own| own.feature == feature));
        logarithm.map_or(value, |own| 10f64.powf(value) - own.shift)
    }
}
