//! What the page says in words and numbers.

use super::{Axes, Frame, Ways};
use crate::cluster::{Advice, Pseudocode, Remedy, RowStyle, cluster_sizes};
use crate::data::Scale;
use crate::distance::{Distance, Metric};
use crate::exhibit::{Chart, Exhibit, Series, Shades, shades};
use crate::figure::Legend;
use crate::formula::Formula;
use crate::order::Order;
use crate::score::Scores;
use crate::session::{Ending, InForce};
use crate::words::{as_given, counted, grouped};
use serde::Serialize;

/// Lists of clusters stop here; the map shows them all.
pub const MOST_LISTED: usize = 120;
/// A link lists the rows that were moved.
const MOST_MOVED: usize = 20_000;

/// One step in words and numbers.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Report {
    /// Such as "150 rows, 4 columns, 3 clusters".
    pub summary: String,
    /// The choices that the summary goes on to tell of.
    pub in_force: Vec<InForce>,
    /// The number of clusters that the user's changes have asked for, in place of `k`.
    pub k: Option<usize>,
    /// What the last step did.
    pub sentence: String,
    /// The method's lines, and those that it carried out.
    pub pseudocode: Pseudocode,
    /// Its formulas.
    pub formulas: Vec<Formula>,
    /// What the numbers in them are measured in, if that is not the data's own units.
    pub units: Option<String>,
    /// What the rows' styles mean.
    pub key: Vec<(RowStyle, &'static str)>,
    /// What the other marks mean.
    pub legend: &'static str,
    /// Where the transport's buttons lead.
    pub ways: Ways,
    /// Which part of the step it is, if it is not all of it.
    pub part: Option<usize>,
    /// The values of the settings that may be left to the data.
    pub automatic: Vec<(&'static str, f64)>,
    /// The distance across the scaled rows.
    pub span: f64,
    /// Whether a cluster can be dragged in this view.
    pub movable: bool,
    /// This step.
    pub step: usize,
    /// The last step.
    pub end: usize,
    /// What the map shows.
    pub axes: Axes,
    /// The number of clusters that hold a row.
    pub count: usize,
    /// The first clusters.
    pub clusters: Vec<ClusterInfo>,
    /// Whether the picture has a dendrogram.
    pub tree: bool,
    /// Whether it has a condensed tree.
    pub condensed: bool,
    /// What the colours mean, if they are not the clusters'.
    pub colours: Option<Legend>,
    /// How many principal components a map can show.
    pub components: usize,
    /// Whether columns were scaled from 0 to 1, so that their bounds matter.
    pub ranged: bool,
    /// Whether it has a network of nodes.
    pub network: bool,
    /// Agreement with the classes.
    pub scores: Option<Scores>,
    /// The error at every step.
    pub curve: Chart,
    /// The method's own charts and tables.
    pub exhibits: Vec<Exhibit>,
    /// What the user should know.
    pub notes: Vec<String>,
    /// At the last step, what the result calls for.
    pub advice: Vec<Advice>,
    /// How the method offers to go on.
    pub remedy: Option<Remedy>,
}

/// One cluster.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct ClusterInfo {
    /// Its label, which decides its colour.
    pub label: i32,
    /// What the user calls it.
    pub name: Option<String>,
    /// Which of the request's names that is, even if it has been emptied.
    pub named: Option<usize>,
    /// What marks it, in a few words; empty unless the data are a table.
    pub description: String,
    /// Its number of rows.
    pub size: usize,
    /// Its commonest classes and their rows, commonest first.
    pub mix: Vec<(usize, usize)>,
    /// Its mean picture.
    pub shades: Option<Shades>,
    /// Its mean colour, among a picture's pixels.
    pub colour: Option<[u8; 3]>,
}

/// One row.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RowInfo {
    /// Its name or number.
    pub name: String,
    /// Its class.
    pub class: Option<String>,
    /// Its cluster.
    pub label: i32,
    /// What that is called.
    pub cluster: String,
    /// Its first features and their values.
    pub values: Vec<(String, String)>,
    /// Its picture.
    pub shades: Option<Shades>,
}

impl Frame {
    /// This step in words and numbers.
    pub async fn report(&self) -> Report {
        let (space, labels) = (&self.space, &self.scene.labels);
        let sizes = cluster_sizes(labels);
        let count = sizes.iter().filter(|&&size| size > 0).count();
        let classes = self.classes_by(|row| labels[row]).filter(|_| count > 0);
        let listed = |row: usize| Some(labels[row] as usize).filter(|&label| label < MOST_LISTED);
        let is_picture = space.data.picture_width.is_some();
        let means =
            if self.full_ink.is_some() || is_picture { self.means(MOST_LISTED, listed).await } else { Vec::new() };
        let descriptions = self.descriptions(sizes.len().min(MOST_LISTED));
        let cluster = |(label, &size): (usize, &usize)| {
            let mut mix =
                classes.as_ref().and_then(|classes| classes.clusters.get(&(label as i32))).cloned().unwrap_or_default();
            mix.order_by_key(|&(class, rows)| (std::cmp::Reverse(rows), class));
            mix.truncate(8);
            let shades =
                means.get(label).cloned().flatten().zip(self.full_ink).map(|(mean, full_ink)| shades(mean, full_ink));
            let colour =
                means.get(label).and_then(|mean| Some(super::layout::colour(mean.as_ref().filter(|_| is_picture)?)));
            let (description, label) = (descriptions.get(label).cloned().unwrap_or_default(), label as i32);
            let (name, named) =
                (self.given_name(label).map(String::from), self.names.iter().position(|(_, own)| *own == Some(label)));
            ClusterInfo { label, name, named, description, size, mix, shades, colour }
        };
        let errors = self.run.timeline.as_ref().map_or(&[][..], |timeline| timeline.errors());
        let curve = Series::new(
            "",
            errors
                .iter()
                .take(self.step + usize::from(self.part.is_none()))
                .zip(0..)
                .filter_map(|(error, step)| Some([f64::from(step), (*error)?])),
        );
        Report {
            summary: self.summary(count, labels.len() - sizes.iter().sum::<usize>()),
            in_force: self.in_force(),
            k: self.run.k,
            sentence: self.sentence(),
            pseudocode: self.method.as_ref().map(|method| method.pseudocode()).unwrap_or_default(),
            formulas: self.annotations.formulas.clone(),
            units: self.units(),
            key: if self.has_styles() { self.annotations.key.clone() } else { Vec::new() },
            legend: if self.full_ink.is_some() && self.scene.owners.is_some() { "" } else { self.annotations.legend },
            ways: self.ways.clone(),
            part: self.part,
            automatic: self.method.as_ref().map_or(Vec::new(), |method| {
                method.automatic().into_iter().chain(method.k().map(|k| ("k", k as f64))).collect()
            }),
            span: self.run.span,
            movable: labels.len() <= MOST_MOVED
                && space.points.distance() != Distance::Cosine
                && (self.axes == Axes::Map) == space.map.is_some(),
            step: self.step,
            end: errors.len().saturating_sub(1),
            axes: self.axes,
            count,
            clusters: sizes.iter().enumerate().take(MOST_LISTED).filter(|(_, size)| **size > 0).map(cluster).collect(),
            network: self.scene.owners.is_some(),
            ranged: space.scaler.scale == Scale::Range,
            tree: self.scene.dendrogram.is_some(),
            condensed: self.scene.condensed.is_some(),
            colours: self.tinted().map(|(_, legend)| legend),
            components: space.scaler.columns.len().min(crate::map::Pca::USUAL),
            scores: classes.as_ref().map(|classes| classes.scores()),
            curve: Chart::new(self.run.plan.error_title(), "Step", [curve]),
            exhibits: self.annotations.exhibits.clone(),
            notes: [&space.data.notes[..], &space.scaler.notes, &self.scene.notes].concat(),
            advice: if self.ways.forward.is_none() { self.run.advice.clone() } else { Vec::new() },
            remedy: self
                .scene
                .remedy
                .clone()
                .map(|remedy| Remedy { options: self.run.plan.with_scale(remedy.options), ..remedy }),
        }
    }

    fn units(&self) -> Option<String> {
        match self.space.scaler.scale {
            _ if self.space.map.is_some() => Some("All is measured on the t-SNE map.".into()),
            _ if self.space.components.is_some() => Some("Distances are between the principal components.".into()),
            _ if self.space.scaler.metric == Metric::Gower => {
                Some("Each term is a column's part of Gower's mean.".into())
            }
            Scale::None => None,
            scale => {
                Some(format!("Positions are in the data's units. Distances are between columns {}.", scale.describe()))
            }
        }
    }

    fn summary(&self, count: usize, loose: usize) -> String {
        let scaler = &self.space.scaler;
        let rows = counted(self.scene.labels.len(), "row");
        let columns = counted(self.space.data.columns_behind(&scaler.columns), "column");
        let loose = if count > 0 && loose > 0 { format!(", {} in none", grouped(loose)) } else { String::new() };
        if self.run.timeline.is_none() && !self.scene.labels.is_empty() {
            return format!("{rows}, not clustered.");
        }
        if self.space.data.distances.is_some() {
            let stress =
                self.space.data.map_stress.map_or(String::new(), |stress| format!(", with stress {stress:.2}"));
            return format!(
                "{rows}, {}{loose}. By their given distances; the map is an approximation (MDS{stress}).",
                counted(count, "cluster")
            );
        }
        let scaled = if scaler.scale == Scale::None {
            "Not scaled".into()
        } else {
            format!("Columns {}", scaler.scale.describe())
        };
        let on_map = if self.space.map.is_some() { "; clustered on the t-SNE map, which can invent gaps" } else { "" };
        format!("{rows}, {columns}, {}{loose}. {scaled}{on_map}.", counted(count, "cluster"))
    }

    fn in_force(&self) -> Vec<InForce> {
        let (scaler, data) = (&self.space.scaler, &self.space.data);
        let (left_out, added) =
            (data.columns() - scaler.columns.len(), self.scene.labels.len().saturating_sub(self.run.first_added));
        let components = self.space.components.as_ref().map_or(0, |pca| pca.shares.len());
        let all = [
            (
                scaler.distance != Distance::Euclidean,
                Ending::Distance,
                format!("By {} distance.", scaler.metric.name()),
                "Use Euclidean",
            ),
            (
                components > 0,
                Ending::Space,
                format!("On {}.", counted(components, "principal component")),
                "Use the features",
            ),
            (left_out > 0, Ending::Without, format!("Without {}.", counted(left_out, "feature")), "Use all features"),
            (added > 0, Ending::AddedRows, format!("{} added by hand.", grouped(added)), "Remove added rows"),
        ];
        all.into_iter()
            .filter(|choice| choice.0)
            .map(|(_, ending, sentence, label)| InForce { sentence, label, ending })
            .collect()
    }

    /// One row, if it has arrived.
    pub fn row(&self, row: usize) -> Option<RowInfo> {
        let (data, label) = (&self.space.data, *self.scene.labels.get(row)?);
        let values = data.features.iter().zip(data.row(row)).take(if self.full_ink.is_some() { 0 } else { 8 });
        Some(RowInfo {
            name: data.name_of(row),
            class: data.classes.as_ref().and_then(|classes| classes.name_of(row)).map(String::from),
            label,
            cluster: self.cluster_name(label),
            values: values.map(|(name, &value)| (name.clone(), as_given(value))).collect(),
            shades: self.full_ink.map(|full_ink| shades(data.row(row).iter().copied(), full_ink)),
        })
    }
}
