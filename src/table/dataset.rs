//! Columns with roles to rows of numbers.

use super::cell::narrowed;
use super::formats::matrix::columns_by_row;
use super::roles::MOST_CATEGORIES;
use super::{Column, Role, Values, codes, limits};
use crate::data::{Categorical, Classes, Dataset, is_constant};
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
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Numbers(numbers) => numbers.len(),
            Self::Texts(texts) => texts.of_row.len(),
        }
    }

    /// A cell, unless it is missing.
    pub fn text(&self, row: usize) -> Option<Cow<'_, str>> {
        match self {
            Self::Numbers(numbers) => (!numbers[row].is_nan()).then(|| numbers[row].to_string().into()),
            Self::Texts(texts) => texts.name_of(row).map(Cow::from),
        }
    }

    pub(super) fn is_missing(&self, row: usize) -> bool {
        match self {
            Self::Numbers(numbers) => numbers[row].is_nan(),
            Self::Texts(texts) => texts.of_row[row] == Classes::UNKNOWN,
        }
    }

    /// The one value of a column that has no other.
    fn constant(&self) -> Option<String> {
        match self {
            Self::Numbers(numbers) => Some(codes::range(numbers, &[]))
                .filter(|&[low, high]| low <= high && is_constant(low, high))
                .map(|[low, _]| low.to_string()),
            Self::Texts(texts) => texts.names.first().filter(|_| texts.names.len() == 1).cloned(),
        }
    }
}

impl Column {
    /// Words that differ only in letter case, width or a full stop are one category. Codes such as a and A, or aa and AA, are not.
    pub fn categories(&self) -> Classes {
        let Values::Texts(texts) = &self.values else {
            let texts: Vec<_> = (0..self.values.len()).map(|row| self.values.text(row)).collect();
            return Classes::new(texts.iter().map(Option::as_deref));
        };
        let mut spellings: HashMap<String, &str> = HashMap::new();
        let first_spelling = |name| {
            *spellings
                .entry(if str::len(name) > 2 && !self.case_matters { plainly(name) } else { name.into() })
                .or_insert(name)
        };
        let sorted = Classes::new(texts.names.iter().map(String::as_str).map(first_spelling).map(Some));
        sorted.spread_over(&texts.of_row)
    }
}

fn plainly(word: &str) -> String {
    let word: String = word.trim_end_matches('.').chars().map(|c| narrowed(c).unwrap_or(c)).collect();
    word.to_lowercase().replace(char::is_whitespace, " ")
}

type Feature<'a> = (String, Cow<'a, [f64]>);

/// Adds numbers as they are, and texts as one feature of 0 and 1 for each category.
fn add_features<'a>(column: &'a Column, features: &mut Vec<Feature<'a>>) -> Result<Option<Categorical>> {
    if let Values::Numbers(numbers) = &column.values {
        features.push((column.name.clone(), numbers.into()));
        return Ok(None);
    }
    let Classes { names, of_row } = column.categories();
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
    let group = Categorical { name: column.name.clone(), values: names, first: features.len() };
    let indicated = group.indicated().iter().zip((group.values.len() - group.indicated().len()) as u32..);
    features.extend(
        indicated.map(|(name, category)| (format!("{}: {name}", column.name), Cow::Owned(indicator(category)))),
    );
    Ok(Some(group).filter(|group| !group.values.is_empty()))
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
            .filter(move |(index, column)| *roles.and_then(|roles| roles.get(*index)).unwrap_or(&column.role) == role)
            .map(|(_, column)| column)
    };
    let is_matrix = with_role(Role::Distance).next().is_some();
    // The empty half of a triangle is not missing.
    let (compared, missing) = if is_matrix { (Role::Distance, Missing::Mean) } else { (Role::Feature, missing) };
    let gappy: Vec<&Column> =
        with_role(Role::Feature).filter(|column| missing != Missing::Mean && column.missing() > 0).collect();
    let gappy_names = some_of(gappy.iter().map(|column| column.name.as_str()));
    let (mut made, mut categories) = (Vec::new(), Vec::new());
    let by_row =
        with_role(Role::Name).next().filter(|_| is_matrix).and_then(|names| columns_by_row(names, with_role(compared)));
    for column in by_row
        .unwrap_or_else(|| with_role(compared).collect())
        .into_iter()
        .filter(|column| missing != Missing::DropColumns || column.missing() == 0)
    {
        categories.extend(add_features(column, &mut made)?);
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
    data.classes = with_role(Role::Class).next().map(Column::categories);
    data.class_column = with_role(Role::Class).next().map(|column| column.name.clone());
    data.categories = categories;
    data.constants =
        with_role(Role::Ignored).filter_map(|column| Some((column.name.clone(), column.values.constant()?))).collect();
    data.names = with_role(Role::Name).next().map(|column| {
        (0..rows).map(|row| column.values.text(row).map_or_else(|| format!("Row {}", row + 1), String::from)).collect()
    });
    let note = match missing {
        _ if is_matrix => return data.into_distances().await,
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

/// The columns of a table that would make these rows.
pub fn to_columns(data: &Dataset) -> Vec<Column> {
    let column = |name: &str, role, reason, values| Column { reason, ..Column::new(name.into(), role, values) };
    let names = data.names.iter().map(|names| {
        column("Name", Role::Name, "names", Values::Texts(Classes::new(names.iter().map(|name| Some(name.as_str())))))
    });
    let feature = |feature: usize| match data.categories.iter().find(|group| group.features().contains(&feature)) {
        None => Some(column(
            &data.features[feature],
            Role::Feature,
            "numbers",
            Values::Numbers(data.values.column(feature).to_vec()),
        )),
        Some(group) if group.first == feature => {
            let of_row =
                (0..data.rows()).map(|row| group.of_row(data.row(row)).map_or(Classes::UNKNOWN, |own| own as u32));
            let values = Values::Texts(Classes { names: group.values.clone(), of_row: of_row.collect() });
            Some(column(&group.name, Role::Feature, "a few categories", values))
        }
        Some(_) => None,
    };
    let class_name = data.class_column.as_deref().unwrap_or("Class");
    let classes = data
        .classes
        .iter()
        .map(|classes| column(class_name, Role::Class, "the known classes", Values::Texts(classes.clone())));
    names.chain((0..data.columns()).filter_map(feature)).chain(classes).collect()
}
