//! The rows of a table, without the blank lines, comments and notes among and below them.

use super::cell::{is_number, is_text, is_unit};
use super::outline::{Outline, starts_comment};
use super::records::{Records, Separator};
use crate::error::{Result, refuse};
use crate::words::{counted, quoted};
use std::borrow::Cow;

/// Notes below a table are at most this many lines.
const LONGEST_FOOTER: usize = 60;

pub struct Body<'a> {
    records: Records<'a>,
    outline: &'a Outline,
    cells: Vec<Cow<'a, str>>,
    /// The line of the row last returned.
    pub line: usize,
    follows_blank: bool,
    /// How many lines were skipped, and the first of them.
    skipped: Option<(usize, usize, String)>,
    /// How many lines were short, and the first of them.
    short: Option<(usize, usize)>,
}

impl<'a> Body<'a> {
    pub fn new(text: &'a str, outline: &'a Outline) -> Self {
        Self {
            records: Records::from(text, outline.separator, outline.start),
            outline,
            cells: Vec::new(),
            line: 0,
            follows_blank: false,
            skipped: None,
            short: None,
        }
    }

    pub fn bytes_read(&self) -> usize {
        self.records.position.byte
    }

    /// The next row, with one cell for each column.
    #[inline]
    pub fn next_row(&mut self) -> Result<Option<&[Cow<'a, str>]>> {
        let width = self.outline.names.len();
        loop {
            self.line = self.records.position.line;
            if !self.records.read(&mut self.cells)? {
                return Ok(None);
            }
            if self.cells.iter().all(|cell| cell.is_empty()) {
                self.follows_blank = true;
            } else if self.is_remark() {
                let (line, text) = (self.line, &self.cells[0]);
                self.skipped.get_or_insert_with(|| (0, line, quoted(text))).0 += 1;
            } else {
                self.follows_blank = false;
                if self.cells.len() != width {
                    self.fit(width)?;
                }
                return Ok(Some(&self.cells));
            }
        }
    }

    fn has_numbers(&self, cells: &[Cow<str>]) -> bool {
        cells.iter().zip(&self.outline.numeric).any(|(cell, &numeric)| numeric && is_number(cell))
    }

    /// Whether nothing after this line is a full row of numbers, apart from other totals.
    fn is_in_footer(&self) -> bool {
        let (mut records, mut cells) = (self.records.clone(), Vec::new());
        for _ in 0..LONGEST_FOOTER {
            match records.read(&mut cells) {
                Ok(true)
                    if cells.len() >= self.outline.names.len()
                        && self.has_numbers(&cells)
                        && !is_total(&cells[0])
                        && !is_note(&cells[0]) =>
                {
                    return false;
                }
                Ok(true) => {}
                _ => return true,
            }
        }
        false
    }

    #[inline]
    fn is_remark(&self) -> bool {
        let (cells, Outline { names, numeric, .. }) = (&self.cells, self.outline);
        let (first, is_full) = (&*cells[0], cells.len() == names.len());
        let starts_like_a_row = first.as_bytes().first().is_none_or(|byte| byte.is_ascii_digit() || *byte == b'-');
        if starts_like_a_row && (is_full || is_number(first)) && self.line > self.outline.start.line {
            return false;
        }
        let is_repeated_header = cells.iter().zip(names).all(|(cell, name)| cell == name) && cells.len() >= names.len();
        if is_repeated_header && numeric.contains(&true) || is_total(first) && names.len() > 1 && self.is_in_footer() {
            return true;
        }
        let is_words_only = || {
            !self.has_numbers(cells)
                && cells
                    .iter()
                    .zip(numeric)
                    .any(|(cell, &numeric)| numeric && is_unit(cell.trim_matches(['(', ')', '[', ']'])))
        };
        if self.line == self.outline.start.line && is_words_only() {
            return true;
        }
        let is_misplaced = numeric[0] && is_text(first);
        if is_full && !is_misplaced && self.has_numbers(cells) {
            return false;
        }
        let stands_alone = cells[1..].iter().all(|cell| cell.is_empty());
        if starts_comment(first) {
            return is_misplaced || !is_full || (stands_alone && names.len() > 1);
        }
        if self.has_numbers(cells) || names.len() == 1 {
            return (is_note(first) || (is_misplaced && (!is_full || self.follows_blank))) && self.is_in_footer();
        }
        // A name with nothing but missing values is a row, unless it stands below the table like a note.
        let is_wordy = numeric.contains(&true)
            && !is_full
            && cells.iter().zip(numeric).any(|(cell, &numeric)| numeric && is_text(cell));
        (stands_alone && (is_misplaced || !is_full && is_text(first)))
            || ((is_wordy || is_misplaced || (stands_alone && (self.follows_blank || is_note(first))))
                && self.is_in_footer())
    }

    fn fit(&mut self, width: usize) -> Result<()> {
        let (cells, line, separator) = (&mut self.cells, self.line, self.outline.separator);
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
            self.short.get_or_insert((0, line)).0 += 1;
        }
        cells.resize(width, Cow::Borrowed(""));
        Ok(())
    }

    pub fn notes(&self) -> Vec<String> {
        let skipped = self.skipped.as_ref().map(|(count, line, text)| {
            format!("Skipped {} of notes, totals or headings, from line {line}: {text}.", counted(*count, "line"))
        });
        let short = self.short.map(|(count, line)| {
            format!("{} ended early, from line {line}; the cells left out count as missing.", counted(count, "row"))
        });
        skipped.into_iter().chain(short).collect()
    }
}

fn is_total(cell: &str) -> bool {
    const WORDS: [&str; 14] = [
        "total",
        "totals",
        "grand total",
        "subtotal",
        "sum",
        "mean",
        "average",
        "summa",
        "totalt",
        "summe",
        "gesamt",
        "totale",
        "Итого",
        "Всего",
    ];
    WORDS.iter().any(|word| cell.trim_end_matches(':').eq_ignore_ascii_case(word))
}

fn is_note(cell: &str) -> bool {
    cell.contains(": ")
        || cell.ends_with(':')
        || cell.starts_with(['*', '©', '('])
        || cell.matches(' ').count() >= 5
        || ["Source", "Note", "Exported", "Generated", "End of"].iter().any(|start| cell.starts_with(start))
}
