//! What fits a tab. A cell takes about 20 bytes on its way to being clustered, and wasm has 4 GB.

use super::body::Body;
use super::outline::Outline;
use crate::error::{Result, refuse};
use crate::pace::spend;
use crate::words::grouped;

/// The largest file.
pub const MOST_BYTES: usize = 250 << 20;
pub const MOST_ROWS: usize = 2_000_000;
pub const MOST_COLUMNS: usize = 10_000;
pub const MOST_CELLS: usize = 40_000_000;

/// `rows` may be a count that was broken off.
pub fn check(rows: usize, columns: usize) -> Result<()> {
    if columns > MOST_COLUMNS {
        refuse!("The table has {} columns, and at most {} can be read.", grouped(columns), grouped(MOST_COLUMNS));
    }
    if rows > MOST_ROWS {
        refuse!(
            "The table has more than {} rows, which is the most that can be read. Use a part of it.",
            grouped(MOST_ROWS)
        );
    }
    if rows.saturating_mul(columns) > MOST_CELLS {
        refuse!(
            "The table has more than {} cells, which is the most that can be read: with {} columns, {} rows.",
            grouped(MOST_CELLS),
            grouped(columns),
            grouped(MOST_CELLS / columns)
        );
    }
    Ok(())
}

/// At least as many as the lines, whichever way they end.
pub fn most_lines(text: &str) -> usize {
    let count = |end: u8| memchr::memchr_iter(end, text.as_bytes()).count();
    count(b'\n').max(count(b'\r')) + 1
}

/// Refuses before anything is stored. Rows are really counted only if the lines are too many.
pub async fn check_size(text: &str, outline: &Outline) -> Result<()> {
    let columns = outline.names.len();
    if check(outline.most_lines, columns).is_ok() {
        return Ok(());
    }
    let (mut body, mut rows) = (Body::new(text, outline), 0);
    while body.next_row()?.is_some() {
        rows += 1;
        check(rows, columns)?;
        spend(20 * columns).await;
    }
    Ok(())
}
