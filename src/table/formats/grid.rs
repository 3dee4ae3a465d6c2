//! Cells that come in any order, on their way to comma-separated text.

use crate::error::{Result, refuse};
use crate::order::Order;
use crate::pace::spend;
use crate::table::limits::{self, MOST_BYTES, MOST_CELLS, MOST_ROWS};
use crate::table::records::push_line;
use std::ops::Range;

#[derive(Clone, Copy)]
struct Cell {
    /// Its row and column.
    position: [u32; 2],
    /// Its start and end in the grid's text.
    text: [u32; 2],
}

/// The cells that hold something.
#[derive(Default)]
pub struct Grid {
    text: String,
    cells: Vec<Cell>,
    /// The first and the last column.
    columns: Option<[usize; 2]>,
    /// One more than the last row, and how many rows hold something.
    rows: [usize; 2],
    merges: Vec<(Range<usize>, usize)>,
}

impl Grid {
    pub fn put(&mut self, row: usize, column: usize, cell: &str) -> Result<()> {
        if cell.trim().is_empty() {
            return Ok(());
        }
        let [first, last] = self.columns.map_or([column; 2], |[first, last]| [first.min(column), last.max(column)]);
        self.columns = Some([first, last]);
        if row >= self.rows[0] {
            self.rows = [row + 1, self.rows[1] + 1];
        }
        limits::check(self.rows[1] - 1, (last - first).saturating_add(1))?;
        if row > MOST_ROWS || self.text.len() > MOST_BYTES || self.cells.len() > MOST_CELLS {
            refuse!(
                "This table reaches past row {MOST_ROWS} or holds more than {} MB of text, which is the most that can be read.",
                MOST_BYTES >> 20
            );
        }
        let text = [self.text.len(), self.text.len() + cell.len()].map(|end| end as u32);
        self.cells.push(Cell { position: [row as u32, column as u32], text });
        self.text.push_str(cell);
        Ok(())
    }

    /// How many rows hold something.
    pub fn rows(&self) -> usize {
        self.rows[1]
    }

    /// Whether a cell among the others is empty.
    pub fn has_gaps(&self) -> bool {
        self.columns.is_some_and(|[first, last]| self.cells.len() < self.rows[1] * (last - first + 1))
    }

    /// The cell in the first of these `rows` stands for all of them.
    pub fn merge(&mut self, rows: Range<usize>, column: usize) {
        self.merges.extend((rows.len() > 1).then_some((rows, column)));
    }

    /// Every row is as wide as the widest, and keeps its number as its line. A merged cell fills those of its rows
    /// that hold something, so that a tall title or note makes no rows.
    pub async fn into_text(mut self) -> String {
        self.cells.sort_by_key(|cell| cell.position);
        self.merges.order_by_key(|(rows, _)| rows.start);
        let ([first, last], mut merges) = (self.columns.unwrap_or_default(), self.merges.iter().peekable());
        // For each column, its text in this row, and the row before which that holds.
        let (mut line, mut text, mut next_row) = (vec![("", 0); last - first + 1], String::new(), 0);
        for cells in self.cells.chunk_by(|a, b| a.position[0] == b.position[0]) {
            let row = cells[0].position[0] as usize;
            for Cell { position: [_, column], text: [start, end] } in cells {
                let own = &mut line[*column as usize - first];
                if own.1 <= row {
                    *own = (&self.text[*start as usize..*end as usize], row + 1);
                }
            }
            while let Some((rows, column)) = merges.next_if(|(rows, _)| rows.start <= row) {
                let top = line.get_mut(column.wrapping_sub(first)).filter(|own| rows.start == row && own.1 == row + 1);
                top.into_iter().for_each(|own| own.1 = rows.end);
            }
            text.extend(std::iter::repeat_n('\n', row - next_row));
            push_line(&mut text, line.iter().map(|&(cell, end)| if end > row { cell } else { "" }));
            next_row = row + 1;
            spend(100 * line.len()).await;
        }
        text
    }
}
