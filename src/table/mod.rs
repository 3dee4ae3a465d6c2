//! Bytes to typed columns, and rows to CSV. Every format is first rewritten as delimited text, so that one reader finds the rows, the
//! numbers and the roles for all of them. `docs/tables.md` has the rules.

mod body;
mod cell;
mod codes;
mod columns;
mod content;
mod dataset;
mod dialect;
mod export;
mod first_release;
mod formats;
mod histogram;
mod limits;
mod notes;
mod outline;
mod overrides;
mod preview;
mod read;
mod records;
mod roles;
mod survey;
mod totals;
mod writer;

pub use cell::{Decimal, is_number, number};
pub use dataset::{Missing, to_columns, to_dataset};
pub use dialect::Dialect;
pub use export::{features_csv, labelled_rows};
pub use formats::decode;
pub use limits::MOST_BYTES;
pub use notes::{Note, Reversal, Revision};
pub use overrides::{ColumnReading, Kind, Overrides};
pub use preview::{ColumnPreview, Preview};
pub use records::Separator;
pub use roles::Role;
pub use writer::Writer;

use crate::data::{Classes, Dataset};
use crate::error::Result;
use body::{Body, Lines};
use outline::Outline;
use std::borrow::Cow;
use std::cell::OnceCell;

/// A column's values.
#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    /// NaN where missing.
    Numbers(Vec<f64>),
    /// The distinct texts in the order met, and each row's. Beyond 100,000 a text may be listed again.
    Texts(Classes),
}

impl Default for Values {
    fn default() -> Self {
        Self::Numbers(Vec::new())
    }
}

/// One column of a table.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Column {
    /// Its heading, or "Column 3".
    pub name: String,
    /// What it is used for.
    pub role: Role,
    /// Why, in a few words.
    pub reason: &'static str,
    /// Its values.
    pub values: Values,
    /// Whether its categories were declared, so that "Yes" and "yes" are two.
    pub case_matters: bool,
    content: content::Content,
    findings: Vec<columns::Finding>,
}

/// A file that has been read.
///
/// ```
/// use clusterpad::{finish, table::{Overrides, Table, Values}};
///
/// let table = finish(Table::read("höjd;vikt\n2,5;7\n3,5;8\n".into(), &Overrides::default()))?;
/// assert_eq!(table.columns[0].values, Values::Numbers(vec![2.5, 3.5]));
/// # Ok::<(), clusterpad::Error>(())
/// ```
#[derive(Debug)]
pub struct Table {
    /// The number of rows.
    pub rows: usize,
    /// In the file's order.
    pub columns: Vec<Column>,
    /// What was left out, skipped or read as missing.
    pub notes: Vec<String>,
    /// How the file was written, and so how to write back.
    pub dialect: Dialect,
    /// All that was decided, which reads the file alike whatever the rules for guessing become.
    pub reading: Overrides,
    /// Without its text.
    source: formats::Decoded,
    text: OnceCell<String>,
    outline: Outline,
    /// Empty columns on the left that were dropped.
    margin: usize,
    lines: OddLines,
}

/// The lines of a file that are no ordinary rows.
#[derive(Debug, Clone, Default)]
struct OddLines {
    titles: usize,
    units: Lines,
    /// Whether the first line is a row although nobody said so.
    lacks_header: bool,
    remarks: Lines,
    totals: Lines,
    short: Lines,
    /// The last row, if it is called a total and is none.
    false_total: Lines,
    /// The columns that made no rows when the table was transposed.
    unswapped: Vec<String>,
}

impl Table {
    /// The rows that the `chosen` roles, and otherwise the columns' own, make.
    pub async fn dataset(&self, chosen: Option<&[Option<Role>]>, missing: Missing) -> Result<Dataset> {
        let roles = self.roles(chosen.unwrap_or_default());
        Ok(Dataset { is_from_file: true, ..to_dataset(&self.columns, Some(&roles), missing).await? })
    }

    /// Each column's role. There is one class and one name, so choosing one frees the column that was guessed.
    pub fn roles(&self, chosen: &[Option<Role>]) -> Vec<Role> {
        let is_taken = |role: Role| matches!(role, Role::Class | Role::Name) && chosen.contains(&Some(role));
        let guessed = |column: &Column| if is_taken(column.role) { Role::Ignored } else { column.role };
        let role = |(index, column)| chosen.get(index).copied().flatten().unwrap_or_else(|| guessed(column));
        self.columns.iter().enumerate().map(role).collect()
    }

    /// The headings as they were written, or the columns' names if the file has none.
    pub fn headings(&self) -> Vec<&str> {
        let written = self.columns.iter().zip(&self.outline.names[self.margin..]);
        written.map(|(column, heading)| &**if self.outline.header.is_some() { heading } else { &column.name }).collect()
    }

    /// Frees the text, if [`recall_text`](Self::recall_text) can get it back from the file without reading the rows.
    pub fn without_text(mut self) -> Self {
        if self.is_text() && !self.reading.transpose && self.reading.distances != Some(true) {
            self.text.take();
        }
        self
    }

    /// Gets the text back from the `file`, which is asked for only if it has been freed.
    pub async fn recall_text(&self, file: impl Future<Output = Result<Vec<u8>>>) -> Result<()> {
        if self.text.get().is_none() {
            let bytes = formats::unpack(file.await?, self.reading.sheet.as_deref()).await?.bytes;
            let (text, ..) = decode(bytes, self.reading.encoding.as_deref())?;
            self.text.get_or_init(|| text);
        }
        Ok(())
    }

    fn body(&self) -> Body<'_> {
        Body::new(self.text.get().expect("the text has been recalled"), &self.outline)
    }

    /// Hands `take` each row's cells as they were written. A workbook's numbers get the decimal `mark`.
    pub async fn original_rows(&self, mark: Decimal, mut take: impl FnMut(&[Cow<str>])) -> Result<()> {
        let mut body = self.body();
        while body.next_row()?.is_some() {
            let mut cells = body.untrimmed()?;
            for cell in cells.iter_mut().filter(|cell| cell.starts_with(cell::TYPED)) {
                *cell = cell::written(cell).replace('.', if mark == Decimal::Comma { "," } else { "." }).into();
            }
            take(&cells[self.margin..][..self.columns.len()]);
            crate::pace::spend(200 * self.columns.len()).await;
        }
        Ok(())
    }

    /// A workbook's sheets, or an archive's files.
    pub fn sheets(&self) -> &[String] {
        &self.source.sheets
    }

    /// Whether the file was delimited text, whose way of writing should be kept.
    pub fn is_text(&self) -> bool {
        self.source.is_text()
    }
}

impl Column {
    /// A column that comes from no file.
    pub fn new(name: String, role: Role, values: Values) -> Self {
        Self { name, role, values, ..Self::default() }
    }

    /// The number of rows without a value.
    pub fn missing(&self) -> usize {
        match &self.values {
            Values::Numbers(numbers) => numbers.iter().filter(|number| number.is_nan()).count(),
            Values::Texts(texts) => texts.of_row.iter().filter(|&&text| text == Classes::UNKNOWN).count(),
        }
    }

    /// Whether any row has a value.
    fn has_values(&self) -> bool {
        (0..self.values.len()).any(|row| !self.values.is_missing(row))
    }

    /// Whether its values can describe a group of rows, as ids and names cannot.
    pub fn is_descriptive(&self) -> bool {
        self.may_be_feature() && self.reason != roles::IDS
    }

    /// Whether it has numbers, or few enough categories.
    fn may_be_feature(&self) -> bool {
        let is_few = |texts: &Classes| texts.names.len() <= roles::MOST_CATEGORIES;
        self.has_values() && if let Values::Texts(texts) = &self.values { is_few(texts) } else { true }
    }
}
