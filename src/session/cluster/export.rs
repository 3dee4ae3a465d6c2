//! A frame's results as files.

use super::Frame;
use super::script::script;
use crate::cluster::{Shape, cluster_sizes};
use crate::error::{Result, refuse};
use crate::table::{Dialect, Table, Writer, features_csv, labelled_rows};
use serde::Deserialize;

/// What can be saved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Export {
    /// The rows with their clusters.
    Rows,
    /// Each cluster's centre, in the data's units.
    Centres,
    /// A network's nodes, in the data's units.
    Nodes,
    /// A network's edges.
    Edges,
    /// A tree's merges.
    Merges,
    /// The scikit-learn script.
    Script,
    /// The numbers that the script reads.
    Features,
}

impl Frame {
    /// A cluster's name if any has one, or else its number counted from 1 as in the page.
    fn written_name(&self, label: i32) -> String {
        match label {
            _ if self.names.iter().any(|(own, label)| label.is_some() && !own.name.is_empty()) => {
                self.cluster_name(label)
            }
            ..0 => "none".into(),
            _ => (label + 1).to_string(),
        }
    }

    /// One file of this step's results. Rows from a `table` are written as it had them.
    pub async fn export(&self, what: Export, table: Option<&Table>, dialect: &Dialect) -> Result<Vec<u8>> {
        let (space, scene, mut out) = (&self.space, &self.scene, Writer::new(dialect));
        match what {
            Export::Rows => {
                let label = |row: usize| scene.labels.get(row).map_or(String::new(), |&label| self.written_name(label));
                return labelled_rows(&space.data, table, self.run.first_added, "Cluster", label, dialect).await;
            }
            Export::Features => return Ok(features_csv(&space.data, &space.scaler.columns).await),
            Export::Script => return Ok(self.script().await?.into_bytes()),
            Export::Centres => self.write_centres(&mut out).await,
            Export::Nodes => {
                let nodes = scene
                    .prototypes
                    .iter()
                    .zip(self.space.prototype_rows(&self.scene).await)
                    .filter(|(node, _)| node.shape == Shape::Node);
                self.write_positions(
                    &mut out,
                    ["Node", "Cluster"],
                    nodes.zip(1..).map(|((node, row), number)| {
                        ([usize::to_string(&number), self.written_name(node.cluster)], row)
                    }),
                );
            }
            Export::Edges => {
                out.line(["From node", "To node", "Cut"]);
                scene.edges.iter().for_each(|edge| {
                    out.line(
                        edge.ends.map(|end| (end + 1).to_string()).into_iter().chain([if edge.weak {
                            "yes"
                        } else {
                            "no"
                        }
                        .into()]),
                    )
                });
            }
            Export::Merges => self.write_merges(&mut out).await?,
        }
        Ok(out.finish())
    }

    fn write_positions(
        &self,
        out: &mut Writer,
        headings: [&str; 2],
        positions: impl Iterator<Item = ([String; 2], Vec<f64>)>,
    ) {
        let (data, columns) = (&self.space.data, &self.space.scaler.columns);
        let logarithm = |column: usize| data.logarithms.iter().find(|own| own.feature == column);
        let heading = |&column: &usize| logarithm(column).map_or(&data.features[column], |own| &own.name).as_str();
        out.line(headings.into_iter().chain(columns.iter().map(heading)));
        for (firsts, row) in positions {
            firsts.iter().for_each(|text| out.text(text));
            // Digits beyond single precision, counted from the column's spread, are noise.
            let scale = |column: usize| {
                10f64.powf((6.0 - self.space.scaler.deviations[column].log10().ceil()).clamp(0.0, 300.0))
            };
            for &column in columns {
                let rounded =
                    Some((row[column] * scale(column)).round() / scale(column)).filter(|value| value.is_finite());
                out.number(match logarithm(column) {
                    Some(own) => format!("{:.5e}", 10f64.powf(row[column]) - own.shift).parse().unwrap_or(f64::NAN),
                    None => rounded.unwrap_or(row[column]),
                });
            }
            out.end_line();
        }
    }

    /// A method's own centres if it has them, and otherwise each cluster's mean.
    async fn write_centres(&self, out: &mut Writer) {
        let (scene, sizes) = (&self.scene, cluster_sizes(&self.scene.labels));
        if let Some(medoids) = self.clustering().await.medoids {
            let data = &self.space.data;
            let line = |row: usize| ([self.written_name(scene.labels[row]), data.name_of(row)], data.row(row).to_vec());
            return self.write_positions(out, ["Cluster", "Medoid"], medoids.into_iter().map(line));
        }
        let has_own = scene.prototypes.first().is_some_and(|first| first.shape == Shape::Centre)
            && self.space.scaler.distance != crate::distance::Distance::Cosine;
        let centres = if has_own {
            self.space.prototype_rows(&self.scene).await.into_iter().map(Some).collect()
        } else {
            self.means(sizes.len(), |row| usize::try_from(scene.labels[row]).ok()).await
        };
        let lines = centres.into_iter().zip(sizes).zip(0..).filter_map(|((centre, size), label)| {
            Some(([self.written_name(label), size.to_string()], centre.filter(|_| size > 0)?))
        });
        self.write_positions(out, ["Cluster", "Rows"], lines);
    }

    async fn write_merges(&self, out: &mut Writer) -> Result<()> {
        let Some(method) = &self.method else { refuse!("There are no rows to cluster.") };
        let Some(tree) = method.tree(0).await else { refuse!("This method makes no tree.") };
        out.line([
            "Clusters left",
            "Height",
            "Rows in the first",
            "Rows in the second",
            "A row of the first",
            "A row of the second",
        ]);
        for (position, node) in tree.nodes.iter().enumerate().rev() {
            out.number((position + 1) as f64);
            // Heights have the seven digits of single precision.
            out.number(format!("{:.6e}", node.height * self.space.points.unit()).parse().unwrap_or(f64::NAN));
            node.parts().iter().for_each(|part| out.number(part.len() as f64));
            out.line(node.parts().map(|part| self.space.data.name_of(tree.order[part.start] as usize)));
        }
        Ok(())
    }

    async fn script(&self) -> Result<String> {
        let Some(timeline) = &self.run.timeline else { refuse!("There are no rows to cluster.") };
        if self.step < timeline.end() {
            refuse!("The script repeats a whole run. Skip to the end first.");
        }
        script(&self.run.plan, &self.space, &*timeline.seek(self.step).await?, self.run.fitted_rows).await
    }
}
