use super::{Decimal, Dialect, is_number};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use std::fmt::Write;

/// Writes CSV in a given dialect. Text that a spreadsheet would run as a formula gets an apostrophe before it.
pub struct Writer {
    csv: csv::Writer<Vec<u8>>,
    dialect: Dialect,
    scratch: String,
}

impl Writer {
    /// Cells that were parted by spaces are parted by commas, or by semicolons beside decimal commas.
    pub fn new(dialect: &Dialect) -> Self {
        let separator = dialect.separator.byte().unwrap_or(if dialect.decimal == Decimal::Comma { b';' } else { b',' });
        let hint = if dialect.hinted { [b"sep=", &[separator][..], b"\r\n"].concat() } else { Vec::new() };
        let csv = csv::WriterBuilder::new()
            .delimiter(separator)
            .terminator(csv::Terminator::CRLF)
            .flexible(true)
            .from_writer(hint);
        Self { csv, dialect: dialect.clone(), scratch: String::new() }
    }

    /// Adds a cell of text.
    pub fn text(&mut self, cell: &str) {
        let signs = cell.trim();
        let is_formula = signs.chars().count() > 1
            && (signs.starts_with(['=', '@', '＝', '＠'])
                || (signs.starts_with(['+', '-', '＋', '－']) && !is_number(signs)));
        let written = if is_formula { self.csv.write_field(format!("'{cell}")) } else { self.csv.write_field(cell) };
        written.expect("a vector takes any bytes");
    }

    /// Adds a number; NaN is an empty cell.
    pub fn number(&mut self, number: impl Into<f64> + std::fmt::Display + Copy) {
        self.scratch.clear();
        if !number.into().is_nan() {
            let _ = write!(self.scratch, "{number}");
        }
        if let Some(point) = self.scratch.find('.').filter(|_| self.dialect.decimal == Decimal::Comma) {
            self.scratch.replace_range(point..=point, ",");
        }
        self.csv.write_field(&self.scratch).expect("a vector takes any bytes");
    }

    /// Adds a table as the page words it. Its first row and column hold names, and "1.10" is not the name "1.1".
    pub fn shown_table(&mut self, rows: &[Vec<String>]) {
        for (line, cells) in rows.iter().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                if line == 0 || column == 0 { self.text(cell) } else { self.shown(cell) }
            }
            self.end_line();
        }
    }

    /// Adds text, or the number that the page wrote as this text.
    fn shown(&mut self, cell: &str) {
        match cell.replace('−', "-").replace(',', "").parse::<f64>() {
            Ok(number)
                if number.is_finite()
                    && super::number(cell, Decimal::Point).is_some()
                    && (!cell.starts_with('0') || cell.len() == 1 || cell.starts_with("0.")) =>
            {
                self.number(number)
            }
            _ => self.text(cell),
        }
    }

    /// Ends a line.
    pub fn end_line(&mut self) {
        self.csv.write_record(None::<&[u8]>).expect("a vector takes any bytes");
    }

    /// Adds a whole line of text.
    pub fn line(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        cells.into_iter().for_each(|cell| self.text(cell.as_ref()));
        self.end_line();
    }

    /// The file.
    pub fn finish(self) -> Vec<u8> {
        let mut text =
            String::from_utf8(self.csv.into_inner().expect("a vector takes any bytes")).expect("only text was written");
        let encoding = Encoding::for_label(self.dialect.encoding.as_bytes()).unwrap_or(UTF_8);
        if self.dialect.marked {
            text.insert(0, '\u{feff}');
        }
        match encoding {
            _ if encoding == UTF_8 => text.into_bytes(),
            _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            // What the file's encoding has no bytes for would be garbled.
            _ => match encoding.encode(&text) {
                (bytes, _, false) => bytes.into_owned(),
                _ => format!("\u{feff}{text}").into_bytes(),
            },
        }
    }
}
