//! What was left out, skipped or read as missing, in words, each with the way to reverse it.

use super::body::Lines;
use super::columns::{Finding, Repair};
use super::content::Content;
use super::roles::CODED;
use super::{Column, ColumnReading, Kind, Role, Table, Values, codes};
use crate::order::Order;
use crate::words::{counted, quoted, some_of, up_to};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};

/// A note names this many columns, and has a button for each of this many.
const MOST_NAMED: usize = 40;
const MOST_BUTTONS: usize = 3;
const DROP_ROWS: &str = "Leave out rows with missing values";

/// Something that the user should know about how a table was read.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Note {
    /// A sentence or two.
    pub text: String,
    /// The ways to have it otherwise.
    pub remedies: Vec<Reversal>,
}

/// One click that reverses a decision.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Reversal {
    /// The button's text.
    pub label: String,
    /// What it does.
    pub revision: Revision,
}

/// A change in how a table is read.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "camelCase")]
#[expect(missing_docs, reason = "the variants mirror the fields of Overrides")]
pub enum Revision {
    Roles {
        roles: Vec<(usize, Role)>,
    },
    Columns {
        readings: Vec<(usize, ColumnReading)>,
    },
    KeepLines,
    DropRows,
    Header {
        line: usize,
    },
    Sheet {
        sheet: String,
    },
    NoDistances,
    /// There is no one other way, so the user is asked.
    Review,
}

fn note(text: String, label: &str, revision: Revision) -> Note {
    Note { text, remedies: vec![Reversal { label: label.into(), revision }] }
}

fn remark(text: String) -> Note {
    Note { text, remedies: Vec::new() }
}

fn peaks_at_one(column: &Column) -> bool {
    matches!(&column.values, Values::Numbers(numbers) if codes::range(numbers, &[])[1] == 1.0)
}

/// Such as "line 12 (“Total”)" or "3 lines from line 12 (“Total”)".
fn located(lines: &Lines) -> Option<String> {
    let (line, cell) = lines.first.as_ref()?;
    let from = if lines.count > 1 { format!("{} from ", counted(lines.count, "line")) } else { String::new() };
    Some(format!("{from}line {line}{}", if cell.is_empty() { String::new() } else { format!(" ({})", quoted(cell)) }))
}

impl Table {
    /// The notes that hold with the `chosen` roles.
    pub fn notes(&self, chosen: &[Option<Role>]) -> Vec<Note> {
        let roles = self.roles(chosen);
        [self.file_notes(), self.role_notes(&roles), self.cell_notes(&roles), Vec::from_iter(self.empty_rows(&roles))]
            .concat()
    }

    /// Rows that have no value to be compared by, such as a legend, would all sit at the mean.
    fn empty_rows(&self, roles: &[Role]) -> Option<Note> {
        let features: Vec<&Column> = self
            .columns
            .iter()
            .zip(roles)
            .filter(|(_, role)| **role == Role::Feature)
            .map(|(column, _)| column)
            .collect();
        let mut empty = (0..self.rows)
            .filter(|&row| features.len() > 1 && features.iter().all(|column| column.values.is_missing(row)));
        let first = empty.next()?;
        let name =
            roles.iter().position(|&role| role == Role::Name).and_then(|name| self.columns[name].values.text(first));
        let first = name.map_or(format!("row {}", first + 1), |name| quoted(&name));
        let text = format!("No feature has a value in {}, such as {first}.", counted(1 + empty.count(), "row"));
        Some(note(text, DROP_ROWS, Revision::DropRows))
    }

    fn names(&self, columns: &[usize]) -> String {
        up_to(MOST_NAMED, columns.iter().map(|&index| self.columns[index].name.as_str()))
    }

    fn file_notes(&self) -> Vec<Note> {
        let (source, lines, mut notes) = (&self.source, &self.lines, Vec::new());
        let others: Vec<&String> = source.sheets.iter().filter(|&sheet| Some(sheet) != source.sheet.as_ref()).collect();
        if let Some(sheet) = source.sheet.as_ref().filter(|_| !others.is_empty()) {
            let text =
                format!("Opened {}, and not {}.", quoted(sheet), some_of(others.iter().map(|other| other.as_str())));
            let open = |&other: &&String| Reversal {
                label: format!("Open {}", quoted(other)),
                revision: Revision::Sheet { sheet: other.clone() },
            };
            notes.push(match others.len() {
                ..=MOST_BUTTONS => Note { text, remedies: others.iter().map(open).collect() },
                _ => note(text, "Choose another…", Revision::Review),
            });
        }
        if source.is_garbled {
            let text = format!("Some bytes could not be decoded as {}, and show as �.", self.dialect.encoding);
            notes.push(note(text, "Choose the encoding…", Revision::Review));
        }
        if self.reading.distances == Some(true) {
            let text = match self.columns.iter().filter(|column| column.role == Role::Distance).all(peaks_at_one) {
                true => {
                    "This is a matrix of correlations or similarities r, so 1 − r is used as the distance between rows."
                        .into()
                }
                false => format!(
                    "This is a distance matrix, so its cells are used as the distances between {}.",
                    counted(self.rows, "row")
                ),
            };
            notes.push(note(text, "Read as an ordinary table", Revision::NoDistances));
        }
        if lines.lacks_header {
            let line = self.outline.start.line;
            notes.push(note(
                format!("Found no header, so line {line} is a row."),
                "Make it the header",
                Revision::Header { line },
            ));
        }
        if lines.titles > 0 {
            notes.push(note(
                format!("Skipped {} above the table.", counted(lines.titles, "line")),
                "Choose the header…",
                Revision::Review,
            ));
        }
        let skipped = [
            located(&lines.units).map(|units| format!("{units}: units, descriptions or more headings")),
            located(&lines.totals).map(|totals| format!("{totals}: sums, means or other summaries")),
            located(&lines.remarks).map(|remarks| format!("{remarks}: notes or repeated headings")),
        ];
        notes.extend(
            skipped
                .into_iter()
                .flatten()
                .map(|what| note(format!("Skipped {what}."), "Keep as rows", Revision::KeepLines)),
        );
        notes.extend(
            located(&lines.false_total)
                .map(|row| remark(format!("Kept {row} as a row, since it is no sum or mean of the others."))),
        );
        notes.extend(
            located(&lines.short)
                .map(|rows| remark(format!("Cells are lacking at the end of {rows}, and count as missing."))),
        );
        if !lines.unswapped.is_empty() {
            let names = some_of(lines.unswapped.iter().map(String::as_str));
            notes.push(note(
                format!("Left out {names} in swapping rows and columns: ids or text among numbers."),
                "Review…",
                Revision::Review,
            ));
        }
        notes
    }

    /// A button for each of a few columns, or one for all.
    fn role_remedies(&self, columns: &[usize], role: Role, verb: &str) -> Vec<Reversal> {
        let remedy = |what: String, columns: &[usize]| Reversal {
            label: format!("{verb} {what}"),
            revision: Revision::Roles { roles: columns.iter().map(|&index| (index, role)).collect() },
        };
        match columns.len() {
            ..=MOST_BUTTONS => {
                columns.iter().map(|&index| remedy(quoted(&self.columns[index].name), &[index])).collect()
            }
            count => vec![remedy(format!("all {count}"), columns)],
        }
    }

    fn role_notes(&self, roles: &[Role]) -> Vec<Note> {
        let mut groups: Vec<((Role, &str), Vec<usize>)> = Vec::new();
        for (index, (column, &role)) in self.columns.iter().zip(roles).enumerate() {
            let key = (role, if role == column.role { column.reason } else { "as you chose" });
            let is_void = !column.has_values()
                && (self.outline.names[self.margin + index].is_empty() || !column.findings.is_empty());
            match groups.iter_mut().find(|(own, _)| *own == key) {
                _ if is_void => {}
                Some((_, columns)) => columns.push(index),
                None => groups.push((key, vec![index])),
            }
        }
        groups.order_by_key(|((role, _), _)| *role as usize);
        let note = |((role, reason), columns): ((Role, &str), Vec<usize>)| {
            let (names, first) = (self.names(&columns), &self.columns[columns[0]]);
            let (usable, others): (Vec<usize>, Vec<usize>) =
                columns.iter().partition(|&&index| self.columns[index].may_be_feature());
            let mut remedies = self.role_remedies(&usable, Role::Feature, "Cluster on");
            remedies.retain(|_| self.reading.distances != Some(true));
            let as_numbers = |label: &str, columns: Vec<usize>| Reversal {
                label: label.into(),
                revision: Revision::Columns {
                    readings: columns
                        .into_iter()
                        .map(|index| (index, ColumnReading { kind: Some(Kind::Number), missing: None }))
                        .collect(),
                },
            };
            let text = match role {
                Role::Feature if reason == CODED => {
                    remedies = self.role_remedies(&columns, Role::Ignored, "Leave out");
                    format!("Used {names} as numbers, though so few values may be codes for categories.")
                }
                Role::Feature | Role::Distance => return None,
                Role::Class => {
                    format!(
                        "{names} is taken for the class, {reason}. It scores the clusters, and clustering never sees it."
                    )
                }
                Role::Name if first.content != Content::Numbers => return None,
                Role::Name => format!("Rows are named by {names}, and not compared by it."),
                Role::Ignored => {
                    let nameable: Vec<usize> = others
                        .into_iter()
                        .filter(|&index| self.columns[index].has_values())
                        .take(MOST_BUTTONS)
                        .collect();
                    remedies.extend(self.role_remedies(&nameable, Role::Name, "Name rows by"));
                    format!("Left out {names}: {reason}.")
                }
            };
            let digits: Vec<usize> = columns
                .into_iter()
                .filter(|&index| matches!(self.columns[index].content, Content::Lists | Content::Codes))
                .collect();
            remedies
                .extend((!digits.is_empty() && role == Role::Ignored).then(|| as_numbers("Read as numbers", digits)));
            Some(Note { text, remedies })
        };
        groups.into_iter().filter_map(note).collect()
    }

    fn cell_notes(&self, roles: &[Role]) -> Vec<Note> {
        // Words in a text column and numbers in a column of numbers are reversed alike, but told of apart.
        let mut groups: BTreeMap<(Repair, bool), Vec<(usize, &Finding)>> = BTreeMap::new();
        for (index, column) in self.columns.iter().enumerate() {
            let matters = |finding: &&Finding| match roles[index] {
                Role::Ignored => finding.repair == Repair::Uncomputed || !column.has_values(),
                role => role != Role::Distance,
            };
            for finding in column.findings.iter().filter(matters) {
                groups.entry((finding.repair, column.content.kind() == Kind::Text)).or_default().push((index, finding));
            }
        }
        groups.into_iter().map(|((repair, _), findings)| self.cell_note(repair, &findings)).collect()
    }

    fn cell_note(&self, repair: Repair, findings: &[(usize, &Finding)]) -> Note {
        let mut columns: Vec<usize> = findings.iter().map(|(index, _)| *index).collect();
        columns.dedup();
        let distinct: BTreeSet<&str> = findings.iter().map(|(_, finding)| finding.cell.as_str()).collect();
        let (names, spelt, Finding { cell, line, .. }) = (self.names(&columns), some_of(distinct), findings[0].1);
        let (cells, first) = (counted(findings.iter().map(|(_, finding)| finding.count).sum(), "cell"), quoted(cell));
        let revised = |revise: &dyn Fn(usize, &Column) -> ColumnReading| Revision::Columns {
            readings: columns.iter().map(|&index| (index, revise(index, &self.columns[index]))).collect(),
        };
        let literally = |kind: Option<Kind>| {
            revised(&|_, column| ColumnReading { kind: kind.or(column.reading().kind), missing: Some(Vec::new()) })
        };
        let as_missing = || {
            revised(&|index, column| {
                let mut reading = column.reading();
                let own = findings.iter().filter(|(other, _)| *other == index);
                reading.missing.get_or_insert_default().extend(own.map(|(_, finding)| finding.cell.clone()));
                reading
            })
        };
        let as_text = |text: String| note(text, "Read the column as text instead", literally(Some(Kind::Text)));
        match repair {
            Repair::Code => {
                note(format!("Read {spelt} as missing in {names} ({cells})."), "Keep as values", literally(None))
            }
            Repair::Placeholder => as_text(format!("Read {first} and its like as missing in {names} ({cells}).")),
            Repair::Stray => as_text(format!(
                "Read words among numbers as missing in {names} ({cells}), such as {first} on line {line}."
            )),
            Repair::Bound => as_text(format!("Read bounds such as {first} as their numbers in {names} ({cells}).")),
            Repair::Flag => as_text(format!("Read numbers such as {first} without their flags in {names} ({cells}).")),
            Repair::Suspect => note(
                format!("Kept {first} on line {line} as a number in {names}, though it lies far outside the rest."),
                "Read as missing",
                as_missing(),
            ),
            Repair::Na => note(format!("Kept “NA” as a value in {names} ({cells})."), "Read as missing", as_missing()),
            Repair::Uncomputed => remark(format!(
                "The file has formulas without their results in {names} ({cells}), which count as missing. Open it in a spreadsheet and save it again."
            )),
        }
    }
}
