//! A sheet of an xlsx, xls or ods workbook, rewritten as comma-separated text with a line for each row.

mod ods;
mod style;
mod xls;

use super::grid::Grid;
use super::{Decoded, Format, damaged, foreign, word_document};
use crate::error::{Result, refuse};
use crate::order::Order;
use crate::pace::{report, spend};
use crate::table::cell::TYPED;
use crate::table::limits::{self, MOST_CELLS};
use calamine::{Data, DataRef, Dimensions, Reader, Sheet, SheetType, SheetVisible, Xls, Xlsx};
use std::io::Cursor;
use style::Style;
use zip::ZipArchive;

/// A million rows of a dozen numbers are about half this much XML.
const MOST_UNPACKED: u64 = 1 << 30;

type File<'a> = Cursor<&'a [u8]>;

pub struct Workbook<'a> {
    /// The hidden ones come last.
    pub sheets: Vec<String>,
    /// How many of them are not hidden.
    pub visible: usize,
    contents: Contents<'a>,
    /// Whether 12% is 12, as it is in text.
    scales_percent: bool,
}

enum Contents<'a> {
    Xlsx {
        book: Box<Xlsx<File<'a>>>,
        unpacked: u64,
    },
    Xls {
        book: Box<Xls<File<'a>>>,
        file: &'a [u8],
    },
    /// All sheets are in one part, so they are read together.
    Ods(Vec<ods::Sheet>),
}

/// Each worksheet's name, and whether it is hidden.
fn listed(sheets: &[Sheet]) -> Vec<(String, bool)> {
    let worksheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    worksheets.map(|sheet| (sheet.name.clone(), sheet.visible != SheetVisible::Visible)).collect()
}

impl<'a> Workbook<'a> {
    /// None if the file is no workbook. The `first_release` took percentages for fractions, and hid no sheet of ods.
    pub async fn open(file: &'a [u8], first_release: bool) -> Result<Option<Self>> {
        let (mut sheets, contents) = match file {
            [b'P', b'K', 3, 4, ..] => Self::open_zipped(file, first_release).await?,
            [0xd0, 0xcf, 0x11, 0xe0, ..] => {
                let parts = cfb::CompoundFile::open(Cursor::new(file)).map_err(damaged)?;
                if parts.exists("WordDocument") {
                    return Err(word_document());
                }
                if parts.exists("EncryptedPackage") {
                    return Err(foreign("a workbook with a password", "Save a copy without one"));
                }
                let book = Box::new(Xls::new(Cursor::new(file)).map_err(damaged)?);
                (listed(book.sheets_metadata()), Contents::Xls { book, file })
            }
            _ => return Ok(None),
        };
        sheets.order_by_key(|(_, is_hidden)| *is_hidden);
        let visible = sheets.partition_point(|(_, is_hidden)| !is_hidden);
        let sheets = sheets.into_iter().map(|(name, _)| name).collect();
        Ok(Some(Self { sheets, visible, contents, scales_percent: !first_release }))
    }

    async fn open_zipped(file: &'a [u8], first_release: bool) -> Result<(Vec<(String, bool)>, Contents<'a>)> {
        let mut archive = ZipArchive::new(Cursor::new(file)).map_err(damaged)?;
        let unpacked = (0..archive.len())
            .filter_map(|part| Some(archive.by_index_raw(part).ok()?.size()))
            .fold(0, u64::saturating_add);
        if unpacked > MOST_UNPACKED {
            refuse!(
                "This workbook unpacks to {} MB, and at most {} MB can be read. Save the sheet as CSV.",
                unpacked >> 20,
                MOST_UNPACKED >> 20
            );
        }
        if let Ok(content) = archive.by_name("content.xml") {
            let sheets = ods::sheets(std::io::Read::take(content, MOST_UNPACKED), !first_release).await?;
            let names = sheets.iter().map(|sheet| (sheet.name.clone(), sheet.is_hidden && !first_release));
            return Ok((names.collect(), Contents::Ods(sheets)));
        }
        let book = Box::new(Xlsx::new(Cursor::new(file)).map_err(damaged)?);
        Ok((listed(book.sheets_metadata()), Contents::Xlsx { book, unpacked }))
    }

    /// Each sheet can be had once.
    pub async fn source(&mut self, sheet: &str) -> Result<Decoded> {
        let scales_percent = self.scales_percent;
        let grid = match &mut self.contents {
            Contents::Xlsx { book, unpacked } => xlsx_grid(book, sheet, *unpacked, scales_percent).await?,
            Contents::Xls { book, file } => xls_grid(book, sheet, file).await?,
            Contents::Ods(sheets) => sheets
                .iter_mut()
                .find(|own| own.name == sheet)
                .map(|own| std::mem::take(&mut own.grid))
                .unwrap_or_default(),
        };
        let source = Decoded::new(grid.into_text().await, Format::Workbook);
        Ok(Decoded { sheets: self.sheets.clone(), sheet: Some(sheet.into()), ..source })
    }
}

fn cell_text(value: &Data, style: &Style) -> String {
    match value {
        Data::Int(number) => style.cell(*number as f64),
        Data::Float(number) => style.cell(*number),
        Data::DateTime(moment) => style.moment(moment),
        Data::Bool(flag) => flag.to_string().to_uppercase(),
        other => other.to_string(),
    }
}

fn merge(grid: &mut Grid, regions: Vec<Dimensions>) {
    for Dimensions { start: (top, column), end: (bottom, _) } in regions {
        grid.merge(top as usize..(bottom as usize).saturating_add(1), column as usize);
    }
}

async fn xlsx_grid(book: &mut Xlsx<File<'_>>, sheet: &str, unpacked: u64, scales_percent: bool) -> Result<Grid> {
    let (mut cells, mut grid) = (book.worksheet_cells_reader(sheet).map_err(damaged)?, Grid::default());
    let (rows, columns) = (cells.dimensions().end.0 as usize + 1, cells.dimensions().end.1 as usize + 1);
    // Formatting alone can stretch the stated size, so it is believed only of a file that could fill it.
    if unpacked / 20 > MOST_CELLS as u64 {
        limits::check(rows, columns)?;
    }
    let style = |own: &calamine::Style| {
        let style = own.number_format.as_ref().map(|format| Style::of(&format.format_code));
        style.filter(|style| scales_percent || matches!(style, Style::Time { .. })).unwrap_or_default()
    };
    let (styles, mut empty): (Vec<Style>, _) = (cells.styles().iter().map(style).collect(), Vec::new());
    while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
        let (row, column) = (cell.get_position().0 as usize, cell.get_position().1 as usize);
        match cell.get_value() {
            DataRef::Empty => empty.push(cell.get_position()),
            DataRef::SharedString(text) => grid.put(row, column, text)?,
            value => {
                grid.put(row, column, &cell_text(&value.clone().into(), styles.get(style).unwrap_or(&Style::Plain)))?
            }
        }
        report("Reading the workbook", row, rows);
        spend(1000).await;
    }
    drop(cells);
    // Each of these takes another pass over the sheet, and only an empty cell can be either.
    if let Some(&last) = empty.last() {
        let mut formulas = book.worksheet_cells_reader(sheet).map_err(damaged)?;
        while let Some(cell) = formulas.next_formula().map_err(damaged)?.filter(|cell| cell.get_position() <= last) {
            if !cell.get_value().is_empty() && empty.binary_search(&cell.get_position()).is_ok() {
                grid.put(cell.get_position().0 as usize, cell.get_position().1 as usize, TYPED)?;
            }
            spend(1000).await;
        }
    }
    if grid.has_gaps() {
        merge(&mut grid, book.merge_cells_by_sheet_name(sheet).map_err(damaged)?);
    }
    Ok(grid)
}

async fn xls_grid(book: &mut Xls<File<'_>>, sheet: &str, file: &[u8]) -> Result<Grid> {
    let index = book.sheets_metadata().iter().position(|own| own.name == sheet);
    let styles = index.and_then(|index| xls::styles(file, index)).unwrap_or_default();
    let (cells, mut grid) = (book.worksheet_range(sheet).map_err(damaged)?, Grid::default());
    let (top, left) = cells.start().unwrap_or_default();
    for (row, column, value) in cells.used_cells() {
        let (row, column) = (row + top as usize, column + left as usize);
        grid.put(row, column, &cell_text(value, styles.get(&(row, column)).unwrap_or(&Style::Plain)))?;
        spend(500).await;
    }
    merge(&mut grid, book.merge_cells_by_sheet_name(sheet).map_err(damaged)?);
    Ok(grid)
}
