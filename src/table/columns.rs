//! Surveyed cells into typed columns, with a record of every cell that was not taken as it stands.

use super::cell::{BLANKS, Decimal, Form, Spelling, TYPED, number, time, written};
use super::content::{Content, Evidence, may_be_lists};
use super::outline::Outline;
use super::overrides::{ColumnReading, Kind, Overrides};
use super::records::Separator;
use super::survey::{Cells, Survey, Text};
use super::{Column, Values, codes};
use crate::data::Classes;
use crate::error::{Result, refuse};
use crate::pace::{in_slices, spend};
use crate::words::quoted;

/// What was made of some cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Repair {
    /// A number or word that means "missing".
    Code,
    /// A word among numbers that programs write for a missing one.
    Placeholder,
    /// Any other word among numbers.
    Stray,
    /// A formula without a result.
    Uncomputed,
    Bound,
    Flag,
    /// A number that looks like a code, but not surely enough, and was kept.
    Suspect,
    /// NA among codes of two letters, which was kept.
    Na,
}

/// Cells of one column that had the same repair.
#[derive(Debug, Clone, PartialEq)]
pub struct Finding {
    pub repair: Repair,
    /// The first of them, and its line.
    pub cell: String,
    pub line: usize,
    pub count: usize,
}

/// A column in the making.
struct Draft<'a> {
    column: Column,
    lines: &'a [u32],
}

impl Draft<'_> {
    /// Codes are listed one by one, and the other repairs by their first cell.
    fn record(&mut self, repair: Repair, cell: &str, row: usize, count: usize) {
        let findings = &mut self.column.findings;
        match findings.iter_mut().find(|old| old.repair == repair && !matches!(repair, Repair::Code | Repair::Suspect))
        {
            Some(old) => old.count += count,
            None => {
                findings.push(Finding { repair, cell: written(cell).into(), line: self.lines[row] as usize, count })
            }
        }
    }

    async fn take_numbers(&mut self, cells: Cells<'_>, evidence: &Evidence, mark: Decimal, declared: &[String]) {
        let (Cells { mut numbers, texts, text_rows, .. }, mut values) = (cells, Vec::new());
        let value = |digits: &str| number(digits, mark).or_else(|| number(digits, mark.other()));
        let mut read = |Text { cell, row, count }: &Text| {
            let (value, repair) = match Form::of(cell) {
                Form::Number(digits) => (value(digits), None),
                _ if declared.iter().any(|word| word == cell) => (None, Some(Repair::Placeholder)),
                Form::Time if self.column.content == Content::Times => (time(cell), None),
                Form::Bound(digits) => (value(digits), Some(Repair::Bound)),
                Form::Flagged(digits) => (value(digits), Some(Repair::Flag)),
                Form::Affixed(digits, affix) if evidence.affix.as_ref().is_some_and(|shared| *shared == affix) => {
                    (value(digits), None)
                }
                Form::Missing => (None, Some(if cell == TYPED { Repair::Uncomputed } else { Repair::Placeholder })),
                _ => (None, Some(Repair::Stray)),
            };
            repair.into_iter().for_each(|repair| self.record(repair, cell, *row, *count));
            value.unwrap_or(f64::NAN)
        };
        in_slices(texts.len(), 1500, |range| values.extend(texts[range].iter().map(&mut read))).await;
        text_rows.iter().for_each(|&[row, text]| numbers[row as usize] = values[text as usize]);
        self.column.values = Values::Numbers(numbers);
    }

    fn take_texts(&mut self, cells: Cells, missing: Option<&[String]>, declared: &[String]) {
        // Namibia and North America are NA, among codes like it.
        let is_code = |text: &&Text| text.cell.len() == 2 && text.cell.bytes().all(|byte| byte.is_ascii_uppercase());
        let has_codes =
            cells.texts.len() >= 3 && 10 * cells.texts.iter().filter(is_code).count() >= 9 * cells.texts.len();
        let mut classes = Classes { names: Vec::new(), of_row: vec![Classes::UNKNOWN; cells.numbers.len()] };
        let mut index_of = |Text { cell, row, count }: &Text| {
            let is_among = |words: &[String]| words.iter().any(|word| word == cell);
            let is_blank = || BLANKS.contains(&&**cell) && !(has_codes && cell == "NA");
            if cell == TYPED || missing.map_or_else(|| is_among(declared) || is_blank(), is_among) {
                self.record(if cell == TYPED { Repair::Uncomputed } else { Repair::Code }, cell, *row, *count);
                return Classes::UNKNOWN;
            }
            if cell == "NA" {
                self.record(Repair::Na, cell, *row, *count);
            }
            classes.names.push(written(cell).into());
            classes.names.len() as u32 - 1
        };
        let indices: Vec<u32> = cells.texts.iter().map(&mut index_of).collect();
        cells.text_rows.iter().for_each(|&[row, text]| classes.of_row[row as usize] = indices[text as usize]);
        self.column.values = Values::Texts(classes);
    }

    fn numbers(&self) -> &[f64] {
        if let Values::Numbers(numbers) = &self.column.values { numbers } else { &[] }
    }

    fn count(&self, code: f64) -> usize {
        self.numbers().iter().filter(|&&number| number == code).count()
    }

    fn take_code(&mut self, code: f64, repair: Repair) {
        let Some(row) = self.numbers().iter().position(|&number| number == code) else { return };
        let spelt = if code.abs() < 1e15 { code.to_string() } else { format!("{code:e}") };
        self.record(repair, &spelt, row, self.count(code));
        if let (Repair::Code, Values::Numbers(numbers)) = (repair, &mut self.column.values) {
            numbers.iter_mut().filter(|number| **number == code).for_each(|number| *number = f64::NAN);
        }
    }
}

fn favoured([points, commas]: [usize; 2]) -> Option<Decimal> {
    (points + commas > 0).then_some(if commas > points { Decimal::Comma } else { Decimal::Point })
}

/// Where no cell of the file settles the mark, as with 1.234, only the separator can.
fn by_custom(separator: Separator, name: &str, line: u32, cell: &str) -> Result<Decimal> {
    match (separator, cell.contains(',')) {
        (Separator::Semicolon, true) => Ok(Decimal::Comma),
        (Separator::Comma, _)
        | (Separator::Tab | Separator::Bar | Separator::Spaces | Separator::Gaps | Separator::None, false) => {
            Ok(Decimal::Point)
        }
        _ => {
            let [point, comma] = [Decimal::Point, Decimal::Comma].map(|mark| number(cell, mark).unwrap_or(0.0));
            refuse!(
                "Line {line}, column {}: {} could mean {point} or {comma}, and nothing else in the file tells which. Choose the decimal mark.",
                quoted(name),
                quoted(cell)
            )
        }
    }
}

/// How to read the columns of one text.
pub struct Reader<'a> {
    pub text: &'a str,
    pub outline: &'a Outline,
    /// The separator whose custom settles a doubtful decimal mark.
    pub custom: Separator,
    pub overrides: &'a Overrides,
    /// One for each column.
    pub readings: &'a [ColumnReading],
    /// Empty columns on the left, which are not counted.
    pub margin: usize,
}

impl Reader<'_> {
    /// The columns, without roles, and the decimal mark of each whose cells have one.
    pub async fn columns(&self, survey: &mut Survey<'_>) -> Result<(Vec<Column>, Vec<Decimal>)> {
        let mut evidence = Vec::new();
        for cells in &survey.columns {
            evidence.push(Evidence::of(cells, &self.overrides.missing).await);
        }
        let contents = self.contents(&survey.columns, &evidence);
        let marks = self.marks(&evidence, &contents, &survey.lines)?;
        // Plain numbers were parsed as if their mark were the decimal one.
        let is_misread = |column: usize| match (contents[column].kind(), marks[column]) {
            (Kind::Text, _) => survey.columns[column].plain() > 0,
            (_, Some(Decimal::Comma)) => survey.columns[column].count(Spelling::PointOrThousands) > 0,
            _ => survey.columns[column].count(Spelling::CommaOrThousands) > 0,
        };
        let cells = match (0..contents.len()).any(is_misread) {
            true => Survey::of(self.text, self.outline, is_misread).await?.columns,
            false => std::mem::take(&mut survey.columns),
        };
        let mut drafts = Vec::new();
        for (index, cells) in cells.into_iter().enumerate() {
            let (name, content, declared) = (self.name(index), contents[index], &self.overrides.missing);
            let mut draft = Draft { column: Column { name, content, ..Column::default() }, lines: &survey.lines };
            spend(20 * cells.numbers.len()).await;
            match content.kind() {
                Kind::Text => draft.take_texts(cells, self.readings[index].missing.as_deref(), declared),
                Kind::Number => {
                    draft.take_numbers(cells, &evidence[index], marks[index].unwrap_or_default(), declared).await
                }
            }
            drafts.push(draft);
        }
        self.take_codes(&mut drafts).await;
        Ok((drafts.into_iter().map(|draft| draft.column).collect(), marks.into_iter().flatten().collect()))
    }

    fn name(&self, column: usize) -> String {
        match self.outline.names[column].split_whitespace().collect::<Vec<_>>().join(" ") {
            name if name.is_empty() => format!("Column {}", (column + 1).saturating_sub(self.margin)),
            name => name,
        }
    }

    fn contents(&self, columns: &[Cells], evidence: &[Evidence]) -> Vec<Content> {
        let content = |column: usize| evidence[column].content(&columns[column], self.readings[column].kind);
        let mut contents: Vec<Content> = (0..columns.len()).map(content).collect();
        let (lists, others): (Vec<usize>, Vec<usize>) = (0..columns.len())
            .filter(|&column| contents[column].kind() == Kind::Number || self.readings[column].kind.is_some())
            .partition(|&column| self.readings[column].kind != Some(Kind::Number) && may_be_lists(&columns[column]));
        let shown = [0, 1].map(|mark| others.iter().map(|&column| evidence[column].only[mark]).sum());
        let by_custom = if self.custom == Separator::Semicolon { Decimal::Comma } else { Decimal::Point };
        let mark = self.overrides.decimal.or(favoured(shown)).unwrap_or(by_custom);
        for column in lists.into_iter().filter(|&column| mark == Decimal::Point || evidence[column].has_words()) {
            contents[column] = Content::Lists;
        }
        contents
    }

    /// A column's mark comes from cells that allow only one reading, first its own and then the file's.
    fn marks(&self, evidence: &[Evidence], contents: &[Content], lines: &[u32]) -> Result<Vec<Option<Decimal>>> {
        let numeric = || evidence.iter().zip(contents).filter(|(_, content)| content.kind() == Kind::Number);
        let of_file = favoured([0, 1].map(|mark| numeric().map(|(evidence, _)| evidence.only[mark]).sum()));
        let mark = |column: usize| match (favoured(evidence[column].only), &evidence[column].doubt) {
            _ if contents[column].kind() == Kind::Text => Ok(None),
            (None, None) => Ok(None),
            (Some(own), _) => Ok(self.overrides.decimal.or(Some(own))),
            (None, Some((row, cell))) => match self.overrides.decimal.or(of_file) {
                None => by_custom(self.custom, &self.name(column), lines[*row], cell).map(Some),
                mark => Ok(mark),
            },
        };
        (0..contents.len()).map(mark).collect()
    }

    /// A code is believed if the table has it more than once.
    async fn take_codes(&self, drafts: &mut [Draft<'_>]) {
        let parsed = |codes: &[String]| {
            let either = |code: &String| number(code, Decimal::Point).or_else(|| number(code, Decimal::Comma));
            codes.iter().filter_map(either).collect::<Vec<_>>()
        };
        let mut suspects = Vec::new();
        for (index, (draft, reading)) in drafts.iter_mut().zip(self.readings).enumerate() {
            let told = parsed(reading.missing.as_ref().unwrap_or(&self.overrides.missing));
            told.into_iter().for_each(|code| draft.take_code(code, Repair::Code));
            if reading.missing.is_none() {
                suspects.extend(codes::suspects(draft.numbers()).into_iter().map(|code| (index, code)));
                if codes::has_lone_nine(draft.numbers()) {
                    draft.take_code(9.0, Repair::Suspect);
                }
            }
            spend(4 * draft.numbers().len()).await;
        }
        for &(index, code) in &suspects {
            let is_repeated =
                drafts[index].count(code) > 1 || suspects.iter().any(|&other| other.0 != index && other.1 == code);
            drafts[index].take_code(code, if is_repeated { Repair::Code } else { Repair::Suspect });
        }
    }
}
