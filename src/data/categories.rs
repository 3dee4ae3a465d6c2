//! Columns of categories among the features, and matching one table's columns to another's by name.

use super::Dataset;
use crate::error::{Result, refuse};
use crate::words::{counted, some_of};
use ndarray::Array2;
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

/// A column of categories, as features of 0 and 1: one for each value, or only for the second of two.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Categorical {
    /// The column's name.
    pub name: String,
    /// Its categories.
    pub values: Vec<String>,
    /// The first of its features.
    pub first: usize,
}

impl Categorical {
    /// The categories that have a feature.
    pub fn indicated(&self) -> &[String] {
        &self.values[usize::from(self.values.len() == 2)..]
    }

    /// Its features.
    pub fn features(&self) -> Range<usize> {
        self.first..self.first + self.indicated().len()
    }

    /// The index of a row's category.
    pub fn of_row(&self, row: &[f64]) -> Option<usize> {
        match row[self.features()] {
            [only] if self.values.len() == 2 => (!only.is_nan()).then_some(usize::from(only > 0.5)),
            ref indicators => indicators.iter().position(|&value| value > 0.5),
        }
    }
}

/// Where the values of a column are.
#[derive(Clone, Copy)]
enum Cells<'a> {
    Numbers(usize),
    Categories(&'a Categorical),
    Constant(&'a str),
}

impl Dataset {
    /// The columns that the features were made from.
    fn original_columns(&self) -> Vec<(&str, Cells<'_>)> {
        let mut columns: Vec<_> =
            self.features.iter().enumerate().map(|(index, name)| (&**name, Cells::Numbers(index))).collect();
        for group in self.categories.iter().rev() {
            columns.splice(group.features(), [(&*group.name, Cells::Categories(group))]);
        }
        columns
    }

    fn has_headings(&self) -> bool {
        self.original_columns()
            .iter()
            .any(|(name, _)| name.strip_prefix("Column ").is_none_or(|rest| rest.parse::<usize>().is_err()))
    }

    /// These rows with the columns of `other`, matched by name whatever their letter case. Columns are taken in their
    /// order if one side has no names, or if some are only called otherwise.
    pub fn with_columns_of(&self, other: &Self) -> Result<Cow<'_, Self>> {
        let (own, wanted) = (self.original_columns(), other.original_columns());
        let constants = self.constants.iter().map(|(name, value)| (&**name, Cells::Constant(value)));
        let all: Vec<_> = own.iter().copied().chain(constants).collect();
        let mut by_name: HashMap<String, Cells> =
            all.iter().map(|(name, cells)| (name.to_lowercase(), *cells)).collect();
        by_name.extend(all.iter().map(|(name, cells)| (name.to_string(), *cells)));
        let find = |name: &str| by_name.get(name).or_else(|| by_name.get(&name.to_lowercase())).copied();
        let lacking: Vec<&str> = wanted.iter().map(|(name, _)| *name).filter(|name| find(name).is_none()).collect();
        let is_in_place =
            |((own, _), (wanted, _)): (&(&str, Cells), &(&str, Cells))| own == wanted || find(wanted).is_none();
        let has_names = self.has_headings() && other.has_headings();
        let is_in_order = self.categories == other.categories && own.iter().zip(&wanted).all(is_in_place);
        if self.columns() == other.columns() && (!has_names || is_in_order) {
            return Ok(Cow::Borrowed(self));
        }
        if !has_names && !lacking.is_empty()
            || self.columns() != other.columns() && !self.has_headings() && self.constants.is_empty()
        {
            refuse!(
                "These rows have {}, but the reader was trained on {}.",
                counted(self.columns(), "column"),
                other.columns()
            );
        }
        if !lacking.is_empty() {
            refuse!("These rows lack {}, which the reader was trained on. Each must be a feature.", some_of(lacking));
        }
        let mut values = Array2::from_elem((self.rows(), other.columns()), f64::NAN);
        for (name, target) in wanted {
            let source = find(name).expect("none is lacking");
            for (row, mut out) in values.rows_mut().into_iter().enumerate() {
                let text = match (source, target) {
                    (Cells::Numbers(from), Cells::Numbers(to)) => {
                        out[to] = self.row(row)[from];
                        continue;
                    }
                    (Cells::Numbers(from), _) => {
                        Some(self.row(row)[from]).filter(|value| !value.is_nan()).map(|value| value.to_string())
                    }
                    (Cells::Categories(group), _) => {
                        group.of_row(self.row(row)).map(|index| group.values[index].clone())
                    }
                    (Cells::Constant(value), _) => Some(value.into()),
                };
                match (target, text) {
                    (Cells::Numbers(to), Some(text)) => match text.parse() {
                        Ok(number) => out[to] = number,
                        Err(_) => {
                            refuse!("{} holds text, but the reader was trained on numbers there.", some_of([name]))
                        }
                    },
                    (Cells::Categories(group), Some(text)) => {
                        let is_same = |value: &&String| value.to_lowercase() == text.to_lowercase();
                        // A category that training never saw is as good as missing.
                        let Some(known) =
                            group.values.iter().find(|value| **value == text).or(group.values.iter().find(is_same))
                        else {
                            continue;
                        };
                        group
                            .features()
                            .zip(group.indicated())
                            .for_each(|(to, value)| out[to] = f64::from(value == known));
                    }
                    _ => {}
                }
            }
        }
        Ok(Cow::Owned(Self { values, features: other.features.clone(), names: self.names.clone(), ..Self::default() }))
    }
}
