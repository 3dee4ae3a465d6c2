//! The number formats of an xls sheet's cells, which calamine reads but does not tell. Records are as in [MS-XLS] 2.4.

use super::style::Style;
use rustc_hash::FxHashMap;
use std::io::{Cursor, Read};

/// Each record's type and contents, from `start` on.
fn records(stream: &[u8], start: usize) -> impl Iterator<Item = (usize, &[u8])> {
    let mut rest = stream.get(start..).unwrap_or_default();
    std::iter::from_fn(move || {
        let head = rest.split_off(..4)?;
        Some((word(head, 0)?, rest.split_off(..word(head, 2)?)?))
    })
}

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u16::from_le_bytes(*bytes.get(at..)?.first_chunk()?).into())
}

/// The styles of the cells that have one, by row and column, in the sheet with this index.
pub fn styles(file: &[u8], sheet: usize) -> Option<FxHashMap<(usize, usize), Style>> {
    const END: usize = 0x0a;
    let mut stream = Vec::new();
    cfb::CompoundFile::open(Cursor::new(file)).ok()?.open_stream("Workbook").ok()?.read_to_end(&mut stream).ok()?;
    let built_in = [(9, "0%"), (10, "0%"), (18, "h"), (19, "s"), (20, "h"), (21, "s"), (45, "s"), (46, "s"), (47, "s")];
    let mut formats: FxHashMap<usize, Style> = built_in.into_iter().map(|(id, code)| (id, Style::of(code))).collect();
    let (mut cell_formats, mut sheet_starts) = (Vec::new(), Vec::new());
    for (kind, record) in records(&stream, 0).take_while(|(kind, _)| *kind != END) {
        match kind {
            // Format: all that matters in a code is ASCII, whether it takes one byte a character or two.
            0x41e => {
                let code: String =
                    record.get(5..)?.iter().filter(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect();
                formats.insert(word(record, 0)?, Style::of(&code));
            }
            0xe0 => cell_formats.push(word(record, 2)?),
            0x85 => sheet_starts.push(word(record, 0)? | word(record, 2)? << 16),
            _ => {}
        }
    }
    let mut styles = FxHashMap::default();
    for (kind, record) in records(&stream, *sheet_starts.get(sheet)?).take_while(|(kind, _)| *kind != END) {
        // Number, RK and Formula hold one cell, and MulRk a run of them.
        let cells = match kind {
            0x203 | 0x27e | 0x06 => 1,
            0xbd => record.len().saturating_sub(6) / 6,
            _ => 0,
        };
        for cell in 0..cells {
            let style =
                formats.get(cell_formats.get(word(record, 4 + 6 * cell)?)?).filter(|style| **style != Style::Plain);
            let position = (word(record, 0)?, word(record, 2)? + cell);
            styles.extend(style.map(|style| (position, style.clone())));
        }
    }
    Some(styles)
}
