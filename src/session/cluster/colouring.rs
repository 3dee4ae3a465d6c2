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

    /// Each row's tint, if the map is coloured by a column, and the legend.
    pub(super) fn colouring(&self) -> (Vec<i32>, Legend) {
        let Some(variable) = self.colouring_variable() else {
            let loose = self.scene.labels.contains(&NO_CLUSTER).then_some(NO_CLUSTER);
            let labels = self.clusters().map(|(label, _)| label).chain(loose);
            return (Vec::new(), Legend::new("", labels.map(|label| (label, self.cluster_name(label)))));
        };
        let values = Vec::from_iter((0..self.scene.labels.len()).map(|row| variable.value(row)));
        let missing = values.iter().any(|value| value.is_nan()).then(|| (-1, "missing".into()));
        let names = variable.categories().map_or(&[][..], |classes| &classes.names);
        let mut legend = Legend::new(&variable.column.name, (0..).zip(names.iter().cloned()).chain(missing));
        let tints = |of: &dyn Fn(f64) -> f64| {
            values.iter().map(|&value| if value.is_nan() { -1 } else { of(value) as i32 }).collect()
        };
        if variable.categories().is_some() {
            return (tints(&|category| category), legend);
        }
        let [low, high] = [f64::min, f64::max].map(|pick| values.iter().copied().fold(f64::NAN, pick));
        let logarithm = self.space.data.logarithms.iter().find(|own| own.name == variable.column.name);
        let scaled = |value: f64| logarithm.map_or(value, |own| (own.shift + value).ln());
        legend.ends = Some([low, high].map(rounded));
        legend.title += if logarithm.is_some() { ", on a log scale" } else { "" };
        (tints(&|value| 255.0 * (scaled(value) - scaled(low)) / (scaled(high) - scaled(low))), legend)
    }

    /// The legend, if the map is coloured by a column.
    pub(super) fn column_legend(&self) -> Option<Legend> {
        self.colouring_variable().map(|_| self.colouring().1)
    }
}
