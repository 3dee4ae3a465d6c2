//! Distance matrices: square with a diagonal of zeros and alike on both sides of it, or one triangle, with or
//! without the diagonal. One with a diagonal of ones holds correlations. Their ragged lines would mislead the search
//! for a header, so they are looked for first.

use super::Decoded;
use crate::error::Result;
use crate::pace::spend;
use crate::table::cell::{Decimal, is_missing, is_number, number, written};
use crate::table::dialect::CANDIDATES;
use crate::table::overrides::{Declared, Kind};
use crate::table::records::{Records, push_line};
use crate::table::{Column, Role, Separator, Values, limits};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

/// Titles and a header.
const MOST_LINES_ABOVE: usize = 4;

type Cells<'a> = Vec<Cow<'a, str>>;

#[derive(Clone, Copy, PartialEq)]
enum Shape {
    Square,
    Lower,
    Upper,
}

struct Matrix<'a> {
    /// Empty if the rows have none.
    names: Vec<String>,
    /// The heading of the names.
    corner: String,
    /// For each row, its first column and the cells from there on.
    rows: Vec<(usize, Cells<'a>)>,
}

fn value(cell: &str) -> Option<f64> {
    number(cell, Decimal::Point).or_else(|| number(cell, Decimal::Comma))
}

/// A gap, a dash or an x.
fn is_blank(cell: &str) -> bool {
    is_missing(cell) || cell.eq_ignore_ascii_case("x")
}

/// What a row has for itself: no distance, or a correlation of 1.
fn is_diagonal(cell: &str) -> bool {
    is_blank(cell) || matches!(value(cell), Some(0.0 | 1.0))
}

fn next_line<'a>(records: &mut Records<'a>) -> Option<Cells<'a>> {
    let mut cells = Vec::new();
    while records.read(&mut cells).ok()? {
        if cells.iter().any(|cell| !cell.is_empty()) {
            return Some(cells);
        }
    }
    None
}

/// Each line's label and cells, as long as they keep to `shape`. Gives up at the first that does not.
async fn lines<'a>(mut records: Records<'a>, shape: Shape, labelled: bool) -> Option<Vec<(String, Cells<'a>)>> {
    let (mut lines, mut notes) = (Vec::<(String, Cells)>::new(), 0);
    while let Some(mut cells) = next_line(&mut records) {
        let label = if labelled { written(&cells.remove(0)).into() } else { String::new() };
        let has_words = cells.iter().any(|cell| !is_blank(cell) && !is_number(cell));
        if shape != Shape::Square {
            cells.retain(|cell| !is_blank(cell));
        }
        let fits = match (shape, lines.last().map(|(_, last)| last.len())) {
            _ if has_words || notes > 0 => false,
            (Shape::Square, last) => {
                cells.get(lines.len()).is_some_and(|cell| is_diagonal(cell))
                    && last.is_none_or(|last| last == cells.len())
            }
            (Shape::Lower, last) => last.map_or(cells.len() <= 1, |last| cells.len() == last + 1),
            (Shape::Upper, last) => last.is_none_or(|last| cells.len() + 1 == last),
        };
        spend(200 * cells.len()).await;
        match fits {
            true => lines.push((label, cells)),
            false if lines.len() >= 2 && notes < 5 && !cells.iter().any(|cell| is_number(cell)) => notes += 1,
            false => return None,
        }
    }
    Some(lines)
}

impl<'a> Matrix<'a> {
    fn new(lines: Vec<(String, Cells<'a>)>, shape: Shape, header: &[String]) -> Option<Self> {
        let longest = lines.iter().map(|(_, cells)| cells.len()).max()?;
        let has_diagonal = lines.iter().all(|(_, cells)| match shape {
            Shape::Square => true,
            Shape::Lower => cells.last().is_some_and(|last| is_diagonal(last)),
            Shape::Upper => cells.first().is_some_and(|first| is_diagonal(first)),
        });
        let is_labelled = lines.iter().any(|(label, _)| !label.is_empty());
        let size = match shape {
            // Separators may trail.
            Shape::Square => lines
                .iter()
                .all(|(_, cells)| cells[lines.len()..].iter().all(|cell| cell.is_empty()))
                .then_some(lines.len())?,
            _ => (lines.len() >= longest).then_some(longest + usize::from(!has_diagonal))?,
        };
        // Without its diagonal, a triangle is told from a table with gaps only by its names, or by having none.
        let shared = lines.iter().filter(|(label, _)| header.contains(label)).count();
        let is_named_twice = shared + 2 >= size && shared > 0 && (shared < lines.len() || lines.len() == size);
        if size < 3 || !(has_diagonal || is_named_twice || (header.is_empty() && size > 3 + usize::from(is_labelled))) {
            return None;
        }
        let corner = header.len().saturating_sub(if has_diagonal || lines.len() == size { size } else { size - 1 });
        let heading = header[..corner].concat();
        let (header, mut matrix) = (
            &header[corner..],
            Self { corner: heading, names: vec![String::new(); size], rows: vec![(0, Vec::new()); size] },
        );
        // R leaves out the first row's line, and the header has its name.
        let offset = if shape == Shape::Upper { size - header.len() } else { 0 };
        matrix.names[offset..].iter_mut().zip(header).for_each(|(name, heading)| name.clone_from(heading));
        for (index, (label, cells)) in lines.into_iter().enumerate() {
            let (row, first) = match shape {
                Shape::Square => (index, 0),
                Shape::Lower => (cells.len() - usize::from(has_diagonal), 0),
                Shape::Upper => (index, size - cells.len()),
            };
            if is_labelled {
                matrix.names[row] = label;
            }
            matrix.rows[row] = (first, cells);
        }
        matrix.names.retain(|_| is_labelled || !header.is_empty());
        are_distances(size, |row, column| value(matrix.cell(row, column))).then_some(matrix)
    }

    fn cell(&self, row: usize, column: usize) -> &str {
        let (first, cells) = &self.rows[row];
        cells.get(column.wrapping_sub(*first)).map_or("", |cell| cell)
    }

    fn write(&self) -> Result<(String, Vec<Declared>)> {
        limits::check(self.rows.len(), self.rows.len())?;
        let (mut text, corner) = (String::new(), self.names.first().map(|_| self.corner.as_str()));
        if corner.is_some() {
            push_line(&mut text, corner.into_iter().chain(self.names.iter().map(String::as_str)));
        }
        for row in 0..self.rows.len() {
            let cell = |column: usize| {
                Some(self.cell(row, column)).filter(|cell| column != row || !is_blank(cell)).unwrap_or("0")
            };
            push_line(
                &mut text,
                self.names.get(row).map(String::as_str).into_iter().chain((0..self.rows.len()).map(cell)),
            );
        }
        let declared = |role, kind| Declared::new(Some(role), Some(kind), Some(Vec::new()));
        let name = corner.map(|_| declared(Role::Name, Kind::Text));
        Ok((text, name.into_iter().chain(vec![declared(Role::Distance, Kind::Number); self.rows.len()]).collect()))
    }
}

/// Both sides must agree, give or take a typing error, unless one is left at 0. A graph's 0 and 1 are no distances.
fn are_distances(size: usize, cell: impl Fn(usize, usize) -> Option<f64>) -> bool {
    let are_correlations = (0..size).all(|row| cell(row, row) == Some(1.0));
    if !are_correlations && (0..size).any(|row| cell(row, row).is_some_and(|own| own != 0.0)) {
        return false;
    }
    let rows = (1..size).rev().step_by(size.div_ceil(30));
    let pairs = rows.flat_map(|row| (0..row).map(move |column| (row, column)));
    let sides = |(row, column)| [cell(row, column).or(cell(column, row)), cell(column, row).or(cell(row, column))];
    let pairs: Vec<[f64; 2]> = pairs.map(|pair| sides(pair).map(|side| side.unwrap_or(0.0))).collect();
    let differing = pairs.iter().filter(|[a, b]| (a - b).abs() > 0.05 * a.abs().max(b.abs())).count();
    let is_mirrored = (0..2).any(|side| pairs.iter().all(|pair| pair[side] == 0.0)) || 6 * differing <= pairs.len();
    if are_correlations {
        return is_mirrored
            && pairs.as_flattened().iter().all(|r| r.abs() <= 1.0)
            && pairs.as_flattened().iter().any(|r| r.fract() != 0.0);
    }
    let positive = || pairs.iter().map(|[a, b]| a.max(*b)).filter(|&distance| distance > 0.0);
    is_mirrored
        && pairs.as_flattened().iter().all(|&distance| distance >= 0.0)
        && 4 * positive().count() >= 3 * pairs.len()
        && positive().any(|distance| distance != 1.0)
}

/// In an ordinary table, the columns of numbers that are named after its rows, in the rows' order.
pub fn columns_by_row<'a>(names: &Column, columns: impl Iterator<Item = &'a Column>) -> Option<Vec<&'a Column>> {
    let numbers = columns.filter(|column| matches!(column.values, Values::Numbers(_)));
    let mut by_name: HashMap<&str, &Column> = numbers.map(|column| (column.name.as_str(), column)).collect();
    (0..names.values.len()).map(|row| by_name.remove(&*names.values.text(row)?)).collect()
}

/// Finds a matrix among other columns, or with its columns in another order, and gives its columns their role.
pub fn mark_by_names(columns: &mut [Column]) -> bool {
    let names = columns.iter().find(|column| column.role == Role::Name);
    let Some(found) = names.and_then(|names| columns_by_row(names, columns.iter())) else { return false };
    let cell = |row: usize, column: usize| match &found[column].values {
        Values::Numbers(numbers) => Some(numbers[row]).filter(|number| !number.is_nan()),
        Values::Texts(_) => None,
    };
    if found.len() < 3 || !are_distances(found.len(), cell) {
        return false;
    }
    let names: HashSet<String> = found.iter().map(|column| column.name.clone()).collect();
    for column in columns.iter_mut().filter(|column| column.role != Role::Name) {
        if names.contains(&column.name) {
            (column.role, column.reason) = (Role::Distance, "named after a row");
        } else if column.role == Role::Feature {
            (column.role, column.reason) = (Role::Ignored, "no part of the distance matrix");
        }
    }
    true
}

/// Names, or the rows' numbers.
fn is_header(cells: &[impl AsRef<str>]) -> bool {
    let numbers: Vec<f64> = cells.iter().filter_map(|cell| value(cell.as_ref())).collect();
    numbers.len() < 2 || numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0)
}

async fn find(text: &str, separator: Separator) -> Option<Matrix<'_>> {
    let (mut records, mut header) = (Records::new(text, separator), Vec::new());
    for _ in 0..=MOST_LINES_ABOVE {
        for (shape, labelled) in
            [Shape::Square, Shape::Lower, Shape::Upper].into_iter().flat_map(|shape| [(shape, true), (shape, false)])
        {
            let Some(lines) = lines(records.clone(), shape, labelled).await else { continue };
            // Numbers are labels only if the header has them too.
            let are_labels =
                !labelled || lines.iter().filter(|(label, _)| is_number(label) && !header.contains(label)).count() <= 1;
            // A blank corner before 1, 2, 3 is a header, though it would pass for distances.
            let is_bordered =
                lines.first().is_some_and(|(_, cells)| cells.len() > 2 && cells[0].is_empty() && is_header(cells));
            let names = if header.len() + 1 >= lines.len() && header.len() > 1 { &header[..] } else { &[] };
            if let Some(matrix) = Matrix::new(lines, shape, names).filter(|_| are_labels && !is_bordered) {
                return Some(matrix);
            }
        }
        let is_numbering = |cells: &[String]| cells.iter().filter(|cell| is_number(cell)).count() > 1;
        let line = next_line(&mut records).filter(|_| !is_numbering(&header))?;
        header = line.iter().filter(|cell| !cell.is_empty()).map(|cell| written(cell).into()).collect();
        is_header(&header).then_some(())?;
    }
    None
}

/// If `source` is a distance matrix, makes it a square with a name for each row, and returns true.
pub async fn rewrite(source: &mut Decoded, is_separator_sure: bool) -> Result<bool> {
    let head = &source.text.as_bytes()[..source.text.len().min(1 << 16)];
    let may_be = |other: &Separator| {
        !is_separator_sure && *other != source.separator && other.byte().is_none_or(|byte| head.contains(&byte))
    };
    for separator in [source.separator].into_iter().chain(CANDIDATES.into_iter().filter(may_be)).collect::<Vec<_>>() {
        let Some(matrix) = find(&source.text, separator).await else { continue };
        let header = Some(usize::from(!matrix.names.is_empty()));
        (source.text, source.declared) = matrix.write()?;
        (source.separator, source.dialect.separator, source.header) = (Separator::Comma, separator, header);
        return Ok(true);
    }
    Ok(false)
}
