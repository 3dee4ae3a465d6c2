//! How a file is written, and guessing its separator.

use super::cell::{Decimal, is_date, is_missing, is_number};
use super::outline::{commonest, is_comment};
use super::records::{Line, Separator, first_lines};
use serde::{Deserialize, Serialize};

/// How a file is written.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Dialect {
    /// What parts the cells.
    pub separator: Separator,
    /// The decimal mark.
    pub decimal: Decimal,
    /// The encoding's WHATWG name.
    pub encoding: String,
    /// Whether it starts with a byte order mark.
    pub marked: bool,
    /// Whether it starts with Excel's `sep=` line.
    pub hinted: bool,
}

impl Default for Dialect {
    /// Excel takes UTF-8 for UTF-8 only with the mark.
    fn default() -> Self {
        Self {
            separator: Separator::Comma,
            decimal: Decimal::Point,
            encoding: "UTF-8".into(),
            marked: true,
            hinted: false,
        }
    }
}

/// The first wins a tie.
pub const CANDIDATES: [Separator; 7] = [
    Separator::Tab,
    Separator::Semicolon,
    Separator::Comma,
    Separator::Bar,
    Separator::Gaps,
    Separator::Spaces,
    Separator::None,
];

/// The separator that a first line such as `sep=;` names.
pub fn hint(text: &str) -> Option<Separator> {
    let text = text.strip_prefix('"').unwrap_or(text).as_bytes();
    CANDIDATES.into_iter().find(|separator| {
        text.len() > 4 && text[..4].eq_ignore_ascii_case(b"sep=") && separator.byte() == Some(text[4])
    })
}

/// The separator that gives the most regular lines of the cleanest cells.
pub fn sniff(text: &str) -> Separator {
    let head = &text[..text.floor_char_boundary(1 << 18)];
    let occurs = |separator: &Separator| separator.byte().is_none_or(|byte| head.as_bytes().contains(&byte));
    let scored = || CANDIDATES.into_iter().rev().filter(occurs).map(|separator| (separator, score(head, separator)));
    hint(text)
        .or_else(|| scored().max_by(|a, b| a.1.total_cmp(&b.1)).map(|(separator, _)| separator))
        .unwrap_or_default()
}

fn score(text: &str, separator: Separator) -> f64 {
    let mut lines: Vec<Line> = first_lines(text, separator);
    if lines.iter().any(|line| !is_comment(line)) {
        lines.retain(|line| !is_comment(line));
    }
    let widths = lines.iter().map(|line| line.cells.len());
    let Some(width) = commonest(widths.filter(|&width| width > 1 || separator == Separator::None)) else { return 0.0 };
    let regular: Vec<usize> = (0..lines.len()).filter(|&line| lines[line].cells.len() == width).collect();
    // Titles above and notes below count for little, and irregular lines in between for much.
    let span = regular[regular.len() - 1] + 1 - regular[0];
    let coverage = regular.len() as f64 / lines.len() as f64;
    let regularity =
        (0.5 + 0.5 * regular.len() as f64 / span as f64) * (0.7 + 0.3 * coverage) * (4.0 * coverage).min(1.0);
    let judged = regular
        .iter()
        .step_by(regular.len().div_ceil(40))
        .flat_map(|&line| lines[line].cells.iter().take(50).map(move |cell| (line, cell)));
    let marks: Vec<f64> = judged.map(|(line, cell)| cleanliness(cell, separator, line == 0)).collect();
    // Any title or note has spaces in it, so they must fit clearly better than a separator.
    let trust = match separator {
        Separator::Spaces => 0.85,
        Separator::Gaps => 0.88,
        _ => 1.0,
    };
    trust * regularity * marks.iter().sum::<f64>() / marks.len() as f64
}

/// A cell that still holds another separator, or pieces of numbers, was parted in the wrong places.
fn cleanliness(cell: &str, separator: Separator, is_first_line: bool) -> f64 {
    if cell.ends_with(',')
        || cell.starts_with(',')
        || cell.contains('\t')
        || cell.starts_with('"') != cell.ends_with('"')
    {
        return 0.0;
    }
    match separator {
        Separator::None if cell.contains(' ') && is_number(cell) => 0.6,
        _ if is_number(cell) || is_missing(cell) || is_date(cell) => 1.0,
        _ if cell.contains([';', '|']) => 0.2,
        _ if !cell.contains(char::is_alphabetic) && cell.contains([' ', ',']) => 0.0,
        _ if cell.contains("  ") && cell.contains(|c: char| c.is_ascii_digit()) => 0.2,
        Separator::Gaps if cell.contains(", ") => 0.9,
        Separator::Spaces | Separator::Gaps | Separator::None if cell.contains(',') => 0.0,
        _ if is_first_line && !cell.contains(',') && (separator != Separator::None || !cell.contains(' ')) => 1.0,
        Separator::None => 0.6,
        _ => 0.9,
    }
}
