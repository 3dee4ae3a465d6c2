//! What was understood of a file, in plain words.

use super::content::Content;
use super::formats::Format;
use super::histogram::Histogram;
use super::survey::MOST_COMPARED;
use super::{Column, Decimal, Dialect, Kind, Note, Overrides, Role, Separator, Table, Values};
use crate::words::{counted, quoted};
use serde::Serialize;

const SHOWN_ROWS: usize = 6;

/// A table's first rows and how it was read.
#[derive(Debug, Clone, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// Its size and dialect in a sentence or two.
    pub description: String,
    /// What was left out, skipped or read as missing.
    pub notes: Vec<Note>,
    /// All that was decided about reading it.
    pub reading: Overrides,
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
    /// Its role.
    pub role: Role,
    /// Why it has that.
    pub reason: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// Such as "numbers, 2 missing".
    pub holds: String,
    /// Whether it has numbers, or few enough categories.
    pub may_be_feature: bool,
    /// How its values are spread.
    pub histogram: Histogram,
    /// The same for their logarithms, if they have any.
    pub logarithms: Option<Histogram>,
    /// Its first values as they were understood; empty where missing.
    pub cells: Vec<String>,
}

impl Table {
    /// What was understood, with the `chosen` roles.
    pub fn preview(&self, chosen: &[Option<Role>]) -> Preview {
        let Dialect { separator, decimal, encoding, .. } = &self.dialect;
        let separators = ["commas", "semicolons", "tabs", "bars", "spaces", "runs of spaces", "line ends"];
        let written = match (&self.source.sheet, self.source.format) {
            (Some(sheet), Format::Workbook) => format!("from the sheet {}", quoted(sheet)),
            (_, Format::Arff) => "from an ARFF file".into(),
            (_, Format::Json) => "from a JSON file".into(),
            _ if *separator == Separator::None => format!("in {encoding}"),
            _ => format!(
                "parted by {}, with decimal {}, in {encoding}",
                separators[*separator as usize],
                if *decimal == Decimal::Point { "points" } else { "commas" }
            ),
        };
        let header = match self.reading.header {
            None => String::new(),
            Some(0) => " There is no header.".into(),
            Some(line) => format!(" The header is on line {line}."),
        };
        let swapped = if self.reading.transpose { " Rows and columns are swapped." } else { "" };
        let size = format!("{} and {}, {written}.", counted(self.rows, "row"), counted(self.columns.len(), "column"));
        let columns = self.columns.iter().zip(self.roles(chosen)).map(|(column, role)| column.preview(role));
        Preview {
            description: format!("{size}{header}{swapped}"),
            notes: self.notes(chosen),
            reading: self.reading.clone(),
            is_text: self.is_text(),
            dialect: self.dialect.clone(),
            sheets: self.source.sheets.clone(),
            sheet: self.source.sheet.clone(),
            columns: columns.collect(),
        }
    }
}

impl Column {
    /// What it holds, and why it has this `role`.
    pub fn preview(&self, role: Role) -> ColumnPreview {
        let texts = if let Values::Texts(texts) = &self.values { Some(texts.names.len()) } else { None };
        let missing =
            Some(self.missing()).filter(|&count| count > 0).map_or(String::new(), |count| format!(", {count} missing"));
        let amounts = if self.content == Content::Times { "times" } else { "numbers" };
        let different = |count: usize| match counted(count.min(MOST_COMPARED), "different text") {
            texts if count > MOST_COMPARED => format!("over {texts}"),
            texts => texts,
        };
        let (histogram, logarithms) = Histogram::of(&self.values);
        ColumnPreview {
            name: self.name.clone(),
            role,
            reason: if role == self.role { self.reason } else { "as you chose" },
            kind: self.content.kind(),
            holds: texts.map_or(amounts.into(), different) + &missing,
            may_be_feature: self.may_be_feature(),
            histogram,
            logarithms,
            cells: (0..self.values.len().min(SHOWN_ROWS))
                .map(|row| self.values.text(row).unwrap_or_default().chars().take(60).collect())
                .collect(),
        }
    }
}
