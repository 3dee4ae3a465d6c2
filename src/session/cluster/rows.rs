//! The table of rows, sorted and searched, a screenful at a time.

use super::{Action, Change, Frame};
use crate::cluster::{Shape, cluster_sizes};
use crate::distance::{Points, Targets};
use crate::error::{Result, refuse};
use crate::figure::Selection;
use crate::pace::{announce, in_slices, report, spend};
use crate::random::sample_rows;
use crate::score::Widths;
use crate::session::memo::Memo;
use crate::session::variables::Variable;
use crate::table::{Role, Values, number};
use crate::words::{grouped, hundredths, rounded, shortened};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::rc::Rc;
use unicode_normalization::UnicodeNormalization;

/// Up to this many rows, a silhouette is measured against all. Beyond, against a sample.
const MOST_EXACT: usize = 10_000;
const SAMPLED: usize = 1000;
const MOST_COLUMNS: usize = 60;
/// A link lists the rows that are left out.
const MOST_LEFT_OUT: usize = 20_000;
/// The columns before the table's own.
const FIRST: [&str; 4] = ["Row", "Cluster", "Silhouette", "From centre"];

/// Which rows are listed, and in which order.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct RowQuery {
    /// The column to sort by, and whether the greatest comes first.
    pub sort: Option<(usize, bool)>,
    /// Part of a text or of a cluster's name, or a number.
    pub search: String,
    /// Only these.
    pub among: Option<Selection>,
}

/// Some lines of the table.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct RowPage {
    /// Each column's heading, and whether it holds numbers.
    pub headings: Vec<(String, bool)>,
    /// How many rows the query lists.
    pub total: usize,
    /// The place of the first line among those.
    pub first: usize,
    /// Each line's row, cluster and class, and its cells.
    pub lines: Vec<(usize, i32, u32, Vec<String>)>,
    /// What the figures are.
    pub caption: String,
}

#[derive(Default)]
pub struct RowCache {
    measures: Memo<(), Measures>,
    sort_keys: Memo<usize, Vec<f64>>,
    listed: Memo<RowQuery, Vec<u32>>,
}

pub struct Measures {
    pub widths: Widths,
    /// Each cluster's centre, or its medoid where only distances are known.
    centres: Points,
    medoids: Vec<usize>,
    /// What that centre is.
    kind: &'static str,
}

impl Frame {
    pub(super) async fn measures(&self) -> Result<Rc<Measures>> {
        self.rows.measures.get((), async { Ok(self.measure().await) }).await
    }

    async fn measure(&self) -> Measures {
        let (points, labels, prototypes) = (&self.space.points, &self.scene.labels, &self.scene.prototypes);
        let mut members = vec![Vec::new(); cluster_sizes(labels).len()];
        labels
            .iter()
            .enumerate()
            .for_each(|(row, &label)| _ = members.get_mut(label as usize).map(|own| own.push(row)));
        let widths = Widths::new(points, labels, if labels.len() <= MOST_EXACT { MOST_EXACT } else { SAMPLED });
        let (mut centres, mut medoids, mut kind) = (points.select([]), Vec::new(), "mean");
        for (rows, label) in members.iter().zip(0..) {
            let own = prototypes.iter().find(|own| own.shape == Shape::Centre && own.cluster == label);
            if points.are_given() {
                let is_own = |&&row: &&usize| own.is_some_and(|own| own.at == points.values(row));
                medoids.push(match rows.iter().find(is_own) {
                    Some(&row) => row,
                    None => medoid(points, rows).await,
                });
                kind = "medoid";
            } else {
                centres.push(&own.map_or_else(|| points.middle(rows.iter().copied()), |own| own.at.clone()));
                kind = if own.is_some() { "centre" } else { kind };
                spend(rows.len() * points.columns()).await;
            }
        }
        Measures { widths, centres, medoids, kind }
    }

    /// A row's value in one of the columns that Clusterpad adds; NaN for a row in no cluster.
    async fn measured(
        &self,
        row: usize,
        column: usize,
        measures: &Measures,
        scratch: &mut crate::distance::Padded,
    ) -> f64 {
        let (points, label) = (&self.space.points, self.scene.labels[row]);
        match (column, usize::try_from(label)) {
            (0, _) => row as f64,
            (_, Err(_)) => f64::NAN,
            (1, _) => label.into(),
            (2, _) => measures.widths.of(points, row, label, scratch).await.silhouette(),
            (_, Ok(own)) if points.are_given() => points.exact(row, measures.medoids[own]) * points.unit(),
            (_, Ok(own)) => {
                f64::from(points.distance().of_cost(points.distance().cost(points.row(row), measures.centres.row(own))))
                    * points.unit()
            }
        }
    }

    /// The column of names, and the other columns.
    fn listed_variables(&self) -> (Option<Variable<'_>>, Vec<Variable<'_>>) {
        let (mut names, others): (Vec<_>, Vec<_>) =
            self.variables().into_iter().partition(|own| own.role == Role::Name);
        (names.pop(), others)
    }

    async fn sort_keys(&self, column: usize) -> Result<Vec<f64>> {
        let ((names, variables), rows) = (self.listed_variables(), self.scene.labels.len());
        let mut keys = Vec::with_capacity(rows);
        if let Some(variable) =
            column.checked_sub(FIRST.len()).map_or(names.as_ref().filter(|_| column == 0), |own| variables.get(own))
        {
            in_slices(rows, 20, |rows| keys.extend(rows.map(|row| variable.value(row)))).await;
            return Ok(keys);
        }
        let (measures, mut scratch) = (self.measures().await?, Vec::new());
        for row in 0..rows {
            report("Measuring the rows", row, rows);
            keys.push(self.measured(row, column, &measures, &mut scratch).await);
        }
        Ok(keys)
    }

    /// Whether each row has `text` in a cell, whatever the letter case and accents, or is that number.
    async fn found(&self, text: &str) -> Vec<bool> {
        let (text, labels, data) = (folded(text), &self.scene.labels, &self.space.data);
        let (has, wanted) =
            (|own: &str| folded(own).contains(&text), number(&text.replace(',', "."), crate::table::Decimal::Point));
        let clusters = Vec::from_iter(
            (-1..cluster_sizes(labels).len() as i32)
                .map(|label| self.given_name(label).is_some_and(has) || folded(&self.cluster_name(label)) == text),
        );
        let mut found = Vec::from_iter(labels.iter().map(|label| clusters[(label + 1) as usize]));
        for variable in self.variables() {
            let own = found.iter_mut().enumerate().take(self.run.first_added);
            match &variable.column.values {
                Values::Numbers(numbers) => {
                    own.for_each(|(row, found)| *found |= Some(numbers[data.origin(row)]) == wanted)
                }
                Values::Texts(texts) => {
                    // A whole category means itself alone: "male" is not "female".
                    let is_category = texts.names.len() <= 50 && texts.names.iter().any(|name| folded(name) == text);
                    let (has, mut matches) =
                        (|name: &str| has(name) && (!is_category || folded(name) == text), Vec::new());
                    in_slices(texts.names.len(), 200, |range| {
                        matches.extend(texts.names[range].iter().map(|name| has(name)))
                    })
                    .await;
                    own.for_each(|(row, found)| {
                        *found |= matches.get(texts.of_row[data.origin(row)] as usize) == Some(&true)
                    });
                }
            }
            spend(4 * labels.len()).await;
        }
        found
    }

    async fn list(&self, RowQuery { sort, search, among }: &RowQuery) -> Result<Vec<u32>> {
        announce("Listing the rows");
        let selected = among.as_ref().map(|selection| selection.mask(&self.scene.labels, &self.layout.classes));
        let found = if search.trim().is_empty() { None } else { Some(self.found(search.trim()).await) };
        let rows = (0..self.scene.labels.len()).filter(|&row| selected.iter().chain(&found).all(|mask| mask[row]));
        let Some((column, is_falling)) = *sort else { return Ok(rows.map(|row| row as u32).collect()) };
        let keys = self.rows.sort_keys.get(column, self.sort_keys(column)).await?;
        // Bits that order as the numbers do, with missing values last either way.
        let key = |value: f64| match if is_falling { 0.0 - value } else { value + 0.0 }.to_bits() {
            _ if value.is_nan() => u64::MAX,
            bits => bits ^ ((bits as i64 >> 63) as u64 | 1 << 63),
        };
        let mut order = Vec::from_iter(rows.map(|row| (key(keys[row]), row)));
        order.sort_unstable();
        Ok(order.into_iter().map(|(_, row)| row as u32).collect())
    }

    /// The rows at some `places` among those that `query` lists.
    pub async fn rows_at(&self, query: &RowQuery, places: Range<usize>) -> Result<(Vec<u32>, usize)> {
        let listed = self.rows.listed.get(query.clone(), self.list(query)).await?;
        Ok((listed.iter().skip(places.start).take(places.len()).copied().collect(), listed.len()))
    }

    /// The same with their cells.
    pub async fn row_page(&self, query: &RowQuery, places: Range<usize>) -> Result<RowPage> {
        let ((rows, total), measures) = (self.rows_at(query, places.clone()).await?, self.measures().await?);
        let ((names, all), data, mut scratch, mut lines) =
            (self.listed_variables(), &self.space.data, Vec::new(), Vec::new());
        let variables = &all[..all.len().min(MOST_COLUMNS)];
        for row in rows.into_iter().map(|row| row as usize) {
            let label = self.scene.labels[row];
            let name = match names.is_some() || row >= self.run.first_added {
                true if row >= self.run.first_added => format!("Added {}", row + 1 - self.run.first_added),
                true => data.name_of(row),
                false => grouped(data.origin(row) + 1),
            };
            let mut cells = vec![shortened(&name, 60), self.cluster_name(label)];
            for column in 2..FIRST.len() {
                cells.push(match self.measured(row, column, &measures, &mut scratch).await {
                    value if value.is_nan() => String::new(),
                    value if column == 2 => hundredths(value),
                    value => rounded(value),
                });
            }
            cells.extend(variables.iter().map(|variable| shortened(&variable.text(row), 60)));
            lines.push((row, label, self.layout.classes.get(row).copied().unwrap_or(0), cells));
        }
        let first = FIRST.iter().enumerate().map(|(column, &heading)| match &names {
            Some(names) if column == 0 => (names.column.name.clone(), false),
            _ => (heading.into(), column > 1),
        });
        let own =
            variables.iter().map(|own| (own.column.name.clone(), matches!(own.column.values, Values::Numbers(_))));
        let mut caption = format!("Distances are to the cluster's {}, as the method measures them.", measures.kind);
        caption.extend(
            (!measures.widths.is_exact)
                .then(|| format!(" Silhouettes are estimated from about {} rows.", grouped(SAMPLED))),
        );
        caption.extend(
            (all.len() > MOST_COLUMNS)
                .then(|| format!(" These are the first {MOST_COLUMNS} of {} columns.", all.len())),
        );
        Ok(RowPage { headings: first.chain(own).collect(), total, first: places.start, lines, caption })
    }

    /// To leave out a `selection`: the places of its rows in the whole table, and the changes without its added rows.
    pub fn leaving_out(&self, selection: &Selection, changes: &[Change]) -> Result<(Vec<usize>, Vec<Change>)> {
        let (mask, data) = (selection.mask(&self.scene.labels, &self.layout.classes), &self.space.data);
        let origins = Vec::from_iter((0..self.run.first_added).filter(|&row| mask[row]).map(|row| data.origin(row)));
        if !mask.contains(&false) {
            refuse!("That would leave out every row.");
        }
        if origins.len() > MOST_LEFT_OUT {
            refuse!(
                "At most {} rows can be left out at once, and these are {}.",
                grouped(MOST_LEFT_OUT),
                grouped(origins.len())
            );
        }
        let added = super::changes::added_values(changes);
        let kept =
            added.chunks(data.columns()).zip(self.run.first_added..).filter(|(_, row)| mask.get(*row) != Some(&true));
        let values = Vec::from_iter(kept.flat_map(|(values, _)| values).copied());
        Ok((
            origins,
            Vec::from_iter((!values.is_empty()).then_some(Change { step: 0, action: Action::Rows { values } })),
        ))
    }
}

/// In lower case, and without the accents that Latin, Greek and Cyrillic letters take.
fn folded(text: &str) -> String {
    let is_accent = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter);
    if text.is_ascii() {
        text.to_lowercase()
    } else {
        text.to_lowercase().nfd().filter(|letter| !is_accent(letter)).collect()
    }
}

/// The row with the least total distance to the others, among a sample if they are many.
async fn medoid(points: &Points, rows: &[usize]) -> usize {
    let rows = Vec::from_iter(sample_rows(rows.len(), SAMPLED).into_iter().map(|index| rows[index]));
    let (targets, mut scratch, mut best) = (Targets::new(points, rows.clone()), Vec::new(), (f32::INFINITY, 0));
    for row in rows {
        let total = targets.distances(points, row, &mut scratch).await.iter().sum();
        best = if total < best.0 { (total, row) } else { best };
    }
    best.1
}
