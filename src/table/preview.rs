//! What was understood of a file, in plain words.

use super::roles::MOST_CATEGORIES;
use super::{Decimal, Dialect, Role, Separator, Table, Values};
use crate::words::{counted, quoted};
use serde::Serialize;

const SHOWN_ROWS: usize = 6;

/// A table's first rows and how it was read.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// Its size and dialect in a sentence or two, and then the notes.
    pub description: String,
    /// Whether it is delimited text, whose separator can be chosen.
    pub is_text: bool,
    /// How it is written.
    pub dialect: Dialect,
    /// A workbook's sheets.
    pub sheets: Vec<String>,
    /// The sheet that was read.
    pub sheet: Option<String>,
    /// Its columns.
    pub columns: Vec<ColumnPreview>,
}

/// One column's first values.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct ColumnPreview {
    /// Its heading.
    pub name: String,
    /// The role that it was given.
    pub role: Role,
    /// Such as "numbers, 2 missing".
    pub holds: String,
    /// Whether it has numbers, or few enough categories.
    pub may_be_feature: bool,
    /// Its first values as they were understood; empty where missing.
    pub cells: Vec<String>,
}

impl Table {
    /// What was understood.
    pub fn preview(&self) -> Preview {
        let Dialect { separator, decimal, encoding, .. } = &self.dialect;
        let separators = ["commas", "semicolons", "tabs", "bars", "spaces", "runs of spaces", "line ends"];
        let written = match (&self.source.sheet, self.is_text()) {
            (Some(sheet), _) => format!("from the sheet {}", quoted(sheet)),
            (_, false) => "from an ARFF file".into(),
            _ if *separator == Separator::None => format!("in {encoding}"),
            _ => format!(
                "parted by {}, with decimal {}, in {encoding}",
                separators[*separator as usize],
                if *decimal == Decimal::Point { "points" } else { "commas" }
            ),
        };
        let header =
            self.outline.header.map_or("There is no header.".into(), |line| format!("The header is on line {line}."));
        let size = format!("{} and {}, {written}.", counted(self.rows, "row"), counted(self.columns.len(), "column"));
        let columns = self.columns.iter().map(|column| {
            let texts = if let Values::Texts(texts) = &column.values { Some(texts.names.len()) } else { None };
            let missing = Some(column.missing())
                .filter(|&count| count > 0)
                .map_or(String::new(), |count| format!(", {count} missing"));
            ColumnPreview {
                name: column.name.clone(),
                role: column.role,
                holds: texts.map_or("numbers".into(), |count| counted(count, "different text")) + &missing,
                may_be_feature: texts.is_none_or(|count| count <= MOST_CATEGORIES),
                cells: (0..self.rows.min(SHOWN_ROWS))
                    .map(|row| column.values.text(row).unwrap_or_default().chars().take(60).collect())
                    .collect(),
            }
        });
        Preview {
            description: [&[size, header][..], &self.notes].concat().join(" "),
            is_text: self.is_text(),
            dialect: self.dialect.clone(),
            sheets: self.source.sheets.clone(),
            sheet: self.source.sheet.clone(),
            columns: columns.collect(),
        }
    }
}
