//! JSON records: a list of them, one on each line, or such a list inside an object. Lists of values and pandas's
//! columns are read too. A nested object gives columns such as "address.city".

use super::grid::Grid;
use super::{Decoded, Format};
use crate::error::{Error, Result, refuse};
use crate::pace::spend;
use crate::table::cell::TYPED;
use rustc_hash::FxHashMap;
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// Without the comment or the code fence that it may have been copied with.
fn bare(mut text: &str) -> &str {
    while text.starts_with("//") || text.starts_with("```") {
        text = text.split_once('\n').map_or("", |(_, rest)| rest.trim_start());
    }
    text.trim_end().trim_end_matches("```")
}

/// Python writes NaN and Infinity, which JSON lacks.
fn with_nulls(text: &str) -> String {
    let (mut out, mut is_quoted) = (String::with_capacity(text.len()), false);
    for part in text.split_inclusive('"') {
        out += &if is_quoted {
            part.into()
        } else {
            ["-Infinity", "Infinity", "NaN"].iter().fold(part.to_string(), |part, word| part.replace(word, "null"))
        };
        is_quoted ^= part.bytes().rev().skip(1).take_while(|&byte| byte == b'\\').count() % 2 == 0;
    }
    out
}

pub fn is_json(text: &str) -> bool {
    let mut signs = bare(text).chars().filter(|sign| !sign.is_whitespace());
    matches!([signs.next(), signs.next()], [Some('['), Some('{' | '[' | ']')] | [Some('{'), Some('"')])
}

fn broken(cause: serde_json::Error) -> Error {
    Error::Input(format!("This JSON is broken: {cause}."))
}

#[derive(Default)]
struct Records {
    grid: Grid,
    columns: FxHashMap<String, usize>,
    has_names: bool,
}

impl Records {
    /// Row 0 is the header.
    fn put(&mut self, row: usize, name: &str, value: &Value) -> Result<()> {
        if let Value::Object(fields) = value {
            let path = |key: &str| if name.is_empty() { key.into() } else { format!("{name}.{key}") };
            return fields.iter().try_for_each(|(key, value)| self.put(row, &path(key), value));
        }
        if !self.columns.contains_key(name) {
            self.grid.put(0, self.columns.len(), name)?;
            self.columns.insert(name.into(), self.columns.len());
        }
        self.has_names = true;
        self.grid.put(row, self.columns[name], &cell(value))
    }

    fn add(&mut self, index: usize, record: &Value) -> Result<()> {
        match record {
            Value::Array(values) => {
                values.iter().zip(0..).try_for_each(|(value, column)| self.grid.put(index, column, &cell(value)))
            }
            Value::Object(_) => self.put(index + 1, "", record),
            _ => refuse!("Item {} of this JSON is no record. Each must be an object or a list of values.", index + 1),
        }
    }

    /// pandas writes {"column": {"row": value}}, and others {"column": [values]}.
    fn add_columns(&mut self, object: &Value) -> Result<()> {
        let (mut rows, Some(object)) = (FxHashMap::default(), object.as_object()) else { return Ok(()) };
        // Records under their names look alike, but mix kinds of value, or outnumber their fields.
        let is_record = |first: &Map<String, Value>| {
            first.len() < object.len() || (first.values().any(Value::is_string) && first.values().any(Value::is_number))
        };
        if object.values().next().and_then(Value::as_object).is_some_and(is_record) {
            return object.iter().zip(1..).try_for_each(|((name, record), row)| {
                self.put(row, "index", &Value::String(name.clone()))?;
                self.add(row - 1, record)
            });
        }
        for (name, column) in object {
            match column {
                Value::Array(values) => {
                    values.iter().zip(1..).try_for_each(|(value, row)| self.put(row, name, value))?
                }
                Value::Object(values) => values.iter().try_for_each(|(key, value)| {
                    let next = rows.len() + 1;
                    let row = *rows.entry(key).or_insert(next);
                    self.put(row, "index", &Value::String(key.clone()))?;
                    self.put(row, name, value)
                })?,
                _ => refuse!("This JSON holds no table. It must have a list of records, or a list for each column."),
            }
        }
        Ok(())
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Number(number) if number.as_str().contains('.') => format!("{TYPED}{number}"),
        other => other.to_string(),
    }
}

/// The records of a list, each still as text, so that a large file is never in memory as a tree.
fn items(list: &RawValue) -> Option<Vec<&RawValue>> {
    serde_json::from_str(list.get()).ok()
}

pub async fn rewrite(text: &str) -> Result<Decoded> {
    let repaired = (text.contains("NaN") || text.contains("Infinity")).then(|| with_nulls(text));
    let stream = serde_json::Deserializer::from_str(bare(repaired.as_deref().unwrap_or(text))).into_iter();
    let (mut list, mut records) =
        (stream.collect::<serde_json::Result<Vec<&RawValue>>>().map_err(broken)?, Records::default());
    let (mut row_names, mut width) = (Vec::<Value>::new(), 0);
    if let [whole] = list[..] {
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(whole.get()).unwrap_or_default();
        let lists = fields.values().filter_map(|field| items(field));
        let inner = lists
            .filter(|items| items.first().is_some_and(|first| first.get().starts_with(['{', '['])))
            .max_by_key(Vec::len);
        list = items(whole).or(inner).unwrap_or_default();
        if let Some(names) = fields.get("columns").filter(|_| !list.is_empty() && list[0].get().starts_with('[')) {
            list.insert(0, names);
            width = items(names).map_or(0, |names| names.len());
            row_names =
                fields.get("index").and_then(|index| serde_json::from_str(index.get()).ok()).unwrap_or_default();
        }
        if list.is_empty() {
            records.add_columns(&serde_json::from_str(whole.get()).map_err(broken)?)?;
        }
    }
    for (index, record) in list.iter().enumerate() {
        records.add(index, &serde_json::from_str(record.get()).map_err(broken)?)?;
        spend(60 * record.get().len()).await;
    }
    // pandas's "split" has the rows' names apart.
    for (name, row) in row_names.iter().zip(1..).filter(|(name, _)| name.is_string()) {
        records.grid.put(row, width, &cell(name))?;
    }
    Ok(Decoded { header: records.has_names.then_some(1), ..Decoded::new(records.grid.into_text().await, Format::Json) })
}
