//! The rows that the user has picked, and what sets them apart.

use super::Frame;
use crate::exhibit::{Bar, Cell, Exhibit, Tile, shades};
use crate::figure::Selection;
use crate::order::Order;
use crate::random::sample_rows;
use crate::words::{as_given, counted, grouped, percent, quoted, rounded, shortened};
use serde::Serialize;
use std::collections::BTreeSet;

const MOST_MEMBERS: usize = 60;
const MOST_COLUMNS: usize = 8;

/// What there is to say about a selection.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Inspection {
    /// The clusters that it reaches into.
    pub clusters: Vec<i32>,
    /// Its size, profile and members.
    pub exhibits: Vec<Exhibit>,
}

impl Frame {
    /// Describes the selected rows.
    pub async fn inspect(&self, selection: &Selection) -> Inspection {
        let (data, labels) = (&self.space.data, &self.scene.labels);
        let mask = selection.mask(labels, &self.layout.classes);
        let rows: Vec<usize> = (0..mask.len()).filter(|&row| mask[row]).collect();
        let clusters = rows.iter().map(|&row| labels[row]).collect::<BTreeSet<_>>().into_iter().collect();
        let commonest = self
            .classes_by(|row| i32::from(mask[row]))
            .and_then(|counted| counted.commonest(1))
            .zip(data.classes.as_ref());
        let mix = commonest.map_or(String::new(), |((class, count), classes)| {
            format!(", {} of them {}", percent(count as f64 / rows.len() as f64), quoted(&classes.names[class]))
        });
        let mut exhibits = vec![Exhibit::text(format!("{}{mix}.", counted(rows.len(), "row")))];
        let shown: Vec<usize> = sample_rows(rows.len(), MOST_MEMBERS).into_iter().map(|index| rows[index]).collect();
        let title = if shown.len() < rows.len() {
            format!("{} of the {} members", shown.len(), grouped(rows.len()))
        } else {
            "Members".into()
        };
        let class_of = |row: usize| data.classes.as_ref().map(|classes| classes.name_of(row).unwrap_or("").to_string());
        if let Some(full_ink) = self.full_ink {
            let tile = |&row: &usize| Tile {
                shades: Some(shades(data.row(row).iter().copied(), full_ink)),
                label: class_of(row).unwrap_or_default(),
                ..Tile::default()
            };
            exhibits.push(Exhibit::tiles(title, shown.iter().map(tile)));
        } else if !rows.is_empty() {
            let (columns, profile) = self.contrast(&mask).await;
            let header = ["Name".to_string()]
                .into_iter()
                .chain(data.classes.iter().map(|_| "Class".into()))
                .chain(columns.iter().map(|&column| data.features[column].clone()));
            let line = |&row: &usize| {
                [shortened(&data.name_of(row), 24)]
                    .into_iter()
                    .chain(class_of(row))
                    .chain(columns.iter().map(|&column| as_given(data.row(row)[column])))
                    .map(Cell::from)
                    .collect()
            };
            exhibits.extend((rows.len() < mask.len()).then_some(profile));
            exhibits.extend([Exhibit::Table {
                title,
                rows: [header.map(Cell::from).collect()].into_iter().chain(shown.iter().map(line)).collect(),
            }]);
        }
        Inspection { clusters, exhibits }
    }

    /// The columns in which the selected rows differ most from the rest, in standard deviations.
    async fn contrast(&self, mask: &[bool]) -> (Vec<usize>, Exhibit) {
        let scaler = &self.space.scaler;
        let means = self.means(2, |row| Some(usize::from(mask[row]))).await;
        let [rest, own] = [0, 1].map(|side| means[side].as_ref().unwrap_or(&scaler.means));
        let apart = |column: usize| (own[column] - rest[column]) / scaler.deviations[column].max(f64::MIN_POSITIVE);
        let mut columns = scaler.columns.clone();
        columns.order_by(|&a, &b| apart(b).abs().total_cmp(&apart(a).abs()));
        columns.truncate(MOST_COLUMNS);
        let bar = |&column: &usize| Bar {
            label: self.space.data.features[column].clone(),
            value: apart(column),
            text: format!("{} vs {}", rounded(own[column]), rounded(rest[column])),
            strong: apart(column).abs() >= 1.0,
        };
        let profile = Exhibit::bars("What sets them apart: their mean vs the other rows'", columns.iter().map(bar));
        (columns, profile)
    }
}
