//! One pass over the rows, which decides nothing. Plain numbers are parsed, and every other cell is kept as one of
//! its column's distinct texts, so that each is judged once.

use super::body::{Body, Lines};
use super::cell::{Spelling, plain_number, short_number};
use super::limits::MOST_CELLS;
use super::outline::Outline;
use super::totals;
use crate::error::Result;
use crate::pace::{report, spend};
use hashbrown::{DefaultHashBuilder, HashTable};
use std::borrow::Cow;
use std::hash::BuildHasher;

const MOST_EXAMPLES: usize = 50;
/// A column with this many texts, nearly all different, holds names or remarks. Its later texts are not looked for
/// among each other, which would take ten times as long as reading them.
pub const MOST_COMPARED: usize = 100_000;

/// A cell, and the first row that has it.
pub struct Text<'a> {
    pub cell: Cow<'a, str>,
    pub row: usize,
    pub count: usize,
}

/// One column's cells.
#[derive(Default)]
pub struct Cells<'a> {
    /// Each row's plain number, or NaN.
    pub numbers: Vec<f64>,
    /// For each spelling, the first plain numbers.
    examples: [Vec<Text<'a>>; 5],
    counts: [usize; 5],
    /// The other cells that are not empty, in the order met.
    pub texts: Vec<Text<'a>>,
    /// The rows that hold them, each with its index in `texts`.
    pub text_rows: Vec<[u32; 2]>,
    /// Each text's hash and index. With the hash at hand, the table grows without reading the texts again.
    indices: HashTable<[u32; 2]>,
    hasher: DefaultHashBuilder,
    /// Whether numbers are kept as texts too.
    is_literal: bool,
}

impl<'a> Cells<'a> {
    #[inline(always)]
    #[expect(clippy::ptr_arg, reason = "a borrowed cell is kept without copying it")]
    fn push(&mut self, cell: &Cow<'a, str>) {
        match short_number(cell) {
            Some((number, spelling)) if self.counts[spelling as usize] >= MOST_EXAMPLES => {
                self.counts[spelling as usize] += 1;
                self.numbers.push(number);
            }
            _ => self.push_any(cell),
        }
    }

    #[inline(never)]
    #[expect(clippy::ptr_arg, reason = "a borrowed cell is kept without copying it")]
    fn push_any(&mut self, cell: &Cow<'a, str>) {
        let row = self.numbers.len();
        let Some((number, spelling)) = plain_number(cell).filter(|_| !self.is_literal) else {
            return self.push_text(cell, row);
        };
        self.numbers.push(number);
        self.counts[spelling as usize] += 1;
        if self.counts[spelling as usize] <= MOST_EXAMPLES {
            self.examples[spelling as usize].push(Text { cell: cell.clone(), row, count: 1 });
        }
    }

    #[expect(clippy::ptr_arg, reason = "a borrowed cell is kept without copying it")]
    fn push_text(&mut self, cell: &Cow<'a, str>, row: usize) {
        self.numbers.push(f64::NAN);
        if cell.is_empty() {
            return;
        }
        let (hash, texts) = (self.hasher.hash_one(cell.as_bytes()) as u32, &mut self.texts);
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_it = |&[own, index]: &[u32; 2]| own == hash && texts[index as usize].cell == *cell;
        let is_endless = self.indices.len() == MOST_COMPARED && texts[MOST_COMPARED - 1].row < MOST_COMPARED / 9 * 10;
        let new = [hash, texts.len() as u32];
        let [_, index] = match is_endless {
            true => *self.indices.find(spread(hash), is_it).unwrap_or(&new),
            false => *self.indices.entry(spread(hash), is_it, |&[own, _]| spread(own)).or_insert(new).get(),
        };
        if index as usize == texts.len() {
            texts.push(Text { cell: cell.clone(), row, count: 0 });
        }
        self.texts[index as usize].count += 1;
        self.text_rows.push([row as u32, index]);
    }

    /// How many plain numbers there are.
    pub fn plain(&self) -> usize {
        self.counts.iter().sum()
    }

    pub fn count(&self, spelling: Spelling) -> usize {
        self.counts[spelling as usize]
    }

    pub fn examples(&self, spelling: Spelling) -> &[Text<'a>] {
        &self.examples[spelling as usize]
    }
}

pub struct Survey<'a> {
    pub columns: Vec<Cells<'a>>,
    /// Each row's line.
    pub lines: Vec<u32>,
    /// The rows that call themselves a total or a mean, with those labels.
    pub labels: Vec<(usize, String)>,
    pub skipped: Lines,
    pub short: Lines,
}

impl<'a> Survey<'a> {
    /// In the `literal` columns, numbers are kept as they were written.
    pub async fn of(text: &'a str, outline: &'a Outline, literal: impl Fn(usize) -> bool) -> Result<Self> {
        let (mut body, width) = (Body::new(text, outline), outline.names.len());
        let room = outline.most_lines.min(MOST_CELLS / width);
        let cells =
            |column| Cells { numbers: Vec::with_capacity(room), is_literal: literal(column), ..Cells::default() };
        let (columns, lines) = ((0..width).map(cells).collect(), Vec::with_capacity(room));
        let mut survey =
            Self { columns, lines, labels: Vec::new(), skipped: Lines::default(), short: Lines::default() };
        while survey.add_rows(&mut body)? {
            report("Reading the table", body.start.byte, text.len());
            spend(usize::MAX).await;
        }
        Ok(Self { skipped: body.skipped, short: body.short, ..survey })
    }

    /// Reads a slice's worth of rows. False at the end.
    fn add_rows(&mut self, body: &mut Body<'a>) -> Result<bool> {
        for _ in 0..=30_000 / self.columns.len() {
            let Some(cells) = body.next_row()? else { return Ok(false) };
            self.columns.iter_mut().zip(cells).for_each(|(column, cell)| column.push(cell));
            self.labels.extend(totals::label(self.lines.len(), cells));
            self.lines.push(body.start.line as u32);
        }
        Ok(true)
    }
}
