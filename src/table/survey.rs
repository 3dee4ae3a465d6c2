//! Which columns hold numbers, and with which decimal mark.

use super::body::Body;
use super::cell::{Decimal, is_missing, number, unit_of};
use super::outline::Outline;
use super::records::Separator;
use super::roles::Declared;
use crate::error::{Result, refuse};
use crate::pace::spend;
use crate::words::quoted;

/// How a column is read.
#[derive(Debug, Clone, Default)]
pub struct Format {
    pub is_text: bool,
    /// None if no cell seen so far depends on the mark.
    pub mark: Option<Decimal>,
    /// What follows the numbers, such as "cm". A cell with another unit is no number.
    pub unit: String,
}

#[derive(Default, Clone)]
struct Tally {
    numbers: usize,
    texts: usize,
    /// Cells that are numbers only with a point, and only with a comma.
    only: [usize; 2],
    /// The first cell that the two marks read differently, with its line.
    doubt: Option<(usize, String)>,
    /// Whole numbers with a leading zero, and the least and most digits of any number.
    padded: usize,
    unit: Option<String>,
    mixes_units: bool,
    lengths: Option<[usize; 2]>,
}

impl Tally {
    fn add(&mut self, cell: &str, line: usize) {
        if let Some(unit) = unit_of(cell) {
            self.mixes_units |= *self.unit.get_or_insert_with(|| unit.into()) != unit;
            return self.add(cell[..cell.len() - unit.len()].trim_end(), line);
        }
        let is_digits = !cell.is_empty() && cell.bytes().all(|byte| byte.is_ascii_digit());
        match if is_digits { [Some(0.0); 2] } else { [Decimal::Point, Decimal::Comma].map(|mark| number(cell, mark)) } {
            [None, None] => return self.texts += usize::from(!is_missing(cell)),
            [Some(_), None] => self.only[0] += 1,
            [None, Some(_)] => self.only[1] += 1,
            [point, comma] if point != comma => drop(self.doubt.get_or_insert_with(|| (line, cell.into()))),
            _ => self.padded += usize::from(is_digits && cell.len() > 1 && cell.starts_with('0')),
        }
        self.numbers += 1;
        self.lengths =
            Some(self.lengths.map_or([cell.len(); 2], |[least, most]| [least.min(cell.len()), most.max(cell.len())]));
    }

    /// A few stray words do not make a column of numbers text. Codes such as 08123 keep their zeros.
    fn is_text(&self) -> bool {
        let is_code = self.padded > 0
            && self.only == [0; 2]
            && self.lengths.is_some_and(|[least, most]| least == most && least >= 4);
        is_code || self.mixes_units || has_too_many_words(self.texts, self.numbers)
    }
}

pub fn has_too_many_words(texts: usize, numbers: usize) -> bool {
    4 * texts > numbers
}

fn favoured([points, commas]: [usize; 2]) -> Option<Decimal> {
    (points + commas > 0).then_some(if commas > points { Decimal::Comma } else { Decimal::Point })
}

/// Each column's format and the file's mark, from the first `most_rows` rows.
pub async fn formats(
    text: &str,
    outline: &Outline,
    chosen: Option<Decimal>,
    declared: &[Declared],
    most_rows: usize,
) -> Result<(Vec<Format>, Decimal)> {
    let (mut body, mut tallies) = (Body::new(text, outline), vec![Tally::default(); outline.names.len()]);
    for _ in 0..most_rows {
        let Some(cells) = body.next_row()?.map(<[_]>::to_vec) else { break };
        tallies.iter_mut().zip(&cells).for_each(|(tally, cell)| tally.add(cell, body.line));
        spend(300 * cells.len()).await;
    }
    let is_text =
        |column: usize| declared.get(column).is_some_and(|declared| declared.is_text) || tallies[column].is_text();
    let evidence = [0, 1].map(|mark| {
        (0..tallies.len()).filter(|&column| !is_text(column)).map(|column| tallies[column].only[mark]).sum()
    });
    let of_file = chosen.or(favoured(evidence));
    let mut formats = Vec::new();
    for (column, tally) in tallies.iter().enumerate() {
        let mark = match (chosen.or(favoured(tally.only)).or(of_file), &tally.doubt) {
            _ if is_text(column) => None,
            (None, Some((line, cell))) => Some(by_custom(outline, column, *line, cell)?),
            (mark, _) => mark,
        };
        formats.push(Format { is_text: is_text(column), mark, unit: tally.unit.clone().unwrap_or_default() });
    }
    let in_use = formats.iter().find_map(|format| format.mark);
    Ok((
        formats,
        of_file.or(in_use).unwrap_or(if outline.separator == Separator::Semicolon {
            Decimal::Comma
        } else {
            Decimal::Point
        }),
    ))
}

/// Where no cell of the file settles the mark, as with 1.234, only the separator can.
fn by_custom(outline: &Outline, column: usize, line: usize, cell: &str) -> Result<Decimal> {
    match (outline.separator, cell.contains(',')) {
        (Separator::Comma, _) => Ok(Decimal::Point),
        (Separator::Semicolon, true) => Ok(Decimal::Comma),
        (separator, false) if separator != Separator::Semicolon => Ok(Decimal::Point),
        _ => {
            let [point, comma] = [Decimal::Point, Decimal::Comma].map(|mark| number(cell, mark).unwrap_or(0.0));
            refuse!(
                "Line {line}, column {}: {} could mean {point} or {comma}, and nothing else in the file tells which. Choose the decimal mark.",
                column + 1,
                quoted(cell)
            )
        }
    }
}
