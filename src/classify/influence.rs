//! How much each feature matters to one answer, found by changing that feature alone (occlusion; Zeiler and Fergus 2014).

use super::Model;
use crate::data::Dataset;
use crate::error::Result;
use crate::words::{quoted, rounded};
use serde::Serialize;

/// What comes of changing one feature.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Influence {
    /// How much of the answer's lead is lost, from −1 to 1 among the row's features.
    pub effect: f32,
    /// Whether the answer changes.
    pub decides: bool,
    /// The same in words.
    pub sentence: String,
}

impl Model {
    /// The class of `row`, and the lead of `class` (or else that one) over the best other.
    async fn lead(&self, row: Vec<f64>, class: Option<usize>) -> Result<(usize, f32)> {
        let query = self.scaled(&Dataset::new(row, self.training.space.data.columns())?).await?;
        let read = self.classifier.predict(&query).await.classes[0] as usize;
        let mut support = self.classifier.support(&query, &self.training).await;
        let own = support.swap_remove(class.unwrap_or(read));
        Ok((read, own - support.into_iter().filter(|&other| other > f32::MIN).reduce(f32::max).unwrap_or(own)))
    }

    /// For each feature of `row`. A cell of a picture is wiped or inked, and any other feature is set to its mean.
    pub async fn influences(&self, row: &[f64]) -> Result<Vec<Influence>> {
        let (answer, lead) = self.lead(row.to_vec(), None).await?;
        let (mut influences, name) = (Vec::new(), quoted(&self.names()[answer]));
        for (column, &value) in row.iter().enumerate() {
            let (changed, way) = match self.training.full_ink {
                Some(full) if value > full / 4.0 => (0.0, "Wiping it"),
                Some(full) => (full, "Inking it"),
                None => (self.training.space.scaler.means[column], "Setting it to its mean"),
            };
            let other = [&row[..column], &[changed], &row[column + 1..]].concat();
            let (read, left) = self.lead(other, Some(answer)).await?;
            let [before, after] = [lead, left].map(|lead| rounded(lead.into()));
            let sentence = match () {
                _ if read != answer => format!("{way} turns the answer into {}.", quoted(&self.names()[read])),
                _ if before == after => format!("{way} makes no difference."),
                _ => format!("{way} takes the lead of {name} over the next class from {before} to {after}."),
            };
            influences.push(Influence { effect: lead - left, decides: read != answer, sentence });
        }
        let largest = influences.iter().fold(1e-9, |largest: f32, influence| largest.max(influence.effect.abs()));
        influences.iter_mut().for_each(|influence| influence.effect /= largest);
        Ok(influences)
    }
}
