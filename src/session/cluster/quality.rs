//! Judging one frame, with classes and without.

use super::Frame;
use crate::data::Classes;
use crate::distance::Points;
use crate::exhibit::{Bar, Cell, Exhibit};
use crate::order::Order;
use crate::random::sample_rows;
use crate::score::{Contingency, silhouette};
use crate::words::grouped;

/// The silhouette measures every pair, so the page takes a sample.
pub const SILHOUETTE_ROWS: usize = 2000;
const MOST_IN_MATRIX: usize = 40;

pub async fn sampled_silhouette(points: &Points, labels: &[i32]) -> Option<f64> {
    let rows = sample_rows(labels.len(), SILHOUETTE_ROWS);
    let labels: Vec<i32> = rows.iter().map(|&row| labels[row]).collect();
    silhouette(&points.part(rows), &labels).await
}

fn cluster_heading(label: i32) -> Cell {
    Cell { pick: Some([label, -1]), ..Cell::from(if label < 0 { "none".into() } else { (label + 1).to_string() }) }
}

impl Frame {
    /// The silhouette and, with classes, the matrix, the grades and the classes judged alike.
    /// A cell picks a cluster and a class, or −1 for all its classes.
    pub async fn quality(&self) -> Vec<Exhibit> {
        let labels = &self.scene.labels;
        let mut exhibits = Vec::from_iter(sampled_silhouette(&self.space.points, labels).await.map(|mean| {
            let sample = if labels.len() > SILHOUETTE_ROWS { format!(", on a sample of {} rows", grouped(SILHOUETTE_ROWS)) } else { String::new() };
            Exhibit::text(format!("Silhouette {mean:.2}{sample}. Near 1, rows are much closer to their own cluster than to the next; near 0, clusters overlap."))
        }));
        if let Some((counted, classes)) = self.classes_by(|row| labels[row]).zip(self.space.data.classes.as_ref()) {
            let unknown = classes.of_row[..labels.len()].iter().filter(|&&class| class == Classes::UNKNOWN).count();
            let left_out = format!(
                "The scores and this table leave out {} without a class.",
                crate::words::counted(unknown, "row")
            );
            exhibits.extend((unknown > 0).then(|| Exhibit::text(left_out)));
            exhibits.extend([matrix(&counted, &classes.names), grades(&counted), alike(&counted, &classes.names)]);
        }
        exhibits
    }
}

fn cell(counted: &Contingency, label: i32, class: usize, text: impl Fn(usize) -> String) -> Cell {
    let found = counted.clusters[&label].iter().find(|(own, _)| *own == class);
    found.map_or(Cell::default(), |&(_, rows)| Cell {
        text: text(rows),
        heat: rows as f64 / counted.class_sizes[class] as f64,
        pick: Some([label, class as i32]),
    })
}

fn matrix(counted: &Contingency, names: &[String]) -> Exhibit {
    let classes = || 0..names.len().min(MOST_IN_MATRIX);
    // Clusters in the order of their commonest class put the large counts on a diagonal.
    let mut labels: Vec<i32> = counted.clusters.keys().copied().take(MOST_IN_MATRIX).collect();
    labels.order_by_key(|&label| counted.commonest(label).map(|(class, _)| class));
    let header = [Cell::default()].into_iter().chain(classes().map(|class| Cell::from(&names[class]))).collect();
    let line = |&label: &i32| {
        [cluster_heading(label)]
            .into_iter()
            .chain(classes().map(|class| cell(counted, label, class, |rows| rows.to_string())))
            .collect()
    };
    let cut = if names.len().max(counted.clusters.len()) > MOST_IN_MATRIX {
        format!(", the first {MOST_IN_MATRIX}")
    } else {
        String::new()
    };
    Exhibit::Table {
        title: format!("Rows by cluster (down) and class (across){cut}"),
        rows: [header].into_iter().chain(labels.iter().map(line)).collect(),
    }
}

fn grades(counted: &Contingency) -> Exhibit {
    let grades: Vec<u8> = counted.grades().collect();
    let bar = |grade: u8| {
        let clusters = grades.iter().filter(|&&own| own == grade).count();
        Bar { label: format!("Grade {grade}"), value: clusters as f64, text: clusters.to_string(), strong: false }
    };
    Exhibit::bars("Clusters by EVAL12 grade", (1..=12).rev().map(bar))
}

fn alike(counted: &Contingency, names: &[String]) -> Exhibit {
    let line = |(label, classes): (i32, Vec<usize>)| {
        [cluster_heading(label)]
            .into_iter()
            .chain(
                classes
                    .into_iter()
                    .take(MOST_IN_MATRIX)
                    .map(|class| cell(counted, label, class, |_| names[class].clone())),
            )
            .collect()
    };
    let lines: Vec<Vec<Cell>> = counted.judged_alike().into_iter().take(MOST_IN_MATRIX).map(line).collect();
    if lines.is_empty() {
        return Exhibit::text("No classes are judged alike: no cluster holds over 10% of two.");
    }
    let title = "Judged alike: classes with over 10% in one cluster. Choose one to see its members.".into();
    Exhibit::Table { title, rows: [vec![vec![Cell::from("Cluster")]], lines].concat() }
}
