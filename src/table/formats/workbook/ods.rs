//! OpenDocument sheets. calamine expands repeated rows and cells in memory before they can be
//! counted, and cannot pause, so this reads the XML as it comes.

use super::damaged;
use super::style::Style;
use crate::error::Result;
use crate::pace::spend;
use crate::table::cell::TYPED;
use crate::table::formats::grid::Grid;
use crate::table::limits;
use quick_xml::events::{BytesStart, Event};
use std::io::{BufReader, Read};
use std::ops::Range;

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

pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    pub grid: Grid,
}

/// A cell, or a run of equal ones.
struct Cell {
    column: usize,
    repeats: usize,
    /// The rows that it is merged over.
    height: usize,
    kind: String,
    value: Option<String>,
    shown: String,
    is_formula: bool,
}

impl Cell {
    fn new(element: &BytesStart, column: usize) -> Self {
        // LibreOffice gives an error the value 0, and says in its own attribute that it is one.
        let mut attributes = element.attributes();
        let is_error = attributes
            .with_checks(false)
            .flatten()
            .any(|own| own.key.local_name().as_ref() == "value-type" && own.value == "error");
        Self {
            column,
            repeats: repeats(element, "table:number-columns-repeated"),
            height: repeats(element, "table:number-rows-spanned"),
            kind: attribute(element, &["office:value-type"]).unwrap_or_default(),
            value: attribute(element, &["office:value", "office:date-value", "office:time-value"])
                .filter(|_| !is_error),
            shown: String::new(),
            is_formula: attribute(element, &["table:formula"]).is_some(),
        }
    }

    /// A typed value wins over how it is shown.
    fn text(&self, scales_percent: bool) -> String {
        let shown = self.shown.strip_prefix('\n').unwrap_or(&self.shown);
        let Some(value) = &self.value else {
            return if self.is_formula && self.kind.is_empty() && shown.is_empty() { TYPED } else { shown }.into();
        };
        let is_padded = shown.starts_with('0') && shown.bytes().all(|byte| byte.is_ascii_digit());
        let (style, number) = match &*self.kind {
            "date" => return value.trim_end_matches("T00:00:00").replace('T', " "),
            "time" => (Style::Time { seconds: shown.matches(':').count() != 1 }, days(value)),
            "percentage" if scales_percent => (Style::Percent, value.parse().ok()),
            _ if is_padded => (Style::Digits("0".repeat(shown.len())), value.parse().ok()),
            _ => (Style::Plain, value.parse().ok()),
        };
        number.map_or(shown.into(), |number| style.cell(number))
    }
}

/// An ISO 8601 duration such as PT26H14M24S.
fn days(duration: &str) -> Option<f64> {
    let mut total = 0.0;
    for part in duration.replace(['-', 'P', 'T'], "").split_inclusive(['D', 'H', 'M', 'S']) {
        let (amount, unit) = part.split_at_checked(part.len() - 1)?;
        total += amount.parse::<f64>().ok()? / [1.0, 24.0, 1440.0, 86_400.0]["DHMS".find(unit)?];
    }
    Some(if duration.starts_with('-') { -total } else { total })
}

pub async fn sheets(content: impl Read, scales_percent: bool) -> Result<Vec<Sheet>> {
    let mut reader = quick_xml::Reader::from_reader(BufReader::new(content));
    reader.config_mut().expand_empty_elements = true;
    let (mut sheets, mut buffer, mut cells): (Vec<Sheet>, _, Vec<Cell>) = Default::default();
    let (mut row, mut row_repeats, mut style, mut hidden_styles) = (0usize, 1, None, Vec::new());
    let mut in_paragraph = false;
    loop {
        Vec::clear(&mut buffer);
        let mut append = |text: &str| cells.last_mut().into_iter().for_each(|cell| cell.shown.push_str(text));
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(sheets),
            Event::Text(text) if in_paragraph => append(&text),
            Event::GeneralRef(name) => {
                append(&quick_xml::escape::unescape(&format!("&{};", &*name)).unwrap_or_default())
            }
            Event::Start(element) => match element.name().as_ref() {
                "style:style" => style = attribute(&element, &["style:name"]),
                "style:table-properties"
                    if attribute(&element, &["table:display"]).is_some_and(|shown| shown == "false") =>
                {
                    hidden_styles.extend(style.take())
                }
                "table:table" => {
                    let is_hidden =
                        attribute(&element, &["table:style-name"]).is_some_and(|own| hidden_styles.contains(&own));
                    let name = attribute(&element, &["table:name"]).unwrap_or_default();
                    sheets.push(Sheet { name, is_hidden, grid: Grid::default() });
                    row = 0;
                }
                "table:table-row" => row_repeats = repeats(&element, "table:number-rows-repeated"),
                "table:table-cell" | "table:covered-table-cell" => {
                    let column = cells.last().map_or(0, |last| last.column.saturating_add(last.repeats));
                    cells.push(Cell::new(&element, column));
                }
                "text:p" | "text:line-break" => {
                    append("\n");
                    in_paragraph = true;
                }
                "text:s" => append(&" ".repeat(repeats(&element, "text:c").min(100))),
                "text:tab" => append("\t"),
                "office:annotation" => {
                    reader
                        .read_to_end_into(quick_xml::name::QName("office:annotation"), &mut Vec::new())
                        .map_err(damaged)?;
                }
                _ => {}
            },
            Event::End(element) if element.name().as_ref() == "text:p" => in_paragraph = false,
            Event::End(element) if element.name().as_ref() == "table:table-row" => {
                if let Some(sheet) = sheets.last_mut() {
                    put_rows(&mut sheet.grid, row..row.saturating_add(row_repeats), &cells, scales_percent).await?;
                }
                row = row.saturating_add(row_repeats);
                cells.clear();
            }
            _ => {}
        }
        spend(400).await;
    }
}

async fn put_rows(grid: &mut Grid, rows: Range<usize>, cells: &[Cell], scales_percent: bool) -> Result<()> {
    let texts = cells.iter().map(|cell| (cell, cell.text(scales_percent)));
    let filled: Vec<(&Cell, String)> = texts.filter(|(_, text)| !text.trim().is_empty()).collect();
    let Some(width) = filled.last().map(|(last, _)| last.column.saturating_add(last.repeats)) else { return Ok(()) };
    limits::check(grid.rows().saturating_add(rows.len()), width)?;
    for row in rows {
        for (cell, text) in &filled {
            (cell.column..cell.column + cell.repeats).try_for_each(|column| grid.put(row, column, text))?;
            grid.merge(row..row + cell.height, cell.column);
        }
        spend(100 * width).await;
    }
    Ok(())
}
