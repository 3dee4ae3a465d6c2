//! Where the table is among a file's lines: its header, if any, and its first row. The lower lines show what a row
//! looks like, and the header is the line above the rows that is least like one.

use super::body::Lines;
use super::cell::{Decimal, Form, is_date, is_missing, is_number, is_unit, is_word, number, written};
use super::dialect::hint;
use super::records::{Line, Position, Records, Separator, first_lines};
use crate::error::{Result, refuse};
use std::collections::{BTreeMap, HashSet};

#[derive(Debug, Clone)]
pub struct Outline {
    pub separator: Separator,
    /// One for each column; empty where there is no heading.
    pub names: Vec<String>,
    /// The header's line.
    pub header: Option<usize>,
    /// How many lines stand above the table.
    pub titles: usize,
    /// The lines of units or descriptions under the header.
    pub units: Lines,
    /// Where the rows begin.
    pub start: Position,
    /// For each column, whether the first lines mostly hold numbers there.
    pub numeric: Vec<bool>,
    /// Whether every line from there on is a row.
    pub keeps_lines: bool,
    /// The lines that are totals, in order.
    pub totals: Vec<usize>,
    /// At least as many as the lines.
    pub most_lines: usize,
}

/// The larger wins a tie.
pub fn commonest(counts: impl Iterator<Item = usize>) -> Option<usize> {
    let mut tally = BTreeMap::new();
    counts.for_each(|count| *tally.entry(count).or_insert(0) += 1);
    tally.into_iter().max_by_key(|&(_, times)| times).map(|(count, _)| count)
}

pub fn starts_comment(cell: &str) -> bool {
    (cell.starts_with(['#', '%']) && !is_missing(cell)) || cell.starts_with("//")
}

pub fn is_comment(line: &Line) -> bool {
    starts_comment(&line.cells[0])
}

fn filled<'a>(line: &'a Line) -> impl Iterator<Item = &'a str> {
    line.cells.iter().map(|cell| &**cell).filter(|cell| !cell.is_empty())
}

/// What a row looks like.
struct Pattern {
    by_spaces: bool,
    width: usize,
    /// The columns that most rows fill.
    used: usize,
    numeric: Vec<bool>,
    dated: Vec<bool>,
}

impl Pattern {
    fn of(lines: &[Line], separator: Separator) -> Self {
        let plain: Vec<&Line> = lines.iter().filter(|line| !is_comment(line)).collect();
        let mut rows = if plain.len() < 2 { lines.iter().collect() } else { plain };
        let width = commonest(rows.iter().map(|line| line.cells.len()).filter(|&width| width > 1)).unwrap_or(1);
        let least_filled = rows.iter().map(|line| filled(line).count()).max().unwrap_or(0).min(2);
        rows.retain(|line| line.cells.len() == width && filled(line).count() >= least_filled);
        let sample = rows.iter().skip(usize::from(rows.len() > 1)).rev().step_by(rows.len().div_ceil(60).max(1));
        let column = |column: usize| sample.clone().map(move |line| &*line.cells[column]);
        let mostly = |holds: fn(&str) -> bool| {
            let lead = |cell: &str| if holds(cell) { 2 } else { -i32::from(is_word(cell) || is_number(cell)) };
            (0..width).map(|index| column(index).map(lead).sum::<i32>() > 0).collect()
        };
        let is_used = |&index: &usize| 4 * column(index).filter(|cell| !cell.is_empty()).count() > sample.len();
        let (used, by_spaces) = ((0..width).filter(is_used).count(), separator.byte().is_none());
        Self { by_spaces, width, used, numeric: mostly(is_number), dated: mostly(is_date) }
    }

    /// Too full to be a title.
    fn is_wide(&self, line: &Line) -> bool {
        let (cells, filled) = (line.cells.len(), filled(line).count());
        // Parted by spaces, a title has cells too.
        let overflows = self.by_spaces && cells > self.width + usize::from(line.cells[0] == "#");
        let lacks_a_corner =
            filled + 1 == self.used && (line.cells[0].is_empty() || (self.used > 2 && cells + 1 == self.width));
        !overflows && (lacks_a_corner || (filled >= self.used.min(2) && 5 * filled >= 3 * self.used))
    }

    /// A line's cells by their columns. A line one cell short lacks the first, as R writes headers.
    fn aligned<'a>(&self, line: &'a Line) -> impl Iterator<Item = (usize, &'a str)> {
        (usize::from(line.cells.len() + 1 == self.width)..self.width).zip(line.cells.iter().map(|cell| &**cell))
    }

    fn numbers<'a>(&self, line: &'a Line) -> impl Iterator<Item = (usize, &'a str)> {
        self.aligned(line).filter(|&(column, _)| self.numeric[column]).filter_map(|(column, cell)| {
            match Form::of(cell) {
                Form::Number(digits) | Form::Flagged(digits) => Some((column, digits)),
                _ => None,
            }
        })
    }

    /// The different words that stand where the rows have numbers or dates.
    fn words<'a>(&self, line: &'a Line) -> HashSet<&'a str> {
        let is_odd = |&(column, cell): &(usize, &str)| {
            (self.numeric[column] || (self.dated[column] && !is_date(cell))) && is_word(cell)
        };
        self.aligned(line).filter(is_odd).map(|(_, cell)| cell).collect()
    }

    fn is_row(&self, line: &Line) -> bool {
        !is_comment(line) && self.numbers(line).count() > self.words(line).len()
    }

    /// Whether a line that is not mostly words still heads the `rest`.
    fn heads(&self, line: &Line, rest: &[Line]) -> bool {
        let column_of = |column: usize| rest.iter().filter_map(move |row| row.cells.get(column));
        let is_new = |column: usize, cell: &str| cell.is_empty() || column_of(column).all(|other| other != cell);
        if !self.numeric.contains(&true) {
            return filled(line).collect::<HashSet<_>>().len() == filled(line).count()
                && self.aligned(line).all(|(column, cell)| is_new(column, cell) && !is_date(cell));
        }
        let words = self.words(line);
        if self.aligned(line).any(|(column, cell)| words.contains(cell) && is_new(column, cell)) {
            return true;
        }
        // Years, doses and pandas's 0, 1, 2 are whole, in order, and unlike what is below them.
        let whole = |cell: &str| number(cell, Decimal::Point).filter(|_| !cell.contains(['.', ',']));
        let steps_of = |line: &Line| {
            let values = self.numbers(line).map(|(_, cell)| whole(cell)).collect::<Option<Vec<f64>>>()?;
            let steps: Vec<f64> = values.windows(2).map(|pair| pair[1] - pair[0]).collect();
            (!steps.is_empty() && steps.iter().all(|step| step * steps[0] > 0.0)).then(|| (values[0], steps))
        };
        let Some((start, steps)) = steps_of(line) else { return false };
        let is_year = |cell: &str| whole(cell).is_some_and(|value| (1700.0..2200.0).contains(&value));
        let is_lone_year =
            |(column, cell)| is_year(cell) && 2 * column_of(column).filter(|cell| is_year(cell)).count() < rest.len();
        let is_even = |steps: &[f64]| steps.iter().all(|&step| step == steps[0]);
        let even_rows = rest.iter().filter_map(steps_of).filter(|(_, steps)| is_even(steps)).count();
        let is_only_even = is_even(&steps) && 2 * even_rows < rest.len();
        let is_only_whole = rest.iter().all(|row| self.numbers(row).any(|(_, cell)| whole(cell).is_none()));
        let has_corner = line.cells[0].is_empty() && column_of(0).all(|cell| !cell.is_empty());
        let has_names = !self.numeric[0] && rest.len() >= 3;
        let signs = [is_only_even, is_only_whole, has_names || start == 0.0 || steps.len() >= 7];
        self.numbers(line).all(is_lone_year)
            || (has_corner && is_even(&steps))
            || (steps.len() >= 2 && signs.into_iter().filter(|&sign| sign).count() >= 2)
    }

    /// Units, several different words, or words with nothing beside them that could name a row.
    fn is_units(&self, line: &Line) -> bool {
        let is_unit = |cell: &&str| cell.starts_with(['(', '[']) || (is_unit(cell) && !is_missing(cell));
        let is_named = self.aligned(line).any(|(column, cell)| !self.numeric[column] && !is_missing(cell));
        let is_dashes = filled(line).all(|cell| cell.trim_matches(['-', '–', ':']).is_empty());
        let units = filled(line).filter(is_unit).count();
        let worded = self.aligned(line).filter(|&(column, cell)| self.numeric[column] && is_word(cell)).count();
        self.numbers(line).next().is_none()
            && (is_dashes
                || (worded >= 3 && self.words(line).len() >= 2)
                || (!self.words(line).is_empty() || units > 0)
                    && (!is_named || 2 * units >= filled(line).filter(|cell| !is_missing(cell)).count()))
    }

    /// The index of the header among `lines`, if there is one.
    fn header(&self, lines: &[Line]) -> Option<usize> {
        let is_row = |line: &Line| self.is_wide(line) && self.is_row(line);
        let first_row = lines.iter().position(is_row).unwrap_or(usize::from(!self.numeric.contains(&true)) + 1);
        // A few lines such as "Year, 2020" may stand above the header, if a blank line sets them apart.
        let is_apart = |index: usize| index > 0 && lines[index].start.line > lines[index - 1].end.line;
        let is_headed = (1..lines.len()).contains(&first_row)
            && !is_apart(first_row)
            && self.is_wide(&lines[first_row - 1])
            && first_row + 3 < lines.len()
            && lines[first_row..first_row + 3].iter().all(is_row);
        let preamble = (first_row + 1..lines.len().min(first_row + 8))
            .filter(|_| !is_headed)
            .find(|&index| is_apart(index) && !is_row(&lines[index]) && lines.len() - index > index - first_row)
            .and_then(|index| Some(index + lines[index..].iter().position(is_row)?))
            .filter(|&row| lines[first_row..row].iter().any(|line| self.is_wide(line) && !is_row(line)));
        let end = preamble.unwrap_or(first_row).min(lines.len());
        // The most headings win. Among equals it is the first of the last block, as a row may say "absent" or "ill".
        let rank = |index: usize| {
            let (line, block) = (&lines[index], (0..=index).filter(|&index| is_apart(index)).count());
            let is_units = index > 0 && !is_apart(index) && self.is_wide(&lines[index - 1]) && self.is_bare_units(line);
            (
                !is_comment(line) && !is_units,
                self.words(line).len(),
                !line.cells[0].ends_with(':'),
                block,
                usize::MAX - index,
            )
        };
        let worded = (0..end)
            .filter(|&index| self.is_wide(&lines[index]) && !is_row(&lines[index]) && rank(index).1 > 0)
            .filter(|&index| !is_comment(&lines[index]) || (index + 1 == end && lines[index].cells.len() >= self.width))
            .max_by_key(|&index| rank(index));
        let next = worded.map_or(self.first_line(lines), |worded| worded + 1);
        let is_fuller = |line: &Line| {
            worded.is_none_or(|worded| {
                filled(line).count() > filled(&lines[worded]).count() && self.words(line).is_empty()
            })
        };
        if lines.get(next).is_some_and(|line| is_fuller(line) && self.heads(line, &lines[next + 1..])) {
            Some(next)
        } else {
            worded
        }
    }

    fn is_bare_units(&self, line: &Line) -> bool {
        self.words(line).iter().all(|cell| cell.starts_with(['(', '[']) || is_unit(cell))
    }

    /// The index of the first line that is no title.
    fn first_line(&self, lines: &[Line]) -> usize {
        let is_sparse_row =
            |line: &Line| line.cells.len() == self.width && self.is_row(line) && self.words(line).is_empty();
        lines.iter().position(|line| !is_comment(line) && (self.is_wide(line) || is_sparse_row(line))).unwrap_or(0)
    }
}

impl Outline {
    /// `header` is the line that the user or the format says has the header; 0 for none. In a table `to_swap`, a line
    /// of words under the header will be a column.
    pub fn find(
        text: &str,
        separator: Separator,
        header: Option<usize>,
        keeps_lines: bool,
        to_swap: bool,
    ) -> Result<Self> {
        let mut lines = first_lines(text, separator);
        lines.drain(..usize::from(hint(text).is_some() && !lines.is_empty()));
        if lines.is_empty() {
            let (mut records, mut cells) = (Records::new(text, separator), Vec::new());
            while records.position.byte < 8 << 20 && records.read(&mut cells)? {}
            refuse!("The file is empty.");
        }
        let heading = match header {
            None => Pattern::of(&lines, separator).header(&lines),
            Some(0) => None,
            Some(wanted) => match lines.iter().position(|line| line.start.line == wanted) {
                None => refuse!("Line {wanted} is empty or too far down to be the header."),
                found => found,
            },
        };
        let pattern = Pattern::of(&lines[heading.unwrap_or(0)..], separator);
        let titles = heading.unwrap_or_else(|| if keeps_lines { 0 } else { pattern.first_line(&lines) });
        let below = &lines[heading.map_or(lines.len(), |heading| heading + 1)..];
        let is_units = |line: &&Line| !keeps_lines && !to_swap && !is_comment(line) && pattern.is_units(line);
        let units: Vec<&Line> = below.iter().take(below.len().saturating_sub(1).min(3)).take_while(is_units).collect();
        let last_above = heading.map(|heading| heading + units.len());
        let names = heading.map_or(vec![String::new(); pattern.width], |heading| {
            with_subheadings(headings(&lines[heading], &pattern, &below[units.len()..]), units.first().copied())
        });
        super::limits::check(0, names.len())?;
        Ok(Self {
            separator,
            numeric: (0..names.len()).map(|column| pattern.numeric.get(column) == Some(&true)).collect(),
            names,
            header: heading.map(|index| lines[index].start.line),
            titles,
            units: Lines { count: units.len(), first: units.first().map(|line| (line.start.line, String::new())) },
            start: last_above.map_or(lines[titles].start, |index| lines[index].end),
            keeps_lines,
            totals: Vec::new(),
            most_lines: super::limits::most_lines(text),
        })
    }
}

fn headings(line: &Line, pattern: &Pattern, rows: &[Line]) -> Vec<String> {
    let mut names: Vec<String> = line.cells.iter().map(|cell| written(cell).into()).collect();
    if names[0] == "#" && pattern.by_spaces && names.len() > pattern.width {
        names.remove(0);
    } else if let Some(name) = names[0].strip_prefix("# ").filter(|name| !name.starts_with("of ")) {
        names[0] = name.into();
    }
    // Only rows that all have one more cell lack a heading; a few such rows are broken.
    let full = || rows.iter().filter(|row| row.cells.len() > 1 && !is_comment(row));
    let are_longer = full().all(|row| row.cells.len() > names.len())
        && full().any(|row| row.cells.get(names.len()).is_some_and(|cell| !cell.is_empty()));
    if are_longer && names.len() + 1 == pattern.width {
        let firsts: HashSet<&str> = full().map(|row| &*row.cells[0]).collect();
        let index = if firsts.len() == full().count() || !pattern.numeric[0] { 0 } else { names.len() };
        names.insert(index, String::new());
    }
    names
}

/// "Score" over "Before" and "After" gives "Score Before" and "Score After".
fn with_subheadings(mut names: Vec<String>, below: Option<&Line>) -> Vec<String> {
    let parts = below.map_or(&[][..], |line| &line.cells);
    if names.iter().zip(parts).skip(1).any(|(name, part)| name.is_empty() && !is_missing(part)) {
        let mut group = String::new();
        for (name, part) in names.iter_mut().zip(parts) {
            group = if name.is_empty() { group } else { name.clone() };
            *name =
                if is_missing(part) || *part == group { name.clone() } else { format!("{group} {part}").trim().into() };
        }
    }
    names
}
