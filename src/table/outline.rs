//! Where the table is among a file's lines: its header, if any, and its first row.

use super::cell::{Decimal, is_date, is_missing, is_number, is_text, is_unit, number};
use super::dialect::hint;
use super::records::{Line, Position, Records, Separator, first_lines};
use crate::error::{Result, refuse};
use crate::words::counted;
use std::collections::{BTreeMap, HashSet};

#[derive(Debug, Clone)]
pub struct Outline {
    pub separator: Separator,
    /// One for each column; empty where there is no heading.
    pub names: Vec<String>,
    /// The header's line.
    pub header: Option<usize>,
    /// Where the rows begin.
    pub start: Position,
    /// For each column, whether the first lines mostly hold numbers there.
    pub numeric: Vec<bool>,
    pub notes: Vec<String>,
}

/// The larger wins a tie.
pub fn commonest(counts: impl Iterator<Item = usize>) -> Option<usize> {
    let mut tally = BTreeMap::new();
    counts.for_each(|count| *tally.entry(count).or_insert(0) += 1);
    tally.into_iter().max_by_key(|&(_, times)| times).map(|(count, _)| count)
}

pub fn starts_comment(cell: &str) -> bool {
    (cell.starts_with(['#', '%']) || cell.starts_with("//")) && !is_missing(cell)
}

pub fn is_comment(line: &Line) -> bool {
    starts_comment(&line.cells[0])
}

fn filled(line: &Line) -> usize {
    line.cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// What the lower lines, which are surely rows, look like.
struct Pattern {
    by_spaces: bool,
    width: usize,
    /// The columns that hold anything.
    used: usize,
    numeric: Vec<bool>,
    dated: Vec<bool>,
}

impl Pattern {
    fn of(lines: &[Line], separator: Separator) -> Self {
        let plain: Vec<&Line> = lines.iter().filter(|line| !is_comment(line)).collect();
        let lines = if plain.len() < 2 { lines.iter().collect() } else { plain };
        let many = |line: &&&Line| line.cells.len() > 1;
        let width = commonest(lines.iter().filter(many).map(|line| line.cells.len())).unwrap_or(1);
        let least_filled = lines.iter().map(|line| filled(line)).max().unwrap_or(0).min(2);
        let rows: Vec<&&Line> =
            lines.iter().filter(|line| line.cells.len() == width && filled(line) >= least_filled).collect();
        let rows: Vec<&&Line> = rows
            .iter()
            .skip(usize::from(rows.len() > 1))
            .rev()
            .step_by(rows.len().div_ceil(60).max(1))
            .copied()
            .collect();
        let mostly = |column: usize, holds: fn(&str) -> bool| {
            let known = || rows.iter().map(|line| &line.cells[column]).filter(|cell| !is_missing(cell));
            known().next().is_some() && 2 * known().filter(|cell| holds(cell)).count() >= known().count()
        };
        let used = (0..width).filter(|&column| rows.iter().any(|line| !line.cells[column].is_empty())).count();
        Self {
            by_spaces: separator.byte().is_none(),
            width,
            used,
            numeric: (0..width).map(|column| mostly(column, is_number)).collect(),
            dated: (0..width).map(|column| mostly(column, is_date)).collect(),
        }
    }

    /// Too full to be a title.
    fn is_wide(&self, line: &Line) -> bool {
        // Parted by spaces, a title has cells too.
        if self.by_spaces && line.cells.len() > self.width + usize::from(line.cells[0] == "#") {
            return false;
        }
        let all_but_a_corner = filled(line) + 1 == self.used
            && (line.cells[0].is_empty() || (self.used > 2 && line.cells.len() + 1 == self.width));
        all_but_a_corner || (filled(line) >= self.used.min(2) && 5 * filled(line) >= 3 * self.used)
    }

    /// A line's cells in the numeric columns. A line one cell short lacks the first, as R writes headers.
    fn among_numbers<'a>(&'a self, line: &'a Line) -> impl Iterator<Item = (usize, &'a str)> {
        let shift = usize::from(line.cells.len() + 1 == self.width);
        (shift..)
            .zip(&line.cells)
            .filter(|(column, _)| self.numeric.get(*column) == Some(&true))
            .map(|(column, cell)| (column, &**cell))
    }

    fn is_row(&self, line: &Line) -> bool {
        !is_comment(line)
            && self.among_numbers(line).filter(|(_, cell)| is_number(cell)).count()
                > self.among_numbers(line).filter(|(_, cell)| is_text(cell)).count()
    }

    fn has_words_for_numbers(&self, line: &Line) -> bool {
        self.is_wide(line) && !self.is_row(line) && self.among_numbers(line).any(|(_, cell)| is_text(cell))
    }

    /// Whether the first wide line is a header although it has few or no words above numbers.
    fn is_header(&self, line: &Line, rest: &[Line]) -> bool {
        let column_of = |column: usize| rest.iter().filter_map(move |row| row.cells.get(column));
        if self.among_numbers(line).any(|(_, cell)| is_text(cell))
            || line.cells.iter().zip(&self.dated).any(|(cell, &dated)| dated && is_text(cell) && !is_date(cell))
        {
            return true;
        }
        if !self.numeric.contains(&true) {
            let is_distinct =
                line.cells.iter().filter(|cell| !cell.is_empty()).collect::<HashSet<_>>().len() == filled(line);
            return is_distinct
                && line
                    .cells
                    .iter()
                    .enumerate()
                    .all(|(column, cell)| cell.is_empty() || column_of(column).all(|other| other != cell));
        }
        let numbers: Vec<(usize, f64)> = self
            .among_numbers(line)
            .filter_map(|(column, cell)| Some((column, number(cell, Decimal::Point)?)))
            .collect();
        let is_year = |value: f64| value.fract() == 0.0 && (1700.0..2200.0).contains(&value);
        let holds_years = |column: usize| {
            2 * column_of(column).filter(|cell| number(cell, Decimal::Point).is_some_and(is_year)).count() >= rest.len()
        };
        let steps: Vec<f64> = numbers.windows(2).map(|pair| pair[1].1 - pair[0].1).collect();
        let is_ordered = steps.iter().all(|&step| step > 0.0) || steps.iter().all(|&step| step < 0.0);
        let are_years = numbers.len() > 1
            && is_ordered
            && numbers.iter().all(|&(column, value)| is_year(value) && !holds_years(column));
        // pandas numbers its columns from 0, and spectra are headed by evenly spaced wavelengths.
        let has_fractions =
            || rest.iter().any(|row| self.among_numbers(row).any(|(_, cell)| cell.contains(['.', ','])));
        let is_even = !steps.is_empty()
            && steps[0] > 0.0
            && steps.iter().all(|&step| step == steps[0])
            && self.among_numbers(line).all(|(_, cell)| !cell.contains(['.', ',']));
        let has_corner = line.cells[0].is_empty() && column_of(0).all(|cell| !cell.is_empty());
        are_years
            || (is_even
                && (has_corner
                    || (has_fractions()
                        && (steps.len() >= 7 || (numbers[0].1 == 0.0 && steps[0] == 1.0 && steps.len() >= 2)))))
    }
}

fn looks_like_units(line: &Line, above: &Line) -> bool {
    let cells = || line.cells.iter().filter(|cell| !cell.is_empty());
    filled(above) >= filled(line)
        && 2 * cells().filter(|cell| cell.starts_with(['(', '[']) || is_unit(cell)).count() >= cells().count()
}

/// The header's place among `lines`, if there is one, and that of the last line before the rows.
fn locate(lines: &[Line], pattern: &Pattern) -> (Option<usize>, Option<usize>) {
    let rows_before: Vec<usize> = lines
        .iter()
        .scan(0, |rows, line| {
            Some(std::mem::replace(rows, *rows + usize::from(pattern.is_wide(line) && pattern.is_row(line))))
        })
        .collect();
    let all_rows = rows_before[lines.len() - 1] + usize::from(pattern.is_row(&lines[lines.len() - 1]));
    // Above a header there may be a few lines such as "Year, 2020", but not the table's first rows.
    let may_head = |place: usize| {
        rows_before[place] == 0
            || (rows_before[place] <= 5
                && 2 * rows_before[place] < all_rows
                && pattern.among_numbers(&lines[place]).count() > 0
                && lines[place].start.line > lines[place - 1].end.line)
    };
    let worded: Vec<usize> = (0..lines.len())
        .filter(|&place| {
            may_head(place) && rows_before[place] < all_rows.max(1) && pattern.has_words_for_numbers(&lines[place])
        })
        .collect();
    let first_wide =
        (0..lines.len()).find(|&place| pattern.is_wide(&lines[place]) && !is_comment(&lines[place])).unwrap_or(0);
    // A line without any number is a likelier header than a later one that may be a row with a stray word.
    let last_worded = worded
        .iter()
        .filter(|&&place| !is_comment(&lines[place]))
        .max_by_key(|&&place| !lines[place].cells.iter().any(|cell| is_number(cell)));
    if let Some(&last) = last_worded {
        let header = worded.iter().copied().find(|&place| lines[place].cells == lines[last].cells).unwrap_or(last);
        let has_units = header > 0
            && worded.contains(&(header - 1))
            && (looks_like_units(&lines[header], &lines[header - 1]) || super::orange::are_types(&lines[header].cells));
        let next_is_header = lines.get(header + 1).is_some_and(|next| {
            pattern.is_wide(next)
                && filled(next) > filled(&lines[header])
                && !pattern.among_numbers(next).any(|(_, cell)| is_text(cell))
                && pattern.is_header(next, &lines[header + 2..])
        });
        return match (has_units, next_is_header) {
            (true, _) => (Some(header - 1), Some(header)),
            (_, true) => (Some(header + 1), Some(header + 1)),
            _ => {
                // Under the header, dashes alone say that no column has a unit.
                let is_dashes = |line: &Line| line.cells.iter().all(|cell| cell.trim_matches(['-', '–']).is_empty());
                (Some(header), Some(header + usize::from(lines.get(header + 1).is_some_and(is_dashes))))
            }
        };
    }
    if pattern.is_header(&lines[first_wide], &lines[first_wide + 1..]) {
        return (Some(first_wide), Some(first_wide));
    }
    // A header may be written as the last comment, or begin with a column called "#".
    let commented = worded.last().copied().filter(|&place| {
        place + 1 == first_wide && (pattern.width..=pattern.width + 1).contains(&lines[place].cells.len())
    });
    let first_row = (0..first_wide).find(|&place| {
        lines[place].cells.len() == pattern.width
            && lines[place].cells.iter().zip(&pattern.numeric).all(|(cell, &numeric)| !numeric || !is_text(cell))
            && pattern.is_row(&lines[place])
    });
    (commented, commented.or(first_row.unwrap_or(first_wide).checked_sub(1)))
}

impl Outline {
    /// `header` is the line that the user or the format says has the header; 0 for none.
    pub fn find(text: &str, separator: Separator, header: Option<usize>) -> Result<Self> {
        let mut lines = first_lines(text, separator);
        let hinted = usize::from(hint(text).is_some() && !lines.is_empty());
        lines.drain(..hinted);
        if lines.is_empty() {
            let (mut records, mut cells) = (Records::new(text, separator), Vec::new());
            while records.position.byte < 8 << 20 && records.read(&mut cells)? {}
            refuse!("The file is empty.");
        }
        let chosen =
            header.filter(|&line| line > 0).map(|wanted| lines.iter().position(|line| line.start.line == wanted));
        let pattern = Pattern::of(&lines[chosen.flatten().unwrap_or(0)..], separator);
        let (heading, last_above) = match chosen {
            Some(None) => refuse!("Line {} is empty or too far down to be the header.", header.unwrap_or(0)),
            Some(place) => (place, place),
            None if header.is_some() => {
                (None, lines.iter().position(|line| pattern.is_wide(line)).and_then(|first| first.checked_sub(1)))
            }
            None => locate(&lines, &pattern),
        };
        let rows = &lines[last_above.map_or(0, |last| last + 1)..];
        let mut notes = Vec::new();
        if let Some(above @ 1..) = heading.or(last_above.map(|last| last + 1)) {
            notes.push(format!("Skipped {} above the table.", counted(above, "line")));
        }
        if let Some(units) = last_above.filter(|&last| {
            heading.is_some_and(|heading| heading < last) && !super::orange::are_types(&lines[last].cells)
        }) {
            notes.push(format!("Line {} was taken for units, and skipped.", lines[units].start.line));
        }
        let names = heading
            .map_or(vec![String::new(); pattern.width], |place| headings(&lines[place], &pattern, rows, separator));
        super::limits::check(0, names.len())?;
        let start = last_above.map_or(lines[0].start, |last| lines[last].end);
        let numeric = (0..names.len()).map(|column| pattern.numeric.get(column) == Some(&true)).collect();
        Ok(Self { separator, names, header: heading.map(|place| lines[place].start.line), start, numeric, notes })
    }
}

fn headings(line: &Line, pattern: &Pattern, rows: &[Line], separator: Separator) -> Vec<String> {
    let mut names: Vec<String> =
        line.cells.iter().map(|cell| cell.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    if names[0] == "#" && separator.byte().is_none() && names.len() > pattern.width {
        names.remove(0);
    } else if let Some(name) = names[0].strip_prefix("# ").filter(|name| !name.starts_with("of ")) {
        names[0] = name.into();
    }
    // Only rows that all have one more cell lack a heading; a few such rows are broken.
    let full = || rows.iter().filter(|row| row.cells.len() > 1 && !is_comment(row));
    let are_longer = full().next().is_some()
        && full().all(|row| row.cells.len() > names.len())
        && full().any(|row| row.cells.get(names.len()).is_some_and(|cell| !cell.is_empty()));
    if are_longer && names.len() + 1 == pattern.width {
        let firsts: HashSet<&str> = full().map(|row| &*row.cells[0]).collect();
        let place = if firsts.len() == full().count() || !pattern.numeric[0] { 0 } else { names.len() };
        names.insert(place, String::new());
    }
    names
}
