//! Rows into typed columns. Formats are guessed from the first rows; only if later ones belie them
//! is the whole file surveyed and read again.

use super::Values;
use super::body::Body;
use super::cell::{Decimal, is_blank, is_missing, number, plain_number};
use super::limits::most_lines;
use super::outline::Outline;
use super::roles::Declared;
use super::survey::{Format, formats, has_too_many_words};
use crate::data::Classes;
use crate::error::Result;
use crate::pace::{report, spend};
use crate::words::{counted, quoted};
use rustc_hash::FxHashMap;
use std::borrow::Cow;

const FIRST_CELLS: usize = 5000;
const MOST_NOTES: usize = 5;

pub struct Filled {
    pub rows: usize,
    pub values: Vec<Values>,
    pub decimal: Decimal,
    pub notes: Vec<String>,
}

#[derive(Default)]
struct Builder<'a> {
    mark: Option<Decimal>,
    /// The mark for the quick way; none at all while it is unknown.
    mark_byte: u8,
    is_text: bool,
    unit: String,
    numbers: Vec<f64>,
    codes: Vec<u32>,
    known: FxHashMap<Cow<'a, str>, u32>,
    /// Words among numbers: how many, and the first one's row and text.
    strays: Option<(usize, usize, String)>,
    belied: bool,
}

impl<'a> Builder<'a> {
    fn new(&Format { is_text, mark, ref unit }: &Format, rows: usize) -> Self {
        let (numbers, codes) = if is_text { (0, rows) } else { (rows, 0) };
        Self {
            mark,
            mark_byte: mark.map_or(0, Decimal::byte),
            is_text,
            unit: unit.clone(),
            numbers: Vec::with_capacity(numbers),
            codes: Vec::with_capacity(codes),
            ..Self::default()
        }
    }

    #[inline(always)]
    #[expect(clippy::ptr_arg, reason = "a borrowed cell is kept without copying it")]
    fn push(&mut self, cell: &Cow<'a, str>) {
        if !self.is_text {
            let value = plain_number(cell.as_bytes(), self.mark_byte).unwrap_or_else(|| self.unusual(cell));
            return self.numbers.push(value);
        }
        let next = self.known.len() as u32;
        self.codes.push(if is_blank(cell) {
            Classes::UNKNOWN
        } else {
            *self.known.entry(cell.clone()).or_insert(next)
        });
    }

    #[inline(never)]
    fn unusual(&mut self, cell: &str) -> f64 {
        let mark = self.mark.unwrap_or_default();
        let cell = cell.strip_suffix(&self.unit).map_or(cell, str::trim_end);
        if let Some(value) = number(cell, mark) {
            self.belied |= self.mark.is_none() && cell.contains(['.', ',']);
            return value;
        }
        if is_missing(cell) {
            return f64::NAN;
        }
        let other = number(cell, mark.other());
        self.belied |= other.is_some();
        other.unwrap_or_else(|| {
            self.strays.get_or_insert_with(|| (0, self.numbers.len(), quoted(cell))).0 += 1;
            f64::NAN
        })
    }

    fn is_belied(&self) -> bool {
        let known = || self.numbers.iter().filter(|number| !number.is_nan()).count();
        let mostly_numbers = || {
            self.known.len() > 100
                && !has_too_many_words(
                    self.known
                        .keys()
                        .take(1000)
                        .filter(|text| number(text, Decimal::Point).is_none() || text.starts_with('0'))
                        .count(),
                    700,
                )
        };
        self.belied
            || self.strays.as_ref().is_some_and(|(count, ..)| has_too_many_words(*count, known()))
            || mostly_numbers()
    }

    fn finish(self) -> Values {
        if !self.is_text {
            return Values::Numbers(self.numbers);
        }
        let mut names = vec![String::new(); self.known.len()];
        self.known.into_iter().for_each(|(name, code)| names[code as usize] = name.into_owned());
        Values::Texts(Classes { names, of_row: self.codes })
    }
}

pub async fn columns(text: &str, outline: &Outline, chosen: Option<Decimal>, declared: &[Declared]) -> Result<Filled> {
    let first = formats(text, outline, chosen, declared, (FIRST_CELLS / outline.names.len()).max(20)).await;
    if let Ok((formats, decimal)) = first
        && let Some(filled) = fill(text, outline, &formats, decimal, true).await?
    {
        return Ok(filled);
    }
    let (formats, decimal) = formats(text, outline, chosen, declared, usize::MAX).await?;
    Ok(fill(text, outline, &formats, decimal, false).await?.expect("formats from every row are final"))
}

/// None if the `formats` are only a guess and the rows belie them.
async fn fill(
    text: &str,
    outline: &Outline,
    formats: &[Format],
    decimal: Decimal,
    is_guess: bool,
) -> Result<Option<Filled>> {
    let room = most_lines(text).min(super::limits::MOST_CELLS / formats.len());
    let mut builders: Vec<Builder> = formats.iter().map(|format| Builder::new(format, room)).collect();
    let (mut body, mut lines) = (Body::new(text, outline), Vec::with_capacity(room));
    while add_rows(&mut body, &mut builders, &mut lines)? {
        report("Reading the table", body.bytes_read(), text.len());
        spend(usize::MAX).await;
    }
    if is_guess && builders.iter().any(Builder::is_belied) {
        return Ok(None);
    }
    let stray_note = |(column, builder): (usize, &Builder)| {
        let (count, row, cell) = builder.strays.as_ref()?;
        let others =
            if *count > 1 { format!(", like {} there", counted(count - 1, "other cell")) } else { String::new() };
        Some(format!(
            "Line {}, column {}: {cell} is not a number, and counts as missing{others}.",
            lines[*row],
            column + 1
        ))
    };
    let strays: Vec<String> = builders.iter().enumerate().filter_map(stray_note).collect();
    let more = (strays.len() > MOST_NOTES)
        .then(|| format!("So do cells in {}.", counted(strays.len() - MOST_NOTES, "more column")));
    let notes = body.notes().into_iter().chain(strays.into_iter().take(MOST_NOTES)).chain(more).collect();
    Ok(Some(Filled { rows: lines.len(), values: builders.into_iter().map(Builder::finish).collect(), decimal, notes }))
}

/// Reads a slice's worth of rows. False at the end.
fn add_rows<'a>(body: &mut Body<'a>, builders: &mut [Builder<'a>], lines: &mut Vec<u32>) -> Result<bool> {
    for _ in 0..=30_000 / builders.len() {
        let Some(cells) = body.next_row()? else { return Ok(false) };
        builders.iter_mut().zip(cells).for_each(|(builder, cell)| builder.push(cell));
        lines.push(body.line as u32);
    }
    Ok(true)
}
