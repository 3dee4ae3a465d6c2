use crate::error::{Result, refuse};
use crate::table::limits::{self, MOST_BYTES, MOST_ROWS};
use crate::table::records::push_cell;

/// The cells of a sheet that hold something, given in reading order.
#[derive(Default)]
pub struct Grid {
    cells: String,
    /// Each filled row's number, first and last column, and end in `cells`.
    rows: Vec<(usize, [usize; 2], usize)>,
    columns: Option<[usize; 2]>,
}

impl Grid {
    pub fn put(&mut self, row: usize, column: usize, cell: &str) -> Result<()> {
        if cell.trim().is_empty() {
            return Ok(());
        }
        let [first, last] = self.columns.map_or([column; 2], |[first, last]| [first.min(column), last.max(column)]);
        self.columns = Some([first, last]);
        limits::check(self.rows.len(), (last - first).saturating_add(1))?;
        if row > MOST_ROWS || self.cells.len() > MOST_BYTES {
            refuse!(
                "This sheet reaches past row {MOST_ROWS} or holds more than {} MB of text, which is the most that can be read.",
                MOST_BYTES >> 20
            );
        }
        match self.rows.last_mut() {
            Some((own, [_, last], _)) if *own == row && *last < column => {
                self.cells.extend(std::iter::repeat_n(',', column - std::mem::replace(last, column)))
            }
            Some((own, ..)) if *own >= row => refuse!(
                "Row {}, column {}: this sheet's cells are out of order. Open it in a spreadsheet and save it again.",
                row + 1,
                column + 1
            ),
            _ => self.rows.push((row, [column; 2], 0)),
        }
        push_cell(&mut self.cells, cell);
        self.rows.last_mut().expect("a row was begun").2 = self.cells.len();
        Ok(())
    }

    /// Refuses ahead of time if `rows` more rows that reach `columns` would be too many.
    pub fn expect(&self, rows: usize, columns: usize) -> Result<()> {
        limits::check(self.rows.len().saturating_add(rows), columns)
    }

    /// Every row is as wide as the widest, and keeps its number as its line.
    pub fn text(&self) -> String {
        let ([left, right], mut text, mut start, mut line) = (self.columns.unwrap_or_default(), String::new(), 0, 0);
        for &(row, [first, last], end) in &self.rows {
            text.extend(std::iter::repeat_n('\n', row - line).chain(std::iter::repeat_n(',', first - left)));
            text.push_str(&self.cells[start..end]);
            text.extend(std::iter::repeat_n(',', right - last));
            (start, line) = (end, row);
        }
        text
    }
}
