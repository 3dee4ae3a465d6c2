//! Bytes to typed columns. Workbooks and ARFF are first rewritten as delimited text, so that one
//! reader finds the header, the numbers and the roles for all formats. `docs/tables.md` has the rules.

mod arff;
mod body;
mod cell;
mod dataset;
mod dialect;
mod fill;
mod limits;
mod orange;
mod outline;
mod preview;
mod records;
mod roles;
mod survey;
mod text;
mod workbook;

pub use cell::{Decimal, is_number, number};
pub use dataset::{Missing, to_dataset};
pub use dialect::Dialect;
pub use limits::MOST_BYTES;
pub use preview::Preview;
pub use records::Separator;
pub use roles::Role;
pub use text::decode;

use crate::data::{Classes, Dataset};
use crate::error::{Result, refuse};
use crate::pace::announce;
use crate::words::{counted, grouped, quoted};
use body::Body;
use outline::Outline;
use serde::Deserialize;
use std::borrow::Cow;
use std::rc::Rc;

/// What the user has decided about reading a file. All that is left out is found from the file.
#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct Overrides {
    /// What parts the cells.
    pub separator: Option<Separator>,
    /// The decimal mark.
    pub decimal: Option<Decimal>,
    /// A WHATWG label, such as "windows-1251".
    pub encoding: Option<String>,
    /// The line of the header, counted from 1; 0 for none.
    pub header: Option<usize>,
    /// A workbook's sheet, by name.
    pub sheet: Option<String>,
}

/// A column's values.
#[derive(Debug, Clone, PartialEq)]
pub enum Values {
    /// NaN where missing.
    Numbers(Vec<f64>),
    /// The distinct texts in the order met, and each row's.
    Texts(Classes),
}

/// One column of a table.
#[derive(Debug, Clone, PartialEq)]
pub struct Column {
    /// Its heading, or "Column 3".
    pub name: String,
    /// What it is used for.
    pub role: Role,
    /// Its values.
    pub values: Values,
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
    /// What was skipped or repaired.
    pub notes: Vec<String>,
    /// How the file was written, and so how to write back.
    pub dialect: Dialect,
    source: Source,
    outline: Outline,
    /// Empty columns on the left that were dropped.
    margin: usize,
}

/// A file as delimited text, with what its format declared.
#[derive(Debug, Default)]
struct Source {
    text: String,
    /// "text", "workbook" or "ARFF".
    format: &'static str,
    sheets: Vec<String>,
    sheet: Option<String>,
    /// The line of the header, if the format settles that.
    header: Option<usize>,
    declared: Vec<roles::Declared>,
}

impl Table {
    /// Reads delimited text, xlsx, ods, ARFF or Orange's tab, whatever the file is called.
    pub async fn read(bytes: Vec<u8>, overrides: &Overrides) -> Result<Self> {
        announce("Reading the table");
        if bytes.len() > MOST_BYTES {
            refuse!(
                "The file has {} MB, and at most {} MB can be read. Use a part of it.",
                grouped(bytes.len() >> 20),
                MOST_BYTES >> 20
            );
        }
        if bytes.starts_with(b"PK\x03\x04") {
            return Self::from_workbook(&bytes, overrides).await;
        }
        let (text, dialect) = decode(bytes, overrides.encoding.as_deref())?;
        let source = if arff::is_arff(&text) {
            arff::rewrite(&text).await?
        } else {
            Source { text, format: "text", ..Source::default() }
        };
        Self::from_source(source, dialect, overrides).await
    }

    /// Without a chosen sheet, takes the first that holds numbers, since a cover sheet often comes first.
    async fn from_workbook(bytes: &[u8], overrides: &Overrides) -> Result<Self> {
        let mut book = workbook::Workbook::open(bytes).await?;
        let wanted: Vec<String> = book
            .sheets
            .iter()
            .filter(|&sheet| overrides.sheet.as_ref().is_none_or(|chosen| chosen == sheet))
            .cloned()
            .collect();
        let mut first = None;
        for sheet in wanted {
            let source = Source {
                text: book.rewrite(&sheet).await?,
                format: "workbook",
                sheets: book.sheets.clone(),
                sheet: Some(sheet),
                ..Source::default()
            };
            let read = Self::from_source(source, Dialect::default(), overrides).await;
            let is_numeric =
                |column: &Column| column.role == Role::Feature && matches!(column.values, Values::Numbers(_));
            if read.as_ref().is_ok_and(|table| table.rows > 1 && table.columns.iter().any(is_numeric)) {
                return read;
            }
            first = first.filter(|first: &Result<Self>| first.is_ok() || read.is_err()).or(Some(read));
        }
        let Some(first) = first else {
            refuse!(
                "The workbook has no sheet {}. It has {}.",
                quoted(overrides.sheet.as_deref().unwrap_or("")),
                crate::words::some_of(book.sheets.iter().map(String::as_str))
            );
        };
        first
    }

    async fn from_source(mut source: Source, mut dialect: Dialect, overrides: &Overrides) -> Result<Self> {
        let rewritten = source.format != "text";
        dialect.separator = if rewritten {
            Separator::Comma
        } else {
            overrides.separator.unwrap_or_else(|| dialect::sniff(&source.text))
        };
        dialect.hinted = dialect::hint(&source.text).is_some();
        let mut outline = Outline::find(&source.text, dialect.separator, source.header.or(overrides.header))?;
        source.declared.extend(orange::declarations(&source.text, &mut outline));
        limits::check_size(&source.text, &outline).await?;
        let decimal = overrides.decimal.or(rewritten.then_some(Decimal::Point));
        let filled = fill::columns(&source.text, &outline, decimal, &source.declared).await?;
        if filled.rows == 0 {
            refuse!("The file has {} but no rows under it.", counted(outline.names.len(), "heading"));
        }
        dialect.decimal = filled.decimal;
        let mut columns: Vec<Column> = outline
            .names
            .iter()
            .zip(filled.values)
            .map(|(name, values)| Column { name: name.clone(), role: Role::Ignored, values })
            .collect();
        // A separator at the end of each line makes no column.
        while columns.len() > 1
            && columns.last().is_some_and(|last| last.name.is_empty() && last.missing() == filled.rows)
        {
            columns.pop();
        }
        // A sheet's margin stays in view only because a title stands in it.
        let margin = columns
            .iter()
            .take_while(|column| {
                source.format == "workbook" && column.name.is_empty() && column.missing() == filled.rows
            })
            .count()
            .min(columns.len() - 1);
        columns.drain(..margin);
        roles::assign(&mut columns, &source.declared, outline.header.is_some()).await;
        columns
            .iter_mut()
            .zip(1..)
            .filter(|(column, _)| column.name.is_empty())
            .for_each(|(column, place)| column.name = format!("Column {place}"));
        Ok(Self {
            rows: filled.rows,
            columns,
            notes: [outline.notes.clone(), filled.notes].concat(),
            dialect,
            source,
            outline,
            margin,
        })
    }

    /// The rows that `roles`, or else the columns' own roles, make.
    pub async fn dataset(self: &Rc<Self>, roles: Option<&[Role]>, missing: Missing) -> Result<Dataset> {
        Ok(Dataset { table: Some(self.clone()), ..to_dataset(&self.columns, roles, missing).await? })
    }

    /// Hands `take` each row's cells as they were written.
    pub async fn original_rows(&self, mut take: impl FnMut(&[Cow<str>])) -> Result<()> {
        let mut body = Body::new(&self.source.text, &self.outline);
        while let Some(cells) = body.next_row()? {
            take(&cells[self.margin..][..self.columns.len()]);
            crate::pace::spend(100 * self.columns.len()).await;
        }
        Ok(())
    }

    /// A workbook's sheets.
    pub fn sheets(&self) -> &[String] {
        &self.source.sheets
    }

    /// Whether the file was delimited text, whose way of writing should be kept.
    pub fn is_text(&self) -> bool {
        self.source.format == "text"
    }
}

impl Column {
    /// The number of rows without a value.
    pub fn missing(&self) -> usize {
        match &self.values {
            Values::Numbers(numbers) => numbers.iter().filter(|number| number.is_nan()).count(),
            Values::Texts(texts) => texts.of_row.iter().filter(|&&text| text == Classes::UNKNOWN).count(),
        }
    }
}
