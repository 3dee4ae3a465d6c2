//! The rows of a table, without the blank lines, comments and notes among and below them.

use super::cell::{is_number, is_word, written};
use super::outline::{Outline, starts_comment};
use super::records::{Position, Records, Separator};
use crate::error::{Result, refuse};
use crate::words::{counted, quoted};
use std::borrow::Cow;

/// Notes below a table are at most this many lines.
const LONGEST_FOOTER: usize = 60;

/// Some lines of one kind.
#[derive(Debug, Clone, Default)]
pub struct Lines {
    pub count: usize,
    /// The first one's number, and its first cell.
    pub first: Option<(usize, String)>,
}

impl Lines {
    pub fn add(&mut self, line: usize, cell: &str) {
        self.count += 1;
        self.first.get_or_insert_with(|| (line, written(cell).into()));
    }
}

pub struct Body<'a> {
    records: Records<'a>,
    outline: &'a Outline,
    cells: Vec<Cow<'a, str>>,
    /// Where the row last returned begins.
    pub start: Position,
    follows_blank: bool,
    pub skipped: Lines,
    /// Rows with too few cells.
    pub short: Lines,
}

impl<'a> Body<'a> {
    pub fn new(text: &'a str, outline: &'a Outline) -> Self {
        let (records, start) = (Records::from(text, outline.separator, outline.start), outline.start);
        let (skipped, short) = Default::default();
        Self { records, outline, cells: Vec::new(), start, follows_blank: false, skipped, short }
    }

    /// The next row, with one cell for each column.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<&[Cow<'a, str>]>> {
        let width = self.outline.names.len();
        loop {
            self.start = self.records.position;
            if !self.records.read(&mut self.cells)? {
                return Ok(None);
            }
            if self.cells.iter().all(|cell| cell.is_empty()) {
                self.follows_blank = true;
            } else if !self.outline.keeps_lines && self.is_remark() {
                self.skipped.add(self.start.line, &self.cells[0]);
            } else if self.outline.totals.binary_search(&self.start.line).is_err() {
                self.follows_blank = false;
                if self.cells.len() != width {
                    self.fit(width)?;
                }
                return Ok(Some(&self.cells));
            }
        }
    }

    /// The row last returned, with the spaces around its cells.
    pub fn untrimmed(&self) -> Result<Vec<Cow<'a, str>>> {
        let (mut records, mut cells) = (self.records.clone(), Vec::new());
        (records.position, records.untrimmed) = (self.start, true);
        records.read(&mut cells)?;
        // Doubled tabs have moved the cells from where they were written.
        let is_in_place = cells.iter().zip(&self.cells).all(|(cell, own)| own.is_empty() || !cell.is_empty());
        cells.resize(self.cells.len(), Cow::Borrowed(""));
        Ok(if is_in_place { cells } else { self.cells.clone() })
    }

    fn has_numbers(&self, cells: &[Cow<str>]) -> bool {
        cells.iter().zip(&self.outline.numeric).any(|(cell, &numeric)| numeric && is_number(cell))
    }

    /// Whether no full row of numbers comes after this line.
    fn is_in_footer(&self) -> bool {
        let (mut records, mut cells) = (self.records.clone(), Vec::new());
        for _ in 0..LONGEST_FOOTER {
            if records.read(&mut cells) != Ok(true) {
                return true;
            }
            if cells.len() >= self.outline.names.len() && self.has_numbers(&cells) && !is_prose(&cells[0]) {
                return false;
            }
        }
        false
    }

    /// A line is a row unless it has a shape that no row has.
    #[inline]
    fn is_remark(&self) -> bool {
        let (cells, Outline { names, numeric, .. }) = (&self.cells, self.outline);
        let (first, is_full) = (&*cells[0], cells.len() >= names.len());
        if first.as_bytes().first().is_none_or(|byte| byte.is_ascii_digit() || *byte == b'-')
            && (is_full || is_number(first))
        {
            return false;
        }
        if is_full && numeric.contains(&true) && cells.iter().zip(names).all(|(cell, name)| cell == name) {
            return true;
        }
        let (is_misplaced, has_numbers) = (numeric[0] && is_word(first), self.has_numbers(cells));
        if has_numbers && is_full && !is_misplaced {
            return false;
        }
        let stands_alone = names.len() > 1 && cells[1..].iter().all(|cell| cell.is_empty());
        if starts_comment(first) {
            return is_misplaced || !is_full || stands_alone;
        }
        // A name with nothing but missing values is a row, unless it is set apart below the table.
        let is_apart = self.follows_blank || is_prose(first);
        let may_be_footnote = match (has_numbers || names.len() == 1, is_misplaced) {
            (true, _) => is_prose(first) || (is_misplaced && (is_apart || !is_full)),
            (false, true) => true,
            (false, false) => {
                (stands_alone && is_apart) || (!is_full && cells.iter().skip(1).any(|cell| is_word(cell)) && is_apart)
            }
        };
        (stands_alone && is_word(first) && (is_misplaced || !is_full)) || (may_be_footnote && self.is_in_footer())
    }

    fn fit(&mut self, width: usize) -> Result<()> {
        let (cells, line, separator) = (&mut self.cells, self.start.line, self.outline.separator);
        let filled = cells.iter().filter(|cell| !cell.is_empty()).count();
        // Tabs are sometimes doubled to line columns up.
        if separator == Separator::Tab && filled == width {
            cells.retain(|cell| !cell.is_empty());
        }
        if let Some(extra) = (width..cells.len()).find(|&column| !cells[column].is_empty()) {
            let cause = "A separator or a decimal comma inside a value must be quoted.";
            refuse!(
                "Line {line}, column {}: {} stands beyond the table's {}. {cause}",
                extra + 1,
                quoted(&cells[extra]),
                counted(width, "column")
            );
        }
        if cells.len() < width && separator.byte().is_none() {
            refuse!(
                "Line {line} has {} for {width} columns. With spaces between cells there is no telling which is missing; write NA there.",
                counted(cells.len(), "cell")
            );
        }
        if cells.len() < width
            && self.outline.names[cells.len()..].iter().any(|name| !name.is_empty() || self.outline.header.is_none())
        {
            self.short.add(line, &cells[0]);
        }
        cells.resize(width, Cow::Borrowed(""));
        Ok(())
    }
}

fn is_prose(cell: &str) -> bool {
    cell.contains(": ") || cell.ends_with(':') || cell.starts_with(['*', '©', '(']) || cell.matches(' ').count() >= 5
}
