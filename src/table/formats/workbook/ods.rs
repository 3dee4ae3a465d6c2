//! OpenDocument sheets. calamine expands repeated rows and cells in memory before they can be
//! counted, and cannot pause, so this reads the XML as it comes.

use super::damaged;
use super::grid::Grid;
use crate::error::Result;
use crate::pace::spend;
use quick_xml::events::{BytesStart, Event};
use std::io::{BufReader, Read};

fn attribute(element: &BytesStart, names: &[&str]) -> Option<String> {
    let found = element
        .attributes()
        .with_checks(false)
        .flatten()
        .find(|attribute| names.iter().any(|name| attribute.key.as_ref() == *name))?;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into())
}

fn repeats(element: &BytesStart, name: &str) -> usize {
    attribute(element, &[name]).and_then(|count| count.parse().ok()).unwrap_or(1).clamp(1, 1 << 24)
}

/// Each sheet's name and cells.
pub async fn sheets(content: impl Read) -> Result<Vec<(String, Grid)>> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let (mut sheets, mut buffer): (Vec<(String, Grid)>, _) = (Vec::new(), Vec::new());
    let (mut row, mut row_repeats, mut column) = (0usize, 1, 0usize);
    // The row's cells so far: first column, repeats and text. A typed value wins over how it is shown.
    let (mut cells, mut takes_text): (Vec<(usize, usize, String)>, _) = (Vec::new(), false);
    loop {
        buffer.clear();
        let mut append = |text: &str| {
            cells.last_mut().filter(|_| takes_text).into_iter().for_each(|(_, _, cell)| cell.push_str(text))
        };
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(sheets),
            Event::Text(text) => append(&text),
            Event::GeneralRef(name) => {
                append(&quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default())
            }
            Event::Start(element) => match element.name().as_ref() {
                "table:table" => {
                    sheets.push((attribute(&element, &["table:name"]).unwrap_or_default(), Grid::default()));
                    row = 0;
                }
                "table:table-row" => (row_repeats, column) = (repeats(&element, "table:number-rows-repeated"), 0),
                "table:table-cell" | "table:covered-table-cell" => {
                    let (count, value) = (
                        repeats(&element, "table:number-columns-repeated"),
                        attribute(&element, &["office:value", "office:date-value"]),
                    );
                    takes_text = value.is_none();
                    cells.push((column, count, value.unwrap_or_default()));
                    column = column.saturating_add(count);
                }
                "text:p" | "text:s" | "text:tab" | "text:line-break" => append(" "),
                "office:annotation" => {
                    reader
                        .read_to_end_into(quick_xml::name::QName("office:annotation"), &mut Vec::new())
                        .map_err(damaged)?;
                }
                _ => {}
            },
            Event::End(element) if element.name().as_ref() == "table:table-row" => {
                cells.retain(|(_, _, text)| !text.trim().is_empty());
                if let Some(((_, grid), (first, count, _))) = sheets.last_mut().zip(cells.last()) {
                    grid.expect(row_repeats, first.saturating_add(*count))?;
                    for row in row..row.saturating_add(row_repeats) {
                        cells.iter().try_for_each(|(first, count, text)| {
                            (*first..first + count).try_for_each(|column| grid.put(row, column, text.trim()))
                        })?;
                        spend(100 * (first + count)).await;
                    }
                }
                row = row.saturating_add(row_repeats);
                cells.clear();
            }
            _ => {}
        }
        spend(400).await;
    }
}
