//! What can be decided about reading a file, by the user, by its format, or by an earlier reading.

use super::{Decimal, Role, Separator};
use serde::{Deserialize, Serialize};

/// What has been decided about reading a file. All that is left out is found from the file.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, rename_all = "camelCase")]
pub struct Overrides {
    /// What parts the cells.
    pub separator: Option<Separator>,
    /// The decimal mark.
    pub decimal: Option<Decimal>,
    /// A WHATWG label, such as "windows-1251".
    pub encoding: Option<String>,
    /// The line of the header, counted from 1; 0 for none.
    pub header: Option<usize>,
    /// A workbook's sheet, or a zip archive's file, by name.
    pub sheet: Option<String>,
    /// Whether the file's columns become the rows.
    pub transpose: bool,
    /// Codes or words that mean a missing value, besides those that are found.
    pub missing: Vec<String>,
    /// Whether the table is a distance matrix.
    pub distances: Option<bool>,
    /// Whether totals, units and notes under the header are rows too.
    pub keep_lines: bool,
    /// For each column in turn.
    pub columns: Vec<ColumnReading>,
    /// Whether columns get the kinds and roles that a link of version 1 relies on.
    pub first_release: bool,
}

/// How one column's cells are read.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default)]
pub struct ColumnReading {
    /// What it holds.
    pub kind: Option<Kind>,
    /// All the codes, or in a text column the words, that mean a missing value.
    pub missing: Option<Vec<String>>,
}

/// What a column holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub enum Kind {
    /// Amounts. A cell that is none is missing.
    Number,
    /// Names or categories.
    Text,
}

/// What a file's format says about a column.
#[derive(Debug, Clone, Default)]
pub struct Declared {
    pub role: Option<Role>,
    pub reading: ColumnReading,
}

impl Declared {
    pub fn new(role: Option<Role>, kind: Option<Kind>, missing: Option<Vec<String>>) -> Self {
        Self { role, reading: ColumnReading { kind, missing } }
    }
}
