//! Any file as delimited text, with what its format declares. The contents decide the format, never the name.

mod arff;
pub mod grid;
mod json;
pub mod matrix;
pub mod orange;
mod text;
mod workbook;

pub use text::decode;
pub use workbook::Workbook;

use super::limits::MOST_BYTES;
use super::overrides::{Declared, Overrides};
use super::{Dialect, Separator, dialect};
use crate::error::{Error, Result, refuse};
use crate::order::Order;
use crate::pace::spend;
use crate::words::{grouped, quoted, some_of};
use std::io::{Cursor, Read};
use zip::ZipArchive;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Format {
    #[default]
    Text,
    Orange,
    Workbook,
    Arff,
    Json,
}

/// A file as delimited text.
#[derive(Debug, Default)]
pub struct Decoded {
    pub text: String,
    /// What parts the cells of `text`.
    pub separator: Separator,
    pub format: Format,
    /// How the file was written.
    pub dialect: Dialect,
    /// Whether some bytes were no characters in that encoding.
    pub is_garbled: bool,
    /// A workbook's sheets or an archive's files, and the one that this is.
    pub sheets: Vec<String>,
    pub sheet: Option<String>,
    /// The line of the header, if the format settles that; 0 for none.
    pub header: Option<usize>,
    pub declared: Vec<Declared>,
}

impl Decoded {
    fn new(text: String, format: Format) -> Self {
        Self { text, format, ..Self::default() }
    }

    /// Whether the file was delimited text.
    pub fn is_text(&self) -> bool {
        matches!(self.format, Format::Text | Format::Orange)
    }

    /// Delimited text, ARFF or JSON.
    pub async fn of_text(bytes: Vec<u8>, overrides: &Overrides) -> Result<Self> {
        let (text, mut dialect, is_whole) = decode(bytes, overrides.encoding.as_deref())?;
        let source = if arff::is_arff(&text) {
            arff::rewrite(&text).await?
        } else if json::is_json(&text) {
            json::rewrite(&text).await?
        } else {
            dialect.separator = overrides.separator.unwrap_or_else(|| dialect::sniff(&text));
            dialect.hinted = dialect::hint(&text).is_some();
            Self { separator: dialect.separator, ..Self::new(text, Format::Text) }
        };
        Ok(Self { dialect, is_garbled: !is_whole, ..source })
    }
}

/// Refuses, by name, what other programs save.
pub fn refuse_foreign(bytes: &[u8]) -> Result<()> {
    let (name, way_out) = match bytes {
        [b'$', b'F', b'L', b'2' | b'3', ..] => ("an SPSS file", "In SPSS, PSPP or JASP, export it as CSV"),
        [110..=115, 1 | 2, 1, 0, ..] => ("a Stata file", STATA),
        _ if bytes.starts_with(b"<stata_dta>") => ("a Stata file", STATA),
        _ if bytes.starts_with(b"PAR1") && bytes.ends_with(b"PAR1") => {
            ("a Parquet file", "In Python, pandas.read_parquet(…).to_csv(…) makes a CSV of it")
        }
        _ if bytes.starts_with(b"%PDF-") => ("a PDF file", COPY),
        _ if bytes.starts_with(b"{\\rtf") => return Err(word_document()),
        _ if bytes.starts_with(b"RDX") || bytes.starts_with(b"X\n\0\0") => {
            ("an R data file", "In R, load it and use write.csv")
        }
        _ if bytes.len() > MOST_BYTES => refuse!(
            "The file has {} MB, and at most {} MB can be read. Use a part of it.",
            grouped(bytes.len() >> 20),
            MOST_BYTES >> 20
        ),
        _ => return Ok(()),
    };
    Err(foreign(name, way_out))
}

const STATA: &str = "In Stata, “export delimited” saves it as CSV";
const COPY: &str = "Copy its table into a spreadsheet, and paste the cells here";

fn foreign(name: &str, way_out: &str) -> Error {
    Error::Input(format!("This is {name}, which cannot be read here. {way_out}."))
}

fn word_document() -> Error {
    foreign("a Word document", COPY)
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("This file is not a readable workbook or archive: {cause}."))
}

pub fn no_such_sheet(sheet: &str, sheets: &[String]) -> Error {
    Error::Input(format!(
        "There is no sheet or file {}, only {}.",
        quoted(sheet),
        some_of(sheets.iter().map(String::as_str))
    ))
}

/// A file that was packed, with the names of an archive's files and its own.
pub struct Unpacked {
    pub bytes: Vec<u8>,
    pub names: Vec<String>,
    pub name: Option<String>,
}

/// Opens gz, and zip that is no workbook. Of several files it takes the `chosen` one, or else the largest table.
pub async fn unpack(bytes: Vec<u8>, chosen: Option<&str>) -> Result<Unpacked> {
    let plain = |bytes| Unpacked { bytes, names: Vec::new(), name: None };
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(plain(inflate(flate2::read::MultiGzDecoder::new(&bytes[..])).await?));
    }
    if !bytes.starts_with(b"PK\x03\x04") {
        return Ok(plain(bytes));
    }
    let mut archive = ZipArchive::new(Cursor::new(&bytes)).map_err(damaged)?;
    let has = |name: &str| archive.index_for_name(name).is_some();
    if has("word/document.xml") {
        return Err(word_document());
    }
    if has("Index/Document.iwa") || has("xl/workbook.bin") {
        return Err(foreign("a Numbers or xlsb workbook", "Save it as xlsx or CSV"));
    }
    if has("content.xml") || has("[Content_Types].xml") {
        return Ok(plain(bytes));
    }
    const ENDINGS: [&str; 10] = [".csv", ".tsv", ".tab", ".data", ".dat", ".arff", ".json", ".xlsx", ".xls", ".ods"];
    let mut files = Vec::new();
    for index in 0..archive.len() {
        let file = archive.by_index_raw(index).map_err(damaged)?;
        let name = file.name().map_err(damaged)?.to_string();
        let is_table = ENDINGS.iter().any(|ending| name.to_lowercase().ends_with(ending));
        let is_hidden = name.split('/').any(|part| part.starts_with('.') || part == "__MACOSX");
        files.extend((!file.is_dir() && !is_hidden).then_some((
            std::cmp::Reverse((is_table, file.size())),
            name,
            index,
        )));
    }
    files.order_by(Ord::cmp);
    let names: Vec<String> = files.iter().map(|(_, name, _)| name.clone()).collect();
    // A lone file leaves the choice to the sheets of a workbook in it.
    let chosen = chosen.filter(|_| files.len() > 1);
    let Some((_, name, index)) = files.iter().find(|(_, name, _)| chosen.is_none_or(|chosen| chosen == name)) else {
        return Err(chosen.map_or(damaged("it holds no file"), |chosen| no_such_sheet(chosen, &names)));
    };
    let bytes = inflate(archive.by_index(*index).map_err(damaged)?).await?;
    Ok(if names.len() > 1 { Unpacked { bytes, name: Some(name.clone()), names } } else { plain(bytes) })
}

async fn inflate(mut packed: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while packed.by_ref().take(1 << 18).read_to_end(&mut bytes).map_err(damaged)? > 0 {
        if bytes.len() > MOST_BYTES {
            refuse!("Unpacked, the file has more than {} MB, which is the most that can be read.", MOST_BYTES >> 20);
        }
        spend(usize::MAX).await;
    }
    Ok(bytes)
}
