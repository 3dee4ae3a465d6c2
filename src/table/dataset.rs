//! Columns with roles to rows of numbers.

use super::roles::MOST_CATEGORIES;
use super::{Column, Role, Values, limits};
use crate::data::{Classes, Dataset};
use crate::error::{Result, refuse};
use crate::pace::{in_slices, spend};
use crate::words::{counted, grouped, quoted, some_of};
use serde::Deserialize;
use std::borrow::Cow;
use std::collections::HashMap;

/// What to do about missing values among the features.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Missing {
    /// Leave them NaN, which every method fills with the mean of its training rows.
    #[default]
    Mean,
    /// Fill them with the column's median.
    Median,
    /// Leave out the rows that have any.
    DropRows,
    /// Leave out the features that have any.
    DropColumns,
}

impl Values {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Texts(texts) => texts.of_row.len(),
        }
    }

    pub(super) fn text(&self, row: usize) -> Option<Cow<'_, str>> {
        match self {
            Self::Numbers(numbers) => (!numbers[row].is_nan()).then(|| numbers[row].to_string().into()),
            Self::Texts(texts) => texts.name_of(row).map(Cow::from),
        }
    }

    /// Words that differ only in letter case are one category. Codes such as a and A, or aa and AA, are not.
    fn categories(&self) -> Classes {
        let Self::Texts(texts) = self else {
            let texts: Vec<_> = (0..self.len()).map(|row| self.text(row)).collect();
            return Classes::new(texts.iter().map(Option::as_deref));
        };
        let mut spellings: HashMap<String, &str> = HashMap::new();
        let first_spelling =
            |name| *spellings.entry(if str::len(name) > 2 { name.to_lowercase() } else { name.into() }).or_insert(name);
        let sorted = Classes::new(texts.names.iter().map(String::as_str).map(first_spelling).map(Some));
        sorted.spread_over(&texts.of_row)
    }
}

/// Numbers as they are, and texts as one column of 0 and 1 for each category.
fn features(column: &Column) -> Result<Vec<(String, Cow<'_, [f64]>)>> {
    if let Values::Numbers(numbers) = &column.values {
        return Ok(vec![(column.name.clone(), numbers.into())]);
    }
    let Classes { names, of_row } = column.values.categories();
    if names.len() > MOST_CATEGORIES {
        refuse!(
            "{} has {} different texts, and a feature may have at most {MOST_CATEGORIES}.",
            quoted(&column.name),
            grouped(names.len())
        );
    }
    limits::check(of_row.len(), names.len())?;
    let indicator = |category: u32| {
        of_row.iter().map(|&own| if own == Classes::UNKNOWN { f64::NAN } else { f64::from(own == category) }).collect()
    };
    Ok(names
        .iter()
        .zip(0..)
        .skip(usize::from(names.len() == 2))
        .map(|(name, category)| (format!("{}: {name}", column.name), Cow::Owned(indicator(category))))
        .collect())
}

fn fill_with_median(values: &mut [f64]) {
    let mut known: Vec<f64> = values.iter().copied().filter(|value| !value.is_nan()).collect();
    known.sort_unstable_by(f64::total_cmp);
    let median = known.get(known.len() / 2).map_or(0.0, |upper| upper.midpoint(known[(known.len() - 1) / 2]));
    values.iter_mut().filter(|value| value.is_nan()).for_each(|value| *value = median);
}

/// The rows that `columns` make, with `roles` in place of their own if given.
pub async fn to_dataset(columns: &[Column], roles: Option<&[Role]>, missing: Missing) -> Result<Dataset> {
    let rows = columns.first().map_or(0, |column| column.values.len());
    if let Some(odd) = columns.iter().find(|column| column.values.len() != rows) {
        refuse!("{} has {}, but the first column has {rows}.", quoted(&odd.name), counted(odd.values.len(), "value"));
    }
    let with_role = |role: Role| {
        columns
            .iter()
            .enumerate()
            .filter(move |(place, column)| *roles.and_then(|roles| roles.get(*place)).unwrap_or(&column.role) == role)
            .map(|(_, column)| column)
    };
    let gappy: Vec<&Column> =
        with_role(Role::Feature).filter(|column| missing != Missing::Mean && column.missing() > 0).collect();
    let gappy_names = some_of(gappy.iter().map(|column| column.name.as_str()));
    let mut made = Vec::new();
    for column in with_role(Role::Feature).filter(|column| missing != Missing::DropColumns || column.missing() == 0) {
        made.extend(features(column)?);
        limits::check(rows, made.len())?;
        spend(10 * rows).await;
    }
    if made.is_empty() {
        refuse!(
            "No column is a feature, so there is nothing to compare the rows by. A feature holds numbers or a few categories{}.",
            if gappy.is_empty() { "" } else { ", and here no missing values" }
        );
    }
    for (_, values) in
        made.iter_mut().filter(|(_, values)| missing == Missing::Median && values.iter().any(|value| value.is_nan()))
    {
        fill_with_median(values.to_mut());
        spend(200 * rows).await;
    }
    let mut values = Vec::with_capacity(rows * made.len());
    in_slices(rows, 10 * made.len(), |rows| {
        rows.for_each(|row| values.extend(made.iter().map(|(_, column)| column[row])))
    })
    .await;
    let mut data = Dataset::new(values, made.len())?;
    data.features = made.into_iter().map(|(name, _)| name).collect();
    data.classes = with_role(Role::Class).next().map(|column| column.values.categories());
    data.names = with_role(Role::Name).next().map(|column| {
        (0..rows).map(|row| column.values.text(row).map_or_else(|| format!("Row {}", row + 1), String::from)).collect()
    });
    let note = match missing {
        _ if gappy.is_empty() => return Ok(data),
        Missing::DropRows => {
            data = data.select_rows(
                &(0..rows).filter(|&row| data.row(row).iter().all(|value| !value.is_nan())).collect::<Vec<_>>(),
            );
            if data.rows() == 0 {
                refuse!("Every row has a missing value, in {gappy_names}. Fill them in, or ignore those columns.");
            }
            format!("Left out {} with missing values in {gappy_names}.", counted(rows - data.rows(), "row"))
        }
        Missing::DropColumns => format!("Left out {gappy_names}, for missing values."),
        _ => format!("Filled missing values with the column's median, in {gappy_names}."),
    };
    Ok(Dataset { notes: vec![note], ..data })
}
