//! What the map's colours stand for.

use super::Frame;
use crate::cluster::NO_CLUSTER;
use crate::figure::Legend;
use crate::session::variables::Variable;
use crate::words::rounded;

impl Frame {
    fn colouring_variable(&self) -> Option<Variable<'_>> {
        let name = self.colour.as_ref()?;
        self.variables().into_iter().find(|variable| variable.column.name == *name)
    }

    /// Each row's tint, unless it has its cluster's colour, and the legend.
    pub(super) fn colouring(&self) -> (Vec<i32>, Legend) {
        self.tinted().unwrap_or_else(|| {
            let loose = self.scene.labels.contains(&NO_CLUSTER).then_some(NO_CLUSTER);
            let labels = self.clusters().map(|(label, _)| label).chain(loose);
            (Vec::new(), Legend::new("", labels.map(|label| (label, self.cluster_name(label)))))
        })
    }

    /// The same, if the map is coloured by a column, or by something that this step is about.
    pub(super) fn tinted(&self) -> Option<(Vec<i32>, Legend)> {
        let Some(variable) = self.colouring_variable() else {
            return self.annotations.shading.as_ref().map(|(title, values)| on_a_scale(title, values, &|value| value));
        };
        let (title, values) =
            (&variable.column.name, Vec::from_iter((0..self.scene.labels.len()).map(|row| variable.value(row))));
        Some(match (variable.categories(), self.space.data.logarithms.iter().find(|own| own.name == *title)) {
            (Some(classes), _) => {
                let entries = (0..).zip(classes.names.iter().cloned()).chain(missing(&values));
                (tints(&values, &|category| category), Legend::new(title, entries))
            }
            (_, Some(own)) => {
                on_a_scale(&format!("{title}, on a log scale"), &values, &|value| (own.shift + value).ln())
            }
            _ => on_a_scale(title, &values, &|value| value),
        })
    }
}

fn tints(values: &[f64], of: &dyn Fn(f64) -> f64) -> Vec<i32> {
    values.iter().map(|&value| if value.is_nan() { -1 } else { of(value) as i32 }).collect()
}

fn missing(values: &[f64]) -> Option<(i32, String)> {
    values.iter().any(|value| value.is_nan()).then(|| (-1, "missing".into()))
}

fn on_a_scale(title: &str, values: &[f64], scaled: &dyn Fn(f64) -> f64) -> (Vec<i32>, Legend) {
    let ends = [f64::min, f64::max].map(|pick| values.iter().copied().fold(f64::NAN, pick));
    let ([low, high], legend) = (ends.map(scaled), Legend::new(title, missing(values).into_iter()));
    (
        tints(values, &|value| 255.0 * (scaled(value) - low) / (high - low)),
        Legend { ends: Some(ends.map(rounded)), ..legend },
    )
}
