//! What a report says was done.

use super::Frame;
use super::quality::{SILHOUETTE_ROWS, sampled_silhouette};
use crate::cluster::NO_CLUSTER;
use crate::data::Scale;
use crate::distance::Metric;
use crate::settings::{Accepts, SEED, Setting, Value};
use crate::table::Role;
use crate::words::{as_given, counted, grouped, hundredths, listed, percent, quoted, rounded, up_to};
use serde::Serialize;

/// A cluster's members are listed up to this number.
const MOST_LISTED: usize = 200;

/// An analysis in sentences.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Account {
    /// The rows and columns, and what was done to them.
    pub data: Vec<String>,
    /// The method's settings.
    pub method: Vec<String>,
    /// What came of it.
    pub result: Vec<String>,
    /// Each cluster's label and members.
    pub members: Vec<(i32, String)>,
}

impl Frame {
    fn data_in_words(&self) -> Vec<String> {
        let (data, scaler, variables) = (&self.space.data, &self.space.scaler, self.variables());
        let rows = counted(self.scene.labels.len(), "row");
        let is_used =
            |features: std::ops::Range<usize>| features.into_iter().any(|feature| scaler.columns.contains(&feature));
        let names = |wanted: bool| {
            let own =
                variables.iter().filter(move |own| own.role != Role::Name && is_used(own.features.clone()) == wanted);
            (own.clone().count(), up_to(40, own.map(|own| own.column.name.as_str())))
        };
        let ((count, used), (others, unused)) = (names(true), names(false));
        let mut sentences = vec![match data.distances {
            Some(_) => format!("It gives the distances between {rows}, which are used as they are."),
            None => format!("{rows} were clustered on {}: {used}.", counted(count, "column")),
        }];
        sentences.extend(
            (scaler.columns.len() > count && count > 0)
                .then(|| format!("With one for each category, that is {}.", counted(scaler.columns.len(), "feature"))),
        );
        sentences.extend((others > 0).then(|| format!("Not clustered on: {unused}.")));
        sentences.extend(self.variables.notes().into_iter().chain(data.notes.clone()).chain(scaler.notes.clone()));
        let groups = Vec::from_iter(
            data.categories.iter().filter(|group| is_used(group.features())).map(|group| group.name.as_str()),
        );
        if !groups.is_empty() && scaler.metric != Metric::Gower {
            sentences.push(format!(
                "The categories of {} became features of 0 and 1, which weigh as one column together.",
                up_to(40, groups)
            ));
        }
        sentences.extend(data.distances.is_none().then(|| match scaler.scale {
            _ if scaler.metric == Metric::Gower => {
                "A difference of numbers counts as a share of its column's range, and one of categories as 1.".into()
            }
            Scale::None => "The columns were not scaled.".into(),
            Scale::Standard => {
                "The columns were standardised: each was divided by its standard deviation (over n).".into()
            }
            scale => format!("The columns were {}.", scale.describe()),
        }));
        sentences
    }

    fn method_in_words(&self) -> Vec<String> {
        let (plan, space) = (&self.run.plan, &self.space);
        let found = Vec::from_iter(
            self.method
                .iter()
                .flat_map(|method| method.automatic().into_iter().chain(method.k().map(|k| ("k", k as f64)))),
        );
        let value = |setting: &Setting| match (
            found.iter().find(|(name, _)| *name == setting.name),
            plan.settings.given(setting),
            setting.accepts,
        ) {
            (Some((_, value)), ..) => Some(as_given(*value)),
            (_, Some(Value::Text(name)), Accepts::Choice { choices, .. }) => {
                choices.iter().find(|(own, _)| own == name).map(|(_, label)| quoted(label))
            }
            (_, given, _) => given.map(Value::to_string),
        };
        let settings = plan
            .entry
            .about
            .settings
            .iter()
            .filter_map(|setting| Some(format!("{}: {}", setting.label, value(setting)?)));
        let settings = settings.chain([format!("Seed: {}", plan.settings.number(&SEED))]);
        let distance = if space.data.distances.is_some() {
            "the given distances".into()
        } else {
            format!("{} distance", space.scaler.metric.name())
        };
        let mut sentences =
            vec![format!("{}, by {distance}. {}.", plan.entry.about.label, Vec::from_iter(settings).join(". "))];
        sentences.extend(space.components.as_ref().map(|pca| {
            let share = percent(pca.shares.iter().sum::<f32>().into());
            format!("It worked on {}, with {share} of the variance.", counted(pca.shares.len(), "principal component"))
        }));
        sentences.extend(space.map.as_ref().map(|_| "It worked on the t-SNE map, which can invent gaps.".into()));
        let is_by_hand = self
            .run
            .timeline
            .as_ref()
            .is_some_and(|timeline| (0..=self.step).any(|step| timeline.is_intervention(step)));
        sentences.extend(is_by_hand.then(|| "The run was changed by hand on the way.".into()));
        sentences.extend(plan.entry.examines_data.then(|| self.sentence()));
        sentences
    }

    /// The data, the method and the members of each cluster.
    pub async fn account(&self) -> Account {
        let (data, labels) = (&self.space.data, &self.scene.labels);
        let loose = labels.iter().filter(|&&label| label == NO_CLUSTER).count();
        let rest = if loose > 0 { format!(", and {} in none", counted(loose, "row")) } else { String::new() };
        let mut result = vec![format!("The result has {}{rest}.", counted(self.clusters().count(), "cluster"))];
        result.extend(sampled_silhouette(&self.space.points, labels).await.map(|mean| {
            let sample = if labels.len() > SILHOUETTE_ROWS {
                format!(", on {} random rows", grouped(SILHOUETTE_ROWS))
            } else {
                String::new()
            };
            format!("Its mean silhouette is {mean:.2}{sample}.")
        }));
        let scores = self.classes_by(|row| labels[row]).map(|counted| counted.scores());
        let class = quoted(data.class_column.as_deref().unwrap_or("Class"));
        result.extend(
            scores.map(|scores| format!("Against {class}, which it never saw, its ARI is {}.", hundredths(scores.ari))),
        );
        result.extend(
            data.map_stress.map(|stress| format!("The map is by classical MDS, with a stress of {}.", rounded(stress))),
        );
        result.extend(
            self.scene.notes.iter().cloned().chain(self.run.advice.iter().map(|advice| advice.sentence.clone())),
        );
        let members = |(label, size): (i32, usize)| {
            let rows = (0..labels.len()).filter(|&row| labels[row] == label).take(MOST_LISTED);
            let name = |row: usize| match data.names {
                _ if row >= self.run.first_added => "an added row".into(),
                Some(_) => data.name_of(row),
                None => (data.origin(row) + 1).to_string(),
            };
            let more = (size > MOST_LISTED).then(|| format!("{} more", grouped(size - MOST_LISTED)));
            (
                label,
                format!(
                    "{}{}.",
                    if data.names.is_some() { "" } else { "Rows " },
                    listed(rows.map(name).chain(more), "and")
                ),
            )
        };
        let members = self
            .clusters()
            .take(super::report::MOST_LISTED)
            .chain((loose > 0).then_some((NO_CLUSTER, loose)))
            .map(members)
            .collect();
        Account { data: self.data_in_words(), method: self.method_in_words(), result, members }
    }
}
