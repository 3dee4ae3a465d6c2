//! The steps of reading: the format, the shape, the rows, the columns, the totals and the roles.

use super::columns::{Reader, Repair};
use super::formats::grid::Grid;
use super::formats::{self, Decoded, Format, Unpacked, Workbook, matrix, orange};
use super::outline::Outline;
use super::survey::{Cells, Survey};
use super::{Column, ColumnReading, Decimal, Dialect, Kind, OddLines, Overrides, Role, Separator, Table};
use super::{first_release, limits, roles, totals};
use crate::error::{Result, refuse};
use crate::pace::{announce, spend};
use crate::words::{counted, grouped};
use std::ops::Range;

impl Table {
    /// Reads delimited text, xlsx, xls, ods, ARFF, Orange's tab or JSON, also inside gz or zip, whatever the file is called.
    pub async fn read(bytes: Vec<u8>, overrides: &Overrides) -> Result<Self> {
        announce("Reading the table");
        formats::refuse_foreign(&bytes)?;
        let Unpacked { bytes, names, name } = formats::unpack(bytes, overrides.sheet.as_deref()).await?;
        formats::refuse_foreign(&bytes)?;
        let sheet = overrides.sheet.as_ref().filter(|_| name.is_none());
        let mut table = match Workbook::open(&bytes, overrides.first_release).await? {
            Some(book) => Self::from_workbook(book, sheet, overrides).await?,
            None => Self::from_source(Decoded::of_text(bytes, overrides).await?, overrides).await?,
        };
        if name.is_some() {
            (table.source.sheets, table.source.sheet) = (names, name);
        }
        table.reading.sheet.clone_from(&table.source.sheet);
        table.notes = table.notes(&[]).into_iter().map(|note| note.text).collect();
        Ok(table)
    }

    /// Without a `chosen` sheet, takes the first with two columns of numbers, since a cover sheet often comes first.
    async fn from_workbook(mut book: Workbook<'_>, chosen: Option<&String>, overrides: &Overrides) -> Result<Self> {
        let sheets = match chosen {
            Some(sheet) if !book.sheets.contains(sheet) => return Err(formats::no_such_sheet(sheet, &book.sheets)),
            Some(sheet) => vec![sheet.clone()],
            None => book.sheets.iter().take(book.visible.max(1)).cloned().collect(),
        };
        let enough = if overrides.first_release { 1 } else { 2 };
        let merit = |read: &Result<Self>| {
            let Ok(table) = read else { return 0 };
            1 + table.columns.iter().filter(|column| column.is_amount()).take(enough).count()
                * usize::from(table.rows > 1)
        };
        let mut best: Option<Result<Self>> = None;
        for sheet in sheets {
            let source = book.source(&sheet).await?;
            // A sheet of figures that cannot be read is not passed over in silence.
            let has_figures =
                source.text.lines().take(400).filter(|line| line.contains(|c: char| c.is_ascii_digit())).count() > 3;
            let read = Self::from_source(source, overrides).await;
            if merit(&read) > enough || (read.is_err() && has_figures && !overrides.first_release) {
                return read;
            }
            best = best.filter(|best| merit(best) >= merit(&read)).or(Some(read));
        }
        best.unwrap_or_else(|| refuse!("This document has no sheets."))
    }

    async fn from_source(mut source: Decoded, overrides: &Overrides) -> Result<Self> {
        let (is_plain, is_separator_sure) =
            (source.header.is_none(), overrides.separator.is_some() || !source.is_text());
        let may_be_matrix = overrides.distances.unwrap_or(is_plain && !overrides.first_release && !overrides.transpose);
        let is_matrix = may_be_matrix && matrix::rewrite(&mut source, is_separator_sure).await?;
        let mut table = if overrides.transpose && !is_matrix {
            let upright = Overrides { columns: Vec::new(), ..overrides.clone() };
            Self::from_text(source, &upright).await?.transposed(overrides).await?
        } else {
            Self::from_text(source, overrides).await?
        };
        let is_matrix = is_matrix || (may_be_matrix && matrix::mark_by_names(&mut table.columns));
        if overrides.distances == Some(true) && !is_matrix {
            refuse!(
                "This is no distance matrix. One is a square with zeros on its diagonal and the same distances on both sides, or a triangle."
            );
        }
        table.reading.distances = Some(is_matrix);
        Ok(table)
    }

    async fn from_text(mut source: Decoded, overrides: &Overrides) -> Result<Self> {
        let orange_rows =
            (source.is_text() && source.header.is_none()).then(|| orange::read_header(&mut source)).flatten();
        let keeps_lines = overrides.keep_lines || (!source.declared.is_empty() && source.format != Format::Orange);
        let mut outline = Outline::find(
            &source.text,
            source.separator,
            source.header.or(overrides.header),
            keeps_lines,
            overrides.transpose,
        )?;
        if let Some(start) = orange_rows {
            (outline.start, outline.units) = (start, Default::default());
        } else if source.declared.is_empty() {
            source.declared = orange::read_prefixes(&mut outline.names);
        }
        limits::check_size(&source.text, &outline).await?;
        let mut read = Read::of(&source, &outline, overrides).await?;
        if !read.totals.is_empty() && !keeps_lines {
            let totals = std::mem::take(&mut read.lines.totals);
            outline.totals = std::mem::take(&mut read.totals);
            read = Read::of(&source, &outline, overrides).await?;
            (read.lines.totals, read.lines.false_total) = (totals, Default::default());
        }
        let Read { mut columns, shown, marks, mut lines, .. } = read;
        if outline.totals.is_empty() {
            lines.totals = Default::default();
        }
        let (headings, declared) =
            (&outline.names[shown.clone()], source.declared.get(shown.start..).unwrap_or_default());
        if overrides.first_release {
            first_release::assign(&mut columns, headings, declared);
        } else {
            let declares_class =
                source.format == Format::Orange || declared.iter().any(|declared| declared.role == Some(Role::Class));
            roles::assign(&mut columns, headings, declared, declares_class).await;
            columns
                .iter_mut()
                .zip(declared)
                .for_each(|(column, declared)| column.case_matters = declared.reading.kind == Some(Kind::Text));
        }
        let by_custom = if source.dialect.separator == Separator::Semicolon { Decimal::Comma } else { Decimal::Point };
        let commas = marks.iter().filter(|&&mark| mark == Decimal::Comma).count();
        let found = marks.first().map(|_| if 2 * commas > marks.len() { Decimal::Comma } else { Decimal::Point });
        let dialect = Dialect { decimal: overrides.decimal.or(found).unwrap_or(by_custom), ..source.dialect.clone() };
        let reading = Overrides {
            separator: source.is_text().then_some(dialect.separator),
            decimal: overrides.decimal.or(found.filter(|_| commas % marks.len() == 0)),
            encoding: (source.format != Format::Workbook).then(|| dialect.encoding.clone()),
            header: source.header.is_none().then(|| outline.header.unwrap_or(0)),
            columns: columns.iter().map(Column::reading).collect(),
            ..overrides.clone()
        };
        let rows = columns[0].values.len();
        lines.lacks_header = outline.header.or(source.header).or(overrides.header).is_none();
        let (text, margin) = (std::mem::take(&mut source.text).into(), shown.start);
        Ok(Self { rows, columns, notes: Vec::new(), dialect, reading, source, text, outline, margin, lines })
    }

    /// The header becomes the first column, and the column that names the rows becomes the header.
    async fn transposed(self, overrides: &Overrides) -> Result<Self> {
        if self.rows > limits::MOST_COLUMNS {
            refuse!(
                "Swapped, its {} would be columns, and at most {} can be read. Keep the rows that vary most.",
                counted(self.rows, "row"),
                grouped(limits::MOST_COLUMNS)
            );
        }
        let name = self.columns.iter().position(|column| column.role == Role::Name);
        let names_rows = self.columns[0].content.kind() == Kind::Text || self.columns[0].reason == roles::DATES;
        let name = name.or(names_rows.then_some(0));
        // Beside numbers, a second column of text is a description, and would make a row without values.
        let has_numbers = self.columns.iter().any(|column| column.content.kind() == Kind::Number);
        let is_row = |&index: &usize| Some(index) != name && (!has_numbers || self.columns[index].is_amount());
        let order: Vec<usize> = name.into_iter().chain((0..self.columns.len()).filter(is_row)).collect();
        let (mut grid, mut body) = (Grid::default(), self.body());
        order
            .iter()
            .zip(0..)
            .try_for_each(|(&index, row)| grid.put(row, 0, &self.outline.names[self.margin + index]))?;
        for column in 1.. {
            let Some(cells) = body.next_row()? else { break };
            order.iter().zip(0..).try_for_each(|(&index, row)| grid.put(row, column, &cells[self.margin + index]))?;
            spend(100 * order.len()).await;
        }
        let unswapped = (0..self.columns.len())
            .filter(|index| !order.contains(index))
            .map(|index| self.columns[index].name.clone());
        let lines = OddLines { unswapped: unswapped.collect(), ..self.lines };
        let (text, header) = (grid.into_text().await, Some(usize::from(name.is_some())));
        let source = Decoded { text, separator: Separator::Comma, header, declared: Vec::new(), ..self.source };
        let swapped = Self::from_text(
            source,
            &Overrides { keep_lines: true, decimal: self.reading.decimal, ..overrides.clone() },
        )
        .await?;
        Ok(Self { reading: Overrides { columns: swapped.reading.columns.clone(), ..self.reading }, lines, ..swapped })
    }
}

/// The columns of one outline.
struct Read {
    columns: Vec<Column>,
    /// Which of the outline's columns they are.
    shown: Range<usize>,
    marks: Vec<Decimal>,
    lines: OddLines,
    /// The lines of the rows that are totals.
    totals: Vec<usize>,
}

impl Read {
    async fn of(source: &Decoded, outline: &Outline, overrides: &Overrides) -> Result<Self> {
        let (text, width) = (&source.text, outline.names.len());
        let mut survey = Survey::of(text, outline, |_| false).await?;
        let rows = survey.lines.len();
        if rows == 0 {
            refuse!("The file has {} but no rows under it.", counted(width, "heading"));
        }
        // A separator at the end of each line makes no column, and nor does a sheet's margin.
        let is_used = |(cells, name): (&Cells, &String)| !name.is_empty() || cells.plain() + cells.texts.len() > 0;
        let used = || survey.columns.iter().zip(&outline.names);
        let margin = used().position(is_used).filter(|_| source.format == Format::Workbook).unwrap_or(0);
        let shown = margin..used().rposition(is_used).unwrap_or(0) + 1;

        let mut readings: Vec<ColumnReading> = match overrides.first_release {
            true => first_release::readings(text, outline, &source.declared).await?,
            false => source.declared.iter().map(|declared| declared.reading.clone()).collect(),
        };
        readings.resize(width, ColumnReading::default());
        for (reading, chosen) in readings[margin..].iter_mut().zip(&overrides.columns) {
            reading.kind = chosen.kind.or(reading.kind);
            reading.missing = chosen.missing.clone().or(reading.missing.take());
        }
        // In a workbook's text, as between tabs, 1,025 may be either. A lone column quotes only its separator.
        let custom = match source.dialect.separator {
            _ if source.format == Format::Workbook => Separator::Tab,
            Separator::None if text.contains("\"\n") || text.contains("\"\r") => Separator::Comma,
            separator => separator,
        };
        let reader = Reader { text, outline, custom, overrides, readings: &readings, margin };
        let (mut columns, marks) = reader.columns(&mut survey).await?;
        columns.truncate(shown.end);
        columns.drain(..margin);

        let Survey { labels, skipped: remarks, short, lines: line_of, .. } = survey;
        let mut lines =
            OddLines { titles: outline.titles, units: outline.units.clone(), remarks, short, ..OddLines::default() };
        let label = |row: usize| labels.iter().find(|label| label.0 == row).map(|label| &*label.1);
        let totals = totals::find(&columns, rows, &labels);
        totals.iter().for_each(|&row| lines.totals.add(line_of[row] as usize, label(row).unwrap_or("")));
        if let ([(last, label)], true) = (&labels[..], totals.is_empty())
            && last + 1 == rows
        {
            lines.false_total.add(line_of[*last] as usize, label);
        }
        Ok(Self { columns, shown, marks, lines, totals: totals.into_iter().map(|row| line_of[row] as usize).collect() })
    }
}

impl Column {
    /// Whether it has numbers that measure something.
    fn is_amount(&self) -> bool {
        self.content.kind() == Kind::Number && ![roles::IDS, roles::DATES].contains(&self.reason) && self.has_values()
    }

    /// What reads this column alike again.
    pub(super) fn reading(&self) -> ColumnReading {
        let codes = self.findings.iter().filter(|finding| finding.repair == Repair::Code);
        ColumnReading {
            kind: Some(self.content.kind()),
            missing: Some(codes.map(|finding| finding.cell.clone()).collect()),
        }
    }
}
