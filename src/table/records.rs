//! Delimited text as records of cells. The csv crate cannot part cells by runs of spaces, and takes a
//! quote that is never closed without a word.

use crate::distance::{find_any, plain_cells};
use crate::error::{Result, refuse};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;

/// What parts the cells of a line.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[expect(missing_docs, reason = "the variants say what they are")]
pub enum Separator {
    #[default]
    Comma,
    Semicolon,
    Tab,
    Bar,
    /// Any run of spaces and tabs.
    Spaces,
    /// Two or more spaces, so that a name may hold single ones.
    Gaps,
    /// Each line is one cell.
    None,
}

impl Separator {
    /// The character, for those that are one.
    pub fn byte(self) -> Option<u8> {
        match self {
            Self::Comma => Some(b','),
            Self::Semicolon => Some(b';'),
            Self::Tab => Some(b'\t'),
            Self::Bar => Some(b'|'),
            _ => None,
        }
    }
}

/// Where a record starts: its byte, and its line counted from 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Position {
    pub byte: usize,
    pub line: usize,
}

#[derive(Clone)]
pub struct Records<'a> {
    text: &'a str,
    separator: Separator,
    /// The bytes that can end a cell, besides the ends of lines.
    stops: [u8; 2],
    pub position: Position,
    /// Whether cells keep the spaces around them.
    pub untrimmed: bool,
}

impl<'a> Records<'a> {
    pub fn new(text: &'a str, separator: Separator) -> Self {
        Self::from(text, separator, Position { byte: 0, line: 1 })
    }

    pub fn from(text: &'a str, separator: Separator, position: Position) -> Self {
        let stops = if matches!(separator, Separator::Spaces | Separator::Gaps) {
            *b" \t"
        } else {
            [separator.byte().unwrap_or(b'\n'); 2]
        };
        Self { text, separator, stops, position, untrimmed: false }
    }

    #[inline(always)]
    fn byte(&self, at: usize) -> u8 {
        self.text.as_bytes().get(at).copied().unwrap_or(b'\n')
    }

    #[inline(always)]
    fn is_stop(&self, byte: u8) -> bool {
        byte == self.stops[0] || byte == self.stops[1] || byte == b'\n' || byte == b'\r'
    }

    #[inline(always)]
    fn next_stop(&self, at: usize) -> usize {
        find_any(self.text.as_bytes(), at, [self.stops[0], self.stops[1], b'\n', b'\r'])
    }

    #[inline(always)]
    fn past_spaces(&self, mut at: usize) -> usize {
        while self.byte(at) == b' ' || (self.byte(at) == b'\t' && self.separator != Separator::Tab) {
            at += 1;
        }
        at
    }

    /// Makes `cells` the next record's, trimmed. False at the end of the text.
    #[inline]
    pub fn read(&mut self, cells: &mut Vec<Cow<'a, str>>) -> Result<bool> {
        cells.clear();
        let (mut at, by_runs) = (self.position.byte, self.stops[0] == b' ');
        if at >= self.text.len() {
            return Ok(false);
        }
        // Most cells need no trimming and have no quotes, and those are split off many bytes at a time.
        if let Some(separator) = self.separator.byte() {
            let text = self.text;
            let odd = plain_cells(text.as_bytes(), at, separator, |end| {
                cells.push(Cow::Borrowed(&text[at..end]));
                at = end + 1;
                cells.len() < super::limits::MOST_COLUMNS
            });
            if let Some(end) = odd.filter(|&odd| matches!(self.byte(odd), b'\n' | b'\r')) {
                cells.push(Cow::Borrowed(&text[at..end]));
                return Ok(self.end_line(end));
            }
        }
        loop {
            let start = self.past_spaces(at);
            at = match self.byte(start) {
                b'"' => self.quoted(start, cells)?,
                _ => self.plain(if self.untrimmed && !by_runs { at } else { start }, start, cells),
            };
            if by_runs {
                at = self.past_spaces(at);
            }
            if matches!(self.byte(at), b'\n' | b'\r') {
                break;
            }
            at += usize::from(!by_runs);
            if cells.len() > 16 * super::limits::MOST_COLUMNS {
                super::limits::check(0, cells.len())?;
            }
        }
        Ok(self.end_line(at))
    }

    #[inline(always)]
    fn end_line(&mut self, at: usize) -> bool {
        let ending = 1 + usize::from(self.byte(at) == b'\r' && self.text.as_bytes().get(at + 1) == Some(&b'\n'));
        self.position = Position { byte: at + ending, line: self.position.line + 1 };
        true
    }

    /// Takes the cell from `start` to the first stop from `from` on, and returns that stop.
    #[inline(always)]
    fn plain(&self, start: usize, from: usize, cells: &mut Vec<Cow<'a, str>>) -> usize {
        let mut end = self.next_stop(from);
        while self.separator == Separator::Gaps && self.byte(end) == b' ' && !self.is_stop(self.byte(end + 1)) {
            end = self.next_stop(end + 1);
        }
        cells.push(Cow::Borrowed(self.trimmed(&self.text[start..end])));
        end
    }

    fn quoted(&mut self, start: usize, cells: &mut Vec<Cow<'a, str>>) -> Result<usize> {
        let (mut close, mut escape) = (start + 1, None);
        let unclosed = |line: usize| {
            refuse!("Line {line}, column {}: a quote (\") opens here and is never closed.", cells.len() + 1)
        };
        let ends_cell = |at: usize| self.is_stop(self.byte(at)) || self.is_stop(self.byte(self.past_spaces(at)));
        loop {
            let Some(offset) = memchr::memchr(b'"', &self.text.as_bytes()[close..]) else {
                return unclosed(self.position.line);
            };
            close += offset;
            match self.byte(close + 1) {
                b'"' => (close, escape) = (close + 2, escape.or(Some("\"\""))),
                _ if self.byte(close - 1) == b'\\' && !ends_cell(close + 1) => {
                    (close, escape) = (close + 1, Some("\\\""))
                }
                _ => break,
            }
        }
        let inside = &self.text[start + 1..close];
        let breaks = memchr::memchr2_iter(b'\n', b'\r', inside.as_bytes())
            .filter(|&at| !inside[at..].starts_with("\r\n"))
            .count();
        if !ends_cell(close + 1) {
            // On one line this is text that merely begins with a quotation; across lines it would swallow rows.
            return if breaks > 0 { unclosed(self.position.line) } else { Ok(self.plain(start, close, cells)) };
        }
        self.position.line += breaks;
        let inside = self.trimmed(inside);
        cells.push(match escape {
            Some(escape) => inside.replace(escape, "\"").into(),
            None => inside.into(),
        });
        Ok(if self.is_stop(self.byte(close + 1)) { close + 1 } else { self.past_spaces(close + 1) })
    }

    #[inline(always)]
    fn trimmed(&self, cell: &'a str) -> &'a str {
        let is_plain = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
        if (is_plain(cell.as_bytes().first()) && is_plain(cell.as_bytes().last())) || self.untrimmed {
            cell
        } else {
            cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}'))
        }
    }
}

/// A record that has something in it.
pub struct Line<'a> {
    pub start: Position,
    pub end: Position,
    pub cells: Vec<Cow<'a, str>>,
}

/// The first records that are not blank, up to any that is broken.
pub fn first_lines(text: &str, separator: Separator) -> Vec<Line<'_>> {
    const MOST: usize = 400;
    const MOST_CELLS: usize = 60_000;
    let (mut records, mut lines, mut cell_count) = (Records::new(text, separator), Vec::new(), 0);
    let (mut start, mut cells) = (records.position, Vec::new());
    while lines.len() < MOST
        && (cell_count < MOST_CELLS || lines.len() < 20)
        && start.byte < 8 << 20
        && records.read(&mut cells) == Ok(true)
    {
        if cells.iter().any(|cell| !cell.is_empty()) {
            cell_count += cells.len();
            lines.push(Line { start, end: records.position, cells: std::mem::take(&mut cells) });
        }
        start = records.position;
    }
    lines
}

/// Adds a line to comma-separated text.
pub fn push_line(text: &mut String, cells: impl IntoIterator<Item = impl AsRef<str>>) {
    for (index, cell) in cells.into_iter().enumerate() {
        text.extend((index > 0).then_some(','));
        match cell.as_ref() {
            cell if cell.contains([',', '"', '\n', '\r']) => text.extend(["\"", &cell.replace('"', "\"\""), "\""]),
            cell => text.push_str(cell),
        }
    }
    text.push('\n');
}
