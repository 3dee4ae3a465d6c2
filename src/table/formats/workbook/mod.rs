//! A sheet of an xlsx or ods workbook, rewritten as comma-separated text with a line for each row.

mod grid;
mod ods;

use super::limits::{self, MOST_CELLS};
use crate::error::{Error, Result, refuse};
use crate::order::Order;
use crate::pace::{report, spend};
use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};
use grid::Grid;
use std::io::Cursor;
use zip::ZipArchive;

/// A million rows of a dozen numbers are about half this much XML.
const MOST_UNPACKED: u64 = 1 << 30;

pub struct Workbook<'a> {
    pub sheets: Vec<String>,
    contents: Contents<'a>,
    unpacked: u64,
}

enum Contents<'a> {
    Xlsx(Box<Xlsx<Cursor<&'a [u8]>>>),
    /// All sheets are in one part, so they are read together.
    Ods(Vec<Grid>),
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::Input(format!("This zip file is not a readable xlsx or ods workbook: {cause}."))
}

impl<'a> Workbook<'a> {
    pub async fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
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
            let (sheets, grids) = ods::sheets(std::io::Read::take(content, MOST_UNPACKED)).await?.into_iter().unzip();
            return Ok(Self { sheets, contents: Contents::Ods(grids), unpacked });
        }
        let book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
        let mut sheets: Vec<_> =
            book.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).collect();
        sheets.order_by_key(|sheet| sheet.visible != SheetVisible::Visible);
        Ok(Self {
            sheets: sheets.iter().map(|sheet| sheet.name.clone()).collect(),
            contents: Contents::Xlsx(Box::new(book)),
            unpacked,
        })
    }

    pub async fn rewrite(&mut self, sheet: &str) -> Result<String> {
        let book = match &mut self.contents {
            Contents::Ods(grids) => {
                return Ok(self
                    .sheets
                    .iter()
                    .position(|name| name == sheet)
                    .map_or(String::new(), |place| grids[place].text()));
            }
            Contents::Xlsx(book) => book,
        };
        let (mut cells, mut grid) = (book.worksheet_cells_reader(sheet).map_err(damaged)?, Grid::default());
        let (rows, columns) = (cells.dimensions().end.0 as usize + 1, cells.dimensions().end.1 as usize + 1);
        // Formatting alone can stretch the stated size, so it is believed only of a file that could fill it.
        if self.unpacked / 20 > MOST_CELLS as u64 {
            limits::check(rows, columns)?;
        }
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = (cell.get_position().0 as usize, cell.get_position().1 as usize);
            match cell.get_value() {
                DataRef::Int(number) => grid.put(row, column, &number.to_string())?,
                DataRef::Float(number) => grid.put(row, column, &number.to_string())?,
                DataRef::SharedString(text) => grid.put(row, column, text)?,
                DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
                    grid.put(row, column, text)?
                }
                DataRef::Bool(flag) => grid.put(row, column, if *flag { "TRUE" } else { "FALSE" })?,
                DataRef::DateTime(moment) => {
                    let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
                    let time = if moment.as_f64().fract() == 0.0 {
                        String::new()
                    } else {
                        format!(" {hour:02}:{minute:02}:{second:02}")
                    };
                    grid.put(row, column, &format!("{year}-{month:02}-{day:02}{time}"))?
                }
                DataRef::Error(_) => grid.put(row, column, "#N/A")?,
                DataRef::Empty => {}
            }
            report("Reading the workbook", row, rows);
            spend(1000).await;
        }
        Ok(grid.text())
    }
}
